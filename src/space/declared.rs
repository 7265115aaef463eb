//! A heap or piles, with the names that a definition gave them.

use std::sync::Arc;

use super::Ranked;
use super::Space;
use super::bounds::Bounds;
use super::field::{Field, Fields, clamped};
use super::notation::{Notation, Style};
use super::order::Order;
use super::position::Position;
use super::sketch::{Hints, Sketch};
use super::symmetry::Symmetry;
use super::walk::Region;
use crate::base::batch::Batch;
use crate::base::error::Result;

/// Another space in all but the names of its fields.
#[derive(Debug)]
pub struct Declared {
    inner: Arc<dyn Space>,
    /// The name of each pile.
    names: Vec<String>,
    /// Whether the names go to the piles in ascending order, rather than as they are typed.
    sorted: bool,
}

impl Declared {
    /// Gives the piles of `inner`, or its one heap, these names in order.
    pub fn over(inner: Arc<dyn Space>, names: Vec<String>) -> Arc<dyn Space> {
        let sorted = matches!(inner.symmetry(), Symmetry::All);
        Arc::new(Self { inner, names, sorted })
    }

    /// Says what bounds on the sorted piles mean for the piles as typed.
    fn widened(&self, bounds: &Bounds) -> Bounds {
        let mut widened = bounds.clone();
        if self.sorted {
            let (smallest, largest) = (Field::Ascending(0), Field::Ascending(self.names.len() - 1));
            widened.restrict(Field::Max, bounds.low(largest), bounds.upper(largest));
            (0..self.names.len()).for_each(|pile| widened.restrict(Field::Pile(pile), bounds.low(smallest), None));
        }
        widened
    }
}

impl Space for Declared {
    fn declared_fields(&self) -> Vec<(String, Field)> {
        let own_fields = self.inner.fields();
        let field = |pile: usize| if self.sorted { Field::Ascending(pile) } else { own_fields[pile] };
        let named = self.names.iter().enumerate().map(|(pile, name)| (name.clone(), field(pile)));
        named.filter(|(name, field)| *name != field.to_string()).collect()
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        self.inner.measure(position, fields);
        if self.sorted {
            let ascending = &mut fields[Field::Ascending(0).slot()..][..position.len()];
            ascending.iter_mut().zip(position).for_each(|(field, &pile)| *field = clamped(pile));
            ascending.sort_unstable();
        }
    }

    fn level_field(&self) -> Field {
        self.inner.level_field()
    }

    fn level(&self, position: &[u64]) -> u64 {
        self.inner.level(position)
    }

    fn first_level(&self) -> u64 {
        self.inner.first_level()
    }

    fn dimension(&self, level: u64) -> usize {
        self.inner.dimension(level)
    }

    fn symmetry(&self) -> Symmetry {
        self.inner.symmetry()
    }

    fn canonical(&self, position: &mut Vec<u64>) {
        self.inner.canonical(position);
    }

    fn fields(&self) -> Vec<Field> {
        self.inner.fields()
    }

    fn field_n(&self) -> Option<Field> {
        self.inner.field_n()
    }

    fn style(&self) -> Style {
        self.inner.style()
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        self.inner.read(notation)
    }

    fn parts(&self, position: &Position) -> Vec<Position> {
        self.inner.parts(position)
    }

    fn contains(&self, position: &[u64]) -> bool {
        self.inner.contains(position)
    }

    fn write_parts(&self, parts: &[Position]) -> String {
        self.inner.write_parts(parts)
    }

    fn columns(&self) -> Vec<String> {
        self.inner.columns()
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        self.inner.push_row(position, batch);
    }

    fn push_coordinates(&self, position: &[u64], batch: &mut Batch) {
        self.inner.push_coordinates(position, batch);
    }

    fn ranked(&self) -> Option<&dyn Ranked> {
        Some(self)
    }

    fn piles(&self) -> Option<usize> {
        self.inner.piles()
    }

    fn hints(&self) -> Hints {
        self.inner.hints()
    }

    fn sketch(&self, position: &Position) -> Result<Sketch> {
        self.inner.sketch(position)
    }

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        self.inner.top_level(&self.widened(bounds))
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        self.inner.region(&self.widened(bounds), top)
    }
}

impl Ranked for Declared {
    fn size(&self, level: u64) -> Result<u64> {
        self.inner.size(level)
    }

    fn order(&self, level: u64) -> Result<Box<dyn Order>> {
        self.inner.order(level)
    }

    fn complete_level(&self, size: u64) -> Option<u64> {
        self.inner.complete_level(size)
    }
}
