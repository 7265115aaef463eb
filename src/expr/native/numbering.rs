//! Giving each position of a board a number: its cell in a solver's array, or its key in a search.
//!
//! These numbers are never stored, so they need not be ranks. They are chosen to be cheap for generated code.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::expr::ruleset::{ANY_SIZE, Board};

/// Every number is below 2 to this power, which leaves the search room for flags.
pub const NUMBER_BITS: u32 = 61;

/// The most parts of a partition that is numbered in nibbles, and its largest part.
pub const NIBBLES: i64 = 15;

/// What a numbering makes of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// It has this number.
    At(u64),
    /// It is no move: a pile is negative, or out of its bounds.
    Illegal,
    /// It has no number, being too large or malformed.
    Outside,
}

/// One pile of a grid.
#[derive(Clone, Debug)]
pub struct Axis {
    /// The least size that the pile may have.
    pub least: i64,
    /// The greatest.
    pub most: i64,
    /// How many sizes, from the least, have numbers.
    pub side: u64,
    /// What one more token adds to the number, unless the grid has terms.
    pub stride: u64,
}

impl Axis {
    /// The greatest size that has a number.
    pub fn top(&self) -> i64 {
        self.least + self.side as i64 - 1
    }
}

/// The numbering of a heap or of piles.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The piles.
    pub axes: Vec<Axis>,
    /// Whether piles are sorted before they are numbered.
    pub sorted: bool,
    /// For sorted piles with no gaps between their numbers: what each size of each pile adds.
    pub terms: Option<Vec<Vec<u64>>>,
}

/// A one-to-one map from some of a board's positions to numbers.
#[derive(Clone, Debug)]
pub enum Numbering {
    /// A heap or piles.
    Grid(Grid),
    /// Partitions up to a size, with no gaps. `[n][k]` counts those of `n` whose parts are all below `k`.
    Counted {
        /// The counts, in rows of `level + 2`.
        counts: Vec<u64>,
        /// The first number of each size, and of the size after the last.
        starts: Vec<u64>,
    },
    /// Partitions as the bits of their boundary path.
    Paths,
    /// Small partitions with four bits for each part, the largest lowest.
    Nibbles,
    /// Words of up to so many letters, as those letters under a leading 1.
    Words(u32),
}

impl Grid {
    /// `side` gives the side of a pile from its place, its least size and its greatest.
    fn new(board: &Board, side: impl Fn(usize, u64, u64) -> u64) -> Option<Self> {
        let (bounds, sorted) = match board {
            Board::Piles { bounds, sorted, .. } => (&bounds[..], *sorted),
            _ => (&[ANY_SIZE][..], false),
        };
        let axis = |(pile, sizes): (usize, &RangeInclusive<i64>)| {
            let (least, most) = (*sizes.start().max(&0), *sizes.end());
            (least <= most).then(|| Axis { least, most, side: side(pile, least as u64, most as u64), stride: 0 })
        };
        Some(Self { axes: bounds.iter().enumerate().map(axis).collect::<Option<_>>()?, sorted, terms: None })
    }

    /// The last pile varies fastest, as it does in a table.
    fn with_strides(mut self) -> Option<Self> {
        let mut stride = 1u64;
        for axis in self.axes.iter_mut().rev() {
            axis.stride = stride;
            stride = stride.checked_mul(axis.side).filter(|&size| size <= 1 << NUMBER_BITS)?;
        }
        Some(self)
    }

    fn with_terms(mut self) -> Option<Self> {
        let mut terms = vec![(0..=self.axes[0].side).collect::<Vec<u64>>()];
        while terms.len() < self.axes.len() {
            let mut row = terms[terms.len() - 1].clone();
            for size in 1..row.len() {
                row[size] = row[size].checked_add(row[size - 1])?;
            }
            terms.push(row);
        }
        self.terms = Some(terms);
        Some(self)
    }

    /// The position with the number 0.
    pub fn first(&self) -> Vec<u64> {
        self.axes.iter().map(|axis| axis.least as u64).collect()
    }

    /// The pile that grows along a run of consecutive numbers.
    pub fn running_pile(&self) -> usize {
        if self.terms.is_some() { 0 } else { self.axes.len() - 1 }
    }

    /// How far a pile can grow while the others stay.
    fn room(&self, position: &[u64], pile: usize) -> u64 {
        let next = position.get(pile + 1).filter(|_| self.terms.is_some());
        next.copied().unwrap_or(self.axes[pile].top() as u64) - position[pile]
    }

    /// The number of positions in the run that starts at this one.
    pub fn run_length(&self, position: &[u64]) -> u64 {
        self.room(position, self.running_pile()) + 1
    }

