//! What is known of each class of graphs, shared by the threads with no lock. When it is full, it forgets what was cheap.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::fingerprint::Fingerprint;
use crate::base::knowledge::Knowledge;
use crate::base::machine::large_filled;

/// An entry lies within so many slots of its own.
const REACH: usize = 8;
const FIRST_SLOTS: usize = 1 << 10;

/// The knowledge, and each half of the fingerprint XOR that. If two threads write at once, it matches no graph.
#[derive(Default)]
struct Slot([AtomicU64; 3]);

impl Slot {
    #[inline(always)]
    fn read(&self) -> (Fingerprint, Knowledge) {
        let [known, first, second] = self.0.each_ref().map(|word| word.load(Relaxed));
        (Fingerprint([first ^ known, second ^ known]), Knowledge::from_bits(known))
    }

    #[inline(always)]
    fn write(&self, Fingerprint([first, second]): Fingerprint, known: Knowledge) {
        let known = known.bits();
        self.0.iter().zip([known, first ^ known, second ^ known]).for_each(|(word, bits)| word.store(bits, Relaxed));
    }
}

/// A hash table whose size is a power of two.
pub struct Memo {
    slots: Vec<Slot>,
}

impl Memo {
    pub fn new() -> Self {
        Self::with_slots(FIRST_SLOTS)
    }

    fn with_slots(count: usize) -> Self {
        Self { slots: large_filled(count + REACH, Slot::default) }
    }

    pub fn slots(&self) -> usize {
        self.slots.len() - REACH
    }

    pub fn bytes(&self) -> usize {
        size_of::<Slot>() * self.slots()
    }

    #[inline(always)]
    fn near(&self, class: Fingerprint) -> &[Slot] {
        &self.slots[class.0[0] as usize & (self.slots() - 1)..][..REACH]
    }

    /// Starts to bring an entry into the processor's cache, if the caller uses the word.
    #[inline(always)]
    pub fn touch(&self, class: Fingerprint) -> u64 {
        self.near(class)[0].0[0].load(Relaxed) ^ self.near(class)[2].0[0].load(Relaxed)
    }

    #[inline(always)]
    pub fn get(&self, class: Fingerprint) -> Knowledge {
        let is_end = |(own, known): &(Fingerprint, Knowledge)| *own == class || *known == Knowledge::NONE;
        self.near(class).iter().map(Slot::read).find(is_end).map_or(Knowledge::NONE, |(_, known)| known)
    }

    /// Adds to what is known of a class, and says whether that took an empty slot.
    #[inline]
    pub fn add(&self, class: Fingerprint, more: Knowledge) -> bool {
        let near = self.near(class);
        for slot in near {
            let (own, known) = slot.read();
            if own == class || known == Knowledge::NONE {
                slot.write(class, known.merged(more));
                return known == Knowledge::NONE;
            }
        }
        near.iter()
            .min_by_key(|slot| slot.read().1.cost())
            .into_iter()
            .for_each(|cheapest| cheapest.write(class, more));
        false
    }

    /// The same entries in so many times the room.
    pub fn grow(&mut self, factor: usize) {
        let old = std::mem::replace(self, Self::with_slots(factor * self.slots()));
        for (class, known) in old.slots.iter().map(Slot::read).filter(|(_, known)| *known != Knowledge::NONE) {
            self.add(class, known);
        }
    }
}
