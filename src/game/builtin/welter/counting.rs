//! Exact counts of words by popcount and value, without visiting them.
//!
//! For each mask u, sum (-1)^popcount(u & value) over the words that match a pattern, as a
//! polynomial that counts their free coins. Splitting a word into its even and its odd squares
//! gives value = 2 (even ^ odd) + (odd coins + C(coins, 2)) mod 2, so the sums of a pattern are
//! signed products of those of its halves. A Walsh-Hadamard transform over u then gives the
//! counts. Many u give the same polynomial up to sign, and each is multiplied only once.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::One;
use rustc_hash::FxHashMap;

use super::cells::Cells;
use super::formula::value_bound;
use super::polynomial::{Polynomial, Ring};
use crate::base::bits::walsh_hadamard;
use crate::base::control::Control;
use crate::base::error::Result;

/// A letter of a pattern that may be 0 or 1. The others are `b'0'` and `b'1'`.
pub const FREE: u8 = b'?';

/// The memo is dropped when it holds this many coefficients and signs.
const MEMO_SIZE: usize = 1 << 20;

/// How many of `letter` a pattern has.
pub fn letters(pattern: &[u8], letter: u8) -> usize {
    memchr::memchr_iter(letter, pattern).count()
}

/// The signed sums of a pattern: for each u, one of the distinct polynomials and whether it is negated.
struct Sums {
    polynomials: Vec<Polynomial>,
    by_mask: Vec<(u32, bool)>,
}

/// The sums of a whole pattern at the popcounts asked for.
pub struct Spectrum {
    /// Each distinct sum, with a coefficient for each popcount, or for each class of them.
    sums: Vec<Vec<BigInt>>,
    by_mask: Vec<(u32, bool)>,
    /// The popcounts that some word has, or `None` if they were not told apart.
    popcounts: Option<Vec<usize>>,
}

impl Spectrum {
    /// Each distinct sum, added up over `popcounts`.
    fn totals(&self, popcounts: &[usize]) -> Vec<BigInt> {
        let Some(known) = &self.popcounts else {
            return self.sums.iter().map(|sum| sum.iter().sum()).collect();
        };
        let columns: Vec<usize> = popcounts.iter().filter_map(|popcount| known.binary_search(popcount).ok()).collect();
        self.sums.iter().map(|sum| columns.iter().map(|&column| &sum[column]).sum()).collect()
    }

    /// The number of words with each value and one of `popcounts`.
    pub fn by_value(&self, popcounts: &[usize]) -> Vec<BigUint> {
        let totals = self.totals(popcounts);
        let signed = |&(index, negated): &(u32, bool)| {
            if negated { -&totals[index as usize] } else { totals[index as usize].clone() }
        };
        let mut counts: Vec<BigInt> = self.by_mask.iter().map(signed).collect();
        walsh_hadamard(&mut counts);
        counts.into_iter().map(|count| count.into_parts().1 / self.by_mask.len()).collect()
    }

    /// The number of words with one of `popcounts` and an accepted value.
    pub fn count(&self, popcounts: &[usize], values: &[bool]) -> BigUint {
        // Transforming the small side spares a transform of big numbers.
        let mut accepted: Vec<i64> = values.iter().map(|&accepted| accepted.into()).collect();
        walsh_hadamard(&mut accepted);
        let mut weights = vec![0; self.sums.len()];
        for (&(index, negated), weight) in self.by_mask.iter().zip(accepted) {
            weights[index as usize] += if negated { -weight } else { weight };
        }
        let sum: BigInt = self.totals(popcounts).into_iter().zip(weights).map(|(total, weight)| total * weight).sum();
        sum.into_parts().1 / self.by_mask.len()
    }
}

