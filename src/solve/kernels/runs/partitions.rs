//! Walking the partitions of a total into Fibonacci parts, row by row, with the distance of each trade.
//!
//! Let `below[i]` be the weight of the parts smaller than part i. With larger parts first, a rank is
//! the sum over i of the partitions of `below[i]` whose largest part is part i. The other order
//! counts the same from the end.

use std::ops::Range;

use crate::game::shape::Trade;

/// The 1s and 2s vary along a row, and the parts from this index on are fixed in it.
const FIRST_FIXED: usize = 2;
/// The parts that one trade spans, at most.
const SPAN: usize = 4;

/// A trade, prepared for finding its distance.
struct Prepared {
    /// The index of the smallest fixed part that it may involve.
    lowest: usize,
    /// For the parts from `lowest` on: how many it spends, and what it adds to the weight below each.
    spends: [usize; SPAN],
    shifts: [isize; SPAN],
    /// Where it involves 1s or 2s, for rows of even and of odd weight.
    in_row: [InRow; 2],
}

/// How a trade meets the 1s and 2s of a row.
#[derive(Clone, Copy)]
struct InRow {
    /// What the 2s add to the option's rank, with larger parts first.
    rise: isize,
    /// How many positions at the start and at the end of the row lack the parts for it.
    lacking: [usize; 2],
}

/// The order of the partitions of every total up to a level, and the trades among them.
pub struct Order {
    parts: Vec<usize>,
    /// Whether partitions with larger parts come first. Options come first, so trades then make larger parts.
    large_first: bool,
    /// `[i][t]`: the partitions of t whose largest part is part i.
    with_largest: Vec<Vec<isize>>,
    /// The first rank of each total, and one more.
    pub starts: Vec<u64>,
    /// The trades by the smallest part that they involve, but for those that stay within a row.
    trades: Vec<Vec<Prepared>>,
}

impl Order {
    pub fn new(trades: &[Trade], level: usize) -> Self {
        let mut parts = vec![1, 2, 3];
        while parts[parts.len() - 2] + parts[parts.len() - 1] <= level {
            parts.push(parts[parts.len() - 2] + parts[parts.len() - 1]);
        }
        let mut partitions = vec![1isize; level + 1];
        // The rows past the last part let every trade look at a whole span.
        let mut with_largest = vec![vec![0; level + 1]; parts.len() + SPAN];
        for (&part, with_largest) in parts.iter().zip(&mut with_largest).skip(1) {
            for total in part..=level {
                let with_this_part = partitions[total - part];
                partitions[total] += with_this_part;
                with_largest[total] = with_this_part;
            }
        }
        let mut starts = vec![0];
        partitions.iter().for_each(|&count| starts.push(starts[starts.len() - 1] + count as u64));
        let large_first = trades.iter().any(|trade| trade.gained.iter().max() > trade.spent.iter().max());
        let mut order =
            Self { trades: parts.iter().map(|_| Vec::new()).collect(), parts, large_first, with_largest, starts };
        for trade in trades {
            let involved = || trade.spent.iter().chain(&trade.gained).copied();
            let (smallest, largest) = (involved().min().unwrap_or(0), involved().max().unwrap_or(0));
            if (FIRST_FIXED..order.parts.len()).contains(&largest) {
                let prepared = order.prepare(trade, smallest.max(FIRST_FIXED));
                order.trades[smallest].push(prepared);
            }
        }
        order
    }

    fn prepare(&self, trade: &Trade, lowest: usize) -> Prepared {
        let spends = |part: usize| trade.spent.iter().filter(|&&spent| spent == part).count();
        let weight_below = |parts: &[usize], part: usize| -> isize {
            parts.iter().filter(|&&smaller| smaller < part).map(|&smaller| self.parts[smaller] as isize).sum()
        };
        let shift = |part: usize| weight_below(&trade.gained, part) - weight_below(&trade.spent, part);
        let in_row = |odd: usize| {
            let (few_ones, few_twos) = (spends(0).saturating_sub(odd).div_ceil(2), spends(1));
            let lacking = if self.large_first { [few_ones, few_twos] } else { [few_twos, few_ones] };
            InRow { rise: (odd as isize + shift(1)).div_euclid(2), lacking }
        };
        Prepared {
            lowest,
            spends: std::array::from_fn(|index| spends(lowest + index)),
            shifts: std::array::from_fn(|index| shift(lowest + index)),
            in_row: [in_row(0), in_row(1)],
        }
    }
}

