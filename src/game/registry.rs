//! Every game, by name.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Game;
use super::builtin::{
    amalgamation, circular, exact_slow, grundy, hexadecimal, lattice, moore, nim, nimab, nimhoff, octal, slow,
    subtraction, welter, zeckendorf,
};
use super::rules::Built;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::nimber::Statistic;
use crate::base::text::{counted, quoted, suggestion};
use crate::syntax::term::{Term, TermKind};

/// One name in the registry.
pub struct Entry {
    /// How the name and its parameters are written.
    pub usage: &'static str,
    /// A valid name. The conformance suite runs over these.
    pub example: &'static str,
    /// The game in a few words.
    pub summary: &'static str,
    /// How many parameters there may be; `build` can rely on it.
    arity: RangeInclusive<usize>,
    build: Build,
}

enum Build {
    Rules(fn(&[Term]) -> Built),
    Statistic(Statistic),
    SeveralHeaps,
}

impl Entry {
    /// The name without its parameters.
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }
}

const fn game(
    usage: &'static str,
    arity: RangeInclusive<usize>,
    build: fn(&[Term]) -> Built,
    example: &'static str,
    summary: &'static str,
) -> Entry {
    Entry { usage, example, summary, arity, build: Build::Rules(build) }
}

const fn statistic(usage: &'static str, statistic: Statistic, example: &'static str, summary: &'static str) -> Entry {
    Entry { usage, example, summary, arity: 1..=1, build: Build::Statistic(statistic) }
}

/// The registry.
#[rustfmt::skip]
pub const GAMES: &[Entry] = &[
    game("welter", 0..=0, welter::build, "welter", "Welter's game on binary words"),
    game("wythoff", 0..=0, nimab::build, "wythoff", "Wythoff's game, nimab(1,1)"),
    game("fraenkel(a)", 1..=1, nimab::build, "fraenkel(2)", "Fraenkel's NIM(a), nimab(a,1)"),
    game("nimab(a,b)", 2..=2, nimab::build, "nimab(2,3)", "Gurvich's NIM(a,b)"),
    game("nim(n)", 1..=1, nim::build, "nim(3)", "Nim on n piles"),
    game("moore(n,k)", 2..=2, moore::build, "moore(4,2)", "lower up to k piles"),
    game("slow(n,k)", 2..=2, slow::build, "slow(5,2)", "one token from each of up to k piles"),
    game("exactslow(n,k)", 2..=2, exact_slow::build, "exactslow(4,3)", "one token from each of exactly k piles"),
    game("circular(n,k)", 2..=2, circular::build, "circular(4,2)", "lower k neighbouring piles on a circle"),
    game("nimhoff(n,h[,sets])", 2..=3, nimhoff::build, "nimhoff(3,4)", "cyclic and generalised Nimhoff"),
    game("amalgamation(n[,least])", 1..=2, amalgamation::build, "amalgamation(3)", "Nim, or merge two piles"),
    game("lattice(rules[,defeated])", 1..=2, lattice::build, "lattice([[1,0],[0,1],[-1,1]])", "subtract a rule vector"),
    game("zeckendorf([reversed])", 0..=1, zeckendorf::build, "zeckendorf(reversed)", "trade Fibonacci parts"),
    game("subtraction(s,...)", 1..=usize::MAX, subtraction::build, "subtraction(1,3,4)", "take a listed amount; or squares, primes, fibonacci"),
    game("octal(code)", 1..=1, octal::build, "octal(0.07)", "take and break by an octal code"),
    game("kayles", 0..=0, |_| octal::named("0.77"), "kayles", "Kayles, octal(0.77)"),
    game("dawson", 0..=0, |_| octal::named("0.137"), "dawson", "Dawson's chess, octal(0.137)"),
    game("grundy", 0..=0, grundy::build, "grundy", "split a heap into two unequal ones"),
    game("hexadecimal(code)", 1..=1, hexadecimal::build, "hexadecimal(0.3F)", "take and break into up to three heaps"),
    Entry { usage: "heaps(GAME[,k])", arity: 1..=2, build: Build::SeveralHeaps, example: "heaps(subtraction(1,3),2)", summary: "k heaps of a one-heap game, or any number" },
    statistic("loopy(GAME)", Statistic::Loopy(&Statistic::Grundy), "loopy(nim(2))", "play may return to a position, or never end, which is a draw"),
    statistic("misere(GAME)", Statistic::Misere, "misere(wythoff)", "misère Grundy values"),
    statistic("remoteness(GAME)", Statistic::Remoteness, "remoteness(welter)", "Smith's remoteness"),
    statistic("outcome(GAME)", Statistic::Outcome, "outcome(circular(4,2))", "0 at a P-position, and 1 elsewhere"),
];

const LIST: &str = "`games` lists them all";

/// Gives the rules for a name that the registry lacks, and its parameters.
pub type Others<'a> = dyn Fn(&str, &[Term]) -> Built + 'a;

/// The built-in game that `term` names.
pub fn resolve(term: &Term) -> Result<Game> {
    resolve_with(term, &|name, _| Err(unknown(name, [""; 0])))
}

/// The error for a name that neither the registry nor the `others` have.
pub fn unknown<'a>(name: &str, others: impl IntoIterator<Item = &'a str>) -> Error {
    let known = GAMES.iter().map(|entry| -> &'a str { entry.name() }).chain(others);
    Error::input(format!("unknown game {}", quoted(name))).with_help(suggestion(name, known, LIST))
}

/// The game that `term` names, built in or not.
pub fn resolve_with(term: &Term, others: &Others) -> Result<Game> {
    let TermKind::Call(name, parameters) = &term.kind else {
        return Err(term.error("expected the name of a game").with_help(LIST));
    };
    let Some(entry) = GAMES.iter().find(|entry| entry.name() == name) else {
        let rules = others(name, parameters).map_err(|error| error.at(&term.span))?;
        return Ok(Game::new(rules, term.to_string()));
    };
    let usage = || format!("write `{}`, such as `{}`", entry.usage, entry.example);
    if !entry.arity.contains(&parameters.len()) {
        let message = format!("`{name}` cannot have {}", counted(parameters.len(), "parameter"));
        // Papers write Gurvich's game as NIM(a,b).
        let help = match &parameters[..] {
            [a, b] if name == "nim" => format!("for Gurvich's NIM(a,b), write `nimab({a},{b})`"),
            _ => usage(),
        };
        return Err(term.error(message).with_help(help));
    }
    let game = match entry.build {
        Build::Rules(build) => build(parameters).map(|rules| Game::new(rules, term.to_string())),
        Build::Statistic(statistic) => resolve_with(&parameters[0], others)?.with_statistic(statistic, name),
        Build::SeveralHeaps => {
            let count = |term: &Term| term.within(limits::HEAPS, term.positive("the number of heaps k")?);
            let count = parameters.get(1).map(count).transpose()?;
            resolve_with(&parameters[0], others)?.several_heaps(count.map(|count| count as usize))
        }
    };
    game.map_err(|error| if error.help().is_some() { error } else { error.with_help(usage()) }.at(&term.span))
}

/// Welter's game.
impl Default for Game {
    fn default() -> Self {
        Self::new(Arc::new(welter::Welter), "welter".into())
    }
}
