//! The grammar as JSON Schemas, for editors.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::grammar::{ENTRY, MANIFEST, OBJECT, PALETTE, SCENE};
use super::shape::{Record, Shape};

/// A schema for each kind of source file, by name. They are in draft 7, which every editor reads.
pub fn schemas() -> Vec<(&'static str, Value)> {
    let files = [("manifest", &MANIFEST), ("palette", &PALETTE), ("object", &OBJECT), ("scene", &SCENE)];
    let document = |(name, shape)| {
        let mut schema = expand(shape);
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["title"] = json!(format!("pixpub {name}"));
        if std::ptr::eq(shape, &SCENE) {
            schema["definitions"] = json!({ "entry": expand(&ENTRY), "object": expand(&OBJECT) });
        }
        (name, schema)
    };
    files.map(document).into()
}

/// An entry is a reference, since groups hold entries and would never end. So is an object in a scene, which is large.
fn schema(shape: &Shape) -> Value {
    match [("entry", &ENTRY), ("object", &OBJECT)].into_iter().find(|(_, defined)| std::ptr::eq(shape, *defined)) {
        Some((name, _)) => json!({ "$ref": format!("#/definitions/{name}") }),
        None => expand(shape),
    }
}

fn expand(shape: &Shape) -> Value {
    match shape {
        Shape::Any => json!({}),
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Whole(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Shape::Number(min, max) => json!({ "type": "number", "minimum": min, "maximum": max }),
        Shape::Text | Shape::ObjectName => json!({ "type": "string" }),
        Shape::Choice(choices) => json!({ "enum": choices }),
        Shape::Tuple(parts) => {
            let items = parts.iter().map(|(name, shape)| described(shape, name)).collect_vec();
            json!({ "type": "array", "items": items, "minItems": parts.len(), "maxItems": parts.len() })
        }
        Shape::List(of, 0, usize::MAX) => json!({ "type": "array", "items": schema(of) }),
        Shape::List(of, min, max) => json!({ "type": "array", "items": schema(of), "minItems": min, "maxItems": max }),
        Shape::Map(of) => json!({ "type": "object", "additionalProperties": schema(of) }),
        Shape::Record(record) => record_schema(record),
        Shape::IfKey(key, with, without) => {
            json!({ "if": { "required": [key] }, "then": schema(with), "else": schema(without) })
        }
        Shape::ByKind(kinds) => {
            let is = |kind: &str| json!({ "required": ["kind"], "properties": { "kind": { "const": kind } } });
            let cases =
                kinds.iter().map(|(kind, shape)| json!({ "if": is(kind), "then": schema(shape) })).collect_vec();
            let names = kinds.iter().map(|(kind, _)| kind).collect_vec();
            let properties = json!({ "kind": { "enum": names } });
            json!({ "type": "object", "required": ["kind"], "properties": properties, "allOf": cases })
        }
        Shape::Either(first, second) => json!({ "anyOf": [schema(first), schema(second)] }),
    }
}

fn record_schema(record: &Record) -> Value {
    let properties: Map<_, _> = record.keys().map(|key| (key.name.into(), described(key.shape, key.help))).collect();
    let required = record.keys().filter(|key| key.required).map(|key| key.name).collect_vec();
    let others = record.others.map_or(json!(false), schema);
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": others })
}

fn described(shape: &Shape, description: &str) -> Value {
    let mut schema = schema(shape);
    schema["description"] = json!(description);
    schema
}
