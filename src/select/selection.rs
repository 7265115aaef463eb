//! A filter bound to a game: its fields resolved, and its expression compiled.

use std::sync::Arc;

use num_bigint::BigInt;

use super::board::{Board, pile_count, resolve_field};
use super::computed::Outside;
use super::interval::{Interval, Spans};
use super::predicate::Predicate;
use crate::base::error::{Error, Result, Span};
use crate::base::limits;
use crate::base::nimber::{Outcome, Statistic};
use crate::space::Space;
use crate::space::bounds::Bounds;
use crate::space::field::{Field, Fields};
use crate::syntax::ast::{Expression, Filter, Name, Operator};

/// Which positions of a game are wanted.
#[derive(Clone)]
pub struct Selection {
    /// The conditions on fields.
    pub intervals: Vec<(Field, Interval)>,
    /// Patterns of `0`, `1`, `?` and at most one `*`.
    pub patterns: Vec<Vec<u8>>,
    /// The expression after `where`.
    pub predicate: Option<Predicate>,
    /// A claim that the rows must break. Then no theorem may supply their values.
    pub claim: Option<Predicate>,
    /// The outcomes that a row of a loopy game may have. In any other game they are conditions on the value.
    pub outcomes: Vec<Outcome>,
    /// Whether one position of each symmetry class is wanted.
    pub classes: bool,
    /// Whether only starting positions are wanted.
    pub starts: bool,
    /// The positions that are stored by themselves, if it goes over those alone. The planner finds them.
    pub stored: Option<Arc<[Vec<u64>]>>,
    /// Whether rows come by their total rather than their level.
    pub by_total: bool,
    /// Whether the filter as typed allows no level but 0.
    is_empty_level_alone: bool,
}

fn pattern(Name { text, span }: &Name) -> Result<Vec<u8>> {
    let text_at = |at: usize| span.start + at..span.start + at + text[at..].chars().next().map_or(0, char::len_utf8);
    const HELP: &str = "a pattern has 0, 1, ? for one letter, and one * for any run, such as `01??1*`";
    if let Some(at) = text.find(|letter| !"01?*".contains(letter)) {
        return Err(Error::input("this letter cannot stand in a pattern").at(&text_at(at)).with_help(HELP));
    }
    if let Some((at, _)) = text.match_indices('*').nth(1) {
        return Err(Error::input("a pattern has one `*` at most").at(&text_at(at)).with_help(HELP));
    }
    limits::FILTER_LENGTH.check(text.replace('*', "").len()).map_err(|error| error.at(span))?;
    Ok(text.as_bytes().to_vec())
}

/// Whether the clause at `span` was given. It is refused unless it `fits` the game.
fn clause(span: Option<&Span>, fits: bool, refusal: &str) -> Result<bool> {
    match span {
        Some(span) if !fits => Err(Error::input(refusal).at(span)),
        span => Ok(span.is_some()),
    }
}

impl Selection {
    /// Checks a filter against the game, before anything is computed.
    pub fn bind(board: &dyn Board, filter: &Filter) -> Result<Self> {
        let space = &**board.space();
        let has = |field: Field| space.fields().contains(&field);
        let like = filter.patterns.first().map(|pattern| &pattern.span);
        clause(like, has(Field::Length), "`like` is for the words of Welter's game")?;
        let has_total = has(Field::Total) || has(Field::Heap);
        let mut selection = Self {
            intervals: Vec::new(),
            patterns: filter.patterns.iter().map(pattern).collect::<Result<_>>()?,
            predicate: filter
                .expression
                .as_ref()
                .map(|expression| Predicate::compile(board, expression))
                .transpose()?,
            claim: None,
            outcomes: Outcome::ALL.into(),
            is_empty_level_alone: false,
            classes: filter.classes.is_some(),
            stored: clause(
                filter.stored.as_ref(),
                filter.start.is_none() && filter.by_total.is_none(),
                "`stored` goes with neither `start` nor `order total`",
            )?
            .then(Arc::default),
            starts: clause(filter.start.as_ref(), board.has_starts(), "`start` is for the Zeckendorf games")?,
            // Without piles of their own, rows come by their total anyway.
            by_total: clause(filter.by_total.as_ref(), has_total, "`order total` is for games of piles")?
                && pile_count(space) > 0,
        };
        for condition in &filter.conditions {
            let (_, field) = resolve_field(space, &condition.field)?;
            let (low, high) = (condition.low.clone().into(), condition.high.clone().into());
            selection.interval_mut(field).restrict(condition.comparison, low, high, Some(condition.span.clone()));
        }
        for (allowed, span) in &filter.outcomes {
            selection.allow_outcomes(allowed, board.statistic()).map_err(|error| error.at(span))?;
        }
        for pattern in filter.patterns.iter().filter(|pattern| !pattern.text.contains('*')) {
            selection.restrict(Field::Length, pattern.text.len() as u64, pattern.text.len() as u64);
        }
        selection.is_empty_level_alone = selection.narrowed().range(space.level_field()).is_zero();
        Ok(selection)
    }

