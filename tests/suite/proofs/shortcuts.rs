//! Each step at which a shortcut would prove something false.

use grundydb::internals::automata::allowance::Allowance;
use grundydb::internals::automata::allowance::DEFAULT_STATES;
use grundydb::internals::automata::base::Base;
use grundydb::internals::automata::logic::compile::Compiler;
use grundydb::internals::automata::logic::predicate::Predicate;
use grundydb::internals::automata::lower::rules::Relations;
use grundydb::internals::automata::proof::claims::Play;
use grundydb::internals::automata::solution::{Solution, Subject};
use grundydb::internals::automata::variable::Variable;
use grundydb::internals::control::Control;
use grundydb::internals::expr::check::instantiate;
use grundydb::internals::syntax::parse_definition;

use super::formulas::failures;
use crate::common::Scratch;
use grundydb::Result;

fn play(rules: &str) -> Result<Play> {
    let text = format!("define g on {rules}");
    let ruleset = instantiate(&parse_definition(&text)?, &[], &mut |_| unreachable!("no moves are borrowed"))?;
    Ok(Play { relations: Relations::new(&ruleset, Vec::new(), &Control::default())?, is_misere: false })
}

/// Decides that a game on two piles is lost where the condition holds, and gives the counterexample.
fn decide(rules: &str, losing: &str) -> Result<Option<String>> {
    let solution =
        Solution { subject: Subject::Outcomes, automaton: failures(&format!("not ({losing})"), Base::BINARY) };
    let allowance = Allowance::new(&Control::default(), DEFAULT_STATES);
    let verdict = play(rules)?.prove(solution, None, &Compiler::new(Base::BINARY, &allowance))?;
    Ok(verdict.counterexample.map(crate::common::spaced))
}

#[test]
fn stable_and_absorbing_prove_nothing_unless_play_ends() {
    // Both the even and the odd piles would pass.
    for rules in
        ["(x, y) { (x+1, y) }", "(x, y) { (x+1, y); (x-1, y) }", "(x, y) { (x-1, y+2); (x+1, y-1); (x+1, y) if y=0 }"]
    {
        let error = decide(rules, "x1 % 2 = 0").unwrap_err();
        assert!(error.to_string().contains("play is not shown to end"), "{rules}: {error}");
    }
    assert!(decide("sorted (x, y) { (y, x) if x < y }", "x1 = x2").is_err());
}

#[test]
fn play_may_end_by_weights_or_by_several_measures() {
    for (rules, losing) in [
        ("(x, y) { (x-1, y+1000); (x, y-1) }", "(x1 + x2) % 2 = 0"),
        ("(x, y) { (x-1, y+2*k) for k in 0..x; (x, y-1) }", "(x1 + x2) % 2 = 0"),
        ("(x, y) { (x-1, y+2); (x+2, y-5); (x-1, y); (x, y-1) }", "(x1 + x2) % 2 = 0"),
        ("sorted (x, y) { (x+1, y-1) if y-x >= 2 }", "abs(x1 - x2) / 2 % 2 = 0"),
        ("(x, y) { (x+y, 0) if x>0 and y>0; (0, x+y) if x>0 and y>0 }", "x1 = 0 or x2 = 0"),
    ] {
        assert_eq!(decide(rules, losing).unwrap(), None, "{rules}");
    }
}

#[test]
fn the_counterexample_is_least_by_the_measure_and_not_by_size() {
    // The claim is wrong only at (0, 1001), but the induction also fails at (1, 1), which has that option.
    let rules = "(x, y) { (x-1, y+1000) if x = 1 and y = 1 }";
    assert_eq!(decide(rules, "(x1, x2) != (1, 1) and (x1, x2) != (0, 1001)").unwrap().unwrap(), "0 1001");
}

#[test]
fn rules_that_can_fail_have_no_proof() {
    let error = decide("(x, y) { (x-[1,2][y+1], y) }", "x1 % 2 = 0").unwrap_err();
    assert!(error.to_string().contains("an index out of range"), "{error}");
    assert_eq!(
        decide("(x, y) { (x-[1,3][y+1], y) if y<2 }", "x2>=2 or x1 / [1,3][min(x2,1)+1] % 2 = 0").unwrap(),
        None
    );
}

#[test]
fn each_loop_over_one_list_has_a_variable_of_its_own() {
    let rules = "(x, y) { (a, b) let r = 0..min(x, y) for a in r for b in r if a < b < max(x, y) }";
    assert_eq!(decide(rules, "min(x1, x2) = 0 or max(x1, x2) = 1").unwrap(), None);
}

