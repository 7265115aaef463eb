//! One cell: a number or a position, less what spreadsheets and programs add to them.

use num_bigint::BigInt;

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::nimber::Outcome;
use crate::base::text::quoted;

pub const QUOTES: [char; 6] = ['"', '\'', '\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}'];
/// What a line keeps of a non-breaking space that may set off thousands.
pub const THOUSANDS: char = '\u{202f}';
pub const OPENERS: [char; 3] = ['(', '[', '{'];
pub const CLOSERS: [char; 3] = [')', ']', '}'];

/// Without spaces, quotes, a comment after it, and the `="..."` that keeps a cell as text.
pub fn bare(cell: &str) -> &str {
    let cell = cell.split(" #").next().unwrap_or(cell).trim();
    cell.strip_prefix("=\"").unwrap_or(cell).trim_matches(|c: char| c.is_whitespace() || QUOTES.contains(&c))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether this is a word and nothing else.
pub fn is_binary(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|letter| matches!(letter, b'0' | b'1'))
}

/// Whether the cell is meant as a number. A faulty one counts, so that it is reported.
pub fn is_numeric(cell: &str) -> bool {
    bare(cell).trim_start_matches(['-', '+', '*']).starts_with(|c: char| c.is_ascii_digit())
}

/// Whether the cell is empty, or holds what people and programs write for a missing number.
pub fn is_missing(cell: &str) -> bool {
    const MARKS: [&str; 14] = ["", "-", "--", "–", "—", ".", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"];
    MARKS.iter().any(|mark| bare(cell).eq_ignore_ascii_case(mark))
}

/// Whether the cell stands where a number failed: it is missing, infinite, or a spreadsheet's error.
pub fn is_failed_number(cell: &str) -> bool {
    let text = bare(cell).trim_start_matches(['-', '+']);
    is_missing(cell) || text.starts_with('#') || ["inf", "infinity"].iter().any(|mark| text.eq_ignore_ascii_case(mark))
}

pub fn is_ellipsis(cell: &str) -> bool {
    matches!(
        cell,
        ".." | "..." | "...." | "…" | "⋯" | "⋮" | "⋱" | "\\dots" | "\\ldots" | "\\cdots" | "\\vdots" | "\\ddots"
    )
}

/// The outcome, if the cell is one such as `P`, `N`, `L` or `W`, perhaps in emphasis.
pub fn outcome(cell: &str) -> Option<Outcome> {
    let word = bare(cell).trim_matches(['*', '_']);
    let is_among = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    if is_among(&["D", "D-position", "draw"]) {
        return Some(Outcome::D);
    }
    let loses = is_among(&["P", "L", "P-position", "lose", "loss", "losing"]);
    (loses || is_among(&["N", "W", "N-position", "win", "winning"])).then_some(Outcome::by_criterion(loses))
}

/// The Grundy value and the exponents, if the cell is a genus such as `3^1431`.
pub fn genus(cell: &str) -> Option<(&str, &str)> {
    let (value, exponents) = bare(cell).split_once('^')?;
    Some((value, exponents.trim_matches(['{', '}']))).filter(|(value, _)| is_digits(value) && exponents.len() > 1)
}

/// Whether this could be one number with spaces between its thousands.
fn has_thousands(text: &str) -> bool {
    let mut groups = text.split([' ', THOUSANDS]);
    let first = groups.next().filter(|first| is_digits(first) && first.len() <= 3 && !first.starts_with('0'));
    first.is_some_and(|first| first != text) && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// The number that a text spells with its thousands set off, unless it may be several numbers.
pub fn grouped(text: &str) -> Option<String> {
    let is_one_number = !text.contains(' ') || text.split([' ', THOUSANDS]).any(|group| group.starts_with('0'));
    (has_thousands(text) && is_one_number).then(|| text.replace([' ', THOUSANDS], ""))
}

/// One heap, or several side by side, ready for the parser.
pub fn heaps(cell: &str) -> Result<String> {
    grouped(bare(cell)).map_or_else(|| position(cell), Ok)
}

/// The name before the brackets, which may be empty, and what is inside them: `g` and `3, 5` of `g(3, 5)`.
pub fn bracketed(cell: &str) -> Option<(&str, &str)> {
    let (name, rest) = cell.split_once(OPENERS)?;
    let is_name = name.is_empty()
        || name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
    rest.strip_suffix(CLOSERS).filter(|_| is_name).map(|inside| (name, inside))
}

/// Whether the cell is a position by its form alone, as `(3, 5)`, `g(7)` and `coins 2 3` are.
pub fn is_notation(cell: &str) -> bool {
    let cell = bare(cell);
    let starts = |start: &str| cell.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    let has_keyword = ["coins ", "partition ", "partition[", "n="].into_iter().any(starts)
        && cell.ends_with(|c: char| c.is_ascii_digit() || CLOSERS.contains(&c));
    let is_sum = cell.starts_with(char::is_alphabetic) && cell.contains(':') && cell.contains('+');
    let holds_numbers = |(_, inside): (&str, &str)| inside.is_empty() || is_numeric(inside.trim_start_matches(OPENERS));
    has_keyword || is_sum || bracketed(cell).is_some_and(holds_numbers)
}

/// Something shaped like `3`, `3.0`, `3,0` or `1.1E+10`.
struct Decimal<'a> {
    whole: &'a str,
    fraction: &'a str,
    exponent: Option<i64>,
}

fn decimal(text: &str) -> Option<Decimal<'_>> {
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse().ok()?)),
        None => (text, None),
    };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    (is_digits(whole) && (fraction.is_empty() || is_digits(fraction))).then_some(Decimal { whole, fraction, exponent })
}

