//! The commands that prove, and that show what is proved.

pub mod automaton;
pub mod certificate;
pub mod claim;
pub mod congruent;
pub mod evidence;
pub mod figure;
pub mod formula;
pub mod learn;
pub mod listing;
pub mod periodic;
mod positions;
pub mod prove;
pub mod recheck;
pub mod strategy;
mod tables;
