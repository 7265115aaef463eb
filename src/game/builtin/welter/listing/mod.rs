//! The words that a filter selects: from the table where it reaches, and by exact counting beyond it.

mod matches;
mod sieve;
mod word_cells;
mod word_stream;
mod words;

pub use words::Words;
