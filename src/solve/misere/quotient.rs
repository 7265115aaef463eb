//! A partial misère quotient, and what it says about sums.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::monoid::{Element, Monoid};
use crate::base::error::{Error, Result};
use crate::base::nimber::Nimber;
use crate::solve::period::{Attempt, Period, Theorem};

/// The misère quotient of the heaps from 0 up to some heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quotient {
    pub(super) monoid: Arc<Monoid>,
    /// The image of each heap, from heap 0 on.
    pub(super) images: Vec<Element>,
    /// The heaps n that have no quotient of their own, as play leads from the heaps up to n to a higher one.
    pub(super) open: Vec<u64>,
    /// A proved period of the images. With one, this is the quotient of all heaps.
    pub(super) period: Option<Period>,
}

/// How large a quotient is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of elements.
    pub order: usize,
    /// The number of them in the P-portion.
    pub losing: usize,
}

/// The quotient of no heaps at all.
impl Default for Quotient {
    fn default() -> Self {
        Self { monoid: Arc::new(Monoid::trivial()), images: Vec::new(), open: Vec::new(), period: None }
    }
}

impl Quotient {
    /// The classes of sums.
    pub fn monoid(&self) -> &Monoid {
        &self.monoid
    }

    /// How many heaps, from heap 0, were added one by one.
    pub fn heaps(&self) -> u64 {
        self.images.len() as u64
    }

    /// The period that makes this the quotient of all heaps, if one is proved.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Whether every heap up to this one has an image.
    pub fn covers(&self, heap: u64) -> bool {
        heap < self.heaps() || self.period.is_some()
    }

    /// The image of a heap, if it has one.
    pub fn image(&self, heap: u64) -> Option<Element> {
        let heap = match self.period {
            Some(Period { start, length, .. }) if heap >= self.heaps() => start + (heap - start) % length,
            _ => heap,
        };
        self.images.get(usize::try_from(heap).ok()?).copied()
    }

    /// The same for a heap of any size.
    pub fn image_of_any(&self, heap: &BigUint) -> Option<Element> {
        match heap.to_u64() {
            Some(heap) => self.image(heap),
            None => self
                .period
                .and_then(|period| self.image(period.start + ((heap - period.start) % period.length).to_u64()?)),
        }
    }

    /// The images from heap 0 on, as a sequence in which to look for a period.
    pub fn sequence(&self) -> Vec<Nimber> {
        self.images.iter().map(|&image| image.into()).collect()
    }

    /// Looks for a period that the theorem proves. Without one, returns how many heaps a proof needs at least.
    ///
    /// The theorems of normal play carry over with their bounds. Past the bound, the options of a heap
    /// have the same images as those of the heap one period before, so it fits that heap's image, and
    /// the quotient stays as it is.
    pub(super) fn try_period(&mut self, theorem: Theorem) -> Option<u64> {
        match theorem.attempt(&self.sequence()) {
            Attempt::Proved(period) => {
                self.period = Some(period);
                None
            }
            Attempt::Needs(heaps) => Some(heaps),
        }
    }

    /// The quotient of the heaps up to `last`, with generators in the order of the heaps.
    pub fn up_to(&self, last: u64) -> Result<Self> {
        if self.period.is_some() && last >= self.heaps() - 1 {
            return Ok(self.clone());
        }
        if last >= self.heaps() || self.open.contains(&last) {
            return Err(no_quotient(last));
        }
        let (monoid, images) = self.monoid.reduced_to(&self.images[..=last as usize])?;
        let open = self.open.iter().copied().filter(|&heap| heap < last).collect();
        Ok(Self { monoid: Arc::new(monoid), images, open, period: None })
    }

    /// For each heap that was added, the size of the quotient up to it, if there is one.
    pub fn sizes(&self) -> Result<Vec<Option<Size>>> {
        let (monoid, images) = self.monoid.generated_by(&self.images)?;
        let size_of_first = |order: usize| {
            let leaders = monoid.leaders(order);
            let classes = || (0..order as Element).filter(|&x| leaders[x as usize] == x);
            Size { order: classes().count(), losing: classes().filter(|&x| monoid.loses(x)).count() }
        };
        // Each generator is the first element that those before it do not give.
        let mut later = monoid.generators().iter().copied().peekable();
        let mut size = size_of_first(1);
        let mut sizes = Vec::new();
        for image in images {
            if later.next_if_eq(&image).is_some() {
                size = size_of_first(later.peek().map_or(monoid.order(), |&next| next as usize));
            }
            sizes.push(Some(size));
        }
        self.open.iter().for_each(|&heap| sizes[heap as usize] = None);
        Ok(sizes)
    }

    /// For each generator, the least heap that has it as its image.
    pub fn generating_heaps(&self) -> Vec<u64> {
        let heap_of = |generator| self.images.iter().take_while(|&image| image != generator).count() as u64;
        self.monoid.generators().iter().map(heap_of).collect()
    }

    /// A sum of few tokens beside which `x` and `y` have different outcomes. There is one unless they are equal.
    pub fn witness(&self, x: Element, y: Element) -> Option<Vec<u64>> {
        let (monoid, heaps) = (self.monoid(), self.generating_heaps());
        let tells_apart = |&z: &Element| monoid.loses(monoid.times(x, z)) != monoid.loses(monoid.times(y, z));
        let sum_for = |z| monoid.word(z).into_iter().map(|letter| heaps[letter]).collect::<Vec<u64>>();
        monoid.elements().filter(tells_apart).map(sum_for).min_by_key(|sum| (sum.iter().sum::<u64>(), sum.len()))
    }
}

/// The refusal of a bound that play does not keep to.
pub(super) fn no_quotient(last: u64) -> Error {
    Error::input(format!("the heaps up to {last} have no misère quotient, as play leads from them to a higher heap"))
}
