//! From a predicate to the automaton of the tuples that satisfy it.

use std::cell::RefCell;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::atoms::{Bitwise, Compared, Divisible, Exactly, Shifted, Weight};
use super::predicate::{Form, Predicate};
use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::dfa::reader::Reader;
use crate::automata::variable::{Linear, Variable};
use crate::base::error::{Error, Result};
use crate::base::limits::FACTOR;

/// A comparison counts up to a constant of this many times its factors. A larger one is spelled out on a track of its own.
const SMALL_CONSTANT: u64 = 64;

/// Builds automata in one base, and keeps those that it may need again.
pub struct Compiler<'a> {
    /// The base of all that it builds.
    pub base: Base,
    /// What it may spend.
    pub allowance: &'a Allowance,
    /// By address. Each entry holds its predicate, so that the address is not used again.
    shared: RefCell<FxHashMap<usize, (Predicate, Automaton)>>,
    comparisons: RefCell<FxHashMap<Compared, Automaton>>,
}

impl<'a> Compiler<'a> {
    /// Starts with nothing built.
    pub fn new(base: Base, allowance: &'a Allowance) -> Self {
        Self { base, allowance, shared: RefCell::default(), comparisons: RefCell::default() }
    }

    /// The tuples of the free variables that satisfy `predicate`. A variable that does not matter may have no track.
    pub fn compile(&self, predicate: &Predicate) -> Result<Automaton> {
        if let Some((_, automaton)) = self.shared.borrow().get(&predicate.address()) {
            return Ok(automaton.clone());
        }
        let automaton = self.build(predicate)?;
        if predicate.is_shared() {
            self.shared.borrow_mut().insert(predicate.address(), (predicate.clone(), automaton.clone()));
        }
        Ok(automaton)
    }

    /// An automaton for each conjunct of `predicate`.
    pub fn conjuncts(&self, predicate: &Predicate) -> Result<Vec<Automaton>> {
        predicate.conjuncts().iter().map(|conjunct| self.compile(conjunct)).collect()
    }

    /// The set in which `variable` is `number`.
    pub fn fixed(&self, variable: Variable, number: &BigUint) -> Result<Automaton> {
        self.read(&Exactly(self.base.digits(number)), &[variable])
    }

    /// The tuples that all the parts accept.
    pub fn intersection(&self, mut parts: Vec<Automaton>) -> Result<Automaton> {
        parts.sort_by_key(|part| std::cmp::Reverse(part.states()));
        let mut joined = parts.pop().unwrap_or_else(|| Automaton::constant(self.base, true));
        while !joined.is_empty() {
            // A part that brings no new track can only narrow the set, so it goes first.
            let is_covered = |part: &Automaton| part.tracks().iter().all(|track| joined.tracks().contains(track));
            let Some(next) = parts.iter().rposition(is_covered).or(parts.len().checked_sub(1)) else { break };
            joined = joined.and(&parts.remove(next), self.allowance)?;
        }
        Ok(joined)
    }

