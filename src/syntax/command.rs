//! The commands, and their grammar.

use super::ast::{Column, Expression, Filter, Name, TypedTarget};
use super::data_file::{DataFile, file_and_rows, file_or_terms};
use super::lexer::Kind;
use super::parser::Parser;
use super::proof::{self, Assertion, Effort};
use super::template::Family;
use super::term::Term;
use super::tree::Definition;
use crate::base::error::Result;
use crate::base::limits;
use crate::space::notation::Notation;

/// What to do. [`COMMANDS`](super::menu::COMMANDS) describes each.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Command<'a> {
    Get(TypedTarget<'a>),
    Moves { target: TypedTarget<'a>, winning: bool, limit: Option<u64> },
    Range(Filter<'a>),
    Sample { size: u64, seed: Option<u64>, filter: Filter<'a> },
    Count { filter: Filter<'a>, by: Vec<Column<'a>> },
    Dist(Filter<'a>),
    Gf(Filter<'a>),
    Kernel(Filter<'a>),
    Period(Filter<'a>),
    Test { filter: Filter<'a>, claim: Expression<'a> },
    Show(TypedTarget<'a>),
    Play(Option<TypedTarget<'a>>),
    Table { filter: Filter<'a>, by: Vec<Column<'a>> },
    Plot { filter: Filter<'a>, marks_losing: bool },
    Annotate { file: DataFile<'a>, rows: Filter<'a>, keeps: bool },
    Check { file: DataFile<'a>, rows: Filter<'a> },
    Identify { file: DataFile<'a>, is_typed: bool },
    Define(Box<Definition<'a>>),
    Undefine(Name<'a>),
    Edit(Name<'a>),
    For(Box<Family<'a>>),
    Games,
    Info,
    Prove(Assertion<'a>, Effort),
    Learn { of_values: bool, filter: Filter<'a>, effort: Effort },
    Formula { of_values: bool, filter: Filter<'a>, effort: Effort },
    Strategy,
    Certificate { of_values: bool, walnut: Option<Name<'a>> },
    Congruent([Notation<'a>; 2], Filter<'a>),
    Automaton { of_values: bool },
    Proofs,
    Quotient(Filter<'a>),
    Presentation(Filter<'a>),
    Genus(Filter<'a>),
    Compute(Filter<'a>),
    ComputePosition(TypedTarget<'a>),
    Verify(Filter<'a>),
    Status,
    Repair,
    Drop { game: Term<'a>, with_proofs: bool },
    Export { game: Option<Term<'a>>, file: Name<'a> },
    Import(Name<'a>),
    Use(Option<Term<'a>>),
    Format(Option<Name<'a>>),
    Read(Name<'a>),
    Help(Option<Name<'a>>),
    Quit,
    Unknown { name: Name<'a>, typed: &'a str },
}

impl<'a> Command<'a> {
    /// For a command that takes a number of rows, that number if it was given.
    #[cfg(feature = "shell")]
    pub fn limit(&self) -> Option<Option<u64>> {
        match self {
            Self::Moves { limit, .. } => Some(*limit),
            Self::Sample { size, .. } => Some(Some(*size)),
            Self::Range(filter)
            | Self::Count { filter, .. }
            | Self::Dist(filter)
            | Self::Gf(filter)
            | Self::Kernel(filter) => Some(filter.limit),
            _ => None,
        }
    }

    /// Whether it reads or writes a file outside the database, draws, or steers a session.
    pub fn needs_a_session(&self) -> bool {
        let steers =
            matches!(self, Self::Use(_) | Self::Format(_) | Self::Read(_) | Self::Edit(_) | Self::Help(_) | Self::Quit);
        let has_file = matches!(
            self,
            Self::Annotate { .. } | Self::Check { .. } | Self::Identify { .. } | Self::Export { .. } | Self::Import(_)
        );
        steers || has_file || matches!(self, Self::Show(_) | Self::Plot { .. } | Self::Play(_))
    }

    /// Whether it depends on the game in use.
    pub fn runs_in_a_game(&self) -> bool {
        match self {
            Self::Get(target) | Self::Moves { target, .. } | Self::ComputePosition(target) => {
                target.iter().any(|(game, _)| game.is_none())
            }
            Self::Use(game) => game.is_none(),
            Self::Define(_)
            | Self::Undefine(_)
            | Self::Edit(_)
            | Self::Games
            | Self::Proofs
            | Self::Identify { .. } => false,
            Self::Format(_) | Self::Read(_) | Self::Help(_) | Self::Quit | Self::Unknown { .. } => false,
            Self::Status | Self::Repair | Self::Drop { .. } | Self::Export { .. } | Self::Import(_) => false,
            _ => true,
        }
    }

    /// The filter of a command whose rows may be sorted and paged.
    pub(super) fn paged_filter(&mut self) -> Option<&mut Filter<'a>> {
        match self {
            Self::Range(filter)
            | Self::Count { filter, .. }
            | Self::Dist(filter)
            | Self::Gf(filter)
            | Self::Kernel(filter) => Some(filter),
            _ => None,
        }
    }
}

impl<'a> Parser<'a, '_> {
    /// The rest of the command `name`, which is in lower case, if there is such a command.
    pub(super) fn command(&mut self, name: &str) -> Result<Option<Command<'a>>> {
        Ok(Some(match name {
            "get" => Command::Get(self.target()?),
            "moves" | "best" => {
                let target = self.target()?;
                let limit = self.eat("limit").then(|| self.limit()).transpose()?;
                Command::Moves { target, winning: name == "best", limit }
            }
            "range" => Command::Range(self.filter()?),
            "find" => self.find()?,
            "sample" => {
                let size = self.digits("the number of rows")?.bounded(limits::SAMPLE)?;
                let (filter, seed) = self.filter_around("seed", |parser| parser.small("a seed", "2^64 - 1"))?;
                Command::Sample { size, seed, filter }
            }
            "count" => self.filter_by().map(|(filter, by)| Command::Count { filter, by })?,
            "dist" => Command::Dist(self.filter()?),
            "gf" => Command::Gf(self.filter()?),
            "kernel" => Command::Kernel(self.filter()?),
            "period" => Command::Period(self.filter()?),
            "test" => {
                let filter = self.filter()?;
                self.expect("that")?;
                Command::Test { filter, claim: self.expression()? }
            }
            "show" => Command::Show(self.target()?),
            "play" => Command::Play(self.peek().map(|_| self.target()).transpose()?),
            "table" => self.filter_by().map(|(filter, by)| Command::Table { filter, by })?,
            "plot" => self.plot()?,
            "annotate" => {
                file_and_rows(self, true).map(|(file, rows, keeps)| Command::Annotate { file, rows, keeps })?
            }
            "check" => file_and_rows(self, false).map(|(file, rows, _)| Command::Check { file, rows })?,
            "identify" => file_or_terms(self).map(|(file, is_typed)| Command::Identify { file, is_typed })?,
            "define" => Command::Define(Box::new(self.definition()?)),
            "undefine" => Command::Undefine(self.require(Kind::Word, "the name of a game")?),
            "edit" => Command::Edit(self.require(Kind::Word, "the name of a game")?),
            "games" => Command::Games,
            "info" => Command::Info,
            "prove" => Command::Prove(proof::assertion(self)?, proof::effort(self)?),
            "learn" => Command::Learn {
                of_values: proof::eat_value(self),
                filter: proof::bound(self, "learn")?,
                effort: proof::effort(self)?,
            },
            "formula" => Command::Formula {
                of_values: proof::eat_value(self),
                filter: proof::bound(self, "formula")?,
                effort: proof::effort(self)?,
            },
            "strategy" => Command::Strategy,
            "certificate" => Command::Certificate {
                of_values: proof::eat_value(self),
                walnut: self.eat("walnut").then(|| self.expect("into").and_then(|_| self.path())).transpose()?,
            },
            "congruent" => {
                let first = proof::position(self)?;
                self.expect("and")?;
                Command::Congruent([first, proof::position(self)?], self.filter()?)
            }
            "automaton" => Command::Automaton { of_values: proof::eat_value(self) },
            "proofs" => Command::Proofs,
            "quotient" => Command::Quotient(self.filter()?),
            "presentation" => Command::Presentation(self.filter()?),
            "genus" => Command::Genus(self.filter()?),
            "compute" if self.is_at_no_filter() => Command::ComputePosition(self.target()?),
            "compute" => Command::Compute(self.filter()?),
            "verify" => Command::Verify(self.filter()?),
            "status" => Command::Status,
            "repair" => Command::Repair,
            "drop" => {
                let game = self.term()?;
                Command::Drop {
                    game,
                    with_proofs: self.eat("with").then(|| self.expect("proofs")).transpose()?.is_some(),
                }
            }
            "export" => self.export()?,
            "import" => Command::Import(self.path()?),
            "use" => Command::Use((self.peek().is_some() && !self.is_at("into")).then(|| self.term()).transpose()?),
            "format" => Command::Format(self.take(Kind::Word)),
            "read" => Command::Read(self.path()?),
            "help" => Command::Help(self.take(Kind::Word)),
            "quit" | "exit" => Command::Quit,
            _ => return Ok(None),
        }))
    }

    /// Whether a position stands here that cannot be read as a filter, as `n=9` and `coins<=5` can.
    fn is_at_no_filter(&self) -> bool {
        let compares = ["=", "<=", "<", ">=", ">", "!="].into_iter().any(|symbol| self.sees(symbol));
        self.sees(":")
            || self.is_at_graph()
            || self.is_at_position() && !(compares && matches!(self.peek(), Some((Kind::Word, _))))
    }

    fn filter_by(&mut self) -> Result<(Filter<'a>, Vec<Column<'a>>)> {
        let (filter, by) = self.filter_around("by", |parser| parser.list(|parser| parser.column("a field")))?;
        Ok((filter, by.unwrap_or_default()))
    }

    fn plot(&mut self) -> Result<Command<'a>> {
        let mut filter = Filter::default();
        self.filter_before(&["mark"], &mut filter)?;
        let marks_losing = self.eat("mark");
        if marks_losing {
            self.filter_into(&mut filter)?;
        }
        Ok(Command::Plot { filter, marks_losing })
    }

    fn export(&mut self) -> Result<Command<'a>> {
        if self.is_at("into") {
            return Err(self.expected("a game, or `all`"));
        }
        let game = if self.eat("all") { None } else { Some(self.term()?) };
        self.expect("into")?;
        Ok(Command::Export { game, file: self.path()? })
    }

    fn find(&mut self) -> Result<Command<'a>> {
        if matches!(self.peek(), Some((Kind::Word, _)) | None) && !self.starts_hole(0) {
            return Err(self.expected("a value"));
        }
        let value = self.condition(Name { text: "value", span: self.here() })?;
        let mut filter = Filter { conditions: vec![value], ..Filter::default() };
        self.filter_into(&mut filter)?;
        Ok(Command::Range(filter))
    }
}
