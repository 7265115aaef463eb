//! Records: the pieces of a packed block as they are stored, each of which can vouch for itself.

use serde::{Deserialize, Serialize};

use super::codec::Packed;
use super::encoding::{self, decode, encode};

/// Starts every record, so that `repair` can find records in a file that sled cannot open.
const MAGIC: &[u8; 4] = b"GDBR";
/// sled keeps up to 16 values in a page, and puts a page above about 128 KiB in a file that it never syncs.
const PIECE: usize = 7_000;
/// The bytes of a record before its piece.
const OVERHEAD: usize = 30;
/// No record is longer.
pub const LONGEST: usize = OVERHEAD + PIECE;

/// A record's block, that block's number of values, and the piece.
pub type PieceId = (u64, usize, u16);

/// What a record says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The block's place in its table.
    pub block: u64,
    /// The number of values in the block.
    pub count: u32,
    /// The checksum of the whole packed block, which ties its pieces together.
    pub digest: u32,
    /// This piece, counted from 0.
    pub piece: u16,
    /// The number of pieces.
    pub pieces: u16,
    length: u16,
}

impl Header {
    /// Which record this is.
    pub fn id(&self) -> PieceId {
        (self.block, self.count as usize, self.piece)
    }
}

/// The bytes of a block's records.
pub fn stored_size(packed: &Packed) -> usize {
    packed.bytes.len() + OVERHEAD * packed.bytes.len().div_ceil(PIECE)
}

/// The key of a piece. A last block that grows gets new keys, so the old one stays whole meanwhile.
pub fn key(block: u64, count: usize, piece: u16) -> Vec<u8> {
    [&block.to_be_bytes()[..], &(count as u32).to_be_bytes(), &piece.to_be_bytes()].concat()
}

/// The table's name counts, so that a record from another table never passes.
fn checksum(table: &str, body: &[u8]) -> [u8; 4] {
    encoding::checksum(&[table.as_bytes(), body]).to_le_bytes()
}

/// The keys and records of a block.
pub fn split<'a>(table: &'a str, packed: &'a Packed) -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> + 'a {
    let (digest, pieces) = (crc32fast::hash(&packed.bytes), packed.bytes.len().div_ceil(PIECE) as u16);
    packed.bytes.chunks(PIECE).zip(0..).map(move |(payload, piece)| {
        let header = Header {
            block: packed.index,
            count: packed.count as u32,
            digest,
            piece,
            pieces,
            length: payload.len() as u16,
        };
        let body = [&encode(&header), payload].concat();
        (key(packed.index, packed.count, piece), [MAGIC, &checksum(table, &body), &body[..]].concat())
    })
}

/// The header and payload of the record at the start of `bytes`, if it is sound.
pub fn parse<'a>(table: &str, bytes: &'a [u8]) -> Option<(Header, &'a [u8])> {
    let (stated, body) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    let (header, rest): (Header, _) = decode(body)?;
    let payload = rest.get(..header.length.into())?;
    (checksum(table, &body[..body.len() - rest.len() + payload.len()]) == *stated).then_some((header, payload))
}

/// The offset and header of each sound record of `table` anywhere in `bytes`.
pub fn find_all<'a>(table: &'a str, bytes: &'a [u8]) -> impl Iterator<Item = (usize, Header)> + 'a {
    memchr::memmem::find_iter(bytes, MAGIC).filter_map(move |at| Some((at, parse(table, &bytes[at..])?.0)))
}

/// Puts a block together from the records that `fetch` gives for its pieces; `None` if any is unsound.
pub fn join<R: AsRef<[u8]>, E>(
    table: &str,
    index: u64,
    count: usize,
    mut fetch: impl FnMut(u16) -> Result<Option<R>, E>,
) -> Result<Option<Packed>, E> {
    let mut bytes = Vec::new();
    for piece in 0..u16::MAX {
        let record = fetch(piece)?;
        let in_place = |(header, _): &(Header, _)| header.id() == (index, count, piece);
        let Some((header, payload)) = record.as_ref().and_then(|record| parse(table, record.as_ref())).filter(in_place)
        else {
            break;
        };
        bytes.extend_from_slice(payload);
        if piece + 1 == header.pieces {
            return Ok((crc32fast::hash(&bytes) == header.digest).then_some(Packed { index, count, bytes }));
        }
    }
    Ok(None)
}
