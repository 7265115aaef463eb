//! Matching a statistic on words or on partitions, value by value and by distribution.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Kind, common_offsets};
use super::evidence::Group;
use super::roster::Roster;
use super::solved::{Solved, TOO_LARGE};
use crate::base::error::Result;
use crate::base::limits;
use crate::game::Game;
use crate::game::builtin::welter::formula::Evaluator;
use crate::space::coins::Coins;
use crate::space::notation::Style;
use crate::space::position::{Position, widened};

/// Each map of words, with whether it reverses a word and whether it exchanges 0 and 1.
const MAPS: [(&str, bool, bool); 4] = [
    ("identity", false, false),
    ("reverse", true, false),
    ("complement", false, true),
    ("reverse-complement", true, true),
];
/// The statistics of Welter's game that need a table, each with the longest word for which it is worked out here.
const TABLED: [(&str, u64); 2] = [("misere(welter)", 24), ("remoteness(welter)", 22)];
/// The budget of a defined game.
const SECONDS: f64 = 3.0;

/// The given values, and which of them may be exchanged.
struct Given {
    values: Vec<i64>,
    /// The places of the file's groups, and of its whole levels.
    pools: Vec<Vec<usize>>,
    /// Whether each value is that of one object.
    is_paired: bool,
    kind: Kind,
}

impl Given {
    /// `level` gives an object's level, and `count` the number of objects in a level, if that is small.
    fn new<T: Ord>(kind: Kind, groups: &[Group<T>], level: fn(&T) -> u64, count: fn(u64) -> Option<usize>) -> Self {
        let (mut pools, mut next) = (Vec::new(), 0);
        let mut levels = BTreeMap::<u64, (Vec<usize>, BTreeSet<&T>)>::new();
        for (objects, _) in groups {
            if let [object] = &objects[..] {
                let (places, distinct) = levels.entry(level(object)).or_default();
                places.push(next);
                distinct.insert(object);
            } else {
                pools.push((next..next + objects.len()).collect());
            }
            next += objects.len();
        }
        for (level, (places, distinct)) in levels {
            if count(level) == Some(distinct.len()) {
                pools.push(places);
            } else {
                pools.extend(places.into_iter().map(|place| vec![place]));
            }
        }
        let values = groups.iter().flat_map(|(_, values)| values).copied().collect();
        Self { values, pools, kind, is_paired: groups.iter().all(|(objects, _)| objects.len() == 1) }
    }

    /// How many values match with an offset, when each pool is compared as a multiset.
    fn matched_in_pools(&self, computed: &[i64], offset: i64) -> usize {
        let in_pool = |pool: &Vec<usize>| {
            let mut counts: FxHashMap<i64, [usize; 2]> = FxHashMap::default();
            for &place in pool {
                counts.entry(self.values[place]).or_default()[0] += 1;
                counts.entry(computed[place].saturating_add(offset)).or_default()[1] += 1;
            }
            counts.values().map(|&[given, computed]| given.min(computed)).sum::<usize>()
        };
        self.pools.iter().map(in_pool).sum()
    }

    /// The best offset for the distribution, and how many values it matches.
    fn fit_distribution(&self, computed: &[i64]) -> (i64, usize) {
        const OFFSETS_TRIED: usize = 4;
        let sorted = |pool: &[usize], values: &[i64]| {
            let mut values: Vec<i64> = pool.iter().map(|&place| values[place]).collect();
            values.sort_unstable();
            values
        };
        let pairs =
            self.pools.iter().flat_map(|pool| sorted(pool, &self.values).into_iter().zip(sorted(pool, computed)));
        let likeliest = common_offsets(pairs.map(|(given, computed)| given.saturating_sub(computed)));
        let fit = |(offset, _): (i64, usize)| (offset, self.matched_in_pools(computed, offset));
        likeliest.into_iter().take(OFFSETS_TRIED).map(fit).rev().max_by_key(|&(_, matched)| matched).unwrap_or_default()
    }

    fn compare(&self, game: &str, (distance, map): (usize, &str), computed: &[i64]) -> Vec<Candidate> {
        let candidate = |(offset, matched): (i64, usize), kind: Kind| {
            let (game, map, total) = (game.into(), map.into(), self.values.len());
            Candidate { game, map, distance, offset, kind, matched, total }
        };
        if self.kind == Kind::Outcomes {
            let agree = self.values.iter().zip(computed).filter(|(given, computed)| **given == (**computed).min(1));
            return vec![candidate((0, agree.count()), Kind::Outcomes)];
        }
        let offsets = self.values.iter().zip(computed).map(|(given, computed)| given.saturating_sub(*computed));
        let by_value = if self.is_paired { common_offsets(offsets)[0] } else { (0, 0) };
        let mut candidates = vec![candidate(by_value, Kind::Values)];
        // A match by distribution is news only where it does better.
        let by_distribution = self.fit_distribution(computed);
        if by_distribution.1 > by_value.1 {
            candidates.push(candidate(by_distribution, Kind::Distribution));
        }
        candidates
    }
}

