//! Python threads that share a connection take turns with it, in the order in which they came.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use pyo3::prelude::*;

use super::errors::exception;
use crate::base::error::Error;
use crate::base::threads::locked;

/// How long a thread waits before it looks for Ctrl-C again.
pub const POLL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Turns {
    /// It is the turn of the thread at the front.
    queue: Mutex<VecDeque<ThreadId>>,
    moved: Condvar,
}

/// A thread's place in the queue, which it leaves when this is dropped.
pub struct Turn<'a> {
    turns: &'a Turns,
    thread: ThreadId,
}

impl Turns {
    /// Waits for this thread's turn, without the GIL. Ctrl-C ends the wait.
    pub fn take(&self, py: Python<'_>) -> PyResult<Turn<'_>> {
        let thread = thread::current().id();
        let is_waiting = move |queue: &mut VecDeque<ThreadId>| queue.front() != Some(&thread);
        if locked(&self.queue).contains(&thread) {
            let message = "a connection cannot be used from a handler that runs during one of its own calls";
            return Err(exception(py, &Error::input(message)));
        }
        locked(&self.queue).push_back(thread);
        let turn = Turn { turns: self, thread };
        while is_waiting(&mut locked(&self.queue)) {
            py.detach(|| drop(self.moved.wait_timeout_while(locked(&self.queue), POLL, is_waiting)));
            py.check_signals()?;
        }
        Ok(turn)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        locked(&self.turns.queue).retain(|&thread| thread != self.thread);
        self.turns.moved.notify_all();
    }
}
