//! The moduli that a formula may need, from the periods of the sample's rows and diagonals, and from the rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::sample::{Number, Sample};
use crate::base::nimber::Nimber;
use crate::solve::period::observe;

/// These are tried even where no row shows them.
const USUAL: [Number; 3] = [2, 3, 4];
/// At most so many others are.
const MOST_OBSERVED: usize = 4;

/// The moduli, ascending.
pub fn of(sample: &Sample, of_values: bool) -> Vec<Number> {
    let coordinates = &sample.vocabulary.coordinates;
    let free = || (0..coordinates.len()).filter(|&index| !coordinates[index].is_confined);
    let mut directions: Vec<Vec<usize>> = free().map(|index| vec![index]).collect();
    directions.extend((directions.len() > 1).then(|| free().collect()));

    let mut lines: BTreeMap<Number, usize> = BTreeMap::new();
    for direction in &directions {
        let step = |point: &[Number], by: Number| {
            let mut next = point.to_vec();
            direction.iter().for_each(|&index| next[index] += by);
            sample.place_of(&next)
        };
        for start in (0..sample.size()).filter(|&place| step(&sample.points[place], -1).is_none()) {
            let line = std::iter::successors(Some(start), |&place| step(&sample.points[place], 1));
            let terms = line
                .map(|place| sample.values[place] as Nimber)
                .map(|value| if of_values { value } else { value.min(1) });
            if let Some(period) = observe(&terms.collect::<Vec<_>>()) {
                *lines.entry(period.length as Number).or_default() += 1;
            }
        }
    }
    let mut observed: Vec<Number> =
        lines.keys().copied().filter(|&length| length > 1 && !USUAL.contains(&length)).collect();
    observed.sort_by_key(|length| Reverse(lines[length]));
    // A limit on what a move takes makes a period one longer, which may be too long to show three times.
    let largest = sample.points.iter().flatten().copied().max().unwrap_or(0);
    let limit = sample.vocabulary.constants.iter().map(|limit| limit + 1).filter(|&length| length <= largest).max();
    observed
        .extend(limit.filter(|length| 3 * length > largest && !observed.contains(length) && !USUAL.contains(length)));
    observed.truncate(MOST_OBSERVED);
    observed.extend(USUAL);
    observed.sort_unstable();
    observed
}
