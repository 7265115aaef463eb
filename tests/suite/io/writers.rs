//! Formats for the OEIS, FindStat and papers. The user's text stays text in each.

use crate::common::Scratch;

#[test]
fn a_sequence_of_find_lists_the_positions() {
    let scratch = Scratch::new();
    // OEIS A036685.
    let ran = scratch.run_shell("grundydb --game grundy 'find 0 heap<=12 index 1 into b036685.txt'; cat b036685.txt");
    assert_eq!(ran.ok(), "1 0\n2 1\n3 2\n4 4\n5 7\n6 10\n");
    let terms = |commands: &str| scratch.run(&format!("format oeis; {commands}"));
    assert_eq!(terms("use grundy; find 0 heap<=12").ok(), "0, 1, 2, 4, 7, 10\n");
    assert_eq!(terms("use grundy; find 0 heap<=12 select heap,value").ok(), "0, 1, 2, 4, 7, 10\n");
    assert_eq!(terms("use wythoff; find 0 x1=3 x2<=9").ok(), "5\n");
    assert_eq!(terms("use wythoff; find 0 max<=7 classes select x2").ok(), "0, 2, 5, 7\n");
    terms("use wythoff; find 0 max<=7").fails_with("not a single number");
    terms("use grundy; find 0 heap<=12 select value").fails_with("`select heap`");
}

#[test]
fn the_oeis_format_is_one_line_of_terms() {
    let scratch = Scratch::new();
    let ran = scratch.run("format oeis; use kayles; range heap<=5; use welter; count length<=4 value=3 by length");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("0, 1, 2, 3, 1, 4\n0, 0, 0, 2\n", ""));
    scratch.run("format oeis; gf length=2").fails_with("a line of terms holds integers");
}

#[test]
fn passing_the_limits_of_the_oeis_and_findstat_gets_a_warning() {
    let scratch = Scratch::new();
    let said = |commands: &str| scratch.run(commands).err;
    // One digit, and then three characters for each term.
    assert_eq!(said("format oeis; use kayles; range heap<87"), "");
    assert!(said("format oeis; use kayles; range heap<88").contains("the first 87 of these 88 terms"));
    assert_eq!(said("format bfile; use wythoff; kernel n=10^999"), "");
    assert!(said("format bfile; use wythoff; kernel n=10^1000").contains("1,000 digits"));
    assert_eq!(said("format findstat; range length=10 limit 1000"), "");
    assert!(said("format findstat; range length=10").contains("1,024 values, and FindStat takes at most 1,000"));
}

#[test]
fn a_long_latex_table_repeats_its_head_on_each_page() {
    let scratch = Scratch::new();
    let latex = |rows: u32| scratch.run(&format!("format latex; use kayles; range heap<{rows}")).ok();
    assert!(latex(40).starts_with("\\begin{tabular}{rr}\n\\toprule\n"));
    let long = latex(100);
    assert!(long.starts_with("\\begin{longtable}{rr}\n\\toprule\nheap & value \\\\\n\\midrule\n\\endhead\n"));
    assert!(long.ends_with("99 & 8 \\\\\n\\end{longtable}\n") && long.matches("\\\\\n").count() == 101, "{long}");
}

#[test]
fn text_stays_text_in_names_and_in_cells() {
    let scratch = Scratch::new();
    scratch.write("file", "heap,=a|\"b,polynomial\n1,@<i>*_\x1b,\\input{x}$ 5%--\n");
    let written = |format: &str| scratch.run(&format!("use kayles; format {format}; annotate file keep")).ok();
    assert_eq!(written("csv"), "heap,value,\"'=a|\"\"b\",polynomial\n1,1,'@<i>*_\\u{1b},\\input{x}$ 5%--\n");
    let row: serde_json::Value = serde_json::from_str(&written("jsonl")).unwrap();
    assert_eq!(row["=a|\"b"], "@<i>*_\x1b");
    assert!(written("markdown").starts_with("| heap | value | =a\\|\"b | polynomial |\n"));
    assert!(written("markdown").contains(r"| @\<i\>\*\_\\u{1b} | \\input{x}\$ 5%-- |"));
    assert!(written("latex").contains(r" & \textbackslash{}input\{x\}\$ 5\%-{}- \\"));
    assert!(["table", "findstat", "tsv", "latex"].iter().all(|format| !written(format).contains('\x1b')));
}
