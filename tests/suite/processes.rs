//! Several processes on one database, and processes that die.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use grundydb::{Database, ErrorKind};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Ran, Scratch, game, rounds};
use crate::store::helpers::{Stopper, lengths};

fn finish(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_second_process_recomputes_nothing() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("compute length<=18").ok(), "computed,reused\n262144,0\n");
    assert_eq!(
        scratch.run("compute length<=18; compute length<=19").ok(),
        "computed,reused\n0,262144\ncomputed,reused\n262144,262144\n"
    );
    let ran = Ran::from(
        scratch
            .program("find 0 length=19 limit 1; get 0101010101010101010101; get coins 99")
            .arg("-v")
            .output()
            .unwrap(),
    );
    let sources: Vec<&str> = ran.err.lines().map(|line| line.rsplit(", ").next().unwrap()).collect();
    assert_eq!(sources, ["stored", "computed now", "formula"]);
}

#[test]
fn a_build_killed_at_any_moment_resumes_and_equals_a_fresh_one() {
    // Many short builds in a row, so that most moments fall inside a checkpoint.
    let builds = [
        ("welter", "length", 12..=27, 1, "test length=27 that value<32; find 0 length=27 popcount=4"),
        ("wythoff", "max", 60..=900, 40, "dist max<=900"),
        ("octal(0.16)", "heap", 0..=140_000, 7_000, "dist heap<=140000"),
    ];
    let cases = builds.map(|(name, field, levels, step, query)| {
        let script = levels
            .step_by(step)
            .fold(format!("use {name}"), |script, level| format!("{script}; compute {field}<={level}"));
        let (fresh, query, start) = (Scratch::new(), format!("use {name}; {query}"), std::time::Instant::now());
        fresh.run(&script).ok();
        (start.elapsed(), script, fresh.run(&query).ok(), query)
    });
    let (mut random, mut cut_short) = (ChaCha8Rng::seed_from_u64(9), 0);
    for (_, (duration, script, expected, query)) in (0..rounds(20)).zip(cases.iter().cycle()) {
        let (scratch, mut before) = (Scratch::new(), 0);
        for _ in 0..2 {
            let mut child = scratch.program(script).spawn().unwrap();
            sleep(duration.mul_f64(random.random_range(0.0..0.5)));
            child.kill().unwrap();
            cut_short += u64::from(!child.wait().unwrap().success());
            let now = scratch.stored_values();
            assert!(now >= before);
            before = now;
        }
        let last = script.rsplit(';').next().unwrap();
        let resumed = scratch.run(&format!("{}; {last}", script.split(';').next().unwrap())).ok();
        assert!(resumed.ends_with(&format!(",{before}\n")), "{resumed} after {before}");
        assert!(scratch.run(query).ok() == *expected);
    }
    assert!(cut_short > 0);
}

#[test]
fn a_long_build_keeps_checkpoints_lets_others_in_and_stops_on_ctrl_c() {
    let scratch = Scratch::new();
    let mut builder = scratch.program("use remoteness(wythoff); compute max<=20000; get 1 1").spawn().unwrap();
    while scratch.stored_values() == 0 {
        assert_eq!(builder.try_wait().unwrap(), None, "the build ended before its first checkpoint");
        sleep(Duration::from_millis(50));
    }
    assert_eq!(scratch.run("use remoteness(wythoff); get 3 5").ok(), "x1,x2,value,outcome\n3,5,4,P\n");
    let before = scratch.stored_values();
    kill_process(Pid::from_child(&builder), Signal::INT).unwrap();
    let ran = finish(builder);
    assert_eq!((ran.status, ran.out.as_str()), (130, ""));
    let kept = scratch.stored_values();
    assert!(kept >= before);
    let max = (2 * kept).isqrt() + 1;
    let resumed = scratch.run(&format!("use remoteness(wythoff); compute max<={max}")).ok();
    assert_eq!(resumed, format!("computed,reused\n{},{kept}\n", (max + 1) * (max + 2) / 2 - kept));
}

#[test]
fn ctrl_c_keeps_exactly_the_values_that_were_finished() {
    let (scratch, stopper) = (Scratch::new(), Stopper::after(1_000));
    let database = Database::open_with(scratch.path("db"), stopper.clone()).unwrap();
    let stopped = database.query(&game("remoteness(wythoff)"), "compute max<=2000").err().unwrap();
    assert_eq!(stopped.kind(), ErrorKind::Cancelled);
    assert_eq!(scratch.stored_values(), stopper.stopped_at());
}

#[test]
fn a_process_that_waits_blocks_nobody() {
    let scratch = Scratch::new();
    let mut idle = scratch.program("").stdin(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(idle.stdout.take().unwrap()).lines();
    let mut ask = |command: &str| {
        writeln!(idle.stdin.as_ref().unwrap(), "{command}").unwrap();
        answers.nth(1).unwrap().unwrap()
    };
    assert_eq!(ask("get 0011"), "0011,4,2,0,P");
    // Nobody reads this one's output, so it stalls in the middle of a scan.
    let mut stalled = scratch.program("range length=24").spawn().unwrap();
    BufReader::new(stalled.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    scratch.run("compute length<=25; drop welter").ok();
    assert_eq!(ask("get 00110"), "00110,5,2,0,P");
    stalled.kill().unwrap();
    stalled.wait().unwrap();
    kill_process(Pid::from_child(&idle), Signal::INT).unwrap();
    assert_eq!(idle.wait().unwrap().code(), Some(130));
}

#[test]
fn a_wait_is_announced_and_holds_up_no_other_table() {
    let scratch = Scratch::new();
    scratch.run("get 01").ok();
    let lock = std::fs::File::open(scratch.path("db/locks/welter.lock")).unwrap();
    lock.lock().unwrap();
    let mut waiting = scratch.program("compute length<=20").spawn().unwrap();
    let mut said = String::new();
    BufReader::new(waiting.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    assert!(said.contains("waiting for another process"), "{said}");
    scratch.run("use wythoff; get 1 2").ok();
    // A small table is read without its lock.
    assert!(scratch.run("get 01").ok().ends_with("01,2,1,1,N\n"));
    lock.unlock().unwrap();
    finish(waiting).ok();
    assert_eq!(lengths(&scratch)["welter"], 1 << 20);
}

#[test]
fn eight_processes_build_and_query_one_table() {
    let scratch = Scratch::new();
    let script = |i: u64| {
        (1..=4).fold("use wythoff".to_owned(), |script, step| {
            format!(
                "{script}; compute max<={0} into /dev/null; range x1=7 x2={0}; count max<={0} value=3",
                150 * step + 11 * i
            )
        })
    };
    let children: Vec<Child> = (0..8).map(|i| scratch.program(&script(i)).spawn().unwrap()).collect();
    let alone = Scratch::new();
    for (i, child) in (0..).zip(children) {
        assert_eq!(finish(child).ok(), alone.run(&script(i)).ok());
    }
    assert_eq!(scratch.stored_values(), alone.stored_values());
}
