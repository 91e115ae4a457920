//! Why a value does not fit its type.

use std::fmt::Display;

use serde::de::{self, Expected, Unexpected};

use super::Position;
use super::node::{Guess, Kind, Node};
use crate::Problem;

const HELP_SEPARATOR: &str = "; help: ";

/// Lets a `Deserialize` implementation give a suggestion with its error, though serde takes only a string.
pub fn refuse<E: de::Error>(problem: Problem) -> E {
    E::custom(format!("{}{HELP_SEPARATOR}{}", problem.cause, problem.help))
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("{problem}")]
pub(super) struct Mistake {
    pub at: Option<Position>,
    pub problem: Problem,
}

impl Mistake {
    pub fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Problem::new(cause, help).into()
    }

    /// It never quotes the value, which may be a secret.
    pub fn wrong_type(expected: &str, found: &Node, help: impl Into<String>) -> Self {
        let found = match &found.kind {
            Kind::Null => return Self::new("this key has no value", "fill it in, or remove it"),
            Kind::Scalar(_, Guess::Text) => "text",
            Kind::Scalar(_, Guess::Switch(_)) => "a switch",
            Kind::Scalar(_, Guess::Number(_)) => "a number",
            Kind::List(_) => "a list",
            Kind::Map(_) => "a map",
        };
        Self::new(format!("expected {expected}, found {found}"), help)
    }

    /// The innermost value that a mistake passes through gives it its place.
    pub fn or_at(self, at: Position) -> Self {
        Self { at: self.at.or(Some(at)), ..self }
    }
}

impl From<Problem> for Mistake {
    fn from(problem: Problem) -> Self {
        Self { at: None, problem }
    }
}

impl de::Error for Mistake {
    fn custom<T: Display>(message: T) -> Self {
        let message = message.to_string();
        let (cause, help) = message.split_once(HELP_SEPARATOR).unwrap_or((&message, "correct this value"));
        Self::new(cause, help)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_value(found, expected)
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(format!("expected {expected}, found {found}"), format!("write {expected}"))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Problem::unknown("key", field, known).into()
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        Problem::unknown("value", variant, known).into()
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(format!("`{field}` is missing"), "add it")
    }
}
