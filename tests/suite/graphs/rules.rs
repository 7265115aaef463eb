//! The types that keep rules blind to labels, and the faults of rules on graphs.

use grundydb::internals::Definitions;

use crate::common::Scratch;

fn define(clauses: &str) -> grundydb::Result<()> {
    let text =
        format!("define t on graph g {{ delete(g, v) for v in vertices(g) for u in neighbours(g, v) {clauses} }}");
    Definitions::shipped().define(&text).map(drop)
}

#[test]
fn no_rule_can_depend_on_the_labels() {
    for clauses in [
        "if u < v",
        "if v = 1",
        "if v + 0 = 0",
        "if v in 1..3",
        "if v = vertices(g)[1]",
        "if len(vertices(g)[1..2]) = 2",
        "if neighbours(g, u) = neighbours(g, v)",
        "if [v] = neighbours(g, u)",
        "if [degree(g, w) for w in vertices(g)][1] = 1",
        "if [degree(g, w) for w in vertices(g)] = [1, 1]",
        "if ([1] ++ [degree(g, w) for w in vertices(g)])[2] = 1",
        "if reverse([colour(g, w) for w in vertices(g)])[1] = 0",
        "if (if u = v then [u] else neighbours(g, u))[1] = u",
        "if [[u], vertices(g)][2][1] = u",
        "if len(set(vertices(g), 1, v)) = 1",
        "if len(sort(vertices(g))) = 1",
        "if len(sort([u, v])) = 1",
        "if len(sort([[colour(g, x) for x in neighbours(g, w)] for w in vertices(g)])) = 1",
        "for pair in subsets(vertices(g), 2) if pair[1] = v",
        "for pair in subsets([colour(g, w) for w in vertices(g)], 2) if pair = [0, 1]",
        "if tuples([vertices(g), [v]])[1][1] = v",
        "for t in tuples([[w] for w in vertices(g)]) if t[1] = v",
        "if [u, v] in subsets(vertices(g), 2)",
        "if min(vertices(g)) = 0",
        "if max(v) = 0",
        "if sum([u, v]) = 0",
        "if mex(vertices(g)) = 0",
        "if conjugate([u, v]) = [1]",
        "if g = delete(g, u)",
        "if g in components(g)",
        "if degree(g, 1) = 0",
        "if len(vertices(components(g)[1])) = 1",
        "if isconnected(paint(g, u, v))",
        "if isconnected(path(3))",
    ] {
        assert!(define(clauses).is_err_and(|error| error.span().is_some()), "{clauses}");
    }
    for clauses in [
        "if u != v and u in reachable(g, v) and [u, v][1] = u",
        "if sort([degree(g, w) for w in vertices(g)])[1] = 1",
        "if sort([sort([color(g, x) for x in neighbors(g, w)]) for w in vertices(g)]) != [[0]]",
        "for pair in tuples([vertices(g), [v]]) if pair[1] = u",
        "for pair in subsets(vertices(g), 2) if v in pair",
        "if mex(colour(g, w) for w in vertices(g)) < max(len(vertices(h)) for h in components(g))",
    ] {
        define(clauses).unwrap();
    }
}

#[test]
fn a_fault_in_any_item_is_a_fault_whatever_the_labels() {
    let rules = "define t on graph g { delete(g, v) for v in vertices(g) if any(6 / colour(g, w) > 0 for w in vertices(g)) }; use t";
    for board in ["x.", ".x"] {
        Scratch::new().run(&format!("{rules}; get board \"{board}\"")).fails_with("division by zero");
    }
}

#[test]
fn faulty_rules_are_named() {
    for (moves, message) in [
        ("g", "returns to a position"),
        (
            "cut(g, u, v) for u in vertices(g) for v in neighbours(g, u); link(g, u, v) for u in vertices(g) for v in vertices(g) if u != v",
            "returns to a position",
        ),
        ("paint(g, vertices(g), max(colour(g, v) for v in vertices(g)) + 1)", "play may be endless"),
        ("delete(g, v) for v in vertices(g) if degree(delete(g, v), v) = 0", "not in that graph"),
        ("link(g, v, v) for v in vertices(g)", "linked to itself"),
        ("paint(g, v, -1) for v in vertices(g)", "cannot be negative"),
    ] {
        Scratch::new().run(&format!("define t on graph g {{ {moves} }}; use t; compute path(3)")).fails_with(message);
    }
}

#[test]
fn rules_may_split_and_borrow() {
    let scratch = Scratch::new();
    scratch
        .run("define apart on graph g { split(components(delete(g, v, neighbours(g, v)))) for v in vertices(g) }")
        .ok();
    scratch.run("define both on connected g { moves of cram; delete(g, v) for v in vertices(g) }").ok();
    scratch.run("use node_kayles; test vertices<=6 that value = value[apart]").ok();
    assert_eq!(
        scratch.run("for n in 1..30 { get both: path(n) + kayles: n } |> summarize max(value) as most").ok(),
        "most\n0\n"
    );
    scratch.run("define wrong on graph g { moves of cram }").fails_with("components of a graph");
}
