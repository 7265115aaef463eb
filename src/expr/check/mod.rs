//! The type checker: from what was typed to a tree in which every name is resolved.

mod calls;
mod checker;
mod definition;
mod graphs;
mod operators;
mod part_bound;
mod types;

pub use checker::Scope;
pub use definition::{check_definition, instantiate, instantiate_built_in};

use super::tree::{Formula, Loops};
use crate::base::error::Result;
use crate::syntax::tree::{Clause, Expression};
use checker::Checker;

/// An expression that must be a condition.
pub fn condition(expression: &Expression, scope: &mut dyn Scope) -> Result<Formula> {
    let mut checker = Checker::for_query(scope);
    let root = checker.condition(expression)?;
    Ok(Formula { root, variables: checker.variables })
}

/// An expression that must be a number. A condition counts as 1 or 0.
pub fn number(expression: &Expression, scope: &mut dyn Scope) -> Result<Formula> {
    let mut checker = Checker::for_query(scope);
    let root = checker.number(expression)?;
    Ok(Formula { root, variables: checker.variables })
}

/// Clauses that see nothing from outside, and some numbers or lists in their variables.
pub fn loops(clauses: &[Clause], items: &[Expression]) -> Result<Loops> {
    let mut checker = Checker::for_rules();
    Ok(Loops { clauses: checker.clauses(clauses)?, items: checker.expressions(items)?, slots: checker.variables.len() })
}
