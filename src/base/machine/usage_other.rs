//! Memory and processor time on macOS, Windows and whatever else is not Linux.

use std::time::Duration;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Assumed where the system does not say.
const DEFAULT_MEMORY: u64 = 4 << 30;

/// The bytes that this process can still allocate and use.
pub fn free_memory() -> u64 {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    // No running system has nothing free, so 0 means that it did not say.
    let mut readings = system.iter().flat_map(|system| [system.available_memory(), system.total_memory() / 2]);
    readings.find(|&bytes| bytes > 0).unwrap_or(DEFAULT_MEMORY)
}

/// Does nothing, as these systems choose their pages by themselves.
pub fn ask_for_large_pages<T>(_: &mut [T]) {}

/// Would tell other threads how much processor time one thread has used.
pub struct ThreadClock;

impl ThreadClock {
    /// The clock of the calling thread.
    pub fn of_this_thread() -> Self {
        Self
    }

    /// `None`, as these systems have no safe way to ask. Callers then go by the time that has passed.
    pub fn processor_time(&self) -> Option<Duration> {
        None
    }
}
