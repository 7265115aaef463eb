//! What one command works with.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, Mutex};

use super::catalog::tables::Catalog;
use super::progress::watched;
use super::result::rows::{Rows, Stream};
use super::values::graph_search::{self, GraphSearcher};
use crate::base::budget::{Budget, SECOND};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::listing::Schema;
use crate::base::report::Report;
use crate::base::threads::locked;
use crate::engine::values::loopy::{self, LoopySource};
use crate::game::Game;
use crate::store::documents::collection::{Collection, Topic};

/// The state of one command. It owns its parts, so a result may keep it while its rows stream.
#[derive(Clone)]
pub struct Context {
    pub catalog: Arc<Catalog>,

    /// What the command has to say besides its rows.
    pub report: Arc<Report>,
    /// The names that mean no game, as their latest `define` has failed.
    pub barred: Arc<Vec<String>>,
    /// For the tables and searches that the command starts by itself.
    pub budget: Arc<Budget>,
    /// The searches of games on graphs, by the names of their tables. What one position shows serves the next.
    graph_searchers: Arc<Mutex<BTreeMap<String, Arc<Mutex<GraphSearcher>>>>>,
    /// The same for the loopy games.
    loopy_sources: Arc<Mutex<BTreeMap<String, Arc<Mutex<LoopySource>>>>>,
    budget_seconds: f64,
    control: Control,
}

impl Context {
    pub fn new(catalog: &Arc<Catalog>, budget_seconds: f64) -> Self {
        Self {
            catalog: catalog.clone(),
            budget: Budget::new(budget_seconds),
            budget_seconds,
            report: Arc::default(),
            barred: Arc::default(),
            graph_searchers: Arc::default(),
            loopy_sources: Arc::default(),
            control: Control::new(catalog.control.observer().clone()),
        }
    }

    /// For a member of a family, which has its own budget, report and observer.
    pub fn of_member(&self, catalog: Arc<Catalog>, control: Control) -> Self {
        Self {
            catalog,
            control,
            graph_searchers: Arc::default(),
            loopy_sources: Arc::default(),
            ..self.renewed().unreported()
        }
    }

    /// Whether what queries have found so far is to be stored. For one of a family's many games, it must have been costly.
    pub fn is_worth_storing(&self) -> bool {
        const COSTLY_SECONDS: f64 = 0.25;
        let work = self.budget.spent() + self.control.budget().spent();
        !self.catalog.is_passing || work as f64 > COSTLY_SECONDS * SECOND
    }

    /// The same, with any silent work showing progress as `task`.
    pub fn doing(&self, task: &'static str) -> Self {
        Self { control: watched(&self.control, task), ..self.clone() }
    }

    /// The same with a report of its own, for side work whose sources are not those of the result.
    pub fn unreported(&self) -> Self {
        Self { report: Arc::default(), ..self.clone() }
    }

    /// The same with its whole budget again, for each turn of a dialogue.
    pub fn renewed(&self) -> Self {
        self.with_budget(self.budget_seconds)
    }

    /// The same with a new budget of so many seconds.
    pub fn with_budget(&self, seconds: f64) -> Self {
        Self { budget: Budget::new(seconds), ..self.clone() }
    }

    /// For side work that may take only so many seconds of the budget.
    pub fn with_part_of_budget(&self, seconds: f64) -> Self {
        Self { budget: self.budget.part(seconds), ..self.clone() }
    }

    /// For work that the command starts by itself, which may take all that is left of the budget.
    pub fn budgeted(&self) -> Control {
        self.control.within(self.budget.clone())
    }

    /// The same for work that has no end of its own, and so must leave some for what comes after it.
    pub fn budgeted_share(&self) -> Control {
        self.control.within(self.budget.part(self.budget.share()))
    }

    /// For the search of one row of a listing, which has a whole budget of its own.
    pub fn budgeted_anew(&self) -> Control {
        self.control.within(Budget::new(self.budget_seconds))
    }

    /// The command's search of a game, if that is one on graphs.
    pub fn graph_searcher(&self, game: &Game) -> Result<Option<Arc<Mutex<GraphSearcher>>>> {
        let Some(rules) = graph_search::rules_of(game) else { return Ok(None) };
        Ok(Some(match locked(&self.graph_searchers).entry(game.for_positions().table_name().into()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => {
                place.insert(Arc::new(GraphSearcher::new(&self.catalog, game, rules, &self.control)?.into())).clone()
            }
        }))
    }

    /// What the command knows of a game, if that is loopy.
    pub fn loopy_source(&self, game: &Game) -> Result<Option<Arc<Mutex<LoopySource>>>> {
        if !game.is_loopy() {
            return Ok(None);
        }
        let mut sources = locked(&self.loopy_sources);
        if !sources.contains_key(game.table_name()) {
            sources.insert(
                game.table_name().into(),
                Arc::new(LoopySource::new(&self.catalog, game, &self.control)?.into()),
            );
        }
        Ok(sources.get(game.table_name()).cloned())
    }

    /// The documents of a topic.
    pub fn collection(&self, topic: Topic) -> Collection {
        Collection::new(&self.catalog.folder, topic, &self.control)
    }

    /// For the work that was asked for.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// A result that carries this command's report.
    pub fn rows(&self, columns: impl IntoIterator<Item = impl Into<String>>, stream: Stream) -> Rows {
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
                self.catalog.warn_of(&error);
                Ok(None)
            }
            outcome => outcome,
        }
    }

    /// The highest level of a game that is wholly stored, if it has rows.
    pub fn stored_level(&self, game: &Game) -> Result<Option<u64>> {
        Ok(self.catalog.stored_table(game).extent()?.level().filter(|&level| level >= game.space.first_level()))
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

impl loopy::Caller for Context {
    fn control(&self) -> &Control {
        &self.control
    }

    fn budgeted_share(&self) -> Control {
        Self::budgeted_share(self)
    }

    fn report(&self) -> &Report {
        &self.report
    }

    fn loopy_source(&self, game: &Game) -> Result<Option<Arc<Mutex<LoopySource>>>> {
        Self::loopy_source(self, game)
    }
}
