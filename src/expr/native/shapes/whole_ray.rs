//! Moves on two piles that are the same from every position, and stop only at the edge of the board.

use num_traits::ToPrimitive;

use super::cases::Case;
use super::linear::Linear;
use super::ray::{Ray, rays};
use crate::expr::native::flat::FlatMove;
use crate::expr::native::flat::build::number;
use crate::expr::tree::{Binary, Clause, Expr, Node, Unary};

/// The most that one step may take from a pile.
const LONGEST: u64 = 64;
/// The unknown that counts the steps. Those before it are what is left of the piles.
const STEPS: usize = 2;

/// A move that takes `first` from the piles, and then `step` any number of times. With no step it is a single move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WholeRay {
    /// The least that it takes.
    pub first: [u64; 2],
    /// What each further option takes more.
    pub step: [u64; 2],
}

impl WholeRay {
    /// The same with the piles swapped.
    pub fn mirrored(self) -> Self {
        Self { first: [self.first[1], self.first[0]], step: [self.step[1], self.step[0]] }
    }

    /// Whether it can take just these amounts.
    pub fn takes(self, amounts: [u64; 2]) -> bool {
        let steps = (0..2).find_map(|pile| amounts[pile].saturating_sub(self.first[pile]).checked_div(self.step[pile]));
        (0..2).all(|pile| amounts[pile] == self.first[pile] + steps.unwrap_or(0) * self.step[pile])
    }
}

/// The whole rays that together give the options of a move on two piles, if it has that shape.
pub fn whole_rays(step: &FlatMove) -> Option<Vec<WholeRay>> {
    let single = || {
        let base = step.piles().filter(|piles| piles.len() == 2 && !step.splits)?.to_vec();
        Some(vec![Ray {
            clauses: step.clauses.clone(),
            base,
            direction: vec![0; 2],
            first: number(0),
            last: number(0),
        }])
    };
    rays(step, 2).or_else(single)?.iter().map(whole).collect()
}

fn whole(ray: &Ray) -> Option<WholeRay> {
    let falls = ray.direction.iter().all(|&gain| gain <= 0);
    (falls || ray.direction.iter().all(|&gain| gain >= 0)).then_some(())?;
    let (nearest, anywhere) = (if falls { &ray.first } else { &ray.last }, Case::at([0, 1].map(Linear::from)));
    let least_taken = |pile: usize| {
        let option = anywhere.value(&ray.base[pile])? + anywhere.value(nearest)?.times(&ray.direction[pile].into());
        (Linear::from(pile) - option).as_number()?.to_u64()
    };
    let (first, step) = ([least_taken(0)?, least_taken(1)?], [0, 1].map(|pile| ray.direction[pile].unsigned_abs()));
    (first != [0, 0] && first.iter().chain(&step).all(|&amount| amount <= LONGEST)).then_some(())?;

    // In every position that has room for some steps, the conditions must hold and the loop must go that far.
    let roomy = Case::at([0, 1].map(|pile| Linear::weighted([(pile, 1), (STEPS, step[pile])]).plus(first[pile])));
    let holds = |clause: &Clause| match clause {
        Clause::If(condition @ Expr { node: Node::Compare(..), .. }) => roomy.holds(condition) == Some(true),
        _ => false,
    };
    let goes_far_enough = match falls {
        _ if step == [0, 0] => true,
        true => is_at_least(&roomy, &ray.last, roomy.value(nearest)? + Linear::from(STEPS)),
        false => is_at_most(&roomy, &ray.first, roomy.value(nearest)? - Linear::from(STEPS)),
    };
    (goes_far_enough && ray.clauses.iter().all(holds)).then_some(WholeRay { first, step })
}

fn is_at_least(case: &Case, end: &Expr, bound: Linear) -> bool {
    match &end.node {
        Node::Binary(Binary::Min, pair) => pair.iter().all(|end| is_at_least(case, end, bound.clone())),
        _ => case.reaches(end, &bound) == Some(true),
    }
}

fn is_at_most(case: &Case, end: &Expr, bound: Linear) -> bool {
    match &end.node {
        Node::Binary(Binary::Max, pair) => pair.iter().all(|end| is_at_most(case, end, bound.clone())),
        Node::Unary(Unary::Negate, inner) => is_at_least(case, inner, -bound),
        _ => case.reaches(end, &bound.plus(1)) == Some(false),
    }
}
