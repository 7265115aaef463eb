//! What a proof may spend, and how it reports progress.

use std::cell::{Cell, RefCell};

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::machine::require_memory;
use crate::base::text::{bytes, grouped};

/// The states that one automaton may have while it is built, unless the user allows more.
pub const DEFAULT_STATES: u64 = 2_000_000;
/// The memory that comes with each state allowed.
const BYTES_PER_STATE: u64 = 1 << 10;
/// A small allowance of states does not take the memory below this.
const LEAST_BYTES: u64 = 256 << 20;
/// Steps between two reports of progress.
const STEPS_PER_REPORT: u64 = 1 << 14;

/// Bounds each construction of a proof. Passing a bound is an error of the kind `Limit`.
pub struct Allowance {
    control: Control,
    states: u64,
    is_for_proof: bool,
    task: RefCell<String>,
    steps: Cell<u64>,
    /// The most bytes that the machine is known to have room for.
    granted: Cell<u64>,
    largest: Cell<usize>,
}

impl Allowance {
    /// Allows each automaton so many states.
    pub fn new(control: &Control, states: u64) -> Self {
        let task = RefCell::new("proving".into());
        Self {
            control: control.clone(),
            states,
            is_for_proof: true,
            task,
            steps: Cell::new(0),
            granted: Cell::new(16 << 20),
            largest: Cell::new(1),
        }
    }

    /// For a query, which has no `states` to raise and may use what memory there is.
    pub fn for_answers(control: &Control) -> Self {
        Self { is_for_proof: false, ..Self::new(control, DEFAULT_STATES) }
    }

    /// The states that it allows each automaton.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// Progress and cancellation.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Names the work that follows, for reports of progress and for the reason to give up.
    pub fn begin(&self, task: impl Into<String>) -> Result<()> {
        self.task.replace(task.into());
        self.report()
    }

    /// Counts a small step of work, and now and then reports progress and checks the bytes in use.
    #[inline]
    pub fn step(&self, bytes_used: impl FnOnce() -> usize) -> Result<()> {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get().is_multiple_of(STEPS_PER_REPORT) {
            self.allow_bytes(bytes_used())?;
            self.report()?;
        }
        Ok(())
    }

    /// Refuses an automaton of too many states.
    #[inline]
    pub fn allow_states(&self, states: usize) -> Result<()> {
        if states as u64 > self.states {
            return Err(self.outgrown(format!("{} states", grouped(self.states))));
        }
        Ok(())
    }

    /// Notes the size of a minimal automaton.
    pub fn record(&self, states: usize) {
        self.largest.set(self.largest.get().max(states));
    }

    /// The states of the largest minimal automaton so far.
    pub fn largest(&self) -> usize {
        self.largest.get()
    }

    /// Refuses a construction that takes too much memory, for the allowance or for the machine.
    pub fn allow_bytes(&self, used: usize) -> Result<()> {
        let (used, most) = (used as u64, (self.states * BYTES_PER_STATE).max(LEAST_BYTES));
        if used > most && self.is_for_proof {
            return Err(self.outgrown(format!("{} of memory", bytes(most as f64))));
        }
        if used > self.granted.get() {
            // A table that doubles holds its old and its new storage at once.
            require_memory(3.0 * used as f64, || self.task.borrow().clone())?;
            self.granted.set(used + used / 4);
        }
        Ok(())
    }

    fn report(&self) -> Result<()> {
        self.control.tick(&self.task.borrow(), self.steps.get(), 0)
    }

    fn outgrown(&self, amount: String) -> Error {
        let error = Error::limit(format!("an automaton outgrew the budget of {amount} while {}", self.task.borrow()));
        if !self.is_for_proof {
            return error;
        }
        error.with_help(format!("raise the budget, as with `states {}`", self.states.saturating_mul(10).max(1000)))
    }
}
