//! Completion, hints and highlighting, as the line editor asks for them.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter, HistoryHinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use super::completion::{Completion, complete};
use crate::game::Game;
use crate::select::board::field_names;
use crate::shell::console::{BLUE, BROWN, GREEN, MAGENTA, TEAL, styled};
use crate::syntax::keywords::{CLAUSE_WORDS, FILTER_WORDS, OPERATOR_WORDS, is_among};
use crate::syntax::lexer::{self, Kind};
use crate::syntax::menu;

/// A longer line is not coloured, so that a huge paste stays quick.
const LONGEST_COLOURED: usize = 4_000;

/// The words of definitions, and of the expressions that came with them.
const RULE_WORDS: [&str; 13] =
    ["on", "sorted", "for", "in", "if", "then", "else", "let", "split", "moves", "of", "forall", "exists"];

pub struct Assistant {
    game: Game,
    /// How the name of each game starts.
    games: Vec<String>,
    colour: bool,
    files: FilenameCompleter,
}

impl Assistant {
    pub fn new(game: Game, games: Vec<String>, colour: bool) -> Self {
        Self { game, games, colour, files: FilenameCompleter::new() }
    }
}

impl Helper for Assistant {}

impl Validator for Assistant {
    /// An open brace or a last `|>` carries a command on to the next line.
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(lexer::lacking(context.input()).map_or(ValidationResult::Valid(None), |_| ValidationResult::Incomplete))
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        match complete(&self.game, &self.games, &line[..cursor]) {
            Completion::Files => self.files.complete_path(line, cursor),
            Completion::Words(start, words) => Ok((
                start,
                words.into_iter().map(|word| Pair { display: word.trim_end().into(), replacement: word }).collect(),
            )),
        }
    }
}

/// Dim text after the cursor.
pub struct Suggestion {
    text: String,
    /// Whether the right arrow takes it into the line. A command's form is only shown.
    is_literal: bool,
}

impl Hint for Suggestion {
    fn display(&self) -> &str {
        &self.text
    }

    fn completion(&self) -> Option<&str> {
        self.is_literal.then_some(&self.text)
    }
}

impl Hinter for Assistant {
    type Hint = Suggestion;

    fn hint(&self, line: &str, cursor: usize, context: &Context) -> Option<Suggestion> {
        // Without colour a hint would look like typed text.
        if !self.colour || cursor < line.len() || line.len() > LONGEST_COLOURED {
            return None;
        }
        if let Some(text) = HistoryHinter::new().hint(line, cursor, context).filter(|text| !text.contains('\n')) {
            return Some(Suggestion { text, is_literal: true });
        }
        let statement = line.rsplit([';', '\n']).next()?.trim_start();
        if let Some(usage) = menu::find(statement.trim_end()) {
            return usage
                .form
                .get(statement.len()..)
                .filter(|_| !statement.ends_with("  "))
                .map(|form| Suggestion { text: form.into(), is_literal: false });
        }
        match complete(&self.game, &self.games, line) {
            Completion::Words(start, words) if start < cursor && words.len() == 1 => {
                Some(Suggestion { text: words[0].get(cursor - start..)?.into(), is_literal: true })
            }
            _ => None,
        }
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.len() > LONGEST_COLOURED {
            return line.into();
        }
        let (mut coloured, mut end, mut is_first) = (String::new(), 0, true);
        for token in lexer::tokens(line).unwrap_or_default() {
            let text = &line[token.span()];
            let style = match token.kind {
                Kind::Word if is_first && menu::find(text).is_some() => BLUE.bold(),
                Kind::Word
                    if [&FILTER_WORDS[..], &CLAUSE_WORDS, &OPERATOR_WORDS, &RULE_WORDS]
                        .iter()
                        .any(|words| is_among(text, words)) =>
                {
                    MAGENTA
                }
                Kind::Word
                    if field_names(&*self.game.space).iter().any(|(field, _)| field.eq_ignore_ascii_case(text)) =>
                {
                    TEAL
                }
                Kind::Digits | Kind::Decimal | Kind::Pattern => BROWN,
                Kind::Path => Style::new().underline(),
                Kind::Comment => Style::new().dimmed(),
                Kind::Invalid => AnsiColor::Red.on_default().underline(),
                _ => Style::new(),
            };
            coloured.extend([&line[end..token.span().start], &styled(text, style, true)]);
            (end, is_first) =
                (token.span().end, token.kind == Kind::Separator || is_first && (text == "." || text == "explain"));
        }
        (coloured + &line[end..]).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        styled(prompt, GREEN.bold(), true).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        styled(hint, Style::new().dimmed(), true).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && line.len() <= LONGEST_COLOURED
    }
}
