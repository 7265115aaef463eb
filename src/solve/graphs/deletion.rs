//! The moves of a deletion game, in which a position is the set of the first graph's vertices that are left.

use super::cuts::{Cuts, Subgraph};
use super::fingerprint::Fingerprinter;
use super::masks::Mask;
use super::moves::{Class, Moves, Part, Reduced, Size};
use super::sets::Set;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::machine::large_filled;
use crate::base::simd::vectorised;
use crate::space::graphs::graph::{Direction, Graph};
use crate::space::graphs::vertices::{Vertex, Vertices};

/// The work for each vertex in splitting an option, in finding a class, and in finding cuts.
const TO_SPLIT: u64 = 5;
const TO_CLASSIFY: u64 = 22;
const TO_CUT: u64 = 25;
/// The most bytes of remembered options. More would fall out of the processor's cache.
const MOST_REMEMBERED: usize = 8 << 20;

/// How the parts of an option count.
#[derive(Clone, Copy)]
pub struct Play {
    pub is_misere: bool,
    /// Whether each move stays within a component.
    pub is_local: bool,
}

pub struct Deletion<const WORDS: usize> {
    graph: Graph,
    play: Play,
    masks: Vec<Mask<WORDS>>,
    neighbours: Vec<Set<WORDS>>,
    /// The vertices that allow no move once they are alone.
    idle: Set<WORDS>,
    fingerprinter: Fingerprinter,
    /// Each option has one place here, and pushes out whatever was in it.
    remembered: Vec<Option<(Set<WORDS>, Reduced<Set<WORDS>>)>>,
    work: u64,
}

impl<const WORDS: usize> Deletion<WORDS> {
    pub fn new(graph: &Graph, masks: Vec<Mask<WORDS>>, play: Play) -> Self {
        let mut fingerprinter = Fingerprinter::new();
        fingerprinter.set_graph(graph);
        let mut neighbours = vec![Set::EMPTY; 64 * WORDS];
        graph
            .vertices()
            .iter()
            .for_each(|vertex| neighbours[vertex] = Set::of(graph.neighbours(vertex, Direction::Either)));
        let all = if play.is_local { Set::of(graph.vertices().iter()) } else { Set::EMPTY };
        let idle = masks.iter().filter(|mask| mask.needs.count() == 1).fold(all, |idle, mask| idle.without(mask.needs));
        Self { graph: graph.clone(), play, masks, neighbours, idle, fingerprinter, remembered: vec![None; 16], work: 0 }
    }

    #[inline(always)]
    fn beside(&self, vertex: Vertex) -> Set<WORDS> {
        self.neighbours[..64 * WORDS][vertex % (64 * WORDS)]
    }

