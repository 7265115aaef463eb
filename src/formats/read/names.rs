//! What the names of columns mean.

use super::cell;
use super::expect::{Expect, Positions};
use crate::base::error::{Error, Result};
use crate::base::text::{counted, joined, quoted};

/// The best first.
const VALUES: [&str; 10] =
    ["value", "grundy", "grundy value", "nimber", "nim value", "sg", "g", "a(n)", "statistic", "genus"];
/// A name that has one of these words in it is a value's.
const VALUE_WORDS: [&str; 8] = ["value", "values", "val", "grundy", "nimber", "nimvalue", "sg", "remoteness"];
/// Columns that count the rows, and so say nothing of a position.
const COUNTERS: [&str; 14] =
    ["", "#", "id", "no", "no.", "nr", "row", "line", "index", "idx", "rank", "case", "serial", "unnamed: 0"];
/// Columns that the program writes beside a position and its value.
const COMPANIONS: [&str; 9] = ["vertices", "edges", "length", "popcount", "outcome", "total", "parts", "max", "weight"];
/// The names of a position's column in one kind of game or another.
const POSITIONS: [&str; 10] =
    ["graph", "graph6", "word", "binary word", "heap", "partition", "x1", "position", "to", "object"];

/// How a column writes its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    Word,
    Heap,
    Partition,
    Graph,
    /// The picture of a board.
    Board,
    /// A pile in each column.
    Piles,
    /// Any notation of the query language.
    Any,
}

/// The columns that give the position.
#[derive(Clone, Debug)]
pub struct Located {
    pub places: Vec<usize>,
    pub writing: Writing,
}

/// The names of a file's columns, in lower case and with single spaces.
pub struct Names(Vec<String>);

fn normal(name: &str) -> String {
    joined(cell::bare(name).to_lowercase().replace(['_', '-'], " ").split_whitespace(), " ")
}

/// Whether this names a value: `nim value`, `g(n)`, but not `value of`.
fn is_value(name: &str) -> bool {
    let is_function = cell::bracketed(name).is_some_and(|(function, _)| !function.is_empty());
    let goes_on = [" of", " for", " at"].iter().any(|ending| name.ends_with(ending));
    VALUES.contains(&name) || is_function || name.split(' ').any(|word| VALUE_WORDS.contains(&word)) && !goes_on
}

/// Whether this is what people call a pile: `a`, `p2`, `heap size`, `left`.
fn is_like_a_pile(name: &str) -> bool {
    const WORDS: [&str; 13] = [
        "pile", "heap", "stack", "size", "stones", "tokens", "coins", "counters", "left", "right", "first", "second",
        "third",
    ];
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let is_letter = stem.chars().count() == 1 && stem.starts_with(char::is_alphabetic);
    is_letter || stem.split(' ').any(|word| WORDS.contains(&word) || WORDS.contains(&word.trim_end_matches('s')))
}

impl Names {
    pub fn new<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> Self {
        Self(names.into_iter().map(|name| normal(name.as_ref())).collect())
    }

    pub fn find(&self, wanted: &str) -> Option<usize> {
        self.0.iter().position(|name| name == wanted)
    }

    fn any(&self, wanted: &[&str]) -> Option<usize> {
        wanted.iter().find_map(|name| self.find(name))
    }

    /// Whether every name is one that columns have, so that a line of them is no sentence.
    pub fn are_all_plain(&self) -> bool {
        let is_listed = |name: &str| [&COUNTERS[..], &COMPANIONS, &POSITIONS].iter().any(|list| list.contains(&name));
        self.0.iter().all(|name| is_listed(name) || is_like_a_pile(name) || is_value(name) && name != "values")
    }

    /// Whether these are an index and a term, as in a b-file.
    pub fn are_index_and_term(&self) -> bool {
        matches!(&self.0[..], [index, term] if ["", "n", "i", "index", "idx"].contains(&index.as_str()) && is_value(term))
    }

    /// The column of the value, which is none of the position's.
    pub fn value(&self, position: &[usize]) -> Option<usize> {
        let mut others = (0..self.0.len()).filter(|place| !position.contains(place) && is_value(&self.0[*place]));
        let only_other = others.next().filter(|_| others.next().is_none());
        VALUES.iter().filter_map(|name| self.find(name)).find(|place| !position.contains(place)).or(only_other)
    }

    fn numbered_pile(&self, pile: usize) -> Option<usize> {
        self.find(&format!("x{}", pile + 1)).or_else(|| self.find(&format!("x {}", pile + 1)))
    }

    fn piles(&self, expect: &Expect) -> Option<Vec<usize>> {
        let piles = expect.piles();
        let declared = |pile: usize| self.find(&normal(piles[pile].name.as_ref()?));
        let lettered = |pile: usize| self.find(["x", "y", "z"].get(pile).filter(|_| matches!(piles.len(), 2 | 3))?);
        let all: Vec<usize> = (0..piles.len()).collect();
        let free: Vec<usize> = expect.free_piles().into_iter().map(|(pile, _)| pile).collect();
        [all, free].iter().filter(|wanted| !wanted.is_empty()).find_map(|wanted| {
            let by =
                |find: &dyn Fn(usize) -> Option<usize>| wanted.iter().map(|&pile| find(pile)).collect::<Option<_>>();
            by(&|pile| self.numbered_pile(pile)).or_else(|| by(&declared)).or_else(|| by(&lettered))
        })
    }

