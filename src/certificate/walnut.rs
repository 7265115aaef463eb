//! A solution for Walnut: its automaton, and commands that state the rules and decide each step of the induction.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use rustc_hash::FxHashMap;

use crate::automata::base::Base;
use crate::automata::logic::predicate::{Form, Predicate};
use crate::automata::logic::spelling::Spelling;
use crate::automata::logic::term::Term;
use crate::automata::proof::claims::Play;
use crate::automata::proof::ending::Measure;
use crate::automata::solution::{Solution, Subject};
use crate::automata::variable::{Linear, Variable};
use crate::automata::write;
use crate::base::error::{Error, Result};
use crate::base::text::joined;

const HOW: &str =
    "Lay this folder over Walnut's own, and type `load certificate.txt;` there. The piles of a position are p1 and on,
and those of an option q1 and on. The claim is proved if each of these steps answers TRUE.";

/// A proved solution, with what its proof found.
pub struct Proof<'a> {
    /// What the certificate says at its top.
    pub title: String,
    /// The game.
    pub play: &'a Play,
    /// The automaton.
    pub solution: &'a Solution,
    /// What it accepts, if a formula says so.
    pub formula: Option<Predicate>,
    /// Why play ends.
    pub measures: &'a [Measure],
}

/// Each file, with its path below Walnut's folder.
pub fn files(proof: &Proof) -> Result<[(&'static str, String); 3]> {
    let mut commands = Commands::new(proof);
    commands.define_game()?;
    commands.ending()?;
    commands.induction()?;
    Ok([
        ("Automata Library/claim.txt", write::walnut(&proof.solution.automaton)?),
        ("Command Files/certificate.txt", commands.text),
        ("Command Files/certificate_notes.txt", format!("{}\n\n{HOW}\n\n{}", proof.title, commands.notes)),
    ])
}

/// A formula, and the variables that are free in it.
#[derive(Clone)]
struct Open {
    text: String,
    /// Walnut takes the arguments of a definition in alphabetical order.
    free: BTreeSet<String>,
}

struct Commands<'a> {
    proof: &'a Proof<'a>,
    system: String,
    text: String,
    /// What each step means, as Walnut takes no comments.
    notes: String,
    names: FxHashMap<Variable, String>,
    /// The shared predicates that have a definition, by address. Each is held, so that its address is not used again.
    defined: FxHashMap<usize, (Predicate, Open)>,
    piles: Vec<Variable>,
    option: Vec<Variable>,
}

impl<'a> Commands<'a> {
    fn new(proof: &'a Proof<'a>) -> Self {
        let piles = Variable::piles(proof.solution.piles());
        let option: Vec<Variable> = piles.iter().map(|pile| pile.beside()).collect();
        let width = piles.len().to_string().len();
        let named = |letter: char, variables: &[Variable]| {
            Vec::from_iter(
                variables
                    .iter()
                    .zip(1..)
                    .map(|(&variable, place): (_, u64)| (variable, format!("{letter}{place:0width$}"))),
            )
        };
        let names = [named('p', &piles), named('q', &option), vec![(Variable::VALUE, "v".into())]].concat();
        let system = write::number_system(proof.solution.automaton.base());
        Self {
            proof,
            system,
            text: String::new(),
            notes: String::new(),
            names: names.into_iter().collect(),
            defined: FxHashMap::default(),
            piles,
            option,
        }
    }

    fn name(&mut self, variable: Variable) -> String {
        let spare = format!("k{}", self.names.len() - 2 * self.piles.len());
        self.names.entry(variable).or_insert(spare).clone()
    }

    fn list(&mut self, variables: &[Variable]) -> String {
        joined(variables.iter().map(|&variable| self.name(variable)), ",")
    }

