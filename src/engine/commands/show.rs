//! `show`: the picture of a position.

use crate::base::error::{ErrorKind, Result};
use crate::engine::context::Context;
use crate::engine::plan::target::{Lookup, Part, Target};
use crate::formats::figure::Diagram;
use crate::game::theory::Known;
use crate::space::field::Field;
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
        Ok(known) => Some(format!("outcome {}", outcome(known))),
        Err(error) if matches!(error.kind(), ErrorKind::NotStored | ErrorKind::Limit) => None,
        Err(error) => return Err(error.clone()),
    };
    Ok(Diagram { verdict, ..diagram })
}
