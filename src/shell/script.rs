//! Commands from stdin, one a line.

use std::io::{self, BufRead, BufReader, Read};

use super::interpreter::Interpreter;
use crate::base::error::{Error, Result};
use crate::base::limits;

pub fn run(interpreter: &mut Interpreter) -> Result<()> {
    let console = interpreter.console.clone();
    let mut input = BufReader::with_capacity(1 << 16, io::stdin());
    let mut line = Vec::new();
    for number in 1.. {
        // The next line may be long in coming, and whoever sends it may be waiting for the last answer.
        if !input.buffer().contains(&b'\n') && interpreter.flush().is_break() {
            break;
        }
        if !input.buffer().contains(&b'\n') && !is_ready(input.get_ref()) {
            interpreter.database.release();
        }
        line.clear();
        let mut read = |limit: u64| console.while_idle(|| input.by_ref().take(limit).read_until(b'\n', &mut line));
        let read = read(limits::LINE.most + 1).map_err(|cause| Error::io("read the commands", &cause))?;
        if read == 0 || interpreter.run_bytes(line.strip_suffix(b"\n").unwrap_or(&line), Some(number)).is_break() {
            break;
        }
        if read as u64 > limits::LINE.most && !line.ends_with(b"\n") {
            console.while_idle(|| input.skip_until(b'\n')).map_err(|cause| Error::io("read the commands", &cause))?;
        }
    }
    Ok(())
}

/// Whether a read would return at once.
fn is_ready(input: &io::Stdin) -> bool {
    rustix::io::ioctl_fionread(input).is_ok_and(|waiting| waiting > 0)
}
