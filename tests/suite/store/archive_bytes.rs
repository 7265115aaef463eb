//! The archive reader, given anything at all.

#[path = "../../fuzz/archives.rs"]
mod checks;

use std::io::Cursor;
use std::path::Path;

use grundydb::internals::block::{BLOCK_LEN, Block};
use grundydb::internals::codec::Packed;
use grundydb::internals::manifest::Manifest;
use grundydb::internals::store::archive::reader::Archive;
use grundydb::internals::store::archive::writer::ArchiveWriter;
use grundydb::internals::store::documents::collection::Topic;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::rounds;

fn block(index: u64, count: usize) -> Packed {
    Packed::new(
        index,
        Block::from_values(&(0..count as u32).map(|place| (place + index as u32) % 4).collect::<Vec<_>>()),
    )
}

fn archive_of(tables: &[(&str, u64)], documents: &[(Topic, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = ArchiveWriter::new(&mut bytes).unwrap();
    for &(name, values) in tables {
        let manifest = Manifest { name: name.into(), values, period: None };
        writer.table(&manifest, |index| Ok(block(index, manifest.count(index)))).unwrap();
    }
    for &(topic, key) in documents {
        writer.document(topic, key, b"body").unwrap();
    }
    writer.finish().unwrap();
    bytes
}

fn sample() -> Vec<u8> {
    archive_of(
        &[("long", 2 * BLOCK_LEN as u64 + 5), ("../short", 9)],
        &[(Topic::Proofs, "long a"), (Topic::Rules, "b")],
    )
}

#[test]
fn what_is_written_is_read_back() {
    let archive = Archive::from_source(Path::new("sample"), Box::new(Cursor::new(sample()))).unwrap();
    assert_eq!(archive.manifests().map(|manifest| manifest.values).collect::<Vec<_>>(), [9, 131_077]);
    assert_eq!(archive.block("long", 1).unwrap(), block(1, BLOCK_LEN));
    assert_eq!(archive.block("long", 2).unwrap(), block(2, 5));
    assert!(archive.block("long", 3).is_err() && archive.block("other", 0).is_err());
    assert_eq!(archive.keys(Topic::Proofs), ["long a"]);
    assert_eq!(archive.body(Topic::Rules, "b").unwrap().unwrap(), b"body");
    assert_eq!(archive.body(Topic::Proofs, "b").unwrap(), None);
}

/// Builds an archive with nothing but docs/format.md and CRC-32.
#[test]
fn the_bytes_are_as_documented() {
    let text = |text: &str| [&(text.len() as u64).to_le_bytes()[..], text.as_bytes()].concat();
    let checksum = |parts: &[&[u8]]| crc32fast::hash(&parts.concat()).to_le_bytes();
    let (head, packed) = ([&b"GRUNDARC"[..], &2u32.to_le_bytes()].concat(), block(0, 9).bytes);
    let (length, one) = ((packed.len() as u64).to_le_bytes(), 1u64.to_le_bytes());
    let index = [&length[..], &checksum(&[b"t", &0u64.to_le_bytes(), &packed])].concat();
    let table = [&text("t")[..], &9u64.to_le_bytes(), &[0], &length].concat();
    let document = [&text("rules")[..], &1u32.to_le_bytes(), &text("k"), &4u64.to_le_bytes(), &checksum(&[b"body"])];
    let contents = [&one[..], &table, &one, &document.concat()].concat();
    let size = (contents.len() as u32).to_le_bytes();
    let expected = [&head[..], &packed, &index, b"body", &contents, &size, &checksum(&[&head, &contents, &size])];
    assert_eq!(archive_of(&[("t", 9)], &[(Topic::Rules, "k")]), expected.concat());
}

#[test]
fn a_change_to_any_byte_and_a_cut_anywhere_are_refused() {
    let sound = sample();
    assert!(checks::is_read(&sound));
    for at in 0..sound.len() {
        let mut changed = sound.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(!checks::is_read(&changed), "byte {at}");
        assert!(!checks::is_read(&sound[..at]), "cut at {at}");
        assert!(!checks::is_read(&[&sound[..at], &[0], &sound[at..]].concat()), "a byte put in at {at}");
    }
}

#[test]
fn contents_that_no_database_could_have_are_refused() {
    let long = "x".repeat(70_000);
    for tables in
        [&[("twice", 1), ("twice", 2)][..], &[("empty", 0)], &[("\u{1b}[2J", 1)], &[("a b", 1)], &[(&long, 1)]]
    {
        assert!(!checks::is_read(&archive_of(tables, &[])), "{:.20}", tables[0].0);
    }
    for documents in
        [&[(Topic::Rules, "a"); 2][..], &[(Topic::Values, "a")], &[(Topic::Rules, "\n")], &[(Topic::Rules, &long)]]
    {
        assert!(!checks::is_read(&archive_of(&[], documents)), "{:?}", documents[0].0);
    }
}

#[test]
fn wild_lengths_under_a_right_checksum_bring_no_panic() {
    let (sound, mut random) = (sample(), ChaCha8Rng::seed_from_u64(16));
    assert_eq!(checks::resealed(&sound).unwrap(), sound);
    let wild = [0, 1, 12, 1 << 16, 1 << 28, u32::MAX.into(), 1 << 40, 1 << 63, u64::MAX - 11, u64::MAX];
    for _ in 0..rounds(5_000) {
        let mut bytes = sound.clone();
        for _ in 0..random.random_range(1..=3) {
            let at = random.random_range(0..bytes.len() - 8);
            match random.random_range(0..3) {
                0 => bytes[at] = random.random(),
                _ => bytes[at..at + 8].copy_from_slice(&wild.choose(&mut random).unwrap().to_le_bytes()),
            }
        }
        checks::archive(&bytes);
    }
}
