//! One kind of move as automata, and the positions from which it reaches a set.

use crate::automata::dfa::automaton::Automaton;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::automata::lower::rules::MoveKind;
use crate::automata::variable::Variable;
use crate::base::error::Result;

/// A [`MoveKind`] in one base.
#[derive(Clone)]
pub struct Moves {
    /// The piles of the option.
    pub option: Vec<Variable>,
    /// Accepts the piles of a position and those of an option.
    pub relation: Automaton,
    hidden: Vec<Variable>,
    /// The conditions of a move, each by itself.
    parts: Vec<Automaton>,
}

impl Moves {
    /// Compiles a kind.
    pub fn new(kind: &MoveKind, compiler: &Compiler) -> Result<Self> {
        let parts = compiler.conjuncts(&kind.holds)?;
        let counters: Vec<Variable> = kind.hidden.iter().copied().filter(|it| !kind.option.contains(it)).collect();
        let relation = compiler.eliminate(parts.clone(), &counters)?;
        Ok(Self { option: kind.option.clone(), relation, hidden: kind.hidden.clone(), parts })
    }

    /// Where the piles have a move of this kind.
    pub fn sources(&self, compiler: &Compiler) -> Result<Automaton> {
        compiler.eliminate(vec![self.relation.clone()], &self.hidden)
    }

    /// Accepts a position, and in `targets` an option. A target stands beside the pile of its place.
    pub fn between(&self, targets: &[Variable], compiler: &Compiler) -> Result<Automaton> {
        let equal = |(&pile, &target)| compiler.compile(&Predicate::equal(pile, target));
        let mut parts = self.option.iter().zip(targets).map(equal).collect::<Result<Vec<_>>>()?;
        parts.push(self.relation.clone());
        let tracks = [targets, &Variable::piles(targets.len())].concat();
        compiler.eliminate(parts, &self.hidden)?.widened(&tracks, compiler.allowance)
    }

    /// The same set, of the option in place of the position. A track of values stays as it is.
    pub fn at_option(&self, set: &Automaton, compiler: &Compiler) -> Result<Automaton> {
        set.applied(&[&self.option[..], &set.tracks()[self.option.len()..]].concat(), compiler.allowance)
    }

    /// Outside `set`, which has a track for every pile, this accepts exactly where a move leads into it.
    pub fn reaching(&self, set: &Automaton, compiler: &Compiler) -> Result<Automaton> {
        let mut parts = self.loose_parts(compiler)?;
        parts.push(self.at_option(set, compiler)?);
        compiler.eliminate(parts, &self.hidden)
    }

    /// The parts, less one that only forbids staying in place, as "at least one token in all" does.
    /// It ties the piles together, and without it each can be hidden alone.
    fn loose_parts(&self, compiler: &Compiler) -> Result<Vec<Automaton>> {
        let ties =
            |index: &usize| self.parts[*index].tracks().iter().filter(|track| self.hidden.contains(track)).count();
        let Some(widest) = (0..self.parts.len()).max_by_key(ties).filter(|widest| ties(widest) >= 2) else {
            return Ok(self.parts.clone());
        };
        let stays = self.option.iter().enumerate().map(|(index, &pile)| Predicate::equal(pile, Variable::pile(index)));
        let mut others = self.parts.clone();
        let dropped = others.remove(widest);
        let let_in = [dropped.complement(compiler.allowance)?, compiler.compile(&!Predicate::all(stays))?];
        let lets_in_more = compiler.is_satisfiable([&others[..], &let_in].concat())?;
        Ok(if lets_in_more { self.parts.clone() } else { others })
    }
}
