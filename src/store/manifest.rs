//! What a table must hold. Without this, a lost block would pass for one not yet computed.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::encoding::{LIMIT, decode, encode};
use super::files::{read_start, replace, sync};
use super::{FORMAT, damaged, newer};
use crate::base::block::BLOCK_LEN;
use crate::base::error::{ErrorKind, Result};
use crate::base::limits;

const MAGIC: [u8; 8] = *b"GRUNDYDB";
/// Two files, so that `repair` still knows the table's extent when one is lost. The copy is written first.
const FILES: [&str; 2] = ["manifest", "manifest.copy"];

/// The name and extent of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    /// The table's name.
    pub name: String,
    /// How many values are durably stored.
    pub values: u64,
    /// The start and the length of a proved period.
    pub period: Option<(u64, u64)>,
}

impl Manifest {
    /// A table with nothing in it.
    pub fn empty(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The number of blocks.
    pub fn blocks(&self) -> u64 {
        self.values.div_ceil(BLOCK_LEN as u64)
    }

    /// The number of values in a block; 0 past the last.
    pub fn count(&self, block: u64) -> usize {
        self.values.saturating_sub(block * BLOCK_LEN as u64).min(BLOCK_LEN as u64) as usize
    }

    /// Reads one file's bytes; `table` names it in an error.
    pub fn parse(bytes: &[u8], table: &str) -> Result<Self> {
        let unsound = || damaged(table, "its manifest fails its checksum");
        let (body, stated) = bytes.split_last_chunk().ok_or_else(unsound)?;
        let header = decode::<([u8; 8], u32)>(body)
            .filter(|((magic, _), _)| *magic == MAGIC && crc32fast::hash(body).to_le_bytes() == *stated);
        let ((_, format), rest) = header.ok_or_else(unsound)?;
        if format > FORMAT {
            return Err(newer(format_args!("the table of {table}"), format.into()));
        }
        let plausible = |manifest: &Self| {
            let within = |(start, length): (u64, u64)| length > 0 && start.saturating_add(length) <= manifest.values;
            manifest.values <= limits::TABLE.most && manifest.period.is_none_or(within)
        };
        decode(rest).map(|(manifest, _)| manifest).filter(plausible).ok_or_else(unsound)
    }

    fn read_file(folder: &Path, file: &str, table: &str) -> Result<Self> {
        let bytes = read_start(&folder.join(file), LIMIT)?;
        Self::parse(&bytes.ok_or_else(|| damaged(table, format_args!("the file {file} is missing")))?, table)
    }

    /// The manifest of the table `name` in `folder`, which is empty if there is no such folder.
    pub(super) fn read(folder: &Path, name: &str) -> Result<Self> {
        let read = || {
            if !folder.exists() {
                return Ok(Self::empty(name));
            }
            let manifest = Self::read_file(folder, FILES[0], name)?;
            if Self::read_file(folder, FILES[1], name)?.name != name || manifest.name != name {
                return Err(damaged(name, "its manifest belongs to another table"));
            }
            Ok(manifest)
        };
        // No lock is held, so another process may have dropped the table between the reads.
        read().or_else(|_| read())
    }

    /// Whichever of the two files is sound.
    pub(super) fn read_either(folder: &Path, table: &str) -> Result<Option<Self>> {
        let mut sound = None;
        for file in FILES {
            match Self::read_file(folder, file, table) {
                Ok(manifest) => sound = sound.or(Some(manifest)),
                Err(error) if error.kind() == ErrorKind::Damaged => {}
                Err(error) => return Err(error),
            }
        }
        Ok(sound)
    }

    /// Makes it durable. The caller holds the table's lock.
    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let mut bytes = encode(&(MAGIC, FORMAT, self));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        FILES.iter().rev().try_for_each(|file| replace(&folder.join(file), &folder.join("manifest.draft"), &bytes))?;
        sync(folder)
    }
}
