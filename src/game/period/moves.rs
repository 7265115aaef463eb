//! The moves of heaps of an octal game that have too many splits to try, by a proved period.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits;
use crate::game::code::{Code, SHRINKS, SPLITS};
use crate::game::options::{GO_ON, completed};
use crate::game::shape::Structure;

/// The heaps that an option leaves.
type Left = Vec<BigUint>;

/// An octal game whose heaps repeat, by value or by their element in the misère quotient.
pub struct OctalPeriod {
    code: Code,
    start: u64,
    length: u64,
}

impl OctalPeriod {
    /// None if the game is not octal.
    pub fn of(structure: &Structure, (start, length): (u64, u64)) -> Option<Self> {
        let Structure::Octal(code) = structure else { return None };
        Some(Self { code: code.clone(), start, length })
    }

    /// Whether, whatever is taken from this heap, each heap of the first period is the smaller part of a split.
    pub fn is_far(&self, heap: &BigUint) -> bool {
        *heap > (2 * (self.start + self.length) + self.code.digits.len() as u64).into()
    }

    /// The wanted options of a far heap, of its splits only the first `limit`. What is wanted must repeat with the period.
    pub fn far_options(
        &self,
        heap: &BigUint,
        is_wanted: impl Fn(&[BigUint]) -> bool,
        limit: Option<u64>,
        control: &Control,
    ) -> Result<Vec<Left>> {
        let mut options: Vec<Left> = self.code.takes(SHRINKS).map(|taken| vec![heap - taken]).collect();
        options.retain(|left| is_wanted(left));
        options.extend(self.splits(heap, is_wanted, limit, control)?);
        Ok(options)
    }

    /// The same for several heaps, each option with the place of the heap moved in. None if no heap is far.
    pub fn options_of_sum(
        &self,
        heaps: &[BigUint],
        is_wanted: impl Fn(usize, &[BigUint]) -> bool,
        limit: Option<u64>,
        control: &Control,
    ) -> Result<Option<Vec<(usize, Left)>>> {
        if !heaps.iter().any(|heap| self.is_far(heap)) {
            return Ok(None);
        }
        let mut found = Vec::new();
        for (place, heap) in heaps.iter().enumerate() {
            let is_wanted = |left: &[BigUint]| is_wanted(place, left);
            let options = match heap.to_u64().filter(|_| !self.is_far(heap)) {
                Some(near) => self.near_options(near, is_wanted)?,
                None => self.far_options(heap, is_wanted, limit, control)?,
            };
            found.extend(options.into_iter().map(|left| (place, left)));
            limits::OPTIONS.check(found.len()).map_err(|error| error.with_help("add `limit N`"))?;
        }
        Ok(Some(found))
    }

    fn near_options(&self, heap: u64, is_wanted: impl Fn(&[BigUint]) -> bool) -> Result<Vec<Left>> {
        let mut options = Vec::new();
        completed(self.code.options(heap, &mut |parts| {
            let left: Left = parts.iter().map(|part| part[0].into()).collect();
            options.extend(is_wanted(&left).then_some(left));
            GO_ON
        }))?;
        Ok(options)
    }

    /// The wanted splits in order, as far as `limit`.
    fn splits(
        &self,
        heap: &BigUint,
        is_wanted: impl Fn(&[BigUint]) -> bool,
        limit: Option<u64>,
        control: &Control,
    ) -> Result<Vec<Left>> {
        let Self { start, length, .. } = *self;
        let mut lefts: Vec<BigUint> = self.code.takes(SPLITS).map(|taken| heap - taken).collect();
        lefts.reverse();
        let is_enough = |found: usize| limit.is_some_and(|limit| found as u64 >= limit);
        let (mut found, mut repeating) = (Vec::new(), Vec::new());
        for smaller in 1..=start + length {
            control.check()?;
            for larger in lefts.iter().map(|left| left - smaller) {
                let option = vec![smaller.into(), larger];
                if is_wanted(&option) {
                    repeating.extend((smaller > start).then(|| option.clone()));
                    found.push(option);
                }
            }
            if is_enough(limits::OPTIONS.check(found.len())? as usize) {
                return Ok(found);
            }
        }
        if limit.is_none() && heap / length * repeating.len() > limits::OPTIONS.most.into() {
            control.note(format!(
                "each split whose smaller heap is above {start} repeats every {length} tokens; `limit N` lists more"
            ));
            return Ok(found);
        }
        while !repeating.is_empty() && !is_enough(found.len()) {
            control.check()?;
            repeating.retain(|option| &option[0] + 2 * length <= option[1]);
            for option in &mut repeating {
                (option[0], option[1]) = (&option[0] + length, &option[1] - length);
                found.push(option.clone());
            }
            limits::OPTIONS.check(found.len())?;
        }
        Ok(found)
    }
}
