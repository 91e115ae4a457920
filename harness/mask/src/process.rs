//! The secrets that the whole process knows: those in its variables, and those that it has learned since.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use parking_lot::RwLock;

use crate::masker::merged;
use crate::names::{ends_with, is_phrase};
use crate::values::{PIECE, Values};
use crate::{credentials_of, secret_part, secrets_in};

static KNOWN: LazyLock<RwLock<Known>> = LazyLock::new(|| {
    let mut known = Known::default();
    for (name, value) in std::env::vars_os() {
        known.add_variable(&name.to_string_lossy(), &value.to_string_lossy());
    }
    RwLock::new(known)
});

#[derive(Default)]
struct Known {
    values: Values,
    /// The secrets that read like ordinary words.
    phrases: BTreeSet<String>,
}

impl Known {
    fn add(&mut self, secret: &str) {
        self.values.add(secret);
        self.phrases.extend(secret_part(secret).filter(|part| is_phrase(part)).map(str::to_owned));
    }

    fn add_variable(&mut self, name: &str, value: &str) {
        let named = credentials_of(name, value).into_iter().map(|range| &value[range]);
        // A variable such as `DB_PASSWORD` may name the file that holds the secret.
        named
            .filter(|value| !(value.starts_with('/') && Path::new(value).exists()))
            .for_each(|secret| self.add(secret));
        // A proxy's address often has no scheme.
        let scheme = if ends_with(name, "proxy") && !value.contains("://") { "http://" } else { "" };
        secrets_in(&[scheme, value].concat()).iter().for_each(|secret| self.add(secret));
    }
}

/// From now on, no output shows this secret.
pub fn learn(secret: &str) {
    KNOWN.write().add(secret);
}

/// Learns a variable's value if its name marks it as a credential, and any secret inside it, such as a URL's password.
pub fn learn_variable(name: &str, value: &str) {
    KNOWN.write().add_variable(name, value);
}

/// Learns the secrets on a command line.
pub fn learn_arguments(words: impl IntoIterator<Item = impl AsRef<str>>) {
    let (mut option, mut line) = (String::new(), String::new());
    for word in words {
        let word = word.as_ref();
        let is_option = word.starts_with('-');
        learn_variable(if is_option { "" } else { &option }, word);
        option = if is_option && !word.contains('=') { word.to_owned() } else { String::new() };
        line.extend([" ", word]);
    }
    // Some options, such as `-p`, are told by the words around them.
    learn_variable("", &line);
}

/// These secrets are looked for in the program's own words too. So `my-client-secret-1` must not hide the case
/// `entra/client-secret`, and neither must `secret`.
pub(crate) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    let known = KNOWN.read();
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    found.extend(merged(text, known.values.find(text).collect()).into_iter().filter(|range| {
        let shown = &text[range.clone()];
        if shown.len() < PIECE {
            !text[..range.start].ends_with(is_in_word) && !text[range.end..].starts_with(is_in_word)
        } else {
            let is_words = is_phrase(shown) && !shown.chars().all(char::is_alphabetic);
            !is_words || known.phrases.iter().any(|phrase| shown.contains(phrase))
        }
    }));
}
