//! The search of a game on graphs. Three ideas multiply in it.
//!
//! Only components are remembered, as values add up. Isomorphic ones share a [`fingerprint`], and so an entry in the
//! [`memo`]. And [`prune`] asks whether a graph has one value, which takes far fewer options than finding its value does.
//! It tries first those that are small, or whose [`cuts`] are narrow. The options come from [`deletion`], where each move is two masks, or else from the [`evaluated`] rules.

pub(crate) mod cuts;
mod deletion;
mod evaluated;
mod fingerprint;
mod masks;
mod memo;
mod moves;
mod order;
mod prune;
mod search;
pub(crate) mod sets;

pub use search::{Findings, GraphSearch, Question};
