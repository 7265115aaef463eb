//! A large finite game with cycles, beside a backward search that is written for it.

use crate::measure::{Fresh, MIB, Report, by_turns, process, seconds};

/// Three moves that wrap round, so that play runs in circles.
fn definition(size: usize) -> String {
    format!("define round on n {{ n/2 if n>0; (3*n+1)%{size} if n>0; (n+7)%{size} if n>0 }}; use outcome(loopy(round))")
}

fn options(n: usize, size: usize) -> impl Iterator<Item = usize> {
    [n / 2, (3 * n + 1) % size, (n + 7) % size].into_iter().filter(move |_| n > 0)
}

/// The number of P-positions.
fn backward_search(size: usize) -> usize {
    let (mut starts, mut left) = (vec![0u32; size + 1], vec![0u8; size]);
    (0..size).flat_map(|n| options(n, size)).for_each(|option| starts[option] += 1);
    (1..=size).for_each(|n| starts[n] += starts[n - 1]);
    let mut earlier = vec![0u32; starts[size] as usize];
    for (n, left) in left.iter_mut().enumerate() {
        for option in options(n, size) {
            starts[option] -= 1;
            earlier[starts[option] as usize] = n as u32;
            *left += 1;
        }
    }
    let mut decided = Vec::from_iter((0..size).filter(|&n| left[n] == 0).map(|n| (n as u32, true)));
    let mut done = 0;
    while let Some(&(n, is_lost)) = decided.get(done) {
        for &from in &earlier[starts[n as usize] as usize..starts[n as usize + 1] as usize] {
            let left = &mut left[from as usize];
            if *left > 0 {
                *left = if is_lost { 0 } else { *left - 1 };
                decided.extend((*left == 0).then_some((from, !is_lost)));
            }
        }
        done += 1;
    }
    decided.iter().filter(|(_, is_lost)| *is_lost).count()
}

pub fn backward(report: &mut Report) {
    const SIZE: usize = 10_000_000;
    let compute = |size: usize| format!("{}; compute heap<{size}", definition(size));
    let small = format!("{}; count heap<10^5 value=0", compute(100_000));
    assert_eq!(Fresh::new("welter").rows(&small).pop(), Some(backward_search(100_000).to_string()));
    let mut memory = 0.0;
    let [ours, plain] = by_turns(7, || {
        let time;
        (time, memory) = process(&mut Fresh::new("welter").command(&compute(SIZE)));
        [time, seconds(|| std::hint::black_box(backward_search(std::hint::black_box(SIZE)))).0]
    });
    report.within("10^7 positions with cycles", ours, ("a plain backward search", plain), 1.0);
    report.at_most(
        "Its memory, beyond 4 bytes a move",
        memory * MIB / SIZE as f64 - 3.0 * 4.0,
        16.0,
        "bytes a position",
    );
}
