//! Random filters: each way of answering gives the rows, counts and order of brute force.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::common::{Scratch, seeded};
use crate::naive::{Naive, tuples, welter_table};

/// A field by its place in a list, a comparison and two numbers.
type Condition = (usize, usize, u64, u64);

fn condition(fields: usize, most: u64) -> impl Strategy<Value = Condition> {
    (0..fields, 0..7usize, 0..most, 0..most)
}

fn written(names: &[&str], &(field, comparison, a, b): &Condition) -> String {
    let forms = [
        format!("={a}"),
        format!("!={a}"),
        format!("<{a}"),
        format!("<={a}"),
        format!(">{a}"),
        format!(">={a}"),
        format!(" {}..{}", a.min(b), a.max(b)),
    ];
    format!("{}{} ", names[field], forms[comparison])
}

fn holds(fields: &[u64], &(field, comparison, a, b): &Condition) -> bool {
    let x = fields[field];
    [x == a, x != a, x < a, x <= a, x > a, x >= a, (a.min(b)..=a.max(b)).contains(&x)][comparison]
}

/// A row as the product writes it, and its fields.
struct Candidate {
    row: String,
    fields: Vec<u64>,
}

/// Compares listing, paging and counting with the rows that brute force found.
fn compare(
    scratch: &Scratch,
    name: &str,
    filter: &str,
    expected: &[Candidate],
    (by, place): (&str, usize),
    skip: usize,
) {
    let skip = skip % (expected.len() + 2);
    let page: Vec<&str> = expected.iter().skip(skip).take(300).map(|candidate| &candidate.row[..]).collect();
    assert_eq!(
        scratch.rows(name, &format!("range {filter} skip {skip} limit 300")),
        page,
        "{name}: {filter} skip {skip}"
    );
    assert_eq!(scratch.row(name, &format!("count {filter}")), expected.len().to_string(), "{name}: {filter}");
    let mut groups = BTreeMap::<u64, usize>::new();
    expected.iter().for_each(|candidate| *groups.entry(candidate.fields[place]).or_default() += 1);
    let groups: Vec<String> = groups.iter().map(|(key, count)| format!("{key},{count}")).collect();
    assert_eq!(scratch.rows(name, &format!("count {filter} by {by}")), groups, "{name}: {filter} by {by}");
}

