//! Holding what an archive says against the rules, before any of it answers.
//!
//! The store knows no game, so it asks an inspector. It does so wherever a table or a document is
//! first read, and no reader can forget to.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::threads::locked;
use crate::store::documents::envelope::Topic;

/// One thing in an archive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    /// A table, by its name.
    Table(String),
    /// A document, by its topic and key.
    Document(Topic, String),
}

/// Judges the things in one archive.
pub trait Inspector: Send + Sync {
    /// Fails unless the item agrees with the rules of its game.
    fn inspect(&self, item: &Item, control: &Control) -> Result<()>;
}

/// An inspector, and its verdicts so far.
pub struct Inspection {
    inspector: Box<dyn Inspector>,
    verdicts: Mutex<BTreeMap<Item, Result<()>>>,
}

impl Inspection {
    /// Nothing is inspected yet.
    pub fn new(inspector: Box<dyn Inspector>) -> Self {
        Self { inspector, verdicts: Mutex::default() }
    }

    /// The verdict on an item, which is reached once.
    pub fn admit(&self, item: Item, control: &Control) -> Result<()> {
        if let Some(verdict) = locked(&self.verdicts).get(&item) {
            return verdict.clone();
        }
        let verdict = self.inspector.inspect(&item, control);
        // Ctrl-C or a disk's error says nothing about the item.
        if verdict.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Damaged) {
            locked(&self.verdicts).insert(item, verdict.clone());
        }
        verdict
    }
}

impl fmt::Debug for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Inspection").field(&*locked(&self.verdicts)).finish()
    }
}
