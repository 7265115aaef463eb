//! Extending a quotient heap by heap, and checking one that comes from elsewhere.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::check::Check;
use super::diagram::{self, Heap};
use super::game::{HeapGame, Options, play_order};
use super::meter::Meter;
use super::monoid::{Element, IDENTITY, Monoid};
use super::quotient::{Quotient, no_quotient};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{GROWING_HEAPS, QUOTIENT_HEAP};
use crate::base::text::grouped;
use crate::solve::period::Theorem;

/// What it takes to work on the quotient of a game.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    /// The game.
    pub game: &'a dyn HeapGame,
    /// The theorem on periods that covers the game, if one does.
    pub theorem: Option<Theorem>,
    /// The order past which it gives up.
    pub most_order: u64,
    /// For progress and cancellation.
    pub control: &'a Control,
}

/// What one extension leaves to the next, which would otherwise start by checking the whole quotient.
#[derive(Default)]
pub struct Progress {
    checked: Option<Checked>,
    /// No period can be proved with fewer heaps.
    next_attempt: u64,
}

/// Heaps in an order of play, with their images and the proof that these are right.
struct Checked {
    monoid: Arc<Monoid>,
    /// By heap. Only those of the heaps in `order` mean anything.
    images: Vec<Element>,
    /// The heaps so far, each after its options.
    order: Vec<u64>,
    check: Check,
}

impl Checked {
    fn new(monoid: Arc<Monoid>, images: Vec<Element>) -> Self {
        Self { check: Check::new(monoid.clone()), monoid, images, order: Vec::new() }
    }

    fn wins_beside(&self, options: &Options) -> Bits {
        let image = |sum: &[u64]| self.monoid.product(sum.iter().map(|&heap| self.images[heap as usize])) as usize;
        self.check.wins_beside(&options.iter().map(image).collect())
    }

    /// Gives the heap the first of the candidates that keeps all outcomes right, and says whether one does.
    fn place(
        &mut self,
        heap: u64,
        options: &Options,
        mut candidates: impl Iterator<Item = Element>,
        meter: &mut Meter,
    ) -> Result<bool> {
        meter.spend(4 * options.heaps().len() + self.monoid.order())?;
        let wins_beside = self.wins_beside(options);
        let fits = |&image: &Element| match options.is_empty() {
            true => image == IDENTITY,
            false => self.check.fits(image, &wins_beside),
        };
        let Some(image) = candidates.find(fits) else {
            return Ok(false);
        };
        if !options.is_empty() {
            self.check.admit(image, wins_beside, meter)?;
        }
        self.images[heap as usize] = image;
        self.order.push(heap);
        Ok(true)
    }
}

