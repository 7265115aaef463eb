//! What `explain` says of a table of about ten seconds, beside what it then takes, for each built-in and shipped game.

use crate::measure::{Fresh, MIB, Report, process};

const SECONDS: f64 = 10.0;
const FACTOR: f64 = 3.0;

/// The seconds and the MiB that `explain` gives, unless no table can reach so far.
fn estimate(database: &Fresh, field: &str, level: u64) -> Option<(f64, f64)> {
    let output = database.command(&format!("format tsv; explain compute {field}<={level}")).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    let words = Vec::from_iter(text.split(" values, ").nth(1)?.split(' '));
    let power = ["B", "KiB", "MiB", "GiB", "TiB"].iter().position(|unit| words.get(3) == Some(unit))?;
    let number = |word: &str| word.replace(',', "").parse::<f64>().ok();
    Some((number(words[0])?, number(words[2])? * 1024f64.powi(power as i32) / MIB))
}

/// The level whose estimate is nearest to the seconds that are wanted, as a ratio.
fn level_for(database: &Fresh, field: &str) -> u64 {
    let seconds = |level: u64| estimate(database, field, level).map_or(f64::INFINITY, |(seconds, _)| seconds);
    let (mut low, mut high) = (2, 4);
    while seconds(high) < SECONDS {
        (low, high) = (high, 2 * high);
    }
    while high - low > 1.max(low / 32) {
        let middle = (low + high) / 2;
        (low, high) = if seconds(middle) < SECONDS { (middle, high) } else { (low, middle) };
    }
    if seconds(low) * seconds(high) < SECONDS * SECONDS { high } else { low }
}

/// `GRUNDYDB_ONLY` may name some games, with spaces between them.
pub fn every_game(report: &mut Report) {
    let only = std::env::var("GRUNDYDB_ONLY").ok();
    for row in Fresh::new("welter").rows("format tsv; games select game, example") {
        let (name, example) = row.split_once('\t').expect("it has two columns");
        let game = if ["epstein", "tribulations"].contains(&name) { format!("loopy({name})") } else { example.into() };
        if only.as_ref().is_some_and(|only| !only.split(' ').any(|wanted| wanted == game)) {
            continue;
        }
        let database = Fresh::new(&game);
        let fields = ["heap", "length", "size", "max", "total"];
        // Games on graphs have no table.
        let Some(field) = fields.into_iter().find(|field| estimate(&database, field, 3).is_some()) else { continue };
        // Past these, a heap has more moves than any position may.
        let last = [("mock_turtles", 4_400), ("turn_coins(4)", 390)].into_iter().find(|&(limited, _)| limited == game);
        let level = level_for(&database, field).min(last.map_or(u64::MAX, |(_, last)| last));
        let (seconds, memory) = estimate(&database, field, level).expect("it gave one before");
        let (time, peak) = process(&mut database.command(&format!("compute {field}<={level}")));
        for (what, said, taken) in [("s", seconds, time), ("MiB", memory, peak)] {
            let work = format!("`{game}` to {field} {level}: {said:.1} {what} said, {taken:.1} taken");
            report.at_most(&work, (said / taken).max(taken / said), FACTOR, "times apart");
        }
    }
}
