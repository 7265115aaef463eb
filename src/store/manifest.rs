//! What a table must hold. Without this, a lost block would pass for one not yet computed.

use serde::{Deserialize, Serialize};

use super::encoding::{FORMAT, decode, encode, newer};
use super::errors::damaged;
use crate::base::block::BLOCK_LEN;
use crate::base::error::Result;
use crate::base::limits;

const MAGIC: [u8; 8] = *b"GRUNDYDB";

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

    /// All that either of two manifests of one table calls for. A table only grows, so the longer is the later.
    pub(super) fn merged(self, other: &Self) -> Self {
        Self { name: self.name, values: self.values.max(other.values), period: self.period.or(other.period) }
    }

    /// Whether a table could be like this.
    pub(super) fn is_plausible(&self) -> bool {
        let lies_within = |(start, length): (u64, u64)| length > 0 && start.saturating_add(length) <= self.values;
        self.values <= limits::TABLE.most && self.period.is_none_or(lies_within)
    }

    /// Reads one file's bytes; `table` names it in an error.
    pub fn parse(bytes: &[u8], table: &str) -> Result<Self> {
        let unsound = || damaged(table, "its manifest fails its checksum");
        let (body, checksum) = bytes.split_last_chunk().ok_or_else(unsound)?;
        let ((magic, format), rest) = decode::<([u8; 8], u32)>(body).ok_or_else(unsound)?;
        if magic != MAGIC || crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(unsound());
        }
        if format > FORMAT {
            return Err(newer(format_args!("the table of {table}"), format.into(), FORMAT));
        }
        decode(rest).map(|(manifest, _)| manifest).filter(Self::is_plausible).ok_or_else(unsound)
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = encode(&(MAGIC, FORMAT, self));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
