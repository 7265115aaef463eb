//! Planning what is to be done about a game's table, so that the values up to a level can be had.

use super::{build, period_search, search};
use crate::base::budget::SECOND;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::report::Source;
use crate::base::text::{bytes, counted};
use crate::base::threads::locked;
use crate::engine::catalog::reader::Reader;
use crate::engine::catalog::tables::Extent;
use crate::engine::context::Context;
use crate::game::Game;
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::space::last_true;
use crate::space::position::Position;

/// No solver finds more values than this in a second. Outcomes may come far quicker.
const VALUES_A_SECOND: f64 = 1e8;
/// The most values that a query stores from a formula, which serves as well beyond them.
const FORMULA_VALUES: u64 = 1 << 24;
/// Opening a table of more values than this takes longer than a formula does for one position.
const LARGE_TABLE: u64 = 1 << 26;
/// On the way to a larger heap than this, a take-and-break game is watched for a period, which would spare the rest.
const FAR_HEAP: u64 = 1 << 17;
/// A table that takes less than this is built whatever else would do, as it serves later queries too.
const QUICK_SECONDS: f64 = 0.25;
/// A search that may spare a table gets this much of the table's time. Nothing but trying tells how far play reaches.
const TRIAL_SHARE: f64 = 0.25;

/// Why values are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// For a whole listing.
    Scan,
    /// For one position, perhaps of many. A table that must grow then grows generously.
    Lookup,
    /// To test a claim or to verify, for which no theory will do.
    Check,
    /// For their own sake, whatever they cost.
    Compute,
}

/// How the values of a game up to a level are to be had.
#[derive(Clone, Debug)]
pub struct AccessPath {
    pub game: Game,
    pub level: u64,
    /// The number of values that the table holds now.
    pub stored: u64,
    pub way: Way,
    pub purpose: Purpose,
}

/// What is done about the table.
#[derive(Clone, Debug)]
pub enum Way {
    /// It reaches.
    Stored,
    /// It is extended to this level.
    Build(u64),
    /// The same, unless a search of so many seconds finds the one position that is wanted.
    SearchOrBuild(u64, f64),
    /// It is extended until it reaches or a period is proved, as far as the budget goes.
    SeekPeriod,
    /// It stays short, so only a theory or a search can answer.
    PastTable,
    /// It is left unopened, as a formula is quicker.
    Formula,
    /// It cannot be read now.
    Unreadable(Error),
}

impl AccessPath {
    /// Reads how far the table reaches, and changes nothing.
    pub fn plan(context: &Context, game: &Game, level: u64, purpose: Purpose) -> Result<Self> {
        let path = |stored, way| Self { game: game.clone(), level, stored, way, purpose };
        let extent = match purpose {
            Purpose::Lookup => context.catalog.table(game).recent_extent(),
            Purpose::Scan | Purpose::Check => context.catalog.table(game).extent(),
            Purpose::Compute => context.catalog.stored_table(game).extent(),
        };
        let extent = match extent {
            Err(error) if error.kind() == ErrorKind::Io => return Ok(path(0, Way::Unreadable(error))),
            extent => extent?,
        };
        // Several heaps are better added up from the table of single ones.
        let is_summed = game.statistic.is_additive() && game.single_heap().is_some() && purpose != Purpose::Check;
        let seeks_period = || context.budget.share() > 0.0 && period_search::is_hopeful(game, &extent.manifest, level);
        let way = if extent.covers(level) {
            Way::Stored
        } else if purpose == Purpose::Compute {
            game.space.size(level).map(|_| Way::Build(level))?
        } else if is_summed {
            Way::PastTable
        } else if level > FAR_HEAP && game.rules.splits() && seeks_period() {
            Way::SeekPeriod
        } else if is_affordable(context, game, &extent, level) {
            Way::Build(if purpose == Purpose::Lookup { roomy_level(context, game, &extent, level) } else { level })
        } else if seeks_period() {
            Way::SeekPeriod
        } else {
            Way::PastTable
        };
        Ok(path(extent.manifest.values, way))
    }

    /// For values that come from elsewhere.
    pub fn without_table(game: &Game, level: u64) -> Self {
        Self { game: game.clone(), level, stored: 0, way: Way::PastTable, purpose: Purpose::Lookup }
    }

    /// Plans for one position and its options, by the cheaper of table and search.
    pub fn around(context: &Context, game: &Game, position: &Position) -> Result<Self> {
        if game.is_misere_sum(position) || game.space.ranked().is_none() || game.is_loopy() {
            return Ok(Self::without_table(game, game.space.level_of(position)));
        }
        let simplified = game.rules.simplified(position, game.statistic);
        let level = game.space.level_of(simplified.as_ref().unwrap_or(position));
        let mut path = Self::plan(context, game, level, Purpose::Lookup)?;
        if path.stored > LARGE_TABLE && Job::new(game, level, Trust::Tuned).is_ok_and(|job| job.is_formula()) {
            path.way = Way::Formula;
        } else if let Way::Build(level) = path.way {
            let seconds = path.seconds()?;
            // Earlier searches count, so that a command with many positions soon takes the table.
            let trial = TRIAL_SHARE * seconds - context.budget.spent() as f64 / SECOND;
            if seconds > QUICK_SECONDS && search::may_end_within(game, position, trial) {
                path.way = Way::SearchOrBuild(level, trial);
            }
        }
        Ok(path)
    }

