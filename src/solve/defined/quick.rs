//! The value of a position whose options are all known, from its shapes and its machine code together.

use super::amounts::AmountList;
use super::cones::Cones;
use super::division::Division;
use super::rays::Lines;
use crate::base::error::Result;
use crate::base::nimber::{Extremes, Nimber, Statistic};
use crate::expr::native::flat::FlatMove;
use crate::expr::native::flat::build::{number, numbers};
use crate::expr::native::numbering::Numbering;
use crate::expr::native::program::Program;
use crate::expr::native::source::{Output, Source};
use crate::expr::native::tally::Tally;
use crate::expr::ruleset::Board;
use crate::expr::tree::{Clause, Expr};
use crate::solve::union::Union;

/// The fast ways to a value. They give up on any position that is not plain sailing.
pub struct Quick {
    statistic: Statistic,
    walked: Option<Program>,
    /// Lists, for each ray and then each list of amounts that applies: its index, its base, and its two ends.
    bounds: Option<Program>,
    rays: Vec<Lines>,
    amounts: Vec<AmountList>,
    cones: Option<Cones>,
    union: Union,
}

/// The program that walks some moves, and looks up what a statistic needs of their options.
pub fn walking(
    board: &Board,
    moves: Vec<FlatMove>,
    numbering: &Numbering,
    statistic: Statistic,
    largest: i64,
) -> Source {
    let output = if statistic == Statistic::Remoteness { Output::Extremes } else { Output::Marks };
    Source { board: board.clone(), moves, output: output(numbering.clone()), largest }
}

/// The move that lists one shape's bounds.
fn bounds_of(index: usize, clauses: &[Clause], base: &[Expr], ends: [Expr; 2]) -> FlatMove {
    let listed = [number(index as i64)].into_iter().chain(base.iter().cloned()).chain(ends);
    FlatMove { clauses: clauses.to_vec(), option: numbers(listed.collect()), splits: false }
}

impl Quick {
    /// `None` if no code can be generated. No pile or part of a position will be above `largest`.
    pub fn new(
        board: &Board,
        division: Division,
        numbering: &Numbering,
        statistic: Statistic,
        largest: i64,
    ) -> Option<Self> {
        let compile = |moves: Vec<FlatMove>, output, largest| match moves.is_empty() {
            true => Some(None),
            false => Program::new(Source { board: board.clone(), moves, output, largest }).map(Some),
        };
        let (mut bounds, mut rays, mut amounts, mut cones) = (Vec::new(), Vec::new(), Vec::new(), None);
        if let Numbering::Grid(grid) = numbering {
            for ray in division.rays {
                bounds.push(bounds_of(bounds.len(), &ray.clauses, &ray.base, [ray.first, ray.last]));
                rays.push(Lines::new(grid, &ray.direction));
            }
            for (shape, _) in division.amounts {
                bounds.push(bounds_of(bounds.len(), &shape.clauses, &[number(0)], [number(shape.first), shape.last]));
                amounts.push(AmountList::new(compile(vec![shape.amount], Output::Numbers, i64::MAX)??, shape.first));
            }
            cones = (!division.cones.is_empty()).then(|| Cones::new(grid, &division.cones));
        }
        let Source { moves, output, .. } = walking(board, division.walked, numbering, statistic, largest);
        let walked = compile(moves, output, largest)?;
        let bounds = compile(bounds, Output::Numbers, largest)?;
        Some(Self { statistic, walked, bounds, rays, amounts, cones, union: Union::default() })
    }

    /// The value of the position with this cell, unless some option is not known or the rules fail there.
    #[inline]
    pub fn value(&mut self, position: &[u64], cell: u64, tally: &mut Tally) -> Result<Option<Nimber>> {
        tally.next_position();
        self.union.reset(tally.ceiling() / 64);
        let walked =
            self.walked.as_mut().map_or(Some(Extremes::NOTHING), |walked| walked.look_up(position, tally.view()));
        let Some(mut found) = walked else { return Ok(None) };
        if let Some(cones) = &mut self.cones {
            cones.go_to(position, cell);
            cones.add_options(&mut self.union);
        }
        if let Some(bounds) = &mut self.bounds {
            let Some(listed) = bounds.list(position) else { return Ok(None) };
            self.amounts.iter_mut().for_each(AmountList::next_position);
            for record in listed.chunks_exact(position.len() + 3) {
                let &[index, ref base @ .., first, last] = record else { return Ok(None) };
                let has_options = match self.rays.get_mut(index as usize) {
                    Some(lines) => lines.add_options(base, [first, last], tally, &mut self.union)?.then_some(false),
                    None => match (&mut self.amounts[index as usize - self.rays.len()], self.statistic) {
                        (list, Statistic::Remoteness) => {
                            list.add_extremes(cell as usize, last, tally, &mut found).map(|()| false)
                        }
                        (list, _) => list.mark_options(cell as usize, last, tally),
                    },
                };
                let Some(has_options) = has_options else { return Ok(None) };
                found.any |= has_options;
            }
        }
        Ok(Some(self.conclude(found, tally)))
    }

    #[inline]
    fn conclude(&self, found: Extremes, tally: &Tally) -> Nimber {
        match &self.amounts[..] {
            [] => self.union.value(self.statistic, found, |value| tally.is_marked(value)),
            lists => self.union.value(self.statistic, found, |value| {
                tally.is_marked(value) || lists.iter().any(|list| list.is_marked(value))
            }),
        }
    }

    /// Takes note of a position's value, however it was found. Positions come in the table's order.
    #[inline]
    pub fn record(&mut self, position: &[u64], cell: u64, value: Nimber) -> Result<()> {
        let Some(cones) = &mut self.cones else { return Ok(()) };
        cones.go_to(position, cell);
        cones.record(value)
    }

    /// The work for the last position, where a step of machine code takes so much.
    #[inline]
    pub fn work(&self, a_step: f32) -> u64 {
        let marks: usize = self.amounts.iter().map(AmountList::len).sum();
        self.walked.iter().chain(&self.bounds).map(|program| program.work(a_step)).sum::<u64>()
            + (0.75 * a_step * marks as f32) as u64
            + self.union.work as u64
    }
}
