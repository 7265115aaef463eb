//! Finding the holes in a family's commands. Wherever the grammar wants a number or a list, it first tries for one.

use num_bigint::BigUint;

use super::keywords::{FUNCTIONS, is_among};
use super::lexer::Kind;
use super::parser::Parser;
use super::template::{Filling, Hole, Role};
use super::tree::{Expression, ExpressionKind, Name};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::space::notation::Digits;

impl<'a> Parser<'a, '_> {
    /// Whether this is a variable of the family that is being read.
    pub(super) fn is_variable(&self, word: &str) -> bool {
        self.body.as_ref().is_some_and(|body| is_among(word, &body.variables))
    }

    /// Whether a word stands so far ahead that starts an expression of a family's variables, and so is no keyword or game.
    pub(super) fn starts_hole(&self, ahead: usize) -> bool {
        let Some((Kind::Word, word)) = self.peek_at(ahead).filter(|_| self.body.is_some()) else { return false };
        let is_call = is_among(word, &FUNCTIONS) && matches!(self.peek_at(ahead + 1), Some((_, "(")));
        self.is_variable(word) || is_call || word.eq_ignore_ascii_case("if")
    }

    /// Takes what `rule` reads as a hole, if that names a variable, and gives a number to stand in for it.
    pub(super) fn hole(
        &mut self,
        role: Role,
        rule: impl FnOnce(&mut Self) -> Result<Expression<'a>>,
    ) -> Result<Option<Digits<'a>>> {
        let Some(body) = self.body.as_mut().filter(|body| body.has_named_one.is_none()) else { return Ok(None) };
        body.has_named_one = Some(false);
        let (start, mark) = (self.here(), self.mark());
        let expression = rule(self);
        if self.body.as_mut().and_then(|body| body.has_named_one.take()) != Some(true) {
            self.go_back(mark);
            return Ok(None);
        }
        self.add_hole(Hole { span: self.since(&start), filling: Filling::Value(expression?, role) });
        Ok(Some(Digits { text: "1", start: start.start }))
    }

    /// A variable that an expression names. It is a part of the hole that is being tried, or else a hole by itself.
    pub(super) fn variable(&mut self, name: Name<'a>) -> ExpressionKind<'a> {
        let (span, kind) = (name.span.clone(), ExpressionKind::Field(name));
        match self.body.as_mut().and_then(|body| body.has_named_one.as_mut()) {
            Some(has_named_one) => *has_named_one = true,
            None => {
                let filling = Filling::Value(Expression { kind: kind.clone(), span: span.clone() }, Role::Operand);
                self.add_hole(Hole { span, filling });
            }
        }
        kind
    }

    pub(super) fn add_hole(&mut self, hole: Hole<'a>) {
        if let Some(body) = &mut self.body {
            body.holes.push(hole);
        }
    }

    pub(super) fn hole_count(&self) -> usize {
        self.body.as_ref().map_or(0, |body| body.holes.len())
    }
}

/// Numbers, each of which may be a hole.
impl<'a> Parser<'a, '_> {
    /// A whole number that is not negative, as typed.
    pub(super) fn digits(&mut self, what: &str) -> Result<Digits<'a>> {
        self.hole(Role::Number, Self::end_of_range)?.map_or_else(|| self.literal(what), Ok)
    }

    pub(super) fn number(&mut self, what: &str) -> Result<BigUint> {
        self.digits(what)?.number(limits::DIGITS)
    }

    /// A number that must fit `T`.
    pub(super) fn small<T: TryFrom<BigUint>>(&mut self, what: &str, most: &str) -> Result<T> {
        let span = self.here();
        T::try_from(self.number(what)?)
            .map_err(|_| Error::limit(format!("{what} is past the limit of {most}")).at(&span))
    }
}
