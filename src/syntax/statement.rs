//! A command with what becomes of its result.

use super::ast::{Column, Name, SortKey, Sorting};
use super::command::Command;
use super::lexer::Kind;
use super::menu;
use super::parser::Parser;
use super::stage::{Stage, Stages};
use super::template::{Filling, Hole};
use crate::base::error::{Error, Result, Span};

/// A command with what becomes of its result.
#[derive(Clone, Debug)]
pub struct Statement<'a> {
    /// Whether only its plan is wanted.
    pub explain: bool,
    /// The command.
    pub command: Command<'a>,
    /// The order of its rows, if it is not their own.
    pub sorting: Option<Sorting<'a>>,
    /// The columns to give; none means all.
    pub select: Vec<Column<'a>>,
    /// What is then done to the rows.
    pub stages: Vec<Stage<'a>>,
    /// Where `|> plot` stands, if the rows are to be drawn.
    pub plot: Option<Span>,
    /// The title of a figure.
    pub title: Option<Name<'a>>,
    /// The names of its axes.
    pub labels: Option<[Name<'a>; 2]>,
    /// The first index of a b-file, and where the clause stands.
    pub index: Option<(i64, Span)>,
    /// The file to write.
    pub into: Option<Name<'a>>,
}

impl<'a> Statement<'a> {
    /// The command with no clauses.
    pub fn of(command: Command<'a>) -> Self {
        let (sorting, select, stages, plot, title, labels, index, into) = Default::default();
        Self { explain: false, command, sorting, select, stages, plot, title, labels, index, into }
    }

    /// For a command that takes a number of rows, that number if it was given.
    #[cfg(feature = "shell")]
    pub fn limit(&self) -> Option<Option<u64>> {
        let limit = match self.stages.last() {
            Some(Stage::Limit(limit)) => Some(Some(*limit)),
            Some(Stage::Order(sorting)) => sorting.limit.map(Some),
            Some(_) => None,
            None => self.sorting.as_ref().map(|sorting| sorting.limit).or(self.command.limit()),
        };
        limit.filter(|_| !self.explain)
    }
}

