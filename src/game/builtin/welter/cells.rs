//! Which popcounts and values a query accepts at one length.
//!
//! Apart from a pattern of letters, a filter on words can see nothing else, so any filter or
//! expression comes down to a set of (popcount, value) cells.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

/// Popcounts that accept the same values.
#[derive(Clone, Debug)]
pub struct Group {
    /// The popcounts, in ascending order.
    pub popcounts: Vec<usize>,
    /// Whether each value is accepted. Some is.
    pub values: Vec<bool>,
}

impl Group {
    /// Whether the value does not matter.
    pub fn takes_any_value(&self) -> bool {
        self.values.iter().all(|&accepted| accepted)
    }
}

/// A set of (popcount, value) cells.
#[derive(Clone, Debug)]
pub struct Cells {
    groups: Vec<Group>,
    group_of: Vec<Option<usize>>,
    /// How many accepted popcounts lie below each.
    below: Vec<usize>,
}

impl Cells {
    /// Takes the accepted values for each popcount from 0 to `length`. An empty list accepts none.
    pub fn new(length: usize, mut values_at: impl FnMut(usize) -> Vec<bool>) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        let mut known = FxHashMap::default();
        let mut place = |popcount| {
            let values = Some(values_at(popcount)).filter(|values| values.contains(&true))?;
            let index = *known.entry(values).or_insert_with_key(|values| {
                groups.push(Group { popcounts: Vec::new(), values: values.clone() });
                groups.len() - 1
            });
            groups[index].popcounts.push(popcount);
            Some(index)
        };
        let group_of: Vec<Option<usize>> = (0..=length).map(&mut place).collect();
        let mut below = vec![0];
        for group in &group_of {
            below.push(below[below.len() - 1] + usize::from(group.is_some()));
        }
        Self { groups, group_of, below }
    }

    /// The groups, which share no popcount.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The values accepted with this popcount, if any are.
    #[inline]
    pub fn values_at(&self, popcount: usize) -> Option<&[bool]> {
        Some(&self.groups[(*self.group_of.get(popcount)?)?].values)
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn accepts(&self, popcount: usize, value: u64) -> bool {
        self.values_at(popcount).is_some_and(|values| values[value as usize])
    }

    /// Whether some popcount in the range is accepted with some value.
    #[inline]
    pub fn has_popcount_in(&self, range: RangeInclusive<usize>) -> bool {
        let below = |popcount: usize| self.below[popcount.min(self.group_of.len())];
        below(range.end() + 1) > below(*range.start())
    }

    /// Whether the popcount does not matter.
    pub fn takes_any_popcount(&self) -> bool {
        matches!(&self.groups[..], [group] if group.popcounts.len() == self.group_of.len())
    }
}
