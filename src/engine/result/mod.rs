//! What a command gives back.

pub mod answer;
pub mod rows;
