//! `quotient`, `presentation`, `genus`, and `congruent` in a one-heap game.

use std::ops::RangeInclusive;

use num_traits::ToPrimitive;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::report::Source;
use crate::base::text::joined;
use crate::engine::catalog::quotients::{Quotients, has_quotient};
use crate::engine::context::Context;
use crate::engine::plan::query::Query;
use crate::engine::result::rows::{Stream, limited, stream};
use crate::game::Game;
use crate::select::selection::Selection;
use crate::solve::misere::game::HeapRules;
use crate::solve::misere::genus::Genera;
use crate::solve::misere::presentation::{letter, name, relations};
use crate::solve::misere::quotient::Quotient;
use crate::solve::period::Theorem;
use crate::space::field::Field;
use crate::space::notation::Notation;
use crate::space::position::Position;
use crate::syntax::ast::Filter;

/// The game in normal play, if it is a one-heap game or its `misere`.
pub fn heap_game(game: &Game, command: &str) -> Result<Game> {
    if has_quotient(game) {
        return Ok(game.in_normal_play());
    }
    let example = game.single_heap().map_or("kayles".into(), |single| single.to_string());
    Err(Error::input(format!("`{command}` is for a one-heap game or its `misere`, not {game}"))
        .with_help(format!("`use {example}`")))
}

/// The heaps that a command on the quotient is about.
pub struct Heaps {
    /// In normal play.
    game: Game,
    first: u64,
    bound: Option<u64>,
}

impl Heaps {
    pub fn bind(game: &Game, filter: &Filter, command: &str) -> Result<Self> {
        let game = heap_game(game, command)?;
        let selection = Selection::bind(&game, filter)?;
        if !selection.is_box() {
            return Err(Error::input(format!("`{command}` takes only bounds on the heap"))
                .with_help("a quotient holds all heaps up to one, as in `heap<=20`"));
        }
        let range = selection.range(Field::Heap);
        Ok(Self { first: range.low, bound: selection.top_level(&*game.space)?.map(|_| range.high), game })
    }

    pub fn detail(&self) -> String {
        match self.bound {
            Some(bound) => format!("extends the stored misère quotient to heap {bound}, or until its period is proved"),
            None => "reads the stored misère quotient".into(),
        }
    }

    /// The quotient of the heaps up to the bound, and that bound. Without one it is what is stored.
    fn quotient(&self, context: &Context) -> Result<(Quotient, u64)> {
        let quotients = Quotients::of(context, &self.game);
        let last = match self.bound {
            Some(bound) => bound,
            None => context.open_bound(&self.game, quotients.stored()?.heaps().checked_sub(1))?,
        };
        Ok((quotients.reaching(last, context.control())?.up_to(last)?, last))
    }

    /// The rows of `quotient`.
    pub fn elements(&self, context: &Context, filter: &Filter) -> Result<Stream> {
        let (quotient, last) = self.quotient(context)?;
        let first = self.first.max(1).saturating_add(filter.skip.to_u64().unwrap_or(u64::MAX));
        Ok(limited(heap_rows(quotient, first..=last)?, filter.limit))
    }

    pub fn presentation(&self, context: &Context) -> Result<Stream> {
        let (quotient, _) = self.quotient(context)?;
        let monoid = quotient.monoid();
        let losing = monoid.elements().filter(|&x| monoid.loses(x)).map(|x| name(monoid, x));
        let facts = [
            ("generators", joined((0..monoid.generators().len()).map(letter), ", ")),
            ("relations", joined(relations(monoid), ", ")),
            ("p_portion", joined(losing, ", ")),
            ("order", monoid.order().to_string()),
        ];
        Ok(stream(facts, |(key, value), batch| {
            batch.text(key).text(&value);
        }))
    }
}

