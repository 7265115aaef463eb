//! The `help` command.

use crate::base::error::{Error, Result};
use crate::base::text::{quoted, suggestion};
use crate::engine::catalog::games;
use crate::engine::plan::setting::Setting;
use crate::game::registry::{Entry, GAMES};
use crate::game::shipped;
use crate::syntax::ast::Name;
use crate::syntax::keywords::{self};
use crate::syntax::menu::{self, COMMANDS, Usage};

const FILTER: &str = "\
A FILTER is any of these, with spaces or `and` between them:
  length=6  popcount=2..4  value!=0   a field against a number or a range; `info` lists the fields
  max<=50  total<=30  x1=3  heap<99   the same for games of piles
  like 01??1*                         words that match: ? is one letter, and one * any run
  where EXPR                          arithmetic on fields; it comes last (`help where`)
  classes                             one position from each symmetry class
  outcome=P  outcome!=N               rows by who wins; a loopy game also has D and ?
  start                               Zeckendorf games: starting positions only
  stored                              only the positions that are stored by themselves
  order total                         piles by their total, not their level
  order by EXPR [desc], ...           sort the rows
  skip N  limit N                     paging
A filter with no bound covers what is stored. Numbers may be written as 10^18.
";

const WHERE: &str = "\
An EXPR is made of fields, integers and these, the tightest first:
  p[i] p[i..j]   ^   -x   * / % (flooring)   + -   xor   a..b   ++   = != < <= > >= in   not   and   or   implies   iff
  if A then B else C    [a, b]    [EXPR for k in LIST if CONDITION let NAME = EXPR]    let NAME = EXPR: EXPR
  numbers    abs pow gcd lcm valuation isqrt log2 fib isprime issquare isfib lower upper popcount bit bitand bitor
  of lists   min max sum len mex any all sort reverse conjugate rotations set; a bare `max` is the field
  for lists  divisors primes digits partitions subsets tuples
  value(x1-1, x2)    value[GAME]       the value of another position, or in another game
  some(EXPR)                           true if EXPR holds for some symmetric image of the position
`position` is the position as a list. Comparisons chain, as in `x1 = x2 = x3`. Overflow and division by zero are errors.
Example: use circular(4,2); test max<=15 that value=0 iff x1=x3 and x2=x4
";

const POSITIONS: &str = "\
A POSITION, by game:
  welter       001101    0 0 1 1 0 1    (0,0,1,1,0,1)    coins 2 3 5    partition [3,2,2]
  piles        3 5    3,5    (3,5)
  one heap     12, or several heaps as 3 5 7
  zeckendorf   the counts of the parts 1, 2, 3, 5, ...; n=20 is the start for 20
  a graph      grid(3,4)    board \"xo./o#.\"    graph6 \"Dhc\"; `help graphs` has more
  a sum        welter: 0011 + kayles: 10
A position alone means `get`.
";

const GRAPHS: &str = "\
A GRAPH is a position of a game that is defined `on graph g`, or `on connected g` to see one component at a time:
  path(n) cycle(n) star(n) wheel(n) complete(n) complete(a,b,...) hypercube(d) petersen(n,k)
  grid(m,n) torus(m,n) king(m,n) queen(m,n) rook(m,n)    product(G,H) complement(G)
  graph([[1,2],[2,3]])    graph(i, j in 1..9: abs(i-j) in [1,3])    digraph(...)    graph6 \"Dhc\"
  board \"xo.#/ox..\"       row by row: . has the colour 0, x 1, o 2, a digit its own; # is no cell
  paint(G, [1,4], 2)    delete(G, [1,4])    cut(G, 1, 2)    link(G, 1, 3)    vertices count from 1, row by row
In rules, where V is a vertex or a list of them, and in queries with `position` for g:
  lists     vertices(g) neighbours(g,v) successors(g,v) predecessors(g,v) reachable(g,v) components(g)
  numbers   degree(g,v) colour(g,v) distance(g,u,v) adjacent(g,u,v) isconnected(g)
  graphs    delete(g,V,...) paint(g,V,c) cut(g,u,v) link(g,u,v)
A filter goes over the graphs up to isomorphism, by `vertices` and `edges`; with `stored`, over the solved positions.
Example: use node_kayles; best grid(3,3); dist vertices=6
";

const OUTPUT: &str = "\
Any result takes, in this order:
  select COLUMN,...   keep these columns, or compute some, as in `x2-x1 as gap`
  index N             the first index of a b-file that counts rows
  into FILE           write a file: .csv .tsv .json .jsonl .findstat .bfile .oeis .md .tex;
                      for `plot` and `show` .svg .pdf, and for `plot` .png
The formats are table, csv, tsv, json, jsonl, findstat, bfile, oeis, markdown and latex.
Example: count length<=20 value=0 by length into zeros.bfile
";

