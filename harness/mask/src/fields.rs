//! Finds the secrets that the text before them gives away: a field's name, a scheme, or the user in a URL.
//!
//! Nothing is parsed as a whole, since the text may be cut, malformed, or a log line that quotes a document.

use std::ops::Range;

use crate::names::{self, Kind, is_scheme, kind_of, looks_generated, looks_like_key};

const LONGEST_NAME: usize = 64;
/// How much text on each side of a name decides what its value is.
const NEIGHBOURHOOD: usize = 512;
const SHORTEST_IN_PROSE: usize = 8;
const QUOTES: [char; 2] = ['"', '\''];

pub(crate) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    let mut resume = 0;
    for (at, byte) in text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b':' | b'=' | b'>' | b' ')) {
        if at < resume {
            continue;
        }
        let (before, after) = (&text[..at], &text[at + 1..]);
        // Only a value that is a secret is read to its end, and then skipped, so that the time stays linear.
        let near = &after[..after.floor_char_boundary(NEIGHBOURHOOD)];
        let field = match after.strip_prefix("//") {
            Some(address) if byte == b':' => url_password(address).map(|password| ("password", password)),
            _ => {
                field(before, byte, near).filter(|(name, value)| secrets_of(name, value).next().is_some()).map(|cut| {
                    if cut.1.len() < NEIGHBOURHOOD / 2 { cut } else { field(before, byte, after).unwrap_or(cut) }
                })
            }
        };
        let Some((name, value)) = field else { continue };
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        for secret in secrets_of(name, value) {
            found.push(start + secret.start..start + secret.end);
            resume = start + value.len();
        }
    }
}

/// The name before a sign, and the value after it.
fn field<'t>(before: &'t str, sign: u8, after: &'t str) -> Option<(&'t str, &'t str)> {
    match sign {
        b':' | b'=' => assignment(before, sign, after),
        b'>' => element(before, after),
        _ => argument(before, after),
    }
}

fn secrets_of(name: &str, value: &str) -> impl Iterator<Item = Range<usize>> {
    names::credentials_of(name, value).into_iter().filter(|secret| !is_placeholder(&value[secret.clone()]))
}

/// What stands for a secret in a template, a remedy, or text that is masked already.
fn is_placeholder(value: &str) -> bool {
    ["{{", "{%", "${", "$(", "***"].iter().any(|start| value.starts_with(start))
        || value.starts_with('<') && value.ends_with('>')
        || value.strip_prefix('$').is_some_and(|name| name.chars().all(|c| c.is_ascii_alphabetic() || c == '_'))
        || ["true", "false", "null", "none", "redacted", "[redacted]", "...", "…"]
            .iter()
            .any(|word| value.eq_ignore_ascii_case(word))
}

/// The text before the name that ends it, and that name.
fn split_name(text: &str) -> (&str, &str) {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    text.split_at(text.len() - text.bytes().rev().take(LONGEST_NAME).take_while(is_in_name).count())
}

fn up_to(text: &str, is_end: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c: char| c.is_control() || is_end(c)).unwrap_or(text.len())]
}

/// A value without quotes, less the punctuation of the sentence around it.
fn bare(text: &str) -> &str {
    let word = up_to(text, |c| c.is_whitespace() || matches!(c, '"' | '\'' | '`' | ';' | '<'));
    // An escape may stand for a separator. If it does not, the value is found whole once it is decoded.
    let is_escape = |at: &usize| word[at + 1..].starts_with(['n', 'r', 't', 'u']);
    let end = word.match_indices('\\').map(|(at, _)| at).find(is_escape).unwrap_or(word.len());
    word[..end].trim_end_matches([',', '.', ':', ')', '}', ']', '\\'])
}

/// What is inside the quotes that start the text. It may be cut before the closing one.
fn quoted(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|c| QUOTES.contains(c))?;
    let (inside, mut is_escaped) = (&text[1..], false);
    let end = inside.find(|c| {
        let is_end = c == '\n' || (c == quote && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        is_end
    });
    Some(&inside[..end.unwrap_or(inside.len())])
}

