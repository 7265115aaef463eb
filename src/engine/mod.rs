//! Running a command. It goes down once: parse, bind, plan, execute. Its rows come back up as batches.
//!
//! A [`session`] has `syntax` parse `find 0 length=8`. [`plan`] checks it against the game and asks [`values`] how the
//! table is to reach length 8; nothing has been done yet. [`exec`] then runs the plan: `solve` fills the table, the
//! [`catalog`] has `store` keep it, and the rows make a [`result`]. What is particular to each command is in [`commands`].

pub mod catalog;
pub mod commands;
pub mod context;
pub mod database;
pub mod exec;
pub mod frontend;
mod game_in_use;
#[cfg(feature = "shell")]
mod get_run;
mod open;
pub mod plan;
mod progress;
pub mod result;
pub mod script;
pub mod session;
mod sweep;
pub mod values;
