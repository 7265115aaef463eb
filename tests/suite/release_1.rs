//! A program written against the public API of release 1. It must keep compiling and passing as it stands.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use grundydb::{Database, Error, ErrorKind, Game, Observer, Result, Row, Rows, Source};

#[derive(Default)]
struct Watcher {
    reports: AtomicU64,
    notes: Mutex<Vec<String>>,
    stops: AtomicBool,
}

impl Observer for Watcher {
    fn progress(&self, _task: &str, _done: u64, _total: u64) {
        self.reports.fetch_add(1, Ordering::Relaxed);
    }

    fn note(&self, message: &str) {
        self.notes.lock().unwrap().push(message.to_owned());
    }

    fn is_cancelled(&self) -> bool {
        self.stops.load(Ordering::Relaxed)
    }
}

struct Indifferent;

impl Observer for Indifferent {}

fn losing_words(database: &Database, game: &Game) -> Result<Rows> {
    database.query(game, "find 0 length=4 popcount=2")
}

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Send + Sync + Debug>() {}
    fn value<T: Clone + Send + Sync + Debug>() {}
    fn label<T: Copy + Ord + Display + Debug>() {}
    fn failure<T: StdError + Clone + Send + Sync + 'static>() {}
    shared::<Database>();
    value::<Game>();
    value::<Row>();
    label::<Source>();
    failure::<Error>();
    let sources = [Source::Stored, Source::Computed, Source::Formula, Source::ProvedPeriod];
    assert!(sources.is_sorted());
    assert_eq!(sources.map(|source| source.to_string()), ["stored", "computed now", "formula", "proved period"]);
}

#[test]
fn positions_are_looked_up_and_listed() -> std::result::Result<(), Box<dyn StdError>> {
    let folder = tempfile::tempdir()?;
    let database = Database::open(folder.path())?;
    let path: &Path = database.path();
    assert_eq!(path, folder.path());

    let (welter, kayles) = (Game::default(), "Kayles".parse::<Game>()?);
    assert_eq!((kayles.to_string(), format!("{welter:?}")), ("kayles".into(), "Game(welter)".into()));
    assert_eq!(kayles.table_name(), "octal(0.77)");

    let row: Row = database.get(&welter, "001101")?;
    assert_eq!((row.get("word"), row.parse::<u32>("value"), row.get("nosuch")), (Some("001101"), Some(7), None));
    assert_eq!(
        format!("{row:?}"),
        r#"{"word": "001101", "length": "6", "popcount": "3", "value": "7", "outcome": "N"}"#
    );
    assert_eq!(database.get(&welter, "kayles: 7 + nim(1): 2")?.get("outcome"), Some("P"));
    assert_eq!(database.get(&"wythoff".parse()?, "10^20 10^20")?.get("value"), None);

    let mut rows = losing_words(&database, &welter)?;
    let columns: &[String] = rows.columns();
    assert_eq!(columns, ["word", "length", "popcount", "value"]);
    let words = rows.by_ref().map(|row| Ok(row?.get("word").map(String::from))).collect::<Result<Vec<_>>>()?;
    assert_eq!(words, [Some("0011".into()), Some("1100".into())]);
    assert_eq!((rows.sources(), rows.finding()), (vec![Source::Stored], None));

    let mut refuted = database.query(&kayles, "test heap<=9 that value<4 select heap")?;
    assert_eq!(refuted.next().transpose()?.and_then(|row| row.parse::<u64>("heap")), Some(5));
    assert!(refuted.next().is_none() && refuted.finding().is_some());
    assert!(database.query(&welter, "drop kayles")?.columns().is_empty());
    database.release();
    Ok(())
}

#[test]
fn errors_and_observers_work_as_they_did() {
    let (folder, watcher, welter) = (tempfile::tempdir().unwrap(), Arc::<Watcher>::default(), Game::default());
    let database = Database::open_with(folder.path(), watcher.clone()).unwrap();
    let kind = |command: &str| {
        database.query(&welter, command).and_then(|rows| rows.collect::<Result<Vec<Row>>>()).unwrap_err().kind()
    };

    let error = database.query(&welter, "fnd 3").unwrap_err();
    let (span, help): (Option<Range<usize>>, Option<&str>) = (error.span(), error.help());
    assert_eq!(
        (error.to_string().as_str(), span, help),
        ("unknown command `fnd`", Some(0..3), Some("did you mean `find`?"))
    );
    assert_eq!([kind("count"), kind("count length=2000")], [ErrorKind::NotStored, ErrorKind::Limit]);
    for command in ["get 01; get 10", "use wythoff", "plot length=3", "check words.txt", "get 01 into f.csv"] {
        assert_eq!(kind(command), ErrorKind::Input, "{command}");
    }

    assert_eq!(database.query(&welter, "compute length<=18").unwrap().count(), 1);
    assert!(watcher.reports.load(Ordering::Relaxed) > 0);
    assert_eq!(database.query(&welter, "count").unwrap().count(), 1);
    assert_eq!(*watcher.notes.lock().unwrap(), ["the filter has no bound, so it covers what is stored: length<=18"]);
    watcher.stops.store(true, Ordering::Relaxed);
    assert_eq!(kind("compute length<=26"), ErrorKind::Cancelled);

    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(Database::open_with(file.path(), Arc::new(Indifferent)).unwrap_err().kind(), ErrorKind::NotADatabase);
    let kinds = [ErrorKind::Damaged, ErrorKind::Io, ErrorKind::NewerFormat];
    assert_eq!(format!("{kinds:?}"), "[Damaged, Io, NewerFormat]");
}
