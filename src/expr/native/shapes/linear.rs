//! Linear expressions in rules, and how an expression changes with one variable.

use num_traits::{Signed, ToPrimitive};

use crate::expr::native::flat::build::uses;
use crate::expr::tree::{Binary, Expr, Node, Slot, Unary};

/// A constant plus a multiple of each of some unknowns, which are known by number.
pub type Linear = crate::base::linear::Linear<usize>;

impl Linear {
    /// A constant plus each of these unknowns.
    pub fn sum(constant: i64, unknowns: &[usize]) -> Self {
        Self::weighted(unknowns.iter().map(|&unknown| (unknown, 1))).plus(constant)
    }

    /// The number, if there is no unknown.
    pub fn as_small_number(&self) -> Option<i64> {
        self.as_number()?.to_i64()
    }

    /// Whether its numbers are small enough to be sure that the rules do not overflow.
    pub fn is_gentle(&self) -> bool {
        self.factors().values().chain([self.constant()]).all(|number| number.abs() <= STEEPEST.into())
    }

    /// Whether it is at least 0, if that is the same for all values of the unknowns from 0 up.
    pub fn is_natural(&self) -> Option<bool> {
        let is_natural = !self.constant().is_negative();
        self.factors().values().all(|factor| factor.is_positive() == is_natural).then_some(is_natural)
    }
}

/// Steeper slopes are not recognised, so that no sum or product of them comes near an overflow.
pub const STEEPEST: i64 = 1 << 20;

/// The constant `s` for which the expression is `s` times the variable plus something that does not read it.
pub fn slope(expr: &Expr, slot: Slot) -> Option<i64> {
    if !uses(expr, slot) {
        return Some(0);
    }
    let slope = match &expr.node {
        Node::Variable(_) if !expr.ty.is_list() => 1,
        Node::Unary(Unary::Negate, inner) => -slope(inner, slot)?,
        Node::Binary(Binary::Add, pair) => slope(&pair[0], slot)? + slope(&pair[1], slot)?,
        Node::Binary(Binary::Subtract, pair) => slope(&pair[0], slot)? - slope(&pair[1], slot)?,
        Node::Binary(Binary::Multiply, pair) => match pair[0].constant() {
            Some(factor) => slope(&pair[1], slot)?.checked_mul(factor)?,
            None => slope(&pair[0], slot)?.checked_mul(pair[1].constant()?)?,
        },
        _ => return None,
    };
    (-STEEPEST..=STEEPEST).contains(&slope).then_some(slope)
}
