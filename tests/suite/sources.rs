//! Every command, of every source of values, under every statistic, against the naive rules.

use std::collections::BTreeSet;

use grundydb::{Answer, Session};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Scratch, rounds, spaced};
use crate::language::naive::partitions;
use crate::naive::{Naive, Position, tuples};

const TURTLES: &str = "define turtles on n { split(); a for a in 0..n-1; split(a,b) for b in 0..n-1 for a in 0..b-1 }";
const EVERY_STATISTIC: &[&str] = &["", "misere", "outcome", "remoteness"];

#[derive(Clone, Copy, PartialEq)]
enum Board {
    Heap,
    /// Single heaps in a table, and up to three in a position.
    Heaps,
    Piles(usize),
    /// A heap, and a pass that is 0 or 1.
    HeapAndPass,
    Partition,
    Word,
}

/// A game, and the source that its values come from past the table.
struct Case {
    game: &'static str,
    statistics: &'static [&'static str],
    board: Board,
    /// The level of the table that is stored first, and the highest that is listed.
    levels: (u64, u64),
    /// What else is stored first.
    setup: &'static str,
    /// A position that no table reaches by itself.
    far: &'static [u64],
}

const CASES: [Case; 12] = [
    // Theorems, which hold for some statistics and not for others.
    Case {
        game: "circular(4,2)",
        statistics: EVERY_STATISTIC,
        board: Board::Piles(4),
        levels: (1, 2),
        setup: "",
        far: &[0, 0, 0, 200],
    },
    Case {
        game: "nimhoff(3,2)",
        statistics: EVERY_STATISTIC,
        board: Board::Piles(3),
        levels: (2, 4),
        setup: "",
        far: &[0, 0, 500],
    },
    Case {
        game: "moore(4,2)",
        statistics: EVERY_STATISTIC,
        board: Board::Piles(4),
        levels: (1, 2),
        setup: "",
        far: &[0, 1, 0, 150],
    },
    Case { game: "welter", statistics: EVERY_STATISTIC, board: Board::Word, levels: (3, 7), setup: "", far: &[] },
    // Tables alone.
    Case { game: "wythoff", statistics: EVERY_STATISTIC, board: Board::Piles(2), levels: (4, 12), setup: "", far: &[] },
    Case {
        game: "half_pass",
        statistics: EVERY_STATISTIC,
        board: Board::HeapAndPass,
        levels: (5, 30),
        setup: "",
        far: &[],
    },
    Case { game: "turtles", statistics: &[""], board: Board::Heaps, levels: (2, 5), setup: "", far: &[] },
    // A proof, a period and a quotient.
    Case {
        game: "slow(2,2)",
        statistics: EVERY_STATISTIC,
        board: Board::Piles(2),
        levels: (3, 9),
        setup: "use slow(2,2); prove value=0 iff x1%2=0 and x2%2=0",
        far: &[],
    },
    Case {
        game: "subtraction(1,3,4)",
        statistics: EVERY_STATISTIC,
        board: Board::Heap,
        levels: (5, 60),
        setup: "use subtraction(1,3,4); period",
        far: &[],
    },
    Case {
        game: "kayles",
        statistics: &[""],
        board: Board::Heaps,
        levels: (3, 9),
        setup: "use kayles; period",
        far: &[],
    },
    Case {
        game: "octal(0.75)",
        statistics: &["misere"],
        board: Board::Heaps,
        levels: (3, 7),
        setup: "use octal(0.75); quotient heap<=8",
        far: &[],
    },
    // A search, and the position that it stores.
    Case {
        game: "lctr",
        statistics: EVERY_STATISTIC,
        board: Board::Partition,
        levels: (3, 8),
        setup: "use lctr; compute [150,3]",
        far: &[150, 3],
    },
];

impl Board {
    fn level_field(self) -> &'static str {
        match self {
            Self::Heap | Self::Heaps => "heap",
            Self::Piles(_) | Self::HeapAndPass => "max",
            Self::Partition => "size",
            Self::Word => "length",
        }
    }

    fn columns(self) -> String {
        match self {
            Self::Heap | Self::Heaps => "heap".into(),
            Self::Piles(piles) => (1..=piles).map(|pile| format!("x{pile}")).collect::<Vec<_>>().join(", "),
            Self::HeapAndPass => "x1, x2".into(),
            Self::Partition => "partition".into(),
            Self::Word => "word".into(),
        }
    }

    /// Every position that a filter up to `level` takes.
    fn up_to(self, level: u64) -> Vec<Position> {
        let sizes = 1..=level as i64;
        match self {
            Self::Heap | Self::Heaps => tuples(1, level),
            Self::Piles(piles) => tuples(piles, level),
            Self::HeapAndPass => tuples(2, level).into_iter().filter(|position| position[1] <= 1).collect(),
            Self::Partition => sizes
                .flat_map(|size| partitions(size, size))
                .map(|parts| parts.into_iter().map(|part| part as u64).collect())
                .collect(),
            Self::Word => sizes.flat_map(|length| tuples(length as usize, 1)).collect(),
        }
    }

    fn written(self, position: &[u64]) -> String {
        match self {
            Self::Partition => format!("{position:?}"),
            Self::Word => spaced(position).replace(' ', ""),
            _ => spaced(position),
        }
    }

    fn read(self, text: &str) -> Position {
        let text = if self == Self::Word { spaced(text.chars()) } else { text.into() };
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
    }
}

