//! Reads the names and values next to a place in a text.

const LONGEST_NAME: usize = 64;
/// How much text on each side of a name decides what its value is.
const NEIGHBOURHOOD: usize = 512;
pub(crate) const QUOTES: [char; 2] = ['"', '\''];

/// A name, and its value as a slice of the text.
pub(crate) type Field<'t> = (&'t str, &'t str);

pub(crate) fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(NEIGHBOURHOOD)]
}

pub(crate) fn end_of(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(NEIGHBOURHOOD))..]
}

/// Whether a value is so long that [`start_of`] may have cut it.
pub(crate) fn may_be_cut(value: &str) -> bool {
    value.len() >= NEIGHBOURHOOD / 2
}

pub(crate) fn last_line(text: &str) -> &str {
    end_of(text).rsplit('\n').next().unwrap_or_default()
}

/// The dash of a YAML list counts as indentation.
pub(crate) fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t', '-']).len()
}

/// Like [`split_name`], for a name that a quote and spaces may follow.
pub(crate) fn split_quoted_name(text: &str) -> (&str, &str) {
    let tight = text.trim_end_matches(' ');
    split_name(tight.strip_suffix(QUOTES).unwrap_or(tight))
}

/// The text before the name that ends it, and that name.
pub(crate) fn split_name(text: &str) -> (&str, &str) {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    text.split_at(text.len() - text.bytes().rev().take(LONGEST_NAME).take_while(is_in_name).count())
}

pub(crate) fn up_to(text: &str, is_end: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c: char| c.is_control() || is_end(c)).unwrap_or(text.len())]
}

/// A value without quotes, less the punctuation of the sentence around it.
pub(crate) fn bare(text: &str) -> &str {
    let word = up_to(text, |c| c.is_whitespace() || matches!(c, '"' | '\'' | '`' | ';' | '<'));
    // An escape may stand for a separator. If it does not, the value is found whole once it is decoded.
    let is_escape = |at: &usize| word[at + 1..].starts_with(['n', 'r', 't', 'u']);
    let end = word.match_indices('\\').map(|(at, _)| at).find(is_escape).unwrap_or(word.len());
    word[..end].trim_end_matches([',', '.', ':', ')', '}', ']', '\\'])
}

/// What is inside the quotes that start the text. It may be cut before the closing one.
pub(crate) fn quoted(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|c| QUOTES.contains(c))?;
    let (inside, mut is_escaped) = (&text[1..], false);
    let end = inside.find(|c| {
        let is_end = c == '\n' || (c == quote && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        is_end
    });
    Some(&inside[..end.unwrap_or(inside.len())])
}

/// Like [`quoted`], for a string as a language prints it: `b'…'`, `["…"]` or `Some("…")`.
pub(crate) fn literal(text: &str) -> Option<&str> {
    let start =
        text.bytes().take(LONGEST_NAME).position(|byte| !byte.is_ascii_alphabetic() && !b"([".contains(&byte))?;
    let prefix = text[..start].rsplit(['(', '[']).next()?;
    matches!(prefix, "" | "b" | "r" | "u").then(|| quoted(&text[start..]))?
}
