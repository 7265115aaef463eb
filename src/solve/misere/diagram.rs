//! Solving all sums exactly when a new heap makes the quotient grow.
//!
//! Each heap has a level. A node of a level is the set of sums, of its heap and those below, that
//! lose beside some fixed sum. It is kept as its *slices*: for 0, 1, 2, … copies of the level's heap,
//! a node of the level below. Each slice follows from the one before it and from the moves in the fixed
//! sum, so once those recur the slices repeat for ever, and nothing is guessed.
//!
//! Before it works a node out, the solver looks for a known one that obeys the same recurrence, which has
//! only one solution. So the work is polynomial in the order, and no level has more nodes than the
//! quotient has elements. If the quotient is infinite, the nodes outgrow the limit.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::level::{Cycle, LOSING, Level, Node, WINNING};
use super::meter::Meter;
use super::monoid::{Element, IDENTITY, Monoid};
use crate::base::error::Result;

/// A heap that has a move. The heap at index i of a list has level i + 1.
pub struct Heap {
    /// Its options, each as the levels of its heaps, all lower than its own.
    pub options: Vec<Vec<usize>>,
}

/// The quotient of `heaps`, with the image of each, from the quotient of all but the last and their `images` in it.
pub fn grow(monoid: &Monoid, images: &[Element], heaps: &[Heap], meter: &mut Meter) -> Result<(Monoid, Vec<Element>)> {
    let mut diagram = Diagram {
        heaps,
        levels: vec![Level::ground()],
        shifts: vec![FxHashMap::default(); heaps.len() + 1],
        moves: vec![FxHashMap::default(); heaps.len() + 1],
        meter,
    };
    let without_last = diagram.load(monoid, images)?;
    let (top, root) = (heaps.len(), diagram.add_level(without_last)?);
    // Sums are congruent exactly when they shift the root to the same node.
    let times = |(node, _), heap: usize| {
        let product = diagram.shift(top, node, heap + 1)?;
        Ok((product, diagram.holds_empty_sum(top, product)))
    };
    Monoid::generate((root, false), heaps.len(), times, |(_, loses)| loses)
}

struct Diagram<'a> {
    heaps: &'a [Heap],
    levels: Vec<Level>,
    /// For each level, the results of [`Self::shift`].
    shifts: Vec<FxHashMap<(Node, u32), Node>>,
    /// For each level, the results of [`Self::after_moves`].
    moves: Vec<FxHashMap<Node, Rc<[Node]>>>,
    meter: &'a mut Meter,
}

