//! Octal games: take tokens from a heap, and perhaps split what is left.

use std::sync::Arc;

use crate::base::control::Control;
use crate::game::code::Code;
use crate::game::options::{Flow, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::shape::Structure;
use crate::space::Space;
use crate::space::heap::Heap;
use crate::syntax::term::{Term, TermKind};

struct Octal(Code);

pub fn build(parameters: &[Term]) -> Built {
    match parameters[0].kind {
        TermKind::Number(digits, false) => named(digits.text).map_err(|error| error.at(&digits.span())),
        _ => Err(parameters[0].error("expected an octal code")),
    }
}

pub fn named(code: &str) -> Built {
    Ok(Arc::new(Octal(Code::parse(code)?)))
}

impl Rules for Octal {
    fn name(&self) -> String {
        let fraction: String = self.0.digits[1..].iter().map(u8::to_string).collect();
        format!("octal({}.{fraction:0>1})", self.0.digits[0])
    }

    fn space(&self) -> Arc<dyn Space> {
        Arc::new(Heap)
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        self.0.options(position[0], visit)
    }

    fn splits(&self) -> bool {
        self.0.splits()
    }

    fn about(&self) -> [String; 2] {
        [
            "Digit j of the code governs taking j tokens from one heap: its bit 1 allows leaving nothing, bit 2 one heap, \
             and bit 4 two heaps.".into(),
            "A period that holds long enough holds for ever (Guy and Smith 1956), and `period` looks for that proof. \
             Whether every code has a period is open.".into(),
        ]
    }

    fn structure(&self) -> Structure {
        Structure::Octal(self.0.clone())
    }
}
