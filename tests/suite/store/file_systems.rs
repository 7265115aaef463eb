//! The store on mocks of file systems that lock or sync in other ways than Linux's own.

use super::faulty_disk::{Fault, has_struck, program};
use super::helpers::{ANSWERS, FINDINGS, TREE_MAX, WYTHOFF};
use crate::common::{Ran, Scratch};

/// Runs every kind of write and read, and compares all that is printed and stored with a local disk's.
fn behaves_as_a_local_disk(system: Fault) {
    let growth: String = (1..=4).map(|step| format!("compute max<={}; ", TREE_MAX + step)).collect();
    let scripts = [
        format!("use wythoff; compute max<=9; {growth} dist max<=30"),
        "use wythoff; get 1400 1401; use kayles; compute heap<=90".into(),
        format!("define g on n {{ n-1 }}; {FINDINGS}; export kayles into a.gdb"),
        format!("drop kayles; import a.gdb; repair; status select game, values; {ANSWERS}"),
    ];
    let (local, mocked) = (Scratch::new(), Scratch::new());
    for script in scripts {
        let ran = Ran::from(program(&mocked, &script, system).output().unwrap());
        assert_eq!(ran.ok(), local.run(&script).ok(), "{script}");
    }
    assert!(has_struck(&mocked), "the mock is not in use");
    assert!(mocked.path("db/tables").join(WYTHOFF).join("tree").exists());
    assert!(mocked.stored_bytes(WYTHOFF) == local.stored_bytes(WYTHOFF));
}

#[test]
fn locks_that_bar_reading() {
    behaves_as_a_local_disk(Fault::MandatoryLocks);
}

#[test]
fn locks_that_need_a_file_open_for_writing() {
    behaves_as_a_local_disk(Fault::Nfs);
}

#[test]
fn folders_that_cannot_be_synced() {
    behaves_as_a_local_disk(Fault::NoFolderSync);
}
