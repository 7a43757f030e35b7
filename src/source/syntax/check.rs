//! Checks a file's tree against a [`Shape`], and says what does not fit.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::{Record, Shape};
use crate::json::{Member, Node, Value};
use crate::problem::{Place, Problem, SourceText, one_of};
use crate::source::context::LoadContext;
use crate::source::names::{composed, fits_xml, suggest};

/// Reports what does not fit `shape`. Such a value becomes `null`, and such a key is removed.
/// Gives each object that the file names, with the bytes where it first does, in the file's order.
pub fn check(
    source: &Arc<SourceText>,
    root: &mut Node,
    shape: &Shape,
    cx: &mut LoadContext,
) -> Vec<(String, Range<usize>)> {
    let mut checker = Checker { source, cx, object_names: FxHashMap::default() };
    checker.node(root, shape, ValueName::File);
    checker.object_names.into_iter().sorted_by_key(|(_, range)| range.start).collect()
}

/// What a message calls a value.
#[derive(Clone, Copy)]
enum ValueName<'a> {
    File,
    Key(&'a str),
    EntryOf(&'a ValueName<'a>),
}

impl ValueName<'_> {
    fn describe(self) -> String {
        match self {
            Self::File => "the file".into(),
            Self::Key(key) => format!("`{key}`"),
            Self::EntryOf(list) => format!("an entry of {}", list.describe()),
        }
    }
}

struct Checker<'a> {
    source: &'a Arc<SourceText>,
    cx: &'a mut LoadContext,
    object_names: FxHashMap<String, Range<usize>>,
}

impl Checker<'_> {
    fn node(&mut self, node: &mut Node, shape: &Shape, called: ValueName) {
        if !shape.admits(&node.value) {
            return self.reject(node, mismatch(&node.value, shape, called));
        }
        match (shape, &mut node.value) {
            (Shape::Text | Shape::ObjectName, Value::Text(text)) => {
                if let Some(odd) = text.chars().find(|&c| !fits_xml(c)) {
                    let message = format!("{} holds the control character U+{:04X}", called.describe(), odd as u32);
                    self.reject(node, Problem::error(message).hint("remove it; a backslash is written `\\\\`"));
                } else if matches!(shape, Shape::ObjectName) {
                    self.object_names.entry(composed(text).into()).or_insert(node.range.clone());
                }
            }
            (Shape::Tuple(parts), Value::List(items)) => {
                for (item, (name, shape)) in items.iter_mut().zip(*parts) {
                    self.node(item, shape, ValueName::Key(name));
                }
            }
            (Shape::List(shape, ..), Value::List(items)) => {
                items.iter_mut().for_each(|item| self.node(item, shape, ValueName::EntryOf(&called)));
            }
            (Shape::Map(shape), Value::Object(members)) => {
                self.drop_repeats(members);
                members.iter_mut().for_each(|member| self.node(&mut member.node, shape, ValueName::Key(&member.key)));
            }
            (Shape::Record(record), Value::Object(members)) => self.record(node.range.start, members, record),
            (Shape::IfKey(key, with, without), _) => {
                self.node(node, if node.get(key).is_some() { with } else { without }, called);
            }
            (Shape::ByKind(kinds), _) => self.by_kind(node, kinds, called),
            (Shape::Either(first, second), value) => {
                let shape = if first.admits(value) { first } else { second };
                self.node(node, shape, called);
            }
            _ => {}
        }
    }

    fn by_kind(&mut self, node: &mut Node, kinds: &[(&str, &Shape)], called: ValueName) {
        let kind = node.get("kind");
        let written = kind.and_then(Node::text);
        if let Some((_, shape)) = kinds.iter().find(|(name, _)| Some(*name) == written) {
            return self.node(node, shape, called);
        }
        let names = kinds.iter().map(|(name, _)| *name);
        let problem = Problem::error(format!("`kind` must be {}", one_of(names.clone())));
        let hint = match kind {
            Some(_) => written.and_then(|kind| suggest(kind, names)),
            None => Some("add a `kind`".into()),
        };
        let range = kind.map_or(node.range.start..node.range.start + 1, |kind| kind.range.clone());
        self.report(range, Problem { hint, ..problem });
        node.value = Value::Null;
    }

    fn record(&mut self, start: usize, members: &mut Vec<Member>, record: &Record) {
        self.drop_repeats(members);
        let mut unknown = Vec::new();
        members.retain_mut(|member| {
            let shape = record.keys().find(|key| key.name == member.key).map(|key| key.shape);
            match shape.or(record.others) {
                Some(shape) => self.node(&mut member.node, shape, ValueName::Key(&member.key)),
                None if self.cx.is_full() => {}
                None => {
                    self.report(member.key_range.clone(), unknown_key(&member.key, record));
                    unknown.push(member.key.clone());
                }
            }
            shape.or(record.others).is_some()
        });
        for key in record.keys().filter(|key| key.required && members.iter().all(|member| member.key != key.name)) {
            // A misspelt key is one mistake, not two.
            if unknown.iter().all(|written| suggest(written, [key.name]).is_none()) {
                let problem = Problem::error(format!("{} needs `{}`", record.name, key.name));
                self.report(start..start + 1, problem.hint(format!("add `{}`: {}", key.name, key.help)));
            }
        }
    }

    fn drop_repeats(&mut self, members: &mut Vec<Member>) {
        for member in members.iter_mut().filter(|member| !member.key.is_ascii()) {
            member.key = composed(&member.key).into_owned();
        }
        let mut seen = FxHashSet::default();
        let mut is_first = members.iter().map(|member| seen.insert(member.key.as_str())).collect_vec().into_iter();
        members.retain(|member| {
            let is_first = is_first.next() == Some(true);
            if !is_first {
                let problem = Problem::error(format!("the key `{}` is given twice", member.key));
                self.report(member.key_range.clone(), problem.hint("keep one of them"));
            }
            is_first
        });
    }

    fn reject(&mut self, node: &mut Node, problem: Problem) {
        self.report(node.range.clone(), problem);
        node.value = Value::Null;
    }

    fn report(&mut self, range: Range<usize>, problem: Problem) {
        self.cx.report_at(&Place { source: self.source.clone(), range }, problem);
    }
}

