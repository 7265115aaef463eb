//! The method for a game in the rule language: its moves by shape, the cells that it needs, and what it will cost.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::compiled::CompiledSolver;
use super::division::{Division, Setting, Shapes};
use super::effort::mean_effort;
use super::parallel::{Parallel, Rates};
use super::quick::{Quick, walking};
use super::{cones, direction};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::expr::arithmetic::A_DIVISION;
use crate::expr::native::flat::{FlatMove, as_rules};
use crate::expr::native::numbering::Numbering;
use crate::expr::plain;
use crate::expr::ruleset::{Board, Ruleset};
use crate::solve::method::{Method, Pilot, Scope};
use crate::solve::plain::{ByRules, LONG_SECONDS};
use crate::solve::solver::Solver;

/// The work of a cell, besides that of its moves, and what a partition adds to that.
const A_CELL: f64 = 40.0;
const A_PARTITION: f64 = 70.0;
/// Sorted piles and lists of amounts jump about among the cells, which past so many makes all the work slower by a factor.
const CACHED_CELLS: u64 = 1 << 21;
const SCATTERED: f64 = 2.2;
/// A smaller table does not repay compiling for each core.
const SMALLEST_SHARED: u64 = 1 << 15;

/// Any game that is written in the rule language, by machine code and shapes.
pub struct ByDefinition {
    rules: Arc<Ruleset>,
    numbering: Numbering,
    /// The moves by shape.
    pub division: Division,
    /// How far each pile's cells go, if that is past the level.
    margin: Vec<u64>,
    /// Whether the options of a position lie far apart in more cells than the processor's cache holds.
    is_scattered: bool,
}

impl ByDefinition {
    /// `None` unless this build and these rules allow it.
    pub fn new(rules: Arc<Ruleset>, scope: &Scope, shapes: Shapes) -> Option<Self> {
        cfg!(feature = "jit").then_some(())?;
        let margin = sizes(&rules, scope.level());
        let numbering = Numbering::cells(&rules.board, scope.level(), &margin)?;
        let division =
            Division::new(&rules, &Setting { numbering: &numbering, shapes, is_orderly: margin.is_empty() })?;
        let jumps = matches!(rules.board, Board::Piles { sorted: true, .. }) || !division.amounts.is_empty();
        let is_scattered = jumps && numbering.size() > CACHED_CELLS;
        Some(Self { rules, numbering, division, margin, is_scattered })
    }

    /// The work of one option and of one step of the plain evaluator, once they are compiled.
    fn rates(&self) -> (f64, f64) {
        match &self.rules.board {
            Board::Partition => (15.0, 1.5),
            Board::Piles { sorted: true, bounds, .. } => (2.0 * bounds.len() as f64, 0.5),
            Board::Word => (3.0, 0.3),
            Board::Heap | Board::Piles { .. } | Board::Graph { .. } => (1.0, 1.0),
        }
    }

    /// The rates at which work is counted. Machine code counts the turns of its loops, each of which may give an option.
    fn counted_rates(&self) -> Rates {
        let (of_the_board, a_step) = match &self.rules.board {
            Board::Partition => (A_PARTITION, 1.0),
            Board::Heap => (0.0, 0.65),
            Board::Piles { sorted: true, bounds, .. } => (0.0, (0.7 * bounds.len() as f32).min(4.0)),
            Board::Piles { .. } | Board::Word | Board::Graph { .. } => (0.0, 1.0),
        };
        let divisions = self.division.walked.iter().map(FlatMove::divisions).max().unwrap_or(0);
        let factor = if self.is_scattered { SCATTERED } else { 1.0 };
        Rates {
            a_cell: (factor * (A_CELL + of_the_board + self.work_of_sets(0.0))) as u64,
            a_step: factor as f32 * a_step + (A_DIVISION * divisions as u64) as f32,
        }
    }

    /// The work of one cell in the sets of values that are carried along lines, where each has so many words.
    fn work_of_sets(&self, words: f64) -> f64 {
        self.division.rays.len() as f64 * (30.0 + words) + self.division.cones.len() as f64 * (15.0 + words)
    }

    /// The nanoseconds for one position, and whether they are surely too few.
    fn nanoseconds(&self, scope: &Scope) -> (f64, bool) {
        let (Self { division, numbering, margin, .. }, board) = (self, &self.rules.board);
        let listed: Vec<FlatMove> = division.amounts.iter().map(|(_, step)| step.clone()).collect();
        let [walked, listed] = [&division.walked, &listed].map(|moves| mean_effort(&as_rules(board, moves), scope));
        let (per_option, per_step) = self.rates();
        let walking = per_option * walked.options + per_step * walked.steps + walked.arithmetic;
        let words = if *board == Board::Heap { 1.0 } else { scope.level() as f64 / 64.0 };
        let cell = A_CELL + walking + 0.5 * listed.options + self.work_of_sets(words);
        let cells_a_value = if margin.is_empty() { 1.0 } else { numbering.size() as f64 / scope.size() as f64 };
        (cell * cells_a_value, walked.is_cut_short || listed.is_cut_short)
    }
}

