//! Names a value whose own name says nothing, from the fields beside it and from what it stands under.

use crate::names::{IF_RANDOM, Kind, SURE, is_descriptive, kind_of};
use crate::text::{Field, QUOTES, bare, end_of, indent_of, last_line, quoted, split_quoted_name, start_of};

/// The objects and lists that are open at a place in the text, innermost last.
#[derive(Default)]
pub(crate) struct Parents<'t>(Vec<Parent<'t>>);

#[derive(Clone, Copy, Default)]
struct Parent<'t> {
    /// An item of a list has the name of that list.
    name: &'t str,
    is_list: bool,
    /// The indentation of a YAML key. Without one, a bracket ends this parent.
    indent: Option<usize>,
}

impl<'t> Parents<'t> {
    pub fn read(&mut self, before: &'t str, sign: u8, after: &str) {
        match sign {
            b'{' | b'[' => {
                let named = before.trim_end().strip_suffix([':', '=']).map(|name| split_quoted_name(name).1);
                let parent = match named {
                    Some(name) => Parent { name, is_list: sign == b'[', indent: None },
                    None => {
                        Parent { indent: None, ..self.0.last().copied().filter(|of| of.is_list).unwrap_or_default() }
                    }
                };
                self.0.push(parent);
            }
            b'}' | b']' => while self.0.pop().is_some_and(|parent| parent.indent.is_some()) {},
            b':' if after.starts_with(['\r', '\n']) => self.0.push(Parent {
                name: split_quoted_name(before).1,
                is_list: after.trim_start().starts_with('-'),
                indent: Some(indent_of(last_line(before))),
            }),
            b'\n' if !after.starts_with(['\r', '\n']) => {
                let indent = indent_of(after);
                while self.0.pop_if(|parent| parent.indent.is_some_and(|outer| outer >= indent)).is_some() {}
            }
            _ => {}
        }
    }

    /// An entry of a map such as `functionKeys` may have any name. The items of a list have fields, such as `kid`.
    pub fn name_of_entry(&self, name: &str) -> Option<&'static str> {
        let holder = self.0.last().filter(|parent| !parent.is_list)?.name.strip_suffix('s')?;
        (kind_of(holder) != Kind::Harmless && !is_descriptive(name)).then_some(IF_RANDOM)
    }
}

pub(crate) fn is_value(name: &str) -> bool {
    name.eq_ignore_ascii_case("value")
}

/// The name that decides about a field called `value`, if there is one that may be a credential's.
pub(crate) fn name_of_value<'t>(before: &'t str, after: &'t str, parents: &Parents<'t>) -> Option<&'t str> {
    let after = start_of(after).trim_start();
    let after = &after[quoted(after).map_or(0, |value| value.len() + 1)..];
    // A record ends at a brace, at the next item of a YAML list, or at another `value`.
    let earlier = fields_in(end_of(before).rsplit(['{', '}']).next()?.rsplit("- ").next()?).rev();
    let later = fields_in(after.split(['{', '}', '<', '>']).next()?.split("- ").next()?);
    let is_other = |(name, _): &Field| !is_value(name);
    let siblings = earlier.take_while(is_other).chain(later.take_while(is_other)).filter_map(name_given_by);
    let parent = parents.0.last().map_or("", |parent| parent.name);
    let names = siblings.chain([parent, parent.trim_end_matches('s')]);
    names.min_by_key(|name| kind_of(name)).filter(|name| kind_of(name) != Kind::Harmless)
}

fn fields_in(record: &str) -> impl DoubleEndedIterator<Item = Field<'_>> {
    record.match_indices([':', '=', '>']).map(|(at, _)| {
        (split_quoted_name(&record[..at]).1, bare(record[at + 1..].trim_start().trim_start_matches(QUOTES)))
    })
}

/// What a field says about the `value` beside it.
fn name_given_by((name, value): Field<'_>) -> Option<&str> {
    match name {
        "name" | "Name" | "key" | "Key" => Some(value.trim_end_matches(char::is_numeric)),
        // A storage key, a vault's secret, a pipeline's variable, and a user delegation key.
        "keyName" | "attributes" | "isSecret" | "UserDelegationKey" => Some(SURE),
        _ if name.starts_with("Signed") || value.contains("/secrets/") => Some(SURE),
        // An output of Terraform, and a parameter or output of a deployment.
        "sensitive" if value.starts_with("true") => Some(SURE),
        "type" if value.eq_ignore_ascii_case("SecureString") => Some(SURE),
        _ => None,
    }
}
