//! What a way of solving must say about itself before it starts.

use super::solver::Solver;
use crate::base::error::Result;
use crate::game::Game;
use crate::space::Ranked;
use crate::space::rank::Ranker;
use crate::space::symmetry::Symmetry;

/// How far a solver may rely on more than the bare rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// The fastest solver that fits the game's moves.
    Tuned,
    /// One that walks every move, and shares no code with that.
    RulesOnly,
}

/// The positions to be solved: those of a game up to a level.
pub struct Scope {
    /// The rules and the statistic.
    pub game: Game,
    /// The ranks of the positions.
    pub ranker: Ranker,
}

impl Scope {
    /// The highest level.
    pub fn level(&self) -> u64 {
        self.ranker.level()
    }

    /// The number of ranks.
    pub fn size(&self) -> u64 {
        self.ranker.size()
    }

    /// The number of coordinates of a position.
    pub fn piles(&self) -> usize {
        self.game.space.dimension(self.level())
    }

    /// Whether the table holds only one arrangement of the piles.
    pub fn has_sorted_piles(&self) -> bool {
        matches!(self.game.space.symmetry(), Symmetry::All)
    }

    /// Whether every move stays within its level.
    pub fn has_closed_levels(&self) -> bool {
        self.game.space.ranked().is_some_and(Ranked::has_closed_levels)
    }

    /// The first rank of the level that holds `rank`, or of the last level if none does.
    pub fn level_start(&self, rank: u64) -> u64 {
        let space = &self.game.space;
        let level = space.level(&self.ranker.unrank(rank.min(self.size() - 1)));
        level.checked_sub(1).and_then(|below| space.size(below).ok()).unwrap_or(0)
    }

    /// The seconds for a solver that takes so many nanoseconds to load a stored value, and to find a new one.
    pub fn seconds(&self, stored: u64, load: f64, solve: f64) -> f64 {
        let loaded = stored.min(self.size());
        (load * loaded as f64 + solve * (self.size() - loaded) as f64) / 1e9
    }
}

/// Makes a method for small tables that works as one for a large table does.
pub struct Pilot<'a> {
    /// Whatever may differ between the large tables of one game.
    pub choices: String,
    /// The work that each value takes in a table of any size.
    pub fixed_work: u64,
    /// It gives `None` where it cannot.
    pub method_for: Box<MethodFor<'a>>,
}

type MethodFor<'a> = dyn Fn(&Scope) -> Option<Box<dyn Method>> + 'a;

/// A way to solve games whose moves have some shape. Making one costs next to nothing.
pub trait Method {
    /// A few words for `explain`.
    fn name(&self) -> &'static str;

    /// The solver's memory in bytes.
    fn memory(&self, scope: &Scope) -> f64;

    /// Roughly the seconds that it takes, with `stored` values known already.
    ///
    /// This is a formula and not a timing, so that the same query is always planned the same way.
    fn seconds(&self, scope: &Scope, stored: u64) -> f64;

    /// Whether its solver counts its work, as it must where that depends on the values. Otherwise the estimate counts.
    fn counts_its_work(&self) -> bool {
        false
    }

    /// The same method for small tables, if those tell its work better than [`Self::seconds`] does.
    fn pilot(&self) -> Option<Pilot<'_>> {
        None
    }

    /// Roughly the seconds and the bytes that `compute` spends on positions past the table, where a query would stop.
    fn past_the_table(&self, _scope: &Scope) -> (f64, f64) {
        (0.0, 0.0)
    }

    /// Roughly the bits that a value takes on disk.
    fn bits_per_value(&self, _scope: &Scope) -> f64 {
        6.0
    }

    /// Whether the values come from a formula, which answers as well where no table reaches.
    fn is_formula(&self) -> bool {
        false
    }

    /// Starts a solver that is to go on after `stored` values. The caller has checked the memory.
    fn start(&self, scope: Scope, stored: u64) -> Result<Solver>;
}
