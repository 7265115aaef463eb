//! Finding the rows of a selection by walking their region and looking each one up.

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand_chacha::ChaCha12Rng;

use super::loopy_rows::LoopyFilter;
use super::zeros;
use crate::base::batch::Batch;
use crate::base::block::BLOCK_LEN;

use crate::base::error::{ErrorKind, Result};
use crate::base::limits;
use crate::base::machine::require_memory;
use crate::base::nimber::Statistic;
use crate::engine::context::Context;
use crate::engine::values::access::AccessPath;
use crate::engine::values::lookups::Lookups;
use crate::engine::values::resolver::Values;
use crate::game::Game;
use crate::game::theory::Known;
use crate::select::criteria::Criteria;
use crate::select::matches::{Cursor, Groups, Listed, Matches, value_field};
use crate::select::selection::Selection;
use crate::select::tally::{Tally, draw_by_place};
use crate::space::bounds::Bounds;
use crate::space::field::{Field, Fields, NO_FIELDS};
use crate::space::position::Position;
use crate::space::symmetry::Symmetry;
use crate::space::walk::{ListedWalk, Region, Step, Walk};

/// The steps between two looks at the observer.
const TICK: u64 = 1 << 12;

/// The positions to visit for a selection, none above the level `top`.
pub fn region(game: &Game, selection: &Selection, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
    if let Some(rows) = &selection.stored {
        return Ok(Box::new(StoredRows(rows.clone())));
    } else if selection.starts {
        let first = bounds.low(game.space.level_field()).max(game.space.first_level());
        return Ok(Box::new(Starts { game: game.clone(), levels: first..=top }));
    }
    game.space.region(bounds, top)
}

/// Whether the rows of a selection get their values from the stored positions and a search, rather than from a table.
pub fn is_searched(game: &Game, selection: &Selection) -> bool {
    selection.stored.is_some() || game.space.ranked().is_none()
}

/// The positions that are stored by themselves.
struct StoredRows(Arc<[Vec<u64>]>);

impl Region for StoredRows {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn volume(&self) -> f64 {
        self.0.len() as f64
    }

    fn walk(&self) -> Box<dyn Walk> {
        let rows = self.0.clone();
        ListedWalk::boxed((0..rows.len()).map(move |place| rows[place].clone()))
    }
}

/// The starting position of each of some levels.
struct Starts {
    game: Game,
    levels: RangeInclusive<u64>,
}

impl Region for Starts {
    fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    fn volume(&self) -> f64 {
        (self.levels.end() + 1).saturating_sub(*self.levels.start()) as f64
    }

    fn walk(&self) -> Box<dyn Walk> {
        let game = self.game.clone();
        let start = move |level: u64| Some(game.space.coordinates(&game.rules.start(&level.into())?));
        ListedWalk::boxed(self.levels.clone().filter_map(start))
    }
}

/// A selection, with the values that its rows are tested against.
#[derive(Clone)]
pub struct Scan {
    context: Context,
    game: Game,
    top: u64,
    selection: Arc<Selection>,
    criteria: Arc<Criteria>,
    values: Values,
    lookups: Lookups,
    /// Whether outcomes are enough, as only P-positions are wanted.
    wants_zeros: bool,
    is_searched: bool,
    loopy: Option<LoopyFilter>,
}

impl Scan {
    /// Follows the access path, and refuses what neither it nor a theory covers.
    pub fn open(
        context: &Context,
        game: &Game,
        selection: Arc<Selection>,
        access_path: &AccessPath,
        lookups: Lookups,
    ) -> Result<Self> {
        // Piles that no special case of a theorem covers, to learn whether one covers the whole region.
        let piles = (0..game.space.dimension(access_path.level) as u64).map(|i| 2 * i * i + 8 * i + 1021);
        let is_searched = is_searched(game, &selection);
        let example =
            game.space.position(&if is_searched { vec![0; game.space.dimension(0)] } else { piles.collect() });
        let mut scan = Self {
            criteria: Arc::new(Criteria::new(game, selection.clone())?),
            values: Values::open(context, access_path, &example)?,
            wants_zeros: game.statistic != Statistic::Remoteness && selection.wants_only_zero(),
            loopy: LoopyFilter::of(game, &selection),
            context: context.clone(),
            game: game.clone(),
            top: access_path.level,
            is_searched,
            selection,
            lookups,
        };
        if let Some(loopy) = &scan.loopy {
            loopy.prepare(context, access_path, &*scan.region()?)?;
        } else if !is_searched && scan.values.table_level().is_none() && !scan.is_covered_by_theory(&example)? {
            return Err(scan.values.refusal());
        }
        Ok(scan)
    }

