//! A face as a list of its P-positions, which are few.

use std::ops::Range;

use super::region::{Region, Sets, reflected};
use super::shells::{Face, Lowerings};
use crate::base::bits::insert;
use crate::base::block::Block;
use crate::base::error::Result;
use crate::solve::method::Scope;
use crate::solve::solver::{Prior, Progress};

pub struct Outcomes {
    scope: Scope,
    max: usize,
    /// The P-positions of the face, one after another.
    losing: Vec<usize>,
    /// The ranks of the P-positions of the whole shell, in order.
    ranks: Vec<u64>,
}

impl Outcomes {
    pub fn new(scope: Scope) -> Self {
        Self { scope, max: 0, losing: Vec::new(), ranks: Vec::new() }
    }

    fn positions(&self) -> impl Iterator<Item = &[usize]> {
        self.losing.chunks_exact(self.scope.piles())
    }
}

/// Marks a P-position in sets whose lines run along `place`.
fn mark(sets: &mut Sets, position: &[usize], place: usize) {
    insert(sets.row_mut(position, 1), position[place]);
}

impl Face for Outcomes {
    const BY_LINES: bool = true;

    fn begin(&mut self, max: usize) {
        self.max = max;
        self.losing.clear();
        if max == 0 && !self.scope.game.statistic.is_misere() {
            self.losing.resize(self.scope.piles(), 0);
        }
    }

    /// Solving a face is quicker than reading it.
    fn load(&mut self, _ranks: Range<u64>, _prior: &mut dyn Prior, _progress: &Progress) -> Result<bool> {
        Ok(false)
    }

    fn record(&mut self, region: &Region, point: &[usize], mexes: &[u16]) {
        let Some(line) = region.line else { return };
        for (cell, &mex) in mexes.iter().enumerate().filter(|&(_, &mex)| usize::from(mex) < line.extent) {
            let start = self.losing.len();
            self.losing.extend_from_slice(point);
            let position = &mut self.losing[start..];
            position[region.row.place] = cell;
            position[line.place] = mex.into();
            position[0] = self.max;
        }
    }

    fn lowerings(&self, slab: &Region, pinned: usize, reached: &mut Lowerings, below: &mut Sets) {
        let (line, last) = (slab.line.map_or(0, |line| line.place), slab.piles() - 1);
        // So far the list holds only the boxes before this slab, where the pinned pile is lower.
        for position in self.positions() {
            mark(&mut reached.by_pinned, position, line);
            let image = reflected(position, pinned);
            mark(&mut reached.by_first, &image, line);
            mark(below, &image, last);
        }
    }

    fn finish(&mut self, below: &mut Sets) {
        let piles = self.scope.piles();
        let (mut ranks, mut image) = (Vec::new(), vec![0; piles]);
        for position in self.positions() {
            mark(below, position, piles - 1);
            image.iter_mut().zip(position).for_each(|(copy, &pile)| *copy = pile as u64);
            for _ in 0..piles {
                ranks.push(self.scope.ranker.rank(&image));
                image.rotate_left(1);
            }
        }
        ranks.sort_unstable();
        self.ranks = ranks;
    }

    fn block(&self, ranks: Range<u64>) -> Block {
        let first = self.ranks.partition_point(|&rank| rank < ranks.start);
        let losing = self.ranks[first..].iter().take_while(|&&rank| rank < ranks.end);
        Block::ones_but((ranks.end - ranks.start) as usize, losing.map(|&rank| (rank - ranks.start) as usize))
    }
}