fn heap_rows(quotient: Quotient, heaps: RangeInclusive<u64>) -> Result<Stream> {
    let sizes = quotient.sizes()?;
    Ok(stream(heaps, move |heap, batch| {
        // Past the proof of a period the quotient stays as it is.
        let size = sizes[heap.min(quotient.heaps() - 1) as usize];
        let element = quotient.image(heap).map(|image| name(quotient.monoid(), image));
        batch.number(heap).text(&element.unwrap_or_default());
        batch.optional(size.map(|size| size.order)).optional(size.map(|size| size.losing));
    }))
}

pub fn genus(context: &Context, query: &Query, filter: &Filter) -> Result<Stream> {
    let game = &query.game;
    let mut heaps = query.open(context)?.rows(filter.skip.clone())?;
    let control = context.control();
    let (rules, mut genera) = (HeapRules::new(game, control), Genera::new(Theorem::covering(game), control));
    context.report.used(Source::Computed);
    let rows: Stream = Box::new(move |batch| {
        if !heaps.advance()? {
            return Ok(false);
        }
        let (heap, value) = (heaps.fields()?[Field::Heap.slot()] as u64, heaps.found().1);
        let exponents = genera.exponents(&rules, heap).map_err(|error| out_of_reach(error, heap))?;
        batch.number(heap).text(&exponents.genus(value));
        Ok(true)
    });
    Ok(limited(rows, filter.limit))
}

fn out_of_reach(error: Error, heap: u64) -> Error {
    if error.kind() == ErrorKind::Limit { error.within(format!("the genus of heap {heap}")) } else { error }
}

/// Whether two sums have the same outcome beside every sum of heaps up to the filter's bound, or of any heaps.
pub struct SumCongruence {
    pub heaps: Heaps,
    sums: [Position; 2],
}

impl SumCongruence {
    pub fn bind(game: &Game, sums: &[Notation; 2], filter: &Filter) -> Result<Self> {
        filter.require_unpaged("congruent")?;
        let heaps = Heaps::bind(game, filter, "congruent")?;
        let Heaps { game, bound, .. } = &heaps;
        let read = |sum: &Notation| {
            let position = game.position(sum)?;
            match bound.filter(|&bound| position.piles().iter().any(|heap| *heap > bound.into())) {
                Some(bound) => {
                    Err(Error::input(format!("this has a heap above the filter's bound of {bound}")).at(&sum.span))
                }
                None => Ok(position),
            }
        };
        Ok(Self { sums: [read(&sums[0])?, read(&sums[1])?], heaps })
    }

    pub fn run(self, context: &Context) -> Result<Stream> {
        let quotient = match self.heaps.bound {
            Some(_) => self.heaps.quotient(context)?.0,
            None => whole_quotient(context, &self.heaps.game)?,
        };
        let [x, y] = self
            .sums
            .map(|sum| quotient.monoid().product(sum.piles().iter().filter_map(|heap| quotient.image_of_any(heap))));
        let witness =
            quotient.witness(x, y).map(|heaps| if heaps.is_empty() { "0".into() } else { joined(heaps, " ") });
        if witness.is_some() {
            context.report.found("the positions are not congruent: beside the witness their outcomes differ".into());
        }
        Ok(stream([witness], |witness, batch| {
            match witness {
                Some(witness) => batch.word("no").word(&witness),
                None => batch.word("yes").optional(None::<u64>),
            };
        }))
    }
}

fn whole_quotient(context: &Context, game: &Game) -> Result<Quotient> {
    const HELP: &str = "bound the heaps, as in `congruent 3 5 and 7 heap<=20`";
    let quotients = Quotients::of(context, game);
    if quotients.theorem().is_none() {
        return Err(
            Error::input(format!("no theorem gives the misère quotient of all heaps of {game}")).with_help(HELP)
        );
    }
    let with_help = |error: Error| if error.kind() == ErrorKind::Limit { error.with_help(HELP) } else { error };
    quotients.reaching(u64::MAX, &context.budgeted()).map_err(with_help)
}
