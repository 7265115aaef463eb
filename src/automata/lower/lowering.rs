//! The state of a walk over one tree.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::needs::Needs;
use super::setting::Setting;
use super::value::Value;
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::variable::Variable;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result, Span};
use crate::base::limits::{COMBINED, SORTED, UNROLLED};
use crate::expr::tree::Slot;

/// A constant range of at most this length is written out. No game has more piles, so every index of one is.
const SHORT_RANGE: u64 = 32;

/// Turns expressions into values.
pub struct Lowering<'a> {
    pub setting: &'a Setting,
    /// The piles that the fields measure.
    pub piles: Vec<Term>,
    /// The largest of each set of variables that `max` has been taken of.
    pub maxima: BTreeMap<BTreeSet<Variable>, Option<Term>>,
    pub slots: FxHashMap<Slot, Value>,
    /// What holds wherever the present expression is evaluated.
    pub path: Vec<Predicate>,
    /// The variables of the loops that are not written out, outermost first.
    pub bound: Vec<Variable>,
    pub needs: Needs,
    /// The move that is being lowered. Spans in rules do not point into the command.
    pub place: Option<String>,
    /// The longest constant range to write out.
    pub short_range: u64,
    unrolled: u64,
    control: &'a Control,
}

impl<'a> Lowering<'a> {
    /// Runs `work`. If a part is outside the method it tries again with every constant range written out,
    /// which makes `k*k for k in 1..100` linear.
    pub fn run<T>(
        setting: &'a Setting,
        control: &'a Control,
        work: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<(T, Needs)> {
        let attempt = |short_range| {
            let mut lowering = Self {
                setting,
                piles: Vec::new(),
                maxima: BTreeMap::new(),
                slots: FxHashMap::default(),
                path: Vec::new(),
                bound: Vec::new(),
                needs: Needs::default(),
                place: None,
                short_range,
                unrolled: 0,
                control,
            };
            Ok((work(&mut lowering)?, lowering.needs))
        };
        attempt(SHORT_RANGE).or_else(|error: Error| match error.kind() {
            ErrorKind::Limit => attempt(UNROLLED.most),
            _ => Err(error),
        })
    }

    /// Runs `work` where `condition` is known to hold.
    pub fn assuming<T>(&mut self, condition: Predicate, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.path.push(condition);
        let result = work(self);
        self.path.pop();
        result
    }

    /// Obliges the proof to show that evaluation never gets here with `occurs` true.
    pub fn forbid(&mut self, occurs: Predicate, fault: &str, span: &Span) {
        let reason = Error::limit(format!("{fault} can occur, and leaves the text without a meaning there"));
        let reason = self.located(reason, span);
        self.needs.fault(Predicate::all(self.path.iter().cloned().chain([occurs])), reason);
    }

    /// Points an error at its part of the claim, or names its move.
    pub fn located(&self, error: Error, span: &Span) -> Error {
        match &self.place {
            Some(place) => error.within(place),
            None => error.at(span),
        }
    }

    /// Counts one more item of a list that is written out.
    pub fn count_item(&mut self) -> Result<()> {
        self.unrolled += 1;
        UNROLLED.check(self.unrolled)?;
        self.control.check()
    }

    /// Allows a function of a whole list, whose terms grow with each item that is not a constant.
    pub fn allow_list(&mut self, list: Value) -> Result<Value> {
        let is_constant = |(guard, item): &(Predicate, Value)| {
            guard.as_constant().is_some() && matches!(item, Value::Number(term) if term.as_number().is_some())
        };
        if let Value::Items(items) = &list {
            COMBINED.check(items.iter().filter(|item| !is_constant(item)).count())?;
        }
        self.control.check().map(|()| list)
    }

    /// The terms in ascending order.
    pub fn sorted(&mut self, terms: Vec<Term>) -> Result<Vec<Term>> {
        if let Some(mut numbers) = terms.iter().map(Term::as_number).collect::<Option<Vec<_>>>() {
            numbers.sort();
            return Ok(numbers.into_iter().cloned().map(Term::number).collect());
        }
        SORTED.check(terms.len())?;
        (0..terms.len() * terms.len() / 2).try_for_each(|_| self.count_item())?;
        Ok(Term::sorted(terms))
    }
}
