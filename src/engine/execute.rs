//! One statement from end to end: bind and plan it, check its clauses, and only then run it.

use super::answer::{Answer, Reply};
use super::bind::bind;
use super::delivery::Delivery;
use super::explain::explain;
use super::picture::Picture;
use super::plan::{Run, Setting, Work};
use super::shaping::Shaping;
use super::subject::row_columns;
use crate::base::error::{Error, Result};
use crate::syntax::statement::Statement;

/// Runs a statement, or with `explain` gives its plan. If any part of it is refused, nothing is done.
pub fn execute<'a>(setting: Setting<'a>, statement: &'a Statement<'a>) -> Result<Reply> {
    let plan = bind(setting, &statement.command)?;
    let delivery = Delivery::bind(setting, statement, &plan)?;
    let explained = statement.explain.then(|| explain(setting.context, &plan, setting.into)).transpose()?;
    let context = &setting.context.doing(plan.task);
    let shaping = |columns, game| Shaping::bind(columns, game, &statement.select, statement.sorting.as_ref());
    if let (Some(column), false) = (statement.select.first(), matches!(plan.work, Work::Positions(..) | Work::Rows(..)))
    {
        return Err(Error::input("this command has no columns to select").at(&column.typed.span));
    }

    // Each arm finishes its checks, and leaves the work to `run`.
    let game;
    let run: Run<Answer> = match plan.work {
        Work::Positions(of, index, run) => {
            game = of;
            let shaping = shaping(row_columns(&game), Some(&game))?;
            let lookups = shaping.lookups(context, &game)?;
            Box::new(|context| shaping.of_positions(context, run(context)?, lookups, index).map(Answer::Rows))
        }
        Work::Rows(columns, run) => {
            let known = columns.map(|columns| shaping(columns, None)).transpose()?;
            Box::new(|context| {
                let rows = run(context)?;
                let shaping = known.map_or_else(|| shaping(rows.columns().to_vec(), None), Ok)?;
                shaping.of_rows(context, rows).map(Answer::Rows)
            })
        }
        Work::Plot(run) | Work::Diagram(run) => {
            Box::new(|context| Ok(Answer::Picture(Picture { drawing: run(context)?, report: context.report.clone() })))
        }
        Work::Message(text) => Box::new(|_| Ok(Answer::Message(text))),
        Work::Document(run) => Box::new(|context| run(context).map(Answer::Message)),
        Work::Effect(run) if explained.is_none() => return run(context),
        Work::Effect(_) => Box::new(|_| Ok(Answer::Done)),
    };
    if let Some(steps) = explained {
        return Ok(Reply::Answer(Answer::Rows(steps)));
    }
    if statement.into.is_some() {
        setting.frontend.flush();
    }
    delivery.deliver(context, || run(context)).map(Reply::Answer)
}