type Expression = (&'static str, fn(&[u64]) -> bool);

/// The last `length` bits of a word, from right to left.
fn reversed(word: u64, length: u64) -> u64 {
    word.reverse_bits().unbounded_shr(64 - length as u32)
}

#[test]
fn words() {
    const NAMES: [&str; 3] = ["length", "popcount", "value"];
    const EXPRESSIONS: [Expression; 5] = [
        ("", |_| true),
        ("", |_| true),
        ("where value = popcount or (length + value) % 5 = 0", |f| f[2] == f[1] || (f[0] + f[2]) % 5 == 0),
        ("where popcount > 1 and 12 / popcount >= value", |f| f[1] > 1 && 12 / f[1] >= f[2]),
        ("where some(popcount = 3)", |f| f[1] == 3 || f[0] - f[1] == 3),
    ];
    static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| welter_table(20));
    let scratches = [Scratch::new(), Scratch::with_no_budget()];
    let lengths = prop_oneof![6 => 1..13u64, 1 => 13..=20u64];
    let pattern = prop::option::of(("[01??]{0,6}", "[01??]{0,3}"));
    let cases = (
        lengths,
        0..3u64,
        prop::collection::vec(condition(3, 14), 0..3),
        pattern,
        0..5usize,
        prop::bool::weighted(0.2),
        0..3usize,
        any::<usize>(),
    );
    let outcome =
        TestRunner::new(seeded(250)).run(&cases, |(top, fewer, conditions, pattern, expression, classes, by, skip)| {
            let (low, (expression, meets)) = (top.saturating_sub(fewer), EXPRESSIONS[expression]);
            let fields = |word: u64, length: u64| {
                [length, word.count_ones().into(), TABLE[reversed(word, length) as usize].into()]
            };
            let matches = |word: u64, length: u64| {
                let fits = |part: &str, start: u64| {
                    part.bytes()
                        .zip(start..)
                        .all(|(wanted, at)| wanted == b'?' || u64::from(wanted - b'0') == word >> (length - 1 - at) & 1)
                };
                let like = pattern.as_ref().is_none_or(|(head, tail)| {
                    (head.len() + tail.len()) as u64 <= length
                        && fits(head, 0)
                        && fits(tail, length - tail.len() as u64)
                });
                like && conditions.iter().all(|condition| holds(&fields(word, length), condition))
                    && meets(&fields(word, length))
            };
            let mut expected = Vec::new();
            for (word, length) in (low..=top).flat_map(|length| (0..1 << length).map(move |word: u64| (word, length))) {
                let image = reversed(!word, length);
                if matches(word, length) && !(classes && image < word && matches(image, length)) {
                    let fields = fields(word, length);
                    expected.push(Candidate {
                        row: format!(
                            "{},{length},{},{}",
                            &format!("{word:064b}")[64 - length as usize..],
                            fields[1],
                            fields[2]
                        ),
                        fields: fields.into(),
                    });
                }
            }
            let like = pattern.as_ref().map_or(String::new(), |(head, tail)| format!("like {head}*{tail}"));
            let conditions: String = conditions.iter().map(|condition| written(&NAMES, condition)).collect();
            let filter = format!(
                "length={low}..{top} {conditions} {like} {} {expression}",
                if classes { "classes" } else { "" }
            );
            scratches.iter().for_each(|scratch| compare(scratch, "welter", &filter, &expected, (NAMES[by], by), skip));
            Ok(())
        });
    outcome.unwrap();
}

#[test]
fn piles() {
    const NAMES: [&str; 5] = ["value", "max", "total", "x1", "x2"];
    const EXPRESSIONS: [Expression; 5] = [
        ("", |_| true),
        ("", |_| true),
        ("where x1 <= 3 and (x2 - 5) / 2 != -2", |f| f[3] <= 3 && (f[4] as i64 - 5).div_euclid(2) != -2),
        ("where not total % 3 = 0 implies value < max", |f| f[2] % 3 == 0 || f[0] < f[1]),
        ("where value = 0", |f| f[0] == 0),
    ];
    let swaps: fn(&[u64]) -> Vec<Vec<u64>> = |p| vec![vec![p[1], p[0]]];
    let all: fn(&[u64]) -> Vec<Vec<u64>> =
        |p| [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].map(|order| order.map(|i| p[i]).to_vec()).to_vec();
    let none: fn(&[u64]) -> Vec<Vec<u64>> = |_| Vec::new();
    let turns: fn(&[u64]) -> Vec<Vec<u64>> =
        |p| (0..8).map(|turn| (0..4).map(|i| p[if turn < 4 { turn + i } else { turn - i } % 4]).collect()).collect();
    let largest: fn(&[u64]) -> u64 = |p| *p.iter().max().unwrap();
    for (name, count, max, images, level, scratch) in [
        ("wythoff", 2, 12, swaps, largest, Scratch::new()),
        ("nim(3)", 3, 6, all, largest, Scratch::new()),
        ("nim(3)", 3, 6, all, largest, Scratch::with_no_budget()),
        ("circular(4,2)", 4, 4, turns, largest, Scratch::new()),
        ("amalgamation(3)", 3, 5, all, |p| p.iter().sum(), Scratch::new()),
        ("lattice([[1,0],[0,1],[-2,1]])", 2, 12, none, |p| p[0] + 3 * p[1], Scratch::new()),
        ("nimab(2,3)", 2, 30, swaps, largest, Scratch::with_no_budget()),
        ("misere(nimab(1,2))", 2, 30, swaps, largest, Scratch::with_no_budget()),
    ] {
        let mut naive = Naive::new(name);
        let mut all_fields = BTreeMap::new();
        for p in tuples(count, max) {
            all_fields.insert(p.clone(), [naive.value(&p), largest(&p), p.iter().sum(), p[0], p[1]]);
        }
        let cases = (
            any::<bool>(),
            prop::collection::vec(condition(5, max + 2), 0..4),
            0..5usize,
            any::<[bool; 2]>(),
            0..5usize,
            any::<usize>(),
        );
        let outcome = TestRunner::new(seeded(150)).run(
            &cases,
            |(bound_total, mut conditions, expression, [classes, by_total], by, skip)| {
                conditions.push((1 + usize::from(bound_total), 3, max, 0));
                // Past the table, NIM(a,b) lists its P-positions only.
                conditions.extend(name.contains("nimab").then_some((0, 0, 0, 0)));
                let (expression, meets) = EXPRESSIONS[expression];
                let matches = |p: &Vec<u64>| {
                    conditions.iter().all(|condition| holds(&all_fields[p], condition)) && meets(&all_fields[p])
                };
                let leads = |p: &Vec<u64>| !classes || !images(p).iter().any(|image| image < p && matches(image));
                let mut positions: Vec<&Vec<u64>> = all_fields.keys().filter(|p| matches(p) && leads(p)).collect();
                positions.sort_by_key(|p| if by_total { p.iter().sum() } else { level(p) });
                let row = |p: &&Vec<u64>| Candidate {
                    row: p.iter().map(|pile| format!("{pile},")).collect::<String>() + &all_fields[*p][0].to_string(),
                    fields: all_fields[*p].into(),
                };
                let conditions: String = conditions.iter().map(|condition| written(&NAMES, condition)).collect();
                let filter = format!(
                    "{conditions} {} {} {expression}",
                    if classes { "classes" } else { "" },
                    if by_total { "order total" } else { "" }
                );
                compare(&scratch, name, &filter, &positions.iter().map(row).collect::<Vec<_>>(), (NAMES[by], by), skip);
                Ok(())
            },
        );
        outcome.unwrap();
    }
}

