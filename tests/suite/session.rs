//! A `Session` runs every command, checks each whole before it does anything, and gives typed batches.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use grundydb::internals::append::Appender;
use grundydb::{Answer, Cell, Database, ErrorKind, Observer, Rows, Session, Source};

use crate::common::{Scratch, files_below, game};

#[track_caller]
fn rows(session: &mut Session, commands: &str) -> Rows {
    match session.execute(commands) {
        Ok(Answer::Rows(rows)) => rows,
        other => panic!("{commands}: {other:?}"),
    }
}

#[test]
fn a_session_reads_draws_and_writes() {
    let scratch = Scratch::new();
    let mut session = Session::new(&scratch.database);
    let path = |name: &str| format!("\"{}\"", scratch.path(name).display());
    scratch.write("words.txt", "01 => 1\n001 => 2\n0001 => 7\n");

    let mut wrong = rows(&mut session, &format!("check {}", path("words.txt")));
    assert_eq!(wrong.by_ref().map(|row| row.unwrap().parse("given").unwrap()).collect::<Vec<u8>>(), [7]);
    assert!(wrong.finding().unwrap().contains("1 of 3 values wrong"));
    assert_eq!(rows(&mut session, &format!("annotate {}", path("words.txt"))).count(), 3);
    scratch.write("terms.txt", "0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7");
    let best = rows(&mut session, &format!("identify {}", path("terms.txt"))).next().unwrap().unwrap();
    assert_eq!(best.get("game"), Some("kayles"));

    let Ok(Answer::Picture(plot)) = session.execute("use wythoff; plot max<=5") else { panic!("no picture") };
    assert!(plot.to_string().starts_with("wythoff\n") && session.game().table_name() == "nimab(1,1)");
    let Ok(Answer::Saved(saved)) = session.execute(&format!("format tsv; find 0 max<=2 into {}", path("p"))) else {
        panic!("nothing saved")
    };
    assert_eq!((saved.rows(), saved.sources()), (Some(3), vec![Source::Stored]));
    assert_eq!(fs::read_to_string(scratch.path("p")).unwrap(), "x1\tx2\tvalue\n0\t0\t0\n1\t2\t0\n2\t1\t0\n");
    assert!(matches!(session.execute("help get"), Ok(Answer::Message(text)) if text.starts_with("get POSITION")));

    scratch.write("script", "use nim(2)\n\nget 1 2 3\nuse kayles\n");
    let error = session.execute(&format!("read {}", path("script"))).unwrap_err();
    assert!(error.to_string().ends_with("script, line 3: this game has 2 piles, not 3"), "{error}");
    assert!(session.execute("test max<=3 that value=0; use welter").is_err());
    assert_eq!(session.game().to_string(), "nim(2)");
}

#[test]
fn batches_are_typed_and_cross_threads() {
    let scratch = Scratch::new();
    let mut session = Session::new(&scratch.database);
    let mut words = rows(&mut session, "range length=3 select value, word");
    let batches = std::thread::spawn(move || std::iter::from_fn(|| words.next_batch(5).unwrap()).collect::<Vec<_>>());
    let batches = batches.join().unwrap();
    assert_eq!(batches.iter().map(|batch| batch.len()).collect::<Vec<_>>(), [5, 3]);
    assert_eq!((batches[0].integers(0), batches[1].get(2, 1)), (Some(&[0, 2, 1, 2, 0][..]), Some(Cell::Word("111"))));

    let far = rows(&mut session, "use wythoff; get 10^20 7").next_batch(1).unwrap().unwrap();
    let big = num_bigint::BigInt::from(10).pow(20);
    let cells: Vec<Cell> = (0..4).map(|column| far.get(0, column).unwrap()).collect();
    assert_eq!(cells, [Cell::Big(&big), Cell::Integer(7), Cell::Empty, Cell::Word("N")]);

    // The rows before an error come first.
    let mut failing = rows(&mut session, "use kayles; range heap<=9 where 6/(3-heap) > 0");
    assert_eq!(failing.next_batch(100).unwrap().unwrap().integers(0), Some(&[0, 1, 2][..]));
    assert_eq!(failing.next_batch(100).unwrap_err().to_string(), "division by zero");
    assert!(failing.next_batch(100).unwrap().is_none());
}

#[test]
fn a_clause_that_cannot_be_honoured_stops_the_whole_command() {
    let scratch = Scratch::new();
    scratch.run("compute length<=6").ok();
    let before = files_below(scratch.folder.path());
    for (command, refusal) in [
        ("drop welter select nosuch", "no columns to select"),
        ("drop welter into f", "no result to write"),
        ("use wythoff into f", "no result to write"),
        ("format csv index 1", "`index` is for the rows of a b-file"),
        ("compute length<=9 limit 0", "`compute` takes no `skip` or `limit`"),
        ("compute length<=9 select nosuch", "no column `nosuch`"),
        ("compute length<=9 into f.png", "only `plot` writes a PNG"),
        ("compute length<=9 into nosuch/f.csv", "cannot write"),
        ("verify length<=9 skip 1", "`verify` takes no `skip` or `limit`"),
        ("plot length<=9 limit 1", "`plot` takes no `skip` or `limit`"),
        ("range length=9 index 1", "`index` is for the rows of a b-file"),
        ("range length=9 order by nosuch", "no column `nosuch`"),
        ("sample 1 length=9 order by value", "`sample` takes no `order by`"),
        ("count length=9 by value[nosuch]", "unknown game `nosuch`"),
        ("get 000000001 select nosuch", "no column `nosuch`"),
        ("get 000000001 + nosuch: 1", "unknown game `nosuch`"),
    ] {
        scratch.run(command).fails_with(refusal);
        assert_eq!((scratch.stored_values(), files_below(scratch.folder.path())), (64, before.clone()), "{command}");
    }
}

