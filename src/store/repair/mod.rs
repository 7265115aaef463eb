//! Finding damage, and mending it.

mod documents;
mod misplaced;
pub mod status;
pub mod tables;
