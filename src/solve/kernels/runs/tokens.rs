//! Slow Nim: take one token from each of some sorted piles.
//!
//! Lowering a pile by one lowers the rank by an amount that depends on that pile alone, as long as
//! the piles stay sorted. They do if, among equal piles, the first ones are lowered.

use std::ops::{Range, RangeInclusive};

use num_traits::Zero;

use super::coding::{Coding, require_fit};
use super::lanes::{LANES, Lanes};
use super::widening::{self, Solvable};
use crate::base::block::Block;
use crate::base::error::Result;
use crate::base::simd::vectorised;
use crate::solve::kernels::sorted::{next_row, rank_terms};
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{BlockSolver, Prior, Progress, Solver};

/// A step ends after so many positions, or after gathering so many runs of options.
const STEP: usize = 1 << 21;
const GATHERS_A_STEP: usize = 1 << 23;

/// Taking one token from each of so many piles, out of two or more, under any statistic.
pub struct ByDistances(pub RangeInclusive<usize>);

impl ByDistances {
    /// Roughly how many different options a position has.
    fn options(&self, scope: &Scope) -> f64 {
        let piles = scope.piles() as f64;
        let choices = |count: usize| (0..count).fold(1.0, |ways, i| ways * (piles - i as f64) / (i as f64 + 1.0));
        // Only the number lowered counts in a group of equal piles.
        let groups = piles.min(scope.level().max(1) as f64);
        self.0.clone().map(choices).sum::<f64>().min((piles / groups + 1.0).powf(groups))
    }
}

impl Method for ByDistances {
    fn name(&self) -> &'static str {
        "runs of options at known distances"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let two_levels = scope.size() - scope.level_start(scope.level_start(scope.size()).saturating_sub(1));
        4.0 * scope.size().min(two_levels + STEP as u64) as f64 + 100.0 * self.options(scope)
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let runs = scope.piles() as f64 / (scope.level() as f64 + scope.piles() as f64) + 1.0 / LANES as f64;
        scope.seconds(stored, 0.5, 1.5 + runs * (10.0 + self.options(scope)))
    }

    fn bits_per_value(&self, _scope: &Scope) -> f64 {
        2.0
    }

    fn start(&self, scope: Scope, stored: u64) -> Result<Solver> {
        let game = Game { taken: self.0.clone(), piles: scope.piles(), level: scope.level() as usize };
        Ok(widening::start(game, scope.game.statistic, stored))
    }
}

struct Game {
    taken: RangeInclusive<usize>,
    piles: usize,
    level: usize,
}

impl Solvable for Game {
    fn solver<C: Coding>(&self, coding: C, done: u64) -> Box<dyn BlockSolver> {
        let terms = rank_terms(self.piles, self.level);
        let mut choices = vec![Vec::new(); self.piles + 1];
        choices[self.piles].push(Choice { distance: 0, lowered: 0, lowers_last: false });
        let whole_levels = terms[self.piles - 1].partition_point(|&start| start <= done) - 1;
        Box::new(Tokens {
            coding,
            taken: self.taken.clone(),
            position: vec![0; self.piles],
            rank: 0,
            resume_at: whole_levels.min(self.level),
            first: 0,
            cells: vec![C::Cell::zero(); LANES],
            moves: Default::default(),
            choices,
            terms,
        })
    }
}

/// Which of the larger piles to lower, decided from the largest down to some pile.
#[derive(Clone, Copy)]
struct Choice {
    distance: usize,
    lowered: usize,
    /// Whether it lowers the last pile decided, so that an equal one below must follow.
    lowers_last: bool,
}

/// What the larger piles add to each move's distance, by whether it lowers the second smallest pile and the smallest.
type Moves = [[Vec<usize>; 2]; 2];

struct Tokens<C: Coding> {
    coding: C,
    taken: RangeInclusive<usize>,
    terms: Vec<Vec<u64>>,
    /// The start of the next row, and its rank.
    position: Vec<usize>,
    rank: u64,
    /// The level to start at, if the one below it can be loaded.
    resume_at: usize,
    /// The cells from rank `first` on, after a margin. No option lies more than one level down.
    first: u64,
    cells: Vec<C::Cell>,
    /// For each pile from the third on, the choices down to it.
    choices: Vec<Vec<Choice>>,
    /// The moves while the second smallest pile is below the third, and once it is equal.
    moves: [Moves; 2],
}

impl<C: Coding> Tokens<C> {
    fn level_start(&self, level: usize) -> u64 {
        self.terms[self.terms.len() - 1][level]
    }

    fn index(&self, rank: u64) -> usize {
        LANES + (rank - self.first) as usize
    }

