//! Finds the secrets that their own format gives away.

use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

/// Texts of which each secret of a format holds one, and the format. Its group, if it has one, is the secret.
/// Azure's formats are those of Microsoft's `security-utilities`.
const FORMATS: [(&[&str], &str); 10] = [
    // A JWT, or the start of one.
    (&["eyJ"], r"eyJ[\w-]{8,}\.[\w-]*(?:\.[\w-]*)?(?:\.[\w-]+)*"),
    (&["PRIVATE KEY"], r"-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s+/=\\]*"),
    // An Entra client secret.
    (&["7Q~", "8Q~"], r"[\w~.-]{3}[78]Q~[\w~.-]{31,34}"),
    // Azure's newer keys, and the personal access tokens of Azure DevOps.
    (&["JQQJ"], r"[[:alnum:]]{52}JQQJ[[:alnum:]]*=*"),
    // The keys of Functions, Service Bus, Event Hubs, Relay, Redis, IoT, Search and Container Registry.
    (
        &["AzFu", "+ASb", "+AEh", "+ARm", "AzCa", "AIoT", "AzSe", "+ACR"],
        r"[\w+/-]{33,}(?:AzFu|\+ASb|\+AEh|\+ARm|AzCa|AIoT|AzSe|\+ACR)[\w+/-]{6}=*",
    ),
    // The 64-byte keys of Storage and Cosmos DB. A checksum of that length follows a hyphen, as in `sha512-`.
    (&["A==", "Q==", "g==", "w=="], r"(?:^|[^\w+/-])([[:alnum:]+/]{86}==)"),
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], r"(?:gh[pousr]_|github_pat_)\w{30,}"),
    // The tokens of npm's and Python's registries, which installers are given.
    (&["npm_", "pypi-AgE"], r"npm_[[:alnum:]]{36}|pypi-AgE[\w-]{50,}"),
    // What a step tells Azure Pipelines or GitHub Actions to hide.
    (
        &["##vso[", "::add-mask::"],
        r#"(?i:issecret=true[^\]\n]{0,99}\]|task\.setsecret\]|::add-mask::)([^\s\\"'`$<{][^\s\\"'`]*)"#,
    ),
    // An entry of `.netrc`.
    (&["machine "], r#"machine \S+\s+(?:login \S+\s+)?password ([^\s\\"'`$<{][^\s\\"'`]*)"#),
];
const SHORTEST: usize = 12;

pub(crate) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    static PATTERNS: [OnceLock<Regex>; FORMATS.len()] = [const { OnceLock::new() }; FORMATS.len()];
    if text.len() < SHORTEST {
        return;
    }
    for ((markers, format), pattern) in FORMATS.iter().zip(&PATTERNS) {
        // Building a pattern costs as much as ten cases, and most runs need none.
        if markers.iter().any(|marker| text.contains(marker)) {
            let pattern =
                pattern.get_or_init(|| RegexBuilder::new(format).unicode(false).build().expect("it is valid"));
            let matches = pattern.captures_iter(text.as_bytes()).filter_map(|groups| groups.get(1).or(groups.get(0)));
            found.extend(matches.map(|secret| secret.range()));
        }
    }
}
