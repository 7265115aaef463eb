//! `valuation`, `log2`, `popcount` and `digits` in proofs, against plain evaluation.

use crate::common::Scratch;

/// The least heap at which a condition fails, by the table and by the prover.
fn first_failures(condition: &str) -> [Option<String>; 2] {
    let scratch = Scratch::new();
    let tested = scratch.rows("subtraction(1)", &format!("test heap<=3000 that {condition} select heap")).pop();
    let proved = scratch.row("subtraction(1)", &format!("prove {condition} select status, counterexample"));
    assert!(!proved.starts_with("unknown"), "{condition}");
    [tested, proved.strip_prefix("refuted,").map(String::from)]
}

#[test]
fn the_prover_agrees_with_the_evaluator() {
    let conditions = [
        "valuation(heap+1, 2) % 3 = 1",
        "valuation(heap+1, 3) >= 2",
        "2 = valuation(heap+1, 6)",
        "valuation(heap+1, 2) > -1",
        "valuation(heap+1, 2) < valuation(heap+5, 2)",
        "valuation(heap+1, 2) = log2(heap+1)",
        "log2(heap+1) % 2 = 0",
        "log2(heap+1) <= 7",
        "log2(heap+1) = log2(heap+9)",
        "popcount(heap) % 3 = 2",
        "all(d < 2 for d in digits(heap, 3))",
        "0 in digits(heap, 5)",
        "any(d*d = 9 for d in digits(heap, 10))",
        "any(d = heap % 4 for d in digits(heap, 4))",
    ];
    for condition in conditions {
        for (start, sense) in [0, 1, 9, 100, 777].into_iter().flat_map(|start| [(start, ""), (start, "not")]) {
            let [tested, proved] = first_failures(&format!("heap < {start} or {sense} ({condition})"));
            assert_eq!(
                tested,
                proved.filter(|heap| heap.parse::<u64>().unwrap() <= 3000),
                "{start} {sense} {condition}"
            );
        }
    }
}

#[test]
fn what_no_automaton_reads_is_unknown() {
    for (claim, cause) in [
        ("valuation(heap, 2) >= 0", "of a number below 1 can occur"),
        ("valuation(heap+1, 2) < heap+1", "anything but a constant or its like"),
        ("valuation(heap+1, 2) = valuation(heap+1, 3)", "anything but a constant or its like"),
        ("sum(digits(heap, 3)) >= 0", "outside the method"),
    ] {
        Scratch::new().run(&format!("use mark; prove {claim}")).fails_with(cause);
    }
}
