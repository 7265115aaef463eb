//! The rules again, as plainly as they can be written, sharing no code with the product.

use std::collections::{BTreeSet, HashMap};

pub type Position = Vec<u64>;
type Moves = Box<dyn Fn(&[u64]) -> BTreeSet<Position>>;

/// Every tuple of so many piles up to `max`, in lexicographic order.
pub fn tuples(piles: usize, max: u64) -> Vec<Position> {
    below(&vec![max; piles])
}

fn below(position: &[u64]) -> Vec<Position> {
    position.iter().fold(vec![vec![]], |all, &pile| {
        all.iter().flat_map(|start| (0..=pile).map(move |size| [&start[..], &[size]].concat())).collect()
    })
}

/// A game whose moves are the takes that `allows`.
fn taking(allows: impl Fn(&[u64]) -> bool + 'static) -> Moves {
    Box::new(move |from| {
        let is_move =
            |to: &Position| to != from && allows(&from.iter().zip(to).map(|(from, to)| from - to).collect::<Vec<_>>());
        below(from).into_iter().filter(is_move).collect()
    })
}

fn sorted(mut heaps: Position) -> Position {
    heaps.sort();
    heaps
}

fn touched(take: &[u64]) -> u64 {
    take.iter().filter(|&&amount| amount > 0).count() as u64
}

fn heaps(leaves: impl Fn(u64) -> Vec<Position> + 'static) -> Moves {
    Box::new(move |from| {
        let options = (0..from.len())
            .flat_map(|i| leaves(from[i]).into_iter().map(move |left| [&from[..i], &left, &from[i + 1..]].concat()));
        let tidy = |mut heaps: Position| {
            heaps.retain(|&heap| heap > 0);
            heaps.sort();
            if heaps.is_empty() { vec![0] } else { heaps }
        };
        options.map(tidy).collect()
    })
}

fn octal(digits: Vec<u64>) -> Moves {
    heaps(move |heap| {
        let mut all = Vec::new();
        for (digit, left) in digits.iter().zip((0..=heap).rev()) {
            all.extend((digit & 1 > 0 && left == 0 && heap > 0 || digit & 2 > 0 && left > 0).then(|| vec![left]));
            all.extend((1..left).filter(|_| digit & 4 > 0).map(|part| vec![part, left - part]));
        }
        all
    })
}

fn subtraction(allows: impl Fn(u64) -> bool + 'static) -> Moves {
    heaps(move |heap| (1..=heap).filter(|&amount| allows(amount)).map(|amount| vec![heap - amount]).collect())
}

fn zeckendorf(reversed: bool) -> Moves {
    Box::new(move |from| {
        let mut trades = vec![(vec![0, 0], vec![1]), (vec![1, 1], vec![0, 2])];
        trades.extend((0..from.len()).map(|i| (vec![i, i + 1], vec![i + 2])));
        trades.extend((2..from.len()).map(|i| (vec![i, i], vec![i - 2, i + 1])));
        let trade = |(small, large): (Vec<usize>, Vec<usize>)| {
            let (spent, gained) = if reversed { (large, small) } else { (small, large) };
            let mut to = [from, &[0; 3]].concat();
            for part in spent {
                to[part] = to[part].checked_sub(1)?;
            }
            gained.into_iter().for_each(|part| to[part] += 1);
            to.truncate(to.iter().rposition(|&count| count > 0)? + 1);
            Some(to)
        };
        trades.into_iter().filter_map(trade).collect()
    })
}

fn lattice(name: &str) -> Moves {
    let sets: Vec<Vec<Vec<i64>>> =
        serde_json::from_str(&format!("[{}]", &name["lattice(".len()..name.len() - 1])).unwrap();
    Box::new(move |from| {
        let targets =
            sets[0].iter().map(|rule| from.iter().zip(rule).map(|(&x, step)| x as i64 - step).collect::<Vec<_>>());
        let on_board =
            |to: &Vec<i64>| to.iter().all(|&x| x >= 0) && !sets.get(1).is_some_and(|defeated| defeated.contains(to));
        targets.filter(on_board).map(|to| to.into_iter().map(|x| x as u64).collect()).collect()
    })
}

