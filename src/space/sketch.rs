//! What a space tells those who draw its positions, or who suggest a command about them.

use num_bigint::BigUint;

use super::coins::Coins;
use super::field::Field;
use super::graphs::graph::Graph;
use super::graphs::labelled::Labelled;
use super::position::Position;
use crate::base::error::{Error, Result};
use crate::base::limits;

/// What the picture of one position shows.
pub enum Sketch {
    /// A strip of squares with coins on some.
    Coins {
        /// The squares.
        word: Coins,
        /// Whether the coins stand for a partition, which is then drawn too.
        has_partition: bool,
    },
    /// The rows of a Young diagram, longest first.
    Partition(Vec<u64>),
    /// Piles of tokens, each with its name.
    Piles(Vec<(String, BigUint)>),
    /// A graph.
    Graph(GraphSketch),
}

/// A graph, perhaps with a move to point out.
pub struct GraphSketch {
    /// The graph.
    pub position: Labelled,
    /// What that move makes of it.
    pub after_move: Option<Graph>,
}

impl Sketch {
    pub(super) fn of_word(position: &Position, has_partition: bool) -> Result<Self> {
        let word = position.coins().ok_or_else(|| Error::input("expected a word"))?;
        limits::SHOWN_LETTERS.check(word.length)?;
        Ok(Self::Coins { word: word.clone(), has_partition })
    }

    pub(super) fn of_piles(position: &Position, name: impl Fn(usize) -> String) -> Self {
        Self::Piles(position.piles().iter().enumerate().map(|(place, size)| (name(place), size.clone())).collect())
    }
}

/// What commands do or suggest where the user says nothing.
pub struct Hints {
    /// Positions that make a short game for `play`. A game may refuse some.
    pub starts: Vec<String>,
    /// What may follow `table`, as an example.
    pub two_way_table: &'static str,
    /// Where positions have no place of their own in a plot: what they are called, and the field to count them by.
    pub census: Option<(&'static str, Field)>,
}

impl Hints {
    pub(super) fn of_words() -> Self {
        Self {
            starts: vec!["0010010101".into()],
            two_way_table: "length<=9 like *1 popcount=1 by length, popcount",
            census: Some(("words", Field::Popcount)),
        }
    }
}
