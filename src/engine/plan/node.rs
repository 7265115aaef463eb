//! A command that has been checked whole and planned, as plain data.

use std::sync::Arc;

use super::query::Query;
use super::target::Lookup;
use crate::engine::commands::archives::export::Export;
use crate::engine::commands::archives::import::Import;
use crate::engine::commands::data::annotate::Annotate;
use crate::engine::commands::data::check::Check;
use crate::engine::commands::data::file::Data;
use crate::engine::commands::define::Define;
use crate::engine::commands::drop::Deletion;
use crate::engine::commands::family::Family;
use crate::engine::commands::kernel::Kernel;
use crate::engine::commands::misere::{Heaps, SumCongruence};
use crate::engine::commands::period::PeriodOf;
use crate::engine::commands::plot::PlannedPlot;
use crate::engine::commands::positions::Moves;
use crate::engine::commands::proofs::automaton::StoredAutomaton;
use crate::engine::commands::proofs::certificate::{Certificate, Checker};
use crate::engine::commands::proofs::congruent::PileCongruence;
use crate::engine::commands::proofs::formula::{self, FindFormula};
use crate::engine::commands::proofs::learn::Learn;
use crate::engine::commands::proofs::prove::Prove;
use crate::engine::commands::proofs::strategy;
use crate::engine::commands::summary::Count;
use crate::engine::commands::table::TwoWayTable;
use crate::engine::commands::{identify, period, positions, summary};
use crate::engine::script::Script;
use crate::engine::values::access::AccessPath;
use crate::formats::figure::Diagram;
use crate::formats::write::Format;
use crate::game::Game;
use crate::game::defined::Definition;
use crate::syntax::ast::Filter;

