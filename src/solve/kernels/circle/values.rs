//! A face as an array of values.

use std::ops::Range;

use super::region::{Region, Sets, offset, reflected};
use super::shells::{Face, Lowerings};
use crate::base::bits::{insert, unite};
use crate::base::block::Block;
use crate::base::error::Result;
use crate::base::simd::vectorised;
use crate::solve::method::Scope;
use crate::solve::solver::{Prior, Progress};

pub struct Values {
    scope: Scope,
    max: usize,
    values: Vec<u16>,
    /// For each place, the strides that find a position whose first largest pile stands there.
    views: Vec<Vec<usize>>,
}

impl Values {
    pub fn new(scope: Scope) -> Self {
        Self { scope, max: 0, values: Vec::new(), views: Vec::new() }
    }

    fn whole(&self) -> Region {
        Region::cube(self.scope.piles(), self.max + 1, false)
    }

    /// Adds to each set of a row its value, the first at `first` and the others `step` apart.
    #[inline(always)]
    fn insert_row(&self, sets: &mut [u64], width: usize, first: usize, step: usize) {
        let mut at = first;
        for set in sets.chunks_exact_mut(width) {
            insert(set, self.values[at].into());
            at += step;
        }
    }

    /// Adds to `sets` what a slab reaches by lowering its pinned pile alone.
    #[inline(always)]
    fn lower_pinned(&self, slab: &Region, pinned: usize, sets: &mut Sets) {
        let (strides, width) = (&self.views[0], sets.width);
        slab.each_row(
            #[inline(always)]
            |point| {
                let (row, own) = (sets.row_mut(point, slab.row.extent), offset(point, strides));
                for taken in 1..=self.max {
                    self.insert_row(row, width, own - taken * strides[pinned], strides[slab.row.place]);
                }
            },
        );
    }

    /// Appends the run of positions that starts at `point`, and moves that to the next run.
    #[inline(always)]
    fn append_run(&self, point: &mut [usize], values: &mut Vec<u16>) {
        let (max, last) = (self.max, point.len() - 1);
        let largest = point.iter().position(|&pile| pile == max).unwrap_or(0);
        // While the last pile alone is the largest it cannot change, so the one before it does.
        let (varying, end) = if largest == last { (last - 1, max) } else { (last, max + 1) };
        let (first, step) = (offset(point, &self.views[largest]), self.views[largest][varying]);
        values.extend((0..end - point[varying]).map(|index| self.values[first + index * step]));
        if largest == last {
            (point[last - 1], point[last]) = (max, 0);
        } else if let Some(raised) = point[..last].iter().rposition(|&pile| pile < max) {
            point[raised] += 1;
            point[raised + 1..].iter_mut().for_each(|pile| *pile = 0);
            if !point.contains(&max) {
                point[last] = max;
            }
        }
    }
}

impl Face for Values {
    const BY_LINES: bool = false;

    fn begin(&mut self, max: usize) {
        self.max = max;
        let (strides, len) = self.whole().layout(1, 0);
        self.values.resize(len, self.scope.game.statistic.terminal() as u16);
        // Of the symmetries that bring a place to the front, these keep neighbouring ranks closest in the face.
        self.views = (0..strides.len()).map(|place| reflected(&strides, place)).collect();
        let mut turned = strides.clone();
        turned.rotate_left(1);
        self.views[strides.len() - 1] = turned;
        self.views[0] = strides;
    }

    fn load(&mut self, ranks: Range<u64>, prior: &mut dyn Prior, progress: &Progress) -> Result<bool> {
        let greatest = (self.scope.piles() * self.max + 1) as u32;
        let mut loaded = 0;
        while loaded < self.values.len() {
            progress.tick()?;
            let known = prior.known_from(ranks.start + loaded as u64)?;
            let known = &known[..known.len().min(self.values.len() - loaded)];
            if known.iter().copied().max().is_none_or(|value| value > greatest) {
                return Ok(false);
            }
            self.values[loaded..].iter_mut().zip(known).for_each(|(value, &known)| *value = known as u16);
            loaded += known.len();
        }
        Ok(true)
    }

    fn record(&mut self, region: &Region, point: &[usize], mexes: &[u16]) {
        let (first, step) = (offset(point, &self.views[0]), self.views[0][region.row.place]);
        if step == 1 {
            self.values[first..][..mexes.len()].copy_from_slice(mexes);
        } else {
            mexes.iter().enumerate().for_each(|(index, &mex)| self.values[first + index * step] = mex);
        }
    }

    fn lowerings(&self, slab: &Region, pinned: usize, reached: &mut Lowerings, below: &mut Sets) {
        let (Lowerings { by_first, by_pinned }, width) = (reached, below.width);
        vectorised(
            #[inline(always)]
            || self.lower_pinned(slab, pinned, by_pinned),
        );
        let mirrored = reflected(&by_pinned.strides, pinned);
        slab.each_row(|point| {
            let (mut from, mut to) = (offset(point, &mirrored), offset(point, &below.strides));
            for set in by_first.row_mut(point, slab.row.extent).chunks_exact_mut(width) {
                unite(set, &by_pinned.words[from..]);
                unite(&mut below.words[to..], set);
                from += mirrored[slab.row.place];
                to += below.strides[slab.row.place];
            }
        });
    }

    fn finish(&mut self, below: &mut Sets) {
        let (width, side) = (below.width, self.max + 1);
        self.whole()
            .each_row(|point| self.insert_row(below.row_mut(point, side), width, offset(point, &self.views[0]), 1));
    }

    fn block(&self, ranks: Range<u64>) -> Block {
        let len = (ranks.end - ranks.start) as usize;
        let mut point: Vec<usize> = self.scope.ranker.unrank(ranks.start).iter().map(|&pile| pile as usize).collect();
        let mut values = Vec::with_capacity(len + self.max);
        while values.len() < len {
            self.append_run(&mut point, &mut values);
        }
        Block::from_numbers(&values[..len])
    }
}
