//! Readers for the simplest statements, from which all others are built.

use crate::automata::base::Base;
use crate::automata::dfa::reader::{Reached, Reader};

/// What the digits so far add to a sum, if `k` more follow: the first number times the weight of place `k`,
/// and in the Fibonacci base the second times the weight of the place below.
type Carried = (i64, i64);

/// Moves on by one place, before any of its digits is added.
fn shifted(base: Base, (high, low): Carried) -> Carried {
    match base {
        Base::Radix(radix) => (high * i64::from(radix), 0),
        Base::Fibonacci => (high + low, high),
    }
}

/// A weighted sum plus a constant is 0, or is at most 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Compared {
    base: Base,
    factors: Vec<i64>,
    constant: i64,
    is_equation: bool,
    /// The sum of the positive factors, and that of the negative ones.
    swing: (i64, i64),
}

impl Compared {
    /// Its states grow with the factors and with the constant.
    pub fn new(base: Base, factors: Vec<i64>, constant: i64, is_equation: bool) -> Self {
        let swing = (factors.iter().map(|&f| f.max(0)).sum(), factors.iter().map(|&f| f.min(0)).sum());
        Self { base, factors, constant, is_equation, swing }
    }

    fn total(&self, (high, low): Carried) -> i64 {
        high + low + self.constant
    }
}

impl Reader for Compared {
    type Memory = Carried;

    fn start(&self) -> Carried {
        (0, 0)
    }

    fn read(&self, &carried: &Carried, track: usize, digit: u8) -> Reached<Carried> {
        let (high, low) = if track == 0 { shifted(self.base, carried) } else { carried };
        let high = high + self.factors[track] * i64::from(digit);
        if track + 1 < self.factors.len() {
            return Reached::Go((high, low));
        }
        // Once the sum outweighs all the factors of the other sign, no digits can turn it back.
        let other = if self.base == Base::Fibonacci { low } else { high };
        let (only_rises, only_falls) = (high.min(other) >= -self.swing.1, high.max(other) <= -self.swing.0);
        match self.total((high, low)) {
            1.. if only_rises => Reached::Settle(false),
            ..=-1 if only_falls => Reached::Settle(!self.is_equation),
            _ => Reached::Go((high, low)),
        }
    }

    fn accepts(&self, &carried: &Carried) -> bool {
        if self.is_equation { self.total(carried) == 0 } else { self.total(carried) <= 0 }
    }
}

/// A weighted sum plus a constant is a multiple of the modulus.
pub struct Divisible {
    pub base: Base,
    pub factors: Vec<i64>,
    pub constant: i64,
    pub modulus: i64,
}

impl Reader for Divisible {
    type Memory = Carried;

    fn start(&self) -> Carried {
        (0, 0)
    }

    fn read(&self, &carried: &Carried, track: usize, digit: u8) -> Reached<Carried> {
        let (high, low) = if track == 0 { shifted(self.base, carried) } else { carried };
        Reached::Go(((high + self.factors[track] * i64::from(digit)).rem_euclid(self.modulus), low))
    }

    fn accepts(&self, &(high, low): &Carried) -> bool {
        (high + low + self.constant) % self.modulus == 0
    }
}

/// The one number has these digits.
pub struct Exactly(pub Vec<u8>);

impl Reader for Exactly {
    /// How many of the digits have been read.
    type Memory = usize;

    fn start(&self) -> usize {
        0
    }

    fn read(&self, &matched: &usize, _: usize, digit: u8) -> Reached<usize> {
        match self.0.get(matched) {
            _ if matched == 0 && digit == 0 => Reached::Go(0),
            Some(&wanted) if wanted == digit => Reached::Go(matched + 1),
            _ => Reached::Settle(false),
        }
    }

    fn accepts(&self, &matched: &usize) -> bool {
        matched == self.0.len()
    }
}

/// Each bit of the third number is the table's entry for the bits of the first two.
pub struct Bitwise(pub [[bool; 2]; 2]);

impl Reader for Bitwise {
    /// The first digit of the letter, and then the digit that the third must be.
    type Memory = u8;

    fn start(&self) -> u8 {
        0
    }

    fn read(&self, &kept: &u8, track: usize, digit: u8) -> Reached<u8> {
        let entry = |place: u8| self.0[usize::from(kept >> place & 1)][usize::from(digit >> place & 1)];
        match track {
            0 => Reached::Go(digit),
            1 => Reached::Go((0..8).map(|place| u8::from(entry(place)) << place).sum()),
            _ if digit == kept => Reached::Go(0),
            _ => Reached::Settle(false),
        }
    }

    fn accepts(&self, _: &u8) -> bool {
        true
    }
}

/// The second number has the digits of the first, and then a 0.
pub struct Shifted;

impl Reader for Shifted {
    /// The last digit of the second number, which the first must have next.
    type Memory = u8;

    fn start(&self) -> u8 {
        0
    }

    fn read(&self, &owed: &u8, track: usize, digit: u8) -> Reached<u8> {
        if track == 0 && digit != owed { Reached::Settle(false) } else { Reached::Go(digit) }
    }

    fn accepts(&self, &owed: &u8) -> bool {
        owed == 0
    }
}

/// The one number is 0, or the weight of some place.
pub struct Weight;

impl Reader for Weight {
    /// The sum of the digits.
    type Memory = u8;

    fn start(&self) -> u8 {
        0
    }

    fn read(&self, &sum: &u8, _: usize, digit: u8) -> Reached<u8> {
        if sum + digit > 1 { Reached::Settle(false) } else { Reached::Go(sum + digit) }
    }

    fn accepts(&self, _: &u8) -> bool {
        true
    }
}
