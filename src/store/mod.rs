//! Tables of values on disk. This layer alone knows sled and bincode, and it knows no game.
//!
//! sled is not trusted. A manifest says what must be there, each record carries a checksum, and
//! every call into sled runs on a thread that may panic or hang without taking the caller along.
//! docs/format.md gives the bytes.

pub mod append;
pub mod codec;
mod encoding;
mod files;
pub mod folder;
mod keeper;
mod lock;
pub mod manifest;
pub mod record;
pub mod salvage;
pub mod table;
mod tree;
mod vault;

use crate::base::error::{Error, ErrorKind};

/// The version of the stored format.
pub const FORMAT: u32 = 1;

fn damaged(table: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("the table of {table} is damaged: {cause}"))
        .with_help("run `repair` to rebuild what is lost")
}

fn newer(what: impl std::fmt::Display, format: u64) -> Error {
    let message =
        format!("{what} has format {format}, from a newer version of grundydb; this one reads format {FORMAT}");
    Error::new(ErrorKind::NewerFormat, message).with_help("upgrade grundydb, or choose another folder with --db")
}
