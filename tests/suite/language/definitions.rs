//! What definitions mean, below the engine.

use std::ops::ControlFlow;
use std::sync::Arc;

use grundydb::ErrorKind;
use grundydb::internals::Definitions;
use grundydb::internals::base::control::Control;
use grundydb::internals::expr::{canonical, plain};
use grundydb::internals::game::defined::Directory;
use grundydb::internals::syntax::lexer::lacking;

use super::naive::options;
use crate::common::Impatient;

/// Defines each line in turn.
fn defined(script: &str) -> Definitions {
    let mut definitions = Definitions::shipped();
    for line in script.lines() {
        definitions.define(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    definitions
}

/// The options in the game `g`, with `+` between the parts of each.
fn listed(script: &str, position: &[i64]) -> grundydb::Result<String> {
    let rules = defined(script).ruleset("g")?;
    let written =
        |parts: &Vec<Vec<i64>>| parts.iter().map(|part| rules.board.written(part)).collect::<Vec<_>>().join("+");
    Ok(options(&rules, position)?.iter().map(written).collect::<Vec<_>>().join("; "))
}

fn canonical_text(script: &str, game: &str) -> String {
    canonical::text(&defined(script).ruleset(game).unwrap())
}

#[test]
fn options_are_tidied_or_dropped() {
    for (script, position, expected) in [
        ("define g on n { n-3; n-1;; n-9; }", &[4][..], "1; 3"),
        ("define g on n { 1/n if n > 0 }", &[0], ""),
        ("define g on n { split(); split(1); split(1, n); split(1, -1); split(divisors(n)) }", &[4], "; 1; 1+4; 1+2+4"),
        ("define g on (x, p in 1..2) { (x, p+k) for k in -2..2; (x-5, p) }", &[4, 1], "4 1; 4 2"),
        ("define g on (x) { x-1 }", &[4], "3"),
        ("define g on sorted (a, b) { (a, 0); (b-1, a) }", &[7, 2], "0 2; 2 6"),
        ("define g on partition p { [p[2], 0, p[1]-1, p[9]]; [p[1], -1]; [] }", &[3, 1], "[2,1]; []"),
        ("define g on partition p { split([x] for x in p); split([x-1 for x in p]) }", &[3, 2], "[3]+[2]; [2,1]"),
        ("define g on word w { w[2..9]; split(w[1..1], []); [x = 0 for x in w] }", &[0, 1], "1; 0+[]; 10"),
        ("define g on n { n-start-limit for start in 1..2 let limit = 1 }", &[5], "3; 2"),
        ("define check on n { n-1 }\ndefine g on n { moves of check; moves of octal(0.4) }", &[4], "3; 1+2"),
        ("define h on (a, b in 0..1) { (a-1, b+1) }\ndefine g on (a, b) { moves of h }", &[3, 0], "2 1"),
        ("define h on (a, b in 0..1) { (a-1, b+1) }\ndefine g on (a, b) { moves of h }", &[3, 1], ""),
        ("define h on (a, b in 0..1) { (a-1, 0) }\ndefine g on (a, b) { moves of h }", &[3, 2], ""),
        ("define g on (a in 2..9, b) { moves of nim(2) }", &[3, 1], "2 1; 3 0"),
        ("define h(k) on n { moves of subtraction(k, 2*k) }\ndefine g on n { moves of h(1+2) }", &[9], "6; 3"),
        ("define g on n { n-1 }\ndefine g on n { moves of g; n-3 }", &[5], "4; 2"),
        ("define h on n { n-1 }\ndefine g on n { moves of h }\ndefine h on n { n-2 }", &[5], "4"),
    ] {
        assert_eq!(listed(script, position).unwrap(), expected, "{script}");
    }
}

#[test]
fn a_fault_names_the_position_and_the_move() {
    for (script, position, message) in [
        (
            "define g on n { n-1; n/(k-2) for k in 1..3 }",
            &[7][..],
            "at position 7: in the move `n/(k-2) for k in 1..3` with k = 2: division by zero",
        ),
        ("define g on word w { set(w, 1, 2) }", &[0, 1], "at position 01: in the move `set(w, 1, 2)`: a word has only"),
        ("define g on piles(2) p { p ++ p }", &[1, 2], "at position 1 2: in the move `p ++ p`: the option has 4 piles"),
        ("define g on partition p { [p[0]] }", &[2, 1], "at position [2,1]: in the move `[p[0]]`: index 0"),
        (
            "define h on n { n*2^62 }\ndefine g on n { moves of h }",
            &[2],
            "`moves of h`: in the move `n*2^62`: overflow",
        ),
        (
            "define g on n { 0 let a = 1..999999 let b = a let c = a let d = a let e = a }",
            &[1],
            "variables hold at once",
        ),
    ] {
        let error = listed(script, position).unwrap_err();
        assert!(error.to_string().contains(message) && error.span().is_none(), "{script}: {error}");
    }
}

#[test]
fn too_many_moves_are_refused() {
    let rules = defined("define g on n { 0 for k in 1..10^18 }").ruleset("g").unwrap();
    let error = plain::options(&rules, &[1], &Control::default(), &mut |_| Ok(ControlFlow::Continue(()))).unwrap_err();
    assert!(
        error.to_string().starts_with("at position 1: in the move") && error.to_string().contains("10,000,000 moves")
    );
}

#[test]
fn one_long_loop_can_be_interrupted() {
    for moves in ["0 for k in 1..10^18 if k < 0", "len(partitions(500))", "0 if any(k < 0 for k in 1..10^18)"] {
        let rules = defined(&format!("define g on n {{ {moves} }}")).ruleset("g").unwrap();
        let control = Control::new(Arc::new(Impatient(3.into())));
        let error = plain::options(&rules, &[1], &control, &mut |_| Ok(ControlFlow::Continue(()))).unwrap_err();
        assert_eq!((error.kind(), error.to_string().as_str()), (ErrorKind::Cancelled, "interrupted"));
    }
}

#[test]
fn only_the_rules_enter_the_canonical_text() {
    let original = canonical_text("define g on n { n-k for k in 1..3 }", "g");
    assert_eq!(original, "heap{for $1 range(1,3):-($0,$1)}");
    assert_eq!(original, canonical_text("DEFINE other ON m {(m - J) for j in 1 .. 3;} # three", "other"));
    assert_eq!(original, canonical_text("define g(most) on n { n-k for k in 1..most+1 }", "g(2)"));

    let rules = ["n { n-1 }", "n { 1-n }", "n { n-1; n-1 }", "n { split(n-1) }", "(n) { n-1 }", "(n in 0..9) { n-1 }"];
    let mut texts = rules.map(|rules| canonical_text(&format!("define g on {rules}"), "g")).to_vec();
    texts.sort();
    texts.dedup();
    assert_eq!(texts.len(), rules.len());
}

#[test]
fn the_stored_texts_hold_each_version_that_is_borrowed() {
    let script = "define h on n { n-1 }\ndefine f on n { moves of h }\ndefine h on n { n-2 }\n\
                  define g on n { moves of h; moves of f; moves of mark }";
    let mut texts = defined(script).find("g").unwrap().unwrap().texts();
    let rules = texts.open().unwrap().renamed("other").unwrap().ruleset(&[]).unwrap();
    assert_eq!(options(&rules, &[8]).unwrap(), [[[6]], [[7]], [[7]], [[4]]]);

    texts.commands.last_mut().unwrap().1[0] = 99;
    assert_eq!(texts.open().unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn borrowing_cannot_grow_without_bound() {
    let mut definitions = defined("define g on n { n-1 }");
    let error = (0..10).find_map(|_| definitions.define("define g on n { moves of g; moves of g }").err()).unwrap();
    assert!(error.to_string().contains("64 games"), "{error}");
}

#[test]
fn only_the_brace_of_a_definition_keeps_a_command_open() {
    for open in ["define g on n {", "get 1; .define g on n { n-1; # }\n n-2", "define g on n {}\ndefine h on n {"] {
        assert!(lacking(open).is_some(), "{open}");
    }
    for closed in ["define g on n { n' }", "define g on n # {", "get {", "check {file", "define g on n { }; get {"] {
        assert!(lacking(closed).is_none(), "{closed}");
    }
}
