//! Counting the work and the memory of a quotient, which may be infinite.

use crate::base::budget::SECOND;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits::{Limit, QUOTIENT_BYTES, QUOTIENT_ORDER, QUOTIENT_SECONDS};

/// The work of one step.
const A_STEP: u64 = 4;
/// The steps between two looks at the budget and at Ctrl-C.
const STEPS_A_LOOK: u64 = 1 << 18;
/// The growth between two looks at the machine's free memory.
const BYTES_A_LOOK: usize = 32 << 20;

/// Holds a quotient to the budget, and to the limits for each heap.
pub(super) struct Meter {
    control: Control,
    most_order: Limit,
    /// The steps that the budget has yet to hear of.
    steps: u64,
    /// The work and the memory that the present heap has taken.
    work: u64,
    bytes: usize,
}

impl Meter {
    /// For a quotient of at most so many elements.
    pub fn new(most_order: u64, control: &Control) -> Self {
        let most_order = Limit { most: most_order.min(QUOTIENT_ORDER.most), ..QUOTIENT_ORDER };
        Self { control: control.clone(), most_order, steps: 0, work: 0, bytes: 0 }
    }

    /// Starts the limits for one heap afresh.
    pub fn next_heap(&mut self) -> Result<()> {
        (self.work, self.bytes) = (0, 0);
        self.look()
    }

    /// Counts steps, and now and then asks whether to stop.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps as u64;
        if self.steps >= STEPS_A_LOOK { self.look() } else { Ok(()) }
    }

    fn look(&mut self) -> Result<()> {
        let work = A_STEP * std::mem::take(&mut self.steps);
        self.work += work;
        QUOTIENT_SECONDS.check(self.work.div_ceil(SECOND as u64))?;
        self.control.spend(work)
    }

    /// Counts memory that is about to be taken.
    pub fn allocate(&mut self, bytes: usize) -> Result<()> {
        let before = self.bytes;
        self.bytes += bytes;
        QUOTIENT_BYTES.check(self.bytes)?;
        if self.bytes / BYTES_A_LOOK > before / BYTES_A_LOOK {
            self.control.require_memory((bytes + 2 * BYTES_A_LOOK) as f64, || "going on".into())?;
        }
        Ok(())
    }

    /// Fails if a quotient with at least so many elements is too large.
    pub fn allow_order(&self, order: usize) -> Result<()> {
        self.most_order.check(order).map(drop)
    }
}
