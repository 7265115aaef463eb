//! Outcomes where P-positions are few: each marks what has a move to it, and no other position is visited in full.

pub mod lowering;
mod marks;
pub mod rays;
