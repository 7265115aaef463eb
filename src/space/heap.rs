//! One heap. Several may stand side by side, and their values add up as nimbers.

use super::Ranked;
use super::bounds::Bounds;
use super::field::{Field, Fields, clamped};
use super::notation::{Notation, Style};
use super::order::{Identity, Order};
use super::position::Position;
use super::sketch::{Hints, Sketch};
use super::tuple_bounds::PileBounds;
use super::walk::Region;
use super::{Space, joined};
use crate::base::batch::Batch;
use crate::base::error::Result;
use crate::base::limits;

/// One heap, which is its own rank.
#[derive(Clone, Copy, Debug)]
pub struct Heap;

impl Space for Heap {
    fn level_field(&self) -> Field {
        Field::Heap
    }

    fn level(&self, position: &[u64]) -> u64 {
        position.iter().copied().max().unwrap_or(0)
    }

    fn dimension(&self, _: u64) -> usize {
        1
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::Heap, Field::Value]
    }

    fn field_n(&self) -> Option<Field> {
        Some(Field::Heap)
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        fields[Field::Heap.slot()] = clamped(position[0]);
    }

    fn style(&self) -> Style {
        Style::Heaps
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        notation.some_piles().map(Position::Piles)
    }

    fn parts(&self, position: &Position) -> Vec<Position> {
        position.piles().iter().map(|heap| Position::Piles(vec![heap.clone()])).collect()
    }

    fn write_parts(&self, parts: &[Position]) -> String {
        joined(parts, " ")
    }

    fn columns(&self) -> Vec<String> {
        vec![Field::Heap.to_string()]
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        match position.piles() {
            [heap] => batch.big(heap),
            _ => batch.word(&position.to_string()),
        };
    }

    fn push_coordinates(&self, position: &[u64], batch: &mut Batch) {
        batch.number(position[0]);
    }

    fn ranked(&self) -> Option<&dyn Ranked> {
        Some(self)
    }

    fn piles(&self) -> Option<usize> {
        Some(1)
    }

    fn sketch(&self, position: &Position) -> Result<Sketch> {
        Ok(Sketch::of_piles(position, |_| "heap".into()))
    }

    fn hints(&self) -> Hints {
        Hints { starts: vec!["13".into()], two_way_table: "heap<=83 by 12*(heap/12), heap%12", census: None }
    }

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        bounds.upper(Field::Heap)
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        Ok(Box::new(PileBounds::new(&[Field::Heap], Some(vec![1]), bounds).region(self, bounds, top)?))
    }
}

impl Ranked for Heap {
    fn size(&self, level: u64) -> Result<u64> {
        limits::TABLE.check(level.saturating_add(1))
    }

    fn order(&self, _: u64) -> Result<Box<dyn Order>> {
        Ok(Box::new(Identity))
    }

    /// The table of one heap is never more work than a search.
    fn reach(&self, _: &[u64]) -> f64 {
        f64::INFINITY
    }
}
