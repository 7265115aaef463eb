//! What all long work answers to: the caller's observer, and a budget.

use std::sync::Arc;

use super::budget::Budget;
use super::error::{Error, ErrorKind, Result};
use super::machine;

/// Watches long work and may stop it. The library itself never prints.
pub trait Observer: Send + Sync {
    /// Called often while `task` runs. `total` is 0 when it is not known.
    fn progress(&self, task: &str, done: u64, total: u64) {
        let _ = (task, done, total);
    }

    /// A remark that is no part of the result, such as how far a table reaches.
    fn note(&self, message: &str) {
        let _ = message;
    }

    /// A remark that must not be missed, such as that a test covered no position. By default it is a note.
    fn warning(&self, message: &str) {
        self.note(message);
    }

    /// Polled during long work. Returning `true` stops it; finished work is kept.
    fn is_cancelled(&self) -> bool {
        false
    }
}

struct Silent;

impl Observer for Silent {}

/// The caller's [`Observer`], and the budget that work is counted against.
#[derive(Clone)]
pub struct Control {
    observer: Arc<dyn Observer>,
    budget: Arc<Budget>,
}

impl Default for Control {
    fn default() -> Self {
        Self::new(Arc::new(Silent))
    }
}

impl Control {
    /// For work that has been asked for, and so has no bound.
    pub fn new(observer: Arc<dyn Observer>) -> Self {
        Self { observer, budget: Budget::new(f64::INFINITY) }
    }

    /// The observer.
    pub fn observer(&self) -> &Arc<dyn Observer> {
        &self.observer
    }

    /// The budget.
    pub fn budget(&self) -> &Arc<Budget> {
        &self.budget
    }

    /// The same observer, with another budget.
    pub fn within(&self, budget: Arc<Budget>) -> Self {
        Self { observer: self.observer.clone(), budget }
    }

    /// Counts work that has been done. Fails if that is all the budget allows, or if the caller wants to stop.
    pub fn spend(&self, work: u64) -> Result<()> {
        self.budget.spend(work);
        self.check()?;
        if self.budget.is_spent() { Err(over_budget()) } else { Ok(()) }
    }

    /// Refuses to take more memory than the budget or the machine has.
    pub fn require_memory(&self, bytes: f64, work: impl FnOnce() -> String) -> Result<()> {
        if !self.budget.has_room_for(bytes) {
            self.budget.exhaust();
            return Err(over_budget());
        }
        machine::require_memory(bytes, work)
    }

    /// `None` for work that has run out of its budget. Any other error passes.
    pub fn unless_spent<T>(&self, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(error) if error.kind() == ErrorKind::Limit && self.budget.is_spent() => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Fails if the caller wants to stop.
    pub fn check(&self) -> Result<()> {
        if self.observer.is_cancelled() {
            return Err(Error::new(ErrorKind::Cancelled, "interrupted"));
        }
        Ok(())
    }

    /// Reports progress, then fails if the caller wants to stop.
    pub fn tick(&self, task: &str, done: u64, total: u64) -> Result<()> {
        self.observer.progress(task, done, total);
        self.check()
    }

    /// For a part of some larger work that reports its own progress: the part can only be stopped.
    pub fn without_progress(&self) -> Self {
        struct Stoppable(Control);

        impl Observer for Stoppable {
            fn is_cancelled(&self) -> bool {
                self.0.observer.is_cancelled()
            }
        }

        Self { observer: Arc::new(Stoppable(self.clone())), budget: self.budget.clone() }
    }

    /// Passes a warning on.
    pub fn warn(&self, message: impl AsRef<str>) {
        self.observer.warning(message.as_ref());
    }

    /// Passes a remark on.
    pub fn note(&self, message: impl AsRef<str>) {
        self.observer.note(message.as_ref());
    }
}

fn over_budget() -> Error {
    Error::limit("past the work that a query does by itself")
}
