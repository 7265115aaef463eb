//! The order of sorted piles, as the solvers for them walk it.
//!
//! A row is the positions that differ in the smallest pile only. Their ranks are consecutive.

/// What each pile adds to a rank: `[i][h]` is C(h + i, i + 1), for the `i`-th smallest when it holds `h`.
///
/// The smallest pile adds its own size, and the table goes one size past `level`.
pub fn rank_terms(piles: usize, level: usize) -> Vec<Vec<u64>> {
    let mut terms: Vec<Vec<u64>> = Vec::new();
    for pile in 0..piles {
        let mut row = vec![0; level + 2];
        for size in 1..row.len() {
            row[size] = row[size - 1] + if pile == 0 { 1 } else { terms[pile - 1][size] };
        }
        terms.push(row);
    }
    terms
}

/// Moves two piles or more to the start of the next row, and gives the index of the pile that grew.
#[inline(always)]
pub fn next_row(piles: &mut [usize]) -> usize {
    let mut raised = 1;
    piles[0] = 0;
    while raised + 1 < piles.len() && piles[raised] == piles[raised + 1] {
        piles[raised] = 0;
        raised += 1;
    }
    piles[raised] += 1;
    raised
}
