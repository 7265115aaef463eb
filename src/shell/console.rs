//! Standard error and signals: progress bars, notes, errors and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anstyle::{Ansi256Color, Style};
use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::diagnostic::{self, Location};
use crate::base::control::Observer;
use crate::base::error::Error;
use crate::base::machine;
use crate::base::text::printable;
use crate::base::threads::locked;

/// The exit status after Ctrl-C.
pub const INTERRUPTED: u8 = 130;
/// Quick commands show no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

// Mid tones, which can be read on light and on dark backgrounds.
pub const BLUE: Style = Ansi256Color(33).on_default();
pub const MAGENTA: Style = Ansi256Color(133).on_default();
pub const TEAL: Style = Ansi256Color(30).on_default();
pub const BROWN: Style = Ansi256Color(130).on_default();
pub const GREEN: Style = Ansi256Color(28).on_default();

/// Whether colour may be written to this stream.
pub fn allows_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// `text` in a style, if `colour` allows.
pub fn styled(text: &str, style: Style, colour: bool) -> String {
    if colour { format!("{style}{text}{style:#}") } else { text.into() }
}

pub struct Console {
    is_terminal: bool,
    colour: bool,
    at_prompt: bool,
    interrupted: Arc<AtomicBool>,
    /// Whether a signal has asked the program to end, which it then does even at the prompt.
    terminated: Arc<AtomicBool>,
    /// While set, a signal ends the program at once: nothing is at stake, and a read would not return.
    idle: Arc<AtomicBool>,
    progress: Mutex<Progress>,
}

struct Progress {
    quiet_since: Instant,
    bar: Option<(String, ProgressBar)>,
}

impl Console {
    pub fn new(at_prompt: bool) -> Arc<Self> {
        let [interrupted, terminated, idle] = [(); 3].map(|()| Arc::<AtomicBool>::default());
        // If a handler cannot be set, its signal keeps its default effect, which loses no stored value.
        if !at_prompt {
            let _ = flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), idle.clone());
            let _ = flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), interrupted.clone());
        }
        let _ = flag::register(SIGINT, interrupted.clone());
        for signal in machine::ending_signals() {
            let _ = flag::register_conditional_shutdown(signal, INTERRUPTED.into(), idle.clone());
            let _ = flag::register(signal, terminated.clone());
        }
        let progress = Mutex::new(Progress { quiet_since: Instant::now(), bar: None });
        Arc::new(Self {
            is_terminal: io::stderr().is_terminal(),
            colour: allows_colour(&io::stderr()),
            at_prompt,
            interrupted,
            terminated,
            idle,
            progress,
        })
    }

    pub fn clear_interrupt(&self) {
        self.interrupted.store(false, Ordering::Relaxed);
    }

    pub fn is_terminated(&self) -> bool {
        self.terminated.load(Ordering::SeqCst)
    }

    /// Waits for input, during which a signal ends the program, unless it is Ctrl-C at the prompt.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.idle.store(true, Ordering::SeqCst);
        // One that came just before would otherwise be lost in the wait.
        if self.is_terminated() || !self.at_prompt && self.interrupted.load(Ordering::SeqCst) {
            std::process::exit(INTERRUPTED.into());
        }
        let result = wait();
        self.idle.store(false, Ordering::SeqCst);
        result
    }

    /// Takes the bar off the screen. It comes back if the work goes on in silence.
    pub fn clear_progress(&self) {
        if self.is_terminal {
            let mut progress = locked(&self.progress);
            progress.quiet_since = Instant::now();
            progress.bar.take().inspect(|(_, bar)| bar.finish_and_clear());
        }
    }

    fn say(&self, text: &str) {
        self.clear_progress();
        // With stderr closed there is nowhere left to complain.
        let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
    }

    /// A line of lesser weight, such as the one after a result.
    pub fn aside(&self, text: &str) {
        self.say(&styled(&printable(text), Style::new().dimmed(), self.colour));
    }

    /// Reports an error in `command`, which stands at `location` in a script.
    pub fn error(&self, error: &Error, command: &str, location: Location) {
        self.say(&diagnostic::render(error, command, location, self.colour));
    }
}

fn bar(task: &str, done: u64, total: u64) -> ProgressBar {
    let template = if total == 0 {
        "{spinner} {msg} {human_pos}  {rate}  {elapsed}"
    } else {
        "{msg} [{wide_bar}] {percent:>3}%  {rate}  {eta} left"
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}/s", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("rate", rate)
        .progress_chars("=> ");
    let bar = ProgressBar::new(total).with_style(style).with_message(task.to_owned()).with_position(done);
    bar.reset_eta();
    bar
}

impl Observer for Console {
    fn progress(&self, task: &str, done: u64, total: u64) {
        if !self.is_terminal {
            return;
        }
        let mut progress = locked(&self.progress);
        match &progress.bar {
            Some((shown, bar)) if shown == task => {
                if bar.length() != Some(total) {
                    bar.set_length(total);
                }
                bar.set_position(done);
            }
            // Tasks may nest and alternate, so one keeps the bar for a while.
            _ if progress.quiet_since.elapsed() > BAR_DELAY => {
                progress.bar.take().inspect(|(_, bar)| bar.finish_and_clear());
                *progress = Progress { quiet_since: Instant::now(), bar: Some((task.into(), bar(task, done, total))) };
            }
            _ => {}
        }
    }

    fn note(&self, message: &str) {
        self.say(&format!("{} {}", styled("note:", TEAL.bold(), self.colour), printable(message)));
    }

    fn warning(&self, message: &str) {
        self.say(&styled(&format!("warning: {}", printable(message)), BROWN.bold(), self.colour));
    }

    fn is_cancelled(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed) || self.terminated.load(Ordering::Relaxed)
    }
}