impl Method for ByDefinition {
    fn name(&self) -> &'static str {
        match &self.division {
            division if !division.has_shapes() => "machine code over every move",
            division if division.amounts.is_empty() => "machine code, with sets of values carried along lines",
            _ => "machine code, with a list of the amounts that may be taken",
        }
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let Self { numbering, division, .. } = self;
        let lines = match numbering {
            Numbering::Grid(grid) => {
                let of_cones =
                    cones::with_rests(&division.cones).into_iter().map(|set| cones::line_count(grid, set) as f64);
                division.rays.iter().map(|ray| direction::line_count(grid, &ray.direction)).chain(of_cones).sum()
            }
            _ => 0.0,
        };
        // Where every move takes tokens, no value is above their number.
        let bytes_a_line = 24.0 + scope.piles() as f64 * scope.level() as f64 / 6.0;
        4.0 * numbering.size() as f64 + lines * bytes_a_line
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let (solve, is_cut_short) = self.nanoseconds(scope);
        let seconds = scope.seconds(stored, 20.0, solve);
        if is_cut_short && stored < scope.size() { seconds.max(LONG_SECONDS) } else { seconds }
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn pilot(&self) -> Option<Pilot<'_>> {
        let Self { rules, division, margin, is_scattered, .. } = self;
        let method_for = move |scope: &Scope| {
            let margin = if margin.is_empty() { Vec::new() } else { sizes(rules, scope.level()) };
            let (numbering, division) = (Numbering::cells(&rules.board, scope.level(), &margin)?, division.clone());
            Some(Box::new(Self { rules: rules.clone(), numbering, division, margin, is_scattered: *is_scattered }) as _)
        };
        let shapes = [division.rays.len(), division.amounts.len(), division.cones.len(), margin.len()];
        Some(Pilot {
            choices: format!("{shapes:?} {is_scattered}"),
            fixed_work: self.counted_rates().a_cell,
            method_for: Box::new(method_for),
        })
    }

    fn start(&self, scope: Scope, stored: u64) -> Result<Solver> {
        let Self { rules, numbering, division, margin, .. } = self;
        let largest = margin.iter().fold(scope.level(), |largest, &size| largest.max(size)) as i64;
        let Some(quick) = Quick::new(&rules.board, division.clone(), numbering, scope.game.statistic, largest) else {
            return ByRules.start(scope, stored);
        };
        let rates = self.counted_rates();
        // Shapes carry sets from one position to the next, and each heap needs the one before.
        let is_shared = !division.has_shapes()
            && margin.is_empty()
            && rules.board != Board::Heap
            && scope.size() >= SMALLEST_SHARED;
        let statistic = scope.game.statistic;
        let source = is_shared.then(|| walking(&rules.board, division.walked.clone(), numbering, statistic, largest));
        let parallel = source.and_then(|source| Parallel::new(&source, statistic, rates));
        let solver = CompiledSolver::new(scope, numbering.clone(), quick, rates, !margin.is_empty(), parallel);
        Ok(Solver::Values(Box::new(solver)))
    }
}

/// The margin may make the grid this many times as large.
const WIDEST: f64 = 12.0;
/// The most steps spent on measuring it.
const STEPS: u64 = 300_000;

/// How far each pile goes, in a line of play from the table's far corner that always leads farthest out.
///
/// It is empty if that line stays within the level, or if a sweep could not follow it.
pub fn sizes(rules: &Ruleset, level: u64) -> Vec<u64> {
    let Board::Piles { bounds, sorted: false, .. } = &rules.board else { return Vec::new() };
    let corner: Vec<i64> = bounds.iter().map(|sizes| (level as i64).clamp(*sizes.start(), *sizes.end())).collect();
    let excess = |piles: &[i64]| piles.iter().map(|&pile| (pile - level as i64).max(0) as f64).sum::<f64>();
    let (mut position, mut tops, mut steps_left) = (corner.clone(), corner.clone(), STEPS);
    loop {
        let steps = plain::effort(rules, &position, steps_left).steps;
        let Some(left) = steps_left.checked_sub(steps + 10) else { return Vec::new() };
        steps_left = left;
        let mut farthest = position.clone();
        let listed = plain::options(rules, &position, &Control::default(), &mut |parts| {
            for &part in parts.iter().filter(|&&part| part < &position[..]) {
                tops.iter_mut().zip(part).for_each(|(top, &pile)| *top = pile.max(*top));
                if excess(part) > excess(&farthest) {
                    farthest = part.to_vec();
                }
            }
            Ok(ControlFlow::Continue(()))
        });
        let growth: f64 =
            tops.iter().zip(&corner).map(|(&top, &size)| (top as f64 + 1.0) / (size as f64 + 1.0)).product();
        if listed.is_err() || growth > WIDEST || tops == corner {
            return Vec::new();
        }
        if farthest == position {
            return tops.into_iter().map(|top| top as u64).collect();
        }
        position = farthest;
    }
}
