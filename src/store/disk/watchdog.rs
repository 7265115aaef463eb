//! Telling a call into sled that will never end from one that waits for a slow disk.
//!
//! On damaged files sled may loop for ever. A loop uses the processor and a wait does not, so a
//! call is judged by the processor time of its thread, never by the clock.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::layout::retire_tree;
use crate::base::machine::ThreadClock;
use crate::base::threads::locked;
use crate::store::lock::Lock;

/// Where the system does not give a thread's processor time, a call may take this many times as long.
const UNMEASURED_FACTOR: u32 = 100;

/// What a table's thread shares with those that wait for it.
#[derive(Default)]
pub struct Watchdog {
    clock: OnceLock<ThreadClock>,
    shared: Mutex<Shared>,
}

#[derive(Default)]
struct Shared {
    /// The table's lock, and when it was taken.
    turn: Option<(Arc<Lock>, Instant)>,
    is_queuing: bool,
    call: Option<Call>,
    is_abandoned: bool,
}

/// A call into sled that is under way.
struct Call {
    /// The folder of the table whose tree it works on.
    table: PathBuf,
    allowance: Duration,
    /// The thread's processor time when the call was first seen.
    first_seen: Option<Duration>,
    /// How long it has been waited for.
    waited: Duration,
}

impl Watchdog {
    /// Names the calling thread as the one to watch.
    pub fn attach(&self) {
        self.clock.get_or_init(ThreadClock::of_this_thread);
    }

    /// The lock and the time since it was taken, if it is held.
    pub fn turn(&self) -> Option<(Arc<Lock>, Duration)> {
        locked(&self.shared).turn.as_ref().map(|(lock, since)| (lock.clone(), since.elapsed()))
    }

    pub fn begin_turn(&self, lock: Arc<Lock>) {
        locked(&self.shared).turn = Some((lock, Instant::now()));
    }

    pub fn end_turn(&self) {
        locked(&self.shared).turn = None;
    }

    /// Whether the thread is waiting for another process.
    pub fn is_queuing(&self) -> bool {
        locked(&self.shared).is_queuing
    }

    pub fn set_queuing(&self, is_queuing: bool) {
        locked(&self.shared).is_queuing = is_queuing;
    }

    /// Makes a call into sled that needs less than `allowance` of processor time, and does not panic.
    pub fn call<R>(&self, table: &Path, allowance: Duration, call: impl FnOnce() -> R) -> R {
        locked(&self.shared).call =
            Some(Call { table: table.into(), allowance, first_seen: None, waited: Duration::ZERO });
        let result = call();
        let mut shared = locked(&self.shared);
        shared.call = None;
        let is_abandoned = shared.is_abandoned;
        drop(shared);
        if is_abandoned {
            // The lock is gone, so this thread may do nothing more: even closing sled would write.
            loop {
                std::thread::park();
            }
        }
        result
    }

    /// Whether the thread has been given up for good.
    pub fn is_abandoned(&self) -> bool {
        locked(&self.shared).is_abandoned
    }

    /// Looks at the call under way after waiting for `waited`, and gives the thread up if the call is endless.
    ///
    /// Its tree is first moved out of the table, so whatever sled still does cannot touch what others use.
    pub fn inspect(&self, waited: Duration) {
        let used = self.clock.get().and_then(ThreadClock::processor_time);
        let mut shared = locked(&self.shared);
        let Some(call) = shared.call.as_mut() else { return };
        call.waited += waited;
        let is_endless = match used {
            Some(used) => used.saturating_sub(*call.first_seen.get_or_insert(used)) > call.allowance,
            None => call.waited > call.allowance * UNMEASURED_FACTOR,
        };
        if is_endless {
            if retire_tree(&call.table).is_ok() {
                shared.turn = None;
            }
            (shared.call, shared.is_abandoned) = (None, true);
        }
    }
}
