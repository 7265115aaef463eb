//! The Zeckendorf game: trade some of the parts 1, 2, 3, 5, ... for others with the same sum.
//!
//! Each total is a game of its own, so several are solved at once. Within one, a rank is a sum with
//! a term for each part, which depends only on the weight of the smaller parts. A trade changes
//! that weight for two or three parts, so its distance takes a few look-ups and holds for a whole
//! row: the positions that differ only in their 1s and 2s.

use std::ops::Range;
use std::sync::Arc;

use num_traits::Zero;

use super::coding::{Coding, require_fit};
use super::lanes::{LANES, Lanes};
use super::partitions::{Order, Row, Step};
use super::widening::{self, Solvable};
use crate::base::block::Block;
use crate::base::error::Result;
use crate::base::simd::vectorised;
use crate::base::threads::parallel_map;
use crate::game::shape::Trade;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{BlockSolver, Prior, Progress, Solver};

/// A step solves at least so many totals, and at least so many positions.
const TOTALS_A_STEP: usize = 4;
const STEP: u64 = 1 << 21;
/// The rows solved between two looks at Ctrl-C.
const ROWS_A_TICK: usize = 1 << 16;

/// Trading Fibonacci parts, under any statistic.
pub struct ByTrades(pub Vec<Trade>);

impl Method for ByTrades {
    fn name(&self) -> &'static str {
        "runs of options at known distances, several totals at once"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let last_total = scope.size() - scope.level_start(scope.size());
        4.0 * scope.size().min(TOTALS_A_STEP as u64 * last_total + STEP) as f64
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        scope.seconds(stored, 0.0, 10.0)
    }

    fn bits_per_value(&self, _scope: &Scope) -> f64 {
        3.0
    }

    fn start(&self, scope: Scope, stored: u64) -> Result<Solver> {
        let order = Arc::new(Order::new(&self.0, scope.level() as usize));
        Ok(widening::start(order, scope.game.statistic, stored))
    }
}

impl Solvable for Arc<Order> {
    fn solver<C: Coding>(&self, coding: C, done: u64) -> Box<dyn BlockSolver> {
        let next = self.starts.partition_point(|&start| start <= done) - 1;
        Box::new(Totals { coding, order: self.clone(), solved: next..next, cells: Vec::new() })
    }
}

struct Totals<C: Coding> {
    coding: C,
    order: Arc<Order>,
    /// The totals of the last step, and the cells of each between two margins.
    solved: Range<usize>,
    cells: Vec<Vec<C::Cell>>,
}

impl<C: Coding> Totals<C> {
    #[inline(always)]
    fn solve_row(&self, row: &Row, cells: &mut [C::Cell], start: usize) {
        let (len, mut previous) = (row.len(), C::Cell::zero());
        for done in (0..len).step_by(LANES) {
            let at = start + done;
            let mut options = Lanes::<C>::gather(cells, at, &row.distances);
            for Step { distance, positions } in &row.partial {
                options = options.join(Lanes::load(cells, at - distance).only(positions.clone(), done));
            }
            options.settle_in_turn(self.coding, cells, at, len - done, &mut previous);
        }
    }

    #[inline(always)]
    fn solve_total(&self, total: usize, progress: &Progress) -> Result<Vec<C::Cell>> {
        let end = LANES + (self.order.starts[total + 1] - self.order.starts[total]) as usize;
        let mut cells = vec![C::Cell::zero(); end + LANES];
        let (mut row, mut start) = (Row::first(&self.order, total), LANES);
        for count in 1.. {
            self.solve_row(&row, &mut cells, start);
            start += row.len();
            if !row.advance() {
                break;
            }
            if count % ROWS_A_TICK == 0 {
                progress.tick()?;
            }
        }
        require_fit(&cells[LANES..end])?;
        Ok(cells)
    }
}

impl<C: Coding> BlockSolver for Totals<C> {
    fn step(&mut self, _prior: &mut dyn Prior, progress: &Progress) -> Result<u64> {
        let (starts, first) = (&self.order.starts, self.solved.end);
        let enough = starts.partition_point(|&start| start < starts[first] + STEP).max(first + TOTALS_A_STEP);
        self.solved = first..enough.min(starts.len() - 1);
        self.cells.clear();
        let solve = |total| {
            vectorised(
                #[inline(always)]
                || self.solve_total(total, progress),
            )
        };
        self.cells = parallel_map(self.solved.clone().collect(), solve).into_iter().collect::<Result<_>>()?;
        Ok(starts[self.solved.end])
    }

    fn block(&self, ranks: Range<u64>) -> Block {
        let mut wanted = Vec::with_capacity((ranks.end - ranks.start) as usize);
        for (total, cells) in self.solved.clone().zip(&self.cells) {
            let (first, end) = (self.order.starts[total], self.order.starts[total + 1]);
            let index = |rank: u64| LANES + (rank.clamp(first, end) - first) as usize;
            wanted.extend_from_slice(&cells[index(ranks.start)..index(ranks.end)]);
        }
        C::decode(&wanted)
    }
}
