//! `value(…)` and `value[GAME]` in expressions: the values of other positions, and of other games.

use std::cell::RefCell;

use super::resolver::Values;
use crate::base::error::{Error, Result};
use crate::base::text::joined;
use crate::engine::catalog::games;
use crate::engine::context::Context;
use crate::expr::arithmetic::Fault;
use crate::game::Game;
use crate::select::computed::{Computed, Outside, piles_of};
use crate::select::matches::value_field;
use crate::space::notation::{Digits, Form, Notation};
use crate::space::position::Position;
use crate::syntax::parse_target;

/// The games that some expressions look into, with their values as far as they have been needed.
#[derive(Clone)]
pub struct Lookups {
    /// The game in use first, under no name.
    games: Vec<Consulted>,
    looks_up: bool,
}

#[derive(Clone)]
struct Consulted {
    name: Option<String>,
    game: Game,
    /// How many numbers make a position, where they are its coordinates as they stand.
    width: Option<usize>,
    values: RefCell<Option<Values>>,
}

impl Consulted {
    fn new(name: Option<String>, game: Game) -> Self {
        Self { name, width: game.space.piles(), game, values: RefCell::default() }
    }

    fn value_of(&self, context: &Context, position: &Position) -> Result<i64> {
        let mut values = Values::around(context, &self.game, position)?;
        let value = value_field(values.exact(position)?);
        self.values.replace(Some(values));
        value
    }

    /// The value of the position that some numbers spell.
    fn value_at(&self, context: &Context, numbers: &[u64]) -> Result<i64> {
        if let Some(values) = &mut *self.values.borrow_mut()
            && self.width == Some(numbers.len())
            && values.table_level() >= Some(self.game.space.level(numbers))
            && self.game.is_on_board(numbers)
            && let Some(value) = values.value(numbers)?
        {
            return value_field(value);
        }
        let texts: Vec<String> = numbers.iter().map(u64::to_string).collect();
        let items = texts.iter().map(|text| Digits { text, start: 0 }).collect();
        self.value_of(context, &self.game.position(&Notation { form: Form::Plain, items, span: 0..0 })?)
    }

    /// The value of a position of another game, as it would be typed.
    fn value_as_typed(&self, context: &Context, text: &str) -> Result<i64> {
        self.value_of(context, &self.game.position(&parse_target(text)?[0].1)?)
    }
}

/// A position as `position` gives it.
fn numbers_of(game: &Game, position: &Position) -> Result<Vec<i64>> {
    let coordinates = game.space.coordinates(position);
    match game.space.letters(&coordinates) {
        _ if game.is_on_graphs() => Ok(coordinates.into_iter().map(u64::cast_signed).collect()),
        Some(letters) => Ok(letters.into_iter().map(|letter| (letter == b'1').into()).collect()),
        None => position.piles().iter().map(|pile| pile.try_into().map_err(|_| Fault::Overflow.into())).collect(),
    }
}

impl Lookups {
    /// Finds the games that the expressions name.
    pub fn bind<'a>(context: &Context, game: &Game, expressions: impl Iterator<Item = &'a Computed>) -> Result<Self> {
        let mut games = vec![Consulted::new(None, game.clone())];
        let expressions: Vec<&Computed> = expressions.collect();
        for (name, span) in expressions.iter().flat_map(|computed| &computed.mentions.games) {
            let other = games::named(context, name).map_err(|error| error.moved_to(span))?;
            games.push(Consulted::new(Some(name.clone()), other));
        }
        Ok(Self { games, looks_up: expressions.iter().any(|computed| computed.looks_up) })
    }

    /// The games whose values may be looked up.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().filter(|_| self.looks_up).map(|consulted| &consulted.game)
    }

    /// Evaluates expressions at one row, whose position `row` gives.
    #[inline]
    pub fn at<T>(&self, context: &Context, row: &dyn Fn() -> Position, evaluate: impl FnOnce(&Outside) -> T) -> T {
        let lookup = |name: Option<&str>, position: Option<&[i64]>, fields: &[i64]| {
            self.value(context, name, position, fields, row)
        };
        let position = || numbers_of(&self.games[0].game, &row());
        evaluate(&Outside { lookup: Some(&lookup), position: Some(&position), control: context.control() })
    }

    fn value(
        &self,
        context: &Context,
        name: Option<&str>,
        position: Option<&[i64]>,
        fields: &[i64],
        row: &dyn Fn() -> Position,
    ) -> Result<i64> {
        let own = &self.games[0];
        let consulted = self.games.iter().find(|consulted| consulted.name.as_deref() == name).unwrap_or(own);
        let about = |position: String| format!("the value of {position} in {}", consulted.game);
        let numbers: Vec<u64> = match (position, own.width) {
            (Some(numbers), _) if numbers.iter().any(|&number| number < 0) => {
                let error = Error::input("a position has no negative number");
                let help = "guard it, as in `x1>0 implies value(x1-1, x2) != value`";
                return Err(error.within(about(joined(numbers, " "))).with_help(help));
            }
            (Some(numbers), _) => numbers.iter().map(|&number| number as u64).collect(),
            // The fields may be those of a symmetric image of the row.
            (None, Some(width)) => piles_of(fields)[..width].to_vec(),
            (None, None) => {
                let text = own.game.space.write(&row());
                return consulted.value_as_typed(context, &text).map_err(|error| error.within(about(text)));
            }
        };
        consulted.value_at(context, &numbers).map_err(|error| error.within(about(joined(&numbers, " "))))
    }
}
