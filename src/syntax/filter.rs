//! Parsing filters.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::ast::{Condition, Filter, Name, Operator};
use super::expression::COMPARISON;
use super::keywords::{CLAUSE_WORDS, FILTER_WORDS, OPERATOR_WORDS, is_among};
use super::lexer::Kind;
use super::parser::Parser;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::nimber::Outcome;
use crate::base::text::{quoted, suggestion};

impl<'a> Parser<'a, '_> {
    /// Adds to `filter` the parts that stand here.
    pub(super) fn filter_into(&mut self, filter: &mut Filter<'a>) -> Result<()> {
        self.filter_before(&[], filter)
    }

    /// The same in a command that has `clauses` of its own. Before a comparison, such a word is still a field.
    pub(super) fn filter_before(&mut self, clauses: &[&str], filter: &mut Filter<'a>) -> Result<()> {
        loop {
            let is_compared = matches!(self.peek_at(1), Some((Kind::Symbol, _)));
            if clauses.iter().any(|clause| self.is_at(clause)) && !is_compared || self.is_at_caption() {
                return Ok(());
            }
            let joined = self.eat("and");
            // SQL's `group by` is `by`.
            if self.peek_at(1).is_some_and(|(_, word)| word.eq_ignore_ascii_case("by")) {
                self.eat("group");
            }
            let word = match self.peek() {
                Some((Kind::Word, word)) if !is_among(word, &CLAUSE_WORDS) => self.require(Kind::Word, "a field")?,
                _ if joined => return Err(self.expected("a condition")),
                Some((Kind::Digits, _)) => {
                    return Err(self.expected("a field").with_help("name the field, as in `length=6` or `max<=20`"));
                }
                _ => return Ok(()),
            };
            self.count_terms(1)?;
            self.filter_part(word, filter)?;
        }
    }

    pub(super) fn filter(&mut self) -> Result<Filter<'a>> {
        let mut filter = Filter::default();
        self.filter_into(&mut filter)?;
        Ok(filter)
    }

    /// A filter with an optional clause, which may stand anywhere in it.
    pub(super) fn filter_around<T>(
        &mut self,
        keyword: &str,
        clause: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Filter<'a>, Option<T>)> {
        let mut filter = self.filter()?;
        let clause = self.eat(keyword).then(|| clause(self)).transpose()?;
        self.filter_into(&mut filter)?;
        Ok((filter, clause))
    }

    /// The number after `limit`. One too large for a machine word is as good as none.
    pub(super) fn limit(&mut self) -> Result<u64> {
        Ok(self.number("a number of rows")?.to_u64().unwrap_or(u64::MAX))
    }

    fn filter_part(&mut self, word: Name<'a>, filter: &mut Filter<'a>) -> Result<()> {
        let twice = || Err(Error::input(format!("{} stands twice", quoted(word.text))).at(&word.span));
        match word.text.to_ascii_lowercase().as_str() {
            "like" => filter.patterns.push(self.require(Kind::Pattern, "a pattern such as `01??1*`")?),
            "where" if filter.expression.is_some() => return twice(),
            "where" => filter.expression = Some(self.expression()?),
            "classes" => filter.classes = Some(word.span),
            "start" => filter.start = Some(word.span),
            // A pile may have this name.
            "stored" if !self.is_at_comparison() => filter.stored = Some(word.span),
            "outcome" if let Some(allowed) = self.outcomes() => filter.outcomes.push((allowed, self.since(&word.span))),
            "order" if !filter.order.is_empty() => return twice(),
            "order" => self.order(&word, filter)?,
            "skip" if filter.skip.bits() > 0 => return twice(),
            "skip" => (filter.skip, filter.paging) = (self.number("a number of rows")?, Some(word.span)),
            "limit" if filter.limit.is_some() => return twice(),
            "limit" => (filter.limit, filter.paging) = (Some(self.limit()?), Some(word.span)),
            operator if is_among(operator, &OPERATOR_WORDS) => {
                let help = "put it after `where`, as in `length=6 where value=0 or value=1`";
                return Err(Error::input(format!("`{operator}` belongs in an expression"))
                    .at(&word.span)
                    .with_help(help));
            }
            _ => filter.conditions.push(self.condition(word)?),
        }
        Ok(())
    }

    /// Takes `=P`, `!=D` or the like, and gives the outcomes that it allows. A pile named `outcome` is compared with numbers.
    fn outcomes(&mut self) -> Option<Vec<Outcome>> {
        let (mark, is_denied) = (self.mark(), self.is_at("!="));
        let (kind, letter) = self.peek_at(1).filter(|_| is_denied || self.is_at("="))?;
        let named =
            Outcome::ALL.into_iter().find(|own| own.letter().eq_ignore_ascii_case(letter.trim_matches(['"', '\''])));
        self.operator(COMPARISON..=COMPARISON);
        let Some(named) = named.filter(|_| self.take(kind).is_some()) else {
            self.go_back(mark);
            return None;
        };
        // What is not decided is not known to differ from anything.
        let differs = |own: &Outcome| *own != named && *own != Outcome::Unknown;
        Some(if is_denied { Outcome::ALL.into_iter().filter(differs).collect() } else { vec![named] })
    }

    /// Whether the rest of a condition on a field stands here.
    fn is_at_comparison(&mut self) -> bool {
        let mark = self.mark();
        let compares = self.operator(COMPARISON..=COMPARISON).is_some();
        self.go_back(mark);
        compares || self.is_at("between") || matches!(self.peek(), Some((Kind::Digits, _)))
    }

    /// `order total` changes the order in which positions are visited, and any other `order by` sorts the rows.
    fn order(&mut self, word: &Name, filter: &mut Filter<'a>) -> Result<()> {
        if !self.eat("by") {
            self.expect("total")?;
            filter.by_total = Some(self.since(&word.span));
            return Ok(());
        }
        let keys = self.list(Self::sort_key)?;
        let span = Some(self.since(&word.span));
        match &keys[..] {
            [key] if !key.descending && key.column.name() == "total" => filter.by_total = span,
            _ => (filter.order, filter.paging) = (keys, span),
        }
        Ok(())
    }

    /// The rest of a condition on `field`.
    pub(super) fn condition(&mut self, field: Name<'a>) -> Result<Condition<'a>> {
        if self.eat("between") {
            let start = self.here();
            let low = self.bound("a number")?;
            self.expect("and")?;
            let high = self.bound("the end of the range")?;
            return self.forwards(Condition {
                field,
                comparison: Operator::Equal,
                low,
                high,
                span: self.since(&start),
            });
        }
        let comparison = self.operator(COMPARISON..=COMPARISON).map(|(comparison, _)| comparison);
        let is_at_hole = self.starts_hole(0) || self.body.is_some() && self.is_at("(");
        if comparison.is_none() && !is_at_hole && !matches!(self.peek(), Some((Kind::Digits | Kind::Decimal, _))) {
            let help = suggestion(
                field.text,
                FILTER_WORDS.iter().chain(&CLAUSE_WORDS),
                "a condition reads `length=6` or `max<=20`; arithmetic goes after `where`",
            );
            return Err(Error::input(format!("expected a comparison after {}", quoted(field.text)))
                .at(&field.span)
                .with_help(help));
        }
        let (comparison, start) = (comparison.unwrap_or(Operator::Equal), self.here());
        if matches!(self.peek(), Some((Kind::Word, _))) && !is_at_hole {
            return Err(self.expected("a number").with_help("to compare two fields, put the condition after `where`"));
        }
        let low = self.bound("a number")?;
        let is_range = self.eat("..");
        let high = if is_range { self.bound("the end of the range")? } else { low.clone() };
        let span = self.since(&start);
        if is_range && !matches!(comparison, Operator::Equal | Operator::Unequal) {
            return Err(Error::input("a range goes with `=` or `!=` only").at(&span).with_help("write `length=2..9`"));
        }
        self.forwards(Condition { field, comparison, low, high, span })
    }

    fn bound(&mut self, what: &str) -> Result<BigUint> {
        self.arithmetic(what)?.number(limits::DIGITS)
    }

    /// Refuses a condition whose range runs backwards. In a family that shows only once its holes are filled.
    fn forwards(&self, condition: Condition<'a>) -> Result<Condition<'a>> {
        let Condition { low, high, span, .. } = &condition;
        if low > high && self.body.is_none() {
            let help = format!("write {}", quoted(&format!("{high}..{low}")));
            return Err(Error::input("the range runs backwards").at(span).with_help(help));
        }
        Ok(condition)
    }
}
