//! Integer expressions, as linear sums by cases.
//!
//! What is not linear becomes a case (`min`, `abs`, `if`) or a helper variable with a definition (`/`, `xor`,
//! `lower`). A comparison hides the helpers again, so the predicates that come out mention none.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::predicate::{Form, Predicate};
use crate::automata::variable::{Linear, Variable};

/// A term with more cases than this becomes one helper variable.
const MOST_CASES: usize = 12;
/// The same for cases that are all constants, which can still be factors and indices.
const MOST_CONSTANTS: usize = 64;
/// A remainder by at most this is taken by cases.
const SMALL_MODULUS: u64 = 8;

/// An integer that depends on variables.
#[derive(Clone, Debug)]
pub struct Term {
    /// Exactly one guard holds at each tuple.
    cases: Vec<(Predicate, Linear)>,
    /// Wherever the guard of a case that uses a helper holds, its definition holds of exactly one value.
    helpers: BTreeMap<Variable, Predicate>,
}

impl From<Linear> for Term {
    fn from(sum: Linear) -> Self {
        Self { cases: vec![(true.into(), sum)], helpers: BTreeMap::new() }
    }
}

impl From<Variable> for Term {
    fn from(variable: Variable) -> Self {
        Linear::from(variable).into()
    }
}

/// Receives the cases of a new term, within one case of each operand.
pub struct Cases {
    guard: Predicate,
    term: Term,
}

impl Cases {
    /// The result is `value`.
    pub fn always(&mut self, value: Linear) {
        self.when(true.into(), value);
    }

    /// The result is `value` where `condition` holds. The conditions given must exclude each other, and leave nothing out.
    fn when(&mut self, condition: Predicate, value: Linear) {
        let guard = self.guard.and(condition);
        if guard.as_constant() == Some(false) {
            return;
        }
        match self.term.cases.iter_mut().find(|(_, known)| *known == value) {
            Some((known, _)) => *known = Predicate::any([known.clone(), guard]),
            None => self.term.cases.push((guard, value)),
        }
    }

    /// A new helper that depends on `inputs`.
    fn helper(&mut self, inputs: &[&Linear], definition: impl FnOnce(Variable) -> Predicate) -> Linear {
        let last = inputs.iter().flat_map(|input| input.factors().keys()).max();
        let helper = last.map_or_else(Variable::fresh, |last| last.beside());
        let definition = self.term.closed(inputs, definition(helper));
        self.term.helpers.insert(helper, definition);
        helper.into()
    }

    /// Where `sum` is negative, and where it is not: the condition, then `-1 - sum` or `sum`, which is a whole number.
    fn by_sign(&self, sum: &Linear) -> Vec<(Predicate, bool, Linear)> {
        let is_negative = self.term.closed(&[sum], Predicate::less(sum.clone(), Linear::default()));
        let signs = [(!is_negative.clone(), false, sum.clone()), (is_negative, true, flipped(sum.clone(), true))];
        signs.into_iter().filter(|(condition, ..)| condition.as_constant() != Some(false)).collect()
    }
}

/// The number with every bit turned, in two's complement, if `is_flipped`.
fn flipped(sum: Linear, is_flipped: bool) -> Linear {
    if is_flipped { (-sum).plus(-1) } else { sum }
}

/// Applies `form` to variables that equal the `sums`.
fn of_variables(sums: &[&Linear], form: impl FnOnce(&[Variable]) -> Predicate) -> Predicate {
    let (mut hidden, mut parts) = (Vec::new(), Vec::new());
    let name = |sum: &&Linear| {
        sum.as_variable().unwrap_or_else(|| {
            let variable = sum.new_variable();
            hidden.push(variable);
            parts.push(Predicate::equal(variable, (*sum).clone()));
            variable
        })
    };
    let variables: Vec<Variable> = sums.iter().map(name).collect();
    parts.push(form(&variables));
    Predicate::exists(hidden, Predicate::all(parts))
}

impl Term {
    /// A constant.
    pub fn number(number: impl Into<BigInt>) -> Self {
        Linear::number(number).into()
    }

    /// 1 where the condition holds, and 0 elsewhere.
    pub fn indicator(condition: &Predicate) -> Self {
        Self::choose(condition, &Self::number(1), &Self::number(0))
    }

    /// The number that `definition` holds of. It must hold of exactly one wherever the term is used.
    pub fn defined(definition: impl FnOnce(Variable) -> Predicate) -> Self {
        let helper = Variable::fresh();
        Self { helpers: BTreeMap::from([(helper, definition(helper))]), ..helper.into() }
    }

    /// `then` where the condition holds, and `otherwise` elsewhere.
    pub fn choose(condition: &Predicate, then: &Self, otherwise: &Self) -> Self {
        let mut cases = then.joint(otherwise);
        for (side, guard) in [(then, condition.clone()), (otherwise, !condition.clone())] {
            cases.guard = guard;
            side.cases.iter().for_each(|(guard, value)| cases.when(guard.clone(), value.clone()));
        }
        cases.term.tidied()
    }

