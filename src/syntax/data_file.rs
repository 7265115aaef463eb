//! A file of positions or values that a command names, with the clauses that say how to read it.

use super::ast::{Filter, Name};
use super::lexer::Kind;
use super::parser::Parser;
use crate::base::error::Result;

/// A file of positions or values, with what the user says of it.
#[derive(Clone, Debug)]
pub struct DataFile<'a> {
    /// Its name.
    pub name: Name<'a>,
    /// The word after `as`.
    pub shape: Option<Name<'a>>,
    /// The names or numbers after `columns`.
    pub columns: Vec<Name<'a>>,
}

/// A column of a file: its name, in quotes if need be, or its number.
fn column<'a>(parser: &mut Parser<'a, '_>) -> Result<Name<'a>> {
    if parser.peek().is_some_and(|(kind, _)| kind == Kind::Path) {
        return parser.path();
    }
    parser.take(Kind::Digits).map_or_else(|| parser.require(Kind::Word, "the name or number of a column"), Ok)
}

/// Takes `as SHAPE` or `columns A,B`, if one stands here.
fn file_clause<'a>(parser: &mut Parser<'a, '_>, file: &mut DataFile<'a>) -> Result<bool> {
    if file.shape.is_none() && parser.eat("as") {
        file.shape = Some(parser.require(Kind::Word, "a shape, such as `grid` or `rows`")?);
    } else if file.columns.is_empty() && parser.eat("columns") {
        file.columns = parser.list(column)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// A file, its clauses and a filter, and whether `keep` is among those where it `may_keep`.
pub(super) fn file_and_rows<'a>(
    parser: &mut Parser<'a, '_>,
    may_keep: bool,
) -> Result<(DataFile<'a>, Filter<'a>, bool)> {
    let mut file = DataFile { name: parser.path()?, shape: None, columns: Vec::new() };
    let (mut rows, mut keeps) = (Filter::default(), false);
    loop {
        parser.filter_before(&["as", "columns", "keep"], &mut rows)?;
        if may_keep && !keeps && parser.eat("keep") {
            keeps = true;
        } else if !file_clause(parser, &mut file)? {
            return Ok((file, rows, keeps));
        }
    }
}

/// A file with its clauses, or terms in its place, and whether it is surely those.
pub(super) fn file_or_terms<'a>(parser: &mut Parser<'a, '_>) -> Result<(DataFile<'a>, bool)> {
    let start = parser.here();
    let mut file = DataFile { name: parser.path()?, shape: None, columns: Vec::new() };
    // The first of some typed terms was taken for a name. The file readers make sense of them all.
    let mut is_typed = false;
    while [Kind::Digits, Kind::Decimal, Kind::Symbol, Kind::Invalid].into_iter().any(|kind| parser.take(kind).is_some())
    {
        is_typed = true;
    }
    if is_typed {
        file.name = Name { text: parser.text_since(&start), span: parser.since(&start) };
    }
    while file_clause(parser, &mut file)? {}
    Ok((file, is_typed))
}
