//! `compute`: storing values, whatever they cost.

use num_bigint::BigUint;

use crate::base::error::{Error, Result};
use crate::base::report::Source;
use crate::base::text::counted;
use crate::base::threads::locked;
use crate::engine::catalog::positions::StoredPositions;
use crate::engine::context::Context;
use crate::engine::plan::setting::Setting;
use crate::engine::plan::target::{Lookup, Part, Target};
use crate::engine::result::rows::{Stream, stream};
use crate::engine::values::access::{AccessPath, Purpose};
use crate::engine::values::graph_search::Occasion;
use crate::engine::values::loopy::LoopySource;
use crate::engine::values::resolver::Values;
use crate::engine::values::search::Searcher;
use crate::game::theory::Known;
use crate::select::selection::Selection;
use crate::space::bounds::Bounds;
use crate::space::walk::Step;
use crate::store::table::Thoroughness;
use crate::syntax::ast::{Filter, TypedTarget};

pub fn bind(Setting { context, game, .. }: Setting, filter: &Filter) -> Result<AccessPath> {
    filter.require_unpaged("compute")?;
    if let Some(span) = &filter.stored {
        return Err(Error::input("what is stored needs no computing").at(span));
    }
    let Some(level) = Selection::bind(game, filter)?.top_level(&*game.space)? else {
        let help = format!("say how far to go, such as `compute {}<=20`", game.space.level_field());
        return Err(Error::input("the filter has no bound").with_help(help));
    };
    if game.space.ranked().is_none() {
        return game.space.region(&Bounds::default(), level).map(|_| AccessPath::without_table(game, level));
    }
    game.space.size(level)?;
    AccessPath::plan(context, game, level, Purpose::Compute)
}

/// Where there is no table, every position up to the level is searched and stored by itself.
fn compute_each(context: &Context, AccessPath { game, level, .. }: &AccessPath) -> Result<Stream> {
    let stored = StoredPositions::open(&context.catalog, game, context.control())?;
    let region = game.space.region(&Bounds::default(), *level)?;
    let mut searcher = Searcher::new(context, game, context.control().without_progress(), Occasion::Compute)?;
    let (mut walk, volume, mut count, before) = (region.walk(), region.volume() as u64, 0, stored.count()?);
    while walk.step() != Step::Done {
        context
            .control()
            .tick("computing", count, volume.max(count))
            .or_else(|error| searcher.finish().and(Err(error)))?;
        searcher.keep(walk.position().to_vec(), false)?;
        count += 1;
    }
    searcher.finish()?;
    Ok(stream([stored.count()?.saturating_sub(before).min(count)], move |computed, batch| {
        batch.number(computed).number(count - computed);
    }))
}

/// What is not decided in a loopy game is neither computed nor reused.
fn compute_loopy(context: &Context, source: &mut LoopySource, path: &AccessPath) -> Result<Stream> {
    let (AccessPath { game, level, .. }, control) = (path, context.control());
    let (size, reused, undecided) = match path.job()? {
        _ if game.space.ranked().is_none() => {
            let region = game.space.region(&Bounds::default(), *level)?;
            let (mut walk, before) = (region.walk(), StoredPositions::open(&context.catalog, game, control)?.count()?);
            let size = std::iter::repeat_with(|| walk.step()).take_while(|step| *step != Step::Done).count() as u64;
            (size, before, source.solve_region(&*region, true, control)?)
        }
        Some(job) => {
            job.require_memory()?;
            (job.size(), path.stored, source.solve_table(&context.catalog.table_to_store(game), *level, control)?)
        }
        None => (game.space.size(*level)?, path.stored, 0),
    };
    context.report.used(if reused < size { Source::Computed } else { Source::Stored });
    if undecided > 0 {
        control.note(format!("this leaves {} undecided; a larger bound looks further", counted(undecided, "position")));
    }
    Ok(stream([reused.min(size - undecided)], move |reused, batch| {
        batch.number(size - undecided - reused).number(reused);
    }))
}

pub fn compute(context: &Context, path: &AccessPath) -> Result<Stream> {
    if let Some(source) = context.loopy_source(&path.game)? {
        return compute_loopy(context, &mut locked(&source), path);
    } else if path.game.space.ranked().is_none() {
        return compute_each(context, path);
    }
    context.catalog.stored_table(&path.game).table.check(Thoroughness::Spot)?;
    path.open(context)?;
    context.report.used(Source::Stored);
    let size = path.game.space.size(path.level)?;
    Ok(stream([path.stored.min(size)], move |reused, batch| {
        batch.number(size - reused).number(reused);
    }))
}

pub fn bind_position(Setting { context, game, .. }: Setting, typed: &TypedTarget) -> Result<Lookup> {
    let target = Target::bind(context, game, typed).map_err(|error| match error.help() {
        None => {
            error.with_help(format!("to store a table, name its field: `compute {}<=20`", game.space.level_field()))
        }
        Some(_) => error,
    })?;
    Lookup::plan(context, target)
}

/// `compute POSITION`: what `get` gives, however long the search takes.
pub fn position(context: &Context, lookup: &Lookup) -> Result<Known> {
    let mut each = Vec::new();
    for (Part { game, position }, path) in lookup.target.parts().iter().zip(&lookup.access_paths) {
        let source = context.loopy_source(game)?;
        source.as_ref().map(|source| locked(source).compute(context, position)).transpose()?;
        each.push(match source {
            Some(_) => Values::of_loopy(context, game).known(position)?,
            None => Known::Value(Values::compute(context, path, position)?),
        });
    }
    Ok(each.into_iter().fold(Known::Value(BigUint::ZERO), Known::plus))
}
