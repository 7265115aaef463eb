//! Rules that get a kernel, or every core, against the walk over their moves.

use grundydb::internals::control::Control;
use grundydb::internals::solve::job::Job;
use grundydb::internals::solve::method::Trust;
use grundydb::internals::{Definitions, nimber::Nimber};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Scratch, rounds};

fn job(rules: &str, game: &str, level: u64, trust: Trust) -> Job {
    let mut definitions = Definitions::shipped();
    definitions.define(&format!("define mine on {rules}")).unwrap();
    Job::new(&definitions.game(game).unwrap(), level, trust).unwrap()
}

fn values(rules: &str, game: &str, level: u64, trust: Trust) -> Vec<Nimber> {
    job(rules, game, level, trust).values(&Control::default()).unwrap()
}

#[track_caller]
fn agrees(rules: &str, game: &str, level: u64, method: &str) {
    let chosen = job(rules, game, level, Trust::Tuned).method();
    assert!(chosen.contains(method), "{game} of {rules}: {chosen}");
    assert!(
        values(rules, game, level, Trust::Tuned) == values(rules, game, level, Trust::RulesOnly),
        "{game} of {rules}"
    );
}

const FIVE_RAYS: &str = "{ moves of wythoff; (x-k, y-2*k) for k in 1..x; (x-2*k, y-k) for k in 1..y }";

#[test]
fn marked_lines_give_the_outcomes_of_random_rays() {
    for seed in 0..rounds(40) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut rays = vec![[0, random.random_range(1..4), 0, 1]];
        rays.extend((0..random.random_range(0..5)).map(|_| [(); 4].map(|()| random.random_range(0..4))));
        rays.retain(|ray| ray[0] + ray[1] > 0);
        let is_sorted = seed % 2 == 0;
        rays.extend(rays.clone().into_iter().filter(|_| is_sorted).map(|[i, j, a, b]| [j, i, b, a]));
        let written = |[i, j, a, b]: &[u64; 4]| match a + b {
            0 => format!("(x-{i}, y-{j})"),
            _ => format!("(x-{i}-{a}*k, y-{j}-{b}*k) for k in 0..x+y"),
        };
        let moves = Vec::from_iter(rays.iter().map(written)).join("; ");
        let rules = format!("{}(x, y) {{ {moves} }}", if is_sorted { "sorted " } else { "" });
        // Nim by itself has another kernel.
        let method = if rays.len() > 2 { "marked" } else { "" };
        agrees(&rules, if seed % 3 == 0 { "outcome(misere(mine))" } else { "outcome(mine)" }, 24, method);
    }
}

#[test]
fn far_p_positions_of_five_rays_are_listed_in_row_order_and_are_those_of_a_plain_search() {
    const LEVEL: i64 = 6_000;
    let (mut lines, mut expected) = (std::collections::HashSet::new(), Vec::new());
    let lines_through = |x: i64, y: i64| [(0, x), (1, y), (2, y - x), (3, y - 2 * x), (4, 2 * y - x)];
    for x in 0..=LEVEL {
        let is_free = |y: &i64| lines_through(x, *y).iter().all(|line| !lines.contains(line));
        if let Some(y) = (x..=LEVEL).take_while(|_| !lines.contains(&(0, x))).find(is_free) {
            lines.extend([lines_through(x, y), lines_through(y, x)].concat());
            expected.extend([(y, x, y), (y, y, x)]);
        }
    }
    expected.sort_unstable();
    expected.dedup();
    let rows = String::from_iter(expected.iter().map(|(_, x, y)| format!("{x},{y}\n")));
    for board in ["sorted (x, y)", "(x, y)"] {
        let find = format!("define mine on {board} {FIVE_RAYS}; use mine; find 0 max<={LEVEL} select x1, x2");
        assert!(Scratch::new().run(&find).ok() == format!("x1,x2\n{rows}"), "{board}");
    }
}

