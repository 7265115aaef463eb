//! A theorem in Lean 4, with no library. Its steps are linear arithmetic, and a fixed induction puts them together.

use num_traits::{One, Signed, Zero};

use super::comment;
use super::logic::{Fact, Sum, Summand};
use super::theorem::{Advice, Claim, Theorem, Way};
use crate::base::error::{Error, Result};
use crate::base::text::joined;
use crate::expr::tree::Comparison;

/// A sum in brackets, unless it needs none as an argument.
fn operand(whole: &Sum) -> String {
    let text = sum(whole);
    if text.contains([' ', '-']) { format!("({text})") } else { text }
}

fn sum(whole: &Sum) -> String {
    let mut text = String::new();
    let mut add = |is_taken: bool, term: String| {
        let sign = match (text.is_empty(), is_taken) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        text += &format!("{sign}{term}");
    };
    for (factor, summand) in &whole.terms {
        let own = match summand {
            Summand::Name(name) => name.clone(),
            Summand::Quotient(dividend, divisor) => format!("{} / {divisor}", operand(dividend)),
            Summand::Remainder(dividend, modulus) => format!("{} % {modulus}", operand(dividend)),
            Summand::Min([one, other]) => format!("min {} {}", operand(one), operand(other)),
            Summand::Max([one, other]) => format!("max {} {}", operand(one), operand(other)),
            Summand::If(condition, [then, otherwise]) => {
                format!("(if {} then ({} : Int) else {})", fact(condition), sum(then), sum(otherwise))
            }
        };
        // A sign or a factor in front would bind more tightly than `/` and `%`.
        let is_divided = matches!(summand, Summand::Quotient(..) | Summand::Remainder(..));
        let own = if is_divided && !factor.is_one() { format!("({own})") } else { own };
        add(factor.is_negative(), if factor.abs().is_one() { own } else { format!("{} * {own}", factor.abs()) });
    }
    if !whole.constant.is_zero() || whole.terms.is_empty() {
        add(whole.constant.is_negative(), whole.constant.abs().to_string());
    }
    text
}

fn fact(whole: &Fact) -> String {
    let part = |part: &Fact| match part {
        Fact::All(_) | Fact::Any(_) | Fact::Iff(_) => format!("({})", fact(part)),
        _ => fact(part),
    };
    match whole {
        Fact::Constant(true) => "True".into(),
        Fact::Constant(false) => "False".into(),
        Fact::Compare(comparison, [left, right]) => {
            let operator = match comparison {
                Comparison::Equal => '=',
                Comparison::Unequal => '≠',
                Comparison::Less => '<',
                Comparison::AtMost => '≤',
                Comparison::Greater => '>',
                Comparison::AtLeast => '≥',
            };
            format!("{} {operator} {}", sum(left), sum(right))
        }
        Fact::Not(inner) => format!("¬({})", fact(inner)),
        Fact::All(parts) => joined(parts.iter().map(part), " ∧ "),
        Fact::Any(parts) => joined(parts.iter().map(part), " ∨ "),
        Fact::Iff(pair) => joined(pair.iter().map(part), " ↔ "),
    }
}

/// A pattern or a term in which `h` is the rule's own condition, whatever its loops are.
fn past_loops(way: &Way) -> String {
    match way.rule.loops.len() {
        0 => "h".into(),
        count => format!("⟨{}h⟩", "_, ".repeat(count)),
    }
}

fn alternatives(parts: Vec<String>) -> String {
    if parts.is_empty() { "False".into() } else { parts.join(" ∨\n    ") }
}

/// The text of the file. Lean cannot find moves by itself, so the theorem must have its strategies.
pub fn write(theorem: &Theorem) -> Result<String> {
    let lacking = || {
        Error::limit("Lean needs the winning moves, and no strategy of linear cases was found")
            .with_help("write the certificate `into` a .smt2 file, or `certificate walnut into DIR`")
    };
    let (writer, reaching) = (Writer::new(theorem), theorem.reaching.as_ref().ok_or_else(lacking)?);
    let moving = theorem.is_misere.then(|| theorem.moving.as_ref().ok_or_else(lacking)).transpose()?;
    let how = "Check it with `lean FILE`. Only the definitions and the statement of `main` need reading.";
    let parts = [
        comment("--", &format!("{}\n\n{how}", theorem.title)) + PRELUDE,
        writer.definitions(),
        writer.legal_moves(),
        writer.ending(),
        writer.steps(reaching, moving.map(Vec::as_slice)),
        writer.induction(),
    ];
    Ok(parts.join("\n"))
}

const PRELUDE: &str = "
set_option autoImplicit false
set_option linter.unusedVariables false
set_option linter.unusedSimpArgs false
set_option maxHeartbeats 0
set_option maxRecDepth 10000

