//! The values of the heaps so far, and searches among their splits.

use num_traits::{AsPrimitive, PrimInt};

use crate::game::code::Code;

/// The splits compared at once.
const LANES: usize = 128;

/// A type that holds values.
pub trait Narrow: PrimInt + AsPrimitive<usize> {
    fn cut(value: usize) -> Self;
}

impl<T: PrimInt + AsPrimitive<usize>> Narrow for T
where
    usize: AsPrimitive<T>,
{
    #[inline(always)]
    fn cut(value: usize) -> Self {
        value.as_()
    }
}

pub struct Sequence<T> {
    pub forward: Vec<T>,
    /// The same from the end backwards, so that both parts of a split are read upwards.
    backward: Vec<T>,
}

/// Where a search found its value: in a split after taking so many, whose smaller part is `from` or a little more.
#[derive(Clone, Copy)]
pub struct Found {
    pub taken: usize,
    pub from: usize,
}

impl<T: Narrow> Sequence<T> {
    pub fn new(values: impl Iterator<Item = usize>) -> Self {
        let mut sequence = Self { forward: Vec::new(), backward: Vec::new() };
        values.for_each(|value| sequence.push(value));
        sequence
    }

    pub fn values(&self) -> impl Iterator<Item = usize> {
        self.forward.iter().map(|value| value.as_())
    }

    #[inline(always)]
    pub fn push(&mut self, value: usize) {
        if self.forward.len() == self.backward.len() {
            self.backward.splice(..0, vec![T::zero(); self.forward.len() / 2 + 1024]);
        }
        self.forward.push(T::cut(value));
        let place = self.backward.len() - self.forward.len();
        self.backward[place] = T::cut(value);
    }

    /// The values of the first splits of `left` tokens, if there are that many.
    #[inline(always)]
    pub fn first_splits(&self, code: &Code, left: usize) -> Option<[T; LANES]> {
        if code.smaller_heap(left as u64) < LANES as u64 {
            return None;
        }
        let (small, large) = (&self.forward[1..][..LANES], &self.backward[self.backward.len() - left..][..LANES]);
        let mut splits = [T::zero(); LANES];
        for ((split, &small), &large) in splits.iter_mut().zip(small).zip(large) {
            *split = small ^ large;
        }
        Some(splits)
    }

    /// Marks the value of every split of `heap`.
    pub fn exclude_splits(&self, code: &Code, takes: &[usize], heap: usize, excluded: &mut [bool]) {
        for left in takes.iter().filter_map(|&taken| heap.checked_sub(taken)) {
            let small = self.forward.iter().skip(1).take(code.smaller_heap(left as u64) as usize);
            small.zip(&self.backward[self.backward.len() - left..]).for_each(|(&a, &b)| excluded[(a ^ b).as_()] = true);
        }
    }

    /// Seeks a split of `heap` with this value, from the most uneven on.
    #[inline(always)]
    pub fn find_split(&self, code: &Code, takes: &[usize], heap: usize, value: usize) -> Option<Found> {
        let value = T::cut(value);
        let hit =
            |small: &[T], large: &[T]| small.iter().zip(large).fold(false, |hit, (&a, &b)| hit | (a ^ b == value));
        let mut done = 0;
        loop {
            let mut more = false;
            for &taken in takes {
                let left = heap.saturating_sub(taken);
                let splits = code.smaller_heap(left as u64) as usize;
                if done >= splits {
                    continue;
                }
                let (small, large) = (&self.forward[1 + done..], &self.backward[self.backward.len() - left + done..]);
                more = true;
                let found = match splits - done {
                    LANES.. => hit(&small[..LANES], &large[..LANES]),
                    rest => hit(&small[..rest], large),
                };
                if found {
                    return Some(Found { taken, from: 1 + done });
                }
            }
            if !more {
                return None;
            }
            done += LANES;
        }
    }
}

/// A sequence in the narrowest type that holds its values.
pub enum Values {
    Bytes(Sequence<u8>),
    Pairs(Sequence<u16>),
    Words(Sequence<u32>),
}

/// Evaluates an expression with the sequence inside some [`Values`], whatever its type.
macro_rules! with_sequence {
    ($values:expr, $sequence:ident => $expression:expr) => {
        match $values {
            Values::Bytes($sequence) => $expression,
            Values::Pairs($sequence) => $expression,
            Values::Words($sequence) => $expression,
        }
    };
}

pub(super) use with_sequence;

impl Values {
    pub fn new() -> Self {
        Self::Bytes(Sequence::new(std::iter::empty()))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        with_sequence!(self, sequence => sequence.forward.len())
    }

    #[inline(always)]
    pub fn get(&self, heap: usize) -> usize {
        with_sequence!(self, sequence => sequence.forward[heap] as usize)
    }

    #[inline(always)]
    pub fn push(&mut self, value: usize) {
        match self {
            Self::Bytes(sequence) if value <= u8::MAX.into() => sequence.push(value),
            Self::Pairs(sequence) if value <= u16::MAX.into() => sequence.push(value),
            Self::Words(sequence) => sequence.push(value),
            _ => self.widen_for(value),
        }
    }

    #[cold]
    fn widen_for(&mut self, value: usize) {
        *self = with_sequence!(&*self, sequence => {
            let values = sequence.values().chain([value]);
            if value <= u16::MAX.into() { Self::Pairs(Sequence::new(values)) } else { Self::Words(Sequence::new(values)) }
        });
    }

    /// Forgets the heaps from `len` on.
    pub fn truncate(&mut self, len: usize) {
        with_sequence!(self, sequence => sequence.forward.truncate(len));
    }
}
