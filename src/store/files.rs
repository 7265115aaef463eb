//! Files that survive a crash, and their names. No error is ever taken for an absence.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::machine;
use crate::base::text::{bytes, short_hash};

/// Turns the failure to write `path` into advice.
pub fn write_error(path: &Path, cause: &io::Error) -> Error {
    use io::ErrorKind::{FileTooLarge, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    let help = match cause.kind() {
        PermissionDenied | ReadOnlyFilesystem => {
            "the folder is read-only, so nothing new can be stored; allow writing, or use --db"
        }
        StorageFull | QuotaExceeded | FileTooLarge => "what was stored before is whole; make room and try again",
        _ => "what was stored before is whole; try again",
    };
    Error::io(format_args!("write to {}", path.display()), cause).with_help(help)
}

/// Adds the path to the failure of a read or a write.
pub trait WithPath<T> {
    fn reading(self, path: &Path) -> Result<T>;
    fn writing(self, path: &Path) -> Result<T>;
}

impl<T> WithPath<T> for io::Result<T> {
    fn reading(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::io(format_args!("read {}", path.display()), &cause))
    }

    fn writing(self, path: &Path) -> Result<T> {
        self.map_err(|cause| write_error(path, &cause))
    }
}

/// `None` where there is no such file.
fn if_present<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The size of a file, if there is one.
pub fn size(path: &Path) -> Result<Option<u64>> {
    Ok(if_present(fs::metadata(path)).reading(path)?.map(|about| about.len()))
}

pub fn exists(path: &Path) -> Result<bool> {
    Ok(size(path)?.is_some())
}

/// Up to `most` bytes from `offset` on, or `None` if there is no such file.
pub fn read_part(path: &Path, offset: u64, most: usize) -> Result<Option<Vec<u8>>> {
    const FIRST_READ: usize = 16 << 10;
    let read = |mut file: File| {
        if offset > 0 {
            file.seek(SeekFrom::Start(offset))?;
        }
        let mut bytes = Vec::with_capacity(most.min(FIRST_READ));
        file.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    if_present(File::open(path).and_then(read)).reading(path)
}

/// The start of a file, or `None` if there is no such file.
pub fn read_start(path: &Path, most: usize) -> Result<Option<Vec<u8>>> {
    read_part(path, 0, most)
}

/// What lies in a folder, in order. A missing folder holds nothing.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = if_present(listed).reading(folder)?.unwrap_or_default();
    paths.sort();
    Ok(paths)
}

/// The last part of a path.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The folder that holds `path`.
pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Whether `path` is a folder, or a link to one.
pub fn is_folder(path: &Path) -> Result<bool> {
    Ok(if_present(fs::metadata(path)).reading(path)?.is_some_and(|about| about.is_dir()))
}

/// Every file below a folder, with its size. Links to folders are not followed, as they can form a circle.
pub fn files_below(folder: &Path) -> Result<Vec<(PathBuf, u64)>> {
    let mut files = Vec::new();
    for path in list(folder)? {
        match if_present(fs::symlink_metadata(&path)).reading(&path)? {
            Some(about) if about.is_dir() => files.extend(files_below(&path)?),
            Some(about) if about.is_file() => files.push((path, about.len())),
            Some(about) if about.is_symlink() && path.is_file() => {
                files.extend(size(&path)?.map(|size| (path, size)));
            }
            _ => {}
        }
    }
    Ok(files)
}

/// A path in `folder` that is not yet taken: `prefix` and a number.
pub fn unused_path(folder: &Path, prefix: &str) -> Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = folder.join(format!("{prefix}{number}"));
        if !exists(&path)? {
            return Ok(path);
        }
        number += 1;
    }
}

pub fn sync_file(path: &Path) -> Result<()> {
    File::options().write(true).open(path).and_then(|file| file.sync_all()).writing(path)
}

/// Makes the names in a folder durable.
pub fn sync_folder(path: &Path) -> Result<()> {
    machine::sync_folder(path).writing(path)
}

/// Refuses a file of this size where `ulimit -f` forbids it, as trying can end the process.
pub fn require_file_size(path: &Path, size: u64) -> Result<()> {
    let limit = machine::file_size_limit();
    if size > limit {
        let cause = format!("the file size limit of {} leaves no room", bytes(limit as f64));
        return Err(write_error(path, &io::Error::new(io::ErrorKind::FileTooLarge, cause)));
    }
    Ok(())
}

/// Writes `draft` in full, then renames it to `path`. The caller syncs the folder.
///
/// Unlike a user's file, it is never written in place, and its draft has a name that the next writer knows to be its own.
pub fn replace(path: &Path, draft: &Path, bytes: &[u8]) -> Result<()> {
    require_file_size(path, bytes.len() as u64)?;
    let write = || {
        let mut file = File::create(draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(draft, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(draft))).writing(path)
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).writing(to)
}

/// Removes a file, or a folder with all that it holds, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    let removed = fs::symlink_metadata(path)
        .and_then(|about| if about.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) });
    if_present(removed).map(drop).writing(path)
}

/// The name of a table's folder: the table's own where that is safe, cut short with a checksum if it is long.
pub fn table_key(name: &str) -> String {
    const LONGEST: usize = 120;
    const CHECKSUM: usize = "~01234567".len();
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "()[],.-_~".contains(c);
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(is_safe) {
        return escaped(name);
    }
    if name.len() > LONGEST {
        return format!("{}~{:08x}", &name[..LONGEST - CHECKSUM], crc32fast::hash(name.as_bytes()));
    }
    name.into()
}

/// A file name for any text, the same on every system: a readable hint, and a hash that tells texts apart.
pub fn escaped(text: &str) -> String {
    const HINT: usize = 40;
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
    let hint: String = text.chars().take(HINT).map(plain).collect();
    format!("{hint}~{}", short_hash(text))
}
