//! The rule language, and the games written in it.

mod built_in;
mod commands;
mod definitions;
mod expressions;
pub mod naive;
mod names;
mod published;
mod random;
mod shipped;
mod spaces;
mod words;
