//! Checking each thing in an archive again, before it answers or is imported.

use std::path::Path;
use std::sync::Arc;

use super::positions;
use super::spot_check::{self, SpotCheck};
use crate::base::budget::USUAL_SECONDS;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::{counted, grouped, printable, quoted};
use crate::engine::catalog::games;
use crate::engine::catalog::tables::Catalog;
use crate::engine::commands::proofs::recheck::recheck;
use crate::engine::context::Context;
use crate::engine::values::build::level_holding;
use crate::game::Game;
use crate::game::defined::plain_table;
use crate::game::recipe::DefinitionTexts;
use crate::solve::misere::stored::StoredQuotient;
use crate::space::rank::Ranker;
use crate::store::archive::inspection::{Inspector, Item};
use crate::store::archive::reader::is_archive;
use crate::store::documents::collection::Topic;
use crate::store::folder::Folder;

/// The database at `path`: a folder, or an archive in which nothing answers before it is checked.
pub fn open(path: &Path, control: &Control) -> Result<Folder> {
    if is_archive(path)? {
        let archive = Folder::of_archive(path)?;
        return Ok(archive.inspected_by(Box::new(ByRules(archive.clone()))));
    }
    if path.extension().is_some_and(|extension| extension == "gdb") && !path.exists() {
        let name = printable(&path.to_string_lossy());
        control.note(format!("there is no archive {name}, so that is taken for a new folder"));
    }
    Folder::new(path)
}

/// A context in which the things in an archive are read as they are.
pub fn within(archive: &Folder, control: &Control) -> Result<Context> {
    Ok(Context::new(&Arc::new(Catalog::open(archive.clone(), control.clone())?), USUAL_SECONDS))
}

struct ByRules(Folder);

impl Inspector for ByRules {
    fn inspect(&self, item: &Item, control: &Control) -> Result<()> {
        inspect(&within(&self.0, control)?, item)
    }
}

/// Fails unless the item, if the archive has it, agrees with the rules of its game.
pub fn inspect(archive: &Context, item: &Item) -> Result<()> {
    let (what, inspected) = match item {
        Item::Table(name) => (format!("table of {}", quoted(name)), inspect_table(archive, name)),
        Item::Document(topic, key) => {
            (format!("{} {}", topic.noun(), quoted(key)), inspect_document(archive, *topic, key))
        }
    };
    inspected.map_err(|error| match error.kind() {
        ErrorKind::Cancelled | ErrorKind::Io | ErrorKind::NewerFormat => error,
        ErrorKind::Limit => error.within(format_args!("cannot check the archive's {what}")),
        _ => refusal(&what, &error.to_string()),
    })
}

/// The error for a thing in an archive that fails its check.
pub fn refusal(what: &str, cause: &str) -> Error {
    Error::new(ErrorKind::Damaged, format!("the archive's {what} is refused: {cause}"))
        .with_help("nothing was changed; ask its maker to run `verify` and to export it again")
}

/// The game of which this is the very name of the table, and not some other name.
pub fn game_of(context: &Context, table: &str) -> Result<Game> {
    let game = games::named(context, table)?;
    if game.table_name() != table {
        return Err(Error::input(format!("the table of {game} has another name")));
    }
    Ok(game)
}

/// The position that has a rank, as users write it.
pub fn position_at(game: &Game, rank: u64) -> Result<String> {
    let ranker = Ranker::new(&game.space, level_holding(game, rank + 1))?;
    Ok(game.space.write(&game.space.position(&ranker.unrank(rank))))
}

fn inspect_table(archive: &Context, name: &str) -> Result<()> {
    let values = archive.catalog.folder.archive().map_or(0, |archive| archive.manifest(name).values);
    if values == 0 {
        return Ok(());
    }
    let game = game_of(archive, name)?;
    if game.space.size(level_holding(&game, values))? < values {
        return Err(Error::input("it has more values than the game has positions"));
    }
    match spot_check::check(&archive.catalog.table(&game), archive.control())? {
        SpotCheck::Right => Ok(()),
        SpotCheck::RightInPart { solved, sampled } => {
            let (solved, values, sampled) = (grouped(solved), counted(values, "value"), grouped(sampled));
            archive.control().note(format!(
                "of the archive's {values} of {game}, the first {solved} and {sampled} others agree with the rules; \
                 `verify` checks them all"
            ));
            Ok(())
        }
        SpotCheck::WrongValue(rank) => {
            Err(Error::input(format!("the rules contradict it at {}", position_at(&game, rank)?)))
        }
        SpotCheck::WrongPeriod => Err(Error::input("the rules do not prove its period")),
    }
}

fn inspect_document(archive: &Context, topic: Topic, key: &str) -> Result<()> {
    let collection = archive.collection(topic);
    if collection.body(key)?.is_none() {
        return Ok(());
    }
    let game = || game_of(archive, key.split(' ').next().unwrap_or(key));
    match topic {
        Topic::Definitions => match collection.get::<DefinitionTexts>(key)?.map(|texts| texts.open()).transpose()? {
            Some(definition) if definition.answers_to(key) => Ok(()),
            _ => Err(Error::input("it defines another name")),
        },
        Topic::Rules if plain_table(key) != Some(key) => Err(Error::input("that is no table of a defined game")),
        Topic::Rules => game_of(archive, key).map(drop),
        Topic::Quotients => {
            let game = game()?;
            collection.get::<StoredQuotient>(key)?.map_or(Ok(()), |quotient| quotient.recheck(&game, archive.control()))
        }
        Topic::Proofs => recheck(archive, &collection, key, &|table| game_of(archive, table)),
        Topic::Positions => positions::inspect(archive, &game()?, key),
        Topic::Values => Err(Error::input("it cannot be checked")),
    }
}