#[test]
fn bundled_blocks_grow_are_read_and_are_salvaged_like_any_others() {
    let scratch = Scratch::new();
    scratch.run("use outcome(wythoff); compute max<=50000; compute max<=80000").ok();
    let last = "use outcome(wythoff); count max=79000..80000 value=0 classes; get 49442 79999 select value";
    let pairs = (0..50_000u64).map(|n| (n + (5 * n * n).isqrt()) / 2 + n).filter(|max| (79_000..=80_000).contains(max));
    let expected = format!("count\n{}\nvalue\n0\n", pairs.count());
    let folder = scratch.path("db/tables/outcome(nimab(1,1))");
    let bundle = [&0u64.to_le_bytes()[..], &(1u32 << 24).to_le_bytes()].concat();
    let log = std::fs::read(folder.join("tree/db")).unwrap();
    assert!(log.windows(20).any(|record| record.starts_with(b"GDBR") && record[12..] == bundle[4..]));
    let before = scratch.stored_bytes("outcome(nimab(1,1))");
    assert_eq!(scratch.run(last).ok(), expected);
    std::fs::write(folder.join("tree/conf"), "not sled's").unwrap();
    scratch.run("repair");
    assert!(scratch.stored_bytes("outcome(nimab(1,1))") == before);
}

#[test]
fn rays_that_stop_short_or_treat_sorted_piles_unlike_are_not_marked() {
    for rules in [
        "(x, y) { (x, y-k) for k in 1..y; (x-k, y-k) for k in 1..x-1 }",
        "(x, y) { (x, y-k) for k in 1..y; (x-k, y) for k in 1..min(x, 1000) }",
        "(x, y) { (x, y-k) for k in 1..y; (x-k, y) for k in 1..x if y != 700 }",
        "(x, y) { (x, y-k) for k in 1..y; (x-k, y) for k in 1..y }",
        "(x, y) { (x, y-k) for k in 1..y; (k, y) for k in 1..x-1 }",
        "(x, y) { (x, y-k) for k in 1..y; (x-k, y+k) for k in 1..x }",
        "sorted (x, y) { moves of wythoff; (x-k, y-2*k) for k in 1..x }",
    ] {
        assert!(!job(rules, "outcome(mine)", 20, Trust::Tuned).method().contains("marked"), "{rules}");
    }
}

#[test]
fn the_moves_of_nim_a_b_get_its_kernel_sorted_or_not_and_go_on_from_any_level() {
    let wythoff = "{ (k, y) for k in 0..x-1; (x, y-k) for k in 1..y; (x-k, y-k) for k in 1..min(x, y) }";
    for board in ["sorted (x, y)", "(x, y)"] {
        for (moves, game) in [(wythoff, "mine"), ("{ moves of nimab(2,3) }", "misere(mine)")] {
            agrees(&format!("{board} {moves}"), game, 40, "bitsets");
        }
        agrees(&format!("{board} {{ moves of wythoff; (x-1, y-2); (x-2, y-1) }}"), "mine", 12, "machine code");
    }
    let steps = "compute max<=7; compute max<=45; compute max<=70; verify select wrong";
    assert!(Scratch::new().run(&format!("define mine on (x, y) {wythoff}; use mine; {steps}")).ok().ends_with("\n0\n"));
}

#[test]
fn filed_p_positions_give_the_outcomes_of_exact_nim() {
    let lowering = |piles: usize, sizes: &str| {
        format!(
            "sorted piles({piles}) p {{ [p[i]-t[i] for i in 1..{piles}] for t in tuples([0..x for x in p]) \
             if {} }}",
            sizes.replace('#', "sum(x > 0 for x in t)")
        )
    };
    let pairs =
        "sorted piles(5) p { set(p, i, a, j, b) for i in 1..5 for j in i+1..5 for a in 0..p[i]-1 for b in 0..p[j]-1 }";
    for (rules, level) in [(pairs.into(), 6), (lowering(4, "2 <= # <= 3"), 5), (lowering(3, "# = 3"), 7)] {
        agrees(&rules, "outcome(mine)", level, "filed");
        agrees(&rules, "outcome(misere(mine))", level, "filed");
    }
}

