//! Writing rows in each format, as they come, and the files that take them.

mod data;
mod destination;
mod draft;
mod encoder;
mod findstat;
mod format;
mod latex;
mod markdown;
mod mathematics;
mod sequence;
mod table;
mod writer;

pub use destination::Destination;
pub use format::{FileKind, Format};
#[cfg(feature = "shell")]
pub use writer::each_by_itself;
pub use writer::{Options, write, write_error};
