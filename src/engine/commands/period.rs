//! `period`: a proved period of a one-heap game, or the one observed along a row of positions.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::machine::require_growth;
use crate::base::nimber::{Nimber, Statistic};
use crate::base::report::Source;
use crate::engine::catalog::quotients::Quotients;
use crate::engine::commands::proofs::periodic::ObservedRow;
use crate::engine::context::Context;
use crate::engine::plan::query::Query;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Stream, stream};
use crate::engine::values::period_search::search;
use crate::game::Game;
use crate::select::selection::Selection;
use crate::solve::period::{Period, Theorem, observe};
use crate::space::field::Field;
use crate::syntax::ast::Filter;

pub const COLUMNS: [&str; 5] = ["preperiod", "period", "saltus", "status", "checked_to"];

struct Periodicity {
    period: Option<Period>,
    status: &'static str,
    checked_to: Option<u64>,
}

impl Periodicity {
    /// What is seen in values that start at the index `first`.
    ///
    /// A period that holds from there on may have begun sooner, so it is followed back through the `earlier` values.
    fn observed(values: &[Nimber], first: u64, earlier: impl FnOnce() -> Result<Vec<Nimber>>) -> Result<Self> {
        let mut period = observe(values).map(|period| Period { start: first + period.start, ..period });
        if let Some(period) = period.as_mut().filter(|period| period.start == first && first > 0) {
            let earlier = earlier()?;
            let all = [&earlier, values].concat();
            let repeats = |&index: &usize| {
                i128::from(all[index]) + i128::from(period.saltus) == i128::from(all[index + period.length as usize])
            };
            period.start -= (0..earlier.len()).rev().take_while(repeats).count() as u64;
        }
        let checked_to = values.len().checked_sub(1).map(|last| first + last as u64);
        Ok(Self { period, status: if period.is_some() { "observed" } else { "none" }, checked_to })
    }

    /// The same for the heaps from `first` on, given the values from heap 0.
    fn observed_from(values: &[Nimber], first: u64) -> Result<Self> {
        let (earlier, later) = values.split_at(values.len().min(first as usize));
        Self::observed(later, first, || Ok(earlier.to_vec()))
    }

    /// An observed period of the row through `position` is proved or refuted, if the prover can tell.
    fn decided(self, context: &Context, game: &Game, position: Vec<u64>, pile: usize) -> Result<Self> {
        let Some((period, last)) = self.period.zip(self.checked_to) else { return Ok(self) };
        Ok(match (ObservedRow { position, pile, period, last }).decide(context, game)? {
            Some(true) => Self { status: "proved", ..self },
            Some(false) => Self { period: None, status: "none", ..self },
            None => self,
        })
    }

    fn row(self) -> Stream {
        stream([self], |Self { period, status, checked_to }, batch| {
            batch.optional(period.map(|period| period.start)).optional(period.map(|period| period.length));
            batch.optional(period.map(|period| period.saltus)).text(status).optional(checked_to);
        })
    }
}

/// What a period is sought in.
pub enum PeriodOf {
    /// The elements of single heaps in the misère quotient.
    Elements(Selection),
    /// The values of single heaps.
    Heaps(Selection),
    /// The values of positions that differ in this pile alone.
    Row(Query, Field),
}

impl PeriodOf {
    pub fn detail(&self) -> Option<String> {
        Some(match self {
            Self::Elements(_) => "extends the misère quotient as far as a proof needs".into(),
            Self::Heaps(selection) => match selection.upper(Field::Heap) {
                Some(bound) => format!("extends the table as far as a proof needs, and to heap {bound} at most"),
                None => "extends the table as far as a proof needs, within the budget".into(),
            },
            Self::Row(..) => return None,
        })
    }

    pub fn run(self, Setting { context, game, .. }: Setting) -> Result<Stream> {
        let periodicity = match self {
            Self::Elements(selection) => of_elements(context, game, &selection),
            Self::Heaps(selection) => of_heaps(context, game, &selection),
            Self::Row(query, pile) => of_row(context, &query, pile),
        };
        periodicity.map(Periodicity::row)
    }

    pub fn bind(Setting { context, game, .. }: Setting, filter: &Filter) -> Result<Self> {
        let selection = Selection::bind(game, filter)?;
        let is_unbroken = selection.is_box() && filter.paging.is_none();
        match selection.free_piles(&*game.space)[..] {
            _ if game.is_loopy() => Err(Error::input("`period` is for games in which play ends")
                .with_help("`range` or `plot` shows any pattern")),
            _ if is_unbroken && game.is_one_heap() && game.statistic == Statistic::Misere => {
                Ok(Self::Elements(selection))
            }
            _ if is_unbroken && game.is_one_heap() => Ok(Self::Heaps(selection)),
            [pile] if is_unbroken => Ok(Self::Row(Query::plan(context, game, selection)?, pile)),
            _ => {
                let help = "write `period heap<=1000` in a one-heap game, or fix all piles but one, as in `period x1=3 x2<=2000`";
                Err(Error::input("a period needs an unbroken run of positions that differ in one pile").with_help(help))
            }
        }
    }
}