fn url_password(after_scheme: &str) -> Option<&str> {
    let authority = up_to(after_scheme, |c| matches!(c, ' ' | '/' | '?' | '#' | '"' | '<' | '>'));
    let (user, _) = authority.rsplit_once('@')?;
    // A token often stands in the place of the user.
    match user.split_once(':') {
        Some((name, _)) if looks_like_key(name) => Some(user),
        Some((_, password)) => Some(password),
        None => looks_like_key(user).then_some(user),
    }
}

/// `NAME: VALUE` or `NAME=VALUE`, as in JSON, YAML, a header, a query, a connection string or a list of variables.
fn assignment<'t>(before: &'t str, sign: u8, after: &'t str) -> Option<(&'t str, &'t str)> {
    let tight = before.trim_end_matches(' ');
    let is_name_quoted = tight.ends_with(QUOTES);
    let (lead, name) = split_name(tight.strip_suffix(QUOTES).unwrap_or(tight));
    let is_in_query = sign == b'=' && (lead.ends_with(['?', '&']) || lead.ends_with("&amp;"));
    let name = match name {
        "value" if is_name_quoted && is_secret_object(lead, after) => "secret",
        "value" if sign == b'=' && is_secret_tag(lead) => "secret",
        // The key of a function.
        "code" if is_in_query => "key",
        _ if kind_of(name) == Kind::Harmless => return None,
        name => name,
    };
    // `NAME= word` has no value, and `NAME = word` has.
    let is_spaced = sign == b':' || tight.len() < before.len();
    let rest = if is_spaced { after.trim_start_matches('>').trim_start_matches([' ', '\t']) } else { after };
    // Go prints a header as a list, and JSON may break the line before a value.
    let opened = rest.strip_prefix('[').unwrap_or(rest);
    if let Some(value) = quoted(if is_name_quoted { opened.trim_start() } else { opened }) {
        // In `["sig=", "b"]` the quote closes a string.
        return (is_name_quoted || !value.starts_with([',', '}', ']', ' '])).then_some((name, value));
    }
    // ODBC quotes with braces.
    if lead.ends_with(';') && rest.starts_with('{') && !rest.starts_with("{{") {
        return Some((name, up_to(&rest[1..], |c| c == '}')));
    }
    if rest.starts_with(['{', '=', ':']) || is_name_quoted && rest.starts_with('[') {
        return None;
    }
    let value = match sign {
        _ if names::ends_with(name, "cookie") => {
            Some(up_to(opened, |c| matches!(c, '"' | '\'' | ']' | '\\'))).filter(|pairs| bare(pairs).contains('='))?
        }
        _ if is_scheme(bare(opened)) => with_scheme(opened)?,
        // The colons of a URN, or of a federated subject, are no assignment.
        b':' if rest.len() == after.len()
            && (lead.ends_with(':') || kind_of(name) != Kind::Secret)
            && !is_name_quoted =>
        {
            return None;
        }
        b':' => after_colon(lead, name, opened)?,
        // A connection string's values may hold spaces and ampersands.
        _ if !is_in_query && lead.ends_with(';') && up_to(rest, |c| c == '"').contains(';') => {
            up_to(rest, |c| c == ';')
        }
        _ => {
            let value = bare(rest);
            let is_form = is_in_query || value.split_once('&').is_some_and(|(_, others)| others.contains('='));
            if is_form { up_to(value, |c| c == '&') } else { value }
        }
    };
    Some((name, value))
}

