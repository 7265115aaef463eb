//! Certificates, checked by z3, Lean and Walnut. Each must accept a true one, and reject one whose claim or rules are altered.
//!
//! `z3` and `lean` are found on the path. `GRUNDYDB_WALNUT` is a shell command that runs Walnut in the present folder, and
//! `GRUNDYDB_WALNUT_HOME` is Walnut's own folder.

use std::fs;

use super::finding::DRAGON;
use crate::common::{Scratch, copy_folder};

const SORTED: &str = "define two on sorted (x, y) { (x-k, y) for k in 1..x; (x, y-k) for k in 1..y }; use misere(two)";
const LISTED: &str = "define listed on (n, t in 0..1) { (n-[1,2][t+1], 1-t); (n-3, t) }; use listed";

/// The commands that prove a claim, and whether it is about values.
const LINEAR: [(&str, &str); 6] = [
    (DRAGON, ""),
    ("use circular(4,2)", ""),
    ("use circular(6,3)", ""),
    (SORTED, ""),
    (LISTED, ""),
    ("use misere(subtraction(1,2))", "value"),
];

fn certified(setup: &str, subject: &str, target: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("{setup}; formula {subject}; certificate {subject} {target}")).ok();
    scratch
}

/// Runs `check` with one piece of a file replaced, and puts it back.
fn altered(scratch: &Scratch, file: &str, [old, new]: [&str; 2], check: impl Fn(&Scratch) -> bool) -> bool {
    let sound = fs::read_to_string(scratch.path(file)).unwrap();
    assert!(sound.contains(old), "{old} is not in\n{sound}");
    scratch.write(file, sound.replacen(old, new, 1));
    let verdict = check(scratch);
    scratch.write(file, sound);
    verdict
}

fn z3_accepts(scratch: &Scratch) -> bool {
    let answers = scratch.run_shell("z3 c.smt2").out;
    assert!(answers.lines().count() >= 4 && !answers.contains("error"), "{answers}");
    answers.lines().all(|answer| answer == "unsat")
}

#[test]
#[ignore = "needs z3"]
fn z3_checks_a_certificate() {
    for (setup, subject) in LINEAR.into_iter().chain([("use circular(5,2)", ""), ("use subtraction(2,5,7)", "value")]) {
        assert!(z3_accepts(&certified(setup, subject, "into c.smt2")), "{setup}");
    }
    let dragon = certified(DRAGON, "", "into c.smt2");
    for change in [
        ["(= (mod (+ x y) 3) 0)", "(= (mod (+ x y) 3) 1)"],
        ["(= (div x 3) (div y 3))", "(and (= (div x 3) (div y 3)) (< x 1000000))"],
        ["(= x.new (- x 1)) (= y.new (- y 1))", "(= x.new (- x 3)) (= y.new (- y 3))"],
        ["(<= 1 k) (<= k x)", "(<= 2 k) (<= k x)"],
        ["(<= 1 k) (<= k x)", "(<= 0 k) (<= k x)"],
    ] {
        assert!(!altered(&dragon, "c.smt2", change, z3_accepts), "{change:?}");
    }
    assert!(!altered(&certified(LISTED, "", "into c.smt2"), "c.smt2", ["(<= t 1)", "(<= t 2)"], z3_accepts));
}

fn lean_accepts(scratch: &Scratch) -> bool {
    let (ran, text) = (scratch.run_shell("lean c.lean"), fs::read_to_string(scratch.path("c.lean")).unwrap());
    assert!(!text.contains("sorry") && !text.contains("native_decide") && !text.contains("import"));
    ran.status == 0 && ran.out.is_empty()
}

#[test]
#[ignore = "needs Lean 4"]
fn lean_checks_a_certificate() {
    for (setup, subject) in LINEAR.into_iter().chain([("use subtraction(1,2)", "value")]) {
        assert!(lean_accepts(&certified(setup, subject, "into c.lean")), "{setup}");
    }
    let dragon = certified(DRAGON, "", "into c.lean");
    for change in [["(x + y) % 3 = 0", "(x + y) % 3 = 1"], ["x' = x - 1 ∧ y' = y - 1", "x' = x - 3 ∧ y' = y - 3"]] {
        assert!(!altered(&dragon, "c.lean", change, lean_accepts), "{change:?}");
    }
}

