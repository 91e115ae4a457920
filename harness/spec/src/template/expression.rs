//! What stands between `{{` and `}}`: how it is checked, bounded and evaluated.

use std::borrow::Cow;
use std::sync::LazyLock;

use minijinja::Error;
use minijinja::value::{Value, ValueKind};

use super::allowance;
use super::filters::{self, ENGINE, invalid};
use crate::Problem;

const LONGEST_EXPRESSION: usize = 1000;
const DEEPEST_BRACKETS: i32 = 5;
const MOST_FILTERS: usize = 10;
const MOST_JOINS: usize = 40;

pub(super) fn check(expression: &str, names: &Value) -> Result<(), Problem> {
    if is_path(expression) {
        return check_path(expression.trim(), names);
    }
    for filter in code_of(expression).split('|').skip(1) {
        let name = filter.trim_start().split(|c| !is_name(c)).next().unwrap_or_default();
        Problem::unless_known("filter", name, filters::NAMES.split(", "))?;
    }
    let mut paths: Vec<_> = compile(expression)?.undeclared_variables(true).into_iter().collect();
    paths.sort();
    let optional = expression.contains("default(");
    paths.iter().filter(|_| !optional).try_for_each(|path| check_path(path, names))
}

/// Finds an unknown name in a path such as `a.b-c.d`.
pub fn check_path(path: &str, names: &Value) -> Result<(), Problem> {
    follow(path, names).map(drop)
}

fn is_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Nearly every expression is a plain `a.b.c`, which needs no compiler.
pub(super) fn is_path(expression: &str) -> bool {
    let is_field = |field: &str| field.starts_with(|c: char| c.is_ascii_alphabetic()) && field.chars().all(is_name);
    let path = expression.trim();
    path.split('.').all(is_field) && !matches!(path, "true" | "false" | "none")
}

/// The value at a path, or none if the path passes through `none`.
fn follow(path: &str, names: &Value) -> Result<Option<Value>, Problem> {
    let mut value = names.clone();
    for field in path.split('.') {
        if value.is_none() {
            return Ok(None);
        }
        let Some(inner) = value.get_attr(field).ok().filter(|inner| !inner.is_undefined()) else {
            let fields = value.try_iter().into_iter().flatten().filter(|_| value.kind() == ValueKind::Map);
            let help = crate::suggest(field, fields.map(|field| field.to_string()));
            return Err(Problem::new(format!("`{path}` has no value: `{field}` is unknown"), help));
        };
        value = inner;
    }
    Ok(Some(value))
}

/// An expression without its quoted strings.
fn code_of(expression: &str) -> Cow<'_, str> {
    static QUOTED: LazyLock<regex::Regex> =
        LazyLock::new(|| regex::Regex::new(r#"'(\\.|[^'\\])*'|"(\\.|[^"\\])*""#).expect("a valid regex"));
    QUOTED.replace_all(expression, "")
}

/// Refuses an expression that could make a huge value. Printing a list escapes its items, so each level can double.
pub fn limit_growth(expression: &str) -> Result<(), Problem> {
    let code = code_of(expression);
    if expression.len() > LONGEST_EXPRESSION || code.contains('*') {
        let cause = format!("an expression may not multiply, or be longer than {LONGEST_EXPRESSION} bytes");
        return Err(Problem::new(cause, "write the number out, or in a scenario use the `repeat` filter"));
    }
    let levels = code.bytes().scan(0, |level, byte| {
        *level += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        Some(*level)
    });
    if levels.max() > Some(DEEPEST_BRACKETS)
        || code.matches('|').count() > MOST_FILTERS
        || code.matches([',', '~', '+']).count() > MOST_JOINS
    {
        let limits = format!("{DEEPEST_BRACKETS} levels of brackets, {MOST_FILTERS} filters and {MOST_JOINS} parts");
        return Err(Problem::new(format!("an expression may have at most {limits}"), "split it"));
    }
    Ok(())
}

fn compile(expression: &str) -> Result<minijinja::Expression<'static, 'static>, Problem> {
    limit_growth(expression)?;
    ENGINE.compile_expression_owned(expression.to_owned()).map_err(|error| broken(expression, &error))
}

pub(super) fn evaluate(expression: &str, names: &Value) -> Result<Value, Problem> {
    allowance::spend(names, 0)?;
    let value = if is_path(expression) {
        follow(expression.trim(), names)?
    } else {
        Some(compile(expression)?.eval(names.clone()).map_err(|error| broken(expression, &error))?)
    };
    value.filter(|value| !value.is_undefined()).ok_or_else(|| broken(expression, &invalid("it has no value")))
}

pub(super) fn broken(expression: &str, error: &Error) -> Problem {
    let cause = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
    Problem::new(format!("`{}`: {cause}", expression.trim()), "write `a['b-c']` for a name with a hyphen")
}
