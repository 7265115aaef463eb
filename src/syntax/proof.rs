//! Proving and guessing formulas.
//!
//! ```text
//! "prove" ["strategy"] expression options        "automaton" ["value"]        "proofs"
//! "learn" ["value"] {condition} options          "congruent" position "and" position filter
//! "formula" ["value"] {condition} options        "strategy"        "certificate" ["value"] ["walnut" "into" path]
//! options = {"base" (N | "fibonacci") | "states" N}
//! ```

use num_traits::ToPrimitive;

use super::ast::Filter;
use super::keywords::{CLAUSE_WORDS, FILTER_WORDS, is_among};
use super::lexer::{Kind, tokens};
use super::parser::Parser;
use super::tree::Expression;
use crate::base::error::{Error, Result};
use crate::base::limits::{BASE, Limit, STATES};
use crate::base::text::quoted;
use crate::space::notation::Notation;

/// What is to be proved.
#[derive(Clone, Debug)]
pub struct Assertion<'a> {
    /// Whether the expression is the generating function of the P-positions, rather than a condition.
    pub is_strategy: bool,
    /// The expression.
    pub expression: Expression<'a>,
    /// All that follows `prove`, up to the options.
    pub text: &'a str,
    /// Where that starts in the command.
    pub start: usize,
}

/// A base that the user names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BaseName {
    /// `base 2` and the like.
    Radix(u8),
    /// `base fibonacci`.
    Fibonacci,
}

/// How a proof is to be tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// The base, unless the prover is to choose.
    pub base: Option<BaseName>,
    /// The most states of one automaton, unless the usual.
    pub states: Option<u64>,
}

/// A stored text that holds what follows `prove`, and nothing else.
pub fn parse_assertion(text: &str) -> Result<Assertion<'_>> {
    parse_stored(text, assertion)
}

/// A stored claim as it would be typed: a nim-sum within a chain of comparisons gets its brackets.
pub fn unambiguous(claim: &str) -> String {
    let spans = parse_stored(claim, |parser| assertion(parser).map(|_| parser.bare_xors.take())).ok().flatten();
    let ends = spans.into_iter().flatten().flat_map(|span| [(span.start, '('), (span.end, ')')]);
    let (mut brackets, mut text) = (ends.collect::<Vec<_>>(), claim.to_owned());
    brackets.sort_unstable();
    brackets.into_iter().rev().for_each(|(at, bracket)| text.insert(at, bracket));
    text
}

fn parse_stored<'a, T>(text: &'a str, rule: impl FnOnce(&mut Parser<'a, '_>) -> Result<T>) -> Result<T> {
    let mut words = tokens(text)?;
    words.retain(|token| !matches!(token.kind, Kind::Comment | Kind::Separator));
    Parser::of_stored(text, &words).whole(rule)
}

pub(super) fn assertion<'a>(parser: &mut Parser<'a, '_>) -> Result<Assertion<'a>> {
    if parser.peek().is_none() {
        return Err(parser.expected("a claim").with_help("write `prove value=0 iff EXPR`, or see `help prove`"));
    }
    let start = parser.here();
    let (is_strategy, expression) = (parser.eat("strategy"), parser.expression()?);
    Ok(Assertion { is_strategy, expression, text: parser.text_since(&start), start: start.start })
}

pub(super) fn position<'a>(parser: &mut Parser<'a, '_>) -> Result<Notation<'a>> {
    let start = parser.here();
    match <[_; 1]>::try_from(parser.target()?) {
        Ok([(None, position)]) => Ok(position),
        _ => Err(Error::input("`congruent` compares two positions of the game in use").at(&parser.since(&start))),
    }
}

/// Takes `value`, or `value=0`, and says whether all values are meant.
pub(super) fn eat_value(parser: &mut Parser) -> bool {
    if !parser.eat("value") {
        return false;
    }
    let means_zero = parser.is_at("=") && parser.peek_at(1) == Some((Kind::Digits, "0"));
    !(means_zero && parser.eat("=") && parser.take(Kind::Digits).is_some())
}

/// Conditions on fields. The rest of a filter would mean nothing to a command that guesses, which needs whole boxes of positions.
pub(super) fn bound<'a>(parser: &mut Parser<'a, '_>, command: &str) -> Result<Filter<'a>> {
    let mut filter = Filter::default();
    while let Some((Kind::Word, word)) = parser.peek() {
        if is_among(word, &["base", "states"]) || is_among(word, &CLAUSE_WORDS) {
            break;
        }
        if is_among(word, &FILTER_WORDS) {
            let error = Error::input(format!("`{command}` takes only a bound, not {}", quoted(word)));
            return Err(error.at(&parser.here()).with_help(format!("write `{command} max<=500`")));
        }
        if !parser.eat("and") {
            let field = parser.require(Kind::Word, "a field")?;
            filter.conditions.push(parser.condition(field)?);
        }
    }
    Ok(filter)
}

pub(super) fn effort(parser: &mut Parser) -> Result<Effort> {
    let mut effort = Effort::default();
    loop {
        let span = parser.here();
        let (word, is_repeated) = if parser.eat("states") {
            ("states", effort.states.replace(amount(parser, "a number of states", 1, STATES)?).is_some())
        } else if parser.eat("base") {
            let radix =
                |parser| amount(parser, "a base, or `fibonacci`", 2, BASE).map(|radix| BaseName::Radix(radix as u8));
            let base = if parser.eat("fibonacci") { BaseName::Fibonacci } else { radix(parser)? };
            ("base", effort.base.replace(base).is_some())
        } else {
            return Ok(effort);
        };
        if is_repeated {
            return Err(Error::input(format!("`{word}` stands twice")).at(&span));
        }
    }
}

fn amount(parser: &mut Parser, what: &str, least: u64, limit: Limit) -> Result<u64> {
    let span = parser.here();
    let amount = limit.check(parser.number(what)?.to_u64().unwrap_or(u64::MAX)).map_err(|error| error.at(&span))?;
    if amount < least {
        return Err(Error::input(format!("this must be at least {least}")).at(&span));
    }
    Ok(amount)
}
