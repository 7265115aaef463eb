//! Solving in the narrowest cells, and starting again in wider ones when a value does not fit.

use std::ops::Range;

use super::coding::{Coding, OneBit, Preference};
use crate::base::block::Block;
use crate::base::error::{ErrorKind, Result};
use crate::base::nimber::Statistic;
use crate::solve::solver::{BlockSolver, Prior, Progress, Solver};

/// A game that can be solved under any coding.
pub trait Solvable: Sync + 'static {
    /// A solver that is to go on from rank `done`. It fails with a limit when a value does not fit.
    fn solver<C: Coding>(&self, coding: C, done: u64) -> Box<dyn BlockSolver>;
}

struct Widening<G> {
    game: G,
    statistic: Statistic,
    bits: u32,
    done: u64,
    solver: Box<dyn BlockSolver>,
}

/// Starts a solver that is to go on after `stored` values.
pub fn start(game: impl Solvable, statistic: Statistic, stored: u64) -> Solver {
    if statistic == Statistic::Remoteness {
        return Solver::Blocks(game.solver(Preference, stored));
    }
    let solver = game.solver(OneBit::<u8>::new(statistic), stored);
    Solver::Blocks(Box::new(Widening { game, statistic, bits: 8, done: stored, solver }))
}

impl<G: Solvable> Widening<G> {
    /// Says whether there were wider cells to take.
    fn widen(&mut self) -> bool {
        let Self { game, statistic, done, .. } = self;
        (self.bits, self.solver) = match self.bits {
            8 => (16, game.solver(OneBit::<u16>::new(*statistic), *done)),
            16 => (32, game.solver(OneBit::<u32>::new(*statistic), *done)),
            32 => (128, game.solver(OneBit::<u128>::new(*statistic), *done)),
            _ => return false,
        };
        true
    }
}

impl<G: Solvable> BlockSolver for Widening<G> {
    fn step(&mut self, prior: &mut dyn Prior, progress: &Progress) -> Result<u64> {
        loop {
            match self.solver.step(prior, progress) {
                Err(error) if error.kind() == ErrorKind::Limit && self.widen() => {}
                solved => return solved.inspect(|&solved| self.done = self.done.max(solved)),
            }
        }
    }

    fn block(&self, ranks: Range<u64>) -> Block {
        self.solver.block(ranks)
    }
}
