//! Sorting a game's moves by the shape that will serve each.

use std::collections::BTreeSet;

use super::{cones, direction};
use crate::expr::native::flat::{FlatMove, Unrolling, flatten};
use crate::expr::native::numbering::{Grid, Numbering};
use crate::expr::native::shapes::amounts::{Amounts, amounts};
use crate::expr::native::shapes::lowering::by_any_amounts;
use crate::expr::native::shapes::ray::{self, Ray};
use crate::expr::ruleset::{Board, Ruleset};

/// How far loops are written out for machine code. Longer ones are cheaper as loops, or as rays.
pub const FOR_CODE: Unrolling = Unrolling { items: 32, moves: 128 };
/// A ray costs about as much as walking half a line of so many points.
const SHORTEST_LINE: f64 = 40.0;
/// Below this heap, listing the amounts does not repay compiling for it.
const SMALLEST_HEAP: u64 = 1_000;

/// When to use a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shapes {
    /// Where the table is large enough for it to pay.
    WhereTheyPay,
    /// Wherever one is recognised, which lets small tables test them.
    Always,
    /// Never: machine code walks every move.
    Never,
}

/// A game's moves by shape.
#[derive(Clone, Default)]
pub struct Division {
    /// The rays.
    pub rays: Vec<Ray>,
    /// The moves that take amounts that do not depend on the heap, each also as it was.
    pub amounts: Vec<(Amounts, FlatMove)>,
    /// The sets of piles that may be lowered by any amounts.
    pub cones: BTreeSet<u64>,
    /// The moves that are walked.
    pub walked: Vec<FlatMove>,
}

/// What decides whether a shape can be used.
pub struct Setting<'a> {
    /// The cells.
    pub numbering: &'a Numbering,
    /// When to use a shape.
    pub shapes: Shapes,
    /// Whether every cell is solved, and before those after it on its lines. Cones need that.
    pub is_orderly: bool,
}

impl Division {
    /// `None` if the rules are too large to flatten.
    pub fn new(rules: &Ruleset, setting: &Setting) -> Option<Self> {
        let mut division = Self::default();
        for step in flatten(rules, FOR_CODE)? {
            let has_shape = match setting.numbering {
                Numbering::Grid(grid) if setting.shapes != Shapes::Never => {
                    division.add_rays(&step, grid, setting)
                        || division.add_cones(&step, grid, setting)
                        || rules.board == Board::Heap && division.add_amounts(&step, grid, setting)
                }
                _ => false,
            };
            division.walked.extend((!has_shape).then_some(step));
        }
        Some(division)
    }

    fn add_rays(&mut self, step: &FlatMove, grid: &Grid, setting: &Setting) -> bool {
        let pays = |ray: &Ray| {
            let lines = direction::line_count(grid, &ray.direction);
            let points: f64 = grid.axes.iter().map(|axis| axis.side as f64).product();
            // Sorted piles fill only a corner of their grid, yet every line takes room.
            setting.shapes == Shapes::Always
                || points / lines >= SHORTEST_LINE && 2.0 * lines <= setting.numbering.size() as f64
        };
        let rays = ray::rays(step, grid.axes.len()).filter(|rays| rays.iter().all(pays));
        rays.map(|rays| self.rays.extend(rays)).is_some()
    }

    fn add_cones(&mut self, step: &FlatMove, grid: &Grid, setting: &Setting) -> bool {
        if grid.sorted || !setting.is_orderly {
            return false;
        }
        let sets = by_any_amounts(step, grid.axes.len());
        // A cone along a pile that is confined to a few sizes would take more room than the table.
        let pays = |sets: &Vec<u64>| {
            let is_long = |piles: u64| 6 * cones::line_count(grid, piles) <= setting.numbering.size();
            setting.shapes == Shapes::Always
                || cones::with_rests(&sets.iter().copied().collect()).into_iter().all(is_long)
        };
        sets.filter(pays).map(|sets| self.cones.extend(sets)).is_some()
    }

    fn add_amounts(&mut self, step: &FlatMove, grid: &Grid, setting: &Setting) -> bool {
        let pays = setting.shapes == Shapes::Always || grid.axes[0].side > SMALLEST_HEAP;
        let shape = amounts(step).filter(|_| pays);
        shape.map(|shape| self.amounts.push((shape, step.clone()))).is_some()
    }

    /// Whether any move has a shape.
    pub fn has_shapes(&self) -> bool {
        !(self.rays.is_empty() && self.amounts.is_empty() && self.cones.is_empty())
    }
}
