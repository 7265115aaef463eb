//! Counting, listing and sampling several heaps, against brute force on made-up values.

use std::collections::BTreeMap;
use std::sync::Arc;

use grundydb::internals::control::Control;
use grundydb::internals::game::heaps::cursor::{Sampler, TupleCursor};
use grundydb::internals::game::heaps::partitions::{Feature, Partitions};
use grundydb::internals::game::heaps::tuples::Tuples;
use grundydb::internals::game::heaps::values::HeapValues;
use grundydb::internals::select::interval::Spans;
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::rounds;

/// The values of the heaps up to `top`, and the same as counting takes them, perhaps by a period.
fn made_up_values(random: &mut ChaCha8Rng, top: u64) -> (Vec<u64>, Arc<HeapValues>) {
    // Rare values leave long gaps between the positions that have them.
    let (width, chance) = ([1, 2, 4, 7][random.random_range(0..4)], [0.08, 1.0][random.random_range(0..2)]);
    let (start, period) = (random.random_range(0..5), random.random_range(1..6));
    let is_periodic = random.random_bool(0.4);
    let listed = if is_periodic { start + period } else { top + 1 };
    let mut values: Vec<u32> =
        (0..listed).map(|_| if random.random_bool(chance) { random.random_range(0..width) } else { 0 }).collect();
    let indexed = HeapValues::new(values.clone(), is_periodic.then_some(start));
    (listed..=top).for_each(|heap| values.push(values[(heap - period) as usize]));
    (values.into_iter().map(u64::from).collect(), Arc::new(indexed))
}

fn some_of(random: &mut ChaCha8Rng, top: u64) -> Spans {
    let [a, b] = [0; 2].map(|_| random.random_range(0..=top));
    match random.random_range(0..6) {
        0 => Spans::new(a..=a, &[]),
        1 => Spans::new(a.min(b)..=a.max(b), &[]),
        2 => Spans::new(0..=u64::MAX, &[a..=a + 1, b..=b]),
        _ => Spans::all(),
    }
}

fn value_of(values: &[u64], heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, &heap| sum ^ values[heap as usize])
}

fn tallied<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, BigUint> {
    let mut counts = BTreeMap::<K, BigUint>::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1u8);
    counts
}

fn listed(tuples: &Tuples, skip: usize) -> Vec<Vec<u64>> {
    let control = Control::default();
    let mut cursor = TupleCursor::new(tuples.clone(), skip.into(), &control).unwrap();
    std::iter::from_fn(|| cursor.next(&control).unwrap().map(<[u64]>::to_vec)).collect()
}

#[test]
fn tuples_are_counted_listed_and_skipped_as_brute_force_does() {
    let (mut random, control) = (ChaCha8Rng::seed_from_u64(1), Control::default());
    for _ in 0..rounds(150) {
        let count = random.random_range(1..=5);
        let (top, ascending) = ([200, 30, 11, 7, 4][count - 1], random.random_bool(0.4));
        let (values, indexed) = made_up_values(&mut random, top);
        let heaps = (0..count).map(|_| if ascending { Spans::all() } else { some_of(&mut random, top) }).collect();
        let (levels, wanted) = (some_of(&mut random, top).within(0, top), some_of(&mut random, 4));
        let tuples = Tuples { values: indexed, heaps, levels, wanted, ascending };

        let digits = |code: u64| (0..count as u32).rev().map(|place| code / (top + 1).pow(place) % (top + 1)).collect();
        let mut expected: Vec<Vec<u64>> = (0..(top + 1).pow(count as u32)).map(digits).collect();
        expected.retain(|position| {
            (!ascending || position.is_sorted())
                && tuples.heaps.iter().zip(position).all(|(sizes, &size)| sizes.contains(size))
                && tuples.levels.contains(*position.iter().max().unwrap())
                && tuples.wanted.contains(value_of(&values, position))
        });
        expected.sort_by_key(|position| position.iter().copied().max());

        let by_value = tallied(expected.iter().map(|position| value_of(&values, position)));
        assert_eq!(tuples.distribution(&control).unwrap(), Vec::from_iter(by_value));
        assert_eq!(listed(&tuples, 0), expected);
        let skip = random.random_range(0..=expected.len());
        assert_eq!(listed(&tuples, skip), expected[skip..]);
        let sampler = Sampler::new(tuples, &control).unwrap();
        assert_eq!(sampler.is_none(), expected.is_empty());
        assert!(sampler.is_none_or(|sampler| expected.contains(&sampler.draw(&mut random, &control).unwrap())));
    }
}

/// Only heaps 3 and 900 have a value, so few tuples have the value 3.
fn with_two_odd_heaps(count: usize, top: u64, ascending: bool) -> Tuples {
    let values = (0..=901).map(|heap| u32::from(heap == 3) + 2 * u32::from(heap == 900)).collect();
    let (levels, wanted) = (Spans::new(0..=top, &[]), Spans::new(3..=3, &[]));
    let values = Arc::new(HeapValues::new(values, Some(901)));
    Tuples { values, heaps: vec![Spans::all(); count], levels, wanted, ascending }
}

