//! The quantities that a formula is made of: the shapes that theorems about games are known to take.

use std::hash::BuildHasher;

use num_integer::Integer;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::points::Points;
use super::quantity::{Kind, Quantity};
use super::sample::{Number, Sample};
use super::view::View;
use crate::expr::arithmetic::{binary, unary};
use crate::expr::tree::{Binary, Unary};

/// With more coordinates than this, only pairs of them and all of them are combined.
const FEW: usize = 6;
/// Shapes that mix different functions of the coordinates are tried for at most so many.
const VERY_FEW: usize = 3;
/// Up to this modulus, every multiple of one pile is added to another.
const SMALL_MODULUS: Number = 8;

/// What a pool may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shapes {
    /// Sums, extremes, and quotients and remainders by constants. Every base reads these, and so does every checker.
    Linear,
    /// Also nim-sums, Wythoff's numbers and digits, which automata read in some base.
    Automatic,
    /// Also what the prover cannot read.
    All,
}

/// Quantities of which none is constant, and no two differ by a constant.
pub struct Pool {
    pub quantities: Vec<Quantity>,
    pub moduli: Vec<Number>,
    /// By a hash of the values, less the first.
    places: FxHashMap<u64, usize>,
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = [&T; 2]> {
    items.iter().enumerate().flat_map(move |(index, one)| items[index + 1..].iter().map(move |other| [one, other]))
}

/// Every choice of one item from each list.
fn choices<T: Clone>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    lists.iter().fold(vec![Vec::new()], |chosen, list| {
        chosen
            .iter()
            .flat_map(|start| list.iter().map(|item| [&start[..], std::slice::from_ref(item)].concat()))
            .collect()
    })
}

/// The sums of the piles whose factors are at most `largest` in size, have no common divisor, and start with a positive one.
pub fn sums(piles: &[&Quantity], largest: Number) -> Vec<Quantity> {
    if piles.len() > FEW {
        let of_pairs =
            pairs(piles).flat_map(|[&one, &other]| [1, -1].map(|sign| Quantity::sum(&[(1, one), (sign, other)])));
        return piles.iter().map(|&pile| pile.clone()).chain(of_pairs).collect();
    }
    let sum = |factors: Vec<Number>| {
        let terms: Vec<_> = factors.into_iter().zip(piles.iter().copied()).filter(|(factor, _)| *factor != 0).collect();
        let divisor = terms.iter().fold(0, |divisor: Number, (factor, _)| divisor.gcd(factor));
        (divisor == 1 && terms[0].0 > 0).then(|| Quantity::sum(&terms))
    };
    choices(&vec![Vec::from_iter(-largest..=largest); piles.len()]).into_iter().filter_map(sum).collect()
}

fn least(parts: &[&Quantity]) -> Quantity {
    Quantity::fold("min", parts, Number::min)
}

fn greatest(parts: &[&Quantity]) -> Quantity {
    Quantity::fold("max", parts, Number::max)
}

fn distance(one: &Quantity, other: &Quantity) -> Quantity {
    one.minus(other).passed_to("abs(_)", Number::wrapping_abs)
}

/// A function of the language, which is taken as 0 where it has no value.
fn applied(function: Unary) -> impl Fn(Number) -> Number {
    move |number| unary(function, number.into()).unwrap_or(0) as Number
}

/// A claim in which `valuation` and `log2` are no longer kept from a pile of 0.
pub fn without_guards(claim: &str, sample: &Sample) -> String {
    let names = sample.vocabulary.coordinates.iter().map(|coordinate| &coordinate.name);
    names.fold(claim.into(), |claim, name| claim.replace(&format!("(max({name},1)"), &format!("({name}")))
}

