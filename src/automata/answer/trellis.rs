//! A finite set of tuples as a layered graph, with a layer for each digit of each number.

use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;

use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::automata::variable::Variable;
use crate::base::error::Result;

/// Where a digit leads that no tuple has there.
pub const NOWHERE: u32 = u32::MAX;

/// Each tuple is one path from node 0 of the first layer to the end, and every node lies on such a path.
#[derive(Clone)]
pub struct Trellis {
    base: Base,
    /// The layers take these in turn, from their highest digits down.
    variables: Vec<Variable>,
    /// For each node and then each digit, the node of the next layer.
    layers: Vec<Vec<u32>>,
    is_empty: bool,
}

impl Trellis {
    /// Keeps the paths from node 0 that end in a node that `accepts`, and merges nodes with the same future.
    pub fn new(
        base: Base,
        variables: Vec<Variable>,
        mut layers: Vec<Vec<u32>>,
        accepts: Vec<bool>,
        allowance: &Allowance,
    ) -> Result<Self> {
        let digits = usize::from(base.digit_count());
        let mut renumbered: Vec<u32> = accepts.iter().map(|&accepts| if accepts { 0 } else { NOWHERE }).collect();
        for layer in layers.iter_mut().rev() {
            allowance.step(|| 0)?;
            layer.iter_mut().filter(|next| **next != NOWHERE).for_each(|next| *next = renumbered[*next as usize]);
            let (mut numbers, mut kept) = (FxHashMap::<&[u32], u32>::default(), Vec::new());
            renumbered.clear();
            for node in layer.chunks(digits) {
                let add = || {
                    kept.extend_from_slice(node);
                    (kept.len() / digits - 1) as u32
                };
                let is_dead = node.iter().all(|&next| next == NOWHERE);
                renumbered.push(if is_dead { NOWHERE } else { *numbers.entry(node).or_insert_with(add) });
            }
            *layer = kept;
        }
        Ok(Self { base, variables, layers, is_empty: renumbered.first().is_none_or(|&start| start == NOWHERE) })
    }

    /// How its numbers are written.
    pub fn base(&self) -> Base {
        self.base
    }

    /// Whether it has no tuple.
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// How many digits each number has.
    pub fn length(&self) -> usize {
        self.layers.len() / self.variables.len().max(1)
    }

    /// How many tuples it has.
    pub fn count(&self, allowance: &Allowance) -> Result<BigUint> {
        if self.is_empty {
            return Ok(BigUint::ZERO);
        }
        let mut counts = vec![BigUint::one()];
        for layer in (0..self.layers.len()).rev() {
            counts = self.counts_before(layer, &counts, None, allowance)?;
        }
        Ok(counts.swap_remove(0))
    }

    /// The tuples in which `variable` has these digits.
    pub fn restricted(&self, variable: Variable, digits: &[u8], allowance: &Allowance) -> Result<Self> {
        let (mut layers, mut nodes, mut numbers) =
            (Vec::with_capacity(self.layers.len()), vec![0], FxHashMap::default());
        for layer in 0..self.layers.len() {
            let wanted = self.place_of(variable, layer).map(|place| digits[place]);
            let (mut next, mut following) = (Vec::new(), Vec::new());
            for (digit, &target) in nodes.iter().flat_map(|&node| (0..).zip(self.edges(layer, node))) {
                let add = || {
                    following.push(target);
                    following.len() as u32 - 1
                };
                let is_kept = target != NOWHERE && wanted.is_none_or(|wanted| wanted == digit);
                next.push(if is_kept { *numbers.entry(target).or_insert_with(add) } else { NOWHERE });
            }
            numbers.clear();
            layers.push(next);
            nodes = following;
        }
        Self::new(self.base, self.variables.clone(), layers, vec![true; nodes.len()], allowance)
    }