impl Builder<'_> {
    /// Extends `quotient` until it covers heap `last`, which a proved period does at once.
    ///
    /// After a failure it holds all that was finished. Past a limit, the error says how far that is.
    pub fn extend(&self, quotient: &mut Quotient, last: u64) -> Result<()> {
        self.resume(quotient, &mut Progress::default(), last)
    }

    /// The same, for one of many steps on one quotient.
    pub fn resume(&self, quotient: &mut Quotient, progress: &mut Progress, last: u64) -> Result<()> {
        if quotient.covers(last) {
            return Ok(());
        }
        self.add_heaps(quotient, progress, last).map_err(|error| match error.kind() {
            ErrorKind::Limit => gave_up(quotient, &error),
            _ => error,
        })
    }

    /// Proves again that this is the game's quotient, and its period too. The error names the first fault.
    pub fn verify(&self, quotient: &Quotient) -> Result<()> {
        self.recheck(quotient, &mut Meter::new(self.most_order, self.control))?;
        if quotient.monoid.reduced_to(&quotient.images)?.0.order() != quotient.monoid.order() {
            return Err(wrong("it has more elements than there are classes of sums"));
        }
        if quotient.period.is_some() {
            let mut again = Quotient { period: None, ..quotient.clone() };
            self.theorem.and_then(|theorem| again.try_period(theorem));
            if again.period != quotient.period {
                return Err(wrong("its period is not proved"));
            }
        }
        Ok(())
    }

    fn add_heaps(&self, quotient: &mut Quotient, progress: &mut Progress, last: u64) -> Result<()> {
        let meter = &mut Meter::new(self.most_order, self.control);
        let mut checked = progress.checked.take().map_or_else(|| self.recheck(quotient, meter), Ok)?;
        while !quotient.covers(last) {
            let first = quotient.heaps();
            self.control.tick("extending the quotient", first, if last > QUOTIENT_HEAP.most { 0 } else { last })?;
            QUOTIENT_HEAP.check(first)?;
            let stretch = self.stretch(first, last.min(QUOTIENT_HEAP.most), meter)?;
            checked.images.resize(first as usize + stretch.len(), IDENTITY);
            for &heap in &stretch {
                self.add_heap(&mut checked, heap, meter)?;
            }

            if !Arc::ptr_eq(&quotient.monoid, &checked.monoid) {
                quotient.monoid = checked.monoid.clone();
                quotient.images.clear();
            }
            quotient.images.extend_from_slice(&checked.images[quotient.images.len()..]);
            quotient.open.extend(first..quotient.heaps() - 1);
            // Growth only splits classes, so no period is proved sooner than the last attempt said.
            if let Some(theorem) = self.theorem.filter(|_| quotient.heaps() >= progress.next_attempt) {
                meter.spend(2 * quotient.images.len())?;
                progress.next_attempt = quotient.try_period(theorem).unwrap_or(0);
            }
        }
        progress.checked = Some(checked);
        Ok(())
    }

    /// The fewest heaps from `first` on that play does not leave upwards, in an order of play.
    fn stretch(&self, first: u64, last: u64, meter: &mut Meter) -> Result<Vec<u64>> {
        meter.next_heap()?;
        let (mut heap, mut top) = (first, first);
        while heap <= top {
            let options = Options::of(self.game, heap)?;
            meter.spend(64 + options.heaps().len())?;
            top = options.heaps().iter().fold(top, |top, &left| top.max(left));
            if top > last {
                return Err(no_quotient(last).with_help(format!("heap {heap} has a move to heap {top}")));
            }
            if top == first && !options.heaps().contains(&first) {
                return Ok(vec![first]);
            }
            heap += 1;
        }
        play_order(self.game, &Vec::from_iter(first..=top), |heap| heap < first, |_, heaps| meter.spend(64 + heaps))
    }

    fn add_heap(&self, checked: &mut Checked, heap: u64, meter: &mut Meter) -> Result<()> {
        meter.next_heap()?;
        if checked.place(heap, &Options::of(self.game, heap)?, checked.monoid.elements(), meter)? {
            return Ok(());
        }
        let order = [&checked.order[..], &[heap]].concat();
        let (monoid, images) = self.grow(checked, &order, meter)?;
        *checked = Checked::new(Arc::new(monoid), images);
        self.confirm(checked, &order, meter)
    }

    /// The quotient of the heaps in `order`, of which all but the last are checked, with the images by heap.
    fn grow(&self, checked: &Checked, order: &[u64], meter: &mut Meter) -> Result<(Monoid, Vec<Element>)> {
        // A heap with no move needs no level, and heaps with the same options share one.
        let mut levels = vec![0; checked.images.len()];
        let mut level_with = FxHashMap::default();
        let (mut heaps, mut old_images) = (Vec::new(), Vec::new());
        for &heap in order {
            let options = in_levels(&Options::of(self.game, heap)?, &levels);
            if options.is_empty() {
                continue;
            }
            meter.spend(64 * options.len())?;
            meter.allocate(128 * options.len())?;
            levels[heap as usize] = *level_with.entry(options).or_insert_with_key(|options| {
                heaps.push(Heap { options: options.clone() });
                old_images.push(checked.images[heap as usize]);
                heaps.len()
            });
            GROWING_HEAPS.check(heaps.len())?;
        }
        old_images.pop();
        let (monoid, images) = diagram::grow(&checked.monoid, &old_images, &heaps, meter)?;
        let image_at = |level: usize| level.checked_sub(1).map_or(IDENTITY, |index| images[index]);
        Ok((monoid, levels.into_iter().map(image_at).collect()))
    }

    /// Extends the proof to these heaps, with the images that they have been given.
    fn confirm(&self, checked: &mut Checked, heaps: &[u64], meter: &mut Meter) -> Result<()> {
        if checked.monoid.loses(IDENTITY) {
            return Err(wrong("it calls the empty sum losing"));
        }
        for &heap in heaps {
            let image = checked.images[heap as usize];
            if !checked.place(heap, &Options::of(self.game, heap)?, std::iter::once(image), meter)? {
                return Err(wrong(&format!("it gives some sum with heap {heap} the wrong outcome")));
            }
        }
        Ok(())
    }

    /// Proves the outcomes of a whole quotient.
    fn recheck(&self, quotient: &Quotient, meter: &mut Meter) -> Result<Checked> {
        let mut checked = Checked::new(quotient.monoid.clone(), quotient.images.clone());
        let (mut first, mut open) = (0, Vec::new());
        while first < quotient.heaps() {
            self.control.tick("checking the quotient", first, quotient.heaps())?;
            let stretch = self.stretch(first, quotient.heaps() - 1, meter)?;
            self.confirm(&mut checked, &stretch, meter)?;
            open.extend(first..first + stretch.len() as u64 - 1);
            first += stretch.len() as u64;
        }
        if open != quotient.open {
            return Err(wrong("it is mistaken about which heaps have a quotient of their own"));
        }
        Ok(checked)
    }
}

/// The distinct options, each as the sorted levels of its heaps. Level 0 stands for no heap.
fn in_levels(options: &Options, levels: &[usize]) -> Vec<Vec<usize>> {
    let of_sum = |sum: &[u64]| {
        let mut sum: Vec<usize> = sum.iter().map(|&heap| levels[heap as usize]).filter(|&level| level > 0).collect();
        sum.sort_unstable();
        sum
    };
    let mut options: Vec<Vec<usize>> = options.iter().map(of_sum).collect();
    options.sort_unstable();
    options.dedup();
    options
}

fn wrong(fault: &str) -> Error {
    Error::new(ErrorKind::Damaged, format!("the misère quotient is wrong: {fault}"))
}

fn gave_up(quotient: &Quotient, cause: &Error) -> Error {
    let (heap, order) = (quotient.heaps(), grouped(quotient.monoid.order()));
    let error = Error::limit(format!(
        "gave up on the misère quotient at heap {}, which does not prove it infinite: {cause}",
        grouped(heap)
    ));
    match heap.checked_sub(1) {
        Some(last) => {
            error.with_help(format!("the quotient up to heap {} is finished, and has order {order}", grouped(last)))
        }
        None => error,
    }
}
