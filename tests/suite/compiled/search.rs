//! Searches from one position: their values, their budget, and play that does not end.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use grundydb::internals::base::budget::Budget;
use grundydb::internals::control::Control;
use grundydb::internals::nimber::Nimber;
use grundydb::internals::solve::job::Job;
use grundydb::internals::solve::method::Trust;
use grundydb::internals::solve::search::Search;
use grundydb::internals::solve::solver::Progress;
use grundydb::{ErrorKind, Game};

use super::games::{defined, naive};
use crate::common::Impatient;

fn value_under(control: &Control, search: &mut Search, position: &[u64]) -> grundydb::Result<Option<Nimber>> {
    control.unless_spent(search.value(
        position,
        &mut |_| Ok(None),
        &Progress { control, task: "searching", done: 0, total: 0 },
    ))
}

fn value(search: &mut Search, position: &[u64]) -> grundydb::Result<Option<Nimber>> {
    value_under(&Control::default(), search, position)
}

fn mine(rules: &str) -> Game {
    defined(&format!("define mine on {rules}"), "mine")
}

#[test]
fn values_are_those_of_the_rules_in_any_game() {
    let long_hook: Vec<u64> = [vec![50], vec![1; 20]].concat();
    let cases: [(&str, &[u64]); 14] = [
        ("chomp", &[6, 6, 5, 5, 3]),
        ("misere(chomp)", &[17, 9, 2]),
        ("chomp", &long_hook),
        ("remoteness(lctr)", &[40, 33, 33, 20, 9, 9, 1]),
        ("palindromes", &[0b1_0110_1001_1101]),
        ("mark", &[300]),
        ("lasker", &[60]),
        ("mock_turtles", &[25]),
        ("outcome(take_away(3))", &[60, 59]),
        ("sharing_nim", &[0, 5, 40]),
        ("exactslow(3,2)", &[5, 8, 1 << 40]),
        ("circular(4,2)", &[3, 1, 4, 2]),
        ("misere(wythoff)", &[9, 14]),
        ("kayles", &[40]),
    ];
    for (name, position) in cases {
        let game = defined("", name);
        let expected = naive(&game, position, &mut HashMap::new());
        assert!(expected.is_some());
        for mut search in [Search::new(&game), Search::new(&game).by_rules_alone()] {
            assert_eq!(value(&mut search, position).unwrap(), expected, "{name}");
        }
    }
}

#[test]
fn positions_may_outgrow_a_machine_word() {
    let game = mine("(n, m) { (n-1, 3*m + 1); (n-1, m/2); (n-2, m) }");
    for position in [[12, 1 << 28], [9, 1 << 40]] {
        assert_eq!(value(&mut Search::new(&game), &position).unwrap(), naive(&game, &position, &mut HashMap::new()));
    }
}

#[test]
fn a_long_line_of_play_needs_no_stack() {
    let search = || value(&mut Search::new(&mine("n { n-1 }")), &[200_001]).unwrap();
    assert_eq!(std::thread::Builder::new().stack_size(1 << 20).spawn(search).unwrap().join().unwrap(), Some(1));
}

#[test]
fn it_stops_at_stored_values() {
    let (mut search, mut asked) = (Search::new(&mine("n { n-1 }")), Vec::new());
    let mut stored = |position: &[u64]| {
        asked.push(position[0]);
        // A false value shows that it is believed.
        Ok((position[0] == 97).then_some(0))
    };
    let progress = Progress { control: &Control::default(), task: "searching", done: 0, total: 0 };
    assert_eq!(search.value(&[100], &mut stored, &progress).unwrap(), 1);
    assert_eq!(asked, [100, 99, 98, 97]);
}

#[test]
fn a_spent_budget_leaves_what_was_found() {
    let (mut search, control) = (Search::new(&defined("", "chomp")), Control::default().within(Budget::new(0.001)));
    let mut value = |position: &[u64]| value_under(&control, &mut search, position).unwrap();
    assert_eq!(value(&[2, 2]), Some(2));
    assert_eq!(value(&[9; 9]), None);
    assert_eq!(value(&[9; 9]), None);
    assert_eq!(value(&[2, 1]), Some(0));
}

#[test]
fn a_cycle_is_printed_with_the_move_that_rises() {
    for (rules, start, expected) in [
        ("n { n-1; n }", 3, "in a cycle of 1 move: 0 -> 0; the move `n` leads from 0 to 0"),
        ("n { n-1; n+2 if n = 3 }", 9, "3 moves: 5 -> 4 -> 3 -> 5; the move `n+2 if n = 3` leads from 3 to 5"),
        ("n { (n+1) % 50 }", 0, "50 moves: 0 -> 1 -> 2 -> 3 -> 4 -> 5 -> 6 -> 7 -> ... -> 0; the move"),
        ("n { split(a, n-a) for a in 0..n/2 if n > 0 }", 1, "1 -> 1"),
    ] {
        let mut search = Search::new(&mine(rules));
        for _ in 0..2 {
            let error = value(&mut search, &[start]).unwrap_err().to_string();
            assert!(error.contains(expected), "{rules}: {error}");
        }
    }
}

#[test]
fn endless_play_is_printed_from_its_start() {
    let cases: [(&str, &[u64], [&str; 2]); 3] = [
        ("n { 2*n }", &[1], ["1 -> 2 -> 4 -> 8", "overflow"]),
        ("partition p { p ++ [1 for i in 1..50] }", &[2], ["[2] -> [2,1,1,", "1,000 parts or letters"]),
        ("word w { w ++ [0 for i in 1..50] }", &[0b11], ["1 -> 1000", "1,000 parts or letters"]),
    ];
    for (rules, start, expected) in cases {
        let error = value(&mut Search::new(&mine(rules)), start).unwrap_err().to_string();
        assert!(
            error.starts_with("play may be endless") && expected.iter().all(|part| error.contains(part)),
            "{error}"
        );
    }
}

#[test]
fn ctrl_c_stops_a_search_a_table_and_one_long_loop() {
    let impatient = || Control::new(Arc::new(Impatient(AtomicI64::new(3))));
    let searched = value_under(&impatient(), &mut Search::new(&defined("", "chomp")), &[14; 14]);
    assert_eq!(searched.unwrap_err().kind(), ErrorKind::Cancelled);
    for rules in ["n { n-1 for k in 1..10^15 if k < 0 }", "n { n-1 for k in 1..10^6 if k*k < 0 }"] {
        let table = Job::new(&mine(rules), 1_000_000, Trust::Tuned).unwrap().values(&impatient());
        assert_eq!(table.unwrap_err().kind(), ErrorKind::Cancelled, "{rules}");
    }
}
