//! Makes a JSON Schema accept the short forms that the reader accepts.

use schemars::transform::transform_subschemas;
use schemars::{Schema, json_schema};
use serde_json::{Value, json};

use super::SCHEMA_KEY;
use super::typed::{NAME, VALUE};

pub fn accept_short_forms(mut root: Schema) -> Schema {
    let definitions = root.get("$defs").cloned().unwrap_or_default();
    transform_subschemas(&mut |schema: &mut Schema| widen(schema, &definitions), &mut root);
    accept_schema_key(&mut root);
    root
}

/// The root is the map at the top of a file, or a choice between such maps.
fn accept_schema_key(root: &mut Schema) {
    let choices = root.get("anyOf").and_then(Value::as_array).into_iter().flatten();
    let mut tops: Vec<_> = choices.filter_map(|choice| Some(choice["$ref"].as_str()?.replace('#', ""))).collect();
    tops.push(String::new());
    // A map that has short forms is the first of its forms.
    for pointer in tops.iter().flat_map(|top| [format!("{top}/properties"), format!("{top}/anyOf/0/properties")]) {
        if let Some(keys) = root.pointer_mut(&pointer) {
            keys[SCHEMA_KEY] = json!({ "description": "The schema, for an editor. It is not read.", "type": "string" });
        }
    }
}

fn widen(schema: &mut Schema, definitions: &Value) {
    let full = schema.as_value().clone();
    transform_subschemas(&mut |schema: &mut Schema| widen(schema, definitions), schema);
    let mut forms = Vec::new();
    if has_type(&full, "array") && full["items"].is_object() {
        let mut one_item = schema.as_value()["items"].clone();
        one_item["pattern"] = ONE_WORD.into();
        forms.extend([one_item, json!({ "type": "null" })]);
    }
    if has_type(&full, "object") && full["required"].is_null() {
        forms.push(json!({ "type": "null" }));
        if let Some(name) = name_of_entry(&full, definitions) {
            forms.extend([json!({ "type": "array", "items": name }), name]);
        }
    }
    if full["properties"].as_object().and_then(|keys| keys.keys().next()).is_some_and(|first| first == NAME) {
        forms.push(json!({ "type": "string" }));
    }
    if let Some([Value::String(name)]) = full["required"].as_array().map(Vec::as_slice)
        && is_variant(&full, name, definitions)
        && may_be_empty(&full["properties"][name], definitions)
    {
        forms.push(json!({ "const": name }));
    }
    if !forms.is_empty() {
        let description = schema.remove("description");
        forms.insert(0, schema.as_value().clone());
        *schema = json_schema!({ "anyOf": forms });
        schema.ensure_object().extend(description.map(|text| ("description".to_owned(), text)));
    }
}

/// Text with no space or comma outside braces.
const ONE_WORD: &str = r"^([^\s,{]|\{.*\})*$";

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|names| names.contains(&name.into()))
}

/// Whether an enum lists this schema, as against a struct that has one field.
fn is_variant(schema: &Value, name: &str, definitions: &Value) -> bool {
    let enums = definitions.as_object().into_iter().flatten().filter_map(|(_, known)| known["oneOf"].as_array());
    !schema["properties"][name].is_null() && enums.flatten().any(|variant| variant == schema)
}

fn resolved<'s>(schema: &'s Value, definitions: &'s Value) -> &'s Value {
    let name = schema["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/"));
    name.map_or(schema, |name| resolved(&definitions[name], definitions))
}

fn may_be_empty(schema: &Value, definitions: &Value) -> bool {
    let schema = resolved(schema, definitions);
    let mut choices = schema["anyOf"].as_array().into_iter().flatten();
    (has_type(schema, "object") && schema["required"].is_null())
        || choices.any(|choice| may_be_empty(choice, definitions))
}

/// The schema of a key, in a map whose entries need no options.
fn name_of_entry(map: &Value, definitions: &Value) -> Option<Value> {
    let entry = resolved(&map["additionalProperties"], definitions);
    if may_be_empty(entry, definitions) && entry["properties"][VALUE].is_null() {
        return Some(json!({ "type": "string" }));
    }
    // A map whose keys are an enum has one schema for all of them.
    let entries = map["properties"].as_object().filter(|entries| entries.len() > 1)?;
    let first = entries.values().next()?;
    let is_map = entries.values().all(|entry| entry == first) && may_be_empty(first, definitions);
    is_map.then(|| json!({ "enum": entries.keys().collect::<Vec<_>>() }))
}
