//! Positions as people write them.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::coins::Coins;
use crate::base::error::{Error, Result, Span};
use crate::base::limits::{self, Limit};
use crate::base::text::{counted, joined, quoted};

/// Digits as typed, such as `0011`, `10^18` or `2^20+1`. They stay text until their meaning is known.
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
        if self.text.contains(['_', 'e', 'E']) || self.text.contains("**") {
            let plain = self.text.replace('_', "").replace("**", "^").replace(['e', 'E'], "*10^");
            return Digits { text: &plain, ..self }.number(most).map_err(|error| error.moved_to(&self.span()));
        }
        if self.text.contains(['+', '-', '*']) {
            return self.arithmetic(most);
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

    /// Sums and differences of products.
    fn arithmetic(self, most: Limit) -> Result<BigUint> {
        let within_limit = |bits: u64| most.check(bits * 3 / 10).map_err(|error| error.at(&self.span()));
        let (mut sum, mut is_subtracted) = (BigInt::ZERO, false);
        for term in self.text.split_inclusive(['+', '-']) {
            let mut product = BigInt::from(if is_subtracted { -1 } else { 1 });
            for factor in term.trim_end_matches(['+', '-']).split('*') {
                let number = Digits { text: factor.trim(), ..self }.number(most);
                product *= BigInt::from(number.map_err(|error| error.moved_to(&self.span()))?);
                within_limit(product.bits())?;
            }
            (sum, is_subtracted) = (sum + product, term.ends_with('-'));
        }
        sum.to_biguint().ok_or_else(|| Error::input("this comes to a negative number").at(&self.span()))
    }

    /// The number that they spell, if `limit` allows it.
    pub fn bounded(self, limit: Limit) -> Result<u64> {
        let number = self.number(limits::DIGITS).ok().and_then(|number| number.to_u64());
        limit.check(number.unwrap_or(u64::MAX)).map_err(|error| error.at(&self.span()))
    }
}

/// The refusal of numbers such as `1,000`.
pub fn ambiguous_commas() -> Error {
    Error::input("this is ambiguous: a comma may mark thousands, or stand between two numbers")
        .with_help("write one number as `1000`, and two as `1 0`")
}

/// How a list of digits is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Letters of a word, or piles.
    Plain,
    /// `1,234`: two piles, unless the game could take it for one number too.
    Grouped,
    /// `coins 2 3 5`.
    Coins,
    /// `partition [3,2,2]`.
    Partition,
    /// `[3,2,2]`: a partition where positions are words, and otherwise piles.
    Bracketed,
    /// `n=20`: the start of a Zeckendorf game.
    Start,
    /// `grid(3,4)` or `board "x.o"`. The one item is its whole text.
    Graph,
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

/// How the positions of a space are written in files and drawn in figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A word of 0s and 1s.
    Word,
    /// One heap, or several side by side.
    Heaps,
    /// So many piles.
    Piles(usize),
    /// The counts of the parts 1, 2, 3, 5, ...
    Counts,
    /// The parts of a partition.
    Partition,
    /// A graph, in graph6.
    Graph,
}

impl Notation<'_> {
    /// The items as piles of any size.
    pub fn piles(&self) -> Result<Vec<BigUint>> {
        if matches!(self.form, Form::Coins | Form::Partition) {
            let help = "give the piles, or `use welter`";
            return Err(Error::input("only Welter's game has coins and partitions").with_help(help));
        }
        self.items.iter().map(|item| item.number(limits::PILE_DIGITS)).collect()
    }

    /// The items as exactly `count` piles.
    pub fn exact_piles(&self, count: usize) -> Result<Vec<BigUint>> {
        let piles = self.piles()?;
        if piles.len() != count {
            let example = joined((0..count).map(|i| 3 + 2 * i), " ");
            let message = format!("this game has {}, not {}", counted(count, "pile"), piles.len());
            return Err(Error::input(message).with_help(format!("write a position as `{example}`")));
        }
        Ok(piles)
    }

    /// The items as one pile or more.
    pub fn some_piles(&self) -> Result<Vec<BigUint>> {
        self.exact_piles(limits::TERMS.check(self.items.len().max(1))? as usize)
    }

    /// The items as the letters of a word.
    pub fn word(&self) -> Result<Coins> {
        limits::LETTERS.check(self.items.iter().map(|item| item.text.len()).sum::<usize>())?;
        for item in &self.items {
            if let Some(at) = item.text.bytes().position(|letter| letter | 1 != b'1') {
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

    /// The items as the squares of coins, or the rows of their partition.
    pub fn coins(&self) -> Result<Coins> {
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
}
