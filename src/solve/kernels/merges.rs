//! Sorted piles, of which a move lowers one or merges two: a set of values is carried along each line.
//!
//! A line is the positions that differ in one pile only. The table goes by totals, so the points of a line that are solved
//! are just the options that lower that pile. The merges are few, and are looked up.

use crate::base::bits::insert;
use crate::base::error::Result;
use crate::base::nimber::{Extremes, Nimber, Statistic};
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};
use crate::solve::union::Union;
use crate::space::piles::Piles;
use crate::space::rank::Ranker;

/// Lowering one pile, or merging two that each hold at least so many tokens, under any statistic.
pub struct ByMerges(pub u64);

/// The words of a set. Each move takes a token or a pile away, and no value is more than one above the longest play.
fn width(scope: &Scope) -> usize {
    if scope.game.statistic.is_outcome() { 1 } else { (scope.level() as usize + scope.piles() + 1).div_ceil(64) }
}

/// Ranks the lines by their fixed piles. A single pile has one line.
fn lines(scope: &Scope) -> Result<Ranker> {
    match scope.piles() - 1 {
        0 => Ranker::new(&Piles::by_total(1), 0),
        fixed => Ranker::new(&Piles::by_total(fixed), scope.level()),
    }
}

impl Method for ByMerges {
    fn name(&self) -> &'static str {
        "sets of values carried along lines"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let lines = lines(scope).map_or(scope.size(), |lines| lines.size());
        4.0 * scope.size() as f64 + 8.0 * width(scope) as f64 * lines as f64
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let piles = scope.piles() as f64;
        // With many piles most are empty or equal, and those share their lines and their merges.
        let sizes = piles.min(1.0 + (scope.level() as f64).sqrt() / 1.5);
        let (a_rank, merges) = (12.0 + 3.0 * piles, sizes * (sizes - 1.0) / 2.0);
        let load = 10.0 + sizes * a_rank;
        scope.seconds(stored, load, load + sizes * width(scope) as f64 / 2.0 + 2.0 * merges * a_rank)
    }

    fn start(&self, scope: Scope, _stored: u64) -> Result<Solver> {
        let (lines, width) = (lines(&scope)?, width(&scope));
        Ok(Solver::Values(Box::new(MergeSolver {
            least: self.0,
            statistic: scope.game.statistic,
            position: scope.ranker.unrank(0),
            values: Vec::with_capacity(scope.size() as usize),
            sets: vec![0; lines.size() as usize * width],
            ranker: scope.ranker,
            lines,
            width,
            crossing: Vec::new(),
            piles: Vec::new(),
            options: Union::default(),
        })))
    }
}

struct MergeSolver {
    least: u64,
    statistic: Statistic,
    ranker: Ranker,
    /// The next position to solve.
    position: Vec<u64>,
    values: Vec<Nimber>,
    lines: Ranker,
    /// The words of a set.
    width: usize,
    /// The set of each line.
    sets: Vec<u64>,
    /// Where the sets start of the lines through the position.
    crossing: Vec<usize>,
    /// Room for the piles of a line or of an option.
    piles: Vec<u64>,
    options: Union,
}

/// The places of sorted piles from `first` on, less those that repeat the pile before them.
fn distinct(piles: &[u64], first: usize) -> impl Iterator<Item = usize> {
    (first..piles.len()).filter(move |&place| place == first || piles[place] != piles[place - 1])
}

impl MergeSolver {
    fn find_lines(&mut self) {
        self.crossing.clear();
        for moved in distinct(&self.position, 0) {
            self.piles.clone_from(&self.position);
            self.piles.remove(moved);
            let line = if self.piles.is_empty() { 0 } else { self.lines.rank(&self.piles) };
            self.crossing.push(line as usize * self.width);
        }
    }

    fn value(&mut self) -> Nimber {
        let Self { position, piles, options, .. } = self;
        options.reset(self.width);
        for &start in &self.crossing {
            options.add(&self.sets[start..][..self.width], 0);
        }
        for one in distinct(position, position.partition_point(|&pile| pile < self.least)) {
            for other in distinct(position, one + 1) {
                piles.clone_from(position);
                (piles[one], piles[other]) = (0, position[one] + position[other]);
                options.insert(self.values[self.ranker.rank(piles) as usize]);
            }
        }
        options.value(self.statistic, Extremes::NOTHING, |_| false)
    }
}

impl ValueSolver for MergeSolver {
    fn solve(&mut self, values: &mut [Nimber], known: usize, _progress: &Progress) -> Result<()> {
        for (index, value) in values.iter_mut().enumerate() {
            self.find_lines();
            if index >= known {
                *value = self.value();
            }
            for &start in &self.crossing {
                insert(&mut self.sets[start..][..self.width], *value as usize);
            }
            self.values.push(*value);
            self.ranker.advance(self.values.len() as u64, &mut self.position);
        }
        Ok(())
    }
}
