//! The solver that knows only the rules: it walks every move. It checks the others, and serves where none fits.

use super::method::{Method, Scope};
use super::search::Search;
use super::solver::{Progress, Solver, ValueSolver};
use crate::base::budget::SECOND;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::{Nimber, OptionValues};
use crate::game::options::{GO_ON, Stop, completed};

/// The work between two looks at the budget and at Ctrl-C.
pub const WORK_A_LOOK: u64 = 1 << 19;
/// The positions whose options are counted for an estimate.
const SAMPLES: u64 = 7;
/// A table with a position whose options are too many to count takes at least this long.
pub const LONG_SECONDS: f64 = 10.0;

/// Any game, under any statistic.
pub struct ByRules;

/// The first rank that a position after `stored` others may have as an option.
fn first_rank(scope: &Scope, stored: u64) -> u64 {
    if scope.has_closed_levels() { scope.level_start(stored) } else { 0 }
}

/// The work of a position and of each of its options, besides the steps that the plain evaluator counts itself.
fn rates(scope: &Scope) -> (u64, u64) {
    let piles = scope.piles() as u64;
    if scope.game.rules.ruleset().is_some() { (200, 60) } else { (40 + 15 * piles, 4 + 3 * piles) }
}

/// The work of solving the position with this rank, or `None` if it is more than `most`.
fn work_at(scope: &Scope, rank: u64, most: u64) -> Option<u64> {
    let ((mut work, an_option), control) = (rates(scope), Control::default());
    let control = control.within(control.budget().part(most as f64 / SECOND));
    // Rules that fail here fail again in the solver, which reports it.
    let _ = scope.game.rules.options(&mut scope.ranker.unrank(rank), &control, &mut |_| {
        work += an_option;
        if work > most { Err(Stop::Enough) } else { GO_ON }
    });
    Some(work + control.budget().spent()).filter(|&work| work < most)
}

impl Method for ByRules {
    fn name(&self) -> &'static str {
        "a walk over every move"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        8.0 * (scope.size() - first_rank(scope, scope.size())) as f64
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        // The fewer the positions, the more work each may take before the table is out of a query's reach.
        let most = (4_000_000_000 / scope.size()).clamp(500_000, 20_000_000);
        let spread = (1..=SAMPLES).map(|sample| (scope.size() - 1) * (3 * sample - 1) / (3 * SAMPLES + 2));
        let works: Vec<Option<u64>> = spread.map(|rank| work_at(scope, rank, most)).collect();
        let mean = works.iter().map(|work| work.unwrap_or(most)).sum::<u64>() as f64 / SAMPLES as f64;
        let seconds = scope.seconds(stored, 10.0, mean) - 10e-9 * first_rank(scope, stored) as f64;
        let is_long = works.contains(&None) || work_at(scope, scope.size() - 1, 4 * most).is_none();
        if is_long && stored < scope.size() { seconds.max(LONG_SECONDS) } else { seconds }
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn start(&self, scope: Scope, stored: u64) -> Result<Solver> {
        let first = first_rank(&scope, stored);
        let position = scope.ranker.unrank(first);
        Ok(Solver::Values(Box::new(Plain {
            options: OptionValues::new(scope.game.statistic),
            search: scope.game.is_defined().then(|| Search::new(&scope.game).by_rules_alone()),
            level: scope.game.space.level(&position),
            rates: rates(&scope),
            values: Vec::new(),
            work: 0,
            position,
            first,
            scope,
        })))
    }
}

struct Plain {
    scope: Scope,
    options: OptionValues,
    /// For the options that rank above their position, as those of a defined game may.
    search: Option<Search>,
    position: Vec<u64>,
    /// The values from rank `first` on, below which no later position has an option.
    values: Vec<Nimber>,
    first: u64,
    level: u64,
    rates: (u64, u64),
    /// The work that the budget has yet to hear of.
    work: u64,
}

impl Plain {
    fn solve_position(&mut self, progress: &Progress) -> Result<Nimber> {
        let Self { scope: Scope { game, ranker }, options, search, position, values, first, rates, work, .. } = self;
        let mut add = |value: Nimber| {
            options.add(value);
            *work += rates.1;
            if *work >= WORK_A_LOOK {
                progress.spend(std::mem::take(work))?;
            }
            GO_ON
        };
        let Some(search) = search else {
            let value_of = |part: &[u64]| values[(ranker.rank(part) - *first) as usize];
            completed(game.rules.options(position, progress.control, &mut |parts| {
                add(parts.iter().fold(0, |sum, part| sum ^ value_of(part)))
            }))?;
            return Ok(options.take());
        };
        let known = |position: &[u64]| {
            let is_ranked = game.space.level(position) <= ranker.level();
            is_ranked.then(|| values.get(ranker.rank(position) as usize).copied()).flatten()
        };
        let all_known = completed(game.rules.options(&mut position.clone(), progress.control, &mut |parts| {
            add(parts.iter().try_fold(0, |sum, part| Some(sum ^ known(part)?)).ok_or(Stop::Enough)?)
        }))?;
        let value = options.take();
        if all_known { Ok(value) } else { search.for_table(position, &mut |position| Ok(known(position)), progress) }
    }
}

impl ValueSolver for Plain {
    fn first_rank(&self) -> u64 {
        self.first
    }

    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        let has_closed_levels = self.scope.has_closed_levels();
        for (index, value) in values.iter_mut().enumerate() {
            if index >= known {
                *value = self.solve_position(progress)?;
                self.work += self.rates.0;
            }
            self.values.push(*value);
            let next = self.first + self.values.len() as u64;
            self.scope.ranker.advance(next, &mut self.position);
            if has_closed_levels && self.scope.game.space.level(&self.position) > self.level {
                (self.first, self.level) = (next, self.level + 1);
                self.values.clear();
            }
        }
        progress.control.budget().spend(std::mem::take(&mut self.work));
        Ok(())
    }
}
