//! All that a proof by induction on play needs, as data: the rules, the claim, why play ends, and the moves to make.

use super::logic::{Fact, Sum};
use super::rules::{Collector, Rule, SHORT_RANGE, fresh_name, within};
use super::translate::{Symbolic, Translator, not_linear};
use super::witnesses::witnesses;
use crate::automata::domain::Domain;
use crate::automata::lower::claim::{advice_parts, claimed_outcome, claimed_value};
use crate::automata::lower::setting::Setting;
use crate::automata::proof::ending::Measure;
use crate::automata::proof::winning::Goal;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::UNROLLED;
use crate::expr::ruleset::{Board, Ruleset};
use crate::expr::tree::Formula;
use crate::space::symmetry::Symmetry;

/// Sorted rules are stated for every order of an option, so they may have at most so many piles.
const MOST_SORTED_PILES: usize = 4;

/// What a theorem says of each position.
pub(super) enum Claim {
    Losing(Fact),
    Valued(Sum),
}

/// A case of a strategy: when it applies, and the option.
pub(super) type Advice = (Fact, Vec<Sum>);

/// A game, as far as a certificate speaks of it.
pub struct Subject<'a> {
    /// What the certificate says at its top.
    pub title: String,
    /// The rules.
    pub rules: &'a Ruleset,
    /// The positions.
    pub domain: &'a Domain,
    /// The names of the piles.
    pub piles: Vec<String>,
    /// Whether the player who cannot move wins.
    pub is_misere: bool,
}

/// A claim about every position of a game, with the steps of its proof.
pub struct Theorem {
    pub(super) title: String,
    pub(super) is_misere: bool,
    /// The names of the piles, of those of an option, and of a value.
    pub(super) piles: Vec<String>,
    pub(super) option: Vec<String>,
    pub(super) value: String,
    /// Where the piles are a position.
    pub(super) position: Fact,
    pub(super) rules: Vec<Rule>,
    /// The orders in which a rule may give the piles of an option. There are several only if those are then sorted.
    orders: Vec<Vec<usize>>,
    pub(super) claim: Claim,
    /// Where the claim cannot be evaluated.
    pub(super) claim_fails: Fact,
    /// They fall with every move, in lexicographic order.
    pub(super) measures: Vec<Sum>,
    /// The moves to a P-position, or to each smaller value.
    pub(super) reaching: Option<Vec<Advice>>,
    /// In misère play: some move, from each position that the claim does not give the value of a terminal one.
    pub(super) moving: Option<Vec<Advice>>,
    is_sorted: bool,
}

/// One way for a move to be legal.
pub(super) struct Way<'a> {
    /// The place of the rule, from 1.
    pub number: usize,
    pub rule: &'a Rule,
    /// The piles of the option as the rule gives them, and as a position has them.
    pub option: Vec<String>,
    in_order: &'a [String],
}

impl Way<'_> {
    /// What the loops of the rule may be, in terms of the position and the option.
    pub fn witnesses(&self) -> Vec<Vec<Sum>> {
        // By way of names that no pile has, so that two can change places.
        let apart = self.in_order.iter().map(|own| (own.clone(), format!("#{own}")));
        let renamings =
            Vec::from_iter(apart.clone().chain(apart.zip(&self.option).map(|((_, old), new)| (old, new.clone()))));
        let reordered = |value: Sum| renamings.iter().fold(value, |value, (old, new)| value.with(old, &Sum::name(new)));
        witnesses(&self.rule.holds, &self.rule.loops)
            .into_iter()
            .map(|way| way.into_iter().map(reordered).collect())
            .collect()
    }
}

fn sums(names: &[String]) -> Vec<Sum> {
    names.iter().map(Sum::name).collect()
}