fn nimhoff(name: &str, h: u64) -> Moves {
    // As JSON, in which a set that holds 0 lists what it leaves out.
    let json = name
        .find('[')
        .map(|start| name[start..name.len() - 1].replace("all", "[0]").replace("except(", "[0,").replace(')', "]"));
    let sets: Vec<Vec<u64>> = json.map_or(Vec::new(), |json| serde_json::from_str(&json).unwrap());
    taking(move |take| {
        let (total, pile) = (take.iter().sum::<u64>(), take.iter().position(|&amount| amount > 0).unwrap());
        total < h || touched(take) == 1 && sets.get(pile).is_none_or(|set| set.contains(&total) != set.contains(&0))
    })
}

fn moves_of(name: &str) -> Moves {
    let numbers: Vec<u64> =
        name.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect();
    let [first, second] = [0, 1].map(|index| numbers.get(index).copied().unwrap_or(1));
    let is_arc =
        move |take: &[u64]| (0..first).any(|start| (second..first).all(|i| take[((start + i) % first) as usize] == 0));
    match name.split('(').next().unwrap() {
        "welter" => Box::new(|from| {
            let pairs = (0..from.len())
                .flat_map(|coin| (0..coin).map(move |hole| (coin, hole)))
                .filter(|&(coin, hole)| from[coin] > from[hole]);
            let swap = |(coin, hole)| {
                let mut to = from.to_vec();
                to.swap(coin, hole);
                to
            };
            pairs.map(swap).collect()
        }),
        "wythoff" | "fraenkel" | "nimab" => {
            taking(move |take| take[0].abs_diff(take[1]) < first || take[0].min(take[1]) < second)
        }
        "nim" | "moore" => taking(move |take| touched(take) <= second),
        "slow" => taking(move |take| take.iter().all(|&amount| amount <= 1) && touched(take) <= second),
        "exactslow" => taking(move |take| take.iter().all(|&amount| amount <= 1) && touched(take) == second),
        "circular" => taking(is_arc),
        "nimhoff" => nimhoff(name, second),
        "amalgamation" => Box::new(move |from| {
            let mut options = moves_of("nim(1)")(from);
            for (i, j) in (0..from.len())
                .flat_map(|j| (0..j).map(move |i| (i, j)))
                .filter(|&(i, j)| from[i].min(from[j]) >= second)
            {
                let mut to = from.to_vec();
                (to[i], to[j]) = (from[i] + from[j], 0);
                options.insert(to);
            }
            options
        }),
        "lattice" => lattice(name),
        "half_pass" => Box::new(|from| {
            let takes = (1..=from[0] / 2).map(|take| vec![from[0] - take, from[1]]);
            takes.chain((from[0] > 0 && from[1] > 0).then(|| vec![from[0], 0])).collect()
        }),
        "lctr" => Box::new(|from| {
            let narrower = from.iter().map(|part| part - 1).filter(|&part| part > 0).collect();
            from.split_first().map(|(_, rest)| [rest.to_vec(), narrower].into()).unwrap_or_default()
        }),
        // Turn one, two or three coins. Here heap 0 is a coin, and has a move.
        "turtles" => Box::new(|from| {
            let leaves = |heap: u64| {
                let pairs = (0..heap).flat_map(|b| (0..b).map(move |a| vec![a, b]));
                pairs.chain((0..heap).map(|a| vec![a])).chain([vec![]])
            };
            let options = (0..from.len())
                .flat_map(|i| leaves(from[i]).map(move |left| [&from[..i], &left, &from[i + 1..]].concat()));
            options.map(sorted).collect()
        }),
        "zeckendorf" => zeckendorf(name.contains("reversed")),
        "kayles" => octal(vec![0, 7, 7]),
        "dawson" => octal(vec![0, 1, 3, 7]),
        "octal" => octal(name.chars().filter_map(|digit| digit.to_digit(8)).map(u64::from).collect()),
        "hexadecimal" => heaps(crate::heaps::plain::coded(&name["hexadecimal".len()..]).0),
        "heaps" => taking(move |take| touched(take) == 1 && [first, second].contains(&take.iter().sum())),
        "grundy" => {
            heaps(|heap| (1..heap).filter(|part| 2 * part != heap).map(|part| vec![part, heap - part]).collect())
        }
        _ if name == "subtraction(except(2,5))" => subtraction(|amount| amount != 2 && amount != 5),
        _ if name == "subtraction(squares)" => subtraction(|amount| amount.isqrt().pow(2) == amount),
        _ if name == "subtraction(primes)" => {
            subtraction(|amount| amount > 1 && (2..amount).all(|factor| amount % factor > 0))
        }
        _ if name == "subtraction(fibonacci)" => {
            subtraction(|amount| [1, 2, 3, 5, 8, 13, 21, 34, 55, 89].contains(&amount))
        }
        "subtraction" => subtraction(move |amount| numbers.contains(&amount)),
        _ => panic!("{name} has no naive rules"),
    }
}

