//! Sorted piles, of which a move lowers up to so many by any amounts: sets of values are carried along lines.
//!
//! A line is the positions that differ in one pile only. The options that lower that pile and up to
//! j others are the earlier points of the line, together with their options that lower up to j
//! piles. So a line keeps one growing set for each j. The lines through a row of positions are
//! neighbours in memory, so whole rows of sets are united at once.

use super::sorted::{next_row, rank_terms};
use crate::base::bits::{insert, unite};
use crate::base::error::Result;
use crate::base::nimber::{Nimber, Statistic};
use crate::base::simd::vectorised;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// A long row is taken in pieces of about so many words, which stay in the fastest cache.
const PIECE: usize = 1024;

/// Lowering up to so many sorted piles, under any statistic but remoteness.
pub struct ByLines(pub usize);

/// The words of a set. A value is at most the number of tokens, or one more in misère play.
fn width(scope: &Scope) -> usize {
    if scope.game.statistic.is_outcome() { 1 } else { (scope.piles() * scope.level() as usize + 2).div_ceil(64) }
}

/// The number of lines, which is that of the positions with one pile fewer.
fn line_count(scope: &Scope) -> f64 {
    (1..scope.piles()).fold(1.0, |lines, i| lines * (scope.level() as f64 + i as f64) / i as f64).round()
}

impl Method for ByLines {
    fn name(&self) -> &'static str {
        "sets of values carried along lines"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        line_count(scope) * (self.0 * width(scope) * 8) as f64
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let words = (scope.piles() * self.0 * width(scope)) as f64;
        // With many small piles the rows are short, and finding the lines of each is most of the work.
        let finding_lines = line_count(scope) * scope.piles() as f64 * 15e-9;
        finding_lines + scope.seconds(stored, 7.0 + words / 2.0, 10.0 + words / 2.0)
    }

    fn start(&self, scope: Scope, _stored: u64) -> Result<Solver> {
        let (piles, width) = (scope.piles(), width(&scope));
        let line_words = self.0 * width;
        Ok(Solver::Values(Box::new(Lines {
            statistic: scope.game.statistic,
            terms: rank_terms(piles - 1, scope.level() as usize),
            position: vec![0; piles],
            sets: vec![0; line_count(&scope) as usize * line_words],
            crossing: Vec::new(),
            row: Vec::new(),
            along_row: vec![0; line_words],
            width,
        })))
    }
}

struct Lines {
    statistic: Statistic,
    terms: Vec<Vec<u64>>,
    /// The next position to solve.
    position: Vec<usize>,
    /// The words of a set.
    width: usize,
    /// The sets of each line, in the order of the ranks of its fixed piles.
    sets: Vec<u64>,
    /// The lines that cross the row at the position.
    crossing: Vec<usize>,
    /// For each position of a piece of the row, first what the crossing lines hold, and then what it adds to them.
    row: Vec<u64>,
    /// The sets of the line along the row.
    along_row: Vec<u64>,
}

impl Lines {
    /// Finds the lines that cross the row, and gives the one along it.
    #[inline(always)]
    fn find_lines(&mut self) -> usize {
        let piles = &self.position;
        let along: u64 = self.terms.iter().zip(&piles[1..]).map(|(terms, &pile)| terms[pile]).sum();
        let mut line = along;
        self.crossing.clear();
        for (index, terms) in self.terms.iter().enumerate() {
            // Leaving out the next pile instead changes one term. Equal piles share their line.
            line -= terms[piles[index + 1]] - terms[piles[index]];
            if index == 0 || piles[index] != piles[index + 1] {
                self.crossing.push(line as usize);
            }
        }
        along as usize
    }

    /// Handles some positions of one row, of which the first `known` have their values.
    #[inline(always)]
    fn solve_piece(&mut self, values: &mut [Nimber], known: usize, width: usize) {
        let (along, line_words) = (self.find_lines(), self.along_row.len());
        self.along_row.copy_from_slice(&self.sets[along * line_words..][..line_words]);
        self.row.clear();
        self.row.resize(values.len() * line_words, 0);
        for &line in &self.crossing {
            unite(&mut self.row, &self.sets[line * line_words..]);
        }
        let most = if self.statistic.is_outcome() { 1 } else { Nimber::MAX };
        for (index, (value, sets)) in values.iter_mut().zip(self.row.chunks_exact_mut(line_words)).enumerate() {
            let along = &mut self.along_row[..];
            if index >= known {
                *value = mex(&sets[line_words - width..], &along[line_words - width..]).min(most);
            }
            for word in (width..line_words).rev() {
                sets[word] = sets[word - width] | along[word - width];
                along[word] |= sets[word];
            }
            sets[..width].fill(0);
            for (set, along) in sets.chunks_exact_mut(width).zip(along.chunks_exact_mut(width)) {
                insert(set, *value as usize);
                insert(along, *value as usize);
            }
        }
        for &line in &self.crossing {
            unite(&mut self.sets[line * line_words..], &self.row);
        }
        unite(&mut self.sets[along * line_words..], &self.along_row);
    }

    #[inline(always)]
    fn solve_with(&mut self, values: &mut [Nimber], known: usize, width: usize) {
        let longest = PIECE.div_ceil(self.along_row.len());
        let mut done = 0;
        while done < values.len() {
            let row_left = self.position.get(1).map_or(usize::MAX, |next| next + 1 - self.position[0]);
            let len = row_left.min(longest).min(values.len() - done);
            self.solve_piece(&mut values[done..][..len], known.saturating_sub(done), width);
            done += len;
            self.position[0] += len;
            if len == row_left {
                next_row(&mut self.position);
            }
        }
    }
}

/// The least number in neither set.
#[inline(always)]
fn mex(first: &[u64], second: &[u64]) -> Nimber {
    let mut mex = 0;
    for word in first.iter().zip(second).map(|(first, second)| first | second) {
        mex += word.trailing_ones();
        if word != u64::MAX {
            break;
        }
    }
    mex
}

impl ValueSolver for Lines {
    fn solve(&mut self, values: &mut [Nimber], mut known: usize, _progress: &Progress) -> Result<()> {
        if self.position.iter().all(|&pile| pile == 0) {
            values[0] = self.statistic.terminal();
            known = known.max(1);
        }
        // Constant widths let the loops over a set unroll.
        vectorised(
            #[inline(always)]
            || match self.width {
                1 => self.solve_with(values, known, 1),
                2 => self.solve_with(values, known, 2),
                width => self.solve_with(values, known, width),
            },
        );
        Ok(())
    }
}
