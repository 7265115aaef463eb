//! The cursor that the parts of the grammar share.

use num_bigint::BigUint;

use super::keywords::{CLAUSE_WORDS, FILTER_WORDS};
use super::lexer::{Kind, Token, spells};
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
    is_in_rules: bool,
    /// In a stored text, where `xor` stands bare within a chain. It is a nim-sum there, and refused anywhere else.
    pub bare_xors: Option<Vec<Span>>,
}

impl<'a, 't> Parser<'a, 't> {
    pub fn new(text: &'a str, tokens: &'t [Token]) -> Self {
        Self { text, tokens, next: 0, depth: 0, terms: 0, is_in_rules: false, bare_xors: None }
    }

    /// For a text that was stored, and must keep its meaning.
    pub fn of_stored(text: &'a str, tokens: &'t [Token]) -> Self {
        Self { bare_xors: Some(Vec::new()), ..Self::new(text, tokens) }
    }

    /// Applies a rule that must use every token.
    pub fn whole<T>(mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let tree = rule(&mut self)?;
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
            None => Ok(tree),
        }
    }

    pub fn peek_at(&self, ahead: usize) -> Option<(Kind, &'a str)> {
        self.tokens.get(self.next + ahead).map(|token| (token.kind, &self.text[token.span()]))
    }

    pub fn peek(&self) -> Option<(Kind, &'a str)> {
        self.peek_at(0)
    }

    /// Whether a later token is this symbol.
    pub fn sees(&self, symbol: &str) -> bool {
        self.tokens[self.next..].iter().any(|token| self.text[token.span()] == *symbol)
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
    pub fn digits(&mut self, what: &str) -> Result<Digits<'a>> {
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

    pub fn number(&mut self, what: &str) -> Result<BigUint> {
        self.digits(what)?.number(limits::DIGITS)
    }

    /// A number that must fit `T`.
    pub fn small<T: TryFrom<BigUint>>(&mut self, what: &str, most: &str) -> Result<T> {
        let span = self.here();
        T::try_from(self.number(what)?)
            .map_err(|_| Error::limit(format!("{what} is past the limit of {most}")).at(&span))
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

    pub fn is_in_rules(&self) -> bool {
        self.is_in_rules
    }

    /// Bounds the size of the tree, and with it the depth of a long chain of operators.
    pub fn count_terms(&mut self, more: u64) -> Result<()> {
        self.terms = limits::TERMS.check(self.terms + more).map_err(|error| error.at(&self.here()))?;
        Ok(())
    }

    pub fn terms(&self) -> u64 {
        self.terms
    }
}
