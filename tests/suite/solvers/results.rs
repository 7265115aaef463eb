//! Second methods for the results in the manual. `GRUNDYDB_BOUND` says how far each goes.

use crate::common::{Scratch, bound};

/// Counts the losing partitions of LCTR up to a size, by growing diagrams a top row at a time.
///
/// `below` has bit j set if the diagram under the new row, less its first j columns, is a P-position.
fn count_lctr(below: u128, least_row: usize, size: usize, counts: &mut [u64]) {
    for row in least_row..counts.len() - size {
        // With every column gone the diagram is empty, which loses.
        let mut loses = u128::MAX << row;
        for column in (0..row).rev() {
            loses |= !(below | loses >> 1) & 1 << column;
        }
        counts[size + row] += (loses & 1) as u64;
        count_lctr(loses, row, size + row, counts);
    }
}

#[test]
fn the_losing_partitions_of_lctr_are_those_grown_row_by_row() {
    let (scratch, last) = (Scratch::new(), bound(16).min(127) as usize);
    let mut counts = vec![0; last + 1];
    count_lctr(u128::MAX, 1, 0, &mut counts);
    let expected: Vec<String> = (3..=last).map(|size| format!("{size},{}", counts[size])).collect();
    scratch.rows("lctr", &format!("compute size<={last}"));
    assert_eq!(scratch.rows("lctr", &format!("count size=3..{last} value=0 by size")), expected);
}

#[test]
fn taking_a_triangular_number_follows_a_plain_mex() {
    let (scratch, last) = (Scratch::new(), bound(500) as usize);
    let mut values: Vec<usize> = Vec::new();
    for heap in 0..=last {
        let takes = (1..).map(|side| side * (side + 1) / 2).take_while(|&taken| taken <= heap);
        let options: Vec<usize> = takes.map(|taken| values[heap - taken]).collect();
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    scratch.rows("triangular", &format!("compute heap<={last}"));
    let found = scratch.rows("triangular", &format!("range heap<={last} select value"));
    assert!(found.into_iter().eq(values.iter().map(usize::to_string)));
}

/// The values of Chomp within a square, for the rows in lexicographic order, longest row first.
fn chomp_within(side: usize) -> Vec<u8> {
    // `before[row][length]` counts the ways to fill this row and those below it, all shorter than `length`.
    let mut before = vec![(0..=side + 1).collect::<Vec<usize>>(); side];
    for row in (0..side - 1).rev() {
        for length in 1..=side + 1 {
            before[row][length] = before[row][length - 1] + before[row + 1][length];
        }
    }
    let (mut values, mut rows) = (vec![0u8; before[0][side + 1]], vec![0; side]);
    for rank in 1..values.len() {
        let raised = (0..side).rfind(|&row| row == 0 || rows[row] < rows[row - 1]).unwrap();
        rows[raised] += 1;
        rows[raised + 1..].fill(0);
        let (mut seen, mut longer) = ([false; 256], side);
        for kept in 0..rows[0] {
            longer = rows[..longer].partition_point(|&length| length > kept);
            let mut option = rank;
            // Eating the corner would leave rank 0, and is no move.
            for row in (usize::from(kept == 0)..longer).rev() {
                option -= before[row][rows[row]] - before[row][kept];
                seen[usize::from(values[option])] = true;
            }
        }
        values[rank] = seen.iter().position(|&is_seen| !is_seen).unwrap() as u8;
    }
    values
}

#[test]
fn square_chomp_follows_a_plain_mex() {
    let (scratch, side) = (Scratch::new(), bound(7) as usize);
    let values = chomp_within(side);
    let mut counts = [0; 256];
    values.iter().for_each(|&value| counts[usize::from(value)] += 1);
    let expected = (0..).zip(counts).filter(|(_, count)| *count > 0).map(|(value, count)| format!("{value},{count}"));

    let bites = "[if r <= i then min(p[r], j-1) else p[r] for r in 1..n] for i in 1..n for j in 1..p[i] if i<n or j>1";
    scratch.run(&format!("define bar(n) on sorted piles(n) p {{ {bites} }}")).ok();
    let ask = |command: &str| scratch.run(&format!("use bar({side}); {command}")).ok();
    ask(&format!("compute max<={side}"));
    assert!(ask(&format!("dist max<={side} classes")).lines().skip(1).eq(expected));
    let square = format!("get {}select value", format!("{side} ").repeat(side));
    assert_eq!(ask(&square), format!("value\n{}\n", values[values.len() - 1]));
}
