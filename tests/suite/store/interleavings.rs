//! Several processes compute, repair, drop and ask at once, over damage and delays, from a seed.
//!
//! No answer may be wrong, and only a `drop` that succeeds may shorten a table.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::sync::mpsc;
use std::thread::scope;
use std::time::Instant;

use grundydb::internals::store::transfer::first_difference;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::faulty_disk::{Fault, program};
use super::helpers::{WYTHOFF, copy_of, lengths, with_tree, wythoff_values};
use crate::common::{Ran, Scratch, rounds};

const PROCESSES: usize = 4;
const COMMANDS_EACH: usize = 4;

/// A table in play.
struct Subject {
    table: &'static str,
    field: &'static str,
    /// The level that is stored at the start, and the highest that a command asks for.
    first: u64,
    last: u64,
    values: fn(u64) -> u64,
}

const SUBJECTS: [Subject; 2] = [
    Subject { table: WYTHOFF, field: "max", first: 140, last: 420, values: wythoff_values },
    Subject { table: "welter", field: "length", first: 15, last: 19, values: |length| 1 << length },
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Compute(u64),
    Ask(u64),
    Status,
    Repair,
    Drop,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    subject: usize,
    action: Action,
    seed: u32,
}

#[derive(Debug)]
struct Event {
    step: Step,
    began: Instant,
    ended: Instant,
    ran: Ran,
}

impl Step {
    fn random(random: &mut ChaCha8Rng, may_drop: bool) -> Self {
        let subject = random.random_range(0..SUBJECTS.len());
        let level = random.random_range(SUBJECTS[subject].first..=SUBJECTS[subject].last);
        let action = match random.random_range(0..12) {
            0..4 => Action::Compute(level),
            4..6 => Action::Ask(level),
            6 => Action::Status,
            7 | 8 if may_drop => Action::Drop,
            _ => Action::Repair,
        };
        Self { subject, action, seed: random.random() }
    }

    fn command(&self) -> String {
        let Subject { table, field, .. } = SUBJECTS[self.subject];
        match self.action {
            Action::Compute(level) => format!("use {table}; compute {field}<={level}"),
            Action::Ask(level) => format!("use {table}; find 3 {field}<={level}"),
            Action::Status => "status".into(),
            Action::Repair => "repair".into(),
            Action::Drop => format!("drop {table}"),
        }
    }

    fn run(self, scratch: &Scratch) -> Event {
        let began = Instant::now();
        let ran = program(scratch, &self.command(), Fault::Jitter(self.seed.into())).output().unwrap().into();
        Event { step: self, began, ended: Instant::now(), ran }
    }
}

/// Flips a byte of one of a table's files, or cuts or removes it. The file may be gone, which is no matter.
fn damage(scratch: &Scratch, table: &str, random: &mut ChaCha8Rng) {
    let folder = scratch.path("db/tables").join(table);
    // Under the table's lock, so that it strikes what is stored and never a checkpoint under way.
    let lock = File::create(scratch.path(&format!("db/locks/{table}.lock"))).unwrap();
    lock.lock().unwrap();
    let files =
        ["manifest", "manifest.copy", "blocks", "tree/db", "tree/db", "tree/conf"].map(|file| folder.join(file));
    let files: Vec<_> = files.iter().filter(|file| file.exists()).collect();
    let Some(path) = files.choose(random) else { return };
    let (Ok(bytes), Ok(file)) = (fs::read(path), File::options().write(true).open(path)) else { return };
    // The end of sled's file is padding, where damage would prove nothing.
    let Some(last) = bytes.iter().rposition(|&byte| byte != 0) else { return };
    let at = random.random_range(0..=last);
    let _ = match random.random_range(0..3) {
        0 => file.write_all_at(&[!bytes[at]], at as u64),
        1 => file.set_len(at as u64),
        _ => fs::remove_file(path),
    };
}

/// The values that a table must hold: all that was stored after its last `drop`.
fn owed(subject: usize, events: &[Event]) -> u64 {
    let succeeded = || events.iter().filter(|event| event.step.subject == subject && event.ran.status == 0);
    let last_drop = succeeded().filter(|event| event.step.action == Action::Drop).map(|event| event.ended).max();
    let built = succeeded().filter_map(|event| match event.step.action {
        Action::Compute(level) if last_drop.is_none_or(|drop| drop < event.began) => Some(level),
        _ => None,
    });
    let at_start = last_drop.is_none().then_some(SUBJECTS[subject].first);
    built.chain(at_start).max().map_or(0, SUBJECTS[subject].values)
}

#[test]
fn only_a_drop_that_succeeds_shortens_a_table() {
    let (original, reference) = (with_tree(), Scratch::new());
    original.run("compute length<=15").ok();
    for Subject { table, field, last, .. } in SUBJECTS {
        reference.rows(table, &format!("compute {field}<={last}"));
    }
    for round in 0..rounds(8) {
        let mut random = ChaCha8Rng::seed_from_u64(round);
        let (is_damaged, may_drop) = (round % 4 != 3, round % 2 == 1);
        let scripts = [(); PROCESSES].map(|()| [(); COMMANDS_EACH].map(|()| Step::random(&mut random, may_drop)));
        let scratch = &copy_of(&original);
        let events: Vec<Event> = scope(|threads| {
            let (ended, endings) = mpsc::channel();
            let processes = scripts.map(|script| {
                let ended = ended.clone();
                threads.spawn(move || script.map(|step| (step.run(scratch), ended.send(())).0))
            });
            for subject in SUBJECTS.iter().filter(|_| is_damaged) {
                endings.iter().take(random.random_range(0..PROCESSES * COMMANDS_EACH / 2)).count();
                damage(scratch, subject.table, &mut random);
            }
            processes.into_iter().flat_map(|process| process.join().unwrap()).collect()
        });

        for Event { step, ran, .. } in &events {
            let is_excused = is_damaged && ran.err.contains("damaged") || may_drop && ran.err.contains("dropped");
            assert!(ran.status == 0 || ran.status == 1 && is_excused, "round {round}: {step:?}: {ran:?}");
            if ran.status == 0 && matches!(step.action, Action::Ask(_)) {
                assert!(ran.out == reference.run(&step.command()).ok(), "round {round}: {step:?}");
            }
        }
        if is_damaged {
            scratch.run("repair").ok();
        }
        let now = lengths(scratch);
        for (index, subject) in SUBJECTS.iter().enumerate() {
            let values = now.get(subject.table).copied().unwrap_or(0);
            assert!(values >= owed(index, &events), "round {round}: {} has {values}: {events:#?}", subject.table);
            let difference = first_difference(&scratch.table(subject.table), &reference.table(subject.table));
            assert_eq!(difference.unwrap(), None, "round {round}");
        }
    }
}
