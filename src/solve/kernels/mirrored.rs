//! Two piles in fixed places, under rules that treat both alike: half of the table is solved, and the rest copied.

use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// A method for two sorted piles, whose batches are whole levels.
pub struct Mirrored<M>(pub M);

impl<M: Method> Method for Mirrored<M> {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn memory(&self, scope: &Scope) -> f64 {
        self.0.memory(scope)
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        self.0.seconds(scope, stored) / 2.0 + scope.seconds(stored, 2.0, 5.0)
    }

    fn bits_per_value(&self, scope: &Scope) -> f64 {
        self.0.bits_per_value(scope)
    }

    fn start(&self, scope: Scope, stored: u64) -> Result<Solver> {
        let Solver::Values(sorted) = self.0.start(scope, stored)? else { unreachable!("its batches are levels") };
        Ok(Solver::Values(Box::new(BothHalves { sorted, level: 0, half: Vec::new() })))
    }
}

/// Level m is (0, m) to (m - 1, m), and then (m, 0) to (m, m). That last run is the level of the sorted piles.
struct BothHalves {
    sorted: Box<dyn ValueSolver>,
    level: usize,
    half: Vec<Nimber>,
}

impl BothHalves {
    /// The levels of the next batch.
    fn levels(&self) -> std::ops::Range<usize> {
        let (mut left, mut end) = (self.sorted.batch().unwrap_or(0), self.level);
        while left > 0 {
            (left, end) = (left - (end + 1), end + 1);
        }
        self.level..end
    }
}

impl ValueSolver for BothHalves {
    fn batch(&self) -> Option<usize> {
        Some(self.levels().map(|level| 2 * level + 1).sum())
    }

    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        let (levels, first) = (self.levels(), self.level * self.level);
        let second_run = |level: usize| level * (level + 1) - first..(level + 1) * (level + 1) - first;
        self.half.clear();
        levels.clone().for_each(|level| self.half.extend_from_slice(&values[second_run(level)]));
        let known_levels = levels.clone().take_while(|&level| second_run(level).end <= known);
        self.sorted.solve(&mut self.half, known_levels.map(|level| level + 1).sum(), progress)?;
        let mut solved = &self.half[..];
        for level in levels.clone() {
            let run = second_run(level);
            values[run.start - level..run.start].copy_from_slice(&solved[..level]);
            values[run].copy_from_slice(&solved[..=level]);
            solved = &solved[level + 1..];
        }
        self.level = levels.end;
        Ok(())
    }
}