#[test]
fn a_long_constant_range_is_written_out_where_that_is_needed() {
    assert_eq!(decide("(x, y) { (x-2*k*k-1, y) for k in 0..33 if k < 3 }", "x1 % 2 = 0").unwrap(), None);
}

#[test]
fn a_negative_formula_is_no_value() {
    // No move keeps it, and there is no smaller whole number to reach.
    assert_eq!(Scratch::new().refutes("nim(2)", "value = -1 - x1 - x2"), "0 0");
}

#[test]
fn a_position_cannot_have_two_values() {
    let allowance = Allowance::new(&Control::default(), DEFAULT_STATES);
    let compiler = Compiler::new(Base::BINARY, &allowance);
    let up_to_heap = compiler.compile(&Predicate::at_most(Variable::VALUE, Variable::pile(0))).unwrap();
    let verdict = play("n { n-1 if n < 0 }").unwrap().prove(
        Solution { subject: Subject::Values, automaton: up_to_heap },
        None,
        &compiler,
    );
    assert_eq!(verdict.unwrap().counterexample.unwrap(), [1.into()]);
}

#[test]
fn symmetry_is_proved_before_it_is_used() {
    let scratch = Scratch::new();
    // With the moves of the first pile alone, this is stable and absorbing.
    for name in ["nim(2)", "circular(2,1)", "circular(3,1)"] {
        scratch.truly_refutes(name, "value=0 iff x1 = 0");
    }
    // Right for ascending piles, and so for all that sorted rules ever see.
    scratch.truly_refutes("nim(2)", "value=0 iff x1 >= x2");
    scratch.truly_refutes("nim(3)", "value=0 iff x1 xor x2 xor x3 = 0 and x1 <= x2 <= x3");
    // Symmetric and absorbing, but the second pile has a move that the first lacks, and it stays within the set.
    let lopsided = "(x, y) { (x-1, y); (x, y-1); (x, y-2) }";
    assert_eq!(decide(lopsided, "(x1 + x2) % 2 = 0").unwrap().unwrap(), "0 2");
    // Both kinds of move fail alike, and the least failure belongs to the second.
    let level = "(x, y) { (x-k, y) for k in 1..2; (x, y-k) for k in 1..2 }";
    assert_eq!(decide(level, "(x1 + x2) % 2 = 0").unwrap().unwrap(), "0 2");
    // The set is symmetric but the moves are not, and the other way round.
    assert!(decide("(x, y) { (x-k, y) for k in 1..x; (x, y-k) for k in 2..y }", "x1 = x2").unwrap().is_some());
    assert!(
        decide("(x, y) { (x-k, y) for k in 1..x; (x, y-k) for k in 1..y }", "x1 = x2 and x1 < 9 or x1 = x2 + 1 > 9")
            .unwrap()
            .is_some()
    );
}

#[test]
fn the_end_of_misere_play_is_a_win_with_the_value_1() {
    let scratch = Scratch::new();
    assert_eq!(scratch.refutes("misere(nim(2))", "value=0 iff x1 = x2"), "0 0");
    assert_eq!(scratch.refutes("misere(nim(2))", "value = x1 xor x2"), "0 0");
    assert_eq!(scratch.refutes("misere(subtraction(1))", "value = if heap=0 then 2 else 1 - heap%2"), "0");
    // Here there are endlessly many terminal positions.
    scratch.proves("misere(exactslow(2,2))", "value = 1 - min(x1,x2) % 2");
    scratch.truly_refutes("exactslow(2,2)", "value = 1 - min(x1,x2) % 2");
}

#[test]
fn under_outcome_a_value_is_0_or_1() {
    let scratch = Scratch::new();
    scratch.truly_refutes("outcome(nim(2))", "value = x1 xor x2");
    scratch.proves("outcome(misere(nim(2)))", "value = if max<=1 then x1=x2 else x1!=x2");
}

#[test]
fn a_hidden_number_may_be_longer_than_the_rest() {
    let scratch = Scratch::new();
    for base in ["2", "7", "fibonacci"] {
        scratch.proves("welter", &format!("forall n: exists m: m = 3*n + 100 base {base}"));
        assert_eq!(scratch.refutes("welter", &format!("forall n: not exists m: m > 2*n + 9 base {base}")), "0");
    }
}

#[test]
fn words_that_are_not_zeckendorf_digits_are_no_numbers() {
    // `11` would be a second 3, and not a Fibonacci number.
    Scratch::new().proves("welter", "forall a, b: a = b implies (isfib(a) iff isfib(b))");
}
