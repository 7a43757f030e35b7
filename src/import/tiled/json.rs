//! Rewrites Tiled's JSON as the elements that its XML would have.

use std::sync::Arc;

use super::element::{Element, MOST_NODES, check_depth};
use crate::import::damaged;
use crate::json::{self, Limits, Member, Node, Value};
use crate::limits;
use crate::problem::{Place, Problem, SourceText};

/// A group takes two brackets and custom properties take more, and a layer in Base64 is one long text.
const LIMITS: Limits = Limits { values: MOST_NODES, nesting: 4 * limits::NESTING, text_bytes: usize::MAX };

pub fn parse(source: &Arc<SourceText>, kind: &str) -> Result<Element, Problem> {
    let blanked = Arc::new(SourceText { path: source.path.clone(), text: without_cells(&source.text) });
    let root = json::parse_within(&blanked, LIMITS).map_err(|problem| match problem.hint {
        Some(_) => {
            let Problem { message, hint, .. } = damaged("file", &problem.message);
            Problem { message, hint, ..problem }
        }
        None => problem,
    })?;
    element(root.get("type").and_then(Node::text).unwrap_or(kind), &root, source, 0)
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
            // Line ends stay, so that an error gets the right line.
            blanked.extend(list[..cells].bytes().map(|byte| char::from(byte.min(b' '))));
            part = &list[cells..];
        }
        blanked += part;
    }
    blanked
}

fn element(name: &str, object: &Node, source: &Arc<SourceText>, depth: usize) -> Result<Element, Problem> {
    let place = Place { source: source.clone(), range: object.range.clone() };
    let mut this = Element { name: name.into(), place, ..Element::default() };
    check_depth(depth, &this.place)?;
    let child = |name: &str, object: &Node| element(name, object, source, depth + 1);
    let is_object = |node: &&Node| matches!(node.value, Value::Object(_));
    let [mut data, mut image, mut animation] =
        ["data", "image", "animation"].map(|name| Element { name: name.into(), ..this.clone() });
    for Member { key, node, .. } in object.members() {
        let (spelling, list) = (&source.text[node.range.clone()], node.items().iter().filter(is_object));
        let all = |name: &str| list.clone().map(|object| child(name, object)).collect::<Result<Vec<_>, _>>();
        let attribute = |name: &str| match &node.value {
            Value::Text(text) => Some((name.into(), text.clone())),
            Value::Number(_) | Value::Bool(_) => Some((name.into(), spelling.into())),
            _ => None,
        };
        match (key.as_str(), &node.value) {
            ("layers", _) => {
                for layer in list {
                    let kind = layer.get("type").and_then(Node::text).unwrap_or_default();
                    this.children.push(child(if kind == "tilelayer" { "layer" } else { kind }, layer)?);
                }
            }
            // Before Tiled 1.2, tiles were keyed by their ids.
            ("tiles", Value::Object(tiles)) => {
                for Member { key: id, node, .. } in tiles.iter().filter(|tile| is_object(&&tile.node)) {
                    let mut tile = child("tile", node)?;
                    tile.attributes.push(("id".into(), id.clone()));
                    this.children.push(tile);
                }
            }
            ("tilesets" | "tiles" | "objects", _) => this.children.extend(all(key.trim_end_matches('s'))?),
            ("tileset" | "tileoffset" | "object", Value::Object(_)) => this.children.push(child(key, node)?),
            ("animation", _) => animation.children = all("frame")?,
            ("chunks", _) => data.children = all("chunk")?,
            ("data", Value::List(_)) => data.text = spelling.trim_matches(['[', ']']).into(),
            ("data", Value::Text(encoded)) => data.text = encoded.clone(),
            ("encoding" | "compression", _) => data.attributes.extend(attribute(key)),
            ("image", _) => image.attributes.extend(attribute("source")),
            ("imagewidth" | "imageheight", _) => image.attributes.extend(attribute(&key["image".len()..])),
            ("transparentcolor", _) => image.attributes.extend(attribute("trans")),
            _ => this.attributes.extend(attribute(key)),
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
