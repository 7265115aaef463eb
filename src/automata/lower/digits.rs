//! `valuation`, `log2`, `popcount` and `digits`. No automaton computes them, but in their own base one can tell much of them.

use num_bigint::BigInt;

use super::functions::power;
use super::loops::Visit;
use super::lowering::Lowering;
use super::needs::Bases;
use super::value::{Value, outside};
use crate::automata::base::Base;
use crate::automata::logic::predicate::{Form, Predicate};
use crate::automata::logic::spelling::Spelling;
use crate::automata::logic::term::Term;
use crate::automata::variable::Variable;
use crate::base::error::Result;
use crate::base::limits::{BASE, DIGITS};
use crate::expr::tree::{Binary, Expr, Node, Unary};

/// The largest modulus for a count of digits.
const MOST_MODULUS: i64 = 64;

fn radix_of(expr: &Expr) -> Option<u8> {
    expr.constant().filter(|radix| (2..=BASE.most as i64).contains(radix)).map(|radix| radix as u8)
}

/// Where the digits of a number, and of a second one if there is one, spell something.
fn spelled(radix: u8, spelling: Spelling, number: &Term, second: Option<Variable>) -> Predicate {
    let (mut hidden, mut parts) = (Vec::new(), Vec::new());
    let variables = [number.named(&mut hidden, &mut parts)].into_iter().chain(second).collect();
    parts.push(Form::Spelled(radix, spelling, variables).into());
    Predicate::exists(hidden, Predicate::all(parts))
}

impl<'a> Lowering<'a> {
    /// For a `valuation` or a `log2` of a variable: its radix, and that to its power.
    fn raised(&mut self, expr: &Expr) -> Result<Option<(u8, Term)>> {
        let (name, radix, number) = match &expr.node {
            Node::Unary(Unary::Log2, number) => ("`log2`", Some(2), &**number),
            Node::Binary(Binary::Valuation, pair) => ("`valuation`", radix_of(&pair[1]), &pair[0]),
            _ => return Ok(None),
        };
        let number = self.term(number)?;
        let Some(radix) = radix.filter(|_| !number.has_constant_cases()) else { return Ok(None) };
        let is_too_small = number.at_most(&Term::number(0));
        self.forbid(is_too_small.clone(), &format!("{name} of a number below 1"), &expr.span);
        self.needs.base(Bases::Only(Base::Radix(radix)), name);
        let definition = |variable: Variable| {
            let weight = Term::from(variable);
            let holds = match expr.node {
                Node::Unary(..) => Predicate::all([
                    spelled(radix, Spelling::Power { modulus: 1, rest: 0 }, &weight, None),
                    weight.at_most(&number),
                    number.less(&weight.plus(&weight)),
                ]),
                _ => spelled(radix, Spelling::LastPlace, &number, Some(variable)),
            };
            is_too_small.choose(weight.equals(&Term::number(1)), holds)
        };
        Ok(Some((radix, Term::defined(definition))))
    }

    /// Two terms that compare as the sides do, if one side is an exponent, and the other its like or a constant.
    pub fn compared_exponents(&mut self, sides: &[Expr; 2]) -> Result<Option<[Value; 2]>> {
        let powers = [self.raised(&sides[0])?, self.raised(&sides[1])?];
        let Some(radix) = powers.iter().flatten().map(|(radix, _)| *radix).next() else { return Ok(None) };
        let mut side = |place: usize| match &powers[place] {
            Some((own, weight)) if *own == radix => Ok(Value::Number(weight.clone())),
            None if let Some(exponent) = self.term(&sides[place])?.as_number() => {
                let weight = power(&BigInt::from(radix), exponent).ok_or_else(|| DIGITS.exceeded())?;
                Ok(Value::Number(Term::number(weight)))
            }
            _ => Err(outside("comparing `valuation` or `log2` with anything but a constant or its like")),
        };
        Ok(Some([side(0)?, side(1)?]))
    }

    /// The remainder of an exponent or a `popcount` by a small constant, if the operands are such.
    pub fn remainder_of_count(&mut self, [count, modulus]: &[Expr; 2]) -> Result<Option<Term>> {
        let Some(modulus) = modulus.constant().filter(|modulus| (1..=MOST_MODULUS).contains(modulus)) else {
            return Ok(None);
        };
        let modulus = modulus as u8;
        let by_cases = |leaves: &dyn Fn(u8) -> Predicate| {
            (1..modulus).fold(Term::number(0), |other, rest| Term::choose(&leaves(rest), &Term::number(rest), &other))
        };
        if let Node::Unary(Unary::Popcount, number) = &count.node {
            let number = self.term(number)?;
            if number.has_constant_cases() {
                return Ok(None);
            }
            self.forbid(number.is_negative(), "`popcount` of a negative number", &count.span);
            self.needs.base(Bases::Only(Base::BINARY), "`popcount`");
            return Ok(Some(by_cases(&|rest| spelled(2, Spelling::Ones { modulus, rest }, &number, None))));
        }
        let raised = self.raised(count)?;
        Ok(raised
            .map(|(radix, weight)| by_cases(&|rest| spelled(radix, Spelling::Power { modulus, rest }, &weight, None))))
    }

    /// Visits one item that stands for any digit of a number.
    pub fn any_digit(&mut self, arguments: &[Expr], whole: &Expr, visit: Visit<'_, 'a>) -> Result<()> {
        let radix =
            radix_of(&arguments[1]).ok_or_else(|| outside(&format!("`digits` in any base but 2 to {}", BASE.most)))?;
        let (number, variable) = (self.term(&arguments[0])?, Variable::fresh());
        self.forbid(number.is_negative(), "`digits` of a negative number", &whole.span);
        self.needs.base(Bases::Only(Base::Radix(radix)), "`digits`");
        let is = |digit: u8| Term::from(variable).equals(&Term::number(digit));
        let occurs =
            Predicate::any((0..radix).map(|digit| is(digit).and(spelled(radix, Spelling::Has(digit), &number, None))));
        // By cases, any function of the digit is within the method.
        let item =
            (1..radix).fold(Term::number(0), |other, digit| Term::choose(&is(digit), &Term::number(digit), &other));
        self.bound.push(variable);
        let result = self.guarded(occurs, |this| visit(this, Value::Number(item)));
        self.bound.pop();
        result
    }
}
