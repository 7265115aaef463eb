//! Ways into a scratch database's files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use grundydb::Observer;
use grundydb::internals::control::Control;
use grundydb::internals::folder::Folder;
use grundydb::internals::store::documents::collection::Collection;
use grundydb::internals::store::documents::collection::Topic;
use grundydb::internals::store::repair::status::status;

use crate::common::{Scratch, copy_folder, files_below, project_file};

/// The least bound at which the tests count on Wythoff's table having a tree.
pub const TREE_MAX: u64 = 1_400;

/// Commands that store a proof, a quotient and a single value, and commands that only those can answer.
pub const FINDINGS: &str = "use subtraction(1,2); prove value=0 iff heap%3=0; \
    use octal(0.75); quotient heap<=8; use lctr; compute [900,3]";
pub const ANSWERS: &str = "proofs; use octal(0.75); presentation; use lctr; verify";

pub const WYTHOFF: &str = "nimab(1,1)";

/// The number of values in Wythoff's table up to `max`.
pub const fn wythoff_values(max: u64) -> u64 {
    (max + 1) * (max + 2) / 2
}

/// A database whose table of Wythoff's game reaches 140 and has a tree, which is the fixture's and costs nothing.
pub fn with_tree() -> Scratch {
    let scratch = Scratch::new();
    let table = format!("tables/{WYTHOFF}");
    copy_folder(&project_file("tests/fixtures/format-1").join(&table), &scratch.path("db").join(&table));
    scratch.write("db/grundydb.format", "grundydb format 1\n");
    scratch
}

pub fn copy_of(original: &Scratch) -> Scratch {
    let scratch = Scratch::new();
    original.database.release();
    copy_folder(&original.path("db"), &scratch.path("db"));
    scratch
}

pub fn folder(scratch: &Scratch) -> Folder {
    Folder::new(&scratch.path("db")).unwrap()
}

pub fn collection(scratch: &Scratch, topic: Topic) -> Collection {
    Collection::new(&folder(scratch), topic, &Control::default())
}

/// Each table's number of values by `status`, which must find no damage.
#[track_caller]
pub fn lengths(scratch: &Scratch) -> BTreeMap<String, u64> {
    let status = status(&folder(scratch), &Control::default()).unwrap();
    assert!(status.damage.is_empty(), "{:?}", status.damage);
    status.tables.into_iter().map(|table| (table.name, table.values)).collect()
}

#[track_caller]
pub fn assert_damaged(scratch: &Scratch, message: &str) {
    let damage = status(&folder(scratch), &Control::default()).unwrap().damage;
    assert!(damage.iter().any(|error| error.to_string().contains(message)), "{damage:?}");
}

/// Every file below a folder, with its bytes.
pub fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    files_below(folder).into_iter().map(|file| (file.clone(), fs::read(file).unwrap())).collect()
}

pub fn flip(file: &Path, at: usize) {
    let mut bytes = fs::read(file).unwrap();
    bytes[at] ^= 0x55;
    fs::write(file, bytes).unwrap();
}

/// Spoils every copy of one block's first record below a table's folder.
pub fn spoil_block(table: &Path, block: u64) {
    let mut spoilt = 0;
    for file in files_below(table) {
        let bytes = fs::read(&file).unwrap();
        for at in memchr::memmem::find_iter(&bytes, b"GDBR") {
            if bytes[at + 8..at + 16] == block.to_le_bytes() && bytes[at + 24..at + 26] == [0, 0] {
                flip(&file, at + 31);
                spoilt += 1;
            }
        }
    }
    assert!(spoilt > 0);
}

pub fn swap(a: &Path, b: &Path) {
    let aside = a.with_file_name(".aside");
    for (from, to) in [(a, aside.as_path()), (b, a), (&aside, b)] {
        fs::rename(from, to).unwrap();
    }
}

/// Stops a build at the first report of progress past some number of values.
pub struct Stopper {
    past: u64,
    stopped_at: OnceLock<u64>,
}

impl Stopper {
    pub fn after(values: u64) -> Arc<Self> {
        Arc::new(Self { past: values, stopped_at: OnceLock::new() })
    }

    /// The values that were finished by that report.
    pub fn stopped_at(&self) -> u64 {
        *self.stopped_at.get().unwrap()
    }
}

impl Observer for Stopper {
    fn progress(&self, task: &str, done: u64, _: u64) {
        if task == "computing" && done > self.past {
            self.stopped_at.get_or_init(|| done);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.stopped_at.get().is_some()
    }
}
