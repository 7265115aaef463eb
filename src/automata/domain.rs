//! Which tuples of piles are positions of a game.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::logic::predicate::Predicate;
use super::logic::term::Term;
use super::variable::Variable;
use crate::base::error::{Error, Result};
use crate::expr::ruleset::{ANY_SIZE, Board};
use crate::space::position::saturated;

/// A confined pile with at most so many sizes is taken by cases, so that it can be a factor.
const FEW_SIZES: i64 = 8;

/// The positions of a game on a fixed number of piles, in every order.
#[derive(Clone, Debug)]
pub struct Domain {
    /// The sizes that each pile may have.
    pub bounds: Vec<RangeInclusive<i64>>,
    /// The tuples within the bounds that are off the board.
    pub defeated: Vec<Vec<u64>>,
}

impl Domain {
    /// The positions of `board`, less those `defeated`.
    pub fn new(board: &Board, defeated: Vec<Vec<u64>>) -> Result<Self> {
        match board {
            Board::Heap => Ok(Self { bounds: vec![ANY_SIZE], defeated }),
            Board::Piles { bounds, .. } => Ok(Self { bounds: bounds.clone(), defeated }),
            Board::Partition | Board::Word | Board::Graph { .. } => Err(Self::not_piles()),
        }
    }

    /// The reason that other games have no proofs.
    pub fn not_piles() -> Error {
        Error::limit("a position that is not a fixed number of piles is outside the method")
    }

    /// How many piles a position has.
    pub fn piles(&self) -> usize {
        self.bounds.len()
    }

    /// The piles of a position, as terms that are right within the bounds.
    pub fn terms(&self) -> Vec<Term> {
        let term = |(index, sizes): (usize, &RangeInclusive<i64>)| {
            let (pile, least, most) = (Term::from(Variable::pile(index)), *sizes.start(), *sizes.end());
            if most - least >= FEW_SIZES {
                return pile;
            }
            let sizes = (least..most).map(Term::number);
            sizes.fold(Term::number(most), |other, size| Term::choose(&pile.equals(&size), &size, &other))
        };
        self.bounds.iter().enumerate().map(term).collect()
    }

    /// Where `piles` lie within the bounds.
    pub fn bounds_hold(&self, piles: &[Term]) -> Predicate {
        Predicate::all(piles.iter().zip(&self.bounds).map(|(pile, sizes)| {
            let is_unbounded = sizes.end() == ANY_SIZE.end();
            let below = if is_unbounded { true.into() } else { pile.at_most(&Term::number(*sizes.end())) };
            Term::number(*sizes.start()).at_most(pile).and(below)
        }))
    }

    /// Where `piles` are a position.
    pub fn holds(&self, piles: &[Term]) -> Predicate {
        let is_point = |point: &Vec<u64>| {
            Predicate::all(piles.iter().zip(point).map(|(pile, &size)| pile.equals(&Term::number(size))))
        };
        self.bounds_hold(piles).and(!Predicate::any(self.defeated.iter().map(is_point)))
    }

    /// Where these variables are a position.
    pub fn holds_of(&self, piles: &[Variable]) -> Predicate {
        self.holds(&Vec::from_iter(piles.iter().map(|&pile| Term::from(pile))))
    }

    /// Whether these small piles are a position.
    pub fn admits(&self, piles: &[u64]) -> bool {
        let fits = |(&pile, sizes): (&u64, &RangeInclusive<i64>)| sizes.contains(&(pile.min(i64::MAX as u64) as i64));
        piles.len() == self.piles()
            && piles.iter().zip(&self.bounds).all(fits)
            && self.defeated.iter().all(|point| point != piles)
    }

    /// Whether these piles are a position.
    pub fn contains(&self, piles: &[BigUint]) -> bool {
        self.admits(&saturated(piles))
    }
}
