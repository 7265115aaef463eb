//! `|>`: what each stage does to rows, held against the same done by hand.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Scratch, rounds};

fn numbers(rows: Vec<String>) -> Vec<Vec<i64>> {
    rows.iter().map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

#[test]
fn random_stages_agree_with_plain_loops() {
    let scratch = Scratch::new();
    let all = numbers(scratch.rows("wythoff", "range max<=14"));
    for seed in 0..rounds(40) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let [modulus, groups, most] = [2..6, 1..5, 1..30].map(|range| random.random_range::<i64, _>(range));
        let filter = format!("range max<=14 |> where (x1 + 2*value) % {modulus} != 1");
        let kept: Vec<&Vec<i64>> = all.iter().filter(|row| (row[0] + 2 * row[2]) % modulus != 1).collect();

        let mut by_key = BTreeMap::<i64, Vec<i64>>::new();
        kept.iter().for_each(|row| by_key.entry((row[0] - row[1]).rem_euclid(groups)).or_default().push(row[2]));
        let summary = |(&key, values): (&i64, &Vec<i64>)| {
            let set = BTreeSet::from_iter(values.iter().copied());
            let (least, greatest, mex) =
                (*set.first().unwrap(), *set.last().unwrap(), (0..).find(|n| !set.contains(n)));
            vec![key, values.len() as i64, set.len() as i64, values.iter().sum(), least, greatest, mex.unwrap()]
        };
        let aggregates = "count(), distinct(value), sum(value), min(value), max(value), mex(value)";
        let found =
            scratch.rows("wythoff", &format!("{filter} |> summarize {aggregates} by (x1-x2) % {groups} as key"));
        assert_eq!(numbers(found), Vec::from_iter(by_key.iter().map(summary)), "seed {seed}");

        let so_far = |end: usize| kept[..=end].iter().map(|row| row[2]).sum();
        let mut steps: Vec<_> = (1..kept.len()).map(|end| vec![kept[end][2] - kept[end - 1][2], so_far(end)]).collect();
        steps.sort_by_key(|row| -row[0]);
        steps.truncate(most as usize);
        let select = "select value - previous(value) as step, running(value) as total";
        let found = scratch.rows("wythoff", &format!("{filter} |> {select} |> order by step desc |> limit {most}"));
        assert_eq!(numbers(found), steps, "seed {seed}");
    }
}

#[test]
fn project_euler_665() {
    let game =
        "define rays on (x, y) { moves of wythoff; (x-k, y-2*k) for k in 1..x; (x-2*k, y-k) for k in 1..y }; use rays";
    let sum = "find 0 total<=100 where x1<=x2 |> summarize sum(x1+x2) as f";
    let ran = Scratch::new().run(&format!("{game}; {sum}; {}", sum.replace("100", "1000")));
    assert_eq!(ran.ok(), "f\n1164\nf\n117002\n");
}

#[test]
fn an_empty_cell_is_dropped_passed_over_and_sorted_last() {
    let scratch = Scratch::new();
    let gaps = "find 0 heap<=12 |> select heap, heap - previous(heap) as gap";
    let rows = |stages: &str| scratch.rows("subtraction(1,3,4)", &format!("{gaps} |> {stages}"));
    assert_eq!(rows("select gap, running(gap), previous(gap)"), [",,", "2,2,", "5,7,2", "2,9,5"]);
    assert_eq!(rows("where gap != 5"), ["2,2", "9,2"]);
    assert_eq!(rows("where not gap > 2"), ["2,2", "9,2"]);
    assert_eq!(rows("summarize count(), sum(gap), min(gap), distinct(gap), mex(gap - 2)"), ["4,9,2,2,1"]);
    assert_eq!(rows("summarize count() by gap"), ["2,2", "5,1", ",1"]);
    assert_eq!(rows("order by gap"), ["2,2", "9,2", "7,5", "0,"]);
    assert_eq!(rows("order by gap desc"), ["7,5", "2,2", "9,2", "0,"]);
    assert_eq!(rows("where heap > 99 |> summarize count(), sum(gap), max(gap), mex(gap)"), ["0,0,,0"]);
}

