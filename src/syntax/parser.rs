//! The cursor that the parts of the grammar share.

use super::keywords::{CLAUSE_WORDS, FILTER_WORDS, STAGE_WORDS, is_among};
use super::lexer::{Kind, Token, spells};
use super::template::Body;
use super::tree::Name;
use crate::base::error::{Error, Result, Span};
use crate::base::limits;
use crate::base::text::{quoted, suggestion};
use crate::space::notation::Digits;

/// Reads the tokens of one statement. The tree borrows the text but not the tokens.
pub struct Parser<'a, 't> {
    text: &'a str,
    tokens: &'t [Token],
    next: usize,
    depth: u64,
    terms: u64,
    /// Whether the terms count against their limit.
    pub limits_terms: bool,
    is_in_rules: bool,
    is_over_columns: bool,
    /// Between the braces of a family.
    pub body: Option<Body<'a>>,
    /// In a stored text, where `xor` stands bare within a chain. It is a nim-sum there, and refused anywhere else.
    pub bare_xors: Option<Vec<Span>>,
}

impl<'a, 't> Parser<'a, 't> {
    pub fn new(text: &'a str, tokens: &'t [Token]) -> Self {
        Self {
            text,
            tokens,
            next: 0,
            depth: 0,
            terms: 0,
            limits_terms: true,
            is_in_rules: false,
            is_over_columns: false,
            body: None,
            bare_xors: None,
        }
    }

    /// For a text that was stored, and must keep its meaning.
    pub fn of_stored(text: &'a str, tokens: &'t [Token]) -> Self {
        Self { bare_xors: Some(Vec::new()), ..Self::new(text, tokens) }
    }

    /// Applies a rule that must use every token.
    pub fn whole<T>(mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.part(self.tokens.len(), rule)
    }

    /// Applies a rule that sees only so many more tokens, and must use them all.
    pub fn part<T>(&mut self, length: usize, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let all = self.tokens;
        self.tokens = &all[..self.next + length];
        let tree = rule(self).and_then(|tree| self.require_end().map(|()| tree));
        self.tokens = all;
        tree
    }

    fn require_end(&self) -> Result<()> {
        match self.peek() {
            Some((_, text)) => {
                let help = suggestion(
                    text,
                    FILTER_WORDS.iter().chain(&CLAUSE_WORDS).filter(|word| !word.eq_ignore_ascii_case(text)),
                    "remove it, or see `help`",
                );
                let help = self.spelling().map_or(help, String::from);
                Err(Error::input(format!("unexpected {}", quoted(text))).at(&self.here()).with_help(help))
            }
            None => Ok(()),
        }
    }

    /// How far it has read, for [`Self::go_back`].
    pub fn mark(&self) -> (usize, u64) {
        (self.next, self.terms)
    }

    pub fn go_back(&mut self, mark: (usize, u64)) {
        (self.next, self.terms) = mark;
    }

    pub fn peek_at(&self, ahead: usize) -> Option<(Kind, &'a str)> {
        self.tokens.get(self.next + ahead).map(|token| (token.kind, &self.text[token.span()]))
    }

    pub fn peek(&self) -> Option<(Kind, &'a str)> {
        self.peek_at(0)
    }

    /// Whether a later token, before any stage, is this symbol.
    pub fn sees(&self, symbol: &str) -> bool {
        let later = self.tokens[self.next..].iter().map(|token| &self.text[token.span()]);
        later.take_while(|&text| text != "|>").any(|text| text == symbol)
    }

    /// How far ahead the round bracket closes that opens so far ahead.
    pub fn closing_bracket(&self, opening: usize) -> Option<usize> {
        let mut depth = 0;
        let is_closed = |(_, text): (Kind, &str)| {
            depth += i32::from(text == "(") - i32::from(text == ")");
            depth == 0
        };
        (opening..).map_while(|ahead| self.peek_at(ahead)).position(is_closed).map(|length| opening + length)
    }

    /// Whether `title` or `labels` stands here with its text. Without that, either may be the name of a pile.
    pub fn is_at_caption(&self) -> bool {
        (self.is_at("title") || self.is_at("labels")) && matches!(self.peek_at(1), Some((Kind::Path, _)))
    }

