//! What a filter tells a space about where its rows lie.

use super::field::Field;
use crate::base::linear::Linear;

/// A sum of multiples of fields that is at least 0.
pub type Relation = Linear<Field>;

/// The least and greatest that some fields may be.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    /// Each field with its least and, if it has one, its greatest. Anything larger counts as `u64::MAX`.
    pub fields: Vec<(Field, u64, Option<u64>)>,
    /// Relations among several fields. A space may heed them or not.
    pub relations: Vec<Relation>,
    /// Whether the rows may come in any order, as they are only counted.
    pub any_order: bool,
    /// Whether rows come by their total rather than their level.
    pub by_total: bool,
    /// Whether, of interchangeable piles, only the ascending arrangement is wanted.
    pub ascending: bool,
}

impl Bounds {
    fn of(&self, field: Field) -> (u64, Option<u64>) {
        self.fields.iter().find(|(known, ..)| *known == field).map_or((0, None), |&(_, low, high)| (low, high))
    }

    /// The least that a field may be.
    pub fn low(&self, field: Field) -> u64 {
        self.of(field).0
    }

    /// The field's upper bound, if it has one.
    pub fn upper(&self, field: Field) -> Option<u64> {
        self.of(field).1
    }

    /// The greatest that a field may be, where `u64::MAX` is no bound.
    pub fn high(&self, field: Field) -> u64 {
        self.upper(field).unwrap_or(u64::MAX)
    }

    /// Narrows the bounds on a field.
    pub fn restrict(&mut self, field: Field, low: u64, high: Option<u64>) {
        let (known_low, known_high) = self.of(field);
        self.fields.retain(|(known, ..)| *known != field);
        self.fields.push((field, low.max(known_low), high.into_iter().chain(known_high).min()));
    }

    /// Whether some field can be nothing at all.
    pub fn is_empty(&self) -> bool {
        self.fields.iter().any(|&(_, low, high)| high.is_some_and(|high| high < low))
    }
}
