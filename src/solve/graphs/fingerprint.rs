//! 128 bits that stand for a graph up to isomorphism, at a twentieth of the cost of its canonical form.
//!
//! Each vertex gets a hash of its surroundings. Where each edge has an end whose hash no other vertex has, the hashes are as
//! good as labels. Otherwise a walk from the rarest breaks the ties. The fingerprint is a hash of the graph so labelled, so equal ones mean isomorphic graphs. Now and
//! then isomorphic graphs get different ones, which only costs time.

use crate::space::graphs::graph::{Direction, Graph};
use crate::space::graphs::vertices::Vertex;

/// A power of two above the limit on vertices. The last slot is that of no vertex, and stays 0.
const SLOTS: usize = 2048;
const NO_VERTEX: u16 = SLOTS as u16 - 1;
/// How far a vertex looks at first, and at most.
const FIRST_ROUNDS: usize = 2;
const MOST_ROUNDS: usize = 4;
/// The counters by which ties are noticed. A false alarm is the same for isomorphic graphs.
const COUNTERS: usize = 1 << 13;

/// The hash of a labelled graph. No graph has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(pub [u64; 2]);

#[inline(always)]
fn mix(word: u64, odd: u64) -> u64 {
    let product = u128::from(word ^ odd.rotate_left(32)) * u128::from(odd);
    (product >> 64) as u64 ^ product as u64
}

const ODD: [u64; 5] =
    [0xd134_2543_de82_ef95, 0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb, 0xda94_2042_e4dd_58b5];

type Hashes = [u64; SLOTS];

#[inline(always)]
fn slot(vertex: u16) -> usize {
    usize::from(vertex) % SLOTS
}

/// The arcs of a graph. The first four neighbours of each vertex stand apart, so that a sparse graph needs no loop of varying length.
struct Arcs {
    first: Box<[[u16; 4]; SLOTS]>,
    /// For each vertex its further neighbours, and those to which an arc leads that has none back. It is empty if none has any.
    unusual: Vec<[Vec<u16>; 2]>,
}

impl Arcs {
    fn fill(&mut self, graph: &Graph) {
        self.unusual.clear();
        for vertex in graph.vertices().iter() {
            let mut neighbours = graph.neighbours(vertex, Direction::Either).map(|other| other as u16);
            self.first[vertex] = std::array::from_fn(|_| neighbours.next().unwrap_or(NO_VERTEX));
            let one_way = graph.neighbours(vertex, Direction::Out).filter(|&to| !graph.has_arc(to, vertex));
            let unusual: [Vec<u16>; 2] = [neighbours.collect(), one_way.map(|to| to as u16).collect()];
            if unusual.iter().any(|list| !list.is_empty()) {
                self.unusual.resize(graph.size(), Default::default());
                self.unusual[vertex] = unusual;
            }
        }
    }

    #[inline(always)]
    fn each(&self, vertex: u16, mut visit: impl FnMut(usize)) {
        self.first[slot(vertex)].iter().for_each(|&other| visit(slot(other)));
        if let Some([further, _]) = self.unusual.get(usize::from(vertex)) {
            further.iter().for_each(|&other| visit(slot(other)));
        }
    }

    /// Visits what each vertex sees of the hashes: its own, its neighbours', and those at the ends of its one-way arcs.
    #[inline(always)]
    fn views(&self, vertices: &[u16], hashes: &Hashes, mut visit: impl FnMut(usize, u64)) {
        let sum = |others: &[u16]| others.iter().fold(0u64, |sum, &other| sum.wrapping_add(hashes[slot(other)]));
        let first = &*self.first;
        let usual = |vertex: u16| hashes[slot(vertex)].wrapping_mul(ODD[1]).wrapping_add(sum(&first[slot(vertex)]));
        if self.unusual.is_empty() {
            return vertices.iter().for_each(|&vertex| visit(slot(vertex), usual(vertex)));
        }
        for &vertex in vertices {
            let [further, one_way] = &self.unusual[usize::from(vertex)];
            visit(
                slot(vertex),
                usual(vertex).wrapping_add(sum(further)).wrapping_add(sum(one_way).wrapping_mul(ODD[2])),
            );
        }
    }
}

