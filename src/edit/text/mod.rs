//! JSON5 as a tree that prints back to the same bytes, and can be changed without disturbing the rest.
//!
//! Each [`Node`] owns the comments above it and those at the end of its line, so they go wherever it goes.

mod change;
mod read;
mod style;
mod trivia;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

pub use self::style::{Style, newline_of};

/// Identifies a node wherever it is moved to. A clone has the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u64);

/// A value with all the text round it. The fields are in the text's order.
#[derive(Clone, Debug)]
pub struct Node {
    pub id: NodeId,
    /// White space only.
    space: String,
    /// The comments before it, with the white space after them.
    above: String,
    key: Option<Box<MemberName>>,
    value: Value,
    /// Between the value and its comma.
    pause: String,
    /// After its comma, to the end of the line.
    trail: String,
    /// The indentation of the line that it starts on.
    indent: Arc<str>,
}

#[derive(Clone, Debug)]
struct MemberName {
    name: String,
    spelling: String,
    /// The text between the name and the value.
    colon: String,
}

#[derive(Clone, Debug)]
enum Value {
    Plain { spelling: String, data: Json },
    Brackets(Box<Brackets>),
    Folded(Folded),
}

/// A short object in a list, which stays text until something looks inside it. A large scene is nearly all such
/// objects, and an edit or a merge looks into few of them.
#[derive(Clone, Debug)]
struct Folded {
    /// It has no comment.
    spelling: Box<str>,
    /// The [`key_bit`] of each of its keys, so that a search for a key that it lacks seldom unfolds it.
    key_bits: u64,
    style: Arc<Style>,
    unfolded: OnceLock<Box<Brackets>>,
}

#[derive(Clone, Debug)]
struct Brackets {
    is_list: bool,
    /// After the opening bracket, to the end of the line.
    head: String,
    /// The white space before whichever child is first. Brackets that never held one have none.
    opening: Option<String>,
    children: Vec<Node>,
    trailing_comma: bool,
    /// Before the closing bracket.
    tail: String,
    style: Arc<Style>,
}

/// A small hash of a key's first letter and length.
fn key_bit(key: &str) -> u64 {
    1 << ((usize::from(key.bytes().next().unwrap_or(0)) + 11 * key.len()) % 64)
}

impl NodeId {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Node {
    fn bare(value: Value, indent: Arc<str>) -> Self {
        let [space, above, pause, trail] = Default::default();
        Self { id: NodeId::new(), space, above, key: None, value, pause, trail, indent }
    }

    pub fn key(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.name.as_str())
    }

    pub fn is_object(&self) -> bool {
        self.folded().is_some() || self.brackets().is_some_and(|brackets| !brackets.is_list)
    }

    pub fn is_list(&self) -> bool {
        self.unfolded().is_some_and(|brackets| brackets.is_list)
    }

    /// The members of an object or the items of a list.
    pub fn children(&self) -> &[Node] {
        self.brackets().map_or(&[], |brackets| &brackets.children)
    }

    pub fn children_mut(&mut self) -> &mut [Node] {
        self.brackets_mut().map_or(&mut [], |brackets| &mut brackets.children)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let lacks_key = matches!(&self.value, Value::Folded(folded) if folded.key_bits & key_bit(key) == 0);
        if lacks_key { None } else { self.children().iter().find(|child| child.key() == Some(key)) }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.get(key)?;
        self.children_mut().iter_mut().find(|child| child.key() == Some(key))
    }

    /// The items of the list at `key`, if there is one.
    pub fn list(&self, key: &str) -> &[Node] {
        self.get(key).filter(|list| list.is_list()).map_or(&[], Node::children)
    }

    /// The text at `key`, if there is one.
    pub fn text(&self, key: &str) -> Option<&str> {
        if let Value::Plain { data, .. } = &self.get(key)?.value { data.as_str() } else { None }
    }

    /// What it means, however it is written.
    pub fn data(&self) -> Json {
        match &self.value {
            Value::Plain { data, .. } => data.clone(),
            Value::Folded(folded) => read::data(&folded.parse()),
            Value::Brackets(brackets) if brackets.is_list => brackets.children.iter().map(Node::data).collect(),
            Value::Brackets(brackets) => {
                brackets.children.iter().map(|child| (child.key().unwrap_or_default(), child.data())).collect()
            }
        }
    }

    /// The text of a value that is still [`Folded`].
    pub fn folded(&self) -> Option<&str> {
        if let Value::Folded(folded) = &self.value { Some(&folded.spelling) } else { None }
    }

