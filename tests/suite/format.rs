//! A database stored by a release opens, whole, in every later one.

use std::fs;

use grundydb::Source;
use grundydb::internals::store::documents::collection::Topic;
use sha2::{Digest, Sha256};

use crate::common::{Scratch, copy_folder, game, project_file};
use crate::store::helpers::collection;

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

#[test]
fn the_fixtures_of_format_2_and_of_archives_give_every_value_without_recomputing_any() {
    // Small tables under each filter, a tree that has grown since format 1, a period and a defined game.
    let tables = [
        ("welter", "length<=17", "find 9"),
        ("outcome(wythoff)", "max<=370", "find 0"),
        ("grundy", "heap<=400", "range"),
        ("kayles", "heap<=167", "range"),
        ("third", "n<=50", "range"),
    ];
    let (folder, archive, fresh) = (Scratch::new(), Scratch::new(), Scratch::new());
    copy_folder(&project_file("tests/fixtures/format-2"), &folder.path("db"));
    fs::copy(project_file("tests/fixtures/archive-1.gdb"), archive.path("db")).unwrap();
    fresh.run("define third on n { n-1; n/3 if n>0 }").ok();
    for (name, filter, command) in tables {
        let listing = format!("use {name}; {command} {filter}");
        let expected = format!("computed\n0\n{}", fresh.run(&listing).ok());
        for old in [&folder, &archive] {
            assert!(
                old.run(&format!("use {name}; compute {filter} select computed; {listing}")).ok() == expected,
                "{name}"
            );
        }
    }
    assert_eq!(folder.table("octal(0.77)").manifest().unwrap().period, Some((71, 12)));
    folder.run("repair").ok();
}

#[test]
fn the_fixtures_of_format_3_and_of_archive_version_2_answer_with_no_budget() {
    let queries = "use node_kayles; get petersen(9,2); use chomp; get [9,9,9,9]; \
                   use remoteness(loopy(tribulations)); range heap<=40; use mark; get 10^15";
    let (folder, archive, fresh) = (Scratch::new(), Scratch::new(), Scratch::new());
    copy_folder(&project_file("tests/fixtures/format-3"), &folder.path("db"));
    fs::copy(project_file("tests/fixtures/archive-2.gdb"), archive.path("db")).unwrap();
    fresh.run("use mark; formula value").ok();
    let expected = fresh.run(queries).ok();
    for old in [&folder, &archive] {
        assert_eq!(old.run_shell(&format!("grundydb --budget 0 --format csv '{queries}'")).ok(), expected);
    }
    folder.run("repair").ok();
}

#[test]
fn reading_format_1_leaves_it_format_1_and_a_write_marks_it() {
    let old = Scratch::new();
    copy_folder(&project_file("tests/fixtures/format-1"), &old.path("db"));
    let marker = || fs::read_to_string(old.path("db/grundydb.format")).unwrap();
    old.run("get 0101; use kayles; period").ok();
    assert_eq!(marker(), "grundydb format 1\n");
    old.run("compute length<=18").ok();
    assert_eq!(marker(), "grundydb format 3\n3\n");
}

fn with_checksum(body: &[u8]) -> Vec<u8> {
    [body, &crc32fast::hash(body).to_le_bytes()].concat()
}

fn manifest(name: &str, values: u64) -> Vec<u8> {
    let length = (name.len() as u64).to_le_bytes();
    with_checksum(
        &[&b"GRUNDYDB"[..], &3u32.to_le_bytes(), &length, name.as_bytes(), &values.to_le_bytes(), &[0]].concat(),
    )
}

/// Reads a small table with nothing but docs/format.md, zstd and CRC-32.
#[test]
fn the_bytes_of_a_small_table_are_as_documented() {
    let scratch = Scratch::new();
    scratch.run("use nim(1); compute max<=4").ok();
    assert_eq!(fs::read(scratch.path("db/grundydb.format")).unwrap(), b"grundydb format 3\n3\n");
    let manifest = manifest("nim(1)", 5);
    assert_eq!(fs::read(scratch.path("db/tables/nim(1)/manifest")).unwrap(), manifest);

    let file = fs::read(scratch.path("db/tables/nim(1)/blocks")).unwrap();
    let head = [&(manifest.len() as u32).to_le_bytes()[..], &manifest].concat();
    let record = file.strip_prefix(&head[..]).unwrap();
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

#[test]
fn the_bytes_of_a_tree_are_as_documented() {
    let scratch = Scratch::new();
    scratch.run("use wythoff; compute max<=1400").ok();
    let table = scratch.path("db/tables/nimab(1,1)");
    for file in ["manifest", "manifest.copy"] {
        assert_eq!(fs::read(table.join(file)).unwrap(), manifest("nimab(1,1)", 1401 * 1402 / 2));
    }
    assert!(!table.join("blocks").exists());
    let tree = sled::open(table.join("tree")).unwrap();
    let key = [&3u64.to_be_bytes()[..], &65_536u32.to_be_bytes(), &1u16.to_be_bytes()].concat();
    let record = tree.get(key).unwrap().unwrap();
    assert_eq!(record[8..20], [&3u64.to_le_bytes()[..], &65_536u32.to_le_bytes()].concat());
    assert_eq!((&record[..4], &record[24..26], record.len()), (&b"GDBR"[..], &[1, 0][..], 7_030));
}

#[test]
fn the_bytes_of_a_document_are_as_documented() {
    let scratch = Scratch::new();
    collection(&scratch, Topic::Definitions).put("A/b", "text").unwrap();
    let hash: String = Sha256::digest("A/b")[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    let (version, edition, body) = (1u32.to_le_bytes(), 1u64.to_le_bytes(), 4u64.to_le_bytes());
    let bytes = [&b"GRUNDOCU"[..], &version, &edition, &3u32.to_le_bytes(), b"A/b", &body, b"text"].concat();
    let expected = &with_checksum(&[b"definitions", &bytes[..]].concat())["definitions".len()..];
    for file in [format!("a_b~{hash}"), format!("a_b~{hash}.copy")] {
        assert_eq!(fs::read(scratch.path("db/documents/definitions").join(file)).unwrap(), expected);
    }
}