/// Takes the fingerprints of the parts of one graph.
pub struct Fingerprinter {
    arcs: Arcs,
    /// A hash of each vertex's colour.
    colours: Box<Hashes>,
    /// The part in hand. Only its vertices have hashes other than 0.
    vertices: Vec<u16>,
    hashes: Box<Hashes>,
    next: Box<Hashes>,
    counters: Box<[u8; COUNTERS]>,
    /// The vertices that look like some other, and then all as the walk meets them.
    order: Vec<u16>,
    /// How many of the last part's vertices looked like some other.
    pub tied: usize,
}

fn boxed<T: Copy, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

impl Fingerprinter {
    pub fn new() -> Self {
        Self {
            arcs: Arcs { first: boxed([0; 4]), unusual: Vec::new() },
            colours: boxed(0),
            vertices: Vec::new(),
            hashes: boxed(0),
            next: boxed(0),
            counters: boxed(0),
            order: Vec::new(),
            tied: 0,
        }
    }

    /// Turns to another graph.
    pub fn set_graph(&mut self, graph: &Graph) {
        self.arcs.fill(graph);
        graph.vertices().iter().for_each(|vertex| self.colours[vertex] = mix(graph.colour(vertex).into(), ODD[4]));
    }

    /// The fingerprint of a whole graph.
    pub fn of_graph(&mut self, graph: &Graph) -> Fingerprint {
        self.set_graph(graph);
        self.of_part(graph.vertices().iter().map(|vertex| (vertex, graph.degree(vertex) as u32)))
    }

    /// The fingerprint of some of the graph's vertices, each given with its degree among them.
    #[inline(always)]
    pub fn of_part(&mut self, part: impl Iterator<Item = (Vertex, u32)>) -> Fingerprint {
        if let Some(root) = self.refine(part) {
            self.label_from(root);
        }
        self.finish()
    }

    /// Hashes the surroundings of each vertex. Unless that is as good as labels, it gives the vertex to walk from.
    #[inline(always)]
    fn refine(&mut self, part: impl Iterator<Item = (Vertex, u32)>) -> Option<u16> {
        let (hashes, colours) = (&mut *self.hashes, &*self.colours);
        self.vertices.clear();
        self.vertices.extend(part.map(|(vertex, degree)| {
            hashes[vertex % SLOTS] = mix(colours[vertex % SLOTS] ^ u64::from(degree), ODD[0]);
            vertex as u16
        }));
        (1..FIRST_ROUNDS).for_each(|_| self.round());
        self.tied = usize::MAX;
        for round in FIRST_ROUNDS.. {
            let before = self.tied;
            self.round();
            let is_labelled = self.find_ties();
            // Looking further is of no use once a round has told no more vertices apart.
            let root = (!is_labelled && (self.tied >= before || round == MOST_ROUNDS)).then(|| self.rarest());
            let (hashes, counters) = (&*self.hashes, &mut *self.counters);
            self.vertices.iter().for_each(|&vertex| counters[hashes[slot(vertex)] as usize % COUNTERS] = 0);
            if is_labelled || root.is_some() {
                return root;
            }
        }
        unreachable!("the last round returns")
    }

    #[inline(always)]
    fn round(&mut self) {
        let next = &mut *self.next;
        self.arcs.views(&self.vertices, &self.hashes, |vertex, view| next[vertex] = mix(view, ODD[0]));
        std::mem::swap(&mut self.hashes, &mut self.next);
    }

    /// Counts the vertices by their hashes, and says whether no two neighbours both look like some other.
    #[inline(always)]
    fn find_ties(&mut self) -> bool {
        let (hashes, counters) = (&*self.hashes, &mut *self.counters);
        for &vertex in &self.vertices {
            let counter = &mut counters[hashes[slot(vertex)] as usize % COUNTERS];
            *counter = counter.saturating_add(1);
        }
        let is_tied = |vertex: usize| (counters[hashes[vertex] as usize % COUNTERS] > 1) & (hashes[vertex] != 0);
        self.order.resize(self.vertices.len() + 1, 0);
        let (tied, mut count, mut has_tied_edge) = (&mut self.order[..], 0, false);
        for &vertex in &self.vertices {
            tied[count] = vertex;
            count += usize::from(is_tied(slot(vertex)));
        }
        tied[..count].iter().for_each(|&vertex| self.arcs.each(vertex, |other| has_tied_edge |= is_tied(other)));
        self.tied = count;
        // A one-way arc shows only in the view from its tail, so there every vertex needs a hash of its own.
        !has_tied_edge && (count == 0 || self.arcs.unusual.iter().all(|[_, one_way]| one_way.is_empty()))
    }