impl Diagram<'_> {
    /// Builds a level for each image, and returns the node of all losing sums.
    fn load(&mut self, monoid: &Monoid, images: &[Element]) -> Result<Node> {
        let mut beside: Vec<Node> = monoid.elements().map(|x| if monoid.loses(x) { LOSING } else { WINNING }).collect();
        for &image in images {
            let level = self.open_level();
            let mut nodes = Vec::new();
            for x in monoid.elements() {
                let (orbit, start) = monoid.orbit(x, image);
                let terms = orbit.into_iter().map(|product| beside[product as usize]).collect();
                nodes.push(self.intern(level, Cycle { terms, start })?);
            }
            beside = nodes;
        }
        Ok(beside[IDENTITY as usize])
    }

    fn open_level(&mut self) -> usize {
        let level = self.levels.len();
        self.levels.push(self.levels[level - 1].above());
        level
    }

    /// Adds the last heap, given the losing sums without it, and returns the node of all losing sums.
    fn add_level(&mut self, without: Node) -> Result<Node> {
        let level = self.open_level();
        let slices = self.slices_from(level, without, &[])?;
        self.intern(level, slices)
    }

    fn intern(&mut self, level: usize, slices: Cycle<Node>) -> Result<Node> {
        let (lower, upper) = self.levels.split_at_mut(level);
        let (node, origins) = upper[0].intern(slices, &lower[level - 1], self.meter)?;
        if let Some(above) = upper.get_mut(1).filter(|_| !origins.is_empty()) {
            above.follow_splits(&origins, self.meter)?;
        }
        Ok(node)
    }

    fn holds_empty_sum(&self, level: usize, node: Node) -> bool {
        // The empty sum comes first in every level, so it stays in class 0.
        self.levels[level].losing[node as usize].contains(0)
    }

    /// The sums that are in `node` once the heap of level `heap` is added to them.
    fn shift(&mut self, level: usize, node: Node, heap: usize) -> Result<Node> {
        if let Some(&shifted) = self.shifts[level].get(&(node, heap as u32)) {
            return Ok(shifted);
        }
        let mut slices = self.levels[level].slices[node as usize].clone();
        if heap == level {
            slices.terms.push(slices.terms[slices.start]);
            slices.terms.remove(0);
        } else {
            for slice in &mut slices.terms {
                *slice = self.shift(level - 1, *slice, heap)?;
            }
        }
        let shifted = self.intern(level, slices)?;
        self.meter.spend(64)?;
        self.meter.allocate(32)?;
        self.shifts[level].insert((node, heap as u32), shifted);
        Ok(shifted)
    }

    /// A node of the level below, shifted by each option of this level's heap.
    fn after_moves(&mut self, level: usize, slice: Node) -> Result<Rc<[Node]>> {
        if let Some(nodes) = self.moves[level].get(&slice) {
            return Ok(nodes.clone());
        }
        let mut nodes = Vec::new();
        for option in &self.heaps[level - 1].options {
            nodes.push(option.iter().try_fold(slice, |node, &heap| self.shift(level - 1, node, heap))?);
        }
        self.meter.spend(8 * nodes.len())?;
        let nodes: Rc<[Node]> = distinct(nodes).into();
        self.meter.allocate(80 + 4 * nodes.len())?;
        self.moves[level].insert(slice, nodes.clone());
        Ok(nodes)
    }

    /// The sums that lose beside a fixed sum with a move, given those that lose beside each of its options.
    fn solve(&mut self, level: usize, options: &[Node]) -> Result<Node> {
        let won_outside = self.levels[level].union(options);
        let known = self.levels[level].losing.len();
        self.meter.spend(2 * known)?;
        for node in 0..known {
            if self.levels[level].losing[node].is_disjoint(&won_outside)
                && self.stuck(level, node as Node)?.is_subset(&won_outside)
            {
                return Ok(node as Node);
            }
        }
        // One of the two nodes of level 0 always fits, so there is a level below.
        let first = self.solve(level - 1, &distinct(self.slices_at(level, options, 0)))?;
        let slices = self.slices_from(level, first, options)?;
        self.intern(level, slices)
    }

    fn slices_at(&self, level: usize, nodes: &[Node], copies: usize) -> Vec<Node> {
        nodes.iter().map(|&node| *self.levels[level].slices[node as usize].at(copies)).collect()
    }

    /// The slices of the node that [`Self::solve`] seeks, from the first until they repeat.
    fn slices_from(&mut self, level: usize, first: Node, options: &[Node]) -> Result<Cycle<Node>> {
        let (mut terms, mut seen, mut slice) = (Vec::new(), FxHashMap::default(), first);
        loop {
            let copies = terms.len();
            if let Some(start) = seen.insert((self.levels[level].classes.phase(copies), slice), copies) {
                return Ok(Cycle { terms, start });
            }
            terms.push(slice);
            let mut options_below = self.slices_at(level, options, copies + 1);
            options_below.extend_from_slice(&self.after_moves(level, slice)?);
            slice = self.solve(level - 1, &distinct(options_below))?;
        }
    }

    /// The classes with a sum that is outside the node and has no move into it. These need a win from outside.
    fn stuck(&mut self, level: usize, node: Node) -> Result<&Bits> {
        let stuck = match self.levels[level].stuck[node as usize].take() {
            Some(stuck) => stuck,
            None => self.find_stuck(level, node)?,
        };
        Ok(self.levels[level].stuck[node as usize].insert(stuck))
    }

    fn find_stuck(&mut self, level: usize, node: Node) -> Result<Bits> {
        let slices = self.levels[level].slices[node as usize].clone();
        let mut stuck = Bits::default();
        // One more than a full round, as a move in a copy looks at the slice before.
        for copies in 0..=self.levels[level].classes.terms.len() {
            let after_moves = match copies {
                0 => Rc::default(),
                _ => self.after_moves(level, *slices.at(copies - 1))?,
            };
            // Shifting may split the classes below, so they are read only now.
            let won_here = self.levels[level - 1].union(&after_moves);
            let stuck_below = self.stuck(level - 1, *slices.at(copies))?.clone();
            let classes = self.levels[level].classes.at(copies);
            for class in stuck_below.iter().filter(|&class| !won_here.contains(class)) {
                stuck.insert(classes[class] as usize);
            }
            self.meter.spend(32 + classes.len() / 4)?;
        }
        Ok(stuck)
    }
}

fn distinct(mut nodes: Vec<Node>) -> Vec<Node> {
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}
