//! Automata against plain evaluation, in each kind of base.

use std::collections::BTreeSet;

use grundydb::Result;
use grundydb::internals::automata::allowance::Allowance;
use grundydb::internals::automata::allowance::DEFAULT_STATES;
use grundydb::internals::automata::base::Base;
use grundydb::internals::automata::dfa::automaton::Automaton;
use grundydb::internals::automata::domain::Domain;
use grundydb::internals::automata::logic::compile::Compiler;
use grundydb::internals::automata::lower::claim::{Claim, lower_claim};
use grundydb::internals::automata::lower::setting::{Mentioned, Reading, Setting};
use grundydb::internals::automata::variable::Variable;
use grundydb::internals::automata::write::transitions;
use grundydb::internals::control::Control;
use grundydb::internals::expr::check::{self, Scope};
use grundydb::internals::expr::ruleset::ANY_SIZE;
use grundydb::internals::syntax::parse_expression;
use grundydb::internals::syntax::tree::Name;
use num_bigint::BigUint;

use super::random::Generator;
use crate::common::{Scratch, rounds};

const BASES: [Base; 5] = [Base::Radix(2), Base::Radix(3), Base::Radix(4), Base::Radix(5), Base::Fibonacci];
const LARGEST: u32 = 14;

struct TwoPiles;

impl Scope for TwoPiles {
    fn field(&mut self, name: &Name) -> Result<usize> {
        Ok(usize::from(name.text == "x2"))
    }

    fn has_field(&self, _: &str) -> bool {
        false
    }

    fn is_proof(&self) -> bool {
        true
    }
}

/// The automaton of the pairs `x1, x2` at which a condition fails.
pub fn failures(condition: &str, base: Base) -> Automaton {
    // Behind the `and`, a leading `forall` is not taken for more free variables.
    let text = format!("0 <= x1 and ({condition})");
    let formula = check::condition(&parse_expression(&text).unwrap(), &mut TwoPiles).unwrap();
    let domain = Domain { bounds: vec![ANY_SIZE; 2], defeated: Vec::new() };
    let game = Some(Mentioned { name: "pairs".into(), domain, proved: None, is_outcome: false, has_formula: false });
    let setting = Setting { game, fields: vec![Reading::Pile(0), Reading::Pile(1)], ..Setting::default() };
    let allowance = Allowance::new(&Control::default(), DEFAULT_STATES);
    let compiler = Compiler::new(base, &allowance);
    let build = || {
        let (Claim::Statement(statement), needs) = lower_claim(&formula, &setting, allowance.control())? else {
            panic!("a statement")
        };
        needs.exclude_faults(&compiler)?;
        compiler.compile(&statement.fails)?.widened(&Variable::piles(2), &allowance)
    };
    build().unwrap_or_else(|error| panic!("{condition} in base {base}: {error}"))
}

/// The number of classes of states, by the textbook's refinement over every letter.
fn classes(automaton: &Automaton) -> usize {
    let mut next = vec![Vec::new(); automaton.states()];
    transitions(automaton).unwrap().for_each(|step| next[step.from as usize].push(step.to as usize));
    let mut class: Vec<usize> = automaton.graph().accepts.iter().map(|&accepts| accepts.into()).collect();
    let mut count = 0;
    loop {
        let rows: Vec<Vec<usize>> =
            next.iter().zip(&class).map(|(row, &own)| row.iter().map(|&to| class[to]).chain([own]).collect()).collect();
        let distinct = Vec::from_iter(BTreeSet::from_iter(&rows));
        if std::mem::replace(&mut count, distinct.len()) == distinct.len() {
            return count;
        }
        class = rows.iter().map(|row| distinct.binary_search(&row).unwrap()).collect();
    }
}

#[test]
fn random_conditions_hold_where_the_plain_evaluator_says() {
    let scratch = Scratch::new();
    for (seed, base) in (0..rounds(250)).zip(BASES.into_iter().cycle()) {
        let text = Generator::new(seed, &base.to_string()).condition(3);
        let automaton = failures(&text.claim, base);
        let expected =
            scratch.rows("circular(2,1)", &format!("range max<={LARGEST} where not ({}) select x1, x2", text.filter));
        let pairs = (0..=LARGEST).flat_map(|x1| (0..=LARGEST).map(move |x2| [x1, x2]));
        let accepted =
            pairs.filter(|pair| automaton.accepts(&pair.map(BigUint::from))).map(|[x1, x2]| format!("{x1},{x2}"));
        assert_eq!(
            BTreeSet::from_iter(accepted),
            BTreeSet::from_iter(expected.clone()),
            "{} in base {base}",
            text.claim
        );
        assert_eq!(classes(&automaton), automaton.states(), "{} in base {base} is not minimal", text.claim);

        // Rows come by their largest pile and then lexicographically, which is the order of counterexamples.
        if let Some(least) = expected.first().filter(|_| seed % 3 == 0) {
            let found = scratch.refutes("circular(2,1)", &format!("x1+x2 >= 0 and ({}) base {base}", text.claim));
            assert_eq!(found, least.replace(',', " "), "{} in base {base}", text.claim);
        }
    }
}

#[test]
fn equal_sets_have_equal_automata() {
    for base in BASES {
        for [one, other] in [
            ["x1 < x2", "exists k: x2 = x1 + k + 1"],
            ["(x1 + x2) % 6 = 0", "(x1 + x2) % 2 = 0 and exists k: 3*k = x1 + x2"],
            ["x1 <= 10^6", "not exists k: x1 = k + 10^6 + 1"],
        ] {
            assert_eq!(failures(one, base), failures(other, base), "{one} in base {base}");
        }
    }
}

#[test]
fn digits_spell_their_numbers() {
    for base in BASES.into_iter().chain([Base::Radix(16)]) {
        for number in (0..200u32).map(BigUint::from).chain([BigUint::from(10u8).pow(300)]) {
            let digits = base.digits(&number);
            assert_eq!(base.number(&digits), number);
            assert!(
                digits.first() != Some(&0)
                    && (base != Base::Fibonacci || !digits.windows(2).any(|pair| pair == [1, 1]))
            );
        }
        let span = base.span(7).unwrap();
        assert_eq!([span - 1, span].map(|number| base.digits(&number.into()).len()), [7, 8]);
    }
}
