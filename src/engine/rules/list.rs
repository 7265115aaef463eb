//! `games`: the built-in games, the shipped ones and the user's own.

use crate::base::error::{ErrorKind, Result};
use crate::engine::context::Context;
use crate::engine::rows::{Stream, stream};
use crate::engine::shelved::Shelved;
use crate::game::defined::{Definition, Directory};
use crate::game::{registry, shipped};

pub fn games(context: &Context) -> Result<Stream> {
    let shelved = Shelved::of(context);
    // The fixed games can be listed even where the database cannot be read.
    let own_names = context.unless_unusable(shelved.own_names().map(Some), || true)?.unwrap_or_default();
    let mut rows: Vec<[String; 3]> = Vec::new();
    rows.extend(registry::GAMES.iter().map(|game| [game.usage, game.summary, game.example].map(String::from)));
    for game in shipped::all().filter(|game| own_names.iter().all(|own| own != game.name)) {
        rows.push([game.usage(), game.summary.into(), game.example.into()]);
    }
    let former_names = context.unless_unusable(shelved.former_names().map(Some), || true)?.unwrap_or_default();
    for name in own_names.iter().chain(&former_names) {
        match shelved.own(name) {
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
