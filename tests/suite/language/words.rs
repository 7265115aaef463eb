//! The words that papers use, in queries and in rules.

use crate::common::Scratch;

#[test]
fn functions_agree_with_their_definitions() {
    let scratch = Scratch::new();
    for (game, rows, claim) in [
        (
            "wythoff",
            "max<=12",
            "value = mex([value(x1-k, x2) for k in 1..x1] ++ [value(x1, x2-k) for k in 1..x2] ++ [value(x1-k, x2-k) for k in 1..min(position)])",
        ),
        ("ruler", "heap=1..200", "value = pow(2, valuation(heap, 2))"),
        ("kayles", "heap=1..200", "let v = valuation(heap, 6): heap % pow(6, v) = 0 and heap % pow(6, v+1) != 0"),
        ("chomp", "size<=12", "value = value(conjugate(position)) and conjugate(conjugate(position)) = position"),
        (
            "chomp",
            "size<=12",
            "len(conjugate(position)) = largest and conjugate(position)[size+1] = 0 and position[size+1] = 0",
        ),
        ("welter", "length<=7", "sum(position) = popcount and len(position) = length and value = value(position)"),
        ("silver_dollar", "length<=6", "sum(position) = popcount and len(position) = length"),
        ("zeckendorf", "total=1..15", "sum(position[i] * fib(i+1) for i in 1..len(position)) = total"),
        ("kayles", "heap<=9", "position = [heap] and mex([]) = 0 and mex([-1, 1, 0, 0, 3]) = 2"),
    ] {
        assert_eq!(scratch.rows(game, &format!("test {rows} that {claim}")), [""; 0], "{claim}");
    }
    assert_eq!(scratch.row("welter", "count length=9 where position[1] = 1 and position[9] = 0"), "128");
    assert_eq!(scratch.rows("lctr", "count size=4 by position[2]"), ["0,1", "1,3", "2,1"]);
    scratch.run("use kayles; get 0 select valuation(heap, 2)").fails_with("needs n > 0 and b > 1");
    scratch.run("use kayles; get 0 select mex(heap)").fails_with("a list of numbers");
}

#[test]
fn rules_may_use_them_under_every_solver() {
    let scratch = Scratch::new();
    for (definition, rows) in [
        ("on n { n-1-valuation(n, 3) if n > 0; let half = n/2: half-1 }", "heap<=30000"),
        ("on (k, items) { (k-1-mex([k%3, items%2]), items); (k, items-2) }", "max<=150"),
        ("on partition p { conjugate(p)[2..p[1]] if len(p) > 0; conjugate(p[2..len(p)]) if len(p) > 1 }", "size<=24"),
    ] {
        let ran = scratch.run(&format!("define g {definition}; use g; compute {rows}; verify {rows} select wrong"));
        assert!(ran.ok().ends_with("wrong\n0\n"), "{definition}");
    }
    let ran =
        scratch.run("define g on n { let m = n-1: m; n-2 }; use g; prove value=0 iff let r = n%3: r=0 select status");
    assert_eq!(ran.ok(), "status\nproved\n");
}

#[test]
fn all_amounts_but_some() {
    let scratch = Scratch::new();
    scratch.run("define g on n { n-k for k in 1..n if k != 2 and k != 5 }").ok();
    let values = |game: &str| scratch.run(&format!("use {game}; range heap<=2000; moves 7")).ok();
    assert_eq!(values("subtraction(except(5,2))"), values("g"));
    assert_eq!(scratch.run("use subtraction(except([2,5])); verify heap<=2000 select checked").ok(), "checked\n2001\n");
}

#[test]
fn edit_takes_what_the_editor_leaves_and_loses_nothing() {
    let scratch = Scratch::new();
    let edit = |editor: &str, commands: &str| {
        let mut program = scratch.program(commands);
        crate::common::Ran::from(program.env("EDITOR", editor).env("TMPDIR", scratch.path("")).output().unwrap())
    };
    scratch.run("define g on n {\n  n-1 # one\n}").ok();
    assert_eq!(edit("sed -i s/n-1/n-2/", "use g; edit g; moves 5 select to").ok(), "to\n3\n");
    let ran = edit("sed -i s/n-2/m-3/", "edit g").fails_with("line 2: unknown name `m`");
    let kept = ran.err.split("your text is in ").nth(1).unwrap().split(';').next().unwrap();
    assert_eq!(std::fs::read_to_string(kept).unwrap(), "define g on n {\n  m-3 # one\n}\n");
    edit("false", "edit g").fails_with("nothing is changed");
    edit("true", "edit wythoff").fails_with("built in");
    assert_eq!(scratch.run("moves g: 5 select to").ok(), "to\n3\n");
}
