//! Files as people keep them, and the files that no command may spoil.

use std::fs;

use crate::common::{Scratch, spaced};
use crate::naive::Naive;

fn values(game: &str, heaps: u64) -> Vec<u64> {
    let mut naive = Naive::new(game);
    (0..heaps).map(|heap| naive.value(&[heap])).collect()
}

fn losing_heaps(game: &str, heaps: u64) -> Vec<usize> {
    values(game, heaps).into_iter().enumerate().filter(|(_, value)| *value == 0).map(|(heap, _)| heap).collect()
}

fn outcome_rows(game: &str, heaps: u64, [losing, winning]: [&str; 2]) -> String {
    let row = |(heap, value)| format!("{heap},{}\n", if value == 0 { losing } else { winning });
    "heap,outcome\n".to_owned() + &values(game, heaps).into_iter().enumerate().map(row).collect::<String>()
}

#[test]
fn outcomes_and_misere_values_are_identified() {
    let scratch = Scratch::new();
    for (file, game) in [
        (spaced(losing_heaps("subtraction(squares)", 100)).replace(' ', "\n"), "subtraction(squares)"),
        (outcome_rows("subtraction(1,3,4)", 60, ["P", "N"]), "\"subtraction(1,3,4)\""),
        (spaced(values("misere(kayles)", 15)).replace(' ', ", "), "misere(kayles)"),
    ] {
        scratch.write("file", file);
        let found = scratch.run("identify file select game").ok();
        assert_eq!(found.lines().nth(1), Some(game), "{found}");
    }
}

#[test]
fn a_list_of_p_positions_is_checked_both_ways() {
    let (scratch, losing) = (Scratch::new(), losing_heaps("subtraction(2,5,7)", 80));
    let entry =
        |terms: &[usize]| format!("%I A999999\n%S A999999 {}\n%O A999999 1,3\n", spaced(terms).replace(' ', ","));
    let check = |terms: &[usize]| {
        scratch.write("entry.seq", entry(terms));
        scratch.run("use subtraction(2,5,7); check entry.seq value=0")
    };
    assert_eq!(
        check(&[&losing[..3], &losing[4..]].concat()).fails_with("lacks 1 position").out,
        "position,given,value\n10,,0\n"
    );
    assert_eq!(check(&[&losing[..], &[81]].concat()).fails_with("1 of").out.lines().nth(1), Some("81,0,1"));
    assert!(check(&losing).err.contains("none wrong"));
    assert!(scratch.run("use subtraction(2,5,7); annotate entry.seq").ok().starts_with("heap,value\n0,0\n1,0\n4,0\n"));

    scratch.write("pairs", "(0, 0), (1, 2), (3, 5), (4, 7)");
    assert!(scratch.run("use wythoff; check pairs value=0").err.contains("4 values, none wrong"));
}

#[test]
fn logs_boxes_and_what_we_write_are_read() {
    let (scratch, terms) = (Scratch::new(), spaced(values("kayles", 24)));
    scratch.write("log", format!("solver 2.1, 4 threads\nvalues: {terms}\ndone in 0.03 s\n"));
    scratch
        .write("box", "┌──────┬───────┐\n│ heap │ value │\n├──────┼───────┤\n│ 4 │ 1 │\n│ 5 │ 4 │\n└──────┴───────┘\n");
    scratch.write("won", outcome_rows("kayles", 30, ["L", "W"]));
    scratch.write("bold.md", "| heap | outcome |\n|---|---|\n| 0 | **P** |\n| 1 | N |\n");
    scratch.run("use kayles; range heap<=15 into table.parquet; genus heap<=12 into genus.csv").ok();
    for (file, count) in
        [("log", 24), ("box", 2), ("won", 30), ("bold.md", 2), ("table.parquet", 16), ("genus.csv", 13)]
    {
        let ran = scratch.run(&format!("use kayles; check {file}"));
        assert!(ran.status == 0 && ran.err.contains(&format!("{count} values, none wrong")), "{file}: {ran:?}");
        scratch.run(&format!("use subtraction(2); check {file}")).fails_with("wrong");
    }
}

