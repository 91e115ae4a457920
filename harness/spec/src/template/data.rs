//! Whole YAML values that hold templates, such as a JSON body.

use minijinja::Value;
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};

use super::Template;
use crate::Problem;
use crate::untyped::{self, Untyped};

/// Any YAML value, whose strings are templates.
#[derive(Debug, Clone, JsonSchema)]
#[serde(transparent)]
pub struct Data(pub serde_json::Value);

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        untyped::read(deserializer)
    }
}

impl Untyped for Data {
    fn scalar(value: serde_json::Value) -> Self {
        Self(value)
    }

    fn list<'de, A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
        let items = Vec::<Self>::deserialize(SeqAccessDeserializer::new(items))?;
        Ok(Self(items.into_iter().map(|item| item.0).collect()))
    }

    fn map<'de, A: MapAccess<'de>>(map: A) -> Result<Self, A::Error> {
        let fields = indexmap::IndexMap::<String, Self>::deserialize(MapAccessDeserializer::new(map))?;
        Ok(Self(fields.into_iter().map(|(name, field)| (name, field.0)).collect()))
    }
}

impl Data {
    pub fn render(&self, names: &Value) -> Result<serde_json::Value, Problem> {
        map_templates(&self.0, &|template| template.value(names))
    }

    pub fn check(&self, names: &Value) -> Result<(), Problem> {
        map_templates(&self.0, &|template| template.check(names).map(|()| serde_json::Value::Null)).map(drop)
    }
}

fn map_templates(
    data: &serde_json::Value,
    map: &impl Fn(Template) -> Result<serde_json::Value, Problem>,
) -> Result<serde_json::Value, Problem> {
    match data {
        serde_json::Value::String(text) => map(Template(text.clone())),
        serde_json::Value::Array(items) => items.iter().map(|item| map_templates(item, map)).collect(),
        serde_json::Value::Object(fields) => {
            fields.iter().map(|(key, value)| Ok((key.clone(), map_templates(value, map)?))).collect()
        }
        other => Ok(other.clone()),
    }
}
