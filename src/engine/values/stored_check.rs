//! Holding stored positions against a search that knows none of them.

use super::graph_search::rules_of;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::knowledge::Knowledge;
use crate::base::limits::HORIZON;
use crate::base::nimber::Nimber;
use crate::base::threads::cores;
use crate::game::Game;
use crate::solve::graphs::{GraphSearch, Question};
use crate::solve::loopy::search::{LoopySearch, Need};
use crate::solve::loopy::verdict::Verdict;
use crate::solve::method::Trust;
use crate::solve::search::Search;
use crate::solve::solver::Progress;
use crate::space::graphs::graph::Graph;

/// Checks one position after another. What it finds for one serves the next, so the small ones should come first.
pub enum PositionChecker {
    Plain(Box<Search>),
    OnGraphs(Box<GraphSearch>),
    Loopy(Game, Box<LoopySearch>),
}

impl PositionChecker {
    /// For these positions. Those of a loopy game are searched now, and together.
    pub fn new(game: &Game, positions: &[(Vec<u64>, Knowledge)], trust: Trust, control: &Control) -> Result<Self> {
        if let Some((example, _)) = positions.last().filter(|_| game.is_loopy()) {
            let mut search = LoopySearch::new(game, example, trust);
            let claim = |(position, known): &(Vec<u64>, _)| {
                Ok((search.node(std::slice::from_ref(position), control)?, Verdict::of_knowledge(*known)))
            };
            let mut claims = positions.iter().map(claim).collect::<Result<Vec<_>>>()?;
            for doubling in (0..12).rev() {
                let nodes = Vec::from_iter(claims.iter().map(|&(node, _)| node));
                search.settle(&nodes, Need::Value, positions.len() + (HORIZON.most >> doubling) as usize, control)?;
                claims.retain(|&(node, claimed)| !search.verdict(node).confirms(claimed, game.statistic));
            }
            return Ok(Self::Loopy(game.clone(), Box::new(search)));
        }
        let is_plain = matches!(trust, Trust::RulesOnly);
        Ok(match rules_of(game).map(|rules| GraphSearch::new(rules, game.statistic.is_misere())) {
            Some(search) => Self::OnGraphs(Box::new(if is_plain { search.by_rules_alone() } else { search })),
            None => {
                Self::Plain(Box::new(if is_plain { Search::new(game).by_rules_alone() } else { Search::new(game) }))
            }
        })
    }

    /// Whether all that is said of a position is so.
    pub fn agrees(&mut self, position: &[u64], claimed: Knowledge, control: &Control) -> Result<bool> {
        let search = match self {
            Self::OnGraphs(search) => search,
            Self::Loopy(game, search) => {
                let (node, claimed) = (search.node(&[position.to_vec()], control)?, Verdict::of_knowledge(claimed));
                let found = search.verdict(node);
                return match found.confirms(claimed, game.statistic) {
                    false if claimed.confirms(found, game.statistic) => {
                        let position = game.space.write(&game.space.position(position));
                        Err(Error::limit(format!(
                            "what is stored of {position} is not confirmed by as wide a search as can be made"
                        )))
                    }
                    is_confirmed => Ok(is_confirmed),
                };
            }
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