    fn allow_outcomes(&mut self, allowed: &[Outcome], statistic: Statistic) -> Result<()> {
        match statistic {
            Statistic::Loopy(_) => self.outcomes.retain(|outcome| allowed.contains(outcome)),
            Statistic::Remoteness => {
                return Err(Error::input("here the outcome is the parity of the value")
                    .with_help("write `where value%2=0` for P"));
            }
            _ => {
                let highest = if allowed.contains(&Outcome::N) { None } else { Some(0u8.into()) };
                let value = self.interval_mut(Field::Value);
                value.restrict(Operator::AtLeast, u8::from(!allowed.contains(&Outcome::P)).into(), 0u8.into(), None);
                highest.into_iter().for_each(|zero: BigInt| value.restrict(Operator::AtMost, zero.clone(), zero, None));
            }
        }
        Ok(())
    }

    /// Keeps only the counterexamples to a claim.
    pub fn against(self, board: &dyn Board, claim: &Expression) -> Result<Self> {
        Ok(Self { claim: Some(Predicate::compile(board, claim)?), ..self })
    }

    /// The expression after `where`, and the claim.
    pub fn predicates(&self) -> impl Iterator<Item = &Predicate> {
        self.predicate.iter().chain(&self.claim)
    }

    /// Whether testing a row takes the value of another position or game.
    pub fn looks_up(&self) -> bool {
        self.predicates().any(|predicate| predicate.computed.looks_up)
    }

    /// True also if there is no `where`.
    #[inline]
    pub fn meets_predicate(&self, fields: &Fields, outside: &Outside) -> Result<bool> {
        // Every row of a scan comes here, and `map_or` is not inlined.
        let Some(predicate) = &self.predicate else { return Ok(true) };
        predicate.holds(fields, outside)
    }

    /// True also if there is no claim.
    #[inline]
    pub fn breaks_claim(&self, fields: &Fields, outside: &Outside) -> Result<bool> {
        let Some(claim) = &self.claim else { return Ok(true) };
        Ok(!claim.holds(fields, outside)?)
    }

    /// Whether a word in ASCII matches every pattern.
    pub fn matches_patterns(&self, word: &[u8]) -> bool {
        let fits =
            |part: &[u8], letters: &[u8]| part.iter().zip(letters).all(|(own, letter)| *own == b'?' || own == letter);
        self.patterns.iter().all(|pattern| match pattern.iter().position(|&letter| letter == b'*') {
            None => pattern.len() == word.len() && fits(pattern, word),
            Some(star) => {
                let (head, tail) = (&pattern[..star], &pattern[star + 1..]);
                word.len() >= head.len() + tail.len()
                    && fits(head, word)
                    && fits(tail, &word[word.len() - tail.len()..])
            }
        })
    }

    /// The same rows, with the simple bounds in `where` as conditions, so that they prune a scan too.
    pub fn narrowed(&self) -> Self {
        let mut narrowed = self.clone();
        for &(field, comparison, number) in self.predicate.iter().flat_map(|predicate| &predicate.bounds) {
            narrowed.interval_mut(field).restrict(comparison, number.into(), number.into(), None);
        }
        narrowed
    }

    fn interval_mut(&mut self, field: Field) -> &mut Interval {
        let place = self.intervals.iter().position(|(known, _)| *known == field).unwrap_or_else(|| {
            self.intervals.push((field, Interval::default()));
            self.intervals.len() - 1
        });
        &mut self.intervals[place].1
    }

