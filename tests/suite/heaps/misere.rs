//! Misère play on sums of heaps through the query language.

use grundydb::internals::control::Control;
use grundydb::internals::folder::Folder;
use grundydb::internals::solve::misere::stored::StoredQuotient;
use grundydb::internals::store::documents::collection::Collection;
use grundydb::internals::store::documents::collection::Topic;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::plain::{Oracle, coded, random_sum};
use crate::common::{Scratch, rounds, spaced};

fn heaps_of(row: &str) -> Vec<u64> {
    row.split(',').next().unwrap().split(' ').map(|heap| heap.parse().unwrap()).collect()
}

#[test]
fn get_moves_and_best_agree_with_plain_search() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for (name, code) in
        [("kayles", "0.77"), ("octal(0.3122)", "0.3122"), ("hexadecimal(0.3F)", "0.3F"), ("subtraction(1,2)", "0.33")]
    {
        let (scratch, name, game) = (Scratch::new(), format!("misere({name})"), coded(code));
        let mut oracle = Oracle::new(&game);
        for _ in 0..rounds(8) {
            let sum = random_sum(&mut random, 9, 15);
            let value = oracle.value(&sum, [0, 0]);
            let expected = format!("{value},{}", if value == 0 { "P" } else { "N" });
            assert_eq!(
                scratch.row(&name, &format!("get {} select value,outcome", spaced(&sum))),
                expected,
                "{name} {sum:?}"
            );
            let mut moves = scratch.rows(&name, &format!("moves {}", spaced(&sum)));
            for row in &moves {
                assert!(row.ends_with(&format!(",{}", oracle.value(&heaps_of(row), [0, 0]))), "{name} {sum:?} {row}");
            }
            moves.retain(|row| row.ends_with(",0"));
            assert_eq!(scratch.rows(&name, &format!("best {}", spaced(&sum))), moves, "{name} {sum:?}");
        }
        let values: Vec<String> = (0..=12).map(|heap| oracle.value(&[heap], [0, 0]).to_string()).collect();
        assert_eq!(scratch.rows(&name, "range heap<=12 select value"), values, "{name}");
        assert!(scratch.row(&name, "verify").ends_with(",0"));
    }
}

#[test]
fn a_table_of_partitions_agrees_with_plain_search() {
    let (scratch, game) = (Scratch::new(), coded("0.77"));
    let mut oracle = Oracle::new(&game);
    let rows = scratch.rows("misere(heaps(kayles))", "range size<=9 select partition,value");
    assert_eq!(rows.len(), 96);
    for row in rows {
        let (partition, value) = row.rsplit_once(',').unwrap();
        let heaps: Vec<u64> = partition.trim_matches(['[', ']']).split(',').map(|heap| heap.parse().unwrap()).collect();
        assert_eq!(value, oracle.value(&heaps, [0, 0]).to_string(), "{partition}");
    }
}

#[test]
fn the_whole_quotient_answers_at_any_size() {
    let (scratch, kayles) = (Scratch::new(), "misere(kayles)");
    assert_eq!(scratch.row(kayles, "period heap<=1000"), "71,12,0,proved,167");
    assert_eq!(scratch.row(kayles, "period heap<=166 select status"), "observed");
    let mut winning = scratch.rows(kayles, "moves 400 25 3");
    winning.retain(|row| row.ends_with(",0"));
    assert!(!winning.is_empty());
    assert_eq!(scratch.rows(kayles, "best 400 25 3"), winning);
    let moves = scratch.rows(kayles, "best 10^30 25 3 limit 4 select to");
    assert_eq!(moves.len(), 4);
    assert!(moves.iter().all(|to| scratch.row(kayles, &format!("get {to} select outcome")) == "P"));
}

#[test]
fn a_search_answers_where_the_quotient_is_infinite() {
    let (scratch, game) = (Scratch::new(), coded("0.3122"));
    let sum = [7, 8, 9, 12];
    let outcome = if Oracle::new(&game).loses(&sum) { "P" } else { "N" };
    assert_eq!(scratch.row("misere(octal(0.3122))", &format!("get {} select outcome", spaced(sum))), outcome);
}

#[test]
fn genera_have_their_known_symbols() {
    let scratch = Scratch::new();
    assert_eq!(scratch.rows("kayles", "genus heap<=11 value>=4"), ["5,4^146", "9,4^046", "11,6^46"]);
    assert_eq!(scratch.rows("misere(octal(0.07))", "genus heap=10..12 heap!=11"), ["10,3^1431", "12,2^0520"]);
}

#[test]
fn a_quotient_is_stored_extended_and_verified() {
    let scratch = Scratch::new();
    let short = scratch.run("use kayles; quotient heap<=9").ok();
    let long = scratch.run("use misere(octal(0.77)); quotient heap<=30").ok();
    assert_eq!(long, Scratch::new().run("use kayles; quotient heap<=30").ok());
    assert_eq!(scratch.run("use kayles; quotient heap<=9").ok(), short);
    assert_eq!(scratch.rows("kayles", "quotient").len(), 30);
    assert_eq!(scratch.row("kayles", "verify"), "31,0");

    let folder = Folder::new(&scratch.path("db")).unwrap();
    let collection = Collection::new(&folder, Topic::Quotients, &Control::default());
    let mut stored: StoredQuotient = collection.get("octal(0.77)").unwrap().unwrap();
    stored.images[30] = stored.images[29];
    collection.put("octal(0.77)", &stored).unwrap();
    scratch.run("use misere(kayles); verify").fails_with("gives some sum with heap 30 the wrong outcome");
    scratch.run("use kayles; quotient heap<=40").fails_with("`drop kayles with proofs` and compute it again");
    assert_eq!(scratch.run("drop kayles with proofs; use kayles; quotient heap<=30").ok(), long);
}

#[test]
fn a_defined_game_has_the_quotient_of_the_built_in_one() {
    let scratch = Scratch::new();
    let defined = "define pins on n { split(a, n-k-a) for k in 1..2 for a in 0..(n-k)/2 }; use misere(pins)";
    for command in ["quotient heap<=13", "genus heap<=13", "best 5 9 12", "range heap<=13"] {
        assert_eq!(
            scratch.run(&format!("{defined}; {command}")).ok(),
            scratch.run(&format!("use misere(kayles); {command}")).ok()
        );
    }
}
