//! The keyed store: what it keeps, and what becomes of it under damage, crashes and archives.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use grundydb::internals::base::knowledge::Knowledge;
use grundydb::internals::control::Control;
use grundydb::internals::space::graphs::{canonical, graph6};
use grundydb::internals::store::documents::collection::Topic;
use grundydb::internals::store::positions::PositionStore;
use grundydb::{Database, ErrorKind, Source};

use crate::common::{Impatient, Ran, Scratch, files_below, game, rounds};
use crate::store::faulty_disk::{Calls, Fault, KILLED, has_struck, program};
use crate::store::helpers::{collection, copy_of, flip, folder};

fn store_of(scratch: &Scratch, name: &str) -> PositionStore {
    PositionStore::new(&folder(scratch), game(name).table_name(), &Control::default())
}

fn key(code: &str) -> Vec<u8> {
    canonical::key_of(&graph6::read(code, 0).unwrap())
}

fn sources(scratch: &Scratch, name: &str, command: &str) -> Vec<Source> {
    let database = Database::open(scratch.path("db")).unwrap();
    let mut rows = database.query(&game(name), command).unwrap();
    assert!(rows.by_ref().map(Result::unwrap).count() > 0);
    rows.sources()
}

/// The 143 connected graphs of up to six vertices.
fn small_graphs() -> Scratch {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("use node_kayles; compute vertices<=6").ok(), "computed,reused\n143,0\n");
    scratch
}

const ROWS: &str = "use node_kayles; range vertices<=6";

#[test]
fn the_keys_are_fixed() {
    assert_eq!(key("Dhc"), [5, 0, 0, 0, 1, 1, 2, 0, 2, 2, 0, 1]);
    assert_eq!(key("Bg/7.0.300"), [3, 2, 0, 0, 7, 1, 0, 249, 1, 44, 1, 0]);
    assert_eq!(key("&BP?"), [3, 1, 1, 2, 0, 1, 1]);
}

#[test]
fn another_process_uses_what_was_solved_under_any_labels() {
    let scratch = Scratch::new();
    scratch.run("use cram; get grid(3,8); use misere(cram); get path(9)").ok();
    assert_eq!(sources(&scratch, "cram", "get product(path(8), path(3))"), [Source::Stored]);
    assert_eq!(sources(&scratch, "outcome(arc_kayles)", "get grid(8,3)"), [Source::Stored]);
    assert_eq!(sources(&scratch, "outcome(misere(cram))", "get path(9)"), [Source::Stored]);
    assert_eq!(sources(&scratch, "cram", "get path(9)"), [Source::Computed]);
    assert_eq!(
        scratch.run("use cram; range stored vertices>=24 select vertices, edges, value").ok(),
        "vertices,edges,value\n24,37,3\n"
    );
    assert!(scratch.run("status select game").ok().contains("misere("));
    scratch.run("drop cram").ok();
    assert_eq!(scratch.run("use cram; count stored; use misere(cram); count stored").ok(), "count\n0\ncount\n1\n");
}

#[test]
fn a_search_takes_the_stored_parts_of_a_larger_graph_on_trust() {
    let scratch = Scratch::new();
    scratch.run("use node_kayles; compute path(1)").ok();
    // With the wrong value 0 for an edge, a path of four has the value 2 and not 0.
    let store = store_of(&scratch, "node_kayles");
    store.add([(key("A_"), Knowledge::solved(0))]).and_then(|()| store.flush()).unwrap();
    drop(store);
    assert_eq!(scratch.run("use node_kayles; get path(4) select value").ok(), "value\n2\n");
    let verified = scratch.run("use node_kayles; verify").fails_with("the rules contradict 2 of 3");
    assert_eq!(verified.out, "checked,wrong\n3,2\n");
    scratch.run("export node_kayles into wrong.gdb").ok();
    Scratch::new()
        .run(&format!("import {}", scratch.path("wrong.gdb").display()))
        .fails_with("the rules contradict it at graph6");
}

#[test]
fn an_interrupted_compute_keeps_its_work() {
    for (name, position, polls) in [("cram", "grid(5,9)", 500), ("chomp", "[60,60,60,60,60]", 200)] {
        let scratch = Scratch::new();
        let database = Database::open_with(scratch.path("db"), Arc::new(Impatient(AtomicI64::new(polls)))).unwrap();
        assert_eq!(
            database.query(&game(name), &format!("compute {position}")).err().unwrap().kind(),
            ErrorKind::Cancelled
        );
        assert!(store_of(&scratch, name).count().unwrap() > 3, "{name}");
        // Which ones were costly depends on the threads, so the smallest are checked.
        let level = if name == "cram" { "vertices" } else { "size" };
        let smallest = scratch.row(name, &format!("range stored limit 1 select {level}"));
        scratch.run(&format!("use {name}; verify {level}<={smallest}")).ok();
    }
}