#[test]
fn explain_gives_the_plan_and_does_nothing() {
    let scratch = Scratch::new();
    let steps = |name: &str, command: &str| scratch.rows(name, &format!("explain {command}")).join("\n");
    let plan = steps("wythoff", "count max<=99");
    assert!(plan.starts_with("building,wythoff,the table to max 99, by ") && plan.contains("5,050 values"), "{plan}");
    assert!(plan.ends_with("counting,,,at most about 10,000 positions"), "{plan}");
    assert!(steps("wythoff", "get 10^9 1").starts_with("deducing,wythoff,no table: by formula"));
    assert!(steps("kayles", "get 10^9").contains("a period is proved"));
    assert!(steps("welter", "compute length<=34").contains("17,179,869,184 values"));
    assert!(scratch.run("explain range length=3 into f.csv").ok().ends_with("writing,,f.csv,\n"));
    assert!(!scratch.path("db").exists() && !scratch.path("f.csv").exists());

    scratch.rows("welter", "compute length<=5");
    assert!(steps("welter", "get 011").starts_with("reading,welter,"));
    assert_eq!(steps("welter", "drop welter"), "deleting,,the table of welter,");
    assert_eq!(scratch.stored_values(), 32);
}

#[test]
fn verify_refuses_a_period_that_the_values_do_not_prove() {
    for (name, start, length) in [("kayles", 71, 6), ("kayles", 60, 12), ("kayles", 71, 24), ("grundy", 10, 3)] {
        let scratch = Scratch::new();
        scratch.rows(name, "compute heap<=400");
        scratch.database.release();
        let table = scratch.table(game(name).table_name());
        Appender::new(&table, &table.manifest().unwrap()).unwrap().finish(Some((start, length))).unwrap();
        drop(table);
        let ran = scratch.run(&format!("use {name}; verify heap<=20")).fails_with("do not prove the stored period");
        assert_eq!(ran.out, "checked,wrong\n21,1\n");
    }
    assert!(Scratch::new().run("use kayles; period heap<=400; verify select wrong").ok().ends_with("wrong\n0\n"));
}

/// Stops a command at its first report of progress, or failing that after a long time.
struct UntilProgress(AtomicBool, Mutex<Instant>);

impl Observer for UntilProgress {
    fn progress(&self, _: &str, _: u64, _: u64) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed) || self.1.lock().unwrap().elapsed() > Duration::from_secs(120)
    }
}

#[test]
fn endless_work_shows_progress_and_can_be_stopped() {
    // The last of its 33 positions has 601,080,390 options, which are all alike. Every play has two moves.
    assert!(Scratch::new().row("exactslow(32,16)", &"1 ".repeat(32)).ends_with(",0,P"));
    assert_eq!(Scratch::new().rows("slow(32,16)", "compute max<=2"), ["561,0"]);
    // Ten million values in short rows are past the budget, so the formula answers.
    let plan = Scratch::new().rows("nim(30)", &format!("explain get {}", "7 ".repeat(30)));
    assert!(plan[0].starts_with("deducing"), "{plan:?}");
    for (name, command) in [
        ("wythoff", "find 0 max<=10^30 where x1=x2+1"),
        ("wythoff", "find 0 max<=10^30 x1!=5 skip 10^10 limit 1"),
        ("kayles", "range heap<=10^17 where heap%7=7"),
    ] {
        let (folder, observer) =
            (tempfile::tempdir().unwrap(), Arc::new(UntilProgress(false.into(), Instant::now().into())));
        let database = Database::open_with(folder.path(), observer.clone()).unwrap();
        let outcome = database.query(&game(name), command).and_then(|mut rows| rows.try_for_each(|row| row.map(drop)));
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled, "{name}: {command}");
        assert!(observer.0.load(Ordering::Relaxed), "{name}: {command}");
    }
}

#[test]
fn a_sum_of_many_games_reads_each_table_once() {
    let scratch = Scratch::new();
    let sum = (1..=40).map(|most| format!("subtraction(1,{most}): 50")).collect::<Vec<_>>().join(" + ");
    let first = scratch.row("welter", &format!("get {sum}"));
    assert_eq!(scratch.row("welter", &format!("get {sum}")), first);
    // With the files gone, only what is still open can answer without computing again.
    fs::remove_dir_all(scratch.path("db/tables")).unwrap();
    let rows = scratch.database.query(&game("welter"), &format!("get {sum}")).unwrap();
    assert_eq!(rows.sources(), [Source::Stored]);
}

#[test]
fn files_of_commands_and_the_end_mark_serve_other_programs() {
    let scratch = Scratch::new();
    scratch.write("setup", "use nim(2) # two piles\r\nget 1\r\nget 1 2 select value\r\n");
    let ran = scratch
        .run_shell("grundydb --format csv --keep-going 'read setup; get 4 1 select value'")
        .fails_with("setup, line 2: this game has 2 piles");
    assert_eq!(ran.out, "value\n3\nvalue\n5\n");
    scratch.write("circle", "read circle\nread circle\n");
    assert_eq!(scratch.run("read circle").fails_with("64 levels of nesting").err.matches("error").count(), 1);

    scratch.write("piped", "get 01 select value; fnd\n\nuse wythoff\nread setup\n");
    let ran = scratch.run_shell("grundydb --format csv --end '<>' < piped 2>&1 | grep -v '|\\|= help'");
    let error = "error: setup, line 2: this game has 2 piles, not 1";
    assert_eq!(ran.out, format!("value\n1\n<>\nerror: line 1: unknown command `fnd`\n<>\n<>\n{error}\n<>\n"));
}