const STAGES: &str = "\
Any rows may pass through stages, each of which sees the columns of the one before:
  |> where EXPR                        text compares with = and !=, as in status = \"proved\"
  |> select EXPR [as NAME], ...        previous(EXPR) is from the row before; running(EXPR) is the sum so far
  |> summarize AGGREGATE [as NAME], ... [by EXPR, ...]    count() distinct sum min max mex
  |> order by EXPR [desc], ...    |> limit N
  |> plot X, Y [, COLOUR]              points, or a heat map; it takes title \"...\" and labels \"...\", \"...\"
Example: use wythoff; find 0 max<=100 where x1<=x2 |> summarize count() as pairs, sum(x1+x2) as tokens
";

/// The topics other than commands, under each name that people would try.
pub const TOPICS: [(&[&str], &str); 7] = [
    (&["graphs", "graph", "board", "graph6", "connected", "stored"], GRAPHS),
    (&["rules", "language", "split", "let"], RULES),
    (&["stages", "stage", "summarize", "previous", "running"], STAGES),
    (&["filter", "filters", "like", "classes", "start", "order", "skip", "limit"], FILTER),
    (&["where", "expr", "expression", "some"], WHERE),
    (&["positions", "position", "coins", "partition", "sum"], POSITIONS),
    (&["output", "select", "index", "into", "formats"], OUTPUT),
];

fn overview() -> String {
    const FORM_WIDTH: usize = 30;
    let line = |usage: &Usage| match usage.form {
        form if form.len() + 2 <= FORM_WIDTH => format!("  {form:FORM_WIDTH$}{}\n", usage.summary),
        form => format!("  {form}\n  {:FORM_WIDTH$}{}\n", "", usage.summary),
    };
    let lines = COMMANDS.iter().map(line);
    format!(
        "Commands:\n{}`help COMMAND` gives an example. Tab completes, and Ctrl-C stops a command.\n",
        lines.collect::<String>()
    )
}

/// The refusal of a line that starts with no command.
pub fn unknown(setting: Setting, name: &Name, typed: &str) -> Error {
    let help = match games::named(setting.context, typed) {
        Ok(game) => format!("to choose this game, write `use {game}`"),
        Err(_) => menu::advice(name.text),
    };
    Error::input(format!("unknown command {}", quoted(name.text))).at(&name.span).with_help(help)
}

fn on_game(usage: &str, summary: &str, example: &str) -> String {
    format!("{usage}\n  {summary}\nExample: use {example}; info\n")
}

pub fn text_on(topic: Option<&Name>) -> Result<String> {
    let Some(Name { text, span }) = topic else { return Ok(overview()) };
    if let Some(usage) = menu::find(text) {
        return Ok(format!("{}\n  {}\nExample: {}\n", usage.form, usage.summary, usage.example));
    }
    if let Some(game) = GAMES.iter().find(|game| game.name().eq_ignore_ascii_case(text)) {
        return Ok(on_game(game.usage, game.summary, game.example));
    }
    if let Some(game) = shipped::find(&text.to_lowercase()) {
        return Ok(on_game(&game.usage(), game.summary, game.example));
    }
    TOPICS.iter().find(|(names, _)| keywords::is_among(text, names)).map(|(_, text)| text.to_string()).ok_or_else(
        || {
            let known = menu::names().chain(TOPICS.map(|(names, _)| names[0])).chain(GAMES.iter().map(Entry::name));
            Error::input(format!("there is no help on {}", quoted(text))).at(span).with_help(suggestion(
                text,
                known,
                "`help` lists the topics",
            ))
        },
    )
}

const RULES: &str = "\
define NAME[(PARAMETER, ...)] on POSITION { MOVE; MOVE; ... }
A PARAMETER is a name, or `list NAME`. `use GAME(*)` makes a number a last pile, for all its values at once.
A POSITION is one of:
  n                                    one heap
  (x, y)    (n, pass in 0..1)          piles in order, perhaps confined
  sorted (a, b, c)                     piles in any order, seen ascending
  piles(n) p    sorted piles(n) p      the same, as a list
  partition p    word w                the parts, descending; a list of 0s and 1s
  graph g    connected g               a graph, or each of its components; see `help graphs`
A MOVE is an option, then any of `for NAME in LIST`, `if CONDITION` and `let NAME = EXPR`. An option is:
  n-k    (x-k, y)    set(p, i, 0)      the position moved to; with a negative pile it is no move
  split(a, b)    split(h for h in q)   a sum of positions
  moves of GAME                        the options of another game
`help where` has the expressions, and `info` prints the rules of any game to copy from.
Example: define ray on (x, y) { moves of wythoff; (x-3*k, y-2*k) for k in 1..x }; get ray: 5 8
";
