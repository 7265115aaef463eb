//! `formula` and `strategy`: what they find, held against tables that they did not see.

use proptest::prelude::*;

use crate::common::{Scratch, seeded};

pub const DRAGON: &str =
    "define dragon on (x, y) { (x-k, y) for k in 1..x; (x, y-k) for k in 1..y; (x-1, y-1) }; use dragon";

/// The cells of each row, and the error stream.
pub fn cells(scratch: &Scratch, commands: &str) -> (Vec<Vec<String>>, String) {
    let ran = scratch.run(&format!("format tsv; {commands}"));
    (ran.out.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect(), ran.err)
}

/// The formula that is found, which must have this status and hold on a fresh table within the filter.
#[track_caller]
fn found(setup: &str, command: &str, status: &str, filter: &str) -> String {
    let (mut rows, errors) = cells(&Scratch::new(), &format!("{setup}; {command}"));
    assert_eq!(rows[0][0], status, "{setup}: {errors}");
    let formula = rows.remove(0).remove(1);
    Scratch::new().run(&format!("{setup}; test {filter} that {formula}")).ok();
    formula
}

/// The theorems are Bouton's, Dufour and Heubach's, Wythoff's, Fraenkel's, and Fraenkel and Lorberbom's.
#[test]
fn published_theorems_are_found_again_at_no_more_than_twice_their_length() {
    for (name, filter, published) in [
        ("nim(3)", "max<=20", "value=0 iff x1 xor x2 xor x3 = 0"),
        ("circular(4,2)", "max<=9", "value=0 iff x1=x3 and x2=x4"),
        ("circular(5,2)", "max<=7", "value=0 iff some(x1=max and x2=x5 and x1+x2=x3+x4)"),
        ("circular(5,3)", "max<=7", "value=0 iff some(x1=0 and x2=x5 and x2=x3+x4)"),
        ("circular(6,3)", "max<=5", "value=0 iff x1+x2=x4+x5 and x2+x3=x5+x6"),
        ("wythoff", "max<=200", "value=0 iff min(x1,x2)=lower(abs(x1-x2))"),
        ("mark", "heap<=5000", "value=0 iff heap=0 or valuation(heap,2)%2=1"),
        ("staircase(5)", "max<=5", "value=0 iff x1 xor x3 xor x5 = 0"),
        ("misere(nim(3))", "max<=20", "value=0 iff x1 xor x2 xor x3 = (max<=1)"),
        ("nim(3)", "max<=20", "value = x1 xor x2 xor x3"),
        ("nimhoff(2,3)", "max<=90", "value = 3*(x1/3 xor x2/3) + (x1+x2)%3"),
        ("subtraction(2,5,7)", "heap<=5000", "value = [0,0,1,1,0,2,1,3,2,2,0,3,1,0,0,1,1,2,2,3,3,2][heap%22+1]"),
    ] {
        let command = if published.starts_with("value=0") { "formula" } else { "formula value" };
        let formula = found(&format!("use {name}"), command, "proved", filter);
        assert!(formula.len() <= 2 * published.len(), "{name}: {formula}");
    }
    found("use moore(4,2)", "formula", "proved", "max<=12");
    assert!(found("use exactslow(3,2)", "formula", "proved", "max<=50").len() < 130);
}

#[test]
fn a_game_of_ones_own_gets_a_formula_in_its_own_names() {
    assert_eq!(found(DRAGON, "formula", "proved", "max<=60"), "value=0 iff x/3=y/3 and (x+y)%3=0");
    let ring = "define ring on piles(5) p { set(p, i, p[i]-a, i%5+1, p[i%5+1]-b) \
                for i in 1..5 for a in 0..p[i] for b in 0..p[i%5+1] if a+b > 0 }; use ring";
    let formula = found(ring, "formula", "proved", "max<=6");
    assert!(formula.contains("rotations(position)") && formula.len() <= 100, "{formula}");
    let yama = "define yama(k) on (x, y) { (x-i, y+k) for i in k+1..x; (x+k, y-i) for i in k+1..y }; use yama(*)";
    assert_eq!(found(yama, "formula", "proved", "max<=12"), "value=0 iff abs(x-y)<=k");
}

