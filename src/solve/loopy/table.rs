//! The positions up to a level, as the first nodes of a window. Machine code lists their moves anew each time.

use std::ops::Range;

use crate::expr::native::flat::flatten;
use crate::expr::native::numbering::Numbering;
use crate::expr::native::program::Program;
use crate::expr::native::source::{Output, Source};
use crate::game::Game;
use crate::solve::defined::division::FOR_CODE;
use crate::solve::method::Trust;
use crate::space::rank::Ranker;

/// The number of a position in a window.
pub type Node = u32;

/// Consecutive nodes with their options.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub first: Node,
    /// Where the options of each end.
    pub ends: &'a [i64],
    pub options: &'a [i64],
}

impl<'a> Run<'a> {
    /// Each node with its options.
    #[inline(always)]
    pub fn nodes(self) -> impl Iterator<Item = (Node, &'a [i64])> {
        let mut start = 0;
        let options = move |&end: &i64| &self.options[std::mem::replace(&mut start, end as usize)..end as usize];
        (self.first..).zip(self.ends.iter().map(options))
    }
}

pub struct Table {
    pub ranker: Ranker,
    /// Machine code that lists cells, and those cells. Without it, a node is a rank.
    code: Option<(Program, Numbering)>,
    /// The end of the options, where a run has one position.
    end: [i64; 1],
}

impl Table {
    pub fn new(game: &Game, ranker: Ranker, trust: Trust) -> Self {
        let compiled = || {
            let rules = game.rules_for_cells().filter(|_| trust == Trust::Tuned)?;
            let numbering = Numbering::cells(&rules.board, ranker.level(), &[])?;
            let output = match &numbering {
                Numbering::Grid(grid) => Output::Runs(numbering.clone(), grid.running_pile()),
                _ => Output::Keys(numbering.clone()),
            };
            let (board, moves) = (rules.board.clone(), flatten(&rules, FOR_CODE)?);
            Some((Program::new(Source { board, moves, output, largest: ranker.level() as i64 })?, numbering))
        };
        Self { code: compiled(), ranker, end: [0] }
    }

    /// The number of nodes, a few of which may be no position.
    pub fn size(&self) -> u64 {
        self.code.as_ref().map_or(self.ranker.size(), |(_, numbering)| numbering.size())
    }

    /// The node of a position that is within the level.
    #[inline]
    pub fn node(&self, position: &[u64]) -> Node {
        let cell = self.code.as_ref().and_then(|(_, numbering)| numbering.number(position));
        cell.unwrap_or_else(|| self.ranker.rank(position)) as Node
    }

    /// Whether the node of each position is its rank.
    pub fn has_ranks_as_nodes(&self) -> bool {
        self.code
            .as_ref()
            .is_none_or(|(_, numbering)| matches!(numbering, Numbering::Grid(grid) if grid.axes.len() == 1))
    }

    /// The position that is listed first.
    pub fn first(&self) -> Vec<u64> {
        match &self.code {
            Some((_, Numbering::Grid(grid))) => grid.first(),
            _ => self.ranker.unrank(0),
        }
    }

    /// Goes past the positions of a run, which have these places in the order of listing.
    #[inline]
    pub fn advance(&self, position: &mut [u64], places: Range<u64>) {
        match &self.code {
            Some((_, Numbering::Grid(grid))) => grid.advance(position, places.end - places.start),
            _ => self.ranker.advance(places.end, position),
        }
    }

    /// A run from the position with this node, unless the rules themselves must list its moves.
    #[inline]
    pub fn list(&mut self, first: Node, position: &[u64]) -> Option<Run<'_>> {
        let (ends, options) = match self.code.as_mut()? {
            (program, Numbering::Grid(grid)) => program.list_run(position, grid.run_length(position) as usize)?,
            (program, _) => {
                let options = program.list(position)?;
                self.end = [options.len() as i64];
                (&self.end[..], options)
            }
        };
        Some(Run { first, ends, options })
    }
}
