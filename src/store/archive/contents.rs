//! The list at the end of an archive, which gives the length of each part. The parts lie end to end.

use serde::{Deserialize, Serialize};

use crate::base::block::BLOCK_LEN;
use crate::store::encoding::checksum;
use crate::store::manifest::Manifest;

pub const MAGIC: &[u8; 8] = b"GRUNDARC";
pub const VERSION: u32 = 2;
/// The magic and the version.
pub const HEAD: u64 = 12;
/// The length of the contents and their checksum.
pub const TAIL: u64 = 8;
/// A block's line in its table's index: where it ends, and its checksum.
pub const INDEX_LINE: u64 = 12;
/// 32 planes that do not compress, with room for zstd's framing.
pub const LONGEST_BLOCK: u64 = 4 * BLOCK_LEN as u64 + 4_096;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    pub tables: Vec<ListedTable>,
    pub documents: Vec<ListedDocument>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListedTable {
    pub manifest: Manifest,
    /// The length of its packed blocks, which its index follows.
    pub length: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListedDocument {
    pub topic: String,
    pub version: u32,
    pub key: String,
    pub length: u64,
    pub checksum: u32,
}

/// The table and the place count, so that a block never passes for another.
pub fn block_checksum(table: &str, index: u64, packed: &[u8]) -> u32 {
    checksum(&[table.as_bytes(), &index.to_le_bytes(), packed])
}
