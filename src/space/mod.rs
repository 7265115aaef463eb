//! Kinds of position: their order in a table, their fields, and how they are walked and written.
//!
//! A [`Space`] reads, writes and measures positions, which is all that a search needs. One that is also [`Ranked`]
//! has tables, and there one invariant carries the design: a position's rank depends on no bound. A table is then a
//! prefix of one endless array. Most options rank below their position; the rest are searched.
//!
//! Tables, walks and rules hold a position as its *coordinates*, a few machine words. A
//! [`Position`] is the same at any size, as users type it and theorems take it.

pub mod bounds;
pub mod coins;
pub mod confined;
pub mod declared;
pub mod fibonacci;
pub mod field;
pub mod graphs;
pub mod heap;
pub mod key;
mod linear;
mod linear_walk;
pub mod notation;
pub mod numbers;
pub mod order;
pub mod partitions;
pub mod piles;
pub mod position;
pub mod rank;
pub mod sketch;
pub mod subsets;
pub mod symmetry;
pub mod tuple_bounds;
pub mod tuple_walk;
pub mod walk;
pub mod words;

use std::fmt::Debug;

pub use numbers::{fibonacci_parts, last_true};

use crate::base::batch::Batch;
use crate::base::error::{Error, Result};
use crate::base::limits::{self, Limit};
use crate::base::text::joined;
use crate::space::sketch::{Hints, Sketch};
use bounds::Bounds;
use field::{Field, Fields, NO_FIELDS};
use notation::{Notation, Style};
use order::Order;
use position::{Position, saturated, widened};
use symmetry::Symmetry;
use walk::Region;

/// The positions of a game.
pub trait Space: Debug + Send + Sync {
    /// The field that a table grows along.
    fn level_field(&self) -> Field;

    /// The level of a position, or `u64::MAX` if it is beyond that.
    fn level(&self, position: &[u64]) -> u64;

    /// The first level that has rows.
    fn first_level(&self) -> u64 {
        0
    }

    /// The position below the first level, if there is one. It has a row only where a filter names 0.
    fn empty(&self) -> Option<Position> {
        None
    }

    /// Whether so many coordinates as a position has are those of one.
    fn contains(&self, _position: &[u64]) -> bool {
        true
    }

    /// Its order, if it has one.
    fn ranked(&self) -> Option<&dyn Ranked> {
        None
    }

    /// The highest level that can have rows, if the bounds leave finitely many.
    fn top_level(&self, _bounds: &Bounds) -> Option<u64> {
        None
    }

    /// The positions within the bounds, none above the level `top`.
    fn region(&self, _bounds: &Bounds, _top: u64) -> Result<Box<dyn Region>> {
        Err(unordered())
    }

    /// The number of piles in a position, if that is fixed and they are its coordinates. One heap is one pile.
    fn piles(&self) -> Option<usize> {
        None
    }

    /// How many coordinates the positions up to `level` need.
    fn dimension(&self, level: u64) -> usize;

    /// Gives coordinates as many zeros at their end as the rules take them with.
    fn pad(&self, position: &mut Vec<u64>) {
        // The level can be read only once the least number of coordinates is there.
        position.resize(position.len().max(self.dimension(0)), 0);
        position.resize(self.dimension(self.level(position)), 0);
    }

    /// The rearrangements that every game on this space allows.
    fn symmetry(&self) -> Symmetry {
        Symmetry::NONE
    }

    /// Gives the same coordinates to all the ways to write one position.
    fn canonical(&self, _position: &mut Vec<u64>) {}

    /// The bytes under which a position is stored by itself, given its canonical coordinates. Zeros at their end do not count.
    fn key(&self, position: &[u64]) -> Vec<u8> {
        let length = position.iter().rposition(|&coordinate| coordinate != 0).map_or(0, |last| last + 1);
        key::encode(position[..length].iter().copied())
    }

    /// The coordinates of the position with this key, if there is one.
    fn at_key(&self, key: &[u8]) -> Option<Vec<u64>> {
        let mut position = key::decode(key)?;
        position.resize(position.len().max(self.dimension(0)), 0);
        (self.piles().is_none_or(|piles| piles == position.len()) && self.contains(&position)).then_some(position)
    }

    /// The fields that a filter may name, with the value last.
    fn fields(&self) -> Vec<Field>;

    /// The further names that a definition gave to fields.
    fn declared_fields(&self) -> Vec<(String, Field)> {
        Vec::new()
    }

    /// The field that `n` stands for, where papers call one so.
    fn field_n(&self) -> Option<Field> {
        None
    }

    /// Fills every field of a position but the value.
    fn measure(&self, position: &[u64], fields: &mut Fields);

