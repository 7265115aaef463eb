//! The positions of a file in the game in use, with what the file says of each.

use num_bigint::BigInt;

use super::endless::Endless;
use crate::base::error::{Error, Result};
use crate::base::text::{counted, quoted};
use crate::engine::context::Context;
use crate::engine::plan::target::{Part, Target, is_word_as_partition, write_partition};
use crate::engine::values::lookups::Lookups;
use crate::engine::values::resolver::Values;
use crate::formats::read::{Claim, Entry, Pile, Place, Positions, Reader};
use crate::game::Game;
use crate::select::matches::value_field;
use crate::select::selection::Selection;
use crate::space::field::Field;
use crate::space::notation::Style;
use crate::space::position::Position;
use crate::syntax;

/// One row of a file.
pub struct Row {
    pub target: Target,
    /// Whether it is a word that the file writes as a partition.
    pub is_partition: bool,
    pub claim: Claim,
    /// The name and text of each other cell, if those were asked for.
    pub others: Vec<(String, String)>,
}

impl Row {
    /// The partition that the row's word stands for.
    pub fn partition(&self) -> Option<String> {
        let Target::Single(part) = &self.target else { return None };
        write_partition(&part.position)
    }

    /// The position, in the kind of notation that the file has.
    pub fn position(&self) -> String {
        self.is_partition.then(|| self.partition()).flatten().unwrap_or_else(|| self.target.to_string())
    }
}

/// How a file writes the positions of a game, of which a filter may fix some piles.
pub fn positions(game: &Game, selection: &Selection) -> Positions {
    let declared = game.space.declared_fields();
    let pile = |place: usize| {
        let range = selection.range(Field::Pile(place));
        let is_its_field = |field: &Field| [Field::Pile(place), Field::Ascending(place)].contains(field);
        let name = declared.iter().find(|(_, field)| is_its_field(field)).map(|(name, _)| name.clone());
        Pile { name, least: range.low, is_fixed: range.low == range.high }
    };
    match game.space.style() {
        Style::Word => Positions::Words,
        Style::Heaps => Positions::Heaps,
        Style::Piles(count) => Positions::Piles((0..count).map(pile).collect()),
        Style::Counts => Positions::Lists,
        Style::Partition => Positions::Partitions,
        Style::Graph => Positions::Graphs,
    }
}

/// The one value that a filter allows, if it allows no other.
pub fn fixed_value(selection: &Selection) -> Option<u64> {
    Some(selection.range(Field::Value)).filter(|values| values.low == values.high).map(|values| values.low)
}

pub struct Claims {
    pub reader: Reader,
    pub context: Context,
    game: Game,
    /// The positions that a file of bare values is about, and how many of them were taken.
    in_order: Endless,
    taken: u64,
    /// The first of those that had a value.
    pub first_in_order: Option<String>,
    /// What the filter lets through of the positions that the file names, and how many it has not.
    scope: Option<Scope>,
    pub left_out: u64,
    /// The value that the filter fixes, which a position is claimed to have if the file gives it none.
    listed_value: Option<u64>,
    /// The positions that were given so.
    pub listed: Vec<Position>,
}

impl Claims {
    pub fn new(context: &Context, game: &Game, reader: Reader, in_order: Endless) -> Self {
        let (context, game, listed_value) = (context.clone(), game.clone(), fixed_value(in_order.selection()));
        Self {
            reader,
            context,
            game,
            in_order,
            taken: 0,
            first_in_order: None,
            scope: None,
            left_out: 0,
            listed_value,
            listed: Vec::new(),
        }
    }

    pub fn selection(&self) -> &Selection {
        self.in_order.selection()
    }

    /// Passes over the rows whose positions the filter does not match.
    pub fn filtered(self) -> Self {
        Self { scope: Scope::of(&self.in_order), ..self }
    }

