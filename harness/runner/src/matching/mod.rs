//! Compares a value with a pattern, and says where and how they differ.

mod case;

use azconform_spec::pattern::{JsonType, Operator, Pattern};
use azconform_spec::template::Template;
use azconform_spec::{Located, Position, Problem};
use serde_json::Value;

#[derive(Debug, Clone, PartialEq)]
pub struct Mismatch {
    /// Such as `json.error.code`.
    pub path: String,
    pub at: Position,
    pub expected: String,
    pub actual: String,
}

pub struct Matcher<'n> {
    pub names: &'n minijinja::Value,
    /// Headers and output have no types, so `0` fits `"0"`.
    pub as_text: bool,
}

impl Matcher<'_> {
    pub fn fits(&self, pattern: &Located<Pattern>, actual: &Value) -> bool {
        self.holds(pattern, Some(actual))
    }

    fn holds(&self, pattern: &Pattern, actual: Option<&Value>) -> bool {
        let mut found = Vec::new();
        self.compare_at("", pattern, Position::START, actual, &mut found);
        found.is_empty()
    }

    pub fn compare(&self, path: &str, pattern: &Located<Pattern>, actual: Option<&Value>, found: &mut Vec<Mismatch>) {
        self.compare_at(path, pattern, pattern.at, actual, found);
    }

    fn compare_at(
        &self,
        path: &str,
        pattern: &Pattern,
        at: Position,
        actual: Option<&Value>,
        found: &mut Vec<Mismatch>,
    ) {
        let mismatch = |at, expected| Mismatch { path: path.to_owned(), at, expected, actual: show(actual) };
        match (pattern, actual) {
            (Pattern::Exactly(expected), Some(actual)) if self.equal(expected, actual) => {}
            (Pattern::Text(template), Some(actual)) if self.is_value_of(template, actual) => {}
            (Pattern::List(items), Some(Value::Array(actual))) if items.len() == actual.len() => {
                for (index, (item, actual)) in items.iter().zip(actual).enumerate() {
                    self.compare(&format!("{path}[{index}]"), item, Some(actual), found);
                }
            }
            (Pattern::Map { fields, operators }, _) if fields.is_empty() || actual.is_some_and(Value::is_object) => {
                for operator in operators {
                    if let (Operator::Json(inner), Some(json)) = (&operator.value, parsed(&operator.value, actual)) {
                        Matcher { as_text: false, ..*self }.compare(path, inner, Some(&json), found);
                    } else if !self.operator_holds(operator, actual) {
                        found.push(mismatch(operator.at, self.describe_operator(operator)));
                    }
                }
                for (name, field) in fields {
                    self.compare(&format!("{path}.{name}"), field, actual.and_then(|object| object.get(name)), found);
                }
            }
            _ => found.push(mismatch(at, self.describe(pattern))),
        }
    }

    fn is_value_of(&self, template: &Template, actual: &Value) -> bool {
        match (template.value(self.names), actual) {
            (Ok(Value::String(expected)), Value::String(actual)) => {
                case::holds(template, actual, &expected, |text, expected| text == expected)
            }
            (expected, _) => expected.is_ok_and(|expected| self.equal(&expected, actual)),
        }
    }

    fn equal(&self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Number(expected), Value::Number(actual)) if expected.is_f64() || actual.is_f64() => {
                expected.as_f64() == actual.as_f64()
            }
            (Value::Number(_) | Value::Bool(_), Value::String(actual)) if self.as_text => {
                serde_json::from_str::<Value>(actual).is_ok_and(|actual| actual == *expected)
            }
            _ => expected == actual,
        }
    }

    fn operator_holds(&self, operator: &Operator, actual: Option<&Value>) -> bool {
        let Some(value) = actual else {
            return match operator {
                Operator::Absent(absent) => *absent,
                Operator::OneOf(choices) => choices.iter().any(|choice| self.holds(choice, None)),
                _ => false,
            };
        };
        let text_has = |template: &Template, test: fn(&str, &str) -> bool| {
            let texts = value.as_str().zip(template.render(self.names).ok());
            texts.is_some_and(|(text, part)| case::holds(template, text, &part, test))
        };
        match operator {
            Operator::Absent(absent) => !absent,
            Operator::Between(low, high) => {
                let bound = |template: &Template| number(&template.value(self.names).ok()?);
                bound(low).zip(bound(high)).zip(number(value)).is_some_and(|((low, high), n)| (low..=high).contains(&n))
            }
            Operator::Contains(part) => match (&**part, value) {
                (_, Value::Array(items)) => items.iter().any(|item| self.holds(part, Some(item))),
                (Pattern::Text(template), _) => text_has(template, |text, part| text.contains(part)),
                (Pattern::Exactly(part), Value::String(text)) => text.contains(&part.to_string()),
                _ => false,
            },
            Operator::Json(_) => false,
            Operator::Keys(keys) => value.as_object().is_some_and(|object| {
                object.keys().all(|key| keys.contains(key)) && keys.iter().all(|key| object.contains_key(key))
            }),
            Operator::Length(length) => match value {
                Value::String(text) => text.chars().count() == *length,
                Value::Array(items) => items.len() == *length,
                Value::Object(fields) => fields.len() == *length,
                _ => false,
            },
            Operator::Matches(regex) => value.as_str().is_some_and(|text| regex.is_match(text)),
            Operator::Not(inner) if !self.can_render(inner) => false,
            Operator::Not(inner) => match &**inner {
                // One value is never a list, so read in any other way this check could not fail.
                Pattern::List(items) if !value.is_array() => !items.iter().any(|item| self.holds(item, actual)),
                inner => !self.holds(inner, actual),
            },
            Operator::OneOf(choices) => choices.iter().any(|choice| self.holds(choice, actual)),
            Operator::StartsWith(start) => text_has(start, |text, start| text.starts_with(start)),
            Operator::Type(wanted) => type_of(value) == *wanted,
        }
    }

    /// A template without a value fits nothing, which must not make its negation hold.
    fn can_render(&self, pattern: &Pattern) -> bool {
        pattern.each_template(Position::START, &mut |template, _| template.value(self.names).map(drop)).is_ok()
    }

    /// The pattern in words, with its templates filled in.
    pub fn describe(&self, pattern: &Pattern) -> String {
        match pattern {
            Pattern::Exactly(value) => value.to_string(),
            Pattern::Text(template) => self.describe_template(template),
            Pattern::List(items) => format!("[{}]", self.describe_each(items, ", ")),
            Pattern::Map { fields, operators } => {
                let fields: Vec<_> =
                    fields.iter().map(|(name, field)| format!("{name}: {}", self.describe(field))).collect();
                let object = (!fields.is_empty()).then(|| format!("{{ {} }}", fields.join(", ")));
                let operators = operators.iter().map(|operator| self.describe_operator(operator));
                object.into_iter().chain(operators).collect::<Vec<_>>().join(" and ")
            }
        }
    }

    fn describe_each(&self, patterns: &[Located<Pattern>], separator: &str) -> String {
        patterns.iter().map(|pattern| self.describe(pattern)).collect::<Vec<_>>().join(separator)
    }

    fn describe_template(&self, template: &Template) -> String {
        template
            .value(self.names)
            .map_or_else(|Problem { cause, .. }| format!("a value, but {cause}"), |value| value.to_string())
    }

    fn describe_operator(&self, operator: &Operator) -> String {
        match operator {
            Operator::Absent(true) => "nothing".into(),
            Operator::Absent(false) => "any value".into(),
            Operator::Between(low, high) => {
                let [low, high] = [low, high].map(|bound| self.describe_template(bound).replace('"', ""));
                format!("a number from {low} to {high}")
            }
            Operator::Contains(part) => format!("something that contains {}", self.describe(part)),
            Operator::Json(inner) => format!("text that holds the JSON {}", self.describe(inner)),
            Operator::Keys(keys) => format!("exactly the keys {}", keys.join(", ")),
            Operator::Length(length) => format!("a length of {length}"),
            Operator::Matches(regex) => format!("text that matches /{regex}/"),
            Operator::Not(inner) => format!("anything but {}", self.describe(inner)),
            Operator::OneOf(choices) => self.describe_each(choices, " or "),
            Operator::StartsWith(start) => format!("text that starts with {}", self.describe_template(start)),
            Operator::Type(wanted) => format!("a value of type {wanted}"),
        }
    }
}

fn parsed(operator: &Operator, actual: Option<&Value>) -> Option<Value> {
    matches!(operator, Operator::Json(_)).then(|| serde_json::from_str(actual?.as_str()?).ok()).flatten()
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

fn type_of(value: &Value) -> JsonType {
    match value {
        Value::Null => JsonType::Null,
        Value::Bool(_) => JsonType::Boolean,
        Value::Number(_) => JsonType::Number,
        Value::String(_) => JsonType::String,
        Value::Array(_) => JsonType::Array,
        Value::Object(_) => JsonType::Object,
    }
}

fn show(actual: Option<&Value>) -> String {
    actual.map_or_else(|| "nothing".to_owned(), Value::to_string)
}

#[cfg(test)]
mod tests;
