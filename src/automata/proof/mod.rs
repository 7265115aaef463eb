//! Proofs about games, by induction on play.
//!
//! First [`ending`] finds a measure that falls with every move. Then [`prover`] shows that no move keeps the claimed
//! value, and that some move reaches each smaller one. Together these leave no position at which the claim is wrong.

pub mod claims;
pub mod ending;
pub mod least;
pub mod moves;
pub mod periodic;
pub mod prover;
pub mod strategy;
mod symmetry;
pub mod winning;
