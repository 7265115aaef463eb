//! Published data, read in place. `.ci/run` runs these where the data is at hand; `GRUNDYDB_DATA` names its folder.

use std::fs;
use std::path::PathBuf;

use crate::common::Scratch;

pub fn data(file: &str) -> PathBuf {
    let folder = std::env::var_os("GRUNDYDB_DATA").expect("GRUNDYDB_DATA names the folder of published data");
    // The binary runs in a scratch folder, where a relative path would miss.
    std::path::absolute(folder).unwrap().join(file)
}

/// The terms of an OEIS b-file.
fn terms(sequence: &str) -> Vec<String> {
    fs::read_to_string(data(&format!("{sequence}.txt")))
        .unwrap()
        .lines()
        .filter_map(|line| Some(line.split_once(' ')?.1.trim().into()))
        .collect()
}

#[test]
#[ignore = "needs the published data"]
fn oeis_sequences() {
    let scratch = Scratch::new();
    for (sequence, name, command) in [
        ("A000201", "wythoff", "kernel n=1..200 select x"),
        ("A001951", "nimab(2,1)", "kernel n=0..200 select x"),
        ("A004481", "wythoff", "range total<=20 order total select value"),
        ("A004484", "wythoff", "range x1=3 x2<=200 select value"),
        ("A002186", "kayles", "range heap<=200 select value"),
        ("A002188", "grundy", "range heap<=200 select value"),
        ("A014589", "subtraction(primes)", "range heap<=200 select value"),
    ] {
        let published = terms(sequence);
        assert!(published.len() > 50 && scratch.rows(name, command).starts_with(&published), "{sequence}");
    }
    scratch.rows("zeckendorf(reversed)", "compute total<=129");
    assert_eq!(scratch.rows("zeckendorf(reversed)", "find 0 start total=2..129 select total"), terms("A389618"));
}

#[test]
#[ignore = "needs the published data"]
fn published_files_check_and_are_identified() {
    for (file, name, rows) in [
        ("St000682", "welter", ""),
        ("A002186", "kayles", ""),
        ("A002188", "grundy", ""),
        ("A014589", "subtraction(primes)", ""),
        ("A004481", "wythoff", "order total"),
        ("A004484", "wythoff", "x1=3"),
    ] {
        let (scratch, file) = (Scratch::new(), data(&format!("{file}.txt")));
        assert_eq!(scratch.run(&format!("use {name}; check {file:?} {rows}")).ok(), "position,given,value\n");
        if rows.is_empty() {
            assert!(
                scratch
                    .run(&format!("identify {file:?}"))
                    .ok()
                    .lines()
                    .nth(1)
                    .unwrap()
                    .starts_with(&format!("{name},identity,0,values"))
            );
        }
    }
}

#[test]
#[ignore = "needs the published data"]
fn all_82_octal_periods() {
    let table = fs::read_to_string(data("octal_periods.tsv")).unwrap();
    assert_eq!(table.lines().skip(1).count(), 82);
    for line in table.lines().skip(1) {
        let [code, start, length, values] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (scratch, name) = (Scratch::new(), format!("octal({code})"));
        assert_eq!(
            scratch.row(&name, "period heap<=100000 select preperiod,period,status"),
            format!("{start},{length},proved"),
            "{code}"
        );
        let values: Vec<String> = values.chars().filter_map(|digit| Some(digit.to_digit(36)?.to_string())).collect();
        assert_eq!(scratch.rows(&name, &format!("range heap<{} select value", values.len())), values, "{code}");
    }
}
