//! What `get`, `moves` and `show` are about: a position, or a sum of positions from different games.

use std::fmt;

use num_bigint::BigUint;

use super::setting::Setting;
use crate::base::batch::Batch;
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::nimber::Statistic;
use crate::base::text::joined;
use crate::engine::catalog::games;
use crate::engine::context::Context;
use crate::engine::values::access::AccessPath;
use crate::engine::values::resolver::Values;
use crate::game::Game;
use crate::game::theory::Known;

use crate::space::notation::{Form, Notation};
use crate::space::position::Position;
use crate::syntax::ast::TypedTarget;

/// A position in its game.
#[derive(Clone, Debug)]
pub struct Part {
    pub game: Game,
    pub position: Position,
}

/// What a command is about.
#[derive(Clone, Debug)]
pub enum Target {
    /// A position in the game in use.
    Single(Part),
    /// Positions side by side, of which a move changes one.
    Sum(Vec<Part>),
}

/// The columns of a game's rows.
pub fn row_columns(game: &Game) -> Vec<String> {
    let mut columns = game.space.columns();
    columns.extend(known_columns(game.statistic).iter().map(|&column| column.into()));
    columns
}

/// The columns that say what is known of a position.
pub fn known_columns(statistic: Statistic) -> &'static [&'static str] {
    if let Statistic::Loopy(_) = statistic { &["value", "exits", "outcome"] } else { &["value"] }
}

/// Adds the cells of those.
pub fn push_known(batch: &mut Batch, known: &Known, statistic: Statistic) {
    push_value(batch, known);
    if let Statistic::Loopy(_) = statistic {
        match known {
            Known::Infinite(exits) => batch.text(&format!("[{}]", joined(exits, ","))),
            _ => batch.push(Cell::Empty),
        }
        .text(known.outcome(statistic).letter());
    }
}

/// Adds a value, or an empty cell if only the outcome is known.
pub fn push_value(batch: &mut Batch, known: &Known) {
    match known {
        Known::Value(value) => batch.big(value),
        Known::Outcome(_) | Known::Infinite(_) => batch.push(Cell::Empty),
    };
}

/// Says that `2^20+1` is two games and not one number, where a reader could take it for either.
pub fn note_arithmetic(context: &Context, game: &Game, typed: &TypedTarget) {
    let is_bare_number = |(term, notation): &(Option<_>, Notation)| {
        term.is_none() && notation.form == Form::Plain && notation.items.len() == 1
    };
    let is_tight = typed.windows(2).any(|pair| pair[0].1.span.end + 1 == pair[1].1.span.start);
    let has_power = typed.iter().flat_map(|(_, notation)| &notation.items).any(|item| item.text.contains('^'));
    if typed.len() > 1 && typed.iter().all(is_bare_number) && game.is_one_heap() && (is_tight || has_power) {
        context
            .control()
            .note("`+` sets games side by side; for one heap, put the arithmetic in brackets, as in `(2^20+1)`");
    }
}

impl Target {
    /// Gives a typed target its meaning, with `game` for the parts that name none.
    pub fn bind(context: &Context, game: &Game, typed: &TypedTarget) -> Result<Self> {
        if let [(None, notation)] = &typed[..] {
            return Ok(Self::Single(Part { game: game.clone(), position: game.position(notation)? }));
        }
        let mut parts = Vec::new();
        for (term, notation) in typed {
            let game = term.as_ref().map_or_else(|| Ok(game.clone()), |term| games::resolve(context, term))?;
            let span = term.as_ref().map_or(&notation.span, |term| &term.span);
            game.require_additive("part in a sum").map_err(|error| error.at(span))?;
            parts.push(Part { position: game.position(notation)?, game });
        }
        Ok(Self::Sum(parts))
    }

    pub fn parts(&self) -> &[Part] {
        match self {
            Self::Single(part) => std::slice::from_ref(part),
            Self::Sum(parts) => parts,
        }
    }

