//! What a command may spend on the tables and searches that it starts by itself.
//!
//! Work is counted and never timed, so the same query always does the same thing. Each solver counts its own steps, at
//! rates that make a unit about a nanosecond on a typical core.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The units of work in a second.
pub const SECOND: f64 = 1e9;
/// The seconds of work that a command has, unless the user says otherwise.
pub const USUAL_SECONDS: f64 = 3.0;
/// The memory that one table or search of a command may take for each second of that.
const BYTES_A_SECOND: f64 = (512 << 20) as f64 / USUAL_SECONDS;
/// One piece of work is planned to take at most this much of what is left. The rest covers a low estimate, or the next source.
const SHARE: f64 = 2.0 / 3.0;

/// An amount of work, how much of it is spent, and the memory that goes with it.
#[derive(Debug)]
pub struct Budget {
    work: u64,
    spent: AtomicU64,
    bytes: f64,
    /// The budget that this is a part of.
    whole: Option<Arc<Budget>>,
}

impl Budget {
    /// So many seconds of work, which may be infinite.
    pub fn new(seconds: f64) -> Arc<Self> {
        let bytes = seconds.max(USUAL_SECONDS) * BYTES_A_SECOND;
        Arc::new(Self { work: (seconds * SECOND) as u64, spent: 0.into(), bytes, whole: None })
    }

    /// At most so many seconds of this budget.
    pub fn part(self: &Arc<Self>, seconds: f64) -> Arc<Self> {
        Arc::new(Self {
            work: (seconds * SECOND) as u64,
            spent: 0.into(),
            bytes: self.bytes,
            whole: Some(self.clone()),
        })
    }

    /// Counts work that has been done.
    pub fn spend(&self, work: u64) {
        self.spent.fetch_add(work, Ordering::Relaxed);
        self.whole.iter().for_each(|whole| whole.spend(work));
    }

    /// The work so far.
    pub fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    /// Whether it has an end.
    pub fn is_bounded(&self) -> bool {
        self.work < u64::MAX
    }

    /// Whether no more work may be done.
    pub fn is_spent(&self) -> bool {
        self.spent() >= self.work || self.whole.as_ref().is_some_and(|whole| whole.is_spent())
    }

    /// The seconds that the next piece of work may be planned to take.
    pub fn share(&self) -> f64 {
        SHARE * self.work.saturating_sub(self.spent()) as f64 / SECOND
    }

    /// Whether one table or search may take so much memory.
    pub fn has_room_for(&self, bytes: f64) -> bool {
        bytes <= self.bytes
    }

    /// Ends the work that this part is for, as when it has run out of memory.
    pub fn exhaust(&self) {
        self.spent.fetch_max(self.work, Ordering::Relaxed);
    }
}
