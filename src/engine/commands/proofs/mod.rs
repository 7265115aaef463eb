//! The commands that prove, and that show what is proved.

pub mod automaton;
pub mod claim;
pub mod congruent;
pub mod evidence;
pub mod figure;
pub mod learn;
pub mod listing;
pub mod prove;
pub mod recheck;
