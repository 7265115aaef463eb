//! The classical games that come as text in the rule language.
//!
//! In the files here a blank line parts the games. Each has a comment that sums it up, one that starts `Known:`, and, if it has
//! parameters, one that starts `Example:`.

use std::sync::LazyLock;

const FILES: [&str; 6] = [
    include_str!("heaps.txt"),
    include_str!("piles.txt"),
    include_str!("partitions.txt"),
    include_str!("words.txt"),
    include_str!("graphs.txt"),
    include_str!("loopy.txt"),
];

/// One shipped game, not yet parsed.
#[derive(Clone, Copy, Debug)]
pub struct Shipped {
    /// The name without its parameters.
    pub name: &'static str,
    /// A valid name.
    pub example: &'static str,
    /// The game in a few words.
    pub summary: &'static str,
    /// A published result, which the tests hold the rules to.
    pub known: &'static str,
    /// The `define` command.
    pub text: &'static str,
}

impl Shipped {
    /// Whether it can be played without `loopy`.
    pub fn must_end(&self) -> bool {
        !self.summary.ends_with("it needs `loopy`")
    }

    /// The name with its parameters.
    pub fn usage(&self) -> String {
        self.text["define ".len()..].split(" on ").next().unwrap_or(self.name).replace(' ', "")
    }
}

/// Every shipped game.
pub fn all() -> impl Iterator<Item = Shipped> {
    static ALL: LazyLock<Vec<Shipped>> =
        LazyLock::new(|| FILES.iter().flat_map(|file| file.split("\n\n")).filter_map(entry).collect());
    ALL.iter().copied()
}

/// The shipped game of this name.
pub fn find(name: &str) -> Option<Shipped> {
    all().find(|game| game.name == name)
}

fn entry(block: &'static str) -> Option<Shipped> {
    let (comments, text) = block.split_at(block.find("\ndefine ")? + 1);
    let comment = |label: &str| comments.lines().find_map(|line| line.strip_prefix(label));
    let name = text.split([' ', '(']).nth(1)?;
    Some(Shipped {
        name,
        example: comment("# Example: ").unwrap_or(name),
        summary: comment("# ")?,
        known: comment("# Known: ")?,
        text: text.trim_end(),
    })
}
