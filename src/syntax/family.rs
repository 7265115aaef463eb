//! Parsing a family: `for … { COMMANDS }`.

use super::command::Command;
use super::lexer::Kind;
use super::parser::Parser;
use super::template::{Body, Family};
use super::tree::Clause;
use crate::base::error::{Error, Result};

const FORM: &str =
    "write `for NAME in LIST { COMMANDS }`, such as `for n in 1..5 { use nim(n); count max<=3 value=0 }`";

/// Why a command cannot be one of a member's, which run side by side and give rows.
fn objection(command: &Command) -> Option<&'static str> {
    Some(match command {
        Command::Define(_) | Command::Undefine(_) | Command::Edit(_) => {
            "define the game once, with a parameter, and `use` it between the braces"
        }
        Command::Show(_) | Command::Plot { .. } | Command::Play(_) => "to draw the family's rows, end with `|> plot`",
        Command::Repair | Command::Drop { .. } | Command::Export { .. } | Command::Import(_) => "run it by itself",
        Command::Format(_) | Command::Read(_) | Command::Help(_) | Command::Quit => "run it by itself",
        _ => return None,
    })
}

impl<'a> Parser<'a, '_> {
    /// Reads the commands once, to check them and to find their holes.
    pub(super) fn family(&mut self) -> Result<Family<'a>> {
        if self.body.is_some() {
            let help = "give one family several clauses, as in `for a in 1..9 for b in 1..a { … }`";
            return Err(Error::input("a family cannot hold another").at(&self.here()).with_help(help));
        }
        let clauses = self.clauses()?;
        let opening = self.here();
        self.expect("{").map_err(|error| error.with_help(FORM))?;
        let name_of = |clause: &Clause<'a>| match clause {
            Clause::For(name, _) | Clause::Let(name, _) => Some(name.text),
            Clause::If(_) => None,
        };
        self.body = Some(Body { variables: clauses.iter().filter_map(name_of).collect(), ..Body::default() });
        let mut last = None;
        let closing = loop {
            while self.take(Kind::InnerSeparator).is_some() {}
            let start = self.here();
            if self.eat("}") {
                break start;
            } else if self.peek().is_none() {
                return Err(Error::input("this brace is never closed").at(&opening).with_help(FORM));
            }
            last = Some((self.member_command()?, self.since(&start)));
        };
        let span = opening.end..closing.start;
        match last {
            None => Err(Error::input("the family has no command").at(&self.since(&opening)).with_help(FORM)),
            Some((Command::Use(_), span)) => {
                Err(Error::input("the last command of a family must give rows").at(&span).with_help(FORM))
            }
            Some(_) => {
                let holes = self.body.take().map(|body| body.holes).unwrap_or_default();
                Ok(Family { clauses, body: self.text_of(&span), span, holes })
            }
        }
    }

    fn member_command(&mut self) -> Result<Command<'a>> {
        let start = self.here();
        let statement = self.part(self.command_length(), Self::statement)?;
        let help = match &statement.into {
            Some(_) => Some("put `into` after the closing brace"),
            None if statement.plot.is_some() => Some("put `|> plot` after the closing brace"),
            None => objection(&statement.command),
        };
        match help {
            Some(help) => Err(Error::input("this cannot stand in a family").at(&self.since(&start)).with_help(help)),
            None => Ok(statement.command),
        }
    }

    /// The tokens up to the end of the command, which the family's closing brace is too.
    fn command_length(&self) -> usize {
        let mut open_braces = 0;
        let goes_on = |token: &(Kind, &str)| {
            open_braces += i32::from(token.1 == "{") - i32::from(token.1 == "}");
            open_braces > 0 || open_braces == 0 && token.0 != Kind::InnerSeparator
        };
        (0..).map_while(|ahead| self.peek_at(ahead)).take_while(goes_on).count()
    }
}
