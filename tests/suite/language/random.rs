//! Seeded random text for the parser, the checker and the evaluators.

#[path = "../../fuzz/rules.rs"]
mod checks;

use grundydb::internals::expr::check::{self, Scope};
use grundydb::internals::expr::plain::{Evaluator, NoHost};
use grundydb::internals::expr::row::RowFunction;
use grundydb::internals::game::shipped;
use grundydb::internals::syntax::keywords::FUNCTIONS;
use grundydb::internals::syntax::tree::Name;
use grundydb::internals::syntax::{lexer, parse_expression};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::rounds;

const WORDS: &str = "define on sorted piles partition word split moves of for in if then else let not and or xor forall \
    value some n p k w wythoff nim mark misere 0 1 2 0.77 2^62 10^30 ( ) [ ] { } , ; : .. ++ + - * / % ^ = < # \" é \x1b \n";

fn pick<'a>(random: &mut ChaCha8Rng, words: &'a str) -> &'a str {
    words.split(' ').collect::<Vec<_>>().choose(random).unwrap()
}

#[test]
fn shipped_rules_with_a_few_tokens_changed() {
    let mut random = ChaCha8Rng::seed_from_u64(11);
    let games: Vec<_> = shipped::all().collect();
    let functions = FUNCTIONS;
    let (mut passed, total) = (0, rounds(6_000));
    for _ in 0..total {
        let text = games.choose(&mut random).unwrap().text;
        let mut words: Vec<&str> = lexer::tokens(text).unwrap().iter().map(|token| &text[token.span()]).collect();
        for _ in 0..random.random_range(1..3) {
            let place = random.random_range(0..words.len());
            match random.random_range(0..5) {
                0 => drop(words.remove(place)),
                1 => words.insert(place, pick(&mut random, WORDS)),
                2 => words[place] = pick(&mut random, WORDS),
                3 => words[place] = functions.choose(&mut random).unwrap(),
                _ => words[place] = words[random.random_range(0..words.len())],
            }
        }
        passed += u64::from(checks::definition(words.join(" ").as_bytes()));
    }
    assert!(total / 100 < passed && passed < total / 2, "{passed} of {total} passed the checker");
}

/// An expression that parses, and is well typed only by chance.
fn untyped(random: &mut ChaCha8Rng, depth: u32) -> String {
    if depth == 0 || random.random_ratio(1, 4) {
        return pick(random, "0 1 3 -1 2^62 p p p[1] [] [p] (1=1)").into();
    }
    let [a, b, c] = [(); 3].map(|()| untyped(random, depth - 1));
    let function = *FUNCTIONS.choose(random).unwrap();
    match random.random_range(0..9) {
        0 | 1 => format!("({a} {} {b})", pick(random, "+ / .. ++ = < in and xor")),
        2 | 3 => format!("{function}({a})"),
        4 => format!("{function}({a}, {b})"),
        5 => format!("[{a}, {b}]"),
        6 => format!("({a})[{b}]"),
        7 => format!("[v{depth} for v{depth} in {a}]"),
        _ => format!("(if {a} = {a} then set({b}, 1, {c}) else {b})"),
    }
}

#[test]
fn what_passes_the_checker_can_be_evaluated() {
    let mut random = ChaCha8Rng::seed_from_u64(12);
    let (mut passed, total) = (0, rounds(4_000));
    for _ in 0..total {
        let position = pick(&mut random, "partition word piles(2)");
        let text = format!("define g on {position} p {{ p let v = {} }}", untyped(&mut random, 3));
        passed += u64::from(checks::definition(text.as_bytes()));
    }
    assert!(passed > total / 10, "{passed} of {total} passed the checker");
}

fn number(random: &mut ChaCha8Rng, depth: u32) -> String {
    if depth == 0 || random.random_ratio(1, 5) {
        return pick(random, "a b a b 0 1 2 7 2^62").into();
    }
    let [a, b] = [(); 2].map(|()| number(random, depth - 1));
    match random.random_range(0..6) {
        0..3 => format!("({a} {} {b})", pick(random, "+ - * / % xor = != < <= > >=")),
        3 => format!("{}({a}, {b})", pick(random, "min max gcd lcm pow bit bitand bitor")),
        4 => format!("{}({a})", pick(random, "- abs isqrt log2 fib lower popcount isprime")),
        _ => format!("(if not {a} < 1 {} {b} > 2 then {a} else {b})", pick(random, "and or implies iff")),
    }
}

struct TwoFields;

impl Scope for TwoFields {
    fn field(&mut self, name: &Name) -> grundydb::Result<usize> {
        Ok(usize::from(name.text == "b"))
    }

    fn has_field(&self, name: &str) -> bool {
        matches!(name, "a" | "b")
    }
}

#[test]
fn closures_agree_with_the_plain_evaluator() {
    let mut random = ChaCha8Rng::seed_from_u64(13);
    for _ in 0..rounds(1_500) {
        let text = number(&mut random, 3);
        let formula = check::number(&parse_expression(&text).unwrap(), &mut TwoFields).unwrap();
        let function = RowFunction::new(&formula);
        for fields in [[0, 1], [5, 3], [-7, 2], [i64::MAX, -1], [i64::MIN, -1]] {
            let outcomes =
                [function.value(&fields, &NoHost), Evaluator::new(0, &fields, &NoHost).number(&formula.root)];
            let [fast, plain] = outcomes.map(|outcome| outcome.map_err(|error| (error.to_string(), error.span())));
            assert_eq!(fast, plain, "{text} at {fields:?}");
        }
    }
}
