//! Kinds of position: their order in a table, their fields, and how they are walked and written.
//!
//! One invariant carries the design: a position's rank depends on no bound. A table is then a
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
mod gallop;
pub mod heap;
mod linear;
mod linear_walk;
pub mod notation;
pub mod order;
pub mod partitions;
mod parts;
pub mod piles;
pub mod position;
pub mod rank;
pub mod subsets;
pub mod symmetry;
pub mod tuple_bounds;
pub mod tuple_walk;
pub mod walk;
pub mod words;

use std::fmt::Debug;

pub use gallop::last_true;
pub use parts::{fibonacci, fibonacci_parts};

use crate::base::batch::Batch;
use crate::base::error::{Error, Result};
use crate::base::limits::{self, Limit};
use crate::base::text::joined;
use bounds::Bounds;
use field::{Field, Fields, NO_FIELDS};
use notation::{Notation, Style};
use order::Order;
use position::{Position, saturated, widened};
use symmetry::Symmetry;
use walk::Region;

/// The positions of a game. Nothing outside this folder asks which space it has.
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

    /// Whether every move stays within its level.
    fn has_closed_levels(&self) -> bool {
        false
    }

    /// How many coordinates the positions up to `level` need.
    fn dimension(&self, level: u64) -> usize;

    /// The number of ranks up to and including `level`, if a table can have that many.
    fn size(&self, level: u64) -> Result<u64>;

    /// The order of the positions up to `level`, for which [`Space::size`] has succeeded.
    fn order(&self, level: u64) -> Result<Box<dyn Order>>;

    /// The highest level that lies wholly within the first `size` ranks.
    fn complete_level(&self, size: u64) -> Option<u64> {
        let fits = |level| self.size(level).is_ok_and(|needed| needed <= size);
        fits(0).then(|| last_true(0, limits::TABLE.most, fits))
    }

    /// The rearrangements that every game on this space allows.
    fn symmetry(&self) -> Symmetry {
        Symmetry::NONE
    }

    /// Gives the positions that share a rank the same coordinates.
    fn canonical(&self, _position: &mut [u64]) {}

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

    /// The highest level that a filter may reach.
    fn level_limit(&self) -> Limit {
        limits::FILTER_LEVEL
    }

    /// The highest level that can have rows, if the bounds leave finitely many.
    fn top_level(&self, bounds: &Bounds) -> Option<u64>;

    /// The positions within the bounds, none above the level `top`.
    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>>;

    /// How positions are written in files and drawn in figures.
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
