//! Games with cycles: each answer against its meaning, on random finite games, and the published tables.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use grundydb::{Answer, Session};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Scratch, rounds};

/// The options of each position.
type Moves = Vec<Vec<usize>>;

fn random_game(seed: u64, has_cycles: bool) -> Moves {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (size, mean) = (random.random_range(3..9), random.random_range(1.0..2.6));
    let mut options = |from: usize| {
        let is_end = from == 0 || random.random_bool(0.1);
        (0..size).filter(|&to| !is_end && (has_cycles || to < from) && random.random_bool(mean / size as f64)).collect()
    };
    (0..size).map(&mut options).collect()
}

fn definition(name: &str, moves: &Moves) -> String {
    let each = moves.iter().enumerate().flat_map(|(from, own)| own.iter().map(move |to| format!("; {to} if n={from}")));
    format!("define {name} on n {{ 0 if n=99{} }}", each.collect::<String>())
}

/// Two games side by side. The position (a, b) has the number `a * second.len() + b`.
fn sum(first: &Moves, second: &Moves) -> Moves {
    let number = |a: usize, b: usize| a * second.len() + b;
    let options = |a: usize, b: usize| {
        first[a].iter().map(|&to| number(to, b)).chain(second[b].iter().map(|&to| number(a, to))).collect()
    };
    (0..first.len() * second.len()).map(|both| options(both / second.len(), both % second.len())).collect()
}

fn nim(heaps: usize) -> Moves {
    (0..heaps).map(|heap| (0..heap).collect()).collect()
}

/// Who wins and after how many moves, found a round at a time. A draw is never reached.
fn played_out(moves: &Moves, is_misere: bool) -> Vec<(&'static str, Option<usize>)> {
    let mut found = vec![("D", None); moves.len()];
    for round in 0..=moves.len() {
        let before = found.clone();
        for (options, found) in moves.iter().zip(&mut found).filter(|(_, found)| found.0 == "D") {
            if options.is_empty() && is_misere || options.iter().any(|&to| before[to].0 == "P") {
                *found = ("N", Some(round));
            } else if options.iter().all(|&to| before[to].0 == "N") {
                *found = ("P", Some(round));
            }
        }
        if found == before {
            break;
        }
    }
    found
}

/// The named columns of each row.
fn ask(session: &mut Session, commands: &str, columns: &[&str]) -> Vec<Vec<String>> {
    let Answer::Rows(rows) = session.execute(commands).unwrap_or_else(|error| panic!("{commands}: {error}")) else {
        panic!("{commands} has no rows")
    };
    let cells = |row: grundydb::Row| columns.iter().map(|column| row.get(column).unwrap_or("").to_owned()).collect();
    rows.map(|row| cells(row.unwrap())).collect()
}

fn with_games(scratch: &Scratch, games: &[(&str, &Moves)]) -> Session {
    let mut session = Session::new(&scratch.database);
    games.iter().for_each(|(name, moves)| drop(session.execute(&definition(name, moves)).unwrap()));
    session
}

#[test]
fn a_position_has_the_value_k_exactly_when_it_loses_beside_a_nim_heap_of_k() {
    const HEAPS: usize = 10;
    let mut kinds = BTreeSet::new();
    for seed in 0..rounds(40) {
        let (moves, scratch) = (random_game(seed, true), Scratch::new());
        let (mut session, beside) =
            (with_games(&scratch, &[("r", &moves)]), played_out(&sum(&moves, &nim(HEAPS)), false));
        let columns = ["value", "exits", "outcome"];
        let searched = Vec::from_iter(
            (0..moves.len()).flat_map(|n| ask(&mut session, &format!("use loopy(r); get {n}"), &columns)),
        );
        assert_eq!(ask(&mut session, &format!("range heap<{}", moves.len()), &columns), searched, "{moves:?}");
        for (n, row) in searched.iter().enumerate() {
            let heaps = |wanted| Vec::from_iter((0..HEAPS).filter(|k| beside[n * HEAPS + k].0 == wanted));
            let (value, exits) = match heaps("P")[..] {
                [value] => (value.to_string(), String::new()),
                _ => (String::new(), format!("{:?}", heaps("N")).replace(' ', "")),
            };
            assert_eq!(row[..], [value, exits, beside[n * HEAPS].0.into()], "{n} in {moves:?}");
            kinds.insert((row[0].is_empty(), row[2].clone()));
            for k in 1..4 {
                let outcome = ask(&mut session, &format!("get {n} + nim(1): {k}"), &["outcome"]).concat().concat();
                assert_eq!(outcome, beside[n * HEAPS + k].0, "{n} + *{k} in {moves:?}");
            }
        }
    }
    assert_eq!(kinds.len(), 4, "{kinds:?}");
}

