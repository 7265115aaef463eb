//! `for`: the same commands for each member of a family, as one table.
//!
//! [`members`] writes out each member's commands, [`member`] runs those of one, and a [`Sweep`] has that done on every core.
//! Here their rows are put together, in order.

mod member;
mod members;

use std::sync::Arc;

use crate::base::batch::Batch;
use crate::base::budget::Budget;
use crate::base::cell::Cell;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::listing::Index;
use crate::base::text::{counted, joined};
use crate::engine::context::Context;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::Rows;
use crate::engine::sweep::Sweep;
use crate::game::Game;
use crate::syntax::statement::Statement;
use crate::syntax::{self, template};
pub use member::Execute;
use member::{Remark, Running, Start};
use members::{Member, Members};

/// The notes and the findings of so many members are passed on. Those of the others are counted.
const MOST_REMARKS: u64 = 10;
/// The work that counting the members may take, for the sake of a progress bar.
const COUNTING_SECONDS: f64 = 0.1;

/// What a plan would do, as far as its family needs to know.
pub enum Foreseen {
    /// It gives rows, with these columns if they are known.
    Rows(Option<Vec<String>>),
    /// It chooses a game.
    Use(Game),
    /// Anything else.
    Other,
}

/// Plans a statement, and does nothing.
pub type Foresee = for<'a> fn(Setting<'a>, &'a Statement<'a>) -> Result<Foreseen>;

/// A family that has been checked.
pub struct Family {
    members: Arc<Members>,
    first: Member,
    /// The columns of each member's rows, if they can be known before one has run.
    own_columns: Option<Vec<String>>,
}

impl Family {
    /// Plans the commands of the first member, so that a mistake in them is found before any member runs.
    pub fn bind(setting: Setting, typed: &template::Family, foresee: Foresee) -> Result<Self> {
        let members = Arc::new(Members::bind(typed)?);
        let first = members.first(setting.context.control())?;
        let own_columns = foresee_columns(setting, &first, foresee).map_err(|error| members.blame(&first, error))?;
        Ok(Self { members, first, own_columns })
    }

    pub fn columns(&self) -> Option<Vec<String>> {
        self.own_columns.as_ref().map(|own| after_variables(&self.members.variables, own))
    }

    pub fn detail(&self) -> String {
        let tables = match self.members.differ_in_game {
            true => "each builds its tables in memory, and stores them only if they were costly",
            false => "they share the tables that they build",
        };
        format!("{}; {tables}", self.members.name(&self.first).replacen("for ", "the members from ", 1))
    }

    pub fn run(self, setting: Setting, execute: Execute) -> Result<Rows> {
        let context = setting.context;
        let start = Start::new(setting, self.members.clone(), execute);
        let total = self.members.count_within(&context.control().within(Budget::new(COUNTING_SECONDS))).unwrap_or(0);
        let mut sweep = Sweep::start(start, "going through the members", total, context.control())?;
        let current = sweep.next()?.ok_or_else(|| Error::input("the family has no member"))?;
        let own_columns = self.own_columns.unwrap_or_else(|| current.columns.to_vec());
        let columns = after_variables(&self.members.variables, &own_columns);
        let mut rows = Gathering {
            context: context.clone(),
            members: self.members,
            sweep,
            own_columns,
            current: None,
            batch: Batch::new(0),
            row: 0,
            with_notes: 0,
            with_findings: 0,
        };
        rows.begin(current)?;
        Ok(context.rows(columns, Box::new(move |batch| rows.push_row(batch))).indexed(Index::PerhapsConsecutive))
    }
}

