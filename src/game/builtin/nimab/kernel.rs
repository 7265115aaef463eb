//! The P-positions of NIM(a,b) in polynomial time.
//!
//! They are the pairs (x_n, y_n) and their mirror images, with y_n = x_n + a n + e. The gaps
//! between the x's spell h s(h) s(s(h)) ..., where h = b + e and the substitution s turns a gap c
//! into m(c) gaps b and one gap t(c). A search climbs through the blocks s^k(h) and then descends
//! into the one that does not fit, so its cost follows the digits of the answer.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{CheckedSub, One, ToPrimitive, Zero};

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::machine::require_memory;
use crate::base::text::counted;
use crate::game::shape::Nimab;

/// A P-position with `x <= y`, and its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The index, from 0.
    pub n: BigUint,
    /// The smaller pile.
    pub x: BigUint,
    /// The larger pile.
    pub y: BigUint,
}

/// A quantity that grows with the index.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    /// x_n.
    Smaller,
    /// y_n.
    Larger,
    /// x_n + y_n.
    Total,
}

impl Measure {
    fn of(self, pair: &Pair) -> BigUint {
        match self {
            Self::Smaller => pair.x.clone(),
            Self::Larger => pair.y.clone(),
            Self::Total => &pair.x + &pair.y,
        }
    }
}

/// The P-positions of one game, in normal or misère play.
#[derive(Clone)]
pub struct Kernel {
    a: u64,
    b: u64,
    /// 1 in misère play with a > 1, otherwise 0.
    e: u64,
    /// In misère play with a = 1 the first two pairs are exceptions.
    patched: bool,
    control: Control,
}

impl Kernel {
    /// Prepares nothing: each search stands alone.
    pub fn new(Nimab { a, b }: Nimab, misere: bool, control: &Control) -> Self {
        Self { a, b, e: u64::from(misere && a > 1), patched: misere && a == 1, control: control.clone() }
    }

    /// The pair with index `n`.
    pub fn pair(&self, n: &BigUint) -> Result<Pair> {
        let (n, x) = self.search(1, 0, n.clone())?;
        Ok(self.complete(n, x))
    }

    /// The last pair whose measure is at most `bound`.
    pub fn last(&self, measure: Measure, bound: &BigUint) -> Result<Option<Pair>> {
        let (p, q, offset) = match measure {
            Measure::Smaller => (0, 1, 0),
            Measure::Larger => (self.a, 1, self.e),
            Measure::Total => (self.a, 2, self.e),
        };
        let Some(room) = bound.checked_sub(&offset.into()) else {
            return Ok(None);
        };
        let (n, x) = self.search(p, q, room)?;
        let mut pair = self.complete(n, x);
        // Only an exception can overshoot, as it is larger than the pair that it replaces.
        while measure.of(&pair) > *bound {
            let Some(earlier) = pair.n.checked_sub(&One::one()) else {
                return Ok(None);
            };
            pair = self.pair(&earlier)?;
        }
        Ok(Some(pair))
    }

    /// Whether the mover loses.
    pub fn loses(&self, piles: &[BigUint]) -> Result<bool> {
        let (x, y) = ((&piles[0]).min(&piles[1]), (&piles[0]).max(&piles[1]));
        Ok(self.last(Measure::Smaller, x)?.is_some_and(|pair| pair.x == *x && pair.y == *y))
    }

    /// Some winning moves: at least one, if there is any.
    pub fn winning_moves(&self, piles: &[BigUint]) -> Result<Vec<Vec<BigUint>>> {
        let (x, y) = ((&piles[0]).min(&piles[1]), (&piles[0]).max(&piles[1]));
        let mut pairs = Vec::new();
        pairs.extend(self.last(Measure::Larger, x)?);
        pairs.extend(self.last(Measure::Smaller, x)?);
        // The nearest diagonal serves only if its index is below the smaller pile.
        let diagonal = (y - x).checked_sub(&self.e.into()).unwrap_or_default() / self.a;
        for n in [diagonal.min(x.clone()), BigUint::ZERO, BigUint::one()] {
            pairs.push(self.pair(&n)?);
        }
        let is_move = |to: &Vec<BigUint>| match (piles[0].checked_sub(&to[0]), piles[1].checked_sub(&to[1])) {
            (Some(i), Some(j)) => {
                let (less, more) = ((&i).min(&j), (&i).max(&j));
                !more.is_zero() && (more - less < self.a.into() || *less < self.b.into())
            }
            _ => false,
        };
        let images = pairs.into_iter().flat_map(|Pair { x, y, .. }| [vec![x.clone(), y.clone()], vec![y, x]]);
        Ok(images.filter(is_move).collect())
    }

