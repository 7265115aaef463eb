//! One sled tree, opened and closed with the care that sled 0.34 needs.

use std::any::Any;
use std::fs::{File, TryLockError};
use std::io;
use std::ops::Bound;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::time::Duration;

use super::layout::TREE;
use super::log_end::{LOG, LogEnd, SEGMENT};
use super::watchdog::Watchdog;
use crate::base::block::BLOCK_LEN;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::machine::{free_disk, require_reserve};
use crate::base::text::bytes;
use crate::store::bundle::{self, Bundle};
use crate::store::codec::Packed;
use crate::store::errors::{damaged, lost_block};
use crate::store::files::{exists, files_below, list, remove, require_file_size, size, sync_file, write_error};
use crate::store::record;

/// The name of the threads that call sled.
pub const THREAD: &str = "grundydb-store";

const CACHE: u64 = 16 << 20;
/// sled outgrows its cache, so a tree is reopened after this many bytes have passed through it.
const TRAFFIC: usize = 24 << 20;
/// How many times over sled may write a record while it splits and merges pages.
const AMPLIFICATION: u64 = 5;
/// The processor time that no sound call comes near, unless it replays the log.
const ALLOWANCE: Duration = Duration::from_secs(3);
/// The bytes of log that are surely replayed in a second.
const REPLAY_RATE: u64 = 10 << 20;

/// Is done just before sled is first opened.
static FIRST_USE: Once = Once::new();

/// One open sled database.
pub struct Tree {
    /// `None` once it is closed.
    db: Option<sled::Db>,
    guard: Guard,
    /// The end of the log, if it could not be looked at while the tree was open.
    unchecked_end: Option<LogEnd>,
    traffic: usize,
    /// The one that was read last.
    bundle: Option<Bundle>,
}

/// Makes calls into sled, so that a panic, an endless loop and an error each come out as what they mean.
#[derive(Clone)]
struct Guard {
    watchdog: Arc<Watchdog>,
    folder: PathBuf,
    table: String,
    allowance: Duration,
}

/// Refuses to go on without room for `payload` more bytes, as sled does not survive running out.
pub fn require_room(folder: &Path, payload: u64) -> Result<()> {
    let path = folder.join(TREE);
    let log = size(&path.join(LOG))?.unwrap_or(0);
    let need = AMPLIFICATION * payload + SEGMENT + log / 256;
    if free_disk(&path) < need {
        let cause = format!("the disk is full: no space left for {} more", bytes(need as f64));
        return Err(write_error(&path, &io::Error::new(io::ErrorKind::StorageFull, cause)));
    }
    require_file_size(&path, log + need)
}

/// Refuses to start sled without the memory to read the tree and add `payload` bytes, as running out aborts.
pub fn require_memory(folder: &Path, table: &str, payload: u64) -> Result<()> {
    /// Its buffers of a segment each, and a few more threads.
    const BUFFERS: u64 = 16 << 20;
    /// The stacks of the threads that it starts at first, some twenty on a busy machine.
    const STACKS: u64 = 44 << 20;
    let fixed = if FIRST_USE.is_completed() { BUFFERS } else { BUFFERS + STACKS };
    let log = size(&folder.join(TREE).join(LOG))?.unwrap_or(0);
    let pages = (2 * log).min(CACHE + TRAFFIC as u64) + 3 * payload;
    // Its snapshot lists every page.
    require_reserve(fixed + pages + log / 64, || format!("the data file of {table}"))
}

/// The system's error within some text. sled flattens errors to text when it copies them or panics.
fn system_error(text: &str) -> Option<io::Error> {
    let (_, rest) = text.split_once("Os { code: ")?;
    let code = rest.split(',').next()?.parse().ok()?;
    Some(io::Error::from_raw_os_error(code))
}

fn lost_log(table: &str) -> Error {
    damaged(table, "its data file is missing")
}

/// Keeps sled's panics off stderr, as they are reported as errors. Others pass to the hook already set.
fn silence_panics() {
    FIRST_USE.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !std::thread::current().name().is_some_and(|name| name == THREAD || name.starts_with("sled")) {
                earlier(panic);
            }
        }));
    });
}

