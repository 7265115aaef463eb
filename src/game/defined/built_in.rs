//! The built-in games, written in the rule language.
//!
//! `info` prints these rules, `moves of` borrows them, and proofs start from them. Where a game's piles are interchangeable,
//! its rules hold for the piles in any order, so that a game that keeps its piles in place can borrow them.

use crate::base::text::joined;
use crate::game::builtin::hexadecimal::{self, SPLITS_IN_THREE};
use crate::game::code::{CLEARS, Code, SHRINKS, SPLITS};
use crate::syntax::parse_term;
use crate::syntax::term::{Term, TermKind};

/// The position and the moves of a game.
struct Text {
    position: String,
    moves: Vec<String>,
}

/// A `define` command for the built-in game with this table name, under the name `my_…`.
///
/// There is none for the Zeckendorf games, whose positions the language cannot state.
pub fn definition(table_name: &str) -> Option<String> {
    let term = parse_term(table_name).ok()?;
    let TermKind::Call(name, parameters) = &term.kind else {
        return None;
    };
    let number = |place: usize| parameters.get(place).and_then(|term| term.integer("a parameter").ok());
    let Text { position, moves } = match name.as_str() {
        "welter" => welter(),
        "nimab" => nimab(number(0)?, number(1)?),
        "nim" => on_sorted(number(0)?, vec![lower_one(number(0)?)]),
        "moore" => moore(number(0)?, number(1)?),
        "slow" => slow(number(0)?, 1, number(1)?),
        "exactslow" => slow(number(0)?, number(1)?, number(1)?),
        "circular" => circular(number(0)?, number(1)?),
        "nimhoff" => nimhoff(number(0)?, number(1)?, parameters.get(2))?,
        "amalgamation" => amalgamation(number(0)?, number(1).unwrap_or(1)),
        "lattice" => lattice(parameters.first()?, parameters.get(1))?,
        "subtraction" => subtraction(parameters),
        "octal" => octal(&Code::parse(&parameters.first()?.to_string()).ok()?),
        "hexadecimal" => hexadecimal(&hexadecimal::parse(&parameters.first()?.to_string()).ok()?),
        "grundy" => on_heap(vec!["split(a, n-a) for a in 1..(n-1)/2".into()]),
        _ => return None,
    };
    Some(format!("define my_{name} on {position} {{ {} }}", moves.join("; ")))
}

fn on_heap(moves: Vec<String>) -> Text {
    Text { position: "n".into(), moves }
}

fn on_sorted(piles: i64, moves: Vec<String>) -> Text {
    Text { position: format!("sorted piles({piles}) p"), moves }
}

fn welter() -> Text {
    let moves = vec!["set(w, i, 1, j, 0) for j in 1..len(w) if w[j] = 1 for i in 1..j-1 if w[i] = 0".into()];
    Text { position: "word w".into(), moves }
}

fn nimab(a: i64, b: i64) -> Text {
    let mut moves: Vec<String> =
        ["(x-k, y) for k in 1..x", "(x, y-k) for k in 1..y", "(x-k, y-k) for k in 1..x"].map(String::from).into();
    if a > 1 {
        moves.push(format!("(x-k, y-k-d) for d in 1..{} for k in 1..x", a - 1));
        moves.push(format!("(x-k-d, y-k) for d in 1..{} for k in 1..y", a - 1));
    }
    if b > 1 {
        moves.push(format!("(x-k, y-j) for j in 1..{} for k in 1..x", b - 1));
        moves.push(format!("(x-j, y-k) for j in 1..{} for k in 1..y", b - 1));
    }
    Text { position: "sorted (x, y)".into(), moves }
}

fn lower_one(piles: i64) -> String {
    format!("set(p, i, p[i]-k) for i in 1..{piles} for k in 1..p[i]")
}

/// The move that lowers any of the piles `i1` to `ik`, which `choice` picks.
fn lower_chosen(count: i64, choice: &str) -> String {
    let changes = joined((1..=count).map(|j| format!("i{j}, p[i{j}]-t{j}")), ", ");
    let takes = joined((1..=count).map(|j| format!("for t{j} in 0..p[i{j}]")), " ");
    format!("set(p, {changes}) {choice} {takes} if {} > 0", total_taken(count))
}

fn total_taken(count: i64) -> String {
    joined((1..=count).map(|j| format!("t{j}")), "+")
}

fn moore(piles: i64, reach: i64) -> Text {
    let later = (2..=reach).map(|j| format!(" for i{j} in i{}+1..{}", j - 1, piles - reach + j));
    on_sorted(piles, vec![lower_chosen(reach, &format!("for i1 in 1..{}{}", piles - reach + 1, joined(later, "")))])
}

fn circular(piles: i64, reach: i64) -> Text {
    let later = (2..=reach).map(|j| format!(" let i{j} = i{} % {piles} + 1", j - 1));
    let moves = vec![lower_chosen(reach, &format!("for i1 in 1..{piles}{}", joined(later, "")))];
    Text { position: format!("piles({piles}) p"), moves }
}

