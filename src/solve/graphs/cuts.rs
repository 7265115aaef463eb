//! How nearly a graph falls apart. One with a narrow waist soon splits in play, and so is far easier than its size suggests.

use super::sets::Set;
use crate::space::graphs::vertices::Vertex;

/// Each vertex of a cut counts as so many on its larger side.
pub const A_CUT_VERTEX: u32 = 4;

/// Where a graph could be cut.
#[derive(Clone, Copy, Default)]
pub struct Cuts {
    /// The vertices of the largest piece that deleting the best single vertex leaves.
    pub at_a_vertex: u32,
    /// The same for the best cut straight across its length, with a share for the cut's own width.
    pub across: u32,
    /// The steps from one end to the other.
    pub length: u32,
}

/// Some vertices of a graph, with the neighbours that each has in the whole.
#[derive(Clone, Copy)]
pub struct Subgraph<'a, const WORDS: usize> {
    /// Those that it has.
    pub vertices: Set<WORDS>,
    /// By vertex.
    pub neighbours: &'a [Set<WORDS>],
}

impl<const WORDS: usize> Subgraph<'_, WORDS> {
    /// Its best cuts. It must be connected.
    #[inline(always)]
    pub fn cuts(self) -> Cuts {
        let Some(first) = self.vertices.iter().next() else { return Cuts::default() };
        let count = self.vertices.count();
        let mut cuts = Cuts { at_a_vertex: count, across: count, length: 0 };
        self.descend(first, &mut self.vertices.without(Set::of([first])), &mut cuts.at_a_vertex);

        let end = self.layers(first).last().and_then(|(layer, _)| layer.iter().last()).unwrap_or(first);
        let mut passed = 0;
        for (layer, next) in self.layers(end) {
            let width =
                layer.iter().map(|vertex| u32::from(!self.neighbours[vertex].and(next).is_empty())).sum::<u32>();
            passed += layer.count();
            cuts.across = cuts.across.min((passed - width).max(count - passed) + A_CUT_VERTEX * width);
            cuts.length += 1;
        }
        cuts
    }

    /// The vertices at each distance from one, together with those at the next.
    #[inline(always)]
    fn layers(self, start: Vertex) -> impl Iterator<Item = (Set<WORDS>, Set<WORDS>)> {
        let (mut layer, mut left) = (Set::of([start]), self.vertices);
        std::iter::from_fn(move || {
            left = left.without(layer);
            let next = layer.iter().fold(Set::EMPTY, |all, vertex| all.or(self.neighbours[vertex])).and(left);
            (!layer.is_empty()).then(|| (std::mem::replace(&mut layer, next), next))
        })
    }

    /// Goes depth first from a vertex, and gives the neighbours of all that it meets. It lowers `best` to the least that the
    /// largest piece can be once one of them is deleted.
    fn descend(self, vertex: Vertex, unseen: &mut Set<WORDS>, best: &mut u32) -> Set<WORDS> {
        let own = self.neighbours[vertex].and(self.vertices);
        let (mut touched, mut cut_off, mut largest) = (own, 0, 0);
        while let Some(child) = own.and(*unseen).pop() {
            let before = *unseen;
            *unseen = unseen.without(Set::of([child]));
            let (theirs, branch) = (self.descend(child, unseen, best), before.without(*unseen));
            if theirs.without(branch).count() == 1 {
                (cut_off, largest) = (cut_off + branch.count(), largest.max(branch.count()));
            }
            touched = touched.or(theirs);
        }
        *best = largest.max(self.vertices.count() - 1 - cut_off).min(*best);
        touched
    }
}
