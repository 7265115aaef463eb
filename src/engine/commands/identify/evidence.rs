//! A file as the values that `identify` is to explain, in each way that it can be read.

use std::collections::BTreeSet;

use num_bigint::{BigInt, BigUint};

use super::candidate::Kind;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::text::{counted, quoted};
use crate::engine::commands::data::file::Data;
use crate::engine::plan::target::is_partition;
use crate::formats::read::{self, Entry, Expect, Place, Reader, Shape};
use crate::game::Game;
use crate::space::coins::Coins;
use crate::space::notation::{Form, Notation};
use crate::space::position::saturated;
use crate::syntax;

/// No table of partitions reaches a larger size.
const LARGEST_PARTITION: u64 = 200;

/// Objects with their values in no particular order. Most groups are of one.
pub type Group<T> = (Vec<T>, Vec<i64>);

/// Values to identify. There is at least one.
pub enum Evidence {
    Words {
        groups: Vec<Group<Coins>>,
        are_partitions: bool,
    },
    Partitions(Vec<Group<Vec<u64>>>),
    /// Positions of equally many piles, and how the file gave them.
    Piles {
        reading: &'static str,
        rows: Vec<(Vec<u64>, i64)>,
    },
    /// Terms with their indices, in the order of those.
    Sequence(Vec<(u64, i64)>),
}

/// The groups of one reading of a file, each with its last line.
struct Groups {
    file: String,
    groups: Vec<(Group<Place>, u64)>,
    kind: Kind,
    /// The positions, if the file gives nothing else. They are taken for the P-positions.
    listed: Vec<Place>,
}

fn small(value: &BigInt) -> Result<i64> {
    value.try_into().map_err(|_| Error::limit("the value is past the limit of a 64-bit integer"))
}

fn unvalued() -> Error {
    Error::input("the value is missing")
        .with_help("write `word => value`, or follow a group of words by `====> value;value`")
}

/// Applies a function to the notation of a place that is one position.
fn with_notation<T>(place: &Place, read: impl FnOnce(&Notation) -> Result<T>) -> Result<T> {
    let (Place::Position(text) | Place::Word(text)) = place else { return Err(Error::input("expected a word")) };
    let read = syntax::parse_target(text).and_then(|target| match &target[..] {
        [(None, notation)] => read(notation),
        _ => Err(Error::input("expected one position, not a sum")),
    });
    read.map_err(|error| error.within(format_args!("in {}", quoted(text))))
}

fn word(welter: &Game, place: &Place) -> Result<Coins> {
    with_notation(place, |notation| {
        welter.position(notation)?.coins().cloned().ok_or_else(|| Error::input("expected a word"))
    })
}

fn numbers(place: &Place) -> Result<Vec<u64>> {
    with_notation(place, |notation| match notation.form {
        Form::Coins | Form::Start => Err(Error::input("expected piles or a partition")),
        _ => Ok(saturated(&notation.piles()?)),
    })
}

impl Groups {
    fn read(mut reader: Reader) -> Result<Self> {
        let (mut groups, mut waiting, mut total, mut kind) = (Vec::new(), Vec::new(), 0u64, None);
        while let Some(entry) = reader.read()? {
            let take = || {
                let values = match entry {
                    Entry::Row { claim, .. } if claim.value.is_some() && !waiting.is_empty() => {
                        return Err(unvalued().within("before this line"));
                    }
                    Entry::Row { place, claim, .. } => {
                        total = limits::IDENTIFY_VALUES.check(total + 1)?;
                        waiting.push(place);
                        let own_kind = if claim.value.is_some() { Kind::Values } else { Kind::Outcomes };
                        if !claim.is_empty() && *kind.get_or_insert(own_kind) != own_kind {
                            return Err(Error::input("some positions have values, and others only outcomes"));
                        }
                        Vec::from_iter(claim.value.or(claim.outcome.map(|outcome| outcome.value().into())))
                    }
                    Entry::Distribution(values) if values.len() != waiting.len() => {
                        let (values, words) = (counted(values.len(), "value"), counted(waiting.len(), "word"));
                        return Err(Error::input(format!("{values} follow {words}")));
                    }
                    Entry::Distribution(values) => values,
                };
                if !values.is_empty() {
                    let values = values.iter().map(small).collect::<Result<_>>()?;
                    groups.push(((std::mem::take(&mut waiting), values), reader.line()));
                }
                Ok(())
            };
            take().map_err(|error| reader.locate(error))?;
        }
        match (waiting.is_empty(), groups.is_empty()) {
            (false, false) => Err(reader.locate(unvalued())),
            (true, true) => Err(Error::input("the file has no values").within(reader.name())),
            _ => Ok(Self { file: reader.name().into(), groups, kind: kind.unwrap_or(Kind::Values), listed: waiting }),
        }
    }

