//! Each shape in which people keep values is read, and a wrong value in it is found where it is.

use grundydb::{Answer, Session};

use crate::common::{Ran, Scratch};

/// Kayles from heap 0, and Wythoff's game from (0, 0), as in Winning Ways. `@` stands for a value that tests change.
const KAYLES: &str = "0 1 2 3 1 4 3 2 1 4 @ 6";
const WYTHOFF: [&str; 4] = ["0 1 2 3", "1 2 0 4", "2 0 1 @", "3 4 5 6"];

/// Runs `check` on each file in one process, with a line of `=` after each result.
fn check_all(scratch: &Scratch, game: &str, files: &[String], clauses: &str) -> Vec<String> {
    let mut script = format!("use {game}\n");
    for (place, file) in files.iter().enumerate() {
        scratch.write(&format!("f{place}"), file);
        script += &format!("check f{place} {clauses}\nformat\n");
    }
    scratch.write("script", script);
    let ran = scratch.run_shell("grundydb --format tsv < script 2> said; cat said >&2");
    let said = |place: usize| {
        let is_about = |line: &&str| [":", ",", " "].iter().any(|after| line.contains(&format!(" f{place}{after}")));
        ran.err.lines().filter(is_about).collect::<Vec<_>>().join("\n")
    };
    let results: Vec<String> =
        ran.out.split_terminator("tsv\n").enumerate().map(|(place, out)| out.to_owned() + &said(place)).collect();
    assert_eq!(results.len(), files.len());
    results
}

/// With the right value at `@` all `count` values are right, and with 9 there that one is wrong.
#[track_caller]
fn assert_read(game: &str, clauses: &str, files: &[String], count: usize, (position, right): (&str, &str)) {
    let scratch = Scratch::new();
    let with = |value: &str| {
        check_all(&scratch, game, &Vec::from_iter(files.iter().map(|file| file.replace('@', value))), clauses)
    };
    for ((file, sound), faulty) in files.iter().zip(with(right)).zip(with("9")) {
        assert!(sound.contains(&format!("{count} values, none wrong")), "{file}\n{sound}");
        let row = format!("position\tgiven\tvalue\n{position}\t9\t{right}\n");
        assert!(faulty.starts_with(&row) && faulty.contains(&format!("1 of {count} values wrong")), "{file}\n{faulty}");
    }
}

/// Each heap and its value in a pattern, where `N` and `V` stand for them.
fn heaps(pattern: &str, separator: &str) -> String {
    let item = |(heap, value): (usize, &str)| pattern.replace('N', &heap.to_string()).replace('V', value);
    KAYLES.split(' ').enumerate().map(item).collect::<Vec<_>>().join(separator)
}

/// Each row of the grid in a pattern, where `N` stands for its number and `V` for its cells.
fn grid(pattern: &str, between_cells: &str, between_rows: &str) -> String {
    let row =
        |(x, row): (usize, &&str)| pattern.replace('N', &x.to_string()).replace('V', &row.replace(' ', between_cells));
    WYTHOFF.iter().enumerate().map(row).collect::<Vec<_>>().join(between_rows)
}

/// Each cell of the grid in a pattern of `X`, `Y` and `V`.
fn cells(pattern: &str, separator: &str) -> String {
    let mut cells = Vec::new();
    for (x, row) in WYTHOFF.iter().enumerate() {
        for (y, value) in row.split(' ').enumerate() {
            cells.push(pattern.replace('X', &x.to_string()).replace('Y', &y.to_string()).replace('V', value));
        }
    }
    cells.join(separator)
}

