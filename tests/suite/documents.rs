//! The examples in the README, the manual and `help` do what they say.
//!
//! In a `console` block, `$ ` starts a shell command and `GAME> ` a command at the prompt.
//! `$ cat FILE` makes the file if there is none. `UPDATE_GOLDENFILES=1` rewrites the outputs.

use std::fs;
use std::path::PathBuf;

use grundydb::Game;
use grundydb::internals::{limits, menu, registry};

use crate::common::{Scratch, files_below, project_file};

/// Whether a prompt could show this: a built-in game, or a name that the page has defined.
fn names_a_game(text: &str) -> bool {
    let name = text.trim_end_matches("(*)");
    text.parse::<Game>().is_ok()
        || !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

fn shell_command(line: &str) -> Option<String> {
    let at_prompt = line.split_once("> ").filter(|(game, _)| names_a_game(game));
    let at_prompt = at_prompt.map(|(game, command)| format!("grundydb -v --game '{game}' '{command}'"));
    line.strip_prefix("$ ").map(String::from).or(at_prompt)
}

/// The page with each output replaced by what its command prints now.
fn rerun(page: &str) -> String {
    let (scratch, mut lines, mut text, mut in_block) = (Scratch::new(), page.lines().peekable(), String::new(), false);
    while let Some(line) = lines.next() {
        text += &format!("{line}\n");
        in_block = line == "```console" || in_block && line != "```";
        let Some(command) = shell_command(line).filter(|_| in_block) else { continue };
        let output = std::iter::from_fn(|| lines.next_if(|line| *line != "```" && shell_command(line).is_none()));
        let shown: String = output.flat_map(|line| [line, "\n"]).collect();
        if let Some(file) = command.strip_prefix("cat ").filter(|file| !scratch.path(file).exists()) {
            scratch.write(file, shown);
        }
        text += &scratch.run_shell(&format!("exec 2>&1; {command}")).out;
    }
    text
}

fn without_time(line: &str) -> Vec<&str> {
    let is_time = |part: &&str| {
        part.strip_suffix(" ms").or(part.strip_suffix(" s")).is_some_and(|time| time.parse::<f64>().is_ok())
    };
    line.split(", ").filter(|part| !is_time(part)).collect()
}

/// The README and the manual, or only the pages whose path holds `GRUNDYDB_PAGE`.
fn pages() -> Vec<PathBuf> {
    let mut pages = files_below(&project_file("docs"));
    pages.push(project_file("README.md"));
    let wanted = std::env::var("GRUNDYDB_PAGE").unwrap_or_default();
    pages.retain(|page| page.to_str().is_some_and(|path| path.ends_with(".md") && path.contains(&wanted)));
    pages
}

#[test]
fn transcripts_are_true() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let now = rerun(&page);
        let differs = now.lines().map(without_time).ne(page.lines().map(without_time));
        if differs && std::env::var_os("UPDATE_GOLDENFILES").is_some() {
            fs::write(&path, now).unwrap();
        } else {
            assert!(!differs, "{} should read:\n{now}", path.display());
        }
    }
}

/// The anchor that a heading gets on a rendered page.
fn anchor(heading: &str) -> String {
    let kept = heading
        .trim_start_matches('#')
        .trim()
        .chars()
        .filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn links_lead_to_a_page_and_a_heading() {
    let mut broken = Vec::new();
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split_once(')')).map(|(target, _)| target);
        for target in
            targets.filter(|target| !target.starts_with("http") && (target.contains(".md") || target.starts_with('#')))
        {
            let (file, section) = target.split_once('#').unwrap_or((target, ""));
            let linked = if file.is_empty() { Ok(page.clone()) } else { fs::read_to_string(path.with_file_name(file)) };
            let has_section = |text: String| {
                section.is_empty() || text.lines().any(|line| line.starts_with('#') && anchor(line) == section)
            };
            if !linked.is_ok_and(has_section) {
                broken.push(format!("{}: {target}", path.display()));
            }
        }
    }
    assert_eq!(broken, Vec::<String>::new());
}

#[test]
fn every_example_in_help_runs() {
    for usage in menu::COMMANDS.iter() {
        let scratch = Scratch::new();
        scratch.write("words.txt", "01 => 1\n001 => 2\n");
        scratch.write("commands.txt", "use wythoff\nget 3 5\n");
        assert!(scratch.run(&format!("help {}", usage.name())).ok().contains(usage.example));
        scratch.run(usage.example).ok();
    }
    for topic in ["where", "output", "kayles", "chomp"] {
        let scratch = Scratch::new();
        scratch.run(scratch.run(&format!("help {topic}")).ok().split_once("Example: ").unwrap().1).ok();
    }
}

#[test]
fn the_manual_lists_every_command_game_and_limit() {
    let manual: String = pages().iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    menu::COMMANDS.iter().for_each(|usage| assert!(manual.contains(&format!("`{}", usage.name())), "{}", usage.name()));
    registry::GAMES.iter().for_each(|game| assert!(manual.contains(&format!("`{}", game.name())), "{}", game.name()));
    for limit in limits::ALL {
        let refusal = limit.exceeded().to_string();
        let (most, what) = refusal.strip_prefix("past the limit of ").unwrap().split_once(' ').unwrap();
        assert!(manual.contains(&format!("| {most} | {what} |")), "{refusal}");
    }
}
