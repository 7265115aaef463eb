//! One level of a diagram: sets of losing sums of the first few heaps.

use num_integer::lcm;
use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::meter::Meter;
use crate::base::error::Result;

/// A set of sums, by its number within its level.
pub type Node = u32;

/// The node of level 0 in which the one sum there, the empty one, is not losing.
pub const WINNING: Node = 0;
/// The other node of level 0.
pub const LOSING: Node = 1;

/// An endless sequence that goes through `terms` and then repeats those from `start` on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cycle<T> {
    pub terms: Vec<T>,
    pub start: usize,
}

impl<T: PartialEq> Cycle<T> {
    pub fn period(&self) -> usize {
        self.terms.len() - self.start
    }

    /// The first index that is bound to have the same terms ahead of it.
    pub fn phase(&self, index: usize) -> usize {
        if index < self.terms.len() { index } else { self.start + (index - self.start) % self.period() }
    }

    pub fn at(&self, index: usize) -> &T {
        &self.terms[self.phase(index)]
    }

    /// The same sequence with the least period and start, so that equal sequences compare equal.
    fn shortest(mut self) -> Self {
        let tail = &self.terms[self.start..];
        let repeats =
            |period: &usize| tail.len().is_multiple_of(*period) && tail[*period..] == tail[..tail.len() - period];
        let period = (1..tail.len()).find(repeats).unwrap_or(tail.len());
        self.terms.truncate(self.start + period);
        while self.start > 0 && self.terms.last() == Some(&self.terms[self.start - 1]) {
            self.terms.pop();
            self.start -= 1;
        }
        self
    }
}

/// The nodes of a level, and the classes into which they sort its sums.
///
/// A sum here is so many copies of the level's own heap, and a sum of the level below. Two sums are
/// in one class if every node holds both or neither, so a node is also a set of classes.
pub struct Level {
    /// For each node, the node below that goes with each number of copies.
    pub slices: Vec<Cycle<Node>>,
    /// For each node, its classes.
    pub losing: Vec<Bits>,
    /// For each node, if it is worked out, the classes with a sum that it calls winning and that has no move into it.
    pub stuck: Vec<Option<Bits>>,
    /// The class of a sum, by its number of copies and then its class below. Every node repeats as this does.
    pub classes: Cycle<Vec<u32>>,
    class_count: usize,
    nodes: FxHashMap<Cycle<Node>, Node>,
}

impl Level {
    /// The level of no heaps.
    pub fn ground() -> Self {
        let only_the_empty_sum = Bits::from_iter([0]);
        Self {
            losing: vec![Bits::default(), only_the_empty_sum.clone()],
            stuck: vec![Some(only_the_empty_sum), Some(Bits::default())],
            ..Self::with_classes_below(0)
        }
    }

    /// The next level, as yet with no node.
    pub fn above(&self) -> Self {
        Self::with_classes_below(self.class_count)
    }

    fn with_classes_below(count: usize) -> Self {
        Self {
            slices: Vec::new(),
            losing: Vec::new(),
            stuck: Vec::new(),
            classes: Cycle { terms: vec![vec![0; count]], start: 0 },
            class_count: 1,
            nodes: FxHashMap::default(),
        }
    }

    /// The classes in any of these nodes.
    pub fn union(&self, nodes: &[Node]) -> Bits {
        let mut classes = Bits::default();
        nodes.iter().for_each(|&node| classes.insert_all(&self.losing[node as usize]));
        classes
    }

    /// The node with these slices, and for each class that it adds, the class that it was split from.
    pub fn intern(&mut self, slices: Cycle<Node>, below: &Self, meter: &mut Meter) -> Result<(Node, Vec<u32>)> {
        meter.spend(32 + 6 * slices.terms.len())?;
        let slices = slices.shortest();
        if let Some(&node) = self.nodes.get(&slices) {
            return Ok((node, Vec::new()));
        }
        self.widen_for(&slices, below, meter)?;
        meter.spend(self.classes.terms.len() * below.class_count)?;
        let (losing, origins) = self.split_by(&slices, below);
        // Nodes, and classes too, are sums that some other sum tells apart.
        meter.allow_order(self.class_count.max(self.slices.len() + 1))?;
        let bits = 2 * (self.class_count + origins.len() * self.slices.len());
        meter.allocate(256 + 8 * slices.terms.len() + bits / 8)?;

        let node = self.slices.len() as Node;
        self.nodes.insert(slices.clone(), node);
        self.slices.push(slices);
        self.losing.push(losing);
        self.stuck.push(None);
        Ok((node, origins))
    }

    /// Takes in the classes that the level below has split off from these.
    pub fn follow_splits(&mut self, origins: &[u32], meter: &mut Meter) -> Result<()> {
        meter.allocate(8 * origins.len() * self.classes.terms.len())?;
        for row in &mut self.classes.terms {
            origins.iter().for_each(|&origin| row.push(row[origin as usize]));
        }
        Ok(())
    }

    /// Writes the classes out far enough that a new node repeats as they do.
    fn widen_for(&mut self, slices: &Cycle<Node>, below: &Self, meter: &mut Meter) -> Result<()> {
        let start = self.classes.start.max(slices.start);
        let end = start + lcm(self.classes.period(), slices.period());
        // The powers of the level's heap are distinct up to there.
        meter.allow_order(end)?;
        let written = self.classes.terms.len();
        meter.allocate(4 * (end - written) * below.class_count)?;
        let rows: Vec<Vec<u32>> = (written..end).map(|copies| self.classes.at(copies).clone()).collect();
        self.classes.terms.extend(rows);
        self.classes.start = start;
        Ok(())
    }

    /// Splits each class that a new node cuts. Returns the node's classes, and the origins of the new ones.
    fn split_by(&mut self, slices: &Cycle<Node>, below: &Self) -> (Bits, Vec<u32>) {
        const UNSEEN: u32 = u32::MAX;
        // For each old class, the class of its sums outside the node and of those inside.
        let mut halves = vec![[UNSEEN; 2]; self.class_count];
        let (mut losing, mut origins) = (Bits::default(), Vec::new());
        for (copies, row) in self.classes.terms.iter_mut().enumerate() {
            let slice = &below.losing[*slices.at(copies) as usize];
            for (class_below, class) in row.iter_mut().enumerate() {
                let (halves, inside) = (&mut halves[*class as usize], usize::from(slice.contains(class_below)));
                if halves[inside] == UNSEEN {
                    halves[inside] = *class;
                    if halves[1 - inside] != UNSEEN {
                        halves[inside] = (self.class_count + origins.len()) as u32;
                        origins.push(*class);
                    }
                    if inside == 1 {
                        losing.insert(halves[inside] as usize);
                    }
                }
                *class = halves[inside];
            }
        }
        for &origin in &origins {
            let holders = self.losing.iter_mut().filter(|classes| classes.contains(origin as usize));
            holders.for_each(|classes| classes.insert(self.class_count));
            self.class_count += 1;
        }
        if !origins.is_empty() {
            self.stuck.fill(None);
        }
        (losing, origins)
    }
}
