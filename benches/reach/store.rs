//! The store: a sweep of many small tables.

use std::fs;
use std::path::Path;

use crate::measure::{Fresh, Report, by_turns, median};

const TABLES: usize = 200;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).expect("room for the copy");
    for entry in fs::read_dir(from).expect("the fixture").flatten() {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).expect("room for the copy");
        }
    }
}

/// The bytes that a folder takes where each file and folder fills whole blocks of 4 KiB.
fn allocated(path: &Path) -> u64 {
    let own = fs::metadata(path).map_or(0, |about| about.len().next_multiple_of(4_096));
    own + fs::read_dir(path).into_iter().flatten().flatten().map(|entry| allocated(&entry.path())).sum::<u64>()
}

pub fn small_tables(report: &mut Report) {
    let sweep = Fresh::new("welter");
    let build = |code: usize| format!("use octal(0.{:03o}); compute heap<=1999", 2 * code + 1);
    let built = sweep.time(&(0..TABLES).map(build).collect::<Vec<_>>().join("; "));
    assert_eq!(sweep.rows("status select values"), vec!["2000"; TABLES]);
    report.finishes("200 octal games, each to 2,000 heaps", built);
    report.at_most("A table of those, on disk", allocated(&sweep.file("db")) as f64 / TABLES as f64 / 1e3, 50.0, "KB");

    // Format 1 kept every table in sled, and its fixture has 11 small ones.
    let trees = Fresh::new("welter");
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"), &trees.file("db"));
    let count = trees.rows("status").len();
    let start = median(11, || Fresh::new("welter").time("status"));
    let [ours, theirs] =
        by_turns(11, || [sweep.time("status") / TABLES as f64, (trees.time("status") - start) / count as f64]);
    report.faster("`status` of those, for each table", ours, ("a small table of format 1", theirs), 10.0);
}

/// Ten times as many defined games may cost at most twice their share.
pub fn many_games(report: &mut Report) {
    let times = |games: usize| {
        let (full, empty) = (Fresh::new("welter"), Fresh::new("welter"));
        let define = |game: usize| format!("define g{game} on n {{ n-1; n-{} }}; get g{game}: 5", game + 2);
        let archive = format!("\"{}\"", full.file("all.gdb").display());
        full.time(&format!("{}; export all into {archive}", Vec::from_iter((0..games).map(define)).join("; ")));
        [median(3, || full.time("status")), median(3, || full.time("repair")), empty.time(&format!("import {archive}"))]
    };
    let (few, many) = (times(100), times(1_000));
    for (index, command) in ["status", "repair", "import"].iter().enumerate() {
        report.within(&format!("`{command}` with 1,000 defined games"), many[index], ("with 100", few[index]), 20.0);
    }
}
