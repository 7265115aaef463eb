//! What `range` and `test` add to the rows of their query.

use num_bigint::BigUint;

use crate::base::error::Result;
use crate::base::listing::Index;
use crate::base::text::counted;
use crate::engine::context::Context;
use crate::engine::plan::query::Query;
use crate::select::matches::{Cursor, Listed};
use crate::space::field::Field;

/// What a b-file of the rows is indexed by.
pub fn index(query: &Query) -> Index {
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

/// The first counterexample to the query's claim, if there is one.
pub fn test(context: &Context, query: &Query) -> Result<Box<dyn Cursor>> {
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
}

/// The number of rows that the filter of a `test` has.
fn covered(context: &Context, query: &Query) -> Result<BigUint> {
    // The sources of this count are not those of the test.
    let context = &context.unreported();
    let mut selection = (*query.selection).clone();
    selection.claim = None;
    selection.restrict(query.game.space.level_field(), 0, query.access_path.level);
    Ok(Query::plan(context, &query.game, selection)?.open(context)?.tally(&[])?.into_values().sum())
}

fn report_coverage(context: &Context, covered: BigUint) {
    if covered == BigUint::ZERO {
        context.report.found("no position matches the filter, so the claim was not tested at all".into());
    } else {
        context.control().note(format!("the claim holds at {}", counted(covered, "position")));
    }
}
