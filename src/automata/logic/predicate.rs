//! Statements with free variables, in the few forms that automata decide.

use std::ops::Not;
use std::sync::Arc;

use num_integer::Integer;
use num_traits::Zero;

use super::spelling::Spelling;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::variable::{Linear, Variable};

/// A statement about variables. Copies share their parts, and a shared part is compiled once.
#[derive(Clone, Debug)]
pub struct Predicate(Arc<Form>);

/// The forms of a [`Predicate`].
#[derive(Debug)]
pub enum Form {
    /// True or false.
    Constant(bool),
    /// The sum is 0.
    Zero(Linear),
    /// The sum is at most 0.
    AtMostZero(Linear),
    /// The sum is a multiple of this number.
    Multiple(Linear, u64),
    /// Each bit of the third variable is this entry of the table for the bits of the first two. Entry 0, 0 is false.
    Bitwise([[bool; 2]; 2], [Variable; 3]),
    /// The second variable has the digits of the first, and then a 0.
    Shifted([Variable; 2]),
    /// The variable is 0, or its digits are a 1 and then zeros.
    Weight(Variable),
    /// In this radix, the digits of the variables spell this.
    Spelled(u8, Spelling, Vec<Variable>),
    /// The automaton accepts these variables.
    Accepted(Automaton, Vec<Variable>),
    /// The opposite.
    Not(Predicate),
    /// All hold.
    All(Vec<Predicate>),
    /// At least one holds.
    Any(Vec<Predicate>),
    /// One holds and the other does not.
    Differ([Predicate; 2]),
    /// It holds for some values of the variables.
    Exists(Vec<Variable>, Predicate),
}

impl From<Form> for Predicate {
    fn from(form: Form) -> Self {
        Self(Arc::new(form))
    }
}

impl From<bool> for Predicate {
    fn from(holds: bool) -> Self {
        Form::Constant(holds).into()
    }
}

impl Not for Predicate {
    type Output = Self;

    fn not(self) -> Self {
        match self.form() {
            Form::Constant(holds) => (!holds).into(),
            Form::Not(inner) => inner.clone(),
            Form::AtMostZero(sum) => Self::at_most(Linear::number(1), sum.clone()),
            _ => Form::Not(self).into(),
        }
    }
}

impl Predicate {
    /// Its outermost form.
    pub fn form(&self) -> &Form {
        &self.0
    }

    /// The same for all copies, and different for every other predicate that lives.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }

    /// Whether there is another copy.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// Its truth, if that is plain without an automaton.
    pub fn as_constant(&self) -> Option<bool> {
        match self.form() {
            Form::Constant(holds) => Some(*holds),
            _ => None,
        }
    }

    /// `left = right`.
    pub fn equal(left: impl Into<Linear>, right: impl Into<Linear>) -> Self {
        let difference = left.into() - right.into();
        match difference.as_number() {
            Some(number) => number.is_zero().into(),
            None => Form::Zero(difference).into(),
        }
    }

    /// `left <= right`.
    pub fn at_most(left: impl Into<Linear>, right: impl Into<Linear>) -> Self {
        let excess = left.into() - right.into();
        if (-excess.clone()).is_never_negative() {
            return true.into();
        }
        if excess.clone().plus(-1).is_never_negative() {
            return false.into();
        }
        Form::AtMostZero(excess).into()
    }

    /// `left < right`.
    pub fn less(left: impl Into<Linear>, right: impl Into<Linear>) -> Self {
        Self::at_most(left.into().plus(1), right)
    }

    /// `sum % modulus = 0`, for a positive modulus.
    pub fn multiple(sum: Linear, modulus: u64) -> Self {
        match sum.as_number() {
            Some(number) => number.is_multiple_of(&modulus.into()).into(),
            None => Form::Multiple(sum, modulus).into(),
        }
    }

    /// The variables are in ascending order.
    pub fn ascending(variables: &[Variable]) -> Self {
        Self::all(variables.windows(2).map(|pair| Self::at_most(pair[0], pair[1])))
    }

    /// All of the parts hold.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, true, Form::All)
    }

    /// At least one of the parts holds.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, false, Form::Any)
    }

    /// Both hold.
    pub fn and(&self, other: Self) -> Self {
        Self::all([self.clone(), other])
    }

    /// Exactly one of the two holds.
    pub fn differs(self, other: Self) -> Self {
        match (self.as_constant(), other.as_constant()) {
            (Some(false), _) => other,
            (Some(true), _) => !other,
            (None, Some(_)) => other.differs(self),
            (None, None) => Form::Differ([self, other]).into(),
        }
    }

    /// `then` where this holds, and `otherwise` elsewhere.
    pub fn choose(&self, then: Self, otherwise: Self) -> Self {
        Self::any([self.and(then), (!self.clone()).and(otherwise)])
    }

    /// Some values of the variables make `body` hold.
    pub fn exists(variables: Vec<Variable>, body: Self) -> Self {
        if variables.is_empty() || body.as_constant().is_some() { body } else { Form::Exists(variables, body).into() }
    }

    /// Statements that all hold exactly where this one does, as many as its form shows.
    pub fn conjuncts(&self) -> Vec<Self> {
        let mut seen = rustc_hash::FxHashSet::default();
        let (mut pending, mut found) = (vec![(self, true)], Vec::new());
        while let Some((predicate, holds)) = pending.pop() {
            if !seen.insert((predicate.address(), holds)) {
                continue;
            }
            match (predicate.form(), holds) {
                (Form::All(parts), true) | (Form::Any(parts), false) => {
                    pending.extend(parts.iter().rev().map(|part| (part, holds)));
                }
                (Form::Not(inner), _) => pending.push((inner, !holds)),
                (_, true) => found.push(predicate.clone()),
                (_, false) => found.push(!predicate.clone()),
            }
        }
        found
    }

    /// Joins parts by a connective that ignores the constant `neutral`, and that its opposite decides.
    fn joined(parts: impl IntoIterator<Item = Self>, neutral: bool, form: fn(Vec<Self>) -> Form) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part.as_constant() {
                Some(holds) if holds == neutral => {}
                Some(_) => return part,
                None => kept.push(part),
            }
        }
        match kept.len() {
            0 => neutral.into(),
            1 => kept.remove(0),
            _ => form(kept).into(),
        }
    }
}
