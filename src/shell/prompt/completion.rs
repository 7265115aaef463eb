//! Which words can come next in a half-typed line.

use crate::engine::commands::help::TOPICS;
use crate::engine::plan::target::row_columns;
use crate::formats::write::Format;
use crate::game::Game;
use crate::select::board::{Board, field_names, pile_count};
use crate::space::field::Field;
use crate::space::symmetry::Symmetry;
use crate::syntax::graph;
use crate::syntax::keywords::{self, FUNCTIONS, GRAPH_FUNCTIONS, OPERATOR_WORDS};
use crate::syntax::lexer::{self, BEFORE_PATH, Kind};
use crate::syntax::menu;

/// What to offer.
pub enum Completion {
    /// The names of files.
    Files,
    /// These words, in place of the text from this offset on.
    Words(usize, Vec<String>),
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(String::from).collect()
}

/// Words that more must follow.
fn spaced<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(|word| format!("{word} ")).collect()
}

/// The commands whose rows may be sorted and paged.
const PAGED: [&str; 6] = ["range", "find", "count", "dist", "gf", "kernel"];
/// The commands that give neither rows nor a picture.
const SILENT: [&str; 9] = ["use", "format", "drop", "define", "undefine", "read", "help", "play", "quit"];

fn fields(game: &Game) -> Vec<String> {
    field_names(&*game.space).into_iter().map(|(name, _)| name).collect()
}

/// The columns of a command's result, as far as they are known without running it.
fn columns(game: &Game, command: &str) -> Vec<String> {
    match command {
        "range" | "find" | "sample" | "test" | "annotate" => row_columns(game),
        "get" if game.is_loopy() => row_columns(game),
        "get" => [row_columns(game), owned(["outcome"])].concat(),
        "moves" | "best" => owned(["to", "value"]),
        "count" => owned(["count"]),
        "dist" => owned(["value", "count"]),
        "kernel" => owned(["n", "x", "y"]),
        "status" => owned(["game", "complete_to", "values", "bytes"]),
        _ => Vec::new(),
    }
}

/// The clauses that may end a command.
fn endings(command: &str) -> Vec<String> {
    match command {
        _ if SILENT.contains(&command) => Vec::new(),
        "plot" | "show" | "export" => spaced(["into"]),
        _ => spaced(["select", "index", "into"]),
    }
}

/// The words that start a part of a filter in this game.
fn filter_words(game: &Game, command: &str) -> Vec<String> {
    let is_paged = PAGED.contains(&command);
    let words = [
        ("like", game.space.fields().contains(&Field::Length)),
        ("where", true),
        ("classes", true),
        ("start", game.has_starts()),
        ("order", is_paged || pile_count(&*game.space) > 0),
        ("stored", game.is_on_graphs()),
        ("skip", is_paged),
        ("limit", is_paged),
    ];
    spaced(words.into_iter().filter(|(_, fits)| *fits).map(|(word, _)| word))
}

fn operands(game: &Game) -> Vec<String> {
    let of_graphs = GRAPH_FUNCTIONS.iter().filter(|_| game.is_on_graphs());
    fields(game).into_iter().chain(FUNCTIONS.iter().chain(of_graphs).map(|function| format!("{function}("))).collect()
}

