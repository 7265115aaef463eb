//! `for`, and the parameters that make one definition a family.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use num_bigint::BigUint;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Scratch, bound, files_below, rounds};

#[test]
fn a_family_gives_the_rows_of_its_members_run_one_by_one() {
    let bodies = [
        "use subtraction(A, A+B); period heap<=500",
        "use nimab(A, B); find A max<=A*B+3 where x1 != B limit 2*B",
        "get wythoff: (A+B) A*B",
        "get kayles: A + nim(2): (A, 2*B+1)",
        "use chomp; moves [A+B, B]",
        "use misere(heaps(subtraction(1, A+1), B)); dist max=1..A",
        "use wythoff; count max<=6 where x1 > A-B by x2 % (A+1) as class",
        "use nim(B); range max<=A |> summarize sum(value*A) as total",
        "range length=A+B like 1* skip A",
    ];
    for seed in 0..rounds(12) {
        let (mut random, scratch) = (ChaCha8Rng::seed_from_u64(seed), Scratch::new());
        let body = bodies.get(seed as usize).unwrap_or(bodies.choose(&mut random).unwrap());
        let (last, left_out) = (random.random_range(2..=4), random.random_range(1..=3));
        let (mut script, mut keys) = (String::new(), Vec::new());
        for (a, b) in (1..=last).flat_map(|a| (1..=3).map(move |b| (a, b))).filter(|&(_, b)| b != left_out) {
            let values =
                [("(A+B) ", a + b), ("A*B+3", a * b + 3), ("2*B+1", 2 * b + 1), ("A+B", a + b), ("A*B", a * b)];
            let values = values.into_iter().chain([("2*B", 2 * b), ("A+1", a + 1), ("A", a), ("B", b)]);
            let spelled = |text: String, (hole, value): (&str, i32)| {
                text.replace(hole, &format!("{value}{}", &hole[hole.trim_end().len()..]))
            };
            script += &format!("use welter; {}; use;", values.fold(body.to_string(), spelled));
            keys.push(format!("{a},{b}"));
        }
        // `use` prints the game after each result, and no row starts as a game's name does.
        let (alone, mut expected, mut member) = (scratch.run(&script).ok(), String::new(), 0);
        let header = alone.lines().next().unwrap();
        for line in alone.lines().filter(|line| *line != header) {
            match line.parse::<grundydb::Game>() {
                Ok(_) => member += 1,
                Err(_) => expected += &format!("{},{line}\n", keys[member]),
            }
        }
        let family = format!("for a in 1..{last} for b in 1..3 if b != {left_out} {{ {body} }}");
        assert_eq!(Scratch::new().run(&family).ok(), format!("a,b,{header}\n{expected}"), "{family}");
    }
}

/// The ways to share 2n tokens among 2n piles with the nim-sum 0.
fn losing_shares(n: usize) -> BigUint {
    let (tokens, sums) = (2 * n, (2 * n + 1).next_power_of_two());
    let mut ways = vec![vec![BigUint::ZERO; sums]; tokens + 1];
    ways[0][0] = 1u8.into();
    for _ in 0..2 * n {
        let longer = |total: usize, sum: usize| (0..=total).map(|pile| &ways[total - pile][sum ^ pile]).sum();
        ways = (0..=tokens).map(|total| (0..sums).map(|sum| longer(total, sum)).collect()).collect();
    }
    ways[tokens][0].clone()
}

#[test]
fn nim_is_counted_past_32_piles() {
    let rows = Scratch::new().rows("welter", "for n in [1, 2, 3, 4, 19] { use nim(2*n); count total=2*n value=0 }");
    // OEIS A372967.
    assert_eq!(rows[..4], ["1,1", "2,7", "3,226", "4,2059"]);
    assert_eq!(rows[4], format!("19,{}", losing_shares(19)));

    let (scratch, ones) = (Scratch::new(), "1 ".repeat(63));
    for game in ["nim(64)", "heaps(kayles,64)"] {
        assert_eq!(scratch.row(game, &format!("get {ones} 2 select value")), "3");
        assert_eq!(scratch.rows(game, &format!("best {ones} 2")).len(), 1);
        assert_eq!(scratch.row(game, "count total<=2 where x64 = 1 and x40 = 1 and value[nim(64)] = 0"), "1");
        assert_eq!(scratch.rows(game, "test total<=2 that value = sum(position) % 2 or max = 2"), [""; 0]);
    }
    // Both the total and single terms of it are past 128 bits.
    assert_eq!(
        scratch.with_budget(Duration::ZERO).row("nim(64)", "count max<=4"),
        BigUint::from(5u8).pow(64).to_string()
    );
    assert_eq!(Scratch::new().row("misere(nim(40))", "count total<=2 value=0"), "40");
}

