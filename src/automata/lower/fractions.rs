//! A rational function of `t1, t2, ...` as a sum of terms `c t^a / (1 - t^b)(1 - t^b')...`.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::value::outside;
use crate::base::error::{Error, Result};
use crate::base::limits::{DIGITS, STRATEGY_TERMS};
use crate::expr::tree::{Binary, Expr, Node, Unary};

/// The highest power of anything but a single product of the variables and a constant.
const MOST_POWER: u32 = 64;

/// One term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    /// The numerator of its constant, which is not 0.
    pub factor: BigInt,
    /// The denominator of its constant, which is positive.
    pub divisor: BigInt,
    /// The power of each variable.
    pub exponents: Vec<BigInt>,
    /// The `b` of each denominator `1 - t^b`. None is all zeros.
    pub periods: Vec<Vec<BigInt>>,
}

impl Fraction {
    fn constant(factor: BigInt, axes: usize) -> Self {
        Self { factor, divisor: BigInt::one(), exponents: vec![BigInt::ZERO; axes], periods: Vec::new() }
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            factor: &self.factor * &other.factor,
            divisor: &self.divisor * &other.divisor,
            exponents: self.exponents.iter().zip(&other.exponents).map(|(a, b)| a + b).collect(),
            periods: [&self.periods[..], &other.periods].concat(),
        }
    }

    /// One over its constant and its powers, without its denominators.
    fn inverse(&self) -> Self {
        let (factor, divisor) = (&self.divisor * self.factor.signum(), self.factor.abs());
        Self { factor, divisor, exponents: self.exponents.iter().map(|own| -own).collect(), periods: Vec::new() }
    }
}

/// The terms of `expr`, in which field `i` is variable `i` of `axes`, and `/` is exact.
pub fn fractions(expr: &Expr, axes: usize) -> Result<Vec<Fraction>> {
    Expander { axes }.sum(expr)
}

struct Expander {
    axes: usize,
}

impl Expander {
    fn constant(&self, number: impl Into<BigInt>) -> Vec<Fraction> {
        vec![Fraction::constant(number.into(), self.axes)]
    }

    fn sum(&self, expr: &Expr) -> Result<Vec<Fraction>> {
        self.terms(expr).and_then(collected).map_err(|error| error.at(&expr.span))
    }

    fn terms(&self, expr: &Expr) -> Result<Vec<Fraction>> {
        match &expr.node {
            Node::Number(number) => Ok(self.constant(*number)),
            Node::Big(number) => Ok(self.constant(number.clone())),
            Node::Field(axis) => {
                let mut variable = self.constant(1);
                variable[0].exponents[*axis] = BigInt::one();
                Ok(variable)
            }
            Node::Unary(Unary::Negate, inner) => product(&self.sum(inner)?, &self.constant(-1)),
            Node::Binary(Binary::Add, pair) => Ok([self.sum(&pair[0])?, self.sum(&pair[1])?].concat()),
            Node::Binary(Binary::Subtract, pair) => {
                Ok([self.sum(&pair[0])?, product(&self.sum(&pair[1])?, &self.constant(-1))?].concat())
            }
            Node::Binary(Binary::Multiply, pair) => product(&self.sum(&pair[0])?, &self.sum(&pair[1])?),
            Node::Binary(Binary::Divide, pair) => product(&self.sum(&pair[0])?, &self.reciprocal(&pair[1])?),
            Node::Binary(Binary::Power, pair) => self.power(&pair[0], self.exponent(&pair[1])?),
            _ => Err(Error::input("a strategy has only numbers, the variables, `+`, `-`, `*`, `/` and `^`")),
        }
    }

    /// One over `expr`, factor by factor.
    fn reciprocal(&self, expr: &Expr) -> Result<Vec<Fraction>> {
        match &expr.node {
            Node::Unary(Unary::Negate, inner) => product(&self.reciprocal(inner)?, &self.constant(-1)),
            Node::Binary(Binary::Multiply, pair) => product(&self.reciprocal(&pair[0])?, &self.reciprocal(&pair[1])?),
            Node::Binary(Binary::Divide, pair) => {
                // This refuses a quotient by 0, which turning it over would hide.
                self.reciprocal(&pair[1])?;
                product(&self.reciprocal(&pair[0])?, &self.sum(&pair[1])?)
            }
            Node::Binary(Binary::Power, pair) => {
                self.sum(expr)?;
                self.power(&pair[0], -self.exponent(&pair[1])?)
            }
            _ => self.reciprocal_of_factor(&self.sum(expr)?).map_err(|error| error.at(&expr.span)),
        }
    }

