//! What every layer shares: values, blocks, batches, vector code and the machine's limits.

use grundydb::Cell;
use grundydb::internals::base::knowledge::Knowledge;
use grundydb::internals::batch_of;
use grundydb::internals::block::Block;
use grundydb::internals::nimber::{Nimber, OptionValues, Statistic};
use grundydb::internals::simd::{bit_of_each, bit_of_each_portable, first_gap, first_gap_portable};
use num_bigint::BigInt;

#[test]
fn each_statistic_follows_its_definition() {
    let options: [&[Nimber]; 4] = [&[], &[0, 1, 3], &[1, 5], &[7, 4, 2]];
    for (statistic, expected) in [
        (Statistic::Grundy, [0, 2, 0, 0]),
        (Statistic::Misere, [1, 2, 0, 0]),
        (Statistic::Remoteness, [0, 1, 6, 3]),
        (Statistic::Outcome, [0, 1, 0, 0]),
        (Statistic::MisereOutcome, [1, 1, 0, 0]),
    ] {
        let mut values = OptionValues::new(statistic);
        let found = options.map(|options| {
            options.iter().for_each(|&value| values.add(value));
            values.take()
        });
        assert_eq!(found, expected);
    }
}

#[test]
fn exclusions_add_up_past_the_small_values() {
    let gap = Knowledge::NONE.excluding(0).excluding(2).excluding(40).costing(1 << 20);
    assert_eq!((gap.least(), gap.exclusions().collect(), gap.open_below(4)), (1, vec![0, 2], 2));
    let all = (0..50).fold(Knowledge::NONE, Knowledge::excluding).merged(gap);
    assert_eq!((all.least(), all.is(49), all.is(50), all.cost()), (50, Some(false), None, 20));
    assert!(all.contradicts(Knowledge::solved(7)) && !all.contradicts(Knowledge::solved(50)));
    assert_eq!(all.merged(Knowledge::solved(Nimber::MAX)).value(), Some(Nimber::MAX));
}

#[test]
fn values_of_every_width_survive_the_planes() {
    for bits in 0..=32 {
        for len in [1, 63, 64, 65, 1000] {
            let values: Vec<Nimber> = (1..=len)
                .map(|i: u64| (i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32 >> (32 - bits)) as Nimber)
                .collect();
            let block = Block::from_values(&values);
            assert_eq!(block.values(), values);
            assert!(values.iter().enumerate().all(|(i, &value)| block.get(i) == value));
            let zeros = (0..values.len()).filter(|&i| values[i] == 0);
            let clipped: Vec<Nimber> = values.iter().map(|&value| value.min(1)).collect();
            assert_eq!(block.clipped(), Block::from_values(&clipped));
            assert_eq!(block.clipped(), Block::ones_but(values.len(), zeros));
        }
    }
}

#[test]
fn a_column_keeps_its_cells_when_their_types_differ() {
    let big = BigInt::from(u64::MAX);
    let expected = [
        [Cell::Integer(1), Cell::Word("01"), Cell::Integer(5)],
        [Cell::Big(&big), Cell::Word(""), Cell::Integer(-6)],
        [Cell::Empty, Cell::Text("a,b"), Cell::Integer(7)],
    ];
    // A row that an error cut short does not count.
    let batch = batch_of(3, &[expected.as_flattened(), &[Cell::Integer(9)]].concat());
    assert_eq!([0, 1, 2].map(|row| [0, 1, 2].map(|column| batch.get(row, column).unwrap())), expected);
    assert_eq!((batch.integers(0), batch.integers(2)), (None, Some(&[5, -6, 7][..])));
    assert_eq!(batch.get(3, 0), None);
}

#[test]
fn each_bit_of_each_byte_lands_in_its_place() {
    for place in 0..64 {
        for set in 0..8 {
            let mut bytes = [0; 64];
            bytes[place] = 1 << set;
            for bit in 0..8 {
                let expected = u64::from(bit == set) << place;
                assert_eq!([bit_of_each(&bytes, bit), bit_of_each_portable(&bytes, bit)], [expected; 2]);
                assert_eq!(bit_of_each_portable(&bytes.map(|byte| !byte), bit), !expected);
            }
        }
    }
}

#[test]
fn the_first_gap_is_found_wherever_it_lies() {
    assert_eq!(first_gap([u64::MAX; 8]), None);
    assert_eq!(first_gap_portable([u64::MAX; 8]), None);
    for first in 0..512 {
        for second in first..512 {
            let mut words = [u64::MAX; 8];
            [first, second].iter().for_each(|bit| words[bit / 64] &= !(1 << (bit % 64)));
            assert_eq!(first_gap(words), Some(first / 64));
            assert_eq!(first_gap_portable(words), Some(first / 64));
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_limit_of_any_ancestor_group_counts_in_either_version() {
    use std::fs;

    use grundydb::internals::base::machine::group_limit;

    let root = tempfile::tempdir().unwrap();
    for (file, limit) in [
        ("slurm/memory.max", "5000\n"),
        ("slurm/job/memory.max", "max\n"),
        ("slurm/job/step/memory.max", "7000\n"),
        ("memory/batch/memory.limit_in_bytes", "3000\n"),
        ("memory/batch/task/memory.limit_in_bytes", "9223372036854771712\n"),
    ] {
        let path = root.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, limit).unwrap();
    }
    assert_eq!(group_limit(root.path(), "0::/slurm/job/step\n"), Some(5000));
    assert_eq!(group_limit(root.path(), "5:cpu,cpuacct:/slurm\n4:memory:/batch/task\n0::/\n"), Some(3000));
    assert_eq!(group_limit(root.path(), "0::/elsewhere\n"), None);
}
