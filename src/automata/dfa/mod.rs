//! Minimal deterministic automata that read several numbers at once, highest digits first.
//!
//! A letter holds one digit of each number. The letters are too many to list, so each state's
//! transitions are a binary decision diagram on the bits of the letter. Every operation writes a
//! `draft` and minimises it, so equal sets of tuples always have equal graphs.

pub mod automaton;
mod draft;
pub mod graph;
pub mod least;
mod minimise;
mod product;
mod project;
pub mod reader;
mod rename;
mod simulation;