    /// The outcomes that a list of P-positions implies: every other position below the last is N.
    fn outcomes_of_list(&self) -> Result<Evidence> {
        let numbers = |place: &Place| match place {
            Place::Heap(heap) => numbers(&Place::Position(heap.clone())),
            _ => numbers(place),
        };
        let unlisted = || unvalued().within(&self.file);
        let listed: BTreeSet<Vec<u64>> =
            self.listed.iter().map(numbers).collect::<Result<_>>().map_err(|_| unlisted())?;
        let last = listed.iter().max_by_key(|piles| piles.iter().max()).cloned().unwrap_or_default();
        let is_word = |place: &Place| {
            matches!(place, Place::Word(_))
                || matches!(place, Place::Position(text) if text.len() > 1 && text.starts_with('0') && !text.contains(' '))
        };
        if listed.len() < 3 || self.listed.iter().any(is_word) || listed.iter().any(|piles| piles.len() != last.len()) {
            return Err(unlisted());
        }
        limits::IDENTIFY_VALUES
            .check(last.iter().fold(1u64, |size, pile| size.saturating_mul(pile.saturating_add(1))))?;
        let mut below: Vec<Vec<u64>> = vec![Vec::new()];
        for &most in &last {
            below = below.iter().flat_map(|start| (0..=most).map(move |pile| [&start[..], &[pile]].concat())).collect();
        }
        // A list may start past 0, and may give only one order of the piles.
        let is_ascending = listed.iter().all(|piles| piles.is_sorted());
        below.retain(|piles| Some(piles) >= listed.first() && (piles.is_sorted() || !is_ascending));
        let rows = below.into_iter().map(|piles| (i64::from(!listed.contains(&piles)), piles));
        Ok(match last.len() {
            1 => Evidence::Sequence(rows.map(|(outcome, heap)| (heap[0], outcome)).collect()),
            _ => Evidence::Piles { reading: "identity", rows: rows.map(|(outcome, piles)| (piles, outcome)).collect() },
        })
    }

    /// Everything that the file could say, and whether that is about values or outcomes.
    fn readings(&self, shape: &Shape) -> Result<Vec<(Evidence, Kind)>> {
        if !self.listed.is_empty() {
            return Ok(vec![(self.outcomes_of_list()?, Kind::Outcomes)]);
        }
        Ok(self.evidence(shape)?.into_iter().map(|evidence| (evidence, self.kind)).collect())
    }

    fn places(&self) -> impl Iterator<Item = &Place> {
        self.groups.iter().flat_map(|((places, _), _)| places)
    }

    fn is_paired(&self) -> bool {
        self.groups.iter().all(|((places, _), _)| places.len() == 1)
    }

    /// The groups with an object for each place.
    fn objects<T>(&self, mut object: impl FnMut(&Place) -> Result<T>) -> Result<Vec<Group<T>>> {
        let group = |((places, values), line): &(Group<Place>, u64)| {
            let objects = places.iter().map(&mut object).collect::<Result<_>>();
            Ok((objects.map_err(|error| error.within(format_args!("{}, line {line}", self.file)))?, values.clone()))
        };
        self.groups.iter().map(group).collect()
    }

