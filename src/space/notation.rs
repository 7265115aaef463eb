//! Positions as people write them, and what that means in each space.

use std::fmt;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::Space;
use super::coins::Coins;
use crate::base::error::{Error, Result, Span};
use crate::base::limits::{self, Limit};
use crate::base::text::{counted, joined, quoted};

/// Digits as typed, such as `0011` or `10^18`. They stay text until their meaning is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits<'a> {
    /// The digits.
    pub text: &'a str,
    /// Where they start in the command.
    pub start: usize,
}

impl Digits<'_> {
    /// Where they stand in the command.
    pub fn span(self) -> Span {
        self.start..self.start + self.text.len()
    }

    /// The number that they spell, if it has no more digits than `most` allows.
    pub fn number(self, most: Limit) -> Result<BigUint> {
        if let Ok(small) = self.text.parse::<u64>() {
            return Ok(small.into());
        }
        let refusal = || most.exceeded().at(&self.span());
        let decimal = |text: &str| match text.trim_start_matches('0') {
            digits if digits.len() as u64 > most.most => Err(refusal()),
            digits => Ok(digits.parse::<BigUint>().unwrap_or_default()),
        };
        let Some((base, exponent)) = self.text.split_once('^') else {
            return decimal(self.text);
        };
        let base = decimal(base)?;
        let small = |exponent: &u32| base.bits().saturating_sub(1) * u64::from(*exponent) <= 4 * most.most;
        let power = base.pow(exponent.parse().ok().filter(small).ok_or_else(refusal)?);
        most.check(power.to_string().len()).map_err(|_| refusal())?;
        Ok(power)
    }

    /// The number that they spell, if `limit` allows it.
    pub fn bounded(self, limit: Limit) -> Result<u64> {
        let number = self.number(limits::DIGITS).ok().and_then(|number| number.to_u64());
        limit.check(number.unwrap_or(u64::MAX)).map_err(|error| error.at(&self.span()))
    }
}

/// How a list of digits is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Letters of a word, or piles.
    Plain,
    /// `coins 2 3 5`.
    Coins,
    /// `partition [3,2,2]`.
    Partition,
    /// `[3,2,2]`: a partition where positions are words, and otherwise piles.
    Bracketed,
    /// `n=20`: the start of a Zeckendorf game.
    Start,
}

/// A position as written, before a game gives it meaning.
#[derive(Clone, Debug)]
pub struct Notation<'a> {
    /// How to read the items.
    pub form: Form,
    /// The digits, in order.
    pub items: Vec<Digits<'a>>,
    /// Where it stands in the command.
    pub span: Span,
}

/// A position of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Position {
    /// A word.
    Coins(Coins),
    /// Piles, heaps, coordinates or counts of parts.
    Piles(Vec<BigUint>),
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coins(coins) => coins.fmt(f),
            Self::Piles(piles) if piles.is_empty() => f.write_str("0"),
            Self::Piles(piles) => f.write_str(&joined(piles, " ")),
        }
    }
}

/// Piles as machine words, where any too large for one become `u64::MAX`.
pub fn saturated(piles: &[BigUint]) -> Vec<u64> {
    piles.iter().map(|pile| pile.to_u64().unwrap_or(u64::MAX)).collect()
}

/// Machine words as piles of any size.
pub fn widened(piles: &[u64]) -> Vec<BigUint> {
    piles.iter().map(|&pile| pile.into()).collect()
}

/// Drops the zero counts at the end of a Zeckendorf position.
pub fn trim_counts<T: Zero>(counts: &mut Vec<T>) {
    counts.truncate(counts.iter().rposition(|count| !count.is_zero()).map_or(0, |last| last + 1));
}

impl Notation<'_> {
    /// The position in `space`. The caller resolves [`Form::Start`] for a game that has starts.
    pub fn position(&self, space: &Space) -> Result<Position> {
        let position = match (space, self.form) {
            (_, Form::Start) => Err(Error::input("`n=` names a start only in the Zeckendorf games")),
            (Space::Subsets, Form::Plain) => self.word().map(Position::Coins),
            (Space::Subsets, _) => self.coins().map(Position::Coins),
            (_, Form::Plain | Form::Bracketed) => self.piles(space).map(Position::Piles),
            _ => Err(Error::input("only Welter's game has coins and partitions")
                .with_help("give the piles, or `use welter`")),
        };
        position.map_err(|error| error.at(&self.span))
    }

    fn word(&self) -> Result<Coins> {
        limits::LETTERS.check(self.items.iter().map(|item| item.text.len()).sum::<usize>())?;
        for item in &self.items {
            if let Some(at) = item.text.find(|letter| letter != '0' && letter != '1') {
                let message = format!("a word has only the letters 0 and 1, not {}", quoted(&item.text[at..=at]));
                let help = "write a word as `001101`, or by its squares as `coins 2 3 5`";
                return Err(Error::input(message).at(&(item.start + at..item.start + at + 1)).with_help(help));
            }
        }
        // `3 10` is likelier to be piles typed in the wrong game than a word in groups.
        if let [_, _, ..] = self.items[..]
            && let Some(long) = self.items.iter().find(|item| item.text.len() > 1)
        {
            let help = "write the letters all together or all apart; for squares, write `coins` first";
            return Err(Error::input("a spaced word has one letter in each place").at(&long.span()).with_help(help));
        }
        if self.items.is_empty() {
            return Err(Error::input("a word has at least one letter"));
        }
        Ok(Coins::from_letters(self.items.iter().flat_map(|item| item.text.bytes()).map(|letter| letter == b'1')))
    }

    fn coins(&self) -> Result<Coins> {
        let numbers = self.items.iter().map(|item| item.bounded(limits::SQUARE));
        let mut squares = numbers.collect::<Result<Vec<u64>>>()?;
        squares.sort_unstable();
        if self.form != Form::Coins {
            squares.iter_mut().zip(0..).for_each(|(row, coins_before)| *row += coins_before);
        }
        if let Some(pair) = squares.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::input(format!("square {} holds two coins", pair[0])));
        }
        // With no coins the word is a single 0.
        let length = limits::SQUARE.check(squares.last().copied().unwrap_or(0))? + 1;
        if length > limits::LETTERS.most {
            limits::FAR_COINS.check(squares.len())?;
        }
        Ok(Coins { length, squares })
    }

    fn piles(&self, space: &Space) -> Result<Vec<BigUint>> {
        let (given, wanted) = (self.items.len(), space.dimension(0));
        if matches!(space, Space::Heap | Space::Fibonacci { .. }) && given > 0 {
            limits::TERMS.check(given)?;
        } else if given != wanted {
            let example = joined((0..wanted).map(|i| 3 + 2 * i), " ");
            let message = format!("this game has {}, not {given}", counted(wanted, "pile"));
            return Err(Error::input(message).with_help(format!("write a position as `{example}`")));
        }
        let mut piles = self.items.iter().map(|item| item.number(limits::PILE_DIGITS)).collect::<Result<Vec<_>>>()?;
        if matches!(space, Space::Fibonacci { .. }) {
            trim_counts(&mut piles);
        }
        Ok(piles)
    }
}
