//! The keywords, for the parser, its advice and completion.

/// The words that start a part of a filter.
pub const FILTER_WORDS: [&str; 7] = ["like", "where", "classes", "start", "order", "skip", "limit"];
/// The words that end a filter.
pub const CLAUSE_WORDS: [&str; 6] = ["by", "seed", "that", "select", "index", "into"];
/// The operators that are words.
pub const OPERATOR_WORDS: [&str; 6] = ["and", "or", "not", "xor", "implies", "iff"];
/// The functions of an expression.
#[rustfmt::skip]
pub const FUNCTIONS: [&str; 36] = [
    "abs", "pow", "gcd", "lcm", "valuation", "isqrt", "log2", "fib", "isprime", "issquare", "isfib", "lower", "upper",
    "popcount", "bit", "bitand", "bitor", "min", "max", "sum", "len", "mex", "any", "all", "sort", "reverse", "conjugate",
    "rotations", "set", "divisors", "primes", "digits", "partitions", "subsets", "tuples", "some",
];
/// The words that start a stage.
pub const STAGE_WORDS: [&str; 6] = ["where", "select", "summarize", "order", "limit", "plot"];

/// Whether `word`, in any case, is one of `words`.
pub fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The functions of graphs. A user's game may have one of these names.
#[rustfmt::skip]
pub const GRAPH_FUNCTIONS: [&str; 17] = [
    "vertices", "neighbours", "neighbors", "successors", "predecessors", "reachable", "adjacent", "isconnected", "degree",
    "colour", "color", "distance", "delete", "paint", "cut", "link", "components",
];