macro \"arithmetic\" : tactic => `(tactic| first | grind (splits := 1000) | omega)
";

struct Writer<'a> {
    theorem: &'a Theorem,
    /// The names of the piles, and of those of an option.
    here: String,
    there: String,
}

impl<'a> Writer<'a> {
    fn new(theorem: &'a Theorem) -> Self {
        Self { theorem, here: theorem.piles.join(" "), there: theorem.option.join(" ") }
    }

    /// A tactic that decides a step, once the named definitions and the rules are written out.
    fn decide(&self, definitions: &str) -> String {
        let rules: String = (1..=self.theorem.moves().count()).map(|number| format!(", Rule{number}")).collect();
        format!("simp only [Position, {definitions}{rules}] at * <;> arithmetic")
    }

    fn definitions(&self) -> String {
        let Self { theorem, here, there } = self;
        let mut text = format!("def Position ({here} : Int) : Prop :=\n  {}\n\n", fact(&theorem.position));
        for (rule, number) in theorem.moves().zip(1..) {
            let names = [here, there].into_iter().chain(&rule.loops);
            text += &comment("--", &rule.text);
            text += &format!("def Rule{number} ({} : Int) : Prop :=\n  {}\n\n", joined(names, " "), fact(&rule.holds));
        }
        let way = |Way { number, rule, option, .. }: Way| match rule.loops.join(" ") {
            loops if loops.is_empty() => format!("Rule{number} {here} {}", option.join(" ")),
            loops => format!("(∃ {loops}, Rule{number} {here} {} {loops})", option.join(" ")),
        };
        let ways = alternatives(theorem.ways().into_iter().map(way).collect());
        text += &format!("def Move ({here} {there} : Int) : Prop :=\n  Position {there} ∧ ({ways})\n\n-- The claim.\n");
        text + &match &theorem.claim {
            Claim::Losing(losing) => format!("def P ({here} : Int) : Prop :=\n  {}\n", fact(losing)),
            Claim::Valued(value) => format!("def value ({here} : Int) : Int :=\n  {}\n", sum(value)),
        }
    }

    /// `Legal` is `Move` with a witness for each loop, so that arithmetic alone decides it.
    fn legal_moves(&self) -> String {
        let Self { theorem, here, there } = self;
        let (ways, mut instances, mut proofs) = (theorem.ways(), Vec::new(), String::new());
        for (place, way) in ways.iter().enumerate() {
            for values in way.witnesses() {
                let values: String = values.iter().map(|value| format!(" {}", operand(value))).collect();
                instances.push(format!("Rule{} {here} {}{values}", way.number, way.option.join(" ")));
                let last = if place + 1 < ways.len() { ".inl <| " } else { "" };
                proofs += &format!("  · exact ⟨p, {}{last}{}⟩\n", ".inr <| ".repeat(place), past_loops(way));
            }
        }
        let cases = if instances.is_empty() { "⟨⟩".into() } else { vec!["h"; instances.len()].join(" | ") };
        format!(
            "def Legal ({here} {there} : Int) : Prop :=\n  Position {there} ∧ ({})\n\n\
             theorem legal {{{here} {there} : Int}} : Legal {here} {there} → Move {here} {there} := by\n  \
             rintro ⟨p, {cases}⟩\n{proofs}",
            alternatives(instances)
        )
    }

    /// A step about every move, proved for one rule at a time.
    fn of_every_move(&self, name: &str, conclusion: &str, definitions: &str) -> String {
        let Self { theorem, here, there } = self;
        let ways = theorem.ways();
        let patterns = if ways.is_empty() { "⟨⟩".into() } else { joined(ways.iter().map(past_loops), " | ") };
        format!(
            "theorem {name} {{{here} {there} : Int}} (start : Position {here}) :\n    Move {here} {there} → {conclusion} := by\n  \
             rintro ⟨p, {patterns}⟩ <;> {}\n",
            self.decide(definitions)
        )
    }

    fn of_every_position(&self, name: &str, conclusion: &str, definitions: &str) -> String {
        let here = &self.here;
        format!(
            "theorem {name} {{{here} : Int}} (start : Position {here}) : {conclusion} := by\n  {}\n",
            self.decide(definitions)
        )
    }