    /// Defines a relation on exactly these variables.
    fn define(&mut self, name: &str, variables: &[Variable], predicate: &Predicate) -> Result<()> {
        let body = self.open(predicate)?;
        let names: Vec<String> = variables.iter().map(|&variable| self.name(variable)).collect();
        let unused: String =
            names.iter().filter(|name| !body.free.contains(*name)).map(|name| format!(" & {name}>=0")).collect();
        let text =
            if predicate.as_constant() == Some(true) { unused[" & ".len()..].into() } else { body.text + &unused };
        self.text += &format!("def {name} \"?{} {text}\";\n", self.system);
        Ok(())
    }

    fn step(&mut self, name: &str, meaning: &str, formula: &str) {
        self.text += &format!("eval {name} \"?{} {formula}\";\n", self.system);
        self.notes += &format!("{name}: {meaning}\n");
    }

    fn define_game(&mut self) -> Result<()> {
        let (relations, piles) = (&self.proof.play.relations, self.piles.clone());
        let both = [&piles[..], &self.option].concat();
        self.define("position", &piles, &relations.positions())?;
        let mut rules = Vec::new();
        for (kind, number) in relations.kinds.iter().zip(1..) {
            self.define(&format!("rule{number}"), &both, &kind.leads_to(&self.option.clone()))?;
            rules.push(format!("$rule{number}({})", self.list(&both)));
        }
        let rules =
            if rules.is_empty() { format!("{} < 0", self.list(&both).replace(',', "+")) } else { rules.join(" | ") };
        let here = self.list(&piles);
        self.text += &format!("def move \"?{} $position({here}) & ({rules})\";\n", self.system);
        Ok(())
    }

    fn ending(&mut self) -> Result<()> {
        let (relations, piles, option) = (&self.proof.play.relations, self.piles.clone(), self.option.clone());
        for (fault, number) in relations.needs.faults().zip(1..) {
            let Open { text, free } = self.open(fault)?;
            let never = if free.is_empty() { format!("~{text}") } else { format!("A {} ~{text}", joined(free, ",")) };
            self.step(&format!("never_fails{number}"), "No rule can fail, as by an index out of range.", &never);
        }
        let falls = self.proof.measures.iter().rev().fold(Predicate::from(false), |later, measure| {
            let (before, after): (Term, Term) = (measure.of(&piles, false), measure.of(&option, relations.is_sorted));
            Predicate::any([after.less(&before), after.equals(&before).and(later)])
        });
        let both = [&piles[..], &option].concat();
        self.define("falls", &both, &falls)?;
        let both = self.list(&both);
        let meaning = "Play ends, as every move lowers some whole numbers in lexicographic order.";
        self.step("play_ends", meaning, &format!("A {both} $move({both}) => $falls({both})"));
        Ok(())
    }

    fn induction(&mut self) -> Result<()> {
        let Proof { play, solution, formula, .. } = self.proof;
        let (piles, option) = (self.piles.clone(), self.option.clone());
        let (here, there) = (self.list(&piles), self.list(&option));
        let tracks = solution.subject.tracks(piles.len());
        let all = self.list(&tracks);
        if let Some(formula) = formula {
            self.define("formula", &tracks, formula)?;
            let agrees = format!("A {all} $position({here}) => ($claim({all}) <=> $formula({all}))");
            self.step("claim_is_formula", "The automaton says what the formula does.", &agrees);
        }
        for (pair, number) in piles.windows(2).filter(|_| play.relations.is_sorted).zip(1..) {
            let mut swapped = tracks.clone();
            [swapped[number - 1], swapped[number]] = [pair[1], pair[0]];
            let is_same = format!("A {all} $claim({all}) <=> $claim({})", self.list(&swapped));
            self.step(
                &format!("symmetric{number}"),
                "The rules see the piles ascending, and the claim holds in any order.",
                &is_same,
            );
        }
        let is_move = format!("$move({here},{there})");
        let owing = if play.is_misere { format!("(E {there} {is_move})") } else { format!("$position({here})") };
        let at_end = format!("$position({here}) & ~(E {there} {is_move})");
        let terminal = if solution.subject == Subject::Outcomes {
            let stable = format!("A {here},{there} ($claim({here}) & {is_move}) => ~$claim({there})");
            self.step("stable", "No move leads from a P-position to another.", &stable);
            let reaches = format!("A {here} ({owing} & ~$claim({here})) => (E {there} {is_move} & $claim({there}))");
            self.step("reaches", "Every other position has a move to one, unless it is won for having none.", &reaches);
            format!("A {here} ({at_end}) => ~$claim({here})")
        } else {
            let is_function =
                format!("A {here} $position({here}) => (E v $claim({here},v) & (A w $claim({here},w) => w=v))");
            self.step("one_value", "Every position has exactly one value.", &is_function);
            let stable = format!("A {here},{there},v ($claim({here},v) & {is_move}) => ~$claim({there},v)");
            self.step("stable", "No move keeps the value.", &stable);
            let reaches = format!(
                "A {here},v ({owing} & (E w $claim({here},w) & v<w)) => (E {there} {is_move} & $claim({there},v))"
            );
            self.step("reaches", "A move reaches each smaller value.", &reaches);
            format!("A {here} ({at_end}) => $claim({here},1)")
        };
        if play.is_misere {
            self.step("terminal", "Whoever has no move wins, with the value 1.", &terminal);
        }
        Ok(())
    }