impl Guard {
    fn path(&self) -> PathBuf {
        self.folder.join(TREE)
    }

    fn call<R>(&self, call: impl FnOnce() -> sled::Result<R>) -> Result<R> {
        match self.watchdog.call(&self.folder, self.allowance, || panic::catch_unwind(AssertUnwindSafe(call))) {
            Ok(Ok(result)) => Ok(result),
            Ok(Err(error)) => Err(self.explain(&format!("{error:?}"))),
            Err(panic) => Err(self.explain_panic(&*panic)),
        }
    }

    /// What the system refused is not damage. What sled cannot make sense of is.
    fn explain(&self, text: &str) -> Error {
        use io::ErrorKind::{InvalidInput, IsADirectory, NotADirectory, NotFound};
        // A lost file, or an offset that is nonsense.
        let is_from_damage =
            |cause: &io::Error| matches!(cause.kind(), NotFound | NotADirectory | IsADirectory | InvalidInput);
        match system_error(text).filter(|cause| !is_from_damage(cause)) {
            Some(cause) => write_error(&self.path(), &cause),
            None => damaged(&self.table, "its data file cannot be read"),
        }
    }

    fn explain_panic(&self, panic: &(dyn Any + Send)) -> Error {
        let text = panic.downcast_ref::<String>().map_or("", String::as_str);
        if text.contains("thread") {
            let message = "cannot start a thread for the store: too little memory or too many threads";
            return Error::new(ErrorKind::Io, message);
        }
        self.explain(text)
    }

    /// An error in handling the log is damage after all if the log has gone since it was found.
    fn explain_log_error(&self, error: Error) -> Error {
        let is_gone = matches!(exists(&self.path().join(LOG)), Ok(false));
        if is_gone { lost_log(&self.table) } else { error }
    }

    /// Waits until sled's own threads have let go of the log, which can be a moment after the tree is dropped.
    fn await_silence(&self) {
        const TRIES: u32 = 60_000;
        // NFS locks only a file that is open for writing.
        let Ok(log) = File::options().write(true).open(self.path().join(LOG)) else { return };
        for _ in 0..TRIES {
            match log.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
                _ => break,
            }
        }
        let _ = log.unlock();
    }
}

impl Tree {
    /// Opens the tree of the table in `folder`, under its lock. Unless it is `new`, it must be there.
    pub fn open(folder: &Path, table: &str, new: bool, watchdog: &Arc<Watchdog>) -> Result<Self> {
        let path = folder.join(TREE);
        let log = size(&path.join(LOG))?;
        if !new && log.is_none() {
            return Err(lost_log(table));
        }
        require_room(folder, 0)?;
        // A snapshot left half-written would fail every later open.
        for file in list(&path)?.iter().filter(|file| file.extension().is_some_and(|end| end == "generating")) {
            remove(file)?;
        }
        silence_panics();
        let log = log.unwrap_or(0);
        let allowance = ALLOWANCE + Duration::from_secs(log / REPLAY_RATE);
        let guard = Guard { watchdog: watchdog.clone(), folder: folder.into(), table: table.into(), allowance };
        guard.await_silence();
        let log_end = LogEnd::read(&path, log).map_err(|error| guard.explain_log_error(error))?;
        // A read that failed may work the second time.
        for _ in 0..2 {
            let opened = Self::start(guard.clone());
            let Some(at_risk) = log_end.as_ref().filter(|log_end| !log_end.is_passed()) else { return opened };
            match (at_risk.is_in_place(), opened) {
                (Ok(true), opened) => return opened,
                (Err(_), Ok(mut tree)) => {
                    tree.unchecked_end = log_end;
                    return Ok(tree);
                }
                (_, opened) => drop(opened),
            }
            at_risk.restore().map_err(|error| guard.explain_log_error(error))?;
        }
        Err(damaged(table, "its data file cannot be read"))
    }

    fn start(guard: Guard) -> Result<Self> {
        let config = sled::Config::new().path(guard.path()).cache_capacity(CACHE).flush_every_ms(None);
        let db = guard.call(move || config.open()).inspect_err(|_| guard.await_silence())?;
        Ok(Self {
            db: Some(db),
            guard: Guard { allowance: ALLOWANCE, ..guard },
            unchecked_end: None,
            traffic: 0,
            bundle: None,
        })
    }

