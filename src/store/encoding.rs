//! The format's version, its checksum, and bincode in the one configuration that it uses.

use std::fmt::Display;

use bincode::config::{Config, legacy};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::error::{Error, ErrorKind};
use crate::base::limits::DOCUMENT;

/// Without a limit, a corrupt length would abort the process.
pub const LIMIT: usize = 1 << 17;

/// Little-endian integers of fixed width.
fn config() -> impl Config {
    legacy().with_limit::<LIMIT>()
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config()).expect("plain structs always encode")
}

/// The value at the start of `bytes`, and the bytes after it.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, &[u8])> {
    let (value, used) = bincode::serde::decode_from_slice(bytes, config()).ok()?;
    Some((value, &bytes[used..]))
}

/// The value that is all of `bytes`, which may be long.
///
/// bincode believes a stated length up to its limit, so the limit is kept near the length of the bytes.
pub fn decode_document<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    fn within<const MOST: usize, T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
        let (value, used) = bincode::serde::decode_from_slice(bytes, legacy().with_limit::<MOST>()).ok()?;
        (used == bytes.len()).then_some(value)
    }
    const MEDIUM: usize = 8 << 20;
    match bytes.len() {
        ..=LIMIT => within::<LIMIT, T>(bytes),
        length if length <= MEDIUM => within::<MEDIUM, T>(bytes),
        _ => within::<{ DOCUMENT.most as usize }, T>(bytes),
    }
}

/// The format that is written. Every earlier one is read.
pub const FORMAT: u32 = 3;

/// The refusal of something in a format past the `known` one.
pub fn newer(what: impl Display, format: u64, known: u32) -> Error {
    let message =
        format!("{what} has format {format}, from a newer version of grundydb; this one reads format {known}");
    Error::new(ErrorKind::NewerFormat, message).with_help("upgrade grundydb, or choose another folder with --db")
}

/// The checksum of some parts, taken as one.
pub fn checksum(parts: &[&[u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize()
}
