//! `games` and `info`.

use crate::base::error::{ErrorKind, Result};
use crate::base::text::joined;
use crate::engine::catalog::definitions::StoredDefinitions;
use crate::engine::context::Context;
use crate::engine::result::rows::{Stream, stream};
use crate::game::defined::{Definition, Directory};
use crate::game::{Game, registry, shipped};
use crate::select::board::field_names;

pub fn info(context: &Context, game: &Game) -> Result<Stream> {
    let [rules, known] = game.rules.about();
    let mut facts = vec![
        ("game", game.to_string()),
        ("table", game.table_name().into()),
        ("rules", rules),
        ("value", game.statistic.meaning().into()),
        ("known", known),
        ("fields", joined(field_names(&*game.space).into_iter().map(|(name, _)| name), " ")),
        ("level", game.space.level_field().to_string()),
    ];
    facts.extend(game.definition().map(|text| ("definition", text)));
    if let Some((_, lenders)) = game.rules.recipe().and_then(|recipe| recipe.texts.commands.split_last()) {
        facts.extend(lenders.iter().map(|(text, _)| ("borrows", text.clone())));
    }
    let extent = context.catalog.stored_table(game).extent()?;
    facts.extend(extent.level().map(|level| ("complete_to", level.to_string())));
    if let Some((start, length)) = extent.manifest.period {
        facts.extend([("preperiod", start.to_string()), ("period", length.to_string())]);
    }
    if let Some(theory) = &game.theory {
        for fact in theory.facts(context.control())? {
            context.report.used(theory.source());
            facts.push(fact);
        }
    }
    Ok(stream(facts, |(key, value), batch| {
        batch.text(key).text(&value);
    }))
}

pub fn games(context: &Context) -> Result<Stream> {
    let stored = StoredDefinitions::of(context);
    // The fixed games can be listed even where the database cannot be read.
    let own_names = context.unless_unusable(stored.own_names().map(Some), || true)?.unwrap_or_default();
    let mut rows: Vec<[String; 3]> = Vec::new();
    rows.extend(registry::GAMES.iter().map(|game| [game.usage, game.summary, game.example].map(String::from)));
    for game in shipped::all().filter(|game| own_names.iter().all(|own| own != game.name)) {
        rows.push([game.usage(), game.summary.into(), game.example.into()]);
    }
    let former_names = context.unless_unusable(stored.former_names().map(Some), || true)?.unwrap_or_default();
    for name in own_names.iter().chain(&former_names) {
        match stored.own(name) {
            Ok(definition) => rows.extend(definition.map(|definition| own_row(name, &definition))),
            Err(error) if error.kind() == ErrorKind::Io => return Err(error),
            Err(error) => context.control().warn(error.within(format_args!("`{name}` is left out")).to_string()),
        }
    }
    Ok(stream(rows, |[usage, summary, example], batch| {
        batch.text(&usage).text(&summary).text(&example);
    }))
}

fn own_row(name: &str, definition: &Definition) -> [String; 3] {
    let whose = if name == definition.name { "your own".into() } else { format!("formerly {}", definition.name) };
    let [usage, example] =
        [definition.usage(), definition.example()].map(|call| call.replacen(&definition.name, name, 1));
    [usage, format!("{whose}, {}", definition.outline()), example]
}