/// The digits of a whole number that is not negative.
fn digits(text: &str) -> Result<String> {
    let refusal = |cause: &str| Err(Error::input(format!("{} {cause}", quoted(text))));
    let Some(Decimal { whole, fraction, exponent }) = decimal(text) else {
        return refusal("is not a whole number");
    };
    if exponent.is_none() && fraction.len() == 3 && whole.len() <= 3 && !whole.starts_with('0') {
        return refusal("is ambiguous: its last three digits may be decimals or thousands");
    }
    let places = usize::try_from(exponent.unwrap_or(0)).ok();
    let Some((shifted, rest)) = places.and_then(|places| fraction.split_at_checked(places)) else {
        return refusal("is in scientific notation, which may have lost digits");
    };
    if rest.bytes().any(|digit| digit != b'0') {
        return refusal("is not a whole number");
    }
    Ok(format!("{whole}{shifted}"))
}

/// The integer in a cell. `*3`, as the nimber is written, is 3.
pub fn integer(cell: &str) -> Result<BigInt> {
    if let Ok(small) = cell.parse::<i64>() {
        return Ok(small.into());
    }
    let cell = bare(cell);
    if let Some(number) = grouped(cell) {
        return integer(&number);
    }
    let size = cell.strip_prefix(['-', '+', '*']).unwrap_or(cell);
    limits::PILE_DIGITS.check(size.len())?;
    // Only a number loses its sign, so that a message quotes anything else whole.
    let size: BigInt = digits(if decimal(size).is_some() { size } else { cell })?.parse().unwrap_or_default();
    Ok(if cell.starts_with('-') { -size } else { size })
}

/// A word, or a position in any other notation, ready for the parser.
pub fn position(cell: &str) -> Result<String> {
    let cell = &*bare(cell).replace(THOUSANDS, " ");
    if cell.is_empty() {
        return Err(Error::input("the position is missing"));
    }
    if decimal(cell).is_some_and(|number| number.exponent.is_some()) {
        let message = format!("{} is in scientific notation, so its digits are lost", quoted(cell));
        let help = "a spreadsheet took it for a number; format the column as text, and enter it again";
        return Err(Error::input(message).with_help(help));
    }
    // A sum may name an octal game, whose point must stay.
    if cell.contains(':') {
        return Ok(cell.into());
    }
    let cell = match bracketed(cell) {
        Some(("", inside)) if cell.starts_with('{') => format!("({inside})"),
        Some((name, _)) if name.is_empty() || name.eq_ignore_ascii_case("partition") => cell.into(),
        // The arguments of `g(3, 5)` or `g[3][5]`.
        Some((_, inside)) => bare(inside).replace("][", " "),
        None => cell.into(),
    };
    let whole = |part: &str| if part.contains('.') && decimal(part).is_some() { digits(part) } else { Ok(part.into()) };
    // Python writes a tuple of one as `(3,)`.
    Ok(cell.split(' ').map(whole).collect::<Result<Vec<String>>>()?.join(" ").replace(",)", ")"))
}

/// A graph as it is typed, or else in graph6, ready for the parser.
pub fn graph(cell: &str) -> String {
    let cell = cell.trim();
    if cell.trim_matches(QUOTES).contains(['(', '"']) { cell.into() } else { format!("graph6 \"{}\"", bare(cell)) }
}
