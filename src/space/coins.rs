//! A position of Welter's game.

use std::fmt;

use crate::base::limits;
use crate::base::text::joined;

/// Coins on a strip of squares; as a word, a 1 for each coin and a 0 for each empty square.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coins {
    /// The number of squares.
    pub length: u64,
    /// The squares that hold a coin, counted from 0, in ascending order.
    pub squares: Vec<u64>,
}

impl Coins {
    /// From letters, where `true` is a coin.
    pub fn from_letters(letters: impl IntoIterator<Item = bool>) -> Self {
        let (mut squares, mut length) = (Vec::with_capacity(32), 0);
        for letter in letters {
            // Letters are as good as random, so a branch on each would mostly be guessed wrong.
            squares.push(length);
            squares.truncate(squares.len() - usize::from(!letter));
            length += 1;
        }
        Self { length, squares }
    }

    /// From the letters `0` and `1`.
    pub fn from_ascii(letters: &[u8]) -> Self {
        Self::from_letters(letters.iter().map(|&letter| letter == b'1'))
    }

    /// The rank in a table. The strip has at most 64 squares.
    pub fn mask(&self) -> u64 {
        self.squares.iter().fold(0, |mask, square| mask | 1 << square)
    }

    /// The position after the coin on `from` has moved to the lower square `to`.
    pub fn moved(&self, from: u64, to: u64) -> Self {
        let mut squares = self.squares.clone();
        let place = |square| squares.partition_point(|&other| other < square);
        let (first, last) = (place(to), place(from));
        squares[first..=last].rotate_right(1);
        squares[first] = to;
        Self { length: self.length, squares }
    }

    /// The rows of the Young diagram, longest first: the 0s to the left of each 1.
    pub fn partition(&self) -> Vec<u64> {
        let rows = self.squares.iter().enumerate().map(|(before, square)| square - before as u64);
        rows.rev().filter(|&row| row > 0).collect()
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.length > limits::LETTERS.most {
            return write!(f, "coins {}", joined(&self.squares, " "));
        }
        let mut word = vec![b'0'; self.length as usize];
        for &square in &self.squares {
            word[square as usize] = b'1';
        }
        f.write_str(std::str::from_utf8(&word).map_err(|_| fmt::Error)?)
    }
}