/// Each pile and remainder, with a list by a confined pile of what that is at the last of the `wanted` points.
pub fn lookups(view: &View, moduli: &[Number], wanted: &Points) -> Vec<[Quantity; 2]> {
    const LONGEST_LIST: Number = 16;
    let mut found = Vec::new();
    for key in view.coordinates.iter().filter(|pile| pile.kind == Kind::Cyclic && pile.range()[1] < LONGEST_LIST) {
        for pile in view.coordinates.iter().filter(|pile| pile.text != key.text) {
            for part in moduli.iter().map(|&modulus| pile.remainder(modulus)).chain([pile.clone()]) {
                let mut entries = vec![-1; key.range()[1].max(0) as usize + 1];
                wanted.iter().for_each(|point| entries[key.values[point] as usize] = part.values[point]);
                found.push([part, key.picking(&entries)]);
            }
        }
    }
    found
}

impl Pool {
    pub fn new(view: &View, moduli: &[Number], shapes: Shapes) -> Self {
        let mut pool = Self { quantities: Vec::new(), moduli: moduli.into(), places: FxHashMap::default() };
        let piles: Vec<&Quantity> = view.coordinates.iter().filter(|pile| pile.range()[0] < pile.range()[1]).collect();
        if piles.is_empty() {
            return pool;
        }
        pool.extend(sums(&piles, [1, 1, 5, 2].get(piles.len()).copied().unwrap_or(1)));
        pool.add_extremes(view, &piles);
        pool.add_remainders(view, &piles);
        if shapes != Shapes::Linear {
            pool.add_nim_sums(view, &piles);
        }
        if piles.len() <= VERY_FEW {
            pool.add_mixtures(&piles, shapes);
        }
        if piles.len() <= VERY_FEW && shapes != Shapes::Linear {
            let free: Vec<&Quantity> = piles.iter().copied().filter(|pile| pile.kind == Kind::Ordered).collect();
            pool.add_wythoff_numbers(&free);
            pool.add_digits(&free);
            pool.add_unprovable(if shapes == Shapes::All { &free } else { &[] });
        }
        pool.quantities.sort_by_key(|quantity| quantity.text.len());
        pool.places.clear();
        pool
    }

    /// Of two that say the same, the shorter stays.
    fn add(&mut self, quantity: Quantity) {
        let shape: Vec<Number> = quantity.values.iter().map(|value| value.wrapping_sub(quantity.values[0])).collect();
        if shape.iter().all(|&step| step == 0) {
            return;
        }
        let place = *self.places.entry(FxBuildHasher.hash_one(shape)).or_insert(self.quantities.len());
        match self.quantities.get_mut(place) {
            Some(known) if quantity.text.len() < known.text.len() => *known = quantity,
            Some(_) => {}
            None => self.quantities.push(quantity),
        }
    }

    fn extend(&mut self, quantities: impl IntoIterator<Item = Quantity>) {
        quantities.into_iter().for_each(|quantity| self.add(quantity));
    }

    /// The largest pile, the least and the total, against each other and against the piles.
    fn add_extremes(&mut self, view: &View, piles: &[&Quantity]) {
        let Some([fewest, most, total]) = &view.totals else { return };
        for extreme in [most, fewest, &least(piles)] {
            self.extend(piles.iter().map(|pile| pile.minus(extreme)));
            self.extend((2..=piles.len() as Number + 1).map(|times| Quantity::sum(&[(1, total), (-times, extreme)])));
            self.extend((1..=4).map(|times| Quantity::sum(&[(1, most), (-times, extreme)])));
            self.extend([extreme.clone(), total.clone()]);
        }
        for [one, other] in pairs(piles).filter(|_| piles.len() <= VERY_FEW + 1) {
            for combined in [least(&[one, other]), greatest(&[one, other]), distance(one, other)] {
                self.extend(
                    piles.iter().flat_map(|pile| [1, 2].map(|times| Quantity::sum(&[(1, &combined), (-times, pile)]))),
                );
                self.add(combined);
            }
        }
    }

