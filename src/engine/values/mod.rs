//! Where a value comes from.
//!
//! [`access`] alone plans what is done about a game's table, and [`resolver`] alone picks the source of each value: the
//! table if it reaches, or else the [`theories`], the stored positions and a [`search`], in that order.

pub mod access;
pub mod build;
pub mod check;
pub mod coordinates;
pub mod graph_search;
pub mod lookups;
pub mod loopy;
mod misere_sums;
mod nim_sums;
pub mod period_search;
mod plain_search;
#[cfg(feature = "python")]
pub mod probe;
pub mod resolver;
pub mod search;
pub mod stored_check;
pub mod theories;
