//! The values that a solver has found, and the marks that one position's options leave among them.

use crate::base::nimber::Nimber;

/// Generated code reads the cells and writes the marks unchecked. So there is always a mark for every value in a cell,
/// and for every nim-sum of such values.
pub struct Tally {
    /// One more than each value, or 0 where it is not known. Fresh pages of zeros cost no memory.
    cells: Vec<u32>,
    marks: Marks,
}

/// The values that the options of one position have. Each thread has its own.
#[derive(Default)]
pub struct Marks {
    /// `rounds[v] == round` says that an option has the value `v`. The length is a power of two.
    rounds: Vec<u32>,
    round: u32,
}

/// The cells of a tally, with enough marks for them.
#[cfg_attr(not(feature = "jit"), expect(dead_code, reason = "only generated code reads it"))]
pub struct View<'a> {
    cells: &'a [u32],
    marks: &'a mut Marks,
}

impl Marks {
    #[inline]
    fn forget(&mut self) {
        if self.round == u32::MAX {
            self.rounds.fill(0);
            self.round = 0;
        }
        self.round += 1;
    }

    /// Whether an option has marked this value.
    #[inline]
    pub fn has(&self, value: usize) -> bool {
        self.rounds.get(value) == Some(&self.round)
    }
}

impl View<'_> {
    /// The cells, the marks and what to write there, for generated code.
    #[cfg(feature = "jit")]
    pub(super) fn parts(&mut self) -> (&[u32], &mut [u32], u32) {
        (self.cells, &mut self.marks.rounds, self.marks.round)
    }
}

impl Tally {
    /// So many cells, with no value known.
    pub fn new(cells: usize) -> Self {
        Self { cells: vec![0; cells], marks: Marks { rounds: vec![0; 64], round: 1 } }
    }

    /// One more than each value, or 0 where it is not known.
    #[inline]
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// The value in a cell.
    #[inline]
    pub fn get(&self, cell: u64) -> Option<Nimber> {
        self.cells[cell as usize].checked_sub(1)
    }

    /// Fills a cell.
    #[inline]
    pub fn set(&mut self, cell: u64, value: Nimber) {
        if value as usize >= self.ceiling() {
            self.marks.rounds.resize((value as usize + 1).next_power_of_two(), 0);
        }
        self.cells[cell as usize] = value.wrapping_add(1);
    }

    /// A power of two, at least 64, that is above every value.
    #[inline]
    pub fn ceiling(&self) -> usize {
        self.marks.rounds.len()
    }

    /// Forgets the marks.
    #[inline]
    pub fn next_position(&mut self) {
        self.marks.forget();
    }

    /// Marks the value in a cell, which must be known.
    #[inline]
    pub fn mark_cell(&mut self, cell: usize) {
        self.marks.rounds[self.cells[cell] as usize - 1] = self.marks.round;
    }

    /// Whether an option has marked this value.
    #[inline]
    pub fn is_marked(&self, value: usize) -> bool {
        self.marks.has(value)
    }

    /// The cells with their own marks.
    #[inline]
    pub fn view(&mut self) -> View<'_> {
        View { cells: &self.cells, marks: &mut self.marks }
    }

    /// The cells with a thread's marks, which are forgotten first.
    #[inline]
    pub fn view_with<'a>(&'a self, marks: &'a mut Marks) -> View<'a> {
        marks.rounds.resize(self.ceiling(), 0);
        marks.forget();
        View { cells: &self.cells, marks }
    }
}
