//! A depth-first search whose line of play is a list, so that no depth can overflow the call stack.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::keys::Keys;
use super::lister::Lister;
use super::report::{self, SHOWN};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{RISES, SEARCHED, WAITING};
use crate::base::nimber::{Nimber, OptionValues};
use crate::base::text::counted;
use crate::expr::native::source::{END_OF_SUM, PART};
use crate::game::Game;
use crate::solve::solver::Progress;

/// Gives the value of a position if it is known already. It is asked at most once for each.
pub type Stored<'a> = dyn FnMut(&[u64]) -> Result<Option<Nimber>> + 'a;

/// Takes the positions that have been costly since it was last called, with their values.
pub type Checkpoint = dyn FnMut(Vec<(Vec<u64>, Nimber)>) -> Result<()> + Send;

/// A position that took less work than this is as quick to find again as to store and read.
const COSTLY: u64 = 20_000;
/// The work between two checkpoints.
const WORK_A_CHECKPOINT: u64 = 2_000_000_000;

/// In the memo, in place of the value of a position that is on the line of play.
const ON_THE_LINE: Nimber = Nimber::MAX;
/// Set on an option whose key has been replaced by its value.
const SOLVED: u64 = 1 << 62;
/// The work between two looks at the budget and at Ctrl-C.
const WORK_A_LOOK: u64 = 1_000_000;

/// A position on the line of play.
struct Frame {
    key: u64,
    /// Where its options start in `options`, and where those that it waits for start in `unsolved`.
    options: u32,
    unsolved: u32,
    /// The moves so far that led to a larger key. Only endless play has no bound on them.
    rises: u32,
    /// The work before it was entered, in thousands and as far as it fits.
    work_before: u32,
}

/// The values found so far. A search may be asked for one position after another.
pub struct Search {
    game: Game,
    keys: Option<Keys>,
    lister: Lister,

    memo: FxHashMap<u64, Nimber>,
    line: Vec<Frame>,
    options: Vec<u64>,
    unsolved: Vec<u64>,
    values: OptionValues,
    position: Vec<u64>,

    /// The bytes held at which to ask again whether memory can take more.
    next_memory_check: usize,
    checkpoint: Option<Box<Checkpoint>>,
    /// For that: the keys of the costly positions, and the work at the last one.
    costly: Vec<u64>,
    saved_at: u64,
}

impl Search {
    /// Knows no value yet.
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            keys: None,
            lister: Lister::new(game, true),

            memo: FxHashMap::default(),
            line: Vec::new(),
            options: Vec::new(),
            unsolved: Vec::new(),
            values: OptionValues::new(game.statistic),
            position: Vec::new(),

