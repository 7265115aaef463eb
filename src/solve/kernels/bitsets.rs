//! NIM(a,b): a bitset of the values seen along each line and each diagonal.

use std::collections::VecDeque;
use std::mem::take;

use crate::base::error::Result;
use crate::base::nimber::{Nimber, Statistic};
use crate::base::simd::{first_gap, vectorised};
use crate::game::shape::Nimab;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// The levels solved together. Their sets stay in the cache while x sweeps across them.
const STRIP: usize = 32;
/// The words tested at once in the search for a gap.
const LANE: usize = 8;

/// Sets of values below a common bound.
#[derive(Default)]
struct Sets {
    width: usize,
    words: Vec<u64>,
    /// How many words at the start of each set are full.
    full: Vec<usize>,
}

/// A value is at most x + y, or one more in misère play. An odd number of lanes keeps the sets from sharing cache slots.
fn width(level: usize) -> usize {
    (((2 * level + 2).div_ceil(64 * LANE) + 1) | 1) * LANE
}

impl Sets {
    fn new(level: usize) -> Self {
        Self { width: width(level), words: vec![0; (level + 1) * width(level)], full: vec![0; level + 1] }
    }

    #[inline(always)]
    fn insert(&mut self, set: usize, value: Nimber) {
        let words = &mut self.words[set * self.width..][..self.width];
        let word = &mut words[value as usize / 64];
        *word |= 1 << (value % 64);
        if *word == u64::MAX {
            self.count_full(set);
        }
    }

    /// Inserts many values, with no branch to hold up their cache misses.
    #[inline(always)]
    fn extend(&mut self, set: usize, values: impl Iterator<Item = Nimber>) {
        let words = &mut self.words[set * self.width..][..self.width];
        values.for_each(|value| words[value as usize / 64] |= 1 << (value % 64));
        self.count_full(set);
    }

    #[inline(always)]
    fn count_full(&mut self, set: usize) {
        let rest = &self.words[set * self.width..][self.full[set]..self.width];
        self.full[set] += rest.iter().take_while(|&&word| word == u64::MAX).count();
    }

    #[inline(always)]
    fn lanes(&self, set: usize, first: usize) -> &[[u64; LANE]] {
        self.words[set * self.width..][first..self.width].as_chunks().0
    }
}

/// The least value in neither line of (x, y) nor in its diagonal.
#[inline(always)]
fn mex(lines: &Sets, diagonals: &Sets, x: usize, y: usize) -> Nimber {
    let first = lines.full[x].max(lines.full[y]).max(diagonals.full[y - x]) / LANE * LANE;
    let sets = lines.lanes(x, first).iter().zip(lines.lanes(y, first)).zip(diagonals.lanes(y - x, first));
    for (lane, ((a, b), c)) in sets.enumerate() {
        if let Some(i) = first_gap(std::array::from_fn(|i| a[i] | b[i] | c[i])) {
            return 64 * (first + lane * LANE + i) as Nimber + (a[i] | b[i] | c[i]).trailing_ones();
        }
    }
    unreachable!("the sets are wider than any value")
}

/// NIM(a,b), under a statistic that is a mex.
pub struct ByBitsets(pub Nimab);

impl Method for ByBitsets {
    fn name(&self) -> &'static str {
        "bitsets along lines and diagonals"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let level = scope.level();
        let rows = self.0.a.max(self.0.b).min(level) as usize + 3 * STRIP;
        (level + 1) as f64 * (16 * width(level as usize) + 4 * rows) as f64
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let inserts = 8.0 * self.0.a.max(self.0.b).min(scope.level()) as f64;
        scope.seconds(stored, inserts, inserts + 10.0 + scope.level() as f64 / 400.0)
    }

    fn bits_per_value(&self, scope: &Scope) -> f64 {
        1.5 * (scope.level() as f64 + 2.0).log2()
    }

    fn start(&self, scope: Scope, _stored: u64) -> Result<Solver> {
        Ok(Solver::Values(Box::new(Bitsets::new(self.0, scope.level(), scope.game.statistic))))
    }
}

