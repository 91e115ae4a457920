//! Tells from the name of a header, field or variable whether its value is a credential.

use std::ops::Range;

/// Endings of names, in lower case and without separators.
const SECRET: &[&str] = &[
    "accesskey",
    "accountkey",
    "adminkey",
    "apikey",
    "assertion",
    "authorization",
    "clientkey",
    "cookie",
    "encryptionkey",
    "functionkey",
    "functionskey",
    "identityheader",
    "masterkey",
    "passphrase",
    "passwd",
    "password",
    "primarykey",
    "principalkey",
    "privatekey",
    "pwd",
    "secondarykey",
    "secret",
    "secretkey",
    "secrettext",
    "secretvalue",
    "sharedkey",
    "signingkey",
    "storagekey",
    "subscriptionkey",
    "token",
];
/// These also name harmless things, so the value decides.
const AMBIGUOUS: &[&str] =
    &["auth", "credential", "credentials", "devicecode", "key", "key1", "key2", "pass", "pat", "signature"];
/// These end like a credential and are none.
const HARMLESS: &[&str] = &[
    "continuationtoken",
    "deltatoken",
    "gettoken",
    "idempotencykey",
    "issecret",
    "nexttoken",
    "pagetoken",
    "partitionkey",
    "publickey",
    "readsecret",
    "rowkey",
    "skiptoken",
    "synctoken",
    "typekey",
];
/// Anywhere in a name, these words mark a value that looks random.
const SUGGESTIVE: &[&str] = &[
    "apikey",
    "certificate",
    "credential",
    "credentials",
    "creds",
    "key",
    "kubeconfig",
    "pass",
    "passphrase",
    "passwd",
    "password",
    "pat",
    "pfx",
    "pwd",
    "secret",
    "secrets",
    "secure",
    "token",
];
/// A name that ends in one of these words says something about a credential, and holds none.
const DESCRIPTIVE: &[&str] = &[
    "code",
    "dir",
    "error",
    "file",
    "hash",
    "id",
    "ids",
    "kid",
    "name",
    "names",
    "path",
    "ref",
    "sha",
    "thumbprint",
    "type",
    "uri",
    "url",
    "username",
    "version",
];
const SCHEMES: &[&str] = &["basic", "bearer", "negotiate", "ntlm", "pop", "sharedkey", "sharedkeylite", "token"];
const SHORTEST_KEY: usize = 16;
const SHORTEST_RANDOM: usize = 10;

/// A name of each kind, for the values that their place marks.
pub(crate) const SURE: &str = "secret";
pub(crate) const IF_KEY: &str = "key";
pub(crate) const IF_RANDOM: &str = "secure";

/// From the surest to the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Secret,
    Ambiguous,
    Suggestive,
    Harmless,
}

fn letters_backwards(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().rev().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
}

pub(crate) fn ends_with(name: &str, ending: &str) -> bool {
    letters_backwards(name).take(ending.len()).eq(ending.bytes().rev())
}

/// The words of a name in snake, kebab or camel case.
fn words(name: &str) -> impl Iterator<Item = &[u8]> {
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    };
    name.as_bytes().chunk_by(is_one_word).filter(|word| word[0].is_ascii_alphabetic())
}

fn is_one_of(word: &[u8], list: &[&str]) -> bool {
    list.iter().any(|listed| word.eq_ignore_ascii_case(listed.as_bytes()))
}

fn has_word(name: &str, list: &[&str]) -> bool {
    words(name).any(|word| is_one_of(word, list))
}

pub(crate) fn is_descriptive(name: &str) -> bool {
    words(name).last().is_some_and(|word| is_one_of(word, DESCRIPTIVE))
}

pub(crate) fn kind_of(name: &str) -> Kind {
    let last = letters_backwards(name).next();
    let is_among = |endings: &[&str]| {
        endings.iter().any(|ending| ending.as_bytes().last() == last.as_ref() && ends_with(name, ending))
    };
    match name {
        "PWD" | "OLDPWD" => Kind::Harmless,
        _ if name.eq_ignore_ascii_case("sig")
            || name == "TOKEN"
            || name.ends_with("_PAT")
            || name.ends_with("_PASS") =>
        {
            Kind::Secret
        }
        _ if name.eq_ignore_ascii_case("token") => Kind::Ambiguous,
        _ if is_among(HARMLESS) => Kind::Harmless,
        _ if is_among(SECRET) => Kind::Secret,
        _ if is_among(AMBIGUOUS) => Kind::Ambiguous,
        _ if has_word(name, SUGGESTIVE) && !has_word(name, &["public"]) && !is_descriptive(name) => Kind::Suggestive,
        _ => Kind::Harmless,
    }
}

