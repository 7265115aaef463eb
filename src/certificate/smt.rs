//! A theorem in SMT-LIB. Each step of the induction is denied in turn, and a solver must answer `unsat` to all.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::comment;
use super::logic::{Fact, Sum, Summand};
use super::theorem::{Advice, Claim, Theorem, Way};
use crate::base::text::joined;
use crate::expr::tree::Comparison;

fn number(number: &BigInt) -> String {
    if number.is_negative() { format!("(- {})", number.abs()) } else { number.to_string() }
}

fn name(name: &str) -> String {
    name.replace('\'', ".new")
}

fn names(names: &[String]) -> String {
    joined(names.iter().map(|own| name(own)), " ")
}

fn typed(names: &[String]) -> String {
    joined(names.iter().map(|own| format!("({} Int)", name(own))), " ")
}

/// An operator on any number of operands. With none it is `neutral`.
fn chain(operator: &str, neutral: &str, operands: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(operands)[..] {
        [] => neutral.into(),
        [only] => only.clone(),
        several => format!("({operator} {})", several.join(" ")),
    }
}

fn sum(whole: &Sum) -> String {
    let summand = |summand: &Summand| match summand {
        Summand::Name(own) => name(own),
        Summand::Quotient(dividend, divisor) => format!("(div {} {divisor})", sum(dividend)),
        Summand::Remainder(dividend, modulus) => format!("(mod {} {modulus})", sum(dividend)),
        Summand::Min([one, other]) => format!("(least {} {})", sum(one), sum(other)),
        Summand::Max([one, other]) => format!("(greatest {} {})", sum(one), sum(other)),
        Summand::If(condition, [then, otherwise]) => {
            format!("(ite {} {} {})", fact(condition), sum(then), sum(otherwise))
        }
    };
    let side = |is_taken: bool| {
        let terms = whole.terms.iter().filter(|(factor, _)| factor.is_negative() == is_taken).map(|(factor, own)| {
            if factor.abs().is_one() { summand(own) } else { format!("(* {} {})", factor.abs(), summand(own)) }
        });
        let has_constant = !whole.constant.is_zero() && whole.constant.is_negative() == is_taken;
        Vec::from_iter(terms.chain(has_constant.then(|| whole.constant.abs().to_string())))
    };
    match whole.as_number() {
        Some(constant) => number(constant),
        None => chain("-", "0", [chain("+", "0", side(false))].into_iter().chain(side(true))),
    }
}

fn fact(whole: &Fact) -> String {
    match whole {
        Fact::Constant(holds) => holds.to_string(),
        Fact::Compare(comparison, [left, right]) => {
            let operator = match comparison {
                Comparison::Equal => "=",
                Comparison::Unequal => "distinct",
                Comparison::Less => "<",
                Comparison::AtMost => "<=",
                Comparison::Greater => ">",
                Comparison::AtLeast => ">=",
            };
            format!("({operator} {} {})", sum(left), sum(right))
        }
        Fact::Not(inner) => format!("(not {})", fact(inner)),
        Fact::All(parts) => chain("and", "true", parts.iter().map(fact)),
        Fact::Any(parts) => chain("or", "false", parts.iter().map(fact)),
        Fact::Iff(pair) => format!("(= {} {})", fact(&pair[0]), fact(&pair[1])),
    }
}

fn exists(variables: &[String], body: &str) -> String {
    if variables.is_empty() { body.into() } else { format!("(exists ({}) {body})", typed(variables)) }
}

/// The text of the file.
pub fn write(theorem: &Theorem) -> String {
    let how = "Check it with `z3 FILE`. It asks for a counterexample to each step of an induction on play,\n\
               so the claim is proved if every answer is `unsat`.";
    [comment(";", &theorem.title), ";\n".into(), comment(";", how), definitions(theorem), steps(theorem)].concat()
}

/// Names for the variables of the loops of any rule.
fn loops(theorem: &Theorem) -> Vec<String> {
    let most = theorem.moves().map(|rule| rule.loops.len()).max().unwrap_or(0);
    (1..=most).map(|number| format!("loop.{number}")).collect()
}

fn definitions(theorem: &Theorem) -> String {
    let Theorem { piles, option, .. } = theorem;
    let (of_position, both, loops) = (typed(piles), [&piles[..], option].concat(), loops(theorem));
    let mut text = String::from("\n(define-fun least ((a Int) (b Int)) Int (ite (<= a b) a b))\n");
    text += "(define-fun greatest ((a Int) (b Int)) Int (ite (<= a b) b a))\n";
    text += "\n; The game. A rule is about a position, an option, and the variables of its loops.\n";
    text += &format!("(define-fun position ({of_position}) Bool {})\n", fact(&theorem.position));
    for (rule, number) in theorem.moves().zip(1..) {
        text += &comment(";", &rule.text);
        text += &format!(
            "(define-fun rule{number} ({}) Bool\n  {})\n",
            typed(&[&both[..], &rule.loops].concat()),
            fact(&rule.holds)
        );
    }
    let ways = theorem.ways();
    let each = ways.iter().map(|way| {
        format!("(rule{} {})", way.number, names(&[piles, &way.option, &loops[..way.rule.loops.len()]].concat()))
    });
    let is_move = format!("(and (position {}) {})", names(option), chain("or", "false", each));
    text += "; There is a move if this holds for some values of the loops.\n";
    text += &format!("(define-fun move ({}) Bool\n  {is_move})\n", typed(&[&both[..], &loops].concat()));
    let with_loops = |values: Vec<Sum>| {
        let values = values.iter().map(sum).chain(std::iter::repeat("0".into())).take(loops.len());
        format!("(move {})", joined([names(&both)].into_iter().chain(values), " "))
    };
    let legal = chain("or", "false", ways.iter().flat_map(Way::witnesses).map(with_loops));
    text += &format!(
        "; The same for a few such values, so that no step needs a quantifier.\n(define-fun legal ({}) Bool\n  {legal})\n",
        typed(&both)
    );
    text += &match &theorem.claim {
        Claim::Losing(losing) => {
            format!("\n; The claim: the P-positions\n(define-fun losing ({of_position}) Bool\n  {})\n", fact(losing))
        }
        Claim::Valued(value) => {
            format!("\n; The claim: the values\n(define-fun value ({of_position}) Int\n  {})\n", sum(value))
        }
    };
    text += "\n; What every move lowers, in lexicographic order\n";
    for (measure, number) in theorem.measures.iter().zip(1..) {
        text += &format!("(define-fun measure{number} ({of_position}) Int {})\n", sum(measure));
    }
    text
}

