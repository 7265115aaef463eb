//! Working on every core, and sharing data between threads.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::machine::{RESERVE, free_memory};

/// Locks a mutex, also after a panic in another thread, which is reported where it happened.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many threads can run at once.
pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Maps `work` over `items` on every core, or on this thread if there is no room for others.
pub fn parallel_map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    use rayon::prelude::*;
    static POOL: OnceLock<Option<rayon::ThreadPool>> = OnceLock::new();
    let pool = || POOL.get_or_init(start_pool).as_ref();
    match (items.len() > 1).then(pool).flatten() {
        Some(pool) => pool.install(|| items.into_par_iter().map(work).collect()),
        None => items.into_iter().map(work).collect(),
    }
}

fn start_pool() -> Option<rayon::ThreadPool> {
    /// A thread's stack and its buffers.
    const THREAD_BYTES: u64 = 4 << 20;

    // A thread that starts and then finds no memory would abort the process.
    let has_room = free_memory() >= RESERVE / 2 + cores() as u64 * THREAD_BYTES;
    has_room.then(|| rayon::ThreadPoolBuilder::new().build().ok()).flatten()
}
