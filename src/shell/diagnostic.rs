//! An error as a report that points at its place in the command.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::base::error::{Error, Span};
use crate::base::text::printable;
use crate::syntax::line_of;

/// The characters shown before the spot, in it and after it.
const SHOWN: usize = 44;

/// Where in a script a command stands.
#[derive(Clone, Copy, Default)]
pub struct Location<'a> {
    /// The file, unless it is stdin.
    pub file: Option<&'a str>,
    pub line: Option<u64>,
}

/// The part of the command's line around `span`, safe to print, and where the span lies in that.
fn excerpt(command: &str, span: &Span) -> Option<(String, Span)> {
    let before = command.get(..span.start)?.rsplit('\n').next()?;
    let (spot, after) = (command.get(span.clone())?, command.get(span.end..)?.split('\n').next()?.trim_end());
    // Of a spot that runs over several lines, the first is shown.
    let (spot, after) = spot.split_once('\n').map_or((spot, after), |(first, _)| (first.trim_end(), ""));
    let show = |text: &str| printable(&text.replace('\t', " "));
    let head =
        |text: &str| text.char_indices().nth(SHOWN).map_or_else(|| show(text), |(end, _)| show(&text[..end]) + "...");
    let before = before
        .char_indices()
        .nth_back(SHOWN)
        .map_or_else(|| show(before), |(start, _)| format!("...{}", show(&before[start..])));
    let spot = head(spot);
    Some((format!("{before}{spot}{}", head(after)), before.len()..before.len() + spot.len()))
}

pub fn render(error: &Error, command: &str, Location { file, line }: Location, colour: bool) -> String {
    let message: Vec<String> = error.to_string().lines().map(printable).collect();
    let place = match (file, line) {
        (Some(file), Some(line)) => format!("{file}, line {line}: "),
        (None, Some(line)) => format!("line {line}: "),
        (_, None) => String::new(),
    };
    let mut report = Group::with_title(Level::ERROR.primary_title(place + &message.join("\n")));
    if let Some((source, span)) = error.span().and_then(|span| excerpt(command, &span)) {
        let line = line.unwrap_or_else(|| line_of(command, error.span().map_or(0, |span| span.start)));
        report = report
            .element(Snippet::source(source).line_start(line as usize).annotation(AnnotationKind::Primary.span(span)));
    }
    if let Some(help) = error.help() {
        report = report.element(Level::HELP.message(printable(help)));
    }
    if colour { Renderer::styled() } else { Renderer::plain() }.term_width(200).render(&[report])
}
