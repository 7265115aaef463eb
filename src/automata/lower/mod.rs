//! From the checked trees of claims and rules to predicates, or to the part that is outside the method.
//!
//! Lists of a fixed length are written out, and a range of unknown length becomes a quantifier. Where an expression
//! can fail, as an index can, the failure becomes an obligation: the proof must first show that it never happens.

pub mod claim;
mod digits;
mod expressions;
pub mod fractions;
mod functions;
mod lists;
mod lookups;
mod loops;
mod lowering;
pub mod needs;
pub mod rules;
pub mod setting;
mod value;
