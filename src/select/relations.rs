//! The linear relations among fields that a condition implies. They narrow a scan.

use std::cmp::max_by_key;

use num_traits::ToPrimitive;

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
        let alike = second.iter().filter(|other| other.factors() == one.factors());
        Some(max_by_key(alike.min_by_key(|other| other.constant())?, one, |relation| relation.constant()).clone())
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
        Some((larger.clone()? - smaller.clone()?).plus(-gap))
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
        Node::Number(number) => Some(Relation::number(*number)),
        Node::Field(_) => mentions.field_of(expr).map(Relation::from),
        Node::Unary(Unary::Negate, operand) => Some(-linear(operand, mentions)?),
        Node::Binary(operator, operands) => {
            let (left, right) = (linear(&operands[0], mentions)?, linear(&operands[1], mentions)?);
            match operator {
                Binary::Add => Some(left + right),
                Binary::Subtract => Some(left - right),
                Binary::Multiply => left.product(&right),
                Binary::Power => {
                    let (base, exponent) = (left.as_number()?.to_i128()?, right.as_number()?.to_u32()?);
                    base.checked_pow(exponent).map(Relation::number)
                }
                _ => None,
            }
        }
        _ => None,
    }
}
