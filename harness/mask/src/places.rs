//! Finds the secrets that the text before them gives away: a field's name, an option, or the user in a URL.
//!
//! Nothing is parsed as a whole, since the text may be cut, malformed, or a log line that quotes a document.

use std::ops::Range;

use crate::context::Parents;
use crate::names::{self, SURE, looks_generated, looks_like_key};
use crate::text::{Field, may_be_cut, start_of, up_to};
use crate::{arguments, fields};

const SHORTEST_TOKEN_IN_URL: usize = 6;

pub(crate) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    let (mut parents, mut last_value) = (Parents::default(), 0..0);
    let is_sign = |byte: &u8| matches!(byte, b':' | b'=' | b'>' | b' ' | b',' | b'{' | b'}' | b'[' | b']' | b'\n');
    for (at, sign) in text.bytes().enumerate().filter(|(_, byte)| is_sign(byte)) {
        if last_value.contains(&at) {
            continue;
        }
        let (before, after) = (&text[..at], &text[at + 1..]);
        parents.read(before, sign, after);
        if at < last_value.end {
            continue;
        }
        // Only a value that is a secret is read to its end, and then skipped, so that the time stays linear.
        let read = |after| field(before, sign, after, &parents);
        let Some(near) = read(start_of(after)).filter(|(name, value)| secrets_of(name, value).next().is_some()) else {
            continue;
        };
        let (name, value) = if may_be_cut(near.1) { read(after).unwrap_or(near) } else { near };
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        for secret in secrets_of(name, value) {
            found.push(start + secret.start..start + secret.end);
            last_value = start..start + value.len();
        }
    }
}

/// The name before a sign, and the value after it.
fn field<'t>(before: &'t str, sign: u8, after: &'t str, parents: &Parents<'t>) -> Option<Field<'t>> {
    match sign {
        b':' if after.starts_with("//") => Some((SURE, url_password(before, &after[2..])?)),
        b'=' if before.ends_with("form-data; name") => fields::form_part(after),
        b':' | b'=' => fields::assignment(before, sign, after, parents),
        b'>' if before.ends_with(" -") => fields::change(before, after),
        b'>' => fields::element(before, after),
        b',' => fields::tuple(before, after).or_else(|| arguments::in_list(before, after)),
        b' ' => arguments::in_line(before, after),
        _ => None,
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

fn url_password<'t>(scheme: &str, address: &'t str) -> Option<&'t str> {
    let address = up_to(address, |c| matches!(c, ' ' | '"' | '<' | '>'));
    let authority = up_to(address, |c| matches!(c, '/' | '?'));
    // A password that nobody escaped may hold what ends a host, and then a colon has no port after it.
    let is_host = authority.rsplit_once(':').is_none_or(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()));
    let searched = if is_host { authority } else { address };
    let (user, _) = authority.rsplit_once('@').or_else(|| searched.rsplit_once('@'))?;
    // A token often stands in the place of the user. Azure DevOps puts the organization there, and in the path too.
    let is_short_token = || {
        (scheme.ends_with("http") || scheme.ends_with("https"))
            && user.len() >= SHORTEST_TOKEN_IN_URL
            && looks_generated(user)
            && !address[user.len()..].contains(user)
    };
    match user.split_once(':') {
        Some((name, _)) if looks_like_key(name) => Some(user),
        Some((_, password)) => Some(password),
        None => (looks_like_key(user) || is_short_token()).then_some(user),
    }
}
