//! A proved solution as a theory of its game.

use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::census::{Census, RowValues};
use super::layout::{Layout, overhang};
use super::tuples::{Tuples, first};
use crate::automata::allowance::Allowance;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::logic::compile::Compiler;
use crate::automata::lower::rules::Relations;
use crate::automata::proof::moves::Moves;
use crate::automata::solution::{Solution, Subject};
use crate::automata::variable::Variable;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::machine::require_memory;
use crate::base::nimber::Statistic;
use crate::base::report::Source;
use crate::game::theory::{Known, Lists, Shortlist, Theory};
use crate::select::matches::{Matches, Request};
use crate::select::selection::Selection;
use crate::space::field::Field;
use crate::space::position::Position;

/// Answers for one statistic of a game from its proof.
pub struct Proved {
    relations: Relations,
    /// Whether options are those of the piles ascending, and are sorted, rather than kept in their places.
    sorts: bool,
    /// Whether a position may be several heaps, whose values add up as nimbers. Only Grundy values do.
    adds_up: bool,
    /// The P-positions.
    losing: Automaton,
    /// Each position with its value, and by how many digits that may be longer than the piles.
    values: Option<(Automaton, usize)>,
    /// The piles of an option.
    targets: Vec<Variable>,
    /// Each kind of move between the piles and the targets, and by how many digits a target may be longer.
    moves: OnceLock<Vec<(Automaton, usize)>>,
}

impl Proved {
    /// The theory of a solution that has been proved. Under `outcome` a value is 0 or 1.
    pub fn new(
        solution: &Solution,
        relations: Relations,
        sorts: bool,
        statistic: Statistic,
        control: &Control,
    ) -> Result<Self> {
        let allowance = Allowance::for_answers(control);
        let compiler = Compiler::new(solution.automaton.base(), &allowance);
        let (piles, losing) = (Variable::piles(solution.piles()), solution.losing(&compiler)?);
        let values = if statistic.is_outcome() {
            let winning = compiler.compile(&relations.domain.holds_of(&piles))?.without(&losing, &allowance)?;
            let valued =
                |set: &Automaton, value: u8| set.and(&compiler.fixed(Variable::VALUE, &value.into())?, &allowance);
            Some(valued(&losing, 0)?.or(&valued(&winning, 1)?, &allowance)?)
        } else {
            (solution.subject == Subject::Values).then(|| solution.automaton.clone())
        };
        let values = values.map(|values| finite(values, &piles)).transpose()?;
        let targets = piles.into_iter().map(Variable::beside).collect();
        let adds_up = statistic == Statistic::Grundy && solution.piles() == 1;
        Ok(Self { relations, sorts, adds_up, losing, values, targets, moves: OnceLock::new() })
    }

    fn piles(&self) -> Vec<Variable> {
        Variable::piles(self.targets.len())
    }

    fn layout(&self, parts: Vec<Automaton>, piles: &[BigUint]) -> Layout {
        Layout { parts, given: self.piles().into_iter().zip(piles.iter().cloned()).collect() }
    }

    /// What is known of one position.
    fn known_alone(&self, piles: &[BigUint], allowance: &Allowance) -> Result<Option<Known>> {
        let Some((values, extra)) = &self.values else {
            return Ok(self.relations.domain.contains(piles).then(|| Known::by_criterion(self.losing.accepts(piles))));
        };
        let trellis = self.layout(vec![values.clone()], piles).solutions(values.base(), *extra, allowance)?;
        Ok(first(&trellis, &[Variable::VALUE], allowance)?.and_then(|mut found| found.pop()).map(Known::Value))
    }

    fn moves(&self, allowance: &Allowance) -> Result<&[(Automaton, usize)]> {
        if let Some(moves) = self.moves.get() {
            return Ok(moves);
        }
        let compiler = Compiler::new(self.losing.base(), allowance);
        let between = |kind| finite(Moves::new(kind, &compiler)?.between(&self.targets, &compiler)?, &self.piles());
        let moves = self.relations.kinds.iter().map(between).collect::<Result<_>>()?;
        Ok(self.moves.get_or_init(|| moves))
    }

    /// The set that the rows of a selection come from, and by how many digits they may pass its bounds.
    fn source_of(&self, selection: &Selection) -> Option<(RowValues, usize)> {
        let wanted = selection.range(Field::Value);
        let is_any_positive = selection.interval(Field::Value).is_some_and(|values| {
            values.high.is_none()
                && wanted.low <= 1
                && !wanted.contains(0)
                && values.holes.iter().all(|hole| hole.end().is_zero())
        });
        let (set, values) = match &self.values {
            _ if wanted.is_zero() => (Some(&self.losing), RowValues::Zero),
            Some((values, _)) => (Some(values), RowValues::Tracked),
            None if is_any_positive => (None, RowValues::Positive),
            None => return None,
        };
        let mut bounded = Vec::new();
        for (field, _) in selection.intervals.iter().filter(|(_, interval)| interval.high.is_some()) {
            match field {
                Field::Pile(index) => bounded.push(Variable::pile(*index)),
                Field::Heap | Field::Max | Field::Total | Field::Weight => bounded.extend(self.piles()),
                _ => {}
            }
        }
        if !bounded.is_empty() && selection.upper(Field::Value).is_some() {
            bounded.push(Variable::VALUE);
        }
        let is_box = self.piles().iter().all(|pile| bounded.contains(pile));
        let extra = match set {
            // A filter with no bound at all covers what is stored.
            _ if bounded.is_empty() => None,
            Some(set) => overhang(set, &bounded),
            None => is_box.then_some(0),
        };
        Some((values, extra?))
    }
}

