//! The polynomial P(z) of NIM(a,b), its Perron root r, and the limit a / (r - 1) of x_n / n.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits;
use crate::game::shape::Nimab;

/// The decimal places given.
const PLACES: usize = 30;
/// The bits after the point. With a and b up to 2^30 the limit loses 120 of them at most.
const PRECISION: u64 = 320;

/// P(z) = z^(b+1) minus a polynomial with positive coefficients.
pub struct Polynomial {
    game: Nimab,
    /// The subtracted terms: the coefficient of each exponent.
    terms: BTreeMap<u64, u64>,
}

impl Polynomial {
    /// z^(b+1) - z - 1 - the sum of z^ceil(ib/a) for 0 < i < a.
    pub fn new(game @ Nimab { a, b }: Nimab) -> Result<Self> {
        limits::POLYNOMIAL_TERMS.check(a.min(b))?;
        let mut terms = BTreeMap::from([(0, 1), (1, 1)]);
        let mut i = 1;
        while i < a {
            let exponent = (i * b).div_ceil(a);
            let next = (exponent * a / b + 1).min(a);
            *terms.entry(exponent).or_default() += next - i;
            i = next;
        }
        Ok(Self { game, terms })
    }

    /// The exponents, highest first, each with its coefficient.
    pub fn terms(&self) -> impl Iterator<Item = (u64, i64)> {
        let subtracted = self.terms.iter().rev().map(|(&exponent, &coefficient)| (exponent, -(coefficient as i64)));
        [(self.game.b + 1, 1)].into_iter().chain(subtracted)
    }

    /// The root and the limit, each rounded to 30 decimal places.
    pub fn root_and_limit(&self, control: &Control) -> Result<[String; 2]> {
        // With w = 1/r the subtracted terms over z^(b+1) sum to 1. That sum rises with w, and
        // nothing in it overflows, so w can be found a bit at a time.
        let one = BigUint::one() << PRECISION;
        let mut w = BigUint::ZERO;
        for bit in (0..PRECISION).rev() {
            control.tick("finding the Perron root", PRECISION - bit, PRECISION)?;
            w.set_bit(bit, true);
            let fits = self.subtracted(&w) <= one;
            w.set_bit(bit, fits);
        }
        Ok([decimal(&one, &w), decimal(&(&w * self.game.a), &(&one - &w))])
    }

    /// The sum of coefficient * w^(b + 1 - exponent), by Horner's rule.
    fn subtracted(&self, w: &BigUint) -> BigUint {
        let next_exponents = self.terms.keys().skip(1).copied().chain([self.game.b + 1]);
        let mut powers = BTreeMap::new();
        self.terms.iter().zip(next_exponents).fold(BigUint::ZERO, |sum, ((exponent, &coefficient), next)| {
            let factor = powers.entry(next - exponent).or_insert_with(|| power(w, next - exponent));
            ((sum + (BigUint::from(coefficient) << PRECISION)) * &*factor) >> PRECISION
        })
    }
}

fn power(base: &BigUint, exponent: u64) -> BigUint {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(BigUint::one() << PRECISION, |power, bit| {
        let square = (&power * &power) >> PRECISION;
        if exponent >> bit & 1 == 1 { (square * base) >> PRECISION } else { square }
    })
}

/// A quotient of at least 1.
fn decimal(numerator: &BigUint, denominator: &BigUint) -> String {
    let scaled = (numerator * BigUint::from(10u8).pow(PLACES as u32) + (denominator >> 1u8)) / denominator;
    let mut digits = scaled.to_string();
    digits.insert(digits.len() - PLACES, '.');
    digits
}
