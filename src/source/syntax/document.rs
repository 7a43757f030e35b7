//! A checked JSON5 file, and a way to read its values without losing their places.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::check::check;
use super::shape::Shape;
use crate::json::{self, Node, Value};
use crate::model::{Facing, Passability, Projection, View};
use crate::pixels::Point;
use crate::problem::{Place, Problem, SourceText};
use crate::source::context::LoadContext;
use crate::source::names::composed;
use crate::source::paths::tidy;

pub struct Document {
    source: Arc<SourceText>,
    root: Node,
    object_names: Vec<(String, Range<usize>)>,
}

impl Document {
    /// Reports every value that does not fit `shape`, and sets it to `null`, so that the rest can still be read.
    pub fn parse(source: Arc<SourceText>, shape: &Shape, cx: &mut LoadContext) -> Option<Self> {
        let mut root = cx.ok(json::parse(&source))?;
        if let Some(problem) = saved_by_another_tool(&root) {
            return cx.ok(Err(problem.in_file(&source.path)));
        }
        let object_names = check(&source, &mut root, shape, cx);
        (root.value != Value::Null).then_some(Self { source, root, object_names })
    }

    /// Each object that the file names, with the place where it first does.
    pub fn object_names(&self) -> impl Iterator<Item = (&str, Place)> {
        let place = |range: &Range<usize>| Place { source: self.source.clone(), range: range.clone() };
        self.object_names.iter().map(move |(name, range)| (name.as_str(), place(range)))
    }

    pub fn root(&self) -> Field<'_> {
        Field { source: &self.source, node: &self.root, range: &self.root.range }
    }
}

/// The one error for a `.json` that Tiled or Aseprite saved among the sources.
fn saved_by_another_tool(root: &Node) -> Option<Problem> {
    let is_number = |key| root.get(key).is_some_and(|node| matches!(node.value, Value::Number(_)));
    if is_number("tilewidth") && is_number("tileheight") {
        let hint =
            "move it out of `scenes/` and `objects/`, or save it as `.tmj` or `.tsj`; a scene's `map` names a map";
        return Some(Problem::error("this is a Tiled map or tileset, not a file of pixpub's").hint(hint));
    }
    root.get("frames").and(root.get("meta")?.get("app")).map(|_| {
        Problem::error("this is the data of an exported sprite sheet, not a file of pixpub's")
            .hint("move it to `objects/` as a `.json` file, or name it as the `image` of an object")
    })
}

/// A value of a [`Document`]. What it gives is within the grammar's bounds; a value that was refused gives `None` or nothing.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    source: &'a Arc<SourceText>,
    node: &'a Node,
    range: &'a Range<usize>,
}

impl From<Field<'_>> for Place {
    fn from(field: Field) -> Self {
        field.place()
    }
}

impl<'a> Field<'a> {
    pub fn place(self) -> Place {
        Place { source: self.source.clone(), range: self.range.clone() }
    }

    /// The value at `key`, but with the key as its place, for a message that is about the key.
    pub fn key(self, key: &str) -> Option<Self> {
        self.members().find(|(name, ..)| *name == key).map(|(_, key, _)| key)
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| self.child(node))
    }

    /// For each member of an object: its key, what [`Self::key`] gives, and what [`Self::get`] gives.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Self, Self)> {
        self.node.members().iter().map(move |member| {
            let value = self.child(&member.node);
            (member.key.as_str(), Self { range: &member.key_range, ..value }, value)
        })
    }

    pub fn items(self) -> impl ExactSizeIterator<Item = Self> {
        self.node.items().iter().map(move |node| self.child(node))
    }

    /// The members of the object at `key`, if there is one.
    pub fn members_of(self, key: &str) -> impl Iterator<Item = (&'a str, Self, Self)> + use<'a> {
        self.get(key).into_iter().flat_map(Self::members)
    }

    /// [`Self::members_of`], unless there are more than `most`, which is an error.
    pub fn few_members_of(self, key: &str, most: usize, cx: &mut LoadContext) -> Vec<(&'a str, Self, Self)> {
        let Some((_, extra, _)) = self.members_of(key).nth(most) else { return self.members_of(key).collect() };
        cx.error(extra, format!("there are too many `{key}`"), format!("the limit is {most}"));
        Vec::new()
    }

    /// The items of the list at `key`, if there is one.
    pub fn items_of(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::items)
    }

    /// This value and all those inside it, in no stated order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self.node];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.items().iter().chain(node.members().iter().map(|member| &member.node)));
            Some(self.child(node))
        })
    }

    /// The file that it is in.
    pub fn file(self) -> &'a Path {
        &self.source.path
    }

    /// Its text in that file.
    pub fn spelling(self) -> &'a str {
        &self.source.text[self.node.range.clone()]
    }

    /// A document with this value as its root. The objects that it names are listed by the document that it is from.
    pub fn to_document(self) -> Document {
        Document { source: self.source.clone(), root: self.node.clone(), object_names: Vec::new() }
    }

    /// Whether the grammar refused this value, which has then been reported already.
    pub fn is_blank(self) -> bool {
        self.node.value == Value::Null
    }

    pub fn text(self) -> Option<&'a str> {
        self.node.text()
    }

    pub fn string(self) -> Option<String> {
        match &self.node.value {
            Value::Number(number) => Some(number.to_string()),
            _ => self.text().map(str::to_owned),
        }
    }

    /// A text that is to be compared with others.
    pub fn name(self) -> Option<Cow<'a, str>> {
        self.text().map(composed)
    }

    pub fn flag(self) -> Option<bool> {
        if let Value::Bool(flag) = self.node.value { Some(flag) } else { None }
    }

    pub fn whole<T: TryFrom<i64>>(self) -> Option<T> {
        if let Value::Number(number) = self.node.value { T::try_from(number as i64).ok() } else { None }
    }

    /// A number that may have a fraction, times 1000.
    pub fn thousandths(self) -> Option<i64> {
        if let Value::Number(number) = self.node.value { Some((number * 1000.0).round() as i64) } else { None }
    }

    pub fn wholes<const N: usize>(self) -> Option<[i32; N]> {
        self.items().filter_map(Self::whole).collect_array()
    }

    pub fn point(self) -> Option<Point> {
        self.wholes().map(|[x, y]| Point::new(x, y))
    }

    pub fn facing(self) -> Option<Facing> {
        self.text().and_then(Facing::named)
    }

    /// The `walkable` and `solid` of this object, state or entry.
    pub fn passability(self) -> Passability {
        let [walkable, solid] = ["walkable", "solid"].map(|key| self.get(key).and_then(Self::flag));
        Passability { walkable, solid }
    }

    /// `inherited`, with the `view`, `tile` and `origin` of this manifest or scene.
    pub fn projection(self, inherited: Projection) -> Projection {
        let view = self.get("view").and_then(Self::text).and_then(View::named);
        let origin = self.get("origin").and_then(Self::point).unwrap_or_default();
        Projection { origin, ..inherited.with(view, self.get("tile").and_then(Self::wholes)) }
    }

    /// A path from this file's folder, written with either kind of slash.
    pub fn path(self) -> Option<PathBuf> {
        let folder = self.source.path.parent().unwrap_or(Path::new(""));
        Some(tidy(&folder.join(self.text()?.replace('\\', "/"))))
    }

    fn child(self, node: &'a Node) -> Self {
        Self { source: self.source, node, range: &node.range }
    }
}