    /// The sum, if there is one case and no helper.
    pub fn as_linear(&self) -> Option<&Linear> {
        let [(_, sum)] = &self.cases[..] else { return None };
        sum.factors().keys().all(|variable| !self.helpers.contains_key(variable)).then_some(sum)
    }

    /// The value, if it is a constant.
    pub fn as_number(&self) -> Option<&BigInt> {
        self.as_linear()?.as_number()
    }

    /// Whether it is a constant in each case.
    pub fn has_constant_cases(&self) -> bool {
        self.cases.iter().all(|(_, value)| value.as_number().is_some())
    }

    /// A new variable that is read near those of this term.
    pub fn new_variable(&self) -> Variable {
        let last = self.cases.iter().flat_map(|(_, value)| value.factors().keys()).max();
        last.map_or_else(Variable::fresh, |last| last.beside())
    }

    /// A variable that equals this term. If it has to be new, it is added to `hidden` and its equation to `conditions`.
    pub fn named(&self, hidden: &mut Vec<Variable>, conditions: &mut Vec<Predicate>) -> Variable {
        self.named_beside(self.new_variable(), hidden, conditions)
    }

    /// The same, where a new variable is read soon after `neighbour`.
    pub fn named_beside(
        &self,
        neighbour: Variable,
        hidden: &mut Vec<Variable>,
        conditions: &mut Vec<Predicate>,
    ) -> Variable {
        self.as_linear().and_then(Linear::as_variable).unwrap_or_else(|| {
            let variable = neighbour.beside();
            hidden.push(variable);
            conditions.push(self.equals(&variable.into()));
            variable
        })
    }

    /// Where `relation` holds between the two terms.
    pub fn relate(&self, other: &Self, relation: impl Fn(Linear, Linear) -> Predicate) -> Predicate {
        let joint = self.joint(other).term;
        let pairs = self.cases.iter().flat_map(|left| other.cases.iter().map(move |right| (left, right)));
        Predicate::any(pairs.map(|((left_guard, left), (right_guard, right))| {
            let holds = joint.closed(&[left, right], relation(left.clone(), right.clone()));
            Predicate::all([left_guard.clone(), right_guard.clone(), holds])
        }))
    }

    /// Where the two are equal.
    pub fn equals(&self, other: &Self) -> Predicate {
        self.relate(other, Predicate::equal)
    }

    /// Where this is at most `other`.
    pub fn at_most(&self, other: &Self) -> Predicate {
        self.relate(other, Predicate::at_most)
    }

    /// Where this is less than `other`.
    pub fn less(&self, other: &Self) -> Predicate {
        self.relate(other, Predicate::less)
    }

    /// Where it is negative.
    pub fn is_negative(&self) -> Predicate {
        self.less(&Self::number(0))
    }

    /// Where it is 0 or a Fibonacci number.
    pub fn is_fibonacci(&self) -> Predicate {
        self.relate(&Self::number(0), |sum, _| of_variables(&[&sum], |named| Form::Weight(named[0]).into()))
    }

    /// A function of two terms, which `each` gives for each pair of their cases.
    pub fn combine(&self, other: &Self, mut each: impl FnMut(&mut Cases, &Linear, &Linear)) -> Self {
        let mut cases = self.joint(other);
        for (left_guard, left) in &self.cases {
            for (right_guard, right) in &other.cases {
                cases.guard = left_guard.and(right_guard.clone());
                each(&mut cases, left, right);
            }
        }
        cases.term.tidied()
    }

    /// The sum.
    pub fn plus(&self, other: &Self) -> Self {
        self.combine(other, |cases, left, right| cases.always(left.clone() + right.clone()))
    }

    /// The difference.
    pub fn minus(&self, other: &Self) -> Self {
        self.combine(other, |cases, left, right| cases.always(left.clone() - right.clone()))
    }

    /// The lesser of the two, and the greater.
    pub fn ordered(&self, other: &Self) -> [Self; 2] {
        let in_order = self.at_most(other);
        [Self::choose(&in_order, self, other), Self::choose(&in_order, other, self)]
    }

    /// The terms in ascending order.
    pub fn sorted(mut terms: Vec<Self>) -> Vec<Self> {
        for end in 1..terms.len() {
            for place in (0..end).rev() {
                [terms[place], terms[place + 1]] = terms[place].ordered(&terms[place + 1]);
            }
        }
        terms
    }

