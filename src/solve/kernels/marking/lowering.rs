//! Sorted piles, of which a move lowers several by any amounts.
//!
//! Each P-position is filed under every choice of the piles that a move to it keeps. A position wins if, under some
//! choice of its own, a P-position is filed whose other piles are all smaller.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::solve::kernels::sorted::rank_terms;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};
use crate::space::rank::Ranker;

/// The work for one choice of piles.
const A_CHOICE: u64 = 12;

/// The outcomes, where so many piles are lowered.
pub struct ByKeptPiles(pub RangeInclusive<usize>);

/// The number of ways to fill so many sorted piles.
fn fillings(piles: usize, level: u64) -> f64 {
    (1..=piles).map(|pile| (level as f64 + pile as f64) / pile as f64).product::<f64>().round()
}

impl Method for ByKeptPiles {
    fn name(&self) -> &'static str {
        "P-positions filed by the piles that a move keeps"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let level = scope.level();
        let of_size = |lowered: usize| fillings(scope.piles() - lowered, level) * (48.0 + 8.0 * level as f64);
        self.0.clone().map(of_size).sum()
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let choices: usize = self.0.clone().map(|lowered| num_integer::binomial(scope.piles(), lowered)).sum();
        scope.seconds(stored, 10.0, 10.0 + choices as f64 * (A_CHOICE as f64 + scope.level() as f64 / 8.0) / 2.0)
    }

    fn bits_per_value(&self, _: &Scope) -> f64 {
        0.5
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn start(&self, scope: Scope, _stored: u64) -> Result<Solver> {
        let (piles, level) = (scope.piles(), scope.level());
        let mut choices = Vec::new();
        let mut files = 0;
        for count in self.0.clone() {
            for lowered in subsets(piles, count) {
                choices.push(Choice {
                    kept: (0..piles).filter(|pile| !lowered.contains(pile)).collect(),
                    lowered,
                    first_file: files,
                });
            }
            files += fillings(piles - count, level) as usize;
        }
        Ok(Solver::Values(Box::new(Filed {
            terms: rank_terms(piles, level as usize),
            files: vec![Vec::new(); files],
            choices,
            fewest: *self.0.start(),
            terminal: scope.game.statistic.terminal(),
            position: scope.ranker.unrank(0),
            ranker: scope.ranker,
            rank: 0,
        })))
    }
}

/// The ways to choose so many piles, each ascending, and the largest piles first.
fn subsets(piles: usize, count: usize) -> Vec<Vec<usize>> {
    let Some(fewer) = count.checked_sub(1) else { return vec![Vec::new()] };
    let ending_in = |last: usize| subsets(last, fewer).into_iter().map(move |rest| [rest, vec![last]].concat());
    (fewer..piles).rev().flat_map(ending_in).collect()
}

/// The places of the piles that a move lowers, and of the others.
struct Choice {
    lowered: Vec<usize>,
    kept: Vec<usize>,
    /// Where the files for so many kept piles start.
    first_file: usize,
}

struct Filed {
    terms: Vec<Vec<u64>>,
    /// The other piles of some P-positions, end to end. One that is nowhere below an earlier one is left out.
    files: Vec<Vec<u32>>,
    choices: Vec<Choice>,
    /// The fewest piles that a move lowers.
    fewest: usize,
    terminal: Nimber,
    ranker: Ranker,
    position: Vec<u64>,
    rank: u64,
}

impl Filed {
    /// The file of the position under a choice, and its other piles.
    #[inline]
    fn split(&self, choice: &Choice) -> (usize, SmallVec<[u32; 8]>) {
        let rank: u64 =
            choice.kept.iter().zip(&self.terms).map(|(&pile, terms)| terms[self.position[pile] as usize]).sum();
        (choice.first_file + rank as usize, choice.lowered.iter().map(|&pile| self.position[pile] as u32).collect())
    }

    /// Whether a file has piles that are each below these by at least `gap`.
    #[inline]
    fn has_below(&self, file: usize, piles: &[u32], gap: u32) -> bool {
        self.files[file]
            .chunks_exact(piles.len())
            .any(|filed| filed.iter().zip(piles).all(|(low, high)| low + gap <= *high))
    }

    #[inline]
    fn outcome(&self, work: &mut u64) -> Nimber {
        if self.position[self.position.len() - self.fewest] == 0 {
            return self.terminal;
        }
        let wins = self.choices.iter().any(|choice| {
            let (file, piles) = self.split(choice);
            *work += A_CHOICE + self.files[file].len() as u64 / 2;
            self.has_below(file, &piles, 1)
        });
        wins.into()
    }

    fn file_loss(&mut self) {
        for choice in 0..self.choices.len() {
            let (file, piles) = self.split(&self.choices[choice]);
            if !self.has_below(file, &piles, 0) {
                self.files[file].extend(piles);
            }
        }
    }
}

impl ValueSolver for Filed {
    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        let mut work = 0;
        for (index, value) in values.iter_mut().enumerate() {
            if index >= known {
                *value = self.outcome(&mut work);
            }
            if *value == 0 {
                self.file_loss();
            }
            self.rank += 1;
            self.ranker.advance(self.rank, &mut self.position);
        }
        progress.spend(work)
    }
}
