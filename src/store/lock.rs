//! One process at a time uses a table, and none starves another.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use super::files::{Writing, write_error};
use super::folder::Folder;
use crate::base::error::Result;

const RETRY: Duration = Duration::from_millis(2);

/// The right to use a table, until it is dropped or the process ends.
///
/// A process waits for it while holding a second lock, the queue. That tells the holder to let
/// go, and keeps the holder from taking the table straight back.
pub struct Lock {
    _held: File,
    queue: File,
}

impl Lock {
    /// Waits for the table, calling `waiting` between tries; an error from that ends the wait.
    pub fn acquire(folder: &Folder, key: &str, mut waiting: impl FnMut() -> Result<()>) -> Result<Self> {
        let mut take = |path: &Path| {
            let file = File::options().write(true).create(true).truncate(false).open(path).writing(path)?;
            loop {
                match file.try_lock() {
                    Ok(()) => return Ok(file),
                    Err(TryLockError::WouldBlock) => waiting()?,
                    Err(TryLockError::Error(cause)) => return Err(write_error(path, &cause)),
                }
                std::thread::sleep(RETRY);
            }
        };
        let queue_path = folder.lock(key, "queue");
        let queue = take(&queue_path)?;
        let held = take(&folder.lock(key, "lock"))?;
        queue.unlock().writing(&queue_path)?;
        Ok(Self { _held: held, queue })
    }

    /// Whether another process is waiting.
    pub fn is_wanted(&self) -> bool {
        self.queue.try_lock().is_err() || self.queue.unlock().is_err()
    }
}
