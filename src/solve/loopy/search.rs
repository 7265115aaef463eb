//! Widening a window until what is wanted is decided, or no more may be spent.

use std::ops::Range;

use super::outcomes::Outcomes;
use super::predecessors::{NodeSet, Predecessors};
pub use super::table::Node;
use super::table::Table;
use super::values::LoopyValues;
use super::verdict::Verdict;
use super::window::Window;
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::nimber::{Nimber, Outcome, Statistic};
use crate::game::Game;
use crate::solve::method::Trust;
use crate::space::rank::Ranker;

/// The first widening lists the moves of so many positions. Each later one doubles the window.
const FIRST_STEP: usize = 256;
/// The most passes that are spent on finding which nodes still matter.
const PASSES: usize = 8;

/// The bounds of a number that a winner must lower, move by move.
pub type Distance = [i128; 2];

/// What is to be found out about a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Its value under the game's statistic.
    Value,
    /// Its outcome and its remoteness.
    Remoteness,
}

/// What the window as it stands shows.
struct Findings {
    outcomes: Outcomes,
    values: Option<LoopyValues>,
    has_rounds: bool,
    /// They are kept only while the window may grow.
    moves: Option<Predecessors>,
    size: usize,
}

/// The search of one loopy game.
pub struct LoopySearch {
    statistic: Statistic,
    window: Window,
    findings: Option<Findings>,
}

impl LoopySearch {
    /// Knows no position yet. `example` is one like those that it will be given.
    pub fn new(game: &Game, example: &[u64], trust: Trust) -> Self {
        Self { statistic: game.statistic.without_loops(), window: Window::new(game, example, trust), findings: None }
    }

    /// Starts with every position that has one of these ranks.
    pub fn of_table(game: &Game, ranker: Ranker, trust: Trust) -> Result<Self> {
        Ok(Self {
            statistic: game.statistic.without_loops(),
            window: Window::of_table(game, ranker, trust)?,
            findings: None,
        })
    }

    /// The node of some positions side by side.
    #[inline]
    pub fn node(&mut self, parts: &[Vec<u64>], control: &Control) -> Result<Node> {
        match parts {
            [only] if let Some(node) = self.window.table_node(only) => Ok(node),
            _ => self.window.add(parts, control),
        }
    }

    /// The table that it started with, if it did.
    pub(super) fn table(&self) -> Option<&Table> {
        self.window.table()
    }

    /// Whether all is known of every node, as no play is cut off.
    pub fn is_complete(&self) -> bool {
        self.findings.as_ref().is_some_and(|Findings { moves, values, size, .. }| {
            moves.is_none() && *size == self.window.size() && values.as_ref().is_none_or(LoopyValues::is_complete)
        })
    }

    /// Whether the node was there when the window was last solved.
    pub fn has_solved(&self, node: Node) -> bool {
        self.findings.as_ref().is_some_and(|findings| (node as usize) < findings.size)
    }

    /// Works until the table's nodes and those `wanted` meet the need, the budget ends, or it has so many others.
    pub fn settle(&mut self, wanted: &[Node], need: Need, most_others: usize, control: &Control) -> Result<()> {
        self.settle_from(self.window.table_size() as Node, wanted, need, most_others, control)
    }

    /// The same for one node, whatever the table's lack.
    pub fn settle_one(&mut self, node: Node, need: Need, most_others: usize, control: &Control) -> Result<()> {
        self.settle_from(0, &[node], need, most_others, control)
    }

