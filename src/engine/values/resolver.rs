//! Picking the source of each value: the table if it reaches, or else a theory, a stored position or a search.

use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::access::{AccessPath, Purpose, Way, not_stored};
use super::graph_search::Occasion;
use super::search::{self, Searcher, can_search};
use super::theories::{self, Theories};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::threads::locked;

use crate::base::report::Source;
use crate::base::text::clipped;
use crate::engine::catalog::reader::Reader;
use crate::engine::context::Context;
use crate::game::Game;
use crate::game::theory::Known;
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::space::position::Position;

/// The values of a game's positions up to one level.
#[derive(Clone)]
pub struct Values {
    context: Context,
    game: Game,
    level: u64,
    origin: Origin,
    /// Why the table could not be used, if that is why they come from theories.
    unusable: Option<Error>,
    /// For misère sums beside a table, once one has come up. They remember what they have searched.
    of_sums: Theories,
    /// The position that they were opened for.
    example: Position,
    /// Made when it is first needed. A position and its options share one search, and one budget.
    searcher: Arc<Mutex<Option<Searcher>>>,
}

#[derive(Clone)]
enum Origin {
    Table(Reader),
    /// They may say nothing.
    Theories(Theories),
    /// The command's own source for a loopy game.
    Loopy,
}

impl Values {
    /// Follows an access path. Where the store cannot be used, the theories stand in if they cover `example`.
    pub fn open(context: &Context, access_path: &AccessPath, example: &Position) -> Result<Self> {
        let (game, mut searcher) = (&access_path.game, None);
        if game.is_loopy() {
            context.unless_unusable(access_path.open(context), || true)?;
            return Ok(Self { level: access_path.level, ..Self::of_loopy(context, game) });
        }
        if let Way::SearchOrBuild(_, seconds) = access_path.way {
            let mut trial =
                Searcher::new(context, game, context.control().within(context.budget.part(seconds)), Occasion::Lookup)?;
            // What is past a limit of the search may be within those of the table.
            if trial
                .value(example)
                .or_else(|error| if error.kind() == ErrorKind::Limit { Ok(None) } else { Err(error) })?
                .is_some()
            {
                trial.control = context.budgeted_share();
                searcher = Some(trial);
            }
        }
        let stored = || {
            if searcher.is_some() {
                return Ok(None);
            }
            let reader = access_path.open(context)?.filter(|reader| reader.level() >= access_path.level);
            // Reading now shows whether the store can be used at all, while a theory could still stand in.
            reader.as_ref().map(|reader| reader.block(0)).transpose()?;
            Ok(reader)
        };
        let has_theory = || {
            let theories = theories::of(context, game).unwrap_or_default();
            theories.iter().any(|theory| matches!(theory.known(example, context.control()), Ok(Some(_))))
        };
        let stored = stored();
        let unusable = stored.as_ref().err().cloned();
        let origin = match context.unless_unusable(stored, has_theory)? {
            Some(reader) => {
                context.report.used(Source::Stored);
                Origin::Table(reader)
            }
            None => Origin::Theories(theories::of(context, game)?),
        };
        let (example, searcher) = (example.clone(), Arc::new(Mutex::new(searcher)));
        Ok(Self {
            context: context.clone(),
            game: game.clone(),
            level: access_path.level,
            origin,
            unusable,
            of_sums: Theories::new(),
            example,
            searcher,
        })
    }

    /// Those of a loopy game, with no table built first.
    pub fn of_loopy(context: &Context, game: &Game) -> Self {
        Self {
            context: context.clone(),
            game: game.clone(),
            level: 0,
            origin: Origin::Loopy,
            unusable: None,
            of_sums: Theories::new(),
            example: Position::Piles(Vec::new()),
            searcher: Arc::default(),
        }
    }

    /// What is known of positions side by side, if the game is loopy.
    fn loopy(&self, parts: &[Position]) -> Result<Option<Known>> {
        let source = self.context.loopy_source(&self.game)?;
        source.map(|source| locked(&source).known(&self.context, parts)).transpose()
    }

    /// Plans and opens at once, for one position and its options.
    pub fn around(context: &Context, game: &Game, position: &Position) -> Result<Self> {
        Self::open(context, &AccessPath::around(context, game, position)?, position)
    }

