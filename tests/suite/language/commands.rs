//! A defined game of each kind gets every command, with the values that its rules give.

use grundydb::internals::Definitions;

use super::naive::{Position, Solver, partitions, tuples};
use crate::common::Scratch;

struct Kind {
    rules: &'static str,
    filter: &'static str,
    /// What the filter covers, in the order of rows.
    rows: Vec<Position>,
    /// A winning position.
    position: &'static str,
}

fn by_max(mut piles: Vec<Position>) -> Vec<Position> {
    piles.sort_by_key(|piles| piles.iter().copied().max());
    piles
}

fn kinds() -> [Kind; 7] {
    let kind = |rules, filter, rows, position| Kind { rules, filter, rows, position };
    let passes = by_max(tuples(2, 6).into_iter().filter(|piles| piles[1] <= 1).collect());
    [
        kind("h { h-1; h/3 if h > 0 }", "h<=20", tuples(1, 20), "1"),
        kind("(a, b) { (a-k, b) for k in 1..2; (b-1, a) }", "a<=5 b<=5", by_max(tuples(2, 5)), "1 0"),
        kind("(n, pass in 0..1) { (n-k, pass) for k in 1..2; (n, pass-1) }", "n<=6", passes, "1 0"),
        kind("sorted (a, b) { (a-1, b); (a, b-k) for k in 1..a+1 }", "b<=5", by_max(tuples(2, 5)), "1 0"),
        kind("piles(3) p { set(p, i, p[i]-k) for i in 1..3 for k in 1..i }", "max<=3", by_max(tuples(3, 3)), "1 0 0"),
        kind("partition p { moves of chomp }", "size<=7", (1..=7).flat_map(|n| partitions(n, n)).collect(), "[2]"),
        kind(
            "word w { w[2..9] if len(w) > 0; set(w, i, 0) for i in 1..len(w) if w[i] = 1 }",
            "length<=5",
            (1..=5).flat_map(|n| tuples(n, 1)).collect(),
            "0",
        ),
    ]
}

fn column(scratch: &Scratch, command: &str) -> Vec<i64> {
    scratch.run(&format!("use g; {command}")).ok().lines().skip(1).map(|line| line.parse().unwrap()).collect()
}

#[test]
fn rows_and_counts_have_the_values_of_the_rules() {
    for Kind { rules, filter, rows, .. } in kinds() {
        let (scratch, text) = (Scratch::new(), format!("define g on {rules}"));
        scratch.run(&text).ok();
        let mut definitions = Definitions::shipped();
        definitions.define(&text).unwrap();
        let mut solver = Solver::new(definitions.ruleset("g").unwrap());
        let values: Vec<i64> = rows.iter().map(|position| solver.value(position)).collect();
        let zeros = values.iter().filter(|&&value| value == 0).count() as i64;

        assert_eq!(column(&scratch, &format!("range {filter} select value")), values, "{rules}");
        assert_eq!(column(&scratch, &format!("count {filter} value=0")), [zeros], "{rules}");
        assert_eq!(column(&scratch, &format!("find 0 {filter} select value")), vec![0; zeros as usize], "{rules}");
        assert_eq!(column(&scratch, &format!("dist {filter} select count")).iter().sum::<i64>(), rows.len() as i64);
        // 0 marks the P-positions under `outcome`, and so does an even remoteness.
        let claim = "(value = 0) = (value[outcome(g)] = 0) = (value[remoteness(g)] % 2 = 0)";
        assert_eq!(column(&scratch, &format!("count {filter} where {claim}")), [rows.len() as i64], "{rules}");
    }
}

#[test]
fn every_command_runs() {
    for Kind { rules, filter, position, .. } in kinds() {
        let scratch = Scratch::new();
        scratch.run(&format!("define g on {rules}")).ok();
        let run = |command: &str| {
            let ran = scratch.run(&format!("use g; {command}"));
            assert!(ran.status == 0, "{rules}: {command}: {}", ran.err);
            ran.out
        };
        assert_eq!(run(&format!("get {position} + g: {position} select value")), "value\n0\n");
        assert_eq!(run(&format!("best {position} select value")), "value\n0\n", "{rules}");
        assert!(run("info").contains(rules) && run("games").contains("your own"));
        assert_eq!(run(&format!("sample 3 {filter} seed 1")).lines().count(), 4);
        let fixed = if rules.starts_with("piles(3)") { "x3=1" } else { "" };
        for command in [
            format!("moves {position}; show {position}; use misere(g); get {position}"),
            format!("compute {filter}; verify; gf {filter}; count {filter} classes; test {filter} that value < 99"),
            format!("range {filter} into rows.csv; check rows.csv; annotate rows.csv"),
            format!("range {filter} into rows.json; check rows.json"),
            format!("plot {filter} {fixed} into plot.svg; explain range {filter}; status; repair; drop g"),
        ] {
            run(&command);
        }
    }
}

#[test]
fn declared_names_are_fields() {
    let scratch = Scratch::new();
    scratch.run("define g on sorted (small, large) { (small, large-1) }").ok();
    assert_eq!(scratch.run("use g; range small=1 large=2 select x1, x2, large").ok(), "x1,x2,large\n1,2,2\n2,1,2\n");
    assert_eq!(scratch.run("use g; count large<=2 by small").ok(), "small,count\n0,5\n1,3\n2,1\n");
    assert_eq!(scratch.run("use chomp; count parts<=2 largest<=3").ok(), "count\n9\n");
    assert_eq!(
        scratch.run("use chomp; get []; get 1 0 3 select partition, size").ok().lines().last(),
        Some("\"[3,1]\",4")
    );
    scratch.run("get half_pass: 4 2").fails_with("x2 is confined to 0..1");
}

#[test]
fn positions_of_any_kind_may_split() {
    let scratch = Scratch::new();
    // Kayles on a row of pins, and on a row that is the first pile.
    scratch.run("define row on word w { split(w[1..i-1], w[i+k..99]) for k in 1..2 for i in 1..len(w)-k+1 }").ok();
    scratch.run("define pair on (n, c) { split((a, c), (n-k-a, c)) for k in 1..2 for a in 0..n-k }").ok();
    scratch.run("use row; test length<=7 that value = value[kayles](length)").ok();
    scratch.run("use pair; test max<=12 that value = value[kayles](n)").ok();
    assert_eq!(scratch.run("best row: 111 select to").ok(), "to\n1 + 1\n");
}
