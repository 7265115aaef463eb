//! What must hold for any text given as a definition. The fuzz target and the seeded property tests share this.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use grundydb::internals::Definitions;
use grundydb::internals::base::control::Control;
use grundydb::internals::expr::argument::Argument;
use grundydb::internals::expr::ruleset::{Board, Ruleset};
use grundydb::internals::expr::{canonical, plain};
use grundydb::internals::space::graphs::graph::Graph;
use grundydb::{Error, Observer};

/// Stops a long loop at its second poll.
#[derive(Default)]
struct Brief(AtomicU32);

impl Observer for Brief {
    fn is_cancelled(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed) > 0
    }
}

/// A mistake gets a caret within the text. Rules that pass can be stored and played. Says whether they passed.
pub fn definition(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let definition = match Definitions::shipped().define(&text) {
        Ok(definition) => definition,
        Err(error) => {
            assert!(error.span().is_some_and(|span| text.get(span).is_some()), "{text}: {error}");
            assert_printable(&error);
            return false;
        }
    };
    let arguments = vec![Argument::Number(2); definition.parameters.len()];
    match definition.ruleset(&arguments) {
        Ok(rules) => {
            let stored = definition.texts().open().and_then(|stored| stored.ruleset(&arguments));
            assert_eq!(canonical::text(&stored.expect("a stored definition opens")), canonical::text(&rules));
            play(&rules);
        }
        Err(error) => {
            assert!(!arguments.is_empty() && error.span().is_none(), "{text}: {error}");
            assert_printable(&error);
        }
    }
    true
}

fn play(rules: &Ruleset) {
    let position = match &rules.board {
        Board::Heap => vec![3],
        Board::Piles { bounds, .. } => bounds.iter().map(|sizes| 3.clamp(*sizes.start(), *sizes.end())).collect(),
        Board::Partition => vec![3, 1, 1],
        Board::Word => vec![0, 1, 1],
        Board::Graph { .. } => Vec::new(),
    };
    let control = Control::new(Arc::new(Brief::default()));
    let listed = if let Board::Graph { .. } = rules.board {
        plain::graph_options(rules, &Graph::of_edges(3, [[0, 1], [1, 2]]), &control, &mut |_| ControlFlow::Continue(()))
    } else {
        plain::options(rules, &position, &control, &mut |parts| {
            assert!(parts.iter().all(|part| rules.board.holds(part)) && (parts.len() == 1 || rules.splits()));
            Ok(ControlFlow::Continue(()))
        })
    };
    if let Err(error) = listed {
        assert_printable(&error);
        // The evaluator says these only of a tree that the checker should have refused.
        assert!(!error.to_string().contains("this is no ") && !error.to_string().contains("`prove`"), "{error}");
    }
}

fn assert_printable(error: &Error) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
    assert!(!error.help().is_some_and(|help| help.contains(char::is_control)), "{error:?}");
}
