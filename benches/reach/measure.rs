//! Timing whole processes, and reporting against targets.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

pub const MIB: f64 = (1 << 20) as f64;

pub fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

fn middle(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn median(runs: usize, mut run: impl FnMut() -> f64) -> f64 {
    middle((0..runs).map(|_| run()).collect())
}

/// The medians of two kinds of run that take turns, so that a slow spell of the machine falls on both.
pub fn by_turns(runs: usize, mut round: impl FnMut() -> [f64; 2]) -> [f64; 2] {
    let rounds: Vec<[f64; 2]> = (0..runs).map(|_| round()).collect();
    [0, 1].map(|side| middle(rounds.iter().map(|round| round[side]).collect()))
}

/// The seconds from a process's start to its exit, and its peak memory in MiB. Its output is discarded.
pub fn process(command: &mut Command) -> (f64, f64) {
    // Linux starts a child's peak at its parent's, so that of an earlier peer must be forgotten.
    if cfg!(target_os = "linux") {
        fs::write("/proc/self/clear_refs", "5").expect("the peak is reset");
    }
    let (time, used) = seconds(|| command.stdout(Stdio::null()).spawn().expect("it starts").wait4().expect("it ends"));
    assert!(used.status.success(), "{command:?} failed");
    (time, used.rusage.maxrss as f64 / MIB)
}

pub fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output().expect("it starts");
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).expect("it writes UTF-8")
}

/// An empty database, and the game to run it in.
pub struct Fresh {
    folder: TempDir,
    game: String,
}

impl Fresh {
    pub fn new(game: &str) -> Self {
        // The build folder is on a real disk, which the system's temporary folder may not be.
        Self { folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder"), game: game.into() }
    }

    /// A file beside the database.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, words: &str) -> Command {
        let program = std::env::var_os("GRUNDYDB_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_grundydb").into());
        let mut command = Command::new(program);
        command
            .arg("--db")
            .arg(self.file("db"))
            .args(["--format", "csv", "--game", &self.game])
            .args((!words.is_empty()).then_some(words));
        command
    }

    pub fn time(&self, words: &str) -> f64 {
        process(&mut self.command(words)).0
    }

    /// The time for commands too long for an argument.
    pub fn time_script(&self, script: &str) -> f64 {
        fs::write(self.file("script"), script).expect("room for the script");
        median(5, || process(self.command("").stdin(File::open(self.file("script")).expect("the script"))).0)
    }

    /// The lines of a result, less its header.
    pub fn rows(&self, words: &str) -> Vec<String> {
        output(&mut self.command(words)).lines().skip(1).map(String::from).collect()
    }

    pub fn bytes(&self) -> u64 {
        fn size(path: &Path) -> u64 {
            fs::read_dir(path).map_or_else(
                |_| fs::metadata(path).map_or(0, |file| file.len()),
                |entries| entries.flatten().map(|entry| size(&entry.path())).sum(),
            )
        }
        size(&self.file("db"))
    }
}

/// The median time to run `words` on an empty database.
pub fn from_empty(runs: usize, game: &str, words: &str) -> f64 {
    median(runs, || Fresh::new(game).time(words))
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", 1e3 * seconds) } else { format!("{seconds:.2} s") }
}

pub struct Report {
    pub failures: usize,
}

impl Report {
    pub fn start() -> Self {
        println!("| Work | grundydb | Peer | Ratio | Target | Met |\n|---|---:|---|---:|---|---|");
        Self { failures: 0 }
    }

    fn line(&mut self, cells: [&str; 5], met: bool) {
        self.failures += usize::from(!met);
        println!("| {} | {} |", cells.join(" | "), if met { "yes" } else { "**no**" });
    }

    /// Our time must beat the peer's by a factor.
    pub fn faster(&mut self, work: &str, ours: f64, (peer, theirs): (&str, f64), factor: f64) {
        let (peer, ratio) = (format!("{peer}: {}", duration(theirs)), theirs / ours);
        self.line(
            [work, &duration(ours), &peer, &format!("{ratio:.1}× faster"), &format!("{factor}× faster")],
            ratio >= factor,
        );
    }

    /// Our time may be so many times another of ours.
    pub fn within(&mut self, work: &str, ours: f64, (other, theirs): (&str, f64), factor: f64) {
        let (other, ratio) = (format!("{other}: {}", duration(theirs)), ours / theirs);
        self.line(
            [
                work,
                &duration(ours),
                &other,
                &format!("{ratio:.2}× the time"),
                &format!("{factor:.2}× at most").replace(".00", ""),
            ],
            ratio <= factor,
        );
    }

    pub fn at_most(&mut self, work: &str, amount: f64, most: f64, unit: &str) {
        let decimals = if amount < 10.0 { 3 } else { 0 };
        self.line(
            [work, &format!("{amount:.decimals$} {unit}"), "", "", &format!("{most} {unit} at most")],
            amount <= most,
        );
    }

    pub fn finishes(&mut self, work: &str, time: f64) {
        self.line([work, &duration(time), "", "", "finishes"], true);
    }

    /// Whether a peer can run; a missing one is a failure.
    pub fn has_peer(&mut self, program: &str, arguments: &[&str], install: &str) -> bool {
        let runs = Command::new(program).args(arguments).output().is_ok_and(|output| output.status.success());
        if !runs {
            self.line([&format!("not measured: run `{install}`"), "", "", "", ""], false);
        }
        runs
    }
}
