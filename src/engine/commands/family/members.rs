//! The members of a family, each with its commands written out.

use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result, Span};
use crate::base::text::{clipped, joined};
use crate::expr::tree::Loops;
use crate::expr::{check, plain};
use crate::syntax::template::{Family, Filling, Role};
use crate::syntax::tree::{Clause, Expression, ExpressionKind};

/// The most characters of a variable's value in a message.
const WIDEST: usize = 80;

/// A family's clauses, and its commands with their holes.
pub struct Members {
    /// The names of the `for` variables.
    pub variables: Vec<String>,
    /// Whether the name of a game has a hole in it.
    pub differ_in_game: bool,
    /// Its items are those variables, and then the values in the holes.
    loops: Loops,
    body: String,
    /// The byte of the command at which the body starts.
    start: usize,
    holes: Vec<(Span, Filler)>,
}

enum Filler {
    /// The next item of the loops.
    Item(Role),
    Text(String),
}

/// One member.
#[derive(Default)]
pub struct Member {
    /// The value of each `for` variable, as it would be typed.
    pub values: Vec<String>,
    pub commands: String,
    /// Where each hole has come to stand in those.
    filled: Vec<Span>,
}

impl Members {
    pub fn bind(typed: &Family) -> Result<Self> {
        let (mut variables, mut items, mut holes) = (Vec::new(), Vec::new(), Vec::new());
        for clause in &typed.clauses {
            if let Clause::For(name, _) = clause {
                variables.push(name.text.to_lowercase());
                items.push(Expression { kind: ExpressionKind::Field(name.clone()), span: name.span.clone() });
            }
        }
        for hole in &typed.holes {
            let filler = match &hole.filling {
                Filling::Value(expression, role) => {
                    items.push(expression.clone());
                    Filler::Item(*role)
                }
                Filling::Alias(name) if name.contains('"') => Filler::Text(format!(" as '{name}'")),
                Filling::Alias(name) => Filler::Text(format!(" as \"{name}\"")),
            };
            holes.push((hole.span.clone(), filler));
        }
        Ok(Self {
            variables,
            differ_in_game: holes.iter().any(|(_, filler)| matches!(filler, Filler::Item(Role::Parameter))),
            loops: check::loops(&typed.clauses, &items)?,
            body: typed.body.into(),
            start: typed.span.start,
            holes,
        })
    }

    /// Hands each member to `visit`, until it says `false`. One whose commands cannot be written ends them with its error.
    pub fn each(&self, control: &Control, visit: &mut dyn FnMut(Member) -> bool) -> Result<()> {
        let mut failure = None;
        plain::run_loops(&self.loops, control, &mut |items| match self.member(items) {
            Ok(member) => visit(member),
            Err(error) => {
                failure = Some(error);
                false
            }
        })?;
        failure.map_or(Ok(()), Err)
    }

    pub fn first(&self, control: &Control) -> Result<Member> {
        let mut first = None;
        self.each(control, &mut |member| {
            first = Some(member);
            false
        })?;
        first.ok_or_else(|| Error::input("the family has no member").with_help("a range such as `3..2` is empty"))
    }

    /// How many there are, if going through the loops takes so little work.
    pub fn count_within(&self, control: &Control) -> Option<u64> {
        let (loops, mut count) = (Loops { items: Vec::new(), ..self.loops.clone() }, 0);
        let counted = plain::run_loops(&loops, control, &mut |_| {
            count += 1;
            true
        });
        counted.ok().map(|()| count)
    }

    fn member(&self, items: Vec<Result<String>>) -> Result<Member> {
        let mut items = items.into_iter();
        let values = items.by_ref().take(self.variables.len()).collect::<Result<_>>()?;
        let (mut member, mut copied) = (Member { values, ..Member::default() }, 0);
        for (span, filler) in &self.holes {
            let text = match filler {
                Filler::Text(text) => text.clone(),
                Filler::Item(role) => match items.next().expect("each such hole has an item") {
                    Ok(value) if *role == Role::Operand && value.starts_with('-') => format!("({value})"),
                    value => value.map_err(|error| error.in_case(self.name(&member)))?,
                },
            };
            member.commands += &self.body[copied..span.start - self.start];
            member.filled.push(member.commands.len()..member.commands.len() + text.len());
            member.commands += &text;
            copied = span.end - self.start;
        }
        member.commands += &self.body[copied..];
        Ok(member)
    }

    /// How a message names a member.
    pub fn name(&self, member: &Member) -> String {
        let values =
            self.variables.iter().zip(&member.values).map(|(name, value)| format!("{name}={}", clipped(value, WIDEST)));
        format!("for {}", joined(values, ", "))
    }

    /// An error in a member's commands, as one in the family's.
    pub fn blame(&self, member: &Member, error: Error) -> Error {
        if error.kind() == ErrorKind::Cancelled {
            return error;
        }
        // `edge` picks the side of a hole that a byte within it goes to.
        let typed_at = |byte: usize, edge: fn(&Span) -> usize| match member
            .filled
            .iter()
            .zip(&self.holes)
            .rfind(|(filled, _)| filled.start < byte)
        {
            Some((filled, (hole, _))) if byte < filled.end => edge(hole),
            Some((filled, (hole, _))) => hole.end + (byte - filled.end),
            None => self.start + byte,
        };
        let span =
            error.span().map(|span| typed_at(span.start, |hole| hole.start)..typed_at(span.end, |hole| hole.end));
        span.iter().fold(error, Error::moved_to).in_case(self.name(member))
    }
}