    /// Whether the theories answer in general, or else for the first rows. A later row may yet be refused.
    fn is_covered_by_theory(&mut self, example: &Position) -> Result<bool> {
        const TRIED: u64 = 10_000;
        let region = self.region()?;
        if region.is_empty() {
            return Ok(true);
        } else if self.selection.claim.is_some() {
            return Ok(false);
        }
        if self.values.theories().iter().any(|theory| theory.gives_every_value()) {
            return Ok(true);
        }
        match self.values.try_known(example)? {
            Some(Known::Value(_)) => return Ok(true),
            Some(Known::Outcome(_)) if self.wants_zeros => return Ok(true),
            _ => {}
        }
        let mut pass = self.pass(&*region);
        while pass.steps < TRIED {
            match pass.step() {
                Ok(Step::Done) => break,
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(error) if error.span().is_some() => return Err(error),
                Err(_) => return Ok(false),
            }
        }
        Ok(true)
    }

    fn bounds(&self) -> Bounds {
        Bounds { ascending: self.selection.classes && self.criteria.is_symmetric(), ..self.selection.implied_bounds() }
    }

    fn region(&self) -> Result<Box<dyn Region>> {
        self.region_within(&self.bounds())
    }

    fn region_within(&self, bounds: &Bounds) -> Result<Box<dyn Region>> {
        let whole = region(&self.game, &self.selection, bounds, self.top)?;
        match self.values.reader().filter(|_| self.wants_zeros && !self.is_searched) {
            Some(reader) => zeros::within(whole, &self.game, reader, bounds, self.top),
            None => Ok(whole),
        }
    }

    fn pass(&self, region: &dyn Region) -> Pass {
        let row = Candidate { scan: self.clone(), fields: NO_FIELDS, tested: 0 };
        Pass { row, walk: region.walk(), steps: 0, volume: region.volume() as u64 }
    }

    /// A pass that will run to its end, which must come in a sane time.
    fn full_pass(&self, region: &dyn Region) -> Result<Pass> {
        // A table that was built can be read, unless each of its values serves many arrangements.
        if self.values.table_level().is_none() || matches!(self.game.space.symmetry(), Symmetry::All) {
            limits::SCAN.check(region.volume() as u64).map_err(|error| error.with_help("narrow the filter"))?;
        }
        Ok(self.pass(region))
    }

    /// The tally of a run of stored heaps, straight from their blocks, if nothing but the value is tested or counted by.
    fn tally_of_heaps(&self, by: &[Field]) -> Result<Option<Groups>> {
        let Self { game, selection, .. } = self;
        let is_plain = game.is_one_heap()
            && !self.is_searched
            && selection.predicates().next().is_none()
            && selection.positional_intervals().all(|(field, _)| *field == Field::Heap)
            && by.iter().all(|&field| field == Field::Value);
        let Some(reader) = self.values.reader().filter(|reader| is_plain && reader.level() >= self.top) else {
            return Ok(None);
        };
        let (wanted, mut tally, mut fields) = (selection.range(Field::Value), Tally::new(by), NO_FIELDS);
        let mut add = |value: u64, count: u64| {
            fields[Field::Value.slot()] = value as i64;
            if count > 0 && wanted.contains(value) { tally.add(&fields, count.into()) } else { Ok(()) }
        };
        let (len, mut of_small_values) = (BLOCK_LEN as u64, [0; 256]);
        for run in selection.range(Field::Heap).runs_within(0, self.top) {
            for index in run.start() / len..=run.end() / len {
                self.context.control().tick("scanning", index * len, self.top)?;
                let (first, last) = (run.start().saturating_sub(index * len), (run.end() - index * len).min(len - 1));
                for &value in &reader.block(index)?.values()[first as usize..=last as usize] {
                    match of_small_values.get_mut(value as usize) {
                        Some(count) => *count += 1,
                        None => add(value.into(), 1)?,
                    }
                }
            }
        }
        (0..).zip(of_small_values).try_for_each(|(value, count)| add(value, count))?;
        tally.finish().map(Some)
    }

    /// Draws from a box round the region until a position matches, for as long as matches prove common enough.
    fn draw_by_rejection(
        &self,
        region: &dyn Region,
        size: u64,
        random: &mut ChaCha12Rng,
    ) -> Result<Option<Vec<(Position, BigUint)>>> {
        const TRIES_A_ROW: u64 = 100_000;
        let (mut candidate, mut rows, mut tries) = (self.pass(region).row, Vec::new(), 0);
        while (rows.len() as u64) < size {
            tries += 1;
            let Some(position) = region.draw(random).filter(|_| tries <= TRIES_A_ROW * (rows.len() as u64 + 10)) else {
                return Ok(None);
            };
            self.context.control().tick("sampling", rows.len() as u64, size)?;
            if self.game.space.level(&position) <= self.top && candidate.matches(&position)? {
                rows.push((self.game.space.position(&position), candidate.value().into()));
            }
        }
        Ok(Some(rows))
    }
}

impl Matches for Scan {
    fn rows(&self, skip: BigUint) -> Result<Box<dyn Cursor>> {
        let mut pass = self.pass(&*self.region()?);
        let skip = skip.to_u64().unwrap_or(u64::MAX);
        let help = "start further on with a lower bound, rather than with `skip`";
        limits::SCAN.check(skip.min(pass.volume)).map_err(|error| error.with_help(help))?;
        for _ in 0..skip {
            if !pass.advance()? {
                return Ok(Listed::boxed(self.game.space.clone(), std::iter::empty()));
            }
        }
        Ok(Box::new(pass))
    }