struct Bitsets {
    game: Nimab,
    terminal: Nimber,
    top: usize,
    /// The next level to solve.
    level: usize,
    lines: Sets,
    diagonals: Sets,
    /// The levels just below `level`, as far back as a small take reaches.
    recent: VecDeque<Vec<Nimber>>,
}

impl Bitsets {
    fn new(game: Nimab, level: u64, statistic: Statistic) -> Self {
        let top = level as usize;
        Self {
            game,
            terminal: statistic.terminal(),
            top,
            level: 0,
            lines: Sets::new(top),
            diagonals: Sets::new(top),
            recent: VecDeque::new(),
        }
    }

    fn strip(&self) -> std::ops::Range<usize> {
        self.level..(self.level + STRIP).min(self.top + 1)
    }

    #[inline(always)]
    fn solve_strip(&mut self, values: &mut [Nimber], known: usize) {
        let (a, b, strip) = (self.game.a as usize, self.game.b as usize, self.strip());
        let index = |x: usize, y: usize| (y * (y + 1) - strip.start * (strip.start + 1)) / 2 + x;
        // As locals, their addresses and sizes need not be read again after each write.
        let (mut lines, mut diagonals) = (take(&mut self.lines), take(&mut self.diagonals));
        let stored = known == values.len();
        if stored {
            // No value is sought, so order does not matter, and each set is visited once.
            for i in 0..strip.end {
                let levels = i.max(strip.start)..strip.end;
                lines.extend(i, levels.clone().map(|y| values[index(i, y)]));
                diagonals.extend(i, levels.map(|y| values[index(y - i, y)]));
            }
            strip.clone().for_each(|y| lines.extend(y, values[index(0, y)..index(y, y)].iter().copied()));
        }
        // Cells with the same total share no set, so the processor can overlap them within each pass.
        for total in strip.start..2 * strip.end {
            let cells = (total.div_ceil(2).max(strip.start)..strip.end.min(total + 1)).map(|y| (total - y, y));
            // A small take from one pile opens the neighbouring lines and diagonals.
            for j in 1..a.max(b).min(strip.end) {
                let value = |x: usize, y: usize| match y.checked_sub(strip.start) {
                    Some(_) => values[index(x, y)],
                    None => self.recent[self.recent.len() - (strip.start - y)][x],
                };
                for (x, y) in cells.clone().filter(|&(_, y)| j <= y) {
                    let neighbours = [
                        (x, x.checked_sub(j).map(|less| value(less, y))),
                        (y, Some(value(x.min(y - j), x.max(y - j)))),
                    ];
                    for (line, value) in neighbours {
                        let Some(value) = value else { continue };
                        if j < b {
                            lines.insert(line, value);
                        }
                        if j < a {
                            diagonals.insert(y - x, value);
                        }
                    }
                }
            }
            if stored {
                continue;
            }
            for (x, y) in cells.clone() {
                if index(x, y) >= known {
                    values[index(x, y)] = if y == 0 { self.terminal } else { mex(&lines, &diagonals, x, y) };
                }
            }
            for (x, y) in cells {
                let value = values[index(x, y)];
                lines.insert(x, value);
                lines.insert(y, value);
                diagonals.insert(y - x, value);
            }
        }
        (self.lines, self.diagonals) = (lines, diagonals);
        let reach = a.max(b) - 1;
        self.recent.extend(
            strip.clone().skip(strip.len().saturating_sub(reach)).map(|y| values[index(0, y)..=index(y, y)].to_vec()),
        );
        self.recent.drain(..self.recent.len().saturating_sub(reach));
        self.level = strip.end;
    }
}

impl ValueSolver for Bitsets {
    fn batch(&self) -> Option<usize> {
        Some(self.strip().map(|y| y + 1).sum())
    }

    fn solve(&mut self, values: &mut [Nimber], known: usize, _progress: &Progress) -> Result<()> {
        vectorised(
            #[inline(always)]
            || self.solve_strip(values, known),
        );
        Ok(())
    }
}
