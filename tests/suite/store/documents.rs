//! Documents: any key, changes from many threads, and damage.

use std::fs;

use grundydb::ErrorKind;
use grundydb::internals::store::documents::collection::Topic;

use super::helpers::{ANSWERS, FINDINGS, assert_damaged, collection, copy_of, flip, swap};
use crate::common::{Scratch, files_below};

#[test]
fn any_text_is_a_key_and_none_is_a_path() {
    let scratch = Scratch::new();
    let proofs = collection(&scratch, Topic::Proofs);
    assert_eq!(proofs.get::<String>("a").unwrap(), None);
    assert!(!proofs.remove("a").unwrap() && !scratch.path("db").exists());

    let long = "x".repeat(5_000);
    let mut keys = ["", "..", "../../out", "/etc/x", "a", "A", "a b", "ab", "a.copy", "nul", "\0\n", "é", &long];
    for (number, key) in (0u32..).zip(keys) {
        proofs.put(key, &(number, key)).unwrap();
    }
    for (number, key) in (0u32..).zip(keys) {
        assert_eq!(proofs.get(key).unwrap(), Some((number, key.to_owned())));
    }
    keys.sort_unstable();
    assert_eq!(proofs.keys().unwrap(), keys);
    assert_eq!(proofs.keys_of("a").unwrap(), ["a", "a b"]);
    assert_eq!(fs::read_dir(scratch.path("db/documents/proofs")).unwrap().count(), 2 * keys.len());
    assert!(collection(&scratch, Topic::Quotients).keys().unwrap().is_empty());

    assert!(proofs.remove("a").unwrap());
    assert_eq!(proofs.get::<String>("a").unwrap(), None);
    assert_eq!(proofs.put(&"x".repeat(70_000), "").unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(proofs.get::<u8>("A").unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn a_long_document_comes_back_whole() {
    let scratch = Scratch::new();
    let (quotients, numbers) = (collection(&scratch, Topic::Quotients), (0..100_000).collect::<Vec<u32>>());
    quotients.put("long", &numbers).unwrap();
    assert!(quotients.get("long").unwrap() == Some(numbers));
}

#[test]
fn no_update_is_lost_among_threads() {
    let scratch = Scratch::new();
    let values = collection(&scratch, Topic::Values);
    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| {
                for _ in 0..10 {
                    values.update("count", |count: Option<u32>| Ok(Some(count.unwrap_or(0) + 1))).unwrap();
                    assert!(values.get::<u32>("count").unwrap().is_some());
                }
            });
        }
    });
    values.update("count", |_: Option<u32>| Ok(None)).unwrap();
    assert_eq!(values.get("count").unwrap(), Some(40u32));
}

#[test]
fn damage_to_any_byte_of_one_copy_is_reported_and_mended() {
    let scratch = Scratch::new();
    let proofs = collection(&scratch, Topic::Proofs);
    proofs.put("key", "text").unwrap();
    for file in files_below(&scratch.path("db/documents")) {
        let sound = fs::read(&file).unwrap();
        for at in 0..sound.len() {
            flip(&file, at);
            assert_eq!(proofs.get("key").unwrap(), Some("text".to_owned()));
            fs::write(&file, &sound[..at]).unwrap();
            assert_eq!(proofs.get("key").unwrap(), Some("text".to_owned()));
            fs::write(&file, &sound).unwrap();
        }
        flip(&file, sound.len() - 5);
        scratch.run("status").fails_with("the proof `key` is damaged");
        scratch.run("repair").ok();
        assert_eq!(fs::read(&file).unwrap(), sound);
        fs::remove_file(&file).unwrap();
        scratch.run("repair; status").ok();
        assert_eq!(fs::read(&file).unwrap(), sound);
    }
}

#[test]
fn a_proof_and_a_quotient_outlive_damage_to_any_file() {
    let original = Scratch::new();
    original.run(FINDINGS).ok();
    let expected = original.run(ANSWERS).ok();
    let files = files_below(&original.path("db/documents"));
    for topic in ["proofs", "quotients"] {
        assert!(files.iter().any(|file| file.parent().unwrap().ends_with(topic)), "{topic}");
    }
    for file in files {
        let scratch = copy_of(&original);
        let name = file.strip_prefix(original.path("")).unwrap().to_str().unwrap();
        flip(&scratch.path(name), fs::read(&file).unwrap().len() / 2);
        assert_eq!(scratch.run(ANSWERS).ok(), expected, "{name}");
        scratch.run("status").fails_with("damaged");
        scratch.run("repair; status").ok();
        assert_eq!(fs::read(scratch.path(name)).unwrap(), fs::read(&file).unwrap(), "{name}");
    }
}

#[test]
fn a_document_with_no_sound_copy_is_an_error_and_its_files_are_kept() {
    let scratch = Scratch::new();
    let proofs = collection(&scratch, Topic::Proofs);
    proofs.put("key", "hard work").unwrap();
    files_below(&scratch.path("db/documents")).iter().for_each(|file| flip(file, 0));
    assert_eq!(proofs.get::<String>("key").unwrap_err().kind(), ErrorKind::Damaged);
    assert_damaged(&scratch, "has no sound copy");
    scratch.run("repair").fails_with("a proof is lost");
    let kept = files_below(&scratch.path("db/lost"));
    assert!(kept.len() == 2 && memchr::memmem::find(&fs::read(&kept[0]).unwrap(), b"hard work").is_some());
    assert_eq!(proofs.get::<String>("key").unwrap(), None);
    scratch.run("status").ok();
}

#[test]
fn older_or_swapped_files_bring_no_old_or_foreign_document() {
    let scratch = Scratch::new();
    let proofs = collection(&scratch, Topic::Proofs);
    proofs.put("a", "old").unwrap();
    proofs.put("b", "other").unwrap();
    let files = files_below(&scratch.path("db/documents"));
    let old = fs::read(&files[0]).unwrap();
    proofs.put("a", "new").unwrap();
    for file in &files[..2] {
        fs::write(file, &old).unwrap();
        assert_eq!(proofs.get("a").unwrap(), Some("new".to_owned()));
        scratch.run("repair").ok();
    }

    swap(&files[0], &files[2]);
    swap(&files[1], &files[3]);
    assert_eq!(proofs.get::<String>("a").unwrap_err().kind(), ErrorKind::Damaged);
    // Without its marker, a folder of documents alone is still known for a database.
    fs::remove_file(scratch.path("db/grundydb.format")).unwrap();
    scratch.run("repair; status").ok();
    assert_eq!(["a", "b"].map(|key| proofs.get::<String>(key).unwrap().unwrap()), ["new", "other"]);
}
