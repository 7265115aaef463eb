//! Counting and sampling rows that can only be visited one by one.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rand::Rng;
use rustc_hash::FxHashMap;

use crate::base::error::Result;
use crate::base::limits;
use crate::space::field::Field;

/// The number of rows for each combination of some fields, in order.
pub type Groups = BTreeMap<Vec<i64>, BigUint>;

/// Counts rows one by one.
pub struct Tally {
    slots: Vec<usize>,
    key: Vec<i64>,
    /// The rows since the key last changed; neighbours often share it.
    run: u128,
    counts: FxHashMap<Vec<i64>, u128>,
}

impl Tally {
    pub fn new(by: &[Field]) -> Self {
        Self {
            slots: by.iter().map(|field| field.slot()).collect(),
            key: vec![0; by.len()],
            run: 0,
            counts: FxHashMap::default(),
        }
    }

    /// Counts so many rows with these fields.
    #[inline]
    pub fn add(&mut self, fields: &[i64], rows: u128) -> Result<()> {
        if self.slots.iter().zip(&self.key).any(|(&slot, &key)| fields[slot] != key) {
            self.flush()?;
            self.slots.iter().zip(&mut self.key).for_each(|(&slot, key)| *key = fields[slot]);
        }
        self.run += rows;
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        match (std::mem::take(&mut self.run), self.counts.get_mut(&self.key)) {
            (0, _) => {}
            (run, Some(count)) => *count += run,
            (run, None) => drop(self.counts.insert(self.key.clone(), run)),
        }
        limits::GROUPS.check(self.counts.len()).map(drop)
    }

    pub fn finish(mut self) -> Result<Groups> {
        self.flush()?;
        Ok(self.counts.into_iter().map(|(key, count)| (key, count.into())).collect())
    }
}

/// Draws places among the `counted` rows, and fetches them in one pass of `scan`.
pub fn draw_by_place<S, T: Clone + Default>(
    size: u64,
    counted: Groups,
    random: &mut impl Rng,
    scan: &mut S,
    advance: impl Fn(&mut S) -> Result<bool>,
    current: impl Fn(&S) -> T,
) -> Result<Vec<T>> {
    let total = u64::try_from(counted.into_values().sum::<BigUint>()).unwrap_or(u64::MAX);
    let mut draws: Vec<(u64, usize)> =
        (0..size as usize).filter(|_| total > 0).map(|draw| (random.random_range(0..total), draw)).collect();
    draws.sort_unstable();
    let (mut rows, mut passed) = (vec![T::default(); draws.len()], 0);
    for (place, draw) in draws {
        while passed <= place && advance(scan)? {
            passed += 1;
        }
        rows[draw] = current(scan);
    }
    Ok(rows)
}
