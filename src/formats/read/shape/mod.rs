//! Shapes: what the cells of a file's records mean.

mod across;
mod bfile;
mod columns;
mod digits;
mod findstat;
mod grid;
mod positions;
mod rows;
mod sample;
mod terms;

pub use sample::{Fit, Interpreter, Sample, Shape};

use crate::base::error::{Error, Result};
use crate::base::text::{joined, quoted, suggestion};

/// Every shape. Of several that fit as well, the first is tried first.
pub const SHAPES: [&Shape; 11] = [
    &findstat::SHAPE,
    &positions::LIST,
    &across::SHAPE,
    &grid::SHAPE,
    &columns::SHAPE,
    &rows::SHAPE,
    &bfile::SHAPE,
    &digits::SHAPE,
    &terms::SHAPE,
    &positions::SHAPE,
    &grid::TRANSPOSED,
];

/// The words that may follow `as`.
pub fn shape_words() -> impl Iterator<Item = &'static str> {
    SHAPES.iter().map(|shape| shape.word)
}

/// The shape that a word picks.
pub fn shape_named(word: &str) -> Result<&'static Shape> {
    SHAPES.into_iter().find(|shape| shape.word.eq_ignore_ascii_case(word)).ok_or_else(|| {
        let help = suggestion(word, shape_words(), &format!("the shapes are {}", joined(shape_words(), ", ")));
        Error::input(format!("unknown shape {}", quoted(word))).with_help(help)
    })
}
