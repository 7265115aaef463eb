//! The tests that a row must pass, in the order that spares looking up its value.

use std::sync::Arc;

use super::board::{Board, pile_count};
use super::computed::{Outside, piles_of};
use super::interval::Spans;
use super::selection::Selection;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::space::Space;
use crate::space::field::{Field, Fields};
use crate::space::symmetry::Symmetry;

/// A selection, ready to test one row after another.
pub struct Criteria {
    selection: Arc<Selection>,
    space: Arc<dyn Space>,
    piles: usize,
    /// The conditions on the fields of the position, by slot.
    ranges: Vec<(usize, Spans)>,
    value: Spans,
    symmetric: bool,
    /// The images to compare a row with, if one of each class is wanted.
    classes: Option<Symmetry>,
    /// Whether one row may take many microseconds.
    pub is_slow: bool,
}

impl Criteria {
    /// Fails if the classes of this game are too many to compare.
    pub fn new(board: &dyn Board, selection: Arc<Selection>) -> Result<Self> {
        let space = board.space().clone();
        let piles = pile_count(&*space);
        let names_a_pile = selection.positional_intervals().any(|(field, _)| matches!(field, Field::Pile(_)))
            || selection.predicates().any(|predicate| predicate.names_a_pile);
        let symmetric = matches!(space.symmetry(), Symmetry::All) && !names_a_pile && selection.stored.is_none();
        let classes = match selection.classes.then(|| board.symmetry()).transpose()? {
            Some(Symmetry::ReverseComplement) => {
                return Err(Error::input("`classes` of words cannot be combined with the value of another position"));
            }
            Some(Symmetry::All) if !symmetric => limits::PERMUTED_PILES.check(piles).map(|_| Some(Symmetry::All))?,
            symmetry => symmetry.filter(|_| piles > 0),
        };
        let ranges =
            selection.positional_intervals().map(|(field, interval)| (field.slot(), interval.small())).collect();
        let is_slow = piles > 6 && (classes.is_some() || selection.predicates().next().is_some());
        Ok(Self {
            value: selection.narrowed().range(Field::Value),
            selection,
            space,
            piles,
            ranges,
            symmetric,
            classes,
            is_slow,
        })
    }

    /// Whether the piles are interchangeable, and no test can tell their order.
    pub fn is_symmetric(&self) -> bool {
        self.symmetric
    }

    /// The tests of fields that need no value.
    #[inline]
    pub fn admits_position(&self, fields: &Fields) -> bool {
        self.ranges.iter().all(|(slot, range)| range.contains(fields[*slot] as u64))
    }

    /// The tests of a word's letters.
    #[inline]
    pub fn admits_letters(&self, position: &[u64]) -> bool {
        self.selection.patterns.is_empty()
            || self.space.letters(position).is_some_and(|word| self.selection.matches_patterns(&word))
    }

    /// The other tests, but for the claim.
    #[inline]
    pub fn admits_row(&self, fields: &Fields, outside: &Outside) -> Result<bool> {
        if !self.value.contains(fields[Field::Value.slot()] as u64)
            || !self.selection.meets_predicate(fields, outside)?
        {
            return Ok(false);
        }
        self.classes.as_ref().map_or(Ok(true), |symmetry| self.leads_its_class(symmetry, fields, outside))
    }

    /// Whether no lexicographically smaller image passes the filter too.
    fn leads_its_class(&self, symmetry: &Symmetry, fields: &Fields, outside: &Outside) -> Result<bool> {
        let piles = &piles_of(fields)[..self.piles];
        if self.symmetric {
            return Ok(piles.is_sorted());
        }
        let (mut image, mut preceded) = (*fields, Ok(false));
        symmetry.any_image(piles, |arranged| {
            if arranged < piles {
                self.space.measure(arranged, &mut image);
                if self.admits_position(&image) {
                    preceded = self.selection.meets_predicate(&image, outside);
                }
            }
            !matches!(preceded, Ok(false))
        });
        preceded.map(|preceded| !preceded)
    }
}