    fn add_remainders(&mut self, view: &View, piles: &[&Quantity]) {
        let mut dividends = sums(piles, 1);
        dividends.retain(|sum| piles.len() <= VERY_FEW + 1 || sum.is_simple());
        if let Some([fewest, most, total]) = &view.totals {
            let fewest = if piles.len() <= VERY_FEW { least(piles) } else { fewest.clone() };
            dividends.extend([most.clone(), total.clone(), most.minus(&fewest), fewest]);
        }
        for modulus in self.moduli.clone() {
            self.extend(dividends.iter().map(|dividend| dividend.remainder(modulus)));
            for [one, other] in pairs(piles).filter(|_| piles.len() <= VERY_FEW) {
                for times in 2..modulus.min(SMALL_MODULUS) {
                    self.add(Quantity::sum(&[(1, one), (times, other)]).remainder(modulus));
                    self.add(Quantity::sum(&[(times, one), (1, other)]).remainder(modulus));
                }
            }
        }
    }

    /// Of the piles, of the same function of each, and what tells how many piles have each bit.
    fn add_nim_sums(&mut self, view: &View, piles: &[&Quantity]) {
        if piles.len() <= FEW {
            let subsets = choices(&Vec::from_iter(piles.iter().map(|&pile| vec![None, Some(pile)])));
            let subsets = subsets.into_iter().map(|subset| Vec::from_iter(subset.into_iter().flatten()));
            self.extend(subsets.filter(|subset| subset.len() > 1).map(|subset| Quantity::xor(&subset)));
        }
        let of_each = |function: &dyn Fn(&Quantity) -> Quantity| {
            let parts: Vec<Quantity> = piles.iter().map(|pile| function(pile)).collect();
            Quantity::xor(&Vec::from_iter(&parts))
        };
        if piles.len() > 1 {
            self.extend([0, 1, -1].map(|shift| of_each(&|pile| pile.plus(shift))));
            for modulus in self.moduli.clone() {
                self.extend([of_each(&|pile| pile.remainder(modulus)), of_each(&|pile| pile.quotient(modulus))]);
            }
        }
        if let Some([.., total]) = view.totals.as_ref().filter(|_| piles.len() > 2) {
            let in_any = Quantity::fold("bitor", piles, |one, other| one | other).of_kind(Kind::Nominal);
            self.extend((1..piles.len() as Number).map(|times| Quantity::sum(&[(1, total), (-times, &in_any)])));
            self.add(Quantity::fold("bitand", piles, |one, other| one & other).of_kind(Kind::Nominal));
        }
    }

    /// A quotient or a remainder of one pile, against one of another.
    fn add_mixtures(&mut self, piles: &[&Quantity], shapes: Shapes) {
        let of_pile = |&pile: &&Quantity| -> Vec<Quantity> {
            let moduli = self.moduli.iter().filter(|&&modulus| modulus <= pile.range()[1]);
            let parts = moduli.flat_map(|&modulus| [pile.remainder(modulus), pile.quotient(modulus)]);
            std::iter::once(pile.clone()).chain(parts).collect()
        };
        let parts: Vec<Vec<Quantity>> = piles.iter().map(of_pile).collect();
        for quotient in parts.iter().flatten().filter(|part| part.kind == Kind::Ordered) {
            self.extend([quotient.clone(), quotient.remainder(2)]);
        }
        for [ones, others] in pairs(&parts) {
            for (one, other) in ones.iter().flat_map(|one| others.iter().map(move |other| (one, other))) {
                self.extend([one.minus(other), Quantity::sum(&[(1, one), (1, other)]).remainder(2)]);
            }
        }
        if shapes == Shapes::Linear {
            return;
        }
        // A pile and its remainders.
        let small: Vec<Vec<&Quantity>> =
            parts.iter().map(|parts| parts[..1].iter().chain(parts[1..].iter().step_by(2)).collect()).collect();
        self.extend(choices(&small).iter().filter(|chosen| chosen.len() > 1).map(|chosen| Quantity::xor(chosen)));
    }