#[test]
fn outcomes_remoteness_and_misere_play_are_those_of_playing_it_out() {
    for seed in 100..100 + rounds(25) {
        let (moves, scratch) = (random_game(seed, true), Scratch::new());
        let mut session = with_games(&scratch, &[("r", &moves)]);
        let mut listed = |game: &str, column| {
            ask(&mut session, &format!("use {game}; range heap<{}", moves.len()), &[column]).concat()
        };
        let [normal, misere] = [false, true].map(|is_misere| played_out(&moves, is_misere));
        assert_eq!(listed("outcome(loopy(r))", "outcome"), Vec::from_iter(normal.iter().map(|own| own.0)));
        assert_eq!(listed("misere(loopy(r))", "outcome"), Vec::from_iter(misere.iter().map(|own| own.0)));
        let remoteness = normal.iter().map(|own| own.1.map_or(String::new(), |moves| moves.to_string()));
        assert_eq!(listed("remoteness(loopy(r))", "value"), Vec::from_iter(remoteness), "{moves:?}");
        let wins = normal.iter().filter(|own| own.0 == "N").count().to_string();
        let count = format!("use loopy(r); count heap<{} outcome=N", moves.len());
        assert_eq!(ask(&mut session, &count, &["count"]).concat(), [wins]);
        assert_eq!(ask(&mut session, "verify", &["wrong"]).concat(), ["0"]);
    }
}

/// Fails unless every line of play ends in a win for whoever makes only the `best` moves.
fn wins_by_following(moves: &Moves, best: &BTreeMap<usize, Vec<usize>>) {
    let mut won = BTreeSet::new();
    for _ in 0..best.len() {
        for (from, options) in best {
            if !options.is_empty() && options.iter().flat_map(|&to| &moves[to]).all(|reply| won.contains(reply)) {
                won.insert(*from);
            }
        }
    }
    assert_eq!(won.len(), best.len(), "{best:?} in {moves:?}");
}

#[test]
fn following_best_wins_in_the_end_alone_and_in_sums() {
    for seed in 200..200 + rounds(20) {
        let (first, second, scratch) = (random_game(seed, true), random_game(!seed, seed % 3 > 0), Scratch::new());
        let mut session = with_games(&scratch, &[("r", &first), ("s", &second)]);
        let wins = |moves: &Moves| {
            Vec::from_iter((0..).zip(played_out(moves, false)).filter(|(_, own)| own.0 == "N").map(|(n, _)| n))
        };
        for game in ["loopy(r)", "outcome(loopy(r))"] {
            let mut best = |n: usize| ask(&mut session, &format!("use {game}; best {n}"), &["to"]).concat();
            let best = wins(&first).into_iter().map(|n| (n, best(n).iter().map(|to| to.parse().unwrap()).collect()));
            wins_by_following(&first, &best.collect());
        }
        let (both, other) = (sum(&first, &second), if seed % 3 > 0 { "loopy(s)" } else { "s" });
        let mut best = |n: usize| {
            let (a, b) = (n / second.len(), n % second.len());
            let rows = ask(&mut session, &format!("best loopy(r): {a} + {other}: {b}"), &["part", "to"]);
            let number = |row: &Vec<String>| match (&row[0][..], row[1].parse::<usize>().unwrap()) {
                ("1", to) => to * second.len() + b,
                (_, to) => a * second.len() + to,
            };
            (n, rows.iter().map(number).collect())
        };
        wins_by_following(&both, &wins(&both).into_iter().map(&mut best).collect());
    }
}