fn slow(piles: i64, least: i64, most: i64) -> Text {
    let choice = match least == most {
        true => format!("for chosen in subsets(1..{piles}, {most})"),
        false => format!("for k in {least}..{most} for chosen in subsets(1..{piles}, k)"),
    };
    on_sorted(piles, vec![format!("[if i in chosen then p[i]-1 else p[i] for i in 1..{piles}] {choice}")])
}

fn nimhoff(piles: i64, h: i64, sets: Option<&Term>) -> Option<Text> {
    let mut text = on_sorted(piles, vec![lower_one(piles)]);
    if let Some(sets) = sets {
        text.position = format!("piles({piles}) p");
        text.moves = sets.list("the sets").ok()?.iter().zip(1..).map(|(set, pile)| lower_by(pile, set)).collect();
    }
    if h > 1 {
        let option = joined((1..=piles).map(|j| format!("p[{j}]-t{j}")), ", ");
        let later = (2..=piles).map(|j| match j {
            2 => format!(" let r2 = {}-t1 for t2 in 0..r2", h - 1),
            _ => format!(" let r{j} = r{}-t{} for t{j} in 0..r{j}", j - 1, j - 1),
        });
        text.moves.push(format!(
            "[{option}] for t1 in 0..{}{} if {} > 0",
            h - 1,
            joined(later, ""),
            total_taken(piles)
        ));
    }
    Some(text)
}

/// The move that lowers a pile by an amount in `[1,2]`, `all` or `except(1,2)`.
fn lower_by(pile: usize, set: &Term) -> String {
    let amounts = match (set.call("all"), set.call("except")) {
        (Some(_), _) => format!("1..p[{pile}]"),
        (_, Some(excepted)) => format!("1..p[{pile}] if not k in [{}]", joined(excepted, ",")),
        _ => set.to_string(),
    };
    format!("set(p, {pile}, p[{pile}]-k) for k in {amounts}")
}

fn amalgamation(piles: i64, least: i64) -> Text {
    let merge = format!("set(p, i, p[i]+p[j], j, 0) for j in 2..{piles} for i in 1..j-1 if min(p[i], p[j]) >= {least}");
    on_sorted(piles, vec![lower_one(piles), merge])
}

fn lattice(rules: &Term, defeated: Option<&Term>) -> Option<Text> {
    let mut options = Vec::new();
    let mut axes = 0;
    for rule in rules.list("the rules").ok()? {
        let entries = rule.list("a rule").ok()?.iter().map(|entry| entry.integer("an entry").ok());
        let steps: Vec<i64> = entries.collect::<Option<_>>()?;
        let piles = steps.iter().zip(1..).map(|(&step, axis)| match step {
            0 => format!("x{axis}"),
            _ => format!("x{axis}{:+}", -step),
        });
        options.push(format!("[{}]", joined(piles, ", ")));
        axes = steps.len();
    }
    let moves = match defeated {
        Some(defeated) => vec![format!("q for q in [{}] if not q in {defeated}", options.join(", "))],
        None => options,
    };
    Some(Text { position: format!("({})", joined((1..=axes).map(|axis| format!("x{axis}")), ", ")), moves })
}

fn subtraction(amounts: &[Term]) -> Text {
    on_heap(vec![match joined(amounts, ",").as_str() {
        "squares" => "n - k^2 for k in 1..isqrt(n)".into(),
        "primes" => "n-k for k in primes(n)".into(),
        "fibonacci" => "n-k for k in 1..n if isfib(k)".into(),
        set if let Some(amounts) = set.strip_prefix("except(") => {
            format!("n-k for k in 1..n if not k in [{}]", amounts.trim_end_matches(')'))
        }
        amounts => format!("n-k for k in [{amounts}]"),
    }])
}

fn octal(code: &Code) -> Text {
    let amounts = |bits: u8, mask: u8| {
        let taken = (0..code.digits.len()).filter(|&taken| code.digits[taken] & mask == bits);
        Some(joined(taken, ",")).filter(|amounts| !amounts.is_empty())
    };
    let whole = CLEARS | SHRINKS;
    let moves = [
        amounts(whole, whole).map(|amounts| format!("n-k for k in [{amounts}]")),
        amounts(CLEARS, whole).map(|amounts| format!("n-k for k in [{amounts}] if n = k")),
        amounts(SHRINKS, whole).map(|amounts| format!("n-k for k in [{amounts}] if n > k")),
        amounts(SPLITS, SPLITS).map(|amounts| format!("split(a, n-k-a) for k in [{amounts}] for a in 1..(n-k)/2")),
    ];
    on_heap(moves.into_iter().flatten().collect())
}

fn hexadecimal(digits: &[u8]) -> Text {
    let mut text = octal(&Code { digits: digits.to_vec(), unequal: false });
    let amounts = joined((0..digits.len()).filter(|&taken| digits[taken] & SPLITS_IN_THREE != 0), ",");
    text.moves.push(format!("split(a, b, n-k-a-b) for k in [{amounts}] for a in 1..(n-k)/3 for b in a..(n-k-a)/2"));
    text
}
