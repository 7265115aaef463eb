//! What a proof answers, against the table and at a thousand digits.

use grundydb::Source;
use num_bigint::BigUint;

use crate::common::{Scratch, game};

/// Games with a claim, and positions to move from.
const SOLVED: [(&str, &str, &[&str]); 7] = [
    ("circular(4,2)", "value=0 iff x1=x3 and x2=x4", &["3 5 7 2", "4 4 4 4", "0 9 1 0"]),
    ("wythoff", "value=0 iff exists k: min(x1,x2) = lower(k) and max = upper(k)", &["9 14", "12 7", "5 3"]),
    ("amalgamation(2)", "value=0 iff x1=x2 base 3", &["9 4", "2 11"]),
    ("outcome(misere(nim(3)))", "value=0 iff x1 xor x2 xor x3 = (max<=1)", &["7 3 5", "1 0 4"]),
    ("nimhoff(2,3)", "value = 3*(x1/3 xor x2/3) + total%3", &["10 4", "7 7"]),
    ("lattice([[1,0],[0,1],[-1,1]],[[0,0]])", "value=0 iff if x2=0 then x1%2=1 else x1%2=x2%2=0", &["0 1", "3 3"]),
    ("subtraction(1,3,4)", "value = [0,1,0,1,2,3,2][heap%7 + 1] base 10", &["12", "4 5 13"]),
];

#[test]
fn a_proof_answers_as_the_table_does() {
    let (by_proof, by_table) = (Scratch::with_no_budget(), Scratch::new());
    for (name, claim, positions) in SOLVED {
        by_proof.proves(name, claim);
        let mut commands =
            Vec::from_iter(positions.iter().flat_map(|at| [format!("best {at}"), format!("best {at} limit 1")]));
        commands.extend(positions.iter().map(|at| format!("get {at} select outcome")));
        let (filters, key) = match positions[0].contains(' ') {
            true => (["max<=9", "total=5..12 x1!=2..3", "max=4..9 x2>=3 total<=14 order total"], "x1"),
            false => (["heap<=40", "heap=5..32 heap!=7..9", "heap=14"], "heap"),
        };
        for filter in filters {
            commands.extend(["", "skip 3 limit 4", "skip 10^9"].map(|paging| format!("find 0 {filter} {paging}")));
            commands.extend([format!("count value=0 {filter} by {key}"), format!("count value!=0 {filter}")]);
            if claim.starts_with("value = ") || name.starts_with("outcome") {
                commands.extend([
                    format!("range {filter} skip 1"),
                    format!("dist {filter}"),
                    format!("find 1 {filter}"),
                ]);
            }
        }
        for command in commands {
            assert_eq!(by_proof.rows(name, &command), by_table.rows(name, &command), "{name}: {command}");
            let mut rows = by_proof.database.query(&game(name), &command).unwrap();
            rows.by_ref().for_each(drop);
            assert!(rows.sources().contains(&Source::Proof), "{name}: {command}");
        }
        let losing = by_table.rows(name, &format!("find 0 {}", filters[1]));
        let sample = by_proof.rows(name, &format!("sample 12 value=0 {} seed 1", filters[1]));
        assert!(sample.len() == 12 && sample.iter().all(|row| losing.contains(row)), "{name}");
    }
}

#[test]
fn it_answers_at_a_thousand_digits() {
    let (scratch, name) = (Scratch::new(), "circular(4,2)");
    let big = BigUint::from(10u8).pow(1000);
    scratch.proves(name, SOLVED[0].1);
    assert_eq!(scratch.row(name, "get 10^1000 7 10^1000 7 select outcome"), "P");
    assert_eq!(scratch.rows(name, "best 10^1000 9 10^1000 7"), [format!("{big} 7 {big} 7,0")]);
    assert_eq!(scratch.row(name, "count max<=10^1000 value=0"), (&big + 1u8).pow(2).to_string());
    // Level n has 2n+1 P-positions, so that of 10^500 starts after 10^1000 of them.
    let root = big.sqrt();
    let rows = scratch.rows(name, "find 0 max<=10^1000 skip 10^1000 limit 2");
    assert_eq!(rows, [format!("0,{root},0,{root},0"), format!("1,{root},1,{root},0")]);

    scratch.proves("nim(3)", "value = x1 xor x2 xor x3");
    assert_eq!(scratch.row("nim(3)", "get 10^1000 1 2 select value"), (&big + 3u8).to_string());
    assert_eq!(scratch.row("nim(3)", "find 5 x1=10^1000 x2=1 select x3"), (&big + 4u8).to_string());

    scratch.proves("wythoff", SOLVED[1].1);
    let pair = scratch.row("wythoff", "kernel n=10^1000 select x, y");
    let (x, _) = pair.split_once(',').unwrap();
    assert_eq!(scratch.row("wythoff", &format!("find 0 x1={x} select x1, x2")), pair);
}

#[test]
fn misere_values_of_one_heap_are_not_added_up() {
    let (proved, plain, name) = (Scratch::new(), Scratch::new(), "misere(subtraction(1,2))");
    proved.proves(name, "value = [1,0,2][heap%3 + 1]");
    for command in ["get 1 1 select outcome", "get 4 7 select outcome", "best 1 2 4", "best 5 3"] {
        assert_eq!(proved.rows(name, command), plain.rows(name, command), "{command}");
    }
}

#[test]
fn a_proof_of_outcomes_claims_no_values() {
    let (scratch, name) = (Scratch::new(), "circular(4,2)");
    scratch.proves(name, SOLVED[0].1);
    assert_eq!(scratch.row(name, "get 10^30 1 2 3 select value, outcome"), ",N");
    for command in ["find 1 max<=10^30 limit 1", "range value>0 max<=10^30 limit 1", "dist max<=10^30"] {
        assert!(scratch.try_rows(name, command).is_err(), "{command}");
    }
    assert!(scratch.try_rows("misere(circular(4,2))", "get 10^30 1 2 3").is_err());
}
