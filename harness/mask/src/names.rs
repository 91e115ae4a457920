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
const AMBIGUOUS: &[&str] = &["auth", "credential", "credentials", "key", "key1", "key2", "pass", "pat", "signature"];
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
const SCHEMES: &[&str] = &["basic", "bearer", "negotiate", "ntlm", "pop", "sharedkey", "sharedkeylite", "token"];
const SHORTEST_KEY: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Secret,
    Ambiguous,
    Harmless,
}

fn letters_backwards(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().rev().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
}

pub(crate) fn ends_with(name: &str, ending: &str) -> bool {
    letters_backwards(name).take(ending.len()).eq(ending.bytes().rev())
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
        _ => Kind::Harmless,
    }
}

/// Whether a header, field or variable of this name holds a credential, whatever its value.
pub fn is_secret_name(name: &str) -> bool {
    kind_of(name) == Kind::Secret
}

pub(crate) fn is_scheme(word: &str) -> bool {
    SCHEMES.iter().any(|scheme| word.eq_ignore_ascii_case(scheme))
}

pub(crate) fn is_url(value: &str) -> bool {
    value.starts_with("https://") || value.starts_with("http://")
}

/// Whether a value mixes letters and digits, as no word does, and is no error code of Entra's.
pub(crate) fn looks_generated(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit())
        && value.contains(|c: char| c.is_ascii_alphabetic())
        && !value.contains(' ')
        && !value.starts_with("AADSTS")
}

/// Whether a value is long and generated, and neither an id nor a path.
pub(crate) fn looks_like_key(value: &str) -> bool {
    let is_path = value.contains('/') && value.contains(['.', '-', '_']);
    value.len() >= SHORTEST_KEY && looks_generated(value) && !is_path && uuid::Uuid::try_parse(value).is_err()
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
        Kind::Ambiguous => looks_like_key(credential),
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