    /// A predicate that is used in several places gets a definition of its own.
    fn open(&mut self, predicate: &Predicate) -> Result<Open> {
        const LONG: usize = 80;
        if let Some((_, call)) = self.defined.get(&predicate.address()) {
            return Ok(call.clone());
        }
        let open = self.written_out(predicate)?;
        if !predicate.is_shared() || open.text.len() < LONG || open.free.is_empty() {
            return Ok(open);
        }
        let name = format!("part{}", self.defined.len() + 1);
        self.text += &format!("def {name} \"?{} {}\";\n", self.system, open.text);
        let call = Open { text: format!("${name}({})", joined(&open.free, ",")), free: open.free };
        self.defined.insert(predicate.address(), (predicate.clone(), call.clone()));
        Ok(call)
    }

    fn connected(&mut self, parts: &[Predicate], connective: &str) -> Result<Open> {
        let parts = parts.iter().map(|part| self.open(part)).collect::<Result<Vec<_>>>()?;
        let text = format!("({})", joined(parts.iter().map(|part| &part.text), connective));
        Ok(Open { text, free: parts.into_iter().flat_map(|part| part.free).collect() })
    }

    /// The terms of a sum that have one sign, as Walnut has no negative numbers.
    fn side(&mut self, sum: &Linear, is_negative: bool) -> String {
        let mut terms = Vec::new();
        for (&variable, factor) in sum.factors().iter().filter(|(_, factor)| factor.is_negative() == is_negative) {
            let name = self.name(variable);
            terms.push(if factor.abs().is_one() { name } else { format!("{}*{name}", factor.abs()) });
        }
        let constant =
            Some(sum.constant()).filter(|constant| !constant.is_zero() && constant.is_negative() == is_negative);
        terms.extend(constant.map(|constant| constant.abs().to_string()));
        if terms.is_empty() { "0".into() } else { terms.join("+") }
    }

    fn about(&mut self, variables: impl IntoIterator<Item = Variable>, text: String) -> Open {
        Open { text, free: variables.into_iter().map(|variable| self.name(variable)).collect() }
    }

    fn compared(&mut self, sum: &Linear, operator: &str) -> Open {
        let text = format!("({}{operator}{})", self.side(sum, false), self.side(sum, true));
        self.about(sum.factors().keys().copied(), text)
    }

    /// The relation whose digits match a regular expression.
    fn spelled(&mut self, pattern: &str, variables: &[Variable]) -> Open {
        let name = format!("digits{}", self.text.lines().filter(|line| line.starts_with("reg ")).count() + 1);
        let systems = joined(variables.iter().map(|_| &self.system), " ");
        self.text += &format!("reg {name} {systems} \"{pattern}\";\n");
        let text = format!("${name}({})", self.list(variables));
        self.about(variables.iter().copied(), text)
    }