    /// The columns that give the position by their names alone.
    pub fn position(&self, expect: &Expect) -> Option<Located> {
        let one = |wanted: &[&str], writing| self.any(wanted).map(|place| Located { places: vec![place], writing });
        let several = |places: Vec<usize>| Located { places, writing: Writing::Piles };
        let word = || one(&["word", "binary word"], Writing::Word);
        let heap = || one(&["heap", "n"], Writing::Heap);
        let partition = || one(&["partition", "integer partition"], Writing::Partition);
        let word_or_partition = || word().into_iter().chain(partition()).min_by_key(|located| located.places[0]);
        let own = match &expect.positions {
            Positions::Words => word_or_partition(),
            Positions::Heaps => heap(),
            Positions::Partitions => partition(),
            Positions::Piles(_) => self.piles(expect).map(several),
            Positions::Lists => None,
            Positions::Graphs => {
                let graph =
                    one(&["graph", "graph6", "g6", "sparse6", "digraph6", "position", "to", "object"], Writing::Graph);
                graph.or_else(|| one(&["board"], Writing::Board))
            }
            Positions::Unknown => {
                let numbered: Vec<usize> = (0..).map_while(|pile| self.numbered_pile(pile)).collect();
                let lettered: Vec<usize> = ["x", "y", "z"].iter().map_while(|name| self.find(name)).collect();
                let piles = [numbered, lettered].into_iter().find(|places| places.len() > 1);
                // In `m,n,value`, `n` is one pile of two.
                let is_alone = self.0.iter().filter(|name| name.len() == 1 && !is_value(name)).count() <= 1;
                word_or_partition().or(piles.map(several)).or_else(|| heap().filter(|_| is_alone))
            }
        };
        own.or_else(|| one(&["position", "to", "object"], Writing::Any))
    }

    /// The columns that must give the position, as no others can. `is_numeric` tells which may hold numbers.
    pub fn position_by_elimination(&self, expect: &Expect, is_numeric: impl Fn(usize) -> bool) -> Option<Located> {
        let value = self.value(&[]);
        let is_open = |&place: &usize| {
            let name = self.0[place].as_str();
            is_numeric(place) && Some(place) != value && !COUNTERS.contains(&name) && !COMPANIONS.contains(&name)
        };
        let open: Vec<usize> = (0..self.0.len()).filter(is_open).collect();
        let mut like_piles: Vec<usize> = open.iter().copied().filter(|&place| is_like_a_pile(&self.0[place])).collect();
        self.put_in_order(&mut like_piles);
        let is_whole = |places: &Vec<usize>| match &expect.positions {
            Positions::Unknown => !places.is_empty() && places.len() == open.len(),
            Positions::Piles(piles) => places.len() == piles.len(),
            _ => places.len() == 1,
        };
        let takes_piles = matches!(expect.positions, Positions::Heaps | Positions::Piles(_) | Positions::Unknown);
        let places = match value {
            _ if self.is_for_another_game() || matches!(expect.positions, Positions::Graphs) => None,
            _ if takes_piles && is_whole(&like_piles) => Some(like_piles),
            Some(_) => Some(open.clone()).filter(is_whole),
            None => None,
        }?;
        let writing = if places.len() == 1 { Writing::Any } else { Writing::Piles };
        Some(Located { places, writing })
    }

    /// Orders columns whose names end in `a`, `b`, … or in `1`, `2`, … by those. Any others stay as they stand.
    fn put_in_order(&self, places: &mut Vec<usize>) {
        let last = |place: &usize| self.0[*place].chars().next_back();
        let mut sorted = places.clone();
        sorted.sort_by_key(last);
        if ['a', '0', '1']
            .into_iter()
            .any(|first| sorted.iter().zip(first..).all(|(place, own)| last(place) == Some(own)))
        {
            *places = sorted;
        }
    }

    /// Whether the names are those of some game's rows. Asked only once they are known not to be this game's.
    pub fn is_for_another_game(&self) -> bool {
        self.any(&["word", "heap", "partition", "x1"]).is_some()
    }

    /// Refuses a header that names more piles than the game has.
    pub fn check_piles(&self, expect: &Expect) -> Result<()> {
        let count = expect.piles().len();
        if count > 0 && (0..=count).all(|pile| self.numbered_pile(pile).is_some()) {
            let message = format!("the header names more piles than this game's {count}");
            return Err(Error::input(message).with_help(expect.advice()));
        }
        Ok(())
    }

    /// Refuses a header in which another column has the name of this one.
    pub fn check_unique(&self, place: usize) -> Result<()> {
        let name = &self.0[place];
        if !name.is_empty() && self.0.iter().filter(|other| *other == name).count() > 1 {
            return Err(Error::input(format!("two columns are named {}", quoted(name))));
        }
        Ok(())
    }

    /// The column that the user means by a name, or by a number from 1.
    pub fn chosen(&self, choice: &str) -> Result<usize> {
        let numbered = choice.parse::<usize>().ok().filter(|number| (1..=self.0.len()).contains(number));
        numbered.map(|number| number - 1).or_else(|| self.find(&normal(choice))).ok_or_else(|| {
            let help = format!("it has {}: {}", counted(self.0.len(), "column"), self.listed(0..self.0.len()));
            Error::input(format!("the file has no column {}", quoted(choice))).with_help(help)
        })
    }

    /// Some of the names, for a message.
    pub fn listed(&self, places: impl IntoIterator<Item = usize>) -> String {
        const MOST: usize = 12;
        joined(places.into_iter().take(MOST).map(|place| quoted(&self.0[place])), ", ")
    }
}
