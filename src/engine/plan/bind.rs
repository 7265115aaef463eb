//! Checking a statement whole, and planning it.

use super::node::{Gives, Node};
use super::query::Query;
use super::setting::Setting;
use super::target::{Lookup, note_arithmetic, row_columns};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::engine::catalog::games;
use crate::engine::commands::archives::export::Export;
use crate::engine::commands::archives::import::Import;
use crate::engine::commands::data::annotate::Annotate;
use crate::engine::commands::data::check::Check;
use crate::engine::commands::data::file::Data;
use crate::engine::commands::define::Define;
use crate::engine::commands::drop::Deletion;
use crate::engine::commands::family::{Family, Foreseen};
use crate::engine::commands::kernel::Kernel;
use crate::engine::commands::misere::{Heaps, SumCongruence};
use crate::engine::commands::period::PeriodOf;
use crate::engine::commands::plot::PlannedPlot;
use crate::engine::commands::positions::Moves;
use crate::engine::commands::proofs::automaton::StoredAutomaton;
use crate::engine::commands::proofs::certificate::Certificate;
use crate::engine::commands::proofs::congruent::PileCongruence;
use crate::engine::commands::proofs::formula::FindFormula;
use crate::engine::commands::proofs::learn::Learn;
use crate::engine::commands::proofs::prove::Prove;
use crate::engine::commands::summary::Count;
use crate::engine::commands::table::TwoWayTable;
use crate::engine::commands::{compute, define, edit, help, misere, play, plot, show, verify};
use crate::engine::exec::output::Output;
use crate::engine::exec::project::Projection;
use crate::engine::exec::stages::Stage;
use crate::engine::open::{open, path_of};
use crate::engine::script::Script;
use crate::formats::write::Format;
use crate::select::selection::Selection;
use crate::syntax::command::Command;
use crate::syntax::statement::Statement;

/// A statement that is ready to run. Its rows pass from the node through the steps to the output.
pub struct Plan<'a> {
    /// The work in a word or two, as a progress bar shows it.
    pub task: &'static str,
    pub node: Node<'a>,
    /// `None` if there are no rows, or until their columns are known.
    pub steps: Option<Steps<'a>>,
    pub output: Output<'a>,
}

/// What a statement does to the rows of its command.
pub struct Steps<'a> {
    /// The command's own `select` and `order by`.
    pub projection: Projection<'a>,
    pub stages: Vec<Stage<'a>>,
    /// The columns in the end.
    columns: Vec<String>,
}

impl<'a> Steps<'a> {
    /// For rows that are not positions.
    pub fn of_rows(columns: Vec<String>, statement: &'a Statement<'a>) -> Result<Self> {
        Self::after(Projection::of_rows(columns, &statement.select, statement.sorting.as_ref())?, statement)
    }

    fn after(projection: Projection<'a>, statement: &'a Statement<'a>) -> Result<Self> {
        let mut columns = projection.shown();
        let stages = Stage::bind_all(&mut columns, &statement.stages)?;
        statement.plot.iter().try_for_each(|span| plot::require_columns(&columns).map_err(|error| error.at(span)))?;
        Ok(Self { projection, stages, columns })
    }
}

impl<'a> Plan<'a> {
    /// If any part of the statement is refused, nothing has been done.
    pub fn bind(setting: Setting<'a>, statement: &'a Statement<'a>) -> Result<Self> {
        let node = node(setting, &statement.command)?;
        let (task, gives) = node.describe();
        let rewrites = if let Node::Annotate(annotate) = &node { annotate.rewrites.clone() } else { None };
        let output = Output::bind(setting, statement, &gives, rewrites)?;
        let steps = match (gives, statement.select.first()) {
            (Gives::Positions(game), _) => {
                let projection = Projection::of_positions(setting.context, row_columns(&game), game, statement)?;
                Some(Steps::after(projection, statement)?)
            }
            (Gives::Rows(columns), _) => Some(Steps::of_rows(columns, statement)?),
            (Gives::RowsOfData, _) => None,
            (_, Some(column)) => {
                return Err(Error::input("this command has no columns to select").at(&column.typed.span));
            }
            _ if !statement.stages.is_empty() || statement.plot.is_some() => {
                return Err(Error::input("this command gives no rows, so no stage can follow it"));
            }
            _ => None,
        };
        Ok(Self { task, node, steps, output })
    }
}

fn foresee<'a>(setting: Setting<'a>, statement: &'a Statement<'a>) -> Result<Foreseen> {
    let plan = Plan::bind(setting, statement)?;
    Ok(match plan.node {
        _ if statement.explain => Foreseen::Rows(None),
        Node::Use(game) => Foreseen::Use(game),
        Node::Message(_) => Foreseen::Other,
        _ => Foreseen::Rows(plan.steps.map(|steps| steps.columns)),
    })
}

