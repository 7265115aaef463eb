//! When the faces serve, and what they cost.

use super::outcomes::Outcomes;
use super::shells::Shells;
use super::values::Values;
use crate::base::error::Result;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::Solver;

/// The sweep gives a mex in 16 bits.
const MOST_WORDS: usize = u16::MAX as usize / 64;

/// Lowering piles on an arc of a circle, under any statistic but remoteness.
pub struct ByFaces {
    /// The places on an arc.
    length: usize,
    by_lines: bool,
    /// The words of a set.
    width: usize,
}

impl ByFaces {
    /// For the values of two piles or more. `None` if the sets would be too wide.
    pub fn values(scope: &Scope, length: usize) -> Option<Self> {
        // A value is at most the number of tokens, or one more in misère play.
        let width = (scope.piles() * scope.level() as usize + 2).div_ceil(64);
        (width <= MOST_WORDS).then_some(Self { length, by_lines: false, width })
    }

    /// For the outcomes of three piles or more: a slab fixes two, and a line takes the third.
    pub fn outcomes(scope: &Scope, length: usize) -> Option<Self> {
        let width = (scope.level() as usize + 1).div_ceil(64);
        (width <= MOST_WORDS).then_some(Self { length, by_lines: true, width })
    }

    /// The cells of the largest face.
    fn cells(&self, scope: &Scope) -> f64 {
        (scope.level() as f64 + 1.0).powi(scope.piles() as i32 - 1 - i32::from(self.by_lines))
    }
}

impl Method for ByFaces {
    fn name(&self) -> &'static str {
        if self.by_lines { "marks from the P-positions of one face" } else { "sets of values swept over one face" }
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let (side, piles) = (scope.level() as f64 + 1.0, scope.piles() as f64);
        let sets = 8.0 * self.width as f64 * (1.0 + (self.length as f64 + 4.0) / side);
        // A face has at most one P-position in a line, and in the games tried one line in ten or fewer has any.
        let face = if self.by_lines { 16.0 * piles * (8.0 / side).min(1.0) } else { 2.0 };
        self.cells(scope) * (sets + face)
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let (side, piles) = (scope.level() as f64 + 1.0, scope.piles() as f64);
        let unions = piles * (self.length as f64 + 1.0);
        let cell = 8.0 + unions * (0.3 * self.width as f64 + 8.0 / side);
        // The smaller the piles, the more often a position has several that are largest.
        let share = 1.0 / piles + 1.0 / side;
        if self.by_lines {
            let solve = cell * share / side * 0.5;
            scope.seconds(stored, solve, solve + 0.08)
        } else {
            scope.seconds(stored, 12.0 * share, (cell + 10.0) * share + 3.0)
        }
    }

    fn bits_per_value(&self, scope: &Scope) -> f64 {
        let side = scope.level() as f64 + 1.0;
        if self.by_lines { (0.02 + 40.0 / (side * side)).min(1.0) } else { (scope.piles() as f64 * side).log2() }
    }

    fn start(&self, scope: Scope, _stored: u64) -> Result<Solver> {
        let (piles, level) = (scope.piles(), scope.level() as usize);
        Ok(Solver::Blocks(if self.by_lines {
            Box::new(Shells::new(Outcomes::new(scope), piles, self.length, level, self.width))
        } else {
            Box::new(Shells::new(Values::new(scope), piles, self.length, level, self.width))
        }))
    }
}
