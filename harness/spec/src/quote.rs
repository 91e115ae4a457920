//! Quotes a line of a YAML file without the secrets that are written out in it.
//!
//! The file may not parse, so the keys that a value stands under are read from indentation and brackets.

use std::ops::Range;
use std::sync::LazyLock;

use azconform_mask::{MASK, Masker, is_secret_name, looks_random};
use regex::Regex;

use crate::{Position, Source};

/// A template, a comment, a bracket, a key with its colon, or a scalar.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let quoted = r#""(?:[^"\\]|\\.)*"|'[^']*'"#;
    let pattern =
        format!(r"\{{\{{.*?\}}\}}|#.*|[\[\]{{}}]|(?<key>(?:{quoted}):|[\w$./-]+:(?:\s|$))|{quoted}|[^\s,\[\]{{}}]+");
    Regex::new(&pattern).expect("the pattern is valid")
});
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"[^\s"'`,:=/|(){}\[\]]+"#).expect("the pattern is valid"));
/// Under `secrets`, these keys say something about a secret and are none.
const DESCRIPTIVE: [&str; 3] = ["id", "age", "expires-in"];

/// No format has a secret further than this beneath the key that marks it.
const MOST_KEYS: usize = 4;

/// A line that is safe to show.
#[derive(Debug, Clone)]
pub struct Quote {
    pub text: String,
    /// The column in `text` of the place that was asked for.
    pub column: u32,
}

impl Source {
    pub fn quote(&self, at: Position) -> Quote {
        self.quote_without(at, self.secrets_at(at, Keys::default()))
    }

    /// Quotes a line with a mistake, and masks the texts that describe it. A secret may be out of its place there, so
    /// any `value` and any word that looks random count as one.
    pub(crate) fn quote_mistake(&self, at: Position, texts: [&mut String; 2]) -> Quote {
        let line = self.line(at);
        let mut secrets = self.secrets_at(at, Keys { is_any_value_secret: true, ..Keys::default() });
        let is_random = |word: &regex::Match| word.as_str().split(['-', '_', '.']).any(looks_random);
        secrets.extend(WORD.find_iter(line).filter(is_random).map(|word| word.range()));
        secrets.sort_unstable_by_key(|secret| secret.start);
        self.mask_values(secrets.iter().map(|secret| &line[secret.clone()]), texts);
        self.quote_without(at, secrets)
    }

    fn secrets_at<'s>(&'s self, at: Position, mut keys: Keys<'s>) -> Vec<Range<usize>> {
        let line = self.line(at);
        let above: Vec<_> = self.text.lines().take((at.line as usize).saturating_sub(1)).collect();
        let mut nested = vec![line];
        for outer in above.into_iter().rev().filter(|above| !is_blank(above)) {
            nested.extend(nested.last().is_some_and(|inner| indent_of(outer) < indent_of(inner)).then_some(outer));
        }
        nested.into_iter().rev().map(|line| keys.secrets_on(line)).fold(Vec::new(), |_, last| last)
    }

    fn quote_without(&self, at: Position, secrets: Vec<Range<usize>>) -> Quote {
        let line = self.line(at);
        let shown = |end: usize| {
            let (mut text, mut copied) = (String::new(), 0);
            for secret in secrets.iter().take_while(|secret| secret.start < end) {
                // Secrets that overlap share one mask.
                text.extend(line.get(copied..secret.start).into_iter().flat_map(|shown| [shown, MASK]));
                copied = secret.end.clamp(copied, end);
            }
            azconform_mask::mask(&(text + &line[copied..end])).into_owned()
        };
        let offset = line.char_indices().nth((at.column as usize).saturating_sub(1)).map_or(line.len(), |(at, _)| at);
        Quote { text: shown(line.len()), column: shown(offset).chars().count() as u32 + 1 }
    }

    /// Masks the file's secrets in the texts of an error, which may repeat a value from any line.
    fn mask_values<'s>(&'s self, others: impl Iterator<Item = &'s str>, texts: [&mut String; 2]) {
        let mut keys = Keys::default();
        let lines = self.text.lines().filter(|line| !is_blank(line));
        let written =
            lines.flat_map(|line| keys.secrets_on(line).into_iter().map(|secret| &line[secret])).chain(others);
        // YAML takes a leading `*`, `&` or `!` for syntax, and its error names the rest.
        let secrets: Vec<_> = written.flat_map(|secret| [secret, secret.trim_start_matches(['*', '&', '!'])]).collect();
        let masker = Masker::from_iter(&secrets);
        for text in texts {
            masker.mask(text);
            // Between quotes, even a short value is no coincidence.
            let is_secret = |part: &str| secrets.contains(&part) && !part.is_empty();
            for quote in ["`", "\"", "'"] {
                *text = text
                    .split(quote)
                    .map(|part| if is_secret(part) { MASK } else { part })
                    .collect::<Vec<_>>()
                    .join(quote);
            }
        }
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

