//! Lattice games (Guo and Miller 2011): subtract a rule vector, and stay on the board.

mod validity;

use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::nimber::{Nimber, OptionValues, Statistic};
use crate::base::text::joined;
use crate::game::formulas::Formulas;
use crate::game::options::{Flow, GO_ON, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::text::Text;
use crate::game::theory::{Known, Theorems, Theory};
use crate::space::Space;
use crate::space::piles::Piles;
use crate::space::symmetry::Symmetry;
use crate::syntax::term::Term;
use validity::{Vectors, written};

const MOST_AXES: usize = limits::PERMUTED_PILES.most as usize;

struct Lattice {
    rules: Vectors,
    defeated: Vectors,
    weights: Vec<u64>,
    /// The value of each unit vector, if the game is squarefree and nothing is defeated.
    units: Option<Vec<Nimber>>,
}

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
    let units = unit_values(&rules, &weights).filter(|_| defeated.is_empty());
    Ok(Arc::new(Lattice { rules, defeated, weights, units }))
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

impl Rules for Lattice {
    fn name(&self) -> String {
        let sets = [&self.rules, &self.defeated].into_iter().filter(|set| !set.is_empty());
        format!("lattice({})", joined(sets.map(listed), ","))
    }

    fn space(&self) -> Arc<dyn Space> {
        Piles::weighted(self.weights.clone())
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        let option = &mut [0; MOST_AXES][..position.len()];
        for rule in &self.rules {
            let mut steps = option.iter_mut().zip(position.iter().zip(rule));
            let on_board =
                steps.all(|(to, (from, step))| from.checked_add_signed(-step).map(|new| *to = new).is_some());
            if on_board && !self.is_defeated(option) {
                visit(&[option])?;
            }
        }
        GO_ON
    }

    fn text(&self) -> Option<Text> {
        let pile =
            |(&step, axis): (&i64, usize)| if step == 0 { format!("x{axis}") } else { format!("x{axis}{:+}", -step) };
        let mut moves =
            Vec::from_iter(self.rules.iter().map(|rule| format!("[{}]", joined(rule.iter().zip(1..).map(pile), ", "))));
        if !self.defeated.is_empty() {
            moves = vec![format!("q for q in [{}] if not q in {}", moves.join(", "), listed(&self.defeated))];
        }
        let piles = (1..=self.weights.len()).map(|axis| format!("x{axis}"));
        Some(Text { position: format!("({})", joined(piles, ", ")), moves })
    }

    fn about(&self) -> [String; 2] {
        [
            format!(
                "Subtract a rule vector, leaving no negative coordinate and no defeated position. Each move lowers the weight under ({}).",
                joined(&self.weights, ",")
            ),
            "Values are known when each rule's only positive entry is a 1 and nothing is defeated (Guo and Miller 2011, as corrected in 2012).".into(),
        ]
    }

    fn symmetry(&self) -> Result<Symmetry> {
        let keeps = |set: &Vectors, order: &[usize]| {
            set.iter().all(|vector| set.contains(&order.iter().map(|&from| vector[from]).collect::<Vec<_>>()))
        };
        Symmetry::preserving(self.weights.len(), |order| keeps(&self.rules, order) && keeps(&self.defeated, order))
    }

    fn is_defeated(&self, position: &[u64]) -> bool {
        let mut point = [0; MOST_AXES];
        point.iter_mut().zip(position).for_each(|(to, &from)| *to = from as i64);
        self.defeated.contains(&point[..position.len()])
    }

    fn theory(self: Arc<Self>, statistic: Statistic) -> Option<Arc<dyn Theory>> {
        Some(self.under(statistic))
    }
}

impl Formulas for Lattice {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        let odd = piles.iter().zip(self.units.as_ref()?).filter(|(pile, _)| pile.bit(0));
        Some(Known::Value(odd.fold(0, |sum, (_, unit)| sum ^ unit).into()))
    }
}
