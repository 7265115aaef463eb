//! Files in and out: round trips, files as people save them, and `into`.

use std::fs;

use crate::common::{Ran, Scratch};

const NOTHING_WRONG: &str = "position,given,value\n";

fn on_file(scratch: &Scratch, command: &str, bytes: impl AsRef<[u8]>) -> Ran {
    scratch.write("file", bytes);
    scratch.run(&format!("{command} file"))
}

#[test]
fn what_is_written_is_read_back() {
    let scratch = Scratch::new();
    for (name, filter) in [
        ("welter", "length<=4"),
        ("wythoff", "max<=4"),
        ("nim(1)", "max<=4"),
        ("circular(4,2)", "max<=2"),
        ("kayles", "heap<=30"),
        ("zeckendorf", "total<=7"),
        ("lattice([[1,0],[0,1],[-1,1]],[[0,0]])", "weight<=5"),
    ] {
        let rows = scratch.run(&format!("use {name}; range {filter}")).ok();
        for format in ["csv", "tsv", "json", "jsonl", "findstat", "bfile", "md", "txt"] {
            let file = format!("rows.{format}");
            scratch.run(&format!("use {name}; format table; range {filter} into {file}")).ok();
            assert_eq!(scratch.run(&format!("use {name}; annotate {file}")).ok(), rows, "{name} {file}");
            assert_eq!(scratch.run(&format!("use {name}; check {file}")).ok(), NOTHING_WRONG, "{name} {file}");
        }
    }
    for (name, command) in [
        ("welter", "moves 001101"),
        ("welter", "get coins 3 10^12"),
        ("welter", "get welter: 0011 + octal(0.77): 10"),
        ("kayles", "moves 9"),
        ("kayles", "get 3 5 9"),
        ("wythoff", "get 10^30 10^31"),
        ("wythoff", "kernel n=0..9"),
    ] {
        for file in ["rows.csv", "rows.json"] {
            let ran = scratch.run(&format!("use {name}; {command} into {file}; check {file}"));
            assert!(ran.err.ends_with(", none wrong\n") && ran.out == NOTHING_WRONG, "{command} {file}: {ran:?}");
        }
    }
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_result() {
    let scratch = Scratch::new();
    let clean = [
        "word,value\n001,2\n0011,5\n10,0\n",
        "word\tvalue\n001\t2\n0011\t5\n10\t0\n",
        "001 => 2\n0011 => 5\n10 => 0\n",
        "001 2\n0011 5\n10 0\n",
        "{\"word\": \"001\", \"value\": 2}\n{\"word\": \"0011\", \"value\": 5}\n{\"word\": \"10\", \"value\": 0}\n",
        "[{\"word\": \"001\", \"value\": 2},\n{\"word\": \"0011\", \"value\": 5},\n{\"word\": \"10\", \"value\": 0}]\n",
    ];
    let mut files: Vec<Vec<u8>> = Vec::new();
    for text in clean {
        let texts = [
            text.into(),
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.trim_end().into(),
            text.replace('\n', " \u{a0}\n\n  "),
            text.replace('\n', "\n# a comment\n"),
            format!("# a comment\n\n{text}").replace('\n', "\r\n"),
            format!("# a comment\n{text}").replace('\n', "\r\n"),
            format!("// a comment\n{text}"),
            format!(" \n  # a comment\n{text}"),
            format!("```\n{text}```\n"),
            text.replace('5', "5.0"),
            text.replace("word", "Word").replace("value", "VALUE"),
            format!("Values of the game\n\n{text}"),
        ];
        files.extend(texts.map(String::into_bytes));
        let units = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<u16>>().into_iter();
        files.extend([units().flat_map(u16::to_le_bytes).collect(), units().flat_map(u16::to_be_bytes).collect()]);
    }
    files.extend(
        [
            &b"Value;Note;Word\n2;\"a;b\";001\n;;\n5,0;\"two\nlines\";0011\n0;caf\xe9;10\n"[..],
            b"\"word\", \"value\"\n\"001\", \"2\"\n=\"0011\",5\n'10,0\n",
            b"word,length,value\n1,3,2\n11.0,4,5\n10,2,0\n",
            b"001=>2 0011=>[2,2]=>5 10=>0",
        ]
        .map(Vec::from),
    );
    for file in files {
        let ran = on_file(&scratch, "check", &file);
        assert!(
            ran.out == format!("{NOTHING_WRONG}0011,5,0\n") && ran.err.contains("1 of 3 values"),
            "{}: {ran:?}",
            file.escape_ascii()
        );
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_line() {
    let scratch = Scratch::new();
    for (file, message) in [
        ("word,value\n01,1\n1.1E+10,3\n", "file, line 3: `1.1E+10` is in scientific notation"),
        ("word,value\n01,1\n001,2.5\n", "file, line 3: `2.5` is not a whole number"),
        ("word,value\n01,-\n", "file, line 2: `-` is not a whole number"),
        ("word,value\n01,1.000\n", "file, line 2: `1.000` is ambiguous"),
        ("word,value\n01,1\n001,\n", "file, line 3: the value is missing"),
        ("word,value\n01,1\n,2\n", "file, line 3: the position is missing"),
        ("word,value\n01,1\n#N/A,2\n", "file, line 3"),
        ("word,value\n01,1,2\n", "file, line 2: this row has 3 cells"),
        ("word,value,value\n01,1,2\n", "two columns are named `value`"),
        ("word,length,value\n0101,2,1\n", "file, line 2: the word `0101` is longer"),
        ("01 1\n#N/A 1\n", "file, line 2: expected a row, found `#N/A 1`"),
        ("01 => 1\n012 => 1\n", "file, line 2: in `012`"),
        ("01 => 1\nsee below\n001 => 2\n", "file, line 2"),
        ("[{\"word\":\"01\",\"value\":1},\n", "cut short"),
        ("word,value\n1,1\n11,2\n101,2\n", "stripped the leading zeros"),
        ("PK\x03\x04", "save it as CSV"),
    ] {
        on_file(&scratch, "check", file).fails_with(message);
    }
    let ran = on_file(&scratch, "check", "word,value\n01,1\n\x1b[2J,2\n").fails_with("line 3");
    assert!(!ran.err.contains('\x1b'));
}

#[test]
fn a_failure_leaves_the_old_file_whole() {
    let scratch = Scratch::new();
    scratch.write("out.csv", "old");
    scratch.write("words", "01\n".repeat(20_000) + "012\n");
    scratch.run("annotate words into out.csv").fails_with("line 20001");
    scratch.run("range length=3 into nowhere/out.csv").fails_with("cannot write `nowhere/out.csv`");
    assert_eq!(fs::read_to_string(scratch.path("out.csv")).unwrap(), "old");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 3);
    // A file may replace itself.
    scratch.write("my words.csv", "word\n01\n");
    scratch.run("annotate \"my words.csv\" into \"my words.csv\"").ok();
    assert_eq!(fs::read_to_string(scratch.path("my words.csv")).unwrap(), "word,length,popcount,value\n01,2,1,1\n");
}

#[test]
fn plots_are_pngs_with_their_marks() {
    let scratch = Scratch::new();
    let colours = |commands: &str| {
        scratch.run(&format!("{commands} into plot.png")).ok();
        let bytes = fs::read(scratch.path("plot.png")).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        move |colour: [u8; 3]| pixels.as_chunks().0.iter().filter(|&&pixel| pixel == colour).count()
    };
    // Nine cells have the value 0, and two the greatest.
    let count = colours("use wythoff; plot max<=12");
    let [zero, one] = [0.0, 1.0].map(|share| count(colorous::VIRIDIS.eval_continuous(share).as_array()));
    assert_eq!((2.0 * zero as f64 / one as f64).round(), 9.0, "{zero} {one}");
    // A dot for each P-position, and one in the legend. Their edges are smoothed, so their sizes differ a little.
    let dots = |filter: &str| colours(&format!("use wythoff; plot value=0 {filter}"))([0, 114, 178]) as f64;
    assert!((dots("max<=5") / dots("max<=2") - 6.0 / 4.0).abs() < 0.1);
}
