//! `export`: tables in one file, with the definitions, proofs and quotients that go with them.

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::sync::Arc;

use super::definitions;
use super::inspector::game_of;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::{counted, joined, quoted};
use crate::engine::catalog::games;
use crate::engine::commands::repair::gather_positions;
use crate::engine::context::Context;
use crate::engine::open::require_spare;
use crate::engine::plan::setting::Setting;
use crate::formats::write::{Destination, write_error};
use crate::game::Game;
use crate::store::archive::writer::ArchiveWriter;
use crate::store::documents::collection::Topic;
use crate::store::manifest::Manifest;
use crate::store::positions::PositionStore;
use crate::store::table::Table;
use crate::store::transfer;
use crate::syntax::ast::Name;
use crate::syntax::term::Term;

/// What goes into an archive.
#[derive(Default)]
struct Contents {
    tables: Vec<Arc<Manifest>>,
    /// The tables whose stored positions go in.
    positions: Vec<String>,
    documents: BTreeSet<(Topic, String)>,
}

pub struct Export<'a> {
    contents: Contents,
    file: &'a Name<'a>,
}

impl<'a> Export<'a> {
    /// `game` is `None` for `all`.
    pub fn bind(setting: Setting, game: Option<&Term>, file: &'a Name<'a>) -> Result<Self> {
        if !file.text.to_lowercase().ends_with(".gdb") {
            let message = format!("the name of an archive ends in .gdb, and {} does not", quoted(file.text));
            return Err(Error::input(message)
                .at(&file.span)
                .with_help("for rows in another format, use `range … into`"));
        }
        require_spare(setting, file)?;
        gather_positions(setting.context)?;
        let contents = match game {
            Some(term) => Contents::of_game(setting.context, &games::resolve(setting.context, term)?)?,
            None => Contents::of_all(setting.context)?,
        };
        Ok(Self { contents, file })
    }

    pub fn detail(&self) -> String {
        format!("{} into {}", self.contents.summary(), self.file.text)
    }

    pub fn run(&self, context: &Context) -> Result<()> {
        let mut destination = Destination::create(self.file)?.expect("only `-` is no file");
        let written = self.contents.write(context, &mut destination);
        destination.commit_after(written)?;
        context.control().note(format!("exported {}", self.detail()));
        Ok(())
    }
}

/// Whether a document's key is about the table, or about a game within its name, as Kayles is within `misere(kayles)`.
fn concerns(key: &str, table: &str) -> bool {
    let owner = key.split(' ').next().unwrap_or(key);
    table == owner || table.contains(&format!("({owner})")) || table.contains(&format!("({owner},"))
}

/// Every key of a topic. A document that is lost fails the export, rather than being left out.
fn keys(context: &Context, topic: Topic) -> Result<Vec<String>> {
    let collection = context.collection(topic);
    collection.losses()?.into_iter().next().map_or_else(|| collection.keys(), Err)
}

/// An archive that holds a table of no known game could never be imported.
fn require_known(context: &Context, table: &str) -> Result<()> {
    let refusal = |error: Error| {
        error.within(format_args!("cannot export the table {}", quoted(table))).with_help("run `repair`")
    };
    game_of(context, table).map(drop).map_err(refusal)
}

fn table(context: &Context, name: &str) -> Table {
    Table::new(&context.catalog.folder, name, 0, context.control())
}

impl Contents {
    fn of_game(context: &Context, game: &Game) -> Result<Self> {
        let (mut contents, name) = (Self::default(), game.table_name());
        contents.add_table(context, name)?;
        contents.positions = context.catalog.folder.position_owners()?;
        contents.positions.retain(|owner| owner == game.for_positions().table_name());
        if !contents.tables.is_empty() {
            require_known(context, name)?;
        }
        for topic in [Topic::Rules, Topic::Proofs, Topic::Quotients] {
            for key in keys(context, topic)?.into_iter().filter(|key| concerns(key, name)) {
                if topic == Topic::Rules {
                    let names = definitions::leading_to(context, &key)?;
                    contents.documents.extend(names.into_iter().map(|name| (Topic::Definitions, name)));
                }
                contents.documents.insert((topic, key));
            }
        }
        contents.unless_empty(&format!("nothing of {game} is stored"))
    }

    fn of_all(context: &Context) -> Result<Self> {
        let mut contents = Self { positions: context.catalog.folder.position_owners()?, ..Self::default() };
        contents.positions.iter().try_for_each(|owner| require_known(context, owner))?;
        for listed in context.catalog.folder.tables()?.into_iter().filter(|listed| listed.owner().is_none()) {
            require_known(context, &listed.name)?;
            contents.add_table(context, &listed.name)?;
        }
        for topic in Topic::ARCHIVED.into_iter().filter(|&topic| topic != Topic::Positions) {
            contents.documents.extend(keys(context, topic)?.into_iter().map(|key| (topic, key)));
        }
        contents.unless_empty("nothing is stored")
    }

    fn add_table(&mut self, context: &Context, name: &str) -> Result<()> {
        self.tables.extend(Some(table(context, name).manifest()?).filter(|manifest| manifest.values > 0));
        Ok(())
    }

    fn unless_empty(self, message: &str) -> Result<Self> {
        if self.tables.is_empty() && self.positions.is_empty() && self.documents.is_empty() {
            return Err(Error::new(ErrorKind::NotStored, message).with_help("`compute` what is to be sent first"));
        }
        Ok(self)
    }

    /// Such as `2 tables, 1 definition`.
    fn summary(&self) -> String {
        let count = |topic: Topic| self.documents.iter().filter(|(other, _)| *other == topic).count();
        let kinds = [Topic::Definitions, Topic::Proofs, Topic::Quotients].map(|topic| (count(topic), topic.noun()));
        let documents = kinds.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
        let positions = (!self.positions.is_empty())
            .then(|| format!("the stored positions of {}", counted(self.positions.len(), "game")));
        joined([counted(self.tables.len(), "table")].into_iter().chain(positions).chain(documents), ", ")
    }

    fn write(&self, context: &Context, file: &mut dyn Write) -> Result<()> {
        context.catalog.release();
        let mut buffered = BufWriter::with_capacity(1 << 20, file);
        let mut writer = ArchiveWriter::new(&mut buffered)?;
        for manifest in &self.tables {
            transfer::export(&table(context, &manifest.name), manifest, &mut writer)?;
        }
        for owner in &self.positions {
            PositionStore::new(&context.catalog.folder, owner, context.control()).export(&mut writer)?;
        }
        for (topic, key) in &self.documents {
            if let Some(body) = context.collection(*topic).body(key)? {
                writer.document(*topic, key, &body)?;
            }
        }
        writer.finish()?;
        buffered.flush().map_err(write_error)
    }
}
