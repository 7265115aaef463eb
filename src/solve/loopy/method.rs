//! The backward search as a method for tables.

use std::ops::Range;

use super::search::{LoopySearch, Need, Node};
use super::table::Table;
use super::verdict::Verdict;
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits::HORIZON;
use crate::base::nimber::{Nimber, Statistic};
use crate::game::Game;
use crate::game::options::{GO_ON, Stop};
use crate::solve::method::{Method, Pilot, Scope, Trust};
use crate::solve::solver::{Progress, Solver, ValueSolver};
use crate::space::rank::Ranker;

/// The most positions that `compute` meets beyond a table of some size.
pub fn others_for(size: u64) -> u64 {
    size.saturating_mul(4).saturating_add(1 << 20).min(HORIZON.most)
}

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

    /// The node of the position that has this rank.
    #[inline]
    fn node(&self, rank: u64, position: &[u64]) -> Node {
        match &self.nodes {
            Some(nodes) => nodes[rank as usize],
            None => self.search.table().expect("it has one unless it has nodes").node(position),
        }
    }

    /// Visits the positions of some ranks, each with its verdict, for as long as `visit` says.
    #[inline]
    pub fn each_of(&self, ranks: Range<u64>, mut visit: impl FnMut(&[u64], Verdict) -> Result<bool>) -> Result<()> {
        let mut position = self.ranker.unrank(ranks.start.min(self.size() - 1));
        for rank in ranks {
            if !visit(&position, self.search.verdict(self.node(rank, &position)))? {
                break;
            }
            self.ranker.advance(rank + 1, &mut position);
        }
        Ok(())
    }

    /// The first rank from this one on whose position is not decided, or else the size.
    pub fn first_undecided(&self, first: u64) -> Result<u64> {
        let mut rank = if self.search.is_complete() { self.size() } else { first };
        self.each_of(rank..self.size(), |_, verdict| {
            rank += u64::from(verdict.code().is_some());
            Ok(verdict.code().is_some())
        })?;
        Ok(rank)
    }

    /// What a table holds for some ranks, up to the first position that is not decided.
    pub fn codes(&self, ranks: Range<u64>) -> Result<Vec<Nimber>> {
        let mut codes = Vec::with_capacity((ranks.end - ranks.start) as usize);
        if self.search.table().is_some_and(Table::has_ranks_as_nodes) {
            self.search.push_codes(ranks.start as Node..ranks.end as Node, &mut codes);
        } else {
            self.each_of(ranks, |_, verdict| Ok(verdict.code().map(|code| codes.push(code)).is_some()))?;
        }
        Ok(codes)
    }
}

/// Gives a table as far as every position is decided. That is for checking and mending one, so it looks as far as any search.
pub struct ByBackwardSearch(pub Trust);

impl ByBackwardSearch {
    fn is_compiled(&self, scope: &Scope) -> bool {
        self.0 == Trust::Tuned && scope.game.rules_for_cells().is_some()
    }
}

/// What a few positions show of a table.
struct Sample {
    /// Roughly the moves of all.
    moves: f64,
    /// Whether some lead out of it.
    leaves: bool,
}

impl Sample {
    fn of(scope: &Scope) -> Self {
        const SAMPLES: u64 = 5;
        const MOST_COUNTED: u64 = 1_000_000;
        let (mut count, mut leaves, control) = (0, false, Control::default().within(Budget::new(0.1)));
        for sample in 1..=SAMPLES {
            let mut position = scope.ranker.unrank((scope.size() - 1) * sample / SAMPLES);
            // Rules that fail here fail again in the search, which reports it.
            let _ = scope.game.rules.options(&mut position, &control, &mut |parts| {
                count += 1;
                leaves |= parts.iter().any(|part| scope.game.space.level(part) > scope.level());
                if count < MOST_COUNTED { GO_ON } else { Err(Stop::Enough) }
            });
        }
        Self { moves: count as f64 / SAMPLES as f64 * scope.size() as f64, leaves }
    }
}

impl Method for ByBackwardSearch {
    fn name(&self) -> &'static str {
        "a backward search from the ends of play"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let has_values = scope.game.statistic.without_loops() == Statistic::Grundy;
        // Moves that no machine code lists are held forwards too, in a list that grows.
        let a_move = if self.is_compiled(scope) { 4.0 } else { 10.0 };
        scope.size() as f64 * if has_values { 32.0 } else { 12.0 } + a_move * Sample::of(scope).moves
    }

    fn seconds(&self, scope: &Scope, _: u64) -> f64 {
        let (moves, size) = (Sample::of(scope).moves, scope.size() as f64);
        // Each value takes a pass, over fewer and fewer positions. The more options they have, the more values there are.
        let has_values = scope.game.statistic.without_loops() == Statistic::Grundy;
        let passes = if has_values { 2.0 + (moves / size).sqrt() } else { 1.0 };
        let a_move = if self.is_compiled(scope) { 15.0 } else { 100.0 };
        (moves * (a_move + 10.0 * passes) + 50.0 * size) / 1e9
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn pilot(&self) -> Option<Pilot<'_>> {
        let trust = self.0;
        let method_for = move |scope: &Scope| (!Sample::of(scope).leaves).then(|| Box::new(Self(trust)) as _);
        Some(Pilot { choices: format!("{trust:?}"), fixed_work: 0, method_for: Box::new(method_for) })
    }

    fn past_the_table(&self, scope: &Scope) -> (f64, f64) {
        let others = if Sample::of(scope).leaves { others_for(scope.size()) as f64 } else { 0.0 };
        (1.5e-6 * others, 90.0 * others)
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
        let ranks = self.rank + known as u64..self.rank + values.len() as u64;
        let codes = solved.codes(ranks.clone())?;
        if codes.len() < values.len() - known {
            let position = game.space.write(&game.space.position(&ranker.unrank(ranks.start + codes.len() as u64)));
            return Err(Error::limit(format!("{position} of {game} is not decided: {}", HORIZON.exceeded())));
        }
        values[known..].copy_from_slice(&codes);
        self.rank += values.len() as u64;
        Ok(())
    }
}
