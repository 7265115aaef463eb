//! Unpacking the start of a table straight into the cells of an array.

use crate::base::block::BLOCK_LEN;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::machine::require_memory;
use crate::base::threads::parallel_map;
use crate::store::codec::Packed;
use crate::store::table::Table;

/// A cell: a signed integer of 32 bits, in the machine's own order of bytes.
pub type ArrayCell = [u8; 4];

/// So many lines are mirrored together. Each read of another line then takes a long run, which hides the wait for memory.
const MIRRORED_LINES: usize = 256;

/// Cells that take the values of consecutive ranks.
type Run<'a> = &'a mut [ArrayCell];

pub fn too_large() -> Error {
    Error::limit("a value is past the 31 bits of an array's cell").with_help("`range` lists it")
}

/// The first `count` values of a table.
pub fn by_rank(table: &Table, count: usize, control: &Control) -> Result<Vec<ArrayCell>> {
    require_memory((count * size_of::<ArrayCell>()) as f64, || "unpacking the table for the array".into())?;
    let mut cells = vec![ArrayCell::default(); count];
    fill_runs(table, [&mut cells[..]], control)?;
    Ok(cells)
}

/// Fills a square for two interchangeable piles, whose ranks run through its lines as far as the diagonal.
pub fn fill_mirrored(table: &Table, square: &mut [ArrayCell], side: usize, control: &Control) -> Result<()> {
    let halves = square.chunks_mut(side).enumerate().map(|(x, line)| line.split_at_mut(x + 1));
    let (mut lefts, mut rights): (Vec<Run>, Vec<Run>) = halves.unzip();
    fill_runs(table, lefts.iter_mut().map(|left| &mut **left), control)?;
    let mirror = |(number, band): (usize, &mut [Run])| {
        let top = number * MIRRORED_LINES;
        for (y, left) in lefts.iter().enumerate().skip(top + 1) {
            for (x, right) in (top..y).zip(band.iter_mut()) {
                right[y - x - 1] = left[x];
            }
        }
        control.check()
    };
    parallel_map(rights.chunks_mut(MIRRORED_LINES).enumerate().collect(), mirror).into_iter().collect()
}

/// Fills one run after another, from rank 0 on.
fn fill_runs<'a>(table: &Table, runs: impl IntoIterator<Item = Run<'a>>, control: &Control) -> Result<()> {
    // One thread fetches the blocks, as the store reads ahead only when they are asked for in order.
    let mut jobs = Vec::new();
    for (index, runs) in (0..).zip(cut_into_blocks(runs)) {
        control.check()?;
        jobs.push((table.packed(index, runs.iter().map(|run| run.len()).sum())?, runs));
    }
    table.release_soon();
    let fill = |(packed, runs): (Packed, Vec<Run>)| {
        let block = table.unpack(&packed)?;
        if block.planes() >= i32::BITS as usize {
            return Err(too_large());
        }
        let (values, mut used) = (block.values(), 0);
        for run in runs {
            run.iter_mut().zip(&values[used..]).for_each(|(cell, value)| *cell = value.to_ne_bytes());
            used += run.len();
        }
        control.check()
    };
    parallel_map(jobs, fill).into_iter().collect()
}

/// For each block, the parts of the runs that it fills.
fn cut_into_blocks<'a>(runs: impl IntoIterator<Item = Run<'a>>) -> Vec<Vec<Run<'a>>> {
    let (mut blocks, mut rank) = (Vec::new(), 0);
    for mut run in runs {
        while !run.is_empty() {
            let (index, room) = (rank / BLOCK_LEN, BLOCK_LEN - rank % BLOCK_LEN);
            let (part, rest) = run.split_at_mut(run.len().min(room));
            (rank, run) = (rank + part.len(), rest);
            blocks.resize_with(index + 1, Vec::new);
            blocks[index].push(part);
        }
    }
    blocks
}
