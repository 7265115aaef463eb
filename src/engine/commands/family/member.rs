//! Running the commands of one member.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use super::members::{Member, Members};
use crate::base::batch::Batch;
use crate::base::control::{Control, Observer};
use crate::base::error::{Error, Result};
use crate::base::report::Report;
use crate::base::threads::locked;
use crate::engine::context::Context;
use crate::engine::frontend::Unattended;
use crate::engine::plan::setting::Setting;
use crate::engine::result::answer::{Answer, Reply};
use crate::engine::result::rows::Rows;
use crate::engine::sweep;
use crate::formats::write::Format;
use crate::game::Game;
use crate::syntax;
use crate::syntax::statement::Statement;

/// The one executor, which a family's own plan is run by too.
pub type Execute = for<'a> fn(Setting<'a>, &'a Statement<'a>) -> Result<Reply>;

/// A member makes so many batches of so many rows before its turn comes, and any others as they are read.
const BATCHES_AHEAD: usize = 2;
const BATCH_ROWS: usize = 256;

/// What every member starts from.
pub struct Start {
    context: Context,
    game: Game,
    members: Arc<Members>,
    execute: Execute,
}

/// What a member has said besides its rows.
pub enum Remark {
    Note(String),
    Warning(String),
}

/// Holds a member's remarks until its turn, so that they come in order.
struct Listener {
    remarks: Mutex<Vec<Remark>>,
    sweep: Control,
    /// The caller's observer, once the member goes on in the caller's thread. No other thread may need to ask it.
    caller: OnceLock<Control>,
}

impl Observer for Listener {
    fn note(&self, message: &str) {
        locked(&self.remarks).push(Remark::Note(message.into()));
    }

    fn warning(&self, message: &str) {
        locked(&self.remarks).push(Remark::Warning(message.into()));
    }

    fn is_cancelled(&self) -> bool {
        [&self.sweep].into_iter().chain(self.caller.get()).any(|control| control.check().is_err())
    }
}

/// A member whose last command is giving its rows.
pub struct Running {
    pub member: Member,
    pub columns: Arc<[String]>,
    ahead: VecDeque<Batch>,
    /// The rows after those, and what they are made in. Its tables go with that.
    rest: Option<(Rows, Context)>,
    report: Arc<Report>,
    listener: Arc<Listener>,
    members: Arc<Members>,
}

impl sweep::Members for Start {
    type Member = Member;
    type Result = Running;

    fn each(&self, control: &Control, visit: &mut dyn FnMut(Member) -> bool) -> Result<()> {
        self.members.each(control, visit)
    }

    fn run(&self, member: Member, sweep: &Control) -> Result<Running> {
        let listener = Arc::new(Listener { remarks: Mutex::default(), sweep: sweep.clone(), caller: OnceLock::new() });
        let (control, catalog) = (Control::new(listener.clone()), &self.context.catalog);
        let catalog = if self.members.differ_in_game { Arc::new(catalog.passing(&control)) } else { catalog.clone() };
        let context = self.context.of_member(catalog, control);
        let rows = self.last_rows(&context, &member).map_err(|error| self.members.blame(&member, error))?;
        let mut running = Running {
            member,
            columns: rows.columns().into(),
            ahead: VecDeque::new(),
            report: context.report.clone(),
            rest: Some((rows, context)),
            listener,
            members: self.members.clone(),
        };
        while running.ahead.len() < BATCHES_AHEAD
            && let Some(batch) = running.make_batch()?
        {
            running.ahead.push_back(batch);
        }
        Ok(running)
    }
}

impl Start {
    pub fn new(setting: Setting, members: Arc<Members>, execute: Execute) -> Self {
        Self { context: setting.context.clone(), game: setting.game.clone(), members, execute }
    }

    fn last_rows(&self, context: &Context, member: &Member) -> Result<Rows> {
        let (mut game, mut last) = (self.game.clone(), None::<Rows>);
        for statement in syntax::parse(&member.commands)? {
            // An earlier command may yet fail, or find something.
            if let Some(mut unseen) = last.take() {
                while unseen.next_batch(BATCH_ROWS)?.is_some() {}
            }
            let setting = Setting {
                context,
                game: &game,
                format: Format::Table,
                frontend: &Unattended,
                into: None,
                scripts: &[],
            };
            match (self.execute)(setting, &statement?)? {
                Reply::Use(chosen) => game = chosen,
                Reply::Answer(Answer::Rows(rows)) => last = Some(rows),
                _ => {}
            }
        }
        last.ok_or_else(|| Error::input("the last command of a family must give rows"))
    }
}

impl Running {
    /// Hands it to the thread that reads the family's rows.
    pub fn for_caller(self, control: &Control) -> Self {
        self.listener.caller.get_or_init(|| control.clone());
        self
    }

    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        self.ahead.pop_front().map_or_else(|| self.make_batch(), |batch| Ok(Some(batch)))
    }

    fn make_batch(&mut self) -> Result<Option<Batch>> {
        let Some((rows, context)) = &mut self.rest else { return Ok(None) };
        let batch = rows.next_batch(BATCH_ROWS).map_err(|error| self.members.blame(&self.member, error))?;
        if batch.is_none() {
            if context.catalog.is_passing && context.is_worth_storing() {
                context.catalog.store_added().map_err(|error| self.members.blame(&self.member, error))?;
            }
            self.rest = None;
        }
        Ok(batch)
    }

    /// Whether it is known to have no more batches.
    pub fn is_over(&self) -> bool {
        self.ahead.is_empty() && self.rest.is_none()
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Takes what it has said so far.
    pub fn remarks(&self) -> Vec<Remark> {
        std::mem::take(&mut locked(&self.listener.remarks))
    }
}
