//! Games that are written in the rule language.
//!
//! A [`Definition`] is a checked text. With values for its parameters it is a game, whose table is named after a hash of its
//! rules. A [`Directory`] says which definition a name has.

mod definition;
mod directory;
mod rules;
pub mod shape;

pub use definition::{Definition, TABLE_PREFIX, game_name, is_reserved, plain_table, table_name};
pub use directory::Directory;
