//! Small linear programmes, in exact integers.

use num_bigint::BigInt;
use num_traits::{One, Signed};

/// The best point of a programme, and the goal there, over one positive denominator.
pub struct Optimum {
    /// The numerator of each unknown.
    pub point: Vec<BigInt>,
    /// That of the goal.
    pub goal: BigInt,
    /// What they are all divided by.
    pub denominator: BigInt,
}

/// Makes `goal · x` as large as can be, for `x ≥ 0` with `factors · x ≤ side` in each constraint. `None` if it has no bound.
///
/// No side is negative, so the origin is a place to start from.
pub fn maximise(goal: &[BigInt], constraints: Vec<(Vec<BigInt>, u8)>) -> Option<Optimum> {
    let (unknowns, count) = (goal.len(), constraints.len());
    // A row holds the factors of the unknowns, those of a slack for each constraint, and the right side. The goal's is last.
    let row = |(index, (factors, side)): (usize, (Vec<BigInt>, u8))| {
        let slacks = (0..count).map(|slack| BigInt::from(u8::from(slack == index)));
        factors.into_iter().chain(slacks).chain([side.into()]).collect()
    };
    let negated_goal = (goal.iter().map(|factor| -factor).collect(), 0);
    let mut rows: Vec<Vec<BigInt>> = constraints.into_iter().chain([negated_goal]).enumerate().map(row).collect();
    let (side, mut denominator) = (unknowns + count, BigInt::one());
    let mut basis: Vec<usize> = (unknowns..side).collect();
    // Bland's rule, which cannot cycle: the first column that gains, and among the tightest rows the first variable.
    while let Some(column) = rows[count][..side].iter().position(Signed::is_negative) {
        let tighter = |&a: &usize, &b: &usize| {
            (&rows[a][side] * &rows[b][column]).cmp(&(&rows[b][side] * &rows[a][column])).then(basis[a].cmp(&basis[b]))
        };
        let leaving = (0..count).filter(|&index| rows[index][column].is_positive()).min_by(tighter)?;
        let pivot = rows[leaving].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|&(index, _)| index != leaving) {
            let factor = row[column].clone();
            for (entry, own) in row.iter_mut().zip(&pivot) {
                // Bareiss's rule: this division leaves no remainder.
                *entry = (&*entry * &pivot[column] - &factor * own) / &denominator;
            }
        }
        (basis[leaving], denominator) = (column, pivot[column].clone());
    }
    let numerator =
        |unknown: usize| basis.iter().position(|&column| column == unknown).map(|index| rows[index][side].clone());
    let point = (0..unknowns).map(|unknown| numerator(unknown).unwrap_or_default()).collect();
    Some(Optimum { point, goal: rows[count][side].clone(), denominator })
}
