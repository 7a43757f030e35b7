//! The terms that `grammar` describes files in.

use itertools::Itertools;

use crate::json::Value;
use crate::problem::one_of;

/// The largest whole number that every JSON reader holds exactly.
pub const LARGEST: i64 = (1 << 53) - 1;

pub enum Shape {
    Any,
    Flag,
    /// From the first number to the second.
    Whole(i64, i64),
    /// The same, and it may have a fraction.
    Number(f64, f64),
    Text,
    /// A text that names an object to draw.
    ObjectName,
    Choice(&'static [&'static str]),
    /// A fixed number of named values, such as `[x, y]`.
    Tuple(&'static [(&'static str, &'static Shape)]),
    /// With at least and at most so many items.
    List(&'static Shape, usize, usize),
    /// An object whose keys are the author's names.
    Map(&'static Shape),
    Record(Record),
    /// The first shape for an object that has the key, else the second.
    IfKey(&'static str, &'static Shape, &'static Shape),
    /// The shape that an object's `kind` names.
    ByKind(&'static [(&'static str, &'static Shape)]),
    /// One of two shapes of different JSON types.
    Either(&'static Shape, &'static Shape),
}

/// An object with known keys.
pub struct Record {
    /// As in "a block needs `size`".
    pub name: &'static str,
    /// In sets, so that records can share some.
    pub keys: &'static [&'static [Property]],
    /// Keys that one might expect here, and why they do not belong.
    pub refused: &'static [(&'static [&'static str], &'static str)],
    /// The shape of any other key's value, if others are allowed.
    pub others: Option<&'static Shape>,
}

/// A key of a record, and what its value may be.
pub struct Property {
    pub name: &'static str,
    pub shape: &'static Shape,
    pub required: bool,
    pub help: &'static str,
}

impl Record {
    pub fn keys(&self) -> impl Iterator<Item = &'static Property> + use<> {
        self.keys.iter().copied().flatten()
    }
}

impl Shape {
    /// Whether `value` is of the right JSON type and, if it has no parts, within bounds.
    pub fn admits(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Any, _) | (Self::Flag, Value::Bool(_)) | (Self::Text | Self::ObjectName, Value::Text(_)) => true,
            (Self::Whole(min, max), Value::Number(n)) => n.fract() == 0.0 && (*min as f64..=*max as f64).contains(n),
            (Self::Number(min, max), Value::Number(n)) => (*min..=*max).contains(n),
            (Self::Choice(choices), Value::Text(text)) => choices.contains(&text.as_str()),
            (Self::Tuple(parts), Value::List(items)) => parts.len() == items.len(),
            (Self::List(_, min, max), Value::List(items)) => (*min..=*max).contains(&items.len()),
            (Self::Map(_) | Self::Record(_) | Self::IfKey(..) | Self::ByKind(_), Value::Object(_)) => true,
            (Self::Either(first, second), _) => first.admits(value) || second.admits(value),
            _ => false,
        }
    }

    /// The keys of the objects found by following `path` from here, through any lists. Where an object has several
    /// forms, each form's keys keep their order among the others.
    pub fn keys_at(&self, path: &[&str]) -> Vec<&'static str> {
        let forms = match (self, path) {
            (Self::Record(record), []) => return record.keys().map(|key| key.name).collect(),
            (Self::Record(record), [name, rest @ ..]) => {
                return record.keys().filter(|key| key.name == *name).flat_map(|key| key.shape.keys_at(rest)).collect();
            }
            (Self::List(element, ..), _) => vec![*element],
            (Self::IfKey(_, first, second) | Self::Either(first, second), _) => vec![*first, *second],
            (Self::ByKind(kinds), _) => kinds.iter().map(|(_, form)| *form).collect(),
            _ => Vec::new(),
        };
        let mut all = Vec::new();
        for form in forms {
            let mut next = 0;
            for key in form.keys_at(path) {
                next = all.iter().position(|known| *known == key).unwrap_or_else(|| {
                    all.insert(next, key);
                    next
                }) + 1;
            }
        }
        all
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Any => "anything".into(),
            Self::Flag => "`true` or `false`".into(),
            Self::Whole(min, LARGEST) if *min < 0 => "a whole number".into(),
            Self::Whole(min, LARGEST) => format!("a whole number from {min} up"),
            Self::Whole(min, max) => format!("a whole number from {min} to {max}"),
            Self::Number(min, max) => format!("a number from {min} to {max}"),
            Self::Text | Self::ObjectName => "a text in quotes".into(),
            Self::Choice(choices) => one_of(choices.iter().copied()),
            Self::Tuple(parts) => format!("`[{}]`", parts.iter().map(|(name, _)| name).format(", ")),
            Self::List(_, 0, usize::MAX) => "a list in `[ ]`".into(),
            Self::List(_, min, max) => format!("a list of {min} to {max} entries"),
            Self::Map(_) | Self::Record(_) | Self::IfKey(..) | Self::ByKind(_) => "an object in `{ }`".into(),
            Self::Either(first, second) => format!("{} or {}", first.describe(), second.describe()),
        }
    }
}
