//! The value of one position, from only the positions that play can reach. It serves any game.

mod depth_first;
mod keys;
mod lister;
mod report;

pub use depth_first::Search;
