//! Memory and processor time on Linux.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{Resource, getrlimit};

/// Assumed where /proc is not mounted.
const DEFAULT_MEMORY: u64 = 4 << 30;

/// The bytes that this process can still allocate and use.
pub fn free_memory() -> u64 {
    let kib = |file: &str, key: &str| -> Option<u64> {
        let text = fs::read_to_string(file).ok()?;
        let line = text.lines().find_map(|line| line.strip_prefix(key))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    };
    static GROUP_LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
        group_limit(Path::new("/sys/fs/cgroup"), &fs::read_to_string("/proc/self/cgroup").unwrap_or_default())
    });
    let status = |key: &str| kib("/proc/self/status", key).unwrap_or(0);
    let left = |limit: Option<u64>, key: &str| limit.map(|limit| limit.saturating_sub(status(key)));
    let bounds = [
        left(getrlimit(Resource::As).current, "VmSize:"),
        left(getrlimit(Resource::Data).current, "VmData:"),
        left(*GROUP_LIMIT, "VmRSS:"),
    ];
    let system = kib("/proc/meminfo", "MemAvailable:").unwrap_or(DEFAULT_MEMORY);
    bounds.into_iter().flatten().fold(system, u64::min)
}

/// The least limit on memory of the process's control groups and their ancestors, as Slurm and systemd set them.
///
/// `groups` has a line `NUMBER:CONTROLLERS:PATH` for each hierarchy. That of version 2 names no controller.
pub fn group_limit(root: &Path, groups: &str) -> Option<u64> {
    let limits = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (hierarchy, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group: &Path| fs::read_to_string(hierarchy.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit).min()
    };
    groups.lines().chain(["0::/"]).filter_map(limits).min()
}

/// Asks that memory which is not yet in use come in large pages.
pub fn ask_for_large_pages<T>(memory: &mut [T]) {
    const PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let before = start.align_offset(PAGE);
    let length = size_of_val(memory).saturating_sub(before) / PAGE * PAGE;
    if length > 0 {
        // SAFETY: the pages lie within the slice, and this advice changes none of their content. A refusal does no harm.
        #[allow(unsafe_code)]
        let _ = unsafe { libc::madvise(start.wrapping_add(before).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

/// Tells other threads how much processor time one thread has used.
pub struct ThreadClock(Option<PathBuf>);

impl ThreadClock {
    /// The clock of the calling thread.
    pub fn of_this_thread() -> Self {
        Self(fs::read_link("/proc/thread-self").ok().map(|thread| Path::new("/proc").join(thread).join("stat")))
    }

    /// The time so far, if the system says.
    pub fn processor_time(&self) -> Option<Duration> {
        const TICK: Duration = Duration::from_millis(10);
        let text = fs::read_to_string(self.0.as_ref()?).ok()?;
        // After the thread's name come 11 other fields, then the ticks in the program and in the kernel.
        let (_, fields) = text.rsplit_once(')')?;
        let ticks: Option<u32> =
            fields.split_whitespace().skip(11).take(2).map(|ticks| ticks.parse::<u32>().ok()).sum();
        Some(TICK * ticks?)
    }
}
