//! The record of one position in the keyed store. It spells out its key, so that it can be found without sled.

use sha2::{Digest, Sha256};

use super::encoding::checksum;
use crate::base::knowledge::Knowledge;

/// The key of a position, and what is known of it.
pub type Entry = (Vec<u8>, Knowledge);

pub const MAGIC: &[u8; 4] = b"GPOS";
/// The magic, the length of the key, and the knowledge.
pub const HEAD: usize = 16;
const CHECKSUM: usize = 4;
/// No key is longer.
const LONGEST_KEY: usize = 16 << 20;
/// Of a key that is longer than this, sled gets the start and a hash.
const SLED_KEY: usize = 512;

/// Where a position lies in the tree.
pub fn place(key: &[u8]) -> Vec<u8> {
    if key.len() <= SLED_KEY { key.into() } else { [&key[..SLED_KEY], &Sha256::digest(key)].concat() }
}

/// The store's name counts in the checksum, so that no record passes for one of another game.
pub fn encode(store: &str, key: &[u8], known: Knowledge) -> Vec<u8> {
    let body = [MAGIC, &(key.len() as u32).to_le_bytes()[..], &known.bits().to_le_bytes(), key].concat();
    [&body[..], &checksum(&[store.as_bytes(), &body]).to_le_bytes()].concat()
}

/// The length of the record that starts with these bytes, if one could.
pub fn length(head: &[u8]) -> Option<usize> {
    let key = u32::from_le_bytes(*head.strip_prefix(MAGIC)?.first_chunk()?) as usize;
    (key <= LONGEST_KEY).then_some(HEAD + key + CHECKSUM)
}

/// The entry in a record, if that is sound.
pub fn decode(store: &str, record: &[u8]) -> Option<Entry> {
    let (body, stated) = record.split_last_chunk().filter(|_| length(record) == Some(record.len()))?;
    let known = Knowledge::from_bits(u64::from_le_bytes(*body[8..].first_chunk()?));
    (checksum(&[store.as_bytes(), body]).to_le_bytes() == *stated).then(|| (body[HEAD..].into(), known))
}
