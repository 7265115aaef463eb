//! What one command works with.

use std::sync::Arc;

use super::catalogue::Catalogue;
use super::rows::{Rows, Stream};
use super::watch::watched;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::listing::Schema;
use crate::base::report::Report;
use crate::game::Game;
use crate::select::matches::Route;

/// The state of one command. It owns its parts, so a result may keep it while its rows stream.
#[derive(Clone)]
pub struct Context {
    pub catalogue: Arc<Catalogue>,
    pub route: Route,
    /// What the command has to say besides its rows.
    pub report: Arc<Report>,
    /// The names that mean no game, as their latest `define` has failed.
    pub barred: Arc<Vec<String>>,
    control: Control,
}

impl Context {
    pub fn new(catalogue: &Arc<Catalogue>, route: Route) -> Self {
        Self {
            catalogue: catalogue.clone(),
            route,
            report: Arc::default(),
            barred: Arc::default(),
            control: catalogue.control.clone(),
        }
    }

    /// The same, with any silent work showing progress as `task`.
    pub fn doing(&self, task: &'static str) -> Self {
        Self { control: watched(&self.control, task), ..self.clone() }
    }

    /// The same with a report of its own, for side work whose sources are not those of the result.
    pub fn unreported(&self) -> Self {
        Self { report: Arc::default(), ..self.clone() }
    }

    /// The caller's observer.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// A result that carries this command's report.
    pub fn rows(&self, columns: impl IntoIterator<Item = impl Into<String>>, stream: Stream) -> Rows<'static> {
        Rows::new(Schema::new(columns), stream, &self.report, &self.control)
    }

    /// The outcome of using the store, or `None` with a warning where it cannot be used but a theory can.
    pub fn unless_unusable<T>(
        &self,
        outcome: Result<Option<T>>,
        has_theory: impl FnOnce() -> bool,
    ) -> Result<Option<T>> {
        match outcome {
            Err(error) if error.kind() == ErrorKind::Io && has_theory() => {
                self.catalogue.warn_of(&error);
                Ok(None)
            }
            outcome => outcome,
        }
    }

    /// The highest level of a game that is wholly stored, if it has rows.
    pub fn stored_level(&self, game: &Game) -> Result<Option<u64>> {
        Ok(self.catalogue.table(game).extent()?.level().filter(|&level| level >= game.space.first_level()))
    }

    /// The level that a filter with no bound covers, given how far the game is `stored`.
    pub fn open_bound(&self, game: &Game, stored: Option<u64>) -> Result<u64> {
        let field = game.space.level_field();
        let Some(level) = stored else {
            let message = format!("the filter has no bound, and nothing of {game} is stored yet");
            let help = format!("add a bound, such as `{field}<=10`");
            return Err(Error::new(ErrorKind::NotStored, message).with_help(help));
        };
        self.control.note(format!("the filter has no bound, so it covers what is stored: {field}<={level}"));
        Ok(level)
    }
}