    /// Goes past so many positions of a run.
    pub fn advance(&self, position: &mut [u64], count: u64) {
        position[self.running_pile()] += count - 1;
        for pile in (0..self.axes.len()).map(|turn| turn.abs_diff(self.running_pile())) {
            if self.room(position, pile) > 0 {
                position[pile] += 1;
                return;
            }
            position[pile] = self.axes[pile].least as u64;
        }
    }

    /// The number of these piles, in any order that the grid allows.
    #[inline]
    pub fn place(&self, piles: &[i64]) -> Place {
        if piles.len() != self.axes.len() {
            return Place::Outside;
        }
        if self.sorted && !piles.is_sorted() {
            let mut sorted = SmallVec::<[i64; 32]>::from_slice(piles);
            sorted.sort_unstable();
            return self.place_in_order(sorted.iter().copied());
        }
        self.place_in_order(piles.iter().copied())
    }

    #[inline]
    fn place_in_order(&self, piles: impl Iterator<Item = i64>) -> Place {
        let (mut number, mut is_outside) = (0, false);
        for (index, (pile, axis)) in piles.zip(&self.axes).enumerate() {
            if pile < axis.least || pile > axis.most {
                return Place::Illegal;
            }
            let offset = (pile - axis.least) as u64;
            match &self.terms {
                _ if offset >= axis.side => is_outside = true,
                Some(terms) => number += terms[index][offset as usize],
                None => number += offset * axis.stride,
            }
        }
        if is_outside { Place::Outside } else { Place::At(number) }
    }
}

impl Numbering {
    /// Numbers the positions up to a level, with next to no gaps. `None` if there are far too many.
    ///
    /// Piles in fixed places go on to the sizes in `further`, where that has any.
    pub fn cells(board: &Board, level: u64, further: &[u64]) -> Option<Self> {
        match board {
            Board::Word => (level < NUMBER_BITS.into()).then_some(Self::Words(level as u32)),
            Board::Partition => Self::counted(level as usize),
            Board::Graph { .. } => None,
            Board::Heap | Board::Piles { .. } => {
                let top = |pile: usize| further.get(pile).map_or(level, |&size| size.max(level));
                let grid = Grid::new(board, |pile, least, most| top(pile).clamp(least, most) - least + 1)?;
                let has_terms = grid.sorted && grid.axes.len() > 1;
                (if has_terms { grid.with_terms() } else { grid.with_strides() }).map(Self::Grid)
            }
        }
    }

    /// Numbers as many positions as fit, in a way that [`position`](Self::position) can undo.
    pub fn keys(board: &Board) -> Option<Self> {
        match board {
            Board::Word => Some(Self::Words(NUMBER_BITS - 1)),
            Board::Partition => Some(Self::Paths),
            Board::Graph { .. } => None,
            Board::Heap | Board::Piles { .. } => (0..=NUMBER_BITS).rev().find_map(|bits| {
                Grid::new(board, |_, least, most| (most - least + 1).min(1 << bits))?.with_strides().map(Self::Grid)
            }),
        }
    }

    fn counted(level: usize) -> Option<Self> {
        // There are more partitions of 400 than numbers.
        (level < 400).then_some(())?;
        let row = level + 2;
        let (mut counts, mut starts) = (vec![0u64; row * row], vec![0u64]);
        counts[1..row].fill(1);
        for size in 0..=level {
            for bound in (2..row).filter(|_| size > 0) {
                let with_largest = size.checked_sub(bound - 1).map_or(0, |rest| counts[rest * row + bound]);
                counts[size * row + bound] = counts[size * row + bound - 1].checked_add(with_largest)?;
            }
            starts.push(starts[size].checked_add(counts[size * row + row - 1])?);
        }
        Some(Self::Counted { counts, starts })
    }

    /// One more than the greatest number.
    pub fn size(&self) -> u64 {
        match self {
            Self::Grid(Grid { terms: Some(terms), axes, .. }) => terms[axes.len() - 1][axes[0].side as usize],
            Self::Grid(grid) => grid.axes.iter().map(|axis| axis.side).product(),
            Self::Counted { starts, .. } => starts[starts.len() - 1],
            Self::Paths | Self::Nibbles => 1 << NUMBER_BITS,
            Self::Words(letters) => 2 << letters,
        }
    }

