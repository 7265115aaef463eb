//! Solving a game up to a level: which method that takes, and what it will cost.

use super::defined::division::Shapes;
use super::defined::method::ByDefinition;
use super::kernels::amounts::ByAmounts;
use super::kernels::bitsets::ByBitsets;
use super::kernels::circle::method::ByFaces;
use super::kernels::clipped::Clipped;
use super::kernels::lines::ByLines;
use super::kernels::marking::lowering::ByKeptPiles;
use super::kernels::marking::rays::ByMarkedLines;
use super::kernels::masks::ByMasks;
use super::kernels::merges::ByMerges;
use super::kernels::mirrored::Mirrored;
use super::kernels::quadratic::ByQuadraticForms;
use super::kernels::runs::tokens::ByDistances;
use super::kernels::runs::trades::ByTrades;
use super::kernels::sparse::method::BySparseSpace;
use super::kernels::triples::BySetsOfSplits;
use super::kernels::vectors::ByVectors;
use super::loopy::method::ByBackwardSearch;
use super::method::{Method, Scope, Trust};
use super::misere::table::BySums;
use super::pilot::Growth;
use super::plain::ByRules;
use super::run::Run;
use super::several_heaps::{ByListedMoves, ByNimSums, ByPlayingOut};
use super::solver::NothingKnown;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::machine::require_memory;
use crate::base::nimber::{Nimber, Statistic};
use crate::game::Game;
use crate::game::shape::Structure;
use crate::select::board::pile_count;
use crate::space::rank::Ranker;

/// A rough estimate below this stands, as solving small tables would take a good part of that time.
const WORTH_A_PILOT: f64 = 0.25;
/// A rough estimate is seldom too high by more than this factor.
const ROUGHNESS: f64 = 100.0;
/// About what it takes to compile a game.
const COMPILING_SECONDS: f64 = 0.001;
/// What the program holds before any table, and the most that the store's buffers add.
const PROGRAM_BYTES: f64 = (16 << 20) as f64;
const BUFFERED_BYTES: f64 = (24 << 20) as f64;

/// A game, a level and the method that solves it that far. Nothing is done until it is started.
pub struct Job {
    scope: Scope,
    method: Box<dyn Method>,
}

/// The method for a game. It goes by the shape of the moves, and never by which game it is.
fn choose(scope: &Scope, trust: Trust) -> Box<dyn Method> {
    if scope.game.is_loopy() {
        return Box::new(ByBackwardSearch(trust));
    } else if let Some(method) = for_sums(scope, trust) {
        return method;
    }
    let (game, kernel) = (&scope.game, for_structure(&scope.game.structure, scope));
    let method = match (trust, kernel) {
        // `identify` tries built-in games by the thousand, each to a few dozen heaps.
        (Trust::Tuned, None) if !game.is_defined() && ByRules.seconds(scope, 0) < COMPILING_SECONDS => None,
        (Trust::Tuned, kernel) => kernel.or_else(|| compiled(scope, Shapes::WhereTheyPay)),
        // Welter's table comes from its formula, so the masks are a check on it.
        (Trust::RulesOnly, _)
            if matches!((&game.structure, game.statistic), (Structure::Welter, Statistic::Grundy)) =>
        {
            Some(Box::new(ByMasks) as _)
        }
        // The kernel of a built-in game shares nothing with its text. That of a defined game was chosen by the compiler.
        (Trust::RulesOnly, Some(_)) if !game.is_defined() => compiled(scope, Shapes::Never),
        (Trust::RulesOnly, _) => None,
    };
    method.unwrap_or_else(|| Box::new(ByRules))
}

/// Machine code from the game's text, if its options come from one.
fn compiled(scope: &Scope, shapes: Shapes) -> Option<Box<dyn Method>> {
    Some(Box::new(ByDefinition::new(scope.game.rules_for_cells()?, scope, shapes)?))
}

