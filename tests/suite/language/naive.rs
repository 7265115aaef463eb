//! Values straight from the plain evaluator, by recursion.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;
use std::sync::Arc;

use grundydb::internals::Definitions;
use grundydb::internals::base::control::Control;
use grundydb::internals::expr::plain;
use grundydb::internals::expr::ruleset::Ruleset;

pub type Position = Vec<i64>;

/// Each option, as its parts.
pub fn options(rules: &Ruleset, position: &[i64]) -> grundydb::Result<Vec<Vec<Position>>> {
    let mut options = Vec::new();
    let _ = plain::options(rules, position, &Control::default(), &mut |parts| {
        options.push(parts.iter().map(|part| part.to_vec()).collect());
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(options)
}

pub struct Solver {
    rules: Arc<Ruleset>,
    known: HashMap<Position, i64>,
}

impl Solver {
    pub fn shipped(game: &str) -> Self {
        Self::new(Definitions::shipped().ruleset(game).unwrap())
    }

    pub fn new(rules: Arc<Ruleset>) -> Self {
        Self { rules, known: HashMap::new() }
    }

    pub fn value(&mut self, position: &[i64]) -> i64 {
        if let Some(&value) = self.known.get(position) {
            return value;
        }
        let options = options(&self.rules, position).unwrap();
        let seen: BTreeSet<i64> =
            options.iter().map(|parts| parts.iter().fold(0, |sum, part| sum ^ self.value(part))).collect();
        let value = (0..).find(|value| !seen.contains(value)).unwrap();
        self.known.insert(position.to_vec(), value);
        value
    }

    pub fn loses(&mut self, position: &[i64]) -> bool {
        self.value(position) == 0
    }
}

/// Every list of `length` numbers up to `most`, in lexicographic order.
pub fn tuples(length: usize, most: i64) -> Vec<Position> {
    let extend = |shorter: Vec<Position>| {
        shorter.iter().flat_map(|start| (0..=most).map(|last| [&start[..], &[last]].concat())).collect()
    };
    (0..length).fold(vec![Vec::new()], |shorter, _| extend(shorter))
}

/// The partitions of `size` with no part above `largest`, from the one with the largest parts.
pub fn partitions(size: i64, largest: i64) -> Vec<Position> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let starting = |first| partitions(size - first, first).into_iter().map(move |rest| [vec![first], rest].concat());
    (1..=size.min(largest)).rev().flat_map(starting).collect()
}
