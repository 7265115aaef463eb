//! Solving one box of a face, a row at a time.
//!
//! What a move on one arc can reach from a position is what it can reach from the neighbours below
//! on that arc, and those neighbours themselves. So each arc keeps that set for the rows that a
//! later row will ask for, and a position costs a few unions however many moves it has.
//!
//! Outcomes are the same sweep with one pile fewer. A cell is then a line along the last pile, its
//! set holds the sizes from which a P-position can be reached, and the mex is the line's P-position.

use super::region::{Region, Sets, offset};
use crate::base::bits::unite;
use crate::base::error::Result;
use crate::base::simd::vectorised;
use crate::solve::solver::Progress;

/// The words swept between two looks at Ctrl-C.
const WORDS_A_TICK: usize = 1 << 20;

/// What can be reached by lowering some piles that are fixed in the region, and no others.
pub struct Outside<'a> {
    /// Those piles, as a mask of places.
    pub piles: u64,
    pub sets: &'a Sets,
}

/// The moves on one arc, and what they reach.
struct Arc<'a> {
    /// The slowest of the region's outer piles on the arc. A row takes over the sets of the row below it there.
    slowest: Option<usize>,
    /// Its other outer piles.
    others: Vec<usize>,
    lowers_row: bool,
    lowers_line: bool,
    outside: Vec<&'a Sets>,
    reached: Vec<u64>,
    strides: Vec<usize>,
    /// Where the present row lies in `reached`.
    at: usize,
}

impl<'a> Arc<'a> {
    fn new(piles: u64, region: &Region, width: usize, outside: &[Outside<'a>]) -> Self {
        let holds = |place: usize| piles >> place & 1 == 1;
        let mut outer = region.outer.iter().map(|axis| axis.place).filter(|&place| holds(place));
        let slowest = region.outer.iter().position(|axis| holds(axis.place));
        let (strides, len) = region.layout(width, slowest.map_or(region.outer.len(), |axis| axis + 1));
        Self {
            slowest: outer.next(),
            others: outer.collect(),
            lowers_row: holds(region.row.place),
            lowers_line: region.line.is_some_and(|line| holds(line.place)),
            outside: outside.iter().filter(|part| part.piles & !piles == 0).map(|part| part.sets).collect(),
            reached: vec![0; len],
            strides,
            at: 0,
        }
    }

    /// Finds what the row at `point` reaches outside itself.
    #[inline(always)]
    fn gather(&mut self, point: &[usize], cells: usize, width: usize) -> &[u64] {
        self.at = offset(point, &self.strides);
        let (earlier, rest) = self.reached.split_at_mut(self.at);
        let row = &mut rest[..cells * width];
        if self.slowest.is_none_or(|place| point[place] == 0) {
            row.fill(0);
        }
        for &place in self.others.iter().filter(|&&place| point[place] > 0) {
            unite(row, &earlier[self.at - self.strides[place]..]);
        }
        for sets in &self.outside {
            unite(row, sets.row(point, cells));
        }
        if !self.outside.is_empty() && self.lowers_line {
            row.chunks_exact_mut(width).for_each(fill_upwards);
        }
        if !self.outside.is_empty() && self.lowers_row {
            accumulate(row, width);
        }
        row
    }
}

/// Adds every number above the set's least.
#[inline(always)]
fn fill_upwards(set: &mut [u64]) {
    let mut below = 0;
    for word in set {
        *word |= word.wrapping_neg() | below;
        below = (*word >> 63).wrapping_neg();
    }
}

/// Unites each set of a row with all those before it.
#[inline(always)]
fn accumulate(row: &mut [u64], width: usize) {
    for word in 0..width {
        let mut so_far = 0;
        for set in row.chunks_exact_mut(width) {
            so_far |= set[word];
            set[word] = so_far;
        }
    }
}

/// The row being solved.
struct Row {
    /// What each cell reaches outside the row.
    options: Vec<u64>,
    mexes: Vec<u16>,
    /// What the row's own cells add to an arc, by whether that lowers the line's pile and the row's.
    added: [[Vec<u64>; 2]; 2],
}

impl Row {
    /// Finds each cell's mex. `so_far` is scratch space for one set.
    #[inline(always)]
    fn solve(&mut self, so_far: &mut [u64], one_arc_lowers_both: bool) {
        let width = so_far.len();
        so_far.fill(0);
        let [[alone, together], _] = &mut self.added;
        let sets = alone.chunks_exact_mut(width).zip(together.chunks_exact_mut(width));
        for ((options, mex), (alone, together)) in self.options.chunks_exact(width).zip(&mut self.mexes).zip(sets) {
            // Adding 1 to the set as a long number carries into its first gap.
            let (mut carry, mut count) = (1, 0);
            for word in 0..width {
                let seen = options[word] | so_far[word];
                let gap = seen.wrapping_add(carry) & !seen;
                count += seen.trailing_ones() * carry as u32;
                so_far[word] |= if one_arc_lowers_both { gap.wrapping_neg() | carry.wrapping_sub(1) } else { gap };
                carry &= u64::from(seen == u64::MAX);
                alone[word] = gap;
                together[word] = so_far[word];
            }
            *mex = count as u16;
        }
    }

