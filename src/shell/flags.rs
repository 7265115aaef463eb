//! What the command line says about every command.

/// Where the commands come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Arguments,
    Stdin,
    Prompt,
}

/// The flags that bear on every command.
pub struct Flags {
    pub origin: Origin,
    pub verbose: bool,
    /// Whether a script goes on after a command that fails.
    pub keeps_going: bool,
    /// The line to write after each command.
    pub end: Option<String>,
}
