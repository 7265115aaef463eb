//! Guarding the end of sled's log while sled opens it.
//!
//! sled takes a read that fails for the end of the log, and wipes the segments that it has not
//! read. Every checkpoint ends with a snapshot, so of those only the segment in which the snapshot
//! ends holds stored values. It is kept in memory meanwhile, and put back if it is wiped.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::store::files::{WithPath, file_name, list, read_part};

/// The name of sled's log in its folder.
pub const LOG: &str = "db";
/// sled's log grows a segment at a time, even when it is only read.
pub const SEGMENT: u64 = 512 << 10;
/// A checksum, the segment's place in the order of writing, and another such place.
const HEADER: usize = 20;

/// The segment in which the latest snapshot ends.
pub struct LogEnd {
    tree: PathBuf,
    log: PathBuf,
    offset: u64,
    /// Where the segment ends in the order of writing.
    end: u64,
    bytes: Vec<u8>,
}

/// Where the latest snapshot ends in the order of writing, which its file's name gives.
fn snapshot_end(tree: &Path) -> Result<Option<u64>> {
    let end = |file: &PathBuf| u64::from_str_radix(file_name(file).strip_prefix("snap.")?, 16).ok();
    Ok(list(tree)?.iter().filter_map(end).max())
}

impl LogEnd {
    /// Reads the end of the log in `tree`, which has `size` bytes. `None` if no segment is at risk.
    pub fn read(tree: &Path, size: u64) -> Result<Option<Self>> {
        let Some(end) = snapshot_end(tree)?.filter(|end| end % SEGMENT != 0) else { return Ok(None) };
        let start = end - end % SEGMENT;
        let stamp = (start ^ i64::MAX as u64).to_le_bytes();
        let log = tree.join(LOG);
        let mut file = File::open(&log).reading(&log)?;
        // It is usually the last one.
        for segment in (0..size.saturating_sub(HEADER as u64).div_ceil(SEGMENT)).rev() {
            let (offset, mut header) = (segment * SEGMENT, [0; HEADER]);
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut header)).reading(&log)?;
            if header[4..12] == stamp {
                let mut bytes = Vec::with_capacity(SEGMENT as usize);
                bytes.extend(header);
                file.take(SEGMENT - HEADER as u64).read_to_end(&mut bytes).reading(&log)?;
                return Ok(Some(Self { tree: tree.into(), log, offset, end: start.saturating_add(SEGMENT), bytes }));
            }
        }
        Ok(None)
    }

    /// Whether sled has read past it, and so may free it like any other segment.
    pub fn is_passed(&self) -> bool {
        snapshot_end(&self.tree).is_ok_and(|end| end >= Some(self.end))
    }

    /// Whether the log still holds it. On Windows and SMB that cannot be read while sled has the log locked.
    pub fn is_in_place(&self) -> Result<bool> {
        Ok(read_part(&self.log, self.offset, HEADER)?.as_deref() == self.bytes.get(..HEADER))
    }

    /// Puts back its header, if that was wiped before sled went on to use the log. sled must be closed.
    pub fn restore_header(&self) -> Result<()> {
        let is_wiped = read_part(&self.log, self.offset, HEADER)?.is_some_and(|header| header == [0; HEADER]);
        if is_wiped { self.write(&self.bytes[..HEADER]) } else { Ok(()) }
    }

    /// Writes it back. sled must be closed.
    pub fn restore(&self) -> Result<()> {
        self.write(&self.bytes)
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        let write = |mut file: File| {
            file.seek(SeekFrom::Start(self.offset))?;
            file.write_all(bytes)?;
            file.sync_all()
        };
        File::options().write(true).open(&self.log).and_then(write).writing(&self.log)
    }
}
