//! `get`, `moves` and `best`.

use num_bigint::BigUint;

use crate::base::batch::Batch;
use crate::base::error::Result;
use crate::base::nimber::Statistic;
use crate::engine::context::Context;
use crate::engine::exec::loopy_moves;
use crate::engine::exec::moves::{Goal, options};
use crate::engine::plan::setting::Setting;
use crate::engine::plan::target::{
    Lookup, Part, Target, is_word_as_partition, known_columns, push_known, push_value, write_partition,
};
use crate::engine::result::rows::{Stream, limited, stream, try_stream};
use crate::engine::values::access::AccessPath;
use crate::engine::values::resolver::Values;
use crate::game::Game;
use crate::game::theory::Known;
use crate::space::notation::Notation;
use crate::space::position::Position;
use crate::syntax::ast::TypedTarget;

/// The columns of `get`.
pub fn columns(target: &Target) -> Vec<String> {
    target.columns().into_iter().chain((!target.is_loopy()).then(|| "outcome".into())).collect()
}

/// Adds the cells of `get` that follow the position's.
pub fn push_answer(known: &Known, statistic: Statistic, batch: &mut Batch) {
    push_known(batch, known, statistic);
    if !matches!(statistic, Statistic::Loopy(_)) {
        batch.word(known.outcome(statistic).letter());
    }
}

/// The one row of `get`.
pub fn row(known: Known, target: Target) -> Stream {
    stream([target], move |target, batch| {
        target.push_position(batch);
        push_answer(&known, target.statistic(), batch);
    })
}

/// The `moves` command, or the `best` command.
pub struct Moves {
    pub lookup: Lookup,
    /// For each part of the target.
    writers: Vec<OptionWriter>,
    only_winning: bool,
    limit: Option<u64>,
}

/// A part whose moves are listed.
struct Mover<'a> {
    part: &'a Part,
    access_path: &'a AccessPath,
    writer: &'a OptionWriter,
}

impl Moves {
    pub fn bind(setting: Setting, typed: &TypedTarget, only_winning: bool, limit: Option<u64>) -> Result<Self> {
        let lookup = Lookup::of(setting, typed)?;
        let writer = |(Part { game, .. }, (_, notation)): (&Part, &(_, Notation))| OptionWriter {
            game: game.clone(),
            as_partitions: is_word_as_partition(game, notation),
        };
        Ok(Self { writers: lookup.target.parts().iter().zip(typed).map(writer).collect(), lookup, only_winning, limit })
    }

    pub fn columns(&self) -> Vec<&'static str> {
        let known = known_columns(self.lookup.target.statistic());
        match self.lookup.target {
            Target::Single(_) => [&["to"], known].concat(),
            Target::Sum(_) if self.only_winning => vec!["part", "to"],
            Target::Sum(_) => [&["part", "to"], known].concat(),
        }
    }

    fn of_loopy(&self, context: &Context) -> Result<Stream> {
        let (target, only_winning, writers) = (&self.lookup.target, self.only_winning, self.writers.clone());
        let mut moves = if only_winning { loopy_moves::judged } else { loopy_moves::all }(context, target.parts())?;
        if only_winning {
            loopy_moves::report_doubts(context, &moves);
            moves.retain(|step| step.wins);
        }
        let (is_sum, statistic) = (matches!(target, Target::Sum(_)), target.statistic());
        Ok(stream(moves, move |step, batch| {
            writers[step.part].push(&step.to, if is_sum { batch.number(step.part + 1) } else { batch });
            if !(is_sum && only_winning) {
                push_known(batch, &step.known, statistic);
            }
        }))
    }

    pub fn run(&self, context: &Context) -> Result<Stream> {
        let Self { lookup: Lookup { target, access_paths }, only_winning, limit, .. } = self;
        let parts = target.parts().iter().zip(access_paths).zip(&self.writers);
        let movers: Vec<Mover> =
            parts.map(|((part, access_path), writer)| Mover { part, access_path, writer }).collect();
        let moves = match target {
            _ if target.is_loopy() => self.of_loopy(context)?,
            Target::Single(_) => moves_of_one(context, &movers[0], *only_winning, *limit)?,
            Target::Sum(_) => moves_of_sum(context, &movers, *only_winning, *limit)?,
        };
        Ok(limited(moves, *limit))
    }
}

/// Writes options in the notation in which their position was typed.
#[derive(Clone)]
struct OptionWriter {
    game: Game,
    as_partitions: bool,
}

impl OptionWriter {
    fn push(&self, option: &[Position], batch: &mut Batch) {
        let partition = option.first().filter(|_| self.as_partitions).and_then(write_partition);
        let text = partition.unwrap_or_else(|| self.game.space.write_parts(option));
        let is_word = text.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b' ');
        if is_word {
            batch.word(&text)
        } else {
            batch.text(&text)
        };
    }
}

fn moves_of_one(context: &Context, mover: &Mover, winning: bool, limit: Option<u64>) -> Result<Stream> {
    let Mover { part, access_path, writer } = *mover;
    let (writer, values) = (writer.clone(), Values::open(context, access_path, &part.position)?);
    let options = options(context, part, values, if winning { Goal::Losing } else { Goal::All }, limit)?;
    Ok(try_stream(options, move |option, batch| {
        let (to, known) = option?;
        writer.push(&to, batch);
        push_value(batch, &known);
        Ok(())
    }))
}

fn moves_of_sum(context: &Context, movers: &[Mover], winning: bool, limit: Option<u64>) -> Result<Stream> {
    let mut valued = Vec::new();
    for mover in movers {
        let mut values = Values::open(context, mover.access_path, &mover.part.position)?;
        valued.push((mover, values.exact(&mover.part.position)?, values));
    }
    let total = valued.iter().fold(BigUint::ZERO, |total, (_, value, _)| total ^ value);
    // From a lost sum no move wins, so the parts need not be searched.
    if winning && total == BigUint::ZERO {
        valued.clear();
    }
    let mut moves = Vec::new();
    for (number, (mover, value, values)) in (1u64..).zip(valued) {
        let (writer, others) = (mover.writer.clone(), value ^ &total);
        let goal = if winning { Goal::Value(others.clone()) } else { Goal::All };
        let options = options(context, mover.part, values, goal, limit)?;
        moves.push(options.map(move |option| (number, writer.clone(), others.clone(), option)));
    }
    Ok(try_stream(moves.into_iter().flatten(), move |(number, writer, others, option), batch| {
        let (to, known) = option?;
        writer.push(&to, batch.number(number));
        match known {
            _ if winning => {}
            Known::Value(value) => push_value(batch, &Known::Value(value ^ others)),
            outcome => push_value(batch, &outcome),
        }
        Ok(())
    }))
}
