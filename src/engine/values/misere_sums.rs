//! The theory of sums of heaps in misère play: the quotient where there is one, and otherwise search.

use std::sync::Mutex;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::nimber::{Outcome, Statistic};
use crate::base::report::Source;
use crate::base::threads::locked;
use crate::engine::catalog::quotients::Quotients;
use crate::engine::context::Context;
use crate::game::Game;
use crate::game::period::moves::OctalPeriod;
use crate::game::theory::{Known, Shortlist, Theory};
use crate::solve::misere::game::HeapRules;
use crate::solve::misere::genus::Numbering;
use crate::solve::misere::monoid::Element;
use crate::solve::misere::quotient::Quotient;
use crate::solve::misere::search::{Outcomes, SumSearch};
use crate::space::position::{Position, saturated};

/// The moves that one command tries for values, which it can do without.
const MOVES_FOR_VALUES: u64 = 200_000;
/// The moves that it tries for outcomes.
const MOVES_FOR_OUTCOMES: u64 = 10_000_000;

pub struct MiserePlay {
    context: Context,
    game: Game,
    /// The game on one heap, in normal play.
    single: Game,
    state: Mutex<State>,
}

struct State {
    /// Read at the first question.
    quotient: Option<Quotient>,
    /// Why the quotient goes no further within the budget, once that has been tried.
    gave_up: Option<Error>,
    /// Where the last answer came from.
    source: Source,
    values: SumSearch<Numbering>,
    outcomes: SumSearch<Outcomes>,
}

impl MiserePlay {
    /// For misère play in a one-heap game, or in `heaps` of one.
    pub fn new(context: &Context, game: &Game, single: Game) -> Self {
        let control = &context.budgeted();
        let (mut values, mut outcomes) =
            (SumSearch::new(Numbering::default(), control), SumSearch::new(Outcomes, control));
        values.allow(MOVES_FOR_VALUES);
        outcomes.allow(MOVES_FOR_OUTCOMES);
        let state = State { quotient: None, gave_up: None, source: Source::Quotient, values, outcomes };
        Self { context: context.clone(), game: game.clone(), single, state: Mutex::new(state) }
    }

    /// The quotient, after spending the budget on it if it does not cover these heaps and `may_extend`.
    fn quotient<'a>(&self, state: &'a mut State, heaps: &[BigUint], may_extend: bool) -> Result<&'a Quotient> {
        let quotients = || Quotients::of(&self.context, &self.single);
        let quotient = match state.quotient.take() {
            Some(quotient) => state.quotient.insert(quotient),
            None => state.quotient.insert(quotients().stored()?),
        };
        let last = saturated(heaps).into_iter().max().unwrap_or(0);
        if may_extend && state.gave_up.is_none() && !quotient.covers(last) {
            match quotients().extend(quotient, last, &self.context.budgeted_share()) {
                // If play leads to higher heaps there is no quotient, but a search may still end.
                Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Input) => {
                    state.gave_up = Some(error)
                }
                extended => extended?,
            }
        }
        Ok(quotient)
    }

    fn loses_by_quotient(&self, state: &mut State, heaps: &[BigUint], may_extend: bool) -> Result<Option<bool>> {
        let quotient = self.quotient(state, heaps, may_extend)?;
        let loses = image(quotient, heaps).map(|image| quotient.monoid().loses(image));
        Ok(loses.inspect(|_| state.source = Source::Quotient))
    }

    /// What a search finds, unless it is past its limit.
    fn searched<T>(
        &self,
        heaps: &[BigUint],
        most: u64,
        search: impl FnOnce(&HeapRules, &[u64]) -> Result<T>,
    ) -> Result<Option<T>> {
        // Just to list the heaps that play can reach from a larger one would be too much.
        let Some(heaps) =
            heaps.iter().map(|heap| heap.to_u64().filter(|&heap| heap < most)).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        match search(&HeapRules::new(&self.single, &self.context.budgeted()), &heaps) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            found => found.map(Some),
        }
    }

    fn value(&self, state: &mut State, heaps: &[BigUint]) -> Result<Option<Known>> {
        let exponents = self.searched(heaps, MOVES_FOR_VALUES, |rules, heaps| state.values.exponents(rules, heaps))?;
        state.source = Source::Computed;
        Ok(exponents.map(|exponents| match self.game.statistic {
            Statistic::Misere => Known::Value(exponents.beside(0).into()),
            statistic => Known::of_outcome(statistic, Outcome::by_criterion(exponents.beside(0) == 0)),
        }))
    }

    fn refusal(&self, state: &State) -> Error {
        let cause = state.gave_up.as_ref().map(|error| format!(" ({error})")).unwrap_or_default();
        let message =
            format!("neither the quotient of {}{cause} nor a search within the budget reaches this sum", self.single);
        Error::new(ErrorKind::NotStored, message)
            .with_help(format!("in {}, `quotient heap<=N` works on it for longer", self.single))
    }
}

