//! The P-positions of NIM(a,b) that a filter selects, past the table.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};
use rand_chacha::ChaCha12Rng;

use super::kernel::{Kernel, Measure};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::random::{below, pick};
use crate::base::report::Source;
use crate::select::computed::Outside;
use crate::select::criteria::Criteria;
use crate::select::interval::Interval;
use crate::select::matches::{Cursor, Groups, Listed, Matches, Request};
use crate::select::selection::Selection;
use crate::select::tally::Tally;
use crate::space::Space;
use crate::space::field::{Field, Fields, NO_FIELDS};
use crate::space::position::Position;

/// The numbers from `first` up to `end`.
fn indices(first: BigUint, end: BigUint) -> impl Iterator<Item = BigUint> {
    std::iter::successors(Some(first), |n| Some(n + 1u8)).take_while(move |n| *n < end)
}

/// The indices n at which (x_n, y_n), and at which (y_n, x_n), lie within the bounds.
#[derive(Clone)]
pub(super) struct Pairs {
    kernel: Kernel,
    space: Arc<dyn Space>,
    spans: [std::ops::Range<BigUint>; 2],
    selection: Arc<Selection>,
    criteria: Arc<Criteria>,
    control: Control,
}

impl Pairs {
    pub fn new(kernel: Kernel, request: Request) -> Result<Self> {
        let mut selection = request.selection;
        // Every field grows with n, so its bounds cut off an interval of indices.
        let count_to = |measure, bound: &BigInt| -> Result<BigUint> {
            let last = bound.to_biguint().map(|bound| kernel.last(measure, &bound)).transpose()?.flatten();
            Ok(last.map_or(BigUint::ZERO, |pair| pair.n + 1u8))
        };
        let span = |mirrored: usize| -> Result<std::ops::Range<BigUint>> {
            let (mut first, mut ends) = (BigUint::ZERO, Vec::new());
            for (field, interval) in &selection.narrowed().intervals {
                let measure = match *field {
                    Field::Value => continue,
                    Field::Total => Measure::Total,
                    Field::Pile(pile) if pile == mirrored => Measure::Smaller,
                    _ => Measure::Larger,
                };
                first = first.max(count_to(measure, &(&interval.low - 1))?);
                ends.extend(interval.high.as_ref().map(|high| count_to(measure, high)).transpose()?);
            }
            Ok(first.clone()..ends.into_iter().min().unwrap_or_default().max(first))
        };
        let mut spans = [span(0)?, span(1)?];
        // Where no condition names a pile, the first of each class is the pair itself, and never its mirror image.
        if selection.classes && Criteria::new(request.board, selection.clone())?.is_symmetric() {
            spans[1] = BigUint::ZERO..BigUint::ZERO;
            Arc::make_mut(&mut selection).classes = false;
        }
        request.report.used(Source::Formula);
        let (space, criteria) =
            (request.board.space().clone(), Arc::new(Criteria::new(request.board, selection.clone())?));
        Ok(Self { kernel, space, spans, selection, criteria, control: request.control.clone() })
    }

    fn fields(&self, piles: &[BigUint; 2]) -> Result<Fields> {
        self.space.fields_of(&Position::Piles(piles.to_vec()))
    }

    fn cursor(&self, rows: impl Iterator<Item = Result<[BigUint; 2]>> + Send + 'static) -> Box<dyn Cursor> {
        let with_value = |piles: [BigUint; 2]| (Position::Piles(piles.into()), BigUint::ZERO);
        Listed::boxed(self.space.clone(), rows.map(move |piles| piles.map(with_value)))
    }

    /// Whether every pair in the spans is a row.
    fn is_plain(&self) -> bool {
        let Selection { intervals, predicate, classes, .. } = &*self.selection;
        predicate.is_none()
            && !classes
            && intervals.iter().all(|(field, interval)| *field == Field::Value || interval.holes.is_empty())
    }

    /// The number of pairs in the spans below index `n`, counting one with equal piles twice.
    fn slots_below(&self, n: &BigUint) -> BigUint {
        self.spans.iter().map(|span| n.clamp(&span.start, &span.end) - &span.start).sum()
    }

    fn end(&self) -> BigUint {
        (&self.spans[0].end).max(&self.spans[1].end).clone()
    }

