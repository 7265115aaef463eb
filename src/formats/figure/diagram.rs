//! What the picture of a position shows.

use crate::space::sketch::Sketch;

/// A position, or the parts of a sum.
pub struct Diagram {
    /// Each part, with the name of its game if it is one of a sum.
    pub parts: Vec<(Option<String>, Sketch)>,
    /// What is known of the whole, such as its value.
    pub verdict: Option<String>,
}

/// The hook length of each cell of a Young diagram: the cell, and those to its right and below it.
pub(super) fn hook_lengths(rows: &[u64]) -> Vec<Vec<u64>> {
    let height = |column: u64| rows.partition_point(|&length| length > column) as u64;
    let row =
        |(&length, row): (&u64, u64)| (0..length).map(|column| length - column + height(column) - row - 1).collect();
    rows.iter().zip(0..).map(row).collect()
}
