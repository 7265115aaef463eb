//! Input past a limit is refused by name, with little memory to do it in.

use crate::common::{Ran, Scratch};

fn limited(scratch: &Scratch, script: &str) -> Ran {
    scratch.write("script", script);
    scratch.run_shell("ulimit -v 400000; grundydb --format csv --keep-going < script")
}

#[test]
fn each_refusal_names_its_limit() {
    let scratch = Scratch::new();
    scratch.write("long.txt", "1".repeat(9 << 20));
    scratch.write("deep.json", "[".repeat(100_000));
    for (command, limit) in [
        (format!("get {}", "1".repeat(1_000_001)), "1,000,000 letters"),
        (format!("get {}", "1".repeat(9 << 20)), "bytes in a line"),
        (format!("get {}", "1,".repeat(1_100_000)), "tokens in a line"),
        (format!("use wythoff; kernel n={}", "9".repeat(10_001)), "10,000 digits"),
        (format!("range length=3 where {}", "(".repeat(100_000)), "levels of nesting"),
        (format!("range length=3 where {}", "not ".repeat(100_000)), "levels of nesting"),
        (format!("range length=3 where 0{}=0", "+1".repeat(100_000)), "1,000 terms"),
        (format!("use {}", "misere(".repeat(100_000)), "levels of nesting"),
        (format!("use octal(0.{})", "7".repeat(65)), "digits in an octal code"),
        (format!("show {}", "1".repeat(201)), "200 letters"),
        ("use wythoff; get 1 10^10^10".into(), "unexpected"),
        ("use wythoff; get 1 10^999999999999".into(), "digits in a pile"),
        ("count length=1025".into(), "1,024 letters"),
        ("get coins 10^19".into(), "for a coin's square"),
        ("use moore(33,2)".into(), "32 piles"),
        ("use nim(65)".into(), "64 piles"),
        ("compute length<=41".into(), "values in a table"),
        ("use circular(30,2); compute max<=99".into(), "values in a table"),
        ("use wythoff; compute max<=50000".into(), "past the limit of"),
        ("use nimab(1,1000000); kernel n=10^9000".into(), "of memory"),
        ("use nim(4); count max<=10^6".into(), "positions visited"),
        ("use nim(2); moves 10^9 1".into(), "past the limit of"),
        ("sample 10^7 length=8".into(), "rows in a sample"),
        ("use wythoff; plot max<=5000".into(), "side of a heat map"),
        ("annotate long.txt".into(), "bytes in a line"),
        ("annotate deep.json".into(), "levels of nesting"),
    ] {
        let ran = limited(&scratch, &format!("{command}\nuse welter; get 01 select value")).fails_with(limit);
        assert!(ran.out.ends_with("value\n1\n") && ran.err.len() < 600, "{ran:?}");
    }
}

#[test]
fn what_memory_cannot_hold_is_refused() {
    for command in [
        "use nim(2); plot max<=4000 into plot.png",
        "use nim(2); table max<=1000",
        "use nim(2); count max<=990 by x1, x2",
        "use chomp; get [10^9,10^9]",
    ] {
        for kibibytes in [90_000, 160_000] {
            let ran = Scratch::new().run_shell(&format!("ulimit -v {kibibytes}; grundydb '{command}' > /dev/null"));
            assert!(ran.status == 0 || ran.status == 1 && ran.err.starts_with("error"), "{command}: {ran:?}");
        }
    }
}

#[test]
fn what_is_at_a_limit_works() {
    let scratch = Scratch::new();
    let script = format!(
        "get {}1 select value\ncount length=1024 popcount=1\ncompute length<=27\nuse wythoff; kernel n=10^9999 select n\n",
        "0".repeat(999_999)
    );
    assert!(
        limited(&scratch, &script).ok()
            == format!("value\n999999\ncount\n1024\ncomputed,reused\n134217728,0\nn\n1{}\n", "0".repeat(9_999))
    );
    limited(&scratch, "verify length<=27").fails_with("of memory");
}
