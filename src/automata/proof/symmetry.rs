//! Doing the costly steps once for all kinds of move that differ only in the places of the piles.
//!
//! No symmetry is taken on trust, not even the game's own. A rearrangement is used only when automata show that it
//! takes the one kind to the other, and that it leaves the claimed set as it is.

use rustc_hash::FxHashMap;

use super::moves::Moves;
use crate::automata::allowance::Allowance;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::variable::Variable;
use crate::base::error::Result;

/// How a kind of move is an earlier kind with the piles in other places.
pub struct Likeness {
    /// The index of the earlier kind, which is like none before it.
    pub original: usize,
    /// The new place of each pile.
    places: Vec<usize>,
}

impl Likeness {
    /// What is found for this kind, from the same for the original.
    pub fn carry(&self, positions: &Automaton, allowance: &Allowance) -> Result<Automaton> {
        moved(positions, &self.places, allowance)
    }
}

/// For each kind, its likeness to an earlier one under a rearrangement that keeps `set`, which has a track for each pile.
pub fn likenesses(kinds: &[Moves], set: &Automaton, allowance: &Allowance) -> Result<Vec<Option<Likeness>>> {
    let mut search = SymmetryFinder { set, allowance, keeps_set: FxHashMap::default() };
    let mut found: Vec<Option<Likeness>> = Vec::new();
    for kind in kinds {
        let mut likeness = None;
        for original in (0..found.len()).filter(|&index| found[index].is_none()) {
            if let Some(places) = search.rearrangement(&kinds[original], kind)? {
                likeness = Some(Likeness { original, places });
                break;
            }
        }
        found.push(likeness);
    }
    Ok(found)
}

struct SymmetryFinder<'a> {
    set: &'a Automaton,
    allowance: &'a Allowance,
    /// Whether each rearrangement that was tried keeps the set.
    keeps_set: FxHashMap<Vec<usize>, bool>,
}

impl SymmetryFinder<'_> {
    /// A rearrangement that keeps the set, and takes the moves `from` to the moves `to`.
    fn rearrangement(&mut self, from: &Moves, to: &Moves) -> Result<Option<Vec<usize>>> {
        if from.relation.states() != to.relation.states() {
            return Ok(None);
        }
        for places in candidates(&changed(from), &changed(to)) {
            if !self.keeps_set.contains_key(&places) {
                self.keeps_set.insert(places.clone(), moved(self.set, &places, self.allowance)? == *self.set);
            }
            if self.keeps_set[&places] && self.carries(from, to, &places)? {
                return Ok(Some(places));
            }
        }
        Ok(None)
    }

    /// Whether the moves `from` become the moves `to` when each pile, of the position and of the option, takes its new place.
    fn carries(&self, from: &Moves, to: &Moves, places: &[usize]) -> Result<bool> {
        let renamed = |(pile, &place): (usize, &usize)| {
            [(Variable::pile(pile), Variable::pile(place)), (from.option[pile], to.option[place])]
        };
        let renaming: Vec<(Variable, Variable)> = places.iter().enumerate().flat_map(renamed).collect();
        // One variable may stand in several places of an option, and must then do so in both kinds.
        let is_one_to_one = renaming.iter().all(|a| renaming.iter().all(|b| (a.0 == b.0) == (a.1 == b.1)));
        let image = |track: &Variable| renaming.iter().find(|(old, _)| old == track).map(|&(_, new)| new);
        match from.relation.tracks().iter().map(image).collect::<Option<Vec<Variable>>>() {
            Some(tracks) if is_one_to_one => Ok(from.relation.applied(&tracks, self.allowance)? == to.relation),
            _ => Ok(false),
        }
    }
}

/// The same set of positions with each pile in its new place.
fn moved(set: &Automaton, places: &[usize], allowance: &Allowance) -> Result<Automaton> {
    let piles = Variable::piles(places.len());
    let image =
        |track: &Variable| piles.iter().position(|pile| pile == track).map_or(*track, |pile| piles[places[pile]]);
    set.applied(&Vec::from_iter(set.tracks().iter().map(image)), allowance)
}

/// Whether the kind may change each pile.
fn changed(kind: &Moves) -> Vec<bool> {
    kind.option.iter().enumerate().map(|(index, &pile)| pile != Variable::pile(index)).collect()
}

/// The rearrangements worth trying that take the one pattern to the other: turns and reflections of a circle,
/// and the one that keeps the changed piles in their order and the rest in theirs.
fn candidates(from: &[bool], to: &[bool]) -> Vec<Vec<usize>> {
    let count = from.len();
    let changed_last = |pattern: &[bool]| {
        let mut piles: Vec<usize> = (0..count).collect();
        piles.sort_by_key(|&pile| pattern[pile]);
        piles
    };
    let mut in_order = vec![0; count];
    changed_last(from).into_iter().zip(changed_last(to)).for_each(|(pile, place)| in_order[pile] = place);
    let turns = (1..count).map(|turn| (0..count).map(|pile| (pile + turn) % count).collect());
    let reflections = (0..count).map(|turn| (0..count).map(|pile| (count + turn - pile) % count).collect());
    let fits = |places: &Vec<usize>| places.iter().zip(from).all(|(&place, &is_changed)| to[place] == is_changed);
    turns.chain(reflections).chain([in_order]).filter(fits).collect()
}
