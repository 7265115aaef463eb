//! Every speed and memory target, measured beside its peer in one run.
//!
//! `cargo bench` runs all the suites, and `cargo bench -- welter octal` those named. It prints the
//! tables of docs/benchmarks.md, and fails if a target is missed or a peer is not installed.

mod estimates;
mod families;
mod formulas;
mod games;
mod graphs;
mod heaps;
mod loopy;
mod measure;
mod mona;
mod plain;
mod plain_rules;
mod proofs;
mod python;
mod rules;
mod shapes;
mod store;
mod welter;

use std::process::{Command, ExitCode};

use measure::Report;

type Suite = fn(&mut Report);

const SUITES: &[(&str, Suite)] = &[
    ("welter", welter::table),
    ("duckdb", welter::duckdb),
    ("sqlite", welter::sqlite),
    ("counting", welter::counting),
    ("nimab", games::nimab),
    ("piles", games::piles),
    ("octal", games::octal),
    ("zeckendorf", games::zeckendorf),
    ("rules", rules::rules),
    ("built_in", rules::built_in),
    ("shapes", shapes::recognised),
    ("release_2", shapes::beside_release_2),
    ("estimates", estimates::every_game),
    ("families", families::sweeps),
    ("graphs", graphs::searches),
    ("cram", graphs::cram),
    ("positions", graphs::keyed_store),
    ("loopy", loopy::backward),
    ("proving", proofs::proving),
    ("mona", proofs::mona),
    ("learning", proofs::learning),
    ("formulas", formulas::finding),
    ("z3", formulas::z3),
    ("lean", formulas::lean),
    ("quotients", heaps::quotients),
    ("heaps", heaps::counts),
    ("store", store::small_tables),
    ("many_games", store::many_games),
    ("python", python::package),
    ("parquet", python::parquet),
];

fn main() -> ExitCode {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = named.iter().find(|name| SUITES.iter().all(|(suite, _)| suite != name)) {
        eprintln!("there is no suite {unknown}; there are {:?}", Vec::from_iter(SUITES.iter().map(|(suite, _)| suite)));
        return ExitCode::FAILURE;
    }
    let chosen = SUITES.iter().filter(|(suite, _)| named.is_empty() || named.iter().any(|name| name == suite));
    let failures = match Vec::from_iter(chosen)[..] {
        [(_, suite)] => {
            let mut report = Report::start();
            suite(&mut report);
            report.failures
        }
        ref several => several.iter().filter(|(name, _)| !passes_by_itself(name)).count(),
    };
    ExitCode::from(u8::from(failures > 0))
}

/// Runs a suite in a process of its own, as memory that an earlier one holds would count in the peaks of its children.
fn passes_by_itself(suite: &str) -> bool {
    println!("\n{suite}\n");
    let benchmark = std::env::current_exe().expect("it has a file");
    Command::new(benchmark).arg(suite).status().expect("it starts").success()
}
