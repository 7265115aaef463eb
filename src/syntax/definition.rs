//! Parsing the definition of a game.
//!
//! ```text
//! definition = name ["(" parameter {"," parameter} ")"] "on" position "{" [move {";" move}] "}"
//! parameter  = ["list"] name
//! position   = name | ["sorted"] ("(" pile {"," pile} ")" | "piles" "(" expression ")" name)
//!            | "partition" name | "word" name | "graph" name | "connected" name
//! pile       = name ["in" expression ".." expression]
//! move       = (expression | "split" "(" items ")" | "moves" "of" game) {clause}
//! clause     = "for" name "in" expression | "if" expression | "let" name "=" expression
//! ```

use super::lexer::Kind;
use super::parser::Parser;
use super::tree::{Declaration, Definition, Destination, ExpressionKind, Move, Name, Operator, Parameter, Pile};
use crate::base::error::{Error, Result};
use crate::base::text::suggestion;

/// The words that only a definition uses.
pub const DEFINITION_WORDS: [&str; 10] =
    ["on", "sorted", "piles", "partition", "word", "graph", "connected", "split", "moves", "of"];

const FORM: &str = "write `define NAME on POSITION { MOVE; MOVE }`, such as `define mark on n { n-1; n/2 if n>0 }`";
const POSITIONS: &str = "a position is `n`, `(x, y)`, `sorted (a, b, c)`, `piles(3) p`, `partition p`, `word w`, `graph g` or `connected g`";

fn with_default_help(error: Error, help: &str) -> Error {
    if error.help().is_some() { error } else { error.with_help(help) }
}

impl<'a> Parser<'a, '_> {
    /// What follows the word `define`.
    pub(super) fn definition(&mut self) -> Result<Definition<'a>> {
        self.in_rules(Self::named_rules).map_err(|error| with_default_help(error, FORM))
    }

    fn named_rules(&mut self) -> Result<Definition<'a>> {
        if self.is_at("on") {
            return Err(self.expected("the name of a game"));
        }
        let name = self.new_name("the name of a game")?;
        let mut parameters = Vec::new();
        if self.eat("(") && !self.eat(")") {
            parameters = self.list(Self::parameter)?;
            self.expect(")")?;
        }
        self.expect("on")?;
        let position = self.declaration().map_err(|error| with_default_help(error, POSITIONS))?;
        if !self.is_at("{") {
            let help = match &position {
                Declaration::Heap(name) => suggestion(name.text, &DEFINITION_WORDS[1..7], POSITIONS),
                _ => FORM.into(),
            };
            let is_in_position = matches!(self.peek(), Some((Kind::Word, _) | (_, "(" | ",")));
            return Err(self.expected("`{`").with_help(if is_in_position { &help } else { FORM }));
        }
        let moves = self.moves()?;
        Ok(Definition { text: self.text_since(&name.span), name, parameters, position, moves })
    }

    fn parameter(&mut self) -> Result<Parameter<'a>> {
        let is_list = matches!(self.peek_at(1), Some((Kind::Word, _))) && self.eat("list");
        Ok(Parameter { name: self.new_name("the name of a parameter")?, is_list })
    }

    fn declaration(&mut self) -> Result<Declaration<'a>> {
        let sorted = self.eat("sorted");
        if self.eat("(") {
            let piles = self.list(Self::pile)?;
            self.expect(")")?;
            Ok(Declaration::Piles { piles, sorted })
        } else if self.eat("piles") {
            self.expect("(")?;
            let count = self.expression()?;
            self.expect(")")?;
            Ok(Declaration::PileList { count, name: self.new_name("a name for the list of piles")?, sorted })
        } else if sorted {
            Err(self.expected("`(` or `piles`"))
        } else if self.eat("partition") {
            Ok(Declaration::Partition(self.new_name("a name for the partition")?))
        } else if self.eat("word") {
            Ok(Declaration::Word(self.new_name("a name for the word")?))
        } else if matches!(self.peek_at(1), Some((Kind::Word, _))) && (self.is_at("graph") || self.is_at("connected")) {
            let connected = self.eat("connected");
            if matches!(self.peek_at(1), Some((Kind::Word, _))) {
                self.eat("graph");
            }
            Ok(Declaration::Graph { name: self.new_name("a name for the graph")?, connected })
        } else {
            Ok(Declaration::Heap(self.new_name("a kind of position")?))
        }
    }

    fn pile(&mut self) -> Result<Pile<'a>> {
        let name = self.new_name("the name of a pile")?;
        if !self.eat("in") {
            return Ok(Pile { name, bounds: None });
        }
        let sizes = self.expression()?;
        match sizes.kind {
            ExpressionKind::Binary(Operator::Range, bounds) => Ok(Pile { name, bounds: Some(*bounds) }),
            _ => Err(Error::input("a pile is confined to a range").at(&sizes.span).with_help("write `pass in 0..1`")),
        }
    }

    fn moves(&mut self) -> Result<Vec<Move<'a>>> {
        let opening = self.here();
        self.expect("{")?;
        let mut moves = Vec::new();
        loop {
            while self.eat(";") {}
            if self.eat("}") {
                return Ok(moves);
            }
            if self.peek().is_none() {
                return Err(Error::input("this brace is never closed")
                    .at(&opening)
                    .with_help("end the moves with `}`"));
            }
            moves.push(self.one_move()?);
            if self.peek().is_some() && !self.is_at(";") && !self.is_at("}") {
                return Err(self.expected("`;` or `}`").with_help(self.spelling().unwrap_or(self.advice_after_move())));
            }
        }
    }

    fn advice_after_move(&self) -> &'static str {
        match self.peek() {
            Some((_, ",")) => "put the piles of one option in brackets, as in `(x-1, y)`, and `;` between moves",
            Some((_, word)) if ["where", "when"].contains(&word) => "a condition follows `if`, as in `n/2 if n>0`",
            Some((_, "&" | "!")) => "the connectives are `and`, `or` and `not`",
            _ => "only `;` separates moves, and a product needs its `*`, as in `2*k`",
        }
    }

    fn one_move(&mut self) -> Result<Move<'a>> {
        let start = self.here();
        if self.is_at("for") || self.is_at("let") && !self.sees(":") {
            return Err(self.expected("an option").with_help("the option comes first, as in `n-k for k in 1..3`"));
        }
        let next_is = |text: &str| self.peek_at(1).is_some_and(|(_, next)| next.eq_ignore_ascii_case(text));
        let destination = if self.is_at("moves") && next_is("of") {
            self.moves_of()?
        } else if self.is_at("split") && next_is("(") {
            self.count_terms(1)?;
            self.expect("split")?;
            self.expect("(")?;
            Destination::Split(self.items(")")?, self.since(&start))
        } else {
            Destination::Position(self.expression()?)
        };
        Ok(Move { destination, clauses: self.clauses()?, text: self.text_since(&start) })
    }

    fn moves_of(&mut self) -> Result<Destination<'a>> {
        self.count_terms(1)?;
        self.expect("moves")?;
        self.expect("of")?;
        let game: Name = self.new_name("the name of a game").map_err(|error| error.with_help("`games` lists them"))?;
        let arguments = if self.eat("(") { self.items(")")? } else { Vec::new() };
        let span = self.since(&game.span);
        Ok(Destination::MovesOf(game, arguments, span))
    }
}