/// Nobody knows how wide a tab was meant to be, so its line counts as beneath any line with spaces.
fn indent_of(line: &str) -> usize {
    let width = |c| if c == '\t' { 1 << 8 } else { 1 };
    line.chars().take_while(|c| matches!(c, ' ' | '\t' | '-')).map(width).sum()
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(['"', '\''])
}

/// A mistyped key is the usual reason to quote its line.
fn resembles(key: &str, words: &[&str]) -> bool {
    let last = key.rsplit(['-', '_']).next().unwrap_or(key).to_ascii_lowercase();
    words.iter().any(|word| last.len().abs_diff(word.len()) <= 1 && strsim::damerau_levenshtein(&last, word) <= 1)
}

fn names_a_secret(key: &str) -> bool {
    let is_mistyped =
        resembles(key, &["secret", "password", "token"]) && !key.ends_with("token") && !key.ends_with("secret");
    is_secret_name(key) || is_mistyped
}

#[derive(Default)]
struct Keys<'s> {
    /// The keys that the text so far stands under, each with its line's indentation and its depth in brackets.
    open: Vec<(usize, usize, &'s str)>,
    is_any_value_secret: bool,
}

impl<'s> Keys<'s> {
    /// Reads the next line, and says where its secrets are.
    fn secrets_on(&mut self, line: &'s str) -> Vec<Range<usize>> {
        let indent = indent_of(line);
        self.open.truncate(self.open.partition_point(|(outer, ..)| *outer < indent));
        let (mut secrets, mut depth, mut follows_key) = (Vec::<Range<usize>>::new(), 0, false);
        let mut last = "";
        for token in TOKEN.captures_iter(line) {
            let (text, start) = (token.get_match().as_str(), token.get_match().start());
            // In `value: a: b` the second colon is part of the value.
            let key = token
                .name("key")
                .filter(|_| !follows_key)
                .map(|key| unquoted(key.as_str().trim_end().trim_end_matches(':')));
            let is_value = std::mem::replace(&mut follows_key, key.is_some());
            let option = unquoted(std::mem::replace(&mut last, text));
            let is_argument = depth > 0 && option.starts_with('-') && is_secret_name(option) && !text.starts_with('-');
            let is_template = text.contains("{{") && text.contains("}}");
            match (text, key) {
                ("{" | "[", _) => depth += 1,
                ("}" | "]", _) => {
                    self.close(indent, depth.max(1));
                    depth = depth.saturating_sub(1);
                }
                (_, Some(key)) => {
                    self.close(indent, depth);
                    self.open.push((indent, depth, key));
                }
                ("-" | "|" | "|-" | ">" | ">-" | "true" | "false" | "null" | "~", _) => {}
                _ if text.starts_with('#') && !is_value || is_template || !(is_argument || self.hold_secret()) => {}
                // Outside brackets, a value without quotes takes the rest of its line.
                _ if depth == 0 && !line[start..].contains("}}") && !line.trim_end().ends_with([',', '}']) => {
                    let value = line[start..].split(" #").next().unwrap_or_default().trim_end();
                    secrets.push(inside_quotes(start, value));
                    break;
                }
                _ => secrets.push(inside_quotes(start, text.trim_end())),
            }
        }
        secrets.retain(|secret| !secret.is_empty());
        secrets
    }