    fn ending(&self) -> String {
        let Self { theorem, here, there } = self;
        let names = Vec::from_iter((1..=theorem.measures.len()).map(|number| format!("measure{number}")));
        let mut parts = Vec::new();
        for ((loops, fails), number) in theorem.faults().zip(1..) {
            let bound: String = loops.iter().map(|name| format!("∀ {name} : Int, ")).collect();
            parts.push(self.of_every_position(
                &format!("never_fails{number}"),
                &format!("{bound}¬({})", fact(fails)),
                "Move",
            ));
        }
        for (name, measure) in names.iter().zip(&theorem.measures) {
            parts.push(format!("def {name} ({here} : Int) : Int := {}\n", sum(measure)));
        }
        let are_whole = joined(names.iter().map(|name| format!("0 ≤ {name} {here}")), " ∧ ");
        let falls = names.iter().rev().fold(String::new(), |later, name| match later.is_empty() {
            true => format!("{name} {there} < {name} {here}"),
            false => format!("{name} {there} < {name} {here} ∨ {name} {there} = {name} {here} ∧ ({later})"),
        });
        parts.push(self.of_every_position("measures_are_whole", &are_whole, &names.join(", ")));
        parts.push(self.of_every_move("play_ends", &falls, &names.join(", ")));
        parts.join("\n")
    }

    /// That some move is good, given the premises. `good` is about an option, and `claim` names what it uses.
    fn by_strategy(&self, name: &str, cases: &[Advice], premises: &str, good: &dyn Fn(&str) -> String) -> String {
        let Self { theorem: Theorem { value, option, .. }, here, there } = self;
        let claim = self.claim_name();
        let head = format!("({here} {value} : Int) (start : Position {here}) (owed : {premises})");
        // A case for the outcomes holds by its own condition, and what is owed would only slow its proof.
        let spare = if claim == "P" && name == "reaches" { "clear owed\n  " } else { "" };
        let (mut text, mut uses) = (String::new(), String::new());
        for ((when, to), number) in cases.iter().zip(1..) {
            let to = joined(to.iter().map(operand), " ");
            let (conclusion, tactic) =
                (format!("Legal {here} {to} ∧ {}", good(&to)), self.decide(&format!("Legal, {claim}")));
            text += &format!(
                "theorem {name}{number} {head}\n    (applies : {}) :\n    {conclusion} := by\n  {spare}{tactic}\n\n",
                fact(when)
            );
            uses += &format!(
                "  by_cases case{number} : {}\n  · exact (fun ⟨l, g⟩ => ⟨{}legal l, g⟩) ({name}{number} {here} {value} start owed case{number})\n",
                fact(when),
                "_, ".repeat(option.len())
            );
        }
        // In misère play no case covers a terminal position.
        let is_exempt = self.theorem.is_misere && name == "reaches";
        let (some_move, taken) = match is_exempt {
            true => (
                format!("\n    (goes_on : ∃ {there}, Move {here} {there})"),
                format!("  obtain ⟨{}goes_on⟩ := goes_on\n", "_, ".repeat(option.len())),
            ),
            false => Default::default(),
        };
        let rest = self.decide(&format!("Move, {claim}"));
        text + &format!(
            "theorem {name} {head}{some_move} :\n    ∃ {there}, Move {here} {there} ∧ {} := by\n{uses}{taken}  exfalso\n  {rest}\n",
            good(there)
        )
    }

