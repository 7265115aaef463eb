//! File operations that survive a crash.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};

/// Turns the failure to write `path` into advice.
pub fn write_error(path: &Path, cause: &io::Error) -> Error {
    let error = Error::io(format_args!("write to {}", path.display()), cause);
    match cause.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => error
            .with_help("the folder is read-only, and sled needs write permission even to read; allow it, or use --db"),
        _ => error.with_help("what was stored before is whole; make room and try again"),
    }
}

/// Adds the path to the failure of a write.
pub trait Writing<T> {
    fn writing(self, path: &Path) -> Result<T>;
}

impl<T> Writing<T> for io::Result<T> {
    fn writing(self, path: &Path) -> Result<T> {
        self.map_err(|cause| write_error(path, &cause))
    }
}

/// The start of a file, or `None` if there is no such file.
pub fn read_start(path: &Path, most: usize) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(128);
    match File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes)) {
        Ok(_) => Ok(Some(bytes)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io(format_args!("read {}", path.display()), &cause)),
    }
}

pub fn sync(path: &Path) -> Result<()> {
    File::open(path).and_then(|file| file.sync_all()).writing(path)
}

/// Writes `draft` in full, then renames it to `path`. The caller syncs the folder.
pub fn replace(path: &Path, draft: &Path, bytes: &[u8]) -> Result<()> {
    let written = File::create(draft).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(draft, path)).inspect_err(|_| drop(fs::remove_file(draft))).writing(path)
}

pub fn remove_folder(path: &Path) -> Result<()> {
    match fs::remove_dir_all(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.writing(path),
    }
}

/// Every file below a folder, with its size. What cannot be listed is left out.
pub fn files_below(folder: &Path) -> Vec<(PathBuf, u64)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        match entry.metadata() {
            Ok(about) if about.is_dir() => files.extend(files_below(&entry.path())),
            Ok(about) if about.is_file() => files.push((entry.path(), about.len())),
            _ => {}
        }
    }
    files
}
