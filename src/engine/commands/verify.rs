//! `verify`: everything stored that can answer a query, against the rules alone.

use super::proofs::recheck::verify_proofs;
use crate::base::error::Result;
use crate::base::knowledge::Knowledge;
use crate::base::report::Source;
use crate::base::text::{counted, grouped};
use crate::engine::catalog::positions::StoredPositions;
use crate::engine::catalog::quotients;
use crate::engine::catalog::tables::GameTable;
use crate::engine::context::Context;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Stream, stream};
use crate::engine::values::access::{AccessPath, Purpose};
use crate::engine::values::check;
use crate::engine::values::stored_check::PositionChecker;
use crate::game::Game;
use crate::select::selection::Selection;
use crate::solve::method::Trust;
use crate::store::manifest::Manifest;
use crate::syntax::ast::Filter;

/// The path to the filter's level, if it has a bound.
pub fn bind(Setting { context, game, .. }: Setting, filter: &Filter) -> Result<Option<AccessPath>> {
    filter.require_unpaged("verify")?;
    let bound = Selection::bind(game, filter)?.top_level(&*game.space)?;
    bound.map(|level| AccessPath::plan(context, game, level, Purpose::Check)).transpose()
}

pub fn verify(Setting { context, game, .. }: Setting, path: Option<&AccessPath>) -> Result<Stream> {
    let (table, bound) = (context.catalog.stored_table(game), path.map(|path| path.level));
    // It is the disk that is checked, not the cache, and not what a member of a family holds in memory.
    table.table.forget();
    path.filter(|_| !table.table.is_read_only()).map(|path| path.open(context)).transpose()?;
    context.catalog.store_added()?;
    let extent = table.extent()?;
    let manifest = &extent.manifest;
    let (heaps, wrong_quotients) = quotients::verify(context, game)?;
    let positions = stored_positions(context, game, bound)?;
    let checked_apart = heaps + positions.len() as u64;
    let (proofs, wrong_proofs) = verify_proofs(context, game)?;
    if manifest.values + checked_apart + proofs == 0 {
        context.report.found(format!("nothing of {game} is stored, so nothing was checked"));
    } else if extent.level() < bound && game.space.ranked().is_some() {
        context.control().note(format!("the table of {game} ends before that, so this covers only what is stored"));
    }
    context.report.used(Source::Stored);
    let end = bound.and_then(|level| game.space.size(level).ok()).unwrap_or(u64::MAX).min(manifest.values);
    let wrong = wrong_in_table(context, game, &table, manifest, end)? + wrong_positions(context, game, &positions)?;
    Ok(stream([wrong + wrong_proofs + wrong_quotients], move |wrong, batch| {
        batch.number(end + checked_apart).number(wrong);
    }))
}

/// How many of the first `end` values the rules contradict, and 1 more if they do not prove the table's period.
fn wrong_in_table(context: &Context, game: &Game, table: &GameTable, manifest: &Manifest, end: u64) -> Result<u64> {
    let advice = format!("`drop {game}` and compute it again");
    let wrong =
        if end > 0 { check::wrong_values(table, manifest, end, Trust::RulesOnly, context.control())?.count } else { 0 };
    if wrong > 0 {
        context.report.found(format!(
            "the rules contradict {} of {}; {advice}",
            grouped(wrong),
            counted(end, "stored value")
        ));
    }
    let has_wrong_period = check::has_wrong_period(table, manifest)?;
    if let Some((start, length)) = manifest.period.filter(|_| has_wrong_period) {
        context.report.found(format!("the values do not prove the stored period {length} from heap {start}; {advice}"));
    }
    Ok(wrong + u64::from(has_wrong_period))
}

/// The positions that are stored by themselves, up to a level. A search past it may take hours.
fn stored_positions(context: &Context, game: &Game, bound: Option<u64>) -> Result<Vec<(Vec<u64>, Knowledge)>> {
    let is_within =
        |(position, _): &(Vec<u64>, Knowledge)| bound.is_none_or(|bound| game.space.level(position) <= bound);
    let (within, beyond): (Vec<_>, Vec<_>) =
        StoredPositions::open(&context.catalog, game, context.control())?.list()?.into_iter().partition(is_within);
    if !beyond.is_empty() {
        let beyond = counted(beyond.len(), "kept value");
        context.control().note(format!("this leaves out {beyond} past its bound; `verify` alone checks them too"));
    }
    Ok(within)
}

/// How many of these values a search by the rules alone contradicts.
fn wrong_positions(context: &Context, game: &Game, positions: &[(Vec<u64>, Knowledge)]) -> Result<u64> {
    let (mut checker, mut wrong) = (PositionChecker::new(game, positions, Trust::RulesOnly, context.control())?, 0);
    for ((position, known), done) in positions.iter().zip(0..) {
        context.control().tick("verifying stored positions", done, positions.len() as u64)?;
        wrong += u64::from(!checker.agrees(position, *known, context.control())?);
    }
    if wrong > 0 {
        let (wrong, checked) = (grouped(wrong), counted(positions.len(), "kept value"));
        context.report.found(format!(
            "the rules contradict {wrong} of {checked}; `drop {game} with proofs` and compute it again"
        ));
    }
    Ok(wrong)
}
