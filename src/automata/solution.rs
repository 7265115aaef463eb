//! A game's P-positions or values at every size, as an automaton.

use num_bigint::BigUint;

use super::dfa::automaton::Automaton;
use super::domain::Domain;
use super::logic::compile::Compiler;
use super::logic::predicate::Predicate;
use super::variable::Variable;
use crate::base::error::Result;

/// What a solution tells of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Whether the mover loses. The automaton accepts the P-positions.
    Outcomes,
    /// Its value. The automaton accepts each position with its value, which is the last track.
    Values,
}

impl Subject {
    /// The tracks of a solution for so many piles.
    pub fn tracks(self, piles: usize) -> Vec<Variable> {
        let mut tracks = Variable::piles(piles);
        tracks.extend((self == Self::Values).then_some(Variable::VALUE));
        tracks
    }
}

/// An answer for every position of a game, with the piles in every order. It may still need its proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// What it tells.
    pub subject: Subject,
    /// It has exactly the tracks of [`Subject::tracks`].
    pub automaton: Automaton,
}

impl Solution {
    /// The positions at which `holds` does, with their values if it is about those.
    pub fn of(domain: &Domain, subject: Subject, holds: &Predicate, compiler: &Compiler) -> Result<Self> {
        compiler.allowance.begin("building the automaton of the claim")?;
        let set = compiler.compile(&domain.holds_of(&Variable::piles(domain.piles())).and(holds.clone()))?;
        Ok(Self { subject, automaton: set.widened(&subject.tracks(domain.piles()), compiler.allowance)? })
    }

    /// How many piles a position has.
    pub fn piles(&self) -> usize {
        self.automaton.tracks().len() - usize::from(self.subject == Subject::Values)
    }

    /// The P-positions.
    pub fn losing(&self, compiler: &Compiler) -> Result<Automaton> {
        if self.subject == Subject::Outcomes {
            return Ok(self.automaton.clone());
        }
        let zeros = self.automaton.and(&compiler.fixed(Variable::VALUE, &BigUint::ZERO)?, compiler.allowance)?;
        zeros.exists(&[Variable::VALUE], compiler.allowance)
    }
}
