//! Common slips, such as what a copy from a web page leaves behind, for which the parser's own words mislead.

use regex::Regex;

use super::{Position, Source};
use crate::Problem;

const QUOTED_OR_COMMENT: &str = r#""[^"]*"|'[^']*'|\s#.*"#;
const START_OF_VALUE: &str = r"(?:^\s*|[:-]\s+|[,\[{]\s*)";
const CURLY_QUOTES: &str = "“”„‘’";

/// The slip that explains an error at this place, if one does.
pub(super) fn find(source: &Source, at: Position) -> Option<(Position, Problem)> {
    if source.text.trim().is_empty() {
        return Some((Position::START, Problem::new("the file is empty", "fill it in, or remove it")));
    }
    if let Some((line, _)) = (1..).zip(source.text.lines()).find(|(_, text)| text.starts_with("```")) {
        let problem = Problem::new("this line is a Markdown fence", "remove the lines with ```");
        return Some((Position { line, column: 1 }, problem));
    }
    if let Some(slip) = json_comment(source).or_else(|| curly_quote_at(source, at)) {
        return Some(slip);
    }
    // YAML takes a line with a special space for text, and may object only on the next.
    let mut lines = [at.line, at.line.saturating_sub(1)].into_iter();
    lines.find_map(|line| special_space(source, line)).or_else(|| unquoted_text(source, at.line))
}

/// YAML takes such a comment for a part of the next key or value, and so objects somewhere else.
fn json_comment(source: &Source) -> Option<(Position, Problem)> {
    if !source.text.trim_start().starts_with(['{', '/']) {
        return None;
    }
    let pattern = Regex::new(r#""(?:[^"\\]|\\.)*"|'[^']*'|#.*|(?:^|[\s,{}\[\]])(/[/*])"#).expect("a valid regex");
    let at = (1..).zip(source.text.lines()).find_map(|(line, text)| first_capture(&pattern, line, text))?.0;
    Some((at, Problem::new("JSON has no comments", "remove this one, or write YAML, whose comments start with `#`")))
}

/// A curly quote that starts a key or a value on this line.
pub(super) fn curly_quote_on(source: &Source, line: u32) -> Option<(Position, Problem)> {
    let pattern =
        Regex::new(&format!("{QUOTED_OR_COMMENT}|{START_OF_VALUE}([{CURLY_QUOTES}])")).expect("a valid regex");
    curly_quote_at(source, first_capture(&pattern, line, source.line(Position { line, column: 1 }))?.0)
}

pub(super) fn curly_quote_at(source: &Source, at: Position) -> Option<(Position, Problem)> {
    let first = source.line(at).chars().nth((at.column as usize).saturating_sub(1))?;
    let problem = Problem::new("this is a curly quote, which does not quote", "type straight quotes around the text");
    CURLY_QUOTES.contains(first).then_some((at, problem))
}

/// The place and the text of the first match in which the pattern's group takes part.
fn first_capture<'t>(pattern: &Regex, line: u32, text: &'t str) -> Option<(Position, &'t str)> {
    let found = pattern.captures_iter(text).find_map(|parts| parts.get(1))?;
    Some((Position { line, column: text[..found.start()].chars().count() as u32 + 1 }, found.as_str()))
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
    let glob = r"\*[\w-]*[*/?.{]|\*[^\w]|\*$|\{[\w,*/-]+\}[^\s,\]}]|\{\{";
    let pattern = Regex::new(&format!("{QUOTED_OR_COMMENT}|{START_OF_VALUE}({glob})")).expect("a valid regex");
    let (at, found) = first_capture(&pattern, line, source.line(Position { line, column: 1 }))?;
    let sign = &found[..1];
    let meaning = if sign == "*" { "an alias" } else { "a map" };
    let problem = Problem::new(
        format!("YAML takes text that starts with `{sign}` for {meaning}"),
        "put the whole glob or template in quotes",
    );
    Some((at, problem))
}
