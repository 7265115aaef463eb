//! What a proved period says about heaps of any size.

pub mod moves;
mod rows;
pub mod theory;
