//! The options of a position with their values, in lexicographic order.
//!
//! They come from walking the rules, or from a theory where they are too many or too long.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::machine::require_memory;
use crate::base::nimber::{Outcome, Statistic};
use crate::engine::context::Context;
use crate::engine::plan::target::Part;
use crate::engine::values::resolver::Values;
use crate::game::Game;
use crate::game::options::{GO_ON, Stop, completed};
use crate::game::theory::{Known, Shortlist};
use crate::select::board::pile_count;
use crate::space::position::Position;

/// Larger piles are walked as if they had this size, and the rest is added back. No walk gets far enough to tell.
const CLIP: u64 = 1 << 62;
/// So many options are quick to try.
const FEW: u64 = 100_000;

/// Which options are wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    All,
    /// Those from which the opponent loses.
    Losing,
    /// Those with this Grundy value.
    Value(BigUint),
}

impl Goal {
    /// Whether an option is wanted, if that can be told.
    fn accepts(&self, known: &Known, statistic: Statistic) -> Option<bool> {
        match self {
            Self::All => Some(true),
            Self::Losing => Some(known.outcome(statistic) == Outcome::P),
            Self::Value(target) => known.equals(target),
        }
    }

    /// The Grundy value sought.
    fn target(&self) -> Option<BigUint> {
        match self {
            Self::All => None,
            Self::Losing => Some(BigUint::ZERO),
            Self::Value(target) => Some(target.clone()),
        }
    }
}

/// Each option as the positions that stand side by side in it, with what is known of their sum.
pub type Options = Box<dyn Iterator<Item = Result<(Vec<Position>, Known)>> + Send>;

/// The options that meet the goal. Given a `limit`, only so many of the first are sure to be there.
pub fn options(context: &Context, part: &Part, mut values: Values, goal: Goal, limit: Option<u64>) -> Result<Options> {
    let Part { game, position } = part;
    let is_stored = values.table_level().is_some();
    let target = goal.target().filter(|_| !is_stored);
    if let Some(options) = game.theory.as_ref().and_then(|theory| theory.options(position, target.as_ref())) {
        // This names the source, even if there is no option.
        values.known(position)?;
        let statistic = game.statistic;
        let wanted = move |(option, by_theory): (Position, Known)| {
            let known = if is_stored { values.known(&option)? } else { by_theory };
            Ok((goal.accepts(&known, statistic) == Some(true)).then(|| (vec![option], known)))
        };
        return Ok(Box::new(options.map(wanted).filter_map(Result::transpose)));
    }

    let omits_empty_heaps = game.omits_empty_heaps()?;
    let mut finder =
        MoveFinder { context, game, values, goal, limit, omits_empty_heaps, found: BTreeMap::new(), is_whole: true };
    if finder.goal != Goal::Losing || !finder.is_lost(position)? {
        finder.move_anywhere(position)?;
    }
    if !finder.is_whole {
        context
            .control()
            .note("there are too many options to put in order, so these are the first of those that were tried");
    }
    Ok(Box::new(finder.found.into_iter().map(Ok)))
}

/// Whether positions side by side have a value only as a whole.
fn has_whole_sums(game: &Game) -> bool {
    (game.statistic.is_misere() || game.is_loopy()) && game.is_one_heap()
}

/// The parts that a move leaves as they are.
#[derive(Default)]
struct Rest {
    parts: Vec<Position>,
    /// Their Grundy value, where values add up.
    value: BigUint,
}

struct MoveFinder<'a> {
    context: &'a Context,
    game: &'a Game,
    values: Values,
    goal: Goal,
    limit: Option<u64>,
    omits_empty_heaps: bool,
    /// The first options so far, as far as the limit.
    found: BTreeMap<Vec<Position>, Known>,
    /// Whether no option was left untried that might come before those.
    is_whole: bool,
}