    fn complete(&self, n: BigUint, x: BigUint) -> Pair {
        let (x, y) = match n.to_u8() {
            Some(0) if self.patched => (x, BigUint::one()),
            Some(1) if self.patched => (&x + 1u8, x + 1u8),
            _ => (x.clone(), x + &n * self.a + self.e),
        };
        Pair { n, x, y }
    }

    /// `(m(c), t(c))`.
    fn substitute(&self, gap: u64) -> (u64, u64) {
        let copies = (gap + self.a - 1) / self.b - 1;
        (copies, gap + self.a - self.b * copies)
    }

    /// `(n, x_n)` for the largest n with `p n + q x_n <= room`.
    fn search(&self, p: u64, q: u64, mut room: BigUint) -> Result<(BigUint, BigUint)> {
        let Self { a, b, .. } = *self;
        let h = b + self.e;
        let levels = self.estimate(&room)?;
        let tick = |done: usize| {
            if done % 256 == 255 { self.control.tick("NIM(a,b) search", done as u64, 2 * levels) } else { Ok(()) }
        };

        // The lengths |s^k(c)| for b < c <= 2b. As t adds a modulo b, the entry for c at level k
        // lies at (c + k a) mod b, and a level changes only those with m(c) > 0, in place.
        let mut lengths = vec![BigUint::one(); b as usize];
        let slot = |gap: u64, level: usize| ((gap + level as u64 % b * (a % b)) % b) as usize;
        let (mut n, mut x) = (BigUint::ZERO, BigUint::ZERO);
        // The length and the sum of s^k(b).
        let (mut u, mut v) = (BigUint::one(), BigUint::from(b));
        let mut stack: Vec<BigUint> = Vec::new();
        loop {
            tick(stack.len())?;
            let block_length = if h == b { &u } else { &lengths[slot(h, stack.len())] };
            let block_sum = &n * a + h;
            let cost = block_length * p + &block_sum * q;
            if cost > room {
                break;
            }
            room -= cost;
            n += block_length;
            x += block_sum;
            v += &u * a;
            let level = stack.len() + 1;
            for gap in (2 * b).saturating_sub(a).max(b) + 1..=2 * b {
                lengths[slot(gap, level)] += &u * self.substitute(gap).0;
            }
            // s(b) is s(2b) less one gap b.
            let next = &lengths[slot(2 * b, level)] - &u;
            stack.push(std::mem::replace(&mut u, next));
        }

        let (mut gap, top) = (h, stack.len());
        while let Some(u) = stack.pop() {
            tick(2 * top - stack.len())?;
            v -= &u * a;
            let (copies, last) = self.substitute(gap);
            gap = last;
            if copies > 0 {
                let cost = &u * p + &v * q;
                let taken = room.div_floor(&cost).to_u64().map_or(copies, |fit| fit.min(copies));
                room -= cost * taken;
                n += u * taken;
                x += &v * taken;
                gap = if taken == copies { last } else { b };
            }
        }
        Ok((n, x))
    }

    /// About how many levels a search up to `bound` climbs. Refuses one that memory cannot hold.
    fn estimate(&self, bound: &BigUint) -> Result<u64> {
        // The lengths grow by the Perron root r at each level, and r is about 2^(a/b) or 1 + a/b.
        let bits = bound.bits() as f64;
        let levels = (bits + 1.0) / (1.0 + self.a as f64 / self.b as f64 * std::f64::consts::LN_2).log2();
        let levels = levels.min(bound.to_f64().unwrap_or(f64::MAX));
        let need = levels * (bits / 16.0 + 80.0) + self.b as f64 * (bits / 8.0 + 56.0);
        let digits = || counted((bits * std::f64::consts::LOG10_2).ceil(), "digit");
        require_memory(need, || format!("the search in nimab({},{}) at {}", self.a, self.b, digits()))?;
        Ok(levels as u64)
    }
}