    /// The number of an option as the rules give it: piles or parts in any order, or letters.
    #[inline]
    pub fn place(&self, option: &[i64]) -> Place {
        match self {
            Self::Grid(grid) => grid.place(option),
            Self::Words(longest) => {
                let (word, letters) =
                    option.iter().fold((1, 0), |(word, all), letter| (word << 1 | letter, all | letter));
                if letters >> 1 == 0 && option.len() <= *longest as usize {
                    Place::At(word as u64)
                } else {
                    Place::Outside
                }
            }
            Self::Counted { counts, starts } => {
                place_partition(option, |parts| count(counts, starts, parts.iter().copied()))
            }
            Self::Paths => place_partition(option, path),
            Self::Nibbles => place_partition(option, nibbles),
        }
    }

    /// The number of a position as a game's `Rules` hold it, where a word is one number.
    #[inline]
    pub fn number(&self, position: &[u64]) -> Option<u64> {
        let signed = position.iter().map(|&pile| pile as i64);
        let place = match self {
            Self::Words(_) => {
                return position.first().copied().filter(|&word| position.len() == 1 && word < self.size());
            }
            Self::Grid(grid) if !grid.sorted && position.len() == grid.axes.len() => grid.place_in_order(signed),
            Self::Counted { counts, starts } if let Some(place) = count(counts, starts, signed.clone()) => place,
            _ => self.place(&signed.collect::<SmallVec<[i64; 64]>>()),
        };
        match place {
            Place::At(number) => Some(number),
            Place::Illegal | Place::Outside => None,
        }
    }

    /// The position that has this number, in a numbering made by [`keys`](Self::keys).
    #[inline]
    pub fn position(&self, key: u64, position: &mut Vec<u64>) {
        position.clear();
        match self {
            Self::Grid(grid) => {
                position.extend(grid.axes.iter().map(|axis| axis.least as u64 + key / axis.stride % axis.side));
            }
            Self::Words(_) => position.push(key),
            Self::Nibbles => {
                position.extend((0..NIBBLES).map(|row| key >> (4 * row) & 15).take_while(|&part| part > 0))
            }
            Self::Paths | Self::Counted { .. } => {
                let mut steps = key;
                for below in (0..key.count_ones()).rev() {
                    position.push((steps.ilog2() - below).into());
                    steps ^= 1 << steps.ilog2();
                }
            }
        }
    }
}

/// `number` takes parts that may end in zeros, and gives `None` unless they descend and none is negative.
#[inline(always)]
fn place_partition(parts: &[i64], number: impl Fn(&[i64]) -> Option<Place>) -> Place {
    #[cold]
    fn sorted(parts: &[i64]) -> SmallVec<[i64; 64]> {
        let mut sorted = SmallVec::from_slice(parts);
        sorted.sort_unstable_by(|a: &i64, b| b.cmp(a));
        sorted
    }
    number(parts).or_else(|| number(&sorted(parts))).unwrap_or(Place::Illegal)
}

/// Counts the partitions of the same size that come first in lexicographic order, from the smallest part up.
#[inline(always)]
fn count(counts: &[u64], starts: &[u64], mut parts: impl DoubleEndedIterator<Item = i64> + Clone) -> Option<Place> {
    let (row, mut size, mut below, mut number) = (starts.len(), 0, 0, 0);
    for part in parts.clone().rev() {
        if part < below {
            return None;
        }
        (below, size) = (part, size + part as usize);
        if size >= row - 1 {
            return parts.all(|part| part >= 0).then_some(Place::Outside);
        }
        number += counts[size * row + part as usize];
    }
    Some(Place::At(starts[size] + number))
}

#[inline(always)]
fn nibbles(parts: &[i64]) -> Option<Place> {
    (parts.is_sorted_by(|a, b| a >= b) && parts.last().is_none_or(|&last| last >= 0)).then_some(())?;
    let parts = &parts[..parts.partition_point(|&part| part > 0)];
    if parts.len() as i64 > NIBBLES || parts.first().is_some_and(|&largest| largest > NIBBLES) {
        return Some(Place::Outside);
    }
    Some(Place::At(parts.iter().rev().fold(0, |number, &part| number << 4 | part as u64)))
}

/// A bit for each part, at its size plus the number of parts below it.
#[inline(always)]
fn path(parts: &[i64]) -> Option<Place> {
    let (mut below, mut rows, mut steps) = (0, 0, 0u64);
    for &part in parts.iter().rev() {
        if part < below {
            return None;
        }
        below = part;
        steps |= u64::from(part > 0).wrapping_shl((part as u32).wrapping_add(rows));
        rows += u32::from(part > 0);
    }
    Some(if below as u64 + u64::from(rows) <= NUMBER_BITS.into() { Place::At(steps) } else { Place::Outside })
}
