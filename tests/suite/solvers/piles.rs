//! The solvers for games of several piles, and for heaps that do not split.

use grundydb::Game;
use grundydb::internals::method::Trust;
use grundydb::internals::parts;
use grundydb::internals::rank::Ranker;
use grundydb::internals::solve::job::Job;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::tables::{assert_finds, resumed, walked};
use crate::common::{game, rounds};
use crate::naive::Naive;

/// The table by the second statement of the rules, which shares no code with the first.
fn naive(name: &str, level: u64) -> Vec<u32> {
    let (ranker, mut naive) = (Ranker::new(&parts(&game(name)).0.space(), level).unwrap(), Naive::new(name));
    (0..ranker.size()).map(|rank| naive.value(&ranker.unrank(rank)) as u32).collect()
}

/// Checks a game under each statistic, and under the outcomes that follow from it.
fn assert_solves(plain: &str, level: u64, with_remoteness: bool, table: fn(&str, u64) -> Vec<u32>) {
    let check = |name: &str, expected: &[u32]| {
        assert_finds(name, level, expected, &[1, expected.len() / 3, expected.len() - 1]);
    };
    for name in [plain.to_owned(), format!("misere({plain})")] {
        let values = table(&name, level);
        check(&name, &values);
        check(&format!("outcome({name})"), &values.iter().map(|&value| value.min(1)).collect::<Vec<_>>());
    }
    if with_remoteness {
        let name = format!("remoteness({plain})");
        check(&name, &table(&name, level));
    }
}

#[test]
fn every_circle_follows_the_naive_rules() {
    for (piles, level) in [(1, 9), (2, 9), (3, 6), (4, 3), (5, 2), (6, 2), (7, 1), (8, 1)] {
        for length in 1..=piles {
            assert_solves(&format!("circular({piles},{length})"), level, false, naive);
        }
    }
}

#[test]
fn circles_with_wide_sets_or_several_blocks_agree_with_a_walk() {
    for (name, level) in [("circular(2,1)", 140), ("circular(3,2)", 22), ("circular(5,3)", 5), ("circular(6,2)", 6)] {
        assert_solves(name, level, false, walked);
    }
}

#[test]
fn every_game_of_sorted_piles_follows_the_naive_rules() {
    for (piles, level) in [(2, 9), (3, 5), (4, 3), (5, 2)] {
        for most in 1..=piles {
            assert_solves(&format!("moore({piles},{most})"), level, false, naive);
            assert_solves(&format!("slow({piles},{most})"), level, true, naive);
            assert_solves(&format!("exactslow({piles},{most})"), level, true, naive);
        }
    }
}

#[test]
fn long_rows_wide_sets_and_many_piles_agree_with_a_walk() {
    for (name, level) in [("nim(1)", 300), ("nim(2)", 200), ("moore(3,2)", 24), ("nimab(2,3)", 70)] {
        assert_solves(name, level, false, walked);
    }
    for (name, level) in [("slow(3,2)", 40), ("exactslow(4,2)", 35), ("exactslow(14,5)", 2), ("slow(8,4)", 5)] {
        assert_solves(name, level, true, walked);
    }
}

#[test]
fn few_amounts_follow_the_naive_rules() {
    let codes = (1..4 * 4 * 4).map(|digits| format!("octal(0.{}{}0{})", digits / 16, digits / 4 % 4, digits % 4));
    for name in codes.chain(["subtraction(1)", "subtraction(2,5,7)", "subtraction(3,40)"].map(String::from)) {
        assert_solves(&name, 100, true, naive);
    }
}

#[test]
fn endless_sets_of_amounts_are_listed_for_remoteness_too() {
    for set in ["fibonacci", "squares", "primes"] {
        let name = format!("remoteness(subtraction({set}))");
        assert!(Job::new(&game(&name), 3_000, Trust::Tuned).unwrap().method().contains("a list of the amounts"));
        assert_finds(&name, 3_000, &walked(&name, 3_000), &[1_500]);
    }
}

#[test]
fn merging_piles_follows_the_naive_rules() {
    for (piles, level) in [(1, 70), (2, 24), (3, 14), (4, 10), (7, 7)] {
        for least in 1..=3 {
            assert_solves(&format!("amalgamation({piles},{least})"), level, true, naive);
        }
    }
    // The values fill several words.
    assert_solves("amalgamation(2)", 140, true, walked);
}

#[test]
fn random_lattice_games_follow_the_naive_rules() {
    let (mut random, mut solved) = (ChaCha8Rng::seed_from_u64(21), 0);
    for _ in 0..rounds(200) {
        let axes = random.random_range(1..=4);
        let mut rule = || Vec::from_iter((0..axes).map(|_| random.random_range(-2..=3)));
        let rules = format!("{:?}", [rule(), rule(), rule(), rule()]);
        let defeated = [String::new(), format!(",{:?}", [vec![0; axes]])].choose(&mut random).unwrap().clone();
        // Under some rules play need not end.
        let Ok(game) = format!("lattice({rules}{defeated})").parse::<Game>() else { continue };
        assert_solves(game.table_name(), parts(&game).0.space().complete_level(400).unwrap(), true, naive);
        solved += 1;
    }
    assert!(solved > 30);
    assert_solves("lattice([[1,0],[0,1],[-1,1]],[[0,0],[1,0],[2,0],[0,1]])", 30, true, naive);
}

#[test]
fn cells_widen_as_the_values_grow() {
    // With at most one token a pile, this is taking 1 to k tokens from one heap.
    let values = resumed("slow(32,31)", 1, &[]);
    assert_eq!(values, (0..=32).map(|tokens| tokens % 32).collect::<Vec<_>>());
    assert_finds("slow(32,32)", 1, &(0..=32).collect::<Vec<_>>(), &[1, 20]);
    assert_solves("slow(10,9)", 2, false, walked);
}

#[test]
fn the_zeckendorf_games_follow_the_naive_rules() {
    for name in ["zeckendorf", "zeckendorf(reversed)"] {
        for level in [1, 2, 3, 26] {
            assert_solves(name, level, true, naive);
        }
        assert_solves(name, 62, true, walked);
    }
}

#[test]
fn tables_of_several_steps_do_not_depend_on_where_they_resume() {
    for (name, level) in [("exactslow(5,2)", 46), ("zeckendorf(reversed)", 107)] {
        let values = resumed(name, level, &[]);
        assert!(values.len() > 1 << 21, "{name} takes one step");
        assert_finds(name, level, &values, &[values.len() / 2]);
    }
}