/// A step, as what a counterexample to it would satisfy.
fn step(title: &str, denial: &[&str]) -> String {
    let assertions: String = denial.iter().map(|part| format!("(assert {part})\n")).collect();
    format!("\n; {title}\n(push)\n{assertions}(check-sat)\n(pop)\n")
}

/// That some move is good, given the premises: case by case if there is a strategy, and otherwise with a quantifier.
fn some_move(
    theorem: &Theorem,
    title: &str,
    premises: &[&str],
    advice: Option<&[Advice]>,
    is_good: &dyn Fn(&str) -> String,
) -> String {
    let (here, hidden) = (names(&theorem.piles), [theorem.option.clone(), loops(theorem)].concat());
    let Some(cases) = advice else {
        let is_wanted = format!("(and (move {here} {}) {})", names(&hidden), is_good(&names(&theorem.option)));
        return step(title, &[premises, &[&format!("(not {})", exists(&hidden, &is_wanted))]].concat());
    };
    let uncovered = format!("(not {})", chain("or", "false", cases.iter().map(|(when, _)| fact(when))));
    let mut text =
        step(&format!("{title} First, one of the cases below applies."), &[premises, &[&uncovered]].concat());
    for ((when, to), number) in cases.iter().zip(1..) {
        let to = joined(to.iter().map(sum), " ");
        let fails = format!("(not (and (legal {here} {to}) {}))", is_good(&to));
        text += &step(&format!("Case {number} gives such a move."), &[premises[0], &fact(when), &fails]);
    }
    text
}

fn steps(theorem: &Theorem) -> String {
    let Theorem { piles, option, value, is_misere, reaching, moving, .. } = theorem;
    let (here, there, of_move) = (names(piles), names(option), [&piles[..], option, &loops(theorem)].concat());
    let declarations: String =
        of_move.iter().chain([value]).map(|own| format!("(declare-const {} Int)\n", name(own))).collect();
    let is_move = format!("(move {})", names(&of_move));
    let mut text = format!("\n; Any position\n{declarations}(assert (position {here}))\n");

    for (loops, fails) in theorem.faults() {
        text += &step("No index in a rule or in the claim is out of range.", &[&exists(loops, &fact(fails))]);
    }
    let measures = Vec::from_iter(
        (1..=theorem.measures.len()).map(|number| [&here, &there].map(|at| format!("(measure{number} {at})"))),
    );
    let negative = chain("or", "false", measures.iter().map(|[before, _]| format!("(< {before} 0)")));
    text += &step("No measure is negative.", &[&negative]);
    let falls = measures.iter().rev().fold(String::new(), |later, [before, after]| match later.is_empty() {
        true => format!("(< {after} {before})"),
        false => format!("(or (< {after} {before}) (and (= {after} {before}) {later}))"),
    });
    text += &step("Every move lowers the measures, so play ends.", &[&is_move, &format!("(not {falls})")]);

    let (premises, unless_terminal) = if *is_misere { (2, " that has a move") } else { (1, "") };
    let unlike_terminal = match theorem.claim {
        Claim::Losing(_) => {
            let (loses, title) =
                (format!("(losing {here})"), format!("Every other position{unless_terminal} has a move to one."));
            text +=
                &step("No move leads from a P-position to another.", &[&loses, &is_move, &format!("(losing {there})")]);
            let owed = [&format!("(not {loses})")[..], &is_move];
            text += &some_move(theorem, &title, &owed[..premises], reaching.as_deref(), &|to| format!("(losing {to})"));
            loses
        }
        Claim::Valued(_) => {
            let (own, title) = (
                format!("(value {here})"),
                format!("From a position{unless_terminal}, a move reaches each smaller value."),
            );
            text += &step("No value is negative.", &[&format!("(< {own} 0)")]);
            text += &step("No move keeps the value.", &[&is_move, &format!("(= (value {there}) {own})")]);
            let owed = [&format!("(and (<= 0 {value}) (< {value} {own}))")[..], &is_move];
            text += &some_move(theorem, &title, &owed[..premises], reaching.as_deref(), &|to| {
                format!("(= (value {to}) {value})")
            });
            format!("(distinct {own} 1)")
        }
    };
    if *is_misere {
        let title =
            "A position with no move is a win with the value 1, so any that the claim gives another has a move.";
        text += &some_move(theorem, title, &[&unlike_terminal], moving.as_deref(), &|_| "true".into());
    }
    text
}
