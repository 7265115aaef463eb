//! What is stored besides tables: definitions, proofs and quotients.

pub mod collection;
pub(crate) mod envelope;
