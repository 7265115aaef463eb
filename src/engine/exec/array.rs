//! The values of a whole box of positions, as the cells of an array.

use super::unpack::{ArrayCell, by_rank, fill_mirrored, too_large};
use crate::base::error::{Error, Result};
use crate::base::machine::require_memory;
use crate::base::text::counted;
use crate::base::threads::parallel_map;
use crate::engine::catalog::reader::Reader;
use crate::engine::context::Context;
use crate::engine::values::access::{AccessPath, Purpose};
use crate::engine::values::resolver::Values;
use crate::game::Game;
use crate::space::coins::Coins;
use crate::space::field::Field;
use crate::space::position::Position;
use crate::space::rank::Ranker;
use crate::space::symmetry::Symmetry;
use crate::store::table::Table;

/// The cell of a position that is off the board.
const OFF_BOARD: i32 = -1;
/// A table is unpacked whole unless it has this many times as many values as the array.
const UNPACKED_RATIO: u64 = 4;
/// The lines of a band are filled together, a stretch of each at a time, so that values which are stored across
/// the lines, as the mirror images of interchangeable piles are, are fetched from memory once.
const BAND_LINES: usize = 32;
const STRETCH: usize = 64;
/// The cells between two polls for Ctrl-C.
const POLLED_CELLS: usize = 1 << 16;

/// The positions whose coordinates run through some ranges, with the last coordinate changing fastest.
pub struct Array {
    game: Game,
    /// The number of values that each coordinate takes.
    sides: Vec<u64>,
    /// The first of those values. The words of one length are a range of one coordinate, and piles start at 0.
    first: u64,
    cells: usize,
    /// The sides as the user sees them, with one for each letter of a word.
    pub shape: Vec<u64>,
    /// Whether it is the first of those axes that changes fastest.
    pub is_column_major: bool,
}

/// The coordinate of the word of some length that has its 1s on these squares.
fn word_coordinate(game: &Game, length: u64, squares: Vec<u64>) -> u64 {
    game.space.coordinates(&Position::Coins(Coins { length, squares }))[0]
}

impl Array {
    /// Takes the largest size of each pile, or one for all of them, or the length of the words.
    pub fn new(game: &Game, bounds: &[u64]) -> Result<Self> {
        let array = match (game.space.piles(), bounds) {
            (Some(piles), &[bound]) => Self::of_piles(game, &vec![bound; piles]),
            (Some(piles), _) if piles == bounds.len() => Self::of_piles(game, bounds),
            (None, &[length]) if game.space.has_letters() => Self::of_words(game, length)?,
            (Some(piles), _) if !game.is_one_heap() => {
                let piles = counted(piles, "pile");
                return Err(Error::input(format!("{game} has {piles}, so its array takes one bound, or one for each")));
            }
            _ if game.is_one_heap() || game.space.has_letters() => {
                return Err(Error::input(format!("an array of {game} takes one bound")));
            }
            _ => {
                let message = format!("the positions of {game} have no fixed number of piles to index an array by");
                return Err(Error::input(message).with_help("`range` lists their values"));
            }
        };
        require_memory(array.cells as f64 * size_of::<ArrayCell>() as f64, || "the array".into())?;
        Ok(array)
    }

    fn of_piles(game: &Game, bounds: &[u64]) -> Self {
        let sides: Vec<u64> = bounds.iter().map(|bound| bound.saturating_add(1)).collect();
        let cells = sides.iter().map(|&side| side as f64).product::<f64>() as usize;
        Self { game: game.clone(), shape: sides.clone(), sides, first: 0, cells, is_column_major: false }
    }