fn sequences() -> Vec<String> {
    let terms = heaps("V", ",");
    vec![
        format!(
            "%I A123456 #3 May 05 2021\n%S A123456 {}\n%T A123456 {}\n%N A123456 Game 77, 2 ways.\n%O A123456 0,3\n",
            &terms[..12],
            &terms[12..]
        ),
        format!("{{\"number\": 123456, \"data\": \"{terms}\", \"offset\": \"0,3\"}}"),
        format!("A123456: {}, ...", heaps("V", ", ")),
        format!("A123456 ,{terms},"),
        format!("Grundy values: {} …", heaps("V", " ")),
        format!("{}\n{}\n", &terms[..14], &terms[14..]),
        heaps("V", "\n"),
        heaps("*V", " "),
        heaps("V", ""),
        "01231 43214 @6".into(),
        "0+ 0 1 2 3\n4+ 1 4 3 2\n8+ 1 4 @ 6".into(),
        format!("[{}]", heaps("V", ", ")),
        format!("g = [{}];", heaps("np.int64(V)", ",\n  ")),
        format!("array([{}], dtype=int32)", heaps("V", ", ")),
        format!("[{}]", heaps("(N, V)", ", ")),
        format!("{{{}}}", heaps("N: V", ", ")),
        format!("Out[7]= {{{}}}", heaps("{N, V}", ", \\\n")),
        format!("{{{}}}", heaps("N -> V", ", ")),
        format!("[{}]", heaps("{'n': N, 'g': V}", ", ")),
        format!("{{{}}}", heaps("\"N\": V", ", ")),
        format!("{{\"heap\": [{}], \"value\": [{terms}]}}", heaps("N", ",")),
        format!("{{\"columns\": [\"n\", \"grundy\"], \"data\": [{}]}}", heaps("[N,V]", ",")),
        format!("{}\ndtype: int64\n", heaps("N    V", "\n")),
        format!("heap\n{}\nName: g, Length: 12, dtype: int64\n", heaps("N    V", "\n")),
        format!("    heap  value\n{}\n\n[12 rows x 2 columns]\n", heaps("N     N      V", "\n")),
        format!(",0\n{}", heaps("N,V", "\n")),
        format!("index,nim value\n{}", heaps("N,V", "\n")),
        format!("Heap size   Grundy number\n{}", heaps("N   V", "\n")),
        format!("Kayles values\n{}", heaps("N V", "\n")),
        heaps("i:N grundy:V", "\n"),
        heaps("value=V, n=N", "\n"),
        heaps("The Grundy number of N is V.", "\n"),
        heaps("Heap N: V", "\n"),
        heaps("g(N) = V", "\n"),
        heaps("G[N]=V", ", "),
        heaps("N -> V", "\n"),
        heaps("(N, V)", "\n"),
        format!("n {}\ng(n) {}\n", heaps("N", " "), heaps("V", " ")),
        format!("$n$ & {} \\\\ \\hline\n$G(n)$ & {} \\\\\n", heaps("N", " & "), heaps("V", " & ")),
    ]
}

#[test]
fn a_sequence_in_any_shape() {
    assert_read("kayles", "", &sequences(), 12, ("10", "2"));
}

#[test]
fn a_two_way_table_in_any_shape() {
    let files = [
        grid("V", " ", "\n"),
        grid("V", ",", "\r\n"),
        grid("V, ...", ", ", "\n") + "\n...",
        format!("[{}]", grid("[V]", ", ", ", ")),
        format!("[{}]", grid("[V]", " ", "\n ")),
        format!("{{{}}}", grid("{V}", ", ", ",\n")),
        format!("%4 = [{}]", grid("V", ", ", "; ")),
        format!(",0,1,2,3\n{}", grid("N,V", ",", "\n")),
        format!("   0  1  2  3\n{}", grid("N  V", "  ", "\n")),
        format!("x\\y | 0 1 2 3\n----+--------\n{}", grid("N   | V", " ", "\n")),
        format!("| x | 0 | 1 | 2 | 3 |\n|---|---|---|---|---|\n{}", grid("| **N** | V |", " | ", "\n")),
        cells("X Y V", "\n"),
        cells("X.0E+00,Y,V,", "\n"),
        format!("b,value,a\n{}", cells("Y,V,X", "\n")),
        cells("(X, Y): V", "\n"),
        cells("g[X][Y] = V", "\n"),
        cells("x=X y=Y nimber=V", "\n"),
        format!("{{{}}}", cells("(X, Y): V", ", ")),
        format!("[{}]", cells("((X, Y), V)", ", ")),
        format!("m,n,G(m,n)\n{}", cells("X,Y,V", "\n")),
        format!("# id a b value\n{}", cells("7 X Y V", "\n")),
        format!("sg;pile 1;pile 2;remark\n{}", cells("V;X;Y;seen", "\n")),
    ];
    assert_read("wythoff", "", &files, 16, ("2 3", "5"));
    assert_read("wythoff", "", &["0\n1 2\n2 0 1\n3 4 @ 6".into()], 10, ("3 2", "5"));
    assert_read("wythoff", "order total", &["0, 1, 1, 2, 2, 2, 3, 0, @, 3".into()], 10, ("2 1", "0"));
    assert_read("nim(3)", "x2=1", &["1 0 3 2 5\n0 1 2 3 4\n3 2 1 @ 7".into()], 15, ("2 1 3", "0"));
}