            next_memory_check: 2 << 20,
            checkpoint: None,
            costly: Vec::new(),
            saved_at: 0,
        }
    }

    /// Uses no machine code.
    pub fn by_rules_alone(self) -> Self {
        Self { lister: Lister::new(&self.game, false), ..self }
    }

    /// Hands over its costly positions every two seconds of work, and when it is interrupted.
    pub fn with_checkpoints(self, checkpoint: Box<Checkpoint>) -> Self {
        Self { checkpoint: Some(checkpoint), ..self }
    }

    fn save(&mut self, keys: &Keys, progress: &Progress) -> Result<()> {
        self.saved_at = self.work(progress);
        let found = self.costly.drain(..).map(|key| (position_of(key, keys), self.memo[&key])).collect();
        self.checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint(found))
    }

    #[inline]
    fn work(&self, progress: &Progress) -> u64 {
        progress.control.budget().spent() + self.lister.work
    }

    /// The number of positions whose values it holds.
    pub fn positions(&self) -> u64 {
        self.memo.len() as u64
    }

    /// The value of a position. After an error, as when the budget is spent, it still holds the values that it has found.
    pub fn value(&mut self, position: &[u64], stored: &mut Stored, progress: &Progress) -> Result<Nimber> {
        self.solve(position, stored, u64::MAX, progress)
    }

    /// The value of a position of a table, where a wide search is more likely a mistake in the rules than a wish.
    pub(in crate::solve) fn for_table(
        &mut self,
        position: &[u64],
        stored: &mut Stored,
        progress: &Progress,
    ) -> Result<Nimber> {
        self.solve(position, stored, self.positions() + SEARCHED.most, progress)
    }

    fn solve(
        &mut self,
        position: &[u64],
        stored: &mut Stored,
        most_positions: u64,
        progress: &Progress,
    ) -> Result<Nimber> {
        let mut keys = self.keys.take().unwrap_or_else(|| Keys::new(&self.game, position));
        let value = keys.start(position).and_then(|key| self.descend(key, &mut keys, stored, most_positions, progress));
        let is_interrupted = value.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled);
        let value = if is_interrupted { self.save(&keys, progress).and(value) } else { value };
        self.keys = Some(keys);
        for frame in self.line.drain(..) {
            self.memo.remove(&frame.key);
        }
        self.options.clear();
        self.unsolved.clear();
        progress.control.budget().spend(std::mem::take(&mut self.lister.work));
        value
    }

    fn descend(
        &mut self,
        root: u64,
        keys: &mut Keys,
        stored: &mut Stored,
        most_positions: u64,
        progress: &Progress,
    ) -> Result<Nimber> {
        self.unsolved.push(root);
        loop {
            if self.line.last().is_some_and(|frame| frame.unsolved as usize == self.unsolved.len()) {
                self.conclude(progress);
                continue;
            }
            let Some(key) = self.unsolved.pop() else { return Ok(self.memo[&root]) };
            match self.memo.get(&key) {
                Some(&ON_THE_LINE) => return Err(self.cycle(key, keys)),
                Some(_) => continue,
                None => {}
            }
            keys.position(key, &mut self.position);
            if let Some(value) = stored(&self.position)? {
                self.memo.insert(key, value);
            } else {
                self.enter(key, keys, progress)?;
            }
            if self.positions() > most_positions {
                return Err(self.endless(&SEARCHED.exceeded(), keys));
            }
            self.watch(keys, progress)?;
        }
    }

    /// Puts a position on the line, and lists its options.
    #[inline]
    fn enter(&mut self, key: u64, keys: &mut Keys, progress: &Progress) -> Result<()> {
        let rises = self.line.last().map_or(0, |last| last.rises + u32::from(key > last.key));
        let (options, unsolved) = (self.options.len(), self.unsolved.len());
        let work_before = (self.work(progress) / 1_000) as u32;
        self.line.push(Frame { key, options: options as u32, unsolved: unsolved as u32, rises, work_before });
        self.memo.insert(key, ON_THE_LINE);
        let listed = self.lister.list(&mut self.position, keys, &mut self.options, progress.control);
        let within_limits = RISES.check(rises).and(WAITING.check(self.options.len()));
        within_limits.map_err(|limit| self.endless(&limit, keys))?;
        listed.map_err(|error| self.on_the_way(error, keys))?;
        for option in &mut self.options[options..] {
            let key = *option & !PART;
            match if key == END_OF_SUM { Some(&0) } else { self.memo.get(&key) } {
                Some(&ON_THE_LINE) | None => self.unsolved.push(key),
                Some(&value) => *option = *option & PART | SOLVED | u64::from(value),
            }
        }
        // Taking the smallest option first keeps the line short: by the time a larger one is entered, most of its own are known.
        self.unsolved[unsolved..].sort_unstable_by_key(|&key| Reverse(key));
        Ok(())
    }

    /// Takes the last position off the line, now that all its options are known.
    #[inline]
    fn conclude(&mut self, progress: &Progress) {
        let Some(frame) = self.line.pop() else { return };
        let mut sum = 0;
        for option in self.options.drain(frame.options as usize..) {
            sum ^= if option & SOLVED != 0 { option as Nimber } else { self.memo[&(option & !PART)] };
            if option & PART == 0 {
                self.values.add(std::mem::take(&mut sum));
            }
        }
        self.memo.insert(frame.key, self.values.take());
        let thousands = || ((self.work(progress) / 1_000) as u32).wrapping_sub(frame.work_before);
        if self.checkpoint.is_some() && 1_000 * u64::from(thousands()) >= COSTLY {
            self.costly.push(frame.key);
        }
    }

    /// Looks, now and then, at the budget, at Ctrl-C and at the memory.
    #[inline]
    fn watch(&mut self, keys: &Keys, progress: &Progress) -> Result<()> {
        if self.lister.work < WORK_A_LOOK {
            return Ok(());
        }
        progress.control.spend(std::mem::take(&mut self.lister.work))?;
        if self.work(progress) >= self.saved_at + WORK_A_CHECKPOINT {
            self.save(keys, progress)?;
        }
        // Each list and map may double at once, and a map holds its old entries while it does.
        let held = 20 * self.memo.capacity() + 24 * self.line.capacity() + 16 * self.options.capacity() + keys.bytes();
        if held >= self.next_memory_check {
            self.next_memory_check = held + held / 4;
            let work = || format!("searching past {}", counted(self.positions(), "position"));
            progress.control.require_memory(2.0 * held as f64, work).map_err(|error| self.on_the_way(error, keys))?;
        }
        match progress.total {
            0 => progress.control.tick(progress.task, self.positions(), 0),
            _ => progress.tick(),
        }
    }

    fn positions_of(frames: &[Frame], keys: &Keys) -> Vec<Vec<u64>> {
        frames.iter().take(SHOWN).map(|frame| position_of(frame.key, keys)).collect()
    }

    fn cycle(&self, key: u64, keys: &Keys) -> Error {
        let frames = &self.line[self.line.iter().rposition(|frame| frame.key == key).unwrap_or(0)..];
        let rise = first_rise(frames).unwrap_or([frames[frames.len() - 1].key, key]);
        report::cycle(
            &self.game,
            &Self::positions_of(frames, keys),
            frames.len(),
            &rise.map(|key| position_of(key, keys)),
        )
    }

    fn endless(&self, limit: &Error, keys: &Keys) -> Error {
        let rise = first_rise(&self.line).map(|rise| rise.map(|key| position_of(key, keys)));
        report::endless(&self.game, &Self::positions_of(&self.line, keys), limit, rise.as_ref())
    }

    /// A limit that is met after many rises, such as an overflow, is most likely a sign of endless play.
    fn on_the_way(&self, error: Error, keys: &Keys) -> Error {
        let has_risen = self.line.last().is_some_and(|last| last.rises as usize >= SHOWN);
        if error.kind() == ErrorKind::Limit && has_risen { self.endless(&error, keys) } else { error }
    }
}

fn position_of(key: u64, keys: &Keys) -> Vec<u64> {
    let mut position = Vec::new();
    keys.position(key, &mut position);
    position
}

fn first_rise(frames: &[Frame]) -> Option<[u64; 2]> {
    frames.windows(2).map(|pair| [pair[0].key, pair[1].key]).find(|[from, to]| to > from)
}
