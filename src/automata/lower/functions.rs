//! The functions of numbers.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

use super::lowering::Lowering;
use super::needs::Bases;
use super::value::{Value, outside};
use crate::automata::base::Base;
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::variable::Linear;
use crate::base::error::{Result, Span};
use crate::base::limits::DIGITS;
use crate::expr::arithmetic;
use crate::expr::tree::{Binary, Unary};

/// A constant of this many bits has more digits than a number may.
const MOST_BITS: u64 = DIGITS.most * 10 / 3;

impl Lowering<'_> {
    /// A function of one number.
    pub fn unary(&mut self, function: Unary, n: &Term, span: &Span) -> Result<Value> {
        let name = format!("`{function:?}`").to_lowercase();
        if matches!(function, Unary::Isqrt | Unary::Fib | Unary::Lower | Unary::Upper | Unary::Popcount) {
            self.forbid(n.is_negative(), &format!("{name} of a negative number"), span);
        }
        if function == Unary::Log2 {
            self.forbid(n.at_most(&Term::number(0)), "`log2` of a number below 1", span);
        }
        if let Some(folded) = tabulated(n, &Term::number(0), |n, _| constant_unary(function, n)) {
            return Ok(Value::Number(folded));
        }
        if matches!(function, Unary::Lower | Unary::Upper | Unary::IsFib) {
            self.needs.base(Bases::Only(Base::Fibonacci), &name);
        }
        let negated = || Term::number(0).minus(n);
        Ok(Value::Number(match function {
            Unary::Negate => negated(),
            Unary::Abs => Term::choose(&n.is_negative(), &negated(), n),
            Unary::Lower => n.lower(),
            Unary::Upper => n.lower().plus(n),
            Unary::IsFib => return Ok(Value::Condition(n.is_fibonacci())),
            _ if n.has_constant_cases() => return Err(outside(&format!("{name} of so large a constant"))),
            _ => return Err(outside(&format!("{name} of a variable"))),
        }))
    }

    /// A function of two numbers.
    pub fn binary(&mut self, function: Binary, a: &Term, b: &Term, span: &Span) -> Result<Term> {
        match function {
            Binary::Divide | Binary::Remainder => self.forbid(b.equals(&Term::number(0)), "division by zero", span),
            Binary::Power => self.forbid(b.is_negative(), "a negative power", span),
            Binary::Valuation => {
                let is_undefined = Predicate::any([a.at_most(&Term::number(0)), b.at_most(&Term::number(1))]);
                self.forbid(is_undefined, "`valuation` of a number below 1, or to a base below 2", span);
            }
            Binary::Bit => {
                let [least, _] = a.ordered(b);
                self.forbid(least.is_negative(), "`bit` of a negative number", span);
            }
            _ => {}
        }
        let result = match function {
            Binary::Add => Some(a.plus(b)),
            Binary::Subtract => Some(a.minus(b)),
            Binary::Min | Binary::Max => a.ordered(b).into_iter().nth(usize::from(function == Binary::Max)),
            Binary::Multiply => a.times(b),
            Binary::Divide => a.quotient(b),
            Binary::Remainder => a.remainder(b),
            Binary::Power if b.as_number().is_some_and(BigInt::is_one) => Some(a.clone()),
            Binary::Power => tabulated(a, b, power),
            Binary::Bit => {
                let weight = tabulated(&Term::number(2), b, power);
                weight.and_then(|weight| a.quotient(&weight)?.remainder(&Term::number(2)))
            }
            Binary::Xor => tabulated(a, b, |a, b| Some(a ^ b)).or_else(|| self.bitwise("`xor`", a, b, |a, b| a ^ b)),
            Binary::BitAnd => {
                tabulated(a, b, |a, b| Some(a & b)).or_else(|| self.bitwise("`bitand`", a, b, |a, b| a & b))
            }
            Binary::BitOr => {
                tabulated(a, b, |a, b| Some(a | b)).or_else(|| self.bitwise("`bitor`", a, b, |a, b| a | b))
            }
            Binary::Gcd => tabulated(a, b, |a, b| Some(num_integer::gcd(a.clone(), b.clone()))),
            Binary::Lcm => tabulated(a, b, |a, b| Some(num_integer::lcm(a.clone(), b.clone()))),
            Binary::Valuation => {
                tabulated(a, b, |a, b| Some(arithmetic::binary(function, a.to_i64()?, b.to_i64()?).unwrap_or(0).into()))
            }
        };
        let result = result.ok_or_else(|| match function {
            _ if a.has_constant_cases() && b.has_constant_cases() => DIGITS.exceeded(),
            Binary::Multiply => outside("a product of two variables"),
            Binary::Divide | Binary::Remainder => outside("division by a variable"),
            Binary::Power => outside("a power with a variable in it"),
            Binary::Bit => outside("`bit` at a variable place"),
            _ => outside(&format!("`{function:?}` of a variable").to_lowercase()),
        })?;
        if result.as_number().is_some_and(|number| number.bits() > MOST_BITS) {
            return Err(DIGITS.exceeded());
        }
        Ok(result)
    }

    fn bitwise(&mut self, name: &str, a: &Term, b: &Term, function: fn(bool, bool) -> bool) -> Option<Term> {
        self.needs.base(Bases::Bitwise, name);
        Some(a.bitwise(b, function))
    }
}

/// Any function is within the method when its arguments take only a few constant values.
fn tabulated(a: &Term, b: &Term, function: impl Fn(&BigInt, &BigInt) -> Option<BigInt>) -> Option<Term> {
    if !a.has_constant_cases() || !b.has_constant_cases() {
        return None;
    }
    let mut is_whole = true;
    let term = a.combine(b, |cases, a, b| match function(a.constant(), b.constant()) {
        Some(result) => cases.always(Linear::number(result)),
        None => is_whole = false,
    });
    is_whole.then_some(term)
}

/// The result, or `None` if it is too large. Where the function has none, which is forbidden, this is 0.
fn constant_unary(function: Unary, n: &BigInt) -> Option<BigInt> {
    match (function, n.to_i64().map(|n| arithmetic::unary(function, n))) {
        (_, Some(Ok(result))) => Some(result.into()),
        (Unary::Fib, Some(Err(arithmetic::Fault::Overflow))) => {
            let steps = n.to_u64().filter(|&steps| steps <= MOST_BITS)?;
            Some((0..steps).fold((BigInt::ZERO, BigInt::one()), |(a, b), _| (b.clone(), a + b)).0)
        }
        (_, None | Some(Err(arithmetic::Fault::Overflow))) => None,
        (_, Some(Err(_))) => Some(BigInt::ZERO),
    }
}

/// The power, or `None` if it is too large. For a negative exponent, which is forbidden, this is 0.
pub fn power(base: &BigInt, exponent: &BigInt) -> Option<BigInt> {
    if exponent.is_negative() {
        return Some(BigInt::ZERO);
    }
    let exponent =
        exponent.to_u32().filter(|&exponent| base.bits().saturating_sub(1) * u64::from(exponent) <= MOST_BITS)?;
    Some(base.pow(exponent))
}
