//! Text to tokens. It accepts any text, so that the prompt can colour a half-typed line with it.

use crate::base::error::{Result, Span};
use crate::base::limits;
use crate::base::text::joined;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword or a name.
    Word,
    /// `0011`, `42`, `1_000`, `1e6` or `10^18`.
    Digits,
    /// `0.137`, `.07` or `4.`.
    Decimal,
    /// An operator or a bracket.
    Symbol,
    /// What follows `like`.
    Pattern,
    /// What follows a keyword that takes a file, or any text in quotes, with those.
    Path,
    /// `;` or the end of a line, outside all braces.
    Separator,
    /// The same between the commands of a family.
    InnerSeparator,
    /// From `#` to the end of the line.
    Comment,
    /// A character that the language does not use.
    Invalid,
}

/// A stretch of the text.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// What it is.
    pub kind: Kind,
    start: u32,
    end: u32,
}

impl Token {
    /// Its bytes in the text.
    pub fn span(self) -> Span {
        self.start as usize..self.end as usize
    }
}

/// The keywords that a file's name follows. All but `into` are commands, and count only at the start of one.
pub const BEFORE_PATH: [&str; 6] = ["into", "check", "annotate", "identify", "read", "import"];
/// Longer symbols come first.
#[rustfmt::skip]
const SYMBOLS: [&str; 26] = [
    "..", "<=", ">=", "!=", "<>", "==", "++", "|>", "=", "<", ">", "(", ")", "[", "]", "{", "}", ",", ":", "+", "-", "*",
    "/", "%", "^", ".",
];

/// Other ways to write an operator, as papers and programs do.
#[rustfmt::skip]
const SPELLINGS: [(&str, &str); 20] = [
    ("**", "^"), ("&&", "and"), ("||", "or"), ("mod", "%"), ("≤", "<="), ("⩽", "<="), ("≥", ">="), ("⩾", ">="),
    ("≠", "!="), ("⊕", "xor"), ("−", "-"), ("×", "*"), ("·", "*"), ("∈", "in"), ("¬", "not"), ("∧", "and"), ("∨", "or"),
    ("⇒", "implies"), ("⇔", "iff"), ("…", ".."),
];

/// Whether a token is the keyword or symbol `expected`, in any of its spellings.
pub fn spells(token: &str, expected: &str) -> bool {
    token.eq_ignore_ascii_case(expected)
        || token.len() > 1
            && SPELLINGS.iter().any(|(other, usual)| *usual == expected && other.eq_ignore_ascii_case(token))
}

/// How far the current command has got, where that changes how text is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Before its first word.
    Start,
    /// Just after its first word.
    AfterName,
    /// Anywhere else in a command that defines nothing.
    Query,
    /// In a definition, before its brace.
    Heading,
    /// In a family, before its brace.
    Clauses,
    /// Between the braces of a definition, where neither `;` nor a line end closes the command.
    Moves,
}

impl Place {
    fn after(self, kind: Kind, text: &str) -> Self {
        match (self, kind, text) {
            (_, Kind::Separator | Kind::InnerSeparator, _) | (Self::Clauses, _, "{") => Self::Start,
            (Self::Start, _, "}") => Self::Query,
            (_, Kind::Comment, _) | (Self::Start, _, ".") => self,
            (Self::Start, ..) if text.eq_ignore_ascii_case("explain") => self,
            (Self::Start, ..) if text.eq_ignore_ascii_case("define") => Self::Heading,
            (Self::Start, ..) if text.eq_ignore_ascii_case("for") => Self::Clauses,
            (Self::Start, ..) => Self::AfterName,
            (Self::Heading, _, "{") => Self::Moves,
            (Self::AfterName, ..) | (Self::Moves, _, "}") => Self::Query,
            _ => self,
        }
    }

    /// Whether this word, which was the last, makes a path or a pattern of the next token.
    fn heeds(self, word: &str) -> bool {
        match self {
            Self::AfterName => true,
            Self::Query => word.eq_ignore_ascii_case("into") || word.eq_ignore_ascii_case("like"),
            _ => false,
        }
    }
}

/// Splits `text`, which fails only past a limit.
pub fn tokens(text: &str) -> Result<Vec<Token>> {
    scan(text).map(|scanned| scanned.tokens)
}

/// What a command still lacks at the end of a line, so that the next line belongs to it.
#[derive(Clone, Copy)]
pub enum Lacking {
    /// That of a definition or a family.
    ClosingBrace,
    /// The one after a `|>`.
    Stage,
}

/// What the last command of `text` lacks, if it goes on.
pub fn lacking(text: &str) -> Option<Lacking> {
    let scanned = scan(text).ok()?;
    if scanned.place == Place::Moves || scanned.open_families > 0 {
        return Some(Lacking::ClosingBrace);
    }
    scanned.awaits_stage.then_some(Lacking::Stage)
}

/// Whether `text` ends in a definition or a family whose brace is still to come.
pub fn awaits_brace(text: &str) -> bool {
    scan(text).is_ok_and(|scanned| matches!(scanned.place, Place::Heading | Place::Clauses))
}

/// The first two words of a command, in lower case. They say what a command that does not parse was meant to do.
#[cfg(feature = "shell")]
pub fn first_words(command: &str) -> [String; 2] {
    let mut words = command.trim_start_matches(['.', ' ', '\t']).split(|c: char| !c.is_alphanumeric() && c != '_');
    [(); 2].map(|()| words.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase())
}

/// The text of rules with no comments, and with one space for each run of spaces and line ends.
pub fn on_one_line(rules: &str) -> String {
    let code = rules.lines().map(|line| line.split('#').next().unwrap_or_default());
    joined(code.flat_map(str::split_whitespace), " ")
}

