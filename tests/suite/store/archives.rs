//! `export`, `import` and `--db FILE.gdb`, with honest archives and with forged ones.

use std::fs;

use grundydb::internals::append::Appender;
use grundydb::internals::block::{BLOCK_LEN, Block};
use grundydb::internals::codec::Packed;
use grundydb::internals::manifest::Manifest;
use grundydb::internals::store::archive::writer::ArchiveWriter;

use super::helpers::{WYTHOFF, contents, flip, lengths, spoil_block, with_tree, wythoff_values};
use crate::common::{Ran, Scratch, game};

const HEADER: &str = "game,complete_to,values\n";

/// Runs commands in the archive `a.gdb` of a scratch folder.
pub fn in_place(scratch: &Scratch, commands: &str) -> Ran {
    scratch.program(commands).args(["--db", "a.gdb"]).output().unwrap().into()
}

/// A new scratch folder with a copy of the archive `a.gdb`.
pub fn receiver(sender: &Scratch) -> Scratch {
    let scratch = Scratch::new();
    fs::copy(sender.path("a.gdb"), scratch.path("a.gdb")).unwrap();
    scratch
}

/// The values that some commands store in a table.
fn values_of(table: &str, commands: &str) -> Vec<u32> {
    let scratch = Scratch::new();
    scratch.run(&format!("use {table}; {commands}")).ok();
    scratch.stored_bytes(table).iter().flat_map(|packed| packed.unpack().unwrap().values()).collect()
}

/// A scratch folder whose `a.gdb` holds a sound table and then this one, all under right checksums.
fn forged(name: &str, values: &[u32], period: Option<(u64, u64)>) -> Scratch {
    let mut bytes = Vec::new();
    let mut writer = ArchiveWriter::new(&mut bytes).unwrap();
    for (name, values, period) in [("grundy", &[0, 0, 0, 1][..], None), (name, values, period)] {
        let manifest = Manifest { name: name.into(), values: values.len() as u64, period };
        let block = |index: u64| Block::from_values(values.chunks(BLOCK_LEN).nth(index as usize).unwrap());
        writer.table(&manifest, |index| Ok(Packed::new(index, block(index)))).unwrap();
    }
    writer.finish().unwrap();
    let scratch = Scratch::new();
    scratch.write("a.gdb", bytes);
    scratch
}

#[track_caller]
pub fn assert_import_refused(scratch: &Scratch, message: &str) {
    let before = contents(scratch.folder.path());
    scratch.run("import a.gdb").fails_with(message);
    assert!(contents(scratch.folder.path()) == before);
}

#[test]
fn an_archive_answers_in_place_and_after_an_import_as_its_database_did() {
    let sender = with_tree();
    sender
        .run("compute length<=17; use kayles; period; use misere(nim(3)); compute max<=9; export all into a.gdb")
        .ok();
    let questions = "find 3 length=17 limit 9; use wythoff; dist max<=140; use kayles; get 10^18; period; \
        use misere(nim(3)); range max<=9; verify; status select game,complete_to,values";
    let (expected, listed) = (sender.run(questions).ok(), sender.run("status select game,complete_to,values").ok());

    let scratch = receiver(&sender);
    let before = contents(scratch.folder.path());
    assert!(in_place(&scratch, questions).ok() == expected);
    for write in ["compute length<=18", "drop welter", "repair", "import a.gdb", "use grundy; compute heap<=9"] {
        in_place(&scratch, write).fails_with("an archive is read-only");
    }
    assert!(in_place(&scratch, "get 0000000000000000000001").ok().ends_with(",22,1,21,N\n"));
    assert!(contents(scratch.folder.path()) == before);

    for _ in 0..2 {
        assert_eq!(scratch.run("import a.gdb").ok(), listed);
    }
    assert!(scratch.run(questions).ok() == expected);
    // An archive can be cut down to one game, and the same values give the same bytes.
    in_place(&scratch, "export kayles into b.gdb").ok();
    scratch.run("export octal(0.77) into c.gdb").ok();
    assert_eq!(fs::read(scratch.path("b.gdb")).unwrap(), fs::read(scratch.path("c.gdb")).unwrap());
    assert_eq!(scratch.run("import b.gdb").ok(), format!("{HEADER}octal(0.77),167,168\n"));
}

#[test]
fn an_import_keeps_the_longer_table_and_gains_a_period() {
    let sender = Scratch::new();
    sender.run("use wythoff; compute max<=400; use kayles; period; export all into a.gdb").ok();
    for own in [9, 370, 450] {
        let scratch = receiver(&sender);
        scratch.run(&format!("use wythoff; compute max<={own}; use kayles; compute heap<={own}; import a.gdb")).ok();
        let now = lengths(&scratch);
        assert_eq!((now[WYTHOFF], now["octal(0.77)"]), (wythoff_values(own.max(400)), own.max(167) + 1));
        assert_eq!(scratch.table("octal(0.77)").manifest().unwrap().period, Some((71, 12)));
        assert!(scratch.run("use wythoff; dist max<=400").ok() == sender.run("use wythoff; dist max<=400").ok());
    }
}

