//! What the user has stated stays, and what is lost is rebuilt or reported.

use std::fs;

use super::faulty_disk::{Calls, Fault, has_struck, program};
use super::helpers::flip;
use crate::common::{Scratch, files_below};

const CLAIMS: [&str; 2] = ["value=0 iff heap%3=0", "value=0 iff (heap+3)%3=0"];

#[test]
fn every_proved_claim_outlasts_later_proofs_imports_and_a_drop() {
    let (scratch, other) = (Scratch::new(), Scratch::new());
    other.run(&format!("use subtraction(1,2); prove {}; export all into a.gdb", CLAIMS[1])).ok();
    let import = format!("import {}", other.path("a.gdb").display());
    scratch.run(&format!("use subtraction(1,2); prove {}; learn; {import}; drop subtraction(1,2)", CLAIMS[0])).ok();
    let listed = scratch.run("proofs; use subtraction(1,2); verify").ok();
    assert!(CLAIMS.iter().all(|claim| listed.contains(claim)), "{listed}");
    assert_eq!(scratch.run("drop subtraction(1,2) with proofs; proofs").ok(), "game,claim,base,states\n");
}

#[test]
fn a_definition_that_loses_its_name_stays_as_it_was_typed() {
    const TEXT: &str = "define g on n {\n  n-1   # one\n  ; n-2\n}";
    let scratch = Scratch::new();
    let note = scratch.run(&format!("{TEXT}; define g on n {{ n-1 }}")).err;
    let hash = note.split_whitespace().last().unwrap();
    let shown = scratch.run(&format!("use {hash}; get 5 select value; info")).ok();
    assert!(shown.starts_with("value\n2\n") && shown.contains(TEXT), "{shown}");
}

#[test]
fn lost_rules_are_rebuilt_from_the_definitions() {
    let scratch = Scratch::new();
    scratch.run("define g(k) on n { n-1; n-k }; use g(3); compute n<=9").ok();
    fs::remove_dir_all(scratch.path("db/documents/rules")).unwrap();
    scratch.run("status").fails_with("run `repair`");
    scratch.run("repair; export all into a.gdb").ok();

    fs::remove_dir_all(scratch.path("db/documents")).unwrap();
    scratch.run("repair").fails_with("no definition gives them");
}

#[test]
fn a_proof_with_no_sound_copy_and_a_garbled_marker_are_damage() {
    let scratch = Scratch::new();
    scratch.run(&format!("use subtraction(1,2); compute heap<=9; prove {}", CLAIMS[0])).ok();
    scratch.write("db/grundydb.format", "grundydb format 7\n3\n");
    assert!(scratch.run("status").err.contains("marker file"));
    scratch.run("repair").ok();
    assert_eq!(fs::read_to_string(scratch.path("db/grundydb.format")).unwrap(), "grundydb format 3\n3\n");

    files_below(&scratch.path("db/documents/proofs")).iter().for_each(|file| flip(file, 30));
    scratch.run("proofs").fails_with("no sound copy");
}

#[test]
fn what_a_killed_drop_leaves_goes_with_the_next_drop_or_repair() {
    for next in ["drop dawson", "repair"] {
        let mut left_something = false;
        for call in 1.. {
            let scratch = Scratch::new();
            scratch.run("use kayles; compute heap<=9").ok();
            program(&scratch, "drop kayles", Fault::Kill(Calls::Changes, call)).output().unwrap();
            let leftover = scratch.path("db/tables/.old-octal(0.77)");
            left_something |= leftover.exists();
            scratch.run(next).ok();
            assert!(!leftover.exists(), "{next}, call {call}");
            if !has_struck(&scratch) {
                break;
            }
        }
        assert!(left_something);
    }
}
