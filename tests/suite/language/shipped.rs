//! Each shipped game against the published result that it cites.

use grundydb::internals::Definitions;
use grundydb::internals::game::shipped;

use super::naive::{Solver, partitions, tuples};

#[track_caller]
fn starts_with(game: &str, position: impl Fn(i64) -> Vec<i64>, first: i64, published: &[i64]) {
    let mut solver = Solver::shipped(game);
    let values: Vec<i64> = (first..).take(published.len()).map(|n| solver.value(&position(n))).collect();
    assert_eq!(values, published, "{game}");
}

#[track_caller]
fn has_values(game: &str, positions: Vec<Vec<i64>>, formula: impl Fn(&[i64]) -> i64) {
    let mut solver = Solver::shipped(game);
    for position in positions {
        assert_eq!(solver.value(&position), formula(&position), "{game} at {position:?}");
    }
}

#[track_caller]
fn loses_where(game: &str, positions: Vec<Vec<i64>>, formula: impl Fn(&[i64]) -> bool) {
    let mut solver = Solver::shipped(game);
    for position in positions {
        assert_eq!(solver.loses(&position), formula(&position), "{game} at {position:?}");
    }
}

fn heaps(last: i64) -> Vec<Vec<i64>> {
    (1..=last).map(|heap| vec![heap]).collect()
}

fn ascending_pairs(least: i64, most: i64) -> Vec<Vec<i64>> {
    tuples(2, most).into_iter().filter(|pair| least <= pair[0] && pair[0] <= pair[1]).collect()
}

fn is_wythoff_pair(a: i64, b: i64) -> bool {
    a == ((b - a) as f64 * (1.0 + 5f64.sqrt()) / 2.0) as i64
}

fn losing_counts(game: &str, levels: impl Iterator<Item = Vec<Vec<i64>>>) -> Vec<usize> {
    let mut solver = Solver::shipped(game);
    levels.map(|level| level.iter().filter(|position| solver.loses(position)).count()).collect()
}

#[test]
fn every_game_checks_and_has_a_published_test_here() {
    let blocks = ["heaps", "piles", "partitions", "words", "graphs", "loopy"].map(|file| {
        std::fs::read_to_string(crate::common::project_file(&format!("src/game/shipped/{file}.txt"))).unwrap()
    });
    assert_eq!(shipped::all().count(), blocks.concat().matches("\ndefine ").count());
    for game in shipped::all() {
        Definitions::shipped().ruleset(game.example).unwrap();
        let on_graphs =
            include_str!("../graphs/published.rs").contains(&format!("{}: ", game.name)) || game.name == "geography";
        let is_loopy = include_str!("../loopy.rs").contains(&format!("loopy({})", game.name));
        let is_here = include_str!("shipped.rs").contains(&format!("\"{}\"", game.example));
        assert!(is_here || on_graphs || is_loopy, "{}", game.name);
    }
}

/// The first terms of the OEIS entries that the games cite.
#[test]
fn sequences() {
    let heap = |n| vec![n];
    starts_with("mark", heap, 0, &[0, 1, 0, 2, 1, 2, 0, 1, 0, 2, 0, 1, 2, 1]);
    starts_with("couples", heap, 1, &[0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3, 4, 0, 3, 4, 2, 1, 3]);
    starts_with("triangular", heap, 0, &[0, 1, 0, 1, 0, 1, 2, 3, 2, 0, 1, 0, 1, 0, 1, 2, 3]);
    starts_with("totative", heap, 1, &[0, 1, 2, 1, 3, 1, 4, 1, 2, 1, 5, 1, 6]);
    starts_with("turn_coins(4)", heap, 1, &[1, 2, 4, 8, 15, 16, 32, 51, 64, 85]);
    starts_with("turn_coins(5)", heap, 1, &[1, 2, 4, 8, 16, 31, 32, 64, 103, 128]);
    starts_with("no_repeat", |n| vec![n, 0], 0, &[0, 1, 1, 2, 3, 3, 2, 4, 5, 5, 6, 7, 7, 6, 4]);
    starts_with("half_pass", |n| vec![n, 1], 0, &[0, 1, 0, 1, 3, 0, 2, 1, 5, 3, 4, 0, 7]);
    starts_with("sharing_nim", |n| vec![0, 0, n], 0, &[0, 0, 1, 0, 0, 0, 1, 0, 3, 0, 1, 0]);
    starts_with("wythoff_ray(2,3)", |x| vec![x, 5 - x], 0, &[5, 5, 5, 5, 5, 5]);
    let losing_starts = [1, 2, 3, 4, 6, 8, 11, 15, 21, 29];
    loses_where("take_away(3)", (1..=30).map(|n| vec![n, n - 1]).collect(), |start| losing_starts.contains(&start[0]));
}