    fn settle_from(
        &mut self,
        first_nodes: Node,
        wanted: &[Node],
        need: Need,
        most_others: usize,
        control: &Control,
    ) -> Result<()> {
        let with_rounds = need == Need::Remoteness || self.statistic == Statistic::Remoteness;
        if self.findings.as_ref().is_none_or(|findings| with_rounds && !findings.has_rounds) {
            self.solve(with_rounds, control)?;
        }
        let roots = || (0..first_nodes).chain(wanted.iter().copied());
        while !control.budget().is_spent() && !self.is_complete() && !roots().all(|node| self.meets(node, need)) {
            let others = self.window.size() - self.window.table_size();
            let step = others.max(self.window.size() / 4).max(FIRST_STEP).min(most_others.saturating_sub(others));
            let (size, matter) =
                (self.findings.as_ref().map_or(0, |findings| findings.size), self.mattering(roots(), need));
            let matters = |node: Node| node as usize >= size || matter.as_ref().is_none_or(|matter| matter.has(node));
            let goes_on = match self.window.widen(step, &matters, control) {
                Ok(false) => break,
                Ok(true) => true,
                Err(error) if error.kind() == ErrorKind::Limit => false,
                Err(error) => return Err(error),
            };
            self.solve(with_rounds, control)?;
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    fn solve(&mut self, with_rounds: bool, control: &Control) -> Result<()> {
        let earlier = self.findings.take().map(|findings| findings.has_rounds);
        let (has_rounds, unbounded) = (with_rounds || earlier == Some(true), Budget::new(f64::INFINITY));
        // The first listing of a table may end with the budget. A later one must not, or all that was found would be lost.
        let listing = if earlier.is_some() { &control.within(unbounded.clone()) } else { control };
        let (moves, counts) = Predecessors::of(&mut self.window, listing)?;
        control.budget().spend(unbounded.spent() + moves.work());
        let cut_off = self.window.cut_off();
        let values = (self.statistic == Statistic::Grundy)
            .then(|| LoopyValues::new(&moves, counts.clone(), &cut_off, control))
            .transpose()?;
        let outcomes = Outcomes::new(&moves, counts, &cut_off, self.statistic.is_misere(), has_rounds, control)?;
        self.findings = Some(Findings {
            outcomes,
            values,
            has_rounds,
            size: moves.size(),
            moves: (!cut_off.is_empty()).then_some(moves),
        });
        Ok(())
    }

    /// The nodes that lack what is needed, and that play reaches from the roots by way of such nodes. `None` stands for all.
    fn mattering(&self, roots: impl Iterator<Item = Node>, need: Need) -> Option<NodeSet> {
        let (moves, mut matter) = (self.findings.as_ref()?.moves.as_ref()?, NodeSet::default());
        roots.filter(|&node| !self.meets(node, need)).for_each(|node| matter.insert(node));
        let mut others =
            Vec::from_iter((0..moves.size() as Node).filter(|&node| !matter.has(node) && !self.meets(node, need)));
        for _ in 0..PASSES {
            let before = others.len();
            others.retain(|&node| {
                let is_reached = moves.of_node(node).iter().any(|&earlier| matter.has(earlier));
                if is_reached {
                    matter.insert(node);
                }
                !is_reached
            });
            if others.len() == before {
                return Some(matter);
            }
        }
        None
    }

    #[inline]
    fn meets(&self, node: Node, need: Need) -> bool {
        let Some(Findings { outcomes, .. }) = self.findings.as_ref().filter(|_| self.has_solved(node)) else {
            return false;
        };
        match (need, outcomes.outcome(node)) {
            (_, Outcome::Unknown) => false,
            (Need::Value, _) => self.verdict(node).code().is_some(),
            (Need::Remoteness, outcome) => {
                outcome == Outcome::D || outcomes.remoteness(node)[0] == outcomes.remoteness(node)[1]
            }
        }
    }

    /// What is proved of a node.
    #[inline]
    pub fn verdict(&self, node: Node) -> Verdict {
        let Some(Findings { outcomes, values, .. }) = self.findings.as_ref().filter(|_| self.has_solved(node)) else {
            return Verdict::UNKNOWN;
        };
        match (outcomes.outcome(node), self.statistic, values) {
            (Outcome::Unknown, ..) => Verdict::UNKNOWN,
            (Outcome::D, ..) => Verdict::Draw,
            (outcome, Statistic::Remoteness, _) => match outcomes.remoteness(node) {
                [least, most] if least == most => Verdict::Value(most),
                _ => Verdict::Open(outcome),
            },
            (Outcome::P, ..) => Verdict::Value(0),
            (Outcome::N, Statistic::Misere, _) => Verdict::Win,
            (Outcome::N, _, None) => Verdict::Value(1),
            (Outcome::N, _, Some(values)) if values.is_infinite(node) => Verdict::Win,
            (Outcome::N, _, Some(values)) => values.finite(node).map_or(Verdict::Open(Outcome::N), Verdict::Value),
        }
    }

    /// Adds what a table holds for some nodes, up to the first that is not decided.
    pub fn push_codes(&self, nodes: Range<Node>, codes: &mut Vec<Nimber>) {
        match &self.findings {
            // An outcome then needs no more than a look at its state, which vector instructions take.
            Some(findings) if self.statistic.is_outcome() && self.is_complete() => {
                let code = |verdict: Verdict| verdict.code().unwrap_or_default();
                findings.outcomes.push_each(
                    nodes,
                    [Verdict::Value(0), Verdict::Value(1), Verdict::Draw].map(code),
                    codes,
                );
            }
            _ => codes.extend(nodes.map_while(|node| self.verdict(node).code())),
        }
    }

    /// The remoteness of a node, for the case that it is lost.
    pub fn remoteness(&self, node: Node) -> Distance {
        let findings = self.findings.as_ref().filter(|_| self.has_solved(node));
        findings.map_or([0, u32::MAX], |findings| findings.outcomes.remoteness(node)).map(i128::from)
    }

    /// Where a node comes in the order in which the values are found, if it has one. A winner lowers the sum of these.
    pub fn counter(&self, node: Node) -> Option<Distance> {
        const ROUNDS_A_VALUE: i128 = 1 << 40;
        let values = self.findings.as_ref().filter(|_| self.has_solved(node))?.values.as_ref()?;
        let value = values.finite(node)?;
        Some(values.rounds(node).map(|round| i128::from(value) * ROUNDS_A_VALUE + i128::from(round)))
    }
}