/// The number of words that match `pattern` at each popcount from 0 on, whatever their value.
pub fn by_popcount(pattern: &[u8]) -> Vec<BigUint> {
    let free = letters(pattern, FREE);
    let mut counts = vec![BigUint::ZERO; letters(pattern, b'1')];
    counts.push(BigUint::one());
    for chosen in 1..=free {
        counts.push(&counts[counts.len() - 1] * (free + 1 - chosen) / chosen);
    }
    counts.resize(pattern.len() + 1, BigUint::ZERO);
    counts
}

/// The number of words that match `pattern` and have a popcount that `cells` accepts with some value.
pub fn candidates(pattern: &[u8], cells: &Cells) -> BigUint {
    if cells.takes_any_popcount() {
        return BigUint::one() << letters(pattern, FREE);
    }
    (0..)
        .zip(by_popcount(pattern))
        .filter(|(popcount, _)| cells.values_at(*popcount).is_some())
        .map(|(_, count)| count)
        .sum()
}

/// Counts words, and remembers the sums of the part-patterns that it meets.
pub struct Counter {
    ring: Ring,
    memo: FxHashMap<Vec<u8>, Arc<Sums>>,
    memo_size: usize,
    work: u64,
    control: Control,
}

impl Counter {
    /// Starts with nothing remembered.
    pub fn new(control: &Control) -> Self {
        Self { ring: Ring::Cyclic, memo: FxHashMap::default(), memo_size: 0, work: 0, control: control.clone() }
    }

    /// The work done so far, in units of roughly a tenth of a microsecond.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The number of words that match `pattern` and lie in `cells`.
    pub fn count(&mut self, pattern: &[u8], cells: &Cells) -> Result<BigUint> {
        if cells.groups().iter().all(|group| group.takes_any_value()) {
            self.work += pattern.len() as u64;
            return Ok(candidates(pattern, cells));
        }
        let popcounts: Vec<usize> =
            (0..=pattern.len()).filter(|&popcount| cells.values_at(popcount).is_some()).collect();
        let spectrum = self.spectrum(pattern, Some(&popcounts[..]).filter(|_| !cells.takes_any_popcount()))?;
        Ok(cells.groups().iter().map(|group| spectrum.count(&group.popcounts, &group.values)).sum())
    }

    /// The sums for `popcounts`, which ascend, or for all popcounts taken together.
    pub fn spectrum(&mut self, pattern: &[u8], popcounts: Option<&[usize]>) -> Result<Spectrum> {
        let Some(popcounts) = popcounts else {
            self.use_ring(Ring::Cyclic);
            return Ok(finish(&*self.sums(pattern)?, None));
        };
        let (fixed, free) = (letters(pattern, b'1'), letters(pattern, FREE));
        let popcounts: Vec<usize> =
            popcounts.iter().copied().filter(|popcount| (fixed..=fixed + free).contains(popcount)).collect();
        let mut degrees: Vec<usize> = popcounts.iter().map(|popcount| popcount - fixed).collect();
        let (Some(&fewest), Some(&most)) = (degrees.first(), degrees.last()) else {
            let by_mask = vec![(0, false); value_bound(pattern.len() as u64) as usize];
            return Ok(Spectrum { sums: vec![Vec::new()], by_mask, popcounts: Some(popcounts) });
        };
        // The reverse complement has the same value, and lower degrees where holes are fewer than coins.
        let mut pattern = pattern.to_vec();
        if free - fewest < most {
            pattern.reverse();
            pattern.iter_mut().filter(|letter| **letter != FREE).for_each(|letter| *letter ^= 1);
            degrees.iter_mut().for_each(|degree| *degree = free - *degree);
        }
        self.use_ring(Ring::UpTo(most.min(free - fewest)));
        Ok(finish(&self.combine(&pattern, Some(&degrees))?, Some(popcounts)))
    }

