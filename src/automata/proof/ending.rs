//! The proof that play ends: whole numbers that fall, in lexicographic order, with every move.
//!
//! Each measure is one that no remaining move raises and some move lowers. The moves that keep it remain for the next.
//! The search only proposes measures; automata check each against every move.

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::least::least;
use super::moves::Moves;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::term::Term;
use crate::automata::lower::rules::Relations;
use crate::automata::variable::Variable;
use crate::base::error::{Error, Result};
use crate::base::simplex::maximise;
use crate::base::text::joined;

/// How often the weights may be corrected in the search for one measure.
const MOST_ROUNDS: usize = 24;
/// Larger weights would make automata too large to be of use.
const MOST_WEIGHT: u32 = 100_000;

/// Sorting more piles than this would take automata too large to be of use.
const MOST_SORTED: usize = 6;

/// A whole number that a position has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The total of the piles, as the rules see them, with these weights of 0 or more.
    Weighted(Vec<BigInt>),
    /// The number of piles that are not empty.
    NonEmpty,
    /// The pile that has this place in ascending order, from 0.
    Ascending(usize),
}

impl Measure {
    /// The measure of these piles, which the rules see ascending if `must_sort`.
    pub fn of(&self, piles: &[Variable], must_sort: bool) -> Term {
        let piles: Vec<Term> = piles.iter().map(|&pile| pile.into()).collect();
        let terms: Vec<Term> = match self {
            Self::NonEmpty => piles.iter().map(|pile| Term::indicator(&Term::number(0).less(pile))).collect(),
            Self::Ascending(place) => return Term::sorted(piles).swap_remove(*place),
            Self::Weighted(weights) => {
                let order_matters = must_sort && weights.iter().any(|weight| *weight != weights[0]);
                let piles = if order_matters { Term::sorted(piles) } else { piles };
                piles
                    .iter()
                    .zip(weights)
                    .filter_map(|(pile, weight)| pile.times(&Term::number(weight.clone())))
                    .collect()
            }
        };
        terms.iter().fold(Term::number(0), |sum, term| sum.plus(term))
    }
}

/// Measures that fall with every move, in lexicographic order.
pub fn prove_ending(relations: &Relations, kinds: &[Moves], compiler: &Compiler) -> Result<Vec<Measure>> {
    let positions = compiler.compile(&relations.positions())?;
    let mut remaining = Vec::new();
    for kind in kinds {
        let moves = kind.relation.and(&positions, compiler.allowance)?;
        remaining.extend((!moves.is_empty()).then_some((&kind.option[..], moves)));
    }
    let piles = Variable::piles(relations.domain.piles());
    let mut search = MeasureFinder { compiler, piles, is_sorted: relations.is_sorted, remaining };
    let mut measures = Vec::new();
    while let Some((option, moves)) = search.remaining.first().cloned() {
        let Some(measure) = search.next_measure()? else {
            let [from, to] = search.example(option, &moves)?.map(|piles| joined(piles, " "));
            return Err(Error::limit(format!(
                "play is not shown to end: no weighted total of the piles falls with the move from {from} to {to} \
                 and rises with none"
            )));
        };
        measures.push(measure);
    }
    Ok(measures)
}

struct MeasureFinder<'a> {
    compiler: &'a Compiler<'a>,
    piles: Vec<Variable>,
    is_sorted: bool,
    /// The moves that keep every measure so far: the piles of the option, and the relation, which is not empty.
    remaining: Vec<(&'a [Variable], Automaton)>,
}

/// What a measure does to the remaining moves.
enum Trial {
    /// None raises it and some lower it. Those no longer remain.
    Helps,
    /// All keep it.
    Idle,
    /// A move raises it, and takes so much from each pile.
    Rises(Vec<BigInt>),
}