    /// The same for a position of any size.
    fn fields_of(&self, position: &Position) -> Result<Fields> {
        let mut fields = NO_FIELDS;
        self.measure(&self.coordinates(position), &mut fields);
        if fields.contains(&i64::MAX) {
            return Err(Error::limit("overflow: a pile is past the limit of a 64-bit integer in `where` and `by`"));
        }
        Ok(fields)
    }

    /// The letters of a position in ASCII, where positions are words.
    fn letters(&self, _position: &[u64]) -> Option<Vec<u8>> {
        None
    }

    /// Whether its positions have letters.
    fn has_letters(&self) -> bool {
        self.fields().contains(&Field::Length)
    }

    /// The highest level that a filter may reach.
    fn level_limit(&self) -> Limit {
        limits::FILTER_LEVEL
    }

    /// What the picture of a position shows.
    fn sketch(&self, position: &Position) -> Result<Sketch> {
        Ok(Sketch::of_piles(position, |place| Field::Pile(place).to_string()))
    }

    /// What commands do or suggest where the user says nothing.
    fn hints(&self) -> Hints;

    /// How files write its positions.
    fn style(&self) -> Style;

    /// The position that `notation` means here.
    fn read(&self, notation: &Notation) -> Result<Position>;

    /// The position as a user would type it.
    fn write(&self, position: &Position) -> String {
        position.to_string()
    }

    /// The coordinates of a position, where any too large for a machine word become `u64::MAX`.
    fn coordinates(&self, position: &Position) -> Vec<u64> {
        saturated(position.piles())
    }

    /// The position with these coordinates.
    fn position(&self, coordinates: &[u64]) -> Position {
        Position::Piles(widened(coordinates))
    }

    /// The same for an option of `position`, in the terms in which that was typed.
    fn option_of(&self, _position: &Position, option: &[u64]) -> Position {
        self.position(option)
    }

    /// The level that a table must reach to hold a position.
    fn level_of(&self, position: &Position) -> u64 {
        self.level(&self.coordinates(position))
    }

    /// The separate games that a position as typed stands for: itself, unless it may be several heaps.
    fn parts(&self, position: &Position) -> Vec<Position> {
        vec![position.clone()]
    }

    /// Positions that stand side by side, as a user would type them. None at all is the end of play.
    fn write_parts(&self, parts: &[Position]) -> String {
        joined(parts.iter().map(|part| self.write(part)), " + ")
    }

    /// The columns of a position's row, before the value.
    fn columns(&self) -> Vec<String>;

    /// Adds those cells of a position's row.
    fn push_row(&self, position: &Position, batch: &mut Batch);

    /// The same from coordinates. A space overrides it only to be quicker.
    fn push_coordinates(&self, position: &[u64], batch: &mut Batch) {
        self.push_row(&self.position(position), batch);
    }
}

fn unordered() -> Error {
    Error::limit("impossible, as the positions of this game have no order")
}

/// A space whose positions have an order, so that a table can hold their values.
pub trait Ranked: Space {
    /// The number of ranks up to and including `level`, if a table can have that many.
    fn size(&self, level: u64) -> Result<u64>;

    /// The order of the positions up to `level`, for which [`Ranked::size`] has succeeded.
    fn order(&self, level: u64) -> Result<Box<dyn Order>>;

    /// The highest level that lies wholly within the first `size` ranks.
    fn complete_level(&self, size: u64) -> Option<u64> {
        let fits = |level| self.size(level).is_ok_and(|needed| needed <= size);
        fits(0).then(|| last_true(0, limits::TABLE.most, fits))
    }

    /// Whether every move stays within its level.
    fn has_closed_levels(&self) -> bool {
        false
    }

    /// Roughly how many positions play can reach from this one, if moves only take away.
    fn reach(&self, position: &[u64]) -> f64 {
        position.iter().map(|&pile| pile as f64 + 1.0).product()
    }
}

/// The methods of [`Ranked`] for any space. Without ranks, no table holds a position.
impl dyn Space + '_ {
    fn require_ranks(&self) -> Result<&dyn Ranked> {
        self.ranked().ok_or_else(unordered)
    }

    /// As [`Ranked::size`].
    pub fn size(&self, level: u64) -> Result<u64> {
        self.require_ranks()?.size(level)
    }

    /// As [`Ranked::order`].
    pub fn order(&self, level: u64) -> Result<Box<dyn Order>> {
        self.require_ranks()?.order(level)
    }

    /// As [`Ranked::complete_level`].
    pub fn complete_level(&self, size: u64) -> Option<u64> {
        self.ranked()?.complete_level(size)
    }
}
