//! `formula` and `certificate` on games from an outside benchmark, that of SynDT (github.com/ab649964207/SynDT).
//!
//! `GRUNDYDB_GAMES` names a file with a header, and then a name, a tab and what follows `define NAME on` for each game.

use std::process::Command;

use crate::measure::{Fresh, Report, seconds};

const MOST_SECONDS: f64 = 10.0;
/// A checker gets so long for a certificate.
const CHECK_SECONDS: &str = "60";

fn middle(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

/// A game in its database, with its formula and the seconds that it took.
type Proved = (Fresh, String, f64);

/// The database of each game whose formula is proved in time, with that formula and the time, and how many games there are.
fn proved(report: &mut Report) -> Option<(Vec<Proved>, usize)> {
    let Some(games) = std::env::var_os("GRUNDYDB_GAMES").and_then(|file| std::fs::read_to_string(file).ok()) else {
        println!("| GRUNDYDB_GAMES names no file of games | | | | | **no** |");
        report.failures += 1;
        return None;
    };
    let rules = Vec::from_iter(games.lines().skip(1).filter_map(|line| Some(line.split_once('\t')?.1)));
    let attempt = |rules: &&str| {
        let fresh = Fresh::new("welter");
        let mut command = fresh.command(&format!("format tsv; define g on {rules}; use g; formula"));
        let (time, output) = seconds(|| command.output().expect("it runs"));
        let formula = String::from_utf8_lossy(&output.stdout)
            .lines()
            .find_map(|row| Some(row.strip_prefix("proved\t")?.split('\t').next()?.to_owned()));
        formula.filter(|_| time <= MOST_SECONDS).map(|formula| (fresh, formula, time))
    };
    Some((rules.iter().filter_map(attempt).collect(), rules.len()))
}

pub fn finding(report: &mut Report) {
    let Some((proved, games)) = proved(report) else { return };
    let missed = 100.0 * (games - proved.len()) as f64 / games as f64;
    report.at_most(&format!("No formula is proved within 10 s, of {games} games"), missed, 15.0, "%");
    report.at_most(
        "The median length of the others",
        middle(proved.iter().map(|(_, formula, _)| formula.len() as f64).collect()),
        79.0,
        "characters",
    );
    report.finishes("Their median time", middle(proved.iter().map(|(.., time)| *time).collect()));
}

fn checked_by(report: &mut Report, checker: &str, file: &str, install: &str) {
    let Some((mut proved, _)) = report.has_peer(checker, &["--version"], install).then(|| proved(report)).flatten()
    else {
        return;
    };
    proved.retain(|(_, formula, _)| {
        !["xor", "bit", "lower", "valuation", "log2", "popcount"].iter().any(|word| formula.contains(word))
    });
    let check = |(fresh, ..): &(Fresh, String, f64)| {
        let path = fresh.file(file);
        fresh
            .command(&format!("use g; certificate into \"{}\"", path.display()))
            .output()
            .ok()
            .filter(|written| written.status.success())?;
        let (time, output) =
            seconds(|| Command::new("timeout").args([CHECK_SECONDS, checker]).arg(&path).output().expect("it runs"));
        (output.status.success() && String::from_utf8_lossy(&output.stdout).lines().all(|answer| answer == "unsat"))
            .then_some(time)
    };
    let times = Vec::from_iter(proved.iter().filter_map(check));
    let missed = 100.0 * (proved.len() - times.len()) as f64 / proved.len() as f64;
    report.at_most(
        &format!("No certificate that {checker} accepts, of {} linear formulas", proved.len()),
        missed,
        10.0,
        "%",
    );
    report.finishes("The median time to check the others", middle(times));
}

pub fn z3(report: &mut Report) {
    checked_by(report, "z3", "certificate.smt2", "pip install z3-solver");
}

pub fn lean(report: &mut Report) {
    checked_by(report, "lean", "certificate.lean", "micromamba install lean4");
}