impl MeasureFinder<'_> {
    fn next_measure(&mut self) -> Result<Option<Measure>> {
        let count = self.piles.len();
        let mut tried = vec![Measure::Weighted(vec![BigInt::one(); count]), Measure::NonEmpty];
        for measure in &tried {
            if matches!(self.try_measure(measure)?, Trial::Helps) {
                return Ok(Some(measure.clone()));
            }
        }
        let samples = self.remaining.iter().map(|(option, moves)| self.drop_of(option, moves));
        let mut drops = samples.collect::<Result<Vec<_>>>()?;
        for _ in 0..MOST_ROUNDS {
            let known = drops.len();
            let each_pile =
                (0..count).map(|pile| (0..count).map(|other| BigInt::from(u8::from(other == pile))).collect());
            let all_drops = (0..count).map(|pile| drops.iter().map(|drop| &drop[pile]).sum()).collect();
            for goal in each_pile.chain([all_drops]).collect::<Vec<Vec<BigInt>>>() {
                let is_small = |weights: &Vec<BigInt>| weights.iter().all(|weight| *weight <= MOST_WEIGHT.into());
                let proposed = best_weights(&drops, &goal).filter(is_small).map(Measure::Weighted);
                let Some(measure) = proposed.filter(|measure| !tried.contains(measure)) else { continue };
                match self.try_measure(&measure)? {
                    Trial::Helps => return Ok(Some(measure)),
                    Trial::Idle => tried.push(measure),
                    Trial::Rises(drop) => drops.push(drop),
                }
            }
            if drops.len() == known {
                break;
            }
        }
        // A move that evens out two piles lowers the piles in descending order.
        for measure in (0..count).rev().map(Measure::Ascending).filter(|_| count <= MOST_SORTED) {
            match self.try_measure(&measure)? {
                Trial::Helps => return Ok(Some(measure)),
                Trial::Idle => {}
                Trial::Rises(_) => break,
            }
        }
        Ok(None)
    }

    fn try_measure(&mut self, measure: &Measure) -> Result<Trial> {
        let (compiler, before) = (self.compiler, measure.of(&self.piles, false));
        let (mut keeping, mut helps) = (Vec::new(), false);
        for &(option, ref moves) in &self.remaining {
            let after = measure.of(option, self.is_sorted);
            let not_falling = moves.and(&compiler.compile(&before.at_most(&after))?, compiler.allowance)?;
            if not_falling.is_empty() {
                helps = true;
                continue;
            }
            let rising = not_falling.and(&compiler.compile(&before.less(&after))?, compiler.allowance)?;
            if !rising.is_empty() {
                return Ok(Trial::Rises(self.drop_of(option, &rising)?));
            }
            helps |= !moves.without(&not_falling, compiler.allowance)?.is_empty();
            keeping.push((option, not_falling));
        }
        self.remaining = keeping;
        Ok(if helps { Trial::Helps } else { Trial::Idle })
    }

    /// What the least of these moves takes from each pile.
    fn drop_of(&self, option: &[Variable], moves: &Automaton) -> Result<Vec<BigInt>> {
        let [from, to] = self.example(option, moves)?;
        Ok(from.into_iter().zip(to).map(|(from, to)| BigInt::from(from) - BigInt::from(to)).collect())
    }

    /// The position and the option of the least of these moves.
    fn example(&self, option: &[Variable], moves: &Automaton) -> Result<[Vec<BigUint>; 2]> {
        let found = least(self.compiler, moves, &[], &[&self.piles, option].concat())?;
        let mut from = found.expect("there are moves").numbers;
        let mut to = from.split_off(self.piles.len());
        if self.is_sorted {
            to.sort();
        }
        Ok([from, to])
    }
}

/// Weights of 0 or more, with no common factor, that make each of the `drops` at least 0, and that for their
/// sum make `goal` as large as can be. `None` if that is not above 0.
fn best_weights(drops: &[Vec<BigInt>], goal: &[BigInt]) -> Option<Vec<BigInt>> {
    let none_gains = drops.iter().map(|drop| (drop.iter().map(|factor| -factor).collect(), 0));
    let optimum = maximise(goal, none_gains.chain([(vec![1.into(); goal.len()], 1)]).collect())?;
    let divisor =
        optimum.point.iter().fold(BigInt::ZERO, |divisor, weight| num_integer::Integer::gcd(&divisor, weight));
    (optimum.goal > BigInt::ZERO).then(|| optimum.point.iter().map(|weight| weight / &divisor).collect())
}
