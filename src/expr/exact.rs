//! Arithmetic and logic at any size, for the columns of a result that do not fit 64 bits, as counts may not.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::arithmetic::{Fault, compare};
use super::tree::{Binary, Expr, Logic, Node, Unary};
use crate::base::error::{Error, Result};
use crate::base::limits;

/// The value of a number, or 1 or 0 for a condition. Lists and number theory stop at 64 bits, so they overflow.
pub fn value(expr: &Expr, fields: &[BigInt]) -> Result<BigInt> {
    compound(expr, fields).map_err(|error| error.at(&expr.span))
}

fn compound(expr: &Expr, fields: &[BigInt]) -> Result<BigInt> {
    let number = |expr: &Expr| value(expr, fields);
    let holds = |expr: &Expr| number(expr).map(|number| !number.is_zero());
    Ok(match &expr.node {
        Node::Number(number) => (*number).into(),
        Node::Big(number) => number.clone(),
        Node::Field(index) => fields[*index].clone(),
        Node::Unary(Unary::Negate, operand) => -number(operand)?,
        Node::Unary(Unary::Abs, operand) => number(operand)?.abs(),
        Node::Binary(function, pair) => binary(*function, number(&pair[0])?, number(&pair[1])?)?,
        Node::Compare(comparison, pair) => compare(*comparison, number(&pair[0])?, number(&pair[1])?).into(),
        Node::Not(operand) => (!holds(operand)?).into(),
        Node::Logic(connective, pair) => match (connective, holds(&pair[0])?) {
            (Logic::And, false) => false.into(),
            (Logic::Or, true) | (Logic::Implies, false) => true.into(),
            (Logic::Iff, left) => (left == holds(&pair[1])?).into(),
            _ => holds(&pair[1])?.into(),
        },
        Node::If(parts) => number(&parts[if holds(&parts[0])? { 1 } else { 2 }])?,
        _ => return Err(Fault::Overflow.into()),
    })
}

fn binary(function: Binary, a: BigInt, b: BigInt) -> Result<BigInt> {
    let require_digits = |bits: u64| limits::DIGITS.check(bits / 10 * 3);
    Ok(match function {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => require_digits(a.bits() + b.bits()).map(|_| a * b)?,
        Binary::Divide | Binary::Remainder if b.is_zero() => return Err(Fault::DivisionByZero.into()),
        Binary::Divide => a.div_floor(&b),
        Binary::Remainder => a.mod_floor(&b),
        Binary::Power if b.is_negative() => return Err(Fault::NegativePower.into()),
        Binary::Power => {
            let exponent = b.to_u32().ok_or_else(|| Error::from(Fault::Overflow))?;
            require_digits(a.bits().saturating_sub(1) * u64::from(exponent)).map(|_| a.pow(exponent))?
        }
        Binary::Xor => a ^ b,
        Binary::BitAnd => a & b,
        Binary::BitOr => a | b,
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::Gcd => a.gcd(&b),
        Binary::Lcm => a.lcm(&b),
        Binary::Bit | Binary::Valuation => return Err(Fault::Overflow.into()),
    })
}
