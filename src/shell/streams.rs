//! Standard output and standard input.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::sync::Arc;

use super::console::Console;
use crate::Database;
use crate::base::machine;

/// Buffered stdout, which remembers its first failure and keeps clear of the progress bar.
pub struct Screen {
    out: BufWriter<io::Stdout>,
    console: Option<Arc<Console>>,
    failure: Option<io::ErrorKind>,
}

impl Screen {
    pub fn new(console: Arc<Console>) -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 15, io::stdout()),
            console: io::stdout().is_terminal().then_some(console),
            failure: None,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.console.is_some()
    }

    pub fn failure(&self) -> Option<io::ErrorKind> {
        self.failure
    }

    fn attempt<T>(&mut self, action: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<T>) -> io::Result<T> {
        self.console.iter().for_each(|console| console.clear_progress());
        action(&mut self.out)
            .inspect_err(|cause| self.failure = Some(cause.kind()).filter(|&kind| kind != io::ErrorKind::Interrupted))
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}

/// Lets Ctrl-C end a wait for stdin.
pub struct Stdin {
    pub console: Arc<Console>,
    /// The tables to let go of meanwhile, as the next command may be long in coming.
    pub database: Option<Database>,
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(database) = self.database.as_ref().filter(|_| !machine::has_input(&io::stdin())) {
            database.release();
        }
        self.console.while_idle(|| io::stdin().read(buffer))
    }
}
