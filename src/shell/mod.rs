//! The program: command line and prompt. It reads lines and draws, and only this layer prints.

mod cli;
mod console;
mod diagnostic;
mod interpreter;
mod presenter;
pub(crate) mod prompt;
mod streams;

pub use cli::run;
#[cfg(feature = "python")]
pub use cli::{folder, run_with};
