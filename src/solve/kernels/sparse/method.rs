//! The solver for take-and-break games, which goes by stretches wherever it can.

use super::heaps::Heaps;
use super::stretch::{Stretch, Witnesses};
use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::game::code::Code;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// The work between two looks at the budget and at Ctrl-C.
const WORK_A_LOOK: u64 = 1 << 20;

/// Taking from a heap and splitting it.
pub struct BySparseSpace(pub Code);

impl Method for BySparseSpace {
    fn name(&self) -> &'static str {
        "the sparse-space method"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        8.0 * scope.size() as f64
    }

    /// Nothing says beforehand whether a game is sparse, so this assumes that it is not.
    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        scope.seconds(stored, 5.0, 200.0 + scope.level() as f64 / 8.0)
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn start(&self, _scope: Scope, _stored: u64) -> Result<Solver> {
        let (heaps, witnesses) = (Heaps::new(&self.0), Witnesses::default());
        Ok(Solver::Values(Box::new(Sparse { heaps, stretch: None, witnesses, given: 0 })))
    }
}

struct Sparse {
    heaps: Heaps,
    stretch: Option<Stretch>,
    witnesses: Witnesses,
    /// The heaps whose values have been given out. A stretch may have found more.
    given: usize,
}

impl ValueSolver for Sparse {
    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        let Self { heaps, stretch, witnesses, given } = self;
        for &value in values[..known].iter().skip(heaps.values.len() - *given) {
            heaps.push(value);
            *stretch = None;
        }
        while heaps.values.len() < *given + values.len() {
            if heaps.work() >= WORK_A_LOOK {
                progress.spend(heaps.take_work())?;
            }
            if stretch.as_mut().is_some_and(|stretch| stretch.advance(heaps, witnesses)) {
                continue;
            }
            let value = heaps.mex_with(|_| false);
            heaps.push(value);
            *stretch = Stretch::start(heaps, witnesses);
        }
        for (value, heap) in values.iter_mut().zip(*given..).skip(known) {
            *value = heaps.values.get(heap) as Nimber;
        }
        *given += values.len();
        Ok(())
    }
}
