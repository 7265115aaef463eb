//! `show`: the picture of a position.

use crate::base::error::{ErrorKind, Result};
use crate::base::text::joined;
use crate::engine::context::Context;
use crate::engine::exec::loopy_moves;
use crate::engine::exec::moves::{Goal, options};
use crate::engine::plan::target::{Lookup, Part, Target};
use crate::engine::values::resolver::Values;
use crate::formats::figure::Diagram;
use crate::game::theory::Known;
use crate::space::field::Field;
use crate::space::position::Position;
use crate::space::sketch::Sketch;

/// The sketch of a part, with the names that a definition gave to its piles.
fn sketch(Part { game, position }: &Part) -> Result<Sketch> {
    let mut sketch = game.space.sketch(position)?;
    for (name, field) in game.space.declared_fields() {
        if let (Sketch::Piles(piles), Field::Pile(place)) = (&mut sketch, field) {
            piles[place].0 = name;
        }
    }
    Ok(sketch)
}

/// The picture of a position, with no verdict on it.
pub fn diagram(target: &Target) -> Result<Diagram> {
    let name = |part: &Part| matches!(target, Target::Sum(_)).then(|| part.game.to_string());
    let parts = target.parts().iter().map(|part| Ok((name(part), sketch(part)?)));
    Ok(Diagram { parts: parts.collect::<Result<_>>()?, verdict: None })
}

/// The picture with the position's value. It stands even where no table or theorem reaches the position.
pub fn show(context: &Context, lookup: &Lookup, diagram: Diagram) -> Result<Diagram> {
    let outcome = |known: &Known| known.outcome(lookup.target.statistic()).letter();
    let verdict = match &lookup.evaluate(context) {
        Ok(known @ Known::Value(value)) => Some(format!("value {value}, outcome {}", outcome(known))),
        Ok(known @ Known::Infinite(exits)) => {
            Some(format!("exits [{}], outcome {}", joined(exits, ","), outcome(known)))
        }
        Ok(known) => Some(format!("outcome {}", outcome(known))),
        Err(error) if matches!(error.kind(), ErrorKind::NotStored | ErrorKind::Limit) => None,
        Err(error) => return Err(error.clone()),
    };
    let mut diagram = Diagram { verdict, ..diagram };
    if let (Target::Single(part), [(_, Sketch::Graph(sketch))], Some(verdict)) =
        (&lookup.target, &mut diagram.parts[..], &mut diagram.verdict)
        && let Some(option) = winning_move(context, part)?
    {
        *verdict += &format!("\nmoving to {} wins", part.game.space.write_parts(&option));
        sketch.after_move =
            option.first().filter(|_| option.len() == 1).and_then(Position::graph).map(|after| after.graph.clone());
    }
    Ok(diagram)
}

/// The first winning move, if there is one and the budget finds it.
fn winning_move(context: &Context, part: &Part) -> Result<Option<Vec<Position>>> {
    if part.game.is_loopy() {
        return Ok(loopy_moves::judged(context, std::slice::from_ref(part))?
            .into_iter()
            .find(|step| step.wins)
            .map(|step| step.to));
    }
    let values = Values::around(context, &part.game, &part.position)?;
    match options(context, part, values, Goal::Losing, Some(1)).and_then(|mut options| options.next().transpose()) {
        Err(error) if matches!(error.kind(), ErrorKind::NotStored | ErrorKind::Limit) => Ok(None),
        option => Ok(option?.map(|(option, _)| option)),
    }
}
