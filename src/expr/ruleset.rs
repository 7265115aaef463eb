//! A checked definition, with a constant in place of each parameter.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::tree::{Clause, Expr, Variable};
use crate::base::limits::PILES;
use crate::base::text::{counted, joined};

/// The rules of one game. Parts that depend on no variable are folded to constants, unless they would fail.
#[derive(Clone, Debug)]
pub struct Ruleset {
    /// The kind of position, which fills the first slots.
    pub board: Board,
    /// The moves.
    pub moves: Vec<Move>,
    /// The games that `moves of` names. Built-in games come as their rules in this language.
    pub borrowed: Vec<Arc<Ruleset>>,
    /// Every variable, by slot.
    pub variables: Vec<Variable>,
    /// The name of the table, if these are the rules of a built-in game.
    pub built_in: Option<String>,
}

/// The kinds of position, and how the rules see one.
///
/// Outside the rules a position is a slice of numbers: the heap, the piles, the parts in descending order, or the letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Board {
    /// Slot 0 is the heap, and an option is a number.
    Heap,
    /// An option is a list with a number for each pile. Any other length is an error.
    Piles {
        /// The sizes that each pile may have: [`ANY_SIZE`] unless it is confined.
        bounds: Vec<RangeInclusive<i64>>,
        /// Whether the rules see the piles ascending. Then options are sorted, and no pile is confined.
        sorted: bool,
        /// Whether slot 0 is the list of the piles. Otherwise slot `i` is pile `i`.
        as_list: bool,
    },
    /// Slot 0 is the list of the parts. An option is a list, which is sorted and loses its zeros.
    Partition,
    /// Slot 0 is the list of the letters. An option is a list, and a letter other than 0 or 1 is an error.
    Word,
    /// Slot 0 is the graph, and an option is a graph.
    Graph {
        /// Whether the rules see one component at a time.
        connected: bool,
    },
}

/// The bounds of a pile that is not confined.
pub const ANY_SIZE: RangeInclusive<i64> = 0..=i64::MAX;

impl Board {
    /// Whether a position is a graph, and so no slice of numbers.
    pub fn is_graph(&self) -> bool {
        matches!(self, Self::Graph { .. })
    }

    /// Whether a definition may have it. Only Nim has more piles than that, and is neither compiled nor proved then.
    pub fn is_within_limits(&self) -> bool {
        !matches!(self, Self::Piles { bounds, .. } if bounds.len() as u64 > PILES.most)
    }

    /// How many slots the position fills.
    pub fn slots(&self) -> usize {
        match self {
            Self::Piles { bounds, as_list: false, .. } => bounds.len(),
            _ => 1,
        }
    }

    /// Whether no number of the position is negative or out of its bounds.
    #[inline]
    pub fn holds(&self, position: &[i64]) -> bool {
        match self {
            Self::Piles { bounds, .. } => position.iter().zip(bounds).all(|(pile, sizes)| sizes.contains(pile)),
            _ => position.iter().all(|&number| number >= 0),
        }
    }

    /// A position as a user would type it.
    pub fn written(&self, position: &[i64]) -> String {
        match self {
            Self::Heap | Self::Piles { .. } => joined(position, " "),
            Self::Word if !position.is_empty() => joined(position, ""),
            Self::Word | Self::Partition | Self::Graph { .. } => format!("[{}]", joined(position, ",")),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heap => f.write_str("a heap"),
            Self::Piles { bounds, .. } => f.write_str(&counted(bounds.len(), "pile")),
            Self::Partition => f.write_str("a partition"),
            Self::Word => f.write_str("a word"),
            Self::Graph { connected: false } => f.write_str("a graph"),
            Self::Graph { connected: true } => f.write_str("the components of a graph"),
        }
    }
}

/// One kind of move: an option for each way through the clauses.
#[derive(Clone, Debug)]
pub struct Move {
    /// The clauses, outermost first.
    pub clauses: Vec<Clause>,
    /// Where the move leads.
    pub target: Target,
    /// The move as it was written, on one line, for messages.
    pub text: String,
}

/// Where a move leads. A position with a negative pile or part, or one outside its bounds, makes it no move.
#[derive(Clone, Debug)]
pub enum Target {
    /// One position.
    Position(Expr),
    /// A sum of positions. The expression is the list of them: a `Node::List` or a `Node::Comprehension`.
    Split(Expr),
    /// The options of this entry of [`Ruleset::borrowed`], at a position within its bounds, that lie within the bounds of both.
    MovesOf(usize),
}

impl Ruleset {
    /// The same rules with no sorting. They must hold for the piles in any order.
    pub fn with_piles_in_place(mut self) -> Self {
        if let Board::Piles { sorted, .. } = &mut self.board {
            *sorted = false;
        }
        self
    }

    /// Whether some move, here or borrowed, is a `split`.
    pub fn splits(&self) -> bool {
        self.moves.iter().any(|step| match step.target {
            Target::Position(_) => false,
            Target::Split(_) => true,
            Target::MovesOf(game) => self.borrowed[game].splits(),
        })
    }
}
