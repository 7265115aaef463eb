//! Games that users define, beside the same games programmed by hand.

use std::process::Command;

use crate::measure::{Fresh, Report, by_turns, output, seconds};
use crate::plain_rules;

/// Each game, its definition, and a position to ask for.
const EXAMPLES: [(&str, &str, &str); 18] = [
    ("mark", "mark on n { n-1; n/2 if n>0 }", "20"),
    ("coprime", "coprime on n { n-k for k in 1..n-1 if gcd(n,k)=1 }", "20"),
    ("triangles", "triangles on n { n - k*(k+1)/2 for k in 1..isqrt(2*n) }", "20"),
    ("primeless", "primeless on n { p-1 for p in divisors(n) if isprime(p) }", "20"),
    ("pins", "pins on n { split(a, n-k-a) for k in 1..2 for a in 0..(n-k)/2 }", "20"),
    ("mem0", "mem0 on (n, last) { (n-k, k) for k in 1..n if k != last }", "20 0"),
    ("reach(3)", "reach(times) on (n, most) { (n-k, times*k) for k in 1..min(n, most) }", "20 19"),
    ("halfpass", "halfpass on (n, pass in 0..1) { (n-k, pass) for k in 1..n/2; (n, pass-1) if n>0 }", "20 1"),
    ("nimhof", "nimhof on (x, y) { moves of wythoff; (x-3*k, y-2*k) for k in 1..x }", "20 12"),
    ("terminal(3)", "terminal(total) on (x, y) { moves of wythoff if x+y > total }", "20 12"),
    (
        "sharing",
        "sharing on sorted (a, b, c) { (a+k, b-k, c) for k in 1..(b-a)/2; (a+k, b, c-k) for k in 1..(c-a)/2; \
         (a, b+k, c-k) for k in 1..(c-b)/2 }",
        "0 0 20",
    ),
    (
        "slowly(4,1,2)",
        "slowly(n, least, most) on sorted piles(n) p { [if i in chosen then p[i]-1 else p[i] for i in 1..n] \
         for k in least..most for chosen in subsets(1..n, k) }",
        "2 3 5 8",
    ),
    (
        "bites",
        "bites on partition p { [if r >= i then min(p[r], j-1) else p[r] for r in 1..len(p)] \
         for i in 1..len(p) for j in 1..p[i] if i+j > 2 }",
        "[5,4,3]",
    ),
    ("peel", "peel on partition p { p[2..len(p)] if len(p) > 0; [x-1 for x in p] if len(p) > 0 }", "[5,4,3]"),
    (
        "coins",
        "coins on word w { set(w, i, 1, j, 0) for j in 1..len(w) if w[j]=1 for i in 1..j-1 if w[i]=0 }",
        "0010110101",
    ),
    (
        "palindromes",
        "palindromes on word w { w[1..i-1] ++ w[j+1..len(w)] for i in 1..len(w) for j in i..len(w) \
         let part = w[i..j] if part = reverse(part) }",
        "0010110101",
    ),
    (
        "turning",
        "turning on n { split(i for i in others) if n>0 for k in 0..3 for others in subsets(1..n-1, k) }",
        "20",
    ),
    ("scatter(3)", "scatter(most) on n { split(h for h in q) for q in partitions(n) if 2 <= len(q) <= most }", "12"),
];

/// The commands that define an example and choose it.
fn chosen(game: &str) -> String {
    let (_, definition, _) = EXAMPLES.iter().find(|(name, ..)| *name == game).expect("an example");
    format!("define {definition}; use {game}")
}

/// The time for some commands on an empty database.
fn from_empty(commands: &str) -> f64 {
    Fresh::new("welter").time(commands)
}

/// The times of our table and of a plain solver, which must find as many P-positions.
fn beside_plain(game: &str, bound: &str, p_positions: impl Fn() -> usize) -> [f64; 2] {
    let compute = format!("{}; compute {bound}", chosen(game));
    let ours = Fresh::new("welter").rows(&format!("{compute}; count {bound} value=0")).pop();
    by_turns(3, || {
        let (plain, theirs) = seconds(&p_positions);
        assert_eq!(ours, Some(theirs.to_string()), "{game}");
        [from_empty(&compute), plain]
    })
}