/// The positions under one map, with its name.
type Image = (&'static str, Vec<Position>);

/// Holds a game that needs a table against each image.
fn by_table(roster: &Roster, game: &Game, seconds: f64, given: &Given, images: &[Image]) -> Result<Vec<Candidate>> {
    let level = images[0].1.iter().map(|position| game.space.level_of(position)).max().unwrap_or(0);
    let (mut solved, mut candidates) = (Solved::new(game, roster, roster.control()), Vec::new());
    if !solved.reach(level, seconds)? {
        if !solved.has_failed {
            roster.omit(game, TOO_LARGE);
        }
        return Ok(candidates);
    }
    for (distance, (map, positions)) in images.iter().enumerate() {
        let computed: Option<Vec<i64>> =
            positions.iter().map(|position| solved.value(&game.space.coordinates(position))).collect::<Result<_>>()?;
        candidates
            .extend(computed.iter().flat_map(|computed| given.compare(&game.to_string(), (distance, map), computed)));
    }
    Ok(candidates)
}

fn mapped(word: &Coins, reverse: bool, complement: bool) -> Coins {
    let mut letters = vec![complement; word.length as usize];
    word.squares.iter().for_each(|&square| letters[square as usize] = !complement);
    if reverse {
        letters.reverse();
    }
    Coins::from_letters(letters)
}

/// `are_partitions` if the file writes the words as those, which they are only in Welter's game.
pub fn of_words(roster: &Roster, groups: &[Group<Coins>], are_partitions: bool) -> Result<Vec<Candidate>> {
    let words = || groups.iter().flat_map(|(words, _)| words);
    let longest = limits::LETTERS.check(words().map(|word| word.length).max().unwrap_or(0))?;
    let given = Given::new(roster.kind, groups, |word| word.length, |length| (length < 32).then(|| 1 << length));
    let mut candidates = Vec::new();
    for (distance, (map, reverse, complement)) in MAPS.into_iter().enumerate() {
        let value = |word: &Coins| {
            roster.control().check().map(|()| Evaluator::new(&mapped(word, reverse, complement)).value() as i64)
        };
        candidates.extend(given.compare("welter", (distance, map), &words().map(value).collect::<Result<Vec<i64>>>()?));
    }

    let mut games = Vec::new();
    for (name, reach) in TABLED {
        if longest > reach {
            roster.control().note(format!("{name} was not tried, as a word has more than {reach} letters"));
        } else {
            games.push((name.parse()?, f64::INFINITY));
        }
    }
    if !are_partitions && longest <= u64::BITS.into() {
        games.extend(roster.defined(Style::Word)?.into_iter().map(|game| (game, SECONDS)));
    }
    let image = |(map, reverse, complement): (&'static str, bool, bool)| {
        (map, words().map(|word| Position::Coins(mapped(word, reverse, complement))).collect())
    };
    let images: Vec<Image> = if games.is_empty() { Vec::new() } else { MAPS.map(image).into() };
    for (game, seconds) in games {
        candidates.extend(by_table(roster, &game, seconds, &given, &images)?);
    }
    Ok(candidates)
}

/// The number of partitions of a size, if a file could have them all.
fn partitions_of(size: u64) -> Option<usize> {
    const LARGEST: usize = 50;
    let size = usize::try_from(size).ok().filter(|&size| size <= LARGEST)?;
    let mut counts = [0; LARGEST + 1];
    counts[0] = 1;
    for part in 1..=size {
        (part..=size).for_each(|total| counts[total] += counts[total - part]);
    }
    Some(counts[size])
}

fn conjugate(parts: &[u64]) -> Vec<u64> {
    let columns = 0..parts.first().copied().unwrap_or(0);
    columns.map(|column| parts.partition_point(|&part| part > column) as u64).collect()
}

/// The parts of each partition are in descending order, and few.
pub fn of_partitions(roster: &Roster, groups: &[Group<Vec<u64>>]) -> Result<Vec<Candidate>> {
    let partitions = || groups.iter().flat_map(|(partitions, _)| partitions);
    let given = Given::new(roster.kind, groups, |parts| parts.iter().sum(), partitions_of);
    let position = |parts: &[u64]| Position::Piles(widened(parts));
    let images = [
        ("identity", partitions().map(|parts| position(parts)).collect()),
        ("conjugate", partitions().map(|parts| position(&conjugate(parts))).collect()),
    ];
    let mut candidates = Vec::new();
    for game in roster.defined(Style::Partition)? {
        candidates.extend(by_table(roster, &game, SECONDS, &given, &images)?);
    }
    Ok(candidates)
}
