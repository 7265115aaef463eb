//! Welter's game: the table, the formula and the counting, against the rules and the literature.

use std::collections::BTreeMap;

use grundydb::Source;
use grundydb::internals::method::Trust;
use grundydb::internals::welter::blocks;
use grundydb::internals::welter::formula::value_of_mask;
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Scratch, game, spaced};
use crate::conformance::solve;
use crate::naive::welter_table;

/// FindStat St000682, entered by Martin Rubey: a digit for each word, by length and then lexicographically.
const FINDSTAT: [&str; 6] = [
    "00",
    "0100",
    "02120100",
    "0320112302120100",
    "04362506141524340320112302120100",
    "054035612650076013471055214633450436250",
];

fn random_word(length: usize, random: &mut ChaCha8Rng) -> String {
    (0..length).map(|_| if random.random() { '1' } else { '0' }).collect()
}

/// Welter's own form of the value: over the squares, and over all pairs of them.
fn pair_formula(squares: &[u64]) -> u64 {
    squares
        .iter()
        .enumerate()
        .fold(0, |value, (i, &a)| squares[..i].iter().fold(value ^ a, |value, &b| value ^ (a - b) ^ (a - b - 1)))
}

fn squares(word: &str) -> Vec<u64> {
    word.match_indices('1').map(|(square, _)| square as u64).collect()
}

#[test]
fn findstats_values_and_examples() {
    for scratch in [Scratch::new(), Scratch::with_no_budget()] {
        assert_eq!(scratch.rows("welter", "range length<=6 limit 101 select value").concat(), FINDSTAT.concat());
        for (coins, value) in
            [("3 19", 15), ("7 23", 15), ("5 13", 7), ("11 17", 25), ("2", 2), ("2 3 5 7 11 13 17 19 23", 28)]
        {
            assert_eq!(scratch.row("welter", &format!("get coins {coins} select value")), value.to_string());
        }
        // Conway, On Numbers and Games, chapter 13: the only winning move is from 13 to 1.
        assert_eq!(scratch.rows("welter", "best 001101010001010001010001"), ["011101010001000001010001,0"]);
    }
}

#[test]
fn blocks_formula_masks_and_naive_mex_agree() {
    let naive: Vec<u32> = welter_table(18).into_iter().map(u32::from).collect();
    assert!((0..4).flat_map(|index| blocks::block(index, 1 << 16).values()).eq(naive.iter().copied()));
    assert!((0..1 << 18).map(|mask| value_of_mask(mask) as u32).eq(naive.iter().copied()));
    assert!(solve(&game("welter"), 18, Trust::RulesOnly, &[]) == naive);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for index in (0..48).map(|bits| random.random::<u64>() >> (16 + bits)) {
        let block = blocks::block(index, 1 << 16);
        assert_eq!(block, blocks::whole_block(index), "vector and portable code differ");
        assert!(
            (0..1 << 16).step_by(97).all(|low| u64::from(block.get(low as usize)) == value_of_mask(index << 16 | low))
        );
    }
}

#[test]
fn every_notation_names_the_same_word() {
    let scratch = Scratch::new();
    for position in [
        "001101",
        "0 0 1 1 0 1",
        "(0,0,1,1,0,1)",
        "0,0,1,1,0,1",
        "coins 5 2 3",
        "COINS (2, 3, 5)",
        "partition [3,2,2]",
        "[3, 2, 2]",
    ] {
        assert_eq!(scratch.row("welter", position), "001101,6,3,7,N");
    }
}

/// The extended Hamming codes have as many words of these weights (Conway and Sloane 1986; OEIS A010080).
#[test]
fn losing_words_are_as_many_as_hamming_code_words() {
    let scratch = Scratch::new();
    for (length, popcount, count) in [
        (8, 4, 14),
        (16, 4, 140),
        (16, 8, 870),
        (32, 16, 18_796_230),
        (64, 4, 10_416),
        (1024, 4, 1024 * 1023 * 1022 / 24),
    ] {
        assert_eq!(
            scratch.row("welter", &format!("count length={length} popcount={popcount} value=0")),
            count.to_string()
        );
    }
}

#[test]
fn counts_sum_to_binomials_and_agree_with_each_other() {
    let scratch = Scratch::new();
    let sum = |command: &str| {
        scratch
            .rows("welter", &format!("{command} select count"))
            .iter()
            .map(|count| count.parse::<BigUint>().unwrap())
            .sum::<BigUint>()
    };
    for (length, popcount) in [(63u32, 30u32), (200, 77), (333, 300), (1024, 512)] {
        let binomial = num_integer::binomial(BigUint::from(length), popcount.into());
        assert_eq!(sum(&format!("dist length={length} popcount={popcount}")), binomial);
        assert_eq!(sum(&format!("dist length={length}")), BigUint::from(2u8).pow(length));
    }
    // Different polynomials and different ways to multiply them lie behind these.
    let pattern = random_word(150, &mut ChaCha8Rng::seed_from_u64(2)).replace("01", "??").replace("11", "?1");
    let filter = format!("length=400 value=9 like {pattern}*");
    assert_eq!(sum(&format!("count {filter}")), sum(&format!("count {filter} by popcount")));
    assert_eq!(
        sum(&format!("count {filter} popcount=190")),
        sum(&format!("count {filter}0 popcount=190")) + sum(&format!("count {filter}1 popcount=190"))
    );
    assert_eq!(
        scratch.rows("welter", &format!("count {filter} by popcount")).iter().find(|row| row.starts_with("190,")),
        Some(&scratch.row("welter", &format!("count {filter} popcount=190 by popcount")))
    );
}