/// The period of a subtraction game, from the first window of values that comes twice.
fn period_by_windows(amounts: u32) -> usize {
    let (largest, mut values, mut seen) =
        (amounts.ilog2() as usize, Vec::<u8>::new(), std::collections::HashMap::new());
    loop {
        let heap = values.len();
        let taken = (1..=largest.min(heap)).filter(|amount| amounts >> amount & 1 == 1);
        values.push(taken.fold(0u64, |options, amount| options | 1 << values[heap - amount]).trailing_ones() as u8);
        if let Some(earlier) =
            heap.checked_sub(largest).and_then(|start| seen.insert(values[start + 1..].to_vec(), heap))
        {
            return heap - earlier;
        }
    }
}

#[test]
fn longest_periods_of_subtraction_games() {
    let largest = bound(9);
    let family = format!(
        "for n in 1..{largest} for size in 0..n-1 for s in subsets(1..n-1, size) \
         {{ use subtraction(s ++ [n]); period heap<=10^6 }} |> where status = \"proved\" |> summarize count(), max(period) by n"
    );
    let longest = |n: u64| (1 << (n - 1)..1 << n).map(|set: u32| period_by_windows(set << 1)).max().unwrap();
    let expected: Vec<String> = (1..=largest).map(|n| format!("{n},{},{}", 1 << (n - 1), longest(n))).collect();
    assert_eq!(Scratch::new().rows("welter", &family), expected);
}

#[test]
fn a_sweep_stores_only_what_is_asked_for_or_costly() {
    let scratch = Scratch::new();
    scratch.run("define sink(list s) on n { max(n-k, 0) for k in s if n > 0 }").ok();
    let before = files_below(&scratch.path("db"));
    for game in ["subtraction(s)", "sink(s)", "misere(subtraction(s))"] {
        let ran = scratch
            .run(&format!("for s in subsets(1..6, 2) {{ use {game}; period heap<=200 }} |> summarize count(); use"));
        assert_eq!(ran.ok(), "count()\n15\nwelter\n");
    }
    assert_eq!(files_below(&scratch.path("db")), before);

    scratch.run("for k in 2..3 { use sink([1,k]); get 5; compute heap<=9*k; range heap=9*k }").ok();
    scratch.run("for k in [1] { use fraenkel(k); count max<=6000 value=1 }").ok();
    let tables = scratch.rows("welter", "status select game, complete_to |> order by complete_to");
    assert_eq!(tables, ["sink([1,2]),18", "sink([1,3]),27", "nimab(1,1),6000"]);
}

#[test]
fn an_error_names_its_member_and_a_finding_is_a_row() {
    let scratch = Scratch::new();
    let ran =
        scratch.run("for k in [2, 1, 0, 3] { get subtraction(k): 5 select value }").fails_with("for k=0: an amount");
    assert_eq!(ran.out, "k,value\n2,0\n1,1\n");
    assert!(
        ran.err.contains(&format!("| {}^\n", " ".repeat("for k in [2, 1, 0, 3] { get subtraction(".len()))),
        "{}",
        ran.err
    );
    scratch.run("for k in [1, 0] { get kayles: 6/k }").fails_with("for k=0: division by zero");
    scratch.run("for n in 1..2 { use nim(n); range max=0 }").fails_with("for n=2: its columns are x1, x2, value");

    let ran = scratch.run("for k in 2..4 { use subtraction(1,2); prove value=0 iff n%k=0 select status }");
    let ran = ran.fails_with("for k=4: refuted");
    assert_eq!(ran.out, "k,status\n2,refuted\n3,proved\n4,refuted\n");
    scratch.run("for n in 1..9 { test length=n that value=9 } |> limit 1").fails_with("for n=1: the claim is false");
    assert_eq!(scratch.run("for k in [7] { use subtraction(k); verify heap<=9 }").ok(), "k,checked,wrong\n7,10,0\n");
}

#[test]
fn a_mistake_is_reported_once_before_any_member_runs() {
    let scratch = Scratch::new();
    for (rest, message) in [
        ("{ use nim(n); compute max<=3; count mux<=3 }", "no field `mux`"),
        ("{ compute length<=n; use nym(n); info }", "unknown game"),
        ("{ compute length<=n } |> select computd", "no column `computd`"),
        ("{ compute length<=n; count length<=m }", "expected a number"),
        ("{ compute length<=n+m }", "unknown name `m`"),
        ("{ compute length<=n; use kayles }", "must give rows"),
        ("{ compute length<=n into f.csv }", "cannot stand in a family"),
        ("{ define g on x { x-n }; info }", "cannot stand in a family"),
        ("{ for m in 1..n { info } }", "cannot hold another"),
        ("{ count length=2 where any(n=1 for n in 1..2) }", "already a name"),
        ("if n > 9 { info }", "has no member"),
        ("{ }", "has no command"),
        ("{ info", "never closed"),
    ] {
        let ran = scratch.run(&format!("for n in 1..3 {rest}")).fails_with(message);
        assert_eq!((ran.out.as_str(), ran.err.matches("error").count()), ("", 1), "{rest}");
    }
    assert_eq!(scratch.stored_values(), 0);
}

