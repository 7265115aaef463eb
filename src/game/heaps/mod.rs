//! Several heaps of a one-heap game, as a game of its own.
//!
//! [`rules`] says what the moves are. The value of a position is the XOR of its heaps' values, and the
//! rest of this folder counts, lists and samples positions from those values alone.

pub mod cursor;
pub mod partitions;
pub mod rows;
pub mod rules;
pub mod tuples;
pub mod values;
