//! Listing, counting and sampling a selection of words.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;
use rand_chacha::ChaCha12Rng;

use super::word_stream::WordStream;
use super::words::{Level, Words};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::machine::require_memory;
use crate::base::random::{below, pick};
use crate::base::report::Source;
use crate::game::builtin::welter::counting::{Counter, by_popcount};
use crate::game::builtin::welter::search::WordSet;
use crate::select::matches::{Cursor, Groups, Listed, Matches};
use crate::select::tally::{Tally, draw_by_place};
use crate::space::coins::Coins;
use crate::space::field::{Field, NO_FIELDS};
use crate::space::position::Position;
use crate::space::subsets::{Subsets, word_fields};

/// Up to this length, counting the stored words is as quick as the mathematics.
const COUNTED_FROM_TABLE: usize = 12;

impl Words {
    fn tally_by_formula(
        &self,
        Level { pattern, cells }: &Level,
        by: &[Field],
        counter: &mut Counter,
        groups: &mut Groups,
    ) -> Result<()> {
        let mut add = |popcount: usize, value: usize, count: BigUint| {
            let fields = word_fields(pattern.len() as u64, popcount, value as u64);
            if !count.is_zero() {
                *groups.entry(by.iter().map(|field| fields[field.slot()]).collect()).or_default() += count;
            }
            limits::GROUPS.check(groups.len()).map(drop)
        };
        let popcounts: Vec<usize> =
            (0..=pattern.len()).filter(|&popcount| cells.values_at(popcount).is_some()).collect();
        if !by.contains(&Field::Value) && cells.groups().iter().all(|group| group.takes_any_value()) {
            let counts = by_popcount(pattern);
            return popcounts.into_iter().try_for_each(|popcount| add(popcount, 0, counts[popcount].clone()));
        }
        let apart = by.contains(&Field::Popcount);
        let spectrum =
            counter.spectrum(pattern, Some(&popcounts[..]).filter(|_| apart || !cells.takes_any_popcount()))?;
        for group in cells.groups() {
            for popcounts in group.popcounts.chunks(if apart { 1 } else { usize::MAX }) {
                self.control().check()?;
                if !by.contains(&Field::Value) {
                    add(popcounts[0], 0, spectrum.count(popcounts, &group.values))?;
                    continue;
                }
                let mut accepted =
                    spectrum.by_value(popcounts).into_iter().enumerate().filter(|&(value, _)| group.values[value]);
                accepted.try_for_each(|(value, count)| add(popcounts[0], value, count))?;
            }
        }
        Ok(())
    }
}

impl Matches for Words {
    fn rows(&self, skip: BigUint) -> Result<Box<dyn Cursor>> {
        if self.selection.classes {
            limits::SCAN.check(&skip)?;
        }
        Ok(Box::new(WordStream::new(self, self.lengths.clone(), skip)))
    }

    fn tally(&self, by: &[Field]) -> Result<Groups> {
        let control = self.control();
        let from_table = |length: usize| self.is_stored(length) && length <= COUNTED_FROM_TABLE;
        let (listed, counted): (Vec<usize>, _) =
            self.lengths.iter().partition(|&&length| !self.has_formula || self.selection.classes || from_table(length));
        let mut counter = Counter::new(control);
        if self.has_formula && self.selection.classes {
            for &length in listed.iter().rev() {
                let words = self
                    .level(length, &mut counter)?
                    .map(|level| counter.count(&level.pattern, &level.cells))
                    .transpose()?;
                limits::SCAN
                    .check(words.unwrap_or_default())
                    .map_err(|error| error.with_help("`classes` visits every word; narrow the filter"))?;
            }
        }
        let (mut words, mut tally, mut fields) =
            (WordStream::new(self, listed, BigUint::ZERO), Tally::new(by), NO_FIELDS);
        while words.advance()? {
            fields[Field::Length.slot()] = words.letters.len() as i64;
            (fields[Field::Popcount.slot()], fields[Field::Value.slot()]) = (words.popcount as i64, words.value as i64);
            tally.add(&fields, 1)?;
        }
        let mut groups = tally.finish()?;
        for (done, &length) in counted.iter().enumerate() {
            control.tick("counting", done as u64, counted.len() as u64)?;
            self.report.used(Source::Formula);
            if let Some(level) = self.level(length, &mut counter)? {
                self.tally_by_formula(&level, by, &mut counter, &mut groups)?;
            }
        }
        Ok(groups)
    }

    fn sample(&self, size: u64, mut random: ChaCha12Rng) -> Result<Box<dyn Cursor>> {
        if !self.has_formula {
            require_memory(size as f64 * 400.0, || "this sample".into())?;
            let drawn = draw_by_place(size, self.tally(&[])?, &mut random, &mut *self.rows(BigUint::ZERO)?)?;
            return Ok(Listed::boxed(Arc::new(Subsets), drawn.into_iter().map(Ok)));
        }
        let control = self.control();
        let (mut counter, mut levels) = (Counter::new(control), Vec::new());
        for (done, &length) in self.lengths.iter().enumerate() {
            control.tick("counting", done as u64, self.lengths.len() as u64)?;
            if let Some(level) = self.level(length, &mut counter)? {
                let classes = self.classes(length, &level)?;
                levels.push((WordSet::new(level.pattern, level.cells, &mut counter)?, classes));
            }
        }
        self.report.used(Source::Formula);
        let total: BigUint = levels.iter().map(|(matches, _)| &matches.total).sum();
        let draws = 0..if total.is_zero() { 0 } else { size };
        let control = control.clone();
        let mut draw = move || loop {
            let (level, _) = pick(levels.iter().map(|(words, _)| &words.total), below(&total, &mut random));
            let (words, classes) = &levels[level];
            let word = words.draw(&mut random, &mut counter, &control)?;
            if classes.as_ref().is_none_or(|level| level.leads_its_class(&word.letters, word.value())) {
                return Ok((Position::Coins(Coins::from_ascii(&word.letters)), word.value().into()));
            }
        };
        Ok(Listed::boxed(Arc::new(Subsets), draws.map(move |_| draw())))
    }
}
