//! The files in a table's folder, and which of them say what it holds.
//!
//! The manifest is kept twice, so that `repair` still knows the extent when one is lost. The copy
//! is `manifest.copy` beside a tree, or the head of a small table's file. It is written first.

use std::path::{Path, PathBuf};

use super::file;
use crate::base::error::Result;
use crate::store::encoding::LIMIT;
use crate::store::errors::{confirmed, damaged, unless_damaged};
use crate::store::files::{exists, file_name, list, read_start, remove, rename, replace, sync_folder, unused_path};
use crate::store::manifest::Manifest;

const MANIFEST: &str = "manifest";
const COPY: &str = "manifest.copy";
pub const TREE: &str = "tree";
/// Starts the names of folders that hold records but are not the table. Only `repair` reads them.
const SPARE: &str = "spare-";

/// Where a table's blocks are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Nowhere: there is no such table.
    Absent,
    /// In one file.
    Small,
    /// In a sled tree.
    Tree,
}

/// The manifest in the file at `path`, or `None` if the file is missing or is not one that holds a manifest.
fn manifest_in(path: &Path, table: &str) -> Result<Option<Manifest>> {
    match file_name(path).as_str() {
        MANIFEST | COPY => read_start(path, LIMIT)?.map(|bytes| Manifest::parse(&bytes, table)).transpose(),
        file::FILE => file::read_manifest(path, table),
        _ => Ok(None),
    }
}

/// The same, with `None` for an unsound one too.
pub fn sound_manifest_in(path: &Path, table: &str) -> Result<Option<Manifest>> {
    Ok(unless_damaged(manifest_in(path, table))?.flatten())
}

/// The manifests in `folder` that pass their checksums, whichever tables they belong to.
pub fn sound_manifests(folder: &Path) -> Result<Vec<Manifest>> {
    let key = file_name(folder);
    let read = |file: &&str| sound_manifest_in(&folder.join(file), &key).transpose();
    [MANIFEST, COPY, file::FILE].iter().filter_map(read).collect()
}

/// What the table `name` in `folder` holds, and where. It needs no lock.
pub fn read(folder: &Path, name: &str) -> Result<(Manifest, Layout)> {
    confirmed(|| read_once(folder, name))
}

fn read_once(folder: &Path, name: &str) -> Result<(Manifest, Layout)> {
    let Some(manifest) = manifest_in(&folder.join(MANIFEST), name)? else {
        if exists(folder)? {
            return Err(damaged(name, "the file manifest is missing"));
        }
        return Ok((Manifest::empty(name), Layout::Absent));
    };
    let (copy, layout) = match manifest_in(&folder.join(COPY), name)? {
        Some(copy) => (Some(copy), Layout::Tree),
        None => (manifest_in(&folder.join(file::FILE), name)?, Layout::Small),
    };
    let copy = copy.ok_or_else(|| damaged(name, "the file blocks or manifest.copy is missing"))?;
    if manifest.name != name || copy.name != name {
        return Err(damaged(name, "its manifest belongs to another table"));
    }
    if layout == Layout::Small && copy.values < manifest.values {
        return Err(damaged(name, "its file of blocks is older than its manifest"));
    }
    Ok((manifest.merged(&copy), layout))
}

/// Declares, durably, that the blocks of `manifest` are in `folder`. The caller holds the table's lock.
pub fn declare(folder: &Path, manifest: &Manifest, layout: Layout) -> Result<()> {
    let bytes = manifest.to_bytes();
    let write = |file: &str| replace(&folder.join(file), &folder.join("manifest.draft"), &bytes);
    if layout == Layout::Tree {
        write(COPY)?;
    }
    write(MANIFEST)?;
    sync_folder(folder)?;
    // Only now is the other layout's copy no longer needed.
    remove(&folder.join(if layout == Layout::Tree { file::FILE } else { COPY }))
}

/// A path for a new spare folder within the table's.
pub fn new_spare(folder: &Path) -> Result<PathBuf> {
    unused_path(folder, SPARE)
}

/// Moves the tree, if there is one, to where `repair` will still find its records.
pub fn retire_tree(folder: &Path) -> Result<()> {
    let tree = folder.join(TREE);
    if exists(&tree)? { rename(&tree, &new_spare(folder)?) } else { Ok(()) }
}

/// Removes what a table of this layout does not use. The caller has made sure that no value is only there.
pub fn tidy(folder: &Path, layout: Layout) -> Result<()> {
    let unused = if layout == Layout::Tree { file::FILE } else { TREE };
    for path in list(folder)? {
        let name = file_name(&path);
        if name == unused || name.contains(SPARE) || name.ends_with(".draft") {
            remove(&path)?;
        }
    }
    Ok(())
}
