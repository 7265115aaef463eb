//! Deciding whether a solution is right at every position of a game.

use num_bigint::BigUint;

use super::ending::{Measure, prove_ending};
use super::least::{Ranked, least};
use super::moves::Moves;
use super::symmetry::{Likeness, likenesses};
use crate::automata::dfa::automaton::Automaton;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::lower::rules::Relations;
use crate::automata::solution::{Solution, Subject};
use crate::automata::variable::{Linear, Variable};
use crate::base::error::Result;

/// A game in one base, whose rules never fail and whose play is proved to end.
pub struct Prover<'a> {
    compiler: &'a Compiler<'a>,
    relations: &'a Relations,
    is_misere: bool,
    piles: Vec<Variable>,
    kinds: Vec<Moves>,
    /// The positions as the rules see them.
    positions: Automaton,
    /// These fall with every move, in lexicographic order.
    pub measures: Vec<Measure>,
    /// The same, of the piles.
    sizes: Vec<Term>,
}

impl<'a> Prover<'a> {
    /// Compiles the moves, and proves that play ends. Without that, the rest would prove nothing.
    pub fn new(relations: &'a Relations, is_misere: bool, compiler: &'a Compiler<'a>) -> Result<Self> {
        compiler.allowance.begin("proving that play ends")?;
        relations.needs.exclude_faults(compiler)?;
        let piles = Variable::piles(relations.domain.piles());
        let kinds = relations.kinds.iter().map(|kind| Moves::new(kind, compiler)).collect::<Result<Vec<_>>>()?;
        let measures = prove_ending(relations, &kinds, compiler)?;
        let sizes = measures.iter().map(|measure| measure.of(&piles, false)).collect();
        let positions = compiler.compile(&relations.positions())?;
        Ok(Self { compiler, relations, is_misere, piles, kinds, positions, measures, sizes })
    }

    /// A position at which `solution` is wrong, or `None` if it is right at all of them.
    ///
    /// A step of the induction may fail at a position that the solution has right, because an option is wrong.
    /// The failure that is least by the measures has only right options, so it is wrong itself.
    pub fn refute(&self, solution: &Solution) -> Result<Option<Vec<BigUint>>> {
        let (allowance, claimed) = (self.compiler.allowance, &solution.automaton);
        let strays =
            claimed.without(&self.compiler.compile(&self.relations.domain.holds_of(&self.piles))?, allowance)?;
        if let Some(stray) = least(self.compiler, &strays, &[], &self.piles)? {
            return Ok(Some(stray.numbers));
        }
        // Sorted rules judge only ascending piles, so the induction takes every order from those.
        let judged = if self.relations.is_sorted { self.in_every_order(claimed)? } else { claimed.clone() };
        let mut failures = Failures { prover: self, least: None };
        let terminal = self.exempt_positions()?;
        failures.add(&self.wrong_at_end(&judged, solution.subject, &terminal)?)?;
        allowance.begin("looking for symmetries of the claim")?;
        let alike = likenesses(&self.kinds, &judged, allowance)?;
        self.check_stable(&judged, &alike, &mut failures)?;
        let mut owed = self.positions.without(&terminal, allowance)?;
        if solution.subject == Subject::Values {
            owed = self.smaller_values(&judged, &owed)?;
            // Each position must have one value: not none, as a negative formula gives, and not two.
            failures.add(&self.positions.without(&judged.exists(&[Variable::VALUE], allowance)?, allowance)?)?;
            failures.add(&owed.and(&judged, allowance)?)?;
        }
        failures.add(&self.unreached(&judged, &alike, &owed)?)?;
        let wrong = match failures.least {
            None if judged != *claimed => {
                least(self.compiler, &judged.differences(claimed, allowance)?, &[], &self.piles)?
            }
            found => found,
        };
        Ok(wrong.map(|wrong| wrong.numbers))
    }

    /// The terminal positions in misère play, and none in normal play.
    fn exempt_positions(&self) -> Result<Automaton> {
        if !self.is_misere {
            return Ok(Automaton::constant(self.compiler.base, false));
        }
        let without_moves =
            |left: Automaton, kind: &Moves| left.without(&kind.sources(self.compiler)?, self.compiler.allowance);
        self.kinds.iter().try_fold(self.positions.clone(), without_moves)
    }

