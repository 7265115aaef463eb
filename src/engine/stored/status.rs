//! `status`: how far each table reaches, and what is damaged.

use super::repair::lost_rules;
use crate::base::error::Result;
use crate::base::report::Source;
use crate::engine::context::Context;
use crate::engine::games;
use crate::engine::games::Labels;
use crate::engine::rows::{Stream, stream};
use crate::store::status::{self, TableStatus};

pub fn status(context: &Context) -> Result<Stream> {
    context.catalogue.release();
    let status = status::status(&context.catalogue.folder, context.control())?;
    for error in status.damage {
        let advice = if context.catalogue.folder.archive().is_some() { "ask for a new copy" } else { "run `repair`" };
        context.report.found(format!("{error}; {advice}"));
    }
    context.report.used(Source::Stored);
    for table in lost_rules(context)? {
        context.report.found(format!("the rules of {table} are lost; run `repair`"));
    }
    let mut labels = Labels::new(context);
    let with_level = |mut table: TableStatus| {
        let game = games::of_table(context, &table.name).ok();
        table.name = labels.noted(&table.name);
        (game.and_then(|game| game.space.complete_level(table.values)), table)
    };
    let mut tables: Vec<_> = status.tables.into_iter().map(with_level).collect();
    // A defined game is stored under a hash, and shown by its name.
    tables.sort_by(|(_, first), (_, second)| first.name.cmp(&second.name));
    Ok(stream(tables, |(level, table), batch| {
        batch.text(&table.name).optional(level).number(table.values).number(table.bytes);
    }))
}
