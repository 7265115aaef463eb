//! A table's worker thread, when sled loops, the disk stalls or a file goes.

use std::fs;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use grundydb::ErrorKind;
use grundydb::internals::control::Control;
use grundydb::internals::folder::Folder;
use grundydb::internals::worker::{Pending, READ_GRACE, Worker, submit};
use grundydb::internals::{Lock, Place, Tree};

use crate::common::Impatient;

const ALLOWANCE: Duration = Duration::from_millis(30);

/// A table's place with an empty tree, and a worker whose task makes `call` under the lock and then writes.
fn start(root: &std::path::Path, call: impl FnOnce() + Send + 'static) -> (Place, Worker, Pending<()>) {
    let place = Place::of(&Folder::new(root).unwrap(), "welter");
    let lock = Arc::new(Lock::acquire(&place.folder, "welter", || Ok(())).unwrap());
    fs::create_dir_all(place.path.join("tree")).unwrap();
    let (mut worker, path) = (None, place.path.clone());
    let pending = submit(&mut worker, &place, move |table| {
        table.watchdog.begin_turn(lock);
        table.watchdog.call(&path, ALLOWANCE, call);
        fs::write(path.join("written"), "").unwrap();
        Ok(())
    });
    (place, worker.unwrap(), pending.unwrap())
}

fn is_free(place: &Place) -> bool {
    Lock::acquire(&place.folder, "welter", || Control::new(Arc::new(Impatient(0.into()))).check()).is_ok()
}

#[test]
fn a_loop_is_damage_and_never_writes_once_its_lock_is_gone() {
    let (root, (stop, stopped)) = (tempfile::tempdir().unwrap(), mpsc::channel());
    let (place, worker, pending) = start(root.path(), move || while stopped.try_recv().is_err() {});
    assert_eq!(pending.wait(READ_GRACE, &Control::default()).unwrap_err().kind(), ErrorKind::Damaged);
    assert!(worker.is_lost() && is_free(&place));
    assert!(place.path.join("spare-1").exists() && !place.path.join("tree").exists());
    stop.send(()).unwrap();
    std::thread::sleep(10 * ALLOWANCE);
    assert!(!place.path.join("written").exists());
}

#[test]
fn a_wait_is_not_damage_and_keeps_the_lock_after_the_caller_has_left() {
    let (root, (stop, stopped)) = (tempfile::tempdir().unwrap(), mpsc::channel());
    let (place, worker, pending) = start(root.path(), move || stopped.recv().unwrap());
    let left = pending.wait(10 * ALLOWANCE, &Control::new(Arc::new(Impatient(0.into()))));
    assert_eq!(left.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(!worker.is_lost() && !is_free(&place));
    stop.send(()).unwrap();
    worker.release().wait(READ_GRACE, &Control::default()).unwrap();
    assert!(place.path.join("written").exists() && is_free(&place));
}

#[test]
fn a_log_that_is_removed_while_open_is_damage() {
    let folder = tempfile::tempdir().unwrap();
    let tree = Tree::open(folder.path(), "welter", true, &Arc::default()).unwrap();
    fs::remove_file(folder.path().join("tree/db")).unwrap();
    assert_eq!(tree.close().unwrap_err().kind(), ErrorKind::Damaged);
}
