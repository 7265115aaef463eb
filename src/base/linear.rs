//! Sums of variables with constant factors.

use std::collections::BTreeMap;
use std::ops::{Add, Neg, Sub};

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

/// A constant plus a multiple of each of some variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Linear<Variable> {
    /// None is zero.
    factors: BTreeMap<Variable, BigInt>,
    constant: BigInt,
}

impl<Variable: Copy + Ord> Linear<Variable> {
    /// A constant.
    pub fn number(constant: impl Into<BigInt>) -> Self {
        Self { factors: BTreeMap::new(), constant: constant.into() }
    }

    /// The sum of these variables, each times its factor.
    pub fn weighted<F: Into<BigInt>>(terms: impl IntoIterator<Item = (Variable, F)>) -> Self {
        terms
            .into_iter()
            .fold(Self::default(), |sum, (variable, factor)| sum + Self::from(variable).times(&factor.into()))
    }

    /// The variables in their order, each with its factor.
    pub fn factors(&self) -> &BTreeMap<Variable, BigInt> {
        &self.factors
    }

    /// The value where every variable is 0.
    pub fn constant(&self) -> &BigInt {
        &self.constant
    }

    /// The value, if it depends on no variable.
    pub fn as_number(&self) -> Option<&BigInt> {
        self.factors.is_empty().then_some(&self.constant)
    }

    /// The variable, if that is all there is.
    pub fn as_variable(&self) -> Option<Variable> {
        let (&variable, factor) = self.factors.first_key_value()?;
        (self.factors.len() == 1 && factor.is_one() && self.constant.is_zero()).then_some(variable)
    }

    /// Whether no values of the variables, from 0 up, make it negative.
    pub fn is_never_negative(&self) -> bool {
        !self.constant.is_negative() && self.factors.values().all(Signed::is_positive)
    }

    /// The product, if either side is a number.
    pub fn product(&self, other: &Self) -> Option<Self> {
        match self.as_number() {
            Some(number) => Some(other.times(number)),
            None => Some(self.times(other.as_number()?)),
        }
    }

    /// The product with a constant.
    pub fn times(&self, multiplier: &BigInt) -> Self {
        if multiplier.is_zero() {
            return Self::default();
        }
        let factors = self.factors.iter().map(|(&variable, factor)| (variable, factor * multiplier)).collect();
        Self { factors, constant: &self.constant * multiplier }
    }

    /// The sum with a constant.
    pub fn plus(mut self, amount: impl Into<BigInt>) -> Self {
        self.constant += amount.into();
        self
    }
}

impl<Variable: Copy + Ord> Default for Linear<Variable> {
    fn default() -> Self {
        Self::number(0)
    }
}

impl<Variable: Copy + Ord> From<Variable> for Linear<Variable> {
    fn from(variable: Variable) -> Self {
        Self { factors: BTreeMap::from([(variable, BigInt::one())]), constant: BigInt::ZERO }
    }
}

impl<Variable: Copy + Ord> Add for Linear<Variable> {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        for (variable, factor) in other.factors {
            *self.factors.entry(variable).or_default() += factor;
        }
        self.factors.retain(|_, factor| !factor.is_zero());
        self.plus(other.constant)
    }
}

impl<Variable: Copy + Ord> Neg for Linear<Variable> {
    type Output = Self;

    fn neg(self) -> Self {
        self.times(&BigInt::from(-1))
    }
}

impl<Variable: Copy + Ord> Sub for Linear<Variable> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}
