//! Recognising shapes of moves in flattened rules. Each shape is proved from the tree, never guessed from samples.

pub mod amounts;
mod cases;
mod linear;
pub mod lowering;
pub mod ray;
pub mod taking;
pub mod whole_ray;
