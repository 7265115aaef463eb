//! The example games of the language against all their published terms, read in place from beside `GRUNDYDB_DATA`.

use std::fs;
use std::path::PathBuf;

use crate::common::Scratch;

fn data(file: &str) -> PathBuf {
    let folder = std::env::var_os("GRUNDYDB_DATA").expect("GRUNDYDB_DATA names the folder of published data");
    std::path::absolute(folder).unwrap().join(file)
}

fn terms(sequence: &str) -> Vec<String> {
    let text = fs::read_to_string(data(&format!("{sequence}.txt"))).unwrap();
    text.lines().filter_map(|line| Some(line.split_once(' ')?.1.trim().into())).collect()
}

fn with_examples() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("read \"{}\"", data("../rules/examples.txt").display())).ok();
    scratch
}

fn column(scratch: &Scratch, game: &str, command: &str) -> Vec<String> {
    scratch.run(&format!("use {game}; {command}")).ok().lines().skip(1).map(String::from).collect()
}

#[test]
#[ignore = "needs the published data"]
fn every_term_of_the_sequences() {
    let (examples, shipped) = (with_examples(), Scratch::new());
    for (sequence, example, shipped_game, bound, command) in [
        ("A229764", "mark", "mark", "heap<=100", "range select value"),
        ("A171945", "misere(mark)", "misere(mark)", "heap<=300", "find 0 select heap"),
        ("A055396", "coprime", "totative", "heap<=100", "range heap>0 select value"),
        ("A019509", "triangles", "triangular", "heap<=100", "range select value"),
        ("A227455", "misere(primeless)", "misere(prime_predecessor)", "heap<=200", "range heap>0 value!=0 select heap"),
        ("A002186", "pins", "kayles", "heap<=200", "range select value"),
        ("A131469", "mem0", "no_repeat", "max<=60", "range last=0 select value"),
        ("A295041", "halfpass", "half_pass", "max<=80", "range pass=1 select value"),
        ("A271620", "sharing", "sharing_nim", "max<=128", "range x1=0 x2=0 select value"),
        ("A033623", "turning", "turn_coins(4)", "heap<=50", "range heap>0 select value"),
    ] {
        let published = terms(sequence);
        for (scratch, game) in [(&examples, example), (&shipped, shipped_game)] {
            column(scratch, game, &format!("compute {bound}"));
            assert!(
                published.len() > 40 && column(scratch, game, command).starts_with(&published),
                "{sequence}: {game}"
            );
        }
    }
}

#[test]
#[ignore = "needs the published data"]
fn a307296_lists_the_antidiagonals_with_the_first_pile_rising() {
    let (scratch, published) = (Scratch::new(), terms("A307296"));
    let positions = (0..).flat_map(|total| (0..=total).map(move |x| format!("get {x} {} select value; ", total - x)));
    let script: String = positions.take(published.len()).collect();
    let values = scratch.run(&format!("use wythoff_ray(2,3); {script}")).ok();
    assert!(published.len() > 40);
    assert_eq!(values.lines().filter(|line| *line != "value").collect::<Vec<_>>(), published);
}

/// These grow too fast for all their terms: each is held as far as `last`.
#[test]
#[ignore = "needs the published data"]
fn counts_and_starts() {
    let (examples, shipped) = (with_examples(), Scratch::new());
    for (sequence, skipped, example, shipped_game, field, last) in [
        ("A112470", 1, "bites", "chomp", "size", 36),
        ("A373457", 0, "peel", "lctr", "size", 50),
        ("A362368", 1, "palindromes", "palindromes", "length", 16),
    ] {
        for (scratch, game) in [(&examples, example), (&shipped, shipped_game)] {
            column(scratch, game, &format!("compute {field}<={last}"));
            let counts = column(scratch, game, &format!("count value=0 by {field}"));
            let levels = (1..=last).zip(terms(sequence).into_iter().skip(skipped)).filter(|(_, count)| count != "0");
            assert_eq!(counts, levels.map(|(level, count)| format!("{level},{count}")).collect::<Vec<_>>(), "{game}");
        }
    }
    for (scratch, game) in [(&examples, "reach(3)"), (&shipped, "take_away(3)")] {
        column(scratch, game, "compute max<=200");
        assert_eq!(column(scratch, game, "find 0 max<=200 where most = n-1 select x1"), terms("A003411")[..16]);
    }
}

#[test]
#[ignore = "needs the published data"]
fn findstat_values_of_chomp() {
    for game in ["bites", "chomp"] {
        let checked = with_examples().run(&format!("use {game}; check \"{}\"", data("St000681.txt").display()));
        assert!(checked.status == 0 && checked.err.contains("137"), "{checked:?}");
    }
}

#[test]
#[ignore = "needs the published data"]
fn examples_that_equal_built_in_games() {
    let scratch = with_examples();
    for (example, built_in, filter) in [
        ("terminal(0)", "wythoff", "max<=40"),
        ("slowly(4,2,2)", "exactslow(4,2)", "max<=8"),
        ("slowly(4,1,3)", "slow(4,3)", "max<=8"),
        ("coins", "welter", "length<=10"),
        ("scatter(2)", "octal(4.0)", "heap<=25"),
    ] {
        scratch.run(&format!("use {example}; test {filter} that value = value[{built_in}]")).ok();
    }
}
