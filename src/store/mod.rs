//! Tables, single positions and documents. This layer alone knows sled and bincode, and it knows no game.
//!
//! A [`table::Table`] reads its blocks from a [`backend::Backend`]: the [`disk`], an [`archive`] or [`memory`]. None is
//! trusted: a manifest says what must be there, and each record carries a checksum. docs/format.md gives the bytes.
//!
//! Two rules hold throughout. Every change to a table is made under its lock, from what is on the
//! disk at that moment. And nothing but [`table::Table::delete`] makes a table shorter.

pub mod append;
pub mod archive;
mod backend;
mod bundle;
pub mod codec;
pub(crate) mod disk;
pub mod documents;
mod encoding;
mod entry;
mod errors;
pub(crate) mod files;
pub mod folder;
pub(crate) mod lock;
pub mod manifest;
mod memory;
pub mod positions;
pub mod record;
pub mod repair;
pub mod table;
pub mod transfer;