    fn written_out(&mut self, predicate: &Predicate) -> Result<Open> {
        let base = self.proof.solution.automaton.base();
        Ok(match predicate.form() {
            Form::Constant(holds) => self.about([], format!("(E t t{}0)", if *holds { '=' } else { '<' })),
            Form::Zero(sum) => self.compared(sum, "="),
            Form::AtMostZero(sum) => self.compared(sum, "<="),
            Form::Multiple(sum, modulus) => {
                let reduced = |number: &BigInt| number.mod_floor(&BigInt::from(*modulus));
                let terms = sum.factors().iter().map(|(&variable, factor)| (variable, reduced(factor)));
                let sum = Linear::weighted(terms).plus(reduced(sum.constant()));
                let text = format!("(E t {}={modulus}*t)", self.side(&sum, false));
                self.about(sum.factors().keys().copied(), text)
            }
            Form::Bitwise(table, variables) => self.spelled(&bitwise(table, base), variables),
            Form::Shifted(variables) => self.spelled("([0,0]|[0,1][1,1]*[1,0])*", variables),
            Form::Weight(variable) => self.spelled("0*|0*10*", &[*variable]),
            Form::Spelled(_, spelling, variables) => self.spelled(&pattern(*spelling, base), variables),
            Form::Accepted(..) => return Err(Error::limit("a certificate cannot rest on another proof")),
            Form::Not(inner) => self.open(inner).map(|inner| Open { text: format!("(~{})", inner.text), ..inner })?,
            Form::All(parts) => self.connected(parts, " & ")?,
            Form::Any(parts) => self.connected(parts, " | ")?,
            Form::Differ(pair) => self.connected(pair, " ^ ")?,
            Form::Exists(hidden, body) => {
                let Open { text, mut free } = self.open(body)?;
                let names: Vec<String> = hidden.iter().map(|&variable| self.name(variable)).collect();
                let bound = joined(names.iter().filter(|name| free.remove(*name)), ",");
                Open { text: if bound.is_empty() { text } else { format!("(E {bound} {text})") }, free }
            }
        })
    }
}

fn any_of(letters: impl Iterator<Item = String>) -> String {
    format!("({})", joined(letters, "|"))
}

fn bitwise(table: &[[bool; 2]; 2], base: Base) -> String {
    let entry = |one: u8, other: u8, bit: u8| {
        u8::from(table[usize::from(one >> bit & 1)][usize::from(other >> bit & 1)]) << bit
    };
    let letter =
        |(one, other): (u8, u8)| format!("[{one},{other},{}]", (0..4).map(|bit| entry(one, other, bit)).sum::<u8>());
    let digits = 0..base.digit_count();
    any_of(digits.clone().flat_map(|one| digits.clone().map(move |other| (one, other))).map(letter)) + "*"
}

fn pattern(spelling: Spelling, base: Base) -> String {
    let from = |least: u8, rest: &str| any_of((least..base.digit_count()).map(|digit| format!("[{digit}{rest}]")));
    let cycle =
        |part: &str, modulus: u8, rest: u8| format!("{}({})*", part.repeat(rest.into()), part.repeat(modulus.into()));
    match spelling {
        Spelling::Power { modulus, rest } => format!("[0]*[1]{}", cycle("[0]", modulus, rest)),
        Spelling::Ones { modulus, rest } => format!("[0]*{}", cycle("[1][0]*", modulus, rest)),
        Spelling::LastPlace => format!("{}*{}[0,0]*", from(0, ",0"), from(1, ",1")),
        Spelling::Has(0) => format!("[0]*{}{any}*[0]{any}*", from(1, ""), any = from(0, "")),
        Spelling::Has(digit) => format!("{any}*[{digit}]{any}*", any = from(0, "")),
    }
}