    fn all_rows(&self) -> Result<Box<dyn Cursor>> {
        Ok(Box::new(self.full_pass(&*self.region()?)?))
    }

    fn tally(&self, by: &[Field]) -> Result<Groups> {
        if let Some(groups) = self.tally_of_heaps(by)? {
            return Ok(groups);
        }
        let groups_by_pile = by.iter().any(|field| matches!(field, Field::Pile(_)));
        // Where the order of the piles cannot matter, each sorted tuple stands for all its arrangements.
        let folded = self.criteria.is_symmetric() && !self.selection.classes && !groups_by_pile;
        let bounds = Bounds { ascending: folded || self.bounds().ascending, any_order: true, ..self.bounds() };
        let mut pass = self.full_pass(&*self.region_within(&bounds)?)?;
        let mut tally = Tally::new(by);
        while pass.advance()? {
            match folded {
                true => tally.add_arrangements(&pass.row.fields, pass.walk.position())?,
                false => tally.add(&pass.row.fields, 1)?,
            }
        }
        tally.finish()
    }

    fn sample(&self, size: u64, mut random: ChaCha12Rng) -> Result<Box<dyn Cursor>> {
        const WALKED_QUICKLY: f64 = 1e7;
        let bytes_each = 120 + 56 * self.game.space.dimension(self.top);
        require_memory(size as f64 * bytes_each as f64, || "this sample".into())?;
        let region = self.region()?;
        let is_large = region.volume() > WALKED_QUICKLY;
        let rows = match is_large.then(|| self.draw_by_rejection(&*region, size, &mut random)).transpose()?.flatten() {
            Some(rows) => rows,
            None => {
                let mut pass = self.full_pass(&*region)?;
                draw_by_place(size, self.tally(&[])?, &mut random, &mut pass)?
            }
        };
        Ok(Listed::boxed(self.game.space.clone(), rows.into_iter().map(Ok)))
    }
}

/// The position being tested.
struct Candidate {
    scan: Scan,
    fields: Fields,
    /// How many rows have come as far as the claim.
    tested: u64,
}

impl Candidate {
    fn value(&self) -> u64 {
        self.fields[Field::Value.slot()] as u64
    }

    /// Fills the fields of the position, and tests them.
    #[inline(always)]
    fn matches(&mut self, position: &[u64]) -> Result<bool> {
        let Scan { context, game, selection, criteria, values, lookups, wants_zeros, is_searched, loopy, .. } =
            &mut self.scan;
        game.space.measure(position, &mut self.fields);
        if !criteria.admits_position(&self.fields)
            || !criteria.admits_letters(position)
            || game.rules.is_defeated(position)
        {
            return Ok(false);
        }
        let value = match loopy {
            Some(loopy) => loopy.value_at(context, position)?,
            None if *is_searched => Some(value_field(values.searched_row(position)?)?),
            None => values.value(position)?.map(value_field).transpose()?,
        };
        self.fields[Field::Value.slot()] = match value {
            Some(value) => value,
            None if *wants_zeros || loopy.is_some() => return Ok(false),
            None => return Err(values.refusal()),
        };
        lookups.at(context, &|| game.space.position(position), |outside| {
            if !criteria.admits_row(&self.fields, outside)? {
                return Ok(false);
            }
            self.tested += 1;
            selection.breaks_claim(&self.fields, outside)
        })
    }
}

/// A walk that stops at each match.
struct Pass {
    row: Candidate,
    walk: Box<dyn Walk>,
    steps: u64,
    volume: u64,
}

impl Pass {
    /// Tries one position, which counts as found if it matches.
    #[inline(always)]
    fn step(&mut self) -> Result<Step> {
        self.steps += 1;
        if self.steps.is_multiple_of(TICK) || self.row.scan.criteria.is_slow || self.row.scan.is_searched {
            let total = if self.volume == u64::MAX { 0 } else { self.volume.max(self.steps) };
            self.row.scan.context.control().tick("scanning", self.steps, total)?;
        }
        Ok(match self.walk.step() {
            Step::Found if !self.row.matches(self.walk.position())? => Step::Nothing,
            step => step,
        })
    }
}

impl Cursor for Pass {
    fn advance(&mut self) -> Result<bool> {
        loop {
            match self.step()? {
                Step::Nothing => {}
                step => return Ok(step == Step::Found),
            }
        }
    }

    fn push_row(&self, batch: &mut Batch) {
        self.row.scan.game.space.push_coordinates(self.walk.position(), batch);
        batch.number(self.row.value());
    }

    fn fields(&self) -> Result<Fields> {
        Ok(self.row.fields)
    }

    fn found(&self) -> (Position, BigUint) {
        (self.row.scan.game.space.position(self.walk.position()), self.row.value().into())
    }

    fn tested(&self) -> Option<u64> {
        Some(self.row.tested)
    }
}
