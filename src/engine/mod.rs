//! Running a command: bind it to a game, plan where its values come from, and run the plan.
//!
//! `find 0 length=8` passes through the layers thus. `syntax` parses it. [`bind`] hands it to its
//! command, which has `select` check the filter against the game's fields, and [`supply`] see that
//! the table is short and may be extended. That gives a [`plan::Plan`], and nothing has been done
//! yet. [`execute`] checks the clauses after the command and runs the plan: `solve` fills the
//! table, `store` keeps it, and the rows come back in batches.

pub mod answer;
#[cfg(feature = "python")]
pub mod array;
mod bind;
mod build;
mod catalogue;
pub mod commands;
pub mod context;
pub mod database;
mod delivery;
mod empty_row;
mod execute;
mod explain;
mod files;
pub mod frontend;
pub mod games;
mod heaps;
mod in_use;
mod kept;
mod lookups;
mod losses;
mod options;
mod partitions;
pub mod picture;
mod plan;
#[cfg(feature = "python")]
pub mod probe;
mod proofs;
mod pursuit;
mod query;
mod reader;
pub mod rows;
mod rules;
mod scan;
pub mod script;
mod searches;
pub mod session;
mod shaping;
mod shelved;
mod stored;
pub mod subject;
mod supply;
mod theories;
#[cfg(feature = "python")]
pub mod unpack;
mod values;
mod watch;
