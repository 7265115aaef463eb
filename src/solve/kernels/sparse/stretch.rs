//! A stretch of heaps with no rare one, solved a batch at a time.
//!
//! Each heap is guessed to take the least common value that it lacks among its options. The guess is
//! right if every smaller rare value is an option. A short list of small parts shows nearly all of
//! those for a whole batch. The rest are sought one by one, and the list learns from what is found.

use super::heaps::Heaps;
use super::mask::Mask;
use super::planes::{NO_INDEX, Part, Planes, Reads};
use crate::base::bits::{bits, insert};
use crate::base::simd::vectorised;

/// The heaps guessed and then checked together.
const BATCH: usize = 128;
/// The heaps of a batch whose nearer options are read together. Options nearer than this are looked up one by one.
const GROUP: usize = 32;
/// With more indices than this, reading planes costs more than marking values one by one.
const INDICES: usize = NO_INDEX as usize;
/// The least reach of the planes, and so of the parts that can be learnt.
const LEAST_REACH: usize = 1 << 14;
/// Planes are read until at most one heap in so many has a larger index.
const SELDOM: i64 = 64;
/// The most parts that a plane learns from one batch, and in all.
const LEARNT_AT_ONCE: usize = 16;
const MOST_LEARNT: usize = 4096;

/// A set of indices.
type Set = [u64; INDICES / 64];

/// The parts that have shown rare values, each with the plane that it serves. They outlast a stretch.
#[derive(Default)]
pub struct Witnesses {
    mask: Option<Mask>,
    parts: Vec<(usize, Part)>,
}

pub struct Stretch {
    mask: Mask,
    planes: Planes,
    /// The parts that give common values. For those nearer than a group: a distance, and what each index there excludes.
    near: Vec<(usize, Box<[Set; INDICES]>)>,
    /// All the others.
    far: Vec<Part>,
    /// The same for each plane that is read: those nearer than a batch, and the rest.
    reads: Vec<[Reads; 2]>,
    /// For each plane, the parts that give rare values.
    checks: Vec<Reads>,
    /// At even and at odd heaps, for each index: its common value, and how many rare values are smaller.
    common: [Vec<(usize, u16)>; 2],
}

impl Stretch {
    /// Starts at the next heap, if that is far enough past the last rare one to repay the work.
    pub fn start(heaps: &Heaps, witnesses: &mut Witnesses) -> Option<Self> {
        let (classes, heap, mask) = (&heaps.classes, heaps.values.len(), heaps.current_mask()?);
        let last_rare = classes.rare.last().map_or(0, |&(heap, _)| heap);
        // The planes are addressed in 32 bits.
        if heap - last_rare < 1024 + heap / 256 || classes.counts.len() > 2 * INDICES || last_rare > 1 << 25 {
            return None;
        }
        let mut frequency = vec![0; INDICES / 8];
        for (value, [even, odd]) in classes.counts.iter().enumerate() {
            frequency[mask.index(value) / 8] += even + odd;
        }
        let count = frequency.iter().rposition(|&heaps| heaps > 0)? + 1;
        let read = (1..=count).find(|&read| frequency[read..].iter().sum::<i64>() * SELDOM <= heap as i64)?;
        let index = |heap| Some(heaps.values.get(heap)).filter(|&value| mask.is_common(heap, value));
        let reach = (last_rare + classes.code.digits.len()).max(LEAST_REACH);
        let planes = Planes::new(count, reach, heap, |heap| index(heap).map(|value| mask.index(value)));
        let common = classes.by_class.each_ref().map(|[rare, common]| {
            let with_rank = |&value: &usize| (value, rare.partition_point(|&rare| rare < value) as u16);
            common.iter().take(8 * count).map(with_rank).collect()
        });
        let (reads, checks) = (vec![Default::default(); read], vec![Reads::default(); count]);
        let mut stretch = Self { mask, planes, near: Vec::new(), far: Vec::new(), reads, checks, common };

        // A take that leaves one heap is a split with an empty part, unless the heap's parity changes its class.
        let keeps_class = |&&taken: &&usize| mask.is_common(taken, 0) == mask.is_common(0, 0);
        for &distance in classes.shrinks.iter().filter(keeps_class) {
            stretch.add_part(Part { distance, index: 0 });
        }
        for &(small, value) in &classes.rare {
            for taken in &classes.splits {
                stretch.add_part(Part { distance: small + taken, index: mask.index(value) });
            }
        }
        if witnesses.mask.replace(mask) != Some(mask) {
            witnesses.parts.clear();
        }
        for &(plane, part) in witnesses.parts.iter().filter(|(plane, part)| *plane < count && part.distance <= reach) {
            stretch.planes.add(&mut stretch.checks[plane], plane, part);
        }
        Some(stretch)
    }

