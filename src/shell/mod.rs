//! The program: command line, prompt, files, formats and pictures. Only this layer prints.

mod audit;
mod cli;
mod console;
mod diagnostic;
mod evidence;
mod help;
pub mod input;
mod interpreter;
mod output;
mod plot;
mod prompt;
mod script;
mod show;

pub use cli::run;
