//! The solver for take-and-break games, which goes by stretches wherever it can.

use std::cell::RefCell;

use super::heaps::Heaps;
use super::stretch::{Stretch, Witnesses};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::game::code::Code;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// The work between two looks at the budget and at Ctrl-C.
const WORK_A_LOOK: u64 = 1 << 20;
/// The heaps that are solved for an estimate.
const SAMPLED: u64 = 1 << 15;

/// The memory of a shorter table is not worth a sample.
const LONG: u64 = 1 << 24;

/// What the first heaps show.
#[derive(Clone, Copy)]
struct Sample {
    /// The work of a heap, and whether that has stopped growing with the heap.
    work: f64,
    is_steady: bool,
    largest: Nimber,
}

/// Taking from a heap and splitting it.
pub struct BySparseSpace(pub Code);

impl Method for BySparseSpace {
    fn name(&self) -> &'static str {
        "the sparse-space method"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        // The values are held forwards and backwards, in one byte if they are small.
        let is_narrow = scope.size() > LONG && self.sample().is_some_and(|sample| sample.largest < 64);
        scope.size() as f64 * if is_narrow { 3.0 } else { 8.0 }
    }

    /// Only trying tells whether a game is sparse. For a short table that is not worth it, and it is taken not to be.
    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let (if_dense, sample) =
            (200.0 + scope.level() as f64 / 8.0, (scope.size() > 4 * SAMPLED).then(|| self.sample()));
        let a_heap = sample.flatten().map_or(if_dense, |Sample { work, is_steady, .. }| {
            // The heaps of the sample lie at three quarters of it, and those of the table at a half.
            if is_steady { work } else { work * scope.level() as f64 / (1.5 * SAMPLED as f64) }
        });
        scope.seconds(stored, 5.0, a_heap.min(if_dense))
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn start(&self, _scope: Scope, _stored: u64) -> Result<Solver> {
        Ok(Solver::Values(Box::new(self.solver())))
    }
}

impl BySparseSpace {
    fn solver(&self) -> Sparse {
        Sparse { heaps: Heaps::new(&self.0), stretch: None, witnesses: Witnesses::default(), given: 0 }
    }

    fn sample(&self) -> Option<Sample> {
        // One plan asks about many levels of the same game.
        thread_local!(static LAST: RefCell<Option<(Code, Option<Sample>)>> = const { RefCell::new(None) });
        let sample = || {
            let (mut solver, control) = (self.solver(), Control::default());
            let mut work_of_next = |heaps: u64| {
                let control = &control.within(control.budget().part(f64::INFINITY));
                solver
                    .solve(&mut vec![0; heaps as usize], 0, &Progress { control, task: "", done: 0, total: 0 })
                    .ok()?;
                Some((control.budget().spent() + solver.heaps.take_work()) as f64 / heaps as f64)
            };
            let [_, before, last] = [SAMPLED / 4, SAMPLED / 4, SAMPLED / 2].map(&mut work_of_next);
            let (before, last) = before.zip(last)?;
            // Once the rare heaps have thinned out, batches take over, whose work goes by the number of those.
            let rare = solver.heaps.classes.mask.map(|_| solver.heaps.classes.rare.len() as f64);
            let in_batches = rare.filter(|&rare| rare < SAMPLED as f64 / 16.0).map(|rare| 20.0 + rare / 4.0);
            let largest = (0..SAMPLED as usize).map(|heap| solver.heaps.values.get(heap) as Nimber).max()?;
            Some(Sample {
                work: in_batches.unwrap_or(last),
                is_steady: in_batches.is_some() || last < 1.5 * before,
                largest,
            })
        };
        LAST.with_borrow_mut(|last| {
            last.take_if(|(code, _)| *code != self.0);
            last.get_or_insert_with(|| (self.0.clone(), sample())).1
        })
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
