//! Listing the options of a graph by its rules.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::evaluator::{Evaluator, Flow, GO_ON};
use super::moves::{at_position, in_move};
use super::value::Value;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits::MOVES;
use crate::expr::ruleset::{Ruleset, Target};
use crate::expr::tree::{Clause, Expr};
use crate::space::graphs::graph::Graph;
use crate::space::graphs::graph6;
use crate::space::graphs::vertices::Vertex;

/// Receives each option, as the graphs that it is the sum of. Unless the move is a `split` there is exactly one.
pub type Visit<'a> = dyn FnMut(&[Graph]) -> ControlFlow<()> + 'a;

/// Visits the options of a graph as the rules see it, which in a `connected` game is one component. There may be repeats.
pub fn graph_options(rules: &Ruleset, graph: &Graph, control: &Control, visit: &mut Visit) -> Flow {
    let (mut count, mut evaluator) = (0, Evaluator::new(rules.variables.len(), &[], control));
    let mut counting = |parts: &[Graph]| {
        count = MOVES.check(count + 1)?;
        Ok(visit(parts))
    };
    let flow = list(rules, graph.clone().into(), &mut evaluator, &mut counting);
    let flow = flow.map_err(|error| at_position(error, &format!("graph6 \"{}\"", graph6::write(graph))))?;
    evaluator.poll().map(|()| flow)
}

fn list(rules: &Ruleset, graph: Value, evaluator: &mut Evaluator, visit: &mut dyn FnMut(&[Graph]) -> Flow) -> Flow {
    evaluator.assign(0, graph.clone())?;
    for step in &rules.moves {
        let flow = evaluator.run(&step.clauses, &mut |evaluator| match &step.target {
            Target::Position(option) => visit(&[Rc::unwrap_or_clone(evaluator.graph(option)?)]),
            Target::Split(parts) => {
                let graph =
                    |part: &Value| if let Value::Graph(graph) = part { Some(Graph::clone(graph)) } else { None };
                visit(&evaluator.list(parts)?.items().iter().filter_map(graph).collect::<Vec<_>>())
            }
            Target::MovesOf(game) => {
                let lent = &rules.borrowed[*game];
                evaluator.lending(lent.variables.len(), |inner| list(lent, graph.clone(), inner, visit))
            }
        });
        // The values of the loops are vertices, whose places mean nothing to the user.
        if flow.map_err(|error| in_move(error, step, ""))?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    GO_ON
}

/// For each way through the clauses of one move, visits the vertices that its loops stand at and the graph that it leads to.
pub fn trace_move(
    slots: usize,
    graph: &Graph,
    (clauses, option): (&[Clause], &Expr),
    control: &Control,
    visit: &mut dyn FnMut(&mut dyn Iterator<Item = Vertex>, &Graph),
) -> Result<()> {
    let mut evaluator = Evaluator::new(slots, &[], control);
    evaluator.assign(0, graph.clone().into())?;
    let _ = evaluator.run(clauses, &mut |evaluator| {
        let option = evaluator.graph(option)?;
        let loops =
            clauses.iter().filter_map(|clause| if let Clause::For(slot, _) = clause { Some(*slot) } else { None });
        visit(&mut loops.map(|slot| evaluator.slots[slot].number() as Vertex), &option);
        GO_ON
    })?;
    evaluator.poll()
}