fn foresee_columns(setting: Setting, member: &Member, foresee: Foresee) -> Result<Option<Vec<String>>> {
    let context =
        &setting.context.of_member(setting.context.catalog.clone(), setting.context.control().without_progress());
    let (mut game, mut columns, mut has_run) = (setting.game.clone(), None, false);
    for statement in syntax::parse(&member.commands)? {
        let statement = statement?;
        columns = None;
        match foresee(Setting { context, game: &game, into: None, ..setting }, &statement) {
            Ok(Foreseen::Use(chosen)) => game = chosen,
            Ok(Foreseen::Rows(own)) => (columns, has_run) = (own, true),
            Ok(Foreseen::Other) => {}
            // It may need what an earlier command is yet to store.
            Err(error) if has_run && (error.span().is_none() || error.kind() != ErrorKind::Input) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(columns)
}

/// A member's column that has the name of a variable gets a number after it.
fn after_variables(variables: &[String], own: &[String]) -> Vec<String> {
    let own = own.iter().map(|name| if variables.contains(name) { format!("{name}_2") } else { name.clone() });
    variables.iter().cloned().chain(own).collect()
}

/// The rows of one member after another.
struct Gathering {
    context: Context,
    members: Arc<Members>,
    sweep: Sweep<Running>,
    own_columns: Vec<String>,
    current: Option<Running>,
    /// Some rows of the current member, and the next of them to give.
    batch: Batch,
    row: usize,
    /// How many members have had notes, and how many findings.
    with_notes: u64,
    with_findings: u64,
}

impl Gathering {
    fn begin(&mut self, running: Running) -> Result<()> {
        if *running.columns != self.own_columns {
            let (own, first) = (joined(&*running.columns, ", "), joined(&self.own_columns, ", "));
            let error = Error::input(format!("its columns are {own}, but those of the first member are {first}"))
                .with_help("`select` the columns that all members have");
            return Err(self.members.blame(&running.member, error));
        }
        self.current = Some(running.for_caller(self.context.control()));
        Ok(())
    }

    fn push_row(&mut self, out: &mut Batch) -> Result<bool> {
        self.context.report.set_waiting(false);
        while self.row == self.batch.len() {
            match self.current.as_mut().map(Running::next_batch).transpose()?.flatten() {
                Some(batch) => (self.batch, self.row) = (batch, 0),
                None if self.go_on()? => {}
                None => return Ok(false),
            }
        }
        let Some(current) = &self.current else { return Ok(false) };
        for value in &current.member.values {
            out.push(value.parse().map_or(Cell::Text(value), Cell::Integer));
        }
        self.batch.row(self.row).cells().fold(out, Batch::push);
        self.row += 1;
        if self.row == self.batch.len() && current.is_over() {
            // No more rows may be asked for, and this one may be a finding.
            self.pass_on();
            self.context.report.set_waiting(!self.sweep.has_next_soon());
        }
        Ok(true)
    }

    /// Ends the current member, and starts on the next if there is one.
    fn go_on(&mut self) -> Result<bool> {
        self.pass_on();
        if let Some(next) = self.sweep.next()? {
            return self.begin(next).map(|()| true);
        }
        let more = |members: u64| {
            members.checked_sub(MOST_REMARKS).filter(|&more| more > 0).map(|more| counted(more, "more member"))
        };
        if let Some(members) = more(self.with_notes) {
            self.context.control().note(format!("the notes on {members} are left out"));
        }
        if let Some(members) = more(self.with_findings) {
            self.context.report.found(format!("there are findings in {members}"));
        }
        Ok(false)
    }

    /// Ends the current member, and passes on what it has said besides its rows.
    fn pass_on(&mut self) {
        let Some(done) = self.current.take() else { return };
        let (report, control) = (&self.context.report, self.context.control());
        let about = |text: &str| format!("{}: {text}", self.members.name(&done.member));
        done.report().sources().into_iter().for_each(|source| report.used(source));
        let remarks = done.remarks();
        self.with_notes += u64::from(!remarks.is_empty());
        for remark in remarks {
            match remark {
                Remark::Warning(text) => control.warn(about(&text)),
                Remark::Note(text) if self.with_notes <= MOST_REMARKS => control.note(about(&text)),
                Remark::Note(_) => {}
            }
        }
        if let Some(finding) = done.report().finding() {
            self.with_findings += 1;
            if self.with_findings <= MOST_REMARKS {
                report.found(about(&finding));
            }
        }
    }
}
