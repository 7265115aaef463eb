//! `explain`: a plan as rows, from its inputs to its output.

use super::bind::Plan;
use super::node::Input;
use super::setting::Setting;
use crate::base::batch::Batch;
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::text::{bytes, counted, joined};
use crate::engine::context::Context;
use crate::engine::exec::scan::is_searched;
use crate::engine::exec::stages::Stage;
use crate::engine::result::rows::{Rows, stream};
use crate::engine::values::access::{AccessPath, Purpose, Way, not_stored};
use crate::engine::values::theories;
use crate::game::Game;

#[derive(Default, PartialEq)]
struct Line {
    action: &'static str,
    game: Option<String>,
    detail: Option<String>,
    estimate: Option<String>,
}

impl Line {
    fn of(action: &'static str, game: &Game, detail: impl Into<String>, estimate: Option<String>) -> Self {
        Self { action, game: Some(game.to_string()), detail: Some(detail.into()), estimate }
    }
}

/// The steps of a plan.
pub fn explain(Setting { context, game, into, .. }: Setting, plan: &Plan) -> Result<Rows> {
    let (mut lines, mut on_demand, mut volume) = (Vec::new(), Vec::new(), None);
    for input in plan.node.inputs(game) {
        let (path, is_for_rows) = match input {
            Input::Rows(query) => {
                volume = query.volume(context)?;
                on_demand.extend(query.lookups.games().cloned());
                (&query.access_path, !is_searched(&query.game, &query.selection))
            }
            Input::Values(path) => (path, false),
            Input::OnDemand(game) => {
                on_demand.push(game);
                continue;
            }
        };
        lines.extend(lines_of(context, path, is_for_rows)?);
        on_demand.extend(single_heap(&path.game));
    }
    on_demand.extend(plan.steps.iter().flat_map(|steps| steps.projection.games()).cloned());
    for game in on_demand.into_iter().flat_map(|game| [single_heap(&game), Some(game)]).flatten() {
        let line = Line::of("building", &game, "the table, as far as turns out to be needed", None);
        if !lines.contains(&line) {
            lines.push(line);
        }
    }

    let estimate = volume.map(|volume| match volume {
        ..1e15 => format!("at most about {}", counted(volume.ceil(), "position")),
        _ => format!("at most about {volume:.0e} positions"),
    });
    lines.push(Line { action: plan.task, detail: plan.node.detail(), estimate, ..Line::default() });
    if let Some(steps) = &plan.steps {
        let actions = steps.projection.sort.iter().map(|_| "sorting").chain(steps.stages.iter().map(Stage::action));
        lines.extend(actions.map(|action| Line { action, ..Line::default() }));
    }
    lines.extend(into.map(|file| Line { action: "writing", detail: Some(file.text.into()), ..Line::default() }));
    let fill = |line: Line, batch: &mut Batch| {
        batch.text(line.action);
        for text in [line.game, line.detail, line.estimate] {
            batch.push(text.as_deref().map_or(Cell::Empty, Cell::Text));
        }
    };
    Ok(context.rows(["step", "game", "detail", "estimate"], stream(lines, fill)))
}

/// The game whose values are added up for this one's, if there is one.
fn single_heap(game: &Game) -> Option<Game> {
    game.single_heap().filter(|_| game.statistic.is_additive())
}

fn lines_of(context: &Context, path: &AccessPath, is_for_rows: bool) -> Result<Vec<Line>> {
    let AccessPath { game, level, stored, way, .. } = path;
    let (field, at_most) = (game.space.level_field(), |seconds: f64| Some(format!("at most {seconds:.1} s")));
    let searching =
        |seconds| Line::of("searching", game, "no table: the positions that play can reach", at_most(seconds));
    let building = |level: &u64| -> Result<Option<Line>> {
        Ok(path.job()?.map(|job| {
            let (values, (seconds, memory)) =
                (counted(job.size() - stored, "value"), job.estimate(*stored, path.purpose == Purpose::Compute));
            let (memory, disk) = (bytes(memory), bytes(job.disk_bytes(*stored)));
            let estimate = format!("{values}, {seconds:.1} s, {memory} of memory, {disk} on disk");
            Line::of("building", game, format!("the table to {field} {level}, by {}", job.method()), Some(estimate))
        }))
    };
    let sources: Vec<_> = theories::of(context, game)?.iter().map(|theory| theory.source()).collect();
    Ok(vec![match way {
        Way::Build(level) => return Ok(building(level)?.into_iter().collect()),
        Way::SearchOrBuild(level, seconds) => {
            let otherwise = building(level)?.map(|line| Line { action: "or else building", ..line });
            return Ok([searching(*seconds)].into_iter().chain(otherwise).collect());
        }
        Way::Stored => Line::of("reading", game, format!("the stored table to {field} {level}"), None),
        Way::Formula => Line::of("deducing", game, "by the formula, which is quicker than the stored table", None),
        Way::SeekPeriod => Line::of(
            "building",
            game,
            "the table, until it reaches or a period is proved",
            at_most(context.budget.share()),
        ),
        Way::PastTable | Way::Unreadable(_) if !sources.is_empty() => {
            Line::of("deducing", game, format!("no table: by {}, where that covers it", joined(sources, " or ")), None)
        }
        Way::Unreadable(error) => Line::of("refusing", game, error.to_string(), None),
        Way::PastTable if is_for_rows => Line::of("refusing", game, not_stored(game, *level).to_string(), None),
        Way::PastTable => searching(context.budget.share()),
    }])
}
