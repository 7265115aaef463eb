//! Every command, for the parser's advice, `help` and completion.

use super::keywords::is_among;
use crate::base::text::suggestion;

/// How a command is used.
pub struct Usage {
    /// Its form, starting with its name.
    pub form: &'static str,
    /// What it does.
    pub summary: &'static str,
    /// Commands that show it at work, from an empty database and in Welter's game.
    pub example: &'static str,
}

impl Usage {
    /// The command's name.
    pub fn name(&self) -> &'static str {
        self.form.split(' ').next().unwrap_or_default()
    }
}

const fn usage(form: &'static str, summary: &'static str, example: &'static str) -> Usage {
    Usage { form, summary, example }
}

/// Every command, in the order of `help`.
#[rustfmt::skip]
pub const COMMANDS: &[Usage] = &[
    usage("get POSITION", "the value and outcome of a position or a sum", "get 001101"),
    usage("moves POSITION [limit N]", "every option, with its value", "moves 001101"),
    usage("best POSITION [limit N]", "the winning moves", "best coins 2 3 5 7 11 13 17 19 23"),
    usage("range FILTER", "the rows that match, by level and then lexicographically", "range length=4 popcount=2"),
    usage("find VALUE FILTER", "the positions that have a value", "find 0 length=64 popcount=32 limit 5"),
    usage("sample N FILTER [seed S]", "N matching rows, each drawn uniformly", "sample 3 length=40 value=0 seed 1"),
    usage("count FILTER [by FIELD,...]", "how many rows match", "count length<=12 value=0 by length"),
    usage("dist FILTER", "how many rows have each value", "dist length=10"),
    usage("gf FILTER", "the generating function of the values at each level", "gf length<=4"),
    usage("test FILTER that EXPR", "the first counterexample to a claim", "test length<=12 that value < 2*length"),
    usage("kernel n=FIRST..LAST", "the P-positions of NIM(a,b), by index", "use nimab(2,3); kernel n=0..9"),
    usage("period FILTER", "the period of a one-heap game, or of one row of piles", "use kayles; period heap<=1000"),
        usage("for NAME in LIST { COMMANDS }", "one table for a whole family; `help stages` sums it up", "for n in 1..4 { use nim(2*n); count total=2*n value=0 }"),
usage("show POSITION", "a picture of the position", "show partition [3,2,2]"),
    usage("play [POSITION]", "a game against the table", "use wythoff; play 7 10"),
    usage("table FILTER [by ROW,COLUMN]", "the values as a two-way table", "use wythoff; table max<=9"),
    usage("plot FILTER [mark]", "a heat map or scatter plot; `mark` marks the P-positions", "use wythoff; plot max<=60"),
    usage("annotate FILE [keep] [FILTER]", "the row for each position in a file", "annotate words.txt"),
    usage("check FILE [FILTER]", "the values in a file that are wrong", "check words.txt"),
    usage("identify FILE|TERMS", "which game or statistic has these values", "identify words.txt"),
    usage("define NAME on POSITION { MOVES }", "define a game; `help rules` has the language", "define halve on n { n-1; n/2 if n>0 }; get halve: 20"),
    usage("undefine NAME", "forget a definition", "define halve on n { n/2 if n>0 }; undefine halve"),
        usage("edit NAME", "open a definition in $EDITOR", "explain edit mark"),
usage("games", "list the games", "games"),
    usage("info", "the rules of the game in use, and what is known", "use nimab(2,3); info"),
    usage("formula [value] [FILTER] [states N] [base B]", "finds a formula for the P-positions, or the values, and proves it", "use circular(4,2); formula"),
    usage("strategy", "a proved winning move from every N-position, by cases", "use circular(4,2); strategy"),
    usage("certificate [value] [walnut] into FILE", "the stored proof for z3 (.smt2), Lean (.lean) or Walnut (a folder) to check", "use nim(2); formula; certificate into nim.smt2"),
    usage("prove [strategy] CLAIM [states N] [base B]", "decides `value=0 iff EXPR`, `value = EXPR` or a statement, at every size", "use circular(4,2); prove value=0 iff x1=x3 and x2=x4"),
    usage("learn [value] [FILTER] [states N] [base B]", "guesses the P-positions, or bounded values, from the table and proves the guess", "use wythoff; learn"),
    usage("congruent POSITION and POSITION [FILTER]", "whether two positions have the same outcome whatever is added to both", "use misere(nim(2)); learn; congruent 2 2 and 3 3"),
    usage("automaton [value]", "the automaton of the stored proof; `into` takes .dot, .svg and .walnut", "use nim(2); learn; automaton"),
    usage("proofs", "the stored proofs", "use nim(2); learn; proofs"),
    usage("quotient FILTER", "each heap's element in the misère quotient", "use kayles; quotient heap<=12"),
    usage("presentation FILTER", "the misère quotient's generators and relations", "use kayles; presentation heap<=12"),
    usage("genus FILTER", "Conway's genus of each heap", "use kayles; genus heap<=12"),
    usage("compute FILTER|POSITION", "store every value up to the filter's level, or search one position", "compute length<=26"),
    usage("verify [FILTER]", "check stored values against the rules alone", "verify length<=16"),
    usage("status", "how far each table reaches", "status"),
    usage("repair", "rebuild what is damaged in every table", "repair"),
    usage("drop GAME [with proofs]", "delete a game's table, and if asked its proofs, quotient and kept values", "compute length<=8; drop welter"),
    usage("export GAME into FILE.gdb", "write a game's table to an archive; `all` takes every table", "get 0101; export welter into welter.gdb"),
    usage("import FILE.gdb", "check an archive, and merge it in", "get 0101; export all into all.gdb; import all.gdb"),
    usage("use GAME", "choose the game", "use misere(nim(3))"),
    usage("format FORMAT", "choose how results are written", "format csv"),
    usage("explain COMMAND", "the plan of a command, which is not run", "explain find 0 length=20"),
    usage("read FILE", "run the commands in a file", "read commands.txt"),
    usage("help [TOPIC]", "explain a command, or: filter, where, positions, stages, output", "help filter"),
    usage("quit", "leave; Ctrl-D does too", "quit"),
];

/// Where to find the commands.
pub const LIST: &str = "`help` lists the commands";

/// The commands of other databases' prompts, each with what to type here.
#[rustfmt::skip]
const HABITS: [(&[&str], &str); 7] = [
    (&["select"], "write `range FILTER select COLUMNS`, as in `range length=4 where value>0 select word, value`; `count FILTER by FIELD` groups"),
    (&["tables", "dt", "d", "ls"], "write `status` for the stored tables, or `games` for the games"),
    (&["schema", "describe"], "write `info`"),
    (&["mode"], "write `format csv`, or another format"),
    (&["output", "once", "save"], "end a command with `into FILE`"),
    (&["source", "load", "run"], "write `read FILE`"),
    (&["q"], "write `quit`"),
];

/// Advice for a word that is no command.
pub fn advice(word: &str) -> String {
    let habit = HABITS.iter().find(|(words, _)| is_among(word, words));
    habit.map_or_else(|| suggestion(word, names(), LIST), |(_, advice)| advice.to_string())
}

/// The command with this name, in any case.
pub fn find(name: &str) -> Option<&'static Usage> {
    COMMANDS.iter().find(|usage| usage.name().eq_ignore_ascii_case(name))
}

/// The name of every command.
pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|usage| usage.name())
}