    /// The product, if one side has constant cases.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let (term, factor) = if other.has_constant_cases() { (self, other) } else { (other, self) };
        let product = || term.combine(factor, |cases, sum, factor| cases.always(sum.times(factor.constant())));
        factor.has_constant_cases().then(product)
    }

    /// The quotient, rounded down, if the divisor has constant cases. It is 0 where the divisor is.
    pub fn quotient(&self, divisor: &Self) -> Option<Self> {
        divisor
            .has_constant_cases()
            .then(|| self.combine(divisor, |cases, sum, divisor| quotient(cases, sum, divisor.constant())))
    }

    /// What [`Self::quotient`] leaves. It is 0 where the divisor is.
    pub fn remainder(&self, divisor: &Self) -> Option<Self> {
        divisor
            .has_constant_cases()
            .then(|| self.combine(divisor, |cases, sum, divisor| remainder(cases, sum, divisor.constant())))
    }

    /// A function of each pair of bits, in two's complement.
    pub fn bitwise(&self, other: &Self, function: fn(bool, bool) -> bool) -> Self {
        self.combine(other, |cases, left, right| {
            for (left_sign, left_flips, left) in cases.by_sign(left) {
                for (right_sign, right_flips, right) in cases.by_sign(right) {
                    let flips = function(left_flips, right_flips);
                    let table =
                        [false, true].map(|a| [false, true].map(|b| function(a ^ left_flips, b ^ right_flips) ^ flips));
                    let bits = cases.helper(&[&left, &right], |bits| {
                        of_variables(&[&left, &right], |named| Form::Bitwise(table, [named[0], named[1], bits]).into())
                    });
                    cases.when(left_sign.and(right_sign), flipped(bits, flips));
                }
            }
        })
    }

    /// ⌊nφ⌋, which is 1 more than the Zeckendorf digits of n - 1 followed by a 0. It is 0 where n is not positive.
    pub fn lower(&self) -> Self {
        self.combine(&Self::number(1), |cases, sum, one| {
            for (sign, is_negative, previous) in cases.by_sign(&(sum.clone() - one.clone())) {
                if is_negative {
                    cases.when(sign, Linear::default());
                    continue;
                }
                let shifted = cases.helper(&[&previous], |shifted| {
                    of_variables(&[&previous], |named| Form::Shifted([named[0], shifted]).into())
                });
                cases.when(sign, shifted.plus(1));
            }
        })
    }

    /// No cases yet, with the helpers of both terms.
    fn joint(&self, other: &Self) -> Cases {
        let mut helpers = self.helpers.clone();
        helpers.extend(other.helpers.clone());
        Cases { guard: true.into(), term: Self { cases: Vec::new(), helpers } }
    }

    /// Hides the helpers that `predicate` has from `sums`.
    fn closed(&self, sums: &[&Linear], predicate: Predicate) -> Predicate {
        if predicate.as_constant().is_some() {
            return predicate;
        }
        let used = self.helpers.iter().filter(|(helper, _)| sums.iter().any(|sum| sum.factors().contains_key(helper)));
        let (hidden, definitions): (Vec<Variable>, Vec<Predicate>) =
            used.map(|(&helper, it)| (helper, it.clone())).unzip();
        Predicate::exists(hidden, Predicate::all(definitions).and(predicate))
    }

    /// Forgets unused helpers, and keeps the cases few.
    fn tidied(mut self) -> Self {
        self.helpers.retain(|helper, _| self.cases.iter().any(|(_, value)| value.factors().contains_key(helper)));
        if let [(guard, _)] = &mut self.cases[..] {
            *guard = true.into();
        }
        if self.cases.len() <= if self.has_constant_cases() { MOST_CONSTANTS } else { MOST_CASES } {
            return self;
        }
        let size = self.new_variable();
        let is_negative = self.is_negative();
        let definition = is_negative.choose(self.equals(&(-Linear::from(size)).into()), self.equals(&size.into()));
        let mut cases =
            Cases { guard: true.into(), term: Self { cases: Vec::new(), helpers: [(size, definition)].into() } };
        cases.when(!is_negative.clone(), size.into());
        cases.when(is_negative, -Linear::from(size));
        cases.term
    }
}

fn quotient(cases: &mut Cases, sum: &Linear, divisor: &BigInt) {
    let (sum, divisor) = (sum.times(&divisor.signum()), divisor.abs());
    if divisor <= BigInt::one() {
        return cases.always(sum);
    }
    if let Some(number) = sum.as_number() {
        return cases.always(Linear::number(number.div_floor(&divisor)));
    }
    for (sign, flips, whole) in cases.by_sign(&sum) {
        let quotient = cases.helper(&[&whole], |quotient| {
            let floor = Linear::from(quotient).times(&divisor);
            Predicate::at_most(floor.clone(), whole.clone())
                .and(Predicate::less(whole.clone(), floor.plus(divisor.clone())))
        });
        cases.when(sign, flipped(quotient, flips));
    }
}

fn remainder(cases: &mut Cases, sum: &Linear, divisor: &BigInt) {
    let sign = divisor.signum();
    let sum = sum.times(&sign);
    if let Some(number) = sum.as_number() {
        return cases.always(Linear::number(number.mod_floor(&divisor.abs().max(BigInt::one())) * sign));
    }
    // A modulus past 64 bits is refused, with any other that is too large, when it is compiled.
    let modulus = divisor.magnitude().to_u64().unwrap_or(u64::MAX);
    if modulus <= SMALL_MODULUS {
        for rest in (0..modulus).map(Linear::number) {
            let fits = cases.term.closed(&[&sum], Predicate::multiple(sum.clone() - rest.clone(), modulus));
            cases.when(fits, rest.times(&sign));
        }
        return;
    }
    let rest = cases.helper(&[&sum], |rest| {
        Predicate::less(rest, Linear::number(modulus)).and(Predicate::multiple(sum.clone() - rest.into(), modulus))
    });
    cases.always(rest.times(&sign));
}
