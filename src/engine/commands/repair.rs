//! `status` and `repair`. The store finds and mends the damage, and the games' rules give it the values that are lost.

use std::collections::BTreeSet;

use crate::base::batch::Batch;
use crate::base::error::{ErrorKind, Result};
use crate::base::report::Source;
use crate::engine::catalog::definitions::StoredDefinitions;
use crate::engine::catalog::games::{self, Labels};
use crate::engine::catalog::positions::StoredPositions;
use crate::engine::catalog::reader::Sequential;
use crate::engine::context::Context;
use crate::engine::result::rows::{Stream, stream};
use crate::engine::values::build::level_holding;
use crate::expr::argument::Argument;
use crate::game::defined::{Directory, plain_table, table_name};
use crate::game::recipe::Recipe;
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::store::append::Appender;
use crate::store::disk::salvage::Salvage;
use crate::store::documents::collection::Topic;
use crate::store::repair::status::{self, TableStatus};
use crate::store::repair::tables::{self, Recompute, Repaired};

/// Brings every position into the keyed store on the disk: those that wait in memory, and those of format 2.
pub fn gather_positions(context: &Context) -> Result<()> {
    let gather = || {
        for game in
            context.collection(Topic::Values).keys()?.iter().filter_map(|table| games::named(context, table).ok())
        {
            StoredPositions::open(&context.catalog, &game, context.control())?;
        }
        context.catalog.flush_positions()
    };
    // Whatever stands in the way is for the command itself to report.
    gather().or_else(|error| if error.kind() == ErrorKind::Cancelled { Err(error) } else { Ok(()) })?;
    context.catalog.release();
    Ok(())
}

/// What a row calls the positions that are stored beside a table. A game on graphs has nothing else.
pub fn positions_label(context: &Context, labels: &mut Labels, table: &str) -> String {
    let has_table = games::named(context, table).is_ok_and(|game| game.space.ranked().is_some());
    labels.noted(table) + if has_table { " positions" } else { "" }
}

pub fn repair(context: &Context) -> Result<Stream> {
    gather_positions(context)?;
    let control = context.control();
    let mut repairs = tables::repair(&context.catalog.folder, &Solvers { context }, control)?;
    for failure in repairs.failures {
        context.report.found(failure);
    }
    let mut labels = Labels::new(context);
    for table in &mut repairs.tables {
        table.name = labels.noted(&table.name);
        context.report.used(if table.rebuilt > 0 { Source::Computed } else { Source::Stored });
    }
    for store in repairs.positions {
        repairs.tables.push(Repaired { name: positions_label(context, &mut labels, &store.name), ..store });
    }
    let fill = |table: Repaired, row: &mut Batch| {
        row.text(&table.name).number(table.kept).number(table.rebuilt);
    };
    Ok(stream(repairs.tables, fill))
}

/// The plain defined games of which something is stored, but not the rules.
pub fn lost_rules(context: &Context) -> Result<BTreeSet<String>> {
    if context.catalog.folder.archive().is_some() {
        return Ok(BTreeSet::new());
    }
    let mut owners: Vec<String> = context.catalog.folder.tables()?.into_iter().map(|table| table.name).collect();
    for topic in [Topic::Proofs, Topic::Quotients, Topic::Values] {
        owners
            .extend(context.collection(topic).keys()?.iter().filter_map(|key| key.split(' ').next().map(String::from)));
    }
    let known: BTreeSet<String> = context.collection(Topic::Rules).keys()?.into_iter().collect();
    Ok(owners
        .iter()
        .filter_map(|owner| plain_table(owner))
        .filter(|table| !known.contains(*table))
        .map(String::from)
        .collect())
}

/// The arguments with which a definition is tried, in search of a table whose own are lost.
fn small_arguments(parameters: usize) -> Vec<Vec<Argument>> {
    const TRIED: f64 = 1_100.0;
    let most = TRIED.powf(1.0 / parameters.max(1) as f64) as i64;
    let tried = || (0..most).map(Argument::Number).chain((parameters <= 2).then_some(Argument::Any));
    let longer = |starts: Vec<Vec<Argument>>, _| {
        starts.iter().flat_map(|start| tried().map(move |last| [&start[..], &[last]].concat())).collect()
    };
    (0..parameters).fold(vec![Vec::new()], longer)
}

struct Solvers<'a> {
    context: &'a Context,
}

impl Recompute for Solvers<'_> {
    fn restore_rules(&self) -> Result<Vec<String>> {
        let Self { context } = self;
        let (mut lost, stored) = (lost_rules(context)?, StoredDefinitions::of(context));
        let names = if lost.is_empty() {
            Vec::new()
        } else {
            [games::defined_names(context, |_| true)?, stored.former_names()?].concat()
        };
        for definition in names.iter().filter_map(|name| stored.find(name).ok().flatten()) {
            for arguments in small_arguments(definition.parameters.len()) {
                context.control().check()?;
                if let Some(table) =
                    definition.ruleset(&arguments).ok().and_then(|rules| lost.take(&table_name(&rules)))
                {
                    context.control().note(format!("the rules of {} are stored again", definition.call(&arguments)));
                    let recipe = Recipe { texts: definition.texts(), arguments };
                    context.collection(Topic::Rules).put(&table, &recipe)?;
                }
            }
        }
        let advice = "`define` and `compute` it again, or delete its folder";
        Ok(lost
            .iter()
            .map(|table| format!("the rules of {table} are lost, and no definition gives them; {advice}"))
            .collect())
    }

    fn recognise(&self, table: &str) -> Result<()> {
        games::named(self.context, table).map(drop)
    }

    fn fill(&self, table: &str, values: u64, salvage: &Salvage, appender: &mut Appender) -> Result<()> {
        let game = games::named(self.context, table)?;
        let job = Job::new(&game, level_holding(&game, values), Trust::Tuned)?;
        let mut sound = Sequential::new(|index| Ok(salvage.block(index).and_then(|packed| packed.unpack())));
        job.start(0)?.fill(values, &mut sound, appender, self.context.control())
    }
}

pub fn status(context: &Context) -> Result<Stream> {
    gather_positions(context)?;
    let status = status::status(&context.catalog.folder, context.control())?;
    for error in status.damage {
        let advice = if context.catalog.folder.archive().is_some() { "ask for a new copy" } else { "run `repair`" };
        context.report.found(format!("{error}; {advice}"));
    }
    context.report.used(Source::Stored);
    for table in lost_rules(context)? {
        context.report.found(format!("the rules of {table} are lost; run `repair`"));
    }
    let mut labels = Labels::new(context);
    let with_level = |mut table: TableStatus| {
        let game = games::named(context, &table.name).ok();
        table.name = labels.noted(&table.name);
        (game.and_then(|game| game.space.complete_level(table.values)), table)
    };
    let mut tables: Vec<_> = status.tables.into_iter().map(with_level).collect();
    for store in status.positions {
        tables.push((None, TableStatus { name: positions_label(context, &mut labels, &store.name), ..store }));
    }
    // A defined game is stored under a hash, and shown by its name.
    tables.sort_by(|(_, first), (_, second)| first.name.cmp(&second.name));
    Ok(stream(tables, |(level, table), batch| {
        batch.text(&table.name).optional(level).number(table.values).number(table.bytes);
    }))
}