/// The method for several heaps, and for misère play where a heap can become several. A walk over the moves serves neither.
fn for_sums(scope: &Scope, trust: Trust) -> Option<Box<dyn Method>> {
    let game = &scope.game;
    if game.statistic.is_misere() && game.rules.splits() {
        return Some(Box::new(BySums(trust)));
    }
    let single = game.single_heap()?;
    if trust == Trust::Tuned && matches!(game.statistic, Statistic::Grundy | Statistic::Outcome) {
        let seconds = Job::new(&single, scope.level(), trust).map_or(f64::INFINITY, |job| job.seconds(0));
        let solve = |single: &Game, level, control: &Control| Job::new(single, level, Trust::Tuned)?.values(control);
        return Some(Box::new(ByNimSums { single, solve, seconds }));
    }
    // With so many heaps of a built-in game, every option ranks lower after all.
    let ranks_lower = pile_count(&*game.space) > 0 && !single.is_defined();
    let repays_listing = trust == Trust::Tuned && scope.piles() > 1 && !single.rules.splits();
    Some(match (ranks_lower, repays_listing) {
        (true, true) => Box::new(ByListedMoves(single)),
        (true, false) => Box::new(ByRules),
        (false, _) => Box::new(ByPlayingOut(single)),
    })
}

/// The tuned method for a shape of moves, if there is one for this statistic and this many piles.
fn for_structure(structure: &Structure, scope: &Scope) -> Option<Box<dyn Method>> {
    let (piles, statistic) = (scope.piles(), scope.game.statistic);
    let (is_mex, is_outcome) = (statistic != Statistic::Remoteness, statistic.is_outcome());
    Some(match structure {
        Structure::Welter => match statistic {
            Statistic::Grundy => Box::new(ByQuadraticForms),
            Statistic::Outcome => Box::new(Clipped(ByQuadraticForms)),
            Statistic::Misere => Box::new(ByMasks),
            Statistic::MisereOutcome => Box::new(Clipped(ByMasks)),
            Statistic::Remoteness | Statistic::Loopy(_) => return None,
        },
        Structure::Rays(rays) if is_outcome => Box::new(ByMarkedLines::new(rays.clone())?),
        Structure::Nimab(game) if is_outcome => match game.rays() {
            Some(rays) => Box::new(ByMarkedLines::new(rays)?),
            None => Box::new(Clipped(ByBitsets(*game))),
        },
        Structure::Nimab(game) if is_mex && scope.has_sorted_piles() => Box::new(ByBitsets(*game)),
        Structure::Nimab(game) if is_mex => Box::new(Mirrored(ByBitsets(*game))),
        Structure::SeveralPiles(lowered) if is_outcome => Box::new(ByKeptPiles(lowered.clone())),
        Structure::AnyPiles(most) if is_mex => Box::new(ByLines(*most)),
        Structure::Merges(least) => Box::new(ByMerges(*least)),
        Structure::Vectors(lattice) => Box::new(ByVectors(lattice.clone())),
        Structure::Arcs(_) if is_mex && piles == 1 => Box::new(ByLines(1)),
        Structure::Arcs(length) if is_outcome && piles == 2 => Box::new(Clipped(ByFaces::values(scope, *length)?)),
        Structure::Arcs(length) if is_outcome => Box::new(ByFaces::outcomes(scope, *length)?),
        Structure::Arcs(length) if is_mex => Box::new(ByFaces::values(scope, *length)?),
        Structure::Tokens(taken) if piles > 1 => Box::new(ByDistances(taken.clone())),
        Structure::Subtraction(amounts) => Box::new(ByAmounts::new(amounts)?),
        Structure::Trades(trades) => Box::new(ByTrades(trades.clone())),
        Structure::Octal(code) if code.splits() => Box::new(BySparseSpace(code.clone())),
        Structure::Octal(code) => Box::new(ByAmounts::of_code(code)?),
        Structure::Hexadecimal(digits) => Box::new(BySetsOfSplits(digits.clone())),
        _ => return None,
    })
}

