//! The built-in games: a file or a folder for each, with its moves and its published theorems.
//!
//! The moves are a [`Text`](super::text::Text). Only a game whose positions are stored in an order of its own also lists them
//! in Rust: Welter's, the Zeckendorf and lattice games, and Amalgamation Nim.

pub(super) mod amalgamation;
pub(super) mod circular;
pub(super) mod exact_slow;
pub(super) mod grundy;
pub mod hexadecimal;
pub(super) mod lattice;
pub(super) mod moore;
pub(super) mod nim;
pub mod nimab;
pub(super) mod nimhoff;
pub(super) mod octal;
pub(super) mod slow;
mod stated;
pub(super) mod subtraction;
pub mod welter;
pub(super) mod zeckendorf;
