//! A board as a picture, row by row: `xo.#/ox..`.

use super::graph::{Colour, Graph};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::{counted, quoted};

const NO_CELL: char = '#';

/// The squares of a board, of which the cells are its vertices.
#[derive(Debug)]
pub struct Picture {
    height: usize,
    width: usize,
    /// The row and the column of each vertex.
    pub cells: Vec<[usize; 2]>,
    /// Whether the colours 1 and 2 were typed as digits.
    has_digits: bool,
}

fn colour_of(letter: char) -> Option<Colour> {
    match letter.to_ascii_lowercase() {
        '.' => Some(0),
        'x' => Some(1),
        'o' => Some(2),
        digit => digit.to_digit(10),
    }
}

impl Picture {
    /// Reads a text that stands at `start` in its command.
    pub fn read(text: &str, mut start: usize) -> Result<(Self, Graph)> {
        const HELP: &str = "a cell is `.`, `x`, `o` or a digit, `#` is no cell, and `/` ends a row";
        let width = text.split('/').next().unwrap_or_default().chars().count();
        let (mut cells, mut colours) = (Vec::new(), Vec::new());
        for (row, letters) in text.split('/').enumerate() {
            for (column, (at, letter)) in
                letters.char_indices().enumerate().filter(|(_, (_, letter))| *letter != NO_CELL)
            {
                let span = start + at..start + at + letter.len_utf8();
                let unknown =
                    || Error::input(format!("a board has no cell {}", quoted(&letter.to_string()))).with_help(HELP);
                colours.push(colour_of(letter).ok_or_else(|| unknown().at(&span))?);
                cells.push([row, column]);
                limits::VERTICES.check(cells.len()).map_err(|error| error.at(&span))?;
            }
            if letters.len() != width || width == 0 {
                let message = match letters.len() {
                    0 => "this row of the board is empty".into(),
                    length => format!("this row has {}, and the first has {width}", counted(length, "square")),
                };
                let help = "fill a short row with `#`";
                return Err(Error::input(message).at(&(start..start + letters.len().max(1))).with_help(help));
            }
            start += letters.len() + 1;
        }
        let beside = |(vertex, &[row, column]): (usize, &[usize; 2])| {
            [[row, column + 1], [row + 1, column]].map(|cell| Some([vertex, cells.binary_search(&cell).ok()?]))
        };
        let mut graph = Graph::of_edges(cells.len(), cells.iter().enumerate().flat_map(beside).flatten());
        colours.into_iter().enumerate().for_each(|(vertex, colour)| graph.paint(vertex, colour));
        Ok((Self { height: text.split('/').count(), width, cells, has_digits: text.contains(['1', '2']) }, graph))
    }

    /// The rows for a graph that is made from the board's, unless a colour has two digits.
    pub fn rows(&self, graph: &Graph) -> Option<Vec<String>> {
        let mut rows = vec![vec![NO_CELL; self.width]; self.height];
        for vertex in graph.vertices().iter() {
            let [row, column] = self.cells[vertex];
            rows[row][column] = match graph.colour(vertex) {
                0 => '.',
                1 if !self.has_digits => 'x',
                2 if !self.has_digits => 'o',
                colour => char::from_digit(colour, 10)?,
            };
        }
        Some(rows.into_iter().map(String::from_iter).collect())
    }
}
