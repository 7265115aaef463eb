//! The misère values of single heaps in a game that splits, where the values of the parts say too little.

use std::f64::consts::PI;

use super::game::HeapRules;
use super::genus::Genera;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::game::Game;
use crate::solve::method::{Method, Scope, Trust};
use crate::solve::period::Theorem;
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// Roughly the seconds that the search spends for each partition of the highest heap.
const SECONDS_A_PARTITION: f64 = 8e-6;

/// Plays out every sum that a heap can become.
pub struct BySums(pub Trust);

impl Method for BySums {
    fn name(&self) -> &'static str {
        "a search over sums of heaps"
    }

    /// The search keeps to a limit of its own as it grows.
    fn memory(&self, scope: &Scope) -> f64 {
        4.0 * scope.size() as f64
    }

    /// Stored values are no help, as the sums are not stored.
    fn seconds(&self, scope: &Scope, _: u64) -> f64 {
        let heap = scope.level().max(1) as f64;
        // Hardy and Ramanujan's estimate of the number of partitions.
        SECONDS_A_PARTITION * (PI * (2.0 * heap / 3.0).sqrt()).exp() / (4.0 * heap * 3f64.sqrt())
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn start(&self, scope: Scope, _: u64) -> Result<Solver> {
        Ok(Solver::Values(Box::new(MisereValues { game: scope.game, trust: self.0, genera: None, heap: 0 })))
    }
}

struct MisereValues {
    game: Game,
    trust: Trust,
    /// Made with the first batch, which brings the observer.
    genera: Option<Genera>,
    heap: u64,
}

impl MisereValues {
    fn next_value(&mut self, control: &Control) -> Result<Nimber> {
        let control = control.without_progress();
        let genera = self.genera.get_or_insert_with(|| match self.trust {
            Trust::Tuned => Genera::new(Theorem::covering(&self.game.in_normal_play()), &control),
            Trust::RulesOnly => Genera::by_search_alone(&control),
        });
        Ok(genera.exponents(&HeapRules::new(&self.game, &control), self.heap)?.beside(0))
    }
}

impl ValueSolver for MisereValues {
    /// The search may reach its limit at any heap, and all before that one are to be kept.
    fn batch(&self) -> Option<usize> {
        Some(1)
    }

    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        for (index, value) in values.iter_mut().enumerate() {
            if index >= known {
                *value = self.next_value(progress.control)?;
            }
            self.heap += 1;
        }
        Ok(())
    }
}
