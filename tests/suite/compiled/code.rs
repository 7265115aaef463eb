//! Machine code lists the same options as the plain evaluator, or gives up.

use std::ops::ControlFlow;

use grundydb::internals::Definitions;
use grundydb::internals::control::Control;
use grundydb::internals::expr::native::flat::{Unrolling, flatten};
use grundydb::internals::expr::native::numbering::Numbering;
use grundydb::internals::expr::native::program::Program;
use grundydb::internals::expr::native::source::END_OF_SUM;
use grundydb::internals::expr::native::source::Output;
use grundydb::internals::expr::native::source::PART;
use grundydb::internals::expr::native::source::Source;
use grundydb::internals::expr::plain;
use grundydb::internals::expr::ruleset::{Board, Ruleset};

use super::random_rules::Author;
use crate::common::rounds;

/// A random position with more steps than this is too slow to compare.
const MOST_STEPS: u64 = 5_000;

/// Each option as its parts, in order.
type Options = Vec<Vec<Vec<u64>>>;

fn coordinates(board: &Board, position: &[i64]) -> Vec<u64> {
    match board {
        Board::Word => vec![position.iter().fold(1, |word, &letter| word << 1 | letter as u64)],
        _ => position.iter().map(|&pile| pile as u64).collect(),
    }
}

fn plainly(rules: &Ruleset, position: &[i64]) -> grundydb::Result<Options> {
    let mut options = Options::new();
    let _ = plain::options(rules, position, &Control::default(), &mut |parts| {
        options.push(parts.iter().map(|part| coordinates(&rules.board, part)).collect());
        Ok(ControlFlow::Continue(()))
    })?;
    options.sort();
    Ok(options)
}

struct Compiled {
    program: Program,
    numbering: Numbering,
    board: Board,
}

impl Compiled {
    fn new(rules: &Ruleset, items: usize, largest: i64) -> Option<Self> {
        Self::numbered(rules, items, largest, Numbering::keys(&rules.board)?)
    }

    fn numbered(rules: &Ruleset, items: usize, largest: i64, numbering: Numbering) -> Option<Self> {
        let board = rules.board.clone();
        let (moves, output) = (flatten(rules, Unrolling { items, moves: 16 })?, Output::Keys(numbering.clone()));
        Some(Self { program: Program::new(Source { board: board.clone(), moves, output, largest })?, numbering, board })
    }

    fn options(&mut self, position: &[i64]) -> Option<Options> {
        let (mut options, mut parts) = (Options::new(), Vec::new());
        for key in self.program.list(&coordinates(&self.board, position))?.iter().map(|&key| key as u64) {
            if key != END_OF_SUM {
                parts.push(Vec::new());
                self.numbering.position(key & !PART, parts.last_mut().unwrap());
            }
            if key & PART == 0 {
                options.push(std::mem::take(&mut parts));
            }
        }
        options.sort();
        Some(options)
    }
}

fn random_position(board: &Board, author: &mut Author) -> Vec<i64> {
    let (length, bound) = match board {
        Board::Heap => (1, 30),
        Board::Piles { bounds, .. } => (bounds.len() as u64, 12),
        Board::Partition => (author.below(6), 7),
        Board::Word => (author.below(9), 2),
        Board::Graph { .. } => unreachable!("rules on graphs are not compiled"),
    };
    let mut position: Vec<i64> = (0..length).map(|_| author.below(bound) as i64).collect();
    match board {
        Board::Piles { sorted: true, .. } => position.sort(),
        Board::Piles { bounds, .. } => {
            position
                .iter_mut()
                .zip(bounds)
                .for_each(|(pile, sizes)| *pile = (*pile).clamp(*sizes.start(), *sizes.end()));
        }
        Board::Partition => {
            position.retain(|&part| part > 0);
            position.sort_by(|a, b| b.cmp(a));
        }
        Board::Heap | Board::Word | Board::Graph { .. } => {}
    }
    position
}

fn rules(text: &str) -> grundydb::Result<std::sync::Arc<Ruleset>> {
    let mut definitions = Definitions::shipped();
    definitions.define(text)?;
    definitions.ruleset("random")
}

