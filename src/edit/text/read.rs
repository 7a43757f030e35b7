//! Sharing out a file's text among the nodes of its tree.

use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

use super::{Brackets, Folded, MemberName, Node, Style, Value, key_bit, trivia};
use crate::json;
use crate::problem::{Problem, SourceText};

/// The most bytes in a folded object: enough for an item that has a line for each number.
const LONGEST_FOLDED: usize = 400;

impl Node {
    pub fn parse(source: &Arc<SourceText>) -> Result<Self, Problem> {
        let (text, parsed) = (source.text.as_str(), json::parse(source)?);
        let reader = Reader { text, style: Arc::new(Style::of(source, &parsed)) };
        let mut root = reader.node(&text[..parsed.range.start], &parsed, &Arc::default(), false);
        root.trail = text[parsed.range.end..].into();
        Ok(root)
    }
}

impl Folded {
    pub(super) fn parse(&self) -> json::Node {
        let source = SourceText { text: self.spelling.to_string(), ..SourceText::default() };
        json::parse(&source.into()).expect("it was parsed with the rest of its file")
    }

    pub(super) fn unfold(&self, indent: &Arc<str>) -> Box<Brackets> {
        Box::new(Reader { text: &self.spelling, style: self.style.clone() }.brackets(&self.parse(), indent))
    }
}

pub(super) fn data(parsed: &json::Node) -> Json {
    match &parsed.value {
        json::Value::Null => Json::Null,
        json::Value::Bool(flag) => (*flag).into(),
        json::Value::Number(number) if *number as i64 as f64 == *number => (*number as i64).into(),
        json::Value::Number(number) => (*number).into(),
        json::Value::Text(text) => text.as_str().into(),
        json::Value::List(items) => items.iter().map(data).collect(),
        json::Value::Object(members) => members.iter().map(|member| (&member.key, data(&member.node))).collect(),
    }
}

/// Each child of `node`, with where it starts and its member if it has a key.
pub(super) fn children(node: &json::Node) -> impl Iterator<Item = (usize, Option<&json::Member>, &json::Node)> {
    let members = node.members().iter().map(|member| (member.key_range.start, Some(member), &member.node));
    members.chain(node.items().iter().map(|item| (item.range.start, None, item)))
}

struct Reader<'a> {
    text: &'a str,
    style: Arc<Style>,
}

impl Reader<'_> {
    /// `lead` is the text before it, from the end of the line above, and `indent` that of the node before.
    fn node(&self, lead: &str, parsed: &json::Node, indent: &Arc<str>, is_in_list: bool) -> Node {
        let indent =
            trivia::last_indent(lead).filter(|own| *own != &**indent).map_or_else(|| indent.clone(), Arc::from);
        let spelling = &self.text[parsed.range.clone()];
        let value = match &parsed.value {
            json::Value::Object(_) if is_in_list && spelling.len() <= LONGEST_FOLDED && !spelling.contains('/') => {
                let key_bits = parsed.members().iter().fold(0, |bits, member| bits | key_bit(&member.key));
                Value::Folded(Folded {
                    spelling: spelling.into(),
                    key_bits,
                    style: self.style.clone(),
                    unfolded: OnceLock::new(),
                })
            }
            json::Value::List(_) | json::Value::Object(_) => Value::Brackets(Box::new(self.brackets(parsed, &indent))),
            _ => Value::Plain { spelling: spelling.into(), data: data(parsed) },
        };
        let (space, above) = trivia::split_leading_space(lead);
        Node { space: space.into(), above: above.into(), ..Node::bare(value, indent) }
    }

    fn brackets(&self, parsed: &json::Node, indent: &Arc<str>) -> Brackets {
        let mut brackets = Brackets::empty(matches!(parsed.value, json::Value::List(_)), self.style.clone());
        brackets.children.reserve_exact(children(parsed).count());
        let mut at = parsed.range.start + 1;
        for (start, member, value) in children(parsed) {
            let lead = brackets.end_child(&self.text[at..start], false);
            let indent = brackets.children.last().map_or(indent, |last| &last.indent);
            let mut child = self.node(lead, value, indent, brackets.is_list);
            child.key = member.map(|member| self.key(member));
            brackets.children.push(child);
            at = value.range.end;
        }
        brackets.tail = brackets.end_child(&self.text[at..parsed.range.end - 1], true).into();
        brackets.opening = brackets.children.first().map(|first| first.space.clone());
        if !brackets.is_tall() && !brackets.children.is_empty() {
            // The space that the first child will need if another is put before it.
            brackets.children[0].space = brackets.separator(indent);
        }
        brackets
    }

    fn key(&self, member: &json::Member) -> Box<MemberName> {
        Box::new(MemberName {
            name: member.key.clone(),
            spelling: self.text[member.key_range.clone()].into(),
            colon: self.text[member.key_range.end..member.node.range.start].into(),
        })
    }
}

impl Brackets {
    pub(super) fn empty(is_list: bool, style: Arc<Style>) -> Self {
        let [head, tail] = Default::default();
        Self { is_list, head, opening: None, children: Vec::new(), trailing_comma: false, tail, style }
    }

    /// Gives the last child so far, or the opening bracket, its part of the `gap` after it, and returns the rest.
    fn end_child<'t>(&mut self, gap: &'t str, closes: bool) -> &'t str {
        let comma = trivia::split_comma(gap);
        self.trailing_comma = comma.is_some();
        let (pause, after) = comma.unwrap_or(("", gap));
        let line_end = trivia::split_line(after);
        let Some(child) = self.children.last_mut() else {
            let (head, rest) = line_end.unwrap_or(("", after));
            self.head = head.into();
            return rest;
        };
        let (trail, rest) = line_end.unwrap_or(if closes { trivia::split_trailing_space(after) } else { ("", after) });
        // In the middle of a line, a comment after a new comma would be read as the next child's.
        let (pause, trail) = if comma.is_none() && line_end.is_none() { (trail, "") } else { (pause, trail) };
        (child.pause, child.trail) = (pause.into(), trail.into());
        rest
    }
}
