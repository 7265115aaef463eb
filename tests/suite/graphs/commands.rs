//! The commands in a game on graphs, and files of graphs.

use std::fs;

use crate::common::Scratch;

#[test]
fn moves_speak_in_the_users_labels_or_picture_and_can_be_typed_back() {
    let scratch = Scratch::new();
    for (name, position, first) in [
        ("node_kayles", "grid(2,3)", "delete(grid(2,3), [1,2,3,5])"),
        ("cram", "board \"..#/...\"", "board \"###/...\""),
        ("clobber", "board \"xo/#x\"", "board \"#x/#x\""),
        ("graph_chomp", "cycle(3)", "cut(cycle(3), 1, 2)"),
        (
            "geography",
            "paint(digraph(i, j in 7..9: i < j), 7, 1)",
            "delete(paint(paint(digraph(i, j in 7..9: i < j), 7, 1), [8], 1), [7])",
        ),
    ] {
        let (game, command) = (crate::common::game(name), format!("moves {position}"));
        let moves: Vec<_> = scratch.database.query(&game, &command).unwrap().map(Result::unwrap).collect();
        let typed = moves.iter().map(|row| {
            row.get("to").unwrap().replace("paint(paint(", "paint(").replace(", 7, 1), [8], 1)", ", [8], 1)")
        });
        assert!(
            typed
                .clone()
                .any(|to| to == first.replace("paint(paint(", "paint(").replace(", 7, 1), [8], 1)", ", [8], 1)")),
            "{:?}",
            Vec::from_iter(typed)
        );
        for row in &moves {
            assert_eq!(
                scratch.database.get(&game, row.get("to").unwrap()).unwrap().get("value"),
                row.get("value"),
                "{row:?}"
            );
        }
        let winning =
            moves.iter().filter(|row| row.get("value") == Some("0")).map(|row| row.get("to").unwrap().to_owned());
        assert_eq!(scratch.rows(name, &format!("best {position} select to")), Vec::from_iter(winning));
    }
}

#[test]
fn a_graph_adds_to_other_games() {
    let best = Scratch::new().run("best node_kayles: path(3) + nim(1): 1").ok();
    assert_eq!(best, "part,to\n1,\"delete(path(3), [1,2])\"\n1,\"delete(path(3), [2,3])\"\n");
}

#[test]
fn show_draws_the_winning_move_and_play_takes_any_isomorphic_graph() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.run("use cram; show board \".../#.#\"").ok().lines().collect::<Vec<_>>(),
        [". . .", "# . #", "value 1, outcome N", "moving to board \"##./#.#\" wins"]
    );
    scratch.run("use node_kayles; show petersen(5,2) into won.svg; show cycle(4) into lost.svg").ok();
    let is_marked = |file: &str| fs::read_to_string(scratch.path(file)).unwrap().contains("#d55e00");
    assert!(is_marked("won.svg") && !is_marked("lost.svg"));
    let played = scratch.pipe("use cram; play board \"....\"", "board \"#...\"\npath(2)\n").ok();
    assert!(
        played.contains("No move leads to") && played.contains("I move to board \"####\"") && played.contains("I win"),
        "{played}"
    );
}

#[test]
fn files_of_graphs_are_annotated_and_checked() {
    let scratch = Scratch::new();
    let expected = "graph,vertices,edges,value\n'@,1,0,1\nBW,3,2,2\nCh,4,3,0\n&BP?,3,2,2\n";
    for (name, text) in [
        ("plain.g6", ">>graph6<<@\nBW\nCh\n&BP?\n"),
        ("windows.g6", "\u{feff}# four graphs\r\n@\r\nBW\r\n\r\n:Cdv\r\n&BP?\r\n"),
        ("typed.txt", "path(1)\ngraph([[1,3],[2,3]])\nboard \"....\"\ndigraph([[1,2],[2,3]])\n"),
        ("valued.txt", "@ 1\nBW\t2\nCh,0\n&BP? N\n"),
        ("rows.csv", expected),
        ("rows.jsonl", "{\"graph\":\"@\"}\n{\"graph\":\"BW\"}\n{\"graph\":\"Ch\"}\n{\"graph\":\"&BP?\"}\n"),
    ] {
        scratch.write(name, text);
        assert_eq!(scratch.run(&format!("use node_kayles; annotate {name}")).ok(), expected, "{name}");
    }
    scratch.run("use node_kayles; check valued.txt; check rows.csv").ok();
    scratch.run("use node_kayles; range vertices<=6 into all.csv; range vertices<=6 into all.json; check all.csv; check all.json").ok();
    scratch.write("wrong.txt", "BW 2\nCh 1\n");
    assert_eq!(
        scratch.run("use node_kayles; check wrong.txt").out,
        "position,given,value\n\"graph6 \"\"Ch\"\"\",1,0\n"
    );
    scratch.write("broken.g6", "BW\nC\n");
    scratch.run("use node_kayles; annotate broken.g6").fails_with("line 2");
}
