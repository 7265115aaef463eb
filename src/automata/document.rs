//! A proof as it is stored. Nothing in one is trusted until it has been checked.

use serde::{Deserialize, Serialize};

use super::allowance::Allowance;
use super::base::Base;
use super::dfa::automaton::Automaton;
use super::dfa::graph::Graph;
use super::solution::{Solution, Subject};
use crate::base::error::{Error, Result};
use crate::base::limits::BASE;

/// What was proved, and how to prove it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// The game as the user named it. Empty for a statement about numbers alone.
    pub game: String,
    /// The name of that game's table.
    pub table: String,
    /// What followed `prove`. Empty for what was learned.
    pub claim: String,
    /// The declared names in the claim, each with its pile from 0, and whether the piles are counted ascending.
    pub pile_names: Vec<(String, u32, bool)>,
    /// The games of `value[GAME]` in the claim, each with the name of its table.
    pub game_names: Vec<(String, String)>,
    /// The radix, or 0 for the Fibonacci base.
    pub radix: u8,
    /// The states that were reported.
    pub states: u64,
    /// The allowance of states that was enough.
    pub allowance: u64,
    /// The automaton of a solution. A statement has none.
    pub graph: Option<Graph>,
}

impl Document {
    /// How a base is stored.
    pub fn radix_of(base: Base) -> u8 {
        match base {
            Base::Radix(radix) => radix,
            Base::Fibonacci => 0,
        }
    }

    /// The base of the proof.
    pub fn base(&self) -> Result<Base> {
        match self.radix {
            0 => Ok(Base::Fibonacci),
            radix if (2..=BASE.most).contains(&radix.into()) => Ok(Base::Radix(radix)),
            radix => Err(Error::input(format!("a proof cannot be in base {radix}"))),
        }
    }

    /// Its automaton, built again as a solution for so many piles.
    pub fn solution(&self, subject: Subject, piles: usize, allowance: &Allowance) -> Result<Solution> {
        let graph = self.graph.as_ref().ok_or_else(|| Error::input("a proof has no automaton"))?;
        Ok(Solution {
            subject,
            automaton: Automaton::from_graph(graph, self.base()?, &subject.tracks(piles), allowance)?,
        })
    }
}
