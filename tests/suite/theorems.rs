//! Each theorem that answers past a table, held against a table; and the figures of the literature.

use grundydb::ErrorKind;
use grundydb::internals::control::Control;
use grundydb::internals::game::theory::Known;
use grundydb::internals::method::Trust;
use grundydb::internals::nimber::Outcome;
use grundydb::internals::nimber::Statistic;
use grundydb::internals::rank::Ranker;
use grundydb::internals::space::position::Position;
use grundydb::internals::{parts, theory};
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Scratch, game, spaced};
use crate::conformance::solve;
use crate::naive::{Naive, tuples};

#[test]
fn every_theorem_agrees_with_the_rules() {
    let families = ["moore", "slow", "exactslow", "circular"]
        .into_iter()
        .flat_map(|family| (1..=8).flat_map(move |n| (1..=n).map(move |k| format!("{family}({n},{k})"))));
    let others = "nim(1) nim(4) amalgamation(1) amalgamation(2) amalgamation(2,2) amalgamation(3,2) zeckendorf zeckendorf(reversed) \
        nimhoff(2,1) nimhoff(3,2) nimhoff(3,5) nimhoff(2,3,[[1,2],[1,2,3,4,5]]) nimhoff(3,2,[all,[1,2,3],except(2,4)]) nimhoff(2,4,[except(4),all]) \
        nimhoff(2,1,[[],except(1,2)]) lattice([[1,0],[0,1],[-1,1]]) lattice([[1,0,0],[-2,1,0],[-1,1,0],[-1,-3,1],[0,0,1]])";
    let mut confirmed = 0;
    for (name, is_solved) in
        families.map(|name| (name, false)).chain(others.split_whitespace().map(|name| (name.into(), true)))
    {
        for name in [name.clone(), format!("misere({name})")] {
            let game = game(&name);
            let ((rules, statistic), before) = (parts(&game), confirmed);
            let level = rules
                .space()
                .complete_level(if name.contains("circular(8,6)") || name.contains("(7,4)") { 400_000 } else { 20_000 })
                .unwrap()
                .min(150);
            let (ranker, theory) = (Ranker::new(&rules.space(), level).unwrap(), theory(&game).unwrap());
            for (rank, value) in (0..).zip(solve(&game, level, Trust::Tuned, &[])) {
                let piles: Vec<BigUint> = ranker.unrank(rank).into_iter().map(BigUint::from).collect();
                let Some(known) = theory.known(&Position::Piles(piles.clone()), &Control::default()).unwrap() else {
                    continue;
                };
                assert!(
                    known == Known::Value(value.into()) || known == Known::Outcome(Outcome::N) && value > 0,
                    "{name}: {piles:?} is {value}, not {known:?}"
                );
                confirmed += 1;
            }
            let has_misere_theorem = ["misere(nim(", "misere(moore("].iter().any(|start| name.starts_with(start))
                || name.starts_with("misere(circular(") && name.ends_with(",1))");
            let is_solved = if statistic == Statistic::Misere { has_misere_theorem } else { is_solved };
            assert!(confirmed > before || !is_solved, "{name} has no theorem");
        }
    }
    assert!(confirmed > 1_000_000);
}

#[test]
fn conjectures_and_open_cases_answer_nothing() {
    let scratch = Scratch::new();
    for (name, position) in [
        ("circular(6,2)", "901 902 903 904 905 906"),
        ("exactslow(4,2)", "901 902 903 905"),
        ("amalgamation(3)", "1 9002 9004"),
        ("nimhoff(2,2,[[1,2],[1,2]])", "90000 3"),
        ("misere(slow(3,2))", "9001 9002 9003"),
    ] {
        let refusal = scratch.try_rows(name, &format!("get {position}")).unwrap_err();
        let message = refusal.to_string();
        let is_past_the_table = match refusal.kind() {
            ErrorKind::NotStored => message.starts_with(&format!("this needs the table of {name} up to")),
            ErrorKind::Limit => message.starts_with(&format!("no theorem answers this in {name}")),
            _ => false,
        };
        assert!(is_past_the_table, "{message}");
    }
}

