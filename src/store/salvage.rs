//! Finding the sound blocks of a damaged table in its raw files, without sled.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::codec::Packed;
use super::files::files_below;
use super::record::{self, LONGEST, MAGIC};
use super::table::Table;
use crate::base::error::Result;

const CHUNK: usize = 4 << 20;

/// Where the sound records of a table lie.
pub struct Salvage {
    table: String,
    files: Vec<PathBuf>,
    /// The file and offset of each record, by block, count and piece.
    places: BTreeMap<(u64, usize, u16), (usize, u64)>,
}

/// What can be read of `len` bytes from `offset`.
fn read_at(path: &Path, offset: u64, len: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(len);
    let _ = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(offset))?;
        file.take(len as u64).read_to_end(&mut bytes)
    });
    bytes
}

impl Salvage {
    /// Searches every file of the table.
    pub fn scan(table: &Table) -> Result<Self> {
        let files = files_below(&table.path());
        let mut places = BTreeMap::new();
        for (file, (path, size)) in files.iter().enumerate() {
            for start in (0..*size).step_by(CHUNK) {
                table.control.tick("salvaging", start, *size)?;
                let bytes = read_at(path, start, CHUNK + LONGEST);
                for at in memchr::memmem::find_iter(&bytes, MAGIC) {
                    if let Some((header, _)) = record::parse(table.name(), &bytes[at..]) {
                        places.insert((header.block, header.count as usize, header.piece), (file, start + at as u64));
                    }
                }
            }
        }
        Ok(Self { table: table.name().into(), files: files.into_iter().map(|(path, _)| path).collect(), places })
    }

    /// The rank after the last value that any record speaks of.
    pub fn extent(&self) -> u64 {
        self.places.keys().next_back().map_or(0, |&(index, count, _)| Packed { index, count, bytes: Vec::new() }.end())
    }

    /// The longest sound version of a block.
    pub fn block(&self, index: u64) -> Option<Packed> {
        let versions =
            self.places.range((index, 0, 0)..(index + 1, 0, 0)).rev().filter(|((_, _, piece), _)| *piece == 0);
        versions.map(|(&(_, count, _), _)| count).find_map(|count| {
            let fetch = |piece| {
                Ok::<_, Infallible>(
                    self.places.get(&(index, count, piece)).map(|&(file, at)| read_at(&self.files[file], at, LONGEST)),
                )
            };
            record::join(&self.table, index, count, fetch).ok().flatten()
        })
    }
}