    /// Keeps only the rows whose field lies in `low..=high`. Unlike a condition, this does not name 0.
    pub fn restrict(&mut self, field: Field, low: u64, high: u64) {
        let interval = self.interval_mut(field);
        let names_zero = interval.names_zero;
        interval.restrict(Operator::Equal, low.into(), high.into(), None);
        interval.names_zero = names_zero;
    }

    /// Whether the empty partition or word may be a row: the filter names the level 0, or leaves room for nothing else.
    pub fn takes_empty_position(&self, space: &dyn Space) -> bool {
        let narrowed = self.narrowed();
        let names_zero = narrowed.interval(space.level_field()).is_some_and(|level| level.names_zero);
        let has_no_parts = [Field::Parts, Field::Largest].into_iter().any(|field| narrowed.range(field).is_zero());
        self.stored.is_none() && space.empty().is_some() && (names_zero || has_no_parts || self.is_empty_level_alone)
    }

    /// The conditions on one field, if it has any.
    pub fn interval(&self, field: Field) -> Option<&Interval> {
        self.intervals.iter().find(|(known, _)| *known == field).map(|(_, interval)| interval)
    }

    /// The conditions on every field but the value.
    pub fn positional_intervals(&self) -> impl Iterator<Item = &(Field, Interval)> {
        self.intervals.iter().filter(|(field, _)| *field != Field::Value)
    }

    /// What the conditions on a field allow.
    pub fn range(&self, field: Field) -> Spans {
        self.interval(field).map_or_else(|| Interval::default().small(), Interval::small)
    }

    /// The field's upper bound, if it has one.
    pub fn upper(&self, field: Field) -> Option<u64> {
        self.interval(field).filter(|interval| interval.high.is_some()).map(|interval| interval.small().high)
    }

    /// Whether every row has the value 0.
    pub fn wants_only_zero(&self) -> bool {
        self.narrowed().range(Field::Value).is_zero()
    }

    /// Whether only unbroken bounds on positions select the rows.
    pub fn is_box(&self) -> bool {
        let plain = |(field, interval): &(Field, Interval)| *field != Field::Value && interval.holes.is_empty();
        self.intervals.iter().all(plain) && self.predicates().next().is_none() && !self.classes && self.stored.is_none()
    }

    /// The piles that no condition holds to one size.
    pub fn free_piles(&self, space: &dyn Space) -> Vec<Field> {
        let is_fixed = |interval: &Interval| interval.high.as_ref() == Some(&interval.low);
        let piles = space.fields().into_iter().filter(|field| matches!(field, Field::Pile(_) | Field::Heap));
        piles.filter(|&pile| !self.interval(pile).is_some_and(is_fixed)).collect()
    }

    /// What the conditions on fields tell a space.
    pub fn bounds(&self) -> Bounds {
        let fields = self.intervals.iter().map(|(field, interval)| (*field, interval.small().low, self.upper(*field)));
        Bounds { fields: fields.collect(), by_total: self.by_total, ..Bounds::default() }
    }

    /// The same, with what `where` implies.
    pub fn implied_bounds(&self) -> Bounds {
        let relations = self.predicate.iter().flat_map(|predicate| predicate.relations.iter().cloned()).collect();
        Bounds { relations, ..self.narrowed().bounds() }
    }

    /// The highest level that can have rows, if the filter bounds it.
    pub fn top_level(&self, space: &dyn Space) -> Result<Option<u64>> {
        let limit = space.level_limit();
        let point = |error: Error| {
            let largest =
                self.positional_intervals().map(|(_, interval)| interval).max_by_key(|interval| &interval.high);
            match largest.and_then(|interval| interval.span.as_ref()) {
                Some(span) => error.at(span).with_help(format!("lower the bound to {} or less", limit.most)),
                None => error,
            }
        };
        let mut bounds = self.implied_bounds();
        self.predicate.iter().for_each(|predicate| predicate.confine(&mut bounds));
        let level = space.top_level(&bounds);
        level.map(|level| limit.check(level).map_err(point)).transpose()
    }
}
