//! A Tiled file as a tree of elements. JSON files are given the shape of the XML ones, so one reader serves both.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};

use super::json;
use crate::import::{damaged, text};
use crate::limits;
use crate::problem::{Place, Problem, SourceText};

/// Elements, texts and values in one file, not counting packed cells. Each takes far more memory than it takes bytes.
pub const MOST_NODES: usize = 3 * limits::ITEMS;

#[derive(Clone, Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub place: Place,
}

impl Element {
    /// Reads a file that must be a `map`, a `tileset` or a `template`, as `kind` says.
    pub fn parse(path: &Path, bytes: &[u8], kind: &str) -> Result<Self, Problem> {
        let source = text(path, bytes)?;
        let is_json = source.text.trim_start().starts_with('{');
        let root = if is_json { json::parse(&source, kind) } else { parse_xml(&source) }?;
        if root.name != kind {
            return Err(root.error(format!("the file is not a Tiled {kind}")));
        }
        Ok(root)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| !matches!(value, "0" | "false"))
    }

    pub fn real(&self, name: &str) -> Result<Option<f64>, Problem> {
        let parse = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.is_finite());
        self.get(name).map(|text| parse(text).ok_or_else(|| self.invalid(name))).transpose()
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>, Problem> {
        let parse = |text: &str| text.trim().trim_end_matches(".0").parse().map_err(|_| self.invalid(name));
        self.get(name).map(parse).transpose()
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, Problem> {
        self.whole(name)?.ok_or_else(|| self.error(format!("this {} has no `{name}`", self.name)))
    }

    /// A count, size or position that is safe to calculate with, and 0 if it is not given.
    pub fn bounded(&self, name: &str) -> Result<i32, Problem> {
        let value: i64 = self.whole(name)?.unwrap_or(0);
        if value.unsigned_abs() > limits::COORDINATE as u64 {
            return Err(self.error(format!("`{name}` is {value}, past the limit of {}", limits::COORDINATE)));
        }
        Ok(value as i32)
    }

    /// A file named relative to this element's own.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        let folder = self.place.source.path.parent().unwrap_or(Path::new(""));
        self.get(name).filter(|path| !path.is_empty()).map(|path| folder.join(path.replace('\\', "/")))
    }

    pub fn children(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &'static str) -> Option<&Self> {
        self.children(name).next()
    }

    pub fn error(&self, message: impl Into<String>) -> Problem {
        Problem::error(message).at(&self.place)
    }

    pub fn invalid(&self, name: &str) -> Problem {
        self.error(format!("`{name}` cannot be `{}`", self.get(name).unwrap_or_default()))
    }

    pub fn unsupported(&self, feature: &str, hint: &str) -> Problem {
        self.error(format!("pixpub cannot draw {feature}")).hint(hint)
    }
}

fn parse_xml(source: &Arc<SourceText>) -> Result<Element, Problem> {
    // Early versions of Tiled wrote a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES as u32, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&source.text, options).map_err(|error| {
        if error == roxmltree::Error::NodesLimitReached {
            let message = format!("the file is past the limit of {MOST_NODES} elements and values");
            return Problem::error(message).in_file(&source.path);
        }
        let [line, column] = [error.pos().row, error.pos().col].map(|number| Some(number as usize));
        Problem { line, column, ..damaged("file", error).in_file(&source.path) }
    })?;
    from_xml(document.root_element(), source, 0)
}

fn from_xml(node: Node, source: &Arc<SourceText>, depth: usize) -> Result<Element, Problem> {
    let place = Place { source: source.clone(), range: node.range() };
    check_depth(depth, &place)?;
    let children = node.children().filter(Node::is_element).map(|child| from_xml(child, source, depth + 1));
    Ok(Element {
        name: node.tag_name().name().into(),
        attributes: node.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
        children: children.collect::<Result<_, _>>()?,
        text: node.children().filter(Node::is_text).filter_map(|child| child.text()).map(str::trim).collect(),
        place,
    })
}

pub fn check_depth(depth: usize, place: &Place) -> Result<(), Problem> {
    if depth > limits::NESTING {
        return Err(Problem::error(format!("this is nested past the limit of {}", limits::NESTING)).at(place));
    }
    Ok(())
}
