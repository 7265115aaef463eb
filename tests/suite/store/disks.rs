//! A crash, an error or a long wait at each step of the store's work.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::faulty_disk::{Calls, Fault, KILLED, await_stall, has_struck, program, resume};
use super::helpers::{ANSWERS, FINDINGS, WYTHOFF, copy_of, lengths, spoil_block, swap, with_tree, wythoff_values};
use crate::common::{Ran, Scratch, rounds};

fn finish(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

/// Wythoff's table in a tree to 140, and Grundy's game in a small table to 50.
fn two_tables() -> Scratch {
    let scratch = with_tree();
    scratch.run("use grundy; compute heap<=50").ok();
    scratch
}

/// Calls `trial` on a copy of `original` for every `stride`th call, or more often if more rounds are asked for.
fn at_each_call(original: &Scratch, stride: u64, trial: impl Fn(&Scratch, u64)) {
    let stride = stride.div_ceil(rounds(1));
    for call in (1..).step_by(stride as usize) {
        let scratch = copy_of(original);
        trial(&scratch, call);
        if !has_struck(&scratch) {
            assert!(call > 1, "the faulty disk is not in use");
            return;
        }
    }
}

fn run_until_killed(scratch: &Scratch, commands: &str, call: u64) {
    let ran = Ran::from(program(scratch, commands, Fault::Kill(Calls::Changes, call)).output().unwrap());
    assert_eq!(ran.status, if has_struck(scratch) { KILLED } else { 0 }, "call {call}: {}", ran.err);
}

#[test]
fn a_crash_at_any_step_of_a_build_leaves_the_old_table_or_the_new() {
    let build = "use wythoff; compute max<=150; use grundy; compute heap<=60; use nim(1); compute max<=9";
    let (original, tables) = (two_tables(), [WYTHOFF, "grundy", "nim(1)"]);
    let built = copy_of(&original);
    built.run(build).ok();
    let expected = tables.map(|table| built.stored_bytes(table));
    at_each_call(&original, 1, |scratch, call| {
        run_until_killed(scratch, build, call);
        let now = lengths(scratch);
        assert!([wythoff_values(140), wythoff_values(150)].contains(&now[WYTHOFF]), "call {call}");
        assert!([51, 61].contains(&now["grundy"]) && now.get("nim(1)").is_none_or(|&values| values == 10));
        scratch.run(build).ok();
        assert!(tables.map(|table| scratch.stored_bytes(table)) == expected, "call {call}");
    });
}

#[test]
fn a_crash_while_a_small_table_moves_into_a_tree_loses_nothing() {
    let original = Scratch::new();
    original.run("use wythoff; compute max<=1100").ok();
    assert!(original.path("db/tables/nimab(1,1)/blocks").exists());
    let grow = "use wythoff; compute max<=1400";
    let grown = copy_of(&original);
    grown.run(grow).ok();
    let expected = grown.stored_bytes(WYTHOFF);
    at_each_call(&original, 6, |scratch, call| {
        run_until_killed(scratch, grow, call);
        assert!(lengths(scratch)[WYTHOFF] >= wythoff_values(1100), "call {call}");
        scratch.run(grow).ok();
        assert!(scratch.stored_bytes(WYTHOFF) == expected, "call {call}");
    });
}

#[test]
fn a_crash_at_any_step_of_a_repair_is_made_good_by_the_next() {
    let original = two_tables();
    let (before, sound) = (lengths(&original), ["grundy", WYTHOFF].map(|table| original.stored_bytes(table)));
    let tables = ["db/tables/grundy", "db/tables/nimab(1,1)"].map(|table| original.path(table));
    tables.iter().for_each(|table| spoil_block(table, 0));
    swap(&tables[0], &tables[1]);
    at_each_call(&original, 1, |scratch, call| {
        run_until_killed(scratch, "repair", call);
        scratch.run("repair").ok();
        assert_eq!(lengths(scratch), before, "call {call}");
        assert!(["grundy", WYTHOFF].map(|table| scratch.stored_bytes(table)) == sound, "call {call}");
    });
}

#[test]
fn a_crash_at_any_step_of_a_definition_leaves_the_old_rules_or_the_new() {
    let original = Scratch::new();
    original.run("define g on n { n-1 }; use g; compute n<=9").ok();
    at_each_call(&original, 1, |scratch, call| {
        run_until_killed(
            scratch,
            "define g on n { n-1; n-2 }; use g; compute n<=9; define h on n { n-3 }; undefine h",
            call,
        );
        let value = scratch.run("use g; get 5 select value; repair; status").ok();
        assert!(value.starts_with("value\n1\n") || value.starts_with("value\n2\n"), "call {call}: {value}");
        let ran = scratch.run("use h; get 3 select value");
        assert!(ran.out == "value\n1\n" || ran.err.contains("unknown game"), "call {call}: {ran:?}");
    });
}

#[test]
fn a_crash_while_findings_are_stored_or_exported_leaves_each_whole_or_absent() {
    let commands = format!("{FINDINGS}; export all into a.gdb");
    let (original, whole) = (Scratch::new(), Scratch::new());
    original.run("get 01").ok();
    let expected = whole.run(&format!("get 01; {commands}; {ANSWERS}")).ok();
    at_each_call(&original, 3, |scratch, call| {
        run_until_killed(scratch, &commands, call);
        scratch.run("repair; status").ok();
        let verified = scratch.run("use subtraction(1,2); verify; use octal(0.75); verify; use lctr; verify");
        assert!(
            verified.err.lines().all(|line| line.starts_with("note") || line.ends_with("nothing was checked")),
            "{verified:?}"
        );
        if scratch.path("a.gdb").exists() {
            scratch.run("import a.gdb").ok();
        }
        assert_eq!(scratch.run(&format!("get 01; {commands}; {ANSWERS}")).ok(), expected, "call {call}");
    });
}

#[test]
fn an_import_that_crashes_is_finished_by_the_next() {
    let sender = Scratch::new();
    sender
        .run("define g on n { n-1; n-2 }; use g; compute n<=9; use wythoff; compute max<=9; export all into a.gdb")
        .ok();
    let import = format!("import {}", sender.path("a.gdb").display());
    let original = Scratch::new();
    original.run("define g on n { n-1 }; use wythoff; compute max<=5").ok();
    let expected = copy_of(&original).run(&import).ok();
    at_each_call(&original, 1, |scratch, call| {
        run_until_killed(scratch, &import, call);
        assert!(lengths(scratch)[WYTHOFF] >= wythoff_values(5), "call {call}");
        assert_eq!(scratch.run(&import).ok(), expected, "call {call}");
    });
}

#[test]
fn one_io_error_is_not_damage_and_the_next_command_tries_again() {
    let original = two_tables();
    for (game, command, stride) in [
        ("wythoff", "count max<=140 value=3", 1),
        ("wythoff", "count max<=150 value=3", 5),
        ("grundy", "dist heap<=60", 3),
        ("grundy", "repair", 11),
    ] {
        let expected = copy_of(&original).run(&format!("use {game}; {command}")).ok();
        at_each_call(&original, stride, |scratch, call| {
            let mut faulty = program(scratch, "", Fault::Error(Calls::All, call));
            let mut child = faulty.arg("--keep-going").stdin(Stdio::piped()).spawn().unwrap();
            // A process that cannot open the database has gone already.
            let _ = write!(child.stdin.take().unwrap(), "use {game}\n{command}\n{command}\n");
            let (ran, case) = (finish(child), format!("{command}, call {call}"));
            assert!(ran.status <= 1 && !ran.err.contains("damaged"), "{case}: {ran:?}");
            // The error strikes one of the two commands at most.
            assert!(ran.out.contains(&expected) || ran.err.contains("grundydb.format"), "{case}: {ran:?}");
            assert!(ran.status == 0 || ran.err.contains("cannot "), "{case}: {ran:?}");
            let now = lengths(scratch);
            assert!(now[WYTHOFF] >= wythoff_values(140) && now["grundy"] >= 51, "{case}");
        });
    }
}

#[test]
fn a_drop_that_fails_has_dropped_nothing() {
    let original = two_tables();
    at_each_call(&original, 1, |scratch, call| {
        let ran = Ran::from(program(scratch, "drop grundy", Fault::Error(Calls::All, call)).output().unwrap());
        assert_eq!(lengths(scratch).get("grundy"), (ran.status != 0).then_some(&51), "call {call}: {ran:?}");
    });
}

#[test]
fn a_slow_sync_is_waited_for_under_the_lock() {
    let scratch = two_tables();
    let expected = scratch.run("use wythoff; dist max<=140").ok();
    let mut slow = program(&scratch, "use wythoff; dist max<=140", Fault::Stall(Calls::Syncs, 1)).spawn().unwrap();
    await_stall(&scratch);
    let mut other = scratch.program("use wythoff; compute max<=200").spawn().unwrap();
    await_note(&mut other, QUEUING);
    // By then it has waited for longer than a call into sled may compute.
    await_note(&mut slow, "the disk is slow");
    assert!(other.try_wait().unwrap().is_none());
    resume(&scratch);
    let slow = finish(slow);
    assert!(!slow.err.contains("damaged"), "{slow:?}");
    assert_eq!(slow.ok(), expected);
    finish(other).ok();
    assert_eq!(lengths(&scratch)[WYTHOFF], wythoff_values(200));
}

#[test]
fn ctrl_c_leaves_a_read_that_the_disk_holds_up() {
    let scratch = two_tables();
    let slow = program(&scratch, "use wythoff; dist max<=140", Fault::Stall(Calls::Syncs, 1)).spawn().unwrap();
    await_stall(&scratch);
    kill_process(Pid::from_child(&slow), Signal::INT).unwrap();
    assert_eq!(finish(slow).status, 130);
    assert_eq!(lengths(&scratch)[WYTHOFF], wythoff_values(140));
}

const QUEUING: &str = "waiting for another process";

/// Waits for the next line on the process's stderr, which must say this.
fn await_note(child: &mut Child, note: &str) {
    let mut said = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    assert!(said.contains(note), "{said}");
}

#[test]
fn a_repair_under_way_rolls_back_no_build_and_no_other_repair() {
    for rival in ["use wythoff; compute max<=200", "repair"] {
        let scratch = two_tables();
        fs::write(scratch.path("db/tables/nimab(1,1)/tree/db"), "").unwrap();
        let repair = program(&scratch, "repair", Fault::Stall(Calls::Syncs, 2)).spawn().unwrap();
        await_stall(&scratch);
        let mut other = scratch.program(rival).spawn().unwrap();
        await_note(&mut other, QUEUING);
        resume(&scratch);
        finish(repair).ok();
        finish(other).ok();
        assert_eq!(lengths(&scratch)[WYTHOFF], wythoff_values(if rival == "repair" { 140 } else { 200 }));
    }
}
