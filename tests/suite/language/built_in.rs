//! The built-in games in the rule language, against their own rules.

use std::collections::BTreeSet;

use grundydb::internals::Definitions;
use grundydb::internals::base::control::Control;
use grundydb::internals::expr::ruleset::Board;
use grundydb::internals::game::defined::text_of;
use grundydb::internals::{parts, registry};

use super::naive::{Position, options, tuples};
use crate::common::game;

#[rustfmt::skip]
const GAMES: [&str; 32] = [
    "wythoff", "nimab(3,1)", "nimab(1,3)", "nimab(2,3)", "nimab(4,2)", "nim(1)", "nim(3)", "moore(4,2)", "moore(3,3)",
    "slow(4,2)", "exactslow(4,3)", "circular(5,2)", "circular(4,3)", "circular(1,1)", "nimhoff(3,4)", "nimhoff(2,1)",
    "nimhoff(3,2,[[1,3],all,except(1,4)])", "amalgamation(3)", "amalgamation(3,2)", "lattice([[2]])",
    "lattice([[1,0],[0,1],[-1,1]],[[0,0]])", "lattice([[1,0],[0,1],[2,-1]])", "subtraction(1,3,4)",
    "subtraction(squares)", "subtraction(primes)", "subtraction(fibonacci)", "dawson", "octal(4.1256)", "octal(0.07)",
    "grundy", "hexadecimal(0.3F)", "hexadecimal(C.9A)",
];

fn built_in_options(name: &str, position: &[i64]) -> BTreeSet<Vec<Position>> {
    let mut found = BTreeSet::new();
    let mut position: Vec<u64> = position.iter().map(|&pile| pile as u64).collect();
    let listed = parts(&game(name)).0.options(&mut position, &Control::default(), &mut |option| {
        found.insert(option.iter().map(|part| part.iter().map(|&pile| pile as i64).collect()).collect());
        Ok(())
    });
    listed.unwrap();
    found
}

/// Borrowed into a game that keeps its piles in place, the rules must give the very same options.
#[test]
fn piles_and_heaps_have_the_same_options() {
    for name in GAMES {
        let mut definitions = Definitions::shipped();
        let (position, piles) = match &definitions.ruleset(name).unwrap().board {
            Board::Piles { bounds, .. } => (format!("piles({}) p", bounds.len()), bounds.len()),
            _ => ("n".into(), 1),
        };
        definitions.define(&format!("define copy on {position} {{ moves of {name} }}")).unwrap();
        let rules = definitions.ruleset("copy").unwrap();
        for position in tuples(piles, [30, 7, 5, 2, 2][piles - 1]) {
            let written: BTreeSet<_> = options(&rules, &position).unwrap().into_iter().collect();
            assert_eq!(written, built_in_options(name, &position), "{name} at {position:?}");
        }
    }
}

#[test]
fn welter_has_the_same_options() {
    let rules = Definitions::shipped().ruleset("welter").unwrap();
    let mask = |word: &Position| vec![word.iter().rev().fold(0, |mask, letter| mask << 1 | letter)];
    for word in tuples(6, 1) {
        let written: BTreeSet<_> =
            options(&rules, &word).unwrap().iter().map(|option| vec![mask(&option[0])]).collect();
        assert_eq!(written, built_in_options("welter", &mask(&word)), "{word:?}");
    }
}

#[test]
fn what_info_prints_can_be_defined() {
    let widest = ["moore(32,32)", "circular(32,31)", "nimhoff(32,5)"];
    let plain = registry::GAMES.iter().filter(|entry| !entry.usage.contains("GAME")).map(|entry| entry.example);
    for name in plain.filter(|name| !name.starts_with("zeckendorf")).chain(widest) {
        let text = text_of(&*parts(&game(name)).0).unwrap_or_else(|| panic!("{name} has no rules in the language"));
        Definitions::shipped().define(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
    }
}