    /// The next row. A distribution is an error if `needs_values`, and is otherwise passed over.
    pub fn next(&mut self, needs_values: bool) -> Result<Option<Row>> {
        loop {
            match self.reader.read()? {
                None => {
                    if self.left_out > 0 {
                        let rows = counted(self.left_out, "row");
                        self.context.control().note(format!("{}: the filter leaves out {rows}", self.reader.name()));
                    }
                    return Ok(None);
                }
                Some(Entry::Distribution(_)) if !needs_values => {}
                Some(Entry::Distribution(_)) => {
                    return Err(self.reader.locate(Error::input("a distribution does not say which value is whose")));
                }
                Some(Entry::Row { place, mut claim, others }) => {
                    let is_in_order = matches!(place, Place::Next | Place::Nth(_));
                    let (target, is_partition) = self.target(place).map_err(|error| self.reader.locate(error))?;
                    if let Some(value) = self.listed_value.filter(|_| needs_values && claim.is_empty()) {
                        claim.value = Some(value.into());
                        self.listed.extend(target.parts().iter().map(|part| part.position.clone()));
                    }
                    let admits = |scope: &Scope| scope.admits(&self.context, &target, claim.value.as_ref());
                    let is_admitted = self.scope.as_ref().filter(|_| !is_in_order).map_or(Ok(true), admits);
                    if is_admitted.map_err(|error| self.reader.locate(error))? {
                        return Ok(Some(Row { target, is_partition, claim, others }));
                    }
                    self.left_out += 1;
                }
            }
        }
    }

    /// The position with so many before it in row order, which is none of those taken.
    fn nth(&mut self, place: u64) -> Result<String> {
        let mut position = None;
        while self.taken <= place {
            position = self.in_order.next_position()?;
            self.taken += 1;
            if position.is_none() {
                break;
            }
        }
        let position = position.ok_or_else(|| Error::input("the file has more values than the filter has rows"))?;
        self.first_in_order.get_or_insert_with(|| position.clone());
        Ok(position)
    }

    fn target(&mut self, place: Place) -> Result<(Target, bool)> {
        let text = match place {
            Place::Position(text) | Place::Word(text) | Place::Heap(text) => text,
            Place::Next => self.nth(self.taken)?,
            Place::Nth(place) => self.nth(place)?,
        };
        let bind = || {
            let typed = syntax::parse_target(&text)?;
            let target = Target::bind(&self.context, &self.game, &typed)?;
            let is_partition = matches!(target, Target::Single(_)) && is_word_as_partition(&self.game, &typed[0].1);
            Ok((target, is_partition))
        };
        bind().map_err(|error: Error| error.within(format_args!("in {}", quoted(&text))))
    }

    /// Says where the values start, once the file has shown that it gives no positions.
    pub fn note_order(&self) {
        if let Some(first) = &self.first_in_order {
            let (name, first) = (self.reader.name(), quoted(first));
            let note = format!("{name} gives no positions, so its values are taken in row order from {first}");
            self.context.control().note(note);
        }
    }
}

/// Which of the positions that a file names a filter lets through.
struct Scope {
    selection: Selection,
    lookups: Lookups,
}

impl Scope {
    /// `None` if the filter lets every position through.
    fn of(in_order: &Endless) -> Option<Self> {
        let selection @ Selection { intervals, patterns, predicate, classes, starts, stored, .. } =
            in_order.selection();
        let takes_all = intervals.is_empty()
            && patterns.is_empty()
            && predicate.is_none()
            && !classes
            && !starts
            && stored.is_none();
        (!takes_all).then(|| Self { selection: selection.clone(), lookups: in_order.lookups.clone() })
    }

    /// A condition on the value lets a row through by its true value or by the `given` one, so that it hides no fault.
    pub fn admits(&self, context: &Context, target: &Target, given: Option<&BigInt>) -> Result<bool> {
        let selection = &self.selection;
        if selection.classes || selection.starts || selection.stored.is_some() {
            return Err(Error::input(
                "`classes`, `start` and `stored` are for a file of values alone, and this one names positions",
            ));
        }
        let Part { game, position } = match target {
            Target::Single(part) if part.game.space.parts(&part.position).len() == 1 => part,
            _ => return Err(Error::input("a filter says nothing of a sum of positions")),
        };
        let mut fields = game.space.fields_of(position)?;
        let is_within =
            selection.positional_intervals().all(|(field, interval)| interval.contains(&fields[field.slot()].into()));
        if !is_within || !selection.patterns.is_empty() && !selection.matches_patterns(position.to_string().as_bytes())
        {
            return Ok(false);
        }
        let on_value = selection.interval(Field::Value);
        let predicate = selection.predicate.as_ref();
        let mut values = vec![0];
        if on_value.is_some() || predicate.is_some_and(|own| own.computed.mentions.fields.contains(&Field::Value)) {
            values = vec![value_field(Values::around(context, game, position)?.exact(position)?)?];
            values.extend(given.and_then(|given| i64::try_from(given).ok()));
        }
        for value in
            values.into_iter().filter(|&value| on_value.is_none_or(|interval| interval.contains(&value.into())))
        {
            fields[Field::Value.slot()] = value;
            if self.lookups.at(context, &|| position.clone(), |outside| selection.meets_predicate(&fields, outside))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