fn mismatch(value: &Value, shape: &Shape, called: ValueName) -> Problem {
    let hint = match (shape, value) {
        (Shape::Choice(choices), Value::Text(text)) => suggest(text, choices.iter().copied()),
        (Shape::Whole(..), Value::Text(text)) if text.parse::<i64>().is_ok() => Some("remove the quotes".into()),
        (Shape::Flag, Value::Text(text)) if text.parse::<bool>().is_ok() => Some("remove the quotes".into()),
        (
            Shape::Text | Shape::ObjectName | Shape::Either(Shape::Text | Shape::ObjectName, _),
            Value::Bool(_) | Value::Number(_),
        ) => Some("put it in quotes".into()),
        _ => None,
    };
    let message = format!("{} must be {}, not {}", called.describe(), shape.describe(), describe(value));
    Problem { hint, ..Problem::error(message) }
}

fn describe(value: &Value) -> String {
    match value {
        Value::Null => "`null`".into(),
        Value::Bool(flag) => format!("`{flag}`"),
        Value::Number(number) if number.abs() < 1e15 && number.fract() == 0.0 => number.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::Text(text) if text.len() <= 40 => format!("the text {text:?}"),
        Value::Text(_) => "a text".into(),
        Value::List(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "an object".into(),
    }
}

fn unknown_key(key: &str, record: &Record) -> Problem {
    if let Some((_, reason)) = record.refused.iter().find(|(keys, _)| keys.contains(&key)) {
        return Problem::error(format!("{} cannot have `{key}`", record.name)).hint(*reason);
    }
    let names = || record.keys().map(|key| key.name);
    let hint = suggest(key, names()).unwrap_or_else(|| format!("it takes {}", one_of(names())));
    Problem::error(format!("unknown key `{key}` in {}", record.name)).hint(hint)
}