#[test]
fn winning_moves_by_theorem_are_those_of_the_rules() {
    let scratch = Scratch::with_no_budget();
    for (name, piles, max) in [
        ("nim(3)", 3, 5),
        ("misere(nim(3))", 3, 4),
        ("misere(moore(4,2))", 4, 3),
        ("misere(circular(3,1))", 3, 4),
        ("nimhoff(3,3)", 3, 5),
        ("nimhoff(2,2,[[1,2,3],except(2)])", 2, 14),
        ("circular(4,2)", 4, 3),
        ("circular(5,2)", 5, 4),
        ("circular(5,3)", 5, 4),
        ("circular(6,3)", 6, 2),
        ("circular(6,4)", 6, 2),
        ("circular(3,2)", 3, 4),
        ("circular(3,3)", 3, 2),
        ("amalgamation(3,2)", 3, 7),
        ("amalgamation(2)", 2, 6),
        ("slow(4,2)", 4, 3),
        ("moore(4,2)", 4, 3),
    ] {
        let mut naive = Naive::new(name);
        for position in tuples(piles, max) {
            let expected: Vec<String> =
                (naive.moves)(&position).into_iter().filter(|to| naive.loses(to)).map(spaced).collect();
            assert_eq!(
                scratch.rows(name, &format!("best {} select to", spaced(&position))),
                expected,
                "{name}: {position:?}"
            );
        }
    }
}

#[test]
fn circular_nim_finds_every_winning_move_digit_by_digit() {
    let (stored, by_theorem) = (Scratch::new(), Scratch::with_no_budget());
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for (n, k, max) in [(5, 2, 17), (5, 3, 17), (6, 3, 9), (6, 4, 9), (7, 4, 6), (8, 6, 4)] {
        let name = format!("circular({n},{k})");
        stored.rows(&name, &format!("compute max<={max}"));
        for _ in 0..100 {
            let best = format!("best {}", spaced((0..n).map(|_| random.random_range(0..=max)).collect::<Vec<u64>>()));
            assert_eq!(by_theorem.rows(&name, &best), stored.rows(&name, &best), "{name}: {best}");
        }
        for _ in 0..20 {
            let piles: Vec<u64> = (0..n).map(|_| random.random::<u64>() >> random.random_range(0..40)).collect();
            let moves = by_theorem.rows(&name, &format!("best {} limit 3 select to", spaced(&piles)));
            assert!(!moves.is_empty(), "{name}: {piles:?}");
            for to in moves {
                let option: Vec<u64> = to.split(' ').map(|pile| pile.parse().unwrap()).collect();
                let keeps_the_rest = |first: usize| (first + k..first + n).all(|i| option[i % n] == piles[i % n]);
                assert!((0..n).all(|i| option[i] <= piles[i]) && (0..n).any(keeps_the_rest), "{name}: {piles:?}");
                assert_eq!(by_theorem.row(&name, &format!("get {to} select outcome")), "P");
            }
        }
    }
}

#[test]
fn moores_strategy_always_finds_a_legal_winning_move() {
    for name in ["moore(4,2)", "misere(moore(4,2))", "moore(4,3)", "misere(moore(4,3))", "misere(moore(4,4))"] {
        let (theory, mut naive) = (theory(&game(name)).unwrap(), Naive::new(name));
        for position in tuples(4, 4) {
            let piles: Vec<BigUint> = position.iter().map(|&pile| pile.into()).collect();
            let options = theory
                .shortlist(&Position::Piles(piles), &BigUint::ZERO, None, &Control::default())
                .unwrap()
                .unwrap()
                .options;
            let options: Vec<Vec<u64>> =
                options.iter().map(|option| option.iter().map(|pile| pile.try_into().unwrap()).collect()).collect();
            let legal = (naive.moves)(&position);
            assert!(options.iter().all(|option| legal.contains(option)), "{name}: {position:?}");
            assert_eq!(
                options.iter().any(|option| naive.loses(option)),
                legal.iter().any(|option| naive.loses(option)),
                "{name}: {position:?}"
            );
        }
    }
}

#[test]
fn theorems_answer_at_any_size() {
    let (scratch, huge) = (Scratch::new(), BigUint::from(2u8).pow(200));
    assert_eq!(scratch.row("nim(3)", "get 2^200 1 2 select value"), (&huge + 3u8).to_string());
    assert_eq!(scratch.rows("nim(3)", "best 2^200 1 2"), ["3 1 2,0"]);
    assert_eq!(scratch.rows("nim(2)", "moves 2^200 0 limit 1").len(), 1);
    assert_eq!(scratch.rows("slow(2,2)", "best 2^200 3"), [format!("{huge} 2,0")]);
    assert_eq!(scratch.row("circular(5,3)", "get 0 2^201 2^200 2^200 2^201 select outcome"), "P");
    assert_eq!(scratch.row("zeckendorf", "get n=2^200 select outcome"), "P");
    assert!(scratch.rows("nim(3)", "status").is_empty());
}

