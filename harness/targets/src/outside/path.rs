//! A place in a world, as a template spells it and as a target file does.

use std::borrow::Cow;
use std::fmt;

use azconform_spec::world::HOME;
use serde_json::Value;

/// The path of a field, such as `path!(apps[name].client_id)`. It compiles only if `World` has that field.
macro_rules! world_path {
    ($($field:ident $([$entry:expr])?).+) => {{
        let _ = |world: &azconform_spec::world::World| {
            let _ = &world$(.$field$([std::convert::identity::<&str>(&$entry)])?)+;
        };
        $crate::outside::path::WorldPath::default()$(.field(stringify!($field))$(.entry(&$entry))?)+
    }};
}
pub(super) use world_path as path;

#[derive(Debug, Clone, Default)]
pub struct WorldPath(Vec<Part>);

#[derive(Debug, Clone)]
enum Part {
    /// A file spells a field with hyphens.
    Field(Cow<'static, str>),
    Entry(String),
}

impl Part {
    fn name(&self) -> &str {
        match self {
            Self::Field(name) => name,
            Self::Entry(name) => name,
        }
    }

    fn key(&self) -> String {
        match self {
            Self::Field(name) => name.replace('_', "-"),
            Self::Entry(name) => name.clone(),
        }
    }
}

impl WorldPath {
    /// The path that a template spells, where `tenant` stands for the home tenant.
    pub fn of_template(names: impl IntoIterator<Item = String>) -> Self {
        let mut names = names.into_iter().peekable();
        let start = names.next_if(|name| name == "tenant").map_or_else(Self::default, |_| path!(tenants[HOME]));
        names.fold(start, Self::field)
    }

    pub fn field(mut self, name: impl Into<Cow<'static, str>>) -> Self {
        self.0.push(Part::Field(name.into()));
        self
    }

    pub fn entry(mut self, name: &str) -> Self {
        self.0.push(Part::Entry(name.into()));
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(Part::name)
    }

    /// Whether one of the two paths leads to the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.names().zip(other.names()).all(|(own, other)| own == other)
    }

    pub fn starts_with(&self, start: &Self) -> bool {
        self.0.len() >= start.0.len() && self.overlaps(start)
    }

    /// Puts another start in place of one that the path has.
    pub fn replace_start(&mut self, start: &Self, other: &Self) {
        if self.starts_with(start) {
            self.0.splice(..start.0.len(), other.0.iter().cloned());
        }
    }

    /// The shortest start of the path that a world lacks, given the world as templates see it.
    pub fn missing_from(&self, names: &minijinja::Value) -> Option<Self> {
        let mut value = names.clone();
        for (depth, name) in self.names().enumerate() {
            if value.kind() != minijinja::value::ValueKind::Map {
                break;
            }
            value = value.get_attr(name).unwrap_or_default();
            if value.is_undefined() {
                return Some(Self(self.0[..=depth].to_vec()));
            }
        }
        None
    }

    pub fn is_top_level(&self) -> bool {
        self.0.len() == 1
    }

    /// Whether the `world` of a target file gives a value here.
    pub fn is_stated_in(&self, statement: &Value) -> bool {
        let value = self.0.iter().try_fold(statement, |value, part| value.get(part.key()));
        value.is_some_and(|value| !value.is_null() && *value != "")
    }

    pub fn value_in<'s>(&self, statement: &'s mut Value) -> Option<&'s mut Value> {
        self.0.iter().try_fold(statement, |value, part| value.get_mut(part.key()))
    }
}

/// The key in a target file, such as `world.apps.app.client-id`.
impl fmt::Display for WorldPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("world")?;
        self.0.iter().try_for_each(|part| write!(formatter, ".{}", part.key()))
    }
}
