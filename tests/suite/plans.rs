//! A plan says what its run does, within one counted budget.

use std::collections::BTreeSet;
use std::time::Duration;

use grundydb::{Answer, ErrorKind, Row, Session, Source};

use crate::common::{Scratch, game};

const STRIP: &str = "define strip on word w { [if w[j+1]=1 and abs(j-i) > 1 then 1 else 0 for j in 0..len(w)-1] \
                     for i in 0..len(w)-1 if w[i+1]=1 }";

fn rows(scratch: &Scratch, commands: &str) -> grundydb::Result<Vec<Row>> {
    let Answer::Rows(rows) = Session::new(&scratch.database).execute(commands)? else { panic!("{commands}") };
    rows.collect()
}

fn tables(scratch: &Scratch) -> BTreeSet<String> {
    scratch.rows("welter", "status select game").into_iter().collect()
}

#[test]
fn explain_names_every_table_that_a_run_builds() {
    for (name, command, built) in [
        ("wythoff", "count max<=30 where value = value[nimab(2,3)]", 2),
        ("wythoff", "range max<=5 select x1, value[fraenkel(2)] as other", 2),
        ("wythoff", "range max<=5 order by value[fraenkel(3)]", 2),
        ("wythoff", "count max<=5 by value[nim(2)]", 2),
        ("wythoff", "table max<=3 by x1, 4*x2 + value[moore(2,2)]/99", 2),
        ("wythoff", "test max<=9 that value[slow(2,1)] < 2", 2),
        ("wythoff", "check FILE where value[nim(2)] < 9", 2),
        ("wythoff", "annotate FILE", 1),
        ("wythoff", "period x1=3 x2=100..400", 1),
        ("wythoff", "learn", 1),
        ("wythoff", "verify max<=9", 1),
        ("wythoff", "best 5 9 + kayles: 7 + 0 0", 2),
        ("circular(6,2)", "count max<=13 value=0", 1),
        ("heaps(kayles,3)", "count max<=9 value=0", 1),
        ("heaps(dawson)", "get [9,4]", 1),
        ("kayles", "get 10^18", 1),
        ("kayles", "period", 1),
        ("misere(kayles)", "genus heap<=5", 1),
        ("lctr", "get [3,2]", 1),
    ] {
        let scratch = Scratch::new();
        scratch.write("file", "x1,x2,value\n3,5,0\n");
        let command = command.replace("FILE", &scratch.path("file").display().to_string());
        let steps = rows(&scratch, &format!("use {name}; explain {command}")).unwrap();
        assert!(tables(&scratch).is_empty(), "{name}: explain {command}");
        rows(&scratch, &format!("use {name}; {command}")).unwrap();

        let is_named = |table: &String| {
            let builds = |step: &Row| {
                step.get("game").filter(|_| step.get("step").unwrap().ends_with("building")).map(String::from)
            };
            steps.iter().filter_map(builds).any(|named| game(&named).table_name() == game(table).table_name())
        };
        let tables = tables(&scratch);
        assert!(tables.len() == built && tables.iter().all(is_named), "{name}: {command}: {tables:?} in {steps:#?}");
    }
}

#[test]
fn a_budget_that_runs_out_always_does_so_at_the_same_place() {
    for (name, command) in [("grundy", "get 10^7"), ("octal(0.007)", "get 10^9")] {
        let stored = [(); 2].map(|()| {
            let scratch = Scratch::new().with_budget(Duration::from_millis(50));
            assert!(scratch.try_rows(name, command).is_err(), "{name}");
            scratch.stored_values()
        });
        assert!(stored[0] == stored[1] && stored[0] > 0, "{name}: {stored:?}");
    }
}

#[test]
fn the_budget_holds_whatever_the_estimate_said() {
    // The sampled heaps are all quick, and a few others are very slow.
    let scratch = Scratch::new().with_budget(Duration::from_millis(100));
    scratch.run("define spiky on n { n-1; 0 if n%1000 = 999 for k in 1..5000000 if gcd(n, k) = 0 }").ok();
    let mut session = Session::new(&scratch.database);
    let refusal = session.execute("use spiky; count n<=90000 value=0").unwrap_err();
    assert_eq!(
        (refusal.kind(), refusal.help().unwrap().starts_with("run `compute heap<=90000`")),
        (ErrorKind::NotStored, true)
    );
    assert!((1..3_000).contains(&scratch.stored_values()));
}

#[test]
fn all_searches_of_a_command_share_its_budget() {
    let scratch = Scratch::new().with_budget(Duration::from_millis(200));
    // No two of these searches meet.
    scratch.write("many", (1..=200).map(|tag| format!("30000 {tag}\n")).collect::<String>());
    assert_eq!(rows(&scratch, "define chain on (n, tag) { (n-1, tag) }; get chain: 30000 201").unwrap().len(), 1);
    let refusal = rows(&scratch, &format!("use chain; annotate {}", scratch.path("many").display())).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::NotStored);
    assert_eq!(scratch.try_rows("chomp", "get [10^9,10^9]").unwrap_err().kind(), ErrorKind::NotStored);
}

#[test]
fn a_quick_search_spares_a_slow_table() {
    let scratch = Scratch::new();
    let ran = scratch.run(&format!("{STRIP}; use strip; get {} select outcome; status select game", "1".repeat(21)));
    // Dawson's chess on 21 squares.
    assert_eq!(ran.ok(), "outcome\nN\ngame\n");
    // The one rule fits three times.
    let ran = scratch.run("use lattice([[2,0,1,3]]); get 60 70 3 90 select value; status select game");
    assert_eq!(ran.ok(), "value\n1\ngame\n");
}

#[test]
fn a_database_that_cannot_be_written_answers_in_memory() {
    let scratch = Scratch::new();
    scratch.run("use wythoff; compute max<=5; export all into a.gdb").ok();
    let archive = grundydb::Database::open(scratch.path("a.gdb")).unwrap();
    let ask = |name: &str, command: &str| archive.query(&game(name), command);
    assert_eq!(archive.get(&game("chomp"), "[3,2]").unwrap().get("outcome"), Some("P"));
    assert_eq!(ask("wythoff", "find 0 max<=20").unwrap().count(), 17);
    assert_eq!(ask("wythoff", "find 0 max<=19").unwrap().sources(), [Source::Stored]);

    // What is only in memory counts as neither stored nor checked.
    assert_eq!(ask("wythoff", "compute max<=20").unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(ask("wythoff", "verify max<=20").unwrap().next().unwrap().unwrap().get("checked"), Some("21"));
}