    /// `10` may be a word or a heap. It is a heap if all are plain numbers, and not all could be words.
    fn is_sequence(&self) -> bool {
        let is_number = |place: &Place| match place {
            Place::Position(text) => {
                text.bytes().all(|byte| byte.is_ascii_digit()) && (text == "0" || !text.starts_with('0'))
            }
            other => !matches!(other, Place::Word(_)),
        };
        let is_word =
            |place: &Place| matches!(place, Place::Position(text) if text.bytes().all(|byte| b"01".contains(&byte)));
        self.is_paired() && self.places().all(is_number) && !self.places().all(is_word)
    }

    fn sequence(&self) -> Result<Evidence> {
        let mut places = 0u64..;
        let heap = |place: &Place| {
            let own = places.next().unwrap_or_default().into();
            let heap = match place {
                Place::Position(text) | Place::Heap(text) => {
                    text.parse::<BigUint>().map_err(|_| Error::input(format!("{} is not a heap", quoted(text))))?
                }
                _ => own,
            };
            limits::IDENTIFY_VALUES.check(heap)
        };
        let mut terms: Vec<(u64, i64)> =
            self.objects(heap)?.iter().map(|(heaps, values)| (heaps[0], values[0])).collect();
        terms.sort_unstable();
        Ok(Evidence::Sequence(terms))
    }

    /// Everything that the positions could be. Fails if that is nothing.
    fn evidence(&self, shape: &Shape) -> Result<Vec<Evidence>> {
        if self.is_sequence() {
            return Ok(vec![self.sequence()?]);
        }
        let mut evidence = Vec::new();
        let are_partitions =
            self.places().all(|place| with_notation(place, |own| Ok(is_partition(own))).unwrap_or(false));
        let lists = self.objects(numbers).unwrap_or_default();
        let all = || lists.iter().flat_map(|(lists, _)| lists);
        let width = all().next().map_or(0, Vec::len);
        let are_piles = width > 1 && all().all(|list| list.len() == width);
        if are_piles && self.is_paired() {
            let reading = if shape.word == "grid" { "grid" } else { "identity" };
            let rows = lists.iter().map(|(lists, values)| (lists[0].clone(), values[0])).collect();
            evidence.push(Evidence::Piles { reading, rows });
        }
        let is_small_partition = |parts: &Vec<u64>| {
            let size = parts.iter().fold(0u64, |size, &part| size.saturating_add(part));
            parts.is_sorted_by(|a, b| a >= b) && !parts.contains(&0) && size <= LARGEST_PARTITION
        };
        let has_parts = are_partitions || !are_piles && all().any(|list| list.len() > 1);
        if has_parts && !lists.is_empty() && all().all(is_small_partition) {
            evidence.push(Evidence::Partitions(lists));
        }
        let welter = Game::default();
        match self.objects(|place| word(&welter, place)) {
            Ok(groups) => evidence.insert(0, Evidence::Words { groups, are_partitions }),
            Err(error) if evidence.is_empty() => return Err(error),
            Err(_) => {}
        }
        Ok(evidence)
    }
}

/// What the file says, in the shape that the user names or else in each that it may have.
pub fn read(data: Data, control: &Control) -> Result<Vec<(Evidence, Kind)>> {
    let chosen = data.shape;
    let file = data.open(Expect { values: true, may_be_list: true, ..Expect::default() }, control)?;
    let shapes = chosen.map_or_else(|| file.shapes(), |shape| vec![shape]);
    match shapes[..] {
        [] => return read::choose(file, None, control).map(|_| Vec::new()),
        [shape] => return Groups::read(file.read_as(shape)?)?.readings(shape),
        _ => file.require_whole()?,
    }
    let (mut evidence, mut first_error) = (Vec::new(), None);
    for shape in shapes {
        match file.preview(shape).and_then(Groups::read).and_then(|groups| groups.readings(shape)) {
            Ok(found) => evidence.extend(found),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    first_error.filter(|_| evidence.is_empty()).map_or(Ok(evidence), Err)
}
