//! Parsing positions, sums of them, and the names of games.

use super::ast::TypedTarget;
use super::lexer::Kind;
use super::parser::Parser;
use super::template::Role;
use crate::base::error::Result;
use crate::base::limits;
use crate::space::notation::{Digits, Form, Notation, ambiguous_commas};
use crate::syntax::term::{Term, TermKind};

/// Whether a word could be one number with commas between its thousands.
fn has_thousands(word: &str) -> bool {
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
    word.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(',').all(is_group)
    })
}

impl<'a> Parser<'a, '_> {
    /// Whole numbers with `+`, `-` or `*` between them, as one.
    pub(super) fn arithmetic(&mut self, what: &str) -> Result<Digits<'a>> {
        let first = self.digits(what)?;
        let mut typed = first;
        while let (Some((_, sign @ ("+" | "-" | "*"))), Some((Kind::Digits, _))) = (self.peek(), self.peek_at(1)) {
            // In `(3 -5)` the sign belongs to a second number.
            let is_apart = self.here().start > typed.span().end;
            if sign == "-" && is_apart && self.text_of(&(self.here().end..self.here().end + 1)) != " " {
                break;
            }
            self.eat(sign);
            self.count_terms(1)?;
            self.literal(what)?;
            typed.text = self.text_since(&first.span());
        }
        Ok(typed)
    }

    /// Whether a position starts here, rather than a name.
    pub(super) fn is_at_position(&self) -> bool {
        match self.peek() {
            _ if self.is_at_graph() => true,
            // A defined game may be called `coins`.
            Some((Kind::Word, _)) if matches!(self.peek_at(1), Some((_, ":"))) => false,
            Some((Kind::Word, _)) if self.starts_hole(0) => true,
            Some((Kind::Word, _)) => {
                self.is_at("coins") || self.is_at("partition") || self.is_at("n") && self.sees("=")
            }
            Some((kind, text)) => matches!(kind, Kind::Digits | Kind::Decimal) || matches!(text, "(" | "[" | "-"),
            None => false,
        }
    }

    pub(super) fn target(&mut self) -> Result<TypedTarget<'a>> {
        let mut parts = Vec::new();
        loop {
            let mut game = None;
            if !self.is_at_position() && self.sees(":") {
                game = Some(self.term()?);
                self.expect(":")?;
            }
            parts.push((game, self.notation()?));
            limits::TERMS.check(parts.len()).map_err(|error| error.at(&self.here()))?;
            if !self.eat("+") {
                return Ok(parts);
            }
        }
    }

    fn starts_pile(&self, ahead: usize) -> bool {
        match self.peek_at(ahead) {
            Some((Kind::Digits | Kind::Decimal, _)) => true,
            Some((_, "(")) => self.body.is_some(),
            _ => self.starts_hole(ahead),
        }
    }

    /// Whether a bracket opens here that holds only the first pile of a family's position, as in `(n+1) n`.
    fn brackets_one_pile(&self) -> bool {
        let goes_on = |last: usize| {
            self.starts_pile(last + 1) || matches!(self.peek_at(last + 1), Some((_, "," | "*" | "/" | "-" | "^" | "%")))
        };
        self.body.is_some() && self.is_at("(") && self.closing_bracket(0).is_some_and(goes_on)
    }

    pub(super) fn notation(&mut self) -> Result<Notation<'a>> {
        let start = self.here();
        if !self.is_at_position() {
            return Err(self.expected("a position").with_help(
                "write a word as `001101`, piles as `3 5` and a graph as `grid(3,4)`; `help positions` has more",
            ));
        }
        if self.is_at_graph() {
            let whole = Digits { text: self.graph()?.text, start: start.start };
            return Ok(Notation { form: Form::Graph, items: vec![whole], span: self.since(&start) });
        }
        let is_variable = self.starts_hole(0) && !matches!(self.peek_at(1), Some((_, "=")));
        let mut form = [("coins", Form::Coins), ("partition", Form::Partition), ("n", Form::Start)]
            .into_iter()
            .find(|(word, _)| !is_variable && self.eat(word))
            .map(|(_, form)| form);
        if form == Some(Form::Start) {
            self.expect("=")?;
            return Ok(Notation {
                form: Form::Start,
                items: vec![self.digits("the total")?],
                span: self.since(&start),
            });
        }
        if self.is_at("[")
            && let Some(list) = self.hole(Role::Number, Self::difference)?
        {
            return Ok(Notation { form: Form::Bracketed, items: vec![list], span: self.since(&start) });
        }
        let is_one_pile = self.brackets_one_pile();
        let brackets = [("(", ")"), ("[", "]")].into_iter().find(|(opening, _)| !is_one_pile && self.eat(opening));
        let closing = brackets.map(|(_, closing)| closing);
        if closing == Some("]") {
            form.get_or_insert(Form::Bracketed);
        }
        let mut items = Vec::new();
        while self.starts_pile(0)
            || self.is_at("-")
            || !items.is_empty() && self.eat(",")
            || items.is_empty() && closing.is_none()
        {
            const ITEM: &str = "a pile, a square or a letter";
            // Outside brackets, `+` stands between the games of a sum.
            items.push(match closing {
                Some(_) => self.arithmetic(ITEM)?,
                None => self.hole(Role::Number, Self::difference)?.map_or_else(|| self.literal(ITEM), Ok)?,
            });
        }
        if closing.is_none() && items.len() > 1 {
            let typed = self.text_since(&start);
            let thousands = || typed.split_whitespace().filter(|word| has_thousands(word));
            if thousands().any(|word| word.contains(",0")) {
                return Err(ambiguous_commas().at(&self.since(&start)));
            } else if thousands().next().is_some() {
                form.get_or_insert(Form::Grouped);
            }
        }
        closing.map_or(Ok(()), |closing| self.expect(closing))?;
        Ok(Notation { form: form.unwrap_or(Form::Plain), items, span: self.since(&start) })
    }

    pub(super) fn term(&mut self) -> Result<Term<'a>> {
        let start = self.here();
        let kind = if let Some(name) = self.take(Kind::Word) {
            TermKind::Call(
                name.text.to_lowercase().replace('è', "e"),
                if self.eat("(") { self.terms_until(")")? } else { Vec::new() },
            )
        } else if self.eat("*") {
            TermKind::Any
        } else if self.eat("[") {
            TermKind::List(self.terms_until("]")?)
        } else {
            let negative = self.eat("-");
            let number = self.take(Kind::Digits).or_else(|| self.take(Kind::Decimal));
            let number =
                number.ok_or_else(|| self.expected("a game or a parameter").with_help("`games` lists the games"))?;
            TermKind::Number(Digits { text: number.text, start: number.span.start }, negative)
        };
        Ok(Term { kind, span: self.since(&start) })
    }

    fn terms_until(&mut self, closing: &str) -> Result<Vec<Term<'a>>> {
        let terms = if self.is_at(closing) { Vec::new() } else { self.nested(|parser| parser.list(Self::argument))? };
        self.expect(closing)?;
        Ok(terms)
    }

    fn argument(&mut self) -> Result<Term<'a>> {
        let start = self.here();
        let is_game = matches!(self.peek(), Some((Kind::Word, _))) && !self.starts_hole(0);
        match if is_game { None } else { self.hole(Role::Parameter, Self::expression)? } {
            Some(digits) => Ok(Term { kind: TermKind::Number(digits, false), span: self.since(&start) }),
            None => self.term(),
        }
    }
}
