//! The plain evaluator: a walk of the tree, which says what every expression and every move means.
//!
//! It is the reference for the faster evaluators, and it words the errors. Every loop counts its steps, so that it stops
//! at a limit or when the user interrupts.

mod evaluator;
mod generators;
mod graph_moves;
mod graphs;
mod lists;
mod moves;
mod value;

pub use evaluator::{A_STEP, Evaluator, Host, NoHost};
#[cfg(feature = "jit")]
pub use generators::part_to_lower;
pub use graph_moves::{graph_options, trace_move};
pub use graphs::checked_colour;
pub use moves::{effort, options};

use super::tree::{Expr, Loops};
use crate::base::error::Result;
use evaluator::{GO_ON, STOP};
use value::Value;

/// The value of a number that needs nothing from outside, and whose variables lie in the first `slots` slots.
pub fn constant(expr: &Expr, slots: usize) -> Result<i64> {
    Evaluator::new(slots, &[], &NoHost).number(expr)
}

/// The same for a number or a list, as it would be typed.
pub fn written(expr: &Expr, slots: usize) -> Result<String> {
    Ok(Evaluator::new(slots, &[], &NoHost).value(expr)?.written())
}

/// Hands `visit` the items for each way through the loops, as they would be typed, until it says `false`.
pub fn run_loops(loops: &Loops, host: &dyn Host, visit: &mut dyn FnMut(Vec<Result<String>>) -> bool) -> Result<()> {
    let mut evaluator = Evaluator::new(loops.slots, &[], host);
    // They are as long as the user has asked for, and the host can stop them.
    evaluator.most_steps = u64::MAX;
    let flow = evaluator.run(&loops.clauses, &mut |evaluator| {
        let items = loops.items.iter().map(|item| Ok(evaluator.value(item)?.written())).collect();
        if visit(items) { GO_ON } else { STOP }
    });
    flow.map(drop)
}

/// The numbers of the one item, for each way through the loops. A list of lists gives a row for each of those.
pub fn rows(loops: &Loops) -> Result<Vec<Vec<i64>>> {
    let (mut rows, item) = (Vec::new(), &loops.items[0]);
    let numbers = |list: &Value| list.items().iter().map(Value::number).collect();
    let _ = Evaluator::new(loops.slots, &[], &NoHost).run(&loops.clauses, &mut |evaluator| {
        let value = evaluator.value(item)?;
        match item.ty.depth() {
            0 => rows.push(vec![value.number()]),
            1 => rows.push(numbers(&value)),
            _ => rows.extend(value.items().iter().map(numbers)),
        }
        GO_ON
    })?;
    Ok(rows)
}
