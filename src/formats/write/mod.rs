//! Writing rows in each format, as they come, and the files that take them.

mod data;
mod destination;
mod draft;
mod encoder;
mod findstat;
mod format;
mod kind;
mod latex;
mod markdown;
mod rewrite;
mod sequence;
mod table;
mod terms;
mod writer;

pub use destination::Destination;
pub use format::Format;
pub use kind::FileKind;
pub use writer::{Options, write, write_error};
