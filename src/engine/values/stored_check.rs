//! Holding stored positions against a search that knows none of them.

use super::graph_search::rules_of;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::knowledge::Knowledge;
use crate::base::machine::cores;
use crate::base::nimber::Nimber;
use crate::game::Game;
use crate::solve::graphs::{GraphSearch, Question};
use crate::solve::method::Trust;
use crate::solve::search::Search;
use crate::solve::solver::Progress;
use crate::space::graphs::graph::Graph;

/// Checks one position after another. What it finds for one serves the next, so the small ones should come first.
pub enum Checker {
    Plain(Box<Search>),
    OnGraphs(Box<GraphSearch>),
}

impl Checker {
    pub fn new(game: &Game, trust: Trust) -> Self {
        let is_plain = matches!(trust, Trust::RulesOnly);
        match rules_of(game).map(|rules| GraphSearch::new(rules, game.statistic.is_misere())) {
            Some(search) => Self::OnGraphs(Box::new(if is_plain { search.by_rules_alone() } else { search })),
            None => {
                Self::Plain(Box::new(if is_plain { Search::new(game).by_rules_alone() } else { Search::new(game) }))
            }
        }
    }

    /// Whether all that is said of a position is so.
    pub fn agrees(&mut self, position: &[u64], claimed: Knowledge, control: &Control) -> Result<bool> {
        let search = match self {
            Self::OnGraphs(search) => search,
            Self::Plain(search) => {
                let progress = Progress { control, task: "verifying stored positions", done: 0, total: 0 };
                return Ok(!claimed.contradicts(Knowledge::solved(search.value(
                    position,
                    &mut |_| Ok(None),
                    &progress,
                )?)));
            }
        };
        let (graph, threads) = (Graph::at(position), if control.budget().is_bounded() { 1 } else { cores() });
        let mut has = |value: Nimber| {
            let known = search.answer(&graph, Question::Is(value), threads, control, &mut |_| Ok(()))?;
            search.findings.take_costly();
            Ok(known.value() == Some(value))
        };
        match claimed.value() {
            Some(value) => has(value),
            None => {
                Ok(claimed.exclusions().map(&mut has).find(|is_so| !matches!(is_so, Ok(false))).transpose()?.is_none())
            }
        }
    }
}