#[test]
fn a_proved_formula_is_stored_and_answers_at_any_size() {
    let scratch = Scratch::new();
    scratch.run(&format!("{DRAGON}; formula")).ok();
    assert_eq!(scratch.run("use dragon; get 10^20 100000000000000000001 select outcome").ok(), "outcome\nP\n");
    assert!(scratch.run("use dragon; verify").err.contains("proved 1 stored proof again"));
}

#[test]
fn what_the_prover_cannot_read_is_only_observed_on_ten_times_the_table() {
    found("use lasker", "formula value", "observed", "heap<=2000");
    found("use kayles", "formula value", "observed", "heap<=2000");
    found("use dawson", "formula", "observed", "heap<=2000");
    let limited = "define limited(k) on n { n-i for i in 1..k }; use limited(*)";
    assert_eq!(found(limited, "formula", "observed", "max<=80"), "value=0 iff n%(k+1)=0");

    let scratch = Scratch::new();
    assert_eq!(cells(&scratch, "use lasker; formula heap<=700").0, [["observed", "value=0 iff n=0", "700"]]);
    assert_eq!(scratch.run("proofs").ok(), "game,claim,base,states\n");
    Scratch::new().run("use lasker; formula heap<=300").fails_with("unknown");
}

#[test]
fn a_pattern_that_breaks_late_is_not_taken_for_the_truth() {
    let late = "define late on n { n-1; n-2 if n = 1000001 }; use late";
    assert_eq!(cells(&Scratch::new(), &format!("{late}; formula")).0[0][0], "proved");
    let later = "define later on n { n-1; n-2 if n = 1000000 }; use later";
    Scratch::new().run(&format!("{later}; formula")).fails_with("no short formula");
    // Here only what is stored shows it.
    let split = "define parted on n { n-1; split(n-2, 0) if n = 200000 }; use parted";
    let (rows, _) = cells(&Scratch::new(), &format!("{split}; compute heap<=300000; formula"));
    assert_eq!(rows.last().unwrap()[0], "unknown");
}

#[test]
fn a_list_of_the_tables_entries_is_no_formula() {
    for (name, cause) in [("grundy", "no short formula"), ("nimab(2,1)", "`learn` may"), ("welter", "do not decide")] {
        let ran = Scratch::new().run(&format!("use {name}; formula")).fails_with(cause);
        assert!(ran.out.starts_with("status,formula,checked_to\nunknown,,"), "{name}");
    }
    Scratch::new().run("use wythoff; formula x1>=3").fails_with("must be an upper bound");
}

/// Holds each case against a table, and the cases together against its N-positions.
fn assert_strategy_wins(setup: &str, filter: &str) {
    let (cases, errors) = cells(&Scratch::new(), &format!("{setup}; strategy"));
    assert!(!cases.is_empty(), "{setup}: {errors}");
    let (fresh, conditions) = (Scratch::new(), Vec::from_iter(cases.iter().map(|case| format!("({})", case[0]))));
    fresh.run(&format!("{setup}; test {filter} that value>0 iff {}", conditions.join(" or "))).ok();
    for case in &cases {
        fresh.run(&format!("{setup}; test {filter} that ({}) implies value({}) = 0", case[0], case[1])).ok();
    }
}

#[test]
fn a_strategy_covers_every_n_position_with_a_move_to_a_p_position() {
    assert_strategy_wins(DRAGON, "max<=40");
    for (name, filter) in
        [("circular(4,2)", "max<=8"), ("circular(6,3)", "max<=4"), ("exactslow(3,2)", "max<=30"), ("nim(3)", "max<=20")]
    {
        assert_strategy_wins(&format!("use {name}"), filter);
    }
    Scratch::new().run("use wythoff; strategy").fails_with("`best` gives a winning move");
    Scratch::new().run("use kayles; strategy").fails_with("outside the method");
}

#[test]
fn the_moves_of_a_strategy_are_legal() {
    let scratch = Scratch::new();
    for case in cells(&scratch, &format!("{DRAGON}; strategy")).0 {
        let is_legal = "to[1]=x and to[2]<y or to[1]<x and to[2]=y or to[1]=x-1 and to[2]=y-1";
        scratch.run(&format!("use dragon; prove ({}) implies (let to = {}: {is_legal})", case[0], case[1])).ok();
    }
}

