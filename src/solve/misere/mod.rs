//! Misère play on sums of heaps, where values do not add up.
//!
//! Two sums of heaps up to n are *congruent* if adding any third such sum gives both the same
//! outcome. The classes form a commutative monoid, the partial *quotient* (Plambeck and Siegel).
//!
//! [`builder`] adds one heap at a time. Most heaps fit an element that is there already; for the
//! others, `diagram` solves the larger game exactly. Either way `check` then proves the result for
//! all sums, by an argument that shares nothing with the diagram. Where no quotient is within reach,
//! [`search`] plays single sums out.

mod bits;
pub mod builder;
mod check;
mod diagram;
pub mod game;
pub mod genus;
mod level;
mod meter;
pub mod monoid;
pub mod presentation;
pub mod quotient;
pub mod search;
pub mod stored;
pub mod table;
