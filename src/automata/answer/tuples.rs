//! The tuples of a trellis in lexicographic order, from any place in that order.

use num_bigint::BigUint;
use num_traits::Zero;

use super::trellis::Trellis;
use crate::automata::allowance::Allowance;
use crate::automata::variable::Variable;
use crate::base::error::Result;

/// Stands on one value of a variable, among the tuples of a trellis that is not empty.
struct Odometer {
    trellis: Trellis,
    variable: Variable,
    digits: Vec<u8>,
    /// The nodes at the start of each place, and at the end.
    reached: Vec<Vec<u32>>,
}

impl Odometer {
    /// Starts at the least value that begins with `digits`, of which there must be one.
    fn new(trellis: Trellis, variable: Variable, digits: &[u8]) -> Self {
        let mut odometer = Self { trellis, variable, digits: Vec::new(), reached: vec![vec![0]] };
        for &digit in digits {
            odometer.push(digit);
        }
        odometer.complete();
        odometer
    }

    /// Adds the least digit from `least` on that some tuple has next, if any has.
    fn push(&mut self, least: u8) -> bool {
        let place = self.digits.len();
        for digit in least..self.trellis.base().digit_count() {
            let nodes = self.trellis.across(place, self.reached[place].clone(), self.variable, digit);
            if !nodes.is_empty() {
                self.digits.push(digit);
                self.reached.push(nodes);
                return true;
            }
        }
        false
    }

    fn complete(&mut self) {
        while self.digits.len() < self.trellis.length() && self.push(0) {}
    }

    /// Steps to the next larger value, if there is one.
    fn advance(&mut self) -> bool {
        while let Some(digit) = self.digits.pop() {
            self.reached.pop();
            if self.push(digit + 1) {
                self.complete();
                return true;
            }
        }
        false
    }

    /// The tuples that have the present value.
    fn chosen(&self, allowance: &Allowance) -> Result<Trellis> {
        self.trellis.restricted(self.variable, &self.digits, allowance)
    }
}

/// Gives each combination of values that some variables take, in lexicographic order.
pub struct Tuples {
    keys: Vec<Variable>,
    /// One for each key, or none after the last tuple.
    odometers: Vec<Odometer>,
    has_started: bool,
}

impl Tuples {
    /// Stands before the first, or after `skip` tuples of the trellis. There must be a key.
    pub fn new(trellis: &Trellis, keys: &[Variable], skip: &BigUint, allowance: &Allowance) -> Result<Self> {
        let mut tuples = Self { keys: keys.to_vec(), odometers: Vec::new(), has_started: false };
        let mut skip = skip.clone();
        for &key in keys.iter().filter(|_| !trellis.is_empty()) {
            let within = tuples.odometers.last().map_or_else(|| Ok(trellis.clone()), |last| last.chosen(allowance))?;
            let mut digits = Vec::new();
            if !skip.is_zero() {
                let Some(found) = within.nth(key, &skip, allowance)? else { break };
                (digits, skip) = found;
            }
            tuples.odometers.push(Odometer::new(within, key, &digits));
        }
        Ok(tuples)
    }

    /// The next values of the keys.
    pub fn next(&mut self, allowance: &Allowance) -> Result<Option<Vec<BigUint>>> {
        if std::mem::replace(&mut self.has_started, true) {
            while self.odometers.last_mut().is_some_and(|last| !last.advance()) {
                self.odometers.pop();
            }
            while let (Some(last), Some(&key)) = (self.odometers.last(), self.keys.get(self.odometers.len())) {
                self.odometers.push(Odometer::new(last.chosen(allowance)?, key, &[]));
            }
        }
        let values = self.odometers.iter().map(|odometer| odometer.trellis.base().number(&odometer.digits));
        Ok((!self.odometers.is_empty()).then(|| values.collect()))
    }

    /// How many tuples of the trellis have the values that were given last.
    pub fn multiplicity(&self, allowance: &Allowance) -> Result<BigUint> {
        self.odometers.last().map_or(Ok(BigUint::ZERO), |last| last.chosen(allowance)?.count(allowance))
    }
}

/// The lexicographically least values of the keys, if the trellis has a tuple.
pub fn first(trellis: &Trellis, keys: &[Variable], allowance: &Allowance) -> Result<Option<Vec<BigUint>>> {
    Tuples::new(trellis, keys, &BigUint::ZERO, allowance)?.next(allowance)
}
