//! `kernel`: P-positions by their index.

use num_bigint::BigUint;

use crate::base::error::{Error, Result};
use crate::base::report::Source;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Stream, limited, try_stream};
use crate::game::theory::PairAt;
use crate::select::interval::Interval;
use crate::syntax::ast::Filter;

const USAGE: &str = "write `kernel n=21` or `kernel n=0..20`";

/// The indices that the filter allows.
fn indices(filter: &Filter) -> Result<Interval> {
    let mut interval = Interval::default();
    for condition in &filter.conditions {
        if !condition.field.text.eq_ignore_ascii_case("n") {
            return Err(Error::input("the only field of `kernel` is `n`").at(&condition.field.span).with_help(USAGE));
        }
        interval.restrict(condition.comparison, condition.low.clone().into(), condition.high.clone().into(), None);
    }
    let has_more = filter.expression.is_some()
        || !filter.patterns.is_empty()
        || [&filter.classes, &filter.start, &filter.by_total].iter().any(|part| part.is_some());
    let is_endless = interval.high.is_none() && filter.limit.is_none();
    if has_more || is_endless || !interval.holes.is_empty() {
        return Err(Error::input("`kernel` takes one index or a range of them").with_help(USAGE));
    }
    Ok(interval)
}

/// The P-positions with some indices.
pub struct Kernel<'a> {
    indices: Interval,
    filter: &'a Filter<'a>,
}

fn pairs(Setting { context, game, .. }: Setting) -> Result<PairAt> {
    game.theory.as_ref().and_then(|theory| theory.kernel(context.control())).ok_or_else(|| {
        let help = "`use wythoff`, or list P-positions with `find 0`";
        Error::input(format!("`kernel` is for NIM(a,b), not {game}")).with_help(help)
    })
}

impl<'a> Kernel<'a> {
    pub fn bind(setting: Setting, filter: &'a Filter) -> Result<Self> {
        drop(pairs(setting)?);
        Ok(Self { indices: indices(filter)?, filter })
    }

    pub fn run(self, setting: Setting) -> Result<Stream> {
        let Self { indices: Interval { low, high, .. }, filter } = self;
        setting.context.report.used(Source::Formula);
        let (pair_at, first) = (pairs(setting)?, low.into_parts().1 + &filter.skip);
        let end = high.map(|high| (high + 1u8).to_biguint().unwrap_or_default());
        let is_wanted = move |n: &BigUint| end.as_ref().is_none_or(|end| n < end);
        let indices = std::iter::successors(Some(first), |n| Some(n + 1u8)).take_while(is_wanted);
        let rows = try_stream(indices, move |n, batch| {
            let [x, y] = pair_at(&n)?;
            batch.big(&n).big(&x).big(&y);
            Ok(())
        });
        Ok(limited(rows, filter.limit))
    }
}
