//! A definition that has passed its checks, with the definitions that it borrows from.

use std::fmt::Display;
use std::sync::Arc;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{BORROWED, DEFINITION, NAME};
use crate::base::nimber::Statistic;
use crate::base::text::{counted, joined, quoted, short_hash};
use crate::expr::argument::Argument;
use crate::expr::canonical;
use crate::expr::check::{check_definition, instantiate};
use crate::expr::ruleset::Ruleset;
use crate::game::recipe::DefinitionTexts;
use crate::game::registry;
use crate::syntax::expression::is_keyword;
use crate::syntax::lexer::on_one_line;
use crate::syntax::term::{Term, TermKind};
use crate::syntax::tree::{self as typed, Destination, Name};
use crate::syntax::{parse_definition, parse_term};

/// How the name of a defined game's table starts.
pub const TABLE_PREFIX: &str = "rules_";

/// The names that no definition may take, beside those in the registry.
const RESERVED: [&str; 4] = ["outcome", "heaps", "hexadecimal", "all"];

/// Finds the definition that a name has now. A built-in game has none, and an unknown name is an error.
pub type Finder<'a> = dyn Fn(&Name) -> Result<Option<Arc<Definition>>> + 'a;

/// A game, or with parameters a family of games. It never changes, whatever later becomes of the names in it.
#[derive(Debug)]
pub struct Definition {
    /// The name, in lower case.
    pub name: String,
    /// The names of the parameters.
    pub parameters: Vec<String>,
    /// For each of them, whether it is a list.
    are_lists: Vec<bool>,
    /// The `define` command.
    pub text: String,
    /// What the names after `moves of` meant at `define`, unless they are built in.
    lenders: Vec<Arc<Definition>>,
    /// How many `moves of` the rules have when all are written out.
    borrowings: u64,
}

/// A name as games are known by it: in lower case, and with the accent of `misère` optional.
pub fn game_name(typed: &str) -> String {
    typed.to_lowercase().replace('è', "e")
}

/// The table of the plain defined game within the name of a table, such as `misere(rules_…)`.
pub fn plain_table(table: &str) -> Option<&str> {
    table.split(['(', ')', ',']).find(|name| name.starts_with(TABLE_PREFIX))
}

/// The name of the table for these rules. It has only letters, digits and `_`, so it is safe as a path.
pub fn table_name(rules: &Ruleset) -> String {
    format!("{TABLE_PREFIX}{}", short_hash(&canonical::text(rules)))
}

/// Whether the program keeps this name for itself.
pub fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name) || name.starts_with(TABLE_PREFIX) || registry::GAMES.iter().any(|game| game.name() == name)
}

impl Definition {
    /// Checks what was typed. An error points into that text.
    pub fn new(typed: &typed::Definition, find: &Finder) -> Result<Self> {
        let name = checked_name(&typed.name)?;
        DEFINITION.check(typed.text.len()).map_err(|error| error.at(&typed.name.span))?;
        let parameters = typed.parameters.iter().map(|parameter| parameter.name.text.to_lowercase()).collect();
        let are_lists = typed.parameters.iter().map(|parameter| parameter.is_list).collect();
        let text = format!("define {}", typed.text);
        let mut definition = Self { name, parameters, are_lists, text, lenders: Vec::new(), borrowings: 0 };
        for step in &typed.moves {
            if let Destination::MovesOf(game, arguments, span) = &step.destination {
                definition.borrow(find(game)?, arguments.len()).map_err(|error| error.at(span))?;
            }
        }
        check_definition(typed, &mut |game| definition.lend(game))?;
        Ok(definition)
    }

    fn borrow(&mut self, lender: Option<Arc<Definition>>, arguments: usize) -> Result<()> {
        self.borrowings =
            BORROWED.check(self.borrowings + 1 + lender.as_ref().map_or(0, |lender| lender.borrowings))?;
        if let Some(lender) = lender {
            lender.require_arity(arguments)?;
            if self.lenders.iter().all(|known| known.name != lender.name) {
                self.lenders.push(lender);
            }
        }
        Ok(())
    }

    /// The name with its parameters, such as `reach(times)`.
    pub fn usage(&self) -> String {
        self.call(&self.parameters)
    }

    /// The name with these arguments, such as `reach(3)`.
    pub fn call(&self, arguments: &[impl Display]) -> String {
        if arguments.is_empty() { self.name.clone() } else { format!("{}({})", self.name, joined(arguments, ",")) }
    }

    /// A valid name, if small values for the parameters give one.
    pub fn example(&self) -> String {
        let argument = |value, is_list| if is_list { Argument::List(vec![value]) } else { Argument::Number(value) };
        let all = |value| self.are_lists.iter().map(|&is_list| argument(value, is_list)).collect::<Vec<_>>();
        let mut trials = [2, 1, 3, 0].into_iter().map(all);
        trials.find(|arguments| self.ruleset(arguments).is_ok()).map_or_else(String::new, |valid| self.call(&valid))
    }

