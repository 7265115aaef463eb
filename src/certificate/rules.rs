//! A game's moves as conditions on a position and an option, with a variable for each loop, as the definition has them.

use std::ops::RangeInclusive;

use super::logic::{Fact, Sum};
use super::translate::{Symbolic, Translator, not_linear};
use crate::base::error::Result;
use crate::expr::ruleset::{ANY_SIZE, Board, Move, Ruleset, Target};
use crate::expr::tree::{Clause, Node};

/// A constant range of at most this length is written out, as it is likely to run over the piles.
pub const SHORT_RANGE: i64 = 8;

/// One way through the clauses of a move.
pub struct Rule {
    /// The move as it was written.
    pub text: String,
    /// The variables of its loops.
    pub loops: Vec<String>,
    /// It leads to the option if this holds for some values of those.
    pub holds: Fact,
    /// It fails if this holds for any.
    pub fails: Fact,
}

/// Where the piles lie within their bounds.
pub fn within(bounds: &[RangeInclusive<i64>], piles: &[Sum]) -> Fact {
    Fact::all(piles.iter().zip(bounds).flat_map(|(pile, sizes)| {
        let below = (sizes.end() != ANY_SIZE.end()).then(|| pile.at_most(&Sum::number(*sizes.end())));
        [Sum::number(*sizes.start()).at_most(pile)].into_iter().chain(below)
    }))
}

/// A name that each checker takes, and that is none of `taken`.
pub fn fresh_name(wanted: &str, taken: &[String]) -> String {
    // Longer names might be words of a checker's own.
    let is_plain = wanted.starts_with(|letter: char| letter.is_ascii_lowercase())
        && wanted[1..].bytes().all(|byte| byte.is_ascii_digit());
    let name = if is_plain {
        wanted.into()
    } else {
        format!("{}_", wanted.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").trim_start_matches('_'))
    };
    let name = if name.starts_with(|letter: char| letter.is_ascii_alphabetic()) { name } else { format!("u{name}") };
    std::iter::successors(Some(name), |name| Some(format!("{name}_")))
        .find(|name| !taken.contains(name))
        .expect("there is no end to names")
}

pub struct Collector<'a> {
    pub option: &'a [Sum],
    /// The names of the piles, and then those of the loops that are open.
    pub names: Vec<String>,
    /// The longest constant range to write out.
    pub short_range: i64,
    pub rules: Vec<Rule>,
}

impl Collector<'_> {
    pub fn collect(&mut self, translator: &mut Translator, rules: &Ruleset) -> Result<()> {
        translator.slots = match rules.board {
            Board::Piles { as_list: true, .. } => [(0, Symbolic::numbers(&translator.piles))].into(),
            _ => translator.piles.iter().cloned().map(Symbolic::Number).enumerate().collect(),
        };
        rules.moves.iter().try_for_each(|step| self.through(translator, rules, step, &step.clauses))
    }

    fn through(&mut self, translator: &mut Translator, rules: &Ruleset, step: &Move, clauses: &[Clause]) -> Result<()> {
        let Some((clause, rest)) = clauses.split_first() else { return self.arrive(translator, rules, step) };
        if let Clause::For(slot, list) = clause
            && let Node::Range(ends) = &list.node
            && let (first, last) = (translator.sum(&ends[0])?, translator.sum(&ends[1])?)
            && last.minus(&first).as_number().is_none_or(|span| *span >= self.short_range.into())
        {
            let name = fresh_name(&rules.variables[*slot].name, &self.names);
            let item = Sum::name(&name);
            translator.slots.insert(*slot, Symbolic::Number(item.clone()));
            self.names.push(name);
            translator.assuming(Fact::all([first.at_most(&item), item.at_most(&last)]), |translator| {
                self.through(translator, rules, step, rest)?;
                self.add(translator, step, Fact::Constant(false));
                Ok(())
            })?;
            self.names.pop();
            return Ok(());
        }
        translator
            .through(std::slice::from_ref(clause), &mut |translator| self.through(translator, rules, step, rest))?;
        self.add(translator, step, Fact::Constant(false));
        Ok(())
    }

    fn arrive(&mut self, translator: &mut Translator, rules: &Ruleset, step: &Move) -> Result<()> {
        match &step.target {
            Target::Split(_) => return Err(not_linear("`split`")),
            Target::Position(option) => {
                let piles = translator.symbolic(option)?.sums()?;
                if piles.len() != self.option.len() {
                    return Err(not_linear("an option with the wrong number of piles"));
                }
                let reaches = self.option.iter().zip(&piles).map(|(own, pile)| own.equals(pile));
                let holds = Fact::all(translator.path.iter().cloned().chain(reaches));
                self.add(translator, step, holds);
            }
            Target::MovesOf(index) => {
                let lender = &rules.borrowed[*index];
                let bounds = if let Board::Piles { bounds, .. } = &lender.board { &bounds[..] } else { &[] };
                let is_within = Fact::all([within(bounds, &translator.piles), within(bounds, self.option)]);
                let slots = std::mem::take(&mut translator.slots);
                translator.assuming(is_within, |translator| self.collect(translator, lender))?;
                translator.slots = slots;
            }
        }
        Ok(())
    }

    /// Adds a rule with the faults that have been met since the last one, unless there is neither.
    fn add(&mut self, translator: &mut Translator, step: &Move, holds: Fact) {
        let fails = Fact::any(std::mem::take(&mut translator.faults));
        if holds != Fact::Constant(false) || fails != Fact::Constant(false) {
            let loops = self.names[2 * self.option.len() + 1..].to_vec();
            self.rules.push(Rule { text: step.text.clone(), loops, holds, fails });
        }
    }
}
