//! Words of 0s and 1s, where each is a position of its own.

use std::ops::RangeInclusive;

use rand::{Rng, RngCore};

use super::Ranked;
use super::Space;
use super::bounds::Bounds;
use super::coins::Coins;
use super::field::{Field, Fields};
use super::notation::{Form, Notation, Style};
use super::order::Order;
use super::position::Position;

use super::sketch::{Hints, Sketch};
use super::walk::{Region, Step, Walk};
use crate::base::batch::Batch;
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::limits::{self, Limit};

/// Words by length and then lexicographically, from the empty one.
///
/// The coordinates are one binary number: a 1, then the letters. Past 63 letters it takes more machine words, lowest first.
#[derive(Clone, Copy, Debug)]
pub struct Words;

/// Adds the coordinates of the word with these letters.
pub fn encode(letters: impl DoubleEndedIterator<Item = bool>, coordinates: &mut impl Extend<u64>) {
    let (mut limb, mut place) = (0, 0);
    for letter in letters.rev() {
        limb |= u64::from(letter) << place;
        place += 1;
        if place == u64::BITS {
            coordinates.extend([limb]);
            (limb, place) = (0, 0);
        }
    }
    coordinates.extend([limb | 1 << place]);
}

/// The letters of the word with these coordinates.
pub fn decode(coordinates: &[u64]) -> impl Iterator<Item = bool> {
    (0..length(coordinates) as usize).rev().map(|place| coordinates[place / 64] >> (place % 64) & 1 == 1)
}

fn length(coordinates: &[u64]) -> u64 {
    coordinates
        .last()
        .map_or(0, |top| 64 * (coordinates.len() as u64 - 1) + u64::from(top.checked_ilog2().unwrap_or(0)))
}

impl Space for Words {
    fn level_field(&self) -> Field {
        Field::Length
    }

    fn level(&self, position: &[u64]) -> u64 {
        length(position)
    }

    fn first_level(&self) -> u64 {
        1
    }

    fn empty(&self) -> Option<Position> {
        Some(Position::Coins(Coins::from_letters([])))
    }

    fn dimension(&self, level: u64) -> usize {
        level as usize / 64 + 1
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::Length, Field::Popcount, Field::Value]
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        fields[Field::Length.slot()] = length(position) as i64;
        fields[Field::Popcount.slot()] = position.iter().map(|limb| i64::from(limb.count_ones())).sum::<i64>() - 1;
    }

    fn letters(&self, position: &[u64]) -> Option<Vec<u8>> {
        Some(decode(position).map(|letter| b'0' + u8::from(letter)).collect())
    }

    fn level_limit(&self) -> Limit {
        limits::FILTER_LENGTH
    }

    fn style(&self) -> Style {
        Style::Word
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        let word = match notation.form {
            Form::Plain => notation.word()?,
            Form::Bracketed if notation.items.is_empty() => Coins::from_letters([]),
            Form::Coins => notation.coins()?,
            _ => {
                let help = "write a word as `001101`, and the empty one as `[]`";
                return Err(Error::input("the positions of this game are words").with_help(help));
            }
        };
        limits::LETTERS.check(word.length)?;
        Ok(Position::Coins(word))
    }

    fn write(&self, position: &Position) -> String {
        if self.level_of(position) == 0 { "[]".into() } else { position.to_string() }
    }

    fn coordinates(&self, position: &Position) -> Vec<u64> {
        let mut letters = vec![false; self.level_of(position) as usize];
        position.coins().iter().flat_map(|word| &word.squares).for_each(|&square| letters[square as usize] = true);
        let mut coordinates = Vec::new();
        encode(letters.into_iter(), &mut coordinates);
        coordinates
    }

    fn position(&self, coordinates: &[u64]) -> Position {
        Position::Coins(Coins::from_letters(decode(coordinates)))
    }

    fn level_of(&self, position: &Position) -> u64 {
        position.coins().map_or(0, |word| word.length)
    }

    fn columns(&self) -> Vec<String> {
        ["word", "length", "popcount"].map(String::from).into()
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        let Some(word) = position.coins() else { return };
        let written = self.write(position);
        batch.push(if word.length == 0 { Cell::Text(&written) } else { Cell::Word(&written) });
        batch.number(word.length).number(word.squares.len());
    }

    fn ranked(&self) -> Option<&dyn Ranked> {
        Some(self)
    }

    fn sketch(&self, position: &Position) -> Result<Sketch> {
        Sketch::of_word(position, false)
    }

    fn hints(&self) -> Hints {
        Hints::of_words()
    }

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        bounds.upper(Field::Length)
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        let (first, last) = (bounds.low(Field::Length).max(1), top.min(bounds.high(Field::Length)));
        if first > last {
            return Ok(Box::new(Stretch { rest: RangeInclusive::new(1, 0), current: [1] }));
        }
        let too_long = |_| limits::SCAN.exceeded().with_help("this filter visits every word; narrow it");
        Ok(Box::new(Stretch { rest: 1 << first.min(63)..=self.size(last).map_err(too_long)?, current: [1] }))
    }
}

impl Ranked for Words {
    fn size(&self, level: u64) -> Result<u64> {
        limits::TABLE.check(u64::MAX >> 63u64.saturating_sub(level))
    }

    fn order(&self, _: u64) -> Result<Box<dyn Order>> {
        Ok(Box::new(Self))
    }
}

impl Order for Words {
    fn rank(&self, position: &[u64]) -> u64 {
        position[0] - 1
    }

    fn unrank_into(&self, rank: u64, position: &mut [u64]) {
        position[0] = rank + 1;
    }
}

/// The words whose one coordinate lies in a range.
#[derive(Clone)]
struct Stretch {
    rest: RangeInclusive<u64>,
    current: [u64; 1],
}

impl Region for Stretch {
    fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    fn volume(&self) -> f64 {
        if self.rest.is_empty() { 0.0 } else { (self.rest.end() - self.rest.start()) as f64 + 1.0 }
    }

    fn walk(&self) -> Box<dyn Walk> {
        Box::new(self.clone())
    }

    fn draw(&self, random: &mut dyn RngCore) -> Option<Vec<u64>> {
        (!self.rest.is_empty()).then(|| vec![random.random_range(self.rest.clone())])
    }
}

impl Walk for Stretch {
    fn step(&mut self) -> Step {
        let Some(next) = self.rest.next() else { return Step::Done };
        self.current = [next];
        Step::Found
    }

    fn position(&self) -> &[u64] {
        &self.current
    }
}
