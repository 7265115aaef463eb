//! Filling a table by the fast ways, with the search behind them.

use super::quick::Quick;
use crate::base::error::{Error, Result};
use crate::base::nimber::Nimber;
use crate::expr::native::numbering::Numbering;
use crate::expr::native::tally::Tally;
use crate::solve::method::Scope;
use crate::solve::search::Search;
use crate::solve::solver::{Progress, ValueSolver};
use crate::space::rank::Ranker;

/// The work between two looks at the budget and at Ctrl-C.
const WORK_A_LOOK: u64 = 1 << 20;

/// The work of a cell, and of each step of its machine code.
pub struct Rates {
    pub a_cell: u64,
    pub a_step: u64,
}

/// A solver for a defined game.
pub struct CompiledSolver {
    ranker: Ranker,
    numbering: Numbering,
    tally: Tally,
    quick: Quick,
    search: Search,
    rank: u64,
    position: Vec<u64>,
    /// Where the grid has a margin: the first cell that the sweep has not tried.
    swept: Option<u64>,
    rates: Rates,
    /// The work that the budget has yet to hear of.
    work: u64,
}

impl CompiledSolver {
    /// Starts at rank 0.
    pub fn new(
        Scope { game, ranker }: Scope,
        numbering: Numbering,
        quick: Quick,
        rates: Rates,
        has_margin: bool,
    ) -> Self {
        let (tally, position, search) = (Tally::new(numbering.size() as usize), ranker.unrank(0), Search::new(&game));
        Self {
            ranker,
            numbering,
            tally,
            quick,
            search,
            rank: 0,
            position,
            swept: has_margin.then_some(0),
            rates,
            work: 0,
        }
    }

    #[inline]
    fn pace(&mut self, progress: &Progress) -> Result<()> {
        self.work += self.rates.a_cell + self.quick.work(self.rates.a_step);
        if self.work >= WORK_A_LOOK {
            progress.spend(std::mem::take(&mut self.work))?;
        }
        Ok(())
    }

    /// Tries every cell up to this one, in the order of the cells.
    fn sweep(&mut self, last: u64, progress: &Progress) -> Result<()> {
        let Some(first) = self.swept.filter(|&first| first <= last) else { return Ok(()) };
        let mut position = Vec::new();
        for cell in first..=last {
            self.numbering.position(cell, &mut position);
            if self.tally.get(cell).is_none()
                && let Some(value) = self.quick.value(&position, cell, &mut self.tally)?
            {
                self.tally.set(cell, value);
            }
            self.pace(progress)?;
        }
        self.swept = Some(last + 1);
        Ok(())
    }

    #[inline]
    fn find(&mut self, cell: u64, progress: &Progress) -> Result<Nimber> {
        let quickly = if self.swept.is_some() {
            self.sweep(cell, progress)?;
            self.tally.get(cell)
        } else {
            self.pace(progress)?;
            self.quick.value(&self.position, cell, &mut self.tally)?
        };
        quickly.map_or_else(|| self.search(progress), Ok)
    }

    #[cold]
    fn search(&mut self, progress: &Progress) -> Result<Nimber> {
        let mut known = |position: &[u64]| Ok(self.numbering.number(position).and_then(|cell| self.tally.get(cell)));
        self.search.for_table(&self.position, &mut known, progress)
    }
}

impl ValueSolver for CompiledSolver {
    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        for (index, value) in values.iter_mut().enumerate() {
            let cell = self.numbering.number(&self.position).ok_or_else(|| Error::limit("a position has no cell"))?;
            if index >= known {
                *value = self.find(cell, progress)?;
            }
            self.tally.set(cell, *value);
            self.quick.record(&self.position, cell, *value)?;
            self.rank += 1;
            self.ranker.advance(self.rank, &mut self.position);
        }
        Ok(())
    }
}
