//! The parts of a text that mean the same in any case.

use std::sync::LazyLock;

use azconform_spec::template::Template;
use regex::{Captures, Regex};

const GUID: &str = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const ORIGIN: &str = "https?://[a-z0-9.-]+";
const RESOURCE_ID: &str = "/subscriptions/[a-z0-9./_()-]+";
/// A template that is only the name of something in Resource Manager.
const RESOURCE_NAME: &str = r"^\{\{ *(?:resource_group|vaults\.[a-z0-9_]+\.name) *\}\}$";

fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("(?i-u){pattern}")).expect("a valid regex")
}

/// Whether a test of a text against a template's value holds, with such parts of both in lower case.
pub fn holds(template: &Template, text: &str, value: &str, test: fn(&str, &str) -> bool) -> bool {
    static GUIDS: LazyLock<Regex> = LazyLock::new(|| regex(GUID));
    static ADDRESSES: LazyLock<Regex> = LazyLock::new(|| regex(&[GUID, ORIGIN, RESOURCE_ID].join("|")));
    static NAME: LazyLock<Regex> = LazyLock::new(|| regex(RESOURCE_NAME));
    if test(text, value) {
        return true;
    }
    if !test(&text.to_ascii_lowercase(), &value.to_ascii_lowercase()) {
        return false;
    }
    // A scenario that spells an address out may be checking its case, as Entra does for an issuer.
    let parts = if template.is_literal() { &GUIDS } else { &ADDRESSES };
    let [text, value] =
        [text, value].map(|whole| parts.replace_all(whole, |part: &Captures<'_>| part[0].to_ascii_lowercase()));
    test(&text, &value) || NAME.is_match(&template.0)
}
