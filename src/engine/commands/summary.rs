//! `count`, `dist` and `gf`: three ways to write the same tally.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::base::batch::Batch;
use crate::base::error::{Error, Result};
use crate::base::listing::Index;
use crate::base::text::{polynomial, quoted};
use crate::engine::context::Context;
use crate::engine::plan::query::Query;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Stream, limited, stream};
use crate::engine::values::lookups::Lookups;
use crate::game::Game;
use crate::select::board::{pile_count, resolve_field};
use crate::select::computed::{Computed, Outside};
use crate::select::matches::{Groups, Matches};
use crate::select::tally::allow_groups;
use crate::space::field::{Field, NO_FIELDS, NO_VALUE};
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
    Computed(Vec<Computed>),
}

impl Grouping {
    /// The grouping, and the names of its columns.
    fn bind(game: &Game, by: &[Column]) -> Result<(Self, Vec<String>)> {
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
        Ok((Self::Computed(keys), names))
    }

    fn tally(&self, context: &Context, matches: &dyn Matches, lookups: &Lookups) -> Result<Groups> {
        let keys = match self {
            Self::Fields(fields) => return matches.tally(fields),
            Self::Computed(keys) => keys,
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
                add(keys.iter().map(|key| key.value(&fields, &Outside::of(context.control()))).collect(), count)?;
            }
            return Ok(groups);
        }
        let mut rows = matches.all_rows()?;
        while rows.advance()? {
            context.control().check()?;
            let fields = rows.fields()?;
            let key = |outside: &Outside| keys.iter().map(|key| key.value(&fields, outside)).collect();
            add(lookups.at(context, &|| rows.found().0, key), 1u8.into())?;
        }
        Ok(groups)
    }
}

/// The `count` command, or the `dist` command.
pub struct Count<'a> {
    pub query: Query,
    /// For the expressions that it groups by.
    pub lookups: Lookups,
    by: Grouping,
    names: Vec<String>,
    filter: &'a Filter<'a>,
}

impl<'a> Count<'a> {
    pub fn bind(setting: Setting, filter: &'a Filter, by: &[Column]) -> Result<Self> {
        let (by, names) = Grouping::bind(setting.game, by)?;
        Self::grouped(setting, filter, by, names)
    }

    pub fn by_value(setting: Setting, filter: &'a Filter) -> Result<Self> {
        Self::grouped(setting, filter, Grouping::Fields(vec![Field::Value]), vec![Field::Value.to_string()])
    }

    fn grouped(setting: Setting, filter: &'a Filter, by: Grouping, names: Vec<String>) -> Result<Self> {
        let keys = if let Grouping::Computed(keys) = &by { &keys[..] } else { &[] };
        let lookups = Lookups::bind(setting.context, setting.game, keys.iter())?;
        Ok(Self { query: Query::of_filter(setting, filter)?, lookups, by, names, filter })
    }

    pub fn columns(&self) -> Vec<String> {
        self.names.iter().cloned().chain(["count".into()]).collect()
    }

    /// The rows, and what a b-file of them is indexed by.
    pub fn run(&self, context: &Context) -> Result<(Stream, Index)> {
        let Self { query, lookups, by, names, filter } = self;
        let mut groups: Vec<(Vec<i64>, BigUint)> =
            by.tally(context, &*query.open(context)?, lookups)?.into_iter().collect();
        if names.is_empty() && groups.is_empty() {
            groups.push((Vec::new(), BigUint::ZERO));
        }
        let index = match by {
            Grouping::Fields(fields) if fields.len() == 1 => group_index(query, fields[0], filter, &groups),
            _ => Index::Place,
        };
        // The rows that have no value are a group of their own, which comes last.
        let of_value = if let Grouping::Fields(fields) = by {
            fields.iter().position(|&field| field == Field::Value)
        } else {
            None
        };
        let cell = move |(place, number): (usize, &i64)| {
            Some(*number).filter(|&number| Some(place) != of_value || number != NO_VALUE)
        };
        if query.game.is_loopy() {
            groups.sort_by_cached_key(|(key, _)| {
                Vec::from_iter(key.iter().enumerate().map(cell).map(|cell| (cell.is_none(), cell)))
            });
        }
        let fill = move |(key, count): (Vec<i64>, BigUint), batch: &mut Batch| {
            key.iter().enumerate().map(cell).fold(batch, Batch::optional).big(&count);
        };
        Ok((paged(filter, groups, fill), index))
    }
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

/// The field for whose every number `gf` gives a polynomial.
pub fn level(Query { game, .. }: &Query, filter: &Filter) -> Field {
    if filter.by_total.is_some() && pile_count(&*game.space) > 0 { Field::Total } else { game.space.level_field() }
}

pub fn gf(context: &Context, query: &Query, filter: &Filter) -> Result<Stream> {
    let mut groups: Vec<_> = query.open(context)?.tally(&[level(query, filter), Field::Value])?.into_iter().collect();
    groups.retain(|(key, _)| key[1] != NO_VALUE);
    let written = |terms: &[(Vec<i64>, BigUint)]| {
        let highest_first = terms.iter().rev().map(|(key, count)| (key[1] as u64, count));
        (terms[0].0[0], polynomial('q', highest_first))
    };
    let levels = groups.chunk_by(|(a, _), (b, _)| a[0] == b[0]).map(written).collect();
    Ok(paged(filter, levels, |(level, polynomial): (i64, String), batch| {
        batch.number(level).text(&polynomial);
    }))
}
