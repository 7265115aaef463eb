//! Disks, limits and signals on Windows.

#![cfg_attr(not(feature = "shell"), allow(unused_imports))]

use std::io;
use std::path::Path;

/// The bytes free for an ordinary user on the disk that holds `path`, or will hold it.
pub fn free_disk(path: &Path) -> u64 {
    path.ancestors().find_map(|folder| fs2::available_space(folder).ok()).unwrap_or(u64::MAX)
}

/// The largest file that this process may write. Windows sets no limit.
pub fn file_size_limit() -> u64 {
    u64::MAX
}

/// Does nothing: Windows does not open a folder as a file, and NTFS journals changes of names.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The signals that ask the program to end.
#[cfg(feature = "shell")]
pub fn ending_signals() -> Vec<i32> {
    vec![signal_hook::consts::SIGTERM]
}

/// Whether a read of stdin is known to return at once. Here it never is.
#[cfg(feature = "shell")]
pub fn has_input(_: &io::Stdin) -> bool {
    false
}

/// Does nothing, as there is no `ulimit` to live within.
#[cfg(feature = "shell")]
pub fn prepare_process() {}
