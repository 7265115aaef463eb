//! Listing, counting and sampling the positions that a proof's automaton accepts within bounds.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};
use rand_chacha::ChaCha12Rng;

use super::layout::Layout;
use super::trellis::Trellis;
use super::tuples::Tuples;
use crate::automata::allowance::Allowance;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::lower::setting::Reading;
use crate::automata::variable::{Linear, Variable};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::{limits, random};
use crate::select::interval::Interval;
use crate::select::matches::{Cursor, Groups, Listed, Matches};
use crate::select::selection::Selection;
use crate::space::Space;
use crate::space::field::Field;
use crate::space::position::Position;

/// What is known of the values of the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowValues {
    /// The automaton has a track for them.
    Tracked,
    /// They are all 0.
    Zero,
    /// None is 0, and that is all.
    Positive,
}

/// The rows of a selection that has finitely many.
#[derive(Clone)]
pub struct Census {
    /// The positions, before the conditions on fields.
    pub set: Automaton,
    /// Their values.
    pub values: RowValues,
    /// How many piles a position has.
    pub piles: usize,
    /// By how many digits a pile may be longer than every bound of the selection.
    pub overhang: usize,
    /// The game's space.
    pub space: Arc<dyn Space>,
    /// The conditions on fields.
    pub selection: Arc<Selection>,
    /// Progress and cancellation.
    pub control: Control,
}

impl Census {
    fn allowance(&self, task: &str) -> Result<Allowance> {
        let allowance = Allowance::for_answers(&self.control);
        allowance.begin(task)?;
        Ok(allowance)
    }

    /// The rows, and the variable that holds each of `keys`.
    fn trellis(&self, keys: &[Field], allowance: &Allowance) -> Result<(Trellis, Vec<Variable>)> {
        let compiler = Compiler::new(self.set.base(), allowance);
        let layout = Layout { parts: vec![self.set.clone()], given: Vec::new() };
        let mut builder = Builder { census: self, compiler: &compiler, layout, fields: Vec::new() };
        for (field, interval) in &self.selection.intervals {
            if *field != Field::Value || self.values == RowValues::Tracked {
                builder.bound(*field, interval)?;
            }
        }
        let keys = keys.iter().map(|&key| builder.variable(key)).collect::<Result<_>>()?;
        Ok((builder.layout.solutions(compiler.base, self.overhang + builder.growth(), allowance)?, keys))
    }

    /// The rows, with the keys that put them in order: their level, their piles and their value.
    fn ordered(&self, allowance: &Allowance) -> Result<(Trellis, Vec<Variable>)> {
        let level = if self.selection.by_total { Field::Total } else { self.space.level_field() };
        let piles = (0..self.piles).map(Field::Pile);
        self.trellis(&Vec::from_iter([level].into_iter().chain(piles).chain([Field::Value])), allowance)
    }
}

/// The position and the value among the keys of [`Census::ordered`].
fn row(mut keys: Vec<BigUint>) -> (Position, BigUint) {
    let value = keys.pop().unwrap_or_default();
    (Position::Piles(keys.split_off(1)), value)
}

impl Matches for Census {
    fn rows(&self, skip: BigUint) -> Result<Box<dyn Cursor>> {
        let allowance = self.allowance("listing from the proof")?;
        let (trellis, keys) = self.ordered(&allowance)?;
        let mut tuples = Tuples::new(&trellis, &keys, &skip, &allowance)?;
        let rows = std::iter::from_fn(move || tuples.next(&allowance).transpose());
        Ok(Listed::boxed(self.space.clone(), rows.map(|keys| keys.map(row))))
    }

    fn tally(&self, by: &[Field]) -> Result<Groups> {
        let allowance = self.allowance("counting from the proof")?;
        let (trellis, keys) = self.trellis(by, &allowance)?;
        if by.is_empty() {
            let count = trellis.count(&allowance)?;
            return Ok(Groups::from_iter((!count.is_zero()).then_some((Vec::new(), count))));
        }
        let (mut groups, mut tuples) = (Groups::new(), Tuples::new(&trellis, &keys, &BigUint::ZERO, &allowance)?);
        while let Some(group) = tuples.next(&allowance)? {
            let small = |key: BigUint| {
                key.try_into().map_err(|_| Error::limit("a group is past the limit of a 64-bit integer"))
            };
            groups.insert(group.into_iter().map(small).collect::<Result<_>>()?, tuples.multiplicity(&allowance)?);
            limits::GROUPS.check(groups.len())?;
        }
        Ok(groups)
    }

