//! What must hold for every game in the registry, under every statistic.

use std::sync::Arc;

use grundydb::internals::control::Control;
use grundydb::internals::game::options::GO_ON;
use grundydb::internals::method::Trust;
use grundydb::internals::nimber::Statistic;
use grundydb::internals::rank::Ranker;
use grundydb::internals::registry::GAMES;
use grundydb::internals::solve::job::Job;
use grundydb::internals::space::notation::Style;
use grundydb::internals::{Space, parts};
use grundydb::{Database, ErrorKind, Game};

use crate::common::{Impatient, Scratch, game, spaced};
use crate::naive::{Naive, Position, by_takes};

/// Parameters that the registry's examples leave out.
const MORE: &str = "nim(1) nimab(1,4) nimab(4,2) nimab(50,70) moore(3,2) moore(2,2) slow(1,1) slow(3,3) exactslow(5,2) \
    circular(1,1) circular(2,1) circular(3,3) circular(5,3) nimhoff(2,3,[[1,2],[2,5]]) nimhoff(2,2,[all,except(2,4)]) \
    amalgamation(1) amalgamation(4,2) lattice([[2]],[[0]]) lattice([[1,0],[0,1],[-1,1]],[[0,0]]) lattice([[1,0,0],[-2,1,0],[0,-1,1],[1,1,1]]) \
    zeckendorf subtraction(except(2,5)) \
    subtraction(squares) subtraction(primes) subtraction(fibonacci) octal(0.13) octal(4.3) octal(0.106)";

fn plain_games() -> Vec<&'static str> {
    // A loopy game has other columns, and tests of its own.
    let examples = GAMES.iter().map(|entry| entry.example).filter(|name| !name.starts_with("loopy"));
    examples.chain(MORE.split_whitespace()).collect()
}

/// A game, and the same under each statistic that it takes.
fn under_each_statistic(plain: &str) -> Vec<String> {
    // Misère values do not add up over the parts of a split, so those games have tests of their own.
    let is_served = |name: &String| name.parse().is_ok_and(|game: Game| !parts(&game).0.splits());
    let wrapped = [format!("misere({plain})"), format!("remoteness({plain})")];
    [plain.into()].into_iter().chain(wrapped.into_iter().filter(is_served)).collect()
}

fn every_game() -> Vec<String> {
    plain_games().into_iter().flat_map(under_each_statistic).collect()
}

fn space(name: &str) -> Arc<dyn Space> {
    parts(&game(name)).0.space()
}

/// The highest level with at most so many ranks.
fn level(space: &Arc<dyn Space>, ranks: u64) -> u64 {
    space
        .complete_level(if space.dimension(9) == 1 && space.style() != Style::Word { ranks.isqrt() + 4 } else { ranks })
        .unwrap()
}

pub fn solve(game: &Game, level: u64, trust: Trust, known: &[u32]) -> Vec<u32> {
    let job = Job::new(game, level, trust).unwrap();
    let (end, mut values) = (job.size(), known.to_vec());
    job.start(known.len() as u64).unwrap().fill(end, &mut &known[..], &mut values, &Control::default()).unwrap();
    values
}

#[test]
fn ranks_round_trip_whatever_the_bound() {
    // A statistic does not change the ranks.
    for name in plain_games() {
        let space = space(name);
        let [ranker, wider] = [0, 3].map(|more| Ranker::new(&space, level(&space, 3_000) + more).unwrap());
        let mut position = ranker.unrank(0);
        for rank in 0..ranker.size() {
            assert_eq!(
                (ranker.unrank(rank), ranker.rank(&position), wider.rank(&position)),
                (position.clone(), rank, rank),
                "{name}"
            );
            assert!(rank < space.size(space.level(&position)).unwrap(), "{name}");
            ranker.advance(rank + 1, &mut position);
        }
    }
}

/// The tables of games that have the same rules, each value from the options' values, sharing nothing with the solvers.
///
/// It fails if an option does not rank below its position.
fn plain_tables(names: &[String], level: u64) -> Vec<Vec<u32>> {
    let rules = parts(&game(&names[0])).0;
    let statistics = Vec::from_iter(names.iter().map(|name| parts(&game(name)).1));
    let (ranker, mut tables) = (Ranker::new(&rules.space(), level).unwrap(), vec![Vec::new(); names.len()]);
    for rank in 0..ranker.size() {
        let mut options = vec![Vec::new(); names.len()];
        let listed = rules.options(&mut ranker.unrank(rank), &Control::default(), &mut |parts| {
            options.iter_mut().for_each(|options| options.push(0));
            for lower in parts.iter().map(|part| ranker.rank(part)) {
                assert!(lower < rank, "{}: {parts:?}", names[0]);
                for (options, values) in options.iter_mut().zip(&tables) {
                    *options.last_mut().unwrap() ^= values[lower as usize];
                }
            }
            GO_ON
        });
        listed.unwrap();
        for ((&statistic, values), options) in statistics.iter().zip(&mut tables).zip(options) {
            values.push(plain_value(statistic, options));
        }
    }
    tables
}

fn plain_value(statistic: Statistic, mut options: Vec<u32>) -> u32 {
    options.sort_unstable();
    let mex = options.iter().fold(0, |mex, &value| mex + u32::from(value == mex));
    match statistic {
        Statistic::Loopy(_) => unreachable!("these games end"),
        _ if options.is_empty() => u32::from(statistic.is_misere()),
        Statistic::Grundy | Statistic::Misere => mex,
        Statistic::Outcome | Statistic::MisereOutcome => mex.min(1),
        Statistic::Remoteness => 1 + options.iter().find(|&value| value % 2 == 0).or(options.last()).unwrap(),
    }
}

