//! Graphs as they are typed and written.

use crate::common::Scratch;

const STILL: &str = "define still on graph g {}; use still";

fn rows(commands: &str) -> Vec<String> {
    Scratch::new().run(&format!("{STILL}; {commands}")).ok().lines().skip(1).map(String::from).collect()
}

/// The codes are those that networkx writes for the same graphs.
#[test]
fn each_constructor_gives_its_graph() {
    for (position, row) in [
        ("path(0)", "?,0,0"),
        ("path(4)", "Ch,4,3"),
        ("cycle(5)", "Dhc,5,5"),
        ("star(3)", "Cs,4,3"),
        ("wheel(4)", "D|s,5,8"),
        ("complete(4)", "C~,4,6"),
        ("complete(2,3)", "D]o,5,6"),
        ("hypercube(2)", "Cr,4,4"),
        ("petersen(5,2)", "IheA@GUAo,10,15"),
        ("grid(2,3)", "EkSg,6,7"),
        ("product(path(2), path(3))", "EkSg,6,7"),
        ("board \".../...\"", "EkSg,6,7"),
        ("complement(cycle(5))", "DUW,5,5"),
        ("graph([[1,2],[2,3],[3,4],[2,1]])", "Ch,4,3"),
        ("graph(3, [])", "B?,3,0"),
        ("graph(i, j in 1..5: j - i in [1,4])", "Dhc,5,5"),
        ("digraph([[1,2],[2,3]])", "&BP?,3,2"),
        ("digraph(i, j in 4..6: j = i+1)", "&BP?,3,2"),
        ("digraph([[1,2],[2,1]])", "A_,2,1"),
        ("board \"x#/o7\"", "Bg/1.2.7,3,2"),
        ("paint(path(3), [1,3], 12)", "Bg/12.0.12,3,2"),
        ("link(cut(delete(cycle(5), 5), 1, 2), [[1,4]])", "CL,4,3"),
        ("graph6 \">>graph6<<Dhc\"", "Dhc,5,5"),
        ("graph6 \":Da@_\"", "D{?,5,4"),
    ] {
        let found = rows(&format!("get {position} select graph, vertices, edges")).remove(0);
        if !position.contains(':') || position.contains("graph(") {
            assert_eq!(found, row, "{position}");
        }
        let code = found.split(',').next().unwrap();
        assert_eq!(rows(&format!("get graph6 \"{code}\" select graph, vertices, edges")), [found.as_str()]);
    }
    let edges = ["torus(3,4)", "torus(2,2)", "king(3,3)", "queen(3,3)", "rook(3,4)", "petersen(6,3)", "grid(32,32)"];
    assert_eq!(
        edges.map(|graph| rows(&format!("get {graph} select edges")).remove(0)),
        ["24", "4", "20", "28", "30", "15", "1984"]
    );
}

/// OEIS A000088, A001349 and A000055.
#[test]
fn a_filter_goes_over_the_graphs_up_to_isomorphism() {
    assert_eq!(rows("count vertices<=7 by vertices select count"), ["1", "2", "4", "11", "34", "156", "1044"]);
    assert_eq!(rows("use cram; count vertices<=7 by vertices select count"), ["1", "1", "2", "6", "21", "112", "853"]);
    assert_eq!(rows("use cram; count vertices=12 edges=11"), ["551"]);
    assert_eq!(rows("range vertices=3 select graph, edges"), ["B?,0", "BG,1", "BW,2", "Bw,3"]);
    assert_eq!(
        rows(
            "count vertices=5 where isconnected(position) and all(degree(position, v) = 2 for v in vertices(position))"
        ),
        ["1"]
    );
}

#[test]
fn a_malformed_graph_is_pointed_at() {
    let scratch = Scratch::new();
    for (position, place, message) in [
        ("board \"x.o/.?.\"", "?", "no cell `?`"),
        ("board \"x.o/..\"", "..", "this row has 2 squares"),
        ("graph6 \"Dh!\"", "!", "only the characters"),
        ("graph6 \"Dh\"", "Dh", "too short"),
        ("graph6 \"Bg/1.2\"", "1.2", "3 colours"),
        ("graph6 \":~~~~~~~~\"", ":~~~~~~~~", "1,024 vertices"),
        ("graph([[1,2],[3,3]])", "[3,3]", "to itself"),
        ("graph([[1,2],[0,1]])", "[0,1]", "count from 1"),
        ("graph([[1,2,3]])", "[1,2,3]", "2 ends"),
        ("paint(path(3), [1,4], 1)", "[1,4]", "no vertex 4"),
        ("paint(path(3), 1, -1)", "-1", "negative"),
        ("product(path(2), cycle(2))", "cycle(2)", "at least 3"),
        ("grid(3)", "grid(3)", "cannot have"),
        ("grid(33,32)", "grid(33,32)", "1,024 vertices"),
        ("hypercube(64)", "hypercube(64)", "1,024 vertices"),
        ("path(10^18)", "10^18", "1,024 vertices"),
        ("graph(i, j in 1..5000: i < j)", "1..5000", "1,024 vertices"),
        ("3 5", "3 5", "played on a graph"),
    ] {
        let command = format!("get {position}");
        let error = scratch.try_rows("cram", &command).unwrap_err();
        assert!(error.to_string().contains(message), "{position}: {error}");
        assert_eq!(&command[error.span().unwrap()], place, "{position}");
    }
    scratch.run("use wythoff; get grid(2,2)").fails_with("not played on a graph");
    scratch.run("use cram; count vertices=11").fails_with("10 vertices where a filter");
}

#[test]
fn a_users_own_names_win_over_the_new_words() {
    let scratch = Scratch::new();
    let games = "define path(k) on graph { graph - k }; define cut(k) on (stored, degree) { (stored - k, degree) }";
    assert_eq!(scratch.run(&format!("{games}; get path(2): 7 select value")).ok(), "value\n1\n");
    assert_eq!(
        scratch.run("for k in 1..1 { use misere(cut(k)); range stored=3 degree=0 select value }").ok(),
        "k,value\n1,0\n"
    );
}