#[test]
fn a_corner_says_which_pile_goes_down() {
    // A move takes one from x1, or two from x2.
    let game = "lattice([[1,0],[0,2]])";
    assert_read(game, "", &["x1,0,1,2\n0,0,0,@\n1,1,1,0".into()], 6, ("0 2", "1"));
    assert_read(game, "", &["x2,0,1\n0,0,1\n1,0,1\n2,@,0".into()], 6, ("0 2", "1"));
}

#[test]
fn an_index_is_the_pile_that_varies() {
    let row = ["4 2\n5 0\n6 @\n7 9".into(), "x2,value\n4,2\n5,0\n6,@\n7,9".into(), "%S 2,0,@,9\n%O 4,1".into()];
    assert_read("wythoff", "x1=3", &row, 4, ("3 6", "1"));
    assert_read("wythoff", "x1=3 x2>=4", &["0 2\n1 0\n2 @\n3 9".into()], 4, ("3 6", "1"));
    // An offset of 1 in a one-heap game skips heap 0.
    assert_read("kayles", "", &["%S A123456 1,2,3,@\n%O A123456 1,2".into()], 4, ("4", "1"));
}

#[test]
fn words_in_any_shape() {
    let pairs = "001 => 2\n0011 => @\n10 => 0\n";
    let rule = "-".repeat(30);
    let code = "    return 1 => 2\n0 1\n".repeat(50);
    let files = [
        format!(
            "{rule}\nValues:\n{pairs}\n{rule}\nCreated: May 05, 2021 at 09:00 by X\n\n{rule}\nLast Updated: May 06, 2021\n"
        ),
        format!(
            "* FindStat *\n{rule}\nStatistic identifier: St123456\n{rule}\nCode:\n{code}{rule}\nStatistic values:\n\n{pairs}"
        ),
        "word,length,value\n001,n/a,2\n11,4,@\n10,NaN,0".into(),
        "[('001', 2), ('0011', @), ('10', 0)]".into(),
        "{'001': 2, '0011': @, '10': 0}".into(),
        "word=001 value=2\nword=0011 value=@\nword=10 value=0".into(),
    ];
    assert_read("welter", "", &files, 3, ("0011", "0"));
}

fn check(game: &str, file: &str, clauses: &str) -> Ran {
    let scratch = Scratch::new();
    scratch.write("file", file);
    scratch.run(&format!("use {game}; check file {clauses}"))
}

#[test]
fn two_readings_are_settled_by_the_values_or_by_the_user() {
    assert!(check("wythoff", "0,1,2\n1,2,0\n2,0,1", "").err.contains("9 values, none wrong"));
    assert!(check("wythoff", "0,1,1\n1,2,0\n3,5,0", "").err.contains("3 values, none wrong"));
    let neither = "0,1,2\n1,2,0\n2,0,7";
    let ran = check("wythoff", neither, "").fails_with("more than one way, and none is wholly right");
    assert!(ran.out.is_empty() && ran.err.contains("`as grid`") && ran.err.contains("`as rows`"), "{ran:?}");
    assert!(ran.err.contains("8 of 9 values right") && ran.err.contains("1 of 3 values right"), "{ran:?}");
    assert_eq!(check("wythoff", neither, "as grid").out, "position,given,value\n2 2,7,1\n");
    assert_eq!(check("wythoff", neither, "as rows").out, "position,given,value\n0 1,2,1\n2 0,7,2\n");
    check("wythoff", neither, "as gird").fails_with("did you mean `grid`?");
}

