//! Tables of `heaps(GAME,k)` and `heaps(GAME)`, which have methods of their own.

use super::method::{Method, Scope};
use super::misere::game::{HeapRules, Options};
use super::misere::search::{Measure, SumSearch};
use super::plain::{ByRules, WORK_A_LOOK};
use super::solver::{Progress, Solver, ValueSolver};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::{Nimber, OptionValues, Statistic};
use crate::game::Game;

/// Solves a game on one heap up to a level.
pub type SolveSingle = fn(&Game, u64, &Control) -> Result<Vec<Nimber>>;

/// In normal play: the XOR of the values of single heaps.
pub struct ByNimSums {
    /// The game on one heap.
    pub single: Game,
    /// The way to its values.
    pub solve: SolveSingle,
    /// Roughly the seconds that this takes.
    pub seconds: f64,
}

impl Method for ByNimSums {
    fn name(&self) -> &'static str {
        "adding up the values of single heaps"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        12.0 * scope.level() as f64
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let each = 10.0 + 3.0 * scope.piles() as f64;
        self.seconds + scope.seconds(stored, each, each)
    }

    fn start(&self, scope: Scope, _: u64) -> Result<Solver> {
        let (single, solve, level, statistic) = (self.single.clone(), self.solve, scope.level(), scope.game.statistic);
        let mut values = Vec::new();
        Ok(each_position(scope, move |heaps, control| {
            if values.is_empty() {
                values = solve(&single, level, &control.without_progress())?;
            }
            let sum = heaps.iter().fold(0, |sum, &heap| sum ^ values[heap as usize]);
            Ok(if statistic.is_outcome() { sum.min(1) } else { sum })
        }))
    }
}

/// Under any statistic, where a move only makes one heap smaller: a walk, for which the moves of each heap are listed once.
pub struct ByListedMoves(pub Game);

/// The work of a position, and of each of its options.
const A_POSITION: u64 = 60;
const AN_OPTION: u64 = 12;

impl ByListedMoves {
    /// Roughly the options of a heap, which are taken to be as many as those of one of middling size.
    fn options(&self, scope: &Scope) -> f64 {
        let listed = Options::of(&HeapRules::new(&self.0, &Control::default()), scope.level() * 2 / 3);
        listed.map_or(scope.level() as f64, |options| options.iter().count() as f64)
    }
}

impl Method for ByListedMoves {
    fn name(&self) -> &'static str {
        ByRules.name()
    }

    fn memory(&self, scope: &Scope) -> f64 {
        8.0 * scope.size() as f64 + 16.0 * scope.level() as f64 * self.options(scope)
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        scope.seconds(stored, 10.0, A_POSITION as f64 + AN_OPTION as f64 * scope.piles() as f64 * self.options(scope))
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn start(&self, scope: Scope, _: u64) -> Result<Solver> {
        Ok(Solver::Values(Box::new(ListedMoves {
            single: self.0.clone(),
            position: scope.ranker.unrank(0),
            moves: Vec::new(),
            options: OptionValues::new(scope.game.statistic),
            values: Vec::new(),
            work: 0,
            scope,
        })))
    }
}

struct ListedMoves {
    scope: Scope,
    single: Game,
    position: Vec<u64>,
    /// The options of each heap so far.
    moves: Vec<Options>,
    options: OptionValues,
    values: Vec<Nimber>,
    /// The work that the budget has yet to hear of.
    work: u64,
}

impl ListedMoves {
    fn solve_position(&mut self, progress: &Progress) -> Result<Nimber> {
        self.work += A_POSITION;
        for place in 0..self.position.len() {
            let heap = self.position[place];
            for unlisted in self.moves.len() as u64..=heap {
                self.moves.push(Options::of(&HeapRules::new(&self.single, progress.control), unlisted)?);
            }
            for left in self.moves[heap as usize].iter() {
                self.position[place] = left.first().copied().unwrap_or(0);
                self.options.add(self.values[self.scope.ranker.rank(&self.position) as usize]);
                self.work += AN_OPTION;
            }
            self.position[place] = heap;
        }
        if self.work >= WORK_A_LOOK {
            progress.spend(std::mem::take(&mut self.work))?;
        }
        Ok(self.options.take())
    }
}

impl ValueSolver for ListedMoves {
    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        for (index, value) in values.iter_mut().enumerate() {
            if index >= known {
                *value = self.solve_position(progress)?;
            }
            self.values.push(*value);
            self.scope.ranker.advance(self.values.len() as u64, &mut self.position);
        }
        progress.control.budget().spend(std::mem::take(&mut self.work));
        Ok(())
    }
}

/// Under any statistic: a search over the sums of heaps of this one-heap game.
pub struct ByPlayingOut(pub Game);

impl Method for ByPlayingOut {
    fn name(&self) -> &'static str {
        "a search over sums of heaps"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        64.0 * scope.size() as f64
    }

    /// Stored values are no help to the search.
    fn seconds(&self, scope: &Scope, _: u64) -> f64 {
        scope.seconds(0, 0.0, 500.0 + 150.0 * scope.level() as f64)
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn start(&self, scope: Scope, _: u64) -> Result<Solver> {
        let (single, statistic) = (self.0.clone(), scope.game.statistic);
        let mut search = None;
        Ok(each_position(scope, move |heaps, control| {
            let (rules, search) = search.get_or_insert_with(|| {
                let control = control.without_progress();
                let measure = Valued { statistic, options: OptionValues::new(statistic) };
                (HeapRules::new(&single, &control), SumSearch::new(measure, &control))
            });
            search.solve(rules, heaps)
        }))
    }
}

struct Valued {
    statistic: Statistic,
    options: OptionValues,
}

impl Measure for Valued {
    fn ignores_pairs_of_stars(&self) -> bool {
        self.statistic != Statistic::Remoteness
    }

    fn combine(&mut self, options: &mut Vec<u32>) -> u32 {
        options.iter().for_each(|&value| self.options.add(value));
        self.options.take()
    }
}

fn each_position(scope: Scope, value: impl FnMut(&[u64], &Control) -> Result<Nimber> + 'static) -> Solver {
    Solver::Values(Box::new(EachPosition { position: scope.ranker.unrank(0), rank: 0, scope, value }))
}

struct EachPosition<F> {
    scope: Scope,
    rank: u64,
    position: Vec<u64>,
    value: F,
}

impl<F: FnMut(&[u64], &Control) -> Result<Nimber>> ValueSolver for EachPosition<F> {
    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        for (index, value) in values.iter_mut().enumerate() {
            if index >= known {
                *value = (self.value)(&self.position, progress.control)?;
            }
            self.rank += 1;
            self.scope.ranker.advance(self.rank, &mut self.position);
        }
        Ok(())
    }
}
