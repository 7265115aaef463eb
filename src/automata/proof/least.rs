//! The least tuple of a set, in an order that the caller gives.

use num_bigint::BigUint;

use crate::automata::dfa::automaton::Automaton;
use crate::automata::dfa::least::least_value;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::variable::Variable;
use crate::base::error::Result;

/// A tuple, after the keys that order it. The derived order is the order of tuples.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    /// The value of each key, and then the largest of the numbers.
    pub keys: Vec<BigUint>,
    /// The value of each variable.
    pub numbers: Vec<BigUint>,
}

/// The values of `variables` in `set` that are least by each of the `keys` in turn, then by the largest of them,
/// and then lexicographically. No key may be negative.
pub fn least(compiler: &Compiler, set: &Automaton, keys: &[Term], variables: &[Variable]) -> Result<Option<Ranked>> {
    if set.is_empty() {
        return Ok(None);
    }
    let mut search = LeastFinder { compiler, set: set.clone() };
    let mut least_keys = Vec::new();
    for key in keys {
        least_keys.push(search.least_bound(|bound| key.at_most(&bound.into()))?);
    }
    least_keys
        .push(search.least_bound(|bound| Predicate::all(variables.iter().map(|&it| Predicate::at_most(it, bound))))?);
    let numbers = variables.iter().map(|&variable| search.fix(variable)).collect::<Result<_>>()?;
    Ok(Some(Ranked { keys: least_keys, numbers }))
}

/// Narrows a set that is not empty, and never empties it.
struct LeastFinder<'a> {
    compiler: &'a Compiler<'a>,
    set: Automaton,
}

impl LeastFinder<'_> {
    /// Keeps the tuples that are within the least bound that any is.
    fn least_bound(&mut self, is_within: impl FnOnce(Variable) -> Predicate) -> Result<BigUint> {
        let bound = Variable::fresh();
        for part in self.compiler.conjuncts(&is_within(bound))? {
            self.set = self.set.and(&part, self.compiler.allowance)?;
        }
        self.fix(bound)
    }

    /// Keeps the tuples in which `variable` is least.
    fn fix(&mut self, variable: Variable) -> Result<BigUint> {
        let value = least_value(&self.set, variable).expect("the set is not empty");
        self.set = self.set.and(&self.compiler.fixed(variable, &value)?, self.compiler.allowance)?;
        Ok(value)
    }
}
