//! A quotient as plain data, to keep or to send.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::builder::Builder;
use super::game::HeapRules;
use super::monoid::{Element, IDENTITY, Monoid};
use super::quotient::Quotient;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{GROWING_HEAPS, QUOTIENT_HEAP, QUOTIENT_ORDER};
use crate::game::Game;
use crate::solve::period::{Period, Theorem};

/// Elements are numbers, and 0 is the identity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredQuotient {
    /// For each element, whether it is in the P-portion.
    pub losing: Vec<bool>,
    /// For each generator, its product with each element.
    pub products: Vec<Vec<Element>>,
    /// The image of each heap, from heap 0 on.
    pub images: Vec<Element>,
    /// The heaps that have no quotient of their own.
    pub open: Vec<u64>,
    /// The start and the length of a proved period.
    pub period: Option<(u64, u64)>,
}

impl From<&Quotient> for StoredQuotient {
    fn from(quotient: &Quotient) -> Self {
        let monoid = quotient.monoid();
        let products_of = |&generator: &Element| monoid.elements().map(|x| monoid.times(generator, x)).collect();
        Self {
            losing: monoid.elements().map(|x| monoid.loses(x)).collect(),
            products: monoid.generators().iter().map(products_of).collect(),
            images: quotient.images.clone(),
            open: quotient.open.clone(),
            period: quotient.period.map(|period| (period.start, period.length)),
        }
    }
}

impl StoredQuotient {
    /// Trusts nothing, and proves for all sums that this is a quotient of the game, which is in normal play.
    pub fn recheck(&self, game: &Game, control: &Control) -> Result<()> {
        if !game.is_one_heap() {
            return Err(malformed(&format!("`{game}` is not played on one heap")));
        }
        let (rules, theorem) = (HeapRules::new(game, control), Theorem::covering(game));
        Builder { game: &rules, theorem, most_order: u64::MAX, control }.verify(&self.restore()?)
    }

    /// Whether it covers more heaps than another quotient of the same game.
    pub fn reaches_beyond(&self, other: &Self) -> bool {
        (self.period.is_some(), self.images.len()) > (other.period.is_some(), other.images.len())
    }

    /// Makes sure that the data is a commutative monoid with images in it. Whether it is right for a
    /// game is for [`Self::recheck`] to say.
    pub fn restore(&self) -> Result<Quotient> {
        if !self.is_in_range() {
            return Err(malformed("a number in it is out of range"));
        }
        if !self.commutes() {
            return Err(malformed("its products do not commute"));
        }
        let times = |x: Element, generator: usize| Ok(self.products[generator][x as usize]);
        let (monoid, _) = Monoid::generate(IDENTITY, self.products.len(), times, |x| self.losing[x as usize])?;
        let quotient = Quotient {
            monoid: Arc::new(monoid),
            images: self.images.clone(),
            open: self.open.clone(),
            period: self.period.map(|(start, length)| Period { start, length, saltus: 0 }),
        };
        if Self::from(&quotient) != *self {
            return Err(malformed("its elements are out of order"));
        }
        if !quotient.monoid.generators().iter().all(|generator| self.images.contains(generator)) {
            return Err(malformed("a generator is the image of no heap"));
        }
        Ok(quotient)
    }

    fn is_in_range(&self) -> bool {
        let (order, heaps) = (self.losing.len(), self.images.len() as u64);
        let are_elements = |numbers: &[Element]| numbers.iter().all(|&number| (number as usize) < order);
        (1..=QUOTIENT_ORDER.most).contains(&(order as u64))
            && heaps <= QUOTIENT_HEAP.most + 1
            && self.products.len() as u64 <= GROWING_HEAPS.most.min(order as u64)
            && self.products.iter().all(|products| products.len() == order && are_elements(products))
            && are_elements(&self.images)
            && self.open.iter().all(|&heap| heap < heaps)
            && self.period.is_none_or(|(start, length)| length > 0 && start.saturating_add(length) <= heaps)
    }

    fn commutes(&self) -> bool {
        let commute = |g: &[Element], h: &[Element]| g.iter().zip(h).all(|(&gx, &hx)| h[gx as usize] == g[hx as usize]);
        self.products.iter().enumerate().all(|(index, g)| self.products[..index].iter().all(|h| commute(g, h)))
    }
}

fn malformed(fault: &str) -> Error {
    Error::new(ErrorKind::Damaged, format!("the misère quotient is malformed: {fault}"))
}
