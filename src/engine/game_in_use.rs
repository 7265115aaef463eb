//! The game that a session is in, and what keeps a command from running in another than the user meant.

use std::sync::Arc;

use super::catalog::games;
use super::context::Context;
use crate::base::error::{Error, ErrorKind, Result};
use crate::game::Game;
use crate::game::defined::game_name;
use crate::syntax::command::Command;
#[cfg(feature = "shell")]
use crate::syntax::lexer::first_words;

pub struct GameInUse {
    pub game: Game,
    /// The catalog's count of pauses when its definition was last read.
    pub read_at: Option<u64>,
    /// Whether it keeps its rules, whatever its name comes to mean.
    is_fixed: bool,
    /// Whether a `use` has failed since it was chosen.
    is_abandoned: bool,
    /// The names whose latest `define` has failed.
    pub barred: Arc<Vec<String>>,
}

impl GameInUse {
    pub fn new(game: Game) -> Self {
        Self { game, read_at: None, is_fixed: false, is_abandoned: false, barred: Arc::default() }
    }

    /// For a caller that gives the game itself with each command.
    pub fn fixed(game: &Game) -> Self {
        Self { is_fixed: true, ..Self::new(game.clone()) }
    }

    pub fn choose(&mut self, game: Game) {
        (self.game, self.is_abandoned) = (game, false);
    }

    /// Takes note of a command that has failed, and that nobody was there to see fail.
    #[cfg(feature = "shell")]
    pub fn distrust(&mut self, command: &str) {
        match first_words(command) {
            [command, _] if command == "use" => self.is_abandoned = true,
            [command, name] if command == "define" => Arc::make_mut(&mut self.barred).push(game_name(&name)),
            _ => {}
        }
    }

    /// Takes note of a name that has been defined or forgotten.
    pub fn trust(&mut self, name: &str) {
        Arc::make_mut(&mut self.barred).retain(|barred| *barred != game_name(name));
    }

    /// Readies the game for a command: it must be the one that was meant, with the rules that its name has now.
    pub fn prepare(&mut self, context: &Context, command: &Command) -> Result<()> {
        if self.is_fixed || !command.runs_in_a_game() {
            return Ok(());
        }
        if self.is_abandoned {
            let message = "no game is in use, as the last `use` failed";
            return Err(Error::input(message).with_help("choose one with `use GAME`"));
        }
        // A run of plain lookups reads no definition, so it cannot meet other rules.
        let is_lookup = matches!(command, Command::Get(target) | Command::Moves { target, .. }
            if target.iter().all(|(game, _)| game.is_none()));
        let now = Some(context.catalog.pauses());
        if self.game.rules.recipe().is_none() || self.read_at == now && is_lookup && self.barred.is_empty() {
            return Ok(());
        }
        let name = self.game.to_string();
        match games::named(context, &name) {
            Ok(game) if game.table_name() == self.game.table_name() => self.game = game,
            Ok(game) => {
                context
                    .control()
                    .note(format!("{name} has been redefined elsewhere; its new rules apply from here on"));
                self.game = game;
            }
            Err(error) if self.barred.iter().any(|barred| games::is_named(&self.game, barred)) => return Err(error),
            Err(error) if error.kind() == ErrorKind::Input && name != self.game.table_name() => {
                self.game = self.game.unnamed();
                context
                    .control()
                    .note(format!("{name} no longer names the game in use, which goes on as {}", self.game));
            }
            // Rules that cannot be read now are still those in hand.
            Err(_) => {}
        }
        self.read_at = now;
        Ok(())
    }
}