    /// The path to the game's outcomes instead, if that is clearly cheaper. It serves a query that asks only for zeros.
    pub fn or_outcomes(self, context: &Context, outcomes: &Game) -> Result<Self> {
        if !matches!(self.way, Way::Build(_) | Way::PastTable) || self.purpose == Purpose::Lookup {
            return Ok(self);
        }
        let own = self.seconds()?;
        if own <= QUICK_SECONDS && context.catalog.is_passing {
            return Ok(self);
        }
        let other = Self::plan(context, outcomes, self.level, self.purpose)?;
        let is_cheaper = matches!(other.way, Way::Stored) || own > QUICK_SECONDS && 2.0 * other.seconds()? < own;
        Ok(if is_cheaper { other } else { self })
    }

    /// Whether the table is planned to reach the level.
    pub fn reaches(&self) -> bool {
        matches!(self.way, Way::Stored | Way::Build(_))
    }

    /// The solver's job, if the table may be extended to a known level.
    pub fn job(&self) -> Result<Option<Job>> {
        let (Way::Build(level) | Way::SearchOrBuild(level, _)) = self.way else { return Ok(None) };
        Job::new(&self.game, level, Trust::Tuned).map(Some)
    }

    /// Roughly the seconds until the table reaches, which are infinite if it will not.
    pub fn seconds(&self) -> Result<f64> {
        let without_job = if self.reaches() { 0.0 } else { f64::INFINITY };
        Ok(self.job()?.map_or(without_job, |job| job.seconds(self.stored)))
    }

    /// Extends the table as planned, and gives a reader of it. That may fall short, and is `None` if nothing is stored.
    pub fn open(&self, context: &Context) -> Result<Option<Reader>> {
        let (catalog, game) = (&context.catalog, &self.game);
        let table = catalog.table(game);
        match self.way {
            Way::Unreadable(ref error) => return Err(error.clone()),
            Way::Formula => return Ok(None),
            Way::Stored | Way::PastTable => return Reader::recent(&table),
            // An earlier part of the same command may have extended it.
            _ if self.purpose == Purpose::Lookup && table.recent_extent()?.covers(self.level) => {}
            Way::SeekPeriod => period_search::reach_or_prove(context, game, self.level)?,
            Way::Build(level) if let Some(source) = context.loopy_source(game)? => {
                let control = context.budgeted_share();
                control.unless_spent(locked(&source).solve_table(&*catalog.growing_table(game)?, level, &control))?;
                context.report.used(Source::Computed);
            }
            Way::Build(level) | Way::SearchOrBuild(level, _) => {
                if self.purpose == Purpose::Compute {
                    build::extend(&catalog.table_to_store(game), level, context.control())?;
                } else {
                    let control = context.budgeted();
                    control.unless_spent(build::extend(&*catalog.growing_table(game)?, level, &control))?;
                }
                context.report.used(Source::Computed);
            }
        }
        let table = catalog.table(game);
        Ok(Reader::new(&table, &*table.extent()?))
    }
}

/// A level from `level` on at which the table at most doubles, so that a run of lookups extends it only a few times.
fn roomy_level(context: &Context, game: &Game, extent: &Extent, level: u64) -> u64 {
    let at_most_doubles = |more: u64| game.space.size(more).is_ok_and(|size| size <= 2 * extent.manifest.values);
    last_true(level, 2 * level, |more| at_most_doubles(more) && is_affordable(context, game, extent, more))
}

/// Whether the table is expected to reach a level within the budget.
fn is_affordable(context: &Context, game: &Game, extent: &Extent, level: u64) -> bool {
    let (stored, seconds) = (extent.manifest.values, context.budget.share());
    let (tried_with, too_far) = *locked(&extent.too_far);
    if level >= too_far && seconds <= tried_with {
        return false;
    }
    let may_fit =
        |size: u64| game.statistic.is_outcome() || size.saturating_sub(stored) as f64 <= seconds * VALUES_A_SECOND;
    let fits = |job: Job| {
        (!job.is_formula() || job.size() <= FORMULA_VALUES)
            && context.budget.has_room_for(job.memory())
            && job.takes_at_most(seconds, stored)
            && job.require_memory().is_ok()
    };
    let is_affordable =
        game.space.size(level).is_ok_and(may_fit) && Job::new(game, level, Trust::Tuned).is_ok_and(fits);
    if !is_affordable && seconds >= tried_with {
        *locked(&extent.too_far) = (seconds, level);
    }
    is_affordable
}

/// The refusal of a query that needs the table up to `level`, with the command that would store it.
pub fn not_stored(game: &Game, level: u64) -> Error {
    let field = game.space.level_field();
    match Job::new(game, level, Trust::Tuned) {
        Ok(job) => {
            let message = format!(
                "this needs the table of {game} up to {field} {level}, which is more than a query computes by itself"
            );
            let (values, disk) = (counted(job.size(), "value"), bytes(job.disk_bytes(0)));
            Error::new(ErrorKind::NotStored, message)
                .with_help(format!("run `compute {field}<={level}` first: {values}, about {disk} on disk"))
        }
        Err(error) => {
            let error =
                Error::limit(format!("no theorem answers this in {game}, and a table that reaches it is {error}"));
            if period_search::is_provable(game) {
                return error.with_help("no period is proved yet; `period heap<=N` looks for one as far as N");
            }
            error
        }
    }
}
