//! A scratch database, used through the library or through the real program.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use grundydb::internals::codec::Packed;
use grundydb::internals::control::Control;
use grundydb::internals::folder::Folder;
use grundydb::internals::table::Table;
use grundydb::{Database, Game, Observer};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_grundydb");

/// A game checks its rules once, so each test keeps those that it has named.
pub fn game(name: &str) -> Game {
    thread_local!(static NAMED: RefCell<HashMap<String, Game>> = RefCell::default());
    let parse = || name.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
    NAMED.with_borrow_mut(|named| named.entry(name.into()).or_insert_with(parse).clone())
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(682), failure_persistence: None, ..Config::default() }
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

/// How many seeded rounds a test runs. `GRUNDYDB_ROUNDS` asks for so many times as many.
pub fn rounds(usual: u64) -> u64 {
    usual * setting("GRUNDYDB_ROUNDS").unwrap_or(1)
}

/// How large the positions of a test are. `GRUNDYDB_BOUND` asks for another size.
pub fn bound(usual: u64) -> u64 {
    setting("GRUNDYDB_BOUND").unwrap_or(usual)
}

pub fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file below a folder, in order.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        files.extend(if path.is_dir() { files_below(&path) } else { vec![path] });
    }
    files.sort();
    files
}

pub fn copy_folder(from: &Path, to: &Path) {
    for file in files_below(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

/// Cancels after so many polls.
pub struct Impatient(pub AtomicI64);

impl Observer for Impatient {
    fn is_cancelled(&self) -> bool {
        self.0.fetch_sub(1, Ordering::Relaxed) <= 0
    }
}

/// How a run of the program ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Self { status: output.status.code().unwrap_or_else(|| panic!("killed by a signal: {err}")), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn fails_with(self, message: &str) -> Self {
        assert!(self.status == 1 && self.err.contains(message), "expected {message:?}, got {self:?}");
        self
    }
}

pub struct Scratch {
    pub database: Database,
    pub folder: TempDir,
}

impl Scratch {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { database: Database::open(folder.path().join("db")).unwrap(), folder }
    }

    /// One whose queries build no table and make no search, so that only theorems and what is stored answer.
    pub fn with_no_budget() -> Self {
        Self::new().with_budget(Duration::ZERO)
    }

    pub fn with_budget(self, work: Duration) -> Self {
        Self { database: self.database.with_budget(work), ..self }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn table(&self, name: &str) -> Table {
        Table::new(&Folder::new(&self.path("db")).unwrap(), name, 0, &Control::default())
    }

    /// The number of values in the first table, which a database must always be able to say.
    pub fn stored_values(&self) -> u64 {
        self.run("status select values").ok().lines().nth(1).map_or(0, |values| values.parse().unwrap())
    }

    /// The packed blocks of a table.
    pub fn stored_bytes(&self, table: &str) -> Vec<Packed> {
        let table = self.table(table);
        let manifest = table.manifest().unwrap();
        (0..manifest.blocks()).map(|index| table.packed(index, manifest.count(index)).unwrap()).collect()
    }

    /// Each row of a library query, with commas between its cells.
    pub fn try_rows(&self, name: &str, command: &str) -> grundydb::Result<Vec<String>> {
        let rows = self.database.query(&game(name), command)?;
        let columns = rows.columns().to_vec();
        rows.map(|row| {
            row.map(|row| columns.iter().map(|column| row.get(column).unwrap_or("")).collect::<Vec<_>>().join(","))
        })
        .collect()
    }

    #[track_caller]
    pub fn rows(&self, name: &str, command: &str) -> Vec<String> {
        self.try_rows(name, command).unwrap_or_else(|error| panic!("{name}: {command}: {error}"))
    }

    #[track_caller]
    pub fn row(&self, name: &str, command: &str) -> String {
        let mut rows = self.rows(name, command);
        assert_eq!(rows.len(), 1, "{name}: {command}");
        rows.remove(0)
    }

    /// A shell that runs in the scratch folder, where `grundydb` is the program and uses this database.
    pub fn shell(&self, script: &str) -> Command {
        let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = self.prepared("sh");
        command.env("PATH", path).arg("-c").arg(script);
        command
    }

    pub fn run_shell(&self, script: &str) -> Ran {
        self.shell(script).output().unwrap().into()
    }

    pub fn prepared(&self, program: &str) -> Command {
        self.database.release();
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("GRUNDYDB_DIR", self.path("db")).env_remove("NO_COLOR");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The program, writing CSV.
    pub fn program(&self, commands: &str) -> Command {
        let mut command = self.prepared(PROGRAM);
        command.args(["--format", "csv"]).args((!commands.is_empty()).then_some(commands));
        command
    }

    pub fn run(&self, commands: &str) -> Ran {
        self.program(commands).output().unwrap().into()
    }

    pub fn pipe(&self, commands: &str, stdin: impl AsRef<[u8]>) -> Ran {
        let mut child = self.program(commands).stdin(Stdio::piped()).spawn().unwrap();
        let (mut input, bytes) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
        std::thread::spawn(move || input.write_all(&bytes));
        child.wait_with_output().unwrap().into()
    }
}
