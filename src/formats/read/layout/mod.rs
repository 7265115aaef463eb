//! Layouts: the ways in which a file's text divides into records.

mod delimited;
mod detect;
mod findstat;
mod graphs;
mod json;
mod labelled;
mod lines;
mod list;
mod oeis;
mod source;
mod table;

pub use detect::detect;
pub use findstat::DISTRIBUTION;
pub use source::{Layout, Promise};
