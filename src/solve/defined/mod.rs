//! Solving games that are written in the rule language.
//!
//! A [`division::Division`] sorts the moves by shape. Each shape then gives the values of its options in its own way, and
//! machine code walks the moves that have none. A position that any of them gives up on goes to the [`search`], which
//! follows options that lie higher, and in the end asks the plain evaluator.

mod amounts;
mod compiled;
mod cones;
mod direction;
pub mod division;
mod effort;
pub mod method;
mod parallel;
mod quick;
mod rays;
