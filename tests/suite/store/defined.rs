//! Users' own games in archives, and after damage.

use std::fs;

use grundydb::internals::store::archive::writer::ArchiveWriter;
use grundydb::internals::store::documents::collection::Topic;

use super::archives::{assert_import_refused, in_place, receiver};
use super::helpers::{collection, copy_of, flip};
use crate::common::{Scratch, files_below};

const THIRD: &str = "define third on n { n-1; n/3 if n>0 }";
const OTHER_THIRD: &str = "define third on n { n-2 }";

fn with_third() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("{THIRD}; use third; compute n<=40")).ok();
    scratch
}

#[test]
fn a_game_travels_with_its_definition_and_no_other() {
    let sender = with_third();
    sender.run("define reach(k) on n { n-j for j in 1..k }; define private on n { n-5 }").ok();
    for game in ["third", "misere(reach(3))"] {
        let question = format!("use {game}; range n<=40");
        let expected = sender.run(&question).ok();
        sender.run(&format!("export {game} into a.gdb")).ok();
        let scratch = receiver(&sender);
        assert_eq!(in_place(&scratch, &question).ok(), expected);
        assert_eq!(scratch.run("import a.gdb select game").ok(), format!("game\n{game}\n"));
        assert_eq!(scratch.run(&question).ok(), expected);
        assert_eq!(collection(&scratch, Topic::Definitions).keys().unwrap().len(), 1);
    }
}

#[test]
fn a_definition_that_clashes_comes_in_under_a_new_name() {
    let sender = with_third();
    sender.run("define chomp on n { n-4 }; export all into a.gdb").ok();
    let scratch = receiver(&sender);
    let own = scratch.run(&format!("{OTHER_THIRD}; use third; range n<=9")).ok();
    for _ in 0..2 {
        let ran = scratch.run("import a.gdb");
        assert!(ran.err.contains("`third_2`") && ran.err.contains("`chomp_2`"), "{ran:?}");
        assert_eq!(ran.ok(), "game,complete_to,values\nthird_2,40,41\n");
    }
    assert_eq!(collection(&scratch, Topic::Definitions).keys().unwrap(), ["chomp_2", "third", "third_2"]);
    assert_eq!(scratch.run("use third; range n<=9").ok(), own);
    assert_eq!(scratch.run("use third_2; range n<=40").ok(), sender.run("use third; range n<=40").ok());

    // The same rules in other words are no clash.
    let scratch = receiver(&sender);
    let ran = scratch.run("define third on m {m - 1; m/3 if m>0}; import a.gdb");
    assert_eq!(ran.ok(), "game,complete_to,values\nthird,40,41\n");
}

/// A scratch folder whose `a.gdb` holds one document, under a right checksum.
fn with_forged_document(topic: Topic, key: &str, body: &[u8]) -> Scratch {
    let mut bytes = Vec::new();
    let mut writer = ArchiveWriter::new(&mut bytes).unwrap();
    writer.document(topic, key, body).unwrap();
    writer.finish().unwrap();
    let scratch = Scratch::new();
    scratch.write("a.gdb", bytes);
    scratch
}

#[test]
fn a_document_under_a_key_that_is_not_its_own_is_refused() {
    let sender = with_third();
    for (topic, key) in [(Topic::Rules, "rules_0123456789abcdef0123456789abcdef"), (Topic::Definitions, "../other")] {
        let collection = collection(&sender, topic);
        let body = collection.body(&collection.keys().unwrap()[0]).unwrap().unwrap();
        assert_import_refused(&with_forged_document(topic, key, &body), "is refused");
    }
    for topic in Topic::ARCHIVED {
        for key in ["third", "octal(0.77)"] {
            assert_import_refused(&with_forged_document(topic, key, &[0xff; 40]), "is refused");
        }
    }
}

#[test]
fn damage_to_any_file_of_a_defined_game_is_repaired() {
    let original = with_third();
    let question = "use third; range n<=40; status select game,values";
    let expected = original.run(question).ok();
    let files = [files_below(&original.path("db/documents")), files_below(&original.path("db/tables"))].concat();
    assert_eq!(files.len(), 6);
    for file in files {
        let name = file.strip_prefix(original.path("")).unwrap().to_str().unwrap();
        let scratch = copy_of(&original);
        flip(&scratch.path(name), fs::read(&file).unwrap().len() - 6);
        scratch.run("status").fails_with("damaged");
        assert!(scratch.run("repair").ok().contains("\nthird,"), "{name}");
        assert_eq!(scratch.run(question).ok(), expected, "{name}");
    }
}
