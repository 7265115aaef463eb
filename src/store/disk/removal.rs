//! `drop`: the one thing that makes a table shorter.

use super::layout::sound_manifests;
use super::place::Place;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::text::printable;
use crate::store::errors::damaged;
use crate::store::files::{exists, file_name, list, parent, remove, rename, sync_folder};
use crate::store::folder::Folder;
use crate::store::lock::Lock;

/// Removes what a killed process has left of a table that it was dropping, or had only begun.
pub fn clear_leftovers(folder: &Folder, control: &Control) -> Result<()> {
    for path in list(&folder.tables_path())? {
        let name = file_name(&path);
        if let Some(key) = name.strip_prefix(".old-").or(name.strip_prefix(".new-")) {
            // A process that is still at work on it holds this lock.
            let _lock = Lock::acquire_for(&format!("the table of {}", printable(key)), folder, key, control)?;
            remove(&path)?;
        }
    }
    Ok(())
}

/// Deletes a table, and says whether there was one. After an error it is still there.
pub fn delete(place: &Place, control: &Control) -> Result<bool> {
    let Place { folder, name, path, .. } = place;
    folder.refuse_if_archive()?;
    clear_leftovers(folder, control)?;
    if !exists(path)? {
        return Ok(false);
    }
    let _lock = Lock::acquire_for(&format!("the table of {name}"), folder, &place.key(), control)?;
    if !exists(path)? {
        return Ok(false);
    }
    let manifests = sound_manifests(path)?;
    if !manifests.is_empty() && manifests.iter().all(|manifest| manifest.name != *name) {
        return Err(damaged(name, "its folder holds another table, which is not to be dropped"));
    }
    let dropped = place.beside("old");
    remove(&dropped)?;
    rename(path, &dropped)?;
    if let Err(error) = sync_folder(parent(path))
        && rename(&dropped, path).is_ok()
    {
        return Err(error);
    }
    // In format 1, `repair` worked beside the table.
    for leftover in [dropped, place.beside("new"), place.beside("repair")] {
        if let Err(error) = remove(&leftover) {
            control.note(format!("the table is dropped, but its files still take room: {error}"));
        }
    }
    Ok(true)
}
