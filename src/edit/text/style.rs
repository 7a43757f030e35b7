//! A file's habits, and new text that follows them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value as Json;

use super::read::children;
use super::{Brackets, MemberName, Node, Value, trivia};
use crate::json;
use crate::problem::SourceText;

#[derive(Clone, Debug)]
pub struct Style {
    pub(super) newline: &'static str,
    /// One step of indentation.
    pub(super) step: String,
    double_quotes: Habit,
    quoted_keys: Habit,
    space_after_colon: Habit,
    pub(super) space_after_comma: Habit,
    /// Inside the brackets of an object, and of a list, on one line.
    padded: [Habit; 2],
    /// In brackets that take several lines.
    trailing_comma: Habit,
    /// Whether brackets take several lines, by their [`role`].
    tall: BTreeMap<String, Habit>,
    /// Whether the file has brackets inside others on one line, and on several.
    has_flat: bool,
    has_tall: bool,
}

/// How many more times the file does something than not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Habit(i32);

impl Habit {
    fn see(&mut self, done: bool) {
        self.0 += if done { 1 } else { -1 };
    }

    pub fn or(self, default: bool) -> bool {
        if self.0 == 0 { default } else { self.0 > 0 }
    }
}

impl Style {
    /// For a file with nothing to go by but its extension.
    pub fn plain(path: &Path) -> Self {
        let is_strict = Habit(path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")).into());
        Self {
            newline: "\n",
            step: String::new(),
            double_quotes: is_strict,
            quoted_keys: is_strict,
            space_after_colon: Habit(0),
            space_after_comma: Habit(0),
            padded: [Habit(0); 2],
            trailing_comma: Habit(0),
            tall: BTreeMap::new(),
            has_flat: false,
            has_tall: false,
        }
    }

    pub(super) fn of(source: &SourceText, root: &json::Node) -> Self {
        let mut style = Self::plain(&source.path);
        style.newline = newline_of(&source.text);
        style.learn(&source.text, None, root, true);
        style
    }

    fn learn(&mut self, text: &str, key: Option<&str>, node: &json::Node, is_root: bool) {
        if node.text().is_some() {
            self.double_quotes.see(text[node.range.clone()].starts_with('"'));
        }
        let mut end = None;
        for (start, member, child) in children(node) {
            let gap = &text[end.unwrap_or(node.range.start + 1)..start];
            if end.is_none() {
                self.learn_layout(role(key, member.map(|member| member.key.as_str())), gap, text, node, is_root);
            } else if !gap.contains('\n') {
                self.space_after_comma.see(gap.ends_with(' '));
            }
            if let Some(member) = member.filter(|member| is_word(&member.key)) {
                self.quoted_keys.see(text[start..].starts_with(['"', '\'']));
                self.space_after_colon.see(!text[..member.node.range.start].ends_with(':'));
            }
            self.learn(text, member.map(|member| member.key.as_str()), child, false);
            end = Some(child.range.end);
        }
    }

    /// `opening` is the text before the first child of `node`.
    fn learn_layout(&mut self, role: String, opening: &str, text: &str, node: &json::Node, is_root: bool) {
        let indent = trivia::last_indent(opening);
        self.tall.entry(role).or_default().see(indent.is_some());
        let Some(indent) = indent else {
            self.has_flat |= !is_root;
            return self.padded[usize::from(node.members().is_empty())].see(opening.starts_with(' '));
        };
        self.has_tall = true;
        if self.step.is_empty() {
            self.step = indent.into();
        }
        let end = children(node).last().map_or(node.range.start, |(.., last)| last.range.end);
        self.trailing_comma.see(trivia::split_comma(&text[end..node.range.end]).is_some());
    }

    /// A whole file that holds `data`.
    pub fn file(self, data: &Json) -> String {
        let newline = self.newline;
        Arc::new(self).node(None, data, Arc::default(), true).to_string() + newline
    }

    /// `data` as text that starts on a line with this `indent`.
    pub(super) fn node(self: &Arc<Self>, key: Option<&str>, data: &Json, indent: Arc<str>, may_break: bool) -> Node {
        let children: Vec<_> = match data {
            Json::Array(items) => items.iter().map(|item| (None, item)).collect(),
            Json::Object(members) => members.iter().map(|(key, value)| (Some(key.as_str()), value)).collect(),
            _ => Vec::new(),
        };
        let value = match data {
            Json::Array(_) | Json::Object(_) => {
                Value::Brackets(Box::new(Brackets::empty(data.is_array(), self.clone())))
            }
            Json::String(text) => Value::Plain { spelling: self.quoted(text), data: data.clone() },
            _ => Value::Plain { spelling: data.to_string(), data: data.clone() },
        };
        let mut node = Node { key: key.map(|name| self.key(name)), ..Node::bare(value, indent) };
        if let Some((first_key, _)) = children.first() {
            self.open(&mut node, *first_key, may_break && is_large(data));
        }
        for (index, (key, data)) in children.into_iter().enumerate() {
            node.insert_data(index, key, data);
        }
        node
    }

    /// Lays out empty brackets for their first child: as the file does for the same role, or else by their size.
    pub(super) fn open(&self, node: &mut Node, first_key: Option<&str>, is_large: bool) {
        let by_size = if self.has_flat { is_large && self.has_tall } else { is_large || self.is_spread_out() };
        let is_tall = self.tall.get(&role(node.key(), first_key)).map_or(by_size, |habit| habit.or(by_size));
        let (indent, is_plain_json) = (node.indent.clone(), self.quoted_keys.or(false));
        let Some(brackets) = node.brackets_mut() else { return };
        let is_padded = self.padded[usize::from(brackets.is_list)].or(!brackets.is_list && !is_plain_json);
        let padding = if is_padded { " " } else { "" };
        let (opening, closing) = match is_tall {
            true => ([self.newline, &indent, self.step()].concat(), [self.newline, &indent].concat()),
            false => (padding.into(), padding.into()),
        };
        if brackets.tail.trim().is_empty() {
            brackets.tail = closing;
        }
        brackets.opening = Some(opening);
        brackets.trailing_comma = is_tall && self.trailing_comma.or(!is_plain_json);
    }

    fn step(&self) -> &str {
        if self.step.is_empty() { "  " } else { &self.step }
    }

    /// Whether even a place has a line for each number, as formatters write JSON.
    fn is_spread_out(&self) -> bool {
        self.tall.len() > 1
    }

    fn key(&self, name: &str) -> Box<MemberName> {
        let spelling = if self.quoted_keys.or(false) || !is_word(name) { self.quoted(name) } else { name.into() };
        let colon = if self.space_after_colon.or(true) { ": " } else { ":" };
        Box::new(MemberName { name: name.into(), spelling, colon: colon.into() })
    }

    fn quoted(&self, text: &str) -> String {
        if self.double_quotes.or(self.quoted_keys.or(false)) {
            return Json::from(text).to_string();
        }
        let escaped = text.split('"').map(|part| Json::from(part).to_string()).collect::<Vec<_>>();
        let inside = escaped.iter().map(|part| part[1..part.len() - 1].replace('\'', "\\'")).collect::<Vec<_>>();
        format!("'{}'", inside.join("\""))
    }
}

impl Node {
    /// The style of the file that it is in.
    pub fn style(&self) -> Option<Style> {
        self.brackets().map(|brackets| Style::clone(&brackets.style))
    }
}

/// What brackets are for: their key, or in a list their own first key, which tells an item from a group.
fn role(key: Option<&str>, first_key: Option<&str>) -> String {
    key.map_or_else(|| format!("{{{}", first_key.unwrap_or_default()), str::to_owned)
}

/// Whether it is or holds a list of anything but numbers, which is apt to grow long.
fn is_large(data: &Json) -> bool {
    match data {
        Json::Array(items) => !items.first().is_some_and(Json::is_number),
        Json::Object(members) => members.contains_key("kind") || members.values().any(is_large),
        _ => false,
    }
}

fn is_word(key: &str) -> bool {
    !key.starts_with(|c: char| c.is_ascii_digit())
        && !key.is_empty()
        && key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '$'))
}

/// How a text's first line ends.
pub fn newline_of(text: &str) -> &'static str {
    let from_break = text.trim_start_matches(|letter| letter != '\r' && letter != '\n');
    ["\r\n", "\r"].into_iter().find(|newline| from_break.starts_with(newline)).unwrap_or("\n")
}