    /// Where `nodes`, at the start of a place, lead if `variable` has `digit` there.
    pub fn across(&self, place: usize, mut nodes: Vec<u32>, variable: Variable, digit: u8) -> Vec<u32> {
        for (track, &own) in self.variables.iter().enumerate() {
            let layer = place * self.variables.len() + track;
            let edges = nodes.iter().flat_map(|&node| (0..).zip(self.edges(layer, node)));
            let kept = edges.filter(|&(other, &next)| next != NOWHERE && (own != variable || other == digit));
            nodes = kept.map(|(_, &next)| next).collect();
            nodes.sort_unstable();
            nodes.dedup();
        }
        nodes
    }

    /// With the tuples in the order of `variable`: its digits in the one after `skip` others, and how many of those
    /// others have the same digits. `None` if there are too few.
    pub fn nth(&self, variable: Variable, skip: &BigUint, allowance: &Allowance) -> Result<Option<(Vec<u8>, BigUint)>> {
        // Counts matter only up to the one that is sought, which keeps them short when it is small.
        let cap = skip + 1u8;
        let (mut counts, mut after, mut bytes) = (vec![BigUint::one()], Vec::new(), 0);
        for layer in (0..self.layers.len()).rev() {
            let before = self.counts_before(layer, &counts, Some(&cap), allowance)?;
            if self.place_of(variable, layer).is_some() {
                bytes += counts.iter().map(|count| 40 + count.bits() as usize / 8).sum::<usize>();
                allowance.allow_bytes(bytes)?;
                after.push(counts);
            }
            counts = before;
        }
        if self.is_empty || counts[0] < cap {
            return Ok(None);
        }
        let (mut skip, mut digits, mut ways) = (skip.clone(), Vec::new(), FxHashMap::from_iter([(0, BigUint::one())]));
        for layer in 0..self.layers.len() {
            allowance.control().check()?;
            let mut chosen = 0..self.base.digit_count();
            if self.place_of(variable, layer).is_some() {
                let futures = after.pop().unwrap_or_default();
                for digit in 0..self.base.digit_count() {
                    let tuples = |(&node, ways): (&u32, &BigUint)| {
                        Some(ways * futures.get(self.edges(layer, node)[usize::from(digit)] as usize)?)
                    };
                    let with_digit: BigUint = ways.iter().filter_map(tuples).sum();
                    if skip < with_digit {
                        chosen = digit..digit + 1;
                        break;
                    }
                    skip -= with_digit;
                }
                digits.push(chosen.start);
            }
            let mut onward: FxHashMap<u32, BigUint> = FxHashMap::default();
            for (&node, ways) in &ways {
                let targets = chosen.clone().map(|digit| self.edges(layer, node)[usize::from(digit)]);
                targets.filter(|&next| next != NOWHERE).for_each(|next| *onward.entry(next).or_default() += ways);
            }
            onward.values_mut().filter(|ways| **ways > cap).for_each(|ways| ways.clone_from(&cap));
            ways = onward;
        }
        Ok(Some((digits, skip)))
    }

    fn edges(&self, layer: usize, node: u32) -> &[u32] {
        let digits = usize::from(self.base.digit_count());
        &self.layers[layer][node as usize * digits..][..digits]
    }

    /// Which digit of `variable` a layer reads, if it reads one.
    fn place_of(&self, variable: Variable, layer: usize) -> Option<usize> {
        (self.variables[layer % self.variables.len()] == variable).then_some(layer / self.variables.len())
    }

    /// The paths from each node of a layer to the end, given those of the next layer.
    fn counts_before(
        &self,
        layer: usize,
        counts: &[BigUint],
        cap: Option<&BigUint>,
        allowance: &Allowance,
    ) -> Result<Vec<BigUint>> {
        let count = |node: &[u32]| {
            allowance.step(|| 0)?;
            let sum: BigUint = node.iter().filter_map(|&next| counts.get(next as usize)).sum();
            Ok(cap.filter(|&cap| sum > *cap).cloned().unwrap_or(sum))
        };
        self.layers[layer].chunks(self.base.digit_count().into()).map(count).collect()
    }
}
