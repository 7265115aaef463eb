//! Disks, limits and signals on Linux and macOS.

#![cfg_attr(not(feature = "shell"), allow(unused_imports))]

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use rustix::process::{Resource, getrlimit};

/// The bytes free for an ordinary user on the disk that holds `path`, or will hold it.
pub fn free_disk(path: &Path) -> u64 {
    let disk = path.ancestors().find_map(|folder| rustix::fs::statvfs(folder).ok());
    disk.map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// The largest file that this process may write (`ulimit -f`).
pub fn file_size_limit() -> u64 {
    getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX)
}

/// Makes the names in a folder durable, where the file system can. Shared folders often cannot.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    match File::open(path)?.sync_all() {
        Err(cause) if matches!(cause.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        synced => synced,
    }
}

/// The signals that ask the program to end, less any that it was started to ignore, as by `nohup`.
#[cfg(feature = "shell")]
pub fn ending_signals() -> Vec<i32> {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes the old one there.
    #[allow(unsafe_code)]
    let is_ignored = |signal: &i32| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(*signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    };
    [libc::SIGTERM, libc::SIGHUP].into_iter().filter(|signal| !is_ignored(signal)).collect()
}

/// Whether a read of stdin would return at once.
#[cfg(feature = "shell")]
pub fn has_input(input: &io::Stdin) -> bool {
    rustix::io::ioctl_fionread(input).is_ok_and(|waiting| waiting > 0)
}

/// Readies the program, first thing, to live within `ulimit`. It may start the program again.
#[cfg(feature = "shell")]
pub fn prepare_process() {
    use_one_arena();
    // With a handler, passing the file size limit is an error rather than the end of the process.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// glibc reserves 64 MiB of address space for each thread, and sled starts eight. Under `ulimit -v`
/// that would use up the limit, and the setting that prevents it is read only at start-up.
#[cfg(feature = "shell")]
fn use_one_arena() {
    const SETTING: &str = "MALLOC_ARENA_MAX";
    if cfg!(target_env = "gnu")
        && getrlimit(Resource::As).current.is_some()
        && std::env::var_os(SETTING).is_none()
        && let Ok(program) = std::env::current_exe()
    {
        // If this returns, it failed, and the program goes on as it is.
        let _ = Command::new(program).args(std::env::args_os().skip(1)).env(SETTING, "1").exec();
    }
}