/// Checks the tuned solver against a table, from several places on.
fn assert_resumes_anywhere(name: &str, level: u64, expected: &[u32]) {
    for known in [0, 1, expected.len() / 3, expected.len() - 1] {
        assert!(solve(&game(name), level, Trust::Tuned, &expected[..known]) == expected, "{name} after {known}");
    }
}

#[test]
fn tuned_solvers_agree_with_a_plain_one_and_resume_anywhere() {
    for plain in plain_games() {
        let (names, level) = (under_each_statistic(plain), level(&space(plain), 4_000));
        let tables = Vec::from_iter(names.iter().map(|name| solve(&game(name), level, Trust::RulesOnly, &[])));
        names.iter().zip(&tables).for_each(|(name, table)| assert_resumes_anywhere(name, level, table));
        // Under misère play the parts of a sum do not add up, so `plain_tables` cannot serve.
        let (rules, statistic) = parts(&game(plain));
        assert!(statistic == Statistic::Grundy || !rules.splits(), "{plain} needs another check");
        assert!(plain_tables(&names, level) == tables, "{plain} by the rules alone");
    }
    let wide = [("circular(2,1)", 140), ("circular(3,2)", 44), ("nim(2)", 300), ("wythoff", 300), ("nimab(3,40)", 90)];
    for (name, level) in wide {
        let ranker = Ranker::new(&space(name), level).unwrap();
        let value = by_takes(name, ranker.unrank(0).len(), level);
        assert_resumes_anywhere(
            name,
            level,
            &Vec::from_iter((0..ranker.size()).map(|rank| value(&ranker.unrank(rank)))),
        );
    }
}

#[test]
fn rows_moves_and_winning_moves_follow_the_naive_rules() {
    for name in every_game() {
        let (scratch, space, mut naive) = (Scratch::new(), space(&name), Naive::new(&name));
        let is_word = space.style() == Style::Word;
        let written = |position: &Position| spaced(position).replace(' ', if is_word { "" } else { " " });
        let rows = scratch.rows(&name, &format!("range {}<={}", space.level_field(), level(&space, 130)));
        assert!(rows.len() > 9, "{name}");
        for (index, row) in rows.iter().enumerate() {
            let cells: Vec<&str> = row.split(',').collect();
            let position: Position = match space.style() {
                Style::Word => cells[0].bytes().map(|letter| u64::from(letter - b'0')).collect(),
                Style::Counts => cells[0].split(' ').map(|count| count.parse().unwrap()).collect(),
                _ => cells[..cells.len() - 1].iter().map(|pile| pile.parse().unwrap()).collect(),
            };
            assert_eq!(cells[cells.len() - 1], naive.value(&position).to_string(), "{name}: {row}");
            if index % 7 == 3 {
                let outcome = if naive.loses(&position) { "P" } else { "N" };
                assert_eq!(scratch.row(&name, &written(&position)), format!("{row},{outcome}"));
                for (command, all) in [("moves", true), ("best", false)] {
                    let options = (naive.moves)(&position).into_iter();
                    let expected: Vec<String> = options
                        .filter_map(|to| {
                            (all || naive.loses(&to)).then(|| format!("{},{}", written(&to), naive.value(&to)))
                        })
                        .collect();
                    assert_eq!(
                        scratch.rows(&name, &format!("{command} {}", written(&position))),
                        expected,
                        "{name}: {command} {row}"
                    );
                }
            }
        }
    }
}

#[test]
fn an_extended_or_interrupted_build_equals_a_fresh_one() {
    let mut interruptions = 0;
    // A backward search takes a pass for each value, so the loopy game is one with few.
    let examples = GAMES.iter().map(|entry| entry.example).filter(|name| !name.starts_with("loopy"));
    for name in examples.chain(["loopy(slow(2,2))", "zeckendorf", "misere(welter)"]) {
        let (fresh, pieced, space) = (Scratch::new(), Scratch::new(), space(name));
        let (field, top) = (space.level_field(), level(&space, 140_000));
        pieced.rows(name, &format!("compute {field}<={}", top / 2));
        for polls in [3, 8, 12] {
            let database = Database::open_with(pieced.path("db"), Arc::new(Impatient(polls.into()))).unwrap();
            if let Err(error) = database.query(&game(name), &format!("compute {field}<={top}")) {
                assert_eq!(error.kind(), ErrorKind::Cancelled);
                interruptions += 1;
            }
        }
        [&fresh, &pieced].iter().for_each(|scratch| drop(scratch.rows(name, &format!("compute {field}<={top}"))));
        let [fresh, pieced] = [fresh, pieced].map(|scratch| scratch.stored_bytes(game(name).table_name()));
        assert!(fresh == pieced && fresh.last().unwrap().end() == space.size(top).unwrap(), "{name}");
    }
    assert!(interruptions > GAMES.len());
}

#[test]
fn a_table_name_names_its_own_game() {
    for name in every_game() {
        assert_eq!(game(game(&name).table_name()).table_name(), game(&name).table_name());
    }
    for (alias, table) in [
        ("kayles", "octal(0.77)"),
        ("DAWSON", "octal(0.137)"),
        ("octal(.1370)", "octal(0.137)"),
        ("octal(4)", "octal(4.0)"),
        ("fraenkel(1)", "nimab(1,1)"),
        ("subtraction(4,1,4)", "subtraction(1,4)"),
    ] {
        assert_eq!(game(alias).table_name(), table);
    }
}
