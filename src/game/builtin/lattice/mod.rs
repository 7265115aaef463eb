//! Lattice games (Guo and Miller 2011): subtract a rule vector, and stay on the board.

mod validity;

use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::error::Result;
use crate::base::limits;
use crate::base::nimber::{Nimber, OptionValues, Statistic};
use crate::base::text::joined;
use crate::game::builtin::stated::Stated;
use crate::game::formulas::Formulas;
use crate::game::rules::Built;
use crate::game::shape::{Lattice, Structure, Vectors};
use crate::game::text::Text;
use crate::game::theory::Known;
use crate::space::piles::Piles;
use crate::space::symmetry::Symmetry;
use crate::syntax::term::Term;
use validity::written;

const FEW_DEFEATED: usize = 8;

/// The value of each unit vector, if the game is squarefree and nothing is defeated.
struct Units(Option<Vec<Nimber>>);

pub fn build(parameters: &[Term]) -> Built {
    let Some(first) = parameters[0].list("the rule set")?.first() else {
        return Err(parameters[0].error("a lattice game needs at least one rule"));
    };
    let axes = first.within(limits::PERMUTED_PILES, first.list("a rule")?.len())? as usize;
    let rules = vectors(&parameters[0], "a rule", axes, |rule| {
        rule.iter().all(|&entry| entry == 0).then_some("must not be the zero vector")
    })?;
    let negative =
        |point: &[i64]| point.iter().any(|&entry| entry < 0).then_some("must not have a negative coordinate");
    let defeated =
        parameters.get(1).map_or(Ok(Vectors::new()), |term| vectors(term, "a defeated position", axes, negative))?;

    let weights = validity::weights(&rules, axes).map_err(|error| error.at(&parameters[0].span))?;
    validity::check_closed(&rules, &defeated, &weights).map_err(|error| error.at(&parameters[1].span))?;
    let units = Units(unit_values(&rules, &weights).filter(|_| defeated.is_empty()));
    let about = [
        format!(
            "Subtract a rule vector, leaving no negative coordinate and no defeated position. Each move lowers the weight under ({}).",
            joined(&weights, ",")
        ),
        "Values are known when each rule's only positive entry is a 1 and nothing is defeated (Guo and Miller 2011, as corrected in 2012).".into(),
    ];
    let sets = [&rules, &defeated].into_iter().filter(|set| !set.is_empty());
    let (name, space) = (format!("lattice({})", joined(sets.map(listed), ",")), Piles::weighted(weights.clone()));
    let lattice = Arc::new(Lattice { rules, defeated, weights });
    Stated::new(name, space, text(&lattice), about)
        .with_structure(Structure::Vectors(lattice.clone()))
        .with_symmetry(move || symmetry(&lattice))
        .with_theorems(units)
        .built()
}

fn vectors(list: &Term, what: &str, axes: usize, fault: impl Fn(&[i64]) -> Option<&'static str>) -> Result<Vectors> {
    let vector = |term: &Term| {
        let entries =
            term.list(what)?.iter().map(|entry| entry.integer("a coordinate")).collect::<Result<Vec<i64>>>()?;
        if entries.len() != axes {
            return Err(term.error(format!("{what} must have {axes} coordinates, as the first rule has")));
        }
        fault(&entries).map_or(Ok(()), |fault| Err(term.error(format!("{what} {fault}"))))?;
        Ok(entries)
    };
    list.list("a set of vectors")?.iter().map(vector).collect()
}

/// In a squarefree game each rule's only positive entry is a 1, and tokens are separate games.
fn unit_values(rules: &Vectors, weights: &[u64]) -> Option<Vec<Nimber>> {
    if !rules.iter().all(|rule| rule.iter().map(|&entry| entry.max(0)).sum::<i64>() == 1) {
        return None;
    }
    let mut lightest_first: Vec<usize> = (0..weights.len()).collect();
    lightest_first.sort_by_key(|&axis| weights[axis]);
    let (mut units, mut options) = (vec![0; weights.len()], OptionValues::new(Statistic::Grundy));
    for axis in lightest_first {
        for rule in rules.iter().filter(|rule| rule[axis] == 1) {
            options.add(
                rule.iter().zip(&units).filter(|&(entry, _)| entry % 2 == -1).fold(0, |sum, (_, unit)| sum ^ unit),
            );
        }
        units[axis] = options.take();
    }
    Some(units)
}

fn listed(set: &Vectors) -> String {
    format!("[{}]", joined(set.iter().map(|vector| written(vector)), ","))
}

fn text(Lattice { rules, defeated, weights }: &Lattice) -> Text {
    let pile =
        |(&step, axis): (&i64, usize)| if step == 0 { format!("x{axis}") } else { format!("x{axis}{:+}", -step) };
    let mut moves =
        Vec::from_iter(rules.iter().map(|rule| format!("[{}]", joined(rule.iter().zip(1..).map(pile), ", "))));
    if let Some(largest) = defeated.iter().flatten().max() {
        // Most options lie far from a long list, and are spared going through it.
        let is_far = if defeated.len() > FEW_DEFEATED { format!("max(q) > {largest} or ") } else { String::new() };
        moves = vec![format!("q for q in [{}] if {is_far}not q in {}", moves.join(", "), listed(defeated))];
    }
    let piles = (1..=weights.len()).map(|axis| format!("x{axis}"));
    Text { position: format!("({})", joined(piles, ", ")), moves }
}

fn symmetry(Lattice { rules, defeated, weights }: &Lattice) -> Result<Symmetry> {
    let keeps = |set: &Vectors, order: &[usize]| {
        set.iter().all(|vector| set.contains(&order.iter().map(|&from| vector[from]).collect::<Vec<_>>()))
    };
    Symmetry::preserving(weights.len(), |order| keeps(rules, order) && keeps(defeated, order))
}

impl Formulas for Units {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        let odd = piles.iter().zip(self.0.as_ref()?).filter(|(pile, _)| pile.bit(0));
        Some(Known::Value(odd.fold(0, |sum, (_, unit)| sum ^ unit).into()))
    }
}
