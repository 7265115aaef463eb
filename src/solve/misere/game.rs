//! A one-heap game, as misère play sees it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits::HEAP_OPTIONS;
use crate::base::text::joined;
use crate::game::Game;
use crate::game::code::Code;
use crate::game::options::{Flow, Visit, completed};
use crate::game::rules::Rules;

/// Receives the heaps that one option leaves.
pub type VisitSum<'a> = dyn FnMut(&[u64]) -> Result<()> + 'a;

/// The options of each heap, each a sum of heaps. A heap with no option counts as nothing.
pub trait HeapGame {
    /// Visits the options of `heap`, repeats allowed.
    fn options(&self, heap: u64, visit: &mut VisitSum) -> Result<()>;
}

/// The rules of a built-in or defined game on one heap.
#[derive(Clone)]
pub struct HeapRules {
    rules: Arc<dyn Rules>,
    control: Control,
}

impl HeapRules {
    /// The game's positions must be single heaps.
    pub fn new(game: &Game, control: &Control) -> Self {
        Self { rules: game.rules.clone(), control: control.clone() }
    }
}

impl HeapGame for HeapRules {
    fn options(&self, heap: u64, visit: &mut VisitSum) -> Result<()> {
        as_sums(visit, |visit| self.rules.options(&mut [heap], &self.control, visit))
    }
}

impl HeapGame for Code {
    fn options(&self, heap: u64, visit: &mut VisitSum) -> Result<()> {
        as_sums(visit, |visit| Code::options(self, heap, visit))
    }
}

/// Visits each option that `list` gives, as its heaps.
fn as_sums(visit: &mut VisitSum, list: impl FnOnce(&mut Visit) -> Flow) -> Result<()> {
    let mut sum = Vec::new();
    let flow = list(&mut |parts| {
        sum.clear();
        sum.extend(parts.iter().map(|part| part[0]));
        Ok(visit(&sum)?)
    });
    completed(flow).map(drop)
}

/// The options of one heap.
#[derive(Default)]
pub struct Options {
    /// The heaps of all the options, end to end.
    heaps: Vec<u64>,
    ends: Vec<usize>,
}

impl Options {
    /// Lists the options of `heap`.
    pub fn of(game: &dyn HeapGame, heap: u64) -> Result<Self> {
        let mut options = Self::default();
        game.options(heap, &mut |sum| {
            options.heaps.extend_from_slice(sum);
            options.ends.push(options.heaps.len());
            HEAP_OPTIONS.check(options.ends.len()).map(drop)
        })?;
        Ok(options)
    }

    /// Whether the heap has no move.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Every heap that some option leaves, with repeats.
    pub fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    /// The options in turn.
    pub fn iter(&self) -> impl Iterator<Item = &[u64]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.heaps[start..end])
    }
}

/// The heaps that play can reach from `roots`, each after all that it can reach itself.
///
/// Heaps that are `known` are left out, with all beyond them. `meet` sees each other heap, and the
/// number of heaps in its options, as soon as they are listed; it may stop the walk.
pub fn play_order(
    game: &dyn HeapGame,
    roots: &[u64],
    known: impl Fn(u64) -> bool,
    mut meet: impl FnMut(u64, usize) -> Result<()>,
) -> Result<Vec<u64>> {
    let mut order = Vec::new();
    let mut is_finished = FxHashMap::default();
    // The line of play so far, and for the start and each heap on it, the heaps still to visit.
    let mut line = Vec::new();
    let mut waiting = vec![roots.iter().rev().copied().collect::<Vec<u64>>()];
    while let Some(next) = waiting.last_mut() {
        let Some(heap) = next.pop() else {
            waiting.pop();
            if let Some(heap) = line.pop() {
                is_finished.insert(heap, true);
                order.push(heap);
            }
            continue;
        };
        match is_finished.get(&heap) {
            Some(false) => return Err(endless(&line, heap)),
            None if !known(heap) => {
                let options = Options::of(game, heap)?;
                meet(heap, options.heaps().len())?;
                is_finished.insert(heap, false);
                line.push(heap);
                waiting.push(options.heaps().iter().copied().filter(|&left| !known(left)).collect());
            }
            _ => {}
        }
    }
    Ok(order)
}

fn endless(line: &[u64], heap: u64) -> Error {
    const SHOWN: usize = 12;
    let cycle: Vec<u64> = line.iter().copied().skip_while(|&earlier| earlier != heap).collect();
    let gap = if cycle.len() > SHOWN { " -> ..." } else { "" };
    let start = joined(cycle.iter().take(SHOWN), " -> ");
    Error::input(format!("play can return to heap {heap}, and so never end: {start}{gap} -> {heap}"))
}
