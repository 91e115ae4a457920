//! Reads an option and its value on a command line.

use crate::names::{IF_KEY, IF_RANDOM, Kind, SURE, kind_of};
use crate::text::{Field, QUOTES, bare, last_line, quoted, split_name, split_quoted_name};

/// `--NAME VALUE`, or `Bearer VALUE` with no name before it.
pub(crate) fn in_line<'t>(before: &'t str, after: &'t str) -> Option<Field<'t>> {
    match split_name(before) {
        (_, "Bearer" | "bearer" | "Basic") => {
            let value = bare(after);
            (!value.trim_end_matches('=').contains('=')).then_some((IF_KEY, value))
        }
        (_, "ConvertTo-SecureString") => Some((SURE, quoted(after)?)),
        (lead, name) => option(lead, name, after),
    }
}

/// `[…, --NAME, VALUE]`, with or without quotes.
pub(crate) fn in_list<'t>(before: &'t str, after: &'t str) -> Option<Field<'t>> {
    let (lead, name) = split_quoted_name(before);
    option(lead, name, after.trim_start()).filter(|_| last_line(lead).contains('['))
}

fn option<'t>(lead: &str, name: &'t str, after: &'t str) -> Option<Field<'t>> {
    if !(name.starts_with("--") || name.starts_with('-') && (lead.ends_with(' ') || lead.ends_with(QUOTES))) {
        return None;
    }
    let value = Some(quoted(after).unwrap_or_else(|| bare(after))).filter(|value| !value.starts_with('-'))?;
    match name {
        // A container's `1000:1000` or `root:root` is a user and a group.
        "-u" | "-U" | "--user" | "--proxy-user" => {
            let (user, password) = value.split_once(':')?;
            (user != password && !password.starts_with("//") && password.parse::<u16>().is_err())
                .then_some((SURE, password))
        }
        // Elsewhere it is as often a port or a path.
        "-p" => Some((if last_line(lead).contains(" login ") { SURE } else { IF_RANDOM }, value)),
        // This is how OpenSSL takes a password.
        _ if value.starts_with("pass:") => Some((SURE, value.split_once(':')?.1)),
        _ => (kind_of(name) != Kind::Harmless && !value.chars().all(char::is_alphabetic)).then_some((name, value)),
    }
}
