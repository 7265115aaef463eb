//! Games on graphs, from their text and an empty database.

use std::collections::HashMap;
use std::process::Command;

use crate::measure::{Fresh, Report, by_turns, from_empty, output, process, seconds};

/// The value of a set of vertices in Node Kayles: the nim-sum over its components, each the mex of all its moves.
fn plain_node_kayles(mut vertices: u128, closed: &[u128], known: &mut HashMap<u128, u32>) -> u32 {
    let members = |set: u128| {
        std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)))
            .take_while(|&set| set != 0)
            .map(|set| set.trailing_zeros() as usize)
    };
    let mut sum = 0;
    while let Some(first) = members(vertices).next() {
        let (mut component, mut layer) = (0, 1 << first);
        while layer != 0 {
            component |= layer;
            layer = members(layer).fold(0, |all, vertex| all | closed[vertex]) & vertices & !component;
        }
        vertices ^= component;
        sum ^= known.get(&component).copied().unwrap_or_else(|| {
            let options =
                members(component).map(|vertex| 1u64 << plain_node_kayles(component & !closed[vertex], closed, known));
            let value = options.fold(0, |all, option| all | option).trailing_ones();
            *known.entry(component).or_insert(value)
        });
    }
    sum
}

fn plain_petersen(n: usize) -> u32 {
    let outer = (0..n).map(|i| 1 << i | 1 << ((i + 1) % n) | 1 << ((i + n - 1) % n) | 1 << (n + i));
    let inner = (0..n).map(|i| 1 << i | (1u128 << i | 1 << ((i + 2) % n) | 1 << ((i + n - 2) % n)) << n);
    plain_node_kayles(u128::MAX >> (128 - 2 * n), &Vec::from_iter(outer.chain(inner)), &mut HashMap::new())
}

pub fn searches(report: &mut Report) {
    let (plain, value) = seconds(|| plain_petersen(25));
    assert_eq!(Fresh::new("node_kayles").rows("compute petersen(25,2) select value"), [value.to_string()]);
    report.faster(
        "Node Kayles on P(25,2)",
        from_empty(5, "node_kayles", "compute petersen(25,2)"),
        ("plain Rust", plain),
        200.0,
    );

    let (time, memory) = process(&mut Fresh::new("node_kayles").command("compute grid(3,34)"));
    report.finishes("Node Kayles on the grid 3 × 34", time);
    report.at_most("Its peak memory", memory, 1024.0, "MiB");
}

pub fn cram(report: &mut Report) {
    if !report.has_peer("igsolve", &["--version"], "cargo install igsolve") {
        return;
    }
    for (rows, columns) in [("5", "7"), ("5", "8"), ("3", "17")] {
        let [ours, theirs] = by_turns(3, || {
            let (ours, value) =
                seconds(|| Fresh::new("cram").rows(&format!("compute grid({rows},{columns}) select value")));
            let (theirs, said) = seconds(|| {
                output(Command::new("igsolve").args(["--tt", "hash-map", "cram", "-r", rows, "-c", columns]))
            });
            assert!(said.contains(&format!("Nimber of initial position: {}\n", value[0])), "{said}");
            [ours, theirs]
        });
        report.faster(&format!("Cram {rows} × {columns}"), ours, ("igsolve", theirs), 1.0);
    }
}

/// Storing ten times as many positions may take ten times as long, and half as much again for the machine's swings.
pub fn keyed_store(report: &mut Report) {
    let time = |count: u32| {
        let fresh = Fresh::new("welter");
        fresh.time("define halve on n { n/2 if n > 0 }");
        fresh.time(&format!("for k in 1..{count} {{ use halve; compute (10^15 + k) }}"))
    };
    let [many, few] = by_turns(3, || [time(2_000), time(200)]);
    report.within("2,000 times `compute POSITION`", many, ("200 times", few), 15.0);
}