#[test]
fn an_expression_fails_only_where_a_row_makes_it() {
    for scratch in [Scratch::new(), Scratch::with_no_budget()] {
        assert_eq!(scratch.row("welter", "count length=4 popcount=1 where 4 / (value - 4) < 0"), "4");
        // No word of length 4 with two coins has the value 3, but one with a single coin has.
        assert_eq!(scratch.row("welter", "count length=4 popcount=2 where 1 / (value - 3) < 9"), "6");
        assert_eq!(
            scratch.try_rows("welter", "count length=4 where 1 / (value - 3) < 9").unwrap_err().to_string(),
            "division by zero"
        );
        for overflow in [
            "x1 * 9223372036854775807 > 0",
            "-9223372036854775807 - x1 < 0",
            "(-9223372036854775807 - 1) / (1 - x1) > 0",
        ] {
            assert!(
                scratch
                    .try_rows("nim(1)", &format!("range x1=2 where {overflow}"))
                    .unwrap_err()
                    .to_string()
                    .starts_with("overflow")
            );
        }
    }
}

#[test]
fn operators_bind_and_floor_as_documented() {
    let scratch = Scratch::with_no_budget();
    for truth in [
        "-7 / 2 = -4",
        "-7 % 2 = 1",
        "7 % -2 = -1",
        "1 + 2 * 3 = 7",
        "1 + 2 xor 3 = 0",
        "not 1 = 2 and 2 = 2",
        "1 = 1 or 1 = 2 and 1 = 2",
        "1 = 2 implies 1 = 2 implies 1 = 2",
        "not (1 = 2 iff 1 = 2 implies 1 = 2)",
        "10 - 3 - 2 = 5",
        "1 < 2 < 3",
        "not 3 > 2 > 2",
        "max(max, 2) + min(4, 5) + abs(-1) = 7",
    ] {
        assert_eq!(scratch.row("nim(1)", &format!("count x1=0 where {truth}")), "1", "{truth}");
    }
}