/// A227455 lists the heaps that win in misère play.
#[test]
fn a_misere_sequence() {
    let rules = Definitions::shipped().ruleset("prime_predecessor").unwrap();
    let mut wins = vec![true];
    for heap in 1..=20 {
        let options = super::naive::options(&rules, &[heap]).unwrap();
        wins.push(options.is_empty() || options.iter().any(|option| !wins[option[0][0] as usize]));
    }
    assert_eq!((1..=20).filter(|&heap| wins[heap]).collect::<Vec<_>>(), [1, 3, 5, 6, 9, 10, 12, 15, 17, 18, 20]);
}

#[test]
fn counts_of_losing_positions() {
    let by_size = || (1..=10).map(|size| partitions(size, size));
    assert_eq!(losing_counts("chomp", by_size()), [1, 0, 1, 0, 3, 0, 3, 2, 5, 2]);
    assert_eq!(losing_counts("lctr", by_size()), [0, 0, 1, 3, 3, 4, 7, 11, 12, 17]);
    assert_eq!(losing_counts("palindromes", (1..=7).map(|length| tuples(length, 1))), [0, 2, 0, 4, 0, 18, 4]);
}

#[test]
fn formulas_for_values() {
    has_values("lasker", heaps(40), |n| n[0] + [-1, 0, 0, 1][n[0] as usize % 4]);
    has_values("ruler", heaps(40), |n| 1 << n[0].trailing_zeros());
    let odious: Vec<i64> = (0..64).filter(|number: &i64| number.count_ones() % 2 == 1).collect();
    has_values("mock_turtles", heaps(20), |n| odious[n[0] as usize - 1]);
    has_values("grossman", ascending_pairs(1, 25), |p| (p[1] * p[1] - p[0] * p[0]) / (p[0] * p[1]));
}

#[test]
fn formulas_for_outcomes() {
    let starts = (1..=35).map(|n| vec![n, n - 1]).collect();
    loses_where("fibonacci_nim", starts, |start| [1, 2, 3, 5, 8, 13, 21, 34].contains(&start[0]));
    loses_where("euclid", ascending_pairs(1, 25), |p| p[0] < p[1] && p[1] * p[1] - p[0] * p[1] < p[0] * p[0]);
    loses_where("r_wythoff", ascending_pairs(0, 20), |p| is_wythoff_pair(p[0], p[1]));
    loses_where("e_wythoff", ascending_pairs(0, 16), |p| is_wythoff_pair(p[0], p[1]));
    loses_where("f_wythoff", ascending_pairs(0, 20), |p| p[1] == 0 || is_wythoff_pair(p[0] - 1, p[1] - 1));
    loses_where("staircase(3)", tuples(3, 3), |p| p[0] == p[2]);

    let places = |word: &[i64]| -> Vec<usize> { (1..=word.len()).rev().filter(|place| word[place - 1] == 1).collect() };
    loses_where("turning_turtles", tuples(7, 1), |word| places(word).iter().fold(0, |sum, place| sum ^ place) == 0);
    loses_where("silver_dollar", tuples(8, 1), |word| {
        places(word).chunks(2).fold(0, |sum, pair| sum ^ (pair[0] - pair.get(1).unwrap_or(&0) - 1)) == 0
    });
}
