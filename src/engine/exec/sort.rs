//! `order by`.

use std::cmp::Ordering;

use num_traits::ToPrimitive;

use crate::base::batch::{Batch, BatchRow};
use crate::base::cell::Cell;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::machine::require_memory;
use crate::engine::result::rows::Stream;
use crate::syntax::ast::Sorting;

/// An order of rows, and the page of them that is wanted.
pub struct Sort<'a> {
    /// The places of the columns to sort by, each with whether it descends.
    pub keys: Vec<(usize, bool)>,
    pub typed: &'a Sorting<'a>,
}

impl Sort<'_> {
    /// Reads every row of so many columns, keeping only those that can still be on the page. Rows that tie stay in their order.
    pub fn apply(&self, mut stream: Stream, columns: usize, control: &Control) -> Result<Stream> {
        const LOOKED_AT: usize = 1 << 16;
        let skip = self.typed.skip.to_usize().unwrap_or(usize::MAX);
        let kept =
            self.typed.limit.map_or(usize::MAX, |limit| skip.saturating_add(limit.try_into().unwrap_or(usize::MAX)));
        let (mut rows, mut next_look) = (Batch::new(columns), LOOKED_AT);
        while stream(&mut rows)? {
            control.check()?;
            if rows.len() == next_look {
                if kept < rows.len() / 2 {
                    let mut first = Batch::new(columns);
                    self.order(&rows, kept)
                        .into_iter()
                        .flat_map(|row| rows.row(row).cells())
                        .fold(&mut first, Batch::push);
                    rows = first;
                }
                next_look = LOOKED_AT.max(2 * rows.len());
                let bytes = 2 * (rows.len() * (16 + 16 * columns) + rows.long_bytes());
                require_memory(bytes as f64, || "sorting these rows".into())
                    .map_err(|error| error.with_help("add `limit N`"))?;
            }
        }
        let mut order = self.order(&rows, kept).into_iter().skip(skip);
        Ok(Box::new(move |batch| Ok(order.next().map(|row| rows.row(row).cells().fold(batch, Batch::push)).is_some())))
    }

    /// The places of the first `kept` rows in sorted order.
    fn order(&self, rows: &Batch, kept: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..rows.len()).collect();
        order.sort_by(|&a, &b| self.compare(rows.row(a), rows.row(b)));
        order.truncate(kept);
        order
    }

    fn compare(&self, a: BatchRow, b: BatchRow) -> Ordering {
        let by_key = |&(place, descending): &(usize, bool)| {
            let (a, b) = (a.cell(place), b.cell(place));
            // An empty cell is last in either direction.
            if descending && a != Cell::Empty && b != Cell::Empty { b.order(a) } else { a.order(b) }
        };
        self.keys.iter().map(by_key).find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
    }
}
