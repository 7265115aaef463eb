//! The stages that follow a command, each after `|>`.

use num_bigint::BigUint;

use super::ast::{Column, Expression, Sorting};
use super::keywords::STAGE_WORDS;
use super::lexer::Kind;
use super::parser::Parser;
use crate::base::error::{Error, Result, Span};
use crate::base::text::{joined, quoted, suggestion};

/// What is done to the rows of a command, or of the stage before.
#[derive(Clone, Debug)]
pub enum Stage<'a> {
    /// Keeps the rows that meet a condition.
    Where(Expression<'a>),
    /// Keeps and computes columns.
    Select(Vec<Column<'a>>),
    /// One row for each group, or for all rows.
    Summarize {
        /// What is worked out for each group.
        aggregates: Vec<Column<'a>>,
        /// What the rows of a group share.
        by: Vec<Column<'a>>,
    },
    /// `order by`, with the `limit` that follows it, so that only those rows are held.
    Order(Sorting<'a>),
    /// Keeps the first rows.
    Limit(u64),
}

/// The stages of a statement.
#[derive(Default)]
pub struct Stages<'a> {
    /// Those that give rows.
    pub stages: Vec<Stage<'a>>,
    /// Where the `plot` stands that ends them, if one does.
    pub plot: Option<Span>,
}

impl<'a> Parser<'a, '_> {
    pub(super) fn stages(&mut self) -> Result<Stages<'a>> {
        let mut found = Stages::default();
        while found.plot.is_none() && self.eat("|>") {
            self.count_terms(1)?;
            self.over_columns(|parser| parser.stage_into(&mut found))?;
        }
        Ok(found)
    }

    fn stage_into(&mut self, Stages { stages, plot }: &mut Stages<'a>) -> Result<()> {
        let known = format!("the stages are {}", joined(STAGE_WORDS, ", "));
        let word = self.require(Kind::Word, "a stage").map_err(|error| error.with_help(&known))?;
        let columns = |parser: &mut Self| parser.list(|parser| parser.column("a column"));
        match word.text.to_ascii_lowercase().as_str() {
            "where" => stages.push(Stage::Where(self.expression()?)),
            "select" => stages.push(Stage::Select(columns(self)?)),
            "summarize" | "summarise" => {
                let aggregates = if self.is_at("by") { Vec::new() } else { columns(self)? };
                let by = self.eat("by").then(|| columns(self)).transpose()?.unwrap_or_default();
                stages.push(Stage::Summarize { aggregates, by });
            }
            "order" => {
                self.expect("by")?;
                stages.push(Stage::Order(Sorting {
                    keys: self.list(Self::sort_key)?,
                    skip: BigUint::ZERO,
                    limit: None,
                }));
            }
            "limit" => match (self.limit()?, stages.last_mut()) {
                (most, Some(Stage::Order(Sorting { limit: limit @ None, .. }))) => *limit = Some(most),
                (most, _) => stages.push(Stage::Limit(most)),
            },
            "plot" => {
                if self.peek().is_some() && !self.is_at("into") && !self.is_at("|>") && !self.is_at_caption() {
                    stages.push(Stage::Select(columns(self)?));
                }
                *plot = Some(word.span);
            }
            _ => {
                let help = suggestion(word.text, STAGE_WORDS, &known);
                return Err(Error::input(format!("unknown stage {}", quoted(word.text)))
                    .at(&word.span)
                    .with_help(help));
            }
        }
        Ok(())
    }
}
