//! Progress for work that only polls for Ctrl-C, so that no command can run in silence.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use crate::base::control::{Control, Observer};

/// The clock is read once in so many polls.
const POLLS: u64 = 16;
/// Work that has reported no progress for this long has its polls reported instead.
const QUIET_MILLISECONDS: u64 = 250;

/// Passes everything on to `control`, and reports progress as `task` while nothing else does.
pub fn watched(control: &Control, task: &'static str) -> Control {
    Control::new(Arc::new(Watch {
        observer: control.observer().clone(),
        task,
        start: Instant::now(),
        polls: AtomicU64::new(0),
        has_reported: AtomicBool::new(false),
        quiet_since: AtomicU64::new(0),
    }))
    .within(control.budget().clone())
}

struct Watch {
    observer: Arc<dyn Observer>,
    task: &'static str,
    start: Instant,
    polls: AtomicU64,
    /// Whether the work has reported progress since the clock was last read.
    has_reported: AtomicBool,
    /// In milliseconds from the start.
    quiet_since: AtomicU64,
}

impl Observer for Watch {
    fn progress(&self, task: &str, done: u64, total: u64) {
        self.has_reported.store(true, Relaxed);
        self.observer.progress(task, done, total);
    }

    fn note(&self, message: &str) {
        self.observer.note(message);
    }

    fn warning(&self, message: &str) {
        self.observer.warning(message);
    }

    fn is_cancelled(&self) -> bool {
        // Two threads may count the same poll, which does no harm.
        let polls = self.polls.load(Relaxed) + 1;
        self.polls.store(polls, Relaxed);
        if polls.is_multiple_of(POLLS) {
            let now = self.start.elapsed().as_millis() as u64;
            if self.has_reported.swap(false, Relaxed) {
                self.quiet_since.store(now, Relaxed);
            } else if now > self.quiet_since.load(Relaxed) + QUIET_MILLISECONDS {
                self.observer.progress(self.task, polls, 0);
            }
        }
        self.observer.is_cancelled()
    }
}