impl<'a> Parser<'a, '_> {
    pub(super) fn statement(&mut self) -> Result<Statement<'a>> {
        self.eat(".");
        let explain = self.eat("explain");
        let names_a_game =
            matches!(self.peek(), Some((Kind::Word, word)) if menu::find(word).is_none()) && self.sees(":");
        // A variable may have the name of a command.
        let is_command = self.peek().is_some_and(|(_, word)| self.is_variable(word) && menu::find(word).is_some());
        let command = if self.is_at("for") {
            Command::For(Box::new(self.family()?))
        } else if self.is_at_position() && !is_command || names_a_game {
            Command::Get(self.target()?)
        } else {
            self.named_command()?
        };

        let mut statement = Statement { explain, ..Statement::of(command) };
        loop {
            let start = self.here();
            let has_stages = !statement.stages.is_empty() || statement.plot.is_some();
            if !has_stages && statement.into.is_none() && self.is_at("|>") {
                Stages { stages: statement.stages, plot: statement.plot } = self.stages()?;
            } else if statement.title.is_none() && self.is_at_caption() && self.eat("title") {
                statement.title = Some(self.unquoted("a title in quotes")?);
            } else if statement.labels.is_none() && self.is_at_caption() && self.eat("labels") {
                let across = self.unquoted("a label in quotes")?;
                self.expect(",").map_err(|error| error.with_help("label both axes, as in `labels \"x\", \"y\"`"))?;
                statement.labels = Some([across, self.unquoted("a label in quotes")?]);
            } else if !has_stages && statement.select.is_empty() && self.eat("select") {
                statement.select = self.list(|parser| parser.column("a column"))?;
            } else if statement.index.is_none() && self.eat("index") {
                let sign = if self.eat("-") { -1 } else { 1 };
                statement.index = Some((sign * self.small::<i64>("the first index", "2^63 - 1")?, self.since(&start)));
            } else if statement.into.is_none() && self.eat("into") {
                statement.into = Some(self.path()?);
            } else if let Some(filter) = statement.command.paged_filter().filter(|_| !has_stages)
                && ["order", "skip", "limit"].iter().any(|word| self.is_at(word))
            {
                // As in SQL, these may follow the columns.
                self.filter_into(filter)?;
            } else if self.is_at("|>") {
                let help = "the stages come one after another, with `plot` and then `into` last";
                return Err(Error::input("no stage can stand here").at(&start).with_help(help));
            } else {
                statement.sorting = statement.command.paged_filter().and_then(|filter| filter.take_sorting());
                return Ok(statement);
            }
        }
    }

    fn named_command(&mut self) -> Result<Command<'a>> {
        let start = self.here();
        let is_escaped = self.peek().is_some_and(|(_, text)| text == "\\") && self.take(Kind::Invalid).is_some();
        let help = if self.is_at("|>") { "to go on with a command, end the line before with `|>`" } else { menu::LIST };
        let name = self.require(Kind::Word, "a command").map_err(|error| error.with_help(help))?;
        let with_usage = |error: Error| match menu::find(name.text) {
            Some(usage) if error.help().is_none() => {
                error.with_help(format!("write `{}`, such as `{}`", usage.form, usage.example))
            }
            _ => error,
        };
        if is_escaped && name.text == "q" {
            return Ok(Command::Quit);
        } else if let Some(command) = self.command(&name.text.to_ascii_lowercase()).map_err(with_usage)? {
            return Ok(command);
        }
        // Only the engine knows whether this is a game, whose name alone is a common slip.
        while self.peek().is_some_and(|(kind, _)| self.take(kind).is_some()) {}
        Ok(Command::Unknown { name, typed: self.text_since(&start) })
    }
}

impl<'a> Parser<'a, '_> {
    /// A name or an expression, perhaps with an alias. `what` is what a name would be.
    pub(super) fn column(&mut self, what: &str) -> Result<Column<'a>> {
        let (start, holes) = (self.here(), self.hole_count());
        let goes_on = match self.peek_at(1) {
            _ if self.starts_hole(0) || self.is_at("let") => true,
            Some((Kind::Symbol, symbol)) => symbol != "," && symbol != "|>",
            Some((_, word)) => ["xor", "in", "mod"].iter().any(|operator| word.eq_ignore_ascii_case(operator)),
            None => false,
        };
        let expression = match self.peek() {
            None => return Err(self.expected(what)),
            // A column may have the name of a keyword, as `order` has.
            Some((Kind::Word, _)) if !goes_on && !self.is_at("if") && !self.is_at("not") => {
                self.require(Kind::Word, what).map(|_| None)?
            }
            Some(_) => Some(self.expression()?),
        };
        let typed = Name { text: self.text_since(&start), span: self.since(&start) };
        let name =
            |parser: &mut Self| parser.take(Kind::Word).map_or_else(|| parser.unquoted("a name for the column"), Ok);
        let column = Column { expression, alias: self.eat("as").then(|| name(self)).transpose()?, typed };
        if column.alias.is_none() && self.hole_count() > holes {
            let end = column.typed.span.end;
            self.add_hole(Hole { span: end..end, filling: Filling::Alias(column.name()) });
        }
        Ok(column)
    }

    pub(super) fn sort_key(&mut self) -> Result<SortKey<'a>> {
        let column = self.column("something to sort by")?;
        Ok(SortKey { column, descending: !self.eat("asc") && self.eat("desc") })
    }

    pub(super) fn path(&mut self) -> Result<Name<'a>> {
        let name = self.unquoted("the name of a file")?;
        if name.text.is_empty() { Err(Error::input("the file's name is empty").at(&name.span)) } else { Ok(name) }
    }
}
