//! Proofs on disk: kept, listed, proved again, and written for other programs.

use std::fs;

use grundydb::ErrorKind;
use grundydb::internals::append::Appender;
use grundydb::internals::automata::dfa::graph::Edge;
use grundydb::internals::automata::document::Document;
use grundydb::internals::control::Control;
use grundydb::internals::folder::Folder;
use grundydb::internals::store::documents::collection::Collection;
use grundydb::internals::store::documents::collection::Topic;

use crate::common::Scratch;

const NAME: &str = "circular(2,1)";
const KEY: &str = "circular(2,1) outcomes";

fn collection(scratch: &Scratch) -> Collection {
    Collection::new(&Folder::new(&scratch.path("db")).unwrap(), Topic::Proofs, &Control::default())
}

/// Stores a proof, and then changes it under a good checksum.
fn forged(change: fn(&mut Document)) -> Scratch {
    let scratch = Scratch::new();
    scratch.proves(NAME, "value=0 iff x1=x2");
    let mut document = collection(&scratch).get(KEY).unwrap().unwrap();
    change(&mut document);
    collection(&scratch).put(KEY, &document).unwrap();
    scratch
}

/// The forgeries that make another claim.
const FORGED_CLAIMS: std::ops::Range<usize> = 3..7;
const FORGERIES: [fn(&mut Document); 7] = [
    |proof| proof.graph.as_mut().unwrap().accepts.reverse(),
    |proof| proof.graph.as_mut().unwrap().nodes[0].next[0] = Edge::to_node(77),
    |proof| proof.graph.as_mut().unwrap().roots.swap(0, 1),
    |proof| proof.claim = "value=0 iff x1<=x2".into(),
    |proof| proof.claim = "x1 >= 0".into(),
    |proof| proof.table = "nim(2)".into(),
    |proof| proof.radix = 1,
];

#[test]
fn a_proof_outlives_its_process() {
    let scratch = Scratch::new();
    scratch
        .run("use circular(4,2); prove value=0 iff x1=x3   and x2=x4; use wythoff; learn; prove forall n: n+1 > n")
        .ok();
    let listed = scratch.run("proofs select game, claim, base").ok();
    let rows = [
        ",forall n: n+1 > n,2",
        "\"circular(4,2)\",value=0 iff x1=x3 and x2=x4,2",
        "wythoff,learned P-positions,fibonacci",
        "wythoff,\"value=0 iff min(x1,x2)=lower(abs(x1-x2))\",fibonacci",
    ];
    assert_eq!(Vec::from_iter(listed.lines().skip(1)), rows);
    let ran = scratch.run_shell("grundydb -v --game 'outcome(circular(4,2))' count 'max<=10^20' value=0");
    assert!(ran.status == 0 && ran.err.contains("proof"), "{ran:?}");
    assert!(scratch.run("use wythoff; verify").err.contains("proved 3 stored proofs again"));
    scratch.run("use nim(2); prove value=0 iff x1<x2").fails_with("wrong at 0 0");
    scratch.run("use nim(2); prove value = x1*x2").fails_with("outside the method");
}

#[test]
fn verify_trusts_nothing_in_a_stored_proof() {
    assert_eq!(forged(|_| {}).row(NAME, "verify select wrong"), "0");
    for (index, change) in FORGERIES.into_iter().enumerate() {
        let scratch = forged(change);
        assert_eq!(scratch.row(NAME, "verify select wrong"), "1", "forgery {index}");
        // Another proof replaces an automaton, but no claim is ever displaced.
        if FORGED_CLAIMS.contains(&index) {
            scratch.rows(NAME, &format!("drop {NAME} with proofs"));
        }
        scratch.proves(NAME, "value=0 iff x1=x2");
        assert_eq!(scratch.row(NAME, "verify select wrong"), "0", "forgery {index}");
    }
    let error = forged(FORGERIES[1]).try_rows(NAME, "get 10^30 1").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Damaged);
}

#[test]
fn a_proof_from_an_archive_is_proved_again() {
    let sound = forged(|_| {});
    sound.run("use circular(2,1); compute max<=3; export circular(2,1) into a.gdb").ok();
    let (reader, archive) = (Scratch::new(), sound.path("a.gdb"));
    reader.run(&format!("import \"{}\"", archive.display())).ok();
    assert_eq!(reader.row(NAME, "count max<=10^9 value=0"), "1000000001");
    reader.run("drop circular(2,1) with proofs").ok();
    assert_eq!(reader.rows(NAME, "proofs"), [""; 0]);

    for change in [FORGERIES[0], FORGERIES[3]] {
        let scratch = forged(change);
        scratch.run("use circular(2,1); compute max<=3; export circular(2,1) into a.gdb").ok();
        reader.run(&format!("import \"{}\"", scratch.path("a.gdb").display())).fails_with("does not hold");
        scratch.run_shell("grundydb --db a.gdb --game 'circular(2,1)' get 10^30 1").fails_with("does not hold");
    }
    assert_eq!(reader.rows(NAME, "proofs"), [""; 0]);
}

#[test]
fn a_proof_that_the_table_contradicts_is_not_stored() {
    let scratch = Scratch::new();
    let table = scratch.table("subtraction(1,2)");
    let mut appender = Appender::new(&table, &table.manifest().unwrap()).unwrap();
    appender.push(&[0, 1, 2, 0, 1, 1, 0]).unwrap();
    appender.finish(None).unwrap();
    let error = scratch.try_rows("subtraction(1,2)", "prove value = heap % 3").unwrap_err();
    assert!(error.to_string().contains("the stored table has the value 1 at 5"), "{error}");
    assert_eq!(scratch.rows(NAME, "proofs"), [""; 0]);
}

#[test]
fn an_automaton_is_listed_drawn_and_written_for_walnut() {
    let scratch = Scratch::new();
    scratch.proves("subtraction(1,2)", "value=0 iff heap % 3 = 0");
    let rows = ["0,0,0,yes", "0,1,1,yes", "1,0,2,no", "1,1,0,no", "2,0,1,no", "2,1,2,no"];
    assert_eq!(scratch.rows("subtraction(1,2)", "automaton"), rows);

    scratch
        .run("use nim(2); learn base fibonacci; automaton into a.walnut; automaton into a.dot; automaton into a.svg")
        .ok();
    let [walnut, dot, svg] = ["a.walnut", "a.dot", "a.svg"].map(|name| fs::read_to_string(scratch.path(name)).unwrap());
    assert_eq!(walnut, "msd_fib msd_fib\n\n0 1\n0 0 -> 0\n1 1 -> 1\n\n1 1\n0 0 -> 0\n");
    assert!(dot.starts_with("digraph") && dot.contains("0 -> 2 [label=\"11\"]") && !dot.contains("-> 1 "), "{dot}");
    assert!(svg.contains("<svg") && svg.contains(">11<"), "{svg}");
    scratch.run("use nim(2); automaton into a.png").fails_with("only as .svg");
    scratch.run("use nim(3); automaton").fails_with("no proof");
}