#[test]
fn two_tables_that_disagree_are_refused() {
    let scratch = forged("nim(1)", &[0, 1, 2, 3, 4], None);
    let table = scratch.table("nim(1)");
    let mut appender = Appender::new(&table, &table.manifest().unwrap()).unwrap();
    appender.push(&[0, 1, 0]).unwrap();
    appender.finish(None).unwrap();
    table.release();
    assert_import_refused(&scratch, "differs from this one at 2");
}

#[test]
fn damage_anywhere_in_an_archive_changes_nothing() {
    let sender = Scratch::new();
    sender.run("compute length<=9; use wythoff; compute max<=20; export all into a.gdb").ok();
    let sound = fs::read(sender.path("a.gdb")).unwrap();
    let scratch = receiver(&sender);
    for at in (12..sound.len()).step_by(sound.len() / 12) {
        flip(&scratch.path("a.gdb"), at);
        assert_import_refused(&scratch, "damaged");
        in_place(&scratch, "status").fails_with("damaged");
        scratch.write("a.gdb", &sound[..at]);
        assert_import_refused(&scratch, "cut short");
        scratch.write("a.gdb", &sound);
    }
    scratch.write("a.gdb", [&sound[..8], &[3], &sound[9..]].concat());
    assert_import_refused(&scratch, "newer version");
    scratch.write("a.gdb", "x1,x2\n");
    assert_import_refused(&scratch, "not a grundydb archive");
    in_place(&scratch, "status").fails_with("no archive");
}

#[test]
fn a_wrong_value_under_a_right_checksum_is_refused() {
    let mut values = values_of(WYTHOFF, "compute max<=30");
    values[100] += 1;
    let scratch = forged(WYTHOFF, &values, None);
    assert_import_refused(&scratch, "the rules contradict it at 9 13");
    in_place(&scratch, "use wythoff; get 1 2").fails_with("the rules contradict it");
    // The other table is not held against it.
    assert_eq!(in_place(&scratch, "use grundy; get 3 select value").ok(), "value\n1\n");
}

#[test]
fn a_table_too_long_to_solve_again_is_sampled() {
    // Just past the most values that are solved again.
    let right: Vec<u32> = (0..(1 << 22) + 50_000).map(|heap| heap % 3).collect();
    let with = |change: &dyn Fn(&mut [u32])| {
        let mut values = right.clone();
        change(&mut values[1 << 22..]);
        forged(game("subtraction(1,2)").table_name(), &values, None)
    };
    let ran = with(&|_| ()).run("import a.gdb");
    assert!(ran.status == 0 && ran.err.contains("`verify` checks them all"), "{ran:?}");
    assert_import_refused(&with(&|tail| tail.iter_mut().step_by(2).for_each(|value| *value ^= 1)), "contradict");
    assert_import_refused(&with(&|tail| tail[7] = u32::MAX), "at 4194311");
}

#[test]
fn a_period_is_proved_again_before_it_answers() {
    let values = values_of("octal(0.77)", "compute heap<=300");
    for period in [(71, 24), (70, 12), (0, 4), (71, 200)] {
        let scratch = forged("octal(0.77)", &values, Some(period));
        assert_import_refused(&scratch, "do not prove its period");
        in_place(&scratch, "use kayles; get 10^18").fails_with("do not prove its period");
    }
    // No theorem covers this game, so no period of it is ever proved.
    assert_import_refused(&forged("nim(1)", &[0, 1, 2, 3], Some((0, 1))), "do not prove its period");
    forged("octal(0.77)", &values, Some((71, 12))).run("import a.gdb").ok();
}

#[test]
fn a_name_that_is_no_tables_own_is_refused() {
    for name in ["../../escape", "/tmp/escape", "wythoff", "nosuch", "rules_00000000000000000000000000000000"] {
        assert_import_refused(&forged(name, &[0], None), "is refused");
    }
}

#[test]
fn a_failed_export_leaves_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("a.gdb", "old");
    scratch.run("export welter into a.gdb").fails_with("nothing of welter is stored");
    scratch.run("export all into a.gdb").fails_with("nothing is stored");
    scratch.run("compute length<=9; export welter into a.csv").fails_with("ends in .gdb");
    scratch.run("export welter").fails_with("expected `into`");
    scratch.run("export welter into a.gdb select game").fails_with("no columns");
    scratch.run("explain export welter into a.gdb").ok();
    spoil_block(&scratch.path("db/tables/welter"), 0);
    scratch.run("export welter into a.gdb").fails_with("damaged");
    assert_eq!(fs::read(scratch.path("a.gdb")).unwrap(), b"old");
}