    /// In misère play a terminal position is a win, with the value 1.
    fn wrong_at_end(&self, judged: &Automaton, subject: Subject, terminal: &Automaton) -> Result<Automaton> {
        let mut parts = vec![terminal.clone(), judged.clone()];
        if subject == Subject::Values {
            parts.push(self.compiler.compile(&!Predicate::equal(Variable::VALUE, Linear::number(1)))?);
        }
        self.compiler.intersection(parts)
    }

    /// No move may lead from a P-position to another, or keep a value.
    fn check_stable(&self, judged: &Automaton, alike: &[Option<Likeness>], failures: &mut Failures) -> Result<()> {
        let allowance = self.compiler.allowance;
        let sources = judged.and(&self.positions, allowance)?;
        // A likeness keeps `judged`, but perhaps no smaller set, such as its ascending piles.
        let is_symmetric = sources == *judged;
        let mut is_stable = vec![false; self.kinds.len()];
        for (index, kind) in self.kinds.iter().enumerate() {
            allowance.begin(format!("proving that no move keeps the value ({} of {})", index + 1, self.kinds.len()))?;
            if is_symmetric && alike[index].as_ref().is_some_and(|likeness| is_stable[likeness.original]) {
                continue;
            }
            let kept = sources.and_both(&kind.relation, &kind.at_option(judged, self.compiler)?, allowance)?;
            is_stable[index] = kept.is_empty();
            failures.add(&kept)?;
        }
        Ok(())
    }

    /// Each of `positions`, with every number below its value.
    fn smaller_values(&self, judged: &Automaton, positions: &Automaton) -> Result<Automaton> {
        let own = Variable::fresh();
        let valued = judged.applied(&[&self.piles[..], &[own]].concat(), self.compiler.allowance)?;
        let is_smaller = self.compiler.compile(&Predicate::less(Variable::VALUE, own))?;
        self.compiler.eliminate(vec![positions.clone(), valued, is_smaller], &[own])
    }

    /// What is `owed` a move into `judged` and has none: a claimed win, or a position with a smaller value.
    fn unreached(&self, judged: &Automaton, alike: &[Option<Likeness>], owed: &Automaton) -> Result<Automaton> {
        let allowance = self.compiler.allowance;
        let mut left = owed.without(judged, allowance)?;
        let mut reaching: Vec<Automaton> = Vec::new();
        for (index, kind) in self.kinds.iter().enumerate() {
            if left.is_empty() {
                break;
            }
            allowance.begin(format!("proving that the winning moves exist ({} of {})", index + 1, self.kinds.len()))?;
            reaching.push(match &alike[index] {
                Some(likeness) => likeness.carry(&reaching[likeness.original], allowance)?,
                None => kind.reaching(judged, self.compiler)?,
            });
            left = left.without(&reaching[index], allowance)?;
        }
        Ok(left)
    }

    /// The set that holds some piles if `set` holds them in ascending order.
    fn in_every_order(&self, set: &Automaton) -> Result<Automaton> {
        let allowance = self.compiler.allowance;
        allowance.begin("proving that the order of the piles does not matter")?;
        let swapped = |set: &Automaton, place: usize| {
            let mut tracks = set.tracks().to_vec();
            tracks.swap(place, place + 1);
            set.applied(&tracks, allowance)
        };
        let places = 0..self.piles.len() - 1;
        if places
            .clone()
            .map(|place| Ok(swapped(set, place)? == *set))
            .collect::<Result<Vec<_>>>()?
            .iter()
            .all(|&same| same)
        {
            return Ok(set.clone());
        }
        // Each step puts one more exchange of a sorting network in front of the set.
        let mut set = set.clone();
        for place in places.rev().flat_map(|last| 0..=last) {
            let in_order = self.compiler.compile(&Predicate::ascending(&self.piles[place..place + 2]))?;
            let kept = set.and(&in_order, allowance)?;
            set = kept.or(&swapped(&kept, place)?, allowance)?;
        }
        Ok(set)
    }
}

/// Keeps the least position at which a step has failed.
struct Failures<'a> {
    prover: &'a Prover<'a>,
    least: Option<Ranked>,
}

impl Failures<'_> {
    fn add(&mut self, failed: &Automaton) -> Result<()> {
        let Prover { compiler, sizes, piles, .. } = self.prover;
        let found = least(compiler, failed, sizes, piles)?;
        self.least = self.least.take().into_iter().chain(found).min();
        Ok(())
    }
}