fn walnut_accepts(scratch: &Scratch) -> bool {
    let home = Scratch::new();
    copy_folder(std::env::var("GRUNDYDB_WALNUT_HOME").unwrap().as_ref(), &home.path("walnut"));
    copy_folder(&scratch.path("w"), &home.path("walnut"));
    let command = std::env::var("GRUNDYDB_WALNUT").unwrap();
    let said = home.run_shell(&format!("cd walnut && printf 'load certificate.txt;\\nexit;\\n' | {command} 2>&1")).out;
    let steps = fs::read_to_string(scratch.path("w/Command Files/certificate.txt")).unwrap().matches("eval ").count();
    let [proved, refuted] = ["TRUE", "FALSE"].map(|answer| said.lines().filter(|line| line.trim() == answer).count());
    assert_eq!(proved + refuted, steps, "{said}");
    refuted == 0
}

#[test]
#[ignore = "needs Walnut"]
fn walnut_checks_a_certificate() {
    for (setup, subject) in
        [("use wythoff", ""), ("use mark", ""), ("use mark", "value"), ("use misere(nim(3))", ""), (LISTED, "")]
    {
        assert!(walnut_accepts(&certified(setup, subject, "walnut into w")), "{setup}");
    }
    let learned = Scratch::new();
    learned.run("use exactslow(3,2); learn value; certificate value walnut into w").ok();
    assert!(walnut_accepts(&learned));

    let (dragon, commands) = (certified(DRAGON, "", "walnut into w"), "w/Command Files/certificate.txt");
    assert!(!altered(&dragon, commands, ["p1+p2=3*t", "p1+p2+1=3*t"], walnut_accepts));
    assert!(!altered(&dragon, commands, ["(1<=k1)", "(2<=k1)"], walnut_accepts));
    assert!(!altered(&dragon, "w/Automata Library/claim.txt", ["\n0 1\n", "\n0 0\n"], walnut_accepts));
}

#[test]
fn a_certificate_states_the_rules_and_the_claim() {
    let scratch = certified(DRAGON, "", "into c.smt2; certificate into c.lean; certificate walnut into w");
    for (file, part) in [
        ("c.smt2", "; (x-k, y) for k in 1..x\n(define-fun rule1 "),
        ("c.lean", "def P (x y : Int) : Prop :=\n  x / 3 = y / 3 ∧ (x + y) % 3 = 0\n"),
        ("w/Command Files/certificate.txt", "eval play_ends "),
        ("w/Automata Library/claim.txt", "msd_2 msd_2\n"),
    ] {
        assert!(fs::read_to_string(scratch.path(file)).unwrap().contains(part), "{file}");
    }
}

#[test]
fn what_cannot_be_certified_is_refused_and_no_file_is_written() {
    for (commands, cause) in [
        ("use nim(2); certificate into c.smt2", "no proof about nim(2) is stored"),
        ("use nim(2); formula; certificate value into c.smt2", "no proof of the values"),
        ("use nim(2); formula; certificate", "needs a file"),
        ("use nim(2); formula; certificate into c.txt", ".smt2 or a .lean"),
        ("use nim(3); formula; certificate into c.smt2", "`xor` is not linear arithmetic"),
        ("use wythoff; formula; certificate into c.lean", "certificate walnut into DIR"),
        ("use fibonacci_nim; learn; certificate into c.smt2", "z3 and Lean need a formula"),
        ("use nim(2); formula; certificate walnut into db/tables", "part of a database"),
        ("use nim(2); range max<=2 into c.lean", "as a .lean file"),
    ] {
        let scratch = Scratch::new();
        scratch.run(commands).fails_with(cause);
        assert!(["c.smt2", "c.lean", "c.txt"].iter().all(|file| !scratch.path(file).exists()), "{commands}");
    }
}
