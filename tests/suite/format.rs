//! A database stored by a release opens, whole, in every later one.

use std::fs;

use grundydb::Source;

use crate::common::{Scratch, copy_folder, game, project_file};

/// A table from each space and each statistic, with the filter that it was computed to.
const FORMAT_1: [(&str, &str); 11] = [
    ("welter", "length<=17"),
    ("misere(welter)", "length<=9"),
    ("wythoff", "max<=140"),
    ("remoteness(nim(3))", "max<=7"),
    ("circular(4,2)", "max<=5"),
    ("amalgamation(3)", "total<=20"),
    ("lattice([[1,0],[0,1],[2,-1]],[[0,0]])", "weight<=20"),
    ("zeckendorf", "total<=18"),
    ("zeckendorf(reversed)", "total<=18"),
    ("grundy", "heap<=300"),
    ("kayles", "heap<=167"),
];

#[test]
fn the_fixture_of_format_1_gives_every_value_without_recomputing_any() {
    let (old, fresh) = (Scratch::new(), Scratch::new());
    copy_folder(&project_file("tests/fixtures/format-1"), &old.path("db"));
    let status = old.rows("welter", "status select game,complete_to,values");
    assert_eq!(status.len(), FORMAT_1.len());
    for (name, filter) in FORMAT_1 {
        let listing = format!("range {filter}");
        assert!(old.rows(name, &listing) == fresh.rows(name, &listing), "{name}");
        assert!(old.row(name, &format!("compute {filter}")).starts_with("0,"), "{name}");
        assert!(old.row(name, "verify").ends_with(",0"), "{name}");
    }
    let far = old.database.query(&game("kayles"), "get 10^18").unwrap();
    assert_eq!(far.sources(), [Source::ProvedPeriod]);
    assert_eq!(old.rows("welter", "status select game,complete_to,values"), status);
    // It can grow, too.
    assert_eq!(old.rows("wythoff", "dist max<=400"), fresh.rows("wythoff", "dist max<=400"));
}

/// Reads a table with nothing but docs/format.md, sled, zstd and CRC-32.
#[test]
fn the_bytes_are_as_documented() {
    let scratch = Scratch::new();
    scratch.run("use nim(1); compute max<=4").ok();
    assert_eq!(fs::read(scratch.path("db/grundydb.format")).unwrap(), b"grundydb format 1\n");

    let body =
        [&b"GRUNDYDB"[..], &1u32.to_le_bytes(), &6u64.to_le_bytes(), b"nim(1)", &5u64.to_le_bytes(), &[0]].concat();
    let manifest = [&body[..], &crc32fast::hash(&body).to_le_bytes()].concat();
    assert_eq!(fs::read(scratch.path("db/tables/nim(1)/manifest")).unwrap(), manifest);

    let tree = sled::open(scratch.path("db/tables/nim(1)/tree")).unwrap();
    let record = tree.get([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0]).unwrap().unwrap();
    let packed = &record[30..];
    let (digest, length) = (crc32fast::hash(packed).to_le_bytes(), (packed.len() as u16).to_le_bytes());
    let header = [&0u64.to_le_bytes()[..], &5u32.to_le_bytes(), &digest, &[0, 0, 1, 0], &length].concat();
    let checksum = crc32fast::hash(&[b"nim(1)", &header[..], packed].concat()).to_le_bytes();
    assert_eq!(record[..30], [b"GDBR", &checksum, &header[..]].concat());
    assert_eq!(packed[..2], [0, 3]);
    assert_eq!(
        zstd::bulk::decompress(&packed[2..], 24).unwrap(),
        [0b01010u64, 0b01100, 0b10000].map(u64::to_le_bytes).concat()
    );
}
