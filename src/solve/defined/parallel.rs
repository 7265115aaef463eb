//! Walking the moves of many positions at once, on every core.
//!
//! Most moves lower the total, so positions with the same total need nothing of each other. Where one does, the machine code
//! finds an empty cell and gives up, and that position is solved afterwards by itself. So no value depends on the threads.

use crate::base::error::Result;
use crate::base::nimber::{Nimber, Statistic};
use crate::base::threads::{cores, parallel_map};
use crate::expr::native::numbering::Numbering;
use crate::expr::native::program::Program;
use crate::expr::native::source::Source;
use crate::expr::native::tally::{Marks, Tally};
use crate::solve::solver::Progress;

/// About the most work between two looks at the budget and at Ctrl-C.
const WORK_A_LOOK: u64 = 1 << 23;
/// Less work than this does not repay waking a thread.
const WORK_A_THREAD: u64 = 20_000;

/// The work of a cell, and of each step of its machine code.
#[derive(Clone, Copy)]
pub struct Rates {
    pub a_cell: u64,
    pub a_step: f32,
}

/// Consecutive positions of a table.
#[derive(Default)]
pub struct Positions {
    numbers: Vec<u64>,
    ends: Vec<usize>,
    /// The total of each, with its place.
    totals: Vec<(u64, u32)>,
}

impl Positions {
    pub fn clear(&mut self) {
        self.numbers.clear();
        self.ends.clear();
        self.totals.clear();
    }

    pub fn push(&mut self, position: &[u64], total: u64) {
        self.totals.push((total, self.ends.len() as u32));
        self.numbers.extend_from_slice(position);
        self.ends.push(self.numbers.len());
    }

    #[inline]
    pub fn get(&self, place: usize) -> &[u64] {
        &self.numbers[place.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[place]]
    }
}

/// What one thread works with.
struct Worker {
    program: Program,
    marks: Marks,
    /// The place, the cell and the value of each position that it has just solved.
    solved: Vec<(u32, u64, Nimber)>,
}

/// The same machine code for each core.
pub struct Parallel {
    workers: Vec<Worker>,
    statistic: Statistic,
    rates: Rates,
    /// The mean work of the last positions.
    a_position: u64,
}

impl Parallel {
    /// `None` if no code can be generated.
    pub fn new(source: &Source, statistic: Statistic, rates: Rates) -> Option<Self> {
        let worker =
            |_| Some(Worker { program: Program::new(source.clone())?, marks: Marks::default(), solved: Vec::new() });
        let workers = parallel_map((0..cores()).collect(), worker).into_iter().collect::<Option<_>>()?;
        Some(Self { workers, statistic, rates, a_position: WORK_A_LOOK })
    }

    /// Puts each value that it can find in the tally and among the `values`, and gives the places of the others, ascending.
    pub fn solve(
        &mut self,
        positions: &mut Positions,
        values: &mut [Nimber],
        (numbering, tally): (&Numbering, &mut Tally),
        progress: &Progress,
    ) -> Result<Vec<usize>> {
        positions.totals.sort_by_key(|&(total, _)| total);
        let mut is_solved = vec![false; values.len()];
        for mut alike in positions.totals.chunk_by(|one, other| one.0 == other.0) {
            while !alike.is_empty() {
                let (next, later) = alike.split_at(alike.len().min((WORK_A_LOOK / self.a_position).max(1) as usize));
                let work = self.solve_together(next, positions, numbering, tally);
                for (place, cell, value) in self.workers.iter_mut().flat_map(|worker| worker.solved.drain(..)) {
                    tally.set(cell, value);
                    (values[place as usize], is_solved[place as usize]) = (value, true);
                }
                (alike, self.a_position) = (later, (work / next.len() as u64).max(self.a_position / 4).max(1));
                progress.spend(work)?;
            }
        }
        Ok((0..values.len()).filter(|&place| !is_solved[place]).collect())
    }

    /// Deals out some positions, and gives the work that they took.
    fn solve_together(
        &mut self,
        totals: &[(u64, u32)],
        positions: &Positions,
        numbering: &Numbering,
        tally: &Tally,
    ) -> u64 {
        /// Short runs by turns keep the shares even, where the work drifts along a table.
        const RUN: usize = 16;
        let threads = ((totals.len() as u64 * self.a_position / WORK_A_THREAD) as usize).clamp(1, self.workers.len());
        let (statistic, rates) = (self.statistic, self.rates);
        let solve_share = |(turn, Worker { program, marks, solved }): (usize, &mut Worker)| {
            let mut work = 0;
            for &(_, place) in totals.chunks(RUN).skip(turn).step_by(threads).flatten() {
                let position = positions.get(place as usize);
                let Some((found, cell)) =
                    program.look_up(position, tally.view_with(marks)).zip(numbering.number(position))
                else {
                    continue;
                };
                let value = match statistic {
                    Statistic::Remoteness => found.remoteness(),
                    _ => statistic
                        .value_of_mex((0..).take_while(|&value| marks.has(value)).count() as Nimber, || found.any),
                };
                solved.push((place, cell, value));
                work += rates.a_cell + program.work(rates.a_step);
            }
            work
        };
        parallel_map(self.workers[..threads].iter_mut().enumerate().collect(), solve_share).into_iter().sum()
    }
}
