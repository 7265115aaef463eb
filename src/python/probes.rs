//! A connection's probes, by the names under which their games were asked for.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::engine::values::probe::{Fetched, Probe};
use crate::game::Game;

/// Another process may define a name anew, so its meaning is looked up again after this long.
const TRUSTED_FOR: Duration = Duration::from_millis(50);
/// Past either of these, all probes are forgotten.
const MOST_BYTES: usize = 256 << 20;
const MOST_GAMES: usize = 64;

/// The number of times that any connection in this process has run commands, any of which may define a name.
static COMMANDS_RUN: AtomicU64 = AtomicU64::new(0);

/// Makes every connection look up its names again.
pub fn distrust_names() {
    COMMANDS_RUN.fetch_add(1, Relaxed);
}

/// A moment just before a name was looked up.
#[derive(Clone, Copy)]
pub struct Moment {
    time: Instant,
    commands_run: u64,
}

impl Moment {
    pub fn now() -> Self {
        Self { time: Instant::now(), commands_run: COMMANDS_RUN.load(Relaxed) }
    }

    fn is_recent(self) -> bool {
        self.commands_run == COMMANDS_RUN.load(Relaxed) && self.time.elapsed() < TRUSTED_FOR
    }
}

#[derive(Default)]
pub struct Probes(FxHashMap<String, (Probe, Moment)>);

impl Probes {
    /// The probe for a name, if it is sure to be that of the right game.
    pub fn get(&self, name: &str) -> Option<&Probe> {
        self.0.get(name).filter(|(_, named)| named.is_recent()).map(|(probe, _)| probe)
    }

    /// Records the game that a name stood for at some moment, and a block of its table.
    pub fn learn(&mut self, name: &str, game: Game, named: Moment, fetched: Option<Fetched>) {
        if self.0.len() > MOST_GAMES || self.0.values().map(|(probe, _)| probe.bytes()).sum::<usize>() > MOST_BYTES {
            self.0.clear();
        }
        let (probe, moment) = self.0.entry(name.into()).or_insert_with(|| (Probe::new(game.clone()), named));
        probe.renew(game);
        *moment = named;
        if let Some(fetched) = fetched {
            probe.hold(fetched);
        }
    }
}
