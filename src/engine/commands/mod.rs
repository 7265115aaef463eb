//! A file for each command or family of commands. `bind` checks one whole and gives its data, and `run` does it.

pub mod archives;
pub mod compute;
pub mod data;
pub mod define;
pub mod drop;
pub mod edit;
pub mod family;
pub mod games;
pub mod help;
pub mod identify;
pub mod kernel;
pub mod listing;
pub mod misere;
pub mod period;
pub mod play;
pub mod plot;
pub mod positions;
pub mod proofs;
pub mod repair;
pub mod show;
pub mod summary;
pub mod table;
pub mod verify;
