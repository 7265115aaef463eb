//! A table that goes on in memory from where a stored one ends, in a read-only database or a family's member.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::backend::{Backend, Commit};
use super::codec::Packed;
use super::manifest::Manifest;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::machine::roughly_free_memory;
use crate::base::threads::locked;

pub struct Memory {
    stored: Box<dyn Backend>,
    added: Mutex<Added>,
    control: Control,
}

struct Added {
    manifest: Manifest,
    blocks: BTreeMap<u64, Packed>,
}

impl Memory {
    pub fn over(stored: Box<dyn Backend>, control: &Control) -> Result<Self> {
        let added = Mutex::new(Added { manifest: stored.manifest()?, blocks: BTreeMap::new() });
        Ok(Self { stored, added, control: control.clone() })
    }
}

impl Backend for Memory {
    fn manifest(&self) -> Result<Manifest> {
        Ok(locked(&self.added).manifest.clone())
    }

    fn block(&self, index: u64, count: usize) -> Result<Packed> {
        let added = locked(&self.added).blocks.get(&index).cloned();
        added.map_or_else(|| self.stored.block(index, count), Ok)
    }

    fn require_writable(&self) -> Result<()> {
        Ok(())
    }

    fn commit(&self, blocks: Vec<Packed>, period: Option<(u64, u64)>) -> Result<Commit> {
        let Added { manifest, blocks: added } = &mut *locked(&self.added);
        if added.is_empty() && !blocks.is_empty() {
            self.control
                .note(format!("the database is read-only, so new values of {} are kept only in memory", manifest.name));
        }
        // Another thread may have added some of them meanwhile.
        for block in blocks {
            if block.end() > manifest.values {
                manifest.values = block.end();
                added.insert(block.index, block);
            }
        }
        manifest.period = manifest.period.or(period);
        Ok(Box::new(|| Ok(())))
    }

    fn delete(&self) -> Result<bool> {
        self.stored.delete()
    }

    fn bytes(&self) -> u64 {
        self.stored.bytes()
    }

    fn room(&self) -> u64 {
        roughly_free_memory()
    }

    fn held_bytes(&self) -> usize {
        self.stored.held_bytes() + locked(&self.added).blocks.values().map(|block| block.bytes.len()).sum::<usize>()
    }

    fn release(&self, waits: bool) {
        self.stored.release(waits);
    }
}