    /// Whether some tuple is accepted by all the parts.
    pub fn is_satisfiable(&self, mut parts: Vec<Automaton>) -> Result<bool> {
        // Groups of parts that share no track are settled apart.
        while let Some(first) = parts.pop() {
            let mut tracks = first.tracks().to_vec();
            let mut group = vec![first];
            while let Some(next) =
                parts.iter().position(|part| part.tracks().iter().any(|track| tracks.contains(track)))
            {
                tracks.extend(parts[next].tracks());
                group.push(parts.swap_remove(next));
            }
            if self.intersection(group)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The tuples that all the parts accept for some values of `hidden`.
    ///
    /// Determinising is the costly step, so each variable is hidden alone, among only the parts that read it.
    pub fn eliminate(&self, mut parts: Vec<Automaton>, hidden: &[Variable]) -> Result<Automaton> {
        loop {
            if parts.iter().any(Automaton::is_empty) {
                return Ok(Automaton::constant(self.base, false));
            }
            let cost = |variable: &Variable| {
                let readers = parts.iter().filter(|part| part.tracks().contains(variable));
                readers.map(|part| (part.graph().nodes.len() as f64 + 1.0).ln()).reduce(|sum, size| sum + size)
            };
            let costs = hidden.iter().filter_map(|variable| Some((*variable, cost(variable)?)));
            let Some((variable, _)) = costs.min_by(|a, b| a.1.total_cmp(&b.1)) else {
                return self.intersection(parts);
            };
            let (readers, rest) = parts.into_iter().partition(|part| part.tracks().contains(&variable));
            parts = rest;
            parts.push(self.intersection(readers)?.exists(&[variable], self.allowance)?);
        }
    }

    fn build(&self, predicate: &Predicate) -> Result<Automaton> {
        let (base, allowance) = (self.base, self.allowance);
        match predicate.form() {
            Form::Constant(holds) => Ok(Automaton::constant(base, *holds)),
            Form::Zero(sum) => self.compared(sum, true),
            Form::AtMostZero(sum) => self.compared(sum, false),
            Form::Multiple(sum, modulus) => self.divisible(sum, *modulus),
            Form::Bitwise(table, variables) if base.has_bitwise_digits() => self.read(&Bitwise(*table), variables),
            Form::Shifted(variables) if base == Base::Fibonacci => self.read(&Shifted, variables),
            Form::Weight(variable) if base == Base::Fibonacci => self.read(&Weight, &[*variable]),
            Form::Accepted(set, variables) if set.base() == base => set.applied(variables, allowance),
            Form::Spelled(radix, spelling, variables) if base == Base::Radix(*radix) => self.read(spelling, variables),
            Form::Bitwise(..) | Form::Shifted(_) | Form::Weight(_) | Form::Spelled(..) | Form::Accepted(..) => {
                Err(Error::limit(format!("a part of the claim cannot be read in base {base}")))
            }
            Form::Not(inner) => self.compile(inner)?.complement(allowance),
            Form::All(parts) => self.intersection(parts.iter().map(|part| self.compile(part)).collect::<Result<_>>()?),
            Form::Any(parts) => self.union(parts.iter().map(|part| self.compile(part))),
            Form::Differ([left, right]) => self.compile(left)?.differences(&self.compile(right)?, allowance),
            Form::Exists(hidden, body) => self.exists(hidden, body),
        }
    }

    fn exists(&self, hidden: &[Variable], body: &Predicate) -> Result<Automaton> {
        match body.form() {
            Form::Any(parts) => self.union(parts.iter().map(|part| self.exists(hidden, part))),
            Form::Exists(inner, body) => self.exists(&[hidden, inner].concat(), body),
            _ => self.eliminate(self.conjuncts(body)?, hidden),
        }
    }

    fn union(&self, mut parts: impl Iterator<Item = Result<Automaton>>) -> Result<Automaton> {
        let first = parts.next().unwrap_or_else(|| Ok(Automaton::constant(self.base, false)))?;
        parts.try_fold(first, |union, part| union.or(&part?, self.allowance))
    }

    fn read(&self, reader: &impl Reader, variables: &[Variable]) -> Result<Automaton> {
        Automaton::from_reader(reader, self.base, variables, self.allowance)
    }

    /// `sum = 0`, or `sum <= 0`.
    fn compared(&self, sum: &Linear, is_equation: bool) -> Result<Automaton> {
        let divisor = sum.factors().values().fold(BigInt::ZERO, |divisor, factor| divisor.gcd(factor));
        if is_equation && !sum.constant().is_multiple_of(&divisor) {
            return Ok(Automaton::constant(self.base, false));
        }
        let constant = sum.constant().div_ceil(&divisor);
        let reduced = Linear::weighted(sum.factors().iter().map(|(&variable, factor)| (variable, factor / &divisor)));
        if let Some(variable) = reduced.as_variable().filter(|_| is_equation && !constant.is_positive()) {
            return self.fixed(variable, constant.magnitude());
        }
        let swing = reduced.factors().values().map(Signed::abs).sum::<BigInt>().to_u32().unwrap_or(u32::MAX);
        let swing = u64::from(swing);
        let Some(small) = constant.to_i64().filter(|small| small.unsigned_abs() <= SMALL_CONSTANT * swing) else {
            let spelled = reduced.new_variable();
            let compared = self.compared(&(reduced + Linear::weighted([(spelled, constant.signum())])), is_equation)?;
            return self.eliminate(vec![compared, self.fixed(spelled, constant.magnitude())?], &[spelled]);
        };
        let variables: Vec<Variable> = reduced.factors().keys().copied().collect();
        let reader = Compared::new(
            self.base,
            reduced.factors().values().map(small_factor).collect::<Result<_>>()?,
            small,
            is_equation,
        );
        if let Some(known) = self.comparisons.borrow().get(&reader) {
            return known.applied(&variables, self.allowance);
        }
        let automaton = self.read(&reader, &variables)?;
        self.comparisons.borrow_mut().insert(reader, automaton.clone());
        Ok(automaton)
    }

    fn divisible(&self, sum: &Linear, modulus: u64) -> Result<Automaton> {
        let modulus = BigInt::from(modulus);
        let residue = |number: &BigInt| small_factor(&number.mod_floor(&modulus));
        let terms = sum.factors().iter().filter(|(_, factor)| !factor.is_multiple_of(&modulus));
        let (variables, factors): (Vec<Variable>, Vec<&BigInt>) =
            terms.map(|(&variable, factor)| (variable, factor)).unzip();
        let constant = residue(sum.constant())?;
        if variables.is_empty() {
            return Ok(Automaton::constant(self.base, constant.is_zero()));
        }
        let factors = factors.into_iter().map(residue).collect::<Result<_>>()?;
        self.read(&Divisible { base: self.base, factors, constant, modulus: small_factor(&modulus)? }, &variables)
    }
}

/// The limit keeps a reader's sums far from overflow.
fn small_factor(factor: &BigInt) -> Result<i64> {
    factor.to_i64().filter(|small| small.unsigned_abs() <= FACTOR.most).ok_or_else(|| FACTOR.exceeded())
}
