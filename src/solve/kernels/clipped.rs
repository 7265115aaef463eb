//! Outcomes from a method that finds values.
//!
//! A mex is 0 exactly when no option is 0. So a solver that resumes after stored outcomes, with 1
//! for every larger value, still finds the right zeros.

use std::ops::Range;

use crate::base::block::Block;
use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{BlockSolver, Prior, Progress, Solver, ValueSolver};

/// A method or a solver, with each of its values above 1 cut down to 1.
pub struct Clipped<T>(pub T);

impl<M: Method> Method for Clipped<M> {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn memory(&self, scope: &Scope) -> f64 {
        self.0.memory(scope)
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        self.0.seconds(scope, stored)
    }

    fn bits_per_value(&self, scope: &Scope) -> f64 {
        self.0.bits_per_value(scope).min(1.0)
    }

    fn start(&self, scope: Scope, stored: u64) -> Result<Solver> {
        Ok(match self.0.start(scope, stored)? {
            Solver::Values(solver) => Solver::Values(Box::new(Clipped(solver))),
            Solver::Blocks(solver) => Solver::Blocks(Box::new(Clipped(solver))),
        })
    }
}

impl ValueSolver for Clipped<Box<dyn ValueSolver>> {
    fn first_rank(&self) -> u64 {
        self.0.first_rank()
    }

    fn batch(&self) -> Option<usize> {
        self.0.batch()
    }

    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        self.0.solve(values, known, progress)?;
        values.iter_mut().for_each(|value| *value = Nimber::from(*value > 0));
        Ok(())
    }
}

impl BlockSolver for Clipped<Box<dyn BlockSolver>> {
    fn step(&mut self, prior: &mut dyn Prior, progress: &Progress) -> Result<u64> {
        self.0.step(prior, progress)
    }

    fn block(&self, ranks: Range<u64>) -> Block {
        self.0.block(ranks).clipped()
    }
}
