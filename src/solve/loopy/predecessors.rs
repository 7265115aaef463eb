//! The moves of a window, turned round: for each node, those that have a move to it.

use std::collections::VecDeque;

use super::relay::each_run;
use super::table::Node;
use super::window::Window;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits::LOOPY_MOVES;
use crate::base::machine::{large_zeros, require_memory};

pub struct Predecessors {
    /// Where the list of each node starts, and then where the last ends.
    starts: Vec<u32>,
    nodes: Vec<Node>,
}

impl Predecessors {
    /// These, and the number of options of each node. A move that is listed twice counts twice in both.
    pub fn of(window: &mut Window, control: &Control) -> Result<(Self, Vec<u32>)> {
        let (mut starts, mut moves) = (large_zeros::<u32>(window.size() + 1), 0);
        each_run(window, control, |run| {
            moves += run.options.len();
            // Listing may have added nodes. Those come in runs of one.
            if run.ends.len() == 1
                && let Some(&last) = run.options.iter().max()
            {
                starts.resize(starts.len().max(last as usize + 1), 0);
            }
            let starts = &mut starts[..];
            run.options.iter().for_each(|&option| starts[option as usize] = starts[option as usize].wrapping_add(1));
        })?;
        starts.resize(window.size() + 1, 0);
        require_memory(4.0 * (LOOPY_MOVES.check(moves)? as f64 + 2.0 * window.size() as f64), || {
            "holding these moves".into()
        })?;
        // Each list is filled from its end, after which its mark has come to its start.
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let (mut nodes, mut counts) = (large_zeros(moves), large_zeros(window.size()));
        each_run(window, control, |run| {
            let (starts, nodes, counts) = (&mut starts[..], &mut nodes[..], &mut counts[..]);
            for (node, options) in run.nodes() {
                counts[node as usize] = options.len() as u32;
                for &option in options {
                    let start = &mut starts[option as usize];
                    *start -= 1;
                    nodes[*start as usize] = node;
                }
            }
        })?;
        Ok((Self { starts, nodes }, counts))
    }

    pub fn size(&self) -> usize {
        self.starts.len() - 1
    }

    /// The work of one pass over them.
    pub fn work(&self) -> u64 {
        10 * self.starts.len() as u64 + 4 * self.nodes.len() as u64
    }

    #[inline(always)]
    pub fn of_node(&self, node: Node) -> &[Node] {
        &self.nodes[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Whether each node is one of `ends`, or has a line of play to one by way of nodes that pass a test.
    pub fn reaching(&self, ends: &[Node], passes: impl Fn(Node) -> bool) -> NodeSet {
        // Nodes are numbered breadth first, so a queue reads memory nearly in order, where a stack jumps about.
        let (mut reached, mut open) = (NodeSet::default(), VecDeque::from(ends.to_vec()));
        ends.iter().for_each(|&end| reached.insert(end));
        while let Some(node) = open.pop_front() {
            for &earlier in self.of_node(node) {
                if !reached.has(earlier) && passes(earlier) {
                    reached.insert(earlier);
                    open.push_back(earlier);
                }
            }
        }
        reached
    }
}

/// A set of nodes. An empty one takes no memory.
#[derive(Default)]
pub struct NodeSet(Vec<u64>);

impl NodeSet {
    pub fn insert(&mut self, node: Node) {
        self.0.resize(self.0.len().max(node as usize / 64 + 1), 0);
        crate::base::bits::insert(&mut self.0, node as usize);
    }

    #[inline]
    pub fn has(&self, node: Node) -> bool {
        self.0.get(node as usize / 64).is_some_and(|word| word >> (node % 64) & 1 == 1)
    }
}
