//! An expression of the language as LaTeX's mathematics, with no package.

use crate::base::text::joined;
use crate::syntax::parse_expression;
use crate::syntax::tree::{Clause, Expression, ExpressionKind, Operator};

/// How tightly the outermost part of a text binds, as a reader of mathematics takes it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Words,
    Iff,
    Or,
    And,
    Relation,
    /// `xor` and `mod`, whose place among the other operators nobody agrees on.
    Loose,
    Sum,
    Product,
    Whole,
}

/// The text in maths mode, if it is an expression.
pub fn typeset(text: &str) -> Option<String> {
    Some(format!("${}$", set(&parse_expression(text).ok()?)?.0))
}

fn name(name: &str) -> String {
    let (letters, digits) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let letters = match letters {
        "value" => "\\mathcal{G}".into(),
        _ if letters.len() == 1 && letters != "_" => letters.into(),
        _ => format!("\\mathrm{{{}}}", letters.replace('_', "\\_")),
    };
    if digits.is_empty() { letters } else { format!("{letters}_{{{digits}}}") }
}

fn within(expression: &Expression, least: Binding) -> Option<String> {
    set(expression).map(|(text, binding)| if binding < least { format!("({text})") } else { text })
}

fn listed(items: &[Expression]) -> Option<String> {
    Some(joined(items.iter().map(|item| within(item, Binding::Words)).collect::<Option<Vec<_>>>()?, ", "))
}

fn clauses(clauses: &[Clause]) -> Option<String> {
    let clause = |clause: &Clause| match clause {
        Clause::For(own, list) => Some(format!("{} \\in {}", name(own.text), within(list, Binding::Loose)?)),
        Clause::If(condition) => within(condition, Binding::Or),
        Clause::Let(own, value) => Some(format!("{} = {}", name(own.text), within(value, Binding::Loose)?)),
    };
    Some(clauses.iter().map(clause).collect::<Option<Vec<_>>>()?.join(",\\ "))
}

fn set(expression: &Expression) -> Option<(String, Binding)> {
    let free = |expression: &Expression| within(expression, Binding::Words);
    Some(match &expression.kind {
        ExpressionKind::Number(number) => (number.to_string(), Binding::Whole),
        ExpressionKind::Field(own) => (name(own.text), Binding::Whole),
        ExpressionKind::Call(function, arguments) => call(&function.text.to_lowercase(), arguments)?,
        ExpressionKind::Binary(operator, pair) => binary(*operator, pair)?,
        ExpressionKind::If(parts) => {
            let [condition, then, otherwise] =
                [within(&parts[0], Binding::Iff)?, within(&parts[1], Binding::Iff)?, free(&parts[2])?];
            (format!("{then} \\mbox{{ if }} {condition}, \\allowbreak \\mbox{{ else }} {otherwise}"), Binding::Words)
        }
        ExpressionKind::List(items) => (format!("({})", listed(items)?), Binding::Whole),
        ExpressionKind::Comprehension(item, own) => (format!("[{} : {}]", free(item)?, clauses(own)?), Binding::Whole),
        ExpressionKind::Index(pair) => match &pair[0].kind {
            ExpressionKind::Comprehension(item, own) if matches!(own[..], [Clause::Let(..)]) => {
                (format!("{}, \\allowbreak \\mbox{{ where }} {}", free(item)?, clauses(own)?), Binding::Words)
            }
            _ => (format!("{{{}}}_{{{}}}", within(&pair[0], Binding::Whole)?, free(&pair[1])?), Binding::Whole),
        },
        ExpressionKind::Quantified(word, own, body) => {
            let names = joined(own.iter().map(|own| name(own.text)), ", ");
            (format!("\\{} {names} : {}", word.text.to_lowercase(), free(body)?), Binding::Words)
        }
        ExpressionKind::Decimal(_) | ExpressionKind::Text(_) | ExpressionKind::Value(..) => return None,
    })
}