    /// The pair at index `n`, or its mirror image, if that is a row.
    fn row_at(&self, n: &BigUint, mirrored: usize) -> Result<Option<[BigUint; 2]>> {
        self.control.check()?;
        if !self.spans[mirrored].contains(n) {
            return Ok(None);
        }
        let pair = self.kernel.pair(n)?;
        if mirrored == 1 && pair.x == pair.y {
            return Ok(None);
        }
        let piles = if mirrored == 1 { [pair.y, pair.x] } else { [pair.x, pair.y] };
        let admitted = match self.fields(&piles) {
            Ok(fields) => {
                self.criteria.admits_position(&fields)
                    && self.criteria.admits_row(&fields, &Outside::of(&self.control))?
            }
            Err(error) if self.selection.predicate.is_some() => return Err(error),
            Err(_) => {
                let allows =
                    |(field, interval): &(Field, Interval)| interval.contains(&field_of(&piles, *field).into());
                self.selection.intervals.iter().all(allows)
                    && !(self.selection.classes && mirrored == 1 && self.row_at(n, 0)?.is_some())
            }
        };
        Ok(admitted.then_some(piles))
    }

    /// The rows from index `first` on.
    fn rows_from(&self, first: BigUint) -> impl Iterator<Item = Result<[BigUint; 2]>> + use<> {
        let mut spans = self.spans.clone();
        spans.sort_by(|a, b| a.start.cmp(&b.start));
        let [early, late] = spans;
        let later = indices(late.start.max(early.end.clone()).max(first.clone()), late.end);
        let pairs = self.clone();
        let slots = indices(early.start.max(first), early.end).chain(later).flat_map(|n| [(n.clone(), 0), (n, 1)]);
        slots.filter_map(move |(n, mirrored)| pairs.row_at(&n, mirrored).transpose())
    }

    /// The number of rows below index `n`, if the selection is plain. Only the first two pairs can have equal piles.
    fn rows_below(&self, n: &BigUint) -> Result<BigUint> {
        let mut count = self.slots_below(n);
        for early in indices(BigUint::ZERO, n.min(&2u8.into()).clone()).filter(|early| self.spans[1].contains(early)) {
            count -= u8::from(self.row_at(&early, 1)?.is_none());
        }
        Ok(count)
    }
}

fn field_of(piles: &[BigUint; 2], field: Field) -> BigUint {
    match field {
        Field::Pile(pile) => piles[pile].clone(),
        Field::Max => (&piles[0]).max(&piles[1]).clone(),
        Field::Total => &piles[0] + &piles[1],
        _ => BigUint::ZERO,
    }
}

impl Matches for Pairs {
    fn rows(&self, mut skip: BigUint) -> Result<Box<dyn Cursor>> {
        let mut first = BigUint::ZERO;
        if self.is_plain() && !skip.is_zero() {
            // The last index with no more than `skip` rows before it, found a bit at a time.
            for bit in (0..self.end().bits()).rev() {
                let further = &first + (BigUint::one() << bit);
                if self.rows_below(&further)? <= skip {
                    first = further;
                }
            }
            skip -= self.rows_below(&first)?;
        }
        // What is left to skip is passed over one row at a time.
        let visited = skip.clone().min(self.slots_below(&self.end()));
        limits::SCAN
            .check(visited)
            .map_err(|error| error.with_help("start further on with a lower bound, rather than with `skip`"))?;
        let mut left = 0..skip.to_u64().unwrap_or(u64::MAX);
        Ok(self.cursor(self.rows_from(first).skip_while(move |row| row.is_ok() && left.next().is_some())))
    }

    fn tally(&self, by: &[Field]) -> Result<Groups> {
        let total = self.rows_below(&self.end())?;
        if self.is_plain() && by.iter().all(|field| *field == Field::Value) {
            return Ok(Groups::from_iter((!total.is_zero()).then(|| (vec![0; by.len()], total))));
        }
        let (total, mut tally) = (limits::SCAN.check(total)?, Tally::new(by));
        for (piles, done) in self.rows_from(BigUint::ZERO).zip(0..) {
            self.control.tick("scanning", done, total)?;
            tally.add(&if by.is_empty() { piles.map(|_| NO_FIELDS) } else { self.fields(&piles?) }?, 1)?;
        }
        tally.finish()
    }

    fn sample(&self, size: u64, mut random: ChaCha12Rng) -> Result<Box<dyn Cursor>> {
        let size = if self.rows_from(BigUint::ZERO).next().transpose()?.is_some() { size } else { 0 };
        let (pairs, sizes) = (self.clone(), self.spans.clone().map(|span| span.end - span.start));
        let mut draw = move || loop {
            let (mirrored, place) = pick(&sizes, below(&(&sizes[0] + &sizes[1]), &mut random));
            if let Some(piles) = pairs.row_at(&(place + &pairs.spans[mirrored].start), mirrored)? {
                return Ok(piles);
            }
        };
        Ok(self.cursor((0..size).map(move |_| draw())))
    }
}