impl Theorem {
    /// States a claim that gives the P-positions or the values. Fails if that or the rules are not linear.
    pub fn new(subject: Subject, claim: &Formula, setting: &Setting, measures: &[Measure]) -> Result<Self> {
        let Subject { title, rules, domain, piles: wanted, is_misere } = subject;
        let piles =
            wanted.iter().fold(Vec::new(), |taken, name| [taken.clone(), vec![fresh_name(name, &taken)]].concat());
        let (option, value): (Vec<String>, _) =
            (piles.iter().map(|pile| format!("{pile}'")).collect(), fresh_name("v", &piles));
        let (own, is_sorted) = (sums(&piles), matches!(rules.board, Board::Piles { sorted: true, .. }));

        let is_at =
            |point: &Vec<u64>| Fact::all(own.iter().zip(point).map(|(pile, &size)| pile.equals(&Sum::number(size))));
        let ascends = own.windows(2).filter(|_| is_sorted).map(|pair| pair[0].at_most(&pair[1]));
        let position = Fact::all([
            within(&domain.bounds, &own),
            Fact::all(ascends),
            !Fact::any(domain.defeated.iter().map(is_at)),
        ]);

        let mut translator = Translator::new(setting, &own, is_sorted);
        let stated = match (claimed_outcome(&claim.root, setting), claimed_value(&claim.root, setting)) {
            (Some((condition, holds_if_lost)), _) => {
                Claim::Losing(translator.fact(condition)?.iff(Fact::Constant(holds_if_lost)))
            }
            (None, Some(value)) => Claim::Valued(translator.sum(value)?),
            (None, None) => return Err(not_linear("a claim that gives neither the P-positions nor the values")),
        };

        let collect = |short_range: i64| {
            let (names, option) = ([&piles[..], &option, std::slice::from_ref(&value)].concat(), sums(&option));
            let mut collector = Collector { option: &option, names, short_range, rules: Vec::new() };
            collector.collect(&mut Translator::new(setting, &own, is_sorted), rules).map(|()| collector.rules)
        };
        // Written out, `k*k for k in 1..100` is linear.
        let rules = collect(SHORT_RANGE).or_else(|error: Error| match error.kind() {
            ErrorKind::Limit => collect(UNROLLED.most as i64).map_err(|_| error),
            _ => Err(error),
        })?;

        let mut orders = Vec::new();
        if is_sorted && own.len() > MOST_SORTED_PILES {
            return Err(not_linear("sorting so long a list"));
        }
        if is_sorted { Symmetry::All } else { Symmetry::NONE }.any_image(&Vec::from_iter(0..own.len()), |order| {
            orders.push(order.to_vec());
            false
        });
        let mut measures: Vec<Sum> = measures.iter().map(|measure| measured(measure, &own, is_sorted)).collect();
        measures.extend(measures.is_empty().then(Sum::default));
        let (claim_fails, claim, reaching, moving) = (Fact::any(translator.faults), stated, None, None);
        Ok(Self {
            title,
            is_misere,
            piles,
            option,
            value,
            position,
            rules,
            orders,
            claim,
            claim_fails,
            measures,
            reaching,
            moving,
            is_sorted,
        })
    }

    /// Adds the moves for one goal. Each case is a claim as [`advice_parts`] takes it.
    pub fn advise<'c>(&mut self, goal: Goal, cases: impl Iterator<Item = (&'c Formula, &'c Setting)>) -> Result<()> {
        let own = sums(&self.piles);
        let advice = |(case, setting): (&Formula, &Setting)| {
            let (value, when, to) = advice_parts(&case.root).ok_or_else(|| not_linear("a case of no strategy"))?;
            let mut translator = Translator::new(setting, &own, self.is_sorted);
            translator.slots.extend(value.map(|slot| (slot, Symbolic::Number(Sum::name(&self.value)))));
            Ok((translator.fact(when)?, translator.symbolic(to)?.sums()?))
        };
        let cases = Some(cases.map(advice).collect::<Result<_>>()?);
        *if goal == Goal::Reach { &mut self.reaching } else { &mut self.moving } = cases;
        Ok(())
    }

    /// The rules that give a move.
    pub(super) fn moves(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.holds != Fact::Constant(false))
    }

    /// Each of those, with each order in which it may give the piles of the option.
    pub(super) fn ways(&self) -> Vec<Way<'_>> {
        let way = |(rule, number), order: &Vec<usize>| {
            let option = order.iter().map(|&place| self.option[place].clone()).collect();
            Way { number, rule, option, in_order: &self.option }
        };
        self.moves().zip(1..).flat_map(|numbered| self.orders.iter().map(move |order| way(numbered, order))).collect()
    }

    /// Where the claim or a rule fails, each with the variables of its loops.
    pub(super) fn faults(&self) -> impl Iterator<Item = (&[String], &Fact)> {
        let all = self.rules.iter().map(|rule| (&rule.loops[..], &rule.fails)).chain([(&[][..], &self.claim_fails)]);
        all.filter(|(_, fails)| **fails != Fact::Constant(false))
    }
}

fn measured(measure: &Measure, piles: &[Sum], is_sorted: bool) -> Sum {
    let total = |terms: &mut dyn Iterator<Item = Sum>| terms.fold(Sum::default(), |total, term| total.plus(&term));
    match measure {
        Measure::Weighted(weights) => total(&mut piles.iter().zip(weights).map(|(pile, weight)| pile.times(weight))),
        Measure::NonEmpty => total(&mut piles.iter().map(|pile| pile.min(&Sum::number(1)))),
        Measure::Ascending(place) if is_sorted => piles[*place].clone(),
        Measure::Ascending(place) => Sum::sorted(piles).swap_remove(*place),
    }
}