/// A game solved by memoised recursion. A word is a position of 0s and 1s.
pub struct Naive {
    statistic: String,
    pub moves: Moves,
    values: HashMap<Position, u64>,
}

impl Naive {
    pub fn new(name: &str) -> Self {
        let wrapped = name.split_once('(').filter(|(outer, _)| ["misere", "remoteness", "outcome"].contains(outer));
        let (statistic, name) = wrapped.map_or(("", name), |(outer, inner)| (outer, &inner[..inner.len() - 1]));
        Self { statistic: statistic.into(), moves: moves_of(name), values: HashMap::new() }
    }

    pub fn value(&mut self, position: &[u64]) -> u64 {
        if let Some(&value) = self.values.get(position) {
            return value;
        }
        let options: BTreeSet<u64> = (self.moves)(position).iter().map(|option| self.value(option)).collect();
        let value = match (self.statistic.as_str(), options.last()) {
            ("misere", None) => 1,
            ("outcome", _) => options.contains(&0).into(),
            ("remoteness", Some(greatest)) => 1 + options.iter().find(|&value| value % 2 == 0).unwrap_or(greatest),
            _ => (0..).find(|value| !options.contains(value)).unwrap(),
        };
        self.values.insert(position.to_vec(), value);
        value
    }

    pub fn loses(&mut self, position: &[u64]) -> bool {
        let value = self.value(position);
        value == 0 || self.statistic == "remoteness" && value.is_multiple_of(2)
    }
}

/// Welter's values for all words up to `length`, by the mask of their coins' squares.
pub fn welter_table(length: u32) -> Vec<u8> {
    let mut values: Vec<u8> = Vec::new();
    for coins in 0..1usize << length {
        let moves = (0..length).filter(|from| coins >> from & 1 == 1).flat_map(|from| {
            (0..from).filter(move |to| coins >> to & 1 == 0).map(move |to| coins ^ 1 << from ^ 1 << to)
        });
        values.push(moves.fold(0u64, |seen, option| seen | 1 << values[option]).trailing_ones() as u8);
    }
    values
}

/// The values up to `max` of a game in which the same takes are moves wherever they fit. It reaches further than [`Naive`].
pub fn by_takes(name: &str, piles: usize, max: u64) -> impl Fn(&[u64]) -> u32 + use<> {
    let place = move |position: &[u64]| position.iter().fold(0, |place, pile| place * (max + 1) + pile) as usize;
    let take_to = |option: &Position| Vec::from_iter(option.iter().map(|pile| max - pile));
    let options = moves_of(name)(&vec![max; piles]);
    let takes = Vec::from_iter(options.iter().rev().map(take_to).map(|take| (place(&take), take)));
    let mut values: Vec<u32> = Vec::new();
    for position in tuples(piles, max) {
        let mut is_option = vec![false; piles * max as usize + 2];
        for (distance, take) in takes.iter().take_while(|(distance, _)| *distance <= values.len()) {
            if take.iter().zip(&position).all(|(amount, pile)| amount <= pile) {
                is_option[values[values.len() - distance] as usize] = true;
            }
        }
        values.push(is_option.iter().position(|is_option| !is_option).unwrap() as u32);
    }
    move |position| values[place(position)]
}