    fn of_words(game: &Game, length: u64) -> Result<Self> {
        game.space.size(length)?;
        let first = word_coordinate(game, length, Vec::new());
        // One space makes the first letter the lowest bit of the coordinate, and another the highest.
        let is_column_major = length > 0 && word_coordinate(game, length, vec![0]) == first + 1;
        let (sides, shape) = (vec![1 << length], vec![2; length as usize]);
        Ok(Self { game: game.clone(), sides, first, cells: 1 << length, shape, is_column_major })
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// Fills so many cells, extending the table as a query would.
    pub fn fill(&self, context: &Context, cells: &mut [ArrayCell]) -> Result<()> {
        let game = &self.game;
        if [0, u64::MAX].iter().any(|&size| !game.space.contains(&vec![size; self.sides.len()])) {
            return self.fill_confined(context, cells);
        }
        let corner: Vec<u64> = self.sides.iter().map(|side| self.first + side - 1).collect();
        let values = self.values(context, &corner)?;
        let (level, table) = (game.space.level(&corner), context.catalog.table(game));
        if values.table_level().is_some()
            && game.space.size(level)? <= UNPACKED_RATIO * self.cells as u64
            && Reader::recent(&table)?.is_some_and(|reader| reader.level() >= level)
        {
            return self.fill_from_table(context, &table.table, level, cells);
        }
        self.fill_one_by_one(context, values, |position| !game.rules.is_defeated(position), cells)
    }

    /// The values up to the level of a position.
    fn values(&self, context: &Context, highest: &[u64]) -> Result<Values> {
        let access_path = AccessPath::plan(context, &self.game, self.game.space.level(highest), Purpose::Scan)?;
        Values::open(context, &access_path, &self.game.space.position(highest))
    }

    /// Writes the coordinates of the cell with this index.
    fn locate(&self, mut index: u64, position: &mut [u64]) {
        for (coordinate, side) in position.iter_mut().zip(&self.sides).rev() {
            (*coordinate, index) = (self.first + index % side, index / side);
        }
    }

    /// Where piles are confined to ranges, the far corner may be off the board and past every level.
    fn fill_confined(&self, context: &Context, cells: &mut [ArrayCell]) -> Result<()> {
        let is_position = |position: &[u64]| self.game.is_on_board(position);
        let mut position = vec![0; self.sides.len()];
        for index in (0..self.cells).rev() {
            context.control().check()?;
            self.locate(index as u64, &mut position);
            if is_position(&position) {
                return self.fill_one_by_one(context, self.values(context, &position)?, is_position, cells);
            }
        }
        cells.fill(OFF_BOARD.to_ne_bytes());
        Ok(())
    }

    fn fill_one_by_one(
        &self,
        context: &Context,
        mut values: Values,
        is_position: impl Fn(&[u64]) -> bool,
        cells: &mut [ArrayCell],
    ) -> Result<()> {
        let mut position = vec![0; self.sides.len()];
        for (index, cell) in cells.iter_mut().enumerate() {
            if index.is_multiple_of(POLLED_CELLS) {
                context.control().tick("filling the array", index as u64, self.cells as u64)?;
            }
            self.locate(index as u64, &mut position);
            *cell = if is_position(&position) {
                cell_of(values.value(&position)?.ok_or_else(|| values.refusal())?)?
            } else {
                OFF_BOARD.to_ne_bytes()
            };
        }
        Ok(())
    }

    fn fill_from_table(&self, context: &Context, table: &Table, level: u64, cells: &mut [ArrayCell]) -> Result<()> {
        let ranker = Ranker::new(&self.game.space, level)?;
        let line = self.sides[self.sides.len() - 1] as usize;
        // Two interchangeable piles by their larger one have the ranks of a triangle.
        let space = &self.game.space;
        let is_triangle = matches!(space.symmetry(), Symmetry::All) && space.level_field() == Field::Max;
        if is_triangle && matches!(self.sides[..], [down, across] if down == across) {
            return fill_mirrored(table, cells, line, context.control());
        }
        let stored = by_rank(table, ranker.size() as usize, context.control())?;
        let band_cells = BAND_LINES * line;
        let fill = |(number, band): (usize, &mut [ArrayCell])| {
            self.fill_band(context, number * band_cells, band, &ranker, &stored)
        };
        parallel_map(cells.chunks_mut(band_cells).enumerate().collect(), fill).into_iter().collect()
    }

    /// Fills some whole lines, of which the first starts at the cell with the index `first`.
    fn fill_band(
        &self,
        context: &Context,
        first: usize,
        band: &mut [ArrayCell],
        ranker: &Ranker,
        stored: &[ArrayCell],
    ) -> Result<()> {
        let last = self.sides.len() - 1;
        let (line, mut position) = (self.sides[last] as usize, vec![0; last + 1]);
        for start in (0..line).step_by(STRETCH) {
            if start.is_multiple_of(POLLED_CELLS) {
                context.control().check()?;
            }
            for (number, cells) in band.chunks_mut(line).enumerate() {
                self.locate((first + number * line + start) as u64, &mut position);
                for cell in &mut cells[start..line.min(start + STRETCH)] {
                    let is_defeated = self.game.rules.is_defeated(&position);
                    *cell = if is_defeated { OFF_BOARD.to_ne_bytes() } else { stored[ranker.rank(&position) as usize] };
                    position[last] += 1;
                }
            }
        }
        Ok(())
    }
}

fn cell_of(value: u64) -> Result<ArrayCell> {
    i32::try_from(value).map(i32::to_ne_bytes).map_err(|_| too_large())
}