#[test]
fn sums_of_different_games_follow_the_nim_sum() {
    let scratch = Scratch::new();
    let parts = [("welter", vec![0, 1, 0, 1, 1]), ("kayles", vec![4, 6]), ("wythoff", vec![2, 5])];
    let values = parts.each_ref().map(|(name, position)| Naive::new(name).value(position));
    let total = values[0] ^ values[1] ^ values[2];
    let sum = "welter: 01011 + kayles: 4 6 + wythoff: 2 5";
    assert_eq!(scratch.row("nim(1)", &format!("get {sum}")), format!("{sum},{total},N"));
    let mut expected = Vec::new();
    for (number, ((name, position), value)) in (1..).zip(parts.iter().zip(values)) {
        let mut naive = Naive::new(name);
        let winning = (naive.moves)(position).into_iter().filter(|to| naive.value(to) == value ^ total);
        expected.extend(
            winning.map(|to| format!("{number},{}", spaced(to).replace(' ', if number == 1 { "" } else { " " }))),
        );
    }
    assert!(expected.len() > 2);
    assert_eq!(scratch.rows("nim(1)", &format!("best {sum}")), expected);
}

/// The conditions are those of Dufour and Heubach (2013), and for (7,4) of Dufour, Heubach and Vo (2021).
#[test]
fn the_circular_conditions_can_be_typed_and_hold() {
    let scratch = Scratch::new();
    let seven = "x1=min(x1,x2,x3,x4,x5,x6,x7) and (x1=x2=0 and x3=x7=x4+x5+x6>0 or x1=max \
        or x1=x2 and x3=x7 and x4=x6 and x1+x3=x4+x5 and 0<x1<x5 or x1=x6 and x2+x3=x4+x5=x7+x1 and x1<min(x2,x5) and x1<max(x3,x4))";
    for (case, max, count, condition) in [
        ("4,2", 15, "256", "x1=x3 and x2=x4"),
        ("5,2", 10, "1111", "x1=max and x2=x5 and x1+x2=x3+x4"),
        ("5,3", 10, "276", "x1=0 and x2=x5=x3+x4"),
        ("6,3", 7, "2080", "x1+x2=x4+x5 and x2+x3=x5+x6"),
        ("6,4", 7, "300", "x1+x2=x4+x5 and x2+x3=x5+x6 and x1=min(x1,x2,x3,x4,x5,x6) and x1 xor x3 xor x5=0"),
        ("8,6", 4, "249", "x1=0 and x2=x8=x3+x4=x6+x7 and x5=min(x2,x3+x7)"),
        ("7,4", 6, "1771", seven),
    ] {
        let name = format!("circular({case})");
        assert_eq!(scratch.row(&name, &format!("count max<={max} value=0")), count);
        assert!(
            scratch.rows(&name, &format!("test max<={max} that value=0 iff some({condition})")).is_empty(),
            "{name}"
        );
    }
    let refuted =
        scratch.row("circular(6,2)", "test max<=3 that value=0 iff x1 xor x3 xor x5 = 0 and x2 xor x4 xor x6 = 0");
    let row: Vec<u64> = refuted.split(',').map(|cell| cell.parse().unwrap()).collect();
    assert_ne!(Naive::new("circular(6,2)").loses(&row[..6]), row[0] ^ row[2] == row[4] && row[1] ^ row[3] == row[5]);
}

/// The wins are those of Batterman and others (2023), and of Baird-Smith, Epstein, Flint and Miller (2018).
#[test]
fn the_zeckendorf_figures_hold() {
    let scratch = Scratch::new();
    assert_eq!(
        spaced(scratch.rows("zeckendorf(reversed)", "find 0 start total<=40 select total")),
        "1 3 5 8 9 11 13 14 19 20 23 31 34 37 39"
    );
    assert_eq!(scratch.rows("zeckendorf", "range start total<=60 value!=0"), ["2,2,1"]);
    assert_eq!(
        [10, 20, 30].map(|total| scratch.row("zeckendorf", &format!("count total={total}"))),
        ["22", "134", "509"]
    );
}
