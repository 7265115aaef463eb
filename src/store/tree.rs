//! One sled tree, opened and closed with the care that sled 0.34 needs.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::codec::Packed;
use super::files::{files_below, sync, write_error};
use super::{damaged, record};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::machine::{file_size_limit, free_disk};
use crate::base::text::bytes;

const CACHE: u64 = 16 << 20;
/// sled outgrows its cache, so a tree is reopened after this many bytes have passed through it.
const TRAFFIC: usize = 24 << 20;
/// sled's log grows a segment at a time, even when it is only read.
const SEGMENT: u64 = 512 << 10;
/// How many times over sled may write a record while it splits and merges pages.
const AMPLIFICATION: u64 = 5;
const LOG: &str = "db";

pub struct Tree {
    db: sled::Db,
    path: PathBuf,
    table: String,
    traffic: usize,
}

/// Refuses to go on without room for `payload` more bytes, as sled does not survive running out.
pub fn require_room(path: &Path, payload: u64) -> Result<()> {
    let log = fs::metadata(path.join(LOG)).map_or(0, |about| about.len());
    let need = AMPLIFICATION * payload + SEGMENT + log / 256;
    let cause = if free_disk(path) < need {
        io::Error::other(format!("the disk is full: no space left for {} more", bytes(need as f64)))
    } else if file_size_limit() < log + need {
        io::Error::other(format!("the file size limit of {} leaves no room", bytes(file_size_limit() as f64)))
    } else {
        return Ok(());
    };
    Err(write_error(path, &cause))
}

fn failure(table: &str, path: &Path, error: sled::Error) -> Error {
    use io::ErrorKind::{FileTooLarge, OutOfMemory, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    match error {
        sled::Error::Io(cause)
            if matches!(
                cause.kind(),
                FileTooLarge | OutOfMemory | PermissionDenied | QuotaExceeded | ReadOnlyFilesystem | StorageFull
            ) =>
        {
            write_error(path, &cause)
        }
        sled::Error::Io(cause) if cause.raw_os_error() == Some(rustix::io::Errno::MFILE.raw_os_error()) => {
            write_error(path, &cause)
        }
        _ => damaged(table, "its data file cannot be read"),
    }
}

impl Tree {
    /// Opens the tree in `path`, under the table's lock. Unless it is `new`, it must be there.
    pub fn open(path: &Path, table: &str, new: bool) -> Result<Self> {
        if !new && !path.join(LOG).exists() {
            return Err(damaged(table, "its data file is missing"));
        }
        require_room(path, 0)?;
        // A snapshot left half-written would fail every later open.
        for (file, _) in
            files_below(path).iter().filter(|(file, _)| file.extension().is_some_and(|end| end == "generating"))
        {
            let _ = fs::remove_file(file);
        }
        let config = || sled::Config::new().path(path).cache_capacity(CACHE).flush_every_ms(None);
        for _ in 0..2_000 {
            match config().open() {
                // sled's own lock can outlive its last user by a moment.
                Err(sled::Error::Io(cause)) if cause.to_string().contains("could not acquire lock") => {
                    std::thread::sleep(Duration::from_millis(1))
                }
                opened => {
                    let db = opened.map_err(|error| failure(table, path, error))?;
                    return Ok(Self { db, path: path.into(), table: table.into(), traffic: 0 });
                }
            }
        }
        Err(Error::new(ErrorKind::Io, format!("another process holds {} open", path.display())))
    }

    /// Whether it is time to reopen, to free sled's memory.
    pub fn is_worn(&self) -> bool {
        self.traffic > TRAFFIC
    }

    /// A block that must be there.
    pub fn read(&mut self, index: u64, count: usize) -> Result<Packed> {
        let packed = record::join(&self.table, index, count, |piece| self.db.get(record::key(index, count, piece)));
        let packed = packed.map_err(|error| failure(&self.table, &self.path, error))?;
        let packed =
            packed.ok_or_else(|| damaged(&self.table, format_args!("block {index} is lost or fails its checksum")))?;
        self.traffic += packed.bytes.len();
        Ok(packed)
    }

    pub fn write(&mut self, packed: &Packed) -> Result<()> {
        let written =
            record::split(&self.table, packed).try_for_each(|(key, record)| self.db.insert(key, record).map(drop));
        written.map_err(|error| failure(&self.table, &self.path, error))
    }

    /// Removes the versions of a block that are shorter than `count`.
    pub fn remove_shorter(&mut self, index: u64, count: usize) -> Result<()> {
        let mut keys = self.db.range(record::key(index, 0, 0)..record::key(index, count, 0)).keys();
        keys.try_for_each(|key| self.db.remove(key?).map(drop)).map_err(|error| failure(&self.table, &self.path, error))
    }

    /// Closes the tree and makes it durable, which sled's own flush does not.
    pub fn close(self) -> Result<()> {
        let Self { db, path, table, .. } = self;
        db.flush().map_err(|error| failure(&table, &path, error))?;
        drop(db);
        sync(&path.join(LOG))?;
        files_below(&path.join("blobs")).iter().try_for_each(|(blob, _)| sync(blob))
    }
}