    /// Takes the component of the first vertex out of `left`.
    #[inline(always)]
    fn take_component(&self, left: &mut Set<WORDS>) -> Option<Part<Set<WORDS>>> {
        let (whole, mut vertex) = (*left, left.pop()?);
        let (mut fresh, mut size) = (Set::EMPTY, Size::default());
        loop {
            let degree = self.beside(vertex).and(whole).count();
            size = Size {
                edges: size.edges + degree,
                vertices: size.vertices + 1,
                leaves: size.leaves + u16::from(degree == 1),
            };
            fresh = fresh.or(self.beside(vertex).and(*left));
            *left = left.without(self.beside(vertex));
            match fresh.pop() {
                Some(next) => vertex = next,
                None => {
                    return Some(Part {
                        position: whole.without(*left),
                        size: Size { edges: size.edges / 2, ..size },
                        class: None,
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn has_move(&self, part: &Part<Set<WORDS>>) -> bool {
        match part.size.vertices {
            1 => part.position.and(self.idle).is_empty(),
            // In normal play the search finds that out, and a part with no move adds 0.
            _ if !self.play.is_misere || !self.play.is_local => true,
            _ => self.masks.iter().any(|mask| mask.needs.without(part.position).is_empty()),
        }
    }

    /// The components for which `is_wanted` holds, as one part.
    #[inline(always)]
    fn joined(&self, mut left: Set<WORDS>, is_wanted: impl Fn(&Part<Set<WORDS>>) -> bool) -> Part<Set<WORDS>> {
        let (mut position, mut size) = (Set::EMPTY, Size::default());
        for part in std::iter::from_fn(|| self.take_component(&mut left)).filter(is_wanted) {
            position = position.or(part.position);
            let Size { edges, vertices, leaves } = part.size;
            size = Size { edges: size.edges + edges, vertices: size.vertices + vertices, leaves: size.leaves + leaves };
        }
        Part { position, size, class: None }
    }

    /// Whether the part has a mirror image in which no move spoils its own image.
    fn is_mirrored(&mut self, part: Set<WORDS>) -> bool {
        let (neighbours, masks) = (&self.neighbours, &self.masks);
        let degrees = || part.iter().map(|vertex| (vertex, neighbours[vertex].and(part).count()));
        self.fingerprinter.has_automorphism(degrees, |pairs| {
            let mut images = vec![0; neighbours.len()];
            pairs.iter().for_each(|&[vertex, image]| images[usize::from(vertex)] = usize::from(image));
            let is_answered = |mask: &Mask<WORDS>| {
                Set::of(mask.needs.iter().map(|vertex| images[vertex])).and(mask.deletes).is_empty()
            };
            part.iter().all(|vertex| images[images[vertex]] == vertex)
                && masks.iter().filter(|mask| mask.needs.without(part).is_empty()).all(is_answered)
        })
    }
}

impl<const WORDS: usize> Moves for Deletion<WORDS> {
    type Position = Set<WORDS>;

    const MAY_CYCLE: bool = false;

    fn start(&self) -> Part<Set<WORDS>> {
        self.joined(Set::of(self.graph.vertices().iter()), |_| true)
    }

    #[inline(always)]
    fn options(&mut self, &part: &Set<WORDS>, options: &mut Vec<Set<WORDS>>, _: &Control) -> Result<()> {
        // Each move writes its option, and only a legal one keeps the place. That spares a branch that cannot be predicted.
        let mut end = options.len();
        options.resize(end + self.masks.len(), Set::EMPTY);
        for mask in &self.masks {
            options[end] = part.without(mask.deletes);
            end += usize::from(mask.needs.without(part).is_empty());
        }
        options.truncate(end);
        self.work += (WORDS * self.masks.len()) as u64;
        Ok(())
    }

    #[inline(always)]
    fn split(&mut self, option: &Set<WORDS>, parts: &mut Vec<Part<Set<WORDS>>>, _: &Control) -> Result<()> {
        let vertices = vectorised(
            #[inline(always)]
            || {
                if self.play.is_misere || !self.play.is_local {
                    parts.push(self.joined(*option, |part| self.has_move(part)));
                } else {
                    let mut left = *option;
                    while let Some(part) = self.take_component(&mut left) {
                        parts.extend(Some(part).filter(|part| self.has_move(part)));
                    }
                }
                option.count()
            },
        );
        self.work += (TO_SPLIT + WORDS as u64) * u64::from(vertices);
        Ok(())
    }

    fn class(&mut self, &part: &Set<WORDS>) -> Class {
        let (neighbours, fingerprinter) = (&self.neighbours, &mut self.fingerprinter);
        let (fingerprint, vertices) = vectorised(
            #[inline(always)]
            || {
                (
                    fingerprinter.of_part(part.iter().map(|vertex| (vertex, neighbours[vertex].and(part).count()))),
                    part.count() as usize,
                )
            },
        );
        let tied = fingerprinter.tied;
        self.work += (TO_CLASSIFY + WORDS as u64) * vertices as u64;
        let is_mirrored = tied == vertices && vertices % 2 == 0 && !self.play.is_misere && self.is_mirrored(part);
        Class { fingerprint, is_symmetric: 4 * tied >= 3 * vertices, is_mirrored }
    }

    fn cuts(&mut self, &part: &Set<WORDS>) -> Cuts {
        self.work += (TO_CUT + 4 * WORDS as u64) * u64::from(part.count());
        vectorised(
            #[inline(always)]
            || Subgraph { vertices: part, neighbours: &self.neighbours }.cuts(),
        )
    }

    fn graph(&self, part: &Set<WORDS>) -> Graph {
        self.graph.on(Vertices::of(self.graph.size(), part.iter()))
    }

    #[inline(always)]
    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    #[inline(always)]
    fn recall(&self, option: &Set<WORDS>) -> Option<&Reduced<Set<WORDS>>> {
        let (own, reduced) = self.remembered[option.hash() & (self.remembered.len() - 1)].as_ref()?;
        (own == option).then_some(reduced)
    }

    #[inline(always)]
    fn remember(&mut self, option: &Set<WORDS>, reduced: &Reduced<Set<WORDS>>) {
        let place = option.hash() & (self.remembered.len() - 1);
        self.remembered[place] = Some((*option, reduced.clone()));
    }

    fn reserve(&mut self, options: usize) {
        let places = 1 << options.min(MOST_REMEMBERED / size_of_val(&self.remembered[0])).max(1).ilog2();
        if places > self.remembered.len() {
            self.remembered = large_filled(places, || None);
        }
    }
}
