//! The two ways in which a solver can deliver its values, what it is given to work with, and where the values go.

use std::ops::Range;

use crate::base::block::{Block, ranks_of};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Nimber;

/// A solver that has been started.
pub enum Solver {
    /// It finds values one after another.
    Values(Box<dyn ValueSolver>),
    /// It keeps the values in a form of its own, and makes whole blocks from that.
    Blocks(Box<dyn BlockSolver>),
}

/// Finds values in rank order. It is shown the stored values first, and goes on after them.
pub trait ValueSolver {
    /// The rank at which it starts. It has no need of the stored values before that.
    fn first_rank(&self) -> u64 {
        0
    }

    /// How many values the next batch must have, if the solver cannot take just any number.
    fn batch(&self) -> Option<usize> {
        None
    }

    /// Handles the next ranks. The first `known` values are given, and it fills in the rest.
    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()>;

    /// The positions that it has left to a search so far.
    fn searched(&self) -> u64 {
        0
    }
}

/// Works in steps of its own choosing, after each of which more blocks can be made.
pub trait BlockSolver: Sync {
    /// Works for a moment, and gives the rank below which all values are now known.
    fn step(&mut self, prior: &mut dyn Prior, progress: &Progress) -> Result<u64>;

    /// The values of some ranks within one block. They are new, and the last step found them.
    fn block(&self, ranks: Range<u64>) -> Block;

    /// Those of the ranks that have the value 0, if all the others have 1 and that is known without making the block.
    fn zeros(&self, _ranks: Range<u64>) -> Option<&[u64]> {
        None
    }
}

/// Values that need not be found again.
pub trait Prior {
    /// Some of the values from `rank` on; none if that one is not known.
    fn known_from(&mut self, rank: u64) -> Result<&[Nimber]>;
}

/// The first values of a table.
impl Prior for &[Nimber] {
    fn known_from(&mut self, rank: u64) -> Result<&[Nimber]> {
        Ok(self.get(rank as usize..).unwrap_or_default())
    }
}

/// The prior of a solver that starts from nothing.
pub struct NothingKnown;

impl Prior for NothingKnown {
    fn known_from(&mut self, _rank: u64) -> Result<&[Nimber]> {
        Ok(&[])
    }
}

/// How far the work had got when the present batch began.
pub struct Progress<'a> {
    /// The caller's observer.
    pub control: &'a Control,
    /// What is being done.
    pub task: &'a str,
    /// The values that are done.
    pub done: u64,
    /// The values in all.
    pub total: u64,
}

impl Progress<'_> {
    /// Shows the progress, and fails if the caller wants to stop.
    ///
    /// A solver calls this every few milliseconds inside any work that may take longer.
    pub fn tick(&self) -> Result<()> {
        self.control.tick(self.task, self.done, self.total)
    }

    /// The same for a solver that counts its work, of which it has done so much more.
    pub fn spend(&self, work: u64) -> Result<()> {
        self.control.observer().progress(self.task, self.done, self.total);
        self.control.spend(work)
    }
}

/// Takes a table's values in rank order.
pub trait Sink {
    /// The rank of the next value that it wants.
    fn end(&self) -> u64;

    /// Takes the next values.
    fn push(&mut self, values: &[Nimber]) -> Result<()>;

    /// Takes whole blocks, of which the first starts at rank [`Sink::end`].
    ///
    /// The sink makes them, so that it can make and use each on one core while it is in the cache.
    fn push_blocks(&mut self, indices: Range<u64>, solver: &dyn BlockSolver) -> Result<()> {
        for index in indices {
            self.push(&solver.block(ranks_of(index)).values())?;
        }
        Ok(())
    }

    /// What the progress report calls the work.
    fn task(&self) -> &'static str {
        "computing"
    }
}

/// A table in memory, from rank 0.
impl Sink for Vec<Nimber> {
    fn end(&self) -> u64 {
        self.len() as u64
    }

    fn push(&mut self, values: &[Nimber]) -> Result<()> {
        self.extend_from_slice(values);
        Ok(())
    }
}
