//! An automaton as text: its transitions, a Graphviz graph, or a file for the Walnut prover.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::base::Base;
use super::dfa::automaton::Automaton;
use super::dfa::graph::{Edge, State};
use crate::base::error::Result;
use crate::base::limits::TRANSITIONS;
use crate::base::text::joined;

/// Where one letter leads from one state.
pub struct Transition {
    /// The state that it leaves.
    pub from: State,
    /// A digit for each track.
    pub letter: Vec<u8>,
    /// The state that it enters.
    pub to: State,
}

/// Every transition, by state and then by letter.
pub fn transitions(automaton: &Automaton) -> Result<impl Iterator<Item = Transition> + Send + use<>> {
    let (digits, tracks) = (u64::from(automaton.base().digit_count()), automaton.tracks().len() as u32);
    let letters = digits.saturating_pow(tracks);
    let count = TRANSITIONS.check(letters.saturating_mul(automaton.states() as u64))?;
    let automaton = automaton.clone();
    Ok((0..count).map(move |index| {
        let from = (index / letters) as State;
        let letter: Vec<u8> = (0..tracks).rev().map(|later| (index / digits.pow(later) % digits) as u8).collect();
        Transition { from, to: automaton.next(from, &letter), letter }
    }))
}

/// The states that can still accept, and the start. Figures and Walnut leave out the one that rejects for good.
pub fn live_states(automaton: &Automaton) -> Vec<State> {
    let dead = automaton.graph().sink(false).and_then(Edge::state);
    (0..automaton.states() as State).filter(|&state| state == 0 || Some(state) != dead).collect()
}

/// The letters that lead from one live state to another, each as a short label.
pub fn arrows(automaton: &Automaton) -> Result<BTreeMap<(State, State), Vec<String>>> {
    let separator = if automaton.base().digit_count() > 10 { "," } else { "" };
    let (live, mut arrows) = (live_states(automaton), BTreeMap::<_, Vec<_>>::new());
    for Transition { from, letter, to } in transitions(automaton)?.filter(|it| live.binary_search(&it.to).is_ok()) {
        arrows.entry((from, to)).or_default().push(joined(letter, separator));
    }
    Ok(arrows)
}

/// The automaton for Graphviz, under a title.
pub fn dot(automaton: &Automaton, title: &str) -> Result<String> {
    const LETTERS_PER_LINE: usize = 4;
    let title = title.replace('\\', "\\\\").replace('"', "\\\"");
    let mut text =
        format!("digraph proof {{\n  label=\"{title}\";\n  rankdir=LR;\n  start [shape=point];\n  start -> 0;\n");
    for state in live_states(automaton) {
        let shape = if automaton.graph().accepts[state as usize] { "doublecircle" } else { "circle" };
        let _ = writeln!(text, "  {state} [shape={shape}];");
    }
    for ((from, to), letters) in arrows(automaton)? {
        let label = joined(letters.chunks(LETTERS_PER_LINE).map(|line| line.join(" ")), "\\n");
        let _ = writeln!(text, "  {from} -> {to} [label=\"{label}\"];");
    }
    Ok(text + "}\n")
}

/// Walnut's name for a base.
pub fn number_system(base: Base) -> String {
    match base {
        Base::Radix(radix) => format!("msd_{radix}"),
        Base::Fibonacci => "msd_fib".into(),
    }
}

/// The automaton for Walnut's library: each track's base, then each state with its output and its transitions.
pub fn walnut(automaton: &Automaton) -> Result<String> {
    let system = number_system(automaton.base());
    let mut text = joined(automaton.tracks().iter().map(|_| &system), " ") + "\n";
    let live = live_states(automaton);
    for Transition { from, letter, to } in transitions(automaton)? {
        let Ok(number) = live.binary_search(&from) else { continue };
        if letter.iter().all(|&digit| digit == 0) {
            let _ = writeln!(text, "\n{number} {}", u8::from(automaton.graph().accepts[from as usize]));
        }
        if let Ok(next) = live.binary_search(&to) {
            let _ = writeln!(text, "{} -> {next}", joined(letter, " "));
        }
    }
    Ok(text)
}
