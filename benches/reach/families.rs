//! Sweeps over many games.

use crate::measure::{Fresh, Report, by_turns, process, seconds};

const LARGEST: usize = 15;
const HEAPS: usize = 2_000;

/// The P-positions of all subtraction games whose largest amount is [`LARGEST`], on one core.
fn plain_sweep() -> usize {
    let p_positions = |smaller: usize| {
        let amounts: Vec<usize> =
            (1..LARGEST).filter(|amount| smaller >> (amount - 1) & 1 == 1).chain([LARGEST]).collect();
        let mut values = [0u8; HEAPS + 1];
        for heap in 0..=HEAPS {
            let options = amounts.iter().filter(|&&amount| amount <= heap).map(|amount| 1u64 << values[heap - amount]);
            values[heap] = options.fold(0, |all, option| all | option).trailing_ones() as u8;
        }
        values.iter().filter(|&&value| value == 0).count()
    };
    (0..1 << (LARGEST - 1)).map(p_positions).sum()
}

pub fn sweeps(report: &mut Report) {
    let fresh = Fresh::new("welter");
    fresh.time("define taking(list s) on n { n-k for k in s }");
    fresh.time("define sifting(a, b) on n { n-k for k in 1..n if (k*k + a) % b = 0 }");
    let (stored, expected) = (fresh.bytes(), plain_sweep().to_string());
    for (game, factor) in [("subtraction", 5.0), ("taking", 10.0)] {
        let sweep = format!(
            "for size in 0..{LARGEST}-1 for s in subsets(1..{LARGEST}-1, size) \
             {{ use {game}(s ++ [{LARGEST}]); count heap<={HEAPS} value=0 }} |> summarize sum(count)"
        );
        assert_eq!(fresh.rows(&sweep), [expected.as_str()]);
        let [ours, plain] = by_turns(3, || [fresh.time(&sweep), seconds(plain_sweep).0]);
        report.within(&format!("16,384 sets of amounts, as `{game}`"), ours, ("plain Rust", plain), factor);
    }
    let compiled = "for a in 1..50 for b in 3..42 { use sifting(a, b); count heap<=100 value=0 }";
    report.finishes("2,000 members that need machine code", fresh.time(compiled));
    let peak = |last: u32| {
        let sweep =
            format!("for a in 1..{last} for b in 1..{last} {{ get subtraction(a, b): 20 }} |> summarize max(value)");
        process(&mut fresh.command(&sweep))
    };
    let ((_, few), (time, many)) = (peak(100), peak(1_000));
    report.finishes("A million members", time);
    report.at_most("Their peak memory, beyond that of 10,000", many - few, 4.0, "MiB");
    report.at_most("What all these add to the database", (fresh.bytes() - stored) as f64, 0.0, "bytes");
}
