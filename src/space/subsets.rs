//! The positions of Welter's game: sets of squares, written as words.

use std::ops::RangeInclusive;

use super::Ranked;
use super::Space;
use super::bounds::Bounds;
use super::coins::Coins;
use super::field::{Field, Fields, NO_FIELDS};
use super::notation::{Form, Notation, Style};
use super::order::{Identity, Order};
use super::position::Position;
use super::sketch::{Hints, Sketch};
use super::symmetry::Symmetry;
use super::walk::{ListedWalk, Region, Walk};
use super::words::Words;
use crate::base::batch::Batch;
use crate::base::error::Result;
use crate::base::limits::{self, Limit};

/// Sets of squares, ranked by their bit mask, so that 0s at the end of a word change nothing.
///
/// The coordinates are that mask and, where it matters, the length of the word.
#[derive(Clone, Copy, Debug)]
pub struct Subsets;

/// Adds the cells of a word in ASCII to its row.
#[inline]
pub fn push_word(letters: &[u8], popcount: usize, batch: &mut Batch) {
    batch.word(std::str::from_utf8(letters).unwrap_or_default()).number(letters.len()).number(popcount);
}

/// The fields of a word.
pub fn word_fields(length: u64, popcount: usize, value: u64) -> Fields {
    let mut fields = NO_FIELDS;
    fields[Field::Length.slot()] = length as i64;
    fields[Field::Popcount.slot()] = popcount as i64;
    fields[Field::Value.slot()] = value as i64;
    fields
}

impl Subsets {
    fn length(&self, position: &[u64]) -> u64 {
        position.get(1).copied().unwrap_or_else(|| self.level(position).max(1))
    }
}

impl Space for Subsets {
    fn level_field(&self) -> Field {
        Field::Length
    }

    fn level(&self, position: &[u64]) -> u64 {
        u64::from(u64::BITS - position[0].leading_zeros())
    }

    fn first_level(&self) -> u64 {
        1
    }

    fn empty(&self) -> Option<Position> {
        Some(Position::Coins(Coins::from_letters([])))
    }

    fn dimension(&self, _: u64) -> usize {
        1
    }

    fn symmetry(&self) -> Symmetry {
        Symmetry::ReverseComplement
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::Length, Field::Popcount, Field::Value]
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        fields[Field::Length.slot()] = self.length(position) as i64;
        fields[Field::Popcount.slot()] = position[0].count_ones().into();
    }

    fn fields_of(&self, position: &Position) -> Result<Fields> {
        Ok(position.coins().map_or(NO_FIELDS, |coins| word_fields(coins.length, coins.squares.len(), 0)))
    }

    fn letters(&self, position: &[u64]) -> Option<Vec<u8>> {
        Some(self.position(position).to_string().into_bytes())
    }

    fn level_limit(&self) -> Limit {
        limits::FILTER_LENGTH
    }

    fn style(&self) -> Style {
        Style::Word
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        // A partition has no zeros, so `[0,0,1,1]` is a list of letters.
        let has = |test: fn(&str) -> bool| notation.items.iter().any(|item| test(item.text));
        let is_list_of_letters =
            notation.form == Form::Bracketed && has(|item| item == "0") && !has(|item| !matches!(item, "0" | "1"));
        if notation.form == Form::Plain || is_list_of_letters { notation.word() } else { notation.coins() }
            .map(Position::Coins)
    }

    fn write(&self, position: &Position) -> String {
        Words.write(position)
    }

    fn coordinates(&self, position: &Position) -> Vec<u64> {
        let Some(coins) = position.coins() else { return vec![0] };
        let fits = coins.squares.last().is_none_or(|&last| last < u64::BITS.into());
        vec![if fits { coins.mask() } else { u64::MAX }, coins.length]
    }

    fn position(&self, coordinates: &[u64]) -> Position {
        let squares = crate::base::bits::bits(coordinates[0]).map(u64::from).collect();
        Position::Coins(Coins { length: self.length(coordinates), squares })
    }

    fn level_of(&self, position: &Position) -> u64 {
        position.coins().map_or(0, |coins| coins.length)
    }

    fn columns(&self) -> Vec<String> {
        Words.columns()
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        Words.push_row(position, batch);
    }

    fn ranked(&self) -> Option<&dyn Ranked> {
        Some(self)
    }

    fn sketch(&self, position: &Position) -> Result<Sketch> {
        Sketch::of_word(position, true)
    }

    fn hints(&self) -> Hints {
        Hints::of_words()
    }

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        bounds.upper(Field::Length)
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        let last = top.min(bounds.high(Field::Length));
        self.size(last).map_err(|_| limits::SCAN.exceeded().with_help("this filter visits every word; narrow it"))?;
        Ok(Box::new(Lengths(bounds.low(Field::Length).max(1)..=last)))
    }
}

impl Ranked for Subsets {
    fn size(&self, level: u64) -> Result<u64> {
        limits::TABLE.check(1u64.checked_shl(level.min(64) as u32).unwrap_or(u64::MAX))
    }

    fn order(&self, _: u64) -> Result<Box<dyn Order>> {
        Ok(Box::new(Identity))
    }

    fn reach(&self, position: &[u64]) -> f64 {
        let level = self.level(position);
        (0..position[0].count_ones()).map(|coin| (level - u64::from(coin)) as f64 / f64::from(coin + 1)).product()
    }
}

/// Every word of some lengths.
struct Lengths(RangeInclusive<u64>);

impl Region for Lengths {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn volume(&self) -> f64 {
        self.0.clone().map(|length| (1u64 << length) as f64).sum()
    }

    fn walk(&self) -> Box<dyn Walk> {
        // A word's first letter is the lowest bit of its mask.
        let words =
            |length: u64| (0..1u64 << length).map(move |word| vec![word.reverse_bits() >> (64 - length), length]);
        ListedWalk::boxed(self.0.clone().flat_map(words))
    }
}