#[test]
fn every_core_gives_the_values_of_one_also_where_moves_keep_the_total() {
    let peel = "partition p { p[2..len(p)] if len(p) > 0; [x-1 for x in p] if len(p) > 0 }";
    let bar = "sorted piles(9) p { [if r <= i then min(p[r], p[i]-1) else p[r] for r in 1..9] for i in 1..3; set(p, 9, p[9]/2) if p[9] > 0 }";
    let shift = "(x, y, z) { (x-1, y, z); (x, y/2, z) if y > 0; (x-1, y, z+1) if z < y; (x, y, z-3) }";
    let word = "word w { w[2..len(w)] if len(w) > 0; set(w, 1, 0) if len(w) > 0 and w[1] = 1 }";
    for (rules, game, level) in
        [(peel, "mine", 32), (bar, "misere(mine)", 9), (shift, "remoteness(mine)", 33), (word, "mine", 15)]
    {
        agrees(rules, game, level, "machine code");
    }
    let stored = |threads: &str| {
        let scratch = Scratch::new();
        let commands =
            format!("define mine on {peel}; use mine; compute size<=20; compute size<=36; export mine into a.gdb");
        scratch.run_shell(&format!("RAYON_NUM_THREADS={threads} grundydb '{commands}'")).ok();
        std::fs::read(scratch.path("a.gdb")).unwrap()
    };
    assert!(stored("1") == stored("3"));
}

#[test]
fn a_bound_on_the_parts_spares_the_other_partitions_and_changes_nothing() {
    let by_loops = "n { split(a, n-a) for a in 1..n/2; split(a, b, n-a-b) for a in 1..n/3 for b in a..(n-a)/2 }";
    let bounded = "n { split(h for h in q) for q in partitions(n) if 2 <= len(q) <= 3 }";
    for trust in [Trust::Tuned, Trust::RulesOnly] {
        assert_eq!(values(bounded, "mine", 90, trust), values(by_loops, "mine", 90, trust));
    }
    for condition in ["len(q) = 1", "len(q) < 5", "2 >= len(q)", "len(q) > 1 if len(q) <= 8", "len(q) <= 0"] {
        // A condition of another kind hides the bound.
        let rules =
            |first: &str| format!("n {{ split(q[1], q[3]/2) for q in partitions(n-1) if {first} {condition} }}");
        let expected = values(&rules("n >= 0 and"), "mine", 18, Trust::RulesOnly);
        for trust in [Trust::Tuned, Trust::RulesOnly] {
            assert_eq!(values(&rules(""), "mine", 18, trust), expected, "{condition}");
        }
    }
}

#[test]
fn one_position_comes_from_the_formula_where_the_table_is_large() {
    let scratch = Scratch::new();
    let source = || scratch.run_shell("grundydb -v get 001101").err;
    scratch.run("compute length<=26").ok();
    assert!(source().contains("stored"));
    scratch.run("compute length<=27").ok();
    assert!(source().contains("formula") && scratch.run("get 001101 select value").ok() == "value\n7\n");
}

#[test]
fn estimates_come_from_counted_work_and_its_growth() {
    let grundy = Job::new(&crate::common::game("grundy"), 1_000_000, Trust::Tuned).unwrap().seconds(0);
    let coprime = job("n { n-k for k in 1..n-1 if gcd(n,k)=1 }", "mine", 10_000_000, Trust::Tuned).seconds(0);
    // 10,000 heaps of the second take about a second, and its work is quadratic.
    assert!(grundy < 3.0 && (3e5..5e6).contains(&coprime), "{grundy} {coprime}");
}
