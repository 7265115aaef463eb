//! Writing rows as Parquet.
//!
//! A file gives each column one type, but a column of small integers may meet a huge one in its
//! last row. So [`writer`] has groups of rows encoded as they come, each [`page`] in the narrowest
//! type that holds it, and keeps them in a [`spool`] on disk. Once the types are known, [`file`]
//! copies the pages out, and encodes again only those that turned out too narrow.
//!
//! The `parquet` crate writes the headers and the footer. The pages are encoded here, straight
//! from batches: that crate's encoders want a counted reference for every string, and take nearly twice as long.

mod delta;
mod file;
mod page;
mod reader;
mod spool;
mod writer;

pub use reader::Reader;
pub use writer::write;
