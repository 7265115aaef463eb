//! The backward search as a method for tables.

use super::search::{LoopySearch, Need, Node};
use super::verdict::Verdict;
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits::HORIZON;
use crate::base::nimber::{Nimber, Statistic};
use crate::game::Game;
use crate::game::options::{GO_ON, Stop};
use crate::solve::method::{Method, Scope, Trust};
use crate::solve::solver::{Progress, Solver, ValueSolver};
use crate::space::rank::Ranker;

/// The search of all the positions up to a level.
pub struct TableSearch {
    /// It has those, and what play reaches from them.
    pub search: LoopySearch,
    ranker: Ranker,
    /// The node of each rank, where the game splits, so that a position may be a sum.
    nodes: Option<Vec<Node>>,
}

impl TableSearch {
    /// Searches until all are decided, the budget ends, or it has met so many other positions.
    pub fn run(game: &Game, level: u64, trust: Trust, most_others: usize, control: &Control) -> Result<Self> {
        let ranker = Ranker::new(&game.space, level)?;
        let (mut search, mut nodes) = (LoopySearch::new(game, &ranker.unrank(ranker.size() - 1), trust), None);
        if game.rules.splits() {
            nodes = Some(
                (0..ranker.size())
                    .map(|rank| search.node(&[ranker.unrank(rank)], control))
                    .collect::<Result<Vec<_>>>()?,
            );
        } else {
            search = LoopySearch::of_table(game, Ranker::new(&game.space, level)?, trust)?;
        }
        search.settle(nodes.as_deref().unwrap_or_default(), Need::Value, most_others, control)?;
        Ok(Self { search, ranker, nodes })
    }

    /// The number of positions.
    pub fn size(&self) -> u64 {
        self.ranker.size()
    }

    /// Visits the positions from a rank on, each with its verdict, for as long as `visit` says.
    #[inline]
    pub fn each_from(&mut self, first: u64, mut visit: impl FnMut(&[u64], Verdict) -> Result<bool>) -> Result<()> {
        let (mut position, control) = ([self.ranker.unrank(first.min(self.size() - 1))], Control::default());
        for rank in first..self.size() {
            let node = self
                .nodes
                .as_ref()
                .map_or_else(|| self.search.node(&position, &control), |nodes| Ok(nodes[rank as usize]))?;
            if !visit(&position[0], self.search.verdict(node))? {
                break;
            }
            self.ranker.advance(rank + 1, &mut position[0]);
        }
        Ok(())
    }
}

/// Gives a table as far as every position is decided. That is for checking and mending one, so it looks as far as any search.
pub struct ByBackwardSearch(pub Trust);

/// Roughly the moves of all the positions, from those of a few.
fn moves(scope: &Scope) -> f64 {
    const SAMPLES: u64 = 5;
    const MOST_COUNTED: u64 = 1_000_000;
    let (mut count, control) = (0, Control::default().within(Budget::new(0.1)));
    for sample in 1..=SAMPLES {
        let mut position = scope.ranker.unrank((scope.size() - 1) * (3 * sample - 1) / (3 * SAMPLES + 2));
        // Rules that fail here fail again in the search, which reports it.
        let _ = scope.game.rules.options(&mut position, &control, &mut |_| {
            count += 1;
            if count < MOST_COUNTED { GO_ON } else { Err(Stop::Enough) }
        });
    }
    count as f64 / SAMPLES as f64 * scope.size() as f64
}

impl Method for ByBackwardSearch {
    fn name(&self) -> &'static str {
        "a backward search from the ends of play"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let has_values = scope.game.statistic.without_loops() == Statistic::Grundy;
        scope.size() as f64 * if has_values { 32.0 } else { 12.0 } + 4.0 * moves(scope)
    }

    fn seconds(&self, scope: &Scope, _: u64) -> f64 {
        let passes = if scope.game.statistic.without_loops() == Statistic::Grundy { 4.0 } else { 1.0 };
        let a_move = if scope.game.is_defined() && self.0 == Trust::Tuned { 15.0 } else { 100.0 };
        (moves(scope) * (a_move + 10.0 * passes) + 50.0 * scope.size() as f64) / 1e9
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn bits_per_value(&self, _: &Scope) -> f64 {
        3.0
    }

    fn start(&self, scope: Scope, _: u64) -> Result<Solver> {
        Ok(Solver::Values(Box::new(Backward { scope, trust: self.0, solved: None, rank: 0 })))
    }
}

struct Backward {
    scope: Scope,
    trust: Trust,
    solved: Option<TableSearch>,
    rank: u64,
}

impl ValueSolver for Backward {
    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        let Scope { game, ranker } = &self.scope;
        let solved = match &mut self.solved {
            Some(solved) => solved,
            none => none.insert(TableSearch::run(
                game,
                ranker.level(),
                self.trust,
                HORIZON.most as usize,
                progress.control,
            )?),
        };
        let mut wanted = values[known..].iter_mut();
        solved.each_from(self.rank + known as u64, |position, verdict| {
            let Some(value) = wanted.next() else { return Ok(false) };
            let position = || game.space.write(&game.space.position(position));
            *value = verdict.code().ok_or_else(|| {
                Error::limit(format!("{} of {game} is not decided: {}", position(), HORIZON.exceeded()))
            })?;
            Ok(true)
        })?;
        self.rank += values.len() as u64;
        Ok(())
    }
}
