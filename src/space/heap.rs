//! One heap. Several may stand side by side, and their values add up as nimbers.

use super::bounds::Bounds;
use super::field::{Field, Fields, clamped};
use super::notation::{Notation, Style};
use super::order::{Identity, Order};
use super::position::Position;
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

    fn size(&self, level: u64) -> Result<u64> {
        limits::TABLE.check(level.saturating_add(1))
    }

    fn order(&self, _: u64) -> Result<Box<dyn Order>> {
        Ok(Box::new(Identity))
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

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        bounds.upper(Field::Heap)
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        Ok(Box::new(PileBounds::new(&[Field::Heap], Some(vec![1]), bounds).region(self, bounds, top)?))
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
}
