//! The one place that turns a user's file into typed values.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::ops::Deref;
use std::path::Path;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_saphyr::{Error, MessageFormatter, Spanned, UserMessageFormatter};

use crate::{BadFile, Problem, reading};

pub const LARGEST_FILE: u64 = 4 << 20;
const DEEPEST_NESTING: usize = 32;
const MOST_NODES: usize = 250_000;
/// Aliases count each time that they are used.
const MOST_TEXT: usize = 2 * LARGEST_FILE as usize;

/// The text of a file, and the name under which errors show it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: Cow<'static, str>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(path: &Path) -> Result<Self, BadFile> {
        let name = path.display().to_string();
        let mut bytes = Vec::with_capacity(2048);
        if let Err(error) = File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)) {
            return Err(BadFile::whole(name, Problem::new(format!("cannot read it: {error}"), "check the path")));
        }
        if bytes.len() as u64 > LARGEST_FILE {
            let cause = format!("the file is larger than {} MiB", LARGEST_FILE >> 20);
            return Err(BadFile::whole(name, Problem::new(cause, "split it")));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(name, text.into_owned());
        if malformed {
            let line = source.text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
            let at = Position { line: line as u32 + 1, column: 1 };
            return Err(source.error(at, Problem::new("this line is not UTF-8", "save the file as UTF-8")));
        }
        Ok(source)
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, BadFile> {
        let options = serde_saphyr::options! {
            budget: serde_saphyr::budget! { max_depth: DEEPEST_NESTING, max_nodes: MOST_NODES, max_total_scalar_bytes: MOST_TEXT, enforce_alias_anchor_ratio: false },
            alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MOST_NODES },
            strict_booleans: true,
            coerce_quoted_scalars: true,
            with_snippet: false,
        };
        reading::begin();
        let value = serde_saphyr::from_str_with_options(&self.text, options).map_err(|error| {
            let at = error.location().map_or(Position::START, Position::from);
            let (at, problem) = self.slip(at).unwrap_or_else(|| (at, explain(error.original_error())));
            self.error(at, problem)
        })?;
        reading::finish(&self.text).map(|()| value).map_err(|(at, problem)| self.error(at, problem))
    }

    /// A common slip, such as what a copy from a web page leaves behind, if one explains an error at this place.
    fn slip(&self, at: Position) -> Option<(Position, Problem)> {
        let start_of = |line| Position { line, column: 1 };
        if self.text.trim().is_empty() {
            return Some((Position::START, Problem::new("the file is empty", "fill it in, or remove it")));
        }
        if let Some((line, _)) = (1..).zip(self.text.lines()).find(|(_, text)| text.starts_with("```")) {
            return Some((start_of(line), Problem::new("this line is a Markdown fence", "remove the lines with ```")));
        }
        // YAML takes such a line for text, and may object only on the next.
        let (line, column, odd) = [at.line, at.line.saturating_sub(1)].into_iter().find_map(|line| {
            let text = self.line(start_of(line));
            let is_odd = |c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
            let (column, (offset, odd)) = (1..).zip(text.char_indices()).find(|(_, (_, c))| is_odd(*c))?;
            let before = text[..offset].trim_end();
            (!before.trim_start().contains([' ', '#']) || before.ends_with([':', '-'])).then_some((line, column, odd))
        })?;
        let cause = format!("this is a no-break or other special space (U+{:04X})", u32::from(odd));
        Some((Position { line, column }, Problem::new(cause, "type a plain space in its place")))
    }

    pub fn line(&self, at: Position) -> &str {
        self.text.lines().nth((at.line as usize).saturating_sub(1)).unwrap_or_default()
    }

    pub fn error(&self, at: Position, problem: Problem) -> BadFile {
        BadFile { file: self.name.clone(), line: Some((at, self.line(at).to_owned())), problem }
    }
}

fn explain(error: &Error) -> Problem {
    match error {
        Error::SerdeUnknownField { field, expected, .. } => Problem::unknown("key", field, expected),
        Error::SerdeUnknownVariant { variant, expected, .. } => Problem::unknown("value", variant, expected),
        Error::SerdeMissingField { field, .. } => Problem::new(format!("`{field}` is missing"), "add it"),
        Error::NullIntoString { .. } => Problem::new("this key has no value", "fill it in, or remove it"),
        Error::InvalidScalar { ty, .. } if ty.starts_with('u') => {
            let most = ty[1..].parse().map_or(u64::MAX, |bits: u32| u64::MAX >> (64 - bits.min(64)));
            Problem::new("this is not a whole number that fits here", format!("write one from 0 to {most}"))
        }
        Error::InvalidBooleanStrict { .. } => Problem::new("this is not a switch", "write `true` or `false`"),
        Error::NonFiniteFloat { value, .. } => {
            Problem::new(format!("YAML reads `{value}` as a number"), format!("write `\"{value}\"` for the text"))
        }
        _ => {
            let message = UserMessageFormatter.format_message(error);
            // Our own `Deserialize` types can only hand serde a string, so they join cause and help.
            if let Some((cause, help)) = message.split_once(HELP_SEPARATOR) {
                Problem::new(cause, help)
            } else if error.budget_breach().is_some() || matches!(error, Error::AliasReplayLimitExceeded { .. }) {
                let text = MOST_TEXT >> 20;
                Problem::new(
                    message,
                    format!("the limits are {DEEPEST_NESTING} levels, {MOST_NODES} values and {text} MiB of text"),
                )
            } else {
                Problem::new(
                    message,
                    "indent with spaces, and quote text that starts with `{`, `*` or `&` or holds `: `",
                )
            }
        }
    }
}

const HELP_SEPARATOR: &str = "; help: ";

/// Lets a `Deserialize` implementation give a suggestion with its error.
pub fn refuse<E: serde::de::Error>(problem: Problem) -> E {
    E::custom(format!("{}{HELP_SEPARATOR}{}", problem.cause, problem.help))
}

/// A line and a column, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };
}

impl From<serde_saphyr::Location> for Position {
    fn from(location: serde_saphyr::Location) -> Self {
        Self { line: location.line() as u32, column: location.column() as u32 }
    }
}

/// A value and where the file has it.
#[derive(Debug, Clone)]
pub struct Located<T> {
    pub value: T,
    pub at: Position,
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Spanned::deserialize(deserializer).map(|spanned| Self { value: spanned.value, at: spanned.referenced.into() })
    }
}

impl<T: JsonSchema> JsonSchema for Located<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// The version of the file's format. A file that states none is version 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, JsonSchema)]
#[schemars(with = "u32", extend("const" = 1))]
pub struct Format;

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            1 => Ok(Self),
            other => Err(refuse(Problem::new(
                format!("this azconform reads format 1, not format {other}"),
                "upgrade azconform",
            ))),
        }
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(1)
    }
}
