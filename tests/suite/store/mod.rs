//! The store: documents, repair, archives, and disks that are slow, fail or stop.

mod archive_bytes;
mod archives;
mod defined;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod disks;
mod documents;
mod encodings;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod faulty_disk;
mod file_systems;
pub mod helpers;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod interleavings;
mod losses;
mod repair;
mod threads;
#[cfg(target_os = "linux")]
mod worker;
