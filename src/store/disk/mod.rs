//! Tables in a database's folder: a small one is one [`file`] of blocks, and a large one a sled [`tree`].
//!
//! Whatever takes the table's lock runs on its [`worker`] thread, and each write is a [`checkpoint`].

pub mod backend;
pub mod checkpoint;
pub mod file;
pub mod keyed;
pub mod layout;
mod log_end;
pub mod place;
pub mod removal;
pub mod salvage;
pub mod tree;
mod watchdog;
pub mod worker;