#[test]
fn without_a_cycle_no_value_changes() {
    let scratch = Scratch::new();
    let mut session = with_games(&scratch, &[("r", &random_game(7, false))]);
    let games = [
        ("r", "heap<=8"),
        ("wythoff", "max<=12"),
        ("circular(4,2)", "max<=3"),
        ("kayles", "heap<=12"),
        ("chomp", "size<=9"),
        ("welter", "length<=6"),
        ("node_kayles", "vertices<=5"),
    ];
    for (game, filter) in games {
        let [plain, loopy] = [game.to_owned(), format!("loopy({game})")]
            .map(|game| ask(&mut session, &format!("use {game}; range {filter}"), &["value"]));
        assert!(plain.len() > 8 && plain == loopy, "{game}");
    }
}

/// OEIS A005240 and A005241, by Epstein and Guy, and A006019, by Simon Norton.
#[test]
fn the_shipped_games_have_their_published_tables() {
    let losses = [
        0, 5, 20, 29, 45, 80, 101, 116, 135, 145, 165, 173, 236, 257, 397, 404, 445, 477, 540, 565, 580, 585, 629, 666,
        836, 845, 885, 909, 944, 949, 954, 975, 1125, 1177,
    ];
    let wins = [
        1, 4, 9, 11, 14, 16, 21, 25, 30, 36, 41, 44, 49, 52, 54, 64, 69, 71, 81, 84, 86, 92, 100, 105, 120, 121, 126,
        136, 141, 144, 149, 164, 169, 174, 189, 196, 201, 208, 216, 225, 230, 245, 252,
    ];
    let remoteness = [
        0, 1, 2, 1, 6, 3, 1, 5, 3, 2, 1, 2, 3, 4, 3, 1, 9, 3, 6, 7, 8, 1, 10, 3, 2, 3, 4, 5, 1, 4, 3, 8, 7, 5, 9, 7, 1,
        14, 3, 4, 7, 4, 2, 9, 4, 1, 2, 3, 4, 7, 8, 12, 16, 9, 3, 1, 12, 3, 14, 7, 6, 4, 8, 6, 3, 2, 1, 6, 3, 5, 7, 11,
        4,
    ];
    let scratch = Scratch::new().with_budget(Duration::from_millis(500));
    let outcomes = scratch.rows("outcome(loopy(epstein))", "range heap<=1177 select outcome");
    let heaps = |outcome: &str, last: usize| Vec::from_iter((0..=last).filter(|&heap| outcomes[heap] == outcome));
    assert_eq!((heaps("P", 1177), heaps("N", 252)), (losses.to_vec(), wins.to_vec()));
    assert!(heaps("D", 10) == [2, 3, 7, 8] && heaps("?", 10) == [6, 10]);
    let found = scratch.rows("remoteness(loopy(tribulations))", "range heap<=72 select value");
    assert_eq!(found, remoteness.map(|moves| moves.to_string()));
}

#[test]
fn what_is_stored_is_the_same_whatever_the_horizon_and_travels_in_an_archive() {
    let [near, far, copy] = [(); 3].map(|()| Scratch::new());
    let game = "use remoteness(loopy(tribulations))";
    near.run(&format!("{game}; compute heap<=10; compute heap<=100; compute heap<=300; export all into a.gdb")).ok();
    far.run(&format!("{game}; compute heap<=2000")).ok();
    copy.run(&format!("import \"{}\"", near.path("a.gdb").display())).ok();
    let stored = |scratch: &Scratch| {
        scratch.run_shell(&format!("grundydb --budget 0 --format csv '{game}; range heap<=300 select value'")).ok()
    };
    assert!(stored(&near) == stored(&far) && stored(&near) == stored(&copy) && !stored(&near).contains("\n\n"));
}

