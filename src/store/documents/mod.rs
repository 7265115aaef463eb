//! What is stored besides tables: definitions, proofs, quotients and the values of single positions.

pub mod collection;
pub(crate) mod envelope;