#[test]
fn latex_sets_a_theorem_as_mathematics() {
    let scratch = Scratch::new();
    let set = scratch.run(&format!("{DRAGON}; format latex; formula; strategy")).ok();
    assert!(
        set.contains(r"$\mathcal{G} = 0 \iff \lfloor x / 3 \rfloor = \lfloor y / 3 \rfloor \land (x + y) \bmod 3 = 0$"),
        "{set}"
    );
    assert!(set.contains(r"& $(x - 1, y - 1)$") || set.contains(r"& $(y - 1, y - 1)$"), "{set}");
}

#[test]
fn learn_names_a_formula_which_then_serves_every_base() {
    let scratch = Scratch::new();
    assert!(scratch.run("use nim(2); learn base fibonacci").err.contains("as a formula: value=0 iff x1=x2"));
    assert!(scratch.run("use nim(2); prove value=0 implies (x1 xor x2)=0").ok().contains("proved,2"));
    scratch.run("use nim(2); prove value=0 implies (x1 xor x2)=1").fails_with("refuted");
    scratch.run("use nim(2); verify").ok();
}

#[test]
fn play_ends_where_a_move_evens_out_two_piles() {
    let even = "define even on (x, y) { (x-k, y+k) for k in 1..(x-y)/2; (x+k, y-k) for k in 1..(y-x)/2 }; use even";
    assert_eq!(found(even, "formula", "proved", "max<=40"), "value=0 iff abs(x-y)<2");
}

#[test]
fn a_stored_proof_of_the_values_decides_a_period() {
    let scratch = Scratch::new();
    assert_eq!(scratch.row("nimhoff(2,3)", "period x1=4 x2<=100"), "0,6,6,observed,100");
    scratch.row("nimhoff(2,3)", "formula value");
    assert_eq!(scratch.row("nimhoff(2,3)", "period x1=4 x2<=100"), "0,6,6,proved,100");
    scratch.run("define late on n { n-1; n-2 if n = 1000 }; use late").ok();
    scratch.run("use late; prove value = if n<1000 then n%2 else if n=1000 then 2 else (n+1)%2").ok();
    let ran = scratch.run("use late; period heap<=100");
    assert!(ran.out.ends_with(",,,none,100\n") && ran.err.contains("breaks at 1000"), "{ran:?}");
}

#[test]
fn guy_and_smiths_argument_covers_tags_but_no_rule_that_changes_later() {
    let period = |extra: &str| {
        let moves = format!("split((t, a), (1-t, n-1-a)) for a in 0..n-1; (t, n-2){extra}");
        cells(&Scratch::new(), &format!("define tags on (t in 0..1, n) {{ {moves} }}; use tags; period t=0 n<=300"))
            .0
            .remove(0)
    };
    assert_eq!(period(""), ["0", "4", "0", "proved", "300"]);
    for extra in ["; (t, n-4) if n = 5000", "; (1, 0) if n > 5000", "; (t, n/2) if n > 5000", "; split() if n = 400"] {
        assert_eq!(period(extra)[3], "observed", "{extra}");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn whatever_is_found_for_a_random_game_is_true(
        takes in prop::collection::vec((0..4, 0..3, 0..3), 1..4),
        (is_misere, of_values) in (any::<bool>(), any::<bool>()),
    ) {
        let step = |&(x, tag, kind): &(i32, i32, i32)| match kind {
            0 => format!("(x-{x}-1, t-{tag})"),
            1 => format!("(x-k*{}, t-{tag}) for k in 1..x", x + 1),
            _ => format!("(x-{x}-1, (t+{tag}) % 3)"),
        };
        let moves = Vec::from_iter(takes.iter().map(step)).join("; ");
        let setup = format!("define g on (x, t in 0..2) {{ {moves} }}; use {}", if is_misere { "misere(g)" } else { "g" });
        let (rows, _) = cells(&Scratch::new(), &format!("{setup}; formula {}", if of_values { "value" } else { "" }));
        prop_assert!(rows[0][0] == "proved" || of_values && rows[0][0] == "unknown", "{setup}");
        if rows[0][0] == "proved" {
            Scratch::new().run(&format!("{setup}; test max<=1500 that {}", rows[0][1])).ok();
        }
    }
}
