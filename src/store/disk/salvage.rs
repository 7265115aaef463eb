//! Finding a table's sound blocks or positions in its raw files, without sled and without writing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::base::block::BLOCK_LEN;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::knowledge::Knowledge;
use crate::base::limits;
use crate::store::bundle::{self, Bundle};
use crate::store::codec::Packed;
use crate::store::entry::{self, Entry};
use crate::store::files::{files_below, read_part};
use crate::store::record::{self, LONGEST, PieceId};

/// Small, as this also serves where memory is too short for sled.
const CHUNK: usize = 248 << 10;

/// Where the sound records of a table lie.
pub struct Salvage {
    table: String,
    files: Vec<PathBuf>,
    /// The file and offset of each record.
    places: BTreeMap<PieceId, (usize, u64)>,
    /// Why some part of a file could not be searched, as at a bad sector.
    unreadable: Option<Error>,
}

/// Up to `length` bytes from `offset` on. An error counts only if it comes twice.
fn read(path: &Path, offset: u64, length: usize) -> Result<Option<Vec<u8>>> {
    read_part(path, offset, length).or_else(|_| read_part(path, offset, length))
}

/// Visits each chunk of some files, with the file's number and the offset. Gives why some could not be read, if so.
fn each_chunk(
    files: &[(PathBuf, u64)],
    control: &Control,
    mut visit: impl FnMut(usize, u64, &[u8]),
) -> Result<Option<Error>> {
    let mut unreadable = None;
    for (file, (path, size)) in files.iter().enumerate() {
        for start in (0..*size).step_by(CHUNK) {
            control.tick("reading", start, *size)?;
            // The chunks overlap, so that no block's record is only ever seen in halves.
            match read(path, start, CHUNK + LONGEST) {
                Ok(bytes) => visit(file, start, &bytes.unwrap_or_default()),
                Err(error) => unreadable = Some(error),
            }
        }
    }
    Ok(unreadable)
}

/// All that the sound records below `folder` say of the positions of `store`, and why some part could not be read, if so.
pub fn positions(folder: &Path, store: &str, control: &Control) -> Result<(Vec<Entry>, Option<Error>)> {
    let (files, mut found) = (files_below(folder)?, BTreeMap::<Vec<u8>, Knowledge>::new());
    let unreadable = each_chunk(&files, control, |file, start, bytes| {
        let entry_at = |at: usize| {
            let length = entry::length(&bytes[at..])?;
            match bytes.get(at..at + length) {
                Some(record) => entry::decode(store, record),
                None => entry::decode(store, &read(&files[file].0, start + at as u64, length).ok()??),
            }
        };
        for (key, known) in memchr::memmem::find_iter(bytes, entry::MAGIC).filter_map(entry_at) {
            found.entry(key).and_modify(|old| *old = old.merged(known)).or_insert(known);
        }
    })?;
    Ok((found.into_iter().collect(), unreadable))
}

impl Salvage {
    /// Searches every file below `folder` for the records of `table`.
    pub fn scan(folder: &Path, table: &str, control: &Control) -> Result<Self> {
        let (files, mut places) = (files_below(folder)?, BTreeMap::new());
        let last_block = limits::TABLE.most / BLOCK_LEN as u64 - 1;
        let unreadable = each_chunk(&files, control, |file, start, bytes| {
            for (at, header) in record::find_all(table, bytes) {
                let is_bundle =
                    header.count as usize == bundle::COUNT && bundle::index_of(header.block) == header.block;
                if header.block <= last_block && (is_bundle || (1..=BLOCK_LEN).contains(&(header.count as usize))) {
                    places.insert(header.id(), (file, start + at as u64));
                }
            }
        })?;
        let files = files.into_iter().map(|(path, _)| path).collect();
        Ok(Self { table: table.into(), files, places, unreadable })
    }

    /// The files that were searched.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Fails if some part of a file could not be read.
    pub fn require_complete(&self) -> Result<()> {
        self.unreadable.clone().map_or(Ok(()), Err)
    }

    /// The rank after the last value that any record speaks of.
    pub fn extent(&self) -> u64 {
        self.places.keys().map(|&(index, count, _)| index * BLOCK_LEN as u64 + count as u64).max().unwrap_or(0)
    }

    /// The longest sound version of a block, if one can be read.
    pub fn block(&self, index: u64) -> Option<Packed> {
        self.try_block(index).ok().flatten()
    }

    /// The same, telling a disk that refuses from a block that is not there.
    pub fn try_block(&self, index: u64) -> Result<Option<Packed>> {
        if let Some(bundle) = self.joined(bundle::index_of(index), bundle::COUNT)? {
            return Ok(Bundle::new(bundle).block(index));
        }
        let pieces = self.places.range((index, 0, 0)..(index, BLOCK_LEN + 1, 0)).map(|(id, _)| *id);
        for (_, count, _) in pieces.rev().filter(|&(_, _, piece)| piece == 0) {
            if let Some(packed) = self.joined(index, count)? {
                return Ok(Some(packed));
            }
        }
        Ok(None)
    }

    fn joined(&self, index: u64, count: usize) -> Result<Option<Packed>> {
        record::join(&self.table, index, count, |piece| match self.places.get(&(index, count, piece)) {
            Some(&(file, offset)) => read(&self.files[file], offset, LONGEST),
            None => Ok(None),
        })
    }
}
