//! Damage to a database's files, and disks that refuse, against the real program.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use grundydb::internals::append::Appender;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{PROGRAM, Ran, Scratch, copy_folder, project_file, rounds};
use crate::store::helpers::{contents, copy_of, lengths, with_tree, wythoff_values};

const BUILD: &str =
    "compute length<=19; compute length<=22; use wythoff; compute max<=500; compute max<=1400; use kayles; period";
/// For each table, its folder and queries that read all of it. Wythoff's has a tree, and the others are small.
const TABLES: [(&str, &str); 3] = [
    ("welter", "find 0 length=22 popcount=11 like *1010"),
    ("nimab(1,1)", "use wythoff; dist max<=1400"),
    ("octal(0.77)", "use kayles; range heap<=167; get 10^18"),
];

#[test]
fn damage_to_any_file_gives_no_wrong_answer_and_is_repaired() {
    let original = Scratch::new();
    original.run(BUILD).ok();
    let (answers, status) =
        (TABLES.map(|(_, query)| original.run(query).ok()), original.run("status select game,complete_to,values").ok());
    let mut files = contents(&original.path("db"));
    files.retain(|(_, bytes)| !bytes.is_empty());
    let mut random = ChaCha8Rng::seed_from_u64(7);
    for round in 0..rounds(3) {
        for (file, bytes) in &files {
            let (scratch, name) = (Scratch::new(), file.strip_prefix(original.path("")).unwrap().to_str().unwrap());
            copy_folder(&original.path("db"), &scratch.path("db"));
            // The end of sled's file is padding, where damage would prove nothing.
            let at = random.random_range(0..=bytes.iter().rposition(|&byte| byte != 0).unwrap());
            match round {
                0 => fs::remove_file(scratch.path(name)).unwrap(),
                _ if round % 4 == 1 => scratch.write(name, &bytes[..at]),
                _ => scratch.write(name, [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat()),
            }
            let case = format!("round {round}, {name} at {at}");
            for ((table, query), answer) in TABLES.iter().zip(&answers) {
                let ran = scratch.run(&format!("{query}; status select values"));
                let is_reported = ran.status == 1 && ran.err.contains("damaged") && ran.err.contains("repair");
                assert!(ran.out.starts_with(answer) || name.contains(table) && is_reported, "{case}: {}", ran.err);
                assert!(
                    is_reported || ran.out.ends_with("values\n982101\n168\n4194304\n"),
                    "{case}: a loss went unreported"
                );
            }
            assert_eq!(scratch.run("repair").status, 0, "{case}");
            let after = scratch
                .run(&format!("status select game,complete_to,values; {}", TABLES.map(|(_, query)| query).join(";")));
            assert!(after.err.is_empty() && after.out == status.clone() + &answers.concat(), "{case}: {}", after.err);
        }
    }
}

#[test]
fn verify_finds_a_wrong_value_that_has_a_good_checksum() {
    let scratch = Scratch::new();
    let table = scratch.table("welter");
    let mut appender = Appender::new(&table, &table.manifest().unwrap()).unwrap();
    appender.push(&[0, 0, 1, 0, 2, 1, 3, 0]).unwrap();
    appender.finish(None).unwrap();
    assert_eq!(scratch.run("verify").fails_with("contradict").out, "checked,wrong\n8,1\n");
    // Lookups and listings do come from the table.
    assert_eq!(
        scratch.run("get 011 select value; range length=3 where value=3 or value=2 select word,value").ok(),
        "value\n3\nword,value\n001,3\n011,2\n"
    );
}

#[test]
fn a_file_size_limit_loses_nothing() {
    let scratch = Scratch::new();
    scratch.run("use wythoff; compute max<=100").ok();
    let limited = |commands: &str| scratch.run_shell(&format!("ulimit -f 4000; grundydb --format csv '{commands}'"));
    limited("use wythoff; compute max<=2500").fails_with("file size limit");
    scratch.write("old.csv", "old");
    limited("range length=30 into old.csv").fails_with("File too large");
    assert_eq!(
        (fs::read(scratch.path("old.csv")).unwrap(), fs::read_dir(scratch.path("")).unwrap().count()),
        (b"old".to_vec(), 2)
    );
    assert_eq!(scratch.run("use wythoff; verify max<=100").ok(), "checked,wrong\n5151,0\n");
    scratch.run("use wythoff; compute max<=2500").ok();
}

#[test]
fn too_little_memory_for_sled_is_an_error_and_what_is_stored_still_answers() {
    let original = with_tree();
    let answer = original.run("use wythoff; get 3 100").ok();
    let limited = |scratch: &Scratch, mib: u64, commands: &str| {
        scratch.shell(&format!("ulimit -v {}; exec grundydb --format csv '{commands}'", mib << 10)).output().unwrap()
    };
    // The program's own size depends on how it was built.
    let least = (8..1_000).step_by(2).find(|&mib| limited(&original, mib, "use wythoff").status.success()).unwrap();
    let mut refused = 0;
    for spare in [4, 8, 12, 18, 26, 34, 42, 50, 300] {
        let scratch = copy_of(&original);
        assert_eq!(Ran::from(limited(&scratch, least + spare, "use wythoff; get 3 100")).ok(), answer, "{spare}");
        for build in ["use wythoff; compute max<=400", "compute length<=20; repair"] {
            let ran = Ran::from(limited(&scratch, least + spare, build));
            assert!(
                ran.status == 0 || spare < 300 && ran.status == 1 && ran.err.contains("memory"),
                "{spare}: {ran:?}"
            );
            refused += ran.status;
        }
        assert!(lengths(&scratch)["nimab(1,1)"] >= wythoff_values(140));
    }
    assert!(refused > 0);
}

#[test]
#[ignore = "needs the right to mount a small disk"]
fn a_full_disk_loses_nothing() {
    // With 3 MiB free the estimate passes, and it is the write that finds no room.
    let script = "set -e; mkdir disk; mount -t tmpfs -o size=32m tmpfs disk; export GRUNDYDB_DIR=disk/db
        g='grundydb --format csv --game wythoff'
        refused() { if $g \"$1\"; then exit 1; fi; }
        $g 'compute max<=1400; use grundy; compute heap<=100'
        cat /dev/zero > disk/filler 2>/dev/null || true
        refused 'compute max<=1401'
        refused 'use grundy; compute heap<=101'
        $g 'get 3 1400 select value; use grundy; get 100; use nim(2); get 1 2'
        truncate -s -3M disk/filler
        refused 'compute max<=2000'
        rm disk/filler
        $g 'status select values; compute max<=2000; dist max<=2000'";
    let scratch = Scratch::new();
    scratch.write("script", script);
    let ran = scratch.run_shell("unshare --map-root-user --mount sh script");
    assert!(ran.err.to_lowercase().matches("no space").count() >= 3, "{ran:?}");
    assert!(ran.err.contains("answering by formula"), "{ran:?}");
    let out = ran.ok();
    assert!(out.contains(&scratch.run("use wythoff; get 3 1400 select value; use grundy; get 100").ok()), "{out}");
    assert!(out.contains("values\n101\n"), "{out}");
    assert!(out.ends_with(&scratch.run("use wythoff; dist max<=2000").ok()));
}

#[test]
fn a_read_only_folder_answers_from_its_tables_and_past_them_in_memory() {
    let scratch = Scratch::new();
    copy_folder(&project_file("tests/fixtures/format-1"), &scratch.path("db"));
    scratch.run("use octal(0.6); compute heap<=99; use wythoff; compute max<=1400").ok();
    // A tree of format 1, one that has grown since, a small table, and a proved period.
    let stored = "use grundy; range heap<=300; use wythoff; dist max<=1400; get 700 1399; \
        use octal(0.6); get 99; period heap<=99; use kayles; get 10^18; verify; status select game,values";
    let expected = scratch.run(stored).ok();
    fs::copy(PROGRAM, scratch.path("grundydb")).unwrap();
    assert!(scratch.shell("chmod -R a+rX,a-w .").status().unwrap().success());
    let before = contents(&scratch.path("db"));
    let run = |commands: &str| {
        // Through the shell, as another thread's fork may still hold the copy open for writing.
        let mut command = scratch.shell(&format!(
            "until ./grundydb --version >/dev/null 2>&1; do :; done; ./grundydb --format csv '{commands}'"
        ));
        // Permissions do not bind root.
        if rustix::process::geteuid().is_root() {
            command.uid(65_534);
        }
        Ran::from(command.output().unwrap())
    };
    let answered = run(stored);
    assert_eq!(answered.err, "");
    assert!(answered.ok() == expected);
    for write in ["compute length<=18", "use grundy; compute heap<=400", "drop grundy", "repair"] {
        run(write).fails_with("read-only");
    }
    let answered = run("get 001101; count length=12 value=0; use nim(2); get 1 2");
    assert!(answered.err.contains("kept only in memory"));
    assert_eq!(run("use chomp; get [3,2] select outcome").ok(), "outcome\nP\n");
    assert_eq!(
        answered.ok(),
        "word,length,popcount,value,outcome\n001101,6,3,7,N\ncount\n304\nx1,x2,value,outcome\n1,2,3,N\n"
    );
    assert!(contents(&scratch.path("db")) == before);
    fs::set_permissions(scratch.path(""), fs::Permissions::from_mode(0o700)).unwrap();
    assert!(scratch.shell("chmod -R u+w .").status().unwrap().success());
    scratch.run("compute length<=18").ok();
}

#[test]
fn what_is_not_ours_or_is_newer_is_refused_and_left_alone() {
    let refuses = |scratch: &Scratch, message: &str| {
        let before = contents(scratch.folder.path());
        for command in ["get 01", "compute length<=9", "repair", "drop welter", "status"] {
            scratch.run(command).fails_with(message);
        }
        assert!(contents(scratch.folder.path()) == before);
    };
    let scratch = Scratch::new();
    scratch.write("db", "a thesis");
    refuses(&scratch, "it is a file");

    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("db/tables/mine")).unwrap();
    scratch.write("db/tables/mine/db", "a thesis");
    refuses(&scratch, "other files");

    let scratch = Scratch::new();
    fs::create_dir(scratch.path("db")).unwrap();
    scratch.write("db/.gitignore", "*");
    scratch.run("get 01").ok();
    scratch.write("db/grundydb.format", "grundydb format 4\n4\n");
    refuses(&scratch, "newer version");
}
