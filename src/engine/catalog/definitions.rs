//! The definitions that a database keeps.

use std::sync::Arc;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::quoted;
use crate::engine::context::Context;
use crate::game::defined::{Definition, Directory, TABLE_PREFIX};
use crate::game::recipe::{DefinitionTexts, Recipe};
use crate::store::documents::collection::{Collection, Topic};

/// Each name is read from disk when it is asked for, so another process's `define` is seen at once.
pub struct StoredDefinitions {
    definitions: Collection,
    recipes: Collection,
    barred: Arc<Vec<String>>,
}

impl StoredDefinitions {
    pub fn of(context: &Context) -> Self {
        let [definitions, recipes] = [Topic::Definitions, Topic::Rules].map(|topic| context.collection(topic));
        Self { definitions, recipes, barred: context.barred.clone() }
    }

    /// Stores a definition in place of any other of its name, and gives the hash by which that one stays.
    pub fn keep(&self, definition: &Definition) -> Result<Option<String>> {
        let texts = definition.texts();
        // A script that starts with its definitions then runs without a write, and in a read-only folder too.
        if self.definitions.get::<DefinitionTexts>(&definition.name).is_ok_and(|stored| stored.as_ref() == Some(&texts))
        {
            return Ok(None);
        }
        let hash = self.retire(&definition.name)?;
        self.definitions.put(&definition.name, &texts).map(|()| hash)
    }

    /// Keeps the definition that a name has under a hash too, unless it is damaged, and gives that hash.
    fn retire(&self, name: &str) -> Result<Option<String>> {
        let texts = match self.definitions.get::<DefinitionTexts>(name) {
            Err(error) if error.kind() == ErrorKind::Damaged => None,
            texts => texts?,
        };
        texts.and_then(|texts| texts.open().ok()).map(|former| self.keep_former(&former)).transpose()
    }

    /// Keeps a definition that has no name any more, and gives its hash.
    pub fn keep_former(&self, definition: &Definition) -> Result<String> {
        let (texts, mut kept) = (definition.texts(), String::new());
        for hash in definition.hashes() {
            let mut is_kept = false;
            self.definitions.update_or_replace(&hash, |other: Option<DefinitionTexts>| {
                is_kept = other.is_none_or(|other| other == texts);
                is_kept.then(|| texts.clone())
            })?;
            kept = hash;
            if is_kept {
                break;
            }
        }
        Ok(kept)
    }

    /// The hashes of the definitions that have no name any more.
    pub fn former_names(&self) -> Result<Vec<String>> {
        Ok(self.definitions.keys()?.into_iter().filter(|name| name.starts_with(TABLE_PREFIX)).collect())
    }

    /// Whether anything, sound or damaged, is stored under the name.
    pub fn has(&self, name: &str) -> Result<bool> {
        match self.definitions.body(name) {
            Err(error) if error.kind() == ErrorKind::Damaged => Ok(true),
            body => Ok(body?.is_some()),
        }
    }

    /// Frees a name, and gives the hash by which its definition stays. A hash is forgotten for good.
    pub fn forget(&self, name: &str) -> Result<Option<String>> {
        let hash = if name.starts_with(TABLE_PREFIX) { None } else { self.retire(name)? };
        self.definitions.remove(name).map(|_| hash)
    }
}

impl Directory for StoredDefinitions {
    fn own(&self, name: &str) -> Result<Option<Arc<Definition>>> {
        if self.barred.iter().any(|barred| barred == name) {
            let message = format!("the last `define` of {} failed, so the name means no game", quoted(name));
            return Err(Error::input(message).with_help("define it again"));
        }
        let definition = self.definitions.get::<DefinitionTexts>(name)?.map(|texts| texts.open()).transpose()?;
        if definition.as_ref().is_some_and(|definition| !definition.answers_to(name)) {
            let message = format!("the stored definition of {} defines another name", quoted(name));
            return Err(Error::new(ErrorKind::Damaged, message).with_help("define it again"));
        }
        Ok(definition)
    }

    fn own_names(&self) -> Result<Vec<String>> {
        Ok(self.definitions.keys()?.into_iter().filter(|name| !name.starts_with(TABLE_PREFIX)).collect())
    }

    fn recipe(&self, table: &str) -> Result<Option<Recipe>> {
        if table.starts_with(TABLE_PREFIX) { self.recipes.get(table) } else { Ok(None) }
    }
}
