//! Which rules count as having the shape of a built-in game. A period is called proved on the strength of this.

use grundydb::internals::Definitions;
use grundydb::internals::game::defined::shape::structure;
use grundydb::internals::game::shape::Structure;

fn shape(position: &str, moves: &str) -> String {
    let mut definitions = Definitions::shipped();
    definitions.define(&format!("define mine on {position} {{ {moves} }}")).unwrap();
    match structure(&definitions.ruleset("mine").unwrap()) {
        Structure::Octal(code) => {
            let digits: String = code.digits.iter().map(u8::to_string).collect();
            format!("{}.{}{}", &digits[..1], &digits[1..], if code.unequal { " unequal" } else { "" })
        }
        other => format!("{other:?}"),
    }
}

#[test]
fn take_and_break_games_are_seen_however_they_are_written() {
    for (moves, expected) in [
        ("split(a, n-k-a) for k in 1..2 for a in 0..(n-k)/2", "0.77"),
        ("split(i-1, n-i-1) for i in 1..n-1", "0.07"),
        ("0 if n = 1; n-2; split(a, n-3-a) for a in 0..n", "0.137"),
        ("split(a, b) for a in 1..n let b = n-1-a if b > 0; n-1 if n > 1", "0.6"),
        ("split(a, n-a) for a in 1..n-1 if a != n-a", "4. unequal"),
        ("moves of octal(0.156); n-4", "0.1563"),
        ("n-1; n-3; n-4", "Subtraction([1, 3, 4])"),
        ("n-k for k in 80..min(n, 100) if isprime(k)", "Subtraction([83, 89, 97])"),
    ] {
        assert_eq!(shape("n", moves), expected, "{moves}");
    }
}

#[test]
fn rules_that_differ_only_far_out_are_not() {
    for moves in [
        "n-1; n-2 if n != 100000",
        "n-1; n-2 if n < 10^12",
        "n-1; 0 if n = 5000",
        "n-1; n-2 if n > 3",
        "n-1; n/2 if n > 0",
        "n-k for k in 1..n",
        "n-1; n",
        "n-1; n+1",
        "split(a, n-1-a) for a in 0..min(n, 5000)",
        "split(a, n-1-a) for a in 2..n/2",
        "split(a, n-1-a) for a in 0..n/3",
        "split(a, n-a) for a in 0..n/2",
        "split(a, n-a) for a in 1..n/2 if a != 700",
        "split(a, n-a) for a in 1..(n-1)/2; split(a, n-1-a) for a in 1..(n-1)/2",
    ] {
        assert_eq!(shape("n", moves), "General", "{moves}");
    }
}

#[test]
fn slow_and_moore_like_moves_are_seen() {
    let slowly = "[if i in chosen then p[i]-1 else p[i] for i in 1..5] for k in 2..3 for chosen in subsets(1..5, k)";
    let by_tuples = "[p[i]-t[i] for i in 1..4] for t in tuples([0..x for x in p]) if 1 <= sum(x > 0 for x in t) <= 3";
    let by_sizes =
        "set(p, i, a, j, b) for i in 1..4 let j = i%4 + 1 for a in 0..p[i] for b in 0..p[j] if a+b < p[i]+p[j]";
    for (position, moves, expected) in [
        ("sorted piles(5) p", slowly, "Tokens(2..=3)"),
        ("piles(5) p", slowly, "General"),
        ("sorted (a, b, c)", "(a-1, b, c); (a, b-1, c)", "General"),
        ("sorted piles(4) p", by_tuples, "AnyPiles(3)"),
        ("sorted piles(5) p", "moves of moore(5,2)", "AnyPiles(2)"),
        ("piles(4) p", by_sizes, "Arcs(2)"),
        ("sorted piles(4) p", by_sizes, "General"),
        ("piles(6) p", "moves of circular(6,3)", "Arcs(3)"),
        ("(x, y)", "(x-k, y) for k in 1..x; (x, k) for k in 0..y-1", "Arcs(1)"),
        ("(x, y)", "(x-k, y) for k in 1..x; (x, k) for k in 0..y+1 if k != y", "General"),
        ("(x, y)", "(x-k, y) for k in 1..x; (x, k) for k in 1..y-1", "General"),
        ("(x, y in 0..9)", "moves of nim(2)", "General"),
    ] {
        assert_eq!(shape(position, moves), expected, "{position}: {moves}");
    }
}