#[test]
fn a_listing_crosses_gaps_that_no_walk_could() {
    let control = Control::default();
    let mut tuples = with_two_odd_heaps(8, 10u64.pow(18), false);
    // These counts need more than 128 bits.
    assert!(tuples.count(&control).unwrap().bits() > 128);
    tuples.heaps[7] = Spans::new(10u64.pow(17)..=u64::MAX, &[]);
    let mut cursor = TupleCursor::new(tuples, BigUint::ZERO, &control).unwrap();
    assert_eq!(cursor.next(&control).unwrap().unwrap(), [0, 0, 0, 0, 0, 3, 900, 10u64.pow(17)]);
    assert_eq!(cursor.next(&control).unwrap().unwrap(), [0, 0, 0, 0, 0, 900, 3, 10u64.pow(17)]);
    assert_eq!(cursor.next(&control).unwrap().unwrap(), [0, 0, 0, 0, 1, 3, 900, 10u64.pow(17)]);
}

#[test]
fn samples_are_uniform() {
    let (mut random, control) = (ChaCha8Rng::seed_from_u64(2), Control::default());
    let dense = |ascending| Tuples { wanted: Spans::all(), ..with_two_odd_heaps(3, 2, ascending) };
    for tuples in [dense(false), dense(true), with_two_odd_heaps(2, 5_000, false)] {
        let (positions, sampler) = (listed(&tuples, 0), Sampler::new(tuples, &control).unwrap().unwrap());
        let counts = tallied((0..200 * positions.len()).map(|_| sampler.draw(&mut random, &control).unwrap()));
        assert_eq!(counts.len(), positions.len());
        // Four standard deviations.
        assert!(counts.values().all(|count| (143u32.into()..257u32.into()).contains(count)), "{counts:?}");
    }
}

fn partitions_of(size: u64, largest: u64) -> Vec<Vec<u64>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let starting = |first| partitions_of(size - first, first).into_iter().map(move |rest| [vec![first], rest].concat());
    (1..=size.min(largest)).rev().flat_map(starting).collect()
}

#[test]
fn partitions_are_counted_and_ranked_as_brute_force_does() {
    const TOP: u64 = 11;
    let (mut random, control) = (ChaCha8Rng::seed_from_u64(3), Control::default());
    let all: Vec<Vec<u64>> = (1..=TOP).flat_map(|size| partitions_of(size, size)).collect();
    for _ in 0..rounds(150) {
        let (values, indexed) = made_up_values(&mut random, TOP);
        let [sizes, parts, largest, wanted] = [TOP, TOP + 2, TOP + 2, 4].map(|top| some_of(&mut random, top));
        let partitions = Partitions { values: indexed, sizes: sizes.within(1, TOP), parts, largest, wanted };
        let of = |feature, partition: &[u64]| match feature {
            Feature::Size => partition.iter().sum(),
            Feature::Parts => partition.len() as u64,
            Feature::Largest => partition[0],
            Feature::Value => value_of(&values, partition),
        };
        let mut by = vec![Feature::Value, Feature::Size, Feature::Largest, Feature::Parts];
        let allowed = [&partitions.wanted, &partitions.sizes, &partitions.largest, &partitions.parts];
        let mut expected = all.clone();
        expected
            .retain(|partition| by.iter().zip(allowed).all(|(&feature, spans)| spans.contains(of(feature, partition))));

        by.retain(|_| random.random_bool(0.4));
        let keys = expected.iter().map(|partition| by.iter().map(|&feature| of(feature, partition)).collect());
        assert_eq!(partitions.tally(&by, &control).unwrap(), tallied(keys));
        let mut ranking = partitions.ranking();
        let ranked: Vec<_> =
            (0u32..).map_while(|index| ranking.partition_at(&index.into(), &control).unwrap()).collect();
        assert_eq!(ranked, expected);
    }
}

/// Euler's pentagonal recurrence checks each width of integer at the largest size that it serves.
#[test]
fn partition_counts_do_not_overflow() {
    let mut euler = vec![num_bigint::BigInt::from(1)];
    for size in 1..=1_401usize {
        let pentagonal = (1..).flat_map(|k| [(k, k * (3 * k - 1) / 2), (k, k * (3 * k + 1) / 2)]);
        let terms = pentagonal.take_while(|&(_, less)| less <= size);
        euler.push(terms.map(|(k, less)| &euler[size - less] * if k % 2 == 1 { 1 } else { -1 }).sum());
    }
    for size in [400, 1_400, 1_401] {
        let (values, all) = (Arc::new(HeapValues::new(vec![0], Some(0))), Spans::all);
        let partitions =
            Partitions { values, sizes: all().within(size, size), parts: all(), largest: all(), wanted: all() };
        assert_eq!(&partitions.tally(&[], &Control::default()).unwrap()[&vec![]], euler[size as usize].magnitude());
    }
}
