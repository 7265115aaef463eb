//! Filling a table by the fast ways, with the search behind them.

use super::parallel::{Parallel, Positions, Rates};
use super::quick::Quick;
use crate::base::error::{Error, Result};
use crate::base::nimber::Nimber;
use crate::expr::native::numbering::Numbering;
use crate::expr::native::tally::Tally;
use crate::solve::method::Scope;
use crate::solve::search::Search;
use crate::solve::solver::{Progress, ValueSolver};
use crate::space::partitions::nonzero_parts;
use crate::space::rank::Ranker;

/// The work between two looks at the budget and at Ctrl-C.
const WORK_A_LOOK: u64 = 1 << 20;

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
    /// For as long as it solves most positions, with room for a batch of them.
    parallel: Option<(Parallel, Positions)>,
}

impl CompiledSolver {
    /// Starts at rank 0.
    pub fn new(
        Scope { game, ranker }: Scope,
        numbering: Numbering,
        quick: Quick,
        rates: Rates,
        has_margin: bool,
        parallel: Option<Parallel>,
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
            parallel: parallel.map(|parallel| (parallel, Positions::default())),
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
    /// Large enough to share out, and yet a small part of what is done.
    fn batch(&self) -> Option<usize> {
        self.parallel.as_ref().map(|_| (self.rank / 16).clamp(64, 1 << 16).min(self.ranker.size() - self.rank) as usize)
    }

    fn searched(&self) -> u64 {
        self.search.positions()
    }

    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        match self.parallel.take() {
            Some(parallel) => self.solve_in_parallel(parallel, values, known, progress)?,
            None => self.solve_in_order(values, known, progress)?,
        }
        progress.control.budget().spend(std::mem::take(&mut self.work));
        Ok(())
    }
}

impl CompiledSolver {
    fn solve_in_parallel(
        &mut self,
        (mut parallel, mut positions): (Parallel, Positions),
        values: &mut [Nimber],
        known: usize,
        progress: &Progress,
    ) -> Result<()> {
        let (stored, new) = values.split_at_mut(known);
        self.solve_in_order(stored, known, progress)?;
        self.list(new.len(), &mut positions);
        let left = parallel.solve(&mut positions, new, (&self.numbering, &mut self.tally), progress)?;
        let next = self.position.clone();
        for &place in &left {
            self.position = self.ranker.unrank(self.rank - (new.len() - place) as u64);
            let cell = self.cell()?;
            new[place] = self.find(cell, progress)?;
            self.tally.set(cell, new[place]);
        }
        self.position = next;
        self.parallel = (left.len() <= new.len() / 4 + 64).then_some((parallel, positions));
        Ok(())
    }

    #[inline]
    fn cell(&self) -> Result<u64> {
        self.numbering.number(&self.position).ok_or_else(|| Error::limit("a position has no cell"))
    }

    /// Goes past so many positions, and lists them.
    fn list(&mut self, count: usize, positions: &mut Positions) {
        positions.clear();
        for _ in 0..count {
            match self.numbering {
                Numbering::Grid(_) => positions.push(&self.position, self.position.iter().sum()),
                Numbering::Words(_) => positions.push(&self.position, self.position[0].ilog2().into()),
                _ => {
                    let parts = nonzero_parts(&self.position);
                    positions.push(parts, parts.iter().sum());
                }
            }
            self.rank += 1;
            self.ranker.advance(self.rank, &mut self.position);
        }
    }

    fn solve_in_order(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        for (index, value) in values.iter_mut().enumerate() {
            let cell = self.cell()?;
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
