//! `range`, `find`, `sample` and `test`: rows of positions.

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_chacha::ChaCha12Rng;

use crate::base::error::Result;
use crate::base::listing::Index;
use crate::base::text::counted;
use crate::engine::context::Context;
use crate::engine::plan::{Plan, Setting, Work};
use crate::engine::query::Query;
use crate::select::matches::{Cursor, Listed, limited_to};
use crate::select::selection::Selection;
use crate::space::field::Field;
use crate::syntax::ast::{Expression, Filter};

fn positions<'a>(
    task: &'static str,
    query: Query,
    index: Index,
    run: impl FnOnce(&Context, &Query) -> Result<Box<dyn Cursor>> + 'a,
) -> Plan<'a> {
    let planned = query.clone();
    let work = Work::Positions(query.game.clone(), index, Box::new(move |context| run(context, &planned)));
    Plan::new(task, work).over(query)
}

/// What a b-file of the rows is indexed by.
fn index(query: &Query) -> Index {
    let (space, value) = (&*query.game.space, query.selection.narrowed().range(Field::Value));
    if value.low == value.high {
        let number = match query.selection.free_piles(space)[..] {
            [only] => Some(only),
            _ => Some(space.level_field()).filter(|&level| level == Field::Heap || query.selection.starts),
        };
        let position = number.and_then(|field| space.columns().iter().position(|name| *name == field.to_string()));
        return Index::Found { position };
    }
    match query.game.space.level_field() {
        Field::Heap if query.selection.is_box() => Index::Consecutive,
        Field::Heap => Index::PerhapsConsecutive,
        _ => Index::Place,
    }
}

pub fn range<'a>(Setting { context, game, .. }: Setting, filter: &'a Filter) -> Result<Plan<'a>> {
    let query = Query::plan(context, game, Selection::bind(game, filter)?)?;
    let run = |context: &Context, query: &Query| {
        Ok(limited_to(query.open(context)?.rows(filter.skip.clone())?, filter.limit))
    };
    Ok(positions("listing", query.clone(), index(&query), run))
}

/// Rows drawn uniformly and independently. The same seed gives the same rows.
pub fn sample<'a>(
    Setting { context, game, .. }: Setting,
    filter: &Filter,
    size: u64,
    seed: Option<u64>,
) -> Result<Plan<'a>> {
    filter.require_unpaged("sample")?;
    let query = Query::plan(context, game, Selection::bind(game, filter)?)?;
    let random = ChaCha12Rng::seed_from_u64(seed.unwrap_or_else(rand::random));
    Ok(positions("sampling", query, Index::Place, move |context, query| query.open(context)?.sample(size, random)))
}

pub fn test<'a>(Setting { context, game, .. }: Setting, filter: &Filter, claim: &Expression) -> Result<Plan<'a>> {
    filter.require_unpaged("test")?;
    let query = Query::plan(context, game, Selection::bind(game, filter)?.against(game, claim)?)?;
    let run = |context: &Context, query: &Query| {
        let mut rows = query.open(context)?.rows(BigUint::ZERO)?;
        let counterexample = rows.advance()?.then(|| rows.found());
        if counterexample.is_some() {
            context.report.found("the claim is false: the row is its first counterexample".into());
        } else {
            // The cursor does not see the empty position.
            let tested = rows.tested().filter(|_| !query.selection.takes_empty_position(&*query.game.space));
            report_coverage(context, tested.map_or_else(|| covered(context, query), |tested| Ok(tested.into()))?);
        }
        Ok(Listed::boxed(query.game.space.clone(), counterexample.into_iter().map(Ok)))
    };
    Ok(positions("testing", query, Index::Place, run))
}

/// The number of rows that the filter of a `test` has.
fn covered(context: &Context, query: &Query) -> Result<BigUint> {
    // The sources of this count are not those of the test.
    let context = &context.unreported();
    let mut selection = (*query.selection).clone();
    selection.claim = None;
    selection.restrict(query.game.space.level_field(), 0, query.supply.level);
    Ok(Query::plan(context, &query.game, selection)?.open(context)?.tally(&[])?.into_values().sum())
}

fn report_coverage(context: &Context, covered: BigUint) {
    if covered == BigUint::ZERO {
        context.report.found("no position matches the filter, so the claim was not tested at all".into());
    } else {
        context.control().note(format!("the claim holds at {}", counted(covered, "position")));
    }
}
