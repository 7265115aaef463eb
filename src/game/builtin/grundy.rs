//! Grundy's game: split a heap into two unequal ones.

use std::sync::Arc;

use super::stated::Stated;
use crate::game::code::{Code, SPLITS};
use crate::game::rules::Built;
use crate::game::shape::Structure;
use crate::game::text::Text;
use crate::space::heap::Heap;
use crate::syntax::term::Term;

pub fn build(_: &[Term]) -> Built {
    let about = [
        "Split one heap into two of different sizes.".into(),
        "Whether the values are periodic in the end is open.".into(),
    ];
    let text = Text::on_heap(vec!["split(a, n-a) for a in 1..(n-1)/2".into()]);
    Stated::new("grundy".into(), Arc::new(Heap), text, about)
        .with_structure(Structure::Octal(Code { digits: vec![SPLITS], unequal: true }))
        .built()
}