    fn claim_name(&self) -> &'static str {
        if matches!(self.theorem.claim, Claim::Losing(_)) { "P" } else { "value" }
    }

    fn steps(&self, reaching: &[Advice], moving: Option<&[Advice]>) -> String {
        let Self { theorem: Theorem { claim, value, .. }, here, there } = self;
        let (mut parts, unlike_terminal) = match claim {
            Claim::Losing(_) => {
                let stable = self.of_every_move("stable", &format!("¬(P {here} ∧ P {there})"), "P");
                (
                    vec![stable, self.by_strategy("reaches", reaching, &format!("¬P {here}"), &|to| format!("P {to}"))],
                    format!("P {here}"),
                )
            }
            Claim::Valued(_) => {
                let owed = format!("0 ≤ {value} ∧ {value} < value {here}");
                let parts = vec![
                    self.of_every_position("value_is_whole", &format!("0 ≤ value {here}"), "value"),
                    self.of_every_move("stable", &format!("value {there} ≠ value {here}"), "value"),
                    self.by_strategy("reaches", reaching, &owed, &|to| format!("value {to} = {value}")),
                ];
                (parts, format!("value {here} ≠ 1"))
            }
        };
        parts.extend(moving.map(|cases| self.by_strategy("goes_on", cases, &unlike_terminal, &|_| "True".into())));
        parts.join("\n")
    }

    /// Whatever obeys the definition of an outcome or a value is what the claim says.
    fn induction(&self) -> String {
        let Self { theorem, here, there } = self;
        let (value, arguments) = (&theorem.value, "Int → ".repeat(theorem.piles.len()));
        let (has_move, holes) = (format!("(∃ {there}, Move {here} {there})"), "_, ".repeat(theorem.piles.len()));
        let (unknown, definition, conclusion, reasons): (_, _, fn(&str) -> String, _) = match theorem.claim {
            Claim::Losing(_) => {
                let all_win = format!("∀ {there}, Move {here} {there} → ¬Loses {there}");
                let (definition, reasons) = match theorem.is_misere {
                    false => (all_win, LOSING_NORMAL),
                    true => (format!("{has_move} ∧ {all_win}"), LOSING_MISERE),
                };
                (
                    format!("Loses : {arguments}Prop"),
                    format!("(Loses {here} ↔ {definition})"),
                    |at| format!("(Loses {at} ↔ P {at})"),
                    reasons.to_owned(),
                )
            }
            Claim::Valued(_) => {
                let is_mex = format!(
                    "0 ≤ Grundy {here} ∧ (∀ {there}, Move {here} {there} → Grundy {there} ≠ Grundy {here}) ∧\n      \
                     ∀ {value}, 0 ≤ {value} → {value} < Grundy {here} → ∃ {there}, Move {here} {there} ∧ Grundy {there} = {value}"
                );
                let (definition, reasons) = match theorem.is_misere {
                    false => (is_mex, VALUES.replace("MOVES", "").replace("MEX", "definition HERE start")),
                    true => (
                        format!("(¬{has_move} → Grundy {here} = 1) ∧\n      ({has_move} → {is_mex})"),
                        TERMINAL.to_owned()
                            + &VALUES.replace("MOVES", " moves").replace("MEX", "(definition HERE start).2 moves"),
                    ),
                };
                (format!("Grundy : {arguments}Int"), definition, |at| format!("Grundy {at} = value {at}"), reasons)
            }
        };
        let name = unknown.split(' ').next().unwrap_or_default();
        let measures =
            joined((1..=theorem.measures.len()).map(|number| format!("(measure{number} {here}).toNat")), ", ");
        let reasons = reasons.replace("HOLES", &holes).replace("BLANKS", &holes.replace(',', ""));
        let reasons = reasons.replace("THERE", there).replace("HERE", here);
        format!(
            "theorem main ({unknown})\n    (definition : ∀ {here}, Position {here} →\n      {definition})\n    \
             ({here} : Int) (start : Position {here}) : {} := by\n  \
             have earlier : ∀ {there}, Move {here} {there} → {} :=\n    \
             fun {there} move => main {name} definition {there} move.1\n{reasons}\
             termination_by ({measures})\n\
             decreasing_by\n  have := play_ends start move\n  have := measures_are_whole start\n  \
             have := measures_are_whole move.1\n  try simp only [Prod.lex_def]\n  omega\n",
            conclusion(here),
            conclusion(there)
        )
    }
}

// The last lines of `main`. HERE stands for the piles, HOLES for a pattern that skips those of an option, and BLANKS for
// arguments that Lean fills in.

const LOSING_NORMAL: &str = "  rw [definition HERE start]
  constructor
  · refine fun all_win => Classical.byContradiction fun wins => ?_
    obtain ⟨HOLESmove, good⟩ := reaches HERE 0 start wins
    exact all_win BLANKSmove ((earlier BLANKSmove).2 good)
  · exact fun loses BLANKSmove lost => stable start move ⟨loses, (earlier BLANKSmove).1 lost⟩
";

const LOSING_MISERE: &str = "  rw [definition HERE start]
  constructor
  · refine fun ⟨moves, all_win⟩ => Classical.byContradiction fun wins => ?_
    obtain ⟨HOLESmove, good⟩ := reaches HERE 0 start wins moves
    exact all_win BLANKSmove ((earlier BLANKSmove).2 good)
  · intro loses
    obtain ⟨HOLESfirst, _⟩ := goes_on HERE 0 start loses
    exact ⟨⟨HOLESfirst⟩, fun BLANKSmove lost => stable start move ⟨loses, (earlier BLANKSmove).1 lost⟩⟩
";

const TERMINAL: &str = "  by_cases moves : ∃ THERE, Move HERE THERE
  case neg =>
    rw [(definition HERE start).1 moves]
    refine Classical.byContradiction fun other => ?_
    obtain ⟨HOLESfirst, _⟩ := goes_on HERE 0 start (Ne.symm other)
    exact moves ⟨HOLESfirst⟩
";

const VALUES: &str = "  obtain ⟨whole, unequal, below⟩ := MEX
  rcases Int.lt_trichotomy (Grundy HERE) (value HERE) with less | same | more
  · obtain ⟨HOLESmove, good⟩ := reaches HERE (Grundy HERE) start ⟨whole, less⟩MOVES
    exact absurd ((earlier BLANKSmove).trans good) (unequal BLANKSmove)
  · exact same
  · obtain ⟨HOLESmove, good⟩ := below (value HERE) (value_is_whole start) more
    exact absurd ((earlier BLANKSmove).symm.trans good) (stable start move)
";
