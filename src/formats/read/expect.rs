//! What the reader of a file expects of it.

use super::cell;
use crate::base::error::Result;
use crate::base::text::joined;

/// One pile of a game's positions.
#[derive(Clone, Debug, Default)]
pub struct Pile {
    /// The name that the game's definition gives it, besides `x1`, `x2` and so on.
    pub name: Option<String>,
    /// The least size that the filter allows.
    pub least: u64,
    /// Whether the filter allows no other, so that the file need not give it.
    pub is_fixed: bool,
}

/// How the positions of a game are written.
#[derive(Clone, Debug, Default)]
pub enum Positions {
    /// In any of the other ways, as the game is still to be found.
    #[default]
    Unknown,
    /// As words of 0s and 1s.
    Words,
    /// As one heap, or several side by side.
    Heaps,
    /// As a fixed number of piles.
    Piles(Vec<Pile>),
    /// As the parts of a partition.
    Partitions,
    /// As a list of any length.
    Lists,
    /// In graph6 and its relatives, or as they are typed.
    Graphs,
}

/// What a file is read for, and what the user says of it.
#[derive(Clone, Debug, Default)]
pub struct Expect {
    /// The positions of the game in use.
    pub positions: Positions,
    /// Whether each position must come with a value.
    pub values: bool,
    /// Whether the file may instead list the positions that have one value, such as the P-positions.
    pub may_be_list: bool,
    /// Whether the cells that are no part of a position are wanted too.
    pub others: bool,
    /// The names or numbers of the position's columns and then of the value's, if the user gave them.
    pub columns: Vec<String>,
}

impl Expect {
    /// The game's piles; none if its positions are not piles.
    pub(super) fn piles(&self) -> &[Pile] {
        match &self.positions {
            Positions::Piles(piles) => piles,
            _ => &[],
        }
    }

    /// The piles that the filter does not fix, each with its place among all.
    pub(super) fn free_piles(&self) -> Vec<(usize, &Pile)> {
        self.piles().iter().enumerate().filter(|(_, pile)| !pile.is_fixed).collect()
    }

    /// Whether one number names a position.
    pub(super) fn is_single_number(&self) -> bool {
        matches!(self.positions, Positions::Heaps | Positions::Unknown) || self.piles().len() == 1
    }

    /// A cell that is a position or one of its numbers, ready for the parser.
    pub(super) fn part(&self, cell: &str) -> Result<String> {
        let may_be_word = matches!(self.positions, Positions::Words | Positions::Unknown);
        match cell::integer(cell) {
            Ok(number) if !may_be_word => Ok(number.to_string()),
            _ => cell::position(cell),
        }
    }

    /// A position as it is written, from all its piles or from the free ones alone.
    pub(super) fn completed(&self, given: Vec<String>) -> String {
        let piles = self.piles();
        if given.len() >= piles.len() || given.len() != self.free_piles().len() {
            return given.join(" ");
        }
        let mut given = given.into_iter();
        let size = |pile: &Pile| if pile.is_fixed { Some(pile.least.to_string()) } else { given.next() };
        joined(piles.iter().filter_map(size), " ")
    }

    /// What to name the columns, for a file that has none that fit.
    pub(super) fn advice(&self) -> String {
        let position = match &self.positions {
            Positions::Unknown => "`word`, `heap`, `partition` or `x1`, `x2`".into(),
            Positions::Words => "`word`".into(),
            Positions::Heaps => "`heap`".into(),
            Positions::Partitions => "`partition`".into(),
            Positions::Lists => "`position`".into(),
            Positions::Graphs => "`graph`".into(),
            Positions::Piles(piles) => joined((1..=piles.len()).map(|pile| format!("`x{pile}`")), ", "),
        };
        let value = if self.values { " and `value`" } else { "" };
        format!("name the columns {position}{value}, or `use` the file's game")
    }

    /// How many columns `columns` is to name.
    pub(super) fn columns_needed(&self) -> usize {
        self.piles().len().max(1) + usize::from(self.values)
    }
}
