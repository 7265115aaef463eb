//! The keywords, for the parser, its advice and completion.

/// The words that start a part of a filter.
pub const FILTER_WORDS: [&str; 7] = ["like", "where", "classes", "start", "order", "skip", "limit"];
/// The words that end a filter.
pub const CLAUSE_WORDS: [&str; 6] = ["by", "seed", "that", "select", "index", "into"];
/// The operators that are words.
pub const OPERATOR_WORDS: [&str; 6] = ["and", "or", "not", "xor", "implies", "iff"];
/// The functions of an expression.
#[cfg(feature = "shell")]
pub const FUNCTIONS: [&str; 4] = ["min", "max", "abs", "some"];

/// Whether `word`, in any case, is one of `words`.
pub fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
