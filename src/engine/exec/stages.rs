//! The steps of a plan after its command and its own clauses, one for each `|>`.

use super::project::Projection;
use super::summarize::Summary;
use crate::base::batch::Batch;
use crate::base::cell::OwnedCell;
use crate::base::error::Result;
use crate::base::listing::Index;
use crate::engine::context::Context;
use crate::engine::result::rows::{Rows, limited};
use crate::select::columns::OfColumns;
use crate::syntax::stage as typed;

/// One step from rows to rows.
pub enum Stage<'a> {
    Filter(OfColumns),
    /// A `select`, or an `order by`.
    Project(Box<Projection<'a>>),
    Summarize(Summary),
    Limit(u64),
}

impl<'a> Stage<'a> {
    /// Checks each against the columns of the one before. `columns` ends as those of the last.
    pub fn bind_all(columns: &mut Vec<String>, stages: &'a [typed::Stage]) -> Result<Vec<Self>> {
        let bind = |typed: &'a typed::Stage| {
            let stage = match typed {
                typed::Stage::Where(condition) => Self::Filter(OfColumns::condition(columns, condition)?),
                typed::Stage::Select(select) => {
                    Self::Project(Projection::of_rows(columns.clone(), select, None)?.into())
                }
                typed::Stage::Order(sorting) => {
                    Self::Project(Projection::of_rows(columns.clone(), &[], Some(sorting))?.into())
                }
                typed::Stage::Summarize { aggregates, by } => Self::Summarize(Summary::bind(columns, aggregates, by)?),
                typed::Stage::Limit(most) => Self::Limit(*most),
            };
            match &stage {
                Self::Project(projection) => *columns = projection.shown(),
                Self::Summarize(summary) => *columns = summary.columns.clone(),
                Self::Filter(_) | Self::Limit(_) => {}
            }
            Ok(stage)
        };
        stages.iter().map(bind).collect()
    }

    /// The step in a word, for `explain`.
    pub fn action(&self) -> &'static str {
        match self {
            Self::Filter(_) => "filtering",
            Self::Project(projection) if projection.sort.is_some() => "sorting",
            Self::Project(_) => "selecting",
            Self::Summarize(_) => "summarizing",
            Self::Limit(_) => "limiting",
        }
    }

    pub fn apply(self, context: &Context, rows: Rows) -> Result<Rows> {
        let (columns, control) = (rows.columns().to_vec(), context.control().clone());
        let (mut before, index) = rows.into_shown();
        // Found positions stay the terms of a b-file for as long as their columns do.
        let kept = if matches!(index, Index::Found { .. }) { index } else { Index::PerhapsConsecutive };
        Ok(match self {
            Self::Filter(mut condition) => {
                let mut next = Batch::new(columns.len());
                let stream = move |batch: &mut Batch| loop {
                    next.clear();
                    control.check()?;
                    if !before(&mut next)? {
                        return Ok(false);
                    } else if condition.next(next.row(0), &control)? == OwnedCell::Integer(1) {
                        next.row(0).cells().fold(batch, Batch::push);
                        return Ok(true);
                    }
                };
                context.rows(columns, Box::new(stream)).indexed(kept)
            }
            Self::Project(projection) if projection.sort.is_some() => projection.apply(context, before, kept)?,
            Self::Project(projection) => projection.apply(context, before, Index::PerhapsConsecutive)?,
            Self::Summarize(summary) => {
                let names = summary.columns.clone();
                context.rows(names, summary.apply(before, columns.len(), &control)?).indexed(Index::PerhapsConsecutive)
            }
            Self::Limit(most) => context.rows(columns, limited(before, Some(most))).indexed(kept),
        })
    }
}