/// A scheme and the word after it, unless that is prose or the parameter of a challenge.
fn with_scheme(text: &str) -> Option<&str> {
    let start = bare(text).len() + 1;
    let credential = bare(text.get(start..).filter(|_| text[start - 1..].starts_with(' '))?);
    let is_word = credential.len() < 2 * SHORTEST_IN_PROSE && credential.chars().all(char::is_alphabetic);
    let is_parameter = credential.trim_end_matches('=').contains('=')
        || credential.ends_with('=')
            && text[start + credential.len()..].starts_with('"')
            && !looks_generated(credential);
    (!is_word && !is_parameter).then(|| &text[..start + credential.len()])
}

/// In "cannot get a token: timeout" the colon belongs to a sentence, so a value must stand alone or look generated.
fn after_colon<'t>(lead: &str, name: &str, rest: &'t str) -> Option<&'t str> {
    let value = bare(rest);
    let lead = lead.trim_end_matches(' ');
    let starts_entry = lead.is_empty() || lead.ends_with(['\n', '{', '[', ',', '>', '<', '-', '|']);
    let trail = rest[value.len()..].trim_start_matches(' ');
    let ends_entry = trail.is_empty() || trail.starts_with(['\n', '\r', ',', '}', ']']);
    let is_prose = name.chars().all(char::is_alphabetic) && uuid::Uuid::try_parse(value).is_ok();
    let is_generated = value.len() >= SHORTEST_IN_PROSE && looks_generated(value) && !is_prose;
    (starts_entry && ends_entry || is_generated).then_some(value)
}

/// Whether the JSON object around a `value` is a storage key, a vault's secret, or a pair with a secret's name.
fn is_secret_object(before: &str, after: &str) -> bool {
    [end_of(before).rsplit('{').next(), after.split(['{', '}']).next()].into_iter().flatten().any(|fields| {
        let name = fields.split_once("\"name\"").and_then(|(_, rest)| quoted(rest.trim_start_matches([':', ' '])));
        ["\"keyName\"", "\"attributes\"", "\"isSecret\"", "/secrets/"].iter().any(|sign| fields.contains(sign))
            || name.is_some_and(|name| names::is_secret_name(name.trim_end_matches(char::is_numeric)))
    })
}

/// Whether the tag around a `value` has a secret's name, as in a form that posts a token.
fn is_secret_tag(before: &str) -> bool {
    let tag = end_of(before).rsplit('<').next().unwrap_or_default();
    [" name=", " key="].iter().filter_map(|key| quoted(tag.split_once(key)?.1)).any(names::is_secret_name)
}

fn end_of(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(NEIGHBOURHOOD))..]
}

/// `<NAME>VALUE`, as in XML.
fn element<'t>(before: &'t str, after: &'t str) -> Option<(&'t str, &'t str)> {
    let (lead, name) = split_name(before);
    let lead = lead.strip_suffix(':').map_or(lead, |with_namespace| split_name(with_namespace).0);
    if !lead.ends_with('<') || name != "Value" && kind_of(name) != Kind::Secret {
        return None;
    }
    let (value, end) = after.split_at(after.find('<').unwrap_or(after.len()));
    // In "pass <secret> to it" the brackets are no tag.
    let is_cut = end.len() < 2 && !value.contains(' ');
    if !is_cut && !end.starts_with("</") {
        return None;
    }
    let near = end_of(lead);
    let is_delegation_key = near.contains("<UserDelegationKey") || near.contains("</Signed");
    Some((if is_delegation_key { "secret" } else { name }, value.trim()))
}

/// `Bearer VALUE` with no name before it, or `--NAME VALUE` on a command line.
fn argument<'t>(before: &'t str, after: &'t str) -> Option<(&'t str, &'t str)> {
    let (_, name) = split_name(before);
    if name == "Bearer" || name == "bearer" || name == "Basic" {
        let value = bare(after);
        return (!value.trim_end_matches('=').contains('=')).then_some(("key", value));
    }
    let value =
        (name.starts_with("--") && kind_of(name) != Kind::Harmless).then(|| quoted(after).unwrap_or(bare(after)))?;
    (!value.starts_with('-') && !value.chars().all(char::is_alphabetic)).then_some((name, value))
}