#[test]
fn the_values_that_format_2_kept_move_to_the_keyed_store() {
    let scratch = Scratch::new();
    let table = game("chomp").table_name().to_owned();
    scratch.run("use chomp; compute size<=3").ok();
    // No search could find the second in time.
    let kept = BTreeMap::from([(vec![40u64, 39], 0u32), (vec![1_000_000_000, 999_999_999], 0)]);
    collection(&scratch, Topic::Values).put(&table, &kept).unwrap();
    for first in ["use chomp; get [10^9,10^9-1]", "status", "export all into all.gdb", "repair"] {
        let copy = copy_of(&scratch);
        copy.run(first).ok();
        assert!(collection(&copy, Topic::Values).keys().unwrap().is_empty(), "{first}");
        assert_eq!(
            copy.run("use chomp; range stored select partition, value").ok(),
            "partition,value\n\"[40,39]\",0\n\"[1000000000,999999999]\",0\n"
        );
    }
}

#[test]
fn an_archive_carries_positions_and_answers_by_itself() {
    let (theirs, ours) = (small_graphs(), Scratch::new());
    theirs.run("use lctr; compute [4000,3]; export all into all.gdb").ok();
    let archive = theirs.path("all.gdb");
    ours.run("use node_kayles; compute path(9)").ok();
    assert_eq!(
        ours.run(&format!("import {}", archive.display())).ok(),
        "game,complete_to,values\nnode_kayles,,144\nlctr positions,,3\n"
    );
    assert_eq!(
        ours.run("use node_kayles; range stored vertices<=6").ok(),
        theirs.run("use node_kayles; range stored").ok()
    );
    assert_eq!(sources(&ours, "lctr", "get [4000,3]"), [Source::Stored]);
    let read_only = ours.run_shell(&format!(
        "grundydb --format csv --db {} 'use node_kayles; count stored; verify; get path(20) select value'",
        archive.display()
    ));
    assert_eq!(read_only.ok(), "count\n143\nchecked,wrong\n143,0\nvalue\n0\n");
}

#[test]
fn damage_to_any_file_gives_no_wrong_answer_and_is_repaired() {
    let original = small_graphs();
    let (expected, mut noticed) = (original.run(ROWS).ok(), 0);
    for file in files_below(&original.path("db/tables")) {
        let (name, bytes) = (file.strip_prefix(original.path("")).unwrap().to_str().unwrap(), fs::read(&file).unwrap());
        let in_a_record =
            bytes.windows(4).rposition(|start| start == b"GPOS").map_or(bytes.len() / 2, |start| start + 8);
        for harm in 0..3 {
            let scratch = copy_of(&original);
            match harm {
                0 => fs::remove_file(scratch.path(name)).unwrap(),
                1 => scratch.write(name, &bytes[..in_a_record]),
                _ => flip(&scratch.path(name), in_a_record),
            }
            let (rows, status) = (scratch.run(ROWS), scratch.run("status"));
            assert!(rows.out == expected || rows.err.contains("damaged"), "{name} {harm}: {rows:?}");
            assert!(status.out.contains(",143,") || status.err.contains("run `repair`"), "{name} {harm}: {status:?}");
            noticed += status.status;
            scratch.run("repair; status").ok();
            assert_eq!(scratch.run(ROWS).ok(), expected, "{name} {harm}");
            let left: u64 = scratch.run("use node_kayles; count stored").ok().lines().last().unwrap().parse().unwrap();
            assert!(left >= 142 || name.ends_with("tree/db") && harm < 2, "{name} {harm}: {left}");
        }
    }
    assert!(noticed >= 8, "{noticed}");
}

#[test]
fn a_crash_or_an_error_at_any_step_leaves_what_was_stored() {
    let original = small_graphs();
    let damaged = copy_of(&original);
    fs::remove_file(files_below(&damaged.path("db/tables")).iter().find(|file| file.ends_with("manifest")).unwrap())
        .unwrap();
    let grow = "use node_kayles; compute path(12); use cram; compute grid(2,3)";
    for (start, commands, is_kill) in [(&original, grow, true), (&original, grow, false), (&damaged, "repair", true)] {
        for call in (1..).step_by(3usize.div_ceil(rounds(1) as usize)) {
            let scratch = copy_of(start);
            let fault = if is_kill { Fault::Kill(Calls::Changes, call) } else { Fault::Error(Calls::Changes, call) };
            let ran = Ran::from(program(&scratch, commands, fault).output().unwrap());
            if !has_struck(&scratch) {
                assert!(call > 10 && ran.status == 0, "{ran:?}");
                break;
            }
            assert!(!is_kill || ran.status == KILLED, "call {call}: {ran:?}");
            scratch.run(&format!("{commands}; status")).ok();
            assert_eq!(
                scratch.run("use node_kayles; verify vertices<=6").ok(),
                "checked,wrong\n143,0\n",
                "{commands}, call {call}"
            );
        }
    }
}

#[test]
fn processes_add_to_one_store_at_once() {
    let scratch = Scratch::new();
    let children = Vec::from_iter((10..16).map(|n| {
        scratch
            .program(&format!("use cram; compute path({n}); compute cycle({n})"))
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    }));
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert_eq!(scratch.run("use cram; verify").ok(), "checked,wrong\n12,0\n");
}
