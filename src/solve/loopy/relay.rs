//! Listing the moves of a large window on one core, while another takes them in.

use std::sync::mpsc::{channel, sync_channel};
use std::{panic, thread};

use super::table::{Node, Run};
use super::window::Window;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::threads::cores;

/// A smaller table does not repay a thread.
const SMALLEST_RELAYED: usize = 1 << 16;
/// The words of a batch, and the batches that may wait. Together they stay in the processor's cache.
const BATCH_WORDS: usize = 1 << 14;
const WAITING: usize = 4;

/// Copies of some runs.
#[derive(Default)]
struct Batch {
    /// The first node of each, and how many ends and options it has in `words`.
    runs: Vec<(Node, usize, usize)>,
    words: Vec<i64>,
}

impl Batch {
    fn push(&mut self, Run { first, ends, options }: Run) {
        self.runs.push((first, ends.len(), options.len()));
        self.words.extend_from_slice(ends);
        self.words.extend_from_slice(options);
    }

    fn drain(&mut self, visit: &mut impl FnMut(Run)) {
        let mut words = &self.words[..];
        for (first, ends, options) in self.runs.drain(..) {
            let (own, later) = words.split_at(ends + options);
            visit(Run { first, ends: &own[..ends], options: &own[ends..] });
            words = later;
        }
        self.words.clear();
    }
}

/// As [`Window::each_run`], and in the same order.
pub fn each_run(window: &mut Window, control: &Control, mut visit: impl FnMut(Run) + Send) -> Result<()> {
    if window.table_size() < SMALLEST_RELAYED || cores() == 1 {
        return window.each_run(control, visit);
    }
    thread::scope(|scope| {
        let ((full, to_visit), (visited, empty)) = (sync_channel::<Batch>(WAITING), channel());
        let take_in = move || {
            for mut batch in to_visit {
                batch.drain(&mut visit);
                let _ = visited.send(batch);
            }
        };
        let visitor =
            thread::Builder::new().spawn_scoped(scope, take_in).map_err(|cause| Error::io("start a thread", &cause))?;
        // A batch is refused only if the visitor has panicked, which joining it shows.
        let mut batch = Batch::default();
        let listed = window.each_run(control, |run| {
            batch.push(run);
            if batch.words.len() >= BATCH_WORDS {
                let _ = full.send(std::mem::replace(&mut batch, empty.try_recv().unwrap_or_default()));
            }
        });
        let _ = full.send(batch);
        drop(full);
        visitor.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        listed
    })
}
