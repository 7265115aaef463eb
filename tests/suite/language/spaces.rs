//! The spaces of defined games, against plain enumeration.

use std::sync::Arc;

use grundydb::internals::space::Ranked;
use grundydb::internals::space::Space;
use grundydb::internals::space::bounds::Bounds;
use grundydb::internals::space::confined::Confined;
use grundydb::internals::space::field::Field;
use grundydb::internals::space::partitions::{Partitions, nonzero_parts};
use grundydb::internals::space::rank::Ranker;
use grundydb::internals::space::walk::Step;
use grundydb::internals::space::words::{self, Words};

use super::naive::{partitions, tuples};

fn unsigned(positions: impl IntoIterator<Item = Vec<i64>>) -> Vec<Vec<u64>> {
    positions.into_iter().map(|position| position.into_iter().map(|number| number as u64).collect()).collect()
}

fn walked(space: &dyn Space, bounds: &Bounds, top: u64) -> Vec<Vec<u64>> {
    let region = space.region(bounds, top).unwrap();
    let (mut walk, mut found) = (region.walk(), Vec::new());
    loop {
        match walk.step() {
            Step::Found => found.push(walk.position().to_vec()),
            Step::Nothing => {}
            Step::Done => return found,
        }
    }
}

/// `expected` is every position up to `level` in order, with any zeros that pad it left off.
#[track_caller]
fn ranks_and_walks(space: Arc<dyn Space>, level: u64, expected: &[Vec<u64>]) {
    let ranker = Ranker::new(&space, level).unwrap();
    assert_eq!(ranker.size(), expected.len() as u64);
    let mut advanced = ranker.unrank(0);
    for (rank, position) in (0..).zip(expected) {
        let mut padded = position.clone();
        padded.resize(space.dimension(level), 0);
        assert_eq!((ranker.rank(position), ranker.rank(&padded)), (rank, rank), "{position:?}");
        assert_eq!((&ranker.unrank(rank), &advanced), (&padded, &padded));
        assert_eq!(space.coordinates(&space.position(&padded)), *position);
        ranker.advance(rank + 1, &mut advanced);
    }
    let rows = expected.iter().filter(|position| space.level(position) >= space.first_level());
    assert!(walked(&*space, &Bounds::default(), level).iter().eq(rows));
}

#[test]
fn partitions_come_in_findstats_order() {
    ranks_and_walks(Arc::new(Partitions), 14, &unsigned((0..=14).flat_map(|size| partitions(size, size))));
    // Hardy and Ramanujan's p(100).
    assert_eq!(Partitions.size(100).unwrap() - Partitions.size(99).unwrap(), 190_569_292);
    let last_level = Partitions.complete_level(u64::MAX).unwrap();
    let ranker = Ranker::new(&(Arc::new(Partitions) as Arc<dyn Space>), last_level).unwrap();
    assert_eq!(nonzero_parts(&ranker.unrank(ranker.size() - 1)), vec![1; last_level as usize]);
}

#[test]
fn a_walk_keeps_to_a_rectangle() {
    for (parts, largest) in [(0, 3), (3, 0), (1, 9), (3, 4), (9, 2)] {
        let fields = vec![(Field::Parts, 0, Some(parts)), (Field::Largest, 0, Some(largest))];
        let bounds = Bounds { fields, ..Bounds::default() };
        let top = Partitions.top_level(&bounds).unwrap();
        let mut expected = unsigned((1..=18).flat_map(|size| partitions(size, largest as i64)));
        expected.retain(|partition| partition.len() as u64 <= parts);
        assert_eq!(walked(&Partitions, &bounds, top), expected);
        assert!(Partitions.region(&bounds, top).unwrap().volume() >= expected.len() as f64);
    }
}

fn encoded(letters: &[i64]) -> Vec<u64> {
    let mut coordinates = Vec::new();
    words::encode(letters.iter().map(|&letter| letter == 1), &mut coordinates);
    coordinates
}

#[test]
fn words_come_by_length() {
    let expected: Vec<_> = (0..=6).flat_map(|length| tuples(length, 1)).map(|word| encoded(&word)).collect();
    ranks_and_walks(Arc::new(Words), 6, &expected);
    for length in [63, 64, 65, 128, 200] {
        let word: Vec<i64> = (0..length).map(|place| i64::from(place % 3 == 1)).collect();
        assert_eq!(words::decode(&encoded(&word)).map(i64::from).collect::<Vec<_>>(), word);
        assert_eq!(Words.level(&encoded(&word)), length);
    }
}

#[test]
fn confined_piles_have_no_rank_outside_their_ranges() {
    const ANY: u64 = u64::MAX;
    for sizes in [vec![0..=ANY, 0..=1], vec![2..=3, 0..=ANY, 1..=4], vec![0..=2, 1..=1], vec![3..=ANY], vec![0..=0]] {
        let mut expected = unsigned(tuples(sizes.len(), 6));
        expected.retain(|piles| piles.iter().zip(&sizes).all(|(pile, sizes)| sizes.contains(pile)));
        expected.sort_by_key(|piles| piles.iter().copied().max());
        ranks_and_walks(Confined::to(sizes), 6, &expected);
    }
    assert_eq!(Confined::to(vec![0..=2, 1..=1]).complete_level(3), Some(2));
}
