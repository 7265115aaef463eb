//! The games that are defined in the rule language: the user's own, then the shipped ones.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::candidate::Kind;
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::text::joined;
use crate::base::threads::locked;
use crate::engine::catalog::games;
use crate::engine::context::Context;
use crate::game::Game;
use crate::game::shipped::Shipped;
use crate::space::notation::Style;

/// A game with one or two parameters is tried with each of these.
const ARGUMENTS: [u8; 4] = [1, 2, 3, 4];

#[derive(Clone)]
pub struct Roster {
    pub context: Context,
    /// Whether the games are held against values or against outcomes.
    pub kind: Kind,
    defined: Arc<[Game]>,
    /// Why some games were not held against all the values, with their names.
    omissions: Arc<Mutex<BTreeMap<String, Vec<String>>>>,
}

/// The games of these names, less any that is no game.
fn existing(context: &Context, names: impl IntoIterator<Item = String>) -> Result<Vec<Game>> {
    let mut found = Vec::new();
    for name in names {
        match games::named(context, &name) {
            Ok(game) => found.push(game),
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(found)
}

impl Roster {
    pub fn new(context: &Context) -> Result<Self> {
        let mut defined = Vec::new();
        for name in games::defined_names(context, Shipped::must_end)? {
            let with_one = ARGUMENTS.map(|first| format!("{name}({first})"));
            let with_two = ARGUMENTS.map(|first| ARGUMENTS.map(|second| format!("{name}({first},{second})")));
            for names in [&[name.clone()][..], &with_one, with_two.as_flattened()] {
                let found = existing(context, names.iter().cloned())?;
                defined.extend_from_slice(&found);
                if !found.is_empty() {
                    break;
                }
            }
        }
        Ok(Self { context: context.clone(), kind: Kind::Values, defined: defined.into(), omissions: Arc::default() })
    }

    pub fn control(&self) -> &Control {
        self.context.control()
    }

    /// The games of these names, less any that is no game.
    pub fn named(&self, names: impl IntoIterator<Item = String>) -> Result<Vec<Game>> {
        existing(&self.context, names)
    }

    /// The defined games whose positions are written so, and then those that have misère values under `misere`.
    pub fn defined(&self, style: Style) -> Result<Vec<Game>> {
        let plain: Vec<Game> = self.defined.iter().filter(|game| game.space.style() == style).cloned().collect();
        // Misère play where heaps split takes a search, which is too slow to put to every game.
        let unsplit: Vec<Game> = plain.iter().filter(|game| !game.rules.splits()).cloned().collect();
        Ok([plain, self.in_misere_play(&unsplit)?].concat())
    }

    /// Those of the games that have misère values, under `misere`.
    pub fn in_misere_play(&self, games: &[Game]) -> Result<Vec<Game>> {
        self.named(games.iter().map(|game| format!("misere({game})")))
    }

    /// Records that a game was not held against all the values.
    pub fn omit(&self, game: &Game, reason: &str) {
        let mut omissions = locked(&self.omissions);
        let names = omissions.entry(reason.into()).or_default();
        if !names.contains(&game.to_string()) {
            names.push(game.to_string());
        }
    }

    pub fn note_omissions(&self) {
        const NAMED: usize = 5;
        for (reason, names) in locked(&self.omissions).iter_mut() {
            names.sort();
            let more = if names.len() > NAMED { format!(" and {} more", names.len() - NAMED) } else { String::new() };
            self.control()
                .note(format!("not tried in full: {}{more}, as {reason}", joined(names.iter().take(NAMED), ", ")));
        }
    }
}
