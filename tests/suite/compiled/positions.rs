//! `get`, `moves`, `best` and `compute POSITION` past the table, and what a table holds after its rules fail.

use std::collections::HashMap;

use grundydb::internals::base::knowledge::Knowledge;

use grundydb::internals::control::Control;
use grundydb::internals::folder::Folder;
use grundydb::internals::store::positions::PositionStore;

use super::games::{defined, naive};
use crate::common::Scratch;

#[test]
fn a_position_far_past_any_table_is_searched() {
    let (scratch, heap) = (Scratch::new(), 10u64.pow(18));
    let definition = "define parts on n { n/2 if n > 0; n/3 if n > 0; n/7 if n > 0 }";
    let value = |heap| naive(&defined(definition, "parts"), &[heap], &mut HashMap::new()).unwrap();
    let run = |command: String| scratch.run(&format!("{definition}; use parts; {command}")).ok();
    assert_eq!(run(format!("get {heap} select value")), format!("value\n{}\n", value(heap)));
    assert_eq!(run(format!("get {heap} 10^15 select value")), format!("value\n{}\n", value(heap) ^ value(heap / 1000)));
    let moves = [7, 3, 2].map(|divisor| format!("{},{}\n", heap / divisor, value(heap / divisor)));
    assert_eq!(run(format!("moves {heap}")), format!("to,value\n{}", moves.concat()));
    assert_eq!(scratch.stored_values(), 0);
}

#[test]
fn a_built_in_game_is_searched_where_play_reaches_little() {
    let expected = naive(&defined("", "exactslow(5,3)"), &[1, 2, 2, 3, 1 << 40], &mut HashMap::new()).unwrap();
    assert_eq!(Scratch::new().row("exactslow(5,3)", "get 2 2^40 1 3 2 select value"), expected.to_string());
}

#[test]
fn a_computed_value_is_kept_with_those_of_its_options() {
    let scratch = Scratch::new();
    // Each position takes so many steps that a query's budget is spent on a few dozen.
    let define = "define weary on n { n/2 if n > 0; n/3 if n > 0; 0 for k in 1..9*10^6 if k = 0 }; use weary";
    if cfg!(feature = "jit") {
        let ran = scratch.run(&format!("{define}; get 10^9")).fails_with("longer search");
        assert!(ran.err.contains("run `compute 1000000000` first"), "{ran:?}");
    }
    let computed = scratch.run("use chomp; compute [30,30,5]").ok();
    let value = naive(&defined("", "chomp"), &[30, 30, 5], &mut HashMap::new()).unwrap();
    assert!(
        computed.starts_with(&format!("partition,size,parts,value,outcome\n\"[30,30,5]\",65,3,{value},")),
        "{computed}"
    );
    for command in ["get [30,30,5]", "best [30,30,5]", "get [30,30,4]"] {
        let mut rows = scratch.database.query(&defined("", "chomp"), command).unwrap();
        assert!(rows.by_ref().count() > 0);
        assert_eq!(rows.sources(), [grundydb::Source::Stored], "{command}");
    }
    scratch.run("drop chomp with proofs").ok();
    let mut rows = scratch.database.query(&defined("", "chomp"), "get [30,30,5]").unwrap();
    assert_eq!((rows.by_ref().count(), rows.sources()), (1, vec![grundydb::Source::Computed]));
}

#[test]
fn verify_finds_a_wrong_kept_value() {
    let drift = "define drift on (x, y) { (x/2, y) if x > 0; (x/3, 0) if x > 0; (x, y-1) }; use drift";
    for (game, position, bound) in [("use lctr", "[4000,3]", "size<=3"), (drift, "10^15 2", "max<=3")] {
        let scratch = Scratch::new();
        scratch.run(&format!("{game}; compute {position}")).ok();
        let kept_options = scratch.run(&format!("{game}; moves {position}")).ok().lines().count() - 1;
        let sound = scratch.run(&format!("{game}; verify")).ok();
        assert_eq!(sound, format!("checked,wrong\n{},0\n", kept_options + 1));

        let folder = Folder::new(&scratch.path("db")).unwrap();
        let store = PositionStore::new(&folder, &folder.position_owners().unwrap()[0], &Control::default());
        let mut kept = Vec::new();
        store
            .each(&mut |entry| {
                kept.push(entry);
                Ok(())
            })
            .unwrap();
        let last = &mut kept.last_mut().unwrap().1;
        *last = Knowledge::solved(last.value().unwrap() ^ 1);
        store.delete().and_then(|_| store.add(kept)).and_then(|()| store.flush()).unwrap();
        drop(store);
        scratch.run(&format!("{game}; verify")).fails_with("the rules contradict 1 of");
        assert!(scratch.run(&format!("{game}; verify {bound}")).err.contains("past its bound"));
    }
}

#[test]
fn compute_reads_a_filter_as_a_filter() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("use zeckendorf; compute n=5 select reused").ok(), "reused\n0\n");
    assert_eq!(scratch.run("use wythoff; compute 3 5").ok(), "x1,x2,value,outcome\n3,5,0,P\n");
    assert_eq!(scratch.run("compute nim(1): 6 + mark: 0 select value").ok(), "value\n6\n");
    scratch.run("use wythoff; compute 20").fails_with("2 piles");
}

#[test]
fn a_fault_names_its_position_and_move_and_nothing_wrong_is_stored() {
    for (moves, expected) in [
        ("n-1; n/(n-1500)/9999 if n > 1499", ["at position 1500", "division by zero"]),
        ("n-k for k in 1..n; n - 1 - 0*2^(n-1437) if n > 1437", ["at position 1500", "overflow"]),
        ("n-k for k in 1..n; n+1 if n = 1500", ["1500 -> 1501 -> 1500", "the move `n+1 if n = 1500`"]),
        ("n - k*k for k in 1..isqrt(n); n - [1,2][n/500] if n >= 500", ["at position 1500", "index 3"]),
    ] {
        let scratch = Scratch::new();
        let ran = scratch.run(&format!("define flawed on n {{ {moves} }}; use flawed; compute heap<=3000"));
        expected.iter().fold(ran, |ran, message| ran.fails_with(message));
        assert!(scratch.stored_values() <= 1500, "{moves}");
        scratch.run("use flawed; compute heap<=300; verify heap<=300").ok();
    }
}

#[cfg(feature = "jit")]
#[test]
fn endless_play_is_refused_with_little_memory() {
    for (rules, position, expected) in [
        ("n { n+1 }", "5", "play may be endless"),
        ("(x, y) { (x+1, y) if y > 0; (x-k, 0) for k in 1..x }", "1 1", "play may be endless"),
    ] {
        let script = format!("ulimit -v 300000; grundydb 'define long on {rules}; use long; compute {position}'");
        Scratch::new().run_shell(&script).fails_with(expected);
    }
}
