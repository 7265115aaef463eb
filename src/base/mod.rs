//! What every layer shares: values, errors, limits, progress and the machine.

pub mod batch;
pub mod bits;
pub mod block;
pub mod budget;
pub mod cell;
mod column;
pub mod control;
pub mod error;
pub mod knowledge;
pub mod limits;
pub mod linear;
pub mod listing;
pub mod machine;
pub mod nimber;
pub mod random;
pub mod report;
pub mod simd;
pub mod simplex;
pub mod text;
pub mod threads;
