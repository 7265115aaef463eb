//! Games in which play may return to a position, or run on for ever.
//!
//! A [`window`] holds the positions that have been met, a [`table`] first, with their moves. From its [`predecessors`], one backward search
//! gives the [`outcomes`], and one more for each value the [`values`]. What lies past the window counts as undecided, so
//! all that is found is true of the whole game. The [`search`] widens the window until it has what is wanted.

pub mod method;
mod outcomes;
mod predecessors;
mod relay;
pub mod search;
mod table;
mod values;
pub mod verdict;
mod window;
