//! Scripts stop at an error, go on after a finding, and never run in another game than was meant.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use grundydb::{Answer, Session};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Ran, Scratch};

const TYPO: &str = "use kayles\nuse misere(kayls)\nrange heap<=5 into good.csv\nuse dawson\nget 3 select value\n";

/// The same script as arguments, from a pipe and from a file.
fn each_way(scratch: &Scratch, script: &str, flags: &str) -> [Ran; 3] {
    scratch.write("script", script);
    ["\"$(cat script)\"", "< script", "read script"]
        .map(|way| scratch.run_shell(&format!("grundydb --format csv {flags} {way}")))
}

#[test]
fn an_error_stops_a_script_and_a_finding_does_not() {
    let scratch = Scratch::new();
    scratch.write("good.csv", "good");
    for ran in each_way(&scratch, TYPO, "") {
        assert_eq!(ran.fails_with("unknown game `kayls`").out, "");
    }
    for ran in each_way(&scratch, "use kayles\ntest heap<=9 that value<4\nget 3 select value\n", "") {
        assert!(ran.fails_with("counterexample").out.ends_with("value\n3\n"));
    }
    assert_eq!(fs::read_to_string(scratch.path("good.csv")).unwrap(), "good");
}

#[test]
fn a_script_that_goes_on_runs_nothing_in_the_old_game() {
    let scratch = Scratch::new();
    scratch.write("good.csv", "good");
    let redefined = "define g on n { n-1 }\nuse g\ndefine g on n { n-k }\nget 1 into good.csv\nget g: 1 into good.csv\n\
                     use dawson\nget 3 select value\n";
    for script in [TYPO, redefined] {
        for ran in each_way(&scratch, script, "--keep-going") {
            assert_eq!(ran.fails_with("failed").out, "value\n2\n");
        }
        scratch.write("script", script);
        let ran = scratch.run_shell("grundydb --format csv --end END < script").fails_with("failed");
        assert!(ran.out.ends_with("END\nvalue\n2\nEND\n"), "{ran:?}");
    }
    assert_eq!(fs::read_to_string(scratch.path("good.csv")).unwrap(), "good");
}

#[test]
fn every_line_end_reads_alike() {
    for end in ["\n", "\r\n", "\r"] {
        let script = ["# Kayles", "use kayles", "get 11 select value", ""].join(end);
        for ran in &each_way(&Scratch::new(), &script, "")[1..] {
            assert_eq!((ran.status, ran.out.as_str()), (0, "value\n6\n"), "{end:?}");
        }
    }
}

#[test]
fn a_line_that_ends_in_a_stage_sign_goes_on() {
    let staged =
        "use kayles\nrange heap<=9 |>  # the rows\n\n  where value > 3 |>\n  select heap\nget 3 select value\n";
    let family = "for k in 4..5 {\n  use kayles\n  get k |>\n  select value\n} |>\nsummarize sum(value) as total\n";
    for (script, expected) in [(staged, "heap\n5\n9\nvalue\n3\n"), (family, "total\n5\n")] {
        for ran in each_way(&Scratch::new(), script, "") {
            assert_eq!(ran.ok(), expected);
        }
    }
    for (script, message) in [("get 11 |>\n", "expected a stage"), ("get 11\n|> limit 1\n", "end the line before")] {
        for ran in each_way(&Scratch::new(), script, "") {
            ran.fails_with(message);
        }
    }
}

#[test]
fn a_signal_acts_as_ctrl_c_and_loses_no_finished_row() {
    for signal in [Signal::TERM, Signal::HUP] {
        let scratch = Scratch::new();
        let script = "use remoteness(wythoff); get 3 5 select value; compute max<=20000";
        let mut child = scratch.program(script).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.take(2).map(Result::unwrap).collect::<Vec<_>>(), ["value", "4"]);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

#[test]
fn a_game_that_is_redefined_elsewhere_has_one_set_of_rules() {
    let scratch = Scratch::new();
    let mut session = Session::new(&scratch.database);
    session.execute("define g on n { n-1 }; use g; get 7").unwrap();
    scratch.run("define g on n { n-1; n-2; n-3 }").ok();
    for command in ["get 7", "get g: 7"] {
        let Answer::Rows(mut rows) = session.execute(command).unwrap() else { panic!() };
        assert_eq!(rows.next().unwrap().unwrap().get("value"), Some("3"), "{command}");
    }

    let mut child = scratch.program("").stdin(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |commands: &str| {
        writeln!(child.stdin.as_ref().unwrap(), "{commands}").unwrap();
        answers.nth(1).unwrap().unwrap()
    };
    assert_eq!(ask("use g; get 7 select value"), "3");
    scratch.run("define g on n { n-1 }").ok();
    assert_eq!(ask("get 7 select value"), "1");
    assert!(Ran::from(child.wait_with_output().unwrap()).err.contains("redefined elsewhere"));
}

/// A comment after each line keeps it from joining a run of lookups, and changes nothing else.
#[test]
fn a_run_of_gets_gives_what_its_lines_give_one_by_one() {
    let scratch = Scratch::new();
    let mut random = ChaCha8Rng::seed_from_u64(26);
    let mut script = vec!["define g on (x, y) { (x-1, y); (x, y/2) if y > 0 }".to_owned()];
    let games = ["welter", "wythoff", "kayles", "misere(kayles)", "outcome(g)", "chomp", "loopy(subtraction(1,2))"];
    for (game, format) in games.into_iter().zip(["csv", "table", "json", "latex", "jsonl", "markdown", "tsv"]) {
        script.push(format!("use {game}; format {format}"));
        for line in 0..if game == "welter" { 1_500 } else { 200 } {
            // Later positions lie past the table that the first ones build.
            let [a, b] = [(); 2].map(|()| random.random_range(1..5 + line.min(200) / 25));
            let position = match game {
                "welter" => format!("{:b}", random.random_range(1..16 << (line / 150))),
                "chomp" => format!("[{},{}]", a.max(b), a.min(b)),
                "wythoff" | "outcome(g)" => format!("{a} {b}"),
                _ if line % 7 == 0 => format!("{a} {b}"),
                _ => a.to_string(),
            };
            script.push(match random.random_range(0..400) {
                0 => format!("get {position} select value"),
                1 => "get 1 2 3 x".into(),
                2 => format!("get {position} + nim(1): 3"),
                3 => format!("get {position}\rget {position}"),
                4..40 => position,
                _ => format!("GET {position}"),
            });
        }
    }
    let run = |end: &str| {
        scratch.write("script", script.join(end));
        let ran = scratch.run_shell("rm -rf db; grundydb --keep-going < script");
        (ran.out, Vec::from_iter(ran.err.lines().filter(|line| line.contains("line")).map(String::from)))
    };
    let (output, places) = run(" # alone\n");
    assert!(output.lines().count() > 5_000 && !places.is_empty());
    for end in ["\n", "\r\n"] {
        assert!(run(end) == (output.clone(), places.clone()), "{end:?}");
    }
}
