//! The thread that uses a table's files under its lock.
//!
//! Checkpoints run there beside the solver, and a slow disk or a loop in sled does not take the
//! caller along. The thread keeps the lock until its task is done, whether or not anyone still
//! waits. It lets go when no work arrives, so an idle process blocks nobody.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::checkpoint::LockedTable;
use super::place::Place;
use super::tree::THREAD;
use super::watchdog::Watchdog;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::machine::require_reserve;
use crate::store::errors::{damaged, interrupted};

/// The thread's stack, and a small table a few times over.
const MEMORY: u64 = 8 << 20;
const IDLE: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_millis(20);
/// After so long, the caller is told that the disk is slow.
const SLOW: Duration = Duration::from_secs(5);
/// After Ctrl-C a task still waits this long for another process, so that finished work is kept.
const QUEUE_GRACE: Duration = Duration::from_secs(1);

/// How long a read goes on before Ctrl-C can leave it behind.
pub const READ_GRACE: Duration = Duration::from_millis(500);
/// The same for a checkpoint, whose work would be lost if the process then ended.
pub const WRITE_GRACE: Duration = Duration::from_secs(30);

type Task = Box<dyn FnOnce(&mut LockedTable) + Send>;

/// A handle on the thread. Dropping it ends the thread after its tasks.
pub struct Worker {
    tasks: Sender<Task>,
    watchdog: Arc<Watchdog>,
    name: String,
}

/// A task's result, to come.
pub struct Pending<R> {
    result: Receiver<Result<R>>,
    is_unwanted: Arc<AtomicBool>,
    watchdog: Arc<Watchdog>,
    name: String,
}

fn serve(mut locked: LockedTable, queue: &Receiver<Task>) {
    loop {
        match queue.recv_timeout(if locked.is_locked() { IDLE } else { Duration::MAX }) {
            Ok(task) => task(&mut locked),
            Err(RecvTimeoutError::Timeout) => locked.release(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Hands a task to a table's worker, which is started if there is none or it is lost.
pub fn submit<R: Send + 'static>(
    worker: &mut Option<Worker>,
    place: &Place,
    work: impl FnOnce(&mut LockedTable) -> Result<R> + Send + 'static,
) -> Result<Pending<R>> {
    let ready = worker.take().filter(|worker| !worker.is_lost()).map_or_else(|| Worker::start(place), Ok)?;
    Ok(worker.insert(ready).submit(work))
}

impl Worker {
    /// Has it close the tree and let go of the lock.
    pub fn release(&self) -> Pending<()> {
        self.submit(|table| {
            table.release();
            Ok(())
        })
    }

    fn start(place: &Place) -> Result<Self> {
        require_reserve(MEMORY, || format!("using the table of {}", place.name))?;
        let watchdog = Arc::<Watchdog>::default();
        let (tasks, queue) = mpsc::channel::<Task>();
        let (locked, watched) = (LockedTable::new(place.clone(), watchdog.clone()), watchdog.clone());
        let thread = std::thread::Builder::new().name(THREAD.into()).spawn(move || {
            watched.attach();
            serve(locked, &queue);
        });
        thread.map_err(|cause| Error::io("start a thread for the store", &cause))?;
        Ok(Self { tasks, watchdog, name: place.name.clone() })
    }

    /// Whether its thread is caught in sled, and will take no more work.
    pub fn is_lost(&self) -> bool {
        self.watchdog.is_abandoned()
    }

    /// Queues a task.
    pub fn submit<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut LockedTable) -> Result<R> + Send + 'static,
    ) -> Pending<R> {
        let (reply, result) = mpsc::channel();
        let is_unwanted = Arc::<AtomicBool>::default();
        let pending = Pending {
            result,
            is_unwanted: is_unwanted.clone(),
            watchdog: self.watchdog.clone(),
            name: self.name.clone(),
        };
        let task = move |locked: &mut LockedTable| {
            locked.is_unwanted = is_unwanted;
            let outcome = work(locked);
            // sled remembers an error for as long as it is open, so the next task starts afresh.
            if outcome.is_err() {
                locked.release();
            }
            let _ = reply.send(outcome);
        };
        // If the thread is gone, so is the reply's sender, and the wait reports that.
        let _ = self.tasks.send(Box::new(task));
        pending
    }
}

impl<R> Pending<R> {
    /// Waits for the result, however slow the disk. After `grace`, cancelling leaves the task to finish alone.
    pub fn wait(self, grace: Duration, control: &Control) -> Result<R> {
        // Polls are counted, not timed, so that a suspended process does not wake to a false alarm.
        let (mut working, mut queuing) = (Duration::ZERO, Duration::ZERO);
        loop {
            match self.result.recv_timeout(POLL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::new(ErrorKind::Io, format!("the thread that keeps {} has ended", self.name)));
                }
                Err(RecvTimeoutError::Timeout) => self.watchdog.inspect(POLL),
            }
            if self.watchdog.is_abandoned() {
                return Err(damaged(&self.name, "reading its data file does not end"));
            }
            let is_past_grace = if self.watchdog.is_queuing() {
                queuing += POLL;
                if queuing == POLL {
                    control.note(format!("waiting for another process that is using the table of {}", self.name));
                }
                queuing > QUEUE_GRACE
            } else {
                working += POLL;
                if working == SLOW {
                    control.note(format!("the disk is slow; still waiting for the table of {}", self.name));
                }
                working > grace
            };
            if is_past_grace && control.check().is_err() {
                self.is_unwanted.store(true, Ordering::Relaxed);
                return Err(interrupted());
            }
        }
    }
}
