//! One process at a time changes a table, and none starves another.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::{WithPath, write_error};
use super::folder::Folder;
use crate::base::control::Control;
use crate::base::error::Result;

const RETRY: Duration = Duration::from_millis(2);

/// The right to use something, until it is dropped or the process ends.
///
/// A process waits for it while holding a second lock, the queue. That tells the holder to let
/// go, and keeps the holder from taking it straight back.
pub struct Lock {
    held: File,
    queue: File,
}

fn open(path: &Path) -> Result<File> {
    File::options().write(true).create(true).truncate(false).open(path).writing(path)
}

fn path(folder: &Folder, key: &str, kind: &str) -> PathBuf {
    folder.locks().join(format!("{key}.{kind}"))
}

impl Lock {
    /// Waits for the lock on `key`, calling `waiting` between tries; an error from that ends the wait.
    pub fn acquire(folder: &Folder, key: &str, mut waiting: impl FnMut() -> Result<()>) -> Result<Self> {
        folder.create()?;
        let mut take = |path: &Path| {
            let file = open(path)?;
            loop {
                match file.try_lock() {
                    Ok(()) => return Ok(file),
                    Err(TryLockError::WouldBlock) => waiting()?,
                    Err(TryLockError::Error(cause)) => return Err(write_error(path, &cause)),
                }
                std::thread::sleep(RETRY);
            }
        };
        let queue_path = path(folder, key, "queue");
        let queue = take(&queue_path)?;
        let held = take(&path(folder, key, "lock"))?;
        queue.unlock().writing(&queue_path)?;
        Ok(Self { held, queue })
    }

    /// The same on the caller's own thread, which is told of a long wait for `what` and may cancel it.
    pub fn acquire_for(what: &str, folder: &Folder, key: &str, control: &Control) -> Result<Self> {
        const QUIET_TRIES: u32 = 100;
        let mut tries = 0;
        Self::acquire(folder, key, || {
            tries += 1;
            if tries == QUIET_TRIES {
                control.note(format!("waiting for another process that is using {what}"));
            }
            control.check()
        })
    }

    /// Fails if the lock could never be taken, as in a read-only folder. It does not wait.
    pub fn require_possible(folder: &Folder, key: &str) -> Result<()> {
        folder.create()?;
        open(&path(folder, key, "lock")).map(drop)
    }

    /// Whether this user may not take the lock, or nobody may on this disk.
    pub fn is_forbidden(folder: &Folder, key: &str) -> bool {
        use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
        let opened = File::options().write(true).create(true).truncate(false).open(path(folder, key, "lock"));
        opened.is_err_and(|cause| matches!(cause.kind(), PermissionDenied | ReadOnlyFilesystem))
    }

    /// Whether another process is waiting.
    pub fn is_wanted(&self) -> bool {
        self.queue.try_lock().is_err() || self.queue.unlock().is_err()
    }
}

impl Drop for Lock {
    /// Closing the file is not enough, as a process forked meanwhile shares it.
    fn drop(&mut self) {
        let _ = self.held.unlock();
    }
}
