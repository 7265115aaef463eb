//! `export`: tables in one file, with the definitions, proofs and quotients that go with them.

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::sync::Arc;

use super::definitions::{self, shelf};
use super::inspector::game_of;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::{counted, joined, quoted};
use crate::engine::answer::Reply;
use crate::engine::context::Context;
use crate::engine::delivery::require_spare;
use crate::engine::games;
use crate::engine::plan::{Plan, Setting};
use crate::formats::write::{Destination, write_error};
use crate::game::Game;
use crate::store::archive::writer::ArchiveWriter;
use crate::store::documents::Topic;
use crate::store::manifest::Manifest;
use crate::store::table::Table;
use crate::store::transfer;
use crate::syntax::ast::Name;
use crate::syntax::term::Term;

/// What goes into an archive.
#[derive(Default)]
struct Cargo {
    tables: Vec<Arc<Manifest>>,
    documents: BTreeSet<(Topic, String)>,
}

/// `game` is `None` for `all`.
pub fn export<'a>(setting: Setting<'a>, game: Option<&Term>, file: &'a Name<'a>) -> Result<Plan<'a>> {
    if !file.text.to_lowercase().ends_with(".gdb") {
        let message = format!("the name of an archive ends in .gdb, and {} does not", quoted(file.text));
        return Err(Error::input(message).at(&file.span).with_help("for rows in another format, use `range … into`"));
    }
    require_spare(setting, file)?;
    let cargo = match game {
        Some(term) => Cargo::of_game(setting.context, &games::resolve(setting.context, term)?)?,
        None => Cargo::of_all(setting.context)?,
    };
    let detail = format!("{} into {}", cargo.summary(), file.text);
    let done = format!("exported {detail}");
    let plan = Plan::effect("exporting", move |context| {
        let mut destination = Destination::create(file)?.expect("only `-` is no file");
        let written = cargo.write(context, &mut destination);
        destination.commit_after(written)?;
        context.control().note(done);
        Ok(Reply::DONE)
    });
    Ok(plan.detailed(detail))
}

/// Whether a document's key is about the table, or about a game within its name, as Kayles is within `misere(kayles)`.
fn concerns(key: &str, table: &str) -> bool {
    let owner = key.split(' ').next().unwrap_or(key);
    table == owner || table.contains(&format!("({owner})")) || table.contains(&format!("({owner},"))
}

/// Every key of a topic. A document that is lost fails the export, rather than being left out.
fn keys(context: &Context, topic: Topic) -> Result<Vec<String>> {
    let shelf = shelf(context, topic);
    shelf.losses()?.into_iter().next().map_or_else(|| shelf.keys(), Err)
}

fn table(context: &Context, name: &str) -> Table {
    Table::new(&context.catalogue.folder, name, 0, context.control())
}

impl Cargo {
    fn of_game(context: &Context, game: &Game) -> Result<Self> {
        let (mut cargo, name) = (Self::default(), game.table_name());
        game_of(context, name).map(drop).or_else(|_| context.catalogue.table(game).keep_recipe())?;
        cargo.add_table(context, name)?;
        for topic in [Topic::Rules, Topic::Proofs, Topic::Quotients] {
            for key in keys(context, topic)?.into_iter().filter(|key| concerns(key, name)) {
                if topic == Topic::Rules {
                    let names = definitions::leading_to(context, &key)?;
                    cargo.documents.extend(names.into_iter().map(|name| (Topic::Definitions, name)));
                }
                cargo.documents.insert((topic, key));
            }
        }
        cargo.unless_empty(&format!("nothing of {game} is stored"))
    }

    fn of_all(context: &Context) -> Result<Self> {
        let mut cargo = Self::default();
        for listed in context.catalogue.folder.tables()? {
            // An archive that holds a table of no known game could never be imported.
            game_of(context, &listed.name).map_err(|error| {
                error.within(format_args!("cannot export the table {}", quoted(&listed.name))).with_help("run `repair`")
            })?;
            cargo.add_table(context, &listed.name)?;
        }
        for topic in Topic::ARCHIVED {
            cargo.documents.extend(keys(context, topic)?.into_iter().map(|key| (topic, key)));
        }
        cargo.unless_empty("nothing is stored")
    }

    fn add_table(&mut self, context: &Context, name: &str) -> Result<()> {
        self.tables.extend(Some(table(context, name).manifest()?).filter(|manifest| manifest.values > 0));
        Ok(())
    }

    fn unless_empty(self, message: &str) -> Result<Self> {
        if self.tables.is_empty() && self.documents.is_empty() {
            return Err(Error::new(ErrorKind::NotStored, message).with_help("`compute` what is to be sent first"));
        }
        Ok(self)
    }

    /// Such as `2 tables, 1 definition`.
    fn summary(&self) -> String {
        let count = |topic: Topic| self.documents.iter().filter(|(other, _)| *other == topic).count();
        let kinds = [Topic::Definitions, Topic::Proofs, Topic::Quotients].map(|topic| (count(topic), topic.noun()));
        let documents = kinds.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
        joined([counted(self.tables.len(), "table")].into_iter().chain(documents), ", ")
    }

    fn write(&self, context: &Context, file: &mut dyn Write) -> Result<()> {
        context.catalogue.release();
        let mut buffered = BufWriter::with_capacity(1 << 20, file);
        let mut writer = ArchiveWriter::new(&mut buffered)?;
        for manifest in &self.tables {
            transfer::export(&table(context, &manifest.name), manifest, &mut writer)?;
        }
        for (topic, key) in &self.documents {
            if let Some(body) = shelf(context, *topic).body(key)? {
                writer.document(*topic, key, &body)?;
            }
        }
        writer.finish()?;
        buffered.flush().map_err(write_error)
    }
}
