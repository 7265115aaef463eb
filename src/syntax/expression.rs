//! Parsing expressions, by precedence climbing.

use std::ops::RangeInclusive;

use super::keywords::{CLAUSE_WORDS, FILTER_WORDS, FUNCTIONS, OPERATOR_WORDS, is_among};
use super::lexer::Kind;
use super::parser::Parser;
use super::tree::{Clause, Expression, ExpressionKind, Name, Operator};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::quoted;

/// The words of the expression language that are not operators.
pub const EXPRESSION_WORDS: [&str; 8] = ["for", "in", "if", "then", "else", "let", "forall", "exists"];

const NOT: u8 = 5;
/// The tightness of the comparisons.
pub const COMPARISON: u8 = 6;
const RANGE: u8 = 8;
const SUM: u8 = 10;
const NEGATION: u8 = 12;
const POWER: u8 = 13;

/// The infix operators but `in`, each with how tightly it binds.
#[rustfmt::skip]
const INFIX: [(&str, Operator, u8); 21] = [
    ("iff", Operator::Iff, 1), ("implies", Operator::Implies, 2), ("or", Operator::Or, 3), ("and", Operator::And, 4),
    ("=", Operator::Equal, 6), ("==", Operator::Equal, 6), ("!=", Operator::Unequal, 6), ("<>", Operator::Unequal, 6),
    ("<", Operator::Less, 6), ("<=", Operator::AtMost, 6), (">", Operator::Greater, 6), (">=", Operator::AtLeast, 6),
    ("++", Operator::Join, 7), ("..", Operator::Range, 8), ("xor", Operator::Xor, 9),
    ("+", Operator::Plus, 10), ("-", Operator::Minus, 10),
    ("*", Operator::Times, 11), ("/", Operator::Divide, 11), ("%", Operator::Remainder, 11),
    ("^", Operator::Power, POWER),
];

/// Whether an expression in a query gives this word a meaning of its own, so that no field can have it as a name.
pub fn is_keyword(word: &str) -> bool {
    is_expression_word(word) || is_among(word, &FILTER_WORDS) || is_among(word, &CLAUSE_WORDS)
}

fn is_expression_word(word: &str) -> bool {
    is_among(word, &OPERATOR_WORDS) || is_among(word, &EXPRESSION_WORDS)
}

fn binary<'a>(operator: Operator, left: Expression<'a>, right: Expression<'a>) -> Expression<'a> {
    Expression {
        span: left.span.start..right.span.end,
        kind: ExpressionKind::Binary(operator, Box::new([left, right])),
    }
}

