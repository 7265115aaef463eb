//! The tuned solvers, each for one shape of moves.

pub mod amounts;
pub mod bitsets;
pub mod circle;
pub mod clipped;
pub mod lines;
pub mod marking;
pub mod masks;
pub mod merges;
pub mod mirrored;
pub mod quadratic;
pub mod runs;
pub mod sorted;
pub mod sparse;
pub mod triples;
pub mod vectors;
