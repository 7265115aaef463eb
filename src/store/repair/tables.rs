//! `repair`: rebuilding each damaged table around its sound blocks, to the greatest length it ever had.
//!
//! A table is surveyed, rebuilt and replaced under one hold of its lock, so nothing that another
//! process stores can come in between. The old files go only when the new ones are durable, and
//! a repair that is cut short leaves its work where the next one finds it.

use std::path::Path;
use std::sync::Arc;

use super::misplaced;
use crate::base::block::BLOCK_LEN;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::printable;
use crate::store::append::Appender;
use crate::store::disk::layout::{self, Layout, TREE};
use crate::store::disk::place::Place;
use crate::store::disk::salvage::Salvage;
use crate::store::disk::{file, removal};
use crate::store::documents::collection::{Collection, Topic};
use crate::store::errors::{lost_block, unless_damaged};
use crate::store::files::{exists, remove, rename, sync_folder};
use crate::store::folder::{Folder, State};
use crate::store::lock::Lock;
use crate::store::manifest::Manifest;
use crate::store::positions::PositionStore;
use crate::store::table::{Table, Thoroughness};

/// The part of a repair that needs the rules of a game.
pub trait Recompute {
    /// Stores again the rules that defined games' tables have lost, and gives a sentence for each that it cannot.
    fn restore_rules(&self) -> Result<Vec<String>>;

    /// Fails unless `table` is the table of some game.
    fn recognise(&self, table: &str) -> Result<()>;

    /// Appends the first `values` values of `table`, computing those that `salvage` lacks.
    fn fill(&self, table: &str, values: u64, salvage: &Salvage, appender: &mut Appender) -> Result<()>;
}

/// A table after its repair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repaired {
    /// The table's name.
    pub name: String,
    /// How many values were sound.
    pub kept: u64,
    /// How many were computed again.
    pub rebuilt: u64,
}

/// What a repair did.
#[derive(Clone, Debug, Default)]
pub struct Repairs {
    /// The tables that are now sound.
    pub tables: Vec<Repaired>,
    /// The same for the solved positions that are stored beside each.
    pub positions: Vec<Repaired>,
    /// What could not be mended, a sentence each.
    pub failures: Vec<String>,
}

/// Checks every checksum in the database, and mends what it can.
pub fn repair(folder: &Folder, rules: &dyn Recompute, control: &Control) -> Result<Repairs> {
    let mut repairs = Repairs::default();
    // Listing the tables refuses a newer format before anything is changed.
    folder.tables()?;
    if folder.state()? == State::Empty {
        return Ok(repairs);
    }
    let _alone = Lock::acquire_for("`repair`", folder, ".repair", control)?;
    if folder.state()? == State::Unmarked {
        folder.mark()?;
    }
    // Documents come first, as a table may need its rules from one.
    for topic in Topic::ALL {
        repairs.failures.extend(Collection::new(folder, topic, control).repair()?);
    }
    repairs.failures.extend(rules.restore_rules()?);
    removal::clear_leftovers(folder, control)?;
    misplaced::put_back(folder, control)?;
    for listed in folder.tables()? {
        let place = Place::of(folder, &listed.name);
        let repaired = match listed.owner() {
            _ if place.path != listed.path => Err(nameless()),
            Some(owner) => PositionStore::new(folder, owner, control).repair().map(|kept| {
                repairs.positions.push(Repaired { name: owner.into(), kept, rebuilt: 0 });
                None
            }),
            None => repair_table(&place, rules, control),
        };
        match repaired {
            Ok(repaired) => repairs.tables.extend(repaired),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => repairs.failures.push(format!("cannot repair {}: {error}", printable(&listed.name))),
        }
    }
    Ok(repairs)
}

fn nameless() -> Error {
    Error::input("no manifest says which game it holds; `drop` that game, or delete the folder")
}

