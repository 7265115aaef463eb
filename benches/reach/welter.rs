//! Welter's game: the table, the general databases, and counting past the table.

use std::fs::{self, File};
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::measure::{Fresh, Report, by_turns, from_empty, median, output, process, seconds};
use crate::plain;

/// The seconds that plain mex takes for a length, measured once.
fn plain_mex(length: u32) -> f64 {
    static TIMES: [OnceLock<f64>; 27] = [const { OnceLock::new() }; 27];
    *TIMES[length as usize].get_or_init(|| {
        median(if length < 26 { 3 } else { 1 }, || seconds(|| black_box(plain::welter(black_box(length)))).0)
    })
}

fn random_word(length: usize, random: &mut ChaCha8Rng) -> String {
    (0..length).map(|_| if random.random() { '1' } else { '0' }).collect()
}

pub fn table(report: &mut Report) {
    let built = from_empty(3, "welter", "compute length<=30");
    report.faster("`compute length<=30`", built, ("plain mex, at its rate for length 24", 64.0 * plain_mex(24)), 50.0);

    let (large, small) = (Fresh::new("welter"), Fresh::new("welter"));
    let (time, memory) = process(&mut large.command("compute length<=32"));
    report.finishes("`compute length<=32`", time);
    report.at_most("Its folder", 8.0 * large.bytes() as f64 / 2f64.powi(32), 1.5, "bits a value");
    report.at_most("Its peak memory", memory, 256.0, "MiB");
    let queries =
        "find 31 length=32; count length<=32 by length,popcount,value; test length<=32 that value<32; status; repair";
    report.at_most("Peak memory of queries that read all of it", process(&mut large.command(queries)).1, 256.0, "MiB");
    report.faster(
        "`verify length<=24`",
        median(5, || large.time("verify length<=24")),
        ("plain mex", plain_mex(24)),
        3.0,
    );

    small.time("compute length<=16");
    let get = |database: &Fresh, length: usize| database.time(&format!("get {}", "01".repeat(length / 2)));
    let [in_large, in_small] = by_turns(31, || [get(&large, 32), get(&small, 16)]);
    report.within("Start, one `get`, exit, with length 32 stored", in_large, ("with length 16", in_small), 2.0);
}

pub fn duckdb(report: &mut Report) {
    if !report.has_peer("python3", &["-c", "import duckdb"], "pip install duckdb") {
        return;
    }
    let database = Fresh::new("welter");
    database.time("compute length<=26");
    process(&mut database.command(&format!("range length=26 into \"{}\"", database.file("rows.csv").display())));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/reach/duckdb_peer.py");
    let times =
        output(Command::new("python3").arg(script).arg(database.file("rows.csv")).arg(database.file("rows.duckdb")));
    let queries = [("dist length=26", 3.0), ("count length=26 popcount=13 value=0", 3.0), ("find 7 length=26", 6.0)];
    for ((query, factor), line) in queries.into_iter().zip(times.lines()) {
        let (time, answer) = line.split_once(' ').expect("a time and an answer");
        let rows = database.rows(query);
        assert_eq!(answer, if query.starts_with("find") { rows.len().to_string() } else { rows.join(" ") });
        report.faster(
            &format!("`{query}`"),
            median(7, || database.time(query)),
            ("DuckDB", time.parse().expect("seconds")),
            factor,
        );
    }
}

pub fn sqlite(report: &mut Report) {
    if !report.has_peer("sqlite3", &["--version"], "apt install sqlite3") {
        return;
    }
    let database = Fresh::new("welter");
    database.time(&format!("range length=22 into \"{}\"", database.file("rows.csv").display()));
    let sqlite = || {
        let mut command = Command::new("sqlite3");
        command.arg("-csv").arg(database.file("rows.sqlite")).stdin(Stdio::null());
        command
    };
    let create = "create table welter (word text primary key, length int, popcount int, value int) without rowid";
    process(sqlite().arg(create).arg(format!(".import --skip 1 '{}' welter", database.file("rows.csv").display())));

    let mut random = ChaCha8Rng::seed_from_u64(22);
    let words: Vec<String> = (0..100_000).map(|_| random_word(22, &mut random)).collect();
    let selects: Vec<String> =
        words.iter().map(|word| format!("select * from welter where word = '{word}';\n")).collect();
    // One transaction spares it a lock for each statement.
    fs::write(database.file("script.sql"), format!("begin;\n{}commit;\n", selects.concat()))
        .expect("room for the script");
    let theirs = median(5, || process(sqlite().stdin(File::open(database.file("script.sql")).expect("the script"))).0);
    let ours = database.time_script(&words.iter().flat_map(|word| ["get ", word, "\n"]).collect::<String>());
    report.faster("100,000 `get` lines, length 22", ours, ("sqlite3 shell", theirs), 8.0);
}

pub fn counting(report: &mut Report) {
    let database = Fresh::new("welter");
    for (query, length) in [
        ("count length=256 popcount=128 value=0", 20),
        ("find 0 length=64 popcount=32 limit 20", 20),
        ("find 0 length=64 popcount=32 limit 20 skip 10^16", 20),
        ("find 200 length=256 popcount=128 limit 20", 26),
        ("dist length=1024 popcount=512", 26),
        ("find 0 length=1024 popcount=512 limit 20 skip 10^40", 26),
    ] {
        report.faster(
            &format!("`{query}`"),
            median(5, || database.time(query)),
            (&format!("plain mex, length {length}"), plain_mex(length)),
            1.0,
        );
    }
    let best = |letters| {
        database.time_script(&format!("best {} limit 1\n", random_word(letters, &mut ChaCha8Rng::seed_from_u64(1))))
    };
    report.within("`best … limit 1` on 1,000,000 letters", best(1_000_000), ("on 100,000", best(100_000)), 15.0);
}