fn call(function: &str, arguments: &[Expression]) -> Option<(String, Binding)> {
    let text = match (function, arguments) {
        ("-", [operand]) => return Some((format!("-{}", within(operand, Binding::Product)?), Binding::Sum)),
        ("not", [operand]) => format!("\\lnot {}", within(operand, Binding::Whole)?),
        ("abs", _) => format!("|{}|", listed(arguments)?),
        ("lower", [index]) => format!("\\lfloor {} \\varphi \\rfloor", within(index, Binding::Whole)?),
        ("upper", [index]) => format!("\\lfloor {} \\varphi^2 \\rfloor", within(index, Binding::Whole)?),
        ("log2", _) => format!("\\lfloor \\log_2({}) \\rfloor", listed(arguments)?),
        ("valuation", [number, radix]) => format!("\\nu_{{{}}}({})", set(radix)?.0, set(number)?.0),
        ("min" | "max" | "gcd", _) => format!("\\{function}({})", listed(arguments)?),
        ("some", _) => format!("({} \\mbox{{ up to symmetry}})", listed(arguments)?),
        ("any" | "all", [Expression { kind: ExpressionKind::Comprehension(item, own), .. }]) => {
            format!(
                "({} {} : {})",
                if function == "any" { "\\exists" } else { "\\forall" },
                clauses(own)?,
                set(item)?.0
            )
        }
        _ => format!("\\mathrm{{{}}}({})", function.replace('_', "\\_"), listed(arguments)?),
    };
    Some((text, Binding::Whole))
}

fn binary(operator: Operator, [left, right]: &[Expression; 2]) -> Option<(String, Binding)> {
    use Binding::{And, Iff, Loose, Or, Product, Relation, Sum, Whole, Words};
    let is_xor = |side: &Expression| matches!(side.kind, ExpressionKind::Binary(Operator::Xor, _));
    let (sign, binding, sides) = match operator {
        Operator::Divide => {
            return Some((format!("\\lfloor {} / {} \\rfloor", within(left, Product)?, within(right, Whole)?), Whole));
        }
        Operator::Power => return Some((format!("{{{}}}^{{{}}}", within(left, Whole)?, within(right, Words)?), Whole)),
        Operator::Range => {
            return Some((format!("\\{{{}, \\ldots, {}\\}}", within(left, Words)?, within(right, Words)?), Whole));
        }
        Operator::In => {
            let members = if let ExpressionKind::List(items) = &right.kind {
                format!("\\{{{}\\}}", listed(items)?)
            } else {
                within(right, Whole)?
            };
            return Some((format!("{} \\in {members}", within(left, Loose)?), Relation));
        }
        Operator::Times => ("\\cdot", Product, [Product, Whole]),
        Operator::Remainder => ("\\bmod", Loose, [Whole, Whole]),
        Operator::Plus => ("+", Sum, [Sum, Sum]),
        Operator::Minus => ("-", Sum, [Sum, Product]),
        Operator::Xor => ("\\oplus", Loose, [if is_xor(left) { Loose } else { Whole }, Whole]),
        Operator::Join => ("\\frown", Loose, [Whole, Whole]),
        Operator::Equal => ("=", Relation, [Loose, Loose]),
        Operator::Unequal => ("\\ne", Relation, [Loose, Loose]),
        Operator::Less => ("<", Relation, [Loose, Loose]),
        Operator::AtMost => ("\\le", Relation, [Loose, Loose]),
        Operator::Greater => (">", Relation, [Loose, Loose]),
        Operator::AtLeast => ("\\ge", Relation, [Loose, Loose]),
        Operator::And => ("\\land", And, [And, And]),
        // A conjunction within a disjunction gets brackets, which a reader expects.
        Operator::Or => (
            "\\lor",
            Or,
            [left, right]
                .map(|side| if matches!(side.kind, ExpressionKind::Binary(Operator::Or, _)) { Or } else { Relation }),
        ),
        Operator::Implies => ("\\Longrightarrow", Iff, [Or, Or]),
        Operator::Iff => ("\\iff", Iff, [Or, Or]),
    };
    Some((format!("{} {sign} {}", within(left, sides[0])?, within(right, sides[1])?), binding))
}