#[test]
fn long_listings_are_in_order_complete_and_seekable() {
    let scratch = Scratch::new();
    for (filter, skip) in [
        ("value=0 length=200 popcount=100", "10^40"),
        ("value=200 length=256 popcount=128", "0"),
        ("value=77 length=130", "10^30"),
        ("value=5 length=50", "10^12"),
        ("value=3 length=300 popcount=297", "500"),
    ] {
        let rows = scratch.rows("welter", &format!("range {filter} skip {skip} limit 12"));
        assert!(rows.len() == 12 && rows.is_sorted_by(|a, b| a < b));
        for cells in rows.iter().map(|row| row.split(',').collect::<Vec<_>>()) {
            assert!(filter.starts_with(&format!("value={} ", pair_formula(&squares(cells[0])))));
        }
        let skip = skip
            .split_once('^')
            .map_or_else(|| skip.parse().unwrap(), |(_, power)| BigUint::from(10u8).pow(power.parse().unwrap()));
        assert_eq!(scratch.row("welter", &format!("range {filter} skip {} limit 1", skip + 11u8)), rows[11]);
    }
    let rare = (0..700u64).flat_map(|b| (0..b).map(move |a| [a, b])).filter(|coins| pair_formula(coins) == 600).count();
    assert_eq!(scratch.rows("welter", "find 600 length=700 popcount=2").len(), rare);
    assert!(scratch.rows("welter", "find 1000 length=1000 popcount=1").is_empty());
    assert!(scratch.rows("welter", "find 512 length=512").is_empty());
}

#[test]
fn a_sparse_search_of_the_table_seeks_past_barren_blocks() {
    let (stored, theory) = (Scratch::new(), Scratch::with_no_budget());
    stored.rows("welter", "compute length<=27");
    for command in [
        "find 0 length=27 popcount=3",
        "find 9 length=27 like *0000000000000001",
        "find 31 length=26..28 popcount=4 skip 300",
    ] {
        assert_eq!(stored.rows("welter", command), theory.rows("welter", command));
    }
    let mut rows = stored.database.query(&game("welter"), "find 0 length=27 limit 1").unwrap();
    assert!(rows.next().is_some() && rows.sources() == [Source::Stored]);
}

#[test]
fn moves_by_formula_are_those_of_the_table() {
    let [stored, theory] = [Scratch::new(), Scratch::with_no_budget()];
    for word in stored.rows("welter", "range length=10 select word") {
        for (name, command) in [
            ("welter", "moves {}"),
            ("welter", "best {}"),
            ("misere(welter)", "best {}"),
            ("misere(welter)", "get {} select outcome"),
            ("remoteness(welter)", "best {} select to"),
        ] {
            let command = command.replace("{}", &word);
            assert_eq!(stored.rows(name, &command), theory.rows(name, &command), "{name}: {command}");
        }
    }
}

#[test]
fn winning_moves_on_long_words_are_legal_and_reach_zero() {
    let (scratch, mut random) = (Scratch::new(), ChaCha8Rng::seed_from_u64(3));
    for length in [65, 1_000, 1_000_000] {
        let word = random_word(length, &mut random);
        let moves = scratch.rows("welter", &format!("best {word} limit 4 select to"));
        assert!(!moves.is_empty());
        for to in moves {
            let changes: Vec<u8> =
                word.bytes().zip(to.bytes()).filter(|(old, new)| old != new).map(|(_, new)| new).collect();
            assert_eq!(
                (changes, scratch.row("welter", &format!("get {to} select value"))),
                (b"10".to_vec(), "0".into())
            );
            assert!(length > 1_000 || pair_formula(&squares(&to)) == 0);
        }
    }
    let value = pair_formula(&[3, 77, 10u64.pow(12)]);
    assert_eq!(
        scratch.row("welter", "get coins 3 77 10^12"),
        format!("coins 3 77 1000000000000,1000000000001,3,{value},N")
    );
    let sorted = |squares| Vec::from_iter(std::collections::BTreeSet::from(squares));
    let last =
        (0..200).find(|&square| ![3, 77].contains(&square) && pair_formula(&sorted([3, 77, square])) == 0).unwrap();
    assert_eq!(scratch.rows("welter", "best coins 3 77 10^12"), [format!("coins {},0", spaced(sorted([3, 77, last])))]);
}

#[test]
fn samples_are_uniform_and_repeatable() {
    let scratch = Scratch::new();
    for (name, filter) in [
        ("welter", "length=5..8 value=1"),
        ("welter", "length=70 like 0110100110010110011010011001011001101001100101100110100110010* where value % 3 = 0"),
        ("welter", "length=6 classes"),
        ("misere(welter)", "length<=7 value=0"),
        ("wythoff", "max<=30 value=2"),
        ("nim(3)", "max<=10^9 x1=1 x2=2 x3<50"),
        ("nimab(2,3)", "value=0 max=10^20..100000000000000000200"),
    ] {
        let mut counts: BTreeMap<String, f64> =
            scratch.rows(name, &format!("range {filter}")).into_iter().map(|row| (row, 0.0)).collect();
        let (cells, command) = (counts.len() as f64, format!("sample {} {filter} seed 7", 40 * counts.len()));
        let sample = scratch.rows(name, &command);
        sample.iter().for_each(|row| *counts.get_mut(row).expect("only matches are drawn") += 1.0);
        // Four standard deviations of the chi-squared distribution.
        let statistic: f64 = counts.values().map(|count| (count - 40.0).powi(2) / 40.0).sum();
        assert!(
            cells > 20.0 && (statistic - (cells - 1.0)).abs() < 4.0 * (2.0 * cells).sqrt(),
            "{filter}: {statistic} for {cells} cells"
        );
        assert!(
            sample == scratch.rows(name, &command)
                && sample != scratch.rows(name, &command.replace("seed 7", "seed 8"))
        );
    }
}
