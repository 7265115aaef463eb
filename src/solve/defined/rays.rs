//! Sets of values carried along the lines of one direction.
//!
//! Each line remembers the stretch of it that was last asked for, and the values on that stretch. The next position that
//! asks usually wants the same stretch and one point more, so a ray costs a few steps however long it is. Nothing depends on
//! that, or on the order of positions: a line moves its ends as far as it must.

use super::direction::{Direction, Located, Segment};
use crate::base::error::Result;
use crate::base::machine::require_memory;
use crate::expr::native::numbering::Grid;
use crate::expr::native::tally::Tally;
use crate::solve::union::Union;

/// What a line holds besides its set.
#[derive(Clone, Copy, Default)]
struct Stretch {
    /// The points in the set, counted from the line's first point on the grid.
    from: usize,
    to: usize,
    /// The set's words before this are full.
    full: u32,
    /// Its words from this on are empty.
    used: u32,
}

/// The lines of one direction across a grid.
pub struct Lines {
    direction: Direction,
    stretches: Vec<Stretch>,
    /// The values that each line has room for.
    ceiling: usize,
    sets: Vec<u64>,
    /// How often each value is on each stretch. It is kept only once some stretch has had to shrink.
    counts: Option<Vec<u32>>,
}

/// The words from one line's set to the next. Were it a power of two, all lines would compete for a few places in the cache.
fn spacing(ceiling: usize) -> usize {
    (ceiling / 64) | 1
}

impl Lines {
    /// No line has a stretch yet.
    pub fn new(grid: &Grid, gains: &[i64]) -> Self {
        Self {
            direction: Direction::new(grid, gains),
            stretches: Vec::new(),
            ceiling: 0,
            sets: Vec::new(),
            counts: None,
        }
    }

    /// Forgets every stretch, and makes room for values below a ceiling. Lines catch up when they are next asked.
    #[cold]
    fn start_over(&mut self, ceiling: usize, is_counting: bool) -> Result<()> {
        let lines = self.direction.lines();
        (self.stretches, self.sets, self.counts) = (Vec::new(), Vec::new(), None);
        let bytes = size_of::<Stretch>() + 8 * spacing(ceiling) + if is_counting { 4 * ceiling } else { 0 };
        require_memory(lines as f64 * bytes as f64, || "carrying sets of values along lines".into())?;
        self.ceiling = ceiling;
        self.stretches = vec![Stretch::default(); lines];
        self.sets = vec![0; lines * spacing(ceiling)];
        self.counts = is_counting.then(|| vec![0; lines * ceiling]);
        Ok(())
    }

    /// Adds the values of the legal options `base + k * direction`. It gives `false` if one of them is not known.
    #[inline]
    pub fn add_options(&mut self, base: &[i64], ends: [i64; 2], tally: &Tally, union: &mut Union) -> Result<bool> {
        let segment = match self.direction.locate(base, ends) {
            Located::Nowhere => return Ok(true),
            Located::Outside => return Ok(false),
            Located::On(segment) => segment,
        };
        if self.ceiling != tally.ceiling() {
            self.start_over(tally.ceiling(), self.counts.is_some())?;
        }
        let Stretch { from, to, .. } = self.stretches[segment.line];
        if self.counts.is_none() && from < to && (from < segment.points.start || to > segment.points.end) {
            self.start_over(self.ceiling, true)?;
        }
        Ok(self.slide(base, &segment, tally, union).is_some())
    }

    /// Moves the ends of a line's stretch one point at a time, so that it stays true even where a value is missing.
    #[inline]
    fn slide(&mut self, base: &[i64], segment: &Segment, tally: &Tally, union: &mut Union) -> Option<()> {
        let (index, wanted, ceiling) = (segment.line, &segment.points, self.ceiling);
        let points = Points { direction: &self.direction, base, segment, tally };
        let mut line = Line {
            stretch: &mut self.stretches[index],
            set: &mut self.sets[index * spacing(ceiling)..][..ceiling / 64],
            union,
            counts: self.counts.as_mut().map(|counts| &mut counts[index * ceiling..][..ceiling]),
        };

        while line.stretch.from < line.stretch.to.min(wanted.start) {
            line.remove(points.value(line.stretch.from)?);
            line.stretch.from += 1;
        }
        while line.stretch.to > line.stretch.from.max(wanted.end) {
            line.remove(points.value(line.stretch.to - 1)?);
            line.stretch.to -= 1;
        }
        if line.stretch.from == line.stretch.to {
            (line.stretch.from, line.stretch.to) = (wanted.start, wanted.start);
        }
        while line.stretch.from > wanted.start {
            line.insert(points.value(line.stretch.from - 1)?);
            line.stretch.from -= 1;
        }
        while line.stretch.to < wanted.end {
            line.insert(points.value(line.stretch.to)?);
            line.stretch.to += 1;
        }
        line.union.add(&line.set[..line.stretch.used as usize], line.stretch.full as usize);
        Some(())
    }
}

/// The points of the line on which a ray lies.
struct Points<'a> {
    direction: &'a Direction,
    base: &'a [i64],
    segment: &'a Segment,
    tally: &'a Tally,
}

impl Points<'_> {
    #[inline(always)]
    fn value(&self, point: usize) -> Option<usize> {
        Some(self.tally.get(self.direction.cell(self.base, self.segment, point)?)? as usize)
    }
}

/// All that belongs to one line.
struct Line<'a> {
    stretch: &'a mut Stretch,
    set: &'a mut [u64],
    counts: Option<&'a mut [u32]>,
    union: &'a mut Union,
}

impl Line<'_> {
    #[inline]
    fn insert(&mut self, value: usize) {
        self.set[value / 64] |= 1 << (value % 64);
        self.stretch.used = self.stretch.used.max(value as u32 / 64 + 1);
        if self.set[value / 64] == u64::MAX {
            let full_words = self.set[self.stretch.full as usize..].iter().take_while(|&&word| word == u64::MAX);
            let count = full_words.count();
            (self.stretch.full, self.union.work) = (self.stretch.full + count as u32, self.union.work + count / 2);
        }
        if let Some(counts) = &mut self.counts {
            counts[value] += 1;
        }
    }

    #[inline]
    fn remove(&mut self, value: usize) {
        let counts = self.counts.as_mut().expect("a stretch shrinks only where values are counted");
        counts[value] -= 1;
        if counts[value] == 0 {
            self.set[value / 64] &= !(1 << (value % 64));
            self.stretch.full = self.stretch.full.min(value as u32 / 64);
        }
    }
}