/// Whether a header, field or variable of this name holds a credential, whatever its value.
pub fn is_secret_name(name: &str) -> bool {
    kind_of(name) == Kind::Secret
}

pub(crate) fn is_scheme(word: &str) -> bool {
    is_one_of(word.as_bytes(), SCHEMES)
}

pub(crate) fn is_url(value: &str) -> bool {
    value.starts_with("https://") || value.starts_with("http://")
}

/// Whether a value mixes letters and digits, as no word does, and is no error code of Entra's.
pub(crate) fn looks_generated(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit())
        && value.contains(|c: char| c.is_ascii_alphabetic())
        && !value.contains([' ', '"'])
        && !value.starts_with("AADSTS")
}

pub(crate) fn is_phrase(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_lowercase() || b"-_./ ".contains(&byte))
}

fn is_id_or_path(value: &str) -> bool {
    // Base64 has slashes too, but no dots or dashes beside them, and seldom starts with one and a word.
    let root = value.strip_prefix('/').and_then(|path| path.split_once('/'));
    value.contains('/') && value.contains(['.', '-', '_'])
        || root.is_some_and(|(root, _)| root.len() > 2 && is_phrase(root))
        || value.get(1..3) == Some(":\\")
        || uuid::Uuid::try_parse(value).is_ok() && value.contains('-')
}

/// Whether a value is long and generated, and neither an id nor a path.
pub(crate) fn looks_like_key(value: &str) -> bool {
    value.len() >= SHORTEST_KEY && looks_generated(value) && !is_id_or_path(value)
}

/// Whether a value has digits and both cases, or is a key in one piece. A date or a resource's name is neither.
pub fn looks_random(value: &str) -> bool {
    let has_both_cases = value.contains(char::is_uppercase) && value.contains(char::is_lowercase);
    let is_one_piece = value.len() >= SHORTEST_KEY && value.chars().all(char::is_alphanumeric);
    value.len() >= SHORTEST_RANDOM
        && (has_both_cases || is_one_piece)
        && looks_generated(value)
        && !is_id_or_path(value)
}

/// Where the credentials are in the value of a header, field or variable. A scheme and a cookie's name are none.
pub fn credentials_of(name: &str, value: &str) -> Vec<Range<usize>> {
    let start = value.split_once(' ').filter(|(word, _)| is_scheme(word)).map_or(0, |(scheme, _)| scheme.len() + 1);
    let credential = &value[start..];
    let is_credential = match kind_of(name) {
        _ if credential.is_empty() || is_url(credential) => false,
        Kind::Secret if ends_with(name, "cookie") && value.contains('=') => return cookies(name, value),
        Kind::Secret => !(is_scheme(credential) && ends_with(name, "authorization")),
        Kind::Ambiguous if ends_with(name, "token") => credential.len() >= SHORTEST_KEY && !credential.contains(' '),
        // A tag or a setting has a `key` too, which is often a short name in camel case.
        Kind::Ambiguous => looks_like_key(credential) || !name.eq_ignore_ascii_case("key") && looks_random(credential),
        Kind::Suggestive => looks_random(credential),
        Kind::Harmless => false,
    };
    is_credential.then_some(start..value.len()).into_iter().collect()
}

fn cookies(name: &str, header: &str) -> Vec<Range<usize>> {
    // What follows the first cookie in `Set-Cookie` are its attributes.
    let count = if ends_with(name, "setcookie") { 1 } else { usize::MAX };
    let mut start = 0;
    let values = header.split(';').take(count).filter_map(|pair| {
        let value = pair.find('=').map(|equals| start + equals + 1..start + pair.len());
        start += pair.len() + 1;
        value
    });
    values.filter(|value| !value.is_empty()).collect()
}
