//! First-order statements about whole numbers, and the automata that decide them.

mod atoms;
pub mod compile;
pub mod predicate;
pub mod spelling;
pub mod term;