    /// The start of the text from `on`, on one line.
    pub fn outline(&self) -> String {
        const MOST: usize = 50;
        let line = on_one_line(&self.text);
        let after_name =
            line["define ".len()..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').trim_start();
        let rules =
            after_name.strip_prefix('(').and_then(|rest| rest.split_once(')')).map_or(after_name, |(_, rest)| rest);
        match rules.trim_start().char_indices().nth(MOST) {
            Some((end, _)) => format!("{}...", &rules.trim_start()[..end]),
            None => rules.trim_start().into(),
        }
    }

    /// The names under which it may be kept once its own has other rules: its table's if it has just one, and its text's.
    pub fn hashes(&self) -> Vec<String> {
        let texts = joined(self.texts().commands.iter().map(|(text, _)| text), "\n");
        let of_text = format!("{TABLE_PREFIX}{}", short_hash(&texts));
        self.ruleset(&[]).ok().map(|rules| table_name(&rules)).into_iter().chain([of_text]).collect()
    }

    /// Whether it may be kept under this name.
    pub fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.hashes().iter().any(|hash| hash == name)
    }

    /// The same definition under another name.
    pub fn renamed(&self, name: &str) -> Result<Self> {
        let old_name = parse_definition(&self.text)?.name.span;
        Self::from_text(&format!("define {name}{}", &self.text[old_name.end..]), &self.lenders)
    }

    fn require_arity(&self, given: usize) -> Result<()> {
        if given == self.parameters.len() {
            return Ok(());
        }
        let message = format!("`{}` cannot have {}", self.name, counted(given, "parameter"));
        Err(Error::input(message).with_help(format!("write `{}`", self.usage())))
    }

    /// The values that these terms give the parameters.
    pub fn arguments(&self, terms: &[Term]) -> Result<Vec<Argument>> {
        self.require_arity(terms.len())?;
        let argument = |((term, name), is_list): ((&Term, &String), &bool)| match term.kind {
            _ if *is_list => {
                let item = |item: &Term| item.integer(&format!("an item of {name}"));
                term.list(name)?.iter().map(item).collect::<Result<_>>().map(Argument::List)
            }
            TermKind::Any => Ok(Argument::Any),
            _ => term.integer(name).map(Argument::Number),
        };
        terms.iter().zip(&self.parameters).zip(&self.are_lists).map(argument).collect()
    }

    /// The rules for these values of the parameters.
    pub fn ruleset(&self, arguments: &[Argument]) -> Result<Ruleset> {
        self.require_arity(arguments.len())?;
        if !arguments.iter().map(|argument| matches!(argument, Argument::List(_))).eq(self.are_lists.iter().copied()) {
            return Err(Error::input(format!("`{}` does not fit `{}`", self.call(arguments), self.usage())));
        }
        let rules = instantiate(&parse_definition(&self.text)?, arguments, &mut |game| self.lend(game));
        // No caret can point into a text that is not the command in hand.
        rules.map_err(|error| match error.span().and_then(|span| self.text.get(span)) {
            Some(part) => error.within(format_args!("in the rules of `{}`, at {}", self.name, quoted(part))),
            None => error,
        })
    }

    /// The rules of a game that stands after `moves of`.
    fn lend(&self, game: &str) -> Result<Arc<Ruleset>> {
        let term = parse_term(game)?;
        if let TermKind::Call(name, parameters) = &term.kind
            && let Some(lender) = self.lenders.iter().find(|lender| lender.name == *name)
        {
            return lender.ruleset(&lender.arguments(parameters)?).map(Arc::new);
        }
        let game = registry::resolve(&term)?;
        if game.statistic != Statistic::Grundy {
            return Err(Error::input(format!("`{game}` has no moves of its own"))
                .with_help("borrow from the plain game, and ask for `misere` of yours when you use it"));
        }
        Ok(Arc::new(Ruleset::clone(&*game.ruleset()?).with_piles_in_place()))
    }

    /// Checks a text whose `moves of` name these definitions, or built-in games.
    pub fn from_text(text: &str, lenders: &[Arc<Definition>]) -> Result<Self> {
        let find = |name: &Name| Ok(lenders.iter().find(|lender| lender.name == game_name(name.text)).cloned());
        Self::new(&parse_definition(text)?, &find)
    }

    /// All that is needed to make this definition again.
    pub fn texts(&self) -> DefinitionTexts {
        let mut texts = DefinitionTexts { commands: Vec::new() };
        self.add_to(&mut texts);
        texts
    }

    fn add_to(&self, texts: &mut DefinitionTexts) -> u32 {
        let lenders = self.lenders.iter().map(|lender| lender.add_to(texts)).collect();
        texts.commands.push((self.text.clone(), lenders));
        texts.commands.len() as u32 - 1
    }
}

fn checked_name(typed: &Name) -> Result<String> {
    let name = game_name(typed.text);
    NAME.check(name.chars().count()).map_err(|error| error.at(&typed.span))?;
    if is_reserved(&name) || is_keyword(&name) {
        return Err(Error::input(format!("the name {} is reserved", quoted(typed.text)))
            .at(&typed.span)
            .with_help(format!("choose another, such as `my_{name}`")));
    }
    Ok(name)
}

impl DefinitionTexts {
    /// The definition.
    pub fn open(&self) -> Result<Arc<Definition>> {
        let malformed = || Error::new(ErrorKind::Damaged, "a stored definition is not well formed");
        if self.commands.len() as u64 > BORROWED.most + 1 {
            return Err(malformed());
        }
        let mut opened: Vec<Arc<Definition>> = Vec::new();
        for (text, places) in &self.commands {
            let lenders: Option<Vec<_>> = places.iter().map(|&place| opened.get(place as usize).cloned()).collect();
            let definition = Definition::from_text(text, &lenders.ok_or_else(malformed)?);
            opened.push(Arc::new(definition.map_err(|error| error.within("in a stored definition"))?));
        }
        opened.pop().ok_or_else(malformed)
    }
}
