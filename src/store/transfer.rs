//! Copying a table into an archive, and merging one that comes out of an archive.

use super::append::Appender;
use super::archive::writer::ArchiveWriter;
use super::codec::Packed;
use super::manifest::Manifest;
use super::table::Table;
use crate::base::block::{BLOCK_LEN, Block};
use crate::base::error::Result;

/// Adds the values of `manifest` to an archive.
pub fn export(table: &Table, manifest: &Manifest, writer: &mut ArchiveWriter) -> Result<()> {
    writer.table(manifest, |index| {
        table.control.tick("exporting", index, manifest.blocks())?;
        let count = manifest.count(index);
        match table.packed(index, count)? {
            packed if packed.count == count => Ok(packed),
            // Another process has made the last block longer meanwhile.
            _ => Ok(Packed::new(index, Block::from_values(&table.read(index, count)?.values()[..count]))),
        }
    })
}

/// The first rank at which two tables of one game both have a value, and differ.
pub fn first_difference(ours: &Table, theirs: &Table) -> Result<Option<u64>> {
    let common = Manifest { values: ours.manifest()?.values.min(theirs.manifest()?.values), ..Manifest::default() };
    for index in 0..common.blocks() {
        ours.control.tick("comparing", index, common.blocks())?;
        let count = common.count(index);
        if ours.packed(index, count)? == theirs.packed(index, count)? {
            continue;
        }
        let (our_values, their_values) = (ours.read(index, count)?.values(), theirs.read(index, count)?.values());
        if let Some(place) = (0..count).find(|&place| our_values[place] != their_values[place]) {
            return Ok(Some(index * BLOCK_LEN as u64 + place as u64));
        }
    }
    Ok(None)
}

/// Gives `ours` whatever more `theirs` has: values, and a period. The caller has compared them.
pub fn merge(ours: &Table, theirs: &Table) -> Result<()> {
    let (had, offered) = (ours.manifest()?, theirs.manifest()?);
    let mut appender = Appender::new(ours, &had)?;
    let wanted = if offered.values > had.values { had.values / BLOCK_LEN as u64..offered.blocks() } else { 0..0 };
    let copied = wanted.into_iter().try_for_each(|index| {
        ours.control.tick("importing", index, offered.blocks())?;
        appender.push_block(theirs.packed(index, offered.count(index))?)
    });
    appender.finish_after(copied, had.period.or(offered.period))
}
