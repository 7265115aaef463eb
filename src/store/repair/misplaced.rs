//! Tables that lie in the wrong folder, as after a swap or a rename, and putting them back.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::text::printable;
use crate::store::disk::layout::new_spare;
use crate::store::disk::salvage::Salvage;
use crate::store::files::{exists, file_name, rename, sync_folder, table_key, unused_path};
use crate::store::folder::Folder;
use crate::store::lock::Lock;

/// A folder that holds another table than the one it is named for.
struct Misplaced {
    path: PathBuf,
    table: String,
}

fn find(folder: &Folder, control: &Control) -> Result<Vec<Misplaced>> {
    let mut found = Vec::new();
    for listed in folder.tables()? {
        let Some(table) = listed.misplaced else { continue };
        // If the records are the folder's own, only the manifests have been mixed up.
        let own = Salvage::scan(&listed.path, &listed.name, control)?;
        own.require_complete()?;
        if own.extent() == 0 {
            found.push(Misplaced { path: listed.path, table });
        }
    }
    Ok(found)
}

/// Moves each misplaced table to its own folder, or into it as a spare if that is taken. It deletes nothing.
///
/// The caller holds the lock on repairs, so that nobody else waits for one lock while holding another.
pub fn put_back(folder: &Folder, control: &Control) -> Result<()> {
    let keys_of = |misplaced: &Misplaced| [file_name(&misplaced.path), table_key(&misplaced.table)];
    let keys: BTreeSet<String> = find(folder, control)?.iter().flat_map(keys_of).collect();
    if keys.is_empty() {
        return Ok(());
    }
    let lock = |key: &String| Lock::acquire_for(&format!("the table of {key}"), folder, key, control);
    let _locks = keys.iter().map(lock).collect::<Result<Vec<_>>>()?;
    // Only what is seen under the locks counts.
    let mut found = find(folder, control)?;
    found.retain(|misplaced| keys_of(misplaced).iter().all(|key| keys.contains(key)));

    // All step aside first, as one may lie in another's place. After a crash they are still misplaced.
    for misplaced in &mut found {
        let (was, table) = (printable(&file_name(&misplaced.path)), printable(&misplaced.table));
        control.note(format!("the folder {was} held the table of {table}, which goes back to its own"));
        let aside = unused_path(&folder.tables_path(), "stray-")?;
        rename(&misplaced.path, &aside)?;
        misplaced.path = aside;
    }
    for misplaced in &found {
        let home = folder.table(&table_key(&misplaced.table));
        let destination = if exists(&home)? { new_spare(&home)? } else { home };
        rename(&misplaced.path, &destination)?;
    }
    sync_folder(&folder.tables_path())
}