#[test]
fn what_cannot_be_placed_is_refused() {
    for (game, file, message) in [
        ("kayles", "0, 1, 2, ..., 6, 4", "terms are left out"),
        ("kayles", "0, 1, 2, ...\n6, 4, 1", "line 2: terms are left out"),
        ("kayles", "0,1,,3,1", "a term is missing"),
        ("kayles", "[(0, 0), (1, 1),", "cut short"),
        ("kayles", "[(0, 0), (1, 1)]\n(2, 2)", "follows the end of the list"),
        ("kayles", "i:0 g:0\ni:1 g:1\ni:2\n", "line 3: expected a line like `i:0 g:0`"),
        ("kayles", "%S A000001 0,1\n%S A000002 0,1", "a second entry"),
        ("kayles", "foo,bar\n0,0\n1,1", "not clear which of the columns `foo`, `bar`"),
        ("kayles", "0 0 7\n1 1 7\n2 2 7\n3 3 7\n4 1 7", "without a header it is not clear"),
        // A fault in the first row does not make a title or a heading of it.
        ("kayles", "NaN,0\n1,1\n2,2", "line 1: in `NaN`"),
        ("kayles", "about 0,0\n1,1\n2,2", "line 1: expected 2 items"),
        ("kayles", "40\n0 0\n1 1\n2 2\n3 3", "line 1: expected 2 items"),
        ("wythoff", ",0,0\n1,2,0\n3,5,0\n4,7,0", "line 1: expected 3 items"),
        ("wythoff", "x1,NaN,1,2\n0,0,1,2\n1,1,2,0", "not clear"),
        ("wythoff", "id,a,b,value\n1,3,5,0\nTotal,3,5,0", "line 3: the row `Total` sums up"),
        ("wythoff", "id,a,b,value\n,cm,,\n1,3,5,0", "line 2"),
        ("wythoff", "id,a,b,c,value\n1,n/a,3,5,0", "not clear which of the columns"),
        ("wythoff", "x1,0,1\n0,0,1,2", "under none of the table's 2 columns"),
        ("wythoff", "1 2\n3 5\n4 7", "the value is missing"),
        ("welter", "01 => 1\nCreated: today\n001 => x", "line 3"),
    ] {
        check(game, file, "").fails_with(message);
    }
    assert!(check("kayles", "foo,bar\n1,4\n4,5", "columns bar, foo").err.contains("2 values, none wrong"));
    check("kayles", "foo,bar\n0,0", "columns foo, baz").fails_with("no column `baz`");
}

#[test]
fn outcomes_are_checked_too() {
    assert_eq!(check("wythoff", "(1, 2) P\n(3, 5) N\n(2, 2) N", "").out, "position,given,value\n3 5,N,P\n");
}

#[test]
fn a_filter_picks_among_the_positions_that_a_file_names() {
    let file = "1 1\n2 7\n3 0\n999999999999 1";
    let ran = check("grundy", file, "heap=3..9");
    assert!(ran.err.contains("leaves out 3 rows") && ran.out == "position,given,value\n3,0,1\n", "{ran:?}");
    // Heaps 1 and 2 have the value 0, and heap 3 is said to.
    assert!(check("grundy", file, "heap<=9 value=0").err.contains("3 of 3 values wrong"));
    assert!(check("grundy", file, "heap<=9 where heap>5").err.contains("no rows that match the filter"));
    check("wythoff", "x1,x2,value\n1,2,0", "classes").fails_with("`classes`");
}

#[test]
fn coverage_is_reported() {
    check("kayles", "heap,value\n", "").fails_with("nothing was checked");
}

#[test]
fn a_long_file_streams_in_little_memory() {
    let scratch = Scratch::new();
    // The list is one line that is longer than a line may be, and its fault is at the very end.
    let padding = " ".repeat(5_000);
    let pairs: String = (0..2_000).map(|heap| format!("({heap}, {}),{padding}", heap % 2)).collect();
    scratch.write("list", format!("[{pairs} (2000, 5)]"));
    let ran = scratch.run_shell("ulimit -v 400000; grundydb --game 'subtraction(1)' check list");
    ran.fails_with("1 of 2,001 values wrong");
}

#[test]
fn identify_takes_every_shape_of_sequence() {
    let scratch = Scratch::new();
    // One process compiles each game's rules only once.
    let mut session = Session::new(&scratch.database);
    for file in sequences() {
        scratch.write("terms", file.replace('@', "2"));
        let found = session.execute(&format!("identify {:?}", scratch.path("terms"))).unwrap();
        let Answer::Rows(mut rows) = found else { panic!("{file}: {found:?}") };
        let best = rows.next().unwrap().unwrap();
        let cells = rows.columns().iter().map(|column| best.get(column).unwrap());
        assert_eq!(Vec::from_iter(cells).join(","), "kayles,identity,0,values,12,12", "{file}");
    }
}
