//! Deciding whether a move is allowed, for a whole family of positions and options at once.
//!
//! A family is given by unknowns that may be any whole numbers from 0. For example, "a split into unequal heaps" is the
//! heaps `1+u` and `2+u+v`. Everything here gives `None` unless the answer is the same throughout the family.

use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::linear::Linear;
use crate::expr::native::flat::FlatMove;
use crate::expr::tree::{Binary, Clause, Comparison, Expr, Logic, Node, Slot, Unary};

/// A move whose option is linear in the piles and in the variables of its loops. Each unknown is numbered by its slot.
pub struct LinearMove<'m> {
    step: &'m FlatMove,
    /// The variables of the loops.
    pub loops: Vec<Slot>,
    /// The piles of the option, or the heaps of its parts.
    pub option: Vec<Linear>,
}

impl<'m> LinearMove<'m> {
    /// The move, if it is linear. The position has so many piles.
    pub fn new(step: &'m FlatMove, piles: usize) -> Option<Self> {
        let mut case = Case::at((0..piles).map(Linear::from));
        let mut loops = Vec::new();
        for clause in &step.clauses {
            match clause {
                Clause::For(slot, _) => {
                    loops.push(*slot);
                    case.0.insert(*slot, Linear::from(*slot));
                }
                // A definition that is not linear may still be decided in each family, if the option does not read it.
                Clause::Let(slot, value) => case.0.extend(case.value(value).map(|value| (*slot, value))),
                Clause::If(_) => {}
            }
        }
        Some(Self { step, loops, option: step.piles()?.iter().map(|pile| case.value(pile)).collect::<Option<_>>()? })
    }

    /// The one loop that a pile of the option reads, if the pile gains or loses one for each of its steps.
    pub fn loop_of(&self, pile: usize) -> Option<Slot> {
        let mut read = self.option[pile].factors().iter().filter(|(slot, _)| self.loops.contains(slot));
        let (&slot, factor) = read.next()?;
        (factor.magnitude().is_one() && read.next().is_none()).then_some(slot)
    }

    /// Whether the move leads from this position to an option with the `wanted` piles. Those must fix every loop.
    pub fn allows(&self, position: &[Linear], wanted: &[(usize, Linear)]) -> Option<bool> {
        let mut case = Case::at(position.iter().cloned());
        for (pile, size) in wanted {
            let (slot, form) = (self.loop_of(*pile)?, &self.option[*pile]);
            let mut rest = size.clone().plus(-form.constant());
            for (&read, factor) in form.factors().iter().filter(|(read, _)| **read != slot) {
                rest = rest - position.get(read)?.times(factor);
            }
            case.0.insert(slot, rest.times(&form.factors()[&slot]));
        }
        for clause in &self.step.clauses {
            let holds = match clause {
                Clause::If(condition) => case.holds(condition)?,
                Clause::Let(slot, value) => {
                    case.0.insert(*slot, case.value(value)?);
                    true
                }
                Clause::For(slot, Expr { node: Node::Range(ends), .. }) => {
                    let item = case.0.get(slot)?;
                    !case.reaches(&ends[0], &item.clone().plus(1))? & case.reaches(&ends[1], item)?
                }
                Clause::For(..) => return None,
            };
            if !holds {
                return Some(false);
            }
        }
        Some(true)
    }
}

/// The value of each variable throughout a family.
pub struct Case(FxHashMap<Slot, Linear>);

impl Case {
    /// The family of positions with these piles.
    pub fn at(piles: impl IntoIterator<Item = Linear>) -> Self {
        Self(piles.into_iter().enumerate().collect())
    }

    pub fn value(&self, expr: &Expr) -> Option<Linear> {
        let value = match &expr.node {
            Node::Number(number) => Some(Linear::number(*number)),
            Node::Variable(slot) => self.0.get(slot).cloned(),
            Node::Unary(Unary::Negate, inner) => Some(-self.value(inner)?),
            Node::Binary(function, pair) => {
                let (left, right) = (self.value(&pair[0])?, self.value(&pair[1])?);
                match function {
                    Binary::Add => Some(left + right),
                    Binary::Subtract => Some(left - right),
                    Binary::Multiply => left.product(&right),
                    Binary::Min | Binary::Max => {
                        let is_left_greater = (left.clone() - right.clone()).is_natural()?;
                        Some(if is_left_greater == (*function == Binary::Max) { left } else { right })
                    }
                    _ => None,
                }
            }
            Node::If(parts) => self.value(&parts[if self.holds(&parts[0])? { 1 } else { 2 }]),
            Node::Compare(..) | Node::Not(_) | Node::Logic(..) => Some(Linear::number(i64::from(self.holds(expr)?))),
            _ => None,
        };
        value.filter(Linear::is_gentle)
    }

    pub fn holds(&self, condition: &Expr) -> Option<bool> {
        match &condition.node {
            Node::Not(inner) => Some(!self.holds(inner)?),
            Node::Logic(logic, pair) => match (logic, self.holds(&pair[0])?) {
                (Logic::And, false) => Some(false),
                (Logic::Or, true) | (Logic::Implies, false) => Some(true),
                (Logic::Iff, left) => Some(left == self.holds(&pair[1])?),
                _ => self.holds(&pair[1]),
            },
            Node::Compare(comparison, pair) => {
                let [left, right] = &**pair;
                let is_equal = || match (self.exceeds(left, right, 0), self.exceeds(right, left, 0)) {
                    (Some(false), _) | (_, Some(false)) => Some(false),
                    (one, other) => one.and(other),
                };
                match comparison {
                    Comparison::AtLeast => self.exceeds(left, right, 0),
                    Comparison::Greater => self.exceeds(left, right, 1),
                    Comparison::AtMost => self.exceeds(right, left, 0),
                    Comparison::Less => self.exceeds(right, left, 1),
                    Comparison::Equal => is_equal(),
                    Comparison::Unequal => is_equal().map(|is_equal| !is_equal),
                }
            }
            _ => Some(!self.value(condition)?.as_number()?.is_zero()),
        }
    }

    /// Whether `left >= right + margin`.
    fn exceeds(&self, left: &Expr, right: &Expr, margin: i64) -> Option<bool> {
        match self.value(right) {
            Some(right) => self.reaches(left, &right.plus(margin)),
            None => Some(!self.reaches(right, &self.value(left)?.plus(1 - margin))?),
        }
    }

    /// Whether the expression is at least the bound. It may be a floored quotient, which is not itself linear.
    pub fn reaches(&self, expr: &Expr, bound: &Linear) -> Option<bool> {
        match &expr.node {
            Node::Binary(Binary::Divide, pair) => {
                self.reaches(&pair[0], &bound.times(&pair[1].constant().filter(|&divisor| divisor > 0)?.into()))
            }
            Node::Binary(Binary::Add, pair) => self.reaches(&pair[0], &(bound.clone() - self.value(&pair[1])?)),
            Node::Binary(Binary::Subtract, pair) => self.reaches(&pair[0], &(bound.clone() + self.value(&pair[1])?)),
            _ => (self.value(expr)? - bound.clone()).is_natural(),
        }
    }
}
