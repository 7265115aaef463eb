//! Users' definitions on their way into and out of an archive.

use crate::base::error::{ErrorKind, Result};
use crate::base::limits::NAME;
use crate::base::text::joined;
use crate::engine::catalog::definitions::StoredDefinitions;
use crate::engine::catalog::games;
use crate::engine::context::Context;
use crate::game::defined::{Definition, Directory, TABLE_PREFIX};
use crate::game::recipe::{DefinitionTexts, Recipe};
use crate::game::shipped;
use crate::store::documents::collection::Topic;

/// The table of the game that a text names, or `None` if it names none.
fn table_named(context: &Context, game: &str) -> Result<Option<String>> {
    match games::named(context, game) {
        Ok(game) => Ok(Some(game.table_name().into())),
        Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The names whose definitions give the table `rules`, which is that of a plain defined game.
pub fn leading_to(context: &Context, rules: &str) -> Result<Vec<String>> {
    let Some(Recipe { arguments, .. }) = context.collection(Topic::Rules).get(rules)? else {
        return Ok(Vec::new());
    };
    let arguments = if arguments.is_empty() { String::new() } else { format!("({})", joined(arguments, ",")) };
    let mut names = Vec::new();
    for name in StoredDefinitions::of(context).own_names()? {
        if table_named(context, &format!("{name}{arguments}"))?.as_deref() == Some(rules) {
            names.push(name);
        }
    }
    Ok(names)
}

/// Stores a definition from an archive. If its name means something else here, it gets the first free number.
pub fn bring_in(context: &Context, archive: &Context, name: &str) -> Result<()> {
    let Some(texts) = archive.collection(Topic::Definitions).get::<DefinitionTexts>(name)? else { return Ok(()) };
    let (definition, table) = (texts.open()?, table_named(archive, name)?);
    if name.starts_with(TABLE_PREFIX) {
        return StoredDefinitions::of(context).keep_former(&definition).map(drop);
    }
    let mut number = 1;
    loop {
        let candidate = numbered(name, number);
        // The error for an unknown name looks through all the others for a likely one.
        let is_taken = StoredDefinitions::of(context).has(&candidate)? || shipped::find(&candidate).is_some();
        let has_these_rules = is_taken && table.is_some() && table_named(context, &candidate)? == table;
        if has_these_rules || store_if_free(context, &definition, &candidate)? {
            if number > 1 {
                context.control().note(format!("`{name}` has other rules here, so the archive's is `{candidate}`"));
            }
            return Ok(());
        }
        number += 1;
    }
}

/// `name`, then `name_2` and so on, within the limit on names.
fn numbered(name: &str, number: u64) -> String {
    let suffix = if number == 1 { String::new() } else { format!("_{number}") };
    name.chars().take(NAME.most as usize - suffix.len()).chain(suffix.chars()).collect()
}

/// Says whether `name` now has this definition. A name that has another, even a shipped one, is left alone.
fn store_if_free(context: &Context, definition: &Definition, name: &str) -> Result<bool> {
    let texts = if name == definition.name { definition.texts() } else { definition.renamed(name)?.texts() };
    let mut has_it = false;
    context.collection(Topic::Definitions).update(name, |own: Option<DefinitionTexts>| {
        let is_free = own.is_none() && shipped::find(name).is_none();
        has_it = is_free || own.as_ref() == Some(&texts);
        Ok(is_free.then_some(texts))
    })?;
    Ok(has_it)
}
