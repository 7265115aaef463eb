//! bincode, in the one configuration that the format uses.

use bincode::config::{Config, legacy};
use serde::Serialize;
use serde::de::DeserializeOwned;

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
