//! Finding the damaged documents in a collection, and mending them from their other copies.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::text::{printable, quoted};
use crate::store::documents::collection::{Collection, Slot};
use crate::store::files::{WithPath, escaped, file_name, remove, rename, unused_path};

impl Collection {
    /// An error for each document with an unsound file.
    pub fn damage(&self) -> Result<Vec<Error>> {
        if let Some(archive) = self.folder.archive() {
            return Ok(self.keys()?.iter().filter_map(|key| archive.body(self.topic, key).err()).collect());
        }
        let mut damage = Vec::new();
        for name in self.names()? {
            self.control.check()?;
            match self.read(&name)? {
                slot if slot.faulty.is_empty() => {}
                Slot { document: Some(sound), .. } => {
                    damage.push(self.damaged(&quoted(&sound.key), "has one sound copy"))
                }
                _ => damage.push(self.damaged(&format!("in {}", printable(&name)), "has no sound copy")),
            }
        }
        Ok(damage)
    }

    /// Gives every document two sound copies again, and says what is lost for good.
    pub fn repair(&self) -> Result<Vec<String>> {
        if self.names()?.is_empty() {
            return Ok(Vec::new());
        }
        let _lock = self.lock()?;
        self.put_back_misplaced()?;
        let mut losses = Vec::new();
        for name in self.names()? {
            self.control.check()?;
            let slot = self.read(&name)?;
            match slot.document {
                Some(_) if slot.copies == 2 => {}
                Some(document) => {
                    self.write_twice(&document)?;
                    self.control.note(format!(
                        "the {} {} has two copies again",
                        self.topic.noun(),
                        quoted(&document.key)
                    ));
                }
                None => {
                    let kept = slot.faulty.iter().map(|(file, _)| self.set_aside(file)).collect::<Result<Vec<_>>>()?;
                    losses.extend(kept.first().map(|kept| {
                        let kept = printable(&kept.to_string_lossy());
                        format!("a {} is lost, and must be made again; what is left is in {kept}", self.topic.noun())
                    }));
                }
            }
        }
        Ok(losses)
    }

    /// Stores each sound document that lies under another's name in its own place, unless a later one is there.
    fn put_back_misplaced(&self) -> Result<()> {
        let mut misplaced = Vec::new();
        for name in self.names()? {
            misplaced
                .extend(self.read(&name)?.faulty.into_iter().filter_map(|(file, document)| Some((file, document?))));
        }
        // Going home may overwrite another of them, so each is first kept where a crash cannot lose it.
        let kept = misplaced.iter().map(|(file, _)| self.keep_copy(file)).collect::<Result<Vec<_>>>()?;
        for (_, document) in &misplaced {
            if self.read(&escaped(&document.key))?.document.is_none_or(|there| there.edition < document.edition) {
                self.write_twice(document)?;
                self.control.note(format!("the {} {} is back in its place", self.topic.noun(), quoted(&document.key)));
            }
        }
        kept.iter().try_for_each(|file| remove(file))
    }

    /// A new path among the lost files for `file`.
    fn lost_path(&self, file: &Path) -> Result<PathBuf> {
        let lost = self.folder.lost();
        fs::create_dir_all(&lost).writing(&lost)?;
        unused_path(&lost, &format!("{}-{}-", self.topic.name(), file_name(file)))
    }

    fn keep_copy(&self, file: &Path) -> Result<PathBuf> {
        let kept = self.lost_path(file)?;
        fs::copy(file, &kept).writing(&kept)?;
        Ok(kept)
    }

    /// Moves a file out of the collection to where a person can still look at it.
    fn set_aside(&self, file: &Path) -> Result<PathBuf> {
        let kept = self.lost_path(file)?;
        rename(file, &kept)?;
        Ok(kept)
    }
}
