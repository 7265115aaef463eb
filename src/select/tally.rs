//! Counting and sampling rows that can only be visited one by one.

use num_bigint::BigUint;
use rand::Rng;
use rustc_hash::FxHashMap;

use super::matches::{Cursor, Groups};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::machine::require_growth;
use crate::space::field::Field;
use crate::space::position::Position;
use crate::space::symmetry::arrangements;

/// Refuses a count that has come to too many groups. Call it for each new group.
pub fn allow_groups(groups: usize) -> Result<()> {
    /// A group is held in a map while it is counted, and then in a tree and a list.
    const BYTES_A_GROUP: usize = 250;
    limits::GROUPS.check(groups)?;
    require_growth(groups, BYTES_A_GROUP, "counting so many groups")
}

/// Counts rows one by one.
pub struct Tally {
    slots: Vec<usize>,
    key: Vec<i64>,
    /// The rows since the key last changed; neighbours often share it.
    run: u128,
    counts: FxHashMap<Vec<i64>, BigUint>,
}

impl Tally {
    /// Starts with no rows.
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
        if self.slots.iter().zip(&self.key).any(|(&slot, &key)| fields[slot] != key)
            || self.run.checked_add(rows).is_none()
        {
            self.flush()?;
            self.slots.iter().zip(&mut self.key).for_each(|(&slot, key)| *key = fields[slot]);
        }
        self.run += rows;
        Ok(())
    }

    /// Counts a row for each arrangement of some sorted piles, whose order the fields do not tell.
    #[inline]
    pub fn add_arrangements(&mut self, fields: &[i64], sorted: &[u64]) -> Result<()> {
        if let Some(rows) = arrangements(sorted) {
            return self.add(fields, rows);
        }
        self.add(fields, 0)?;
        *self.group()? += arrangements::<BigUint>(sorted).expect("it has no bound");
        Ok(())
    }

    /// The count for the present key.
    fn group(&mut self) -> Result<&mut BigUint> {
        if !self.counts.contains_key(&self.key) {
            self.counts.insert(self.key.clone(), BigUint::ZERO);
            allow_groups(self.counts.len())?;
        }
        Ok(self.counts.get_mut(&self.key).expect("it is there now"))
    }

    fn flush(&mut self) -> Result<()> {
        match (std::mem::take(&mut self.run), self.counts.get_mut(&self.key)) {
            (0, _) => {}
            (run, Some(count)) => *count += run,
            (run, None) => *self.group()? += run,
        }
        Ok(())
    }

    /// The groups that have rows.
    pub fn finish(mut self) -> Result<Groups> {
        self.flush()?;
        Ok(self.counts.into_iter().collect())
    }
}

/// Draws places among the `counted` rows, and fetches their positions and values in one pass over `rows`.
pub fn draw_by_place(
    size: u64,
    counted: Groups,
    random: &mut impl Rng,
    rows: &mut dyn Cursor,
) -> Result<Vec<(Position, BigUint)>> {
    let total = u64::try_from(counted.into_values().sum::<BigUint>()).unwrap_or(u64::MAX);
    if total == 0 {
        return Ok(Vec::new());
    }
    let mut places: Vec<(u64, u64)> = (0..size).map(|draw| (random.random_range(0..total), draw)).collect();
    places.sort_unstable();
    let (mut drawn, mut passed) = (Vec::new(), 0);
    for (place, draw) in places {
        while passed <= place && rows.advance()? {
            passed += 1;
        }
        drawn.push((draw, rows.found()));
    }
    drawn.sort_unstable_by_key(|&(draw, _)| draw);
    Ok(drawn.into_iter().map(|(_, found)| found).collect())
}