    fn add_part(&mut self, part: Part) {
        if part.distance >= GROUP {
            self.far.push(part);
            for (plane, reads) in self.reads.iter_mut().enumerate() {
                self.planes.add(&mut reads[usize::from(part.distance >= BATCH)], plane, part);
            }
            return;
        }
        let place = self.near.iter().position(|(distance, _)| *distance == part.distance).unwrap_or_else(|| {
            self.near.push((part.distance, Box::new([Set::default(); INDICES])));
            self.near.len() - 1
        });
        for (index, excluded) in self.near[place].1.iter_mut().enumerate() {
            insert(excluded, index ^ part.index);
        }
    }

    /// Appends a batch of checked values, or fewer. Says whether the stretch goes on.
    pub fn advance(&mut self, heaps: &mut Heaps, witnesses: &mut Witnesses) -> bool {
        let first = heaps.values.len();
        self.planes.make_room(first, BATCH);
        let sound = vectorised(
            #[inline(always)]
            || {
                let mut rare_below = [0; BATCH];
                // Constant widths let a set live in registers.
                match self.planes.count() {
                    ..=8 => self.guess::<1>(heaps, &mut rare_below),
                    9..=16 => self.guess::<2>(heaps, &mut rare_below),
                    _ => self.guess::<4>(heaps, &mut rare_below),
                }
                self.check(heaps, first, &rare_below, witnesses)
            },
        );
        heaps.values.truncate(sound);
        // Each part costs a few vector instructions for a whole batch.
        let reads = self.reads.iter().flatten().chain(&self.checks).map(Reads::len).sum::<usize>();
        heaps.classes.count(BATCH * (8 + self.near.len()) + 3 * reads);
        for heap in first..sound {
            heaps.classes.counts[heaps.values.get(heap)][heap % 2] += 1;
        }
        sound == first + BATCH
    }

    /// Appends the guesses for a batch, and notes how many rare values lie below each.
    ///
    /// It stops early at a value that the planes cannot hold.
    #[inline(always)]
    fn guess<const WORDS: usize>(&mut self, heaps: &mut Heaps, rare_below: &mut [u16; BATCH]) {
        let first = heaps.values.len();
        let mut distant = [[0; BATCH]; INDICES / 8];
        for (found, [_, reads]) in distant.iter_mut().zip(&self.reads) {
            *found = self.planes.gather(reads, first);
        }
        for group in (0..BATCH).step_by(GROUP) {
            let mut excluded = [[[0; 8]; WORDS]; GROUP];
            for (plane, ([reads, _], distant)) in self.reads.iter().zip(&distant).enumerate().take(8 * WORDS) {
                let found: [u8; GROUP] = self.planes.gather(reads, first + group);
                for ((set, found), distant) in excluded.iter_mut().zip(found).zip(&distant[group..]) {
                    set[plane / 8][plane % 8] = found | distant;
                }
            }
            for (lane, bytes) in (group..).zip(&excluded) {
                let heap = first + lane;
                let mut set = [0; WORDS];
                set.iter_mut().zip(bytes).for_each(|(word, bytes)| *word = u64::from_le_bytes(*bytes));
                let index = self.least_common(heap, set);
                let Some(&(value, rare)) = self.common[heap % 2].get(index) else { return };
                self.planes.set(heap, index);
                heaps.values.push(value);
                rare_below[lane] = rare;
            }
        }
    }

