//! Games whose moves lower piles freely: sets of values are carried along lines.
//!
//! A line is the positions that differ in one pile only. The options that lower pile i, and
//! perhaps some further piles, are the earlier points of the line along i together with their
//! options that lower those further piles. So each line keeps one growing set for each such kind
//! of move, and a position costs a few unions however many moves it has.

use std::ops::Range;

use super::Solver;
use crate::base::error::Result;
use crate::base::nimber::{Nimber, Statistic};
use crate::space::rank::{MOST_PILES, Ranker};

/// Lowering one of `piles`, a move of the kind `further`, or both.
#[derive(Clone)]
struct Kind {
    piles: Range<usize>,
    further: Option<usize>,
}

/// The kinds of move of a game, and the room that their sets take.
#[derive(Clone)]
pub struct Layout {
    kinds: Vec<Kind>,
    /// The kinds that lower the same pile lie together, so that a position touches few cache lines.
    depth: usize,
    sorted: bool,
    lines: f64,
    words: usize,
}

impl Layout {
    /// Lowering up to `k` of `n` sorted piles.
    pub fn any_piles(n: usize, k: usize, level: u64) -> Self {
        let kinds = (0..k).map(|more| Kind { piles: 0..n, further: more.checked_sub(1) }).collect();
        let lines = (1..n).fold(1.0, |lines, i| lines * (level as f64 + i as f64) / i as f64);
        Self { kinds, depth: k, sorted: true, lines, words: Self::words(n, level) }
    }

    /// Lowering piles within `k` neighbouring places of a circle of `n`.
    pub fn arcs(n: usize, k: usize, level: u64) -> Self {
        let arc = |more: usize, first: usize| Kind {
            piles: first..first + 1,
            further: more.checked_sub(1).map(|less| less * n + (first + 1) % n),
        };
        let kinds = (0..k * n).map(|index| arc(index / n, index % n)).collect();
        let lines = n as f64 * (level as f64 + 1.0).powi(n as i32 - 1);
        Self { kinds, depth: k, sorted: false, lines, words: Self::words(n, level) }
    }

    /// A value is at most the number of tokens, or one more in misère play.
    fn words(n: usize, level: u64) -> usize {
        (n * level as usize + 2).div_ceil(64)
    }

    pub fn bytes(&self) -> f64 {
        self.lines * (self.depth * self.words * 8) as f64
    }

    /// The words that one position reads and writes.
    pub fn words_touched(&self) -> f64 {
        (self.kinds.iter().map(|kind| kind.piles.len()).sum::<usize>() * self.words) as f64
    }
}

pub struct Lines {
    layout: Layout,
    ranker: Ranker,
    terminal: Nimber,
    position: Vec<u64>,
    rank: u64,
    sets: Vec<u64>,
    /// The values of the position's options of each kind, after a first set that stays empty.
    options: Vec<u64>,
    /// Each set that a position touches: its pile, its place on that pile's line, its kind, and the further kind.
    touches: Vec<[usize; 4]>,
}

impl Lines {
    pub fn new(layout: Layout, ranker: Ranker, statistic: Statistic) -> Self {
        let per_depth = layout.kinds.len() / layout.depth;
        let touches = layout.kinds.iter().enumerate().flat_map(|(index, kind)| {
            kind.piles
                .clone()
                .map(move |pile| [pile, index / per_depth, index + 1, kind.further.map_or(0, |further| further + 1)])
        });
        Self {
            touches: touches.collect(),
            sets: vec![0; layout.lines.round() as usize * layout.depth * layout.words],
            options: vec![0; (layout.kinds.len() + 1) * layout.words],
            position: ranker.unrank(0),
            terminal: statistic.terminal(),
            rank: 0,
            layout,
            ranker,
        }
    }

    /// The index of the line along each pile: the rank of the other piles.
    #[inline(always)]
    fn find_lines(&self, lines: &mut [usize; MOST_PILES]) {
        let piles = &self.position;
        if self.layout.sorted {
            let terms = self.ranker.sorted_terms();
            let mut line: u64 = piles[1..].iter().zip(terms).map(|(&pile, row)| row[pile as usize]).sum();
            lines[0] = line as usize;
            for (i, (pair, row)) in piles.windows(2).zip(terms).enumerate() {
                line -= row[pair[1] as usize] - row[pair[0] as usize];
                lines[i + 1] = line as usize;
            }
            return;
        }
        let side = self.ranker.level() as usize + 1;
        let (mut later, mut stride) = (0, 1);
        let mut strides = [0; MOST_PILES];
        for (i, &pile) in piles.iter().enumerate().rev() {
            (lines[i], strides[i]) = (later, stride);
            later += pile as usize * stride;
            stride *= side;
        }
        let mut earlier = 0;
        for (i, &pile) in piles.iter().enumerate() {
            lines[i] += earlier * strides[i] + i * strides[0];
            earlier = earlier * side + pile as usize;
        }
    }

    #[inline(always)]
    fn run_with(&mut self, words: usize, values: &mut [Nimber], known: usize) {
        let mut lines = [0; MOST_PILES];
        let depth = self.layout.depth;
        let whole_moves = self.options.len() - self.layout.kinds.len() / depth * words;
        for (i, value) in values.iter_mut().enumerate() {
            self.find_lines(&mut lines);
            let (sets, options) = (&mut self.sets[..], &mut self.options[..]);
            options.fill(0);
            for &[pile, place, kind, further] in &self.touches {
                let set = &sets[(lines[pile] * depth + place) * words..][..words];
                let (lesser, own) = options.split_at_mut(kind * words);
                for ((own, line), further) in own[..words].iter_mut().zip(set).zip(&lesser[further * words..][..words])
                {
                    *own |= line | further;
                }
            }
            if i >= known {
                let seen =
                    |word: usize| options[whole_moves..].chunks_exact(words).fold(0, |seen, set| seen | set[word]);
                let gap = (0..words).map(|word| (word, seen(word))).find(|&(_, seen)| seen != u64::MAX);
                let mex = gap.map_or(0, |(word, seen)| 64 * word as Nimber + seen.trailing_ones());
                *value = if self.rank == 0 { self.terminal } else { mex };
            }
            let (value_word, value_bit) = (*value as usize / 64, 1 << (*value % 64));
            for &[pile, place, _, further] in &self.touches {
                let set = &mut sets[(lines[pile] * depth + place) * words..][..words];
                for (word, (line, further)) in set.iter_mut().zip(&options[further * words..][..words]).enumerate() {
                    *line |= further | if word == value_word { value_bit } else { 0 };
                }
            }
            self.rank += 1;
            self.ranker.advance(self.rank, &mut self.position);
        }
    }
}

impl Solver for Lines {
    fn run(&mut self, values: &mut [Nimber], known: usize) -> Result<()> {
        // Constant widths let the inner loops unroll.
        match self.layout.words {
            1 => self.run_with(1, values, known),
            2 => self.run_with(2, values, known),
            3 => self.run_with(3, values, known),
            words => self.run_with(words, values, known),
        }
        Ok(())
    }
}
