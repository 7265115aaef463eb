//! The boxes into which a face is cut, and arrays of sets over such a box.
//!
//! A point is an array of piles by their places on the circle. Every array here is addressed by one
//! stride for each place, so a rotated or reflected view of it is only another list of strides.

/// A pile that varies, and the number of its sizes.
#[derive(Clone, Copy)]
pub struct Axis {
    pub place: usize,
    pub extent: usize,
}

/// A box of positions, taken as rows of cells.
pub struct Region {
    /// The piles that change from row to row, slowest first.
    pub outer: Vec<Axis>,
    /// The pile that changes along a row. With none left for that, it is pile 0 with an extent of 1.
    pub row: Axis,
    /// Where only outcomes are sought, a cell is a whole line along this pile.
    pub line: Option<Axis>,
    /// The first point. The first pile is left at 0, as no array has a stride for it.
    origin: Vec<usize>,
}

impl Region {
    /// The positions in which every pile but the first is below `extent`.
    pub fn cube(piles: usize, extent: usize, by_lines: bool) -> Self {
        Self::new((1..piles).map(|place| Axis { place, extent }).collect(), vec![0; piles], by_lines)
    }

    /// The part of a face in which `pinned` is the next place after the first to hold `max`.
    pub fn slab(piles: usize, max: usize, pinned: usize, by_lines: bool) -> Self {
        let axis = |place| Axis { place, extent: if place < pinned { max } else { max + 1 } };
        let mut origin = vec![0; piles];
        origin[pinned] = max;
        Self::new((1..piles).filter(|&place| place != pinned).map(axis).collect(), origin, by_lines)
    }

    fn new(mut axes: Vec<Axis>, origin: Vec<usize>, by_lines: bool) -> Self {
        let line = if by_lines { axes.pop() } else { None };
        let row = axes.pop().unwrap_or(Axis { place: 0, extent: 1 });
        Self { outer: axes, row, line, origin }
    }

    pub fn piles(&self) -> usize {
        self.origin.len()
    }

    /// The first point of the first row.
    pub fn origin(&self) -> Vec<usize> {
        self.origin.clone()
    }

    /// Moves to the start of the next row, if there is one.
    #[inline(always)]
    pub fn next_row(&self, point: &mut [usize]) -> bool {
        for axis in self.outer.iter().rev() {
            point[axis.place] += 1;
            if point[axis.place] < axis.extent {
                return true;
            }
            point[axis.place] = 0;
        }
        false
    }

    /// Visits the first point of each row.
    #[inline(always)]
    pub fn each_row(&self, mut visit: impl FnMut(&[usize])) {
        let mut point = self.origin();
        loop {
            visit(&point);
            if !self.next_row(&mut point) {
                return;
            }
        }
    }

    /// The strides and length of an array with `unit` items a cell, which leaves out the slowest `skipped` axes.
    pub fn layout(&self, unit: usize, skipped: usize) -> (Vec<usize>, usize) {
        let mut strides = vec![0; self.piles()];
        let mut len = unit;
        for axis in self.outer[skipped..].iter().chain([&self.row]).rev() {
            strides[axis.place] = len;
            len *= axis.extent;
        }
        strides[0] = 0;
        (strides, len)
    }
}

/// Where a point lies in an array with these strides.
#[inline(always)]
pub fn offset(point: &[usize], strides: &[usize]) -> usize {
    point.iter().zip(strides).map(|(pile, stride)| pile * stride).sum()
}

/// The items by place, after the reflection of the circle that swaps places 0 and `place`.
pub fn reflected(items: &[usize], place: usize) -> Vec<usize> {
    (0..items.len()).map(|from| items[(place + items.len() - from) % items.len()]).collect()
}

/// A set of small numbers for each cell of a region: values, or the sizes along a line that give a P-position.
#[derive(Default)]
pub struct Sets {
    pub words: Vec<u64>,
    pub strides: Vec<usize>,
    /// The words of one set.
    pub width: usize,
}

impl Sets {
    pub fn empty(region: &Region, width: usize) -> Self {
        let (strides, len) = region.layout(width, 0);
        Self { words: vec![0; len], strides, width }
    }

    /// Becomes the empty sets of another region. Memory that is used again costs no page faults.
    pub fn reset(&mut self, region: &Region, width: usize) {
        let (strides, len) = region.layout(width, 0);
        (self.strides, self.width) = (strides, width);
        self.words.clear();
        self.words.resize(len, 0);
    }

    /// The sets of so many cells from `point` on.
    #[inline(always)]
    pub fn row(&self, point: &[usize], cells: usize) -> &[u64] {
        &self.words[offset(point, &self.strides)..][..cells * self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, point: &[usize], cells: usize) -> &mut [u64] {
        &mut self.words[offset(point, &self.strides)..][..cells * self.width]
    }
}
