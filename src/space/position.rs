//! A position of any size.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::coins::Coins;
use super::graphs::labelled::Labelled;
use crate::base::text::joined;

/// A position of any size. Its space says what the numbers mean.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    /// A word, by the places of its 1s.
    Coins(Coins),
    /// Piles, heaps, coordinates, parts or counts of parts.
    Piles(Vec<BigUint>),
    /// A graph.
    Graph(Arc<Labelled>),
}

impl Position {
    /// The piles. A word and a graph have none.
    pub fn piles(&self) -> &[BigUint] {
        match self {
            Self::Piles(piles) => piles,
            Self::Coins(_) | Self::Graph(_) => &[],
        }
    }

    /// The word, if it is one.
    pub fn coins(&self) -> Option<&Coins> {
        match self {
            Self::Coins(coins) => Some(coins),
            Self::Piles(_) | Self::Graph(_) => None,
        }
    }

    /// The graph, if it is one.
    pub fn graph(&self) -> Option<&Labelled> {
        match self {
            Self::Graph(graph) => Some(graph),
            Self::Coins(_) | Self::Piles(_) => None,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coins(coins) => coins.fmt(f),
            Self::Graph(graph) => graph.fmt(f),
            Self::Piles(piles) if piles.is_empty() => f.write_str("0"),
            Self::Piles(piles) => f.write_str(&joined(piles, " ")),
        }
    }
}

/// Piles as machine words, where any too large for one become `u64::MAX`.
pub fn saturated(piles: &[BigUint]) -> Vec<u64> {
    piles.iter().map(|pile| pile.to_u64().unwrap_or(u64::MAX)).collect()
}

/// Machine words as piles of any size.
pub fn widened(piles: &[u64]) -> Vec<BigUint> {
    piles.iter().map(|&pile| pile.into()).collect()
}
