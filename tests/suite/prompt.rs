//! The prompt, through a real pseudo-terminal, and what it offers to complete.

use grundydb::Game;
use grundydb::internals::completion::{Completion, complete};
use rexpect::session::{PtySession, spawn_command};

use crate::common::{PROGRAM, Scratch};

struct Terminal(PtySession);

impl Terminal {
    fn open(scratch: &Scratch, variables: &[(&str, &str)]) -> Self {
        let mut command = std::process::Command::new(PROGRAM);
        command
            .arg("--db")
            .arg(scratch.path("db"))
            .env("TERM", "xterm")
            .env_remove("NO_COLOR")
            .envs(variables.iter().copied());
        let mut terminal = Self(spawn_command(command, Some(120_000)).unwrap());
        terminal.sees(&format!("database in {}", scratch.path("db").display()));
        terminal.sees("welter> ");
        terminal
    }

    fn plain(scratch: &Scratch) -> Self {
        Self::open(scratch, &[("NO_COLOR", "1")])
    }

    /// What came before the text.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        // rexpect makes a character of each byte.
        String::from_utf8_lossy(&self.0.exp_string(text).unwrap().chars().map(|byte| byte as u8).collect::<Vec<u8>>())
            .into()
    }

    #[track_caller]
    fn press(&mut self, keys: &str, until: &str) -> String {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
        self.sees(until)
    }

    /// The output of a line, up to the next prompt.
    #[track_caller]
    fn enter(&mut self, keys: &str) -> String {
        // The editor switches bracketed paste off as it hands over a line, and on as it starts the next.
        self.press(&format!("{keys}\r"), "\x1b[?2004l");
        self.sees("\x1b[?2004h")
    }

    fn leave(mut self) {
        self.press("\x04", "\x1b[?2004l");
        self.0.exp_eof().unwrap();
    }
}

#[test]
fn values_and_history_last_from_run_to_run() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::plain(&scratch);
    let output = terminal.enter("get 001101");
    assert!(output.contains("001101       6         3      7  N") && output.contains("computed now"), "{output}");
    assert!(terminal.enter("fnd 3").contains("did you mean `find`?") && !output.contains("\x1b[3"));
    terminal.leave();

    let mut terminal = Terminal::plain(&scratch);
    let output = terminal.enter("\x1b[A\x1b[A");
    assert!(output.contains("001101") && output.contains("1 row") && output.contains("stored"), "{output}");
    terminal.leave();
}

#[test]
fn tab_completes_and_the_prompt_shows_the_game() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::plain(&scratch);
    assert!(terminal.enter("cou\tlen\t=16 pop\t=8 val\t=0").contains("870"));
    terminal.enter("use wyt\t");
    terminal.sees("wythoff> ");
    terminal.leave();
}

#[test]
fn hints_and_highlighting() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::open(&scratch, &[]);
    assert!(terminal.press("find", " VALUE FILTER").contains("\x1b[38;5;33mfind"));
    terminal.press("\x03", "\x1b[?2004h");
    terminal.leave();
}

#[test]
fn a_pasted_block_runs_whole_and_a_long_listing_is_cut() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::plain(&scratch);
    let output = terminal.enter("\x1b[200~get 001\rrange length=8\rrange length=8 limit 50\rdist length=3\x1b[201~");
    for expected in ["1 row,", "40 rows,", "there are more rows", "50 rows,", "█"] {
        assert!(output.contains(expected), "{expected}: {output}");
    }
    terminal.leave();
}

#[test]
fn ctrl_c_stops_a_build_and_keeps_its_work() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::plain(&scratch);
    terminal.enter("use remoteness(wythoff)");
    assert!(terminal.press("compute max<=9000\r", " left").contains("/s"));
    terminal.press("\x03", "finished work is kept");
    terminal.sees("\x1b[?2004h");
    // The prompt is idle, so another process may use the table.
    assert!(scratch.stored_values() > 0);
    assert!(terminal.enter("get 1 2").contains("stored"));

    terminal.press("drop remoteness(wythoff)\r", "[y/N] ");
    assert!(terminal.enter("").contains("nothing was deleted"));
    terminal.press("drop remoteness(wythoff)\r", "[y/N] ");
    terminal.enter("y");
    assert_eq!(scratch.run("status select game").ok(), "game\n");
    terminal.leave();
}

#[track_caller]
fn offers(game: &str, line: &str, expected: &[&str]) {
    let Completion::Words(_, words) =
        complete(&game.parse().unwrap(), &["welter", "wythoff", "nimab("].map(String::from), line)
    else {
        panic!("files")
    };
    assert_eq!(words, expected);
}

#[test]
fn completion_offers_what_fits_the_place_and_the_game() {
    offers("welter", "get 01; cou", &["count "]);
    offers("welter", "range length=3 p", &["popcount"]);
    offers("wythoff", "count max<=3 by x", &["x1", "x2"]);
    offers("welter", "use misere(w", &["welter", "wythoff"]);
    offers("welter", "use nima", &["nimab("]);
    offers("welter", "format j", &["json", "jsonl"]);
    offers("nim(3)", "test max<=3 th", &["that "]);
    offers("wythoff", "range max<=3 l", &["limit "]);
    offers("welter", "compute length<=3 li", &["like "]);
    offers("welter", "drop welter s", &[]);
    offers("welter", "get 01 l", &[]);
    offers("welter", "moves 01 select ", &["to", "value"]);
    offers("kayles", "range heap<=", &[]);
    offers("kayles", "range heap<=9 st", &[]);
    offers("kayles", "explain range heap<=9 where value im", &["implies "]);
    assert!(matches!(complete(&Game::default(), &[], "check da"), Completion::Files));
}