    fn reciprocal_of_factor(&self, terms: &[Fraction]) -> Result<Vec<Fraction>> {
        let refusal = || outside("a denominator that is not written as a product of factors like `1-t1^2*t2`");
        match terms {
            [] => Err(Error::input("division by zero")),
            _ if terms.iter().any(|term| !term.periods.is_empty()) => Err(refusal()),
            [only] => Ok(vec![only.inverse()]),
            [first, second] => {
                // The factor is `first * (1 + ratio)`, and `1/(1 + t^b)` is `(1 - t^b)/(1 - t^2b)`.
                let (mut inverse, ratio) = (first.inverse(), second.times(&first.inverse()));
                if ratio.factor == -&ratio.divisor {
                    inverse.periods.push(ratio.exponents);
                    return Ok(vec![inverse]);
                }
                if ratio.factor != ratio.divisor {
                    return Err(refusal());
                }
                inverse.periods.push(ratio.exponents.iter().map(|own| 2 * own).collect());
                Ok([vec![inverse.clone()], product(&[inverse.times(&ratio)], &self.constant(-1))?].concat())
            }
            _ => Err(refusal()),
        }
    }

    fn exponent(&self, expr: &Expr) -> Result<BigInt> {
        match &self.sum(expr)?[..] {
            [] => Ok(BigInt::ZERO),
            [only] if *only == Fraction::constant(only.factor.clone(), self.axes) => Ok(only.factor.clone()),
            _ => Err(Error::input("an exponent must be an integer").at(&expr.span)),
        }
    }

    fn power(&self, base: &Expr, exponent: BigInt) -> Result<Vec<Fraction>> {
        let base = if exponent.is_negative() { self.reciprocal(base)? } else { self.sum(base)? };
        let exponent = exponent.abs();
        match &base[..] {
            [only] if only.periods.is_empty() => {
                let raised = |number: &BigInt| match exponent.to_u32() {
                    _ if number.abs().is_one() => Ok(number.pow(exponent.is_odd().into())),
                    Some(small) if u64::from(small) * (number.bits() - 1) <= 4 * DIGITS.most => Ok(number.pow(small)),
                    _ => Err(DIGITS.exceeded()),
                };
                let exponents = only.exponents.iter().map(|own| own * &exponent).collect();
                Ok(vec![Fraction {
                    factor: raised(&only.factor)?,
                    divisor: raised(&only.divisor)?,
                    exponents,
                    periods: Vec::new(),
                }])
            }
            _ => {
                let times = exponent
                    .to_u32()
                    .filter(|&times| times <= MOST_POWER)
                    .ok_or_else(|| outside("so high a power of a sum"))?;
                (0..times).try_fold(self.constant(1), |power, _| product(&power, &base))
            }
        }
    }
}

fn product(left: &[Fraction], right: &[Fraction]) -> Result<Vec<Fraction>> {
    STRATEGY_TERMS.check(left.len() * right.len())?;
    collected(left.iter().flat_map(|left| right.iter().map(|right| left.times(right))).collect())
}

/// Adds up the terms that differ only in their constants, and drops those that come to 0.
fn collected(terms: Vec<Fraction>) -> Result<Vec<Fraction>> {
    let mut constants = BTreeMap::new();
    for Fraction { factor, divisor, exponents, mut periods } in terms {
        periods.sort();
        let (sum, under) = constants.entry((periods, exponents)).or_insert((BigInt::ZERO, BigInt::one()));
        (*sum, *under) = (&*sum * &divisor + factor * &*under, &*under * divisor);
    }
    STRATEGY_TERMS.check(constants.len())?;
    let reduced = |((periods, exponents), (factor, divisor)): (_, (BigInt, BigInt))| {
        let common = factor.gcd(&divisor);
        Fraction { factor: factor / &common, divisor: divisor / common, exponents, periods }
    };
    Ok(constants.into_iter().map(reduced).filter(|term| !term.factor.is_zero()).collect())
}
