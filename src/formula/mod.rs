//! Guessing a short formula from a table. Nothing here proves anything, and nothing knows which game it is.
//!
//! A [`view`] of the [`sample`] names its piles. From those a [`pool`] of quantities is built, each with its text and its
//! value at every point. Then [`cover`] describes a set of points by a few cases, [`values`] a number at each point, and
//! [`strategy`] a winning move.

mod condition;
mod cover;
mod moduli;
mod points;
mod pool;
mod quantity;
pub mod sample;
pub mod strategy;
mod values;
mod view;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::threads::parallel_map;
use cover::Coverer;
use points::Points;
use pool::Pool;
pub use pool::Shapes;
use sample::Sample;
use view::View;

/// No guess has more characters. A longer one would be little more than the table.
const LONGEST: usize = 400;

/// Whether a claim names more than a few positions one by one. Unless it is proved, that is the table and no formula.
pub fn is_a_listing(claim: &str) -> bool {
    const FEW: usize = 12;
    let parts = Vec::from_iter(claim.split(" in ["));
    let is_of_sizes = |pair: &&[&str]| !pair[0].rsplit(' ').next().is_some_and(|operand| operand.contains('%'));
    let entries = |pair: &[&str]| pair[1].split(']').next().map_or(0, |list| list.split(',').count());
    parts.windows(2).filter(is_of_sizes).map(entries).sum::<usize>() > FEW
}

/// Whether a sample is small enough to guess from, in some view.
pub fn can_guess_from(sample: &Sample) -> bool {
    !View::all(sample).is_empty()
}

/// Claims that hold throughout the sample, plainest first. They give its values, or else
/// where those are 0.
pub fn guesses(sample: &Sample, of_values: bool, shapes: Shapes, control: &Control) -> Result<Vec<String>> {
    let moduli = moduli::of(sample, of_values);
    let in_view = |view: &View| {
        let mut pool = Pool::new(view, &moduli, shapes);
        if of_values {
            let found = if view.has_images() { None } else { values::formula(view, &pool, LONGEST, control)? };
            return Ok(Vec::from_iter(found.map(|text| format!("value = {}", view.framed(&text)))));
        }
        let lost = Points::by(&view.values, |value| value == 0);
        pool.add_lookups(view, &lost);
        let found = Coverer::new(view, &pool, control).either_way(&lost, &lost.complement(), LONGEST)?;
        Ok(found.iter().map(|text| format!("value=0 iff {}", view.framed(text))).collect())
    };
    let by_view = parallel_map(View::all(sample), |view| in_view(&view));
    let mut claims = by_view.into_iter().collect::<Result<Vec<Vec<String>>>>()?.concat();
    // An earlier case may keep 0 away from `valuation`. If none does, this form fails when it is tested.
    claims.extend(claims.iter().map(|claim| pool::without_guards(claim, sample)).collect::<Vec<_>>());
    claims.sort_by_cached_key(|claim| (condition::burden(claim), claim.clone()));
    claims.dedup();
    Ok(claims)
}
