//! Graphs as positions. They have no ranks and so no table: each is searched, and stored under its canonical key.

pub mod canonical;
pub mod graph;
pub mod graph6;
pub mod labelled;
mod listing;
pub mod named;
pub mod picture;
mod space;
pub mod vertices;

pub use space::Graphs;
