//! Rules whose shape is recognised, beside the built-in kernels and programs written for them.

use crate::measure::{Fresh, Report, by_turns, process, seconds};

fn from_empty(commands: &str) -> f64 {
    Fresh::new("welter").time(commands)
}

/// The P-positions of Wythoff's game with the rays (1,2) and (2,1) added, whose smaller pile is at most `last`.
fn five_rays(last: usize) -> usize {
    let far = 8 * (last + 1);
    let (mut piles, mut gaps, mut slopes) = (vec![false; far], vec![false; far], vec![false; 4 * far]);
    let slope = |a: usize, b: usize| 2 * far + b - 2 * a;
    let mut count = 0;
    for x in 0..=last {
        if piles[x] {
            continue;
        }
        let is_free = |&y: &usize| !(piles[y] || gaps[y - x] || slopes[slope(x, y)] || slopes[slope(y, x)]);
        let y = (x..).find(is_free).expect("the lines are few");
        (piles[x], piles[y], gaps[y - x], slopes[slope(x, y)], slopes[slope(y, x)]) = (true, true, true, true, true);
        count += 1;
    }
    count
}

pub fn recognised(report: &mut Report) {
    for game in ["wythoff", "nimab(2,3)"] {
        for board in ["sorted (x, y)", "(x, y)"] {
            let written = format!("define mine on {board} {{ moves of {game} }}; use mine; compute max<=2000");
            let [ours, kernel] =
                by_turns(3, || [from_empty(&written), from_empty(&format!("use {game}; compute max<=2000"))]);
            report.within(&format!("`{game}` as rules on `{board}`, to 2,000"), ours, ("its kernel", kernel), 2.0);
        }
    }

    let rays = "define rays on sorted (x, y) { moves of wythoff; (x-k, y-2*k) for k in 1..x; (x-2*k, y-k) for k in 1..y }; \
                use outcome(rays)";
    let ours = Fresh::new("welter")
        .rows(&format!("{rays}; compute max<=230000; count max<=230000 value=0 classes where min(x, y) <= 100000"));
    let [ours, plain] = by_turns(3, || {
        let (plain, count) = seconds(|| five_rays(100_000));
        assert_eq!(ours.last(), Some(&count.to_string()));
        [from_empty(&format!("{rays}; compute max<=230000")), plain]
    });
    report.faster("Five rays, `compute max<=230000`", ours, ("plain Rust", plain), 20.0);
    let (time, memory) = process(&mut Fresh::new("welter").command(&format!("{rays}; compute max<=10^6; find 0")));
    report.finishes("The same to 10^6, and `find 0`", time);
    report.at_most("Its peak memory", memory, 256.0, "MiB");

    let [bounded, by_loops] = [
        "split(h for h in q) for q in partitions(n) if 2 <= len(q) <= 3",
        "split(a, n-a) for a in 1..n/2; split(a, b, n-a-b) for a in 1..n/3 for b in a..(n-a)/2",
    ]
    .map(|moves| format!("define mine on n {{ {moves} }}; use mine; compute heap<=1500"));
    let [ours, loops] = by_turns(3, || [from_empty(&bounded), from_empty(&by_loops)]);
    report.within("`partitions(n)` of at most 3 parts, to heap 1,500", ours, ("two loops", loops), 3.0);
}

/// Beside the program of release 2, which `GRUNDYDB_RELEASE_2` names.
pub fn beside_release_2(report: &mut Report) {
    let earlier = std::env::var("GRUNDYDB_RELEASE_2").unwrap_or_default();
    if !report.has_peer(&earlier, &["--version"], "export GRUNDYDB_RELEASE_2=PROGRAM") {
        return;
    }
    let exact = "define exact on sorted piles(5) p { set(p, i, a, j, b) for i in 1..5 for j in i+1..5 for a in 0..p[i]-1 \
                 for b in 0..p[j]-1 }; use outcome(exact); compute max<=40";
    let chomp = "define bar(n) on sorted piles(n) p { [if r <= i then min(p[r], j-1) else p[r] for r in 1..n] for i in 1..n \
                 for j in 1..p[i] if i < n or j > 1 }; use bar(13); compute max<=13";
    for (work, commands, factor) in [
        ("The outcomes of exact Nim, to 40", exact, 20.0),
        ("Square Chomp, 13 × 13", chomp, 3.0),
        ("`lctr` to size 70", "use lctr; compute size<=70", 3.0),
    ] {
        let database = Fresh::new("welter");
        let (theirs, _) =
            process(std::process::Command::new(&earlier).arg("--db").arg(database.file("db")).arg(commands));
        report.faster(work, from_empty(commands), ("release 2", theirs), factor);
    }
}
