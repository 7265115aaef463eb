//! Each shipped game on graphs against a published result.

use crate::common::Scratch;
use crate::published::data;

fn values(family: &str) -> Vec<u32> {
    Scratch::new()
        .run(&format!("{family} |> select value"))
        .ok()
        .lines()
        .skip(1)
        .map(|line| line.parse().unwrap())
        .collect()
}

/// OEIS A316533 and A316632, by Brown and others, and Fan.
#[test]
fn node_kayles() {
    assert_eq!(
        values("for n in 5..21 { get node_kayles: petersen(n, 2) }"),
        [1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1]
    );
    assert_eq!(
        values("for n in 1..16 { get node_kayles: grid(3, n) }"),
        [2, 1, 1, 0, 3, 3, 2, 2, 2, 3, 3, 5, 2, 4, 1, 3]
    );
    assert_eq!(values("for n in [0, 1, 64, 65, 128, 129, 200] { get node_kayles: path(n) + dawson: n }"), [0; 7]);
}

/// Schneider's tables (2009).
#[test]
fn cram_and_arc_kayles() {
    assert_eq!(values("for n in 3..10 { get cram: grid(3, n) }"), [0, 1, 1, 4, 1, 3, 1, 2]);
    assert_eq!(values("for n in 3..7 { use misere(cram); get grid(3, n) }"), [1, 0, 0, 1, 0]);
    assert_eq!(values("for n in 1..50 { get arc_kayles: path(n) + octal(0.07): n }"), [0; 50]);
    // A mirror image answers every move, so these need no search.
    assert_eq!(values("for n in [8, 20, 32] { get cram: grid(n, n) }"), [0; 3]);
}

/// Khandhawit and Ye (2011).
#[test]
fn graph_chomp() {
    assert_eq!(values("for n in 1..6 { get graph_chomp: complete(n) }"), [1, 2, 0, 1, 2, 0]);
    let is_bipartite = "all(distance(position, r, u) != distance(position, r, v) for r in vertices(position) for u in vertices(position) for v in neighbours(position, u))";
    let test = format!(
        "use graph_chomp; test vertices<=7 edges<=12 where {is_bipartite} that value = vertices % 2 + 2 * (edges % 2)"
    );
    // OEIS A005142 counts the connected bipartite graphs.
    assert!(Scratch::new().run(&test).err.contains(&format!("holds at {} positions", 1 + 1 + 1 + 3 + 5 + 17 + 44)));
}

/// Dai and Chen (2022).
#[test]
fn clobber() {
    let row = "paint(paint(path(2*n), 1..2*n, 1), [2*k for k in 1..n], 2)";
    assert_eq!(
        values(&format!("for n in 1..17 {{ get clobber: {row} }}")),
        [1, 3, 0, 2, 0, 2, 0, 3, 1, 4, 6, 1, 0, 1, 3, 7, 8]
    );
    assert_eq!(Scratch::new().row("clobber", "get board \"xox/oxo/xox\" select value"), "1");
}

/// OEIS A393927, by Zhao Hui Du.
#[test]
fn poset() {
    let lost =
        "for k in 2..40 { use outcome(poset); get digraph(i, j in 2..k: i % j = 0) } |> where value = 0 |> select k";
    assert_eq!(Scratch::new().run(lost).ok(), "k\n3\n7\n28\n34\n35\n");
    // A chain is a heap of Nim, and here its value is past those that a search can rule out one by one.
    assert_eq!(values("for n in [31, 32, 33, 70] { get poset: digraph(i, j in 1..n: j = i+1) }"), [31, 32, 33, 70]);
}

/// Fraenkel, Scheinerman and Ullman (1993): on a grid the mover wins unless its cells are odd in number, and the token has the colour of the corners.
#[test]
fn geography() {
    for (rows, columns) in [(3, 3), (3, 4), (3, 5)] {
        let wins = values(&format!(
            "for v in 1..{} {{ use outcome(geography); get paint(grid({rows}, {columns}), v, 1) }}",
            rows * columns
        ));
        assert_eq!(
            wins,
            Vec::from_iter((1..=rows * columns).map(|cell| u32::from(rows * columns % 2 == 0 || cell % 2 == 0)))
        );
    }
}

/// The data's positions as far as `GRUNDYDB_BOUND` seconds of work for each allow, and the first that is past that ends its row.
#[test]
#[ignore = "needs the published data"]
fn published_tables() {
    let tables: serde_json::Value =
        serde_json::from_slice(&std::fs::read(data("graph_and_loopy_games.json")).unwrap()).unwrap();
    let seconds = std::time::Duration::from_millis(crate::common::bound(0) * 1_000 + 250);
    let chessboard = |rows: usize, columns: usize| {
        let row = |row: usize| String::from_iter((0..columns).map(|column| ['x', 'o'][(row + column) % 2]));
        format!("board \"{}\"", Vec::from_iter((0..rows).map(row)).join("/"))
    };
    #[allow(clippy::type_complexity)]
    let games: [(&str, &str, &dyn Fn(usize, usize) -> String, usize); 7] = [
        ("cram", "cram", &|rows, columns| format!("grid({rows},{columns})"), 40),
        ("cram_misere", "misere(cram)", &|rows, columns| format!("grid({rows},{columns})"), 35),
        ("impartial_clobber", "clobber", &chessboard, 20),
        ("node_kayles_grid", "node_kayles", &|rows, columns| format!("grid({rows},{columns})"), 35),
        ("node_kayles_petersen", "node_kayles", &|_, n| format!("petersen({n},2)"), 22),
        ("arc_kayles_paths", "arc_kayles", &|_, n| format!("path({n})"), 50),
        ("divisors", "outcome(poset)", &|_, k| format!("digraph(i, j in 2..{k}: i % j = 0)"), 40),
    ];
    for (table, name, position, least) in games {
        let (scratch, mut too_far, mut checked) = (Scratch::new().with_budget(seconds), Vec::new(), 0);
        for (size, published) in tables[table]["values"].as_object().unwrap() {
            let (rows, columns) =
                size.split_once('x').map_or((0, size.as_str()), |(rows, columns)| (rows.parse().unwrap(), columns));
            let column = if published.is_string() { "outcome" } else { "value" };
            let command = format!("get {} select {column}", position(rows, columns.parse().unwrap()));
            match (too_far.iter().filter(|&&other| other == rows).count() < 2).then(|| scratch.try_rows(name, &command))
            {
                Some(Ok(value)) => assert_eq!(value, [published.to_string().trim_matches('"')], "{table} {size}"),
                Some(Err(error)) if error.kind() == grundydb::ErrorKind::NotStored => too_far.push(rows),
                other => assert!(other.is_none(), "{table} {size}: {other:?}"),
            }
            checked += usize::from(!too_far.contains(&rows));
        }
        println!("{table}: {checked} of {}", tables[table]["values"].as_object().unwrap().len());
        assert!(checked >= least, "{table}: {checked}");
    }
}
