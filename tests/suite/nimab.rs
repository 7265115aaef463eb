//! NIM(a,b): the rules, the mex_b recursion and the polynomial algorithm give the same positions.

use std::collections::BTreeSet;

use num_bigint::{BigInt, BigUint};

use crate::common::Scratch;
use crate::naive::tuples;

/// Gurvich's recursion, with his exceptions for misère play.
fn recursion(a: u64, b: u64, misere: bool, count: u64) -> Vec<(u64, u64)> {
    let (mut used, mut pairs) = (BTreeSet::new(), Vec::new());
    for n in 0..count {
        let x = used.iter().find(|&&s| used.range(s + 1..=s + b).next().is_none()).map_or(0, |s| s + b);
        pairs.push((x, x + a * n + u64::from(misere && a > 1)));
        used.extend([x, pairs[n as usize].1]);
    }
    if misere && a == 1 {
        pairs.splice(..2, [(0, 1), (b + 1, b + 1)]);
    }
    pairs
}

fn games() -> impl Iterator<Item = (u64, u64, bool, String)> {
    let name = |a, b, misere| if misere { format!("misere(nimab({a},{b}))") } else { format!("nimab({a},{b})") };
    (1..=6).flat_map(move |a| (1..=6).flat_map(move |b| [false, true].map(|misere| (a, b, misere, name(a, b, misere)))))
}

fn is_move(a: u64, b: u64, from: &[u64], to: &[u64]) -> bool {
    from != to
        && from[0] >= to[0]
        && from[1] >= to[1]
        && ((from[0] - to[0]).abs_diff(from[1] - to[1]) < a || (from[0] - to[0]).min(from[1] - to[1]) < b)
}

#[test]
fn rules_recursion_table_and_algorithm_agree() {
    let [stored, theory] = [Scratch::new(), Scratch::with_no_budget()];
    for (a, b, misere, name) in games() {
        let pairs = recursion(a, b, misere, 200);
        let listed: Vec<String> = pairs.iter().enumerate().map(|(n, (x, y))| format!("{n},{x},{y}")).collect();
        assert_eq!(theory.rows(&name, "kernel n=0..199"), listed, "{name}");

        let mut losing: Vec<Vec<u64>> = Vec::new();
        for position in tuples(2, 150) {
            if !(misere && position == [0, 0] || losing.iter().any(|to| is_move(a, b, &position, to))) {
                losing.push(position);
            }
        }
        let halves: Vec<(u64, u64)> = losing.iter().filter(|p| p[0] <= p[1]).map(|p| (p[0], p[1])).collect();
        assert_eq!(halves, pairs[..pairs.partition_point(|pair| pair.1 <= 150)], "{name}");
        losing.sort_by_key(|p| p[0].max(p[1]));
        let rows: Vec<String> = losing.iter().map(|p| format!("{},{},0", p[0], p[1])).collect();
        assert_eq!(
            (stored.rows(&name, "find 0 max<=150"), theory.rows(&name, "find 0 max<=150")),
            (rows.clone(), rows),
            "{name}"
        );

        for position in tuples(2, 40).into_iter().step_by(3).chain(tuples(2, 3)) {
            let moves = theory.rows(&name, &format!("best {} {} select to", position[0], position[1]));
            let winning: Vec<String> = losing
                .iter()
                .filter(|to| is_move(a, b, &position, to))
                .map(|to| format!("{} {}", to[0], to[1]))
                .collect();
            assert!(
                moves.is_empty() == winning.is_empty() && moves.iter().all(|to| winning.contains(to)),
                "{name}: {position:?}"
            );
            assert_eq!(
                theory.row(&name, &format!("get {} {} select outcome", position[0], position[1])) == "P",
                losing.contains(&position)
            );
        }
    }
}

#[test]
fn fraenkels_floor_formula_holds_at_a_thousand_digits() {
    let (scratch, n) = (Scratch::new(), BigInt::from(7u8).pow(1183));
    for a in 1..=6i32 {
        let x = ((2 - a) * &n + (&n * &n * (a * a + 4)).sqrt()) / 2;
        let (name, y): (_, BigInt) = (format!("fraenkel({a})"), &x + a * &n);
        assert_eq!(scratch.row(&name, &format!("kernel n={n}")), format!("{n},{x},{y}"));
        assert_eq!(scratch.row(&name, &format!("get {y} {x} select value,outcome")), "0,P");
        assert_eq!(scratch.row(&name, &format!("get {x} {} select value,outcome", &y + 1)), ",N");
        assert!(scratch.rows(&name, &format!("best {x} {}", &y + 1)).contains(&format!("{x} {y},0")));
        assert_eq!(scratch.rows(&name, &format!("find 0 x1={x}")), [format!("{x},{y},0")]);
        assert_eq!(scratch.row(&name, &format!("count value=0 max<={y}")), (2i32 * &n + 1i32).to_string());
    }
}

#[test]
fn ten_thousand_digits_work_and_scale_with_the_parameters() {
    let scratch = Scratch::new();
    let x = |name| scratch.row(name, "kernel n=10^9999 select x").parse::<BigUint>().unwrap();
    assert_eq!(x("nimab(6,9)"), x("nimab(2,3)") * 3u8);
}

#[test]
fn the_limits_are_the_published_ones_and_scale() {
    #[rustfmt::skip]
    #[allow(clippy::approx_constant)]
    const LIMITS: [[f64; 6]; 6] = [
        [1.618033988750, 3.079595623491, 4.530132718102, 5.977144180262, 7.422574839705, 8.867159675384],
        [1.414213562373, 3.236067977500, 4.295798071410, 6.159191246983, 7.179430345865, 9.060265436204],
        [1.302775637732, 2.613470267582, 4.854101966250, 5.616318453796, 6.894512737582, 9.238786870474],
        [1.236067977500, 2.828427124746, 3.752363196069, 6.472135955000, 7.015730697025, 8.591596142819],
        [1.192582403567, 2.404313580736, 3.797913251104, 4.846544993682, 8.090169943749, 8.474499082844],
        [1.162277660168, 2.605551275464, 4.242640687119, 5.226940535163, 5.907751301931, 9.708203932499],
    ];
    let scratch = Scratch::new();
    let fact = |a: u64, b: u64, key: &str| {
        scratch
            .rows(&format!("nimab({a},{b})"), "info")
            .iter()
            .find_map(|row| Some(row.strip_prefix(key)?[1..].to_owned()))
            .unwrap()
    };
    let scaled = |a, b| fact(a, b, "limit").replace('.', "").parse::<BigInt>().unwrap();
    for (a, b, ..) in games().filter(|game| !game.2) {
        assert!((fact(a, b, "limit").parse::<f64>().unwrap() - LIMITS[a as usize - 1][b as usize - 1]).abs() < 1e-12);
        assert!((scaled(7 * a, 7 * b) - scaled(a, b) * 7u8).magnitude() <= &4u8.into());
    }
    let root_five = (BigInt::from(10u8).pow(62) * 5u8).sqrt();
    assert_eq!(scaled(1, 1), (root_five + BigInt::from(10u8).pow(31) + 10) / 20);
    assert_eq!([fact(3, 1, "polynomial"), fact(2, 3, "polynomial")], ["z^2 - 3*z - 1", "z^4 - z^2 - z - 1"]);
}
