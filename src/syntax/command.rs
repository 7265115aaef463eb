//! The commands, and their grammar.

use super::ast::{Column, Expression, Filter, Name, Target};
use super::family::files::{self, FileCommand};
use super::family::heaps::{self, HeapCommand};
use super::family::proofs::{self, ProofCommand};
use super::family::rules::{self, RuleCommand};
use super::family::stored::{self, StoreCommand};
use super::lexer::Kind;
use super::parser::Parser;
use super::term::Term;
use crate::base::error::Result;
use crate::base::limits;

/// What to do. [`COMMANDS`](super::menu::COMMANDS) describes each.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Command<'a> {
    Get(Target<'a>),
    Moves { target: Target<'a>, winning: bool, limit: Option<u64> },
    Range(Filter<'a>),
    Sample { size: u64, seed: Option<u64>, filter: Filter<'a> },
    Count { filter: Filter<'a>, by: Vec<Column<'a>> },
    Dist(Filter<'a>),
    Gf(Filter<'a>),
    Kernel(Filter<'a>),
    Period(Filter<'a>),
    Test { filter: Filter<'a>, claim: Expression<'a> },
    Compute(Filter<'a>),
    ComputePosition(Target<'a>),
    Verify(Filter<'a>),
    Use(Option<Term<'a>>),
    Format(Option<Name<'a>>),
    Read(Name<'a>),
    Help(Option<Name<'a>>),
    Quit,
    Unknown { name: Name<'a>, typed: &'a str },
    Files(FileCommand<'a>),
    Rules(RuleCommand<'a>),
    Stored(StoreCommand<'a>),
    Proofs(ProofCommand<'a>),
    Heaps(HeapCommand<'a>),
}

impl<'a> Command<'a> {
    /// For a command that takes a number of rows, that number if it was given.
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

    /// Whether it reads a file, draws, or steers a session.
    pub fn needs_a_session(&self) -> bool {
        match self {
            Self::Use(_) | Self::Format(_) | Self::Read(_) | Self::Help(_) | Self::Quit => true,
            Self::Files(command) => command.needs_a_session(),
            Self::Stored(command) => command.needs_a_session(),
            _ => false,
        }
    }

    /// Whether it depends on the game in use.
    pub fn runs_in_a_game(&self) -> bool {
        match self {
            Self::Get(target) | Self::Moves { target, .. } | Self::ComputePosition(target) => {
                target.iter().any(|(game, _)| game.is_none())
            }
            Self::Use(game) => game.is_none(),
            Self::Rules(command) => matches!(command, RuleCommand::Info),
            Self::Format(_) | Self::Read(_) | Self::Help(_) | Self::Quit | Self::Unknown { .. } => false,
            Self::Stored(_) | Self::Proofs(ProofCommand::List) | Self::Files(FileCommand::Identify { .. }) => false,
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
            "count" => {
                let (filter, by) = self.filter_around("by", |parser| parser.list(|parser| parser.column("a field")))?;
                Command::Count { filter, by: by.unwrap_or_default() }
            }
            "dist" => Command::Dist(self.filter()?),
            "gf" => Command::Gf(self.filter()?),
            "kernel" => Command::Kernel(self.filter()?),
            "period" => Command::Period(self.filter()?),
            "test" => {
                let filter = self.filter()?;
                self.expect("that")?;
                Command::Test { filter, claim: self.expression()? }
            }
            "compute" if self.is_at_no_filter() => Command::ComputePosition(self.target()?),
            "compute" => Command::Compute(self.filter()?),
            "verify" => Command::Verify(self.filter()?),
            "use" => Command::Use((self.peek().is_some() && !self.is_at("into")).then(|| self.term()).transpose()?),
            "format" => Command::Format(self.take(Kind::Word)),
            "read" => Command::Read(self.path()?),
            "help" => Command::Help(self.take(Kind::Word)),
            "quit" | "exit" => Command::Quit,
            _ => return self.command_of_family(name),
        }))
    }

    /// Whether a position stands here that cannot be read as a filter, as `n=9` and `coins<=5` can.
    fn is_at_no_filter(&self) -> bool {
        let compares = ["=", "<=", "<", ">=", ">", "!="].into_iter().any(|symbol| self.sees(symbol));
        self.sees(":") || self.is_at_position() && !(compares && matches!(self.peek(), Some((Kind::Word, _))))
    }

    fn command_of_family(&mut self, name: &str) -> Result<Option<Command<'a>>> {
        if let Some(command) = files::parse(self, name)? {
            return Ok(Some(Command::Files(command)));
        }
        if let Some(command) = rules::parse(self, name)? {
            return Ok(Some(Command::Rules(command)));
        }
        if let Some(command) = stored::parse(self, name)? {
            return Ok(Some(Command::Stored(command)));
        }
        if let Some(command) = proofs::parse(self, name)? {
            return Ok(Some(Command::Proofs(command)));
        }
        Ok(heaps::parse(self, name)?.map(Command::Heaps))
    }

    fn find(&mut self) -> Result<Command<'a>> {
        if matches!(self.peek(), Some((Kind::Word, _)) | None) {
            return Err(self.expected("a value"));
        }
        let value = self.condition(Name { text: "value", span: self.here() })?;
        let mut filter = Filter { conditions: vec![value], ..Filter::default() };
        self.filter_into(&mut filter)?;
        Ok(Command::Range(filter))
    }
}