    /// The columns of its row.
    pub fn columns(&self) -> Vec<String> {
        match self {
            Self::Single(part) => row_columns(&part.game),
            Self::Sum(_) => {
                ["position"].iter().chain(known_columns(self.statistic())).map(|&column| column.into()).collect()
            }
        }
    }

    /// What its value stands for.
    pub fn statistic(&self) -> Statistic {
        match self {
            Self::Single(part) => part.game.statistic,
            Self::Sum(_) if self.is_loopy() => Statistic::Loopy(&Statistic::Grundy),
            Self::Sum(_) => Statistic::Grundy,
        }
    }

    /// Whether play in some part may go on for ever.
    pub fn is_loopy(&self) -> bool {
        self.parts().iter().any(|part| part.game.is_loopy())
    }

    /// Plans where the value of each part comes from.
    fn access_paths(&self, context: &Context) -> Result<Vec<AccessPath>> {
        self.parts().iter().map(|part| AccessPath::around(context, &part.game, &part.position)).collect()
    }

    fn evaluate_by(&self, context: &Context, access_paths: &[AccessPath]) -> Result<Known> {
        let mut sum = Known::Value(BigUint::ZERO);
        for (part, access_path) in self.parts().iter().zip(access_paths) {
            let mut values = Values::open(context, access_path, &part.position)?;
            if let Self::Single(_) = self {
                return values.known(&part.position);
            }
            sum = sum.plus(values.summand(&part.position)?);
        }
        Ok(sum)
    }

    /// Plans and evaluates at once, for positions that turn up while a command runs.
    pub fn evaluate(&self, context: &Context) -> Result<Known> {
        self.evaluate_by(context, &self.access_paths(context)?)
    }

    /// Adds the cells of its row.
    pub fn push_row(&self, known: &Known, batch: &mut Batch) {
        self.push_position(batch);
        push_known(batch, known, self.statistic());
    }

    /// Adds those that say what it is.
    pub fn push_position(&self, batch: &mut Batch) {
        match self {
            Self::Single(part) => part.game.space.push_row(&part.position, batch),
            Self::Sum(_) => {
                batch.text(&self.to_string());
            }
        }
    }
}

/// A target, with a plan for the values of each of its parts.
pub struct Lookup {
    pub target: Target,
    pub access_paths: Vec<AccessPath>,
}

impl Lookup {
    pub fn plan(context: &Context, target: Target) -> Result<Self> {
        Ok(Self { access_paths: target.access_paths(context)?, target })
    }

    /// The same for a target as it was typed.
    pub fn of(Setting { context, game, .. }: Setting, typed: &TypedTarget) -> Result<Self> {
        Self::plan(context, Target::bind(context, game, typed)?)
    }

    /// What is known of the target.
    pub fn evaluate(&self, context: &Context) -> Result<Known> {
        self.target.evaluate_by(context, &self.access_paths)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |part: &Part| part.game.space.write(&part.position);
        match self {
            Self::Single(part) => f.write_str(&written(part)),
            Self::Sum(parts) => {
                f.write_str(&joined(parts.iter().map(|part| format!("{}: {}", part.game, written(part))), " + "))
            }
        }
    }
}

/// Whether this is written as a partition. In brackets, numbers with a 0 among them are none.
pub fn is_partition(notation: &Notation) -> bool {
    let is_zero = |text: &str| text.bytes().all(|digit| digit == b'0');
    notation.form == Form::Partition
        || notation.form == Form::Bracketed && !notation.items.iter().any(|item| is_zero(item.text))
}

/// Whether a game's words are coins on a strip, which stand for a partition whatever the strip's length.
pub fn has_partitions(game: &Game) -> bool {
    let empty = Notation { form: Form::Partition, items: Vec::new(), span: 0..0 };
    game.space.read(&empty).is_ok_and(|position| position.coins().is_some())
}

/// Whether the game reads this partition as a word.
pub fn is_word_as_partition(game: &Game, notation: &Notation) -> bool {
    is_partition(notation) && has_partitions(game)
}

/// The partition that a word stands for.
pub fn write_partition(word: &Position) -> Option<String> {
    Some(format!("[{}]", joined(word.coins()?.partition(), ",")))
}
