//! The sparse-space method, a heap at a time.

use std::cell::Cell;

use super::mask::Mask;
use super::sequence::{Found, Narrow, Sequence, Values, with_sequence};
use crate::base::nimber::Nimber;
use crate::base::simd::vectorised;
use crate::game::code::{CLEARS, Code, SHRINKS, SPLITS};

/// The values of a take-and-break game from heap 0 on, ready to give the next.
pub struct Heaps {
    pub(super) values: Values,
    pub(super) classes: Classes,
}

/// All that does not depend on the width of the values.
pub(super) struct Classes {
    pub code: Code,
    /// The takes that may leave one heap, and two.
    pub shrinks: Vec<usize>,
    pub splits: Vec<usize>,
    /// How often each value has occurred at even and at odd heaps. The length is a power of two.
    pub counts: Vec<[i64; 2]>,
    /// A good mask, if there is one. Without it every value is rare.
    pub mask: Option<Mask>,
    /// The rare values and the common ones, in order, at even and at odd heaps.
    pub by_class: [[Vec<usize>; 2]; 2],
    /// The rare heaps with their values, under a good mask.
    pub rare: Vec<(usize, usize)>,
    excluded: Vec<bool>,
    /// For the last few numbers of tokens left, the values of their splits with a rare part. Each take meets them again.
    recent: Vec<(Option<usize>, Vec<bool>)>,
    /// The heap at which to choose the mask again. At 0, all that follows from the mask is out of date.
    review: usize,
    /// The work that the budget has yet to hear of.
    work: Cell<u64>,
}

impl Heaps {
    /// Starts with no heap. Some move of `code` splits.
    pub fn new(code: &Code) -> Self {
        let classes = Classes {
            shrinks: code.takes(SHRINKS).collect(),
            splits: code.takes(SPLITS).collect(),
            code: code.clone(),
            counts: vec![[0; 2]],
            mask: None,
            by_class: Default::default(),
            rare: Vec::new(),
            excluded: Vec::new(),
            recent: Vec::new(),
            review: 0,
            work: Cell::new(0),
        };
        Self { values: Values::new(), classes }
    }

    /// The least value that no option of the next heap has, and that `also` does not exclude.
    pub fn mex_with(&mut self, also: impl Fn(Nimber) -> bool) -> Nimber {
        let Self { values, classes } = self;
        if values.len() >= classes.review {
            with_sequence!(&*values, sequence => classes.choose_mask(sequence));
        }
        let mut mex = vectorised(
            #[inline(always)]
            || with_sequence!(&*values, sequence => classes.mex(sequence, &also)),
        );
        // No option under the code has a value past those counted.
        while mex >= classes.counts.len() && also(mex as Nimber) {
            mex += 1;
        }
        mex as Nimber
    }

    /// The work since it was last taken.
    pub(super) fn work(&self) -> u64 {
        self.classes.work.get()
    }

    pub(super) fn take_work(&mut self) -> u64 {
        self.classes.work.take()
    }

    /// Gives the next heap its value.
    pub fn push(&mut self, value: Nimber) {
        let (heap, value, classes) = (self.values.len(), value as usize, &mut self.classes);
        self.values.push(value);
        if value >= classes.counts.len() {
            classes.counts.resize((value + 1).next_power_of_two(), [0; 2]);
            classes.review = 0;
        }
        classes.counts[value][heap % 2] += 1;
        if heap >= classes.review {
            classes.review = 0;
        } else if classes.mask.is_some_and(|mask| !mask.is_common(heap, value)) {
            classes.rare.push((heap, value));
        }
    }

    /// The mask, if there is a good one and the list of rare heaps is up to date.
    pub(super) fn current_mask(&self) -> Option<Mask> {
        self.classes.mask.filter(|_| self.classes.review > 0)
    }

    /// Seeks a split of `heap` with this value.
    #[inline(always)]
    pub(super) fn find_split(&self, heap: usize, value: usize) -> Option<Found> {
        with_sequence!(&self.values, sequence => self.classes.find_split(sequence, heap, value))
    }
}

