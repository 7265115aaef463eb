//! Rays: moves whose options are a stretch of a line with a fixed direction.
//!
//! `(x-3*k, y-2*k) for k in 1..x` is one, and so is the window `n-k for k in 1..n/2`. The line and the ends of the stretch
//! may depend on the position in any way.

use super::linear::{STEEPEST, slope};
use crate::expr::native::flat::FlatMove;
use crate::expr::native::flat::build::{at, binary, number, substitute, typed, uses};
use crate::expr::tree::{Binary, Clause, Comparison, Expr, Logic, Node, Slot, Unary};

/// A move that would take more rays than this is walked.
const MOST_RAYS: usize = 12;
/// The most clauses after the loop.
const MOST_CLAUSES: usize = 8;

/// Where the clauses hold, the options are `base + k * direction` for each `k` from `first` to `last`.
#[derive(Clone, Debug)]
pub struct Ray {
    /// Conditions and definitions that depend on the position alone.
    pub clauses: Vec<Clause>,
    /// The piles at `k = 0`.
    pub base: Vec<Expr>,
    /// What each pile gains as `k` grows by one.
    pub direction: Vec<i64>,
    /// The least `k`.
    pub first: Expr,
    /// The greatest `k`.
    pub last: Expr,
}

/// The rays that together give the options of a move on so many piles, if it has that shape.
pub fn rays(step: &FlatMove, piles: usize) -> Option<Vec<Ray>> {
    let (place, k, list) = step.only_loop().filter(|_| !step.splits)?;
    let Node::Range(ends) = &list.node else { return None };
    let mut option = step.piles().filter(|option| option.len() == piles)?.to_vec();
    let (mut clauses, mut later) = (step.clauses[..place].to_vec(), step.clauses[place + 1..].to_vec());
    (later.len() <= MOST_CLAUSES).then_some(())?;

    let mut conditions = Vec::new();
    while !later.is_empty() {
        match later.remove(0) {
            clause if !uses(clause.expr(), k) => clauses.push(clause),
            Clause::Let(slot, value) => {
                slope(&value, k)?;
                let readers = later.iter_mut().map(Clause::expr_mut).chain(&mut option);
                readers.for_each(|reader| substitute(reader, slot, &value));
            }
            Clause::If(Expr { node: Node::Logic(Logic::And, pair), .. }) => {
                drop(later.splice(..0, pair.map(Clause::If)))
            }
            Clause::If(condition) => conditions.push(condition),
            Clause::For(..) => return None,
        }
    }
    let direction: Vec<i64> = option.iter().map(|pile| slope(pile, k)).collect::<Option<_>>()?;
    direction.iter().any(|&gain| gain != 0).then_some(())?;
    let base = option.iter().map(|pile| at(pile, k, 0)).collect();
    let mut rays = vec![Ray { clauses, base, direction, first: ends[0].clone(), last: ends[1].clone() }];

    let (periodic, bounds): (Vec<Expr>, Vec<Expr>) =
        conditions.into_iter().partition(|condition| period(condition, k).is_some());
    for bound in &bounds {
        rays = rays.iter().map(|ray| ray.bounded(bound, k)).collect::<Option<Vec<_>>>()?.concat();
        (rays.len() <= MOST_RAYS).then_some(())?;
    }
    let modulus = periodic.iter().try_fold(1, |all, condition| common_period(all, period(condition, k)?))?;
    if modulus > 1 {
        let classes = |ray| (0..modulus).map(move |residue| (ray, residue));
        rays = rays.iter().flat_map(classes).map(|(ray, residue)| ray.class(residue, modulus, &periodic, k)).collect();
    }
    let is_gentle = rays.iter().all(|ray| ray.direction.iter().all(|gain| gain.abs() <= STEEPEST));
    (is_gentle && rays.len() <= MOST_RAYS).then_some(rays)
}

fn common_period(a: i64, b: i64) -> Option<i64> {
    Some(num_integer::lcm(a, b)).filter(|&period| period <= MOST_RAYS as i64)
}

/// A short period in `k`, of an expression that reads `k` only through remainders.
fn period(expr: &Expr, k: Slot) -> Option<i64> {
    match &expr.node {
        _ if !uses(expr, k) => Some(1),
        Node::Variable(_) => None,
        Node::Binary(Binary::Remainder, pair) if slope(&pair[0], k).is_some() => {
            pair[1].constant().filter(|modulus| (2..=MOST_RAYS as i64).contains(modulus))
        }
        _ => expr.children().into_iter().try_fold(1, |all, child| common_period(all, period(child, k)?)),
    }
}

fn negated(expr: Expr) -> Expr {
    let ty = expr.ty.clone();
    typed(Node::Unary(Unary::Negate, Box::new(expr)), ty)
}

impl Ray {
    /// The stretches where a comparison that is linear in `k` holds.
    fn bounded(&self, condition: &Expr, k: Slot) -> Option<Vec<Self>> {
        let Node::Compare(comparison, pair) = &condition.node else { return None };
        let difference = binary(Binary::Subtract, pair[0].clone(), pair[1].clone());
        let (gain, start) = (slope(&difference, k).filter(|&gain| gain != 0)?, at(&difference, k, 0));
        let above = |ray: &Self, least| ray.where_at_least(gain, start.clone(), least);
        let below = |ray: &Self, most: i64| ray.where_at_least(-gain, negated(start.clone()), -most);
        Some(match comparison {
            Comparison::AtLeast => vec![above(self, 0)],
            Comparison::Greater => vec![above(self, 1)],
            Comparison::AtMost => vec![below(self, 0)],
            Comparison::Less => vec![below(self, -1)],
            Comparison::Equal => vec![below(&above(self, 0), 0)],
            Comparison::Unequal => vec![below(self, -1), above(self, 1)],
        })
    }

    /// The stretch where `gain * k + start >= least`.
    fn where_at_least(&self, gain: i64, start: Expr, least: i64) -> Self {
        let spare = binary(Binary::Divide, binary(Binary::Subtract, start, number(least)), number(gain.abs()));
        let mut ray = self.clone();
        if gain > 0 {
            ray.first = binary(Binary::Max, ray.first, negated(spare));
        } else {
            ray.last = binary(Binary::Min, ray.last, spare);
        }
        ray
    }

    /// The options whose `k` leaves this residue, if it passes conditions that depend only on the residue.
    fn class(&self, residue: i64, modulus: i64, conditions: &[Expr], k: Slot) -> Self {
        let quotient = |end: &Expr, added| {
            binary(Binary::Divide, binary(Binary::Add, end.clone(), number(added)), number(modulus))
        };
        let shifted = |(pile, gain): (&Expr, &i64)| binary(Binary::Add, pile.clone(), number(gain * residue));
        let conditions = conditions.iter().map(|condition| Clause::If(at(condition, k, residue)));
        Self {
            clauses: self.clauses.iter().cloned().chain(conditions).collect(),
            base: self.base.iter().zip(&self.direction).map(shifted).collect(),
            direction: self.direction.iter().map(|gain| gain * modulus).collect(),
            first: quotient(&self.first, modulus - 1 - residue),
            last: quotient(&self.last, -residue),
        }
    }
}
