//! Conditions as cases, each of a few tests, and their shortest text.

use super::points::Points;
use super::quantity::{Kind, Quantity};
use super::sample::Number;
use crate::base::text::joined;

/// What a test asks of its quantity.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Relation {
    /// The numbers ascend.
    Among(Vec<Number>),
    Unequal(Number),
    AtMost(Number),
    AtLeast(Number),
}

impl Relation {
    /// Whether none of its numbers is larger in size.
    pub fn is_within(&self, largest: Number) -> bool {
        let is_small = |number: &Number| number.unsigned_abs() <= largest.unsigned_abs();
        match self {
            Self::Among(numbers) => numbers.iter().all(is_small),
            Self::Unequal(number) | Self::AtMost(number) | Self::AtLeast(number) => is_small(number),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Test {
    /// Its place in the pool.
    pub quantity: usize,
    pub relation: Relation,
}

/// Tests that must all pass.
pub type Case = Vec<Test>;

/// How hard a text is to read: its length, and more for each denial, and for a symmetry that the reader must apply.
pub fn burden(text: &str) -> usize {
    text.len() + 20 * text.matches("not (").count() + 8 * text.matches("some(").count()
}

fn shortest(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().min_by_key(String::len).unwrap_or_default()
}

impl Test {
    /// Where it passes.
    pub fn points(&self, pool: &[Quantity]) -> Points {
        let values = &pool[self.quantity].values;
        match self.relation {
            Relation::Among(ref numbers) => match numbers[..] {
                [only] => Points::by(values, |value| value == only),
                _ => Points::by(values, |value| numbers.binary_search(&value).is_ok()),
            },
            Relation::Unequal(number) => Points::by(values, |value| value != number),
            Relation::AtMost(number) => Points::by(values, |value| value <= number),
            Relation::AtLeast(number) => Points::by(values, |value| value >= number),
        }
    }

    pub fn text(&self, pool: &[Quantity]) -> String {
        let quantity = &pool[self.quantity];
        let at_most = |number: Number| shortest([quantity.compared("<=", number), quantity.compared("<", number + 1)]);
        let at_least = |number: Number| shortest([quantity.compared(">=", number), quantity.compared(">", number - 1)]);
        let numbers = match self.relation {
            Relation::Among(ref numbers) if numbers.len() == 1 => return quantity.compared("=", numbers[0]),
            Relation::Among(ref numbers) => numbers,
            Relation::Unequal(number) => return quantity.compared("!=", number),
            Relation::AtMost(number) => return at_most(number),
            Relation::AtLeast(number) => return at_least(number),
        };
        let (operand, [least, most]) = (quantity.operand(), quantity.range());
        let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
        let mut texts = vec![format!("{operand} in [{}]", joined(numbers, ","))];
        if (last - first) as usize + 1 == numbers.len() {
            texts.push(format!("{operand} in {first}..{last}"));
            texts.extend((first == 0 && least == 0).then(|| at_most(last)));
            texts.extend((last == most && quantity.kind == Kind::Cyclic).then(|| at_least(first)));
        }
        if quantity.kind == Kind::Cyclic {
            texts.push(match Vec::from_iter((least..=most).filter(|number| !numbers.contains(number)))[..] {
                [only] => quantity.compared("!=", only),
                ref others => format!("not {operand} in [{}]", joined(others, ",")),
            });
        }
        shortest(texts)
    }
}

/// The text that holds where some case does.
pub fn text(cases: &[Case], pool: &[Quantity]) -> String {
    match cases {
        [] => "0=1".into(),
        _ if cases.iter().any(Vec::is_empty) => "0=0".into(),
        _ => alternatives(cases, pool).join(" or "),
    }
}

/// Texts of which some holds where some case does, with the shortest first.
fn alternatives(cases: &[Case], pool: &[Quantity]) -> Vec<String> {
    let (mut texts, mut left) = (Vec::new(), cases.to_vec());
    loop {
        let tests = left.iter().flatten();
        let groups = tests
            .filter_map(|test| sharing(test, &left, pool))
            .chain(left.iter().filter_map(|case| paired(case, &left, pool)));
        let saving = |(text, members): &(String, Vec<Case>)| {
            members
                .iter()
                .map(|case| conjunction(case, pool).len() + " or ".len())
                .sum::<usize>()
                .saturating_sub(text.len() + " or ".len())
        };
        let Some((text, members)) = groups.filter(|group| saving(group) > 0).max_by_key(saving) else { break };
        texts.push(text);
        left.retain(|case| !members.contains(case));
    }
    texts.extend(left.iter().map(|case| conjunction(case, pool)));
    texts.sort_by_key(String::len);
    texts
}

fn conjunction(case: &Case, pool: &[Quantity]) -> String {
    let mut texts: Vec<String> = case.iter().map(|test| test.text(pool)).collect();
    texts.sort_by_cached_key(|text| (text.len(), text.clone()));
    texts.join(" and ")
}

/// The cases that share a test, as one text in which that stands once.
fn sharing(test: &Test, cases: &[Case], pool: &[Quantity]) -> Option<(String, Vec<Case>)> {
    let members: Vec<Case> = cases.iter().filter(|case| case.len() > 1 && case.contains(test)).cloned().collect();
    let rests: Vec<Case> =
        members.iter().map(|case| case.iter().filter(|other| *other != test).cloned().collect()).collect();
    let rest = match &Some(&rests).filter(|rests| rests.len() > 1).map(|rests| alternatives(rests, pool))?[..] {
        [only] => only.clone(),
        several => format!("({})", several.join(" or ")),
    };
    Some((format!("{} and {rest}", test.text(pool)), members))
}

/// The cases that list values for the same two quantities as this one, as one list of pairs.
fn paired(model: &Case, cases: &[Case], pool: &[Quantity]) -> Option<(String, Vec<Case>)> {
    let listed = |case: &Case| match &case[..] {
        [
            Test { quantity: one, relation: Relation::Among(ones) },
            Test { quantity: other, relation: Relation::Among(others) },
        ] => {
            let pairs = ones.iter().flat_map(|&one| others.iter().map(move |&other| (one, other)));
            Some(([*one, *other], Vec::from_iter(pairs)))
        }
        _ => None,
    };
    let (quantities, _) = listed(model)?;
    let members: Vec<Case> =
        cases.iter().filter(|case| listed(case).is_some_and(|(own, _)| own == quantities)).cloned().collect();
    let mut pairs: Vec<_> = members.iter().filter_map(listed).flat_map(|(_, pairs)| pairs).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let [one, other] = quantities.map(|place| &pool[place].text);
    let pairs = joined(pairs.iter().map(|(one, other)| format!("({one},{other})")), ",");
    Some((format!("({one},{other}) in [{pairs}]"), members))
}