impl Job {
    /// Fails if no table can reach `level`.
    pub fn new(game: &Game, level: u64, trust: Trust) -> Result<Self> {
        let scope = Scope { game: game.clone(), ranker: Ranker::new(&game.space, level)? };
        Ok(Self { method: choose(&scope, trust), scope })
    }

    /// The method, in a few words.
    pub fn method(&self) -> &'static str {
        self.method.name()
    }

    /// The number of values up to the level.
    pub fn size(&self) -> u64 {
        self.scope.size()
    }

    /// The solver's memory in bytes.
    pub fn memory(&self) -> f64 {
        self.method.memory(&self.scope)
    }

    /// Roughly the seconds that it takes, with `stored` values known already.
    pub fn seconds(&self, stored: u64) -> f64 {
        self.refined(self.method.seconds(&self.scope, stored), stored)
    }

    /// Whether that is at most so many. It is quick to say no where it is far more.
    pub fn takes_at_most(&self, seconds: f64, stored: u64) -> bool {
        let rough = self.method.seconds(&self.scope, stored);
        rough <= ROUGHNESS * seconds && self.refined(rough, stored) <= seconds
    }

    /// A rough estimate, or what a pilot makes of it where that is worth the time.
    fn refined(&self, rough: f64, stored: u64) -> f64 {
        let growth = (rough >= WORTH_A_PILOT).then(|| Growth::of(&self.scope.game, &*self.method)).flatten();
        growth.map_or(rough, |growth| self.share_left(stored) * growth.seconds(self.size()))
    }

    /// The share of the work that is left after `stored` values.
    fn share_left(&self, stored: u64) -> f64 {
        if stored == 0 { 1.0 } else { self.method.seconds(&self.scope, stored) / self.method.seconds(&self.scope, 0) }
    }

    /// The seconds and the whole program's peak memory, for a person to read. `is_asked_for` if there is no budget.
    pub fn estimate(&self, stored: u64, is_asked_for: bool) -> (f64, f64) {
        let (size, rough) = (self.size(), self.method.seconds(&self.scope, stored));
        let (seconds, search) = match Growth::of(&self.scope.game, &*self.method).filter(|growth| growth.is_past(size))
        {
            Some(growth) => (self.share_left(stored) * growth.seconds(size), growth.bytes_of_search(size)),
            None => (rough, 0.0),
        };
        let (more_seconds, more_bytes) =
            if is_asked_for { self.method.past_the_table(&self.scope) } else { (0.0, 0.0) };
        let buffers = self.disk_bytes(stored).min(BUFFERED_BYTES);
        (seconds + more_seconds, PROGRAM_BYTES + buffers + self.memory() + search + more_bytes)
    }

    /// Roughly the bytes that it adds on disk to `stored` values.
    pub fn disk_bytes(&self, stored: u64) -> f64 {
        self.size().saturating_sub(stored) as f64 * self.method.bits_per_value(&self.scope) / 8.0
    }

    /// Whether the values come from a formula, which answers as well where no table reaches.
    pub fn is_formula(&self) -> bool {
        self.method.is_formula()
    }

    /// Refuses a solver that memory cannot hold.
    pub fn require_memory(&self) -> Result<()> {
        let Scope { game, ranker } = &self.scope;
        require_memory(self.memory(), || format!("solving {game} to {} {}", game.space.level_field(), ranker.level()))
    }

    /// Starts the solver, to go on after `stored` values. Fails if memory cannot hold it.
    pub fn start(self, stored: u64) -> Result<Run> {
        self.require_memory()?;
        self.start_open_ended(stored)
    }

    /// Starts a one-heap solver that will probably stop short of the level.
    ///
    /// Such a solver takes memory as it goes, so the caller checks that before each stretch.
    pub fn start_open_ended(self, stored: u64) -> Result<Run> {
        Run::start(&*self.method, self.scope, stored)
    }

    /// The whole table, in memory.
    pub fn values(self, control: &Control) -> Result<Vec<Nimber>> {
        let (end, mut values) = (self.size(), Vec::new());
        self.start(0)?.fill(end, &mut NothingKnown, &mut values, control)?;
        Ok(values)
    }
}
