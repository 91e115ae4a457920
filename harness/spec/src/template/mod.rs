//! Text with `{{ expressions }}` in it, as scenarios write it.

mod allowance;
mod data;
mod expression;
mod filters;
mod references;

use std::borrow::Cow;

pub use allowance::Allowance;
pub use data::Data;
pub use expression::{check_path, limit_growth};
pub use filters::too_long;
use minijinja::value::{Serde, Value};
pub use references::{Reference, references};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use self::expression::{broken, evaluate};
use self::filters::{bounded, invalid};
use crate::{Problem, reading};

pub const LONGEST_TEXT: usize = 256 << 10;

/// Text in which each `{{ expression }}` is replaced by its value.
#[derive(Debug, Clone, PartialEq, Eq, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, extend("type" = ["string", "number", "boolean"]))]
pub struct Template(pub String);

impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).inspect(|text| reading::note_text(text)).map(Self)
    }
}

pub enum Piece<'t> {
    Text(&'t str),
    Expression(&'t str),
}

impl Template {
    /// The template whose value is that of a bare expression.
    pub fn expression(expression: &str) -> Self {
        Self(if expression.contains("{{") { expression.to_owned() } else { format!("{{{{ {expression} }}}}") })
    }

    pub fn is_literal(&self) -> bool {
        !self.0.contains("{{")
    }

    pub fn pieces(&self) -> impl Iterator<Item = Result<Piece<'_>, Problem>> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            let (piece, after) = match rest.find("{{") {
                None if rest.is_empty() => return None,
                None => (Ok(Piece::Text(rest)), ""),
                Some(0) => match rest[2..].split_once("}}") {
                    Some((expression, after)) => (Ok(Piece::Expression(expression)), after),
                    None => (Err(Problem::new("`{{` is never closed", "add `}}`")), ""),
                },
                Some(start) => (Ok(Piece::Text(&rest[..start])), &rest[start..]),
            };
            rest = after;
            Some(piece)
        })
    }

    pub fn render(&self, names: &Value) -> Result<Cow<'_, str>, Problem> {
        if self.is_literal() {
            return Ok(Cow::Borrowed(&self.0));
        }
        let mut text = String::new();
        for piece in self.pieces() {
            match piece? {
                Piece::Text(literal) => text.push_str(literal),
                Piece::Expression(expression) => text.push_str(&evaluate(expression, names)?.to_string()),
            }
            text = bounded(text).map_err(|error| broken(&self.0, &error))?;
        }
        allowance::spend(names, text.len())?;
        Ok(Cow::Owned(text))
    }

    /// As `render`, but a template that is a single expression keeps the type of its value.
    pub fn value(&self, names: &Value) -> Result<serde_json::Value, Problem> {
        let mut pieces = self.pieces();
        let (Some(Ok(Piece::Expression(expression))), None) = (pieces.next(), pieces.next()) else {
            return Ok(self.render(names)?.into());
        };
        let value = evaluate(expression, names)?;
        let json = serde_json::to_value(&value).map_err(|error| broken(expression, &invalid(error)))?;
        let text = bounded(json.to_string()).map_err(|error| broken(expression, &error))?;
        allowance::spend(names, text.len()).map(|()| json)
    }

    /// Finds bad syntax and unknown names before anything runs. A name whose value is `none` may have any field.
    pub fn check(&self, names: &Value) -> Result<(), Problem> {
        self.pieces().try_for_each(|piece| match piece? {
            Piece::Text(_) => Ok(()),
            Piece::Expression(expression) => expression::check(expression, names),
        })
    }
}

/// Any serializable value, as templates see it.
pub fn to_value(value: impl serde::Serialize) -> Value {
    Value::from(Serde(value))
}
