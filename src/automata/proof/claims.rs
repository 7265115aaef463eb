//! From a claim to its verdict.

use num_bigint::{BigInt, BigUint};

use super::ending::Measure;
use super::least::least;
use super::prover::Prover;
use crate::automata::base::Base;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::lower::claim::Statement;
use crate::automata::lower::rules::Relations;
use crate::automata::solution::{Solution, Subject};
use crate::automata::variable::Variable;
use crate::base::error::Result;

/// A game's rules, and who wins at the end.
#[derive(Clone)]
pub struct Play {
    /// The positions and moves.
    pub relations: Relations,
    /// Whether the player who cannot move wins.
    pub is_misere: bool,
}

/// What became of a claim that could be decided.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The base of its automata.
    pub base: Base,
    /// The states of its solution, or for a statement those of the largest automaton on the way.
    pub states: usize,
    /// What it says of every position, if it is such a claim.
    pub solution: Option<Solution>,
    /// The piles, or a statement's variables, at which it is wrong. `None` means that it is proved.
    pub counterexample: Option<Vec<BigInt>>,
}

impl Play {
    /// Decides that the P-positions are those where `losing` holds.
    pub fn prove_outcomes(&self, losing: &Predicate, compiler: &Compiler) -> Result<Verdict> {
        self.prove(self.solution(Subject::Outcomes, losing, compiler)?, None, compiler)
    }

    /// Decides that `value` is the value of every position.
    pub fn prove_values(&self, value: &Term, compiler: &Compiler) -> Result<Verdict> {
        self.prove(self.solution(Subject::Values, &value.equals(&Variable::VALUE.into()), compiler)?, None, compiler)
    }

    /// Decides that `value` is 0 at the P-positions and 1 at the others.
    pub fn prove_indicator(&self, value: &Term, compiler: &Compiler) -> Result<Verdict> {
        let [is_zero, is_one] = [0, 1].map(|number| value.equals(&Term::number(number)));
        let neither = self.solution(Subject::Outcomes, &!Predicate::any([is_zero.clone(), is_one]), compiler)?;
        self.prove(self.solution(Subject::Outcomes, &is_zero, compiler)?, Some(&neither.automaton), compiler)
    }

    /// Decides a solution, whose claim is known to be wrong at any piles in `wrong`.
    pub fn prove(&self, solution: Solution, wrong: Option<&Automaton>, compiler: &Compiler) -> Result<Verdict> {
        let piles = Variable::piles(self.relations.domain.piles());
        let counterexample = match wrong.map(|wrong| least(compiler, wrong, &[], &piles)).transpose()?.flatten() {
            Some(found) => Some(found.numbers),
            None => Prover::new(&self.relations, self.is_misere, compiler)?.refute(&solution)?,
        };
        Ok(Verdict {
            base: compiler.base,
            states: solution.automaton.states(),
            solution: Some(solution),
            counterexample: counterexample.map(signed),
        })
    }

    /// Why play ends.
    pub fn measures(&self, compiler: &Compiler) -> Result<Vec<Measure>> {
        Ok(Prover::new(&self.relations, self.is_misere, compiler)?.measures)
    }

    fn solution(&self, subject: Subject, holds: &Predicate, compiler: &Compiler) -> Result<Solution> {
        Solution::of(&self.relations.domain, subject, holds, compiler)
    }
}

/// Decides a statement. A counterexample is the least by its largest variable, and then lexicographically.
pub fn prove_statement(statement: &Statement, compiler: &Compiler) -> Result<Verdict> {
    compiler.allowance.begin("deciding the statement")?;
    let failures = compiler.compile(&statement.fails)?;
    let states = compiler.allowance.largest();
    let variables: Vec<Variable> = statement.variables.iter().map(|(_, variable)| *variable).collect();
    let counterexample = least(compiler, &failures, &[], &variables)?.map(|found| signed(found.numbers));
    Ok(Verdict { base: compiler.base, states, solution: None, counterexample })
}

fn signed(numbers: Vec<BigUint>) -> Vec<BigInt> {
    numbers.into_iter().map(BigInt::from).collect()
}
