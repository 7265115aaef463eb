//! The moves from a position, or a sum, that has a loopy part. Only those count as winning that also bring the end nearer.

use super::moves::{Goal, options};
use crate::base::error::Result;
use crate::base::nimber::Outcome;
use crate::base::threads::locked;
use crate::engine::context::Context;
use crate::engine::plan::target::Part;
use crate::engine::values::resolver::Values;
use crate::game::theory::Known;
use crate::solve::loopy::search::Distance;
use crate::space::position::Position;

/// The distance of an option whose value is not known.
const ANY: Distance = [0, 1 << 100];

/// One move.
pub struct LoopyMove {
    /// The place of the part that it is made in, and what it leaves of that.
    pub part: usize,
    pub to: Vec<Position>,
    /// What is then known of the whole.
    pub known: Known,
    pub outcome: Outcome,
    /// Whether it is shown to win in the end.
    pub wins: bool,
}

/// Every move from some parts side by side, with none marked as winning.
pub fn all(context: &Context, parts: &[Part]) -> Result<Vec<LoopyMove>> {
    let (mut values, mut each, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    for Part { game, position } in parts {
        let mut own = Values::around(context, game, position)?;
        each.push(own.summand(position)?);
        values.push(own);
    }
    for (place, (part, values)) in parts.iter().zip(values).enumerate() {
        let rest = [&each[..place], &each[place + 1..]].concat().into_iter().reduce(Known::plus);
        for option in options(context, part, values, Goal::All, None)? {
            let (to, own) = option?;
            let known = rest.iter().cloned().fold(own, Known::plus);
            moves.push(LoopyMove { part: place, to, outcome: known.outcome(part.game.statistic), known, wins: false });
        }
    }
    Ok(moves)
}

/// The same, with those marked that win: the moves to a P-position that leave least to do, and any in a part that must end.
pub fn judged(context: &Context, parts: &[Part]) -> Result<Vec<LoopyMove>> {
    let mut moves = all(context, parts)?;
    if moves.iter().all(|step| step.outcome != Outcome::P) {
        return Ok(moves);
    }
    let distance = |Part { game, position }: &Part, positions: &[Position]| {
        let Some(source) = context.loopy_source(game)? else { return Ok([0; 2]) };
        let mut source = locked(&source);
        match parts.len() > 1 || source.is_sum(std::slice::from_ref(position)) {
            true => source.counter(context, positions).map(|counter| counter.unwrap_or(ANY)),
            false => source.remoteness(context, positions),
        }
    };
    let before =
        parts.iter().map(|part| distance(part, std::slice::from_ref(&part.position))).collect::<Result<Vec<_>>>()?;
    let mut rivals = Vec::new();
    for (place, step) in
        moves.iter().enumerate().filter(|(_, step)| matches!(step.outcome, Outcome::P | Outcome::Unknown))
    {
        rivals.push((place, step.part, distance(&parts[step.part], &step.to)?));
    }
    for &(place, part, [_, most]) in &rivals {
        let is_no_further = |&(other, other_part, [least, _]): &(usize, usize, Distance)| match other_part == part {
            true => other == place || most <= least,
            false => most - before[part][0] <= least - before[other_part][1],
        };
        let must_end = !parts[part].game.is_loopy();
        moves[place].wins = moves[place].outcome == Outcome::P && (must_end || rivals.iter().all(is_no_further));
    }
    Ok(moves)
}

/// Reports what a list of the winning moves may lack.
pub fn report_doubts(context: &Context, moves: &[LoopyMove]) {
    let has = |outcome: Outcome| moves.iter().any(|step| step.outcome == outcome);
    if moves.iter().any(|step| step.wins) {
        return;
    }
    if has(Outcome::P) {
        let advice = "a larger `--budget` may show one, or for a single position the table of its `remoteness`";
        context.report.found(format!("the mover wins, but no move is shown to bring the end nearer; {advice}"));
    } else if has(Outcome::Unknown) {
        context.report.found("some options are undecided, so a winning move may have been missed".into());
    }
}