    /// A file's name or other text, without its quotes if it has them.
    pub fn unquoted(&mut self, what: &str) -> Result<Name<'a>> {
        let Name { text, span } = self.require(Kind::Path, what)?;
        let quote = text.chars().next().filter(|first| matches!(first, '"' | '\''));
        match quote.map_or(Some(text), |quote| text[1..].strip_suffix(quote)) {
            Some(text) => Ok(Name { text, span }),
            None => Err(Error::input("the quote is not closed").at(&span)),
        }
    }

    /// The next token's span, or the empty one after the last.
    pub fn here(&self) -> Span {
        self.tokens.get(self.next).map_or_else(|| self.end()..self.end(), |token| token.span())
    }

    fn end(&self) -> usize {
        self.next.checked_sub(1).map_or(0, |last| self.tokens[last].span().end)
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: &Span) -> Span {
        start.start..self.end().max(start.start)
    }

    /// The text of a span, or none if it lies within a character.
    pub fn text_of(&self, span: &Span) -> &'a str {
        self.text.get(span.clone()).unwrap_or_default()
    }

    /// The text from `start` to the end of the last token taken.
    pub fn text_since(&self, start: &Span) -> &'a str {
        &self.text[self.since(start)]
    }

    /// Whether the next token is this keyword or symbol.
    pub fn is_at(&self, expected: &str) -> bool {
        self.peek().is_some_and(|(kind, text)| matches!(kind, Kind::Word | Kind::Symbol) && spells(text, expected))
    }

    /// Takes the next token if it is this keyword or symbol.
    pub fn eat(&mut self, expected: &str) -> bool {
        let found = self.is_at(expected);
        self.next += usize::from(found);
        found
    }

    /// Takes the next token if it is of this kind.
    pub fn take(&mut self, kind: Kind) -> Option<Name<'a>> {
        let name = self.peek().filter(|(found, _)| *found == kind).map(|(_, text)| Name { text, span: self.here() })?;
        self.next += 1;
        Some(name)
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = self.peek().map_or("the end of the command".into(), |(_, text)| quoted(text));
        let error = Error::input(format!("expected {what}, found {found}")).at(&self.here());
        match self.spelling() {
            Some(help) => error.with_help(help),
            None => error,
        }
    }

    /// How the language spells what a paper would write at the next token.
    pub fn spelling(&self) -> Option<&'static str> {
        let previous = self.tokens.get(self.next.checked_sub(1)?)?;
        let is_tight = previous.span().end == self.here().start;
        match self.peek()? {
            (Kind::Word, _) | (_, "(") if previous.kind == Kind::Digits && is_tight => {
                Some("a product needs its `*`, as in `2*k`")
            }
            (_, "{") if self.is_in_rules && self.depth > 0 => Some("a list takes square brackets, as in `[1,3,4]`"),
            (_, "|") if self.peek_at(1).is_some_and(|(_, word)| is_among(word, &STAGE_WORDS)) => {
                Some("a stage follows `|>`")
            }
            (_, "{") if self.text_of(&previous.span()) == "in" => Some("a list takes square brackets, as in `[1,3,4]`"),
            (_, "|" | "∣") => Some("for k | n write `n % k = 0`, and for |x| write `abs(x)`; the connective is `or`"),
            (_, "⌊" | "⌈") => Some("`/` rounds down: write `n/2` for the floor, and `(n+1)/2` for the ceiling"),
            _ => None,
        }
    }

    pub fn expect(&mut self, expected: &str) -> Result<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.expected(&quoted(expected))) }
    }

    pub fn require(&mut self, kind: Kind, what: &str) -> Result<Name<'a>> {
        self.take(kind).ok_or_else(|| self.expected(what))
    }

    /// A whole number that is not negative, as typed.
    pub fn literal(&mut self, what: &str) -> Result<Digits<'a>> {
        let start = self.here();
        match (self.peek(), self.peek_at(1)) {
            (Some((_, "-")), Some((Kind::Digits, _))) => {
                self.next += 2;
                Err(Error::input(format!("{what} cannot be negative")).at(&self.since(&start)))
            }
            (Some((Kind::Decimal, _)), _) => Err(Error::input(format!("{what} must be a whole number")).at(&start)),
            _ => self.require(Kind::Digits, what).map(|name| Digits { text: name.text, start: name.span.start }),
        }
    }

    /// One item or more, with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            self.count_terms(1)?;
            limits::TERMS.check(items.len() + 1).map_err(|error| error.at(&self.here()))?;
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Applies a rule that may recur, within the limit that keeps the stack safe.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth = limits::NESTING.check(self.depth + 1).map_err(|error| error.at(&self.here()))?;
        let tree = rule(self);
        self.depth -= 1;
        tree
    }

    /// Applies a rule to a definition, where the words of a filter mean nothing.
    pub fn in_rules<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.is_in_rules = true;
        let tree = rule(self);
        self.is_in_rules = false;
        tree
    }

    /// Applies a rule to a stage, where a word of a filter may be the name of a column.
    pub fn over_columns<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.is_over_columns = true;
        let tree = rule(self);
        self.is_over_columns = false;
        tree
    }

    /// Whether the words of a filter are keywords here.
    pub fn is_in_filter(&self) -> bool {
        !self.is_in_rules && !self.is_over_columns
    }

    pub fn is_in_rules(&self) -> bool {
        self.is_in_rules
    }

    /// Bounds the size of the tree, and with it the depth of a long chain of operators.
    pub fn count_terms(&mut self, more: u64) -> Result<()> {
        self.terms += more;
        if self.limits_terms {
            limits::TERMS.check(self.terms).map_err(|error| error.at(&self.here()))?;
        }
        Ok(())
    }

    pub fn terms(&self) -> u64 {
        self.terms
    }
}