#[test]
fn variables_stand_wherever_numbers_do() {
    let scratch = Scratch::new();
    scratch.write("script", "for n in 2..3\n{\n  use wythoff # any game\n  kernel n=n..n\n}\nuse\n");
    assert_eq!(scratch.run("read script").ok(), "n,n_2,x,y\n2,2,3,5\n3,3,4,7\nwelter\n");
    let ran = scratch.run("for d in -1..0 let twice = 2*d { use kayles; get 5 select heap-d, twice^2 }");
    assert_eq!(ran.ok(), "d,heap-d,twice^2\n-1,6,4\n0,5,0\n");
    let ran = scratch.run("for p in partitions(3) { use lctr; get conjugate(p) select partition }");
    assert_eq!(ran.ok().lines().nth(1), Some("[3],\"[1,1,1]\""));
    // A member with many rows gives them as they are read.
    assert_eq!(scratch.row("welter", "for n in 11..12 { range length=n } |> summarize count()"), "6144");
    assert_eq!(scratch.rows("welter", "for n in 30..10^15 { find 0 length=n select length } |> limit 2"), ["30,30"; 2]);
}

#[test]
fn rows_come_while_later_members_run() {
    let scratch = Scratch::new();
    let endless = "for n in [2, 40] { compute chomp: [n for row in 1..n] select value }";
    let mut child = scratch.program(endless).stdout(Stdio::piped()).spawn().unwrap();
    let lines: Vec<_> = BufReader::new(child.stdout.take().unwrap()).lines().take(2).map(Result::unwrap).collect();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(lines, ["n,value", "2,2"]);
}

#[test]
fn a_star_gives_every_member_its_own_values() {
    let scratch = Scratch::new();
    for (definition, piles) in [
        ("on n { n-i for i in 1..k }", 1),
        ("on n { split(a, n-k-1-a) for a in 0..n; split() if n = k+1 }", 1),
        ("on n { split(h for h in q) for q in partitions(n) if len(q) = k+2 }", 1),
        ("on (x, y) { (x-i, y+k) for i in k+1..x; (x+k, y-i) for i in k+1..y }", 2),
        ("on (x, y) { moves of wythoff if x+y > k }", 2),
        ("on (x, y in 0..2) { if x > k then (x-1, y) else (x, y-1); moves of nim(2) if x = k }", 2),
        ("on piles(2) p { set(p, i, p[i]-j) for i in 1..2 for j in 1..k+i }", 2),
        ("on sorted (x, y) { (x-i, y) for i in 1..k; (x, y-x) if x > 0; moves of wythoff if y-x = k }", 2),
        ("on sorted (x, y) { moves of lattice([[1,0],[0,2]]) if y > k }", 2),
        ("on sorted piles(2) p { set(p, i, p[i]-j) for i in 1..2 for j in 1..k+i }", 2),
        ("on sorted (a, b, c) { (a-1, b-k, c); (a, b, c-i) for i in 1..b+k }", 3),
        ("on sorted piles(3) p { set(p, i, p[i]-k-i) for i in 1..3; moves of nim(3) if p[2] = k }", 3),
    ] {
        scratch.run(&format!("define g(k) {definition}")).ok();
        let (names, own) = [("x1", "heap"), ("x1, x2", "x1, x2"), ("x1, x2, x3", "x1, x2, x3")][piles - 1];
        let rows = format!("range max<=7 k<=3 select k, {names}, value |> order by k, {names}");
        let one_by_one = format!(
            "for k in 0..3 {{ use g(k); range {}<=7 select {own}, value |> order by {own} }}",
            if piles == 1 { "heap" } else { "max" }
        );
        let [whole, members] = [format!("use g(*); {rows}"), one_by_one].map(|commands| scratch.run(&commands).ok());
        assert_eq!(whole.split_once('\n').unwrap().1, members.split_once('\n').unwrap().1, "{definition}");
        scratch.run("use g(*); verify max<=7").ok();
    }
    for (definition, message) in [
        ("on partition p { p[2..len(p)] if len(p) > k }", "a heap or piles"),
        ("on sorted (a, b) { moves of half_pass if a > k }", "confine a pile"),
        ("on n { moves of subtraction(k) }", "cannot be `*`"),
        ("on (x, y in 0..k) { (x-1, y) }", "cannot be `*`"),
    ] {
        scratch.run(&format!("define h(k) {definition}; use h(*)")).fails_with(message);
    }
    scratch.run("use nim(*)").fails_with("only a parameter of a defined game");
}

