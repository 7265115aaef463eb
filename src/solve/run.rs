//! Driving a solver in short batches, so that its caller can report, store and stop between them.

use std::time::{Duration, Instant};

use super::Solver;
use crate::base::block::BLOCK_LEN;
use crate::base::error::Result;
use crate::base::nimber::Nimber;

/// About how long a batch takes.
const SLICE: Duration = Duration::from_millis(10);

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

/// A solver at work.
pub struct Run {
    solver: Box<dyn Solver>,
    rank: u64,
    /// How many new values fit in a slice of time.
    pace: usize,
    values: Vec<Nimber>,
}

impl Run {
    pub(super) fn new(solver: Box<dyn Solver>, rank: u64) -> Self {
        Self { solver, rank, pace: 16, values: Vec::new() }
    }

    /// The rank of the next value.
    pub fn rank(&self) -> u64 {
        self.rank
    }

    /// The next values below rank `end`, at least one.
    ///
    /// Only a solver of one-heap games can go on after it has reached `end`.
    pub fn advance(&mut self, end: u64, prior: &mut dyn Prior) -> Result<&[Nimber]> {
        let left = usize::try_from(end - self.rank).unwrap_or(usize::MAX);
        let len = match (self.solver.batch(), prior.known_from(self.rank)?.len()) {
            (Some(len), _) => len,
            (None, 0) => self.pace.min(left),
            (None, known) => known.min(left),
        };
        self.values.clear();
        while self.values.len() < len {
            let known = prior.known_from(self.rank + self.values.len() as u64)?;
            if known.is_empty() {
                break;
            }
            self.values.extend_from_slice(&known[..known.len().min(len - self.values.len())]);
        }
        let (known, start) = (self.values.len(), Instant::now());
        self.values.resize(len, 0);
        self.solver.run(&mut self.values, known)?;
        if known == 0 {
            self.pace = if start.elapsed() < SLICE { (2 * self.pace).min(BLOCK_LEN) } else { self.pace.div_ceil(2) };
        }
        self.rank += len as u64;
        Ok(&self.values[..len.min(left)])
    }
}