/// `None` if the table has been dropped meanwhile.
fn repair_table(place: &Place, rules: &dyn Recompute, control: &Control) -> Result<Option<Repaired>> {
    let Place { folder, name, path, .. } = place;
    let lock = Arc::new(Lock::acquire_for(&format!("the table of {name}"), folder, &place.key(), control)?);
    if !exists(path)? {
        return Ok(None);
    }
    // The raw files are searched first, as sled may cut off what follows a fault when it opens them.
    let mut remains = Remains::survey(path, name, control)?;
    let repaired = |kept, rebuilt| Ok(Some(Repaired { name: name.clone(), kept, rebuilt }));
    if remains.goal.values == 0 {
        rules.recognise(name).map_err(|_| nameless())?;
        control.note(format!("nothing is left of the table of {name}, not even its length"));
        remove(path)?;
        return repaired(0, 0);
    }
    if remains.is_whole()
        && let Some((declared, layout)) = unless_damaged(layout::read(path, name))?
        && declared == remains.goal
    {
        if unless_damaged(Table::at(place.under(&lock, path), control).check(Thoroughness::Full))?.is_some() {
            layout::tidy(path, layout)?;
            return repaired(declared.values, 0);
        }
        remains = Remains::survey(path, name, control)?;
    }
    if !remains.has_manifest {
        control.note(format!("both manifests of {name} are lost, so its table ends where its data does"));
    }

    let spare = layout::new_spare(path)?;
    rebuild(&Table::at(place.under(&lock, &spare), control), &remains, rules)?;
    install(&spare, path, &remains.goal)?;
    repaired(remains.sound, remains.goal.values - remains.sound)
}

/// All that the files below a table's folder say of it.
struct Remains {
    salvage: Salvage,
    /// The most that any sound manifest or sound block shows the table to have held.
    goal: Manifest,
    has_manifest: bool,
    /// How many of those values lie in sound blocks.
    sound: u64,
}

impl Remains {
    fn survey(path: &Path, name: &str, control: &Control) -> Result<Self> {
        let salvage = Salvage::scan(path, name, control)?;
        let (mut goal, mut has_manifest) = (Manifest::empty(name), false);
        for file in salvage.files() {
            if let Some(manifest) = layout::sound_manifest_in(file, name)?.filter(|manifest| manifest.name == name) {
                (goal, has_manifest) = (goal.merged(&manifest), true);
            }
        }
        if !has_manifest {
            // The records alone give the length, so none may be overlooked.
            salvage.require_complete()?;
            goal.values = salvage.extent();
        }
        let (blocks, mut sound) = (salvage.extent().div_ceil(BLOCK_LEN as u64), 0);
        for index in 0..blocks {
            control.tick("checking", index, blocks)?;
            if let Some(block) = salvage.block(index) {
                sound += block.count as u64;
                goal.values = goal.values.max(block.end());
            }
        }
        Ok(Self { salvage, goal, has_manifest, sound })
    }

    fn is_whole(&self) -> bool {
        self.sound == self.goal.values
    }
}

/// Stores the whole table afresh in `spare`.
fn rebuild(spare: &Table, remains: &Remains, rules: &dyn Recompute) -> Result<()> {
    let Remains { salvage, goal, .. } = remains;
    let mut appender = Appender::new(spare, &Manifest::empty(&goal.name))?;
    let filled = if remains.is_whole() {
        (0..goal.blocks()).try_for_each(|index| {
            spare.control.tick("copying", index, goal.blocks())?;
            appender.push_block(salvage.try_block(index)?.ok_or_else(|| lost_block(&goal.name, index))?)
        })
    } else {
        rules.fill(&goal.name, goal.values, salvage, &mut appender)
    };
    appender.finish_after(filled, goal.period)
}

/// Makes the rebuilt table in `spare` the table in `path`.
fn install(spare: &Path, path: &Path, goal: &Manifest) -> Result<()> {
    let (manifest, layout) = layout::read(spare, &goal.name)?;
    if manifest.values < goal.values {
        return Err(lost_block(&goal.name, manifest.blocks()));
    }
    let data = if layout == Layout::Tree { TREE } else { file::FILE };
    layout::retire_tree(path)?;
    rename(&spare.join(data), &path.join(data))?;
    sync_folder(path)?;
    layout::declare(path, &manifest, layout)?;
    layout::tidy(path, layout)
}