#[test]
fn random_rules_give_the_same_options() {
    let (mut agreed, mut failed, mut gave_up) = (0, 0, 0);
    for seed in 0..rounds(250) {
        let mut author = Author::new(seed);
        let text = author.any_rules();
        let rules = rules(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        // With and without unrolling, and with and without the bounds that let checks be left out.
        let (items, largest) = ([0, 8][seed as usize % 2], [30, i64::MAX][seed as usize / 2 % 2]);
        let mut compiled = Compiled::new(&rules, items, largest).unwrap_or_else(|| panic!("not compiled: {text}"));
        for _ in 0..12 {
            let position = random_position(&rules.board, &mut author);
            if plain::effort(&rules, &position, MOST_STEPS).steps >= MOST_STEPS {
                continue;
            }
            match (compiled.options(&position), plainly(&rules, &position)) {
                (Some(options), expected) => {
                    assert_eq!(Ok(&options), expected.as_ref().map_err(ToString::to_string), "{text} at {position:?}");
                    agreed += usize::from(!options.is_empty());
                }
                (None, Ok(_)) => gave_up += 1,
                (None, Err(_)) => failed += 1,
            }
        }
    }
    assert!(
        agreed > failed / 2 && failed > 0 && gave_up < agreed / 8,
        "{agreed} agreed, {failed} failed, {gave_up} gave up"
    );
}

#[test]
fn rows_that_change_all_at_once_give_the_same_options() {
    let mut agreed = 0;
    for seed in 0..rounds(80) {
        let mut author = Author::new(seed);
        let text = author.row_rules();
        let rules = rules(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let mut compiled = Compiled::numbered(&rules, 8, 15, Numbering::Nibbles).unwrap();
        for rows in [15, 14, 3, 0, 9, 1] {
            let mut position: Vec<i64> = (0..rows).map(|_| 1 + author.below(15) as i64).collect();
            position.sort_by(|a, b| b.cmp(a));
            if let Some(options) = compiled.options(&position) {
                assert_eq!(options, plainly(&rules, &position).unwrap(), "{text} at {position:?}");
                agreed += usize::from(!options.is_empty());
            }
        }
    }
    assert!(agreed as u64 > 2 * rounds(80), "{agreed}");
}

#[test]
fn arithmetic_agrees_at_the_edges() {
    let edges =
        ["0", "1", "-1", "2", "-3", "7", "63", "64", "2^31", "2^32", "2^52+1", "2^62", "(2^62-1)*2+1", "-2^62*2"];
    let functions = [
        "a+b",
        "a-b",
        "a*b",
        "a/b",
        "a%b",
        "a/4",
        "a%4",
        "a/7",
        "a%7",
        "pow(a,b)",
        "2^a",
        "a^3",
        "abs(a)",
        "-a",
        "isqrt(a)",
        "log2(a)",
        "gcd(a,b)",
        "lcm(a,b)",
        "bit(a,b)",
        "popcount(a)",
        "a xor b",
        "min([a,b,0][1..2])",
        "sum([a,b,0][1..2])",
    ];
    for function in functions {
        let (list, result) = (edges.join(", "), format!("let a = edges[x+1] let b = edges[y+1] let c = {function}"));
        let rules = rules(&format!(
            "define random on (x, y) {{ (c % 1000003, c / 2^40 % 1000003) let edges = [{list}] {result} }}"
        ))
        .unwrap();
        let mut compiled = Compiled::new(&rules, 8, 20).unwrap();
        let mut agreed = 0;
        for position in (0..edges.len() as i64).flat_map(|x| (0..edges.len() as i64).map(move |y| [x, y])) {
            if let Some(options) = compiled.options(&position) {
                assert_eq!(Some(options), plainly(&rules, &position).ok(), "{function} at {position:?}");
                agreed += 1;
            }
        }
        assert!(agreed > 40, "{function}: {agreed}");
    }
}

#[test]
fn long_lists_get_more_room_and_endless_loops_get_none() {
    let rules = rules("define random on n { sum(sort([k % 7 for k in 1..n])) }").unwrap();
    let mut compiled = Compiled::new(&rules, 8, i64::MAX).unwrap();
    for heap in [5, 2_000, 40_000] {
        assert_eq!(compiled.options(&[heap]), Some(plainly(&rules, &[heap]).unwrap()));
    }
    assert_eq!(compiled.options(&[2_000_000]), None);
    assert_eq!(compiled.options(&[i64::MAX]), None);
}

#[test]
fn rules_that_differ_in_their_constants_share_code_until_they_have_run_for_long() {
    let member = |(a, b): (i64, i64)| {
        rules(&format!("define random on n {{ n/{a}; n-k for k in {a}..n if (k*k*k + {a}) % {b} < 2 }}")).unwrap()
    };
    for (place, constants) in [(3, 5), (5, 7), (6, 11), (3, 13), (1_000, 3)].into_iter().enumerate() {
        let rules = member(constants);
        let mut compiled = Compiled::new(&rules, 0, 100_000).unwrap();
        assert_eq!(compiled.program.is_general(), place > 0);
        for heap in [0, 7, 50, 1_001] {
            assert_eq!(compiled.options(&[heap]), Some(plainly(&rules, &[heap]).unwrap()), "{constants:?}");
        }
    }
    let rules = member((9, 1_000));
    let (mut compiled, expected) = (Compiled::new(&rules, 0, 100_000).unwrap(), plainly(&rules, &[50_000]).ok());
    assert!(compiled.program.is_general());
    (0..200).for_each(|_| assert_eq!(compiled.options(&[50_000]), expected));
    assert!(!compiled.program.is_general());
}

#[test]
fn a_position_may_take_many_steps_but_not_too_many_moves() {
    let rules = rules("define random on n { sum(i%2 for i in 1..k) - 9^9 for k in 1..n }").unwrap();
    assert_eq!(Compiled::new(&rules, 0, i64::MAX).unwrap().options(&[5_000]), Some(Vec::new()));
    let rules = self::rules("define random on n { sum(i for i in 1..k/n) - 2 for k in 1..n }").unwrap();
    let mut compiled = Compiled::new(&rules, 0, i64::MAX).unwrap();
    assert_eq!([9_999_999, 10_000_001].map(|heap| compiled.options(&[heap])), [Some(Vec::new()), None]);
}
