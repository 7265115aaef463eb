//! Running the real program on the disk of faulty_disk.c.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use crate::common::{Scratch, project_file};

/// The exit status of a process that [`Fault::Kill`] has stopped.
pub const KILLED: i32 = 98;

/// The calls that are counted, as the bits of the C file's `kind`.
#[derive(Clone, Copy, Debug)]
pub enum Calls {
    Changes = 2,
    Syncs = 4,
    All = 7,
}

/// What goes wrong. Calls are counted from 1.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// This call fails with EIO.
    Error(Calls, u64),
    /// The process ends just before this call.
    Kill(Calls, u64),
    /// This call waits for [`resume`].
    Stall(Calls, u64),
    /// Calls are delayed at random, from this seed.
    Jitter(u64),
    /// A locked file cannot be read through another handle, as under Windows and SMB.
    MandatoryLocks,
    /// An exclusive lock needs a file that is open for writing, and a shared one a file open for reading.
    Nfs,
    /// Syncing a folder gives EINVAL, as on VirtualBox's shares and older CIFS.
    NoFolderSync,
}

fn library() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("faulty_disk.so");
        let draft = library.with_extension(std::process::id().to_string());
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", "-o"]).arg(&draft).arg(project_file("tests/suite/store/faulty_disk.c"));
        assert!(compiler.args(["-ldl", "-lpthread"]).status().unwrap().success());
        std::fs::rename(draft, &library).unwrap();
        library
    })
}

/// The program, with a fault under the scratch database.
pub fn program(scratch: &Scratch, commands: &str, fault: Fault) -> Command {
    let (name, calls, number) = match fault {
        Fault::Error(calls, number) => ("error", calls, number),
        Fault::Kill(calls, number) => ("kill", calls, number),
        Fault::Stall(calls, number) => ("stall", calls, number),
        Fault::Jitter(seed) => ("jitter", Calls::All, seed),
        Fault::MandatoryLocks => ("mandatory-locks", Calls::All, 0),
        Fault::Nfs => ("nfs", Calls::All, 0),
        Fault::NoFolderSync => ("no-folder-sync", Calls::All, 0),
    };
    let mut command = scratch.program(commands);
    command.env("LD_PRELOAD", library()).env("DISK_ROOT", scratch.path("db")).env("DISK_SIGN", scratch.path("struck"));
    command.env("DISK_FAULT", name).env("DISK_KINDS", (calls as u8).to_string()).env("DISK_NUMBER", number.to_string());
    command
}

/// Whether the program got as far as the faulty call.
pub fn has_struck(scratch: &Scratch) -> bool {
    scratch.path("struck").exists()
}

pub fn await_stall(scratch: &Scratch) {
    for _ in 0..60_000 {
        if has_struck(scratch) {
            return;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("the program never made that call");
}

pub fn resume(scratch: &Scratch) {
    std::fs::remove_file(scratch.path("struck")).unwrap();
}
