//! The linear relations among fields that a condition implies. They narrow a scan.

use super::computed::Mentions;
use crate::expr::tree::{Binary, Comparison, Expr, Function, Logic, Node, Unary};
use crate::space::bounds::Relation;

/// The linear relations that hold wherever a condition does.
pub fn implied(condition: &Expr, mentions: &Mentions) -> Vec<Relation> {
    implied_if(condition, true, mentions)
}

fn implied_if(condition: &Expr, holds: bool, mentions: &Mentions) -> Vec<Relation> {
    match &condition.node {
        Node::Not(inner) => implied_if(inner, !holds, mentions),
        Node::Compare(comparison, operands) => {
            let comparison = if holds { *comparison } else { opposite(*comparison) };
            compared(comparison, [&operands[0], &operands[1]], mentions)
        }
        Node::Call(Function::In, operands) if holds => within(&operands[0], &operands[1], mentions),
        Node::Logic(logic @ (Logic::And | Logic::Or), operands) => {
            let [first, second] = operands.each_ref().map(|operand| implied_if(operand, holds, mentions));
            match (*logic == Logic::And) == holds {
                true => [first, second].concat(),
                false => either(&first, &second),
            }
        }
        _ => Vec::new(),
    }
}

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::Unequal,
        Comparison::Unequal => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::Less,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtMost => Comparison::Greater,
    }
}

/// What holds if all of `first` does, or all of `second`: the weaker of each two that differ only in their constants.
fn either(first: &[Relation], second: &[Relation]) -> Vec<Relation> {
    let weaker = |one: &Relation| {
        let alike = second.iter().filter(|other| other.terms == one.terms);
        let constant = alike.map(|other| other.constant).min()?.max(one.constant);
        Some(Relation { terms: one.terms.clone(), constant })
    };
    first.iter().filter_map(weaker).collect()
}

/// The relations that `item in list` comes to.
fn within(item: &Expr, list: &Expr, mentions: &Mentions) -> Vec<Relation> {
    match &list.node {
        Node::Range(ends) => {
            [[&ends[0], item], [item, &ends[1]]].map(|pair| compared(Comparison::AtMost, pair, mentions)).concat()
        }
        Node::List(members) => {
            let cases = members.iter().map(|member| compared(Comparison::Equal, [item, member], mentions));
            cases.reduce(|first, second| either(&first, &second)).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

/// The parts of a condition that `and` joins at its top, as far as the first that may divide by zero.
///
/// Leaving out the rows that a later part rejects would hide that error.
pub fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    fn gather<'a>(expr: &'a Expr, parts: &mut Vec<&'a Expr>) {
        match &expr.node {
            Node::Logic(Logic::And, operands) => operands.iter().for_each(|operand| gather(operand, parts)),
            _ => parts.push(expr),
        }
    }
    let may_divide_by_zero = |node: &Node| match node {
        Node::Binary(Binary::Divide | Binary::Remainder, operands) => {
            operands[1].constant().is_none_or(|divisor| divisor == 0)
        }
        _ => false,
    };
    let mut parts = Vec::new();
    gather(condition, &mut parts);
    parts.into_iter().take_while(|part| !part.contains(&may_divide_by_zero)).collect()
}

/// The relations that a comparison comes to, if both sides are linear.
fn compared(comparison: Comparison, operands: [&Expr; 2], mentions: &Mentions) -> Vec<Relation> {
    let [left, right] = operands.map(|operand| linear(operand, mentions));
    // `larger - smaller - gap` is at least 0.
    let exceeds = |larger: &Option<Relation>, smaller: &Option<Relation>, gap: i128| {
        let mut relation = sum(larger.clone()?, scaled(smaller.clone()?, -1)?)?;
        relation.constant = relation.constant.checked_sub(gap)?;
        Some(relation)
    };
    let found = match comparison {
        Comparison::Equal => [exceeds(&left, &right, 0), exceeds(&right, &left, 0)],
        Comparison::AtLeast => [exceeds(&left, &right, 0), None],
        Comparison::Greater => [exceeds(&left, &right, 1), None],
        Comparison::AtMost => [exceeds(&right, &left, 0), None],
        Comparison::Less => [exceeds(&right, &left, 1), None],
        Comparison::Unequal => [None, None],
    };
    found.into_iter().flatten().collect()
}

/// An expression as a sum of multiples of fields, if it is one.
fn linear(expr: &Expr, mentions: &Mentions) -> Option<Relation> {
    match &expr.node {
        Node::Number(number) => Some(Relation { terms: Vec::new(), constant: (*number).into() }),
        Node::Field(_) => Some(Relation { terms: vec![(mentions.field_of(expr)?, 1)], constant: 0 }),
        Node::Unary(Unary::Negate, operand) => scaled(linear(operand, mentions)?, -1),
        Node::Binary(operator, operands) => {
            let (left, right) = (linear(&operands[0], mentions)?, linear(&operands[1], mentions)?);
            match operator {
                Binary::Add => sum(left, right),
                Binary::Subtract => sum(left, scaled(right, -1)?),
                Binary::Multiply if left.terms.is_empty() => scaled(right, left.constant),
                Binary::Multiply if right.terms.is_empty() => scaled(left, right.constant),
                Binary::Power if left.terms.is_empty() && right.terms.is_empty() => {
                    Some(Relation { constant: left.constant.checked_pow(right.constant.try_into().ok()?)?, ..left })
                }
                _ => None,
            }
        }
        _ => None,
    }
}

fn scaled(relation: Relation, factor: i128) -> Option<Relation> {
    let term = |(field, coefficient): (_, i128)| Some((field, coefficient.checked_mul(factor)?));
    Some(Relation {
        terms: relation.terms.into_iter().map(term).collect::<Option<_>>()?,
        constant: relation.constant.checked_mul(factor)?,
    })
}

fn sum(mut left: Relation, right: Relation) -> Option<Relation> {
    for (field, coefficient) in right.terms {
        match left.terms.iter_mut().find(|(known, _)| *known == field) {
            Some((_, own)) => *own = own.checked_add(coefficient)?,
            None => left.terms.push((field, coefficient)),
        }
    }
    left.terms.retain(|&(_, coefficient)| coefficient != 0);
    left.constant = left.constant.checked_add(right.constant)?;
    Some(left)
}
