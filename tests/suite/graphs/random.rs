//! Random rules on random graphs, against a solver that knows neither sums nor isomorphism.

use std::collections::HashMap;

use grundydb::Game;
use grundydb::internals::control::Control;
use grundydb::internals::game::options::GO_ON;
use grundydb::internals::nimber::OptionValues;
use grundydb::internals::solve::graphs::{GraphSearch, Question};
use grundydb::internals::space::graphs::graph::Graph;
use grundydb::internals::space::graphs::{canonical, graph6, named};
use grundydb::internals::{Definitions, parts};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Scratch, rounds};

/// The value of a labelled graph, from every one of its options as a whole.
fn naive(game: &Game, graph: &Graph, known: &mut HashMap<Vec<u64>, u32>) -> u32 {
    if let Some(&value) = known.get(&graph.coordinates()) {
        return value;
    }
    let ((rules, statistic), mut options) = (parts(game), Vec::new());
    let mut visit = |sum: &[&[u64]]| {
        options.push(sum.iter().map(|part| Graph::at(part)).collect::<Vec<_>>());
        GO_ON
    };
    rules.options(&mut graph.coordinates(), &Control::default(), &mut visit).unwrap();
    let mut values = OptionValues::new(statistic);
    options.iter().for_each(|sum| values.add(sum.iter().fold(0, |all, part| all ^ naive(game, part, known))));
    *known.entry(graph.coordinates()).or_insert(values.take())
}

fn random_graph(random: &mut ChaCha8Rng, most: usize) -> Graph {
    let (size, density) = (random.random_range(0..=most), random.random_range(0.1..0.6));
    let pairs: Vec<_> =
        (0..size).flat_map(|u| (0..size).map(move |v| [u, v])).filter(|_| random.random_bool(density / 2.0)).collect();
    let mut graph = if random.random_bool(0.3) { Graph::of_arcs(size, pairs) } else { Graph::of_edges(size, pairs) };
    let colours = *[1, 1, 2, 3].choose(random).unwrap();
    (0..size).for_each(|vertex| graph.paint(vertex, random.random_range(0..colours)));
    graph
}

fn shuffled(graph: &Graph, random: &mut ChaCha8Rng) -> Graph {
    let mut order: Vec<usize> = graph.vertices().iter().collect();
    order.shuffle(random);
    graph.renumbered(&order)
}

/// Each deletes a vertex or an edge, so play ends. The first of each list keep it a move of two masks.
fn random_move(random: &mut ChaCha8Rng, is_plain: bool) -> String {
    let mut pick = |fixed: &[&'static str], others: &[&'static str]| {
        *[fixed, if is_plain { &[] } else { others }].concat().choose(random).unwrap()
    };
    let second = pick(
        &[
            "let u = v",
            "let u = v",
            "for u in neighbours(g, v)",
            "for u in successors(g, v)",
            "for u in predecessors(g, v)",
            "for u in vertices(g)",
        ],
        &["for u in reachable(g, v)"],
    );
    let condition = pick(
        &["", "", "if colour(g, u) != 1", "if colour(g, u) <= colour(g, v)", "if not adjacent(g, u, v)", "if u != v"],
        &[
            "if degree(g, v) % 2 = 1",
            "if distance(g, u, v) != 1",
            "if isconnected(delete(g, v))",
            "if len(vertices(g)) > 2",
            "if all(degree(g, w) < 3 for w in neighbours(g, v))",
        ],
    );
    let option = pick(
        &[
            "delete(g, v)",
            "delete(g, u, v)",
            "delete(g, v, neighbours(g, u))",
            "delete(g, [v] ++ successors(g, u))",
            "delete(g, reachable(g, v))",
            "delete(g, v, [w for w in neighbours(g, v) if colour(g, w) = 0])",
        ],
        &[
            "delete(paint(g, u, colour(g, v)), v)",
            "delete(paint(g, neighbours(g, u), 1), v)",
            "if adjacent(g, u, v) then cut(g, u, v) else delete(g, v)",
            "delete(g, v, [x for w in neighbours(g, v) for x in neighbours(g, w)])",
            "delete(if len(neighbours(g, v)) = 1 or u = v then g else link(g, u, v), [v] ++ [w for w in [u] if degree(g, u) > 2])",
        ],
    );
    format!("({option}) for v in vertices(g) {second} {condition}")
}

