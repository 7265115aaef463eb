//! `info`: the rules of the game in use, and what is known.

use crate::base::error::Result;
use crate::base::nimber::Statistic;
use crate::base::text::joined;
use crate::engine::context::Context;
use crate::engine::rows::{Stream, stream};
use crate::game::{Game, defined};
use crate::select::board::field_names;

pub fn info(context: &Context, game: &Game) -> Result<Stream> {
    let [rules, known] = game.rules.about();
    let value = match game.statistic {
        Statistic::Grundy => "the Sprague-Grundy value; the mover loses at 0",
        Statistic::Misere => "the misère Grundy value, 1 where there is no move; the mover loses at 0",
        Statistic::Remoteness => "Smith's remoteness; the mover loses where it is even",
        Statistic::Outcome => "0 where the mover loses, and 1 elsewhere",
        Statistic::MisereOutcome => "0 where the mover loses in misère play, and 1 elsewhere",
    };
    let mut facts = vec![
        ("game", game.to_string()),
        ("table", game.table_name().into()),
        ("rules", rules),
        ("value", value.into()),
        ("known", known),
        ("fields", joined(field_names(&*game.space).into_iter().map(|(name, _)| name), " ")),
        ("level", game.space.level_field().to_string()),
    ];
    facts.extend(defined::text_of(&*game.rules).map(|text| ("definition", text)));
    if let Some((_, lenders)) = game.rules.recipe().and_then(|recipe| recipe.bundle.texts.split_last()) {
        facts.extend(lenders.iter().map(|(text, _)| ("borrows", text.clone())));
    }
    let extent = context.catalogue.table(game).extent()?;
    facts.extend(extent.level().map(|level| ("complete_to", level.to_string())));
    if let Some((start, length)) = extent.manifest.period {
        facts.extend([("preperiod", start.to_string()), ("period", length.to_string())]);
    }
    if let Some(theory) = &game.theory {
        for fact in theory.facts(context.control())? {
            context.report.used(theory.source());
            facts.push(fact);
        }
    }
    Ok(stream(facts, |(key, value), batch| {
        batch.text(key).text(&value);
    }))
}