impl<'a> Parser<'a, '_> {
    /// Takes an operator, other than `in`, whose tightness is in the range.
    pub(super) fn operator(&mut self, tightness: RangeInclusive<u8>) -> Option<(Operator, u8)> {
        let mut operators = INFIX.into_iter().filter(|(_, _, own)| tightness.contains(own));
        operators.find(|(text, _, _)| self.eat(text)).map(|(_, operator, own)| (operator, own))
    }

    fn operator_or_in(&mut self, tightness: RangeInclusive<u8>) -> Option<(Operator, u8)> {
        if tightness.contains(&COMPARISON) && self.eat("in") {
            return Some((Operator::In, COMPARISON));
        }
        self.operator(tightness)
    }

    pub(super) fn expression(&mut self) -> Result<Expression<'a>> {
        self.nested(|parser| parser.tighter_than(0))
    }

    /// An expression that can stand on either side of `..`.
    pub(super) fn end_of_range(&mut self) -> Result<Expression<'a>> {
        self.tighter_than(RANGE)
    }

    /// An expression with no bare `+`, which in a position would start the next game of a sum.
    pub(super) fn difference(&mut self) -> Result<Expression<'a>> {
        let mut left = self.tighter_than(SUM)?;
        while self.eat("-") {
            left = binary(Operator::Minus, left, self.tighter_than(SUM)?);
        }
        Ok(left)
    }

    fn tighter_than(&mut self, loosest: u8) -> Result<Expression<'a>> {
        let mut left = self.operand()?;
        while let Some((operator, tightness)) = self.operator_or_in(loosest + 1..=POWER) {
            left = match operator {
                Operator::Implies | Operator::Power => {
                    binary(operator, left, self.nested(|parser| parser.tighter_than(tightness - 1))?)
                }
                _ if tightness == COMPARISON => self.chain(left, operator)?,
                _ => binary(operator, left, self.tighter_than(tightness)?),
            };
        }
        Ok(left)
    }

    /// The rest of a comparison. `a = b = c` means `a = b and b = c`, as it does on paper.
    fn chain(&mut self, left: Expression<'a>, operator: Operator) -> Result<Expression<'a>> {
        let (mut middle, mut size) = self.compared()?;
        let (mut chain, mut previous) = (binary(operator, left, middle.clone()), operator);
        while let Some((operator, _)) = self.operator_or_in(COMPARISON..=COMPARISON) {
            self.require_plain_middle(&chain, [previous, operator], &middle)?;
            previous = operator;
            // The middle operand stands twice in the tree.
            self.count_terms(size)?;
            let (next, next_size) = self.compared()?;
            chain = binary(Operator::And, chain, binary(operator, middle, next.clone()));
            (middle, size) = (next, next_size);
        }
        Ok(chain)
    }

    /// Refuses `a = b xor c = d`, which looks like two conditions and would be read as a chain. `0 < x xor y < 9` passes.
    fn require_plain_middle(&mut self, before: &Expression, around: [Operator; 2], middle: &Expression) -> Result<()> {
        use Operator::{AtLeast, AtMost, Greater, Less};
        let ExpressionKind::Binary(Operator::Xor, operands) = &middle.kind else { return Ok(()) };
        let is_number = |expression: &Expression| matches!(expression.kind, ExpressionKind::Number(_));
        let is_range = matches!(around, [Less | AtMost, Less | AtMost] | [Greater | AtLeast, Greater | AtLeast])
            && matches!(&before.kind, ExpressionKind::Binary(_, pair) if is_number(&pair[0]))
            && !operands.iter().any(is_number);
        if is_range || middle.span.start < operands[0].span.start {
            return Ok(());
        }
        match &mut self.bare_xors {
            Some(spans) => spans.push(middle.span.clone()),
            None => {
                let help = "for two conditions write `(a = b) xor (c = d)`, and for a nim-sum `a = (b xor c) = d`";
                return Err(Error::input("`xor` between two comparisons is ambiguous")
                    .at(&middle.span)
                    .with_help(help));
            }
        }
        Ok(())
    }

    /// An operand of a comparison, and its number of terms.
    fn compared(&mut self) -> Result<(Expression<'a>, u64)> {
        let before = self.terms();
        Ok((self.tighter_than(COMPARISON)?, self.terms() - before))
    }

    fn operand(&mut self) -> Result<Expression<'a>> {
        self.count_terms(1)?;
        let start = self.here();
        let prefix = [("-", NEGATION), ("not", NOT)].into_iter().find(|(text, _)| self.eat(text));
        let kind = if let Some((text, tightness)) = prefix {
            let operand = self.nested(|parser| parser.tighter_than(tightness))?;
            ExpressionKind::Call(Name { text, span: start.clone() }, vec![operand])
        } else if self.eat("if") {
            self.conditional()?
        } else if self.eat("let") {
            self.nested(Self::with_name)?
        } else if self.is_at("forall") || self.is_at("exists") {
            self.quantified()?
        } else {
            return self.indexed();
        };
        Ok(Expression { kind, span: self.since(&start) })
    }

    fn conditional(&mut self) -> Result<ExpressionKind<'a>> {
        const HELP: &str = "write `if A then B else C`; a move's own condition follows it, as in `n/2 if n>0`";
        let condition = self.expression()?;
        self.expect("then").map_err(|error| error.with_help(HELP))?;
        let then = self.expression()?;
        self.expect("else").map_err(|error| error.with_help(HELP))?;
        Ok(ExpressionKind::If(Box::new([condition, then, self.expression()?])))
    }

    /// The rest of `let NAME = EXPR: BODY`, which is the one item of `[BODY let NAME = EXPR]`.
    fn with_name(&mut self) -> Result<ExpressionKind<'a>> {
        let help = |error: Error| error.with_help("write `let half = n/2: half*half`");
        let name = self.new_name("the name of a variable")?;
        let start = name.span.clone();
        self.expect("=").map_err(help)?;
        let clauses = vec![Clause::Let(name, self.expression()?)];
        self.expect(":").map_err(help)?;
        let list = ExpressionKind::Comprehension(Box::new(self.expression()?), clauses);
        let parts =
            [list, ExpressionKind::Number(1u8.into())].map(|kind| Expression { kind, span: self.since(&start) });
        Ok(ExpressionKind::Index(Box::new(parts)))
    }

    fn quantified(&mut self) -> Result<ExpressionKind<'a>> {
        let quantifier = self.require(Kind::Word, "a quantifier")?;
        let names = self.list(|parser| parser.new_name("the name of a variable"))?;
        self.expect(":").map_err(|error| error.with_help("write `forall x, y: CONDITION`"))?;
        Ok(ExpressionKind::Quantified(quantifier, names, Box::new(self.expression()?)))
    }

    fn indexed(&mut self) -> Result<Expression<'a>> {
        let start = self.here();
        let mut expression = Expression { kind: self.atom()?, span: self.since(&start) };
        while self.eat("[") {
            let index = self.expression()?;
            self.expect("]")?;
            let kind = ExpressionKind::Index(Box::new([expression, index]));
            expression = Expression { kind, span: self.since(&start) };
        }
        Ok(expression)
    }

    fn atom(&mut self) -> Result<ExpressionKind<'a>> {
        if self.eat("(") {
            let mut items = self.items(")")?;
            return Ok(if items.len() == 1 { items.remove(0).kind } else { ExpressionKind::List(items) });
        }
        if self.eat("[") {
            return self.bracketed();
        }
        if let Some(decimal) = self.take(Kind::Decimal) {
            return Ok(ExpressionKind::Decimal(decimal.text));
        }
        match self.peek() {
            Some((Kind::Digits, _)) => {
                Ok(ExpressionKind::Number(self.literal("a number in an expression")?.number(limits::DIGITS)?))
            }
            Some((Kind::Path, _)) => Ok(ExpressionKind::Text(self.unquoted("text")?.text)),
            Some((Kind::Word, word)) if !self.reserves(word) => self.field_or_call(),
            _ if self.is_in_rules() => Err(self.expected("a number, a name or `(`")),
            _ => Err(self.expected("a number, a field or `(`")),
        }
    }

    /// The rest of `[a, b]` or `[ITEM for …]`.
    fn bracketed(&mut self) -> Result<ExpressionKind<'a>> {
        let inside = self.here();
        let mut items = self.items("]")?;
        // A comprehension with brackets of its own is an item: `[[x for x in p]]` is a list of one list.
        let is_bare = |item: &Expression| match &item.kind {
            ExpressionKind::Comprehension(repeated, _) => repeated.span.start == inside.start,
            _ => false,
        };
        Ok(if items.first().is_some_and(is_bare) { items.remove(0).kind } else { ExpressionKind::List(items) })
    }

    /// What follows an opening bracket, through `closing`: any number of items, or one comprehension.
    pub(super) fn items(&mut self, closing: &str) -> Result<Vec<Expression<'a>>> {
        if self.eat(closing) {
            return Ok(Vec::new());
        }
        let start = self.here();
        let mut items = self.list(Self::expression)?;
        let after_items = self.here();
        let clauses = self.clauses()?;
        if !clauses.is_empty() {
            let Ok([item]) = <[Expression; 1]>::try_from(items) else {
                return Err(Error::input("clauses can follow only a single item")
                    .at(&after_items)
                    .with_help("put brackets round what they repeat, as in `[(a, b) for a in 1..n]`"));
            };
            let kind = ExpressionKind::Comprehension(Box::new(item), clauses);
            items = vec![Expression { kind, span: self.since(&start) }];
        }
        self.expect(closing)?;
        Ok(items)
    }

    /// Any number of `for`, `if` and `let`.
    pub(super) fn clauses(&mut self) -> Result<Vec<Clause<'a>>> {
        let mut clauses = Vec::new();
        loop {
            clauses.push(if self.eat("for") {
                let help = |error: Error| error.with_help("write `for k in 1..n`, with a `for` for each variable");
                let name = self.new_name("the name of a variable").map_err(help)?;
                self.expect("in").map_err(help)?;
                Clause::For(name, self.expression()?)
            } else if self.eat("let") {
                let name = self.new_name("the name of a variable")?;
                self.expect("=").map_err(|error| error.with_help("write `let half = n/2`"))?;
                Clause::Let(name, self.expression()?)
            } else if self.eat("if") {
                let condition = self.expression()?;
                if self.is_at("else") {
                    return Err(Error::input("an `if` clause has no `else`")
                        .at(&self.here())
                        .with_help("to choose between two things, write `if A then B else C`"));
                }
                Clause::If(condition)
            } else {
                return Ok(clauses);
            });
        }
    }

    fn field_or_call(&mut self) -> Result<ExpressionKind<'a>> {
        let name = self.require(Kind::Word, "a field")?;
        if self.is_variable(name.text) && !(self.is_at("(") && is_among(name.text, &FUNCTIONS)) {
            return Ok(self.variable(name));
        }
        let is_value = name.text.eq_ignore_ascii_case("value") && !self.is_in_rules();
        let mut game = None;
        if is_value && self.eat("[") {
            game = Some(self.term()?);
            self.expect("]")?;
        }
        let arguments = self.eat("(").then(|| self.items(")")).transpose()?;
        Ok(match arguments {
            None if game.is_none() => ExpressionKind::Field(name),
            Some(arguments) if !is_value => ExpressionKind::Call(name, arguments),
            position => ExpressionKind::Value(game, position),
        })
    }

    /// Rules and stages hold no filter, so a name there may be `start` or `limit`.
    fn reserves(&self, word: &str) -> bool {
        if self.is_in_filter() { is_keyword(word) } else { is_expression_word(word) }
    }

    /// A name that is being introduced.
    pub(super) fn new_name(&mut self, what: &str) -> Result<Name<'a>> {
        let name = self.require(Kind::Word, what)?;
        if self.reserves(name.text) {
            let message = format!("expected {what}, found the keyword {}", quoted(name.text));
            return Err(Error::input(message).at(&name.span).with_help("choose another name"));
        } else if self.is_variable(name.text) {
            let message = format!("{} is already a name here, and would be hidden", quoted(name.text));
            return Err(Error::input(message).at(&name.span).with_help("choose another name"));
        }
        Ok(name)
    }
}
