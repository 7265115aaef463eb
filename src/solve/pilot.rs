//! Estimating a large table from small ones: they are solved, their work is counted, and its growth is taken to go on.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use lru::LruCache;

use super::method::{Method, Pilot, Scope};
use super::run::Run;
use super::solver::NothingKnown;
use crate::base::budget::{Budget, SECOND};
use crate::base::control::Control;
use crate::game::Game;
use crate::space::last_true;
use crate::space::rank::Ranker;

/// The small tables grow until one takes so many seconds of work, and none may take more than the most.
const ENOUGH_SECONDS: f64 = 0.008;
const MOST_SECONDS: f64 = 0.08;
/// What a search holds for each position that it has solved.
const BYTES_A_SEARCHED: f64 = 40.0;
/// A search of more bytes than the processor's cache holds is slower by a factor.
const CACHED_BYTES: f64 = (32 << 20) as f64;
const UNCACHED: f64 = 1.7;
/// One plan asks about many levels of a few games.
const KEPT: NonZeroUsize = NonZeroUsize::new(8).unwrap();

/// One small table.
#[derive(Clone, Copy)]
struct Solved {
    size: f64,
    seconds: f64,
    /// The positions that were left to a search.
    searched: f64,
}

impl Solved {
    /// Its seconds beyond so many for each value. A nanosecond of each stays, so that there are always some.
    fn growing(self, fixed: f64) -> f64 {
        (self.seconds - fixed * self.size).max(self.size / SECOND)
    }
}

/// How the work of a game's table grows with its size.
#[derive(Clone, Copy)]
pub struct Growth {
    largest: Solved,
    /// The seconds for each value that do not grow, and the power of the size that the others go by.
    fixed: f64,
    power: f64,
}

impl Growth {
    /// `None` if the method has no pilot, or if the smallest tables fail or take too long already.
    pub fn of(game: &Game, method: &dyn Method) -> Option<Self> {
        thread_local!(static RECENT: RefCell<LruCache<String, Option<Growth>>> = RefCell::new(LruCache::new(KEPT)));
        let pilot = method.pilot()?;
        let key = format!("{} {}", game.table_name(), pilot.choices);
        RECENT.with_borrow_mut(|recent| recent.get(&key).copied()).unwrap_or_else(|| {
            let growth = Self::measure(game, &pilot);
            RECENT.with_borrow_mut(|recent| recent.put(key, growth));
            growth
        })
    }

    fn measure(game: &Game, pilot: &Pilot) -> Option<Self> {
        let (mut level, mut tables) = (game.space.first_level(), Vec::<Solved>::new());
        while tables.last().is_none_or(|last| last.seconds < ENOUGH_SECONDS)
            && let Some(table) = solve(game, level, pilot)
        {
            // Each has twice the positions of the last, or four times while they take next to nothing.
            let next_size = table.size * if 256.0 * table.seconds < ENOUGH_SECONDS { 4.0 } else { 2.0 };
            let is_smaller = |level: u64| game.space.size(level).is_ok_and(|size| (size as f64) < next_size);
            level = last_true(level, level + next_size as u64, is_smaller) + 1;
            tables.push(table);
        }
        let &[.., before, largest] = &tables[..] else { return None };
        let fixed = pilot.fixed_work as f64 / SECOND;
        let power = (largest.growing(fixed) / before.growing(fixed)).ln() / (largest.size / before.size).ln();
        (8.0 * largest.seconds >= ENOUGH_SECONDS).then_some(Self { largest, fixed, power: power.max(1.0) })
    }

    /// Whether a table of some size is larger than those that it comes from.
    pub fn is_past(self, size: u64) -> bool {
        size as f64 > self.largest.size
    }

    /// The seconds of work for a table of some size.
    pub fn seconds(self, size: u64) -> f64 {
        let growing = self.largest.growing(self.fixed) * (size as f64 / self.largest.size).powf(self.power);
        (self.fixed * size as f64 + growing) * if self.bytes_of_search(size) > CACHED_BYTES { UNCACHED } else { 1.0 }
    }

    /// The memory that the search takes beside such a table.
    pub fn bytes_of_search(self, size: u64) -> f64 {
        BYTES_A_SEARCHED * self.largest.searched * size as f64 / self.largest.size
    }
}

fn solve(game: &Game, level: u64, pilot: &Pilot) -> Option<Solved> {
    let scope = Scope { game: game.clone(), ranker: Ranker::new(&game.space, level).ok()? };
    let (size, method, control) =
        (scope.size(), (pilot.method_for)(&scope)?, Control::default().within(Budget::new(MOST_SECONDS)));
    let mut run = Run::start(&*method, scope, 0).ok()?;
    run.fill(size, &mut NothingKnown, &mut Vec::new(), &control).ok()?;
    let seconds = control.budget().spent().max(1) as f64 / SECOND;
    Some(Solved { size: size as f64, seconds, searched: run.searched() as f64 })
}
