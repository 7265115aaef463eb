//! Small helpers for the wording of messages.

use std::fmt::Display;

use sha2::{Digest, Sha256};

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count with its noun: `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A size in the largest binary unit that keeps it above 1.
pub fn bytes(size: f64) -> String {
    const UNITS: [&str; 6] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let power = ((size.max(1.0).log2() / 10.0) as usize).min(UNITS.len() - 1);
    let amount = size / 1024f64.powi(power as i32);
    let decimals = usize::from(power > 0 && amount < 10.0);
    format!("{amount:.decimals$} {}", UNITS[power])
}

/// The items with `separator` between them.
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// The first 16 bytes of a text's SHA-256, in hexadecimal.
pub fn short_hash(text: &str) -> String {
    format!("{:032x}", Sha256::digest(text)[..16].iter().fold(0u128, |number, &byte| number << 8 | u128::from(byte)))
}

/// Whether a terminal could act on the character instead of showing it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200e}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with every character that a terminal could act on spelled out.
pub fn printable(text: &str) -> String {
    let spell = |c: char| if is_unprintable(c) { c.escape_unicode().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// At most so many characters of the user's text, safe to print.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text),
    }
}

/// The same in backticks, for a name or a short stretch of a command.
pub fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text, 40))
}

/// Advice for an unknown name: the nearest known one, or else `otherwise`.
pub fn suggestion<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>, otherwise: &str) -> String {
    let name: String = name.chars().take(32).flat_map(char::to_lowercase).collect();
    let distance = |known: &str| match strsim::damerau_levenshtein(&name, known) {
        distance if name.len() >= 3 && known.starts_with(&name) => distance.min(1),
        distance => distance,
    };
    let nearest = known.into_iter().min_by_key(|known| distance(known.as_ref()));
    match nearest.filter(|known| distance(known.as_ref()) <= (name.len() / 3).max(1)) {
        Some(known) => format!("did you mean `{}`?", known.as_ref()),
        None => otherwise.to_owned(),
    }
}

/// Writes exponents with their coefficients, none 0 and the first positive, as in `2*q^3 - q + 6`.
pub fn polynomial(variable: char, terms: impl Iterator<Item = (u64, impl Display)>) -> String {
    let mut text = String::new();
    for (exponent, coefficient) in terms {
        let coefficient = coefficient.to_string();
        let (sign, size) = coefficient.strip_prefix('-').map_or((" + ", &coefficient[..]), |size| (" - ", size));
        let power = if exponent == 1 { variable.to_string() } else { format!("{variable}^{exponent}") };
        text += if text.is_empty() { "" } else { sign };
        text += &match (exponent, size) {
            (0, _) => size.to_owned(),
            (_, "1") => power,
            _ => format!("{size}*{power}"),
        };
    }
    text
}
