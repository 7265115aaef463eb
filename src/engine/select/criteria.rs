//! The tests that a row of piles must pass.

use std::rc::Rc;

use super::expression::{Fields, rearrange};
use super::interval::Range;
use super::selection::Selection;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::nimber::Statistic;
use crate::game::Game;
use crate::space::Space;
use crate::space::field::{Field, PILE_SLOTS};
use crate::space::symmetry::Symmetry;

pub struct Criteria {
    selection: Rc<Selection>,
    space: Space,
    /// The conditions on the fields of the position, by slot.
    ranges: Vec<(usize, Range)>,
    value: Range,
    only_zero: bool,
    symmetric: bool,
    /// The images to compare a row with, if one of each class is wanted.
    classes: Option<Symmetry>,
    /// Whether one row may take many microseconds.
    pub is_slow: bool,
}

impl Criteria {
    pub fn new(game: &Game, selection: Rc<Selection>) -> Result<Self> {
        let space = game.space.clone();
        let positional = selection.intervals.iter().filter(|(field, _)| *field != Field::Value);
        let names_a_pile = positional.clone().any(|(field, _)| matches!(field, Field::Pile(_)))
            || selection.predicates().any(|predicate| predicate.names_a_pile);
        let symmetric = matches!(space, Space::Sorted(_) | Space::Partitions(_)) && !names_a_pile;
        let has_images = selection.classes && !matches!(space, Space::Heap | Space::Fibonacci { .. });
        let classes = has_images.then(|| game.rules.symmetry()).transpose()?;
        if matches!(classes, Some(Symmetry::All)) && !symmetric {
            limits::PERMUTED_PILES.check(space.dimension(0))?;
        }
        let value = selection.range(Field::Value);
        Ok(Self {
            ranges: positional.map(|(field, interval)| (field.slot(), interval.small())).collect(),
            only_zero: game.statistic != Statistic::Remoteness && selection.narrowed().range(Field::Value).is_zero(),
            is_slow: space.dimension(0) > 6 && (has_images || selection.predicates().next().is_some()),
            selection,
            space,
            value,
            symmetric,
            classes,
        })
    }

    /// Whether the piles are interchangeable, and no test can tell their order.
    pub fn is_symmetric(&self) -> bool {
        self.symmetric
    }

    /// Whether outcomes are enough, as only P-positions are wanted.
    pub fn wants_only_zero(&self) -> bool {
        self.only_zero
    }

    /// The tests that need no value.
    #[inline]
    pub fn admits_position(&self, fields: &Fields) -> bool {
        self.ranges.iter().all(|(slot, range)| range.contains(fields[*slot] as u64))
    }

    /// The other tests.
    #[inline]
    pub fn admits_row(&self, fields: &Fields) -> Result<bool> {
        Ok(self.value.contains(fields[Field::Value.slot()] as u64)
            && self.selection.meets_predicate(fields)?
            && self.classes.as_ref().map_or(Ok(true), |symmetry| self.leads_its_class(symmetry, fields))?
            && self.selection.breaks_claim(fields)?)
    }

    /// Whether no lexicographically smaller image passes the filter too.
    fn leads_its_class(&self, symmetry: &Symmetry, fields: &Fields) -> Result<bool> {
        let piles = &fields[PILE_SLOTS..][..self.space.dimension(0)];
        if self.symmetric {
            return Ok(piles.is_sorted());
        }
        let (mut image, mut outcome) = (*fields, Ok(false));
        symmetry.any_image(piles, |arranged| {
            if arranged < piles {
                rearrange(&mut image, arranged, &self.space);
                outcome = if self.admits_position(&image) { self.selection.meets_predicate(&image) } else { Ok(false) };
            }
            !matches!(outcome, Ok(false))
        });
        outcome.map(|preceded| !preceded)
    }
}