#[test]
fn no_row_is_passed_over_and_no_number_is_cut_in_two() {
    let scratch = Scratch::new();
    scratch.write("marked.csv", "game,x,y,value\n#1,3,5,9\nfoo,4,8,1\n");
    scratch.run("use wythoff; check marked.csv").fails_with("1 of 2 values wrong");
    scratch.write("grouped.csv", "heap\n1\u{a0}200\n25 000\n");
    assert_eq!(scratch.run("use subtraction(1,3,4); annotate grouped.csv").ok(), "heap,value\n1200,1\n25000,1\n");
    scratch.write("empty", "");
    scratch.run("check empty").fails_with("nothing was checked");
}

#[test]
fn a_file_that_is_annotated_in_place_loses_nothing() {
    let scratch = Scratch::new();
    for (name, text, clause) in [
        ("a.csv", &b"heap,remark\n3,ok\n"[..], "select heap, value"),
        ("b.csv", b"# my notes\nheap,remark\n3,ok\n", ""),
        ("c.csv", b"heap,value\n3,9\n", ""),
        ("d.csv", b"heap,remark\n3,caf\xe9\n", ""),
        ("e.json", b"[{\"heap\": 3, \"share\": 0.25, \"seen\": true}]", ""),
        ("f.csv", b"heap,Value,ratio\n3,high,-3/4\n", ""),
    ] {
        scratch.write(name, text);
        let ran = scratch.run(&format!("use kayles; annotate {name} keep {clause} into {name}"));
        let now = fs::read(scratch.path(name)).unwrap();
        let has = |cell: &[u8]| memchr::memmem::find(&now, cell).is_some();
        let is_whole = text.split(|byte| b",\n[]{}:".contains(byte)).all(|cell| has(cell.trim_ascii()))
            && !has(b"'-")
            && !has(b"\"0.25");
        assert!(if ran.status == 0 { is_whole } else { now == text }, "{name}: {ran:?}");
    }
    scratch.write("plain.csv", "heap,remark\n3,ok\n");
    scratch.run("use kayles; annotate plain.csv keep into plain.csv").ok();
    assert_eq!(fs::read_to_string(scratch.path("plain.csv")).unwrap(), "heap,value,remark\n3,3,ok\n");
}

#[test]
fn nothing_is_written_over_what_the_session_lives_on() {
    let scratch = Scratch::new();
    scratch.run("use kayles; compute heap<=9; use dawson; compute heap<=9; export all into p.gdb").ok();
    scratch.write("script", "get 01 into script\n");
    let files = || ["p.gdb", "script", "db/grundydb.format"].map(|file| fs::read(scratch.path(file)).unwrap());
    let before = files();
    scratch.run_shell("grundydb --db p.gdb 'export kayles into p.gdb'").fails_with("the archive that is in use");
    scratch.run("read script").fails_with("the script that is running");
    scratch.run_shell("grundydb < script").fails_with("the script that is running");
    scratch.run("get 01 into db/grundydb.format").fails_with("part of a database");
    scratch.run_shell("grundydb --db p.gdb --game wythoff verify").fails_with("nothing was checked");
    assert!(files() == before);
}

#[test]
fn a_hard_linked_file_keeps_its_content_when_there_is_no_room() {
    let scratch = Scratch::new();
    scratch.write("out.csv", "old");
    fs::hard_link(scratch.path("out.csv"), scratch.path("link.csv")).unwrap();
    scratch.run("compute length<=12").ok();
    scratch.run_shell("ulimit -f 8; grundydb 'range length=12 into out.csv'").fails_with("File too large");
    assert_eq!(fs::read_to_string(scratch.path("link.csv")).unwrap(), "old");
    scratch.run("get 01 select value into out.csv").ok();
    assert_eq!(fs::read_to_string(scratch.path("link.csv")).unwrap(), "value\n1\n");
}

#[test]
fn figures_and_tables_are_fit_to_print() {
    let scratch = Scratch::new();
    scratch.run("use wythoff; plot max<=3 into a.pdf; use octal(0.75); presentation heap<=8 into a.tex").ok();
    assert!(memchr::memmem::find(&fs::read(scratch.path("a.pdf")).unwrap(), b"/FontFile2").is_some());
    assert!(fs::read_to_string(scratch.path("a.tex")).unwrap().contains("a^{2}"));
    assert!(scratch.run("use kayles; format latex; range heap=1 select 0-value as v").ok().contains("$-1$"));
}
