//! Taking one of a few amounts from a heap. It needs no compiling, so a sweep of a great many games costs only their values.

use crate::base::error::Result;
use crate::base::nimber::{Nimber, OptionValues, Statistic};
use crate::game::code::{CLEARS, Code, SHRINKS};
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// With no more amounts than this, every mex is a bit of one word.
const MOST_AMOUNTS: usize = 63;
/// The solver holds the values of so many heaps from its start.
const LARGEST_AMOUNT: usize = 1 << 20;

/// The amounts, ascending, under any statistic.
#[derive(Clone)]
pub struct ByAmounts {
    /// Those that may be taken from a larger heap.
    shrinking: Vec<usize>,
    /// Those that may be taken as a whole heap.
    clearing: Vec<usize>,
}

impl ByAmounts {
    /// For a subtraction game, unless its amounts are too many or too large.
    pub fn new(amounts: &[u64]) -> Option<Self> {
        let amounts = Vec::from_iter(amounts.iter().map(|&amount| amount as usize));
        Some(Self { shrinking: amounts.clone(), clearing: amounts }).filter(Self::fits)
    }

    /// The same for an octal game that splits no heap.
    pub fn of_code(code: &Code) -> Option<Self> {
        let amounts = Self { shrinking: code.takes(SHRINKS).collect(), clearing: code.takes(CLEARS).collect() };
        (amounts.fits() && code.digits[0] == 0).then_some(amounts)
    }

    fn fits(&self) -> bool {
        self.shrinking.len() <= MOST_AMOUNTS && self.largest() <= LARGEST_AMOUNT
    }

    fn largest(&self) -> usize {
        self.shrinking.last().max(self.clearing.last()).copied().unwrap_or(0)
    }
}

impl Method for ByAmounts {
    fn name(&self) -> &'static str {
        "a mex over the amounts"
    }

    fn memory(&self, _: &Scope) -> f64 {
        8.0 * self.largest() as f64
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let of_a_mex = 3.0 + self.shrinking.len() as f64 / 2.0;
        scope.seconds(
            stored,
            0.0,
            if scope.game.statistic == Statistic::Remoteness { 3.0 * of_a_mex } else { of_a_mex },
        )
    }

    fn start(&self, scope: Scope, stored: u64) -> Result<Solver> {
        let first = stored.saturating_sub(self.largest() as u64);
        Ok(Solver::Values(Box::new(Recent {
            amounts: self.clone(),
            statistic: scope.game.statistic,
            values: vec![0; (self.largest() + 1).next_power_of_two()],
            heap: first as usize,
            first,
            options: OptionValues::new(scope.game.statistic),
        })))
    }
}

struct Recent {
    amounts: ByAmounts,
    statistic: Statistic,
    /// The values of the last heaps, each at its size modulo the length.
    values: Vec<Nimber>,
    /// The next heap.
    heap: usize,
    first: u64,
    options: OptionValues,
}

impl Recent {
    #[inline(always)]
    fn record(&mut self, value: Nimber) {
        let mask = self.values.len() - 1;
        self.values[self.heap & mask] = value;
        self.heap += 1;
    }

    /// The value of the next heap, however small, under any statistic.
    fn any_value(&mut self) -> Nimber {
        let Self { amounts: ByAmounts { shrinking, clearing }, values, heap, options, .. } = self;
        let whole = clearing.binary_search(heap).is_ok().then_some(&*heap);
        for amount in shrinking.iter().take_while(|&amount| amount < heap).chain(whole) {
            options.add(values[(*heap - amount) & (values.len() - 1)]);
        }
        options.take()
    }

    /// Finds the mex of heaps that are larger than every amount.
    fn solve_large(&mut self, values: &mut [Nimber]) {
        let (recent, amounts) = (&mut self.values[..], &self.amounts.shrinking[..]);
        let (mask, most) = (recent.len() - 1, if self.statistic.is_outcome() { 1 } else { 63 });
        for (heap, value) in (self.heap..).zip(values.iter_mut()) {
            // The smallest amount comes last, as its value has only just been found.
            let options =
                amounts.iter().rev().fold(0u64, |bits, amount| bits | 1 << (recent[(heap - amount) & mask] % 64));
            *value = (!options | 1 << most).trailing_zeros();
            recent[heap & mask] = *value;
        }
        self.heap += values.len();
    }
}

impl ValueSolver for Recent {
    fn first_rank(&self) -> u64 {
        self.first
    }

    fn solve(&mut self, values: &mut [Nimber], known: usize, _: &Progress) -> Result<()> {
        let (known, new) = values.split_at_mut(known);
        known.iter().for_each(|&value| self.record(value));
        let takes_a_mex = self.statistic != Statistic::Remoteness && !self.amounts.shrinking.is_empty();
        let small = if takes_a_mex { (self.amounts.largest() + 1).saturating_sub(self.heap) } else { usize::MAX };
        let (small, large) = new.split_at_mut(small.min(new.len()));
        for value in small {
            *value = self.any_value();
            self.record(*value);
        }
        self.solve_large(large);
        Ok(())
    }
}
