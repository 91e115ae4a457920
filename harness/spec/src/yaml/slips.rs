//! Common slips, such as what a copy from a web page leaves behind, for which the parser's own words mislead.

use regex::Regex;

use super::{Position, Source};
use crate::Problem;

/// The slip that explains an error at this place, if one does.
pub(super) fn find(source: &Source, at: Position) -> Option<(Position, Problem)> {
    if source.text.trim().is_empty() {
        return Some((Position::START, Problem::new("the file is empty", "fill it in, or remove it")));
    }
    if let Some((line, _)) = (1..).zip(source.text.lines()).find(|(_, text)| text.starts_with("```")) {
        let problem = Problem::new("this line is a Markdown fence", "remove the lines with ```");
        return Some((Position { line, column: 1 }, problem));
    }
    // YAML takes a line with a special space for text, and may object only on the next.
    let mut lines = [at.line, at.line.saturating_sub(1)].into_iter();
    lines.find_map(|line| special_space(source, line)).or_else(|| unquoted_text(source, at.line))
}

fn special_space(source: &Source, line: u32) -> Option<(Position, Problem)> {
    let text = source.line(Position { line, column: 1 });
    let is_odd = |c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let (column, (offset, odd)) = (1..).zip(text.char_indices()).find(|(_, (_, c))| is_odd(*c))?;
    let before = text[..offset].trim_end();
    let cause = format!("this is a no-break or other special space (U+{:04X})", u32::from(odd));
    let is_syntax = !before.trim_start().contains([' ', '#']) || before.ends_with([':', '-']);
    is_syntax.then(|| (Position { line, column }, Problem::new(cause, "type a plain space in its place")))
}

/// A glob or a template that starts with one of YAML's own signs.
fn unquoted_text(source: &Source, line: u32) -> Option<(Position, Problem)> {
    let (quoted, start_of_value) = (r#""[^"]*"|'[^']*'|\s#.*"#, r"(?:^\s*|[:-]\s+|[,\[{]\s*)");
    let glob = r"\*[\w-]*[*/?.{]|\*[^\w]|\*$|\{[\w,*/-]+\}[^\s,\]}]|\{\{";
    let pattern = Regex::new(&format!("{quoted}|{start_of_value}({glob})")).expect("a valid regex");
    let text = source.line(Position { line, column: 1 });
    let found = pattern.captures_iter(text).find_map(|parts| parts.get(1))?;
    let sign = &found.as_str()[..1];
    let meaning = if sign == "*" { "an alias" } else { "a map" };
    let problem = Problem::new(
        format!("YAML takes text that starts with `{sign}` for {meaning}"),
        "put the whole glob or template in quotes",
    );
    Some((Position { line, column: text[..found.start()].chars().count() as u32 + 1 }, problem))
}
