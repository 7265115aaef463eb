//! A finite commutative monoid with a P-portion: the elements at which the mover loses.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::bits::Bits;
use crate::base::error::Result;
use crate::base::limits::QUOTIENT_ORDER;

/// An element, by its number.
pub type Element = u16;

/// The image of the empty sum.
pub const IDENTITY: Element = 0;

/// Elements are numbered in the lexicographic order of their least words, in which a later generator
/// outweighs all earlier ones. So the first few generators give a prefix of the elements.
#[derive(Debug, PartialEq, Eq)]
pub struct Monoid {
    generators: Vec<Element>,
    /// For each element after the identity, its least word less the last letter, and that letter.
    spelling: Vec<(Element, usize)>,
    /// All products, row by row.
    table: Vec<Element>,
    /// For each x, the z for which xz is in the P-portion.
    losing_with: Vec<Bits>,
}

impl Monoid {
    /// The monoid that so many commuting maps generate from `identity`, and the element that each map is.
    ///
    /// `times(state, map)` applies a map, and `loses` tells the states of the P-portion.
    pub(super) fn generate<T: Copy + Eq + Hash>(
        identity: T,
        maps: usize,
        mut times: impl FnMut(T, usize) -> Result<T>,
        loses: impl Fn(T) -> bool,
    ) -> Result<(Self, Vec<Element>)> {
        let mut states = vec![identity];
        let mut elements = FxHashMap::from_iter([(identity, IDENTITY)]);
        let (mut spelling, mut generating_maps, mut images) = (Vec::new(), Vec::new(), Vec::new());
        for map in 0..maps {
            let image = times(identity, map)?;
            if !elements.contains_key(&image) {
                let mut next = 0;
                while let Some(&state) = states.get(next) {
                    let product = times(state, map)?;
                    if let Entry::Vacant(place) = elements.entry(product) {
                        place.insert(states.len() as Element);
                        states.push(product);
                        spelling.push((next as Element, generating_maps.len()));
                        QUOTIENT_ORDER.check(states.len())?;
                    }
                    next += 1;
                }
                generating_maps.push(map);
            }
            images.push(elements[&image]);
        }

        let mut actions: Vec<Vec<Element>> = Vec::new();
        for &map in &generating_maps {
            actions.push(states.iter().map(|&state| Ok(elements[&times(state, map)?])).collect::<Result<_>>()?);
        }
        let losing: Vec<bool> = states.into_iter().map(loses).collect();
        Ok((Self::multiply_out(spelling, &actions, &losing), images))
    }

    fn multiply_out(spelling: Vec<(Element, usize)>, actions: &[Vec<Element>], losing: &[bool]) -> Self {
        let order = losing.len();
        let mut table = Vec::with_capacity(order * order);
        table.extend(0..order as Element);
        for &(stem, letter) in &spelling {
            let row = table.len();
            table.extend_from_within(stem as usize * order..(stem as usize + 1) * order);
            table[row..].iter_mut().for_each(|product| *product = actions[letter][*product as usize]);
        }
        let losing_in = |row: &[Element]| (0..order).filter(|&other| losing[row[other] as usize]).collect();
        Self {
            generators: actions.iter().map(|action| action[IDENTITY as usize]).collect(),
            losing_with: table.chunks(order).map(losing_in).collect(),
            spelling,
            table,
        }
    }

    /// The monoid of the game with no heaps.
    pub(super) fn trivial() -> Self {
        Self::multiply_out(Vec::new(), &[], &[false])
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.losing_with.len()
    }

    /// The elements, from the identity on.
    pub fn elements(&self) -> std::ops::Range<Element> {
        0..self.order() as Element
    }

    /// The generators. None is a product of earlier ones.
    pub fn generators(&self) -> &[Element] {
        &self.generators
    }

    /// The product.
    #[inline]
    pub fn times(&self, x: Element, y: Element) -> Element {
        self.table[x as usize * self.order() + y as usize]
    }

    /// The product of them all.
    pub fn product(&self, factors: impl IntoIterator<Item = Element>) -> Element {
        factors.into_iter().fold(IDENTITY, |product, factor| self.times(product, factor))
    }

    /// Whether the element is in the P-portion.
    pub fn loses(&self, x: Element) -> bool {
        self.losing_with(IDENTITY).contains(x as usize)
    }

    /// The elements whose product with `x` is in the P-portion.
    pub(super) fn losing_with(&self, x: Element) -> &Bits {
        &self.losing_with[x as usize]
    }

    /// The least word of an element: the numbers of its generators, ascending and with repeats.
    pub fn word(&self, mut x: Element) -> Vec<usize> {
        let mut letters = Vec::new();
        while x != IDENTITY {
            let (stem, letter) = self.spelling[x as usize - 1];
            letters.push(letter);
            x = stem;
        }
        letters.reverse();
        letters
    }

    /// The distinct products `start`, `start`·x, `start`·x², …, and the place in them to which the next returns.
    pub(super) fn orbit(&self, start: Element, x: Element) -> (Vec<Element>, usize) {
        let (mut orbit, mut seen, mut next) = (Vec::new(), Bits::default(), start);
        while !seen.contains(next as usize) {
            seen.insert(next as usize);
            orbit.push(next);
            next = self.times(next, x);
        }
        let returns_to = orbit.iter().take_while(|&&earlier| earlier != next).count();
        (orbit, returns_to)
    }

    /// For each of the first `order` elements, which must be a submonoid, the first that none of them tells from it.
    pub(super) fn leaders(&self, order: usize) -> Vec<Element> {
        let mut first_with = FxHashMap::default();
        (0..order as Element).map(|x| *first_with.entry(self.losing_with(x).below(order)).or_insert(x)).collect()
    }

    /// The submonoid that these elements generate, and their numbers there.
    pub(super) fn generated_by(&self, elements: &[Element]) -> Result<(Self, Vec<Element>)> {
        Self::generate(IDENTITY, elements.len(), |x, map| Ok(self.times(x, elements[map])), |x| self.loses(x))
    }

    /// The same, with the elements merged that nothing in it tells apart.
    pub(super) fn reduced_to(&self, elements: &[Element]) -> Result<(Self, Vec<Element>)> {
        let (part, elements) = self.generated_by(elements)?;
        let leaders = part.leaders(part.order());
        let times = |x, map: usize| Ok(leaders[part.times(x, elements[map]) as usize]);
        Self::generate(IDENTITY, elements.len(), times, |x| part.loses(x))
    }
}
