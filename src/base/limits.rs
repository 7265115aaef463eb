//! Every fixed limit on input. The manual lists the same.

use super::error::{Error, Result};
use super::text::grouped;

/// A named upper bound.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest amount allowed.
    pub most: u64,
    /// What is counted, as it reads after the number.
    pub what: &'static str,
}

impl Limit {
    /// Refuses an amount past the limit.
    #[inline]
    pub fn check(self, amount: impl TryInto<u64>) -> Result<u64> {
        let allowed = amount.try_into().ok().filter(|&amount| amount <= self.most);
        allowed.ok_or_else(|| self.exceeded())
    }

    /// The refusal that names this limit.
    #[cold]
    pub fn exceeded(self) -> Error {
        Error::limit(format!("past the limit of {} {}", grouped(self.most), self.what))
    }
}

macro_rules! limits {
    ($($name:ident = $most:expr, $what:literal;)*) => {
        $(#[doc = concat!("The most ", $what, ".")]
        pub const $name: Limit = Limit { most: $most, what: $what };)*

        /// Every limit, so that the manual can be held against them.
        #[cfg(feature = "internals")]
        pub const ALL: &[Limit] = &[$($name),*];
    };
}

limits! {
    // Commands and their results.
    LINE = 8 << 20, "bytes in a line";
    TOKENS = 2_100_000, "tokens in a line";
    DIGITS = 10_000, "digits in a number";
    PILE_DIGITS = 10_020, "digits in a pile";
    NESTING = 64, "levels of nesting";
    TERMS = 1_000, "terms in a filter, a game or a sum";
    LETTERS = 1_000_000, "letters in a word";
    SQUARE = 1_000_000_000_000_000_000, "for a coin's square";
    FAR_COINS = 10_000, "coins where the word is too long to write";
    FILTER_LENGTH = 1_024, "letters for the words of a filter";
    FILTER_LEVEL = 2_000_000_000_000_000_000, "for the level of a filter";
    PILES = 32, "piles in a game";
    HEAPS = 64, "piles in Nim, or heaps of one game";
    PERMUTED_PILES = 8, "piles where every permutation is tried";
    PARAMETER = 1_000_000_000, "for a game's parameter";
    OCTAL_DIGITS = 64, "digits in an octal code";
    LATTICE_STEPS = 20_000_000, "steps to check a lattice game's rules";
    LATTICE_WEIGHT = 1_000_000_000_000_000_000, "for the sum of a lattice game's weights";
    POLYNOMIAL_TERMS = 100_000, "for the lesser of a and b in `info`";
    TABLE = 1 << 40, "values in a table";
    SCAN = 100_000_000_000, "positions visited by one count";
    OPTIONS = 1_000_000, "options listed for a position of piles";
    OPTIONS_TRIED = 20_000_000, "options tried for a position of piles";
    GROUPS = 1_000_000, "groups in a count";
    SAMPLE = 1_000_000, "rows in a sample";
    SHOWN_LETTERS = 200, "letters in a word to show";
    PLOT_SIDE = 4_096, "cells along a side of a heat map";
    POINTS = 5_000_000, "points in a scatter plot, or in a row for `period`";
    IDENTIFY_VALUES = 100_000, "values, and for a heap, in `identify`";

    // Rules.
    STEPS = 100_000_000, "steps to list the moves of one position, or to evaluate one row";
    MOVES = 10_000_000, "moves from one position of a defined game";
    LIST = 1_000_000, "items in a list";
    HELD = 4_000_000, "items in the lists that variables hold at once";
    FILTER_SIZE = 10_000, "for the size of the partitions of a filter";
    BORROWED = 64, "games that one definition reaches through `moves of`";
    NAME = 64, "letters in the name of a game";
    DEFINITION = 100_000, "bytes in a definition";

    // Graphs.
    VERTICES = 1_024, "vertices in a graph";
    COLOUR = 1_000_000_000, "for the colour of a vertex";
    GRAPHS_LISTED = 10, "vertices where a filter goes over all graphs";
    SPARSE_LISTED = 14, "vertices where a filter goes over the graphs with at most one edge more than that";
    GRAPH_PLAY = 10_000, "moves in one line of play on a graph";

    // Searches.
    HORIZON = 20_000_000, "positions that the search of a loopy game meets beyond those that are asked for";
    LOOPY_POSITIONS = 2_000_000_000, "positions in the search of a loopy game";
    LOOPY_MOVES = 4_000_000_000, "moves in the search of a loopy game";
    RISES =  1_000_000, "moves to a larger position in one line of play";
    WAITING = 20_000_000, "options of the positions in one line of play";
    GROWTH = 1_000, "parts or letters that play adds to a position";
    SEARCHED = 10_000_000, "positions searched for one value of a table";

    // Solvers.
    RUN_VALUE = 127, "for a value in slow Nim or the Zeckendorf game";

    // Several heaps and misère quotients.
    QUOTIENT_ORDER = 4_000, "elements in a misère quotient";
    QUOTIENT_SECONDS = 60, "seconds to add one heap to a misère quotient";
    QUOTIENT_BYTES = 1 << 30, "bytes to add one heap to a misère quotient";
    QUOTIENT_HEAP = 100_000, "for a heap in a misère quotient with no proved period";
    GROWING_HEAPS = 2_000, "heaps in a misère quotient that still grows";
    HEAP_OPTIONS = 10_000_000, "options of one heap in misère play";
    SEARCH_MOVES = 100_000_000, "moves tried by a search in misère play";
    SEARCH_BYTES = 1 << 30, "bytes for a search in misère play";
    PARTITION_STEPS = 20_000_000_000, "steps to count partitions";
    SUMMED_HEAP = 4_000_000_000, "for one of several heaps, with no proved period";
    HEXADECIMAL_DIGITS = 64, "digits in a hexadecimal code";

    // Proofs.
    BASE = 16, "for the base of a proof";
    STATES = 500_000_000, "for `states` in `prove` and `learn`";
    TRACKS = 128, "numbers that one automaton reads";
    FACTOR = 1_000_000_000_000, "for a factor or a divisor in a proof";
    UNROLLED = 100_000, "items of lists written out for a proof";
    COMBINED = 256, "items that vary in a list that a proof sums, indexes or takes an extreme of";
    SORTED = 32, "items that vary in a list that a proof sorts";
    STRATEGY_TERMS = 10_000, "terms in a rational strategy";
    TRANSITIONS = 10_000_000, "transitions of an automaton that is listed or written";
    DRAWN_STATES = 300, "states of an automaton in an SVG figure";

    // Figures and tables.
    TABLE_CELLS = 1_100_000, "cells in a two-way table";
    SHOWN_SIDE = 200, "rows or columns of a partition to show";

    // Stored things and archives.
    DOCUMENT = 256 << 20, "bytes in a stored definition, proof or quotient";
    DOCUMENT_KEY = 64 << 10, "bytes in the name of a stored thing";
    ARCHIVE_CONTENTS = 16 << 20, "bytes in an archive's list of contents";
}
