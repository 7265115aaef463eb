//! Making and rewriting expressions. They carry no span, since every message comes from the plain evaluator.

use crate::expr::tree::{Binary, Comparison, Expr, Node, Slot, Type};

/// A node with its type.
pub fn typed(node: Node, ty: Type) -> Expr {
    Expr { node, ty, span: 0..0 }
}

/// A constant.
pub fn number(number: i64) -> Expr {
    typed(Node::Number(number), Type::Number)
}

/// A variable that holds a number.
pub fn variable(slot: Slot) -> Expr {
    typed(Node::Variable(slot), Type::Number)
}

/// A list of numbers.
pub fn numbers(items: Vec<Expr>) -> Expr {
    typed(Node::List(items), Type::Number.list())
}

/// A function of two numbers.
pub fn binary(function: Binary, left: Expr, right: Expr) -> Expr {
    typed(Node::Binary(function, Box::new([left, right])), Type::Number)
}

/// A comparison of two numbers.
pub fn compare(comparison: Comparison, left: Expr, right: Expr) -> Expr {
    typed(Node::Compare(comparison, Box::new([left, right])), Type::Condition)
}

/// Whether evaluating this costs nothing and cannot fail, so that it may be copied or dropped.
pub fn is_atom(expr: &Expr) -> bool {
    match &expr.node {
        Node::Number(_) | Node::Variable(_) => true,
        Node::List(items) => items.iter().all(is_atom),
        _ => false,
    }
}

/// Whether the expression reads this variable.
pub fn uses(expr: &Expr, slot: Slot) -> bool {
    expr.contains(&|node| matches!(node, Node::Variable(used) if *used == slot))
}

/// The number of nodes.
pub fn size(expr: &Expr) -> usize {
    1 + expr.children().into_iter().map(size).sum::<usize>()
}

/// Whether two expressions of arithmetic are written alike.
pub fn are_alike(left: &Expr, right: &Expr) -> bool {
    let same_node = match (&left.node, &right.node) {
        (Node::Number(a), Node::Number(b)) => a == b,
        (Node::Variable(a), Node::Variable(b)) => a == b,
        (Node::Unary(a, _), Node::Unary(b, _)) => a == b,
        (Node::Binary(a, _), Node::Binary(b, _)) => a == b,
        _ => false,
    };
    same_node && left.children().into_iter().zip(right.children()).all(|(a, b)| are_alike(a, b))
}

/// Puts `value` wherever the expression reads a variable.
pub fn substitute(expr: &mut Expr, slot: Slot, value: &Expr) {
    match expr.node {
        Node::Variable(used) if used == slot => expr.node = value.node.clone(),
        _ => expr.children_mut().into_iter().for_each(|child| substitute(child, slot, value)),
    }
}

/// A copy with a constant in place of a variable.
pub fn at(expr: &Expr, slot: Slot, value: i64) -> Expr {
    let mut copy = expr.clone();
    substitute(&mut copy, slot, &number(value));
    copy
}
