//! Finding an octal code of any length from the values of its heaps.
//!
//! Each bit of a code allows one kind of move. The values rule a kind out if it ever leads from a heap to an option of
//! the same value, whatever the other bits are. So a code is extended a digit at a time with all that is not ruled
//! out, until every smaller value of every heap is that of an option.

use crate::game::code::{CLEARS, SHRINKS, SPLITS};

/// Shorter codes are all tried one by one.
const SHORTEST: usize = 4;
pub const LONGEST: usize = 32;
/// With fewer values than this for each digit, a code can fit by chance.
const VALUES_PER_DIGIT: usize = 3;
/// The heaps that are looked at.
pub const HEAPS: usize = 1_000;
/// Of the codes that differ only in moves which change no value, so many are given.
const VARIANTS: usize = 16;

/// A set of values.
type ValueSet = u128;

/// One bit of one digit.
struct Move {
    taken: usize,
    bit: u8,
    /// For each heap, the values of the options that it gives.
    reaches: Vec<ValueSet>,
}

impl Move {
    /// `None` if the values rule it out.
    fn allowed(taken: usize, bit: u8, values: &[u8]) -> Option<Self> {
        let of_heap = |heap: usize| {
            let options: ValueSet = match heap.checked_sub(taken) {
                Some(0) if bit == CLEARS => 1,
                Some(left @ 1..) if bit == SHRINKS => 1 << values[left],
                Some(left) if bit == SPLITS => {
                    (1..=left / 2).fold(0, |set, smaller| set | 1 << (values[smaller] ^ values[left - smaller]))
                }
                _ => 0,
            };
            (options >> values[heap] & 1 == 0).then_some(options)
        };
        Some(Self { taken, bit, reaches: (0..values.len()).map(of_heap).collect::<Option<_>>()? })
    }
}

/// Whether these moves reach, from every heap, every value below its own.
fn suffice(moves: &[&Move], values: &[u8]) -> bool {
    values.iter().enumerate().all(|(heap, &value)| {
        let reached: ValueSet = moves.iter().fold(0, |set, kind| set | kind.reaches[heap]);
        reached.trailing_ones() >= u32::from(value)
    })
}

fn code(moves: &[&Move], length: usize) -> String {
    let mut digits = vec![0; length + 1];
    moves.iter().for_each(|kind| digits[kind.taken] |= kind.bit);
    format!("{}.{}", digits[0], digits[1..].iter().map(u8::to_string).collect::<String>())
}

/// The code with all these moves, then those that do without some.
fn variants(all: Vec<&Move>, length: usize, values: &[u8]) -> Vec<String> {
    let (mut sets, mut codes) = (vec![all.clone()], vec![code(&all, length)]);
    let mut next = 0;
    while next < sets.len() {
        for dropped in 0..sets[next].len() {
            let mut fewer = sets[next].clone();
            fewer.remove(dropped);
            let name = code(&fewer, length);
            if codes.len() < VARIANTS && !codes.contains(&name) && suffice(&fewer, values) {
                sets.push(fewer);
                codes.push(name);
            }
        }
        next += 1;
    }
    codes.sort_by_key(|code| code.starts_with('4'));
    codes
}

/// The shortest codes that give heaps 0, 1, 2, … these values, if they have more than three digits.
pub fn long_codes(values: &[i64]) -> Vec<String> {
    let small = |&value: &i64| u8::try_from(value).ok().filter(|&value| u32::from(value) < ValueSet::BITS);
    let values: Vec<u8> = values.iter().take(HEAPS).map_while(small).collect();
    let mut moves: Vec<Move> = Move::allowed(0, SPLITS, &values).into_iter().collect();
    for length in 1..=LONGEST.min(values.len() / VALUES_PER_DIGIT) {
        moves.extend([CLEARS, SHRINKS, SPLITS].into_iter().filter_map(|bit| Move::allowed(length, bit, &values)));
        let all: Vec<&Move> = moves.iter().collect();
        if suffice(&all, &values) {
            return if length < SHORTEST { Vec::new() } else { variants(all, length, &values) };
        }
    }
    Vec::new()
}