    /// Works out what the cells add to the arcs that lower the line's pile.
    #[inline(always)]
    fn spread_along_lines(&mut self, width: usize) {
        let [plain, spread] = &mut self.added;
        for (plain, spread) in plain.iter().zip(spread) {
            spread.copy_from_slice(plain);
            spread.chunks_exact_mut(width).for_each(fill_upwards);
        }
    }
}

/// The sweep of one region.
pub struct Sweep<'a> {
    region: &'a Region,
    arcs: Vec<Arc<'a>>,
    width: usize,
    row: Row,
}

/// Takes the mexes of the row that starts at a point.
pub type Record<'a> = dyn FnMut(&[usize], &[u16]) + 'a;

impl<'a> Sweep<'a> {
    /// `arcs` are masks of places, and a set has `width` words.
    pub fn new(region: &'a Region, arcs: &[u64], width: usize, outside: &[Outside<'a>]) -> Self {
        let sets = || vec![0; region.row.extent * width];
        let row = Row { options: sets(), mexes: vec![0; region.row.extent], added: [(); 2].map(|()| [sets(), sets()]) };
        Self { arcs: arcs.iter().map(|&piles| Arc::new(piles, region, width, outside)).collect(), region, width, row }
    }

    pub fn run(mut self, progress: &Progress, record: &mut Record) -> Result<()> {
        // Constant widths let a set live in registers.
        vectorised(
            #[inline(always)]
            || match self.width {
                1 => self.run_with(&mut [0; 1], progress, record),
                2 => self.run_with(&mut [0; 2], progress, record),
                3 => self.run_with(&mut [0; 3], progress, record),
                width => self.run_with(&mut vec![0; width], progress, record),
            },
        )
    }

    #[inline(always)]
    fn run_with(&mut self, one_set: &mut [u64], progress: &Progress, record: &mut Record) -> Result<()> {
        let Self { region, arcs, row, .. } = self;
        let (width, cells) = (one_set.len(), region.row.extent);
        let one_arc_lowers_both = arcs.iter().any(|arc| arc.lowers_row && arc.lowers_line);
        let (mut point, mut swept) = (region.origin(), 0);
        loop {
            row.options.fill(0);
            for arc in arcs.iter_mut() {
                unite(&mut row.options, arc.gather(&point, cells, width));
            }
            row.solve(one_set, one_arc_lowers_both);
            if one_arc_lowers_both {
                // The running set was spread along the lines, which the other arcs do not allow.
                let [alone, together] = &mut row.added[0];
                together.copy_from_slice(alone);
                accumulate(together, width);
            }
            if region.line.is_some() {
                row.spread_along_lines(width);
            }
            for arc in arcs.iter_mut().filter(|arc| arc.slowest.is_some()) {
                let added = &row.added[usize::from(arc.lowers_line)][usize::from(arc.lowers_row)];
                unite(&mut arc.reached[arc.at..][..cells * width], added);
            }
            record(&point, &row.mexes);
            if !region.next_row(&mut point) {
                return Ok(());
            }
            swept += cells * width;
            if swept >= WORDS_A_TICK {
                swept = 0;
                progress.tick()?;
            }
        }
    }
}
