//! The query language, from text to a syntax tree with spans. Nothing here touches a table.
//!
//! ```text
//! script    = [statement] {(";" | newline) [statement]}
//! statement = ["."] ["explain"] (command | target | family) ["select" column {"," column}] {"|>" stage}
//!             ["title" TEXT] ["labels" TEXT "," TEXT] ["index" N] ["into" FILE]
//! family    = "for" name "in" expression {clause} "{" script "}"
//! column    = expression ["as" name]
//! target    = [game ":"] position {"+" [game ":"] position}
//! position  = ["coins" | "partition" | "n" "="] (numbers | "(" numbers ")" | "[" numbers "]") | graph
//! game      = name ["(" term {"," term} ")"]      term = game | ["-"] number | "[" [term {"," term}] "]"
//! filter    = {["and"] (field [comparison] N [".." N] | "like" PATTERN | "where" expression
//!             | "classes" | "start" | "stored" | "order" "total" | "order" "by" column ["desc"] {"," ...} | "skip" N | "limit" N)}
//! ```
//!
//! [`menu`] gives the form of each command, [`expression`] the operators, and [`definition`] the rules of a game.

pub mod ast;
pub mod command;
pub mod data_file;
pub mod definition;
pub mod expression;
mod family;
mod filter;
pub mod graph;
mod holes;
pub mod keywords;
pub mod lexer;
pub mod menu;
mod parser;
mod position;
pub mod proof;
pub mod stage;
pub mod statement;
pub mod template;
pub mod term;
pub mod tree;

use crate::base::error::Result;
use ast::TypedTarget;
use lexer::{Kind, Token};
use parser::Parser;
use statement::Statement;
use term::Term;
use tree::Definition;

/// The statements of a text. One that does not parse leaves the others as they are.
pub fn parse(text: &str) -> Result<impl Iterator<Item = Result<Statement<'_>>>> {
    Ok(parse_located(text)?.map(|(_, statement)| statement))
}

/// The number of the line that holds a byte of the text, from 1.
pub fn line_of(text: &str, byte: usize) -> u64 {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..byte.min(text.len())]).count() as u64
}

/// The statements of a text, each with the byte at which it starts.
pub fn parse_located(text: &str) -> Result<impl Iterator<Item = (usize, Result<Statement<'_>>)>> {
    let mut tokens = lexer::tokens(text)?;
    tokens.retain(|token| token.kind != Kind::Comment);
    let mut next = 0;
    Ok(std::iter::from_fn(move || {
        let ends = |token: &Token| token.kind == Kind::Separator;
        let start = next + tokens[next..].iter().position(|token| !ends(token))?;
        next = tokens[start..].iter().position(ends).map_or(tokens.len(), |length| start + length);
        Some((tokens[start].span().start, Parser::new(text, &tokens[start..next]).whole(Parser::statement)))
    }))
}

/// A text that holds a position, or a sum of them, and nothing else.
pub fn parse_target(text: &str) -> Result<TypedTarget<'_>> {
    Parser::new(text, &lexer::tokens(text)?).whole(Parser::target)
}

/// The position in a line that says `get POSITION` and no more, with or without the `get`.
#[cfg(feature = "shell")]
pub fn parse_get(line: &str) -> Option<crate::space::notation::Notation<'_>> {
    let tokens = lexer::tokens(line).ok()?;
    let mut parser = Parser::new(line, &tokens);
    parser.eat("get");
    parser.is_at_position().then(|| parser.notation().ok())?.filter(|_| parser.peek().is_none())
}

/// A text that holds a graph, and nothing else.
pub fn parse_graph(text: &str) -> Result<graph::GraphTerm<'_>> {
    Parser::new(text, &lexer::tokens(text)?).whole(Parser::graph)
}

/// A text that holds the name of a game, and nothing else.
pub fn parse_term(text: &str) -> Result<Term<'_>> {
    Parser::new(text, &lexer::tokens(text)?).whole(Parser::term)
}

/// A text that holds an expression, and nothing else.
pub fn parse_expression(text: &str) -> Result<tree::Expression<'_>> {
    Parser::new(text, &lexer::tokens(text)?).whole(Parser::expression)
}

/// A stored text that holds one `define` command, and nothing else but comments.
pub fn parse_definition(text: &str) -> Result<Definition<'_>> {
    definition_in(text, true)
}

/// The same for the text of a built-in game. Its parameters were within the limit on terms, but it may spell them out at length.
pub fn parse_built_in(text: &str) -> Result<Definition<'_>> {
    definition_in(text, false)
}

fn definition_in(text: &str, limits_terms: bool) -> Result<Definition<'_>> {
    let mut tokens = lexer::tokens(text)?;
    tokens.retain(|token| !matches!(token.kind, Kind::Comment | Kind::Separator));
    let mut parser = Parser::of_stored(text, &tokens);
    parser.limits_terms = limits_terms;
    parser.whole(|parser| parser.expect("define").and_then(|()| parser.definition()))
}
