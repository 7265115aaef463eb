//! Imports run one way: from each layer to those before it, and without a circle within a layer.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::common::{files_below, project_file};

const LAYERS: [&str; 15] = [
    "base",
    "space",
    "syntax",
    "expr",
    "select",
    "game",
    "solve",
    "automata",
    "formula",
    "certificate",
    "store",
    "formats",
    "engine",
    "shell",
    "python",
];

type Module = Vec<String>;

/// Each module below `src`, with its code less its comments.
fn modules() -> BTreeMap<Module, String> {
    let (root, mut modules) = (project_file("src"), BTreeMap::new());
    for file in files_below(&root).into_iter().filter(|file| file.extension().is_some_and(|end| end == "rs")) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let module: Module =
            path.iter().map(|part| part.to_string_lossy().into()).filter(|part| part != "mod").collect();
        let text = fs::read_to_string(&file).unwrap().replace("pub(in ", "pub(in_");
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        modules.insert(module, code.collect::<Vec<_>>().join("\n"));
    }
    modules.retain(|module, _| LAYERS.contains(&module[0].as_str()));
    modules
}

/// The paths that a `use` tree such as `a::{b, c::{d, e}}` stands for.
fn paths(tree: &str) -> Vec<Module> {
    let (mut open, mut current, mut paths): (Vec<Module>, Module, _) = (vec![Vec::new()], Vec::new(), Vec::new());
    for piece in format!("{tree},").split_inclusive(['{', '}', ',']) {
        let (names, mark) = piece.split_at(piece.len() - 1);
        current.extend(names.split("::").filter_map(|name| name.split_whitespace().next()).map(String::from));
        let path = [open.last().unwrap().clone(), std::mem::take(&mut current)].concat();
        match mark {
            "{" => open.push(path),
            _ if path.len() > open.last().unwrap().len() => paths.push(path),
            _ => {}
        }
        if mark == "}" {
            open.pop();
        }
    }
    paths
}

/// The modules from which each module imports something.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let modules = modules();
    let imported = |module: &Module, code: &str| {
        let trees = code.split(';').filter_map(|statement| {
            let start =
                ["\nuse ", "\npub use ", " use "].iter().find_map(|word| Some(statement.find(word)? + word.len()))?;
            Some(&statement[start..])
                .filter(|tree| tree.chars().all(|c| c.is_alphanumeric() || "_:{}, \n*".contains(c)))
        });
        let resolve = |path: Module| {
            let ups = path.iter().take_while(|name| *name == "super").count();
            let mut whole = if path[0] == "crate" {
                path[1..].to_vec()
            } else {
                [&module[..module.len() - ups], &path[ups..]].concat()
            };
            while !whole.is_empty() && !modules.contains_key(&whole) {
                whole.pop();
            }
            Some(whole).filter(|whole| !whole.is_empty() && whole != module)
        };
        // A path may also stand in the code, as `super::a::b` or `child::b`.
        let words = code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).filter(|word| word.contains("::"));
        let is_path = |word: &&str| {
            let first = word.split("::").next().unwrap();
            let is_child = modules.contains_key(&[&module[..], &[first.into()]].concat());
            !word.ends_with(':') && (is_child || first == "super" || first == "crate")
        };
        trees.chain(words.filter(is_path)).flat_map(paths).filter_map(resolve).collect()
    };
    modules.iter().map(|(module, code)| (module.clone(), imported(module, &format!("\n{code}")))).collect()
}

#[test]
fn a_layer_imports_only_those_before_it() {
    let (imports, place) = (imports(), |module: &Module| LAYERS.iter().position(|layer| *layer == module[0]));
    assert!(
        imports[&vec!["engine".to_owned(), "exec".into(), "scan".into()]]
            .contains(&vec!["space".to_owned(), "walk".into()])
    );
    for (module, imported) in &imports {
        for other in imported {
            assert!(place(other) <= place(module), "{} imports {}", module.join("::"), other.join("::"));
        }
    }
}

#[test]
fn no_imports_run_in_a_circle() {
    let mut left = imports();
    // Whatever imports nothing that is left, or is imported by nothing that is left, lies on no circle.
    loop {
        let before = left.clone();
        left.retain(|module, imported| {
            imported.iter().any(|other| before.contains_key(other))
                && before.values().any(|others| others.contains(module))
        });
        if left.len() == before.len() {
            break;
        }
    }
    assert_eq!(left.keys().map(|module| module.join("::")).collect::<Vec<_>>(), [""; 0]);
}