#[test]
fn random_rules_agree_with_the_naive_solver() {
    for seed in 0..rounds(150) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let is_plain = seed % 2 == 0;
        let moves: Vec<String> = (0..random.random_range(1..=2)).map(|_| random_move(&mut random, is_plain)).collect();
        let define = format!(
            "define drawn on {} g {{ {} }}",
            ["connected", "connected", "graph"][seed as usize % 3],
            moves.join("; ")
        );
        let (scratch, mut definitions) = (Scratch::new(), Definitions::shipped());
        definitions.define(&define).unwrap();
        for name in ["drawn", "misere(drawn)", "outcome(drawn)", "outcome(misere(drawn))", "remoteness(drawn)"] {
            let (game, mut known) = (definitions.game(name).unwrap(), HashMap::new());
            for _ in 0..3 {
                let graph = random_graph(&mut random, if is_plain { 9 } else { 6 });
                let position = format!("graph6 \"{}\"", graph6::write(&shuffled(&graph, &mut random)));
                let value = scratch.database.get(&game, &position).unwrap().parse::<u32>("value");
                assert_eq!(value, Some(naive(&game, &graph, &mut known)), "{define}; use {name}; get {position}");
            }
        }
    }
}

fn grid(rows: usize, columns: usize) -> Graph {
    (named::NAMED.iter().find(|named| named.name() == "grid").unwrap().build)(&[rows, columns]).unwrap().graph
}

fn searched(search: &mut GraphSearch, graph: &Graph, threads: usize) -> u32 {
    search.answer(graph, Question::Value, threads, &Control::default(), &mut |_| Ok(())).unwrap().value().unwrap()
}

/// The values are Schneider's, and those of OEIS A316632.
#[test]
fn threads_a_full_memo_and_the_plain_rules_give_the_same_values() {
    for (name, is_misere, graph, value) in
        [("cram", false, grid(4, 7), 3), ("cram", true, grid(3, 7), 0), ("node_kayles", false, grid(3, 16), 3)]
    {
        let search = || GraphSearch::new(Definitions::shipped().ruleset(name).unwrap(), is_misere);
        assert_eq!([1, 2, 5].map(|threads| searched(&mut search(), &graph, threads)), [value; 3], "{name}");
        assert_eq!(searched(&mut search().by_rules_alone(), &graph, 2), value, "{name}");
    }
    // This board has more classes than the smallest memo holds.
    let search = || GraphSearch::new(Definitions::shipped().ruleset("cram").unwrap(), false);
    let (mut roomy, mut cramped) = (search(), search().within(1));
    assert_eq!([&mut roomy, &mut cramped].map(|search| searched(search, &grid(5, 6), 1)), [2; 2]);
    assert!(cramped.findings.work > roomy.findings.work, "nothing was forgotten");
}

#[test]
fn isomorphic_graphs_have_one_key_which_spells_them_out() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..rounds(300) {
        let graph = random_graph(&mut random, 12);
        let key = canonical::key_of(&graph);
        assert_eq!(key, canonical::key_of(&shuffled(&graph, &mut random)), "{graph:?}");
        assert_eq!(canonical::from_key(&key), Some(canonical::canonical(&graph)));
        assert_eq!(graph6::read(&graph6::write(&graph), 0).unwrap(), graph);
    }
}

/// Two graphs with one fingerprint would share a value. Regular graphs are those that hashing alone cannot tell apart.
#[test]
fn no_two_classes_share_what_the_search_knows() {
    use grundydb::internals::base::knowledge::Knowledge;
    let rows = Scratch::new().rows("cram", "range vertices=8 where edges % 4 = 0 select graph");
    let graphs: Vec<Graph> = rows.iter().map(|row| graph6::read(row, 0).unwrap()).collect();
    let mut search = GraphSearch::new(Definitions::shipped().ruleset("cram").unwrap(), false);
    let (mut random, mut found) = (ChaCha8Rng::seed_from_u64(2), 0);
    (0..)
        .zip(&graphs)
        .for_each(|(place, graph)| search.findings.assume(graph, Knowledge::solved(place), &Control::default()));
    for (place, graph) in (0..).zip(&graphs) {
        let value = search.findings.of(&shuffled(graph, &mut random)).value();
        assert!(value.is_none_or(|value| value == place), "{graph:?}");
        found += usize::from(value.is_some());
    }
    assert!(graphs.len() > 2_000 && 100 * found > 95 * graphs.len(), "{found} of {}", graphs.len());
}
