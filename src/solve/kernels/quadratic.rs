//! Welter's game from its formula, whose bits are quadratic forms in the bits of the rank.

use std::ops::Range;

use crate::base::block::{BLOCK_LEN, Block};
use crate::base::error::Result;
use crate::game::builtin::welter::blocks::block;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{BlockSolver, Prior, Progress, Solver};

/// Moving coins, under the Grundy value.
pub struct ByQuadraticForms;

impl Method for ByQuadraticForms {
    fn name(&self) -> &'static str {
        "quadratic forms, a block at a time"
    }

    fn memory(&self, _scope: &Scope) -> f64 {
        0.0
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        scope.seconds(stored, 0.0, 0.3)
    }

    fn bits_per_value(&self, _scope: &Scope) -> f64 {
        0.1
    }

    fn is_formula(&self) -> bool {
        true
    }

    fn start(&self, _scope: Scope, _stored: u64) -> Result<Solver> {
        Ok(Solver::Blocks(Box::new(Self)))
    }
}

impl BlockSolver for ByQuadraticForms {
    /// No block depends on another, so all can be made from the start.
    fn step(&mut self, _prior: &mut dyn Prior, _progress: &Progress) -> Result<u64> {
        Ok(u64::MAX)
    }

    fn block(&self, ranks: Range<u64>) -> Block {
        let index = ranks.start / BLOCK_LEN as u64;
        let from_first = block(index, (ranks.end - index * BLOCK_LEN as u64) as usize);
        match ranks.start as usize % BLOCK_LEN {
            0 => from_first,
            skipped => Block::from_values(&from_first.values()[skipped..]),
        }
    }
}
