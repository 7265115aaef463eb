//! Cyclic Nimhoff, and its generalisation with a set of amounts for each pile.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::nimber::Statistic;
use crate::base::text::{counted, joined};
use crate::game::formulas::{Formulas, replaced, theory_of};
use crate::game::options::{Flow, GO_ON, Stop, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::theory::{Known, Shortlist, Theory};
use crate::space::Space;
use crate::space::piles::Piles;
use crate::space::symmetry::Symmetry;
use crate::syntax::term::{Term, amounts};

struct Nimhoff {
    h: u64,
    sets: Vec<Amounts>,
}

/// What a one-pile move may take.
#[derive(Clone, PartialEq)]
enum Amounts {
    Only(Vec<u64>),
    AllBut(Vec<u64>),
}

const ALL: Amounts = Amounts::AllBut(Vec::new());

pub fn build(parameters: &[Term]) -> Built {
    let (n, h) = (parameters[0].piles()?, parameters[1].positive("h")?);
    let Some(sets) = parameters.get(2) else {
        return Ok(Arc::new(Nimhoff { h, sets: vec![ALL; n] }));
    };
    let terms = sets.list("the sets")?;
    if terms.len() != n {
        return Err(sets.error(format!(
            "each pile needs a set of amounts: {}, but {}",
            counted(n, "pile"),
            counted(terms.len(), "set")
        )));
    }
    let set = |term: &Term| match (term.call("all"), term.call("except")) {
        (Some([]), _) => Ok(ALL),
        (_, Some(excepted)) => amounts(excepted).map(Amounts::AllBut),
        _ => amounts(term.list("a set other than `all` and `except(...)`")?).map(Amounts::Only),
    };
    Ok(Arc::new(Nimhoff { h, sets: terms.iter().map(set).collect::<Result<_>>()? }))
}

impl Amounts {
    /// The height of step `q`, if the subtraction game on this set is a known h-stair.
    fn stair(&self, h: u64, q: BigUint) -> Option<BigUint> {
        let multiples_of = |set: &[u64], unit: u64| set.iter().zip(1..).all(|(&amount, i)| amount == i * unit);
        match self {
            Self::Only(set) => {
                let period = set.len() as u64 + 1;
                (multiples_of(set, 1) && period.is_multiple_of(h)).then(|| q % (period / h))
            }
            Self::AllBut(set) => multiples_of(set, h).then(|| q / (set.len() + 1)),
        }
    }
}

impl fmt::Display for Amounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Only(set) => write!(f, "[{}]", joined(set, ",")),
            Self::AllBut(set) if set.is_empty() => f.write_str("all"),
            Self::AllBut(set) => write!(f, "except({})", joined(set, ",")),
        }
    }
}

/// Takes from 1 to `most` tokens in all from the piles from `first` on.
fn spread(position: &mut [u64], first: usize, most: u64, visit: &mut Visit) -> Flow {
    for pile in first..position.len() {
        let size = position[pile];
        for taken in 1..=size.min(most) {
            position[pile] = size - taken;
            visit(&[position])?;
            spread(position, pile + 1, most - taken, visit)?;
        }
        position[pile] = size;
    }
    GO_ON
}

impl Nimhoff {
    fn is_cyclic(&self) -> bool {
        self.sets.iter().all(|set| *set == ALL)
    }

    fn steps(&self, piles: &[BigUint]) -> Option<Vec<BigUint>> {
        piles.iter().zip(&self.sets).map(|(pile, set)| set.stair(self.h, pile / self.h)).collect()
    }
}

impl Rules for Nimhoff {
    fn name(&self) -> String {
        let sets = if self.is_cyclic() { String::new() } else { format!(",[{}]", joined(&self.sets, ",")) };
        format!("nimhoff({},{}{sets})", self.sets.len(), self.h)
    }

    fn space(&self) -> Arc<dyn Space> {
        if self.is_cyclic() { Piles::sorted(self.sets.len()) } else { Piles::tuples(self.sets.len()) }
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        spread(position, 0, self.h - 1, visit)?;
        for (pile, set) in self.sets.iter().enumerate() {
            let size = position[pile];
            let mut take = |&amount: &u64| {
                position[pile] = size - amount;
                visit(&[position])
            };
            match set {
                Amounts::Only(set) => set.iter().take_while(|&&amount| amount <= size).try_for_each(take)?,
                Amounts::AllBut(set) => {
                    (self.h..=size).filter(|amount| !set.contains(amount)).try_for_each(|amount| take(&amount))?
                }
            }
            position[pile] = size;
        }
        GO_ON
    }

    fn about(&self) -> [String; 2] {
        let amount = if self.is_cyclic() { "any amount" } else { "an amount in its set" };
        [
            format!("Lower one pile by {amount}, or take fewer than {} tokens in all from any piles.", self.h),
            "Values are known for the cyclic game (Fraenkel and Lorberbom 1991), and when each set is all amounts, 1 to jh - 1, \
             or all but h, 2h, ..., jh (Abuku, Fukui, Sakai and Suetsugu 2019).".into(),
        ]
    }

    fn symmetry(&self) -> Result<Symmetry> {
        if self.sets.iter().all(|set| *set == self.sets[0]) {
            return Ok(Symmetry::All);
        }
        Symmetry::preserving(self.sets.len(), |order| {
            order.iter().zip(&self.sets).all(|(&from, set)| self.sets[from] == *set)
        })
    }

    fn theory(self: Arc<Self>, statistic: Statistic) -> Option<Arc<dyn Theory>> {
        theory_of(self, statistic)
    }
}

impl Formulas for Nimhoff {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        Some(Known::Value(super::nim::nim_sum(&self.steps(piles)?) * self.h + piles.iter().sum::<BigUint>() % self.h))
    }

    fn shortlist(&self, piles: &[BigUint], target: &BigUint) -> Option<Shortlist> {
        let (h, steps) = (self.h, self.steps(piles)?);
        let mut options = Vec::new();
        let near: Vec<u64> = piles.iter().map(|pile| u64::try_from(pile).map_or(h, |pile| pile.min(h))).collect();
        let flow = spread(&mut near.clone(), 0, h - 1, &mut |option| {
            options.push(piles.iter().zip(&near).zip(option[0]).map(|((pile, from), to)| pile - (from - to)).collect());
            if options.len() as u64 > limits::OPTIONS.most { Err(Stop::Enough) } else { GO_ON }
        });
        flow.ok()?;

        let change = super::nim::nim_sum(&steps) ^ (target / h);
        let total: BigUint = piles.iter().sum();
        for (i, (pile, set)) in piles.iter().zip(&self.sets).enumerate() {
            let sizes: Vec<BigUint> = match set {
                Amounts::Only(set) => {
                    set.iter().filter(|&&amount| *pile >= amount.into()).map(|amount| pile - amount).collect()
                }
                Amounts::AllBut(set) => {
                    let rest = (target + h - (&total - pile) % h) % h;
                    let first = (&steps[i] ^ &change) * (set.len() + 1);
                    let allowed = |size: &BigUint| {
                        size < pile && !u64::try_from(pile - size).is_ok_and(|amount| set.contains(&amount))
                    };
                    (0..=set.len()).map(|q| (&first + q) * h + &rest).filter(allowed).collect()
                }
            };
            options.extend(sizes.into_iter().map(|size| replaced(piles, i, size)));
        }
        Some(Shortlist { options, complete: true })
    }
}