    /// The comments round it and inside it, in order.
    pub fn comments(&self) -> Vec<&str> {
        let [above, colon, head, tail, pause, trail] = self.comments_by_gap();
        let inside = self.unfolded().iter().flat_map(|brackets| &brackets.children).flat_map(Node::comments).collect();
        [above, colon, head, inside, tail, pause, trail].concat()
    }

    /// The comments in each of the places round it and between its own brackets.
    pub fn comments_by_gap(&self) -> [Vec<&str>; 6] {
        self.gaps().map(|gap| gap.into_iter().flat_map(trivia::comments).collect())
    }

    /// Where it can have comments, other than its children's.
    fn gaps(&self) -> [Option<&str>; 6] {
        let colon = self.key.as_ref().map(|key| &key.colon);
        let (head, tail) = self.unfolded().map(|brackets| (&brackets.head, &brackets.tail)).unzip();
        [Some(&self.above), colon, head, tail, Some(&self.pause), Some(&self.trail)].map(|gap| gap.map(String::as_str))
    }

    fn gaps_mut(&mut self) -> [Option<&mut String>; 6] {
        let colon = self.key.as_mut().map(|key| &mut key.colon);
        let (head, tail) = match &mut self.value {
            Value::Brackets(brackets) => (Some(&mut brackets.head), Some(&mut brackets.tail)),
            Value::Plain { .. } | Value::Folded(_) => (None, None),
        };
        [Some(&mut self.above), colon, head, tail, Some(&mut self.pause), Some(&mut self.trail)]
    }

    fn brackets(&self) -> Option<&Brackets> {
        let Value::Folded(folded) = &self.value else { return self.unfolded() };
        Some(folded.unfolded.get_or_init(|| folded.unfold(&self.indent)))
    }

    /// Its brackets, unless they are folded.
    fn unfolded(&self) -> Option<&Brackets> {
        if let Value::Brackets(brackets) = &self.value { Some(brackets) } else { None }
    }

    fn brackets_mut(&mut self) -> Option<&mut Brackets> {
        if let Value::Folded(folded) = &mut self.value {
            self.value = Value::Brackets(folded.unfolded.take().unwrap_or_else(|| folded.unfold(&self.indent)));
        }
        if let Value::Brackets(brackets) = &mut self.value { Some(brackets) } else { None }
    }

    /// All but the white space before it.
    fn print(&self, comma: bool, out: &mut String) {
        out.push_str(&self.above);
        out.extend(self.key.iter().flat_map(|key| [key.spelling.as_str(), &key.colon]));
        match &self.value {
            Value::Plain { spelling, .. } => out.push_str(spelling),
            Value::Folded(folded) => out.push_str(&folded.spelling),
            Value::Brackets(brackets) => brackets.print(&self.indent, out),
        }
        out.extend([self.pause.as_str(), if comma { "," } else { "" }, &self.trail]);
    }
}

impl Brackets {
    /// Whether its children stand on lines below its opening bracket.
    fn is_tall(&self) -> bool {
        self.opening.as_deref().is_some_and(trivia::has_break)
    }

    fn print(&self, indent: &str, out: &mut String) {
        out.extend([if self.is_list { "[" } else { "{" }, &self.head]);
        let mut before = &self.head;
        for (index, child) in self.children.iter().enumerate() {
            let keeps_space = index > 0 || (self.is_tall() && trivia::has_break(&child.space));
            let space = self.opening.as_ref().filter(|_| !keeps_space).unwrap_or(&child.space);
            self.print_gap(before, space, &child.indent, out);
            child.print(self.trailing_comma || index + 1 < self.children.len(), out);
            before = &child.trail;
        }
        let was_emptied = self.children.is_empty() && self.opening.is_some();
        let tail = if was_emptied && self.tail.trim().is_empty() { "" } else { &self.tail };
        self.print_gap(before, tail, indent, out);
        out.push(if self.is_list { ']' } else { '}' });
    }

    /// If `before` ends in a line comment, `gap` starts on a new line so that it does not become part of the comment.
    fn print_gap(&self, before: &str, gap: &str, indent: &str, out: &mut String) {
        if trivia::ends_in_line_comment(before) && trivia::split_line(gap).is_none_or(|(line, _)| !line.is_empty()) {
            out.extend([self.style.newline, indent, gap.trim_start_matches([' ', '\t'])]);
        } else {
            out.push_str(gap);
        }
    }
}

/// The whole file, for its root.
impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.space.clone();
        self.print(false, &mut text);
        out.write_str(&text)
    }
}
