//! Tables of outcomes, through the prompt.

use std::collections::BTreeMap;

use crate::common::{Scratch, bound};

/// The P-positions of CN(6,2) with piles below `side`, in lexicographic order, by no symmetry and no sweep.
///
/// The first position not yet marked is P, and marks all that can move to it. A word holds a line along the last pile.
fn marked_forwards(side: usize) -> Vec<[usize; 6]> {
    let strides: [usize; 5] = std::array::from_fn(|pile| side.pow(4 - pile as u32));
    let (mut marks, mut losing) = (vec![0u64; side.pow(5)], Vec::new());
    for line in 0..marks.len() {
        let last = marks[line].trailing_ones() as usize;
        if last >= side {
            continue;
        }
        let piles: [usize; 6] =
            std::array::from_fn(|pile| strides.get(pile).map_or(last, |stride| line / stride % side));
        let raised = |pile: usize| (0..side - piles[pile]).map(move |more| more * strides[pile]);
        for pile in 0..4 {
            raised(pile).for_each(|one| raised(pile + 1).for_each(|other| marks[line + one + other] |= 1 << last));
        }
        raised(0).chain(raised(4)).for_each(|more| marks[line + more] |= u64::MAX << last);
        losing.push(piles);
    }
    losing
}

/// `GRUNDYDB_BOUND` gives the largest pile, up to 63.
#[test]
fn the_p_positions_of_cn_6_2_are_those_marked_forwards() {
    let (scratch, max) = (Scratch::new(), bound(11).min(63) as usize);
    let mut by_max: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for piles in marked_forwards(max + 1) {
        let row = piles.map(|pile| pile.to_string()).join(",");
        by_max.entry(piles.into_iter().fold(0, usize::max)).or_default().push(format!("{row},0"));
    }
    let game = "outcome(circular(6,2))";
    scratch.rows(game, &format!("compute max<={max}"));
    let counts: Vec<String> = by_max.iter().map(|(max, rows)| format!("{max},{}", rows.len())).collect();
    assert_eq!(scratch.rows(game, &format!("count max<={max} value=0 by max")), counts);
    assert!(scratch.rows(game, &format!("find 0 max<={max}")).into_iter().eq(by_max.into_values().flatten()));
}

#[test]
fn visiting_only_the_zeros_finds_what_a_whole_scan_does() {
    // No bound can be read from this, so every position is visited.
    const ZERO: &str = "value*value+value=0";
    let scratch = Scratch::new();
    for (game, command, filter, rest) in [
        ("circular(4,2)", "range", "max=9..20", ""),
        ("misere(circular(4,3))", "range", "max<=19 x1>=2", "skip 5 limit 90"),
        ("circular(5,2)", "range", "max<=10 classes", ""),
        ("circular(4,2)", "range", "max<=19 order total", ""),
        ("moore(3,2)", "count", "max=20..80", "by total"),
    ] {
        let plain = scratch.rows(game, &format!("{command} {filter} where {ZERO} {rest}"));
        assert!(plain.len() > 9, "{game}");
        assert_eq!(scratch.rows(game, &format!("{command} {filter} value=0 {rest}")), plain, "{game}: {filter}");
    }
}

#[test]
fn a_circle_is_extended_from_its_stored_faces() {
    let (pieced, fresh) = (Scratch::new(), Scratch::new());
    for game in ["circular(5,2)", "outcome(misere(circular(5,2)))", "exactslow(5,2)"] {
        let last = if game.contains("circular") { 12 } else { 28 };
        for max in [3, last - 2, last] {
            pieced.rows(game, &format!("compute max<={max}"));
        }
        fresh.rows(game, &format!("compute max<={last}"));
        assert!(pieced.stored_bytes(game) == fresh.stored_bytes(game), "{game}");
    }
}

#[test]
fn lines_longer_than_a_word_keep_the_known_p_positions() {
    // CN(3,2) is lost exactly where the piles are equal (Dufour and Heubach 2013).
    let (scratch, game) = (Scratch::new(), "outcome(circular(3,2))");
    scratch.rows(game, "compute max<=70");
    let equal: Vec<String> = (0..=70).map(|pile| format!("{pile},{pile},{pile},0")).collect();
    assert_eq!(scratch.rows(game, "find 0 max<=70"), equal);
}
