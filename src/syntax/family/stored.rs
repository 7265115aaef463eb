//! The commands that look after what is stored.

use crate::base::error::Result;
use crate::syntax::ast::Name;
use crate::syntax::commands::{Usage, usage};
use crate::syntax::parser::Parser;
use crate::syntax::term::Term;

/// The commands of this family.
#[rustfmt::skip]
pub const COMMANDS: &[Usage] = &[
    usage("status", "how far each table reaches", "status"),
    usage("repair", "rebuild what is damaged in every table", "repair"),
    usage("drop GAME [with proofs]", "delete a game's table, and if asked its proofs, quotient and kept values", "compute length<=8; drop welter"),
    usage("export GAME into FILE.gdb", "write a game's table to an archive; `all` takes every table", "get 0101; export welter into welter.gdb"),
    usage("import FILE.gdb", "check an archive, and merge it in", "get 0101; export all into all.gdb; import all.gdb"),
];

/// One of them.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum StoreCommand<'a> {
    Status,
    Repair,
    Drop {
        game: Term<'a>,
        with_proofs: bool,
    },
    /// With no game, everything.
    Export {
        game: Option<Term<'a>>,
        file: Name<'a>,
    },
    Import(Name<'a>),
}

impl StoreCommand<'_> {
    /// Whether it reads or writes a file outside the database.
    pub fn needs_a_session(&self) -> bool {
        matches!(self, Self::Export { .. } | Self::Import(_))
    }
}

/// The rest of the command `name`, which is in lower case, if it is of this family.
pub(in crate::syntax) fn parse<'a>(parser: &mut Parser<'a, '_>, name: &str) -> Result<Option<StoreCommand<'a>>> {
    Ok(Some(match name {
        "status" => StoreCommand::Status,
        "repair" => StoreCommand::Repair,
        "drop" => {
            let game = parser.term()?;
            let with_proofs = parser.eat("with").then(|| parser.expect("proofs")).transpose()?.is_some();
            StoreCommand::Drop { game, with_proofs }
        }
        "export" => {
            if parser.is_at("into") {
                return Err(parser.expected("a game, or `all`"));
            }
            let game = if parser.eat("all") { None } else { Some(parser.term()?) };
            parser.expect("into")?;
            StoreCommand::Export { game, file: parser.path()? }
        }
        "import" => StoreCommand::Import(parser.path()?),
        _ => return Ok(None),
    }))
}
