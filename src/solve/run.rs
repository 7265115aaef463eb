//! The one loop that drives a solver. It works in short batches, and reports and may stop between them.

use std::ops::Range;

use super::method::{Method, Scope};
use super::solver::{BlockSolver, Prior, Progress, Sink, Solver, ValueSolver};
use crate::base::block::BLOCK_LEN;
use crate::base::budget::SECOND;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Nimber;

/// About how much work a batch of values takes.
const SLICE: u64 = 10_000_000;
/// The most blocks that a sink is given between two reports.
const BLOCKS_AT_ONCE: u64 = 512;

/// A solver at work.
pub struct Run {
    solver: Solver,
    /// The solver has dealt with the ranks below this.
    rank: u64,
    /// The work that a new value counts as, besides what the solver counts itself.
    work_a_value: f64,
    /// How many new values fit in a slice of work.
    pace: usize,
    batch: Vec<Nimber>,
}

impl Run {
    /// Starts a method's solver, to go on after `stored` values.
    pub(super) fn start(method: &dyn Method, scope: Scope, stored: u64) -> Result<Self> {
        let new_values = scope.size().saturating_sub(stored).max(1) as f64;
        let work_a_value =
            if method.counts_its_work() { 0.0 } else { SECOND * method.seconds(&scope, stored) / new_values };
        let solver = method.start(scope, stored)?;
        let rank = match &solver {
            Solver::Values(solver) => solver.first_rank(),
            Solver::Blocks(_) => 0,
        };
        Ok(Self { solver, rank, work_a_value, pace: 16, batch: Vec::new() })
    }

    /// The positions that the solver has left to a search.
    pub(super) fn searched(&self) -> u64 {
        match &self.solver {
            Solver::Values(solver) => solver.searched(),
            Solver::Blocks(_) => 0,
        }
    }

    /// Gives `sink` its values up to rank `end`. What `prior` knows is not solved again.
    ///
    /// Only in a one-heap game may this be called again with a later `end`, and not after an error.
    pub fn fill(&mut self, end: u64, prior: &mut dyn Prior, sink: &mut dyn Sink, control: &Control) -> Result<()> {
        // A part of its own shows what each batch takes, whatever else is counted meanwhile.
        let (start, control) = (sink.end(), &control.within(control.budget().part(f64::INFINITY)));
        let mut unpaid = 0;
        while sink.end() < end {
            let progress = if self.rank < start {
                Progress { control, task: "loading", done: self.rank, total: start }
            } else {
                Progress { control, task: sink.task(), done: sink.end() - start, total: end - start }
            };
            progress.spend(unpaid)?;
            let (before, spent) = (sink.end(), control.budget().spent());
            match &mut self.solver {
                Solver::Values(solver) => {
                    let known = gather(solver.as_ref(), self.rank..end, self.pace, prior, &mut self.batch)?;
                    solver.solve(&mut self.batch, known, &progress)?;
                    if known == 0 {
                        let counted = control.budget().spent() - spent;
                        self.pace = adjusted(self.pace, counted + (self.work_a_value * self.batch.len() as f64) as u64);
                    }
                    let wanted = (sink.end() - self.rank) as usize..self.batch.len().min((end - self.rank) as usize);
                    self.rank += self.batch.len() as u64;
                    sink.push(self.batch.get(wanted).unwrap_or_default())?;
                }
                Solver::Blocks(solver) if self.rank <= sink.end() => self.rank = solver.step(prior, &progress)?,
                Solver::Blocks(solver) => hand_over(solver.as_ref(), sink.end()..self.rank.min(end), sink)?,
            }
            unpaid = (self.work_a_value * (sink.end() - before) as f64) as u64;
        }
        control.budget().spend(unpaid);
        Ok(())
    }
}

/// Sizes the next batch of `ranks`, and starts it with the values that `prior` knows. Gives their number.
fn gather(
    solver: &dyn ValueSolver,
    ranks: Range<u64>,
    pace: usize,
    prior: &mut dyn Prior,
    batch: &mut Vec<Nimber>,
) -> Result<usize> {
    let left = usize::try_from(ranks.end - ranks.start).unwrap_or(usize::MAX);
    let len = match (solver.batch(), prior.known_from(ranks.start)?.len()) {
        (Some(len), _) => len,
        (None, 0) => pace.min(left),
        (None, known) => known.min(left),
    };
    batch.clear();
    while batch.len() < len {
        let known = prior.known_from(ranks.start + batch.len() as u64)?;
        if known.is_empty() {
            break;
        }
        batch.extend_from_slice(&known[..known.len().min(len - batch.len())]);
    }
    let known = batch.len();
    batch.resize(len, 0);
    Ok(known)
}

/// The size of the next batch, given the work of the last one.
fn adjusted(pace: usize, work: u64) -> usize {
    if work < SLICE { (2 * pace).min(BLOCK_LEN) } else { pace.div_ceil(2) }
}

/// Gives `sink` the first of these ranks: whole blocks where it can, or else a piece of one.
fn hand_over(solver: &dyn BlockSolver, ranks: Range<u64>, sink: &mut dyn Sink) -> Result<()> {
    let len = BLOCK_LEN as u64;
    let (first, whole) = (ranks.start / len, ranks.end / len);
    if first == whole || !ranks.start.is_multiple_of(len) {
        return sink.push(&solver.block(ranks.start..ranks.end.min((first + 1) * len)).values());
    }
    sink.push_blocks(first..whole.min(first + BLOCKS_AT_ONCE), solver)
}
