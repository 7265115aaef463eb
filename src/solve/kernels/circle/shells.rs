//! The order in which a face is solved, and what is kept from one shell to the next.
//!
//! Where the first pile alone is the largest, every option lies in that same box or in an earlier
//! shell. The rest of the face is one slab for each place that may be the next to hold as much,
//! from the last place down. Lowering either of a slab's two fixed piles leads, after a reflection
//! at most, into the boxes before it.

use std::ops::Range;

use super::region::{Region, Sets, offset};
use super::sweep::{Outside, Sweep};
use crate::base::bits::unite;
use crate::base::block::Block;
use crate::base::error::Result;
use crate::solve::solver::{BlockSolver, Prior, Progress};

/// What is known of the positions whose first pile is the largest and holds `max`.
pub trait Face: Sync {
    /// Whether a cell of the sweep is a whole line.
    const BY_LINES: bool;

    /// Starts afresh for the next shell. The face of shell 0, which has no move, is then whole.
    fn begin(&mut self, max: usize);

    /// Takes the face from the stored values of these ranks, and says whether it did.
    fn load(&mut self, ranks: Range<u64>, prior: &mut dyn Prior, progress: &Progress) -> Result<bool>;

    /// Takes a row that the sweep has solved.
    fn record(&mut self, region: &Region, point: &[usize], mexes: &[u16]);

    /// Fills the empty sets of `reached`, and adds those that it has `by_first` to `below` too.
    fn lowerings(&self, slab: &Region, pinned: usize, reached: &mut Lowerings, below: &mut Sets);

    /// Adds the whole face to `below`, for the shells to come, and gets ready to make blocks.
    fn finish(&mut self, below: &mut Sets);

    /// The values of some ranks of the shell.
    fn block(&self, ranks: Range<u64>) -> Block;
}

/// What a slab reaches by lowering one of its two fixed piles alone.
#[derive(Default)]
pub struct Lowerings {
    pub by_first: Sets,
    pub by_pinned: Sets,
}

pub struct Shells<F> {
    face: F,
    piles: usize,
    /// The arcs, as masks of places.
    arcs: Vec<u64>,
    /// For the other piles as they stand, what lowering the first pile alone reaches.
    below: Sets,
    /// Those of the slab at hand.
    lowerings: Lowerings,
    /// The next shell.
    max: usize,
}

impl<F: Face> Shells<F> {
    /// For arcs of `length` places, shells up to `level`, and sets of `width` words.
    pub fn new(face: F, piles: usize, length: usize, level: usize, width: usize) -> Self {
        let arc = |first: usize| (first..first + length).fold(0, |arc, place| arc | 1 << (place % piles));
        let mut arcs: Vec<u64> = (0..piles).map(arc).collect();
        arcs.dedup();
        let below = Sets::empty(&Region::cube(piles, level + 1, F::BY_LINES), width);
        Self { face, piles, arcs, below, lowerings: Lowerings::default(), max: 0 }
    }

    /// What a slab reaches by lowering both of its fixed piles.
    fn lowering_both(&self, slab: &Region, pinned: usize) -> Sets {
        let mut strides = self.below.strides.clone();
        // The last pile and the first are the first and the second, turned by one place.
        let is_turned = pinned == self.piles - 1;
        let step = strides[if is_turned { 1 } else { pinned }];
        if is_turned {
            strides.rotate_left(1);
        }
        strides[pinned] = 0;
        let width = self.below.width;
        let mut both = Sets::empty(slab, width);
        // A row of the slab is taken whole where it is also a row of `below`.
        let (cells, cell_step) = (slab.row.extent, strides[slab.row.place]);
        let piece = if cell_step == width { cells * width } else { width };
        slab.each_row(|point| {
            for (index, sets) in both.row_mut(point, cells).chunks_exact_mut(piece).enumerate() {
                let first = offset(point, &strides) + index * cell_step;
                (0..self.max).for_each(|size| unite(sets, &self.below.words[first + size * step..]));
            }
        });
        both
    }

    fn solve_face(&mut self, is_loaded: bool, progress: &Progress) -> Result<()> {
        let width = self.below.width;
        if !is_loaded {
            let inside = Region::cube(self.piles, self.max, F::BY_LINES);
            Sweep::new(&inside, &self.arcs, width, &[Outside { piles: 1, sets: &self.below }])
                .run(progress, &mut |point, mexes| self.face.record(&inside, point, mexes))?;
        }
        for pinned in (1..self.piles).rev() {
            progress.tick()?;
            let slab = Region::slab(self.piles, self.max, pinned, F::BY_LINES);
            self.lowerings.by_first.reset(&slab, width);
            self.lowerings.by_pinned.reset(&slab, width);
            self.face.lowerings(&slab, pinned, &mut self.lowerings, &mut self.below);
            if is_loaded {
                continue;
            }
            let pair = 1 | 1 << pinned;
            let both = self.arcs.iter().any(|arc| arc & pair == pair).then(|| self.lowering_both(&slab, pinned));
            let Lowerings { by_first, by_pinned } = &self.lowerings;
            let mut outside =
                vec![Outside { piles: 1, sets: by_first }, Outside { piles: 1 << pinned, sets: by_pinned }];
            outside.extend(both.iter().map(|sets| Outside { piles: pair, sets }));
            Sweep::new(&slab, &self.arcs, width, &outside)
                .run(progress, &mut |point, mexes| self.face.record(&slab, point, mexes))?;
        }
        Ok(())
    }
}

impl<F: Face> BlockSolver for Shells<F> {
    fn step(&mut self, prior: &mut dyn Prior, progress: &Progress) -> Result<u64> {
        let side = self.max as u64 + 1;
        let end = side.pow(self.piles as u32);
        self.face.begin(self.max);
        if self.max > 0 {
            // The face is the last part of its shell.
            let is_loaded = self.face.load(end - end / side..end, prior, progress)?;
            self.solve_face(is_loaded, progress)?;
        }
        self.face.finish(&mut self.below);
        self.max += 1;
        Ok(end)
    }

    fn block(&self, ranks: Range<u64>) -> Block {
        self.face.block(ranks)
    }
}