    /// The least index that is no option of `heap`, given those that the planes have shown.
    #[inline(always)]
    fn least_common<const WORDS: usize>(&self, heap: usize, mut excluded: [u64; WORDS]) -> usize {
        let below = self.planes.indices_below(heap);
        let recent = &below[below.len() - GROUP..];
        for (distance, table) in &self.near {
            let set = &table[usize::from(recent[distance.wrapping_neg() % GROUP]) % INDICES];
            excluded.iter_mut().zip(set).for_each(|(word, more)| *word |= more);
        }
        let count =
            |after: usize, word: &u64| if *word == u64::MAX { 64 + after } else { word.trailing_ones() as usize };
        let least = excluded.iter().rev().fold(0, count);
        if least < 8 * self.reads.len() {
            return least;
        }
        let mut is_option = [false; 2 * INDICES];
        for part in &self.far {
            is_option[(usize::from(below[below.len() - part.distance]) ^ part.index) % (2 * INDICES)] = true;
        }
        let is_excluded = |index: usize| is_option[index] || excluded[index / 64] >> (index % 64) & 1 == 1;
        (least..64 * WORDS).find(|&index| !is_excluded(index)).unwrap_or(INDICES)
    }

    /// Gives the first heap from `first` on that was not guessed, or that lacks a rare option below its guess.
    #[inline(always)]
    fn check(&mut self, heaps: &Heaps, first: usize, rare_below: &[u16; BATCH], witnesses: &mut Witnesses) -> usize {
        let (mut whole_planes, mut last_bits) = ([0u8; BATCH], [0u8; BATCH]);
        for ((whole, last), &count) in whole_planes.iter_mut().zip(&mut last_bits).zip(rare_below) {
            *whole = (count / 8) as u8;
            *last = ((1u32 << (count % 8)) - 1) as u8;
        }
        let mut sound = heaps.values.len();
        let needed_planes = rare_below.iter().fold(0, |most, &count| count.max(most)).div_ceil(8);
        for plane in 0..usize::from(needed_planes) {
            let mut unseen: [u8; BATCH] = self.planes.gather(&self.checks[plane], first);
            for ((unseen, &whole), &last) in unseen.iter_mut().zip(&whole_planes).zip(&last_bits) {
                let partly = if whole == plane as u8 { last } else { 0 };
                *unseen = !*unseen & if whole > plane as u8 { u8::MAX } else { partly };
            }
            if unseen.iter().fold(0, |any, bits| any | bits) != 0 {
                sound = self.seek(heaps, plane, first, &unseen[..sound - first], witnesses);
            }
        }
        sound
    }

    /// Seeks the rare values of one plane that each heap has yet to show. Gives the first heap that lacks one.
    #[inline(always)]
    fn seek(&mut self, heaps: &Heaps, plane: usize, first: usize, unseen: &[u8], witnesses: &mut Witnesses) -> usize {
        let mut searches = 0;
        for (heap, &lacking) in (first..).zip(unseen).filter(|&(_, &lacking)| lacking != 0) {
            for bit in bits(lacking.into()) {
                let value = heaps.classes.by_class[heap % 2][0][8 * plane + bit as usize];
                if heaps.classes.shrinks.iter().any(|taken| heaps.values.get(heap - taken) == value) {
                    continue;
                }
                let Some(found) = heaps.find_split(heap, value) else { return heap };
                // One search in a batch costs less than the many parts that it would take to spare it.
                if (1..=LEARNT_AT_ONCE).contains(&searches) && self.checks[plane].len() < MOST_LEARNT {
                    let (left, values) = (heap - found.taken, &heaps.values);
                    let is_witness = |&small: &usize| values.get(small) ^ values.get(left - small) == value;
                    if let Some(small) = (found.from..left).find(is_witness) {
                        self.learn(heaps, plane, small, found.taken, witnesses);
                    }
                }
                searches += 1;
            }
        }
        first + unseen.len()
    }

    /// Has the checks of later batches try the split that leaves `small` after a take.
    fn learn(&mut self, heaps: &Heaps, plane: usize, small: usize, taken: usize, witnesses: &mut Witnesses) {
        let value = heaps.values.get(small);
        let part = Part { distance: small + taken, index: self.mask.index(value) };
        // The split must be one of every heap that a later stretch may start at, with this part the smaller.
        let is_lasting = 2 * part.distance + BATCH < heaps.values.len();
        if is_lasting && self.mask.is_common(small, value) && part.distance <= self.planes.reach() {
            self.planes.add(&mut self.checks[plane], plane, part);
            witnesses.parts.push((plane, part));
        }
    }
}