/// A relation that gives the piles finitely many partners, with how much longer those may be.
fn finite(relation: Automaton, piles: &[Variable]) -> Result<(Automaton, usize)> {
    let extra =
        overhang(&relation, piles).ok_or_else(|| Error::limit("a position has endlessly many options or values"))?;
    Ok((relation, extra))
}

impl Theory for Proved {
    fn source(&self) -> Source {
        Source::Proof
    }

    fn known(&self, position: &Position, control: &Control) -> Result<Option<Known>> {
        let (piles, allowance) = (position.piles(), Allowance::for_answers(control));
        if piles.len() == self.targets.len() {
            return self.known_alone(piles, &allowance);
        }
        if !self.adds_up || piles.is_empty() {
            return Ok(None);
        }
        let mut sum = BigUint::ZERO;
        for heap in piles.chunks(1) {
            let Some(Known::Value(value)) = self.known_alone(heap, &allowance)? else { return Ok(None) };
            sum ^= value;
        }
        Ok(Some(Known::Value(sum)))
    }

    fn shortlist(
        &self,
        position: &Position,
        target: &BigUint,
        limit: Option<u64>,
        control: &Control,
    ) -> Result<Option<Shortlist>> {
        let allowance = Allowance::for_answers(control);
        allowance.begin("finding moves from the proof")?;
        let mut piles = position.piles().to_vec();
        let reached = match &self.values {
            _ if piles.len() != self.targets.len() => return Ok(None),
            _ if target.is_zero() => self.losing.applied(&self.targets, &allowance)?,
            Some((values, _)) => values.applied(&[&self.targets[..], &[Variable::VALUE]].concat(), &allowance)?,
            None => return Ok(None),
        };
        if self.sorts {
            piles.sort();
        }
        let bytes_each = piles.iter().map(|pile| 64.0 + pile.bits() as f64 / 8.0).sum::<f64>();
        let (mut options, mut complete) = (Vec::new(), true);
        for (moves, extra) in self.moves(&allowance)? {
            let mut layout = self.layout(vec![moves.clone(), reached.clone()], &piles);
            layout.given.push((Variable::VALUE, target.clone()));
            let trellis = layout.solutions(reached.base(), *extra, &allowance)?;
            let count = trellis.count(&allowance)?.to_u64().unwrap_or(u64::MAX);
            let wanted = limit.map_or(count, |limit| limit.min(count));
            limits::OPTIONS.check(wanted).map_err(|error| error.with_help("add `limit N`"))?;
            require_memory(2.0 * wanted as f64 * bytes_each, || "listing these options".into())?;
            // Sorting an option may move it ahead of those that were found first.
            complete &= wanted == count || !self.sorts;
            let mut tuples = Tuples::new(&trellis, &self.targets, &BigUint::ZERO, &allowance)?;
            for _ in 0..wanted {
                options.extend(tuples.next(&allowance)?);
            }
        }
        if self.sorts {
            options.iter_mut().for_each(|option| option.sort());
        }
        Ok(Some(Shortlist { options, complete }))
    }

    fn lists(&self, selection: &Selection) -> Lists {
        let is_plain = selection.predicates().next().is_none() && !selection.classes;
        match self.source_of(selection).filter(|_| is_plain) {
            Some(_) => Lists::PastTable,
            None => Lists::Never,
        }
    }

    fn matches(&self, request: Request) -> Result<Option<Box<dyn Matches>>> {
        let Some((values, overhang)) = self.source_of(&request.selection) else { return Ok(None) };
        let allowance = Allowance::for_answers(request.control);
        let set = match (values, &self.values) {
            (RowValues::Tracked, Some((set, _))) => set.clone(),
            (RowValues::Positive, _) => {
                let positions = Compiler::new(self.losing.base(), &allowance)
                    .compile(&self.relations.domain.holds_of(&self.piles()))?;
                positions.without(&self.losing, &allowance)?
            }
            _ => self.losing.clone(),
        };
        request.report.used(Source::Proof);
        let (space, control) = (request.board.space().clone(), request.control.clone());
        Ok(Some(Box::new(Census {
            set,
            values,
            piles: self.targets.len(),
            overhang,
            space,
            selection: request.selection,
            control,
        })))
    }
}