/// The words that fit in a command that takes a filter, after its tokens `before`.
fn in_filter(game: &Game, form: &str, before: &[&str]) -> Vec<String> {
    let (command, last) = (before[0], before[before.len() - 1]);
    let own_clauses = ["by", "seed", "that"]
        .into_iter()
        .filter(|clause| form.contains(&format!("{clause} ")) && !before.contains(clause));
    let closing = [spaced(own_clauses), endings(command)].concat();
    let in_expression = before.iter().any(|token| matches!(*token, "where" | "that"));
    let ends_operand = last.ends_with(|c: char| c.is_alphanumeric() || ")]".contains(c))
        && !matches!(last, "where" | "that")
        && !OPERATOR_WORDS.contains(&last);
    match last {
        "order" if PAGED.contains(&command) => {
            owned(["by ", "total"].into_iter().take(1 + pile_count(&*game.space).min(1)))
        }
        "order" => owned(["total"]),
        "by" | "," if !in_expression || last == "by" => fields(game),
        "skip" | "limit" | "seed" | "like" | "index" => Vec::new(),
        _ if in_expression && !ends_operand => operands(game),
        _ if in_expression => {
            let paging = ["order", "skip", "limit"].into_iter().filter(|_| PAGED.contains(&command));
            [spaced(OPERATOR_WORDS.into_iter().filter(|word| *word != "not").chain(paging)), closing].concat()
        }
        // A number must follow a comparison, and the name of `find` or `sample`.
        _ if !ends_operand || matches!(before, ["find" | "sample"]) => Vec::new(),
        _ => [fields(game), filter_words(game, command), closing].concat(),
    }
}

/// The words that fit after `before`, the earlier tokens of the statement in lower case.
fn candidates(game: &Game, games: &[String], before: &[String]) -> Vec<String> {
    let before: Vec<&str> =
        before.iter().map(String::as_str).skip_while(|token| matches!(*token, "." | "explain")).collect();
    let Some(&first) = before.first() else { return spaced(menu::names()) };
    // A position alone means `get`.
    let (command, form) = menu::find(first).map_or(("get", "POSITION"), |usage| (usage.name(), usage.form));
    let takes_position = form.contains("POSITION") && !form.contains("FILTER");
    match before[..] {
        ["help"] => owned(menu::names().chain(TOPICS.map(|(names, _)| names[0]))),
        ["format"] => owned(Format::NAMES),
        [.., "subtraction", "("] => owned(["squares)", "primes)", "fibonacci)"]),
        [.., "zeckendorf", "("] => owned(["reversed)"]),
        [.., "value", "["] | [.., "moves", "of"] | [.., "misere" | "remoteness" | "outcome" | "heaps", "("] => {
            games.to_vec()
        }
        [_] if form.contains("GAME") || command == "undefine" => games.to_vec(),
        [.., "+"] if takes_position => games.to_vec(),
        [.., "select" | ","] if before.contains(&"select") => columns(game, command),
        _ if before.contains(&"select") => spaced(["as", "index", "into"]),
        [_] if takes_position && matches!(game.space.symmetry(), Symmetry::ReverseComplement) => {
            spaced(["coins", "partition"])
        }
        [_] if takes_position && game.is_on_graphs() => {
            let calls = graph::usages().filter_map(|usage| usage.split_inclusive('(').next()).map(String::from);
            calls.chain(spaced(graph::BEFORE_TEXT)).collect()
        }
        [_] if takes_position => Vec::new(),
        _ if takes_position => {
            [spaced(["limit"].into_iter().filter(|_| form.contains("limit"))), endings(command)].concat()
        }
        _ if form.contains("FILTER") => in_filter(game, form, &before),
        ["kernel"] => owned(["n="]),
        _ => endings(command),
    }
}

/// The completions of `line`, which ends at the cursor.
pub fn complete(game: &Game, games: &[String], line: &str) -> Completion {
    let tokens = lexer::tokens(line).unwrap_or_default();
    let mut statement = tokens.rsplit(|token| token.kind == Kind::Separator).next().unwrap_or_default();
    let mut start = line.len();
    match statement.split_last() {
        Some((last, _)) if last.kind == Kind::Comment => return Completion::Words(start, Vec::new()),
        Some((last, earlier)) if last.span().end == line.len() && matches!(last.kind, Kind::Word | Kind::Path) => {
            (start, statement) = (last.span().start, earlier)
        }
        _ => {}
    }
    let before: Vec<String> = statement.iter().map(|token| line[token.span()].to_lowercase()).collect();
    if before.last().is_some_and(|keyword| keywords::is_among(keyword, &BEFORE_PATH)) {
        return Completion::Files;
    }
    let typed = line[start..].to_lowercase();
    Completion::Words(
        start,
        candidates(game, games, &before).into_iter().filter(|word| word.starts_with(&typed)).collect(),
    )
}