fn zeros(values: Vec<u16>) -> usize {
    values.into_iter().filter(|&value| value == 0).count()
}

pub fn rules(report: &mut Report) {
    let [ours, plain] = beside_plain("coprime", "heap<=10000", || zeros(plain_rules::coprime(10_000)));
    report.within("`coprime`, `compute heap<=10000`", ours, ("plain Rust", plain), 2.0);
    let [ours, plain] = beside_plain("triangles", "heap<=10^6", || zeros(plain_rules::triangles(1_000_000)));
    report.within("`triangles`, `compute heap<=10^6`", ours, ("plain Rust", plain), 2.0);
    let chomp = || plain_rules::chomp(50).into_values().filter(|&value| value == 0).count();
    let [ours, plain] = beside_plain("bites", "size<=50", chomp);
    report.faster("`bites` (Chomp), `compute size<=50`", ours, ("plain Rust", plain), 1.0);
    let [ours, plain] = beside_plain("nimhof", "max<=1500", || zeros(plain_rules::nimhof(1_500)));
    report.faster("`nimhof`, `compute max<=1500`", ours, ("plain Rust", plain), 10.0);

    let [pins, kayles] = [chosen("pins"), "use kayles".into()].map(|game| format!("{game}; compute heap<=10^5"));
    let [ours, built_in] = by_turns(5, || [from_empty(&pins), from_empty(&kayles)]);
    report.within("`pins`, `compute heap<=10^5`", ours, ("`kayles`", built_in), 3.0);

    first_answers(report);
    rectangle(report);
}

fn first_answers(report: &mut Report) {
    let times = EXAMPLES.map(|(game, _, position)| {
        let commands = format!("{}; get {position}", chosen(game));
        (game, by_turns(9, || [from_empty(&commands), from_empty("use wythoff; get 20 12")]))
    });
    let ratio = |(_, [ours, built_in]): &(&str, [f64; 2])| ours / built_in;
    let (game, [ours, built_in]) = times.into_iter().max_by(|a, b| ratio(a).total_cmp(&ratio(b))).expect("examples");
    let work = format!("`define` and one `get`, the worst of {} games: `{game}`", EXAMPLES.len());
    report.within(&work, ours, ("`get` in `wythoff`", built_in), 3.0);
}

fn rectangle(report: &mut Report) {
    if !report.has_peer("igsolve", &["--version"], "cargo install igsolve") {
        return;
    }
    let get = format!("get {}select value", "10 ".repeat(10));
    let [ours, theirs] = by_turns(5, || {
        let (ours, value) = seconds(|| Fresh::new("chomp").rows(&get).concat());
        let (theirs, said) = seconds(|| output(Command::new("igsolve").args(["chomp-sl", "-r", "10", "-c", "10"])));
        assert!(said.contains(&format!("initial position: {value}\n")), "{said}");
        [ours, theirs]
    });
    let work = format!(
        "`chomp`, `get` of the 10 × 10 rectangle: {:.2}× the time of igsolve's {:.0} ms",
        ours / theirs,
        1e3 * theirs
    );
    report.finishes(&work, ours);
}

/// A built-in game must keep up with its text. The last two have the larger tables, as they go by total or weight.
pub fn built_in(report: &mut Report) {
    for (game, position, bound) in [
        ("subtraction(squares)", "n", "heap<=500000"),
        ("subtraction(primes)", "n", "heap<=100000"),
        ("subtraction(1,3,4)", "n", "heap<=5000000"),
        ("nimhoff(3,4)", "sorted (a, b, c)", "max<=150"),
        ("amalgamation(3)", "sorted (a, b, c)", "max<=150"),
        ("lattice([[1,0],[0,1],[-1,1]])", "(a, b)", "max<=1500"),
    ] {
        let defined = format!("define text on {position} {{ moves of {game} }}; use text");
        let [ours, text] = by_turns(5, || {
            [&format!("use {game}"), &defined].map(|game| from_empty(&format!("{game}; compute {bound}")))
        });
        report.within(&format!("`{game}`, `compute {bound}`"), ours, ("as a definition", text), 1.2);
    }
}