fn of_heaps(context: &Context, game: &Game, selection: &Selection) -> Result<Periodicity> {
    let (table, theorem) = (context.catalog.table(game), Theorem::covering(game));
    let (first, bound) = (selection.range(Field::Heap).low, selection.upper(Field::Heap));
    let proved = |period: Period| {
        let last = theorem?.values_needed(period.start, period.length) - 1;
        let is_within = bound.is_none_or(|bound| last <= bound);
        is_within.then_some(Periodicity { period: Some(period), status: "proved", checked_to: Some(last) })
    };
    let stored = table.extent()?.manifest.period.map(|(start, length)| Period { start, length, saltus: 0 });
    if let Some(periodicity) = stored.and_then(proved) {
        context.report.used(Source::Stored);
        return Ok(periodicity);
    }
    let (values, period) = match bound {
        Some(bound) => search(context, game, bound, false)?,
        None if theorem.is_some() => search(context, game, u64::MAX, true)?,
        None => search(context, game, context.open_bound(game, context.stored_level(game)?)?, false)?,
    };
    period
        .and_then(proved)
        .map_or_else(|| Periodicity::observed_from(&values, first)?.decided(context, game, vec![0], 0), Ok)
}

/// The period of the heaps' elements in the misère quotient.
fn of_elements(context: &Context, game: &Game, selection: &Selection) -> Result<Periodicity> {
    let quotients = Quotients::of(context, game);
    let (first, bound) = (selection.range(Field::Heap).low, selection.upper(Field::Heap));
    let (mut quotient, splits) = (quotients.stored()?, game.rules.splits());
    let last = match bound {
        Some(bound) => bound,
        None if quotients.theorem().is_some() => u64::MAX,
        None => context.open_bound(game, quotient.heaps().checked_sub(1).max(context.stored_level(game)?))?,
    };
    let control = if splits && bound.is_some() { context.control().clone() } else { context.budgeted_share() };
    match quotients.extend(&mut quotient, last, &control) {
        Ok(()) => {}
        Err(error) if !splits && matches!(error.kind(), ErrorKind::Limit | ErrorKind::Input) => {
            context.control().note(format!("{error}; so this is about the misère values of single heaps"));
            return of_heaps(context, game, selection);
        }
        Err(error) if bound.is_none() && error.kind() == ErrorKind::Limit && quotient.heaps() > 0 => {
            context.control().note(error.to_string());
        }
        Err(error) => return Err(error),
    }
    context.report.used(Source::Stored);
    let quotient = quotient.up_to(last.min(quotient.heaps() - 1))?;
    if let Some(period) = quotient.period() {
        return Ok(Periodicity { period: Some(period), status: "proved", checked_to: Some(quotient.heaps() - 1) });
    }
    let periodicity = Periodicity::observed_from(&quotient.sequence(), first)?;
    // The numbers of elements are mere labels, so a saltus in them means nothing.
    let has_saltus = periodicity.period.is_some_and(|period| period.saltus != 0);
    Ok(if has_saltus { Periodicity { period: None, status: "none", ..periodicity } } else { periodicity })
}

fn of_row(context: &Context, query: &Query, pile: Field) -> Result<Periodicity> {
    let row = sizes_and_values(context, query, pile)?;
    if let Some(pair) = row.windows(2).find(|pair| pair[0].0 + 1 != pair[1].0) {
        return Err(Error::input(format!("the run of positions has a gap before {pile}={}", pair[1].0)));
    }
    let first = row.first().map_or(0, |&(size, _)| size);
    let earlier = || {
        limits::POINTS.check(first).map_err(|error| error.within("the start of the period is too far back"))?;
        let mut selection = (*query.selection).clone();
        selection.intervals.retain(|(field, _)| matches!(field, Field::Pile(_)) && *field != pile);
        selection.restrict(pile, 0, first - 1);
        let before = sizes_and_values(context, &Query::plan(context, &query.game, selection)?, pile)?;
        let unbroken = before.iter().rev().zip((0..first).rev()).take_while(|((size, _), expected)| size == expected);
        Ok(before[before.len() - unbroken.count()..].iter().map(|&(_, value)| value).collect())
    };
    let periodicity = Periodicity::observed(&row.iter().map(|&(_, value)| value).collect::<Vec<_>>(), first, earlier)?;
    let mut rows = query.open(context)?.rows(BigUint::ZERO)?;
    match (pile, rows.advance()?) {
        (Field::Pile(place), true) => {
            periodicity.decided(context, &query.game, query.game.space.coordinates(&rows.found().0), place)
        }
        _ => Ok(periodicity),
    }
}

fn sizes_and_values(context: &Context, query: &Query, pile: Field) -> Result<Vec<(u64, Nimber)>> {
    let (mut rows, mut row) = (query.open(context)?.rows(BigUint::ZERO)?, Vec::new());
    while rows.advance()? {
        let fields = rows.fields()?;
        let too_large = || Error::limit("a value is past the limit of 2^32 - 1 in a search for a period");
        row.push((fields[pile.slot()] as u64, fields[Field::Value.slot()].to_u32().ok_or_else(too_large)?));
        limits::POINTS.check(row.len())?;
        require_growth(row.len(), 24, "holding this row of values")?;
    }
    Ok(row)
}
