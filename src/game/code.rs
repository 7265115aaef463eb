//! The octal code of a take-and-break game.

use super::options::{Flow, GO_ON, Visit};
use crate::base::error::{Error, Result};
use crate::base::limits;

/// The bit of a digit that allows leaving nothing.
pub const CLEARS: u8 = 1;
/// The bit that allows leaving one heap.
pub const SHRINKS: u8 = 2;
/// The bit that allows leaving two heaps.
pub const SPLITS: u8 = 4;

/// The moves of a take-and-break game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// Digit `j` governs taking `j` tokens. The last is not 0, unless it is the only one.
    pub digits: Vec<u8>,
    /// Whether the two heaps must differ, as in Grundy's game. No period theorem covers that.
    pub unequal: bool,
}

impl Code {
    /// Reads a code such as `0.137`.
    pub fn parse(text: &str) -> Result<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let first = match whole {
            "" | "0" => 0,
            "4" => SPLITS,
            _ => return Err(Error::input("the digit before the point of an octal code must be 0 or 4")),
        };
        if let Some(bad) = fraction.chars().find(|digit| !digit.is_digit(8)) {
            return Err(Error::input(format!("the digits of an octal code run from 0 to 7, not {bad}")));
        }
        let fraction = fraction.trim_end_matches('0');
        limits::OCTAL_DIGITS.check(fraction.len())?;
        if first == 0 && fraction.is_empty() {
            return Err(Error::input("an octal code needs a digit other than 0, or it allows no move"));
        }
        Ok(Self {
            digits: [first].into_iter().chain(fraction.bytes().map(|digit| digit - b'0')).collect(),
            unequal: false,
        })
    }

    /// The amounts whose digit has `bit`.
    pub fn takes(&self, bit: u8) -> impl Iterator<Item = usize> {
        (0..self.digits.len()).filter(move |&taken| self.digits[taken] & bit != 0)
    }

    /// Whether some move leaves two heaps.
    pub fn splits(&self) -> bool {
        self.takes(SPLITS).next().is_some()
    }

    /// The largest that the smaller heap can be when `left` tokens are split.
    pub fn smaller_heap(&self, left: u64) -> u64 {
        left.saturating_sub(u64::from(self.unequal)) / 2
    }

    /// Visits the options of one heap. Leaving nothing is the heap 0.
    pub fn options(&self, heap: u64, visit: &mut Visit) -> Flow {
        for (&digit, left) in self.digits.iter().zip((0..=heap).rev()) {
            if digit & if left == 0 { CLEARS } else { SHRINKS } != 0 {
                visit(&[&[left]])?;
            }
            if digit & SPLITS != 0 {
                (1..=self.smaller_heap(left)).try_for_each(|smaller| visit(&[&[smaller], &[left - smaller]]))?;
            }
        }
        GO_ON
    }
}