#[test]
fn numbers_are_exact_at_any_size() {
    let scratch = Scratch::new();
    let two_to = |exponent: u32| BigInt::from(2).pow(exponent).to_string();
    assert_eq!(scratch.row("welter", "dist length=100 |> summarize sum(count)"), two_to(100));
    assert_eq!(scratch.row("welter", "count length=100 |> select count / 2^40"), two_to(60));
    assert_eq!(scratch.row("welter", "count length=62 |> select count * count"), two_to(124));
    assert_eq!(
        scratch.rows("welter", "count length=98..101 by length |> where count > 2^99 |> select length"),
        ["100", "101"]
    );
    let refusal = scratch.try_rows("welter", "count length=100 |> select isprime(count)").unwrap_err();
    assert!(refusal.to_string().contains("overflow"), "{refusal}");
}

#[test]
fn text_is_compared_and_kept_as_it_is() {
    let scratch = Scratch::new();
    assert_eq!(scratch.rows("welter", "range length=3 |> where word = \"001\" |> select word as w, value"), ["001,2"]);
    assert_eq!(scratch.row("kayles", "period |> where status != 'observed' |> select period"), "12");
    assert_eq!(scratch.row("welter", "range length=3 |> summarize min(word), max(word), distinct(word)"), "000,111,8");
    assert_eq!(scratch.rows("welter", "range length=1 select value |> select previous(value) = value"), ["", "1"]);
}

#[test]
fn a_mistake_in_a_stage_is_found_before_any_work() {
    let scratch = Scratch::new();
    for (stages, message) in [
        ("select x1 |> where x2 > 0", "no column `x2`"),
        ("sumarize count()", "unknown stage"),
        ("summarize x1", "is no aggregate"),
        ("summarize count(x1)", "takes no argument"),
        ("summarize sum(x1, x2)", "takes one argument"),
        ("summarize count() as x1 by x1", "stands twice"),
        ("where x1", "a condition"),
        ("where x1 < \"a\"", "text can only be compared"),
        ("select x1 |> plot", "two or three columns"),
        ("plot |> limit 1", "no stage can stand here"),
        ("limit 1 title \"t\"", "are for plots"),
    ] {
        scratch.run(&format!("use wythoff; range max<=9 |> {stages}")).fails_with(message);
    }
    scratch.run("use wythoff |> limit 1").fails_with("gives no rows");
    assert_eq!(scratch.stored_values(), 0);
    scratch.run("range length=2 |> summarize sum(word)").fails_with("holds text");
}

#[test]
fn any_rows_can_be_plotted_and_any_plot_captioned() {
    let scratch = Scratch::new();
    let figure = |commands: &str| {
        scratch.run(&format!("{commands} into p.svg")).ok();
        std::fs::read_to_string(scratch.path("p.svg")).unwrap()
    };
    let of_rows = figure("use wythoff; range max<=9 |> plot title \"wythoff\"");
    assert_eq!(of_rows, figure("use wythoff; plot max<=9"));
    let named = figure("define g on (rows, files) { moves of wythoff }; use g; plot max<=9 title \"A < B\"");
    assert!([">rows<", ">files<", ">A &lt; B<"].iter().all(|text| named.contains(text)), "{named}");
    let labelled = figure("use kayles; plot heap<=9 labels \"pins\", \"nimber\"");
    assert!(labelled.contains(">pins<") && labelled.contains(">nimber<"), "{labelled}");
    scratch.run("use wythoff; range max<=3 |> plot x1, x2/2, value").fails_with("`value` has several values at");
    scratch.run("use wythoff; range max<=3 |> plot x1, x1-x2").fails_with("has `-1`");
}
