//! The recent heaps in a form that gives the splits of many heaps at once.
//!
//! Plane j has a byte for each heap, whose bit i says that the heap is common with index 8j + i. A
//! split with a fixed small part reads a run of one plane, so one vector instruction finds eight
//! values for 32 heaps. The small part's index chooses the plane, and permutes the bits of a byte.

/// The planes slide along after at least so many heaps.
const SLIDE: usize = 1 << 15;
/// Marks a heap that is in no plane. It survives an XOR with any index.
pub const NO_INDEX: u16 = 256;
/// The low three bits of an index, so ordered that each differs from the next in one bit, and 0 is last.
const GRAY: [usize; 8] = [4, 5, 7, 6, 2, 3, 1, 0];

/// An option of every large heap: the heap `distance` below it, beside a small one with this index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Part {
    pub distance: usize,
    pub index: usize,
}

/// Where to read the options that give one plane of indices, by the low three bits of the part's index.
#[derive(Clone, Default)]
pub struct Reads([Vec<u32>; 8]);

impl Reads {
    pub fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}

pub struct Planes {
    count: usize,
    /// How far below a heap its options may be read.
    reach: usize,
    /// The heaps that a plane has room for.
    room: usize,
    /// The heap at place `reach`.
    origin: usize,
    bytes: Vec<u8>,
    indices: Vec<u16>,
}

impl Planes {
    /// So many planes, in which `heap` is the next. `index` gives that of each common heap below it.
    pub fn new(count: usize, reach: usize, heap: usize, index: impl Fn(usize) -> Option<usize>) -> Self {
        // An odd number of cache lines keeps the planes from sharing cache slots.
        let room = ((reach + reach.max(SLIDE)).div_ceil(64) | 1) * 64;
        let mut planes =
            Self { count, reach, room, origin: heap, bytes: vec![0; count * room], indices: vec![NO_INDEX; room] };
        for earlier in heap.saturating_sub(reach).max(1)..heap {
            if let Some(index) = index(earlier) {
                planes.set(earlier, index);
            }
        }
        planes
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    #[inline(always)]
    fn place(&self, heap: usize) -> usize {
        heap + self.reach - self.origin
    }

    #[inline(always)]
    pub fn set(&mut self, heap: usize, index: usize) {
        let place = self.place(heap);
        self.bytes[index / 8 * self.room + place] = 1 << (index % 8);
        self.indices[place] = index as u16;
    }

    /// The indices of the heaps below `heap`, with the nearest last.
    #[inline(always)]
    pub fn indices_below(&self, heap: usize) -> &[u16] {
        &self.indices[..self.place(heap)]
    }

    /// Makes room for so many heaps from `heap` on.
    pub fn make_room(&mut self, heap: usize, heaps: usize) {
        let end = self.place(heap);
        if end + heaps <= self.room {
            return;
        }
        for plane in self.bytes.chunks_exact_mut(self.room) {
            plane.copy_within(end - self.reach..end, 0);
            plane[self.reach..].fill(0);
        }
        self.indices.copy_within(end - self.reach..end, 0);
        self.origin = heap;
    }

    /// Adds a part, within reach, to the reads that give `plane`.
    pub fn add(&self, reads: &mut Reads, plane: usize, part: Part) {
        let source = plane ^ (part.index / 8);
        if source < self.count {
            reads.0[part.index % 8].push((source * self.room + self.reach - part.distance) as u32);
        }
    }

    /// For each of the heaps from `heap` on, the indices within a plane that these reads give it.
    #[inline(always)]
    pub fn gather<const HEAPS: usize>(&self, reads: &Reads, heap: usize) -> [u8; HEAPS] {
        let bytes = &self.bytes[heap - self.origin..];
        let mut found = [0; HEAPS];
        // After each group the bits are permuted to stand as the next group's do.
        for (step, low_bits) in GRAY.into_iter().enumerate() {
            for &read in &reads.0[low_bits] {
                let run = &bytes[read as usize..read as usize + HEAPS];
                found.iter_mut().zip(run).for_each(|(found, byte)| *found |= byte);
            }
            match GRAY.get(step + 1).map(|next| next ^ low_bits) {
                Some(1) => swap_bits(&mut found, 1, 0x55),
                Some(2) => swap_bits(&mut found, 2, 0x33),
                Some(_) => swap_bits(&mut found, 4, 0x0f),
                None => {}
            }
        }
        found
    }
}

/// In each byte, swaps the bits of `lower` with those `distance` above them.
#[inline(always)]
fn swap_bits(bytes: &mut [u8], distance: u32, lower: u8) {
    bytes.iter_mut().for_each(|byte| *byte = (*byte & lower) << distance | (*byte >> distance) & lower);
}
