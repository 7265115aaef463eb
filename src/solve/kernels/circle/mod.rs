//! Piles round a circle, of which a move lowers those on one arc by any amounts.
//!
//! The positions whose largest pile is m form a shell. Each of them is a rotation of one whose
//! first pile is m, so only that face of the shell is solved, and the rest is read off from it.

pub mod method;
mod outcomes;
mod region;
mod shells;
mod sweep;
mod values;
