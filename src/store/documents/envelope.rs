//! What documents can be about, and the bytes of a document's file.

use crate::base::error::Result;
use crate::base::limits::{DOCUMENT, DOCUMENT_KEY};
use crate::store::encoding::{self, newer};

const MAGIC: &[u8; 8] = b"GRUNDOCU";
/// No file is longer.
pub const LONGEST: usize = (DOCUMENT.most + DOCUMENT_KEY.most) as usize + 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Envelope {
    /// Counts the document's changes, so that the later of two copies is known.
    pub edition: u64,
    pub key: String,
    pub body: Vec<u8>,
}

/// The topic's name counts, so that a document from another collection never passes.
fn checksum(topic: Topic, bytes: &[u8]) -> [u8; 4] {
    encoding::checksum(&[topic.name().as_bytes(), bytes]).to_le_bytes()
}

impl Envelope {
    pub fn to_bytes(&self, topic: Topic) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(topic.version().to_le_bytes());
        bytes.extend(self.edition.to_le_bytes());
        bytes.extend((self.key.len() as u32).to_le_bytes());
        bytes.extend(self.key.as_bytes());
        bytes.extend(&self.body);
        bytes.extend(checksum(topic, &bytes));
        bytes
    }

    /// `None` if the bytes are unsound, and an error if they come from a newer version.
    pub fn parse(bytes: &[u8], topic: Topic) -> Result<Option<Self>> {
        let checked = bytes.split_last_chunk().filter(|(rest, stated)| checksum(topic, rest) == **stated);
        let Some((version, rest)) = checked.and_then(|(rest, _)| rest.strip_prefix(MAGIC)?.split_first_chunk()) else {
            return Ok(None);
        };
        let version = u32::from_le_bytes(*version);
        if version > topic.version() {
            return Err(newer(format_args!("a stored {}", topic.noun()), version.into(), topic.version()));
        }
        Ok(Self::parse_fields(rest))
    }

    fn parse_fields(bytes: &[u8]) -> Option<Self> {
        let (edition, rest) = bytes.split_first_chunk()?;
        let (key_length, rest) = rest.split_first_chunk()?;
        let (key, body) = rest.split_at_checked(u32::from_le_bytes(*key_length) as usize)?;
        Some(Self { edition: u64::from_le_bytes(*edition), key: str::from_utf8(key).ok()?.into(), body: body.into() })
    }
}

/// A kind of document. Each has a folder, a lock and a version of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// A user's game, by the name that the user gave it.
    Definitions,
    /// The source of a defined game, by the name of its table.
    Rules,
    /// A proof about a game.
    Proofs,
    /// A game's misère quotient.
    Quotients,
    /// The values of single positions as format 2 kept them. They move to the keyed store when they are first used.
    Values,
    /// Only in an archive: some of a game's stored positions.
    Positions,
}

impl Topic {
    /// Every topic of a database's folder.
    pub const ALL: [Self; 5] = [Self::Definitions, Self::Rules, Self::Proofs, Self::Quotients, Self::Values];

    /// The topics that go into archives.
    pub const ARCHIVED: [Self; 5] = [Self::Definitions, Self::Rules, Self::Proofs, Self::Quotients, Self::Positions];

    /// The name of its folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Definitions => "definitions",
            Self::Rules => "rules",
            Self::Proofs => "proofs",
            Self::Quotients => "quotients",
            Self::Values => "values",
            Self::Positions => "positions",
        }
    }

    /// One document, as a message names it before its key.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Definitions => "definition",
            Self::Rules => "source",
            Self::Proofs => "proof",
            Self::Quotients => "quotient",
            Self::Values => "list of values",
            Self::Positions => "list of positions",
        }
    }

    /// The version of its bodies' layout. A release refuses a later one.
    pub fn version(self) -> u32 {
        1
    }
}
