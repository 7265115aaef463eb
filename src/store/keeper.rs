//! The thread on which a table's vault lives.
//!
//! On damaged files sled may panic or loop for ever. Here either becomes an error for the caller.
//! The thread also lets go of the table when no work arrives, so an idle process blocks nobody.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Once};
use std::time::Duration;

use super::damaged;
use super::folder::Folder;
use super::vault::{Signals, Vault};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};

const THREAD: &str = "grundydb-store";
const ENDLESS: &str = "reading its data file does not end";
const IDLE: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_millis(20);

/// How long a job may take, waits for other processes aside, before sled is taken to hang.
pub const READ_PATIENCE: Duration = Duration::from_secs(8);
/// The same for a job that syncs to disk.
pub const WRITE_PATIENCE: Duration = Duration::from_secs(120);

type Job = Box<dyn FnOnce(&mut Vault) + Send>;

pub struct Keeper {
    jobs: Sender<Job>,
    signals: Arc<Signals>,
    name: String,
}

/// A job's result, to come.
pub struct Pending<R> {
    result: Receiver<Result<R>>,
    signals: Arc<Signals>,
    name: String,
}

impl Keeper {
    pub fn start(folder: &Folder, name: &str, key: &str) -> Result<Self> {
        silence_sled();
        let signals = Arc::<Signals>::default();
        let mut vault = Vault::new(folder.clone(), name.into(), key.into(), signals.clone());
        let (jobs, queue) = mpsc::channel::<Job>();
        let serve = move || loop {
            match queue.recv_timeout(if vault.is_locked() { IDLE } else { Duration::MAX }) {
                Ok(job) => job(&mut vault),
                Err(end) => {
                    release(&mut vault);
                    if end == RecvTimeoutError::Disconnected {
                        return;
                    }
                }
            }
        };
        std::thread::Builder::new()
            .name(THREAD.into())
            .spawn(serve)
            .map_err(|cause| Error::io("start a thread for the store", &cause))?;
        Ok(Self { jobs, signals, name: name.into() })
    }

    pub fn submit<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Vault) -> Result<R> + Send + 'static,
    ) -> Result<Pending<R>> {
        if self.signals.stuck.load(Ordering::Relaxed) {
            return Err(damaged(&self.name, ENDLESS));
        }
        let (reply, result) = mpsc::channel();
        let name = self.name.clone();
        self.signals.give_up.store(false, Ordering::Relaxed);
        let job = move |vault: &mut Vault| {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(vault)))
                .unwrap_or_else(|cause| Err(explain_panic(&name, &*cause)));
            if outcome.is_err() {
                release(vault);
            }
            let _ = reply.send(outcome);
        };
        // If the thread is gone, so is the reply's sender, and the wait reports that.
        let _ = self.jobs.send(Box::new(job));
        Ok(Pending { result, signals: self.signals.clone(), name: self.name.clone() })
    }
}

fn release(vault: &mut Vault) {
    // A panic while closing the tree leaves the lock, which the second call frees.
    if panic::catch_unwind(AssertUnwindSafe(|| vault.release())).is_err() {
        vault.release();
    }
}

fn explain_panic(name: &str, cause: &(dyn std::any::Any + Send)) -> Error {
    match cause.downcast_ref::<String>() {
        Some(text) if text.contains("thread") => {
            Error::new(ErrorKind::Io, "cannot start a thread for the store: too little memory or too many threads")
        }
        _ => damaged(name, "its data file cannot be read"),
    }
}

/// Keeps sled's panics off stderr, as they are reported as errors. Others pass to the hook already set.
fn silence_sled() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !std::thread::current().name().is_some_and(|name| name == THREAD || name.starts_with("sled")) {
                earlier(panic);
            }
        }));
    });
}

impl<R> Pending<R> {
    /// Waits for the result. Cancelling ends a wait for another process, but not a job under way.
    pub fn wait(self, patience: Duration, control: &Control) -> Result<R> {
        /// A checkpoint after Ctrl-C waits this many polls for its turn, so that finished work is kept.
        const GRACE: u32 = 50;
        // Polls are counted, not timed, so that a suspended process does not wake to a false alarm.
        let (mut working, mut waiting) = (0, 0);
        while POLL * working < patience {
            match self.result.recv_timeout(POLL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) if self.signals.waiting.load(Ordering::Relaxed) => {
                    waiting += 1;
                    if waiting == 1 {
                        control.note(format!("waiting for another process that is using the table of {}", self.name));
                    }
                    self.signals.give_up.store(waiting > GRACE && control.check().is_err(), Ordering::Relaxed);
                }
                Err(RecvTimeoutError::Timeout) => working += 1,
            }
        }
        self.signals.stuck.store(true, Ordering::Relaxed);
        self.signals.unlock();
        Err(damaged(&self.name, ENDLESS))
    }
}
