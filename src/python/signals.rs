//! What passes between a command and Python while it runs: remarks and progress one way, and Ctrl-C the other.
//!
//! A command calls its observer from many threads, and none of them touches Python. They leave word here.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::base::control::Observer;
use crate::base::threads::locked;

/// The deadline of work that has none.
const NEVER: u64 = u64::MAX;

pub struct Signals {
    is_stopped: AtomicBool,
    /// When the work is to stop by itself, in microseconds after `start`.
    deadline: AtomicU64,
    start: Instant,
    /// Each with the method of the reporter that takes it.
    remarks: Mutex<Vec<(&'static str, String)>>,
    /// Set once the last progress has been passed on, so that busy work is spared the lock.
    wants_progress: AtomicBool,
    progress: Mutex<Option<(String, u64, u64)>>,
}

impl Signals {
    pub fn new() -> Self {
        Self {
            is_stopped: AtomicBool::new(false),
            deadline: AtomicU64::new(NEVER),
            start: Instant::now(),
            remarks: Mutex::default(),
            wants_progress: AtomicBool::new(true),
            progress: Mutex::default(),
        }
    }

    /// Prepares for new work, which stops by itself after the time that is `allowed`.
    pub fn begin(&self, allowed: Option<Duration>) {
        self.is_stopped.store(false, Relaxed);
        self.deadline.store(allowed.map_or(NEVER, |time| (self.start.elapsed() + time).as_micros() as u64), Relaxed);
        *locked(&self.progress) = None;
        self.wants_progress.store(true, Relaxed);
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Hands the notes and warnings so far to a `Reporter`.
    pub fn pass_remarks(&self, reporter: &Bound<'_, PyAny>) -> PyResult<()> {
        let remarks = std::mem::take(&mut *locked(&self.remarks));
        remarks.into_iter().try_for_each(|(method, message)| reporter.call_method1(method, (message,)).map(drop))
    }

    /// Hands it the progress since the last call, if there has been any.
    pub fn pass_progress(&self, reporter: &Bound<'_, PyAny>) -> PyResult<()> {
        let progress = locked(&self.progress).take();
        self.wants_progress.store(true, Relaxed);
        progress.map_or(Ok(()), |progress| reporter.call_method1("progress", progress).map(drop))
    }
}

impl Observer for Signals {
    fn progress(&self, task: &str, done: u64, total: u64) {
        if self.wants_progress.load(Relaxed) {
            self.wants_progress.store(false, Relaxed);
            *locked(&self.progress) = Some((task.into(), done, total));
        }
    }

    fn note(&self, message: &str) {
        locked(&self.remarks).push(("note", message.into()));
    }

    fn warning(&self, message: &str) {
        locked(&self.remarks).push(("warning", message.into()));
    }

    fn is_cancelled(&self) -> bool {
        let deadline = self.deadline.load(Relaxed);
        self.is_stopped.load(Relaxed) || deadline != NEVER && self.start.elapsed().as_micros() as u64 > deadline
    }
}
