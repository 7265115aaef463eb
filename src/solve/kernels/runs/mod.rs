//! Games with few moves, where the options of a run of neighbouring ranks are such runs too.
//!
//! No option is ranked. Each move is a distance down the table, and serves 16 positions at once.

mod coding;
mod lanes;
mod partitions;
pub mod tokens;
pub mod trades;
mod widening;