    /// The value of a position, however long that takes. One that a search finds is stored.
    pub fn compute(context: &Context, access_path: &AccessPath, position: &Position) -> Result<BigUint> {
        let AccessPath { game, level, stored, .. } = access_path;
        let mut planned = access_path.clone();
        if let Way::SearchOrBuild(level, _) = planned.way {
            planned.way = Way::Build(level);
        }
        if let Some(Known::Value(value)) = Self::open(context, &planned, position)?.try_known(position)? {
            return Ok(value);
        }
        // Where play reaches most of the table, its solver is far quicker than a search. So the search gets the table's time.
        let job = Job::new(game, *level, Trust::Tuned).ok().filter(|job| job.require_memory().is_ok());
        let table_seconds = job.map(|job| job.seconds(*stored));
        let seconds = table_seconds.unwrap_or(f64::INFINITY);
        if can_search(game) && (game.is_defined() || search::may_end_within(game, position, seconds)) {
            let control = context.control().within(context.control().budget().part(seconds));
            match Searcher::new(context, game, control, Occasion::Compute)?.find_and_store(position) {
                Ok(Some(value)) => return Ok(value.into()),
                Err(error) if error.kind() != ErrorKind::Limit || table_seconds.is_none() => return Err(error),
                Ok(None) | Err(_) => {}
            }
        }
        if table_seconds.is_none() {
            return Err(not_stored(game, *level));
        }
        context
            .control()
            .note(format!("building the table to {} {level}, instead of searching", game.space.level_field()));
        Self::open(context, &AccessPath::plan(context, game, *level, Purpose::Compute)?, position)?.exact(position)
    }

    /// The table that they come from, if they come from one.
    pub fn reader(&self) -> Option<&Reader> {
        match &self.origin {
            Origin::Table(reader) => Some(reader),
            Origin::Theories(_) | Origin::Loopy => None,
        }
    }

    /// The highest level of the table that they come from, if they come from one.
    pub fn table_level(&self) -> Option<u64> {
        self.reader().map(Reader::level)
    }

    /// The theories that they come from; none if they come from the table.
    pub fn theories(&self) -> Theories {
        match &self.origin {
            Origin::Table(_) | Origin::Loopy => Theories::new(),
            Origin::Theories(theories) => theories.clone(),
        }
    }

    /// The refusal of what only a longer table could answer.
    pub fn refusal(&self) -> Error {
        self.unusable.clone().unwrap_or_else(|| not_stored(&self.game, self.level))
    }

    /// What is known of a position as typed, which may be several heaps. `None` if nothing is. It makes no search.
    pub fn try_known(&mut self, position: &Position) -> Result<Option<Known>> {
        let Self { context, game, .. } = self;
        let reader = match &mut self.origin {
            Origin::Table(_) if game.is_misere_sum(position) => {
                if self.of_sums.is_empty() {
                    self.of_sums = theories::of(context, game)?;
                }
                return ask(&self.of_sums, position, context);
            }
            Origin::Loopy => return self.loopy(std::slice::from_ref(position)),
            Origin::Table(reader) => reader,
            Origin::Theories(theories) => return ask(theories, position, context),
        };
        match reader.value_as_typed(position)? {
            Some(value) => Ok(Some(Known::Value(value.into()))),
            // An option may lie in a higher level than its position.
            None => Self::around(context, game, position)?.try_known(position),
        }
    }

    /// The same or a stored position's value, or else what a search within the budget finds, or else the refusal.
    pub fn known(&mut self, position: &Position) -> Result<Known> {
        match self.try_known(position)? {
            Some(known) if matches!(known, Known::Value(_)) || self.game.is_loopy() => Ok(known),
            Some(outcome) => {
                let stored = self.with_searcher(|searcher| searcher.stored(position))?;
                Ok(stored.map_or(outcome, |value| Known::Value(value.into())))
            }
            None => self.searched(position).map(Known::Value),
        }
    }

    /// Whether a position has a Grundy value, if that is quicker to tell than which it has.
    pub fn has_value(&self, position: &Position, value: &BigUint) -> Result<Option<bool>> {
        match value.to_u32().filter(|_| position.graph().is_some() && !self.game.is_loopy()) {
            Some(value) => self.with_searcher(|searcher| searcher.has_value(position, value)),
            None => Ok(None),
        }
    }

