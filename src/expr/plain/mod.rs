//! The plain evaluator: a walk of the tree, which says what every expression and every move means.
//!
//! It is the reference for the faster evaluators, and it words the errors. Every loop counts its steps, so that it stops
//! at a limit or when the user interrupts.

mod evaluator;
mod generators;
mod lists;
mod moves;
mod value;

pub use evaluator::{A_STEP, Evaluator, Host, NoHost};
pub use moves::{effort, options};

use super::tree::Expr;
use crate::base::error::Result;

/// The value of a number that needs nothing from outside, and whose variables lie in the first `slots` slots.
pub fn constant(expr: &Expr, slots: usize) -> Result<i64> {
    Evaluator::new(slots, &[], &NoHost).number(expr)
}