    /// Wythoff's pairs are those whose smaller pile is `lower` of their distance. They may be scaled or shifted.
    fn add_wythoff_numbers(&mut self, free: &[&Quantity]) {
        for [one, other] in pairs(free) {
            for scale in 1..=4 {
                let [one, other] =
                    [one, other].map(|&pile| if scale == 1 { pile.clone() } else { pile.quotient(scale) });
                let ascends = one.values.iter().zip(&other.values).all(|(one, other)| one <= other);
                let (smaller, gap) = if ascends {
                    (one.clone(), other.minus(&one))
                } else {
                    (least(&[&one, &other]), distance(&one, &other))
                };
                for index in [gap.clone(), gap.plus(1), gap.plus(-1).passed_to("abs(_)", Number::wrapping_abs)] {
                    self.add(smaller.minus(&index.passed_to("lower(_)", applied(Unary::Lower))).of_kind(Kind::Nominal));
                }
            }
        }
    }

    /// How a pile ends in some base, and how many digits and ones it has.
    fn add_digits(&mut self, free: &[&Quantity]) {
        let valuation = |pile: &Quantity, radix: i64| {
            let function = |number: Number| binary(Binary::Valuation, number.into(), radix).unwrap_or(0) as Number;
            pile.passed_to(&format!("valuation(_,{radix})"), function).of_kind(Kind::Nominal)
        };
        let positive = |pile: &Quantity| pile.passed_to("max(_,1)", |size| size.max(1));
        for pile in free {
            for positive in [positive(pile), pile.plus(1)] {
                let length = positive.passed_to("log2(_)", applied(Unary::Log2)).of_kind(Kind::Nominal);
                for exponent in (2..=5).map(|radix| valuation(&positive, radix)).chain([length]) {
                    self.extend([exponent.remainder(2), exponent.remainder(3), exponent]);
                }
            }
            self.add(pile.passed_to("popcount(_)", applied(Unary::Popcount)).remainder(2));
        }
        self.extend(
            pairs(free).map(|[one, other]| valuation(&positive(one), 2).minus(&valuation(&positive(other), 2))),
        );
    }

    /// Division by a pile, which a parameter of a game often is, and the powers of 2 in a pile.
    fn add_unprovable(&mut self, free: &[&Quantity]) {
        for pile in free.iter().map(|pile| pile.passed_to("max(_,1)", |size| size.max(1))) {
            let powers = [
                pile.passed_to("2^valuation(_,2)", |size| 1 << size.trailing_zeros()),
                pile.passed_to("2^log2(_)", |size| 1 << size.ilog2()),
            ];
            self.extend(powers.map(|power| power.of_kind(Kind::Nominal)));
        }
        for [one, other] in pairs(free) {
            for shift in 1..=2 {
                let [quotient, remainder] = one.divided_by(&other.plus(shift));
                self.extend([quotient.remainder(2), remainder.of_kind(Kind::Nominal)]);
            }
        }
    }

    /// Whether each pile can be lowered to the nim-sum of the others. It gives those nim-sums.
    pub fn add_nim_moves(&mut self, view: &View) -> Vec<Quantity> {
        let (piles, mut nim_sums) = (Vec::from_iter(&view.coordinates), Vec::new());
        for place in (0..piles.len()).filter(|_| piles.len() > 2) {
            let others = Quantity::xor(&[&piles[..place], &piles[place + 1..]].concat()).of_kind(Kind::Ordered);
            self.add(others.minus(piles[place]));
            nim_sums.push(others);
        }
        nim_sums
    }

    pub fn add_lookups(&mut self, view: &View, wanted: &Points) {
        let found = lookups(view, &self.moduli, wanted);
        self.extend(found.iter().map(|[part, list]| part.minus(list).of_kind(Kind::Nominal)));
    }
}
