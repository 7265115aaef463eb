//! The built-in games in the rule language, against the naive rules.

use std::collections::BTreeSet;

use grundydb::internals::Definitions;
use grundydb::internals::base::control::Control;
use grundydb::internals::expr::ruleset::Board;
use grundydb::internals::{parts, registry};

use super::naive::{Position, options, tuples};
use crate::common::game;
use crate::naive::Naive;

#[rustfmt::skip]
const GAMES: [&str; 37] = [
    "wythoff", "nimab(3,1)", "nimab(1,3)", "nimab(2,3)", "nimab(4,2)", "nim(1)", "nim(3)", "moore(4,2)", "moore(3,3)",
    "slow(4,2)", "exactslow(4,3)", "circular(5,2)", "circular(4,3)", "circular(1,1)", "nimhoff(3,4)", "nimhoff(2,1)",
    "nimhoff(3,2,[[1,3],all,except(1,4)])", "amalgamation(3)", "amalgamation(3,2)", "lattice([[2]])",
    "lattice([[1,0],[0,1],[-1,1]],[[0,0]])", "lattice([[1,0],[0,1],[2,-1]])", "subtraction(1,3,4)",
    "subtraction(squares)", "subtraction(primes)", "subtraction(fibonacci)", "dawson", "octal(4.1256)", "octal(0.07)",
    "grundy", "hexadecimal(0.3F)", "hexadecimal(C.9A)",
    "nimab(5000,2)", "nimab(2,5000)", "nimab(3,65)", "nimhoff(3,40)", "subtraction(except(2,5))",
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

/// Each option as one list. Heaps side by side ascend, and a heap 0 stands only by itself.
fn flattened(options: BTreeSet<Vec<Position>>, is_heap: bool) -> BTreeSet<Vec<u64>> {
    let flat = |parts: Vec<Position>| {
        let mut numbers: Vec<u64> = parts.concat().into_iter().map(|number| number as u64).collect();
        if is_heap && numbers.len() > 1 {
            numbers.retain(|&heap| heap > 0);
            numbers.sort_unstable();
        }
        numbers
    };
    options.into_iter().map(flat).collect()
}

fn naive_options(name: &str, position: &[i64]) -> BTreeSet<Vec<u64>> {
    (Naive::new(name).moves)(&Vec::from_iter(position.iter().map(|&pile| pile as u64)))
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
        let (rules, is_heap) = (definitions.ruleset("copy").unwrap(), position == "n");
        for position in tuples(piles, [30, 7, 5, 2, 2][piles - 1]) {
            let written: BTreeSet<_> = options(&rules, &position).unwrap().into_iter().collect();
            assert_eq!(written, built_in_options(name, &position), "{name} at {position:?}");
            assert_eq!(flattened(written, is_heap), naive_options(name, &position), "{name} at {position:?}");
        }
    }
}

/// A loop over every choice of piles would not end in hours.
#[test]
fn many_empty_piles_cost_nothing() {
    let wide =
        [("slow(32,16)", 32), ("exactslow(32,5)", 32), ("moore(32,16)", 32), ("nimhoff(32,30)", 32), ("nim(64)", 64)];
    for (name, piles) in wide {
        let position: Position =
            (0..piles).map(|place| if place % (piles / 7) == 1 { 1 + place % 3 / 2 } else { 0 }).collect();
        let expected = naive_options(name, &position);
        assert!(expected.len() >= 7, "{name}");
        assert_eq!(flattened(built_in_options(name, &position), false), expected, "{name}");
    }
}

/// Their texts have more terms than a definition may.
#[test]
fn the_longest_parameters_have_their_options() {
    let odd = |count: usize| Vec::from_iter((1..).step_by(2).take(count));
    let points = |keeps: fn(u64, u64) -> bool| {
        Vec::from_iter(crate::naive::tuples(2, 29).into_iter().filter(|p| keeps(p[0], p[1])))
    };
    let (square, triangle) = (points(|x, y| (1..18).contains(&x.max(y))), points(|x, y| x + 2 * y < 30));
    for (name, position) in [
        (format!("subtraction({:?})", odd(998)), vec![2500]),
        (format!("nimhoff(2,2,{:?})", [odd(490), odd(490)]), vec![990, 7]),
        (format!("lattice({square:?})"), vec![20, 9]),
        (format!("lattice([[1,0],[0,1],[-1,1]],{triangle:?})"), vec![28, 1]),
        (format!("lattice([[1,0],[0,1],[-1,1]],{triangle:?})"), vec![30, 1]),
    ] {
        let expected = naive_options(&name, &position);
        assert!(!expected.is_empty() || position == [28, 1], "{name}");
        assert_eq!(flattened(built_in_options(&name, &position), position.len() == 1), expected, "{name}");
    }
}

#[test]
fn fibonacci_amounts_are_listed_from_a_huge_heap() {
    let options = built_in_options("subtraction(fibonacci)", &[1 << 62]);
    assert_eq!((options.len(), options.first()), (89, Some(&vec![vec![(1 << 62) - 2_880_067_194_370_816_120]])));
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
    let widest = ["moore(32,32)", "moore(12,12)", "circular(32,31)", "nimhoff(32,5)"];
    let plain = registry::GAMES.iter().filter(|entry| !entry.usage.contains("GAME")).map(|entry| entry.example);
    for name in plain.filter(|name| !name.starts_with("zeckendorf")).chain(widest) {
        let text = Definitions::shipped().text(name).unwrap_or_else(|| panic!("{name} has no rules in the language"));
        Definitions::shipped().define(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
    }
}