    fn use_ring(&mut self, ring: Ring) {
        // Sums kept to a slightly higher degree still serve.
        let serves = match (self.ring, ring) {
            (Ring::UpTo(kept), Ring::UpTo(needed)) => (needed..=needed + needed / 4 + 1).contains(&kept),
            (kept, needed) => kept == needed,
        };
        if !serves || self.memo_size > MEMO_SIZE {
            (self.ring, self.memo_size) = (ring, 0);
            self.memo.clear();
        }
    }

    fn sums(&mut self, pattern: &[u8]) -> Result<Arc<Sums>> {
        if pattern.len() <= 1 {
            let polynomial = Polynomial::Small(vec![1; 1 + letters(pattern, FREE)]);
            return Ok(Arc::new(Sums { polynomials: vec![polynomial], by_mask: vec![(0, false)] }));
        }
        if let Some(sums) = self.memo.get(pattern) {
            return Ok(sums.clone());
        }
        let sums = Arc::new(self.combine(pattern, None)?);
        self.memo_size += sums.by_mask.len() + sums.polynomials.iter().map(Polynomial::terms).sum::<usize>();
        self.memo.insert(pattern.to_vec(), sums.clone());
        Ok(sums)
    }

    /// The sums of a pattern from those of its halves: whole, or only at `degrees`.
    fn combine(&mut self, pattern: &[u8], degrees: Option<&[usize]>) -> Result<Sums> {
        let halves: [Vec<u8>; 2] = [0, 1].map(|start| pattern.iter().skip(start).step_by(2).copied().collect());
        let (even, odd) = (self.sums(&halves[0])?, self.sums(&halves[1])?);
        let (fixed, fixed_odd) = (letters(pattern, b'1'), letters(&halves[1], b'1'));
        let ring = self.ring;
        let times = |left: &Polynomial, right: &Polynomial| {
            degrees.map_or_else(|| left.times(right, ring), |degrees| left.times_at(right, degrees))
        };

        let mut products: FxHashMap<(u32, u32, bool), (u32, bool)> = FxHashMap::default();
        let mut distinct: FxHashMap<Polynomial, u32> = FxHashMap::default();
        let mut by_mask = Vec::new();
        for mask in 0..value_bound(pattern.len() as u64) as usize {
            let [(e, e_negated), (o, o_negated)] =
                [&even, &odd].map(|half| half.by_mask[(mask >> 1) % half.by_mask.len()]);
            let key = (e, o, mask & 1 == 1);
            let (index, negated) = match products.get(&key) {
                Some(&known) => known,
                None => {
                    self.control.check()?;
                    let (left, right) = (&even.polynomials[e as usize], &odd.polynomials[o as usize]);
                    self.work += 4 + (left.terms() * degrees.map_or(right.terms(), <[usize]>::len) / 16) as u64;
                    let mut product = if key.2 {
                        let mut right = right.clone();
                        right.negate(|coins| (fixed_odd + coins) % 2 == 1);
                        let mut product = times(left, &right);
                        product.negate(|i| (fixed + degrees.map_or(i, |degrees| degrees[i])) % 4 >= 2);
                        product
                    } else {
                        times(left, right)
                    };
                    let (negated, next) = (product.normalise(), distinct.len() as u32);
                    *products.entry(key).or_insert((*distinct.entry(product).or_insert(next), negated))
                }
            };
            by_mask.push((index, negated ^ e_negated ^ o_negated));
        }
        self.work += by_mask.len() as u64 / 4;
        let mut polynomials: Vec<(Polynomial, u32)> = distinct.into_iter().collect();
        polynomials.sort_unstable_by_key(|&(_, index)| index);
        Ok(Sums { polynomials: polynomials.into_iter().map(|(polynomial, _)| polynomial).collect(), by_mask })
    }
}

fn finish(sums: &Sums, popcounts: Option<Vec<usize>>) -> Spectrum {
    Spectrum {
        sums: sums.polynomials.iter().map(|sum| sum.big().into_owned()).collect(),
        by_mask: sums.by_mask.clone(),
        popcounts,
    }
}