#[test]
fn rows_that_an_undecided_position_may_hide_are_a_finding() {
    let ran = Scratch::new()
        .run_shell("grundydb --budget 0.05 --format csv 'use loopy(epstein); find 0 heap<=20 select heap'");
    assert_eq!(ran.fails_with("rows may have been missed").out, "heap\n0\n5\n20\n");
    Scratch::new().run("use epstein; get 2").fails_with("use loopy(epstein)");
}

#[test]
fn a_cell_of_a_two_way_table_has_a_value_only_if_all_its_positions_do() {
    let scratch = Scratch::new();
    // The heaps 0 and 1 have their own values, and from 2 on play only goes round in circles.
    scratch.run("define ring on n { 0 if n=1; 3 if n=2; 2 if n=3 }").ok();
    let whole = scratch.run_shell("grundydb --format csv 'use loopy(ring); table heap<=3 by heap/2 as h, heap%2'");
    assert_eq!(whole.ok(), "h,0,1\n0,0,1\n1,,\n");
    scratch.run("use loopy(ring); table heap<=3 by heap/4, heap%2").fails_with("have different values");
}

/// Long runs of positions, of which some have an option past the table, and some more options than the code has room for.
#[test]
fn tables_on_piles_are_those_of_playing_it_out() {
    const SIDE: usize = 13;
    let boards = [("(x, y, z)", 0, false), ("sorted (x, y, z)", 0, true), ("(x, y, z in 2..12)", 2, false)];
    for (board, least, is_sorted) in boards {
        let rules = format!(
            "define r on {board} {{ (x-1, y, z); (x, y-2, (z+5)%13) if y > 1; (y, x, z-1) if x != y; \
             (x, y, (z+k)%13) if x = 7 for k in 1..1200 if k%13 = 0 or y = 9 }}"
        );
        let number = |mut piles: [usize; 3]| {
            piles[..if is_sorted { 3 } else { 0 }].sort();
            (piles[0] * SIDE + piles[1]) * SIDE + piles[2]
        };
        let options = |place: usize| {
            let [x, y, z] = [place / SIDE / SIDE, place / SIDE % SIDE, place % SIDE];
            let mut all =
                Vec::from_iter((0..SIDE).filter(|k| x == 7 && (*k == 0 || y == 9)).map(|k| [x, y, (z + k) % SIDE]));
            all.extend((x > 0).then(|| [x - 1, y, z]));
            all.extend((y > 1).then(|| [x, y - 2, (z + 5) % SIDE]));
            all.extend((x != y && z > 0).then(|| [y, x, z - 1]));
            all.into_iter().filter(|piles| piles[2] >= least).map(number).collect()
        };
        let expected = played_out(&(0..SIDE.pow(3)).map(options).collect(), false);
        for level in [10, 12] {
            let scratch = Scratch::new();
            let commands = format!(
                "{rules}; use outcome(loopy(r)); compute max<={level}; range max<={level} select x1, x2, x3, outcome"
            );
            let rows = ask(&mut Session::new(&scratch.database), &commands, &["x1", "x2", "x3", "outcome"]);
            assert_eq!(BTreeSet::from_iter(rows.iter().map(|row| &row[3][..])), BTreeSet::from(["D", "N", "P"]));
            for row in rows {
                let piles = [0, 1, 2].map(|pile| row[pile].parse().unwrap());
                assert_eq!(row[3], expected[number(piles)].0, "{piles:?} on {board}");
            }
        }
    }
}

#[test]
fn a_table_that_is_listed_on_two_cores_is_that_of_the_rules_alone() {
    let rules = "define round on n { n/2 if n>0; (3*n+1)%100003 if n%5>0; n-7 }";
    let ran = Scratch::new().run(&format!("{rules}; use remoteness(loopy(round)); compute heap<=100002; verify")).ok();
    assert!(ran.ends_with("checked,wrong\n100003,0\n"), "{ran}");
}