/// A move that only some positions of a row have.
pub struct Step {
    pub distance: usize,
    pub positions: Range<usize>,
}

/// One row, with its moves. Each position can also move to the one before it in the row.
pub struct Row<'a> {
    order: &'a Order,
    counts: Vec<usize>,
    below: Vec<usize>,
    /// The distances of the moves that every position has, those among larger parts first.
    pub distances: Vec<usize>,
    /// For each part, how many of those involve only larger parts.
    among_larger: Vec<usize>,
    pub partial: Vec<Step>,
}

impl<'a> Row<'a> {
    pub fn first(order: &'a Order, total: usize) -> Self {
        let (parts, room) = (order.parts.len(), order.parts.len() + SPAN);
        let mut row = Self {
            order,
            counts: vec![0; room],
            below: vec![total; room],
            distances: Vec::new(),
            among_larger: vec![0; room],
            partial: Vec::new(),
        };
        row.restart_below(parts);
        row
    }

    /// The number of positions.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.below[FIRST_FIXED] / 2 + 1
    }

    /// Moves to the next row, if there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        let Order { parts, large_first, .. } = self.order;
        let can_change =
            |part: usize| if *large_first { self.counts[part] > 0 } else { self.below[part] >= parts[part] };
        let Some(part) = (FIRST_FIXED..parts.len()).find(|&part| can_change(part)) else {
            return false;
        };
        self.distances.truncate(self.among_larger[part]);
        self.set_count(part, if *large_first { self.counts[part] - 1 } else { self.counts[part] + 1 });
        self.restart_below(part);
        true
    }

    /// Fixes how many there are of a part, and adds the trades that this decides.
    #[inline(always)]
    fn set_count(&mut self, part: usize, count: usize) {
        self.counts[part] = count;
        self.below[part] = self.below[part + 1] - count * self.order.parts[part];
        self.among_larger[part] = self.distances.len();
        for trade in &self.order.trades[part] {
            if self.has_parts(trade) {
                self.distances.push(self.distance(trade, 0));
            }
        }
    }

    /// Gives the parts below `changed` their first counts, and finds the row's moves.
    #[inline(always)]
    fn restart_below(&mut self, changed: usize) {
        let order = self.order;
        for part in (FIRST_FIXED..changed).rev() {
            self.set_count(part, if order.large_first { self.below[part + 1] / order.parts[part] } else { 0 });
        }
        self.partial.clear();
        for trade in order.trades[0].iter().chain(&order.trades[1]) {
            let InRow { rise, lacking } = trade.in_row[self.below[FIRST_FIXED] % 2];
            let positions = lacking[0]..self.len().saturating_sub(lacking[1]);
            if !positions.is_empty() && self.has_parts(trade) {
                self.partial.push(Step { distance: self.distance(trade, rise), positions });
            }
        }
    }

    #[inline(always)]
    fn has_parts(&self, trade: &Prepared) -> bool {
        let counts = &self.counts[trade.lowest..][..SPAN];
        counts.iter().zip(trade.spends).fold(true, |has, (&count, spent)| has & (count >= spent))
    }

    /// How far below a position its option lies. The 2s add `rise` to the option's rank, with larger parts first.
    #[inline(always)]
    fn distance(&self, trade: &Prepared, mut rise: isize) -> usize {
        let tables = &self.order.with_largest[trade.lowest..][..SPAN];
        for ((table, &below), shift) in tables.iter().zip(&self.below[trade.lowest..][..SPAN]).zip(trade.shifts) {
            if shift != 0 {
                rise += table[below.wrapping_add_signed(shift)] - table[below];
            }
        }
        rise.unsigned_abs()
    }
}
