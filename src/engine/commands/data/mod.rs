//! The commands that read a file of positions or values.

pub mod annotate;
pub mod check;
pub mod claims;
pub mod endless;
pub mod file;
