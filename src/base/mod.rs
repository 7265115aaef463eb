//! What every layer shares: values, errors, limits, progress and the machine.

pub mod block;
pub mod control;
pub mod error;
pub mod limits;
pub mod machine;
pub mod nimber;
pub mod random;
pub mod simd;
pub mod text;
pub mod transform;
