//! What the digits of a number spell, in a base that is a radix.

use crate::automata::dfa::reader::{Reached, Reader};

/// A property of the digits of one number, or of two.
#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    /// The number is a power of the radix, whose exponent leaves this rest.
    Power {
        /// What the exponent is divided by.
        modulus: u8,
        /// What that leaves.
        rest: u8,
    },
    /// Its count of binary ones leaves this rest.
    Ones {
        /// What the count is divided by.
        modulus: u8,
        /// What that leaves.
        rest: u8,
    },
    /// The second number is the largest power of the radix that divides the first, which is not 0.
    LastPlace,
    /// It has this digit. Zeros in front do not count.
    Has(u8),
}

/// What a [`Spelling`] keeps of the digits so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    /// Whether the digit has come that it waits for: the first that is not 0, or the 1 of the second number.
    has_begun: bool,
    /// A count, or the last digit of the first number.
    number: u8,
}

impl Reader for Spelling {
    type Memory = Memory;

    fn start(&self) -> Memory {
        Memory::default()
    }

    fn read(&self, &Memory { has_begun, number }: &Memory, track: usize, digit: u8) -> Reached<Memory> {
        let (has_begun, number) = match *self {
            Self::Power { .. } | Self::LastPlace if has_begun && digit > 0 => return Reached::Settle(false),
            Self::Power { .. } if digit > 1 => return Reached::Settle(false),
            Self::Power { modulus, .. } => (has_begun || digit == 1, (number + u8::from(has_begun)) % modulus),
            Self::Ones { modulus, .. } => (false, (number + digit) % modulus),
            Self::LastPlace if track == 0 => (has_begun, digit),
            Self::LastPlace if digit > 1 || digit > number => return Reached::Settle(false),
            Self::LastPlace => (has_begun || digit == 1, 0),
            Self::Has(wanted) if digit == wanted && (has_begun || digit > 0) => return Reached::Settle(true),
            Self::Has(_) => (has_begun || digit > 0, 0),
        };
        Reached::Go(Memory { has_begun, number })
    }

    fn accepts(&self, &Memory { has_begun, number }: &Memory) -> bool {
        match *self {
            Self::Power { rest, .. } => has_begun && number == rest,
            Self::Ones { rest, .. } => number == rest,
            Self::LastPlace => has_begun,
            Self::Has(_) => false,
        }
    }
}