impl MoveFinder<'_> {
    fn is_lost(&mut self, position: &Position) -> Result<bool> {
        match self.values.has_value(position, &BigUint::ZERO)? {
            Some(is_zero) => Ok(is_zero),
            None => Ok(self.values.known(position)?.outcome(self.game.statistic) != Outcome::N),
        }
    }

    fn move_anywhere(&mut self, position: &Position) -> Result<()> {
        if has_whole_sums(self.game)
            && let Some(shortlist) = self.shortlist(position, &Rest::default())?
        {
            return self.consider_all(shortlist, &Rest::default());
        }
        let parts = self.game.space.parts(position);
        for (place, moved) in parts.iter().enumerate().filter(|(place, part)| !parts[..*place].contains(part)) {
            self.move_in(moved, [&parts[..place], &parts[place + 1..]].concat())?;
        }
        Ok(())
    }

    fn move_in(&mut self, moved: &Position, rest: Vec<Position>) -> Result<()> {
        if has_whole_sums(self.game) {
            return self.walk(moved, &Rest { parts: rest, value: BigUint::ZERO });
        }
        let value = rest.iter().try_fold(BigUint::ZERO, |sum, part| Ok::<_, Error>(sum ^ self.values.exact(part)?))?;
        let rest = Rest { parts: rest, value };
        match self.shortlist(moved, &rest)? {
            Some(shortlist) => self.consider_all(shortlist, &rest),
            None => self.walk(moved, &rest),
        }
    }

    fn consider_all(&mut self, Shortlist { options, complete }: Shortlist, rest: &Rest) -> Result<()> {
        for option in options {
            self.context.control().check()?;
            self.consider(self.parts_of(option), rest)?;
        }
        if !complete && !self.found.is_empty() && !self.is_full() {
            self.context.control().note("past the table: these moves win, and there may be others");
        }
        Ok(())
    }

    /// The positions that the piles of a candidate stand for. Where a game of so many piles splits, they lie end to end.
    fn parts_of(&self, piles: Vec<BigUint>) -> Vec<Position> {
        match pile_count(&*self.game.space) {
            0 => self.game.space.parts(&Position::Piles(piles)),
            count => piles.chunks(count).map(|part| Position::Piles(part.to_vec())).collect(),
        }
    }

    /// What is known of an option, from the moved part's own positions and the rest.
    fn known(&mut self, own: &[Position], rest: &Rest) -> Result<Known> {
        if has_whole_sums(self.game) {
            let heaps = own.iter().chain(&rest.parts).flat_map(Position::piles).cloned().collect();
            return self.values.known(&Position::Piles(heaps));
        }
        match self.values.known_sum(own)? {
            Known::Value(value) => Ok(Known::Value(value ^ &rest.value)),
            outcome if rest.parts.is_empty() => Ok(outcome),
            _ => Err(self.values.refusal()),
        }
    }

    /// A theory's candidates, unless they may leave out some that a quick walk would find.
    fn shortlist(&self, moved: &Position, rest: &Rest) -> Result<Option<Shortlist>> {
        let Some(target) = self.goal.target() else { return Ok(None) };
        let mut partial = None;
        for theory in self.values.theories() {
            match theory.shortlist(moved, &(&target ^ &rest.value), self.limit, self.context.control())? {
                Some(list) if list.complete => return Ok(Some(list)),
                Some(list)
                    if partial.is_none() && (theory.is_costly() || self.has_more_options_than(FEW, moved)?) =>
                {
                    partial = Some(list);
                }
                _ => {}
            }
        }
        Ok(partial)
    }

    fn is_full(&self) -> bool {
        self.limit.is_some_and(|limit| self.found.len() as u64 >= limit)
    }

    /// Keeps an option of the moved part, if it is wanted and among the first.
    fn consider(&mut self, own: Vec<Position>, rest: &Rest) -> Result<()> {
        let mut option = [&own[..], &rest.parts].concat();
        if self.omits_empty_heaps {
            // Where nothing else is left, one heap 0 says so.
            let empty = Position::Piles(vec![BigUint::ZERO]);
            option.retain(|heap| *heap != empty);
            option.extend(option.is_empty().then_some(empty));
        }
        option.sort_unstable();
        if self.is_full() && self.found.last_key_value().is_none_or(|(last, _)| option >= *last) {
            return Ok(());
        }
        if let (Some(target), [only]) = (self.goal.target(), &own[..])
            && self.values.has_value(only, &(target ^ &rest.value))? == Some(false)
        {
            return Ok(());
        }
        let known = self.known(&own, rest)?;
        if self.goal.accepts(&known, self.game.statistic).ok_or_else(|| self.values.refusal())? {
            self.found.insert(option, known);
            if self.limit.is_some_and(|limit| self.found.len() as u64 > limit) {
                self.found.pop_last();
            }
            limits::OPTIONS.check(self.found.len()).map_err(|error| error.with_help("add `limit N`"))?;
        }
        Ok(())
    }

    /// The coordinates of a position, where no pile is above [`CLIP`].
    fn clipped(&self, position: &Position) -> Result<Vec<u64>> {
        let mut coordinates = self.game.space.coordinates(position);
        if position.piles().iter().any(|pile| *pile > CLIP.into()) {
            if !self.game.rules.shifts_with_piles() {
                return Err(Error::limit(format!(
                    "a pile is past the limit of 2^62 for listing the moves of {}",
                    self.game
                )));
            }
            coordinates.iter_mut().for_each(|pile| *pile = CLIP.min(*pile));
        }
        Ok(coordinates)
    }

    fn has_more_options_than(&self, most: u64, position: &Position) -> Result<bool> {
        let (mut left, control) = (0..most, self.context.control());
        let mut count = |_: &[&[u64]]| left.next().map_or(Err(Stop::Enough), |_| GO_ON);
        Ok(!completed(self.game.rules.options(&mut self.clipped(position)?, control, &mut count))?)
    }

    /// Whether the options are too many to try. Counting them takes seconds, so with a huge pile it counts only some.
    fn has_too_many_options(&self, position: &Position) -> Result<bool> {
        let is_huge = position.piles().iter().any(|pile| *pile > limits::OPTIONS_TRIED.most.into());
        self.has_more_options_than(if is_huge { limits::OPTIONS } else { limits::OPTIONS_TRIED }.most, position)
    }

    /// Tries every option. Where they are too many for that, it stops once it has tried a few and is full.
    fn walk(&mut self, moved: &Position, rest: &Rest) -> Result<()> {
        let (game, control) = (self.game, self.context.control());
        let mut coordinates = self.clipped(moved)?;
        let clipped_off = |(pile, &kept): (&BigUint, &u64)| if kept == CLIP { pile - kept } else { BigUint::ZERO };
        let excess: Vec<BigUint> = moved.piles().iter().zip(&coordinates).map(clipped_off).collect();
        let bytes_each = moved.piles().iter().map(|pile| 64 + pile.bits() / 8).sum::<u64>() + 160;
        // With long numbers, fewer options are quick to try.
        let few = FEW.min(FEW * 400 / bytes_each);
        let may_stop = self.limit.is_some() && self.has_too_many_options(moved)?;

        let mut tried = 0u64;
        let mut visit = |option: &[&[u64]]| {
            tried = limits::OPTIONS_TRIED.check(tried + 1)?;
            if tried.is_multiple_of(1024) {
                control.tick("trying moves", tried, 0)?;
            }
            if tried.is_power_of_two() {
                require_memory((self.found.len() as u64 * bytes_each) as f64, || "listing these options".into())?;
            }
            let mut own: Vec<Position> = option.iter().map(|part| game.space.option_of(moved, part)).collect();
            // Of a split heap, the last part is the large one.
            if let Some(Position::Piles(piles)) = own.last_mut() {
                piles.iter_mut().zip(&excess).for_each(|(pile, excess)| *pile += excess);
            }
            self.consider(own, rest)?;
            if may_stop && tried >= few && self.is_full() { Err(Stop::Enough) } else { GO_ON }
        };
        self.is_whole &= completed(game.rules.options(&mut coordinates, control, &mut visit))?;
        Ok(())
    }
}
