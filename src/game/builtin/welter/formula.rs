//! Welter's function: the XOR of the coins' squares and of d ^ (d - 1) for every distance d.
//!
//! Bit L of d ^ (d - 1) says whether 2^L divides d. So a coin's share of the value depends only
//! on the parity of the number of coins in each of its residue classes modulo 1, 2, 4, ...

use rustc_hash::FxHashSet;

use crate::base::bits::bits;
use crate::base::limits;
use crate::space::coins::Coins;

/// The value of the coins on the set bits of `mask`.
pub fn value_of_mask(mask: u64) -> u64 {
    let pairs =
        |coin: u32| bits(mask & ((1 << coin) - 1)).fold(coin, |sum, other| sum ^ (coin - other) ^ (coin - other - 1));
    bits(mask).fold(0, |sum, coin| sum ^ pairs(coin)).into()
}

/// Every value at this length is below this power of two.
pub fn value_bound(length: u64) -> u64 {
    length.next_power_of_two()
}

/// The residue classes that hold an odd number of coins; class r modulo 2^L has the key 2^L + r.
///
/// At the last level a class is one square, so it tells whether a coin lies there.
enum OddClasses {
    Dense(Vec<u64>),
    Sparse(FxHashSet<u64>),
}

/// The value of a strip, kept up to date in O(log n) as coins come and go.
pub struct Evaluator {
    levels: u32,
    odd: OddClasses,
    value: u64,
}

#[inline(always)]
fn class(level: u32, square: u64) -> u64 {
    1 << level | square & ((1 << level) - 1)
}

impl Evaluator {
    /// Evaluates a position.
    pub fn new(coins: &Coins) -> Self {
        let bound = value_bound(coins.length);
        let odd = match coins.length <= limits::LETTERS.most {
            true => OddClasses::Dense(vec![0; bound.div_ceil(32) as usize]),
            false => OddClasses::Sparse(FxHashSet::default()),
        };
        let mut evaluator = Self { levels: bound.ilog2(), odd, value: 0 };
        coins.squares.iter().for_each(|&square| evaluator.toggle(square, true));
        evaluator
    }

    /// The Grundy value.
    pub fn value(&self) -> u64 {
        self.value
    }

    /// Puts a coin on an empty square, or takes one off.
    #[inline]
    pub fn toggle(&mut self, square: u64, put: bool) {
        let mut share = square;
        for level in 0..self.levels + 1 {
            let key = class(level, square);
            let was_odd = match &mut self.odd {
                OddClasses::Dense(odd) => {
                    let word = &mut odd[key as usize / 64];
                    *word ^= 1 << (key % 64);
                    *word >> (key % 64) & 1 == 0
                }
                OddClasses::Sparse(odd) => !odd.insert(key) && odd.remove(&key),
            };
            share ^= u64::from(was_odd == put) << level;
        }
        self.value ^= share;
    }

    /// The parity of the coins in the class of `square`, leaving out the coin on `without`.
    #[inline(always)]
    fn others(&self, level: u32, square: u64, without: u64) -> u64 {
        let key = class(level, square);
        let odd = match &self.odd {
            OddClasses::Dense(odd) => odd[key as usize / 64] >> (key % 64) & 1 == 1,
            OddClasses::Sparse(odd) => odd.contains(&key),
        };
        u64::from(odd != (key == class(level, without)))
    }

    /// What the coin from `from` would add to the value of the others if it stood on `square`.
    #[inline]
    fn share(&self, square: u64, from: u64) -> u64 {
        (0..self.levels).fold(square, |share, level| share ^ self.others(level, square, from) << level)
    }

    /// The value after the coin on `from` moves to the empty square `to`.
    pub fn value_after(&self, from: u64, to: u64) -> u64 {
        self.value ^ self.share(from, from) ^ self.share(to, from)
    }

    /// Every move `(from, to)` that gives the value `target`. Each coin has one at most.
    pub fn moves_to(&self, coins: &Coins, target: u64) -> Vec<(u64, u64)> {
        let destination = |&from: &u64| {
            let share = target ^ self.value ^ self.share(from, from);
            // Bit L of a share depends on the square's lower bits only, so it unwinds from bit 0.
            let to =
                (0..self.levels).fold(0, |to, level| to | (share >> level & 1 ^ self.others(level, to, from)) << level);
            (share >> self.levels == 0 && to < from && self.others(self.levels, to, from) == 0).then_some((from, to))
        };
        coins.squares.iter().filter_map(destination).collect()
    }
}

/// The Grundy value at which these squares, in ascending order, lose in misère play (Conway).
///
/// It is 1 for an abacus, where k coins lie one in each pair of squares i and 2k - 1 - i, and otherwise 0.
pub fn misere_target(squares: &[u64]) -> u64 {
    let span = 2 * squares.len() as u64;
    let alone = |&square: &u64| square < span && squares.binary_search(&(span - 1 - square)).is_err();
    u64::from(squares.iter().rev().all(alone))
}

/// Every move `(from, to)` to a position that loses in misère play.
pub fn misere_winning_moves(coins: &Coins) -> Vec<(u64, u64)> {
    let span = 2 * coins.squares.len() as u64;
    let pair = |square: u64| (square < span).then(|| square.min(span - 1 - square) as usize);
    let mut held = vec![0u8; coins.squares.len()];
    coins.squares.iter().filter_map(|&square| pair(square)).for_each(|pair| held[pair] += 1);
    let empty = held.iter().filter(|&&count| count == 0).count();
    let makes_abacus = |(from, to): (u64, u64)| {
        let emptied = pair(from).is_some_and(|pair| held[pair] == 1);
        let filled = pair(to).is_some_and(|target| held[target] == 0 || emptied && pair(from) == Some(target));
        empty + usize::from(emptied) == usize::from(filled)
    };
    let evaluator = Evaluator::new(coins);
    let moves = |target| {
        evaluator.moves_to(coins, target).into_iter().filter(move |&step| u64::from(makes_abacus(step)) == target)
    };
    moves(0).chain(moves(1)).collect()
}
