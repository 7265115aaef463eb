//! What the machine can hold, asked before work starts so that none dies halfway.
//!
//! All that differs between systems is here. Linux alone says how much memory and processor time
//! is in use through /proc; Linux and macOS share the rest, and Windows has its own.

#[cfg_attr(target_os = "linux", path = "usage_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "usage_other.rs")]
mod usage;

#[cfg_attr(unix, path = "system_unix.rs")]
#[cfg_attr(windows, path = "system_windows.rs")]
mod system;

#[cfg_attr(unix, path = "output_unix.rs")]
#[cfg_attr(windows, path = "output_windows.rs")]
pub mod output;

use std::cell::Cell;
use std::time::{Duration, Instant};

#[cfg(feature = "shell")]
pub use system::{ending_signals, has_input, prepare_process};
pub use system::{file_size_limit, free_disk, sync_folder};
#[cfg(all(target_os = "linux", feature = "internals"))]
pub use usage::group_limit;
pub use usage::{ThreadClock, free_memory};

use super::error::{Error, Result};
use super::text::bytes;

/// Work below this is not worth the system calls.
const NEGLIGIBLE: f64 = (4 << 20) as f64;
/// Kept back for the store's buffers and for thread stacks.
pub const RESERVE: u64 = 128 << 20;

/// Refuses work that needs more memory than is free.
pub fn require_memory(need: f64, work: impl FnOnce() -> String) -> Result<()> {
    if need < NEGLIGIBLE {
        return Ok(());
    }
    let free = free_memory();
    require_within(need, (free - RESERVE.min(free / 2)) as f64, work)
}

/// Refuses to let a collection double, once it has so many items of about so many bytes. Call it for each new item.
#[inline]
pub fn require_growth(items: usize, bytes_each: usize, work: &str) -> Result<()> {
    if !items.is_power_of_two() {
        return Ok(());
    }
    // A list that doubles holds its old items and its new room at once.
    require_memory(2.0 * items as f64 * bytes_each as f64, || work.into())
}

/// The same for the store, which may use what is kept back from other work.
pub fn require_reserve(need: u64, work: impl FnOnce() -> String) -> Result<()> {
    require_within(need as f64, roughly_free_memory() as f64, work)
}

/// For what every table asks, however small: while there is plenty, the system is asked again only after a moment.
pub fn roughly_free_memory() -> u64 {
    const PLENTY: u64 = 2 << 30;
    const MOMENT: Duration = Duration::from_millis(20);
    thread_local!(static LAST: Cell<Option<(Instant, u64)>> = const { Cell::new(None) });
    let recent = LAST.get().filter(|(time, free)| *free >= PLENTY && time.elapsed() < MOMENT);
    let (time, free) = recent.unwrap_or_else(|| (Instant::now(), free_memory()));
    LAST.set(Some((time, free)));
    free
}

fn require_within(need: f64, usable: f64, work: impl FnOnce() -> String) -> Result<()> {
    if need > usable {
        let (work, need, usable) = (work(), bytes(need), bytes(usable));
        return Err(Error::limit(format!(
            "{work} needs about {need} of memory, past the limit of {usable} that is free"
        )));
    }
    Ok(())
}

/// Zeros for an array that is read or written all over. Large pages spare it most faults and misses of the address cache.
pub fn large_zeros<T: Clone + Default>(length: usize) -> Vec<T> {
    let mut zeros = vec![T::default(); length];
    usage::ask_for_large_pages(&mut zeros);
    zeros
}

/// The same for items that the system cannot give ready made.
pub fn large_filled<T>(length: usize, item: impl FnMut() -> T) -> Vec<T> {
    let mut items = Vec::with_capacity(length);
    usage::ask_for_large_pages(items.spare_capacity_mut());
    items.resize_with(length, item);
    items
}