    /// Skips to `level` if the level below it is stored.
    fn resume(&mut self, level: usize, prior: &mut dyn Prior, progress: &Progress) -> Result<()> {
        let (first, end) = (self.level_start(level - 1), self.level_start(level));
        let mut rank = first;
        while rank < end {
            progress.tick()?;
            let known = prior.known_from(rank)?;
            if known.is_empty() {
                return Ok(());
            }
            self.cells.extend(known.iter().take((end - rank) as usize).map(|&value| C::encode(value)));
            rank += known.len() as u64;
        }
        (self.first, self.rank) = (first, end);
        let largest = self.position.len() - 1;
        self.position[largest] = level;
        require_fit(&self.cells[LANES..])
    }

    /// Works out the moves again after the piles up to `changed` have changed.
    fn find_moves(&mut self, changed: usize) {
        let (least, most) = (*self.taken.start(), *self.taken.end());
        for pile in (2..=changed).rev() {
            let (size, terms) = (self.position[pile], &self.terms[pile]);
            let is_tied = self.position.get(pile + 1) == Some(&size);
            let step = (terms[size] - terms[size.saturating_sub(1)]) as usize;
            let (below, above) = self.choices.split_at_mut(pile + 1);
            let choices = &mut below[pile];
            choices.clear();
            for &choice in &above[0] {
                if !(is_tied && choice.lowers_last) && choice.lowered + pile >= least {
                    choices.push(Choice { lowers_last: false, ..choice });
                }
                if size > 0 && choice.lowered < most {
                    let (distance, lowered) = (choice.distance + step, choice.lowered + 1);
                    choices.push(Choice { distance, lowered, lowers_last: true });
                }
            }
        }
        self.moves.as_flattened_mut().as_flattened_mut().iter_mut().for_each(Vec::clear);
        let [apart, tied] = &mut self.moves;
        for choice in &self.choices[2] {
            for (second, first) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                // A move of the smallest pile alone stays in the row, and is not gathered.
                if (least..=most).contains(&(choice.lowered + second + first)) && choice.lowered + second > 0 {
                    apart[second][first].push(choice.distance);
                    if second == 1 || !choice.lowers_last {
                        tied[second][first].push(choice.distance);
                    }
                }
            }
        }
    }

    /// Solves the row whose cells start at `start`.
    #[inline(always)]
    fn solve_row(&mut self, start: usize) {
        let second = self.position[1];
        let [[neither, first_only], [second_only, both]] =
            &self.moves[usize::from(self.position.get(2) == Some(&second))];
        let (cells, mut previous) = (&mut self.cells[..], C::Cell::zero());
        for done in (0..=second).step_by(LANES) {
            let at = start + done;
            let with_first =
                Lanes::<C>::gather(cells, at - 1, first_only).join(Lanes::gather(cells, at - 1 - second, both));
            // At the row's end the two smallest piles are equal, and the first stands for both.
            let with_second = Lanes::gather(cells, at - second, second_only).only(0..second, done);
            let options =
                Lanes::gather(cells, at, neither).join(with_second).join(with_first.only(1..usize::MAX, done));
            if *self.taken.start() == 1 {
                options.settle_in_turn(self.coding, cells, at, second + 1 - done, &mut previous);
            } else {
                options.settle(self.coding, cells, at);
            }
        }
    }

    /// Solves rows until one reaches rank `end`, or the step has taken long enough.
    #[inline(always)]
    fn solve_rows(&mut self, end: u64) {
        let (mut changed, mut gathers) = (self.position.len() - 1, 0);
        self.find_moves(changed);
        loop {
            self.solve_row(self.index(self.rank));
            self.rank += self.position[1] as u64 + 1;
            gathers += self.choices[2].len();
            changed = next_row(&mut self.position);
            if self.rank >= end || gathers >= GATHERS_A_STEP {
                return;
            }
            if changed > 1 {
                self.find_moves(changed);
            }
        }
    }
}

impl<C: Coding> BlockSolver for Tokens<C> {
    fn step(&mut self, prior: &mut dyn Prior, progress: &Progress) -> Result<u64> {
        if let level @ 1.. = std::mem::take(&mut self.resume_at) {
            self.resume(level, prior, progress)?;
        }
        let needed_from = self.level_start(self.position[self.position.len() - 1].saturating_sub(1));
        self.cells.drain(LANES..self.index(needed_from));
        self.first = needed_from;

        let past_top = self.terms[0].len() - 1;
        let (start, end) = (self.rank, self.level_start(past_top).min(self.rank + STEP as u64));
        // The last row may run on past `end`.
        self.cells.resize(self.index(end) + past_top + LANES, C::Cell::zero());
        vectorised(
            #[inline(always)]
            || self.solve_rows(end),
        );
        require_fit(&self.cells[self.index(start)..self.index(self.rank)])?;
        Ok(self.rank)
    }

    fn block(&self, ranks: Range<u64>) -> Block {
        C::decode(&self.cells[self.index(ranks.start)..self.index(ranks.end)])
    }
}
