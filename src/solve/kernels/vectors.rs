//! Subtracting one of a few vectors, in a table that goes by weight.
//!
//! A run is the positions of one weight that differ only in their last two coordinates. Its ranks are consecutive, and
//! so are those of the options that one rule gives it. So a rule costs one rank for a whole run.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use num_integer::Integer;

use crate::base::error::Result;
use crate::base::nimber::{Nimber, OptionValues};
use crate::game::shape::Lattice;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};
use crate::space::rank::Ranker;

/// Stands for the value of a defeated position, to which there is no move.
const DEFEATED: Nimber = Nimber::MAX;

/// A lattice game, under any statistic.
pub struct ByVectors(pub Arc<Lattice>);

impl Method for ByVectors {
    fn name(&self) -> &'static str {
        "runs of options at consecutive ranks"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        4.0 * scope.size() as f64
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let (rules, axes) = (self.0.rules.len() as f64, scope.piles() as f64);
        // A run lasts as long as the last coordinate does, which has about its share of the weight.
        let last = self.0.weights.len() - 1;
        let weight_a_step = self.0.weights[last] as f64 * -step(&self.0.weights)[last] as f64;
        let run = if weight_a_step > 0.0 { 1.0 + scope.level() as f64 / axes / weight_a_step } else { f64::INFINITY };
        let a_run = axes * (15.0 + 4.0 * rules);
        scope.seconds(stored, 3.0, 8.0 + 2.5 * rules + a_run / run)
    }

    fn start(&self, scope: Scope, _stored: u64) -> Result<Solver> {
        let points = self.0.defeated.iter().map(|point| Vec::from_iter(point.iter().map(|&x| x as u64)));
        let in_table = points.filter(|point| scope.game.space.level(point) <= scope.level());
        let mut defeated = Vec::from_iter(in_table.map(|point| scope.ranker.rank(&point) as usize));
        defeated.sort_unstable_by(|one, other| other.cmp(one));
        Ok(Solver::Values(Box::new(LatticeSolver {
            step: step(&self.0.weights),
            rules: Vec::from_iter(self.0.rules.iter().cloned()),
            defeated,
            values: Vec::with_capacity(scope.size() as usize),
            options: OptionValues::new(scope.game.statistic),
            ranker: scope.ranker,
            stretches: Vec::new(),
            option: Vec::new(),
        })))
    }
}

/// What each coordinate gains from one position of a run to the next. With one coordinate the table is one run.
fn step(weights: &[u64]) -> Vec<i64> {
    let [fixed @ .., one, other] = weights else { return vec![1] };
    let common = one.gcd(other);
    fixed.iter().map(|_| 0).chain([(other / common) as i64, -((one / common) as i64)]).collect()
}

/// The options that one rule gives a run.
struct Stretch {
    /// The positions of the run from which the rule stays on the board.
    places: Range<usize>,
    /// The rank of the option of the first of them.
    rank: usize,
}

struct LatticeSolver {
    ranker: Ranker,
    step: Vec<i64>,
    rules: Vec<Vec<i64>>,
    /// The ranks of the defeated positions that are still to come, descending.
    defeated: Vec<usize>,
    values: Vec<Nimber>,
    options: OptionValues,
    stretches: Vec<Stretch>,
    /// Room for the coordinates of an option.
    option: Vec<u64>,
}

impl LatticeSolver {
    #[inline]
    fn record(&mut self, value: Nimber) {
        let is_defeated = self.defeated.pop_if(|rank| *rank == self.values.len()).is_some();
        self.values.push(if is_defeated { DEFEATED } else { value });
    }

    /// The positions of the run from this one on.
    fn run_length(&self, position: &[u64]) -> usize {
        match (position[position.len() - 1], self.step[position.len() - 1]) {
            (last, gain @ ..0) => (last / gain.unsigned_abs()) as usize + 1,
            _ => usize::MAX,
        }
    }

    /// Finds the stretch of each rule, for so many positions of a run.
    fn find_stretches(&mut self, first: &[u64], length: usize) {
        self.stretches.clear();
        for rule in &self.rules {
            let axes = first.iter().zip(rule).map(|(&x, amount)| x as i64 - amount).zip(&self.step);
            let (from, to) =
                axes.clone().fold((0, length as i64), |(from, to), (left, &step)| match (left < 0, step.cmp(&0)) {
                    (true, Ordering::Greater) => (from.max(Integer::div_ceil(&-left, &step)), to),
                    (true, _) => (from, 0),
                    (false, Ordering::Less) => (from, to.min(left / -step + 1)),
                    (false, _) => (from, to),
                });
            if from < to {
                self.option.clear();
                self.option.extend(axes.map(|(left, step)| (left + from * step) as u64));
                let (places, rank) = (from as usize..to as usize, self.ranker.rank(&self.option) as usize);
                self.stretches.push(Stretch { places, rank });
            }
        }
    }

    fn solve_run(&mut self, values: &mut [Nimber]) {
        for (place, value) in values.iter_mut().enumerate() {
            for Stretch { places, rank } in self.stretches.iter().filter(|stretch| stretch.places.contains(&place)) {
                match self.values[rank + place - places.start] {
                    DEFEATED => {}
                    option => self.options.add(option),
                }
            }
            *value = self.options.take();
            self.record(*value);
        }
    }
}

impl ValueSolver for LatticeSolver {
    fn solve(&mut self, values: &mut [Nimber], known: usize, _progress: &Progress) -> Result<()> {
        let (known, mut left) = values.split_at_mut(known);
        known.iter().for_each(|&value| self.record(value));
        while !left.is_empty() {
            let first = self.ranker.unrank(self.values.len() as u64);
            let (run, later) = left.split_at_mut(self.run_length(&first).min(left.len()));
            self.find_stretches(&first, run.len());
            self.solve_run(run);
            left = later;
        }
        Ok(())
    }
}
