//! Rewrites Tiled's JSON as the elements that its XML would have.

use std::sync::Arc;

use jsonc_parser::ParseOptions;
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::{Range, Ranged};

use super::element::{Element, MOST_NODES, check_depth, too_many_nodes};
use crate::import::damaged;
use crate::problem::{Place, Problem, SourceText};

pub fn parse(source: &Arc<SourceText>, kind: &str) -> Result<Element, Problem> {
    let text = without_cells(&source.text);
    if text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > MOST_NODES {
        return Err(too_many_nodes(source));
    }
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = jsonc_parser::parse_to_ast(&text, &Default::default(), &options)
        .map_err(|error| damaged("file", error.kind()).at(&place(source, error.range())))?;
    let Some(Value::Object(root)) = parsed.value else {
        return Err(damaged("file", "it holds no JSON object").in_file(&source.path));
    };
    element(string(&root, "type").unwrap_or(kind), &root, source, 0)
}

/// Blanks the lists of cells, which are later read from the original as CSV. As JSON values they would take gigabytes.
fn without_cells(text: &str) -> String {
    let mut blanked = String::with_capacity(text.len());
    for mut part in text.split_inclusive("\"data\"") {
        if let Some(list) = part.trim_start().strip_prefix(':').and_then(|value| value.trim_start().strip_prefix('[')) {
            let cells = list
                .bytes()
                .take_while(|byte| matches!(byte, b'0'..=b'9' | b',' | b' ' | b'\t' | b'\r' | b'\n'))
                .count();
            blanked += &part[..part.len() - list.len()];
            blanked += &" ".repeat(cells);
            part = &list[cells..];
        }
        blanked += part;
    }
    blanked
}

fn place(source: &Arc<SourceText>, range: Range) -> Place {
    Place { source: source.clone(), range: source.text.floor_char_boundary(range.start)..range.end }
}

fn string<'a>(object: &'a Object, key: &str) -> Option<&'a str> {
    object.get_string(key).map(|literal| &*literal.value)
}

fn element(name: &str, object: &Object, source: &Arc<SourceText>, depth: usize) -> Result<Element, Problem> {
    let mut this = Element { name: name.into(), place: place(source, object.range), ..Element::default() };
    check_depth(depth, &this.place)?;
    let child = |name: &str, object: &Object| element(name, object, source, depth + 1);
    let [mut data, mut image, mut animation] =
        ["data", "image", "animation"].map(|name| Element { name: name.into(), ..this.clone() });
    for property in &object.properties {
        let key = property.name.as_str();
        let list = property.value.as_array().into_iter().flat_map(|list| &list.elements).filter_map(Value::as_object);
        let all = |name: &str| list.clone().map(|object| child(name, object)).collect::<Result<Vec<_>, _>>();
        match (key, &property.value) {
            ("layers", _) => {
                for layer in list {
                    let kind = string(layer, "type").unwrap_or_default();
                    this.children.push(child(if kind == "tilelayer" { "layer" } else { kind }, layer)?);
                }
            }
            // Before Tiled 1.2, tiles were keyed by their ids.
            ("tiles", Value::Object(tiles)) => {
                for (id, tile) in tiles.properties.iter().filter_map(|it| Some((&it.name, it.value.as_object()?))) {
                    let mut tile = child("tile", tile)?;
                    tile.attributes.push(("id".into(), id.as_str().into()));
                    this.children.push(tile);
                }
            }
            ("tilesets" | "tiles" | "objects", _) => this.children.extend(all(key.trim_end_matches('s'))?),
            ("tileset" | "tileoffset" | "object", Value::Object(inner)) => this.children.push(child(key, inner)?),
            ("animation", _) => animation.children = all("frame")?,
            ("chunks", _) => data.children = all("chunk")?,
            ("data", Value::Array(cells)) => data.text = cells.text(&source.text).trim_matches(['[', ']']).into(),
            ("data", Value::StringLit(encoded)) => data.text = encoded.value.to_string(),
            ("encoding" | "compression", value) => data.attributes.extend(attribute(key, value)),
            ("image", value) => image.attributes.extend(attribute("source", value)),
            ("imagewidth" | "imageheight", value) => image.attributes.extend(attribute(&key["image".len()..], value)),
            ("transparentcolor", value) => image.attributes.extend(attribute("trans", value)),
            (_, value) => this.attributes.extend(attribute(key, value)),
        }
    }
    match name {
        "chunk" => this.text = data.text,
        "layer" => {
            // The first of two equal attributes counts, so this is a default.
            data.attributes.push(("encoding".into(), "csv".into()));
            this.children.push(data);
        }
        _ => this
            .children
            .extend([image, animation].into_iter().filter(|it| it.get("source").is_some() || !it.children.is_empty())),
    }
    Ok(this)
}

fn attribute(key: &str, value: &Value) -> Option<(String, String)> {
    let text = match value {
        Value::StringLit(literal) => literal.value.to_string(),
        Value::NumberLit(literal) => literal.value.into(),
        Value::BooleanLit(literal) => literal.value.to_string(),
        _ => return None,
    };
    Some((key.into(), text))
}
