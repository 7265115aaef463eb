//! Computed columns, sorting, lookups and the shortcuts of a scan, each against a plain way to the same rows.

use grundydb::{ErrorKind, Source};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Scratch, game, rounds};
use crate::naive::{Naive, tuples};

fn numbers(rows: Vec<String>) -> Vec<Vec<i64>> {
    rows.iter().map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

#[test]
fn columns_are_computed_grouped_and_sorted() {
    let scratch = Scratch::new();
    let all = numbers(scratch.rows("wythoff", "range max<=12"));
    let mut expected: Vec<Vec<i64>> =
        all.iter().map(|row| vec![row[0], row[1] - row[0], row[0].max(row[1]), row[2]]).collect();
    assert_eq!(numbers(scratch.rows("wythoff", "range max<=12 select x1, x2-x1 as gap, max, value")), expected);
    expected.sort_by_key(|row| (-(row[3] % 5), row[1]));
    for command in [
        "range max<=12 order by value%5 desc, gap skip 3 limit 70 select x1, x2-x1 as gap, max, value",
        "range max<=12 select x1, x2-x1 as gap, max, value order by value%5 desc, x2-x1 asc limit 70 skip 3",
    ] {
        assert_eq!(numbers(scratch.rows("wythoff", command)), expected[3..73]);
    }
    let count = |class: i64, odd: i64| all.iter().filter(|row| row[2] % 3 == class && row[0] % 2 == odd).count() as i64;
    let groups: Vec<Vec<i64>> = (0..6).map(|i| vec![i / 2, i % 2, count(i / 2, i % 2)]).collect();
    assert_eq!(numbers(scratch.rows("wythoff", "count max<=12 by value%3 as class, x1%2")), groups);
    assert!(
        scratch.run("count length=3 group by value%2 as odd, length - 1").ok().starts_with("odd,length - 1,count\n")
    );

    // A theory still does the counting, and other results sort and compute by their columns.
    let halves = scratch.rows("welter", "count length=100 by value%2");
    assert_eq!(halves[0], format!("0,{}", scratch.row("welter", "count length=100 where value%2=0")));
    assert_eq!(scratch.rows("welter", "dist length=4 order by count, value desc limit 2"), ["3,2", "2,4"]);
    assert_eq!(scratch.rows("wythoff", "kernel n=3..4 select y-x as gap, n as index"), ["3,3", "4,4"]);
    assert_eq!(
        scratch.row("wythoff", "range max<=400 order by value desc, x1 limit 1 select value"),
        scratch.rows("wythoff", "dist max<=400 select value").pop().unwrap()
    );
}

#[test]
fn expressions_look_up_other_positions_and_games() {
    let (scratch, mut wythoff) = (Scratch::new(), Naive::new("wythoff"));
    let expected: Vec<Vec<i64>> = numbers(scratch.rows("wythoff", "range max<=7 select x1, x2"))
        .into_iter()
        .map(|row| {
            let (x, y) = (row[0] as u64, row[1] as u64);
            vec![wythoff.value(&[x + 2, y]) as i64, (x ^ y) as i64, Naive::new("kayles").value(&[x, y]) as i64]
        })
        .collect();
    let columns = "value(x1+2, x2), value[nim(2)], value[kayles](x1, x2)";
    assert_eq!(numbers(scratch.rows("wythoff", &format!("range max<=7 select {columns}"))), expected);

    let agreeing = tuples(2, 9).iter().filter(|piles| wythoff.value(piles) == piles[0] ^ piles[1]).count();
    assert_eq!(scratch.row("wythoff", "count max<=9 where value = value[nim(2)]"), agreeing.to_string());
    assert!(scratch.rows("wythoff", "test max<=40 that x1>0 implies abs(value - value(x1-1, x2)) > 0").is_empty());
    let refusal = scratch.try_rows("wythoff", "count max<=3 where value(x1-1, x2) = 0").unwrap_err();
    assert_eq!(refusal.to_string(), "the value of -1 0 in wythoff: a position has no negative number");

    let (mut normal, mut misere) = (Naive::new("welter"), Naive::new("misere(welter)"));
    let differing = tuples(6, 1).into_iter().filter(|word| word[0] == 0 && normal.value(word) != misere.value(word));
    let words: Vec<String> = differing.map(|word| word.iter().map(u64::to_string).collect()).collect();
    assert!(!words.is_empty());
    assert_eq!(
        scratch.rows("welter", "range length=6 like 0* where value != value[misere(welter)] select word"),
        words
    );
}

#[test]
fn linear_relations_lose_no_row() {
    let (scratch, mut random) = (Scratch::new(), ChaCha8Rng::seed_from_u64(13));
    let games = ["nim(3)", "circular(3,2)", "amalgamation(3)", "lattice([[1,0,0],[-2,1,0],[0,-1,1]])"];
    let mut found = 0;
    for _ in 0..rounds(150) {
        let side = |random: &mut ChaCha8Rng| {
            let term = |random: &mut ChaCha8Rng| {
                format!(
                    "{}*{}",
                    random.random_range(0..4),
                    ["x1", "x2", "x3", "max", "total", "2"].choose(random).unwrap()
                )
            };
            format!("{} {} {}", term(random), ["+", "-"].choose(random).unwrap(), term(random))
        };
        let relations: Vec<String> = (0..random.random_range(1..4))
            .map(|_| {
                format!(
                    "{} {} {}",
                    side(&mut random),
                    ["=", "=", "<", "<=", ">", ">="].choose(&mut random).unwrap(),
                    side(&mut random)
                )
            })
            .collect();
        let (name, condition) = (games.choose(&mut random).unwrap(), relations.join(" and "));
        let bounds =
            ["max<=6", "total<=9 x2>=1", "max=3..5 classes", "max<=5 order total"].choose(&mut random).unwrap();
        for command in ["range", "count", "dist"] {
            // Under `or` nothing can be inferred, so every position is tried.
            let expected = scratch.rows(name, &format!("{command} {bounds} where {condition} or 0=1"));
            assert_eq!(
                scratch.rows(name, &format!("{command} {bounds} where {condition}")),
                expected,
                "{name}: {command} {bounds} where {condition}"
            );
            found += expected.len();
        }
    }
    assert!(found > 2_000);
}

#[test]
fn linear_relations_narrow_a_scan_and_its_table() {
    let scratch = Scratch::new();
    let filter = "max<=100000 where x2=3*x1 and x3=x1+x2 and value=0";
    let expected: Vec<u64> = (0..=25_000).filter(|x| x ^ (3 * x) == 4 * x).collect();
    assert_eq!(scratch.row("nim(3)", &format!("count {filter}")), expected.len().to_string());
    assert_eq!(
        scratch.rows("nim(3)", &format!("range {filter} select x1")),
        expected.iter().map(u64::to_string).collect::<Vec<_>>()
    );
    assert_eq!(scratch.row("nim(2)", "count max<=10^15 where x2 = 10^11*x1 + 7"), "10000");
    assert_eq!(scratch.row("wythoff", "count max<=10^6 where x1 + 2*x2 <= 4"), "9");
    assert_eq!(scratch.row("welter", "count where value>=0 and 4=length"), "16");
    assert_eq!(scratch.row("nim(32)", "count total<=14"), "239877544005");
}

#[test]
fn a_proved_period_counts_skips_and_samples_at_any_size() {
    let (stored, periodic) = (Scratch::new(), Scratch::with_no_budget());
    for name in ["octal(0.07)", "kayles", "subtraction(2,5,7)"] {
        periodic.rows(name, "period heap<=300");
        for filter in [
            "heap<=900",
            "heap=7..777 heap!=30..95 heap!=90..99 value!=1",
            "heap=40..500 where value%2=0",
            "heap<=60 value=0",
            "heap=5..4000 value=99",
        ] {
            for command in ["range", "count", "dist", "count by heap, value", "range skip 33 limit 50", "range skip 4"]
            {
                let command = format!("{command} {filter}");
                assert_eq!(periodic.rows(name, &command), stored.rows(name, &command), "{name}: {command}");
            }
            let (all, mut sample) = (
                stored.rows(name, &format!("range {filter}")),
                periodic.rows(name, &format!("sample 400 {filter} seed 1")),
            );
            assert!(
                sample.iter().all(|row| all.contains(row)) && sample.is_empty() == all.is_empty(),
                "{name}: {filter}"
            );
            sample.sort();
            sample.dedup();
            assert!(2 * sample.len() >= all.len().min(400), "{name}: {filter}");
        }
    }
    // From heap 53 on, 5 heaps in every 34 are losses.
    let scratch = Scratch::new();
    let (periods, rest) = ((10u64.pow(18) - 100) / 34, (10u64.pow(18) - 100) % 34);
    let early: u64 = stored.row("octal(0.07)", &format!("count heap=1..{} value=0", 100 + rest)).parse().unwrap();
    assert_eq!(scratch.row("octal(0.07)", "count heap=1..10^18 value=0"), (early + 5 * periods).to_string());
    let far = scratch.row("octal(0.07)", "find 0 heap<=10^50 skip 10^40 limit 1 select heap");
    assert_eq!(scratch.row("octal(0.07)", &format!("count heap<{far} value=0")), format!("1{}", "0".repeat(40)));
}

#[test]
fn a_listing_has_every_theorem_that_get_has() {
    let scratch = Scratch::new();
    let fixed = "x1=10^9 x2=10^9 x3=10^9 x4=10^9 x5=10^9";
    assert_eq!(scratch.row("exactslow(5,2)", &format!("range {fixed} select value")), "0");
    assert_eq!(scratch.rows("zeckendorf", "find 0 start total=10^6"), ["1000000,1000000,0"]);
    assert_eq!(scratch.try_rows("exactslow(5,2)", "find 0 max<=1000").unwrap_err().kind(), ErrorKind::Limit);
    let pair = scratch.row("wythoff", "kernel n=10^20 select x, y");
    assert_eq!(scratch.row("wythoff", "find 0 max<=10^30 classes skip 10^20 limit 1 select x1, x2"), pair);
}

#[test]
fn a_limit_on_moves_takes_the_first_rows() {
    let scratch = Scratch::new();
    for (name, command) in [
        ("nim(2)", "moves 200000 1"),
        ("kayles", "moves 150000 3"),
        ("kayles", "best 400 9"),
        ("nim(1)", "moves 7 + 120000"),
    ] {
        assert_eq!(
            scratch.rows(name, &format!("{command} limit 3")),
            scratch.rows(name, command)[..3],
            "{name}: {command}"
        );
    }
    assert!(scratch.run("use nim(2); moves 10^18 1 limit 3").err.contains("too many options to put in order"));
}

#[test]
fn only_losses_are_computed_where_only_they_are_asked_for() {
    let (scratch, plain) = (Scratch::new(), Scratch::new());
    for name in ["circular(5,2)", "misere(slow(4,2))"] {
        scratch.rows(&format!("outcome({name})"), "compute max<=6");
        for command in ["find 0 max<=6", "count max<=6 where x1>x2 and value=0 by max"] {
            assert_eq!(scratch.rows(name, command), plain.rows(name, command), "{name}: {command}");
        }
        assert_eq!(scratch.rows(name, "count value=0"), plain.rows(name, "count max<=6 value=0"));
    }
    assert_eq!(scratch.rows("welter", "status select game"), ["outcome(circular(5,2))", "outcome(misere(slow(4,2)))"]);

    // Under remoteness, 0 means that there is no move.
    scratch.rows("outcome(wythoff)", "compute max<=9");
    let rows = scratch.database.query(&game("remoteness(wythoff)"), "find 0 max<=9").unwrap();
    assert_eq!((rows.sources(), rows.count()), (vec![Source::Computed], 1));
}

#[test]
fn what_people_type_works_or_says_what_to_type() {
    let scratch = Scratch::new();
    for (name, typed, meant) in [
        ("welter", "get [0,0,1,1]", "get 0011"),
        ("welter", "count length between 2 and 5 group by length", "count length=2..5 by length"),
        ("kayles", "get (2^20+1)", "get 1048577"),
        ("kayles", "count heap<=2^5 - 3*2", "count heap<=26"),
        ("wythoff", "get (2*3+1, 9 - 5)", "get 7 4"),
        ("wythoff", "get 3,500", "get 3 500"),
    ] {
        assert_eq!(scratch.rows(name, typed), scratch.rows(name, meant), "{typed}");
    }
    assert_eq!(scratch.row("lattice([[2,1],[1,2]])", "get 3 3"), "3,3,0,P");
    assert_eq!(scratch.row("lattice([[1,0],[0,1],[-10^9,1]])", "get 3 0 select value"), "1");
    let sum = scratch.run("use kayles; get 2^20+1 select position");
    assert!(sum.out.ends_with("kayles: 1048576 + kayles: 1\n") && sum.err.contains("`(2^20+1)`"), "{sum:?}");
    assert_eq!(scratch.pipe("", "\\q\nnosuch\n").ok(), "");
    scratch.write("my words.txt", "01 => 1\n");
    assert_eq!(scratch.run_shell("HOME=$PWD grundydb --db=~/other check 'my words.txt'").status, 0);
    assert!(scratch.path("other/tables").exists());

    for (typed, advice) in [
        ("use kayles; get 1,000", "ambiguous"),
        ("use kayles; get 12,345", "ambiguous"),
        ("use wythoff; get 1,000", "ambiguous"),
        ("use wythoff; get (3 -5)", "cannot be negative"),
        ("use kayles; get (3-5)", "a negative number"),
        ("use NIM(1,2)", "`nimab(1,2)`"),
        ("Wythoff", "`use wythoff`"),
        ("nim(3)", "`use nim(3)`"),
        (".tables", "`status`"),
        ("SELECT * FROM welter WHERE length = 4", "`range FILTER select COLUMNS`"),
        (&format!("get {}", ["1"; 1001].join(" + ")), "1,000 terms"),
    ] {
        scratch.run(typed).fails_with(advice);
    }
    scratch.run(&format!("get {}", ["1"; 1000].join(" + "))).ok();
}

#[test]
fn the_options_of_a_partition_are_partitions() {
    let scratch = Scratch::new();
    // Removing a hook from [2,1] leaves [1,1], [2] or nothing.
    for typed in ["[2,1]", "partition [2,1]"] {
        assert_eq!(scratch.run(&format!("moves {typed}")).ok(), "to,value\n\"[1,1]\",2\n[2],2\n[],0\n");
        assert_eq!(scratch.run(&format!("best {typed}")).ok(), "to,value\n[],0\n");
    }
    assert_eq!(scratch.run("best [0,1,0,1]").ok(), "to,value\n1100,0\n");
    assert_eq!(scratch.run("moves [1] + 01").ok(), "part,to,value\n1,[],1\n2,10,1\n");
}
