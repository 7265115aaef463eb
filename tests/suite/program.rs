//! The program as a command: flags, pipes and exit statuses.

use std::io::{BufRead, BufReader};

use crate::common::{Ran, Scratch};

#[test]
fn a_script_may_go_on_after_a_bad_line_and_names_it() {
    let ran = Scratch::new().pipe(
        "--keep-going",
        b"\xef\xbb\xbfget 01 select value\r\n\n# note\nfnd 3\nget 0\xff1\n.GET 001 select value; quit\nget 1",
    );
    assert_eq!(ran.out, "value\n1\nvalue\n2\n");
    ran.fails_with("line 4: unknown command `fnd`").fails_with("line 5: the byte 0xff is not valid UTF-8");
}

#[test]
fn bad_input_stores_nothing() {
    let scratch = Scratch::new();
    for command in
        ["get 012", "range length=9..2", "range length=8 colour=1", "use nimab(0,1)", "compute length<=10^30"]
    {
        scratch.run(command).fails_with("error");
    }
    assert!(!scratch.path("db").exists());
}

#[test]
fn flags() {
    let scratch = Scratch::new();
    for flags in ["--format xml", "--game chess", "--colour", "--completions dos"] {
        let ran = scratch.run_shell(&format!("grundydb {flags} status"));
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{flags}");
    }
    assert_eq!(scratch.run_shell("grundydb --version").ok(), format!("grundydb {}\n", env!("CARGO_PKG_VERSION")));
    assert!(scratch.run_shell("grundydb --help").ok().contains("Examples:"));
    assert!(scratch.run_shell("grundydb --completions bash").ok().contains("--format"));
}

#[test]
fn the_folder_is_the_flag_then_the_variable_then_the_data_folder() {
    let scratch = Scratch::new();
    let has = |folder: &str| scratch.path(folder).join("grundydb.format").exists();
    scratch.run_shell("grundydb --db named get 01").ok();
    assert!(has("named") && !has("db"));
    scratch.run_shell("unset GRUNDYDB_DIR XDG_DATA_HOME; HOME=$PWD grundydb get 01").ok();
    assert!((has(".local/share/grundydb") || has("Library/Application Support/grundydb")) && !has("db"));
    scratch.run_shell("grundydb get 01").ok();
    assert!(has("db"));
}

#[test]
fn a_closed_pipe_ends_the_program_silently() {
    let scratch = Scratch::new();
    let mut child = scratch.program("range length=100; fnd").spawn().unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
        "word,length,popcount,value"
    );
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

#[test]
fn the_portable_code_gives_the_same_results() {
    let commands = "find 5 length=20 popcount=9; verify length<=18; use wythoff; dist max<=600; use circular(5,2); dist max<=6; use octal(0.127); period heap<=100000";
    let (vector, portable) = (Scratch::new(), Scratch::new());
    let ran = Ran::from(portable.program(commands).env("GRUNDYDB_PORTABLE", "1").output().unwrap());
    assert!(ran.ok() == vector.run(commands).ok());
    assert!(portable.stored_bytes("welter") == vector.stored_bytes("welter"));
}
