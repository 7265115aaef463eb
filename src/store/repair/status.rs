//! `status`: what a database holds, and what in it is damaged. It mends nothing.

use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::printable;
use crate::store::disk::place::Place;
use crate::store::documents::collection::{Collection, Topic};
use crate::store::errors::damaged;
use crate::store::folder::Folder;
use crate::store::positions::PositionStore;
use crate::store::table::{Table, Thoroughness};

/// A table that shows no damage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableStatus {
    /// The table's name.
    pub name: String,
    /// How many values it holds.
    pub values: u64,
    /// The size of its files.
    pub bytes: u64,
}

/// What a database holds.
#[derive(Clone, Debug, Default)]
pub struct Status {
    /// The tables that show no damage, by name.
    pub tables: Vec<TableStatus>,
    /// The same for the solved positions that are stored beside each.
    pub positions: Vec<TableStatus>,
    /// An error for each damaged table or document.
    pub damage: Vec<Error>,
}

/// Checks every document and position, and a sample of each table's blocks.
pub fn status(folder: &Folder, control: &Control) -> Result<Status> {
    let (mut status, folder) = (Status::default(), &folder.uninspected());
    for listed in folder.tables()? {
        let name = printable(&listed.name);
        if let Some(misplaced) = &listed.misplaced {
            status.damage.push(damaged(&name, format_args!("its folder holds the table of {}", printable(misplaced))));
            continue;
        }
        if listed.owner().is_some() {
            continue;
        }
        let table = match folder.archive() {
            Some(_) => Table::new(folder, &listed.name, 0, control),
            None => Table::at(Place { path: listed.path, ..Place::of(folder, &listed.name) }, control),
        };
        let manifest = match table.check(Thoroughness::Spot) {
            Ok(manifest) => manifest,
            Err(error) if error.kind() == ErrorKind::Damaged => {
                status.damage.push(error);
                continue;
            }
            Err(error) if error.kind() == ErrorKind::Io => {
                control.note(format!("the table of {name} is unchecked: {error}"));
                table.manifest()?
            }
            // It was dropped meanwhile, and may have been begun again.
            Err(error) if error.kind() == ErrorKind::NotStored => continue,
            Err(error) => return Err(error),
        };
        if manifest.values > 0 {
            status.tables.push(TableStatus { name: listed.name, values: manifest.values, bytes: table.bytes() });
        }
    }
    for name in folder.position_owners()? {
        let store = PositionStore::new(folder, &name, control);
        match store.check() {
            Ok(0) => {}
            Ok(values) => status.positions.push(TableStatus { name, values, bytes: store.bytes() }),
            Err(error) if error.kind() == ErrorKind::Damaged => status.damage.push(error),
            Err(error) if error.kind() == ErrorKind::NotStored => {}
            Err(error) => return Err(error),
        }
    }
    for topic in Topic::ALL {
        status.damage.extend(Collection::new(folder, topic, control).damage()?);
    }
    Ok(status)
}
