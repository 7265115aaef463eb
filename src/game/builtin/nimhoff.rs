//! Cyclic Nimhoff, and its generalisation with a set of amounts for each pile.

use std::fmt;

use num_bigint::BigUint;

use super::nim::{lower_one, nim_sum};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::text::{counted, joined};
use crate::game::builtin::stated::Stated;
use crate::game::formulas::{Formulas, replaced};
use crate::game::rules::Built;
use crate::game::text::{SHORT_LOOPS, Text};
use crate::game::theory::{Known, Shortlist};
use crate::space::piles::Piles;
use crate::space::symmetry::Symmetry;
use crate::syntax::term::{Term, amounts};

#[derive(Clone)]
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
        return Nimhoff { h, sets: vec![ALL; n] }.game();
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
    Nimhoff { h, sets: terms.iter().map(set).collect::<Result<_>>()? }.game()
}

impl Amounts {
    /// The move that lowers this pile by one of them.
    fn lower(&self, pile: usize) -> String {
        let amounts = match self {
            Self::Only(_) => self.to_string(),
            Self::AllBut(set) if set.is_empty() => format!("1..p[{pile}]"),
            Self::AllBut(set) => format!("1..p[{pile}] if not k in [{}]", joined(set, ",")),
        };
        format!("set(p, {pile}, p[{pile}]-k) for k in {amounts}")
    }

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

impl Nimhoff {
    fn is_cyclic(&self) -> bool {
        self.sets.iter().all(|set| *set == ALL)
    }

    fn steps(&self, piles: &[BigUint]) -> Option<Vec<BigUint>> {
        piles.iter().zip(&self.sets).map(|(pile, set)| set.stair(self.h, pile / self.h)).collect()
    }

    fn game(self) -> Built {
        let (n, h) = (self.sets.len(), self.h);
        let (name, space, mut text, amount) = if self.is_cyclic() {
            (format!("nimhoff({n},{h})"), Piles::sorted(n), Text::on_sorted(n, vec![lower_one(n)]), "any amount")
        } else {
            let text = Text::on_piles(n, self.sets.iter().zip(1..).map(|(set, pile)| set.lower(pile)).collect());
            (format!("nimhoff({n},{h},[{}])", joined(&self.sets, ",")), Piles::tuples(n), text, "an amount in its set")
        };
        text.moves.extend(self.take_few());
        let about = [
            format!("Lower one pile by {amount}, or take fewer than {h} tokens in all from any piles."),
            "Values are known for the cyclic game (Fraenkel and Lorberbom 1991), and when each set is all amounts, 1 to jh - 1, \
             or all but h, 2h, ..., jh (Abuku, Fukui, Sakai and Suetsugu 2019).".into(),
        ];
        let game = self.clone();
        Stated::new(name, space, text, about).with_symmetry(move || game.symmetry()).with_theorems(self).built()
    }

    /// The move that takes fewer than h tokens in all.
    fn take_few(&self) -> Option<String> {
        let (piles, most) = (self.sets.len(), Some(self.h - 1).filter(|&most| most > 0)?);
        let turns: f64 = (1..=piles).map(|j| (most as f64 + j as f64) / j as f64).product();
        let each = |part: fn(usize) -> String, between| joined((1..=piles).map(part), between);
        let loops = (1..=piles).map(|j| {
            let (rest, left) = match j {
                1 => (String::new(), most.to_string()),
                2 => (format!("let r2 = {most}-t1 "), "r2".into()),
                _ => (format!("let r{j} = r{}-t{} ", j - 1, j - 1), format!("r{j}")),
            };
            let last = if turns <= SHORT_LOOPS as f64 { left } else { format!("min({left}, p[{j}])") };
            format!("{rest}for t{j} in 0..{last}")
        });
        let (option, total) = (each(|j| format!("p[{j}]-t{j}"), ", "), each(|j| format!("t{j}"), "+"));
        Some(format!("[{option}] {} if {total} > 0", joined(loops, " ")))
    }

    fn symmetry(&self) -> Result<Symmetry> {
        if self.sets.iter().all(|set| *set == self.sets[0]) {
            return Ok(Symmetry::All);
        }
        Symmetry::preserving(self.sets.len(), |order| {
            order.iter().zip(&self.sets).all(|(&from, set)| self.sets[from] == *set)
        })
    }
}

/// Adds the positions with from 1 to `most` fewer tokens in the piles from `first` on, unless they are too many.
fn add_near(piles: &[BigUint], first: usize, most: u64, near: &mut Vec<Vec<BigUint>>) -> Option<()> {
    for (place, pile) in piles.iter().enumerate().skip(first) {
        for taken in (1..=most).take_while(|&taken| *pile >= taken.into()) {
            let position = replaced(piles, place, pile - taken);
            add_near(&position, place + 1, most - taken, near)?;
            near.push(position);
            limits::OPTIONS.check(near.len()).ok()?;
        }
    }
    Some(())
}

impl Formulas for Nimhoff {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        Some(Known::Value(nim_sum(&self.steps(piles)?) * self.h + piles.iter().sum::<BigUint>() % self.h))
    }

    fn shortlist(&self, piles: &[BigUint], target: &BigUint) -> Option<Shortlist> {
        let (h, steps) = (self.h, self.steps(piles)?);
        let mut options = Vec::new();
        add_near(piles, 0, h - 1, &mut options)?;

        let change = nim_sum(&steps) ^ (target / h);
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