#[test]
fn one_proof_covers_a_whole_family() {
    let scratch = Scratch::new();
    scratch.run("define yama(k) on (x, y) { (x-i, y+k) for i in k+1..x; (x+k, y-i) for i in k+1..y }").ok();
    assert_eq!(scratch.run("use yama(*); prove value=0 iff abs(x-y)<=k select status").ok(), "status\nproved\n");
    assert_eq!(scratch.run("get yama(*): 10^30 0 10^30 select outcome").ok(), "outcome\nP\n");
    // A member goes on from what it has just proved.
    let members = "for k in 1..2 { use yama(k); get 1 1; prove value=0 iff abs(x-y)<=k; get 10^30 0 select outcome }";
    assert_eq!(scratch.run(members).ok(), "k,outcome\n1,N\n2,N\n");
    scratch.run("use yama(*); prove value=0 iff abs(x-y)<=1").fails_with("refuted");
    scratch.run("define larger(k) on sorted (x, y) { (x, y-i) for i in k+1..y-x }; use larger(*)").ok();
    assert_eq!(scratch.run("use larger(*); prove value=0 iff abs(x-y)<=k select status").ok(), "status\nproved\n");
    scratch.run("use larger(*); prove value=0 iff y-x<=k").fails_with("refuted");
}

#[test]
fn lists_and_stars_are_stored_and_archived() {
    let (scratch, other) = (Scratch::new(), Scratch::new());
    scratch.run("define g(list s, k) on n { n-a for a in s; 0 if n = k+1 }; define h(list s) on n { moves of subtraction(s) }").ok();
    let values = "use g([2,5], *); dist max<=9; use g([], 3); dist heap<=9; use h([2,5,7]); dist heap<=50";
    let expected = scratch.run(values).ok();
    assert!(expected.ends_with(&scratch.run("use subtraction(2,5,7); dist heap<=50").ok()));
    scratch.run(&format!("export all into \"{}\"", other.path("all.gdb").display())).ok();
    let status = "status select game, values";
    assert!(scratch.run(status).ok().contains("\"g([2,5],*)\",100\n"));
    other.run("import all.gdb").ok();
    assert_eq!((other.run(status).ok(), other.run(values).ok()), (scratch.run(status).ok(), expected));
    scratch.run("use h(3)").fails_with("must be a list");
    scratch.run("use g([1], [1])").fails_with("must be a whole number");
}

#[test]
fn random_sets_of_amounts_are_solved_and_counted_as_the_rules_say() {
    for seed in 0..rounds(6) {
        let (mut random, scratch) = (ChaCha8Rng::seed_from_u64(seed), Scratch::new());
        let (count, largest) = *[(2, 9), (5, 40), (63, 70), (64, 64), (3, 5_000)].choose(&mut random).unwrap();
        let amounts: Vec<usize> =
            rand::seq::index::sample(&mut random, largest, count).iter().map(|it| it + 1).collect();
        scratch.run("define taking(list s) on n { n-k for k in s }").ok();
        for rules in [format!("subtraction({amounts:?})"), format!("taking({amounts:?})")] {
            for game in
                ["GAME", "misere(GAME)", "outcome(GAME)", "outcome(misere(GAME))"].map(|it| it.replace("GAME", &rules))
            {
                let (stop, low) = (random.random_range(0..6_000), random.random_range(0..65_000));
                let built = format!("use {game}; compute heap<={stop}; compute heap<=66000; verify select checked");
                assert!(scratch.run(&built).ok().ends_with("checked\n66001\n"), "{game}");
                // A condition takes each row by itself.
                let rows = format!("use {game}; dist heap={low}..65999 heap!=65100..65536 value!=1");
                assert_eq!(
                    scratch.run(&rows).ok(),
                    scratch.run(&format!("{rows} where heap != value - 99")).ok(),
                    "{game}"
                );
            }
        }
    }
}

#[test]
fn members_that_share_machine_code_keep_their_own_values() {
    let rules = "define g(a, b) on n { n-k for k in 1..n if (k*k + a) % b = 0; n/a if n > 0 }";
    let sweep = "for a in 2..9 for b in 2..12 { use g(a, b); range heap<=60 select value }";
    let mut expected = String::from("a,b,value\n");
    for (a, b) in (2..=9).flat_map(|a| (2..=12).map(move |b| (a, b))) {
        let mut values: Vec<usize> = Vec::new();
        for n in 0..=60 {
            let options = (1..=n).filter(|k| (k * k + a) % b == 0).map(|k| n - k).chain((n > 0).then_some(n / a));
            let value = (0..).find(|&value| options.clone().all(|option| values[option] != value)).unwrap();
            values.push(value);
            expected += &format!("{a},{b},{value}\n");
        }
    }
    assert_eq!(Scratch::new().run(&format!("{rules}; {sweep}")).ok(), expected);
}