    fn sample(&self, size: u64, mut generator: ChaCha12Rng) -> Result<Box<dyn Cursor>> {
        let allowance = self.allowance("sampling from the proof")?;
        let (trellis, keys) = self.ordered(&allowance)?;
        let count = trellis.count(&allowance)?;
        let draws = if count.is_zero() { 0 } else { size };
        let draw = move |_| {
            let skip = random::below(&count, &mut generator);
            Tuples::new(&trellis, &keys, &skip, &allowance).and_then(|mut tuples| tuples.next(&allowance)).transpose()
        };
        Ok(Listed::boxed(self.space.clone(), (0..draws).filter_map(draw).map(|keys| keys.map(row))))
    }
}

/// Gives each field that is needed a variable, and each bound a constant.
struct Builder<'a> {
    census: &'a Census,
    compiler: &'a Compiler<'a>,
    layout: Layout,
    fields: Vec<(Reading, Variable)>,
}

impl Builder<'_> {
    fn variable(&mut self, field: Field) -> Result<Variable> {
        let reading = Reading::of(field, &*self.census.space, self.census.piles)?;
        if let Some((_, known)) = self.fields.iter().find(|(known, _)| *known == reading) {
            return Ok(*known);
        }
        let (own, piles) = (Variable::fresh(), Variable::piles(self.census.piles));
        let definition = match (&reading, self.census.values) {
            (Reading::Pile(index), _) => return Ok(piles[*index]),
            (Reading::Value, RowValues::Tracked) => return Ok(Variable::VALUE),
            (Reading::Value, RowValues::Zero) => Predicate::equal(own, Linear::default()),
            (Reading::Value, RowValues::Positive) => {
                let error = Error::limit("only the P-positions are proved, so the other positions have no known value");
                return Err(error.with_help("count them without their values, or list them in `outcome(GAME)`"));
            }
            (Reading::Max, _) => Predicate::all(piles.iter().map(|&pile| Predicate::at_most(pile, own)))
                .and(Predicate::any(piles.iter().map(|&pile| Predicate::equal(pile, own)))),
            (Reading::Weighted(weights), _) => {
                Predicate::equal(own, Linear::weighted(piles.into_iter().zip(weights.clone())))
            }
            (Reading::Ascending(index), _) => {
                Term::sorted(piles.into_iter().map(Term::from).collect())[*index].equals(&own.into())
            }
        };
        self.layout.parts.push(self.compiler.compile(&definition)?);
        self.fields.push((reading, own));
        Ok(own)
    }

    /// By how many digits a weighted total may be longer than the longest pile.
    fn growth(&self) -> usize {
        let growth = |(reading, _): &(Reading, Variable)| match reading {
            Reading::Weighted(weights) => self.compiler.base.digits(&weights.iter().sum()).len() + 1,
            _ => 0,
        };
        self.fields.iter().map(growth).max().unwrap_or(0)
    }

    fn bound(&mut self, field: Field, interval: &Interval) -> Result<()> {
        let variable = self.variable(field)?;
        let mut constant = |bound: &BigInt| self.layout.constant(variable, bound.magnitude().clone());
        let mut conditions = Vec::new();
        if interval.low.is_positive() {
            conditions.push(Predicate::at_most(constant(&interval.low), variable));
        }
        if let Some(high) = &interval.high {
            conditions.push(Predicate::at_most(variable, constant(high)).and((!high.is_negative()).into()));
        }
        for hole in &interval.holes {
            let (first, last) = (constant(hole.start()), constant(hole.end()));
            conditions.push(Predicate::any([Predicate::less(variable, first), Predicate::less(last, variable)]));
        }
        for condition in conditions {
            self.layout.parts.push(self.compiler.compile(&condition)?);
        }
        Ok(())
    }
}
