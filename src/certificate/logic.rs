//! Linear arithmetic on the integers, with no quantifier. The constructors work out what is constant, and nothing more.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::expr::arithmetic::compare;
use crate::expr::tree::Comparison;

/// A constant plus multiples of some summands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    /// In the order of the text. No factor is 0, and no summand stands twice.
    pub terms: Vec<(BigInt, Summand)>,
    pub constant: BigInt,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Summand {
    Name(String),
    /// Rounded down, by a divisor above 1.
    Quotient(Sum, BigInt),
    Remainder(Sum, BigInt),
    Min([Sum; 2]),
    Max([Sum; 2]),
    If(Fact, [Sum; 2]),
}

/// A condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Constant(bool),
    Compare(Comparison, [Sum; 2]),
    Not(Box<Fact>),
    All(Vec<Fact>),
    Any(Vec<Fact>),
    Iff(Box<[Fact; 2]>),
}

impl From<Summand> for Sum {
    fn from(summand: Summand) -> Self {
        Self { terms: vec![(BigInt::one(), summand)], constant: BigInt::ZERO }
    }
}

impl Sum {
    pub fn number(constant: impl Into<BigInt>) -> Self {
        Self { terms: Vec::new(), constant: constant.into() }
    }

    pub fn name(name: impl Into<String>) -> Self {
        Summand::Name(name.into()).into()
    }

    pub fn as_number(&self) -> Option<&BigInt> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn plus(&self, other: &Self) -> Self {
        let mut terms = self.terms.clone();
        for (factor, summand) in &other.terms {
            match terms.iter_mut().find(|(_, known)| known == summand) {
                Some((known, _)) => *known += factor,
                None => terms.push((factor.clone(), summand.clone())),
            }
        }
        terms.retain(|(factor, _)| !factor.is_zero());
        Self { terms, constant: &self.constant + &other.constant }
    }

    pub fn times(&self, multiplier: &BigInt) -> Self {
        let terms = self.terms.iter().filter(|_| !multiplier.is_zero());
        let terms = terms.map(|(factor, summand)| (factor * multiplier, summand.clone())).collect();
        Self { terms, constant: &self.constant * multiplier }
    }

    pub fn negated(&self) -> Self {
        self.times(&BigInt::from(-1))
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    /// The divisor must be positive.
    pub fn quotient(&self, divisor: &BigInt) -> Self {
        match self.as_number() {
            Some(number) => Self::number(number.div_floor(divisor)),
            None if divisor.is_one() => self.clone(),
            None => Summand::Quotient(self.clone(), divisor.clone()).into(),
        }
    }

    /// The modulus must be positive.
    pub fn remainder(&self, modulus: &BigInt) -> Self {
        match self.as_number() {
            Some(number) => Self::number(number.mod_floor(modulus)),
            None if modulus.is_one() => Self::default(),
            None => Summand::Remainder(self.clone(), modulus.clone()).into(),
        }
    }

    pub fn min(&self, other: &Self) -> Self {
        match self.minus(other).as_number() {
            Some(excess) => if *excess <= BigInt::ZERO { self } else { other }.clone(),
            None => Summand::Min([self.clone(), other.clone()]).into(),
        }
    }

    pub fn max(&self, other: &Self) -> Self {
        match self.minus(other).as_number() {
            Some(excess) => if *excess <= BigInt::ZERO { other } else { self }.clone(),
            None => Summand::Max([self.clone(), other.clone()]).into(),
        }
    }

    /// The terms in ascending order.
    pub fn sorted(terms: &[Self]) -> Vec<Self> {
        let mut terms = terms.to_vec();
        for place in (1..terms.len()).flat_map(|end| (0..end).rev()) {
            [terms[place], terms[place + 1]] =
                [terms[place].min(&terms[place + 1]), terms[place].max(&terms[place + 1])];
        }
        terms
    }

    pub fn choose(condition: Fact, then: Self, otherwise: Self) -> Self {
        match condition {
            _ if then == otherwise => then,
            Fact::Constant(holds) => {
                if holds {
                    then
                } else {
                    otherwise
                }
            }
            _ => Summand::If(condition, [then, otherwise]).into(),
        }
    }

    pub fn is(&self, comparison: Comparison, other: &Self) -> Fact {
        match self.minus(other).as_number() {
            Some(excess) => Fact::Constant(compare(comparison, excess, &BigInt::ZERO)),
            None => Fact::Compare(comparison, [self.clone(), other.clone()]),
        }
    }

    pub fn equals(&self, other: &Self) -> Fact {
        self.is(Comparison::Equal, other)
    }

    pub fn at_most(&self, other: &Self) -> Fact {
        self.is(Comparison::AtMost, other)
    }

    /// The same with `value` in place of a name.
    pub fn with(&self, name: &str, value: &Self) -> Self {
        let within = |sum: &Self| sum.with(name, value);
        let replaced = |summand: &Summand| match summand {
            Summand::Name(own) if own == name => value.clone(),
            Summand::Name(_) => summand.clone().into(),
            Summand::Quotient(sum, divisor) => within(sum).quotient(divisor),
            Summand::Remainder(sum, modulus) => within(sum).remainder(modulus),
            Summand::Min([one, other]) => within(one).min(&within(other)),
            Summand::Max([one, other]) => within(one).max(&within(other)),
            Summand::If(condition, [then, otherwise]) => {
                Self::choose(condition.with(name, value), within(then), within(otherwise))
            }
        };
        let start = Self::number(self.constant.clone());
        self.terms.iter().fold(start, |sum, (factor, summand)| sum.plus(&replaced(summand).times(factor)))
    }

    pub fn mentions(&self, name: &str) -> bool {
        // A name that the sum has is one that it loses.
        self.with(name, &Self::name("")) != *self
    }
}

impl std::ops::Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Constant(holds) => Self::Constant(!holds),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }
}

impl Fact {
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().flat_map(|part| if let Self::All(inner) = part { inner } else { vec![part] });
        Self::joined(parts, true, Self::All)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().flat_map(|part| if let Self::Any(inner) = part { inner } else { vec![part] });
        Self::joined(parts, false, Self::Any)
    }

    fn joined(parts: impl Iterator<Item = Self>, neutral: bool, form: fn(Vec<Self>) -> Self) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            if part == Self::Constant(!neutral) {
                return part;
            } else if part != Self::Constant(neutral) && !kept.contains(&part) {
                kept.push(part);
            }
        }
        if kept.len() > 1 { form(kept) } else { kept.pop().unwrap_or(Self::Constant(neutral)) }
    }

    pub fn iff(self, other: Self) -> Self {
        match (self, other) {
            (Self::Constant(holds), fact) | (fact, Self::Constant(holds)) => {
                if holds {
                    fact
                } else {
                    !fact
                }
            }
            (one, other) => Self::Iff(Box::new([one, other])),
        }
    }

    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        Self::any([Self::all([self.clone(), then]), Self::all([!self, otherwise])])
    }

    /// The same with `value` in place of a name.
    pub fn with(&self, name: &str, value: &Sum) -> Self {
        let within = |fact: &Self| fact.with(name, value);
        match self {
            Self::Constant(_) => self.clone(),
            Self::Compare(comparison, [left, right]) => {
                left.with(name, value).is(*comparison, &right.with(name, value))
            }
            Self::Not(inner) => !within(inner),
            Self::All(parts) => Self::all(parts.iter().map(within)),
            Self::Any(parts) => Self::any(parts.iter().map(within)),
            Self::Iff(pair) => within(&pair[0]).iff(within(&pair[1])),
        }
    }
}