    fn close(&mut self, indent: usize, depth: usize) {
        self.open.truncate(self.open.partition_point(|(outer, brackets, _)| (*outer, *brackets) < (indent, depth)));
    }

    fn hold_secret(&self) -> bool {
        let mut keys = self.open.iter().rev().take(MOST_KEYS).map(|(.., key)| *key);
        let Some(nearest) = keys.next() else { return false };
        match keys.clone().next() {
            _ if names_a_secret(nearest) || self.is_any_value_secret && nearest == "value" => true,
            Some(parent) if resembles(nearest, &["value"]) && names_a_secret(parent) => true,
            _ => {
                !DESCRIPTIVE.contains(&nearest) && keys.any(|key| resembles(key, &["secrets"]) && !is_secret_name(key))
            }
        }
    }
}

fn inside_quotes(start: usize, value: &str) -> Range<usize> {
    let start = start + value.len() - value.trim_start_matches(['"', '\'']).len();
    start..start + unquoted(value).len()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::Problem;

    /// Each has `***` where a secret is written, on its last line.
    #[rstest]
    #[case("form: { client_id: a, client_secret: ***, scope: b }")]
    #[case("client_secert: *** # a typo")]
    #[case("apps:\n  app:\n    secrets:\n      # Why.\n      current:\n        age: 1d\n        valeu: \"***\"")]
    #[case("secrets: { current: { age: 1d, value: '***' }, old: *** }")]
    #[case("vaults:\n  vault:\n    secrets:\n      greeting: ***")]
    #[case("steps:\n  - password: |\n      ***")]
    #[case("credential: { kind: secret, secret: { tenant: home, value: *** } }")]
    #[case("devops: { personal-access-token: *** ]")]
    #[case("app:\n    secrets:\n      current:\n\tvalue: ***")]
    #[case("command: [./a, --password, ***, --region, west]]")]
    #[case(r#"{"vaults":{"a":{"secrets":{"db":"***"},}},"x":1}"#)]
    #[case("secrets:\n  current: {}\ntenant: home")]
    #[case("apps: { app: { secrets: { current: {} }, tenant: home } }")]
    #[case("- { get-token: arm, read-secret: vault, client_secret: \"{{ env.SECRET }}\" }")]
    fn a_quote_loses_its_secrets_and_nothing_else(#[case] file: &str, #[values("swordfish", "p4ss")] secret: &str) {
        let source = Source::new("file.yaml", file.replace(MASK, secret));
        let at = Position { line: file.lines().count() as u32, column: 1 };
        assert_eq!(source.quote(at).text, file.lines().last().unwrap());
    }

    #[rstest]
    #[case("vault: { db: M@deUp4Tests7x }", "M@deUp4Tests7x", "vault: { db: *** }")]
    #[case("value: \"{{ MadeUp4Tests7x }}\"", "MadeUp4Tests7x", "value: \"{{ *** }}\"")]
    #[case("password: \"ab{{swordfish\"", "ab{{swordfish", "password: \"***\"")]
    #[case("secrets:\n  current:\nvalue: swordfish", "swordfish", "value: ***")]
    fn an_error_hides_a_secret_that_is_out_of_place(#[case] file: &str, #[case] secret: &str, #[case] line: &str) {
        let at = Position { line: file.lines().count() as u32, column: 1 };
        let bad =
            Source::new("file.yaml", file.to_owned()).error(at, Problem::new(format!("`{secret}` is unknown"), ""));
        assert_eq!((&*bad.problem.cause, &*bad.line.unwrap().1), ("`***` is unknown", line));
    }

    #[test]
    fn an_error_repeats_no_secret_and_points_at_its_place() {
        let source = Source::new("file.yaml", "password: 1e999\nform: { client_secret: swordfish, scoep: a }");
        let problem = Problem::new("YAML reads `1e999` as a number", "write \"swordfish\"");
        let shown = source.error(Position { line: 2, column: 35 }, problem).to_string();
        let expected = "error: YAML reads `***` as a number\n --> file.yaml:2:35\n  |\n\
                        2 | form: { client_secret: ***, scoep: a }\n  |                             ^\n  |\n  = help: write \"***\"";
        assert_eq!(shown, expected);
    }
}
