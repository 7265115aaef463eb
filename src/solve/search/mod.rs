//! The value of one position, from only the positions that play can reach. It serves any game.

mod depth_first;
pub(super) mod keys;
pub(super) mod lister;
mod report;

pub use depth_first::Search;
