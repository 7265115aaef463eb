//! Whole tables by shapes, by machine code and by the plain evaluator, against a naive solver.

use std::collections::{BTreeMap, HashMap};

use grundydb::Game;
use grundydb::internals::control::Control;
use grundydb::internals::nimber::Nimber;
use grundydb::internals::parts;
use grundydb::internals::rank::Ranker;
use grundydb::internals::solve::defined::division::Shapes;
use grundydb::internals::solve::defined::method::ByDefinition;
use grundydb::internals::solve::job::Job;
use grundydb::internals::solve::method::{Method, Scope, Trust};
use grundydb::internals::solve::solver::{Progress, Solver};

use super::games::{defined, naive, try_defined};
use super::random_rules::Author;
use super::shaped_rules::shaped_rules;
use crate::common::rounds;

fn scope(game: &Game, level: u64) -> Scope {
    Scope { game: game.clone(), ranker: Ranker::new(&parts(game).0.space(), level).unwrap() }
}

fn naive_table(game: &Game, level: u64) -> Option<Vec<Nimber>> {
    let (ranker, mut known) = (scope(game, level).ranker, HashMap::new());
    (0..ranker.size()).map(|rank| naive(game, &ranker.unrank(rank), &mut known)).collect()
}

fn method(game: &Game, level: u64, shapes: Shapes) -> Option<ByDefinition> {
    ByDefinition::new(parts(game).0.ruleset().unwrap(), &scope(game, level), shapes)
}

/// The table by one choice of shapes, going on after the `stored` values.
fn table(game: &Game, level: u64, shapes: Shapes, stored: &[Nimber]) -> Option<Vec<Nimber>> {
    let mut values = stored.to_vec();
    values.resize(scope(game, level).size() as usize, 0);
    let Some(method) = method(game, level, shapes) else {
        return Job::new(game, level, Trust::Tuned).and_then(|job| job.values(&Control::default())).ok();
    };
    let Ok(Solver::Values(mut solver)) = method.start(scope(game, level), 0) else { panic!("no solver") };
    let progress = Progress { control: &Control::default(), task: "testing", done: 0, total: 1 };
    solver.solve(&mut values, stored.len(), &progress).ok().map(|()| values)
}

#[track_caller]
fn assert_every_way_agrees(game: &Game, level: u64, about: &str) -> bool {
    let expected = naive_table(game, level);
    let stored = expected.as_ref().map_or(&[][..], |values| &values[..values.len() * 2 / 3]);
    for (shapes, stored) in [(Shapes::Always, &[][..]), (Shapes::Always, stored), (Shapes::Never, &[])] {
        assert_eq!(
            table(game, level, shapes, stored),
            expected,
            "{game} of {about}, {shapes:?}, after {}",
            stored.len()
        );
    }
    for trust in [Trust::Tuned, Trust::RulesOnly] {
        let values = Job::new(game, level, trust).unwrap().values(&Control::default());
        assert_eq!(values.ok(), expected, "{game} of {about}, {trust:?}");
    }
    expected.is_some()
}

#[test]
fn random_shapes_give_the_values_of_the_rules() {
    let mut met: BTreeMap<&str, usize> = BTreeMap::new();
    for seed in 0..rounds(60) {
        let mut author = Author::new(seed);
        let (text, level) = shaped_rules(&mut author);
        let name =
            author.fill("{random|random|misere(random)|remoteness(random)|outcome(random)|outcome(misere(random))}", 0);
        // Games that split have only Grundy values.
        let game = try_defined(&text, &name).unwrap_or_else(|_| defined(&text, "random"));
        let is_solved = assert_every_way_agrees(&game, level, &text);
        let division = method(&game, level, Shapes::Always).map(|method| method.division).unwrap_or_default();
        let kinds = [
            ("rays", !division.rays.is_empty()),
            ("amounts", !division.amounts.is_empty()),
            ("cones", !division.cones.is_empty()),
            ("mixed", division.has_shapes() && !division.walked.is_empty()),
        ];
        kinds
            .into_iter()
            .for_each(|(kind, is_used)| *met.entry(kind).or_default() += usize::from(is_used && is_solved));
        *met.entry("faults").or_default() += usize::from(!is_solved);
    }
    assert!(met.values().all(|&count| count >= 2) || !cfg!(feature = "jit"), "{met:?}");
}

#[test]
fn shipped_games_on_every_kind_of_position_agree() {
    for (name, level) in [
        ("chomp", 9),
        ("misere(lctr)", 10),
        ("palindromes", 6),
        ("remoteness(silver_dollar)", 6),
        ("turning_turtles", 6),
        ("turn_coins(3)", 16),
        ("ruler", 20),
        ("sharing_nim", 7),
        ("staircase(3)", 3),
        ("take_away(3)", 14),
        ("half_pass", 50),
    ] {
        assert!(assert_every_way_agrees(&defined("", name), level, "the shipped games"));
    }
}

/// Values past 64 make every set grow, more than once.
#[test]
fn sets_of_values_grow_with_the_values() {
    for (text, level) in [
        ("n { n-k for k in 1..n if k != 7; n - k*k for k in 1..isqrt(n) }", 300),
        ("n { n-k for k in 1..2*n/3; split(a, n-1-a) for a in 1..(n-1)/2 }", 300),
        ("(x, y in 0..1) { (x-i, y-j) for i in 0..x for j in 0..y if i+j > 0 }", 132),
    ] {
        let game = defined(&format!("define mine on {text}"), "mine");
        assert!(naive_table(&game, level).unwrap().into_iter().max() > Some(130), "{text}");
        assert!(assert_every_way_agrees(&game, level, text));
    }
}

#[cfg(feature = "jit")]
#[test]
fn large_tables_get_their_shapes() {
    for (name, level, expected) in [
        ("wythoff_ray(3,2)", 1500, [4, 0, 0]),
        ("no_repeat", 1000, [2, 0, 0]),
        ("half_pass", 1000, [1, 0, 1]),
        ("triangular", 1_000_000, [0, 1, 0]),
        ("totative", 10_000, [0, 0, 1]),
    ] {
        let division = method(&defined("", name), level, Shapes::WhereTheyPay).unwrap().division;
        assert_eq!([division.rays.len(), division.amounts.len(), division.walked.len()], expected, "{name}");
    }
}
