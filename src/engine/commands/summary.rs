//! `count`, `dist` and `gf`: three ways to write the same tally.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::base::batch::Batch;
use crate::base::error::{Error, Result};
use crate::base::listing::Index;
use crate::base::text::{polynomial, quoted};
use crate::engine::context::Context;
use crate::engine::lookups::Lookups;
use crate::engine::plan::{Plan, Setting};
use crate::engine::query::Query;
use crate::engine::rows::{Stream, limited, stream};
use crate::game::Game;
use crate::select::board::{pile_count, resolve_field};
use crate::select::computed::{Computed, Outside};
use crate::select::matches::{Groups, Matches};
use crate::select::selection::Selection;
use crate::select::tally::allow_groups;
use crate::space::field::{Field, NO_FIELDS};
use crate::syntax::ast::{Column, Filter};

/// `skip` and `limit` page the result, not the positions counted.
fn paged<T: Send + 'static>(
    filter: &Filter,
    items: Vec<T>,
    fill: impl FnMut(T, &mut Batch) + Send + 'static,
) -> Stream {
    let items = items.into_iter().skip(filter.skip.to_usize().unwrap_or(usize::MAX));
    limited(stream(items, fill), filter.limit)
}

/// What the rows are grouped by.
enum Grouping {
    Fields(Vec<Field>),
    Computed(Vec<Computed>, Lookups),
}

impl Grouping {
    /// The grouping, and the names of its columns.
    fn bind(context: &Context, game: &Game, by: &[Column]) -> Result<(Self, Vec<String>)> {
        let (mut fields, mut names) = (Vec::new(), Vec::new());
        for column in by {
            let field = column.bare_name().map(|name| resolve_field(&*game.space, name)).transpose()?;
            let name = field.clone().filter(|_| column.alias.is_none()).map_or_else(|| column.name(), |(name, _)| name);
            if names.contains(&name) || name == "count" {
                let typed = column.alias.as_ref().unwrap_or(&column.typed);
                return Err(Error::input(format!("{} stands twice", quoted(typed.text))).at(&typed.span));
            }
            fields.extend(field.map(|(_, field)| field));
            names.push(name);
        }
        if fields.len() == by.len() {
            return Ok((Self::Fields(fields), names));
        }
        let keys =
            by.iter().map(|column| Computed::number(game, &column.as_expression())).collect::<Result<Vec<_>>>()?;
        let lookups = Lookups::bind(context, game, keys.iter())?;
        Ok((Self::Computed(keys, lookups), names))
    }

    fn tally(&self, context: &Context, matches: &dyn Matches) -> Result<Groups> {
        let (keys, lookups) = match self {
            Self::Fields(fields) => return matches.tally(fields),
            Self::Computed(keys, lookups) => (keys, lookups),
        };
        let mut groups = Groups::new();
        let mut add = |key: Result<Vec<i64>>, count: BigUint| {
            let before = groups.len();
            *groups.entry(key?).or_default() += count;
            if groups.len() > before { allow_groups(groups.len()) } else { Ok(()) }
        };
        let mut named: Vec<Field> = keys.iter().flat_map(|key| key.mentions.fields.iter().copied()).collect();
        named.sort_by_key(|field| field.slot());
        named.dedup();
        // The value, the length and the popcount have few combinations, and a theory may count those without a scan.
        let is_coarse = named.iter().all(|field| matches!(field, Field::Value | Field::Length | Field::Popcount));
        if is_coarse && !keys.iter().any(|key| key.looks_up || key.takes_images) {
            let mut fields = NO_FIELDS;
            for (numbers, count) in matches.tally(&named)? {
                named.iter().zip(numbers).for_each(|(field, number)| fields[field.slot()] = number);
                add(keys.iter().map(|key| key.value(&fields, Outside::of(context.control()))).collect(), count)?;
            }
            return Ok(groups);
        }
        let mut rows = matches.all_rows()?;
        while rows.advance()? {
            context.control().check()?;
            let fields = rows.fields()?;
            let key = |outside: Outside| keys.iter().map(|key| key.value(&fields, outside)).collect();
            add(lookups.at(context, &|| rows.found().0, key), 1u8.into())?;
        }
        Ok(groups)
    }
}

pub fn count<'a>(setting: Setting, filter: &'a Filter, by: &[Column]) -> Result<Plan<'a>> {
    let (grouping, names) = Grouping::bind(setting.context, setting.game, by)?;
    count_by(setting, filter, grouping, names)
}

pub fn dist<'a>(setting: Setting, filter: &'a Filter) -> Result<Plan<'a>> {
    count_by(setting, filter, Grouping::Fields(vec![Field::Value]), vec![Field::Value.to_string()])
}

fn count_by<'a>(
    Setting { context, game, .. }: Setting,
    filter: &'a Filter,
    by: Grouping,
    names: Vec<String>,
) -> Result<Plan<'a>> {
    let query = Query::plan(context, game, Selection::bind(game, filter)?)?;
    let (planned, is_total) = (query.clone(), names.is_empty());
    let run = move |context: &Context| {
        let mut groups: Vec<(Vec<i64>, BigUint)> = by.tally(context, &*planned.open(context)?)?.into_iter().collect();
        if is_total && groups.is_empty() {
            groups.push((Vec::new(), BigUint::ZERO));
        }
        let index = match &by {
            Grouping::Fields(fields) if fields.len() == 1 => group_index(&planned, fields[0], filter, &groups),
            _ => Index::Place,
        };
        let fill = |(key, count): (Vec<i64>, BigUint), batch: &mut Batch| {
            key.into_iter().fold(batch, Batch::number).big(&count);
        };
        Ok((paged(filter, groups, fill), index))
    };
    Ok(Plan::indexed_rows("counting", names.into_iter().chain(["count".into()]), run).over(query))
}

/// The span of a b-file of the groups by one field.
fn group_index(query: &Query, field: Field, filter: &Filter, groups: &[(Vec<i64>, BigUint)]) -> Index {
    let (low, high) = query.span_of(field);
    if filter.paging.is_none() {
        return Index::Groups { low, high };
    }
    // A page of the groups is written from its first row to its last.
    let first = filter.skip.to_usize().filter(|&skip| skip > 0).and_then(|skip| groups.get(skip));
    Index::Groups { low: first.map_or(low, |(key, _)| key[0] as u64), high: None }
}

pub fn gf<'a>(Setting { context, game, .. }: Setting, filter: &'a Filter) -> Result<Plan<'a>> {
    let by_total = filter.by_total.is_some() && pile_count(&*game.space) > 0;
    let level = if by_total { Field::Total } else { game.space.level_field() };
    let query = Query::plan(context, game, Selection::bind(game, filter)?)?;
    let planned = query.clone();
    let run = move |context: &Context| {
        let groups: Vec<_> = planned.open(context)?.tally(&[level, Field::Value])?.into_iter().collect();
        let written = |terms: &[(Vec<i64>, BigUint)]| {
            let highest_first = terms.iter().rev().map(|(key, count)| (key[1] as u64, count));
            (terms[0].0[0], polynomial('q', highest_first))
        };
        let levels = groups.chunk_by(|(a, _), (b, _)| a[0] == b[0]).map(written).collect();
        Ok(paged(filter, levels, |(level, polynomial): (i64, String), batch| {
            batch.number(level).text(&polynomial);
        }))
    };
    Ok(Plan::rows("counting", [level.to_string(), "polynomial".into()], run).over(query))
}
