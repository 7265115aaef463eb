//! Grundy's game: split a heap into two unequal ones.

use std::sync::Arc;

use crate::base::control::Control;
use crate::game::code::{Code, SPLITS};
use crate::game::options::{Flow, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::shape::Structure;
use crate::space::Space;
use crate::space::heap::Heap;
use crate::syntax::term::Term;

struct Grundy(Code);

pub fn build(_: &[Term]) -> Built {
    Ok(Arc::new(Grundy(Code { digits: vec![SPLITS], unequal: true })))
}

impl Rules for Grundy {
    fn name(&self) -> String {
        "grundy".into()
    }

    fn space(&self) -> Arc<dyn Space> {
        Arc::new(Heap)
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        self.0.options(position[0], visit)
    }

    fn splits(&self) -> bool {
        true
    }

    fn about(&self) -> [String; 2] {
        [
            "Split one heap into two of different sizes.".into(),
            "Whether the values are periodic in the end is open.".into(),
        ]
    }

    fn structure(&self) -> Structure {
        Structure::Octal(self.0.clone())
    }
}
