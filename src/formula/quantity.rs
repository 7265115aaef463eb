//! An expression for a number, as its text and its value at each point. No tree is kept, as nothing takes one apart.

use super::sample::Number;
use crate::base::text::joined;

/// How tightly the outermost operator of a text binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Xor,
    Sum,
    Product,
    Whole,
}

/// Which comparisons of a quantity say something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It is a size, so that `<` does.
    Ordered,
    /// It takes a few values from 0 up, as a remainder or a confined pile does.
    Cyclic,
    /// Only `=` does.
    Nominal,
}

#[derive(Clone)]
pub struct Quantity {
    pub text: String,
    pub values: Vec<Number>,
    pub kind: Kind,
    binding: Binding,
    /// Of a difference: what is added, and what is taken away. A comparison puts one on each side.
    sides: Option<[String; 2]>,
}

/// `+3`, `-3` or nothing.
fn offset(number: Number) -> String {
    if number == 0 { String::new() } else { format!("{number:+}") }
}

impl Quantity {
    /// A name, a call, or another text that never needs brackets.
    pub fn named(text: impl Into<String>, values: Vec<Number>) -> Self {
        Self { text: text.into(), values, kind: Kind::Ordered, binding: Binding::Whole, sides: None }
    }

    pub fn constant(number: Number, size: usize) -> Self {
        Self::named(number.to_string(), vec![number; size])
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    fn within(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }

    fn mapped(&self, function: impl Fn(Number) -> Number) -> Vec<Number> {
        self.values.iter().map(|&value| function(value)).collect()
    }

    /// The sum of some quantities, each times a factor that is not 0.
    pub fn sum(terms: &[(Number, &Self)]) -> Self {
        if let [(1, only)] = terms {
            return (*only).clone();
        }
        let mut values: Vec<Number> = vec![0; terms[0].1.values.len()];
        for (factor, term) in terms {
            let add = |(sum, value): (&mut Number, &Number)| *sum = sum.wrapping_add(value.wrapping_mul(*factor));
            values.iter_mut().zip(&term.values).for_each(add);
        }
        let side = |sign: Number| -> Vec<String> {
            let written = |(factor, term): &(Number, &Self)| match factor.abs() {
                1 => term.within(Binding::Product),
                size => format!("{size}*{}", term.within(Binding::Whole)),
            };
            terms.iter().filter(|(factor, _)| factor.signum() == sign).map(written).collect()
        };
        let (added, taken) = (side(1).join("+"), side(-1));
        let text = taken.iter().fold(added.clone(), |text, term| format!("{text}-{term}"));
        let sides = (!added.is_empty() && !taken.is_empty()).then(|| [added, taken.join("+")]);
        let is_ordered = terms.iter().all(|(_, term)| term.kind != Kind::Nominal);
        Self {
            text,
            values,
            kind: if is_ordered { Kind::Ordered } else { Kind::Nominal },
            binding: Binding::Sum,
            sides,
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self::sum(&[(1, self), (-1, other)])
    }

    /// The opposite of a quantity that is nothing but a sum of piles.
    pub fn negated(&self) -> Self {
        let values = self.mapped(Number::wrapping_neg);
        let text = match &self.sides {
            Some([added, taken]) => format!("{taken}-{}", added.replace('+', "-")),
            None => format!("-{}", self.text.replace('+', "-")),
        };
        Self { text, values, kind: Kind::Ordered, binding: Binding::Sum, sides: None }
    }

    pub fn plus(&self, number: Number) -> Self {
        if number == 0 {
            return self.clone();
        }
        let text = match self.text.strip_prefix('-') {
            Some(taken) if number > 0 => format!("{number}-{taken}"),
            _ => self.within(Binding::Sum) + &offset(number),
        };
        let values = self.mapped(|value| value.wrapping_add(number));
        Self { text, values, kind: self.kind, binding: Binding::Sum, sides: None }
    }

    pub fn quotient(&self, divisor: Number) -> Self {
        let text = format!("{}/{divisor}", self.within(Binding::Product));
        Self { binding: Binding::Product, ..Self::named(text, self.mapped(|value| value.div_euclid(divisor))) }
    }

    pub fn remainder(&self, modulus: Number) -> Self {
        let text = format!("{}%{modulus}", self.within(Binding::Product));
        let values = self.mapped(|value| value.rem_euclid(modulus));
        Self { binding: Binding::Product, kind: Kind::Cyclic, ..Self::named(text, values) }
    }

    /// The quotient and the remainder by a quantity that is always positive.
    pub fn divided_by(&self, divisor: &Self) -> [Self; 2] {
        let by = |operator: char, function: fn(Number, Number) -> Number| {
            let text = format!("{}{operator}{}", self.within(Binding::Product), divisor.within(Binding::Whole));
            Self { binding: Binding::Product, ..Self::named(text, Self::folded(&[self, divisor], function)) }
        };
        [by('/', Number::div_euclid), by('%', Number::rem_euclid)]
    }

    pub fn xor(parts: &[&Self]) -> Self {
        let text = joined(parts.iter().map(|part| part.within(Binding::Product)), " xor ");
        let values = Self::folded(parts, |one, other| one ^ other);
        Self { binding: Binding::Xor, kind: Kind::Nominal, ..Self::named(text, values) }
    }

    fn folded(parts: &[&Self], function: impl Fn(Number, Number) -> Number) -> Vec<Number> {
        let mut values = parts[0].values.clone();
        for part in &parts[1..] {
            values.iter_mut().zip(&part.values).for_each(|(value, &other)| *value = function(*value, other));
        }
        values
    }

    /// A function such as `min`, which takes its arguments in pairs.
    pub fn fold(name: &str, parts: &[&Self], function: impl Fn(Number, Number) -> Number) -> Self {
        let text = format!("{name}({})", joined(parts.iter().map(|part| &part.text), ","));
        Self::named(text, Self::folded(parts, function))
    }

    /// A function of this one number. In `usage` it stands for `_`.
    pub fn passed_to(&self, usage: &str, function: impl Fn(Number) -> Number) -> Self {
        Self::named(usage.replace('_', &self.text), self.mapped(function))
    }

    /// The entry of a list that this quantity picks, counting from 0.
    pub fn picking(&self, entries: &[Number]) -> Self {
        let text = format!("[{}][{}]", joined(entries, ","), self.plus(1).text);
        Self::named(text, self.mapped(|value| entries.get(value as usize).copied().unwrap_or(-1)))
    }

    /// The text of a comparison with a number.
    pub fn compared(&self, operator: &str, number: Number) -> String {
        match &self.sides {
            Some([added, taken]) => format!("{added}{operator}{taken}{}", offset(number)),
            None => format!("{}{operator}{number}", self.operand()),
        }
    }

    /// The text as one side of a comparison.
    pub fn operand(&self) -> String {
        self.within(Binding::Sum)
    }

    /// Whether its text has at most one operator.
    pub fn is_simple(&self) -> bool {
        self.text.matches(['+', '-', '*', '/', '%', ' ']).count() <= 1
    }

    /// The least value and the greatest.
    pub fn range(&self) -> [Number; 2] {
        self.values.iter().fold([Number::MAX, Number::MIN], |[least, most], &value| [least.min(value), most.max(value)])
    }
}