/// The tokens of a text, and where it ends.
struct Scanned {
    tokens: Vec<Token>,
    place: Place,
    open_families: usize,
    awaits_stage: bool,
}

fn scan(text: &str) -> Result<Scanned> {
    limits::LINE.check(text.len())?;
    let mut tokens: Vec<Token> = Vec::new();
    let (mut rest, mut place, mut open_families, mut awaits_stage) = (text, Place::Start, 0usize, false);
    loop {
        let joins_lines = match place {
            Place::Heading | Place::Clauses => rest.trim_start().starts_with('{'),
            _ => place == Place::Moves || awaits_stage,
        };
        rest = rest.trim_start_matches(|c: char| (c != '\n' || joins_lines) && c.is_whitespace() || c == '\u{feff}');
        if rest.is_empty() {
            return Ok(Scanned { tokens, place, open_families, awaits_stage });
        }
        let last_word = tokens.last().filter(|token| token.kind == Kind::Word).map(|token| &text[token.span()]);
        let (kind, length) = match next_token(rest, last_word.filter(|word| place.heeds(word)).unwrap_or_default()) {
            _ if let Some(length) = hexadecimal_code(text, &tokens, rest) => (Kind::Decimal, length),
            (Kind::Separator, length) if place == Place::Moves => (Kind::Symbol, length),
            (Kind::Separator, length) if open_families > 0 => (Kind::InnerSeparator, length),
            // Rules name no file, and a stray quote must not hide their closing brace.
            (Kind::Path, _) if matches!(place, Place::Heading | Place::Moves) => (Kind::Invalid, 1),
            token => token,
        };
        let start = (text.len() - rest.len()) as u32;
        tokens.push(Token { kind, start, end: start + length as u32 });
        limits::TOKENS.check(tokens.len())?;
        match (place, &rest[..length]) {
            (Place::Clauses, "{") => open_families += 1,
            (_, "}") if place != Place::Moves => open_families = open_families.saturating_sub(1),
            _ => {}
        }
        awaits_stage = if kind == Kind::Comment { awaits_stage } else { &rest[..length] == "|>" };
        place = place.after(kind, &rest[..length]);
        rest = &rest[length..];
    }
}

/// The length of the code, such as `0.3F`, that starts `rest` if the last tokens are `hexadecimal(`.
fn hexadecimal_code(text: &str, tokens: &[Token], rest: &str) -> Option<usize> {
    let [.., name, bracket] = tokens else { return None };
    if &text[bracket.span()] != "(" || !text[name.span()].eq_ignore_ascii_case("hexadecimal") {
        return None;
    }
    Some(rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'.').count())
        .filter(|&length| length > 0)
}

/// The kind and length of the token that starts `text`, just after `keyword`.
fn next_token(text: &str, keyword: &str) -> (Kind, usize) {
    let until = |stop: fn(char) -> bool| text.find(stop).unwrap_or(text.len());
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let bytes = text.as_bytes();
    match bytes[0] {
        b';' | b'\n' => (Kind::Separator, 1),
        b'#' => (Kind::Comment, until(|c| c == '\n')),
        quote @ (b'"' | b'\'') => {
            let end = text[1..].find([char::from(quote), '\n']).map(|end| end + 1);
            (Kind::Path, end.map_or(text.len(), |end| end + usize::from(bytes[end] == quote)))
        }
        _ if BEFORE_PATH.iter().any(|word| keyword.eq_ignore_ascii_case(word)) => {
            (Kind::Path, until(|c| c == ';' || c.is_whitespace()))
        }
        _ if keyword.eq_ignore_ascii_case("like") => {
            (Kind::Pattern, until(|c| ";#}|".contains(c) || c.is_whitespace()))
        }
        b'0'..=b'9' => number(text),
        b'.' if digits(1) > 1 => (Kind::Decimal, digits(1)),
        _ if text.starts_with(char::is_alphabetic) => (Kind::Word, until(|c| !c.is_alphanumeric() && c != '_')),
        _ => match SPELLINGS.iter().map(|(other, _)| other).chain(&SYMBOLS).find(|symbol| text.starts_with(**symbol)) {
            Some(symbol) => (Kind::Symbol, symbol.len()),
            None => (Kind::Invalid, text.chars().next().map_or(1, char::len_utf8)),
        },
    }
}

/// The kind and length of the number that starts `text`.
fn number(text: &str) -> (Kind, usize) {
    let starts_with_digit = |from: usize| text[from..].starts_with(|c: char| c.is_ascii_digit());
    let digits = |from: usize| {
        let run = text[from..].split(|c: char| !c.is_ascii_digit() && c != '_').next().unwrap_or_default();
        from + run.trim_end_matches('_').len()
    };
    let end = digits(0);
    let power_sign = |from: usize| ["^", "**"].into_iter().find(|sign| text[from..].trim_start().starts_with(sign));
    let exponent_after = |sign: &str| {
        (text[end..].starts_with(sign) && starts_with_digit(end + sign.len())).then(|| digits(end + sign.len()))
    };
    if let Some(end) = ["e", "E"].into_iter().find_map(exponent_after) {
        return (Kind::Digits, end);
    }
    // Powers group to the right, so `2^3^2` does not start with the number `2^3`.
    if let Some(end) = power_sign(end).and_then(exponent_after).filter(|&end| power_sign(end).is_none()) {
        return (Kind::Digits, end);
    }
    if text[end..].starts_with('.') && !text[end..].starts_with("..") {
        return (Kind::Decimal, end + 1 + text[end + 1..].bytes().take_while(u8::is_ascii_digit).count());
    }
    (Kind::Digits, end)
}
