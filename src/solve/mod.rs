//! Filling a table, and proofs of periodicity.
//!
//! A [`job::Job`] chooses a [`method::Method`] by the shape of the game's moves, and says what it
//! will cost. Starting it gives a [`run::Run`], the one loop, which hands the values to a
//! [`solver::Sink`].

pub mod defined;
pub mod graphs;
pub mod job;
pub mod kernels;
pub mod loopy;
pub mod method;
pub mod misere;
pub mod period;
mod pilot;
pub mod plain;
pub mod run;
pub mod search;
mod several_heaps;
pub mod solver;
mod union;