    fn rarest(&self) -> u16 {
        let rarity = |&vertex: &u16| {
            let hash = self.hashes[slot(vertex)];
            u64::from(self.counters[hash as usize % COUNTERS]) << 56 | hash >> 24 << 16 | u64::from(vertex)
        };
        self.vertices.iter().map(rarity).min().unwrap_or(0) as u16
    }

    /// Walks breadth first, greatest hash first, and replaces each hash by one of the vertex's colour and its place in the walk.
    fn label_from(&mut self, root: u16) {
        // A vertex that is still to be met has an odd word here. That takes in the places of its neighbours, and ends with the vertex.
        let Self { arcs, colours, vertices, hashes, next: waiting, order, .. } = self;
        vertices
            .iter()
            .for_each(|&vertex| waiting[slot(vertex)] = hashes[slot(vertex)] << 16 | u64::from(vertex) << 1 | 1);
        order.clear();
        let (mut vertex, mut at) = (root, 0);
        loop {
            let label = mix(colours[slot(vertex)].wrapping_add(order.len() as u64), ODD[3]);
            (hashes[slot(vertex)], waiting[slot(vertex)]) = (label, 0);
            order.push(vertex);
            if order.len() == vertices.len() {
                return;
            }
            arcs.each(vertex, |other| {
                waiting[other] = waiting[other].wrapping_add((label << 16) * (waiting[other] & 1))
            });
            let mut next = 0;
            while next == 0 && at < order.len() {
                arcs.each(order[at], |other| next = next.max(waiting[other]));
                at += usize::from(next == 0);
            }
            if next == 0 {
                next = vertices.iter().map(|&other| waiting[slot(other)]).fold(0, u64::max);
            }
            vertex = next as u16 >> 1;
        }
    }

    /// The hash of the graph as the hashes label it. It leaves them all 0 again.
    #[inline(always)]
    fn finish(&mut self) -> Fingerprint {
        let (hashes, next) = (&mut *self.hashes, &mut *self.next);
        let mut sums = [ODD[0], self.vertices.len() as u64];
        self.arcs.views(&self.vertices, hashes, |vertex, view| {
            sums[0] = sums[0].wrapping_add(mix(mix(view, ODD[2]), ODD[3]));
            sums[1] = sums[1].wrapping_add(mix(view ^ hashes[vertex].rotate_left(29), ODD[4]));
        });
        self.vertices.iter().for_each(|&vertex| (hashes[slot(vertex)], next[slot(vertex)]) = (0, 0));
        Fingerprint(sums)
    }

    /// Whether some automorphism of a part passes a test, of those few that walks from like vertices show.
    ///
    /// The test gets each vertex with its image.
    pub fn has_automorphism<I: Iterator<Item = (Vertex, u32)>>(
        &mut self,
        part: impl Fn() -> I,
        test: impl Fn(&[[u16; 2]]) -> bool,
    ) -> bool {
        const MOST_TRIED: usize = 64;
        let Some(rarest) = self.refine(part()) else {
            self.finish();
            return false;
        };
        let alike = |root: u16| -> Vec<u16> {
            let is_alike = |other: &u16| self.hashes[slot(*other)] == self.hashes[slot(root)];
            self.vertices.iter().copied().filter(is_alike).take(MOST_TRIED).collect()
        };
        let mut classes = vec![alike(rarest)];
        // With much symmetry some of it may fix the rarest, as on the diagonals of a square. A larger class then shows more.
        if classes[0].len() >= 4 {
            let larger =
                self.vertices.iter().map(|&vertex| alike(vertex)).filter(|class| class.len() > classes[0].len());
            let next = larger.min_by_key(Vec::len);
            classes.extend(next);
        }
        self.finish();
        let mut walk_from = |root: u16| {
            self.refine(part());
            self.label_from(root);
            (self.finish(), self.order.clone())
        };
        classes.iter().filter(|class| class.len() > 1).any(|class| {
            let (own, order) = walk_from(class[0]);
            class[1..].iter().map(|&other| walk_from(other)).any(|(fingerprint, images)| {
                fingerprint == own && test(&order.iter().zip(images).map(|(&from, to)| [from, to]).collect::<Vec<_>>())
            })
        })
    }
}