fn image(quotient: &Quotient, heaps: &[BigUint]) -> Option<Element> {
    let images: Option<Vec<Element>> = heaps.iter().map(|heap| quotient.image_of_any(heap)).collect();
    Some(quotient.monoid().product(images?))
}

impl Theory for MiserePlay {
    fn source(&self) -> Source {
        locked(&self.state).source
    }

    fn known(&self, position: &Position, _: &Control) -> Result<Option<Known>> {
        let (heaps, state) = (position.piles(), &mut *locked(&self.state));
        let of_outcome = |loses| Known::of_outcome(self.game.statistic, Outcome::by_criterion(loses));
        // For one heap of a game that never splits, only a period can do better than the table.
        let is_single = heaps.len() == 1 && self.game.is_one_heap();
        if is_single && !self.game.rules.splits() {
            let may_extend = Quotients::of(&self.context, &self.game).theorem().is_some();
            return Ok(self.loses_by_quotient(state, heaps, may_extend)?.map(of_outcome));
        }
        if self.loses_by_quotient(state, heaps, false)? == Some(true) {
            return Ok(Some(of_outcome(true)));
        }
        if let Some(value) = self.value(state, heaps)? {
            return Ok(Some(value));
        }
        if let Some(loses) = self.loses_by_quotient(state, heaps, true)? {
            return Ok(Some(of_outcome(loses)));
        }
        state.source = Source::Computed;
        match self.searched(heaps, MOVES_FOR_OUTCOMES, |rules, heaps| state.outcomes.solve(rules, heaps))? {
            Some(result) => Ok(Some(of_outcome(result == 0))),
            None if is_single => Ok(None),
            None => Err(self.refusal(state)),
        }
    }

    /// The position may be several heaps.
    fn shortlist(
        &self,
        position: &Position,
        target: &BigUint,
        limit: Option<u64>,
        control: &Control,
    ) -> Result<Option<Shortlist>> {
        let (heaps, state) = (position.piles(), &mut *locked(&self.state));
        let quotient = self.quotient(state, heaps, false)?;
        let period = quotient.period().filter(|_| target.is_zero());
        let Some(period) =
            period.and_then(|period| OctalPeriod::of(&self.game.structure, (period.start, period.length)))
        else {
            return Ok(None);
        };
        let (monoid, without) = (quotient.monoid(), |place: usize| [&heaps[..place], &heaps[place + 1..]].concat());
        let others: Vec<Option<Element>> = (0..heaps.len()).map(|place| image(quotient, &without(place))).collect();
        let wins = |place: usize, left: &[BigUint]| {
            others[place]
                .zip(image(quotient, left))
                .is_some_and(|(others, left)| monoid.loses(monoid.times(others, left)))
        };
        Ok(period.options_of_sum(heaps, wins, limit, control)?.map(|moves| Shortlist {
            options: moves.into_iter().map(|(place, left)| [without(place), left].concat()).collect(),
            complete: true,
        }))
    }
}
