//! Archives: tables and documents in one file, to send to someone else. docs/format.md gives the bytes.
//!
//! An archive is read in place, with no lock and no writing. Nothing in it is believed: every length
//! is bounded, every byte lies under a checksum, and no name in it becomes a path.

pub(super) mod backend;
pub(super) mod contents;
pub mod inspection;
pub mod reader;
pub mod writer;