/// One game under one statistic, as the product and the naive rules see it.
struct Trial<'a> {
    name: String,
    board: Board,
    session: &'a mut Session,
    naive: Naive,
    /// Misère play of several heaps has outcomes, and no values.
    has_values: bool,
}

impl Trial<'_> {
    fn rows(&mut self, command: &str) -> Vec<Vec<String>> {
        let failed = |error| panic!("{}: {command}: {error}", self.name);
        let Answer::Rows(rows) = self.session.execute(command).unwrap_or_else(failed) else { panic!("{command}") };
        let columns = rows.columns().to_vec();
        let cells = |row: grundydb::Row| columns.iter().map(|name| row.get(name).unwrap_or("").to_owned()).collect();
        rows.map(|row| cells(row.unwrap())).collect()
    }

    fn options(&mut self, command: &str) -> BTreeSet<Position> {
        self.rows(&format!("{command} select to")).iter().map(|row| self.board.read(&row[0])).collect()
    }

    /// Far past the table, a theorem may give only the outcome.
    fn check_position(&mut self, position: &[u64], is_far: bool) {
        let (written, name) = (self.board.written(position), self.name.clone());
        let outcome = if self.naive.loses(position) { "P" } else { "N" };
        assert_eq!(self.rows(&format!("get {written} select outcome")), [[outcome]], "{name}: get {written}");

        let options = (self.naive.moves)(position);
        assert_eq!(self.options(&format!("moves {written}")), options, "{name}: moves {written}");
        let winning: BTreeSet<Position> = options.into_iter().filter(|option| self.naive.loses(option)).collect();
        assert_eq!(self.options(&format!("best {written}")), winning, "{name}: best {written}");

        if self.has_values {
            let mut valued = self.rows(&format!("moves {written} select to, value"));
            valued.push(vec![written.clone(), self.rows(&format!("get {written} select value")).concat().concat()]);
            for row in valued.iter().filter(|row| !is_far || !row[1].is_empty()) {
                assert_eq!(row[1], self.naive.value(&self.board.read(&row[0])).to_string(), "{name}: {}", row[0]);
            }
        }
    }

    /// `value(…)` of one position, asked from the row of another.
    fn check_lookup(&mut self, position: &[u64]) {
        let argument = match self.board {
            Board::Heaps if position.len() > 1 => return,
            Board::Partition | Board::Word => format!("{position:?}"),
            _ => spaced(position).replace(' ', ", "),
        };
        let command = format!("range {}=1 limit 1 select value({argument})", self.board.level_field());
        let value = self.naive.value(position).to_string();
        assert_eq!(self.rows(&command), [[value]], "{}: {command}", self.name);
    }

    fn check_listing(&mut self, level: u64) {
        let (field, name) = (self.board.level_field(), self.name.clone());
        let mut expected: Vec<(Position, u64)> = self
            .board
            .up_to(level)
            .into_iter()
            .map(|position| (position.clone(), self.naive.value(&position)))
            .collect();
        expected.sort();
        // A bound is the same bound in a filter and in `where`.
        for filter in [format!("{field}<={level}"), format!("where {field}<={level}")] {
            let wanted = expected.last().unwrap().1;
            let count = expected.iter().filter(|(_, value)| *value == wanted).count().to_string();
            assert_eq!(self.rows(&format!("count value={wanted} {filter}")), [[count]], "{name}: count {filter}");

            let mut listed = Vec::new();
            for mut row in self.rows(&format!("range {filter} select {}, value", self.board.columns())) {
                let value = row.pop().unwrap().parse().unwrap();
                listed.push((self.board.read(&row.join(" ")), value));
            }
            listed.sort();
            assert_eq!(listed, expected, "{name}: range {filter}");
        }
    }
}

fn check(case: &Case, statistic: &str, random: &mut ChaCha8Rng) {
    let name = if statistic.is_empty() { case.game.into() } else { format!("{statistic}({})", case.game) };
    let (scratch, (stored, listed), board) = (Scratch::new(), case.levels, case.board);
    let mut session = Session::new(&scratch.database);
    let has_values = !(board == Board::Heaps && statistic == "misere");
    session.execute(&format!("{TURTLES}; {}; use {name}", case.setup)).unwrap();
    let mut trial = Trial { naive: Naive::new(&name), name, board, session: &mut session, has_values };
    if has_values {
        trial.rows(&format!("compute {}<={stored}", board.level_field()));
    }

    if !case.far.is_empty() {
        trial.check_position(case.far, true);
    }
    for level in [stored, listed] {
        let positions = board.up_to(level);
        for _ in 0..3 {
            let parts = if board == Board::Heaps { random.random_range(1..=3) } else { 1 };
            let position: Position = (0..parts).flat_map(|_| positions.choose(random).unwrap().clone()).collect();
            trial.check_position(&position, false);
            if has_values {
                trial.check_lookup(&position);
            }
        }
        if has_values {
            trial.check_listing(level);
        }
    }
}

#[test]
fn every_command_of_every_source_agrees_with_the_rules() {
    for round in 0..rounds(1) {
        let mut random = ChaCha8Rng::seed_from_u64(round);
        for case in &CASES {
            case.statistics.iter().for_each(|statistic| check(case, statistic, &mut random));
        }
    }
}
