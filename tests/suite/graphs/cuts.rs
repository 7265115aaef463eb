//! Where a graph could be cut, by which the search orders its options.

use grundydb::internals::{A_CUT_VERTEX, Cuts, Set, Subgraph};

fn cuts(size: usize, is_ring: bool) -> Cuts {
    let beside = |vertex: usize| [vertex + 1, vertex + size - 1].map(|other| other % size);
    let is_edge = |vertex: usize, other: usize| is_ring || vertex.abs_diff(other) == 1;
    let neighbours =
        (0..size).map(|vertex| Set::of(beside(vertex).into_iter().filter(|&other| is_edge(vertex, other))));
    Subgraph::<2> { vertices: Set::of(0..size), neighbours: &Vec::from_iter(neighbours) }.cuts()
}

#[test]
fn a_path_is_cut_at_one_vertex_and_a_ring_at_two() {
    let (path, ring) = (cuts(101, false), cuts(100, true));
    assert_eq!((path.at_a_vertex, path.across, path.length), (50, 50 + A_CUT_VERTEX, 101));
    assert_eq!((ring.at_a_vertex, ring.across, ring.length), (99, 49 + 2 * A_CUT_VERTEX, 51));
}
