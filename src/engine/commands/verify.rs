//! `verify`: everything stored that can answer a query, against the rules alone.

use crate::base::error::Result;
use crate::base::machine::require_memory;
use crate::base::nimber::Nimber;
use crate::base::report::Source;
use crate::base::text::{counted, grouped};
use crate::engine::build::level_holding;
use crate::engine::context::Context;
use crate::engine::heaps::quotients;
use crate::engine::kept::Kept;
use crate::engine::plan::{Plan, Setting};
use crate::engine::proofs::recheck::verify_proofs;
use crate::engine::reader;
use crate::engine::rows::stream;
use crate::engine::supply::{Access, Supply};
use crate::game::Game;
use crate::select::selection::Selection;
use crate::solve::defined::search::Search;
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::solve::period::{Attempt, Period, Theorem};
use crate::solve::sink::Sink;
use crate::solve::solver::{NothingKnown, Prior, Progress};
use crate::store::manifest::Manifest;
use crate::store::table::Table;
use crate::syntax::ast::Filter;

pub fn verify<'a>(Setting { context, game, .. }: Setting<'a>, filter: &Filter) -> Result<Plan<'a>> {
    filter.require_unpaged("verify")?;
    let bound = Selection::bind(game, filter)?.top_level(&*game.space)?;
    let supply = bound.map(|level| Supply::plan(context, game, level, Access::Check)).transpose()?;
    let planned = supply.clone();
    let run = move |context: &Context| {
        let table = &context.catalogue.table(game).table;
        // It is the disk that is checked, not the cache.
        table.forget();
        let reach = planned.map(|supply| supply.open(context)).transpose()?.flatten().map(|reader| reader.level());
        let manifest = table.manifest()?;
        let (heaps, wrong_quotients) = quotients::verify(context, game)?;
        let kept = kept_values(context, game, bound)?;
        let checked_apart = heaps + kept.len() as u64;
        let (proofs, wrong_proofs) = verify_proofs(context, game)?;
        if manifest.values + checked_apart + proofs == 0 {
            context.report.found(format!("nothing of {game} is stored, so nothing was checked"));
        } else if reach < bound {
            context.control().note(format!("the table of {game} ends before that, so this covers only what is stored"));
        }
        context.report.used(Source::Stored);
        let end = bound.and_then(|level| game.space.size(level).ok()).unwrap_or(u64::MAX).min(manifest.values);
        let wrong = wrong_values(context, game, table, &manifest, end)?
            + wrong_periods(context, game, table, &manifest)?
            + wrong_kept_values(context, game, &kept)?
            + wrong_proofs;
        Ok(stream([wrong + wrong_quotients], move |wrong, batch| {
            batch.number(end + checked_apart).number(wrong);
        }))
    };
    let plan = Plan::rows("verifying", ["checked", "wrong"], run).supplied_by(supply.into_iter().collect());
    Ok(plan.detailed("solves it again by the rules alone"))
}

/// How many of the first `end` values the rules contradict.
fn wrong_values(context: &Context, game: &Game, table: &Table, manifest: &Manifest, end: u64) -> Result<u64> {
    let mut run = Job::new(game, level_holding(game, end), Trust::RulesOnly)?.start(0)?;
    let mut comparison = Comparison { stored: reader::stored(table, manifest), rank: 0, wrong: 0 };
    run.fill(end, &mut NothingKnown, &mut comparison, context.control())?;
    if comparison.wrong > 0 {
        let (wrong, checked) = (grouped(comparison.wrong), counted(end, "stored value"));
        context.report.found(format!("the rules contradict {wrong} of {checked}; `drop {game}` and compute it again"));
    }
    Ok(comparison.wrong)
}

/// The values that `compute POSITION` has kept, up to a level. A search past it may take hours.
fn kept_values(context: &Context, game: &Game, bound: Option<u64>) -> Result<Vec<(Vec<u64>, Nimber)>> {
    let is_within = |(position, _): &(Vec<u64>, Nimber)| bound.is_none_or(|bound| game.space.level(position) <= bound);
    let (within, beyond): (Vec<_>, Vec<_>) = Kept::read(context, game)?.entries(game).partition(is_within);
    if !beyond.is_empty() {
        let beyond = counted(beyond.len(), "kept value");
        context.control().note(format!("this leaves out {beyond} past its bound; `verify` alone checks them too"));
    }
    Ok(within)
}

/// How many of these values a search by the rules alone contradicts.
fn wrong_kept_values(context: &Context, game: &Game, kept: &[(Vec<u64>, Nimber)]) -> Result<u64> {
    let mut search = Search::new(game).by_rules_alone();
    let progress = Progress { control: context.control(), task: "verifying kept values", done: 0, total: 0 };
    let mut wrong = 0;
    for (position, value) in kept {
        wrong += u64::from(search.value(position, &mut |_| Ok(None), &progress)? != Some(*value));
    }
    if wrong > 0 {
        let (wrong, checked) = (grouped(wrong), counted(kept.len(), "kept value"));
        context.report.found(format!(
            "the rules contradict {wrong} of {checked}; `drop {game} with proofs` and compute it again"
        ));
    }
    Ok(wrong)
}

/// 1 if the table has a period that its values do not prove, and otherwise 0. A period answers at every heap.
fn wrong_periods(context: &Context, game: &Game, table: &Table, manifest: &Manifest) -> Result<u64> {
    let Some((start, length)) = manifest.period else { return Ok(0) };
    if let Some(theorem) = Theorem::covering(game) {
        let needed = theorem.values_needed(start, length).min(manifest.values);
        require_memory(16.0 * needed as f64, || "checking the period".into())?;
        let values = reader::first_values(table, manifest, needed)?;
        if theorem.attempt(&values) == Attempt::Proved(Period { start, length, saltus: 0 }) {
            return Ok(0);
        }
    }
    context.report.found(format!(
        "the values do not prove the stored period {length} from heap {start}; `drop {game}` and compute it again"
    ));
    Ok(1)
}

/// Counts the stored values that differ from fresh ones.
struct Comparison<P> {
    stored: P,
    rank: u64,
    wrong: u64,
}

impl<P: Prior> Sink for Comparison<P> {
    fn end(&self) -> u64 {
        self.rank
    }

    fn push(&mut self, mut fresh: &[Nimber]) -> Result<()> {
        while !fresh.is_empty() {
            let stored = self.stored.known_from(self.rank)?;
            let count = stored.len().min(fresh.len());
            if stored[..count] != fresh[..count] {
                self.wrong += stored.iter().zip(fresh).filter(|(stored, fresh)| stored != fresh).count() as u64;
            }
            fresh = &fresh[count..];
            self.rank += count as u64;
        }
        Ok(())
    }

    fn task(&self) -> &'static str {
        "verifying"
    }
}
