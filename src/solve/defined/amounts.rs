//! Taking amounts that do not depend on the heap. Each amount is worked out once, and serves a run of heaps at a time.
//!
//! One amount leads from neighbouring heaps to neighbouring heaps. So for a run of heaps it reads one or two cache lines,
//! where each heap by itself would read another line for every amount.

use crate::base::nimber::Extremes;
use crate::expr::native::program::Program;
use crate::expr::native::tally::Tally;

/// The heaps of a run.
const RUN: usize = 32;
/// A heap that would need more new `k` than this is left to the search, which stops at the limits and at Ctrl-C.
const LONGEST_LEAP: i64 = 1 << 22;

/// The amounts of one move, as far as they have been needed.
pub struct AmountList {
    /// Gives the amount of a `k`.
    program: Program,
    next_k: i64,
    /// The `k` that have an amount which fits some heap of the table, and those amounts.
    ks: Vec<i64>,
    amounts: Vec<usize>,
    /// How many of them the last heap could use.
    in_use: usize,
    /// The first heap of the run.
    start: usize,
    /// How many amounts the run has dealt with: they are marked in `marks`, listed in `near`, or too large.
    covered: usize,
    near: Vec<usize>,
    /// `marks[v][i] == round` says that heap `start + i` has an option of value `v - 1`.
    marks: Vec<[u8; RUN]>,
    round: u8,
    /// The place in the run of the heap in hand, if the run's marks hold for it.
    lane: Option<usize>,
}

impl AmountList {
    /// No amount is known yet.
    pub fn new(program: Program, first_k: i64) -> Self {
        Self {
            program,
            next_k: first_k,
            ks: Vec::new(),
            amounts: Vec::new(),
            in_use: 0,
            start: usize::MAX,
            covered: 0,
            near: Vec::new(),
            marks: Vec::new(),
            round: 0,
            lane: None,
        }
    }

    /// How many amounts the last heap could take.
    #[inline]
    pub fn len(&self) -> usize {
        self.in_use
    }

    /// Forgets the last heap's options.
    #[inline]
    pub fn next_position(&mut self) {
        self.lane = None;
    }

    /// Finds the amounts up to a `k`. `None` if one fails, or does not make the heap smaller.
    fn reach(&mut self, last_k: i64, largest: usize) -> Option<()> {
        (last_k.saturating_sub(self.next_k) < LONGEST_LEAP).then_some(())?;
        while self.next_k <= last_k {
            match *self.program.list(&[self.next_k as u64])? {
                [..=0] => return None,
                [amount] if amount as usize <= largest => {
                    self.ks.push(self.next_k);
                    self.amounts.push(amount as usize);
                }
                _ => {}
            }
            self.next_k += 1;
        }
        Some(())
    }

    /// Takes the amounts up to a `k` into use.
    #[inline]
    fn use_up_to(&mut self, last_k: i64, tally: &Tally) -> Option<()> {
        self.reach(last_k, tally.cells().len())?;
        let is_in_use = |index: usize| self.ks.get(index).is_some_and(|&k| k <= last_k);
        if is_in_use(self.in_use) || self.in_use > 0 && !is_in_use(self.in_use - 1) {
            self.in_use = self.ks.partition_point(|&k| k <= last_k);
        }
        Some(())
    }

    /// Adds what remoteness needs of a heap's options, given that all smaller heaps are known.
    pub fn add_extremes(&mut self, heap: usize, last_k: i64, tally: &Tally, found: &mut Extremes) -> Option<()> {
        self.use_up_to(last_k, tally)?;
        let (cells, amounts) = (&tally.cells()[..heap], &self.amounts[..self.in_use]);
        let options = amounts.iter().filter_map(|&amount| cells.get(heap.wrapping_sub(amount)));
        *found = options.fold(*found, |found, cell| found.with(cell - 1));
        Some(())
    }

    /// Marks the options of a heap, given that all smaller heaps are known. Gives whether it has any.
    #[inline]
    pub fn mark_options(&mut self, heap: usize, last_k: i64, tally: &mut Tally) -> Option<bool> {
        self.use_up_to(last_k, tally)?;
        if !(self.start..self.start.saturating_add(RUN)).contains(&heap) {
            self.start_run(heap, tally);
        }
        self.lane = (self.in_use >= self.covered).then_some(heap - self.start);
        let one_by_one = match self.lane {
            Some(_) => [&self.near[..], &self.amounts[self.covered..self.in_use]],
            None => [&self.amounts[..self.in_use], &[]],
        };
        for &amount in one_by_one.into_iter().flatten().filter(|&&amount| amount <= heap) {
            tally.mark_cell(heap - amount);
        }
        Some(self.amounts[..self.in_use].iter().any(|&amount| amount <= heap))
    }

    fn start_run(&mut self, start: usize, tally: &Tally) {
        if self.round == u8::MAX {
            self.marks.fill([0; RUN]);
            self.round = 0;
        }
        (self.start, self.covered, self.round) = (start, self.in_use, self.round + 1);
        self.marks.resize(2 * tally.ceiling(), [0; RUN]);
        self.near.clear();
        // Every cell is below the length, which is a power of two, so the mask only spares a check.
        let (mask, round) = (self.marks.len() - 1, self.round);
        let marks = &mut self.marks[..=mask];
        for &amount in &self.amounts[..self.covered] {
            if (RUN..=start).contains(&amount) {
                let cells = &tally.cells()[start - amount..][..RUN];
                cells.iter().enumerate().for_each(|(lane, &cell)| marks[cell as usize & mask][lane] = round);
            } else if amount < start + RUN {
                self.near.push(amount);
            }
        }
    }

    /// Whether the run marked this value for the heap in hand.
    #[inline]
    pub fn is_marked(&self, value: usize) -> bool {
        self.lane.is_some_and(|lane| self.marks.get(value + 1).is_some_and(|marks| marks[lane] == self.round))
    }
}
