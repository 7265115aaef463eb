//! The row of the empty partition or word, which comes before all others where a filter names 0.

use num_bigint::BigUint;
use rand_chacha::ChaCha12Rng;

use super::loopy_rows::LoopyFilter;
use crate::base::batch::Batch;
use crate::base::error::Result;
use crate::base::random::below;
use crate::engine::context::Context;
use crate::engine::values::lookups::Lookups;
use crate::engine::values::resolver::Values;
use crate::game::Game;
use crate::select::matches::{Cursor, Groups, Listed, Matches, value_field};
use crate::select::selection::Selection;
use crate::space::field::{Field, Fields};
use crate::space::position::Position;

/// The rows of a selection, given those from the first level on.
pub fn with_empty_row(
    context: &Context,
    game: &Game,
    selection: &Selection,
    lookups: &Lookups,
    rest: Box<dyn Matches>,
) -> Result<Box<dyn Matches>> {
    let Some(position) = game.space.empty().filter(|_| selection.takes_empty_position(&*game.space)) else {
        return Ok(rest);
    };
    let value = match LoopyFilter::of(game, selection) {
        Some(loopy) => loopy.value_at(context, &game.space.coordinates(&position))?,
        None => Some(value_field(Values::around(context, game, &position)?.exact(&position)?)?),
    };
    let (Some(value), mut fields) = (value, game.space.fields_of(&position)?) else { return Ok(rest) };
    fields[Field::Value.slot()] = value;
    let value = BigUint::from(value as u64);
    let is_row = selection.intervals.iter().all(|(field, interval)| interval.contains(&fields[field.slot()].into()))
        && selection.matches_patterns(b"")
        && lookups.at(context, &|| position.clone(), |outside| -> Result<bool> {
            Ok(selection.meets_predicate(&fields, outside)? && selection.breaks_claim(&fields, outside)?)
        })?;
    Ok(if is_row { Box::new(AfterEmpty { game: game.clone(), row: (position, value), fields, rest }) } else { rest })
}

struct AfterEmpty {
    game: Game,
    row: (Position, BigUint),
    fields: Fields,
    rest: Box<dyn Matches>,
}

impl AfterEmpty {
    /// The rows of `rest`, with the empty row wherever `turns` says so. Once that ends, only `rest` is left.
    fn mixed(&self, turns: Vec<bool>, rest: Box<dyn Cursor>) -> Box<dyn Cursor> {
        let empty = Listed::boxed(self.game.space.clone(), std::iter::repeat(Ok(self.row.clone())));
        Box::new(Mixed { cursors: [rest, empty], turns: turns.into_iter(), current: 0 })
    }
}

impl Matches for AfterEmpty {
    fn rows(&self, skip: BigUint) -> Result<Box<dyn Cursor>> {
        if skip > BigUint::ZERO {
            return self.rest.rows(skip - 1u8);
        }
        Ok(self.mixed(vec![true], self.rest.rows(skip)?))
    }

    fn tally(&self, by: &[Field]) -> Result<Groups> {
        let mut groups = self.rest.tally(by)?;
        *groups.entry(by.iter().map(|field| self.fields[field.slot()]).collect()).or_default() += 1u8;
        Ok(groups)
    }

    fn sample(&self, size: u64, mut random: ChaCha12Rng) -> Result<Box<dyn Cursor>> {
        let total: BigUint = self.tally(&[])?.into_values().sum();
        let turns: Vec<bool> = (0..size).map(|_| below(&total, &mut random) == BigUint::ZERO).collect();
        let others = turns.iter().filter(|is_empty| !**is_empty).count();
        Ok(self.mixed(turns, self.rest.sample(others as u64, random)?))
    }
}

struct Mixed {
    cursors: [Box<dyn Cursor>; 2],
    /// Which of the two gives each row.
    turns: std::vec::IntoIter<bool>,
    current: usize,
}

impl Cursor for Mixed {
    fn advance(&mut self) -> Result<bool> {
        self.current = self.turns.next().map_or(0, usize::from);
        self.cursors[self.current].advance()
    }

    fn push_row(&self, batch: &mut Batch) {
        self.cursors[self.current].push_row(batch);
    }

    fn fields(&self) -> Result<Fields> {
        self.cursors[self.current].fields()
    }

    fn found(&self) -> (Position, BigUint) {
        self.cursors[self.current].found()
    }
}