/// What a command does, and all that it reads. [`Node::describe`] says what each gives.
pub enum Node<'a> {
    Get(Lookup),
    Moves(Moves),
    Show(Lookup, Diagram),
    Play(Lookup),
    Range(Query, &'a Filter<'a>),
    Sample { query: Query, size: u64, seed: Option<u64> },
    Test(Query),
    Count(Count<'a>),
    Gf(Query, &'a Filter<'a>),
    Table(TwoWayTable),
    Plot(PlannedPlot<'a>),
    Kernel(Kernel<'a>),
    Period(PeriodOf),
    Annotate(Annotate),
    Check(Check),
    Identify(Data),
    Define(Define),
    Undefine(String),
    Edit(Arc<Definition>),
    For(Family),
    Games,
    Info,
    Prove(Prove<'a>),
    Learn(Learn),
    Formula(FindFormula),
    Strategy,
    Certificate(Box<Certificate<'a>>),
    CongruentPiles(PileCongruence),
    CongruentSums(SumCongruence),
    Automaton(StoredAutomaton),
    Proofs,
    Quotient(Heaps, &'a Filter<'a>),
    Presentation(Heaps),
    Genus(Query, &'a Filter<'a>),
    Compute(AccessPath),
    ComputePosition(Lookup),
    Verify(Option<AccessPath>),
    Status,
    Repair,
    Drop(Deletion),
    Export(Export<'a>),
    Import(Import),
    Message(String),
    Use(Game),
    Format(Format),
    Read(Script),
    Quit,
}

/// What a command gives, which decides the clauses that it takes.
pub enum Gives {
    /// Rows of positions in a game, whose fields the clauses may use.
    Positions(Game),
    /// Other rows, with these columns.
    Rows(Vec<String>),
    /// Rows whose columns depend on the data.
    RowsOfData,
    Plot,
    Diagram,
    /// Text for a person.
    Message,
    /// Text in the format that the name of the file after `into` asks for.
    Document,
    /// A change, and no result.
    Nothing,
}

/// Values that a command reads.
pub enum Input<'p> {
    /// Those of the rows of a filter.
    Rows(&'p Query),
    /// Those up to a level.
    Values(&'p AccessPath),
    /// Those of positions that turn up only while it runs.
    OnDemand(Game),
}

fn rows(columns: &[&str]) -> Gives {
    Gives::Rows(columns.iter().map(|&column| column.into()).collect())
}

impl Node<'_> {
    /// The work in a word or two, as a progress bar shows it, and what it gives.
    pub fn describe(&self) -> (&'static str, Gives) {
        let positions = |query: &Query| Gives::Positions(query.game.clone());
        match self {
            Self::Get(lookup) => ("looking up", Gives::Rows(positions::columns(&lookup.target))),
            Self::Moves(moves) => ("trying moves", rows(&moves.columns())),
            Self::Show(..) => ("drawing", Gives::Diagram),
            Self::Play(_) => ("playing", Gives::Nothing),
            Self::Range(query, _) => ("listing", positions(query)),
            Self::Sample { query, .. } => ("sampling", positions(query)),
            Self::Test(query) => ("testing", positions(query)),
            Self::Count(count) => ("counting", Gives::Rows(count.columns())),
            Self::Gf(query, filter) => ("counting", rows(&[&summary::level(query, filter).to_string(), "polynomial"])),
            Self::Table(_) => ("tabulating", Gives::RowsOfData),
            Self::Plot(_) => ("plotting", Gives::Plot),
            Self::Kernel(_) => ("searching", rows(&["n", "x", "y"])),
            Self::Period(_) => ("looking for a period", rows(&period::COLUMNS)),
            Self::Annotate(_) => ("annotating", Gives::RowsOfData),
            Self::Check(_) => ("checking", rows(&["position", "given", "value"])),
            Self::Identify(_) => ("identifying", rows(&identify::COLUMNS)),
            Self::Define(_) => ("defining", Gives::Nothing),
            Self::Undefine(_) => ("forgetting", Gives::Nothing),
            Self::Edit(_) => ("editing", Gives::Nothing),
            Self::For(family) => ("going through the members", family.columns().map_or(Gives::RowsOfData, Gives::Rows)),
            Self::Games => ("listing", rows(&["game", "description", "example"])),
            Self::Info => ("describing", rows(&["key", "value"])),
            Self::Prove(_) => ("proving", rows(&["status", "base", "states", "counterexample"])),
            Self::Learn(_) => ("learning", rows(&["status", "base", "states", "learned_from"])),
            Self::Formula(_) => ("looking for a formula", rows(&formula::COLUMNS)),
            Self::Strategy => ("looking for a strategy", rows(&strategy::COLUMNS)),
            Self::Certificate(certificate) if matches!(certificate.checker, Checker::Walnut(_)) => {
                ("writing", Gives::Nothing)
            }
            Self::Certificate(_) => ("writing", Gives::Document),
            Self::CongruentPiles(_) => ("comparing", rows(&["congruent", "witness"])),
            Self::CongruentSums(_) => ("extending the quotient", rows(&["congruent", "witness"])),
            Self::Automaton(automaton) if automaton.file.is_some() => ("writing", Gives::Document),
            Self::Automaton(_) => ("listing", rows(&["state", "digits", "next", "accepts"])),
            Self::Proofs => ("reading", rows(&["game", "claim", "base", "states"])),
            Self::Quotient(..) => ("extending the quotient", rows(&["heap", "element", "order", "p_size"])),
            Self::Presentation(_) => ("extending the quotient", rows(&["key", "value"])),
            Self::Genus(..) => ("searching", rows(&["heap", "genus"])),
            Self::Compute(_) => ("computing", rows(&["computed", "reused"])),
            Self::ComputePosition(lookup) => ("computing", Gives::Rows(positions::columns(&lookup.target))),
            Self::Verify(_) => ("verifying", rows(&["checked", "wrong"])),
            Self::Status => ("checking", rows(&["game", "complete_to", "values", "bytes"])),
            Self::Repair => ("repairing", rows(&["game", "kept", "rebuilt"])),
            Self::Drop(_) => ("deleting", Gives::Nothing),
            Self::Export(_) => ("exporting", Gives::Nothing),
            Self::Import(_) => ("importing", rows(&["game", "complete_to", "values"])),
            Self::Message(_) => ("answering", Gives::Message),
            Self::Use(_) => ("choosing a game", Gives::Nothing),
            Self::Format(_) => ("choosing a format", Gives::Nothing),
            Self::Read(_) => ("reading commands", Gives::Nothing),
            Self::Quit => ("leaving", Gives::Nothing),
        }
    }

    /// The values that it reads, when `game` is in use.
    pub fn inputs(&self, game: &Game) -> Vec<Input<'_>> {
        let on_demand = |game: &Game| Input::OnDemand(game.clone());
        match self {
            Self::Get(lookup) | Self::Show(lookup, _) | Self::Play(lookup) | Self::Moves(Moves { lookup, .. }) => {
                lookup.access_paths.iter().map(Input::Values).collect()
            }
            Self::ComputePosition(lookup) => {
                let short = lookup.access_paths.iter().filter(|path| !path.reaches());
                lookup.access_paths.iter().map(Input::Values).chain(short.map(|path| on_demand(&path.game))).collect()
            }
            Self::Range(query, _)
            | Self::Sample { query, .. }
            | Self::Test(query)
            | Self::Gf(query, _)
            | Self::Genus(query, _)
            | Self::Plot(PlannedPlot { query, .. })
            | Self::Period(PeriodOf::Row(query, _)) => vec![Input::Rows(query)],
            Self::Count(Count { query, lookups, .. }) | Self::Table(TwoWayTable { query, lookups, .. }) => {
                [Input::Rows(query)].into_iter().chain(lookups.games().map(on_demand)).collect()
            }
            Self::Compute(path) | Self::Verify(Some(path)) => vec![Input::Values(path)],
            Self::Annotate(Annotate { in_order, .. }) | Self::Check(Check { in_order, .. }) => {
                // A genus needs the value in normal play too.
                let games = [game.clone(), game.in_normal_play()].into_iter().take(1 + usize::from(game.is_one_heap()));
                games.map(Input::OnDemand).chain(in_order.lookups.games().map(on_demand)).collect()
            }
            Self::Period(_) | Self::Learn(_) => vec![on_demand(game)],
            Self::Formula(_) | Self::Strategy | Self::Certificate(_) => {
                [game.clone()].into_iter().chain(game.outcomes()).map(Input::OnDemand).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Anything else that `explain` should say.
    pub fn detail(&self) -> Option<String> {
        Some(match self {
            Self::Kernel(_) => "by formula, with no table".into(),
            Self::Period(period) => period.detail()?,
            Self::Annotate(_) | Self::Check(_) => "a sum in the file may name other games".into(),
            Self::Define(define) => format!("the definition of {}", define.definition.usage()),
            Self::Undefine(name) => format!("the definition of {name}"),
            Self::Edit(definition) => format!("the definition of {}", definition.usage()),
            Self::For(family) => family.detail(),
            Self::Prove(_) => "decides it with automata, for numbers of every size".into(),
            Self::Learn(_) => "guesses an automaton from ever larger tables, until one is proved".into(),
            Self::Formula(_) => "guesses from ever larger tables, until a guess is proved".into(),
            Self::Strategy => "guesses moves from ever larger tables, until they are proved".into(),
            Self::CongruentPiles(_) => "from the stored proof, for every sum".into(),
            Self::CongruentSums(SumCongruence { heaps, .. }) | Self::Quotient(heaps, _) | Self::Presentation(heaps) => {
                heaps.detail()
            }
            Self::ComputePosition(_) => {
                "with no budget: a search goes on until it ends, or until the table would have been quicker".into()
            }
            Self::Verify(_) => "solves it again by the rules alone".into(),
            Self::Drop(deletion) => deletion.detail(),
            Self::Export(export) => export.detail(),
            Self::Import(import) => import.detail.clone(),
            Self::Read(script) => script.name.clone()?,
            _ => return None,
        })
    }
}
