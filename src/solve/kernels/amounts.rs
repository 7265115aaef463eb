//! Subtraction games with a few amounts. It needs no compiling, so a sweep of a great many costs only their values.

use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// With no more amounts than this, every value is a bit of one word.
const MOST_AMOUNTS: usize = 63;
/// The solver holds the values of so many heaps from its start.
const LARGEST_AMOUNT: u64 = 1 << 20;

/// The amounts, ascending.
pub struct ByAmounts(Vec<usize>);

impl ByAmounts {
    /// For a game whose moves take one of these amounts, unless they are too many or too large.
    pub fn new(amounts: &[u64]) -> Option<Self> {
        let fits = amounts.len() <= MOST_AMOUNTS && amounts.iter().all(|&amount| amount <= LARGEST_AMOUNT);
        fits.then(|| Self(amounts.iter().map(|&amount| amount as usize).collect()))
    }

    fn largest(&self) -> usize {
        self.0.last().copied().unwrap_or(0)
    }
}

impl Method for ByAmounts {
    fn name(&self) -> &'static str {
        "a mex over the amounts"
    }

    fn memory(&self, _: &Scope) -> f64 {
        2.0 * self.largest() as f64
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        scope.seconds(stored, 0.0, 3.0 + self.0.len() as f64 / 2.0)
    }

    fn start(&self, scope: Scope, stored: u64) -> Result<Solver> {
        let first = stored.saturating_sub(self.largest() as u64);
        Ok(Solver::Values(Box::new(Recent {
            amounts: self.0.clone(),
            values: vec![0; (self.largest() + 1).next_power_of_two()],
            terminal: scope.game.statistic.is_misere().into(),
            heap: first as usize,
            first,
        })))
    }
}

struct Recent {
    amounts: Vec<usize>,
    /// The values of the last heaps, each at its size modulo the length.
    values: Vec<u8>,
    /// The value of a heap with no move.
    terminal: Nimber,
    /// The next heap.
    heap: usize,
    first: u64,
}

impl ValueSolver for Recent {
    fn first_rank(&self) -> u64 {
        self.first
    }

    fn solve(&mut self, values: &mut [Nimber], known: usize, _: &Progress) -> Result<()> {
        let (mask, mut fitting) = (self.values.len() - 1, 0);
        for (index, value) in values.iter_mut().enumerate() {
            if index >= known {
                while self.amounts.get(fitting).is_some_and(|&amount| amount <= self.heap) {
                    fitting += 1;
                }
                // The smallest amount comes last, as its value has only just been found.
                let option = |amount: &usize| 1u64 << (self.values[(self.heap - amount) & mask] % 64);
                let options = self.amounts[..fitting].iter().rev().map(option).fold(0, |all, option| all | option);
                *value = if fitting == 0 { self.terminal } else { options.trailing_ones() };
            }
            self.values[self.heap & mask] = *value as u8;
            self.heap += 1;
        }
        Ok(())
    }
}
