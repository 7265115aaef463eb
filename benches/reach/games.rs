//! The games of piles and heaps.

use std::process::Command;

use crate::measure::{Fresh, Report, by_turns, from_empty, median, output, process, seconds};
use crate::plain;

/// The times of our build to `max` and of a plain solver, whose last value must be ours.
fn beside_plain<T: ToString>(game: &str, piles: usize, max: usize, solve: impl Fn() -> Vec<T>) -> [f64; 2] {
    let compute = format!("compute max<={max}");
    let database = Fresh::new(game);
    database.time(&compute);
    let ours = database.rows(&format!("get {}select value", format!("{max} ").repeat(piles)));
    by_turns(5, || {
        let (plain, values) = seconds(&solve);
        assert_eq!(values.last().map(T::to_string).as_ref(), ours.first());
        [from_empty(3, game, &compute), plain]
    })
}

pub fn nimab(report: &mut Report) {
    let [to_2000, plain] = beside_plain("wythoff", 2, 2000, || plain::wythoff(2000));
    report.faster("Wythoff, `compute max<=2000`", to_2000, ("plain mex", plain), 30.0);

    let (time, memory) = process(&mut Fresh::new("wythoff").command("compute max<=20000"));
    report.finishes("Wythoff, `compute max<=20000`", time);
    report.at_most("Its peak memory", memory, 1024.0, "MiB");

    let [extended, afresh] = by_turns(5, || {
        let database = Fresh::new("wythoff");
        database.time("compute max<=10000");
        [database, Fresh::new("wythoff")].map(|database| database.time("compute max<=11000"))
    });
    report.within("Wythoff, from max 10,000 to 11,000", extended, ("afresh", afresh), 2.0 / 3.0);

    let kernel = |(a, b): (u32, u32)| {
        let database = Fresh::new(&format!("nimab({a},{b})"));
        ((a, b), [1000, 100].map(|digits| median(5, || database.time(&format!("kernel n=10^{digits}")))))
    };
    let all: Vec<_> = (1..=8).flat_map(|a| (1..=8).map(move |b| (a, b))).map(kernel).collect();
    let worst =
        |cost: fn(&[f64; 2]) -> f64| *all.iter().max_by(|a, b| cost(&a.1).total_cmp(&cost(&b.1))).expect("64 games");
    let ((a, b), [large, small]) = worst(|[large, small]| large / small);
    report.within(
        &format!("`kernel n=10^1000`, worst ratio for a, b ≤ 8: ({a},{b})"),
        large,
        ("n=10^100", small),
        150.0,
    );
    let ((a, b), [large, _]) = worst(|[large, _]| *large);
    report.faster(&format!("The same, slowest: ({a},{b})"), large, ("Wythoff to 2,000", to_2000), 1.0);
}

pub fn piles(report: &mut Report) {
    let [ours, plain] = beside_plain("circular(6,2)", 6, 15, || plain::circular_6_2(15));
    report.faster("`circular(6,2)`, `compute max<=15`", ours, ("plain mex", plain), 5.0);
    let [ours, plain] = beside_plain("exactslow(6,3)", 6, 40, || plain::exact_slow_6_3(40));
    report.faster("`exactslow(6,3)`, `compute max<=40`", ours, ("plain mex", plain), 1.0);

    for (game, level, fields, expression) in [
        ("wythoff", "max<=2000", "value<=1000", "value+x1-x1<=1000"),
        ("circular(4,2)", "max<=40", "value=0", "x1=x3 and x2=x4"),
        ("welter", "length=24", "value=7", "value%32=7"),
    ] {
        let database = Fresh::new(game);
        database.time(&format!("compute {level}"));
        let queries = [format!("range {level} where {expression}"), format!("range {level} {fields}")];
        assert_eq!(database.rows(&queries[0]), database.rows(&queries[1]));
        let [with_where, with_fields] = queries.map(|query| median(5, || database.time(&query)));
        report.within(
            &format!("`{game}`, `range {level} where {expression}`"),
            with_where,
            (&format!("`{fields}`"), with_fields),
            5.0,
        );
    }
}

pub fn octal(report: &mut Report) {
    if !report.has_peer("ogsolve", &["--version"], "cargo install ogsolve") {
        return;
    }
    for (code, runs) in [("0.56", 21), ("0.16", 21), ("0.376", 1), ("0.354", 1)] {
        let [ours, theirs] = by_turns(runs, || {
            let database = Fresh::new(&format!("octal({code})"));
            let (ours, rows) = seconds(|| database.rows("period heap<=10^8"));
            let proof = rows.concat();
            let [start, length, _, "proved", heap] = proof.split(',').collect::<Vec<_>>()[..] else {
                panic!("{code}: {proof}")
            };
            // ogsolve wants one heap more for its proof.
            let heap = (heap.parse::<u64>().expect("a heap") + 1).to_string();
            let (theirs, said) = seconds(|| output(Command::new("ogsolve").args([code, "-n", &heap, "-m", "rc2"])));
            assert!(said.contains(&format!("length {length} and pre-period {start}")), "{said}");
            [ours, theirs]
        });
        report.faster(&format!("Proving the period of {code}"), ours, ("ogsolve", theirs), 2.0);
    }
}

pub fn zeckendorf(report: &mut Report) {
    let database = Fresh::new("zeckendorf(reversed)");
    report.finishes("`zeckendorf(reversed)`, `compute total<=200`", database.time("compute total<=200"));
    eprintln!("second-player wins above 129: {}", database.rows("find 0 start total=130..200 select total").join(" "));
}