impl Classes {
    #[inline(always)]
    pub(super) fn count(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    #[inline(always)]
    fn find_split<T: Narrow>(&self, sequence: &Sequence<T>, heap: usize, value: usize) -> Option<Found> {
        let found = sequence.find_split(&self.code, &self.splits, heap, value);
        // About 32 bytes of splits are compared in a unit of work.
        self.count(8 + self.splits.len() * found.map_or(heap / 2, |found| found.from) * size_of::<T>() / 32);
        found
    }

    fn choose_mask<T: Narrow>(&mut self, sequence: &Sequence<T>) {
        let (heaps, mask) = (sequence.forward.len(), Mask::choose(&self.counts, &self.splits));
        let is_common = |heap: usize, value: usize| mask.is_some_and(|mask| mask.is_common(heap, value));
        let class = |heap, common| (0..self.counts.len()).filter(|&value| is_common(heap, value) == common).collect();
        self.by_class = [0, 1].map(|heap| [class(heap, false), class(heap, true)]);
        self.rare.clear();
        if mask.is_some() {
            self.rare.extend(sequence.values().enumerate().skip(1).filter(|&(heap, value)| !is_common(heap, value)));
        }
        self.excluded = vec![false; self.counts.len()];
        let span = self.splits[self.splits.len() - 1] - self.splits[0] + 1;
        self.recent = vec![(None, self.excluded.clone()); if mask.is_some() { span.next_power_of_two() } else { 0 }];
        self.mask = mask;
        self.review = heaps + heaps / 2 + 64;
    }

    /// Excludes the values of the splits of `left` tokens that have a rare part.
    #[inline(always)]
    fn exclude_rare_splits<T: Narrow>(&mut self, known: &[T], left: usize) {
        let (all, slot) = (self.excluded.len() - 1, left & (self.recent.len() - 1));
        let (tokens, splits) = &mut self.recent[slot];
        let splits = &mut splits[..=all];
        if tokens.replace(left) != Some(left) {
            splits.fill(false);
            *self.work.get_mut() += self.rare.len() as u64;
            let split = |(part, value): (usize, usize)| (value ^ known[left - part].as_()) & all;
            // Reading several parts before marking any keeps the reads from waiting on the marks.
            let is_far = self.rare.last().is_some_and(|(last, _)| 2 * last < left);
            let (groups, rest) = if is_far { self.rare.as_chunks::<8>() } else { (&[][..], &self.rare[..]) };
            for group in groups {
                let mut values = [0; 8];
                values.iter_mut().zip(group).for_each(|(value, &rare)| *value = split(rare));
                values.iter().for_each(|&value| splits[value] = true);
            }
            let is_part = |part: usize| part < left && !(self.code.unequal && 2 * part == left);
            rest.iter().filter(|(part, _)| is_part(*part)).for_each(|&rare| splits[split(rare)] = true);
        }
        self.excluded.iter_mut().zip(splits).for_each(|(excluded, split)| *excluded |= *split);
    }

    /// The mex of the next heap, or the number of values counted if all of those are excluded.
    #[inline(always)]
    fn mex<T: Narrow>(&mut self, sequence: &Sequence<T>, also: &impl Fn(Nimber) -> bool) -> usize {
        let (known, heap) = (&sequence.forward[..], sequence.forward.len());
        self.excluded.iter_mut().zip(0..).for_each(|(excluded, value)| *excluded = also(value));
        self.excluded[0] |= self.code.digits.get(heap).is_some_and(|digit| digit & CLEARS != 0);
        for taken in self.shrinks.iter().filter(|&&taken| taken < heap) {
            self.excluded[known[heap - taken].as_()] = true;
        }
        if self.mask.is_some() {
            for index in 0..self.splits.partition_point(|&taken| taken <= heap) {
                self.exclude_rare_splits(known, heap - self.splits[index]);
            }
        }
        let (excluded, [rare, common]) = (&self.excluded[..], &self.by_class[heap % 2]);
        self.count(40 + excluded.len());
        let candidate = common.iter().copied().find(|&value| !excluded[value]).unwrap_or(excluded.len());
        // The first splits are worked out once, and hold most of the rare values.
        let first = sequence.first_splits(&self.code, heap.saturating_sub(self.splits[0]));
        let mut sought = 0;
        for &value in rare.iter().take_while(|&&value| value < candidate) {
            // Where values are large, seeking each soon costs more than one plain pass.
            if sought > 8 * heap {
                self.count(self.splits.len() * heap / 2);
                sequence.exclude_splits(&self.code, &self.splits, heap, &mut self.excluded);
                return self.excluded.iter().take_while(|&&excluded| excluded).count();
            }
            let is_among = |first: &[T]| first.iter().fold(false, |hit, &split| hit | (split == T::cut(value)));
            if excluded[value] | first.as_ref().is_some_and(|first| is_among(first)) {
                continue;
            }
            match self.find_split(sequence, heap, value) {
                Some(found) => sought += found.from,
                None => return value,
            }
        }
        candidate
    }
}