fn node<'a>(setting: Setting<'a>, command: &'a Command<'a>) -> Result<Node<'a>> {
    let Setting { context, game, .. } = setting;
    if let Command::Get(target) | Command::Moves { target, .. } = command {
        note_arithmetic(context, game, target);
    }
    Ok(match command {
        Command::Get(target) => Node::Get(Lookup::of(setting, target)?),
        Command::Moves { target, winning, limit } => Node::Moves(Moves::bind(setting, target, *winning, *limit)?),
        Command::Show(target) => {
            let lookup = Lookup::of(setting, target)?;
            let diagram = show::diagram(&lookup.target)?;
            Node::Show(lookup, diagram)
        }
        Command::Play(start) => Node::Play(play::bind(setting, start.as_ref())?),
        Command::Range(filter) => Node::Range(Query::of_filter(setting, filter)?, filter),
        Command::Sample { size, seed, filter } => {
            filter.require_unpaged("sample")?;
            Node::Sample { query: Query::of_filter(setting, filter)?, size: *size, seed: *seed }
        }
        Command::Test { filter, claim } => {
            filter.require_unpaged("test")?;
            Node::Test(Query::plan(context, game, Selection::bind(game, filter)?.against(game, claim)?)?)
        }
        Command::Count { filter, by } => Node::Count(Count::bind(setting, filter, by)?),
        Command::Dist(filter) => Node::Count(Count::by_value(setting, filter)?),
        Command::Gf(filter) => Node::Gf(Query::of_filter(setting, filter)?, filter),
        Command::Table { filter, by } => Node::Table(TwoWayTable::bind(setting, filter, by)?),
        Command::Plot { filter, marks_losing } => Node::Plot(PlannedPlot::bind(setting, filter, *marks_losing)?),
        Command::Kernel(filter) => Node::Kernel(Kernel::bind(setting, filter)?),
        Command::Period(filter) => Node::Period(PeriodOf::bind(setting, filter)?),
        Command::Annotate { file, rows, keeps } => Node::Annotate(Annotate::bind(setting, file, rows, *keeps)?),
        Command::Check { file, rows } => Node::Check(Check::bind(setting, file, rows)?),
        Command::Identify { file, is_typed } => {
            Node::Identify(Data::bind_or_type(setting, file, *is_typed)?.kept_whole(setting)?)
        }
        Command::Define(definition) => Node::Define(Define::bind(setting, definition)?),
        Command::Undefine(name) => Node::Undefine(define::bind_undefine(setting, name)?),
        Command::Edit(name) => Node::Edit(edit::bind(setting, name)?),
        Command::For(family) => Node::For(Family::bind(setting, family, foresee)?),
        Command::Games => Node::Games,
        Command::Info => Node::Info,
        Command::Prove(assertion, effort) => Node::Prove(Prove::bind(setting, assertion, *effort)?),
        Command::Learn { of_values, filter, effort } => Node::Learn(Learn::bind(game, *of_values, filter, *effort)?),
        Command::Formula { of_values, filter, effort } => {
            Node::Formula(FindFormula::bind(game, *of_values, filter, *effort)?)
        }
        Command::Strategy => Node::Strategy,
        Command::Certificate { of_values, walnut } => {
            Node::Certificate(Box::new(Certificate::bind(setting, *of_values, walnut.as_ref())?))
        }
        Command::Congruent(sums, filter) if game.is_one_heap() => {
            Node::CongruentSums(SumCongruence::bind(game, sums, filter)?)
        }
        Command::Congruent(positions, filter) => {
            Node::CongruentPiles(PileCongruence::bind(setting, positions, filter)?)
        }
        Command::Automaton { of_values } => Node::Automaton(StoredAutomaton::bind(setting, *of_values)?),
        Command::Proofs => Node::Proofs,
        Command::Quotient(filter) => Node::Quotient(Heaps::bind(game, filter, "quotient")?, filter),
        Command::Presentation(filter) => {
            filter.require_unpaged("presentation")?;
            Node::Presentation(Heaps::bind(game, filter, "presentation")?)
        }
        Command::Genus(filter) => Node::Genus(
            Query::of_filter(Setting { game: &misere::heap_game(game, "genus")?, ..setting }, filter)?,
            filter,
        ),
        Command::Compute(filter) => Node::Compute(compute::bind(setting, filter)?),
        Command::ComputePosition(target) => Node::ComputePosition(compute::bind_position(setting, target)?),
        Command::Verify(filter) => Node::Verify(verify::bind(setting, filter)?),
        Command::Status => Node::Status,
        Command::Repair => Node::Repair,
        Command::Drop { game, with_proofs } => Node::Drop(Deletion::bind(context, game, *with_proofs)?),
        Command::Export { game, file } => Node::Export(Export::bind(setting, game.as_ref(), file)?),
        Command::Import(file) => Node::Import(Import::bind(context, file)?),
        Command::Use(None) => Node::Message(format!("{game}\n")),
        Command::Use(Some(term)) => Node::Use(games::resolve(context, term)?),
        Command::Format(None) => Node::Message(format!("{}\n", setting.format)),
        Command::Format(Some(name)) => Node::Format(Format::named(name)?),
        Command::Read(file) => {
            limits::NESTING.check(setting.scripts.len() + 1)?;
            let input = open(setting, file)?;
            Node::Read(Script::new(Some(input.name), path_of(file), input.bytes, false))
        }
        Command::Help(topic) => Node::Message(help::text_on(topic.as_ref())?),
        Command::Quit => Node::Quit,
        Command::Unknown { name, typed } => return Err(help::unknown(setting, name, typed)),
    })
}
