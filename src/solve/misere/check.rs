//! Proving, a heap at a time, that a monoid gives the right outcome of every sum.
//!
//! By induction on play the outcomes are right exactly when no move joins two sums that are called
//! losing, and every sum that is called winning, other than the empty one, has a move to a losing one.
//! The first is a matter of single heaps. For the second, call a sum X *stuck* beside an element y if
//! yX is called winning although no move within X wins. It is enough to know the images of the stuck
//! sums beside each y, and these follow from heap to heap in about order² steps.

use std::sync::Arc;

use super::bits::Bits;
use super::meter::Meter;
use super::monoid::{Element, IDENTITY, Monoid};
use crate::base::error::Result;

/// A proof that covers all sums of the heaps admitted so far.
pub struct Check {
    monoid: Arc<Monoid>,
    /// For each y, the images of the sums that are stuck beside it.
    stuck: Vec<Bits>,
    /// For each image, the `wins_beside` of the admitted heaps that have it.
    admitted: Vec<Vec<Bits>>,
}

impl Check {
    /// Covers the empty sum, which the caller has seen to be called winning.
    pub fn new(monoid: Arc<Monoid>) -> Self {
        let empty_sum = |y| (!monoid.loses(y)).then_some(IDENTITY as usize).into_iter().collect();
        Self { stuck: monoid.elements().map(empty_sum).collect(), admitted: vec![Vec::new(); monoid.order()], monoid }
    }

    /// The elements beside which a heap has a winning move, given the images of its options.
    pub fn wins_beside(&self, options: &Bits) -> Bits {
        let mut elements = Bits::default();
        options.iter().for_each(|option| elements.insert_all(self.monoid.losing_with(option as Element)));
        elements
    }

    /// Whether all outcomes stay right with one more heap, which has a move, if `image` is its image.
    pub fn fits(&self, image: Element, wins_beside: &Bits) -> bool {
        if !self.monoid.losing_with(image).is_disjoint(wins_beside) {
            return false;
        }
        // The case of one such heap is the quickest way to rule an image out.
        self.stuck[image as usize].is_subset(wins_beside)
            && self.newly_stuck(IDENTITY, image, wins_beside, &mut 0) == Bits::default()
    }

    /// Extends the proof to a heap that fits.
    pub fn admit(&mut self, image: Element, wins_beside: Bits, meter: &mut Meter) -> Result<()> {
        // In a stuck sum, an earlier heap with the same image and fewer wins could stand in for this one.
        if self.admitted[image as usize].iter().any(|earlier| earlier.is_subset(&wins_beside)) {
            return Ok(());
        }
        for beside in self.monoid.elements() {
            let mut steps = 0;
            let stuck = self.newly_stuck(beside, image, &wins_beside, &mut steps);
            self.stuck[beside as usize].insert_all(&stuck);
            meter.spend(steps)?;
        }
        self.admitted[image as usize].push(wins_beside);
        Ok(())
    }

    /// The images of the sums with one or more of the new heap that are stuck beside an element.
    fn newly_stuck(&self, beside: Element, image: Element, wins_beside: &Bits, steps: &mut usize) -> Bits {
        let monoid = &*self.monoid;
        let mut stuck = Bits::default();
        // `others` is all copies of the new heap but the one in which a move is tried.
        for others in monoid.orbit(IDENTITY, image).0 {
            let (all, around) = (monoid.times(others, image), monoid.times(beside, others));
            *steps += 8;
            for rest in self.stuck[monoid.times(beside, all) as usize].iter() {
                *steps += 1;
                if !wins_beside.contains(monoid.times(around, rest as Element) as usize) {
                    stuck.insert(monoid.times(all, rest as Element) as usize);
                }
            }
        }
        stuck
    }
}
