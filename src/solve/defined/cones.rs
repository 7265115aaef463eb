//! Moves that lower every pile of a set by any amounts, for piles in fixed places.
//!
//! The options that lower the piles of a set are, over the earlier points of the line along its first pile, their options
//! that lower the rest of the set. So each line keeps a growing set of values for each set of piles that starts with its
//! pile. Every position must pass through here, in an order that goes up each line.

use std::collections::BTreeSet;

use crate::base::error::Result;
use crate::base::machine::require_memory;
use crate::base::nimber::Nimber;
use crate::expr::native::numbering::Grid;
use crate::solve::union::Union;

/// One set of piles.
struct Cone {
    /// Its first pile.
    pile: usize,
    /// The cone of its other piles, if it has any. That one comes later in the list.
    rest: Option<usize>,
    /// Whether it is a move, and not only the rest of one.
    is_move: bool,
    /// The values for each line along `pile`.
    sets: Vec<u64>,
}

/// The cones of a game.
pub struct Cones {
    grid: Grid,
    cones: Vec<Cone>,
    words: usize,
    /// For the position in hand, where the set of the line along each pile starts.
    lines: Vec<usize>,
}

/// The sets of piles, as bit masks, and all that is left of them as their first piles go. A set precedes its rest.
pub fn with_rests(moves: &BTreeSet<u64>) -> Vec<u64> {
    let rests =
        |&piles: &u64| std::iter::successors(Some(piles), |&piles| Some(piles & (piles - 1)).filter(|&rest| rest != 0));
    moves.iter().flat_map(rests).collect::<BTreeSet<u64>>().into_iter().rev().collect()
}

/// The number of lines along the first pile of a set.
pub fn line_count(grid: &Grid, piles: u64) -> u64 {
    grid.axes[0].stride * grid.axes[0].side / grid.axes[piles.trailing_zeros() as usize].side
}

impl Cones {
    /// For the moves that lower each of these sets of piles.
    pub fn new(grid: &Grid, moves: &BTreeSet<u64>) -> Self {
        let all = with_rests(moves);
        let cone = |&piles: &u64| Cone {
            pile: piles.trailing_zeros() as usize,
            rest: all.iter().position(|&other| other == piles & (piles - 1)),
            is_move: moves.contains(&piles),
            sets: vec![0; line_count(grid, piles) as usize],
        };
        Self { grid: grid.clone(), cones: all.iter().map(cone).collect(), words: 1, lines: vec![0; grid.axes.len()] }
    }

    /// Turns to a position, which has this cell.
    #[inline]
    pub fn go_to(&mut self, position: &[u64], cell: u64) {
        // A line's index is the cell's, with the digit of its pile left out.
        let (mut earlier, mut later) = (0, cell);
        for ((line, axis), &size) in self.lines.iter_mut().zip(&self.grid.axes).zip(position) {
            let digit = size - axis.least as u64;
            later -= digit * axis.stride;
            *line = (earlier * axis.stride + later) as usize;
            earlier = earlier * axis.side + digit;
        }
    }

    /// Adds the values of the position's options.
    #[inline]
    pub fn add_options(&self, union: &mut Union) {
        for cone in self.cones.iter().filter(|cone| cone.is_move) {
            union.add(&cone.sets[self.lines[cone.pile] * self.words..][..self.words], 0);
        }
    }

    /// Hands the position's value, and those of its options, on to the later points of its lines.
    #[inline]
    pub fn record(&mut self, value: Nimber) -> Result<()> {
        if value as usize >= 64 * self.words {
            self.widen((value as usize / 64 + 1).next_power_of_two())?;
        }
        let words = self.words;
        for index in 0..self.cones.len() {
            let (cone, later) = self.cones[index..].split_first_mut().expect("the index is within the list");
            let set = &mut cone.sets[self.lines[cone.pile] * words..][..words];
            match cone.rest.map(|rest| &later[rest - index - 1]) {
                Some(rest) => {
                    let options = &rest.sets[self.lines[rest.pile] * words..];
                    set.iter_mut().zip(options).for_each(|(word, more)| *word |= more);
                }
                None => set[value as usize / 64] |= 1 << (value % 64),
            }
        }
        Ok(())
    }

    #[cold]
    fn widen(&mut self, words: usize) -> Result<()> {
        let lines: usize = self.cones.iter().map(|cone| cone.sets.len() / self.words).sum();
        require_memory(8.0 * lines as f64 * words as f64, || "carrying sets of values along lines".into())?;
        for cone in &mut self.cones {
            let mut wider = vec![0; cone.sets.len() / self.words * words];
            for (wide, narrow) in wider.chunks_exact_mut(words).zip(cone.sets.chunks_exact(self.words)) {
                wide[..narrow.len()].copy_from_slice(narrow);
            }
            cone.sets = wider;
        }
        self.words = words;
        Ok(())
    }
}