    fn call<R>(&self, call: impl FnOnce(&sled::Db) -> sled::Result<R>) -> Result<R> {
        self.guard.call(|| call(self.db.as_ref().expect("only closing takes the tree")))
    }

    /// Whether it is time to reopen, to free sled's memory.
    pub fn is_worn(&self) -> bool {
        self.traffic > TRAFFIC
    }

    /// A block that must be there.
    pub fn read(&mut self, index: u64, count: usize) -> Result<Packed> {
        let bundled = |tree: &Self| tree.bundle.as_ref()?.block(index).filter(|_| count == BLOCK_LEN);
        if let Some(packed) = bundled(self).map_or_else(|| self.joined(index, count), |packed| Ok(Some(packed)))? {
            return Ok(packed);
        }
        self.bundle = self.joined(bundle::index_of(index), bundle::COUNT)?.map(Bundle::new);
        bundled(self).ok_or_else(|| lost_block(&self.guard.table, index))
    }

    fn joined(&mut self, index: u64, count: usize) -> Result<Option<Packed>> {
        let table = &self.guard.table;
        let packed =
            self.call(|db| record::join(table, index, count, |piece| db.get(record::key(index, count, piece))))?;
        self.traffic += packed.as_ref().map_or(0, |packed| packed.bytes.len());
        Ok(packed)
    }

    /// Writes consecutive blocks.
    pub fn write(&mut self, blocks: &[Packed]) -> Result<()> {
        for (run, bundle) in bundle::runs(blocks) {
            for packed in bundle.as_ref().map_or(run, std::slice::from_ref) {
                let mut records = record::split(&self.guard.table, packed);
                self.call(|db| records.try_for_each(|(key, record)| db.insert(key, record).map(drop)))?;
            }
        }
        Ok(())
    }

    /// The record at a place.
    pub fn get(&mut self, place: &[u8]) -> Result<Option<sled::IVec>> {
        self.traffic += place.len();
        self.call(|db| db.get(place))
    }

    /// Puts a record at a place.
    pub fn insert(&mut self, place: &[u8], record: Vec<u8>) -> Result<()> {
        self.call(|db| db.insert(place, record).map(drop))
    }

    /// So many places in order with their records, from the start or after one.
    pub fn page(&mut self, after: Option<&[u8]>, most: usize) -> Result<Vec<(sled::IVec, sled::IVec)>> {
        let start = after.map_or(Bound::Unbounded, Bound::Excluded);
        let page: Vec<_> = self.call(|db| db.range::<&[u8], _>((start, Bound::Unbounded)).take(most).collect())?;
        self.traffic += page.iter().map(|(_, record)| record.len()).sum::<usize>() / 8;
        Ok(page)
    }

    /// Removes the versions of a block that are shorter than `count`.
    pub fn remove_shorter(&mut self, index: u64, count: usize) -> Result<()> {
        let shorter = record::key(index, 0, 0)..record::key(index, count, 0);
        self.call(|db| db.range(shorter).keys().try_for_each(|key| db.remove(key?).map(drop)))
    }

    /// Closes the tree and makes it durable, which sled's own flush does not.
    pub fn close(mut self) -> Result<()> {
        self.call(|db| db.flush())?;
        self.shut()?;
        let path = self.guard.path();
        sync_file(&path.join(LOG)).map_err(|error| self.guard.explain_log_error(error))?;
        files_below(&path.join("blobs"))?.iter().try_for_each(|(blob, _)| sync_file(blob))
    }

    fn shut(&mut self) -> Result<()> {
        let Some(db) = self.db.take() else { return Ok(()) };
        let shut = self.guard.call(|| {
            drop(db);
            Ok(())
        });
        self.guard.await_silence();
        self.unchecked_end.take().map_or(Ok(()), |log_end| log_end.restore_header()).and(shut)
    }
}

impl Drop for Tree {
    /// Nothing that must last is at stake here: a writer calls [`Tree::close`].
    fn drop(&mut self) {
        let _ = self.shut();
    }
}
