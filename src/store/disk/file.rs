//! A small table's blocks: one file, which is replaced whole and so can be read without a lock.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::Path;

use crate::base::error::Result;
use crate::store::codec::Packed;
use crate::store::encoding::LIMIT;
use crate::store::errors::{damaged, lost_block};
use crate::store::files::{read_start, replace};
use crate::store::manifest::Manifest;
use crate::store::record;

pub const FILE: &str = "blocks";
/// A table whose records take more than this moves into sled, where growing does not rewrite it.
const MOST_BYTES: usize = 1 << 20;
/// Enough of the file for the manifest of nearly any name.
const USUAL_HEAD: usize = 512;

/// What the file holds.
pub struct SmallTable {
    pub manifest: Manifest,
    /// Each block in its place, or `None` where it is lost.
    blocks: Vec<Option<Packed>>,
}

/// Whether these blocks make a small table.
pub fn fits(blocks: &[Packed]) -> bool {
    blocks.iter().map(record::stored_size).sum::<usize>() <= MOST_BYTES
}

/// The manifest's bytes, which follow their length, and the records after them.
fn split_head(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}

/// The manifest at the head of the file at `path`, or `None` if there is no such file.
pub fn read_manifest(path: &Path, table: &str) -> Result<Option<Manifest>> {
    for most in [USUAL_HEAD, LIMIT] {
        let Some(bytes) = read_start(path, most)? else { return Ok(None) };
        if let Some((head, _)) = split_head(&bytes) {
            return Manifest::parse(head, table).map(Some);
        }
    }
    Err(damaged(table, "its manifest fails its checksum"))
}

/// Replaces the file in `folder`. The caller holds the table's lock, and syncs the folder.
pub fn write(folder: &Path, manifest: &Manifest, blocks: &[Packed]) -> Result<()> {
    let head = manifest.to_bytes();
    let mut bytes = (head.len() as u32).to_le_bytes().to_vec();
    bytes.extend(head);
    for (_, record) in blocks.iter().flat_map(|block| record::split(&manifest.name, block)) {
        bytes.extend(record);
    }
    replace(&folder.join(FILE), &folder.join("blocks.draft"), &bytes)
}

impl SmallTable {
    /// Reads the file in `folder`.
    pub fn read(folder: &Path, table: &str) -> Result<Self> {
        let unsound = || damaged(table, "its file of blocks is missing or cut short");
        let bytes = read_start(&folder.join(FILE), LIMIT + MOST_BYTES)?.ok_or_else(unsound)?;
        let (head, records) = split_head(&bytes).ok_or_else(unsound)?;
        let manifest = Manifest::parse(head, table)?;
        let starts: BTreeMap<_, _> = record::find_all(table, records).map(|(at, header)| (header.id(), at)).collect();
        let block = |index: u64| {
            let count = manifest.count(index);
            let fetch = |piece| Ok::<_, Infallible>(starts.get(&(index, count, piece)).map(|&at| &records[at..]));
            record::join(table, index, count, fetch).ok().flatten()
        };
        let blocks = (0..manifest.blocks().min(MOST_BYTES as u64)).map(block).collect();
        Ok(Self { manifest, blocks })
    }

    /// A block, unless it is lost or past the end.
    pub fn block(&self, index: u64) -> Option<&Packed> {
        self.blocks.get(index as usize)?.as_ref()
    }

    pub fn sound_blocks(&self) -> impl Iterator<Item = &Packed> {
        self.blocks.iter().flatten()
    }

    /// The blocks before `end`, all of which must be sound.
    pub fn blocks_before(&self, end: u64) -> Result<Vec<Packed>> {
        (0..end).map(|index| self.block(index).cloned().ok_or_else(|| lost_block(&self.manifest.name, index))).collect()
    }
}
