//! The theory of `heaps(GAME,k)` and `heaps(GAME)`: the XOR of values from the table of single heaps.

use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::access::{AccessPath, Purpose, not_stored};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits::SUMMED_HEAP;
use crate::base::machine::require_memory;
use crate::base::report::Source;
use crate::base::threads::locked;
use crate::engine::catalog::reader::first_values;
use crate::engine::context::Context;
use crate::game::Game;
use crate::game::heaps::rows;
use crate::game::heaps::values::HeapValues;
use crate::game::period::moves::OctalPeriod;
use crate::game::theory::{Known, Lists, Shortlist, Theory};
use crate::select::board::pile_count;
use crate::select::matches::{Matches, Request};
use crate::select::selection::Selection;
use crate::space::field::Field;
use crate::space::position::{Position, saturated};

/// The values, their index, and at worst a count for each value.
const BYTES_A_HEAP: f64 = 40.0;

pub struct NormalPlay {
    context: Context,
    /// The game on one heap.
    single: Game,
    /// The number of heaps in a position; 0 for partitions.
    piles: usize,
    loaded: Mutex<Option<Arc<HeapValues>>>,
}

impl NormalPlay {
    pub fn new(context: &Context, game: &Game, single: Game) -> Self {
        Self { context: context.clone(), single, piles: pile_count(&*game.space), loaded: Mutex::default() }
    }

    fn values_to(&self, heap: u64, purpose: Purpose) -> Result<Arc<HeapValues>> {
        let mut loaded = locked(&self.loaded);
        if let Some(values) = loaded.as_ref().filter(|values| values.covers(heap)) {
            return Ok(values.clone());
        }
        Ok(loaded.insert(Arc::new(self.load(heap, purpose)?)).clone())
    }

    fn load(&self, heap: u64, purpose: Purpose) -> Result<HeapValues> {
        let Self { context, single, .. } = self;
        AccessPath::plan(context, single, heap, purpose)?.open(context)?;
        let table = context.catalog.table(single);
        let manifest = table.recent_extent()?.manifest.clone();
        let count = match manifest.period {
            Some((start, length)) => start + length,
            None if heap >= manifest.values => return Err(self.refusal(heap)),
            // A scan asks for one heap after another.
            None if purpose == Purpose::Lookup => manifest.values.min(2 * heap + 1),
            None => heap + 1,
        };
        context.report.used(if heap < manifest.values { Source::Stored } else { Source::ProvedPeriod });
        require_memory(count as f64 * BYTES_A_HEAP, || format!("adding up the heaps of {single}"))?;
        SUMMED_HEAP.check(count - 1)?;
        Ok(HeapValues::new(first_values(&table.table, &manifest, count)?, manifest.period.map(|(start, _)| start)))
    }

    fn refusal(&self, heap: u64) -> Error {
        let error = not_stored(&self.single, heap);
        match error.help().map(|help| format!("after `use {}`: {help}", self.single)) {
            Some(help) => error.with_help(help),
            None => error,
        }
    }

    fn values_of(&self, position: &Position) -> Result<Arc<HeapValues>> {
        self.values_to(saturated(position.piles()).into_iter().max().unwrap_or(0), Purpose::Lookup)
    }

    /// The heaps after a move in one place, written as the rules write that option.
    fn after_move(&self, heaps: &[BigUint], place: usize, mut left: Vec<BigUint>) -> Vec<BigUint> {
        let mut heaps = heaps.to_vec();
        heaps[place] = left.pop().unwrap_or_default();
        if self.piles > 0 {
            let zeros = vec![BigUint::ZERO; left.len().next_multiple_of(self.piles) - left.len()];
            return [zeros, left, heaps].concat();
        }
        heaps.extend(left);
        heaps.retain(|heap| *heap != BigUint::ZERO);
        heaps.sort_unstable_by(|a, b| b.cmp(a));
        heaps
    }
}

impl Theory for NormalPlay {
    fn known(&self, position: &Position, _: &Control) -> Result<Option<Known>> {
        Ok(Some(Known::Value(self.values_of(position)?.of_any(position.piles()).into())))
    }

    fn quick_value(&self, position: &[u64]) -> Option<u64> {
        let loaded = locked(&self.loaded);
        let values = loaded.as_ref().filter(|values| position.iter().all(|&heap| values.covers(heap)))?;
        Some(values.of_sum(position) as u64)
    }

    fn gives_every_value(&self) -> bool {
        true
    }

    fn shortlist(
        &self,
        position: &Position,
        target: &BigUint,
        limit: Option<u64>,
        control: &Control,
    ) -> Result<Option<Shortlist>> {
        let (heaps, values) = (position.piles(), self.values_of(position)?);
        let Some(period) = values.period().and_then(|period| OctalPeriod::of(&self.single.structure, period)) else {
            return Ok(None);
        };
        let change = target.to_usize().map(|target| target ^ values.of_any(heaps));
        let wins =
            |place: usize, left: &[BigUint]| Some(values.of_any(left) ^ values.of_any(&heaps[place..=place])) == change;
        Ok(period.options_of_sum(heaps, wins, limit, control)?.map(|moves| Shortlist {
            options: moves.into_iter().map(|(place, left)| self.after_move(heaps, place, left)).collect(),
            complete: true,
        }))
    }

    fn lists(&self, selection: &Selection) -> Lists {
        if rows::serves(selection) { Lists::Always } else { Lists::Never }
    }

    fn matches(&self, request: Request) -> Result<Option<Box<dyn Matches>>> {
        let (space, selection) = (request.board.space(), &request.selection);
        let Some(top) = selection.top_level(&**space)? else {
            return Ok(None);
        };
        let values = self.values_to(top.min(selection.range(Field::Largest).high), Purpose::Scan)?;
        request.report.used(Source::Formula);
        Ok(Some(rows::matches(space.clone(), selection, top, values, request.control)))
    }
}