    /// The value at the coordinates of a row that no table holds.
    pub fn searched_row(&self, position: &[u64]) -> Result<u64> {
        let mut searcher = locked(&self.searcher);
        let searcher = match &mut *searcher {
            Some(searcher) => searcher,
            none => none.insert(Searcher::new(&self.context, &self.game, self.context.budgeted(), Occasion::Row)?),
        };
        searcher.control = self.context.budgeted_anew();
        let refusal =
            || search::refusal(&self.game, &self.game.space.position(position)).unwrap_or_else(|| self.refusal());
        searcher.value_at(position)?.map(u64::from).ok_or_else(refusal)
    }

    fn with_searcher<T>(&self, ask: impl FnOnce(&mut Searcher) -> Result<Option<T>>) -> Result<Option<T>> {
        let mut searcher = locked(&self.searcher);
        if searcher.is_none() && can_search(&self.game) {
            let allowance = search::allowance(&self.context, &self.game, &self.example);
            *searcher = Some(Searcher::new(&self.context, &self.game, allowance, Occasion::Lookup)?);
        }
        searcher.as_mut().map_or(Ok(None), ask)
    }

    fn searched(&self, position: &Position) -> Result<BigUint> {
        let refusal = || match can_search(&self.game) {
            true => search::refusal(&self.game, &self.example).unwrap_or_else(|| self.refusal()),
            false => self.refusal(),
        };
        self.with_searcher(|searcher| searcher.value(position))?.map(BigUint::from).ok_or_else(refusal)
    }

    /// The value itself; knowing the outcome is not enough.
    pub fn exact(&mut self, position: &Position) -> Result<BigUint> {
        match self.known(position)? {
            Known::Value(value) => Ok(value),
            known if self.game.is_loopy() => {
                let (position, outcome) =
                    (self.game.space.write(position), known.outcome(self.game.statistic).letter());
                let message = format!(
                    "{} of {} has no value that is known to be finite; its outcome is {outcome}",
                    clipped(&position, 80),
                    self.game
                );
                Err(Error::new(ErrorKind::NotStored, message))
            }
            _ => self.searched(position),
        }
    }

    /// What is known of a position as a part of a sum. Unless the game is loopy, that is its value.
    pub fn summand(&mut self, position: &Position) -> Result<Known> {
        if self.game.is_loopy() { self.known(position) } else { self.exact(position).map(Known::Value) }
    }

    /// What is known of positions side by side. Unless there is just one, their values are Grundy values.
    pub fn known_sum(&mut self, parts: &[Position]) -> Result<Known> {
        match parts {
            [only] => self.known(only),
            _ if let Some(known) = self.loopy(parts)? => Ok(known),
            _ => parts.iter().try_fold(BigUint::ZERO, |sum, part| Ok(sum ^ self.exact(part)?)).map(Known::Value),
        }
    }

    /// The value at some coordinates up to the level, or `None` if only the outcome is known and the mover wins.
    #[inline(always)]
    pub fn value(&mut self, position: &[u64]) -> Result<Option<u64>> {
        match &mut self.origin {
            Origin::Table(reader) => Ok(Some(reader.value(position)?.into())),
            Origin::Theories(_) => self.value_by_theory(position),
            Origin::Loopy => self.loopy_value(position),
        }
    }

    fn loopy_value(&mut self, position: &[u64]) -> Result<Option<u64>> {
        Ok(self.exact(&self.game.space.position(position))?.to_u64())
    }

    fn value_by_theory(&mut self, position: &[u64]) -> Result<Option<u64>> {
        if let Origin::Theories(theories) = &self.origin
            && let Some(first) = theories.first()
            && let Some(value) = first.quick_value(position)
        {
            self.context.report.used(first.source());
            return Ok(Some(value));
        }
        Ok(match self.try_known(&self.game.space.position(position))?.ok_or_else(|| self.refusal())? {
            Known::Value(value) => Some(value.to_u64().unwrap_or(u64::MAX)),
            _ => None,
        })
    }
}

/// The first value that a theory gives, or failing that the first outcome.
fn ask(theories: &Theories, position: &Position, context: &Context) -> Result<Option<Known>> {
    let mut best = None;
    for theory in theories {
        match theory.known(position, context.control())? {
            Some(value @ Known::Value(_)) => {
                best = Some((value, theory.source()));
                break;
            }
            Some(outcome) if best.is_none() => best = Some((outcome, theory.source())),
            _ => {}
        }
    }
    Ok(best.map(|(known, source)| {
        context.report.used(source);
        known
    }))
}
