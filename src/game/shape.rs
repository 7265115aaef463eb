//! The shapes of moves that have a solver or a theorem of their own.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::code::Code;
use crate::expr::native::shapes::whole_ray::WholeRay;

/// A shape of moves that has its own solver or its own proof of periodicity.
#[derive(Clone, Debug)]
pub enum Structure {
    /// None of the others.
    General,
    /// Welter's game.
    Welter,
    /// NIM(a,b).
    Nimab(Nimab),
    /// Move along any of these rays, on two piles. If the piles are sorted, the mirror of each ray is among them.
    Rays(Vec<WholeRay>),
    /// Lower up to so many sorted piles, by any amounts.
    AnyPiles(usize),
    /// The same, where at least two must be lowered.
    SeveralPiles(RangeInclusive<usize>),
    /// Lower one sorted pile, or merge two that each hold at least so many tokens. The table goes by totals.
    Merges(u64),
    /// Subtract a vector. The table goes by weight.
    Vectors(Arc<Lattice>),
    /// Lower piles within so many neighbouring places of a circle, by any amounts.
    Arcs(usize),
    /// Take one token from each of so many sorted piles.
    Tokens(RangeInclusive<usize>),
    /// Trade Fibonacci parts for others with the same sum, always for larger ones or always for smaller.
    ///
    /// One trade is between two 1s and a 2, and none spans more than four sizes of part.
    Trades(Vec<Trade>),
    /// Take from a heap, and perhaps split it.
    Octal(Code),
    /// Take from a heap, and perhaps leave three. These are the code's digits.
    Hexadecimal(Vec<u8>),
    /// Subtract one of these amounts, which ascend.
    Subtraction(Vec<u64>),
}

impl Structure {
    /// Whether a move of this shape may leave several heaps.
    pub fn splits(&self) -> bool {
        match self {
            Self::Octal(code) => code.splits(),
            Self::Hexadecimal(_) => true,
            _ => false,
        }
    }
}

/// A set of vectors.
pub type Vectors = BTreeSet<Vec<i64>>;

/// The moves of a lattice game.
#[derive(Debug)]
pub struct Lattice {
    /// What a move may subtract.
    pub rules: Vectors,
    /// The points that are off the board, though no coordinate is negative.
    pub defeated: Vectors,
    /// Every rule has a positive weight under these.
    pub weights: Vec<u64>,
}

/// A move among parts, which are given by their indices.
#[derive(Clone, Debug)]
pub struct Trade {
    /// The parts that it takes away.
    pub spent: Vec<usize>,
    /// The parts that it adds.
    pub gained: Vec<usize>,
}

/// The parameters of NIM(a,b), both at least 1.
#[derive(Clone, Copy, Debug)]
pub struct Nimab {
    /// Two takes may differ by less than this.
    pub a: u64,
    /// Or the smaller take is less than this.
    pub b: u64,
}

impl Nimab {
    /// Its moves as rays, unless they are very many.
    pub fn rays(self) -> Option<Vec<WholeRay>> {
        const WIDEST: u64 = 16;
        let along =
            |step: [u64; 2], first: [u64; 2]| WholeRay { first: if first == [0, 0] { step } else { first }, step };
        let half =
            (0..self.a).map(|gap| along([1, 1], [gap, 0])).chain((0..self.b).map(|take| along([1, 0], [0, take])));
        (self.a.max(self.b) <= WIDEST).then(|| half.flat_map(|ray| [ray, ray.mirrored()]).collect())
    }
}
