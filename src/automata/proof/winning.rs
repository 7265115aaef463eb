//! Proving a strategy: that each case gives a legal move to where it should, and that the cases leave nothing out.

use num_bigint::BigUint;

use super::claims::Play;
use super::least::least;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::{Form, Predicate};
use crate::automata::logic::term::Term;
use crate::automata::solution::{Solution, Subject};
use crate::automata::variable::{Linear, Variable};
use crate::base::error::Result;

/// What the moves of a strategy are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To reach a P-position. Or, for a solution of values, to reach each smaller value, which is [`Variable::VALUE`].
    Reach,
    /// To show that misère play goes on wherever a solution does not give the value of its end.
    Move,
}

/// Judges the cases of a strategy for a proved solution. A point is the piles, and the value to be reached if that varies.
pub struct Referee<'a> {
    compiler: &'a Compiler<'a>,
    /// The variables of a point, and the piles of an option.
    tracks: Vec<Variable>,
    option: Vec<Variable>,
    /// Where a case must be right if it applies, and where some case must apply.
    scope: Predicate,
    owed: Predicate,
    /// The ways in which an option can be wrong.
    faults: [Predicate; 2],
}

impl<'a> Referee<'a> {
    /// Compiles nothing yet.
    pub fn new(play: &Play, solution: &Solution, goal: Goal, compiler: &'a Compiler<'a>) -> Self {
        let (relations, piles) = (&play.relations, Variable::piles(solution.piles()));
        let option: Vec<Variable> = piles.iter().map(|pile| pile.beside()).collect();
        let of_values = solution.subject == Subject::Values;
        let accepted = |piles: &[Variable], value: Variable| -> Predicate {
            Form::Accepted(
                solution.automaton.clone(),
                piles.iter().copied().chain(of_values.then_some(value)).collect(),
            )
            .into()
        };
        let has_value = |test: &dyn Fn(Variable) -> Predicate| {
            let own = Variable::fresh();
            Predicate::exists(vec![own], accepted(&piles, own).and(test(own)))
        };
        let is_move = relations.is_move(&option);
        let (mut owed, arrives) = match goal {
            Goal::Reach if of_values => {
                (has_value(&|own| Predicate::less(Variable::VALUE, own)), accepted(&option, Variable::VALUE))
            }
            Goal::Reach => (!accepted(&piles, Variable::VALUE), accepted(&option, Variable::VALUE)),
            Goal::Move if of_values => (has_value(&|own| !Predicate::equal(own, Linear::number(1))), true.into()),
            Goal::Move => (accepted(&piles, Variable::VALUE), true.into()),
        };
        // A case for the outcomes must apply at no P-position either, as its reader may not know which those are.
        let scope =
            relations.positions().and(if goal == Goal::Reach && !of_values { true.into() } else { owed.clone() });
        if goal == Goal::Reach && play.is_misere {
            owed = owed.and(Predicate::exists(option.clone(), is_move.clone()));
        }
        let tracks = if goal == Goal::Reach { solution.subject.tracks(piles.len()) } else { piles };
        Self { compiler, tracks, option, owed: scope.and(owed), scope, faults: [!is_move, !arrives] }
    }

    /// A point at which a case applies, but gives no legal move to where it should.
    pub fn refute(&self, when: &Predicate, to: &[Term]) -> Result<Option<Vec<BigUint>>> {
        self.compiler.allowance.begin("proving the strategy")?;
        let arrives = Predicate::all(self.option.iter().zip(to).map(|(&pile, size)| size.equals(&pile.into())));
        let faults = self.faults.iter().map(|fault| arrives.and(fault.clone()));
        for fault in [Predicate::any(to.iter().map(Term::is_negative))].into_iter().chain(faults) {
            if let Some(point) = self.example(&Predicate::all([self.scope.clone(), when.clone(), fault]))? {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    /// The points that need a move, and at which none of these conditions holds.
    pub fn uncovered<'p>(&self, conditions: impl Iterator<Item = &'p Predicate>) -> Result<Automaton> {
        let set = Predicate::all([self.owed.clone()].into_iter().chain(conditions.map(|when| !when.clone())));
        self.compiler.compile(&set)?.widened(&self.tracks, self.compiler.allowance)
    }

    /// The least point of a set.
    pub fn least(&self, set: &Automaton) -> Result<Option<Vec<BigUint>>> {
        Ok(least(self.compiler, set, &[], &self.tracks)?.map(|found| found.numbers))
    }

    fn example(&self, set: &Predicate) -> Result<Option<Vec<BigUint>>> {
        self.least(&self.compiler.intersection(self.compiler.conjuncts(set)?)?)
    }
}
