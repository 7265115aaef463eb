//! Passing a bound on the number of parts to the `partitions` that it follows, which then makes no others.

use crate::expr::tree::{Clause, Comparison, Expr, Function, Logic, Node, Slot, Type};

/// Does that for each loop among some clauses. The conditions stay, so the meaning does too.
pub fn bound_partitions(clauses: &mut [Clause]) {
    for place in 0..clauses.len() {
        let [Clause::For(slot, list), later @ ..] = &mut clauses[place..] else { continue };
        let Node::Call(Function::Partitions, arguments) = &mut list.node else { continue };
        let conditions = later.iter().map_while(|clause| matches!(clause, Clause::If(_)).then(|| clause.expr()));
        // Any other condition might fail on a partition that a later bound leaves out.
        let most = conditions.flat_map(conjuncts).map_while(|condition| most_parts(condition, *slot)).min();
        if let Some(most) = most.filter(|&most| most < i64::MAX) {
            arguments.push(Expr { node: Node::Number(most.max(1)), ty: Type::Number, span: list.span.clone() });
        }
    }
}

fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match &condition.node {
        Node::Logic(Logic::And, pair) => pair.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}

/// The most parts that a condition allows, if it compares their number with a constant.
fn most_parts(condition: &Expr, partition: Slot) -> Option<i64> {
    let Node::Compare(comparison, pair) = &condition.node else { return None };
    let is_count = |side: &Expr| matches!(&side.node, Node::Call(Function::Len, list) if matches!(list[0].node, Node::Variable(slot) if slot == partition));
    let side = pair.iter().position(is_count)?;
    let bound = pair[1 - side].constant()?;
    Some(match (comparison, side) {
        (Comparison::Equal, _) | (Comparison::AtMost, 0) | (Comparison::AtLeast, 1) => bound,
        (Comparison::Less, 0) | (Comparison::Greater, 1) => bound.saturating_sub(1),
        _ => i64::MAX,
    })
}
