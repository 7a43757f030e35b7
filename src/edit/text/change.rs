//! Changes to the tree. No change loses a comment. A change to a value of the wrong type, such as setting a key of a
//! list, does nothing.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value as Json;

use super::{Brackets, Node, NodeId, Style, Value, trivia};

impl Node {
    /// Gives `key` this value, or removes it for null. A new key goes where `order` has it among the others.
    pub fn set(&mut self, key: &str, data: impl Into<Json>, order: &[&str]) {
        let data = data.into();
        match self.children().iter().position(|child| child.key() == Some(key)) {
            Some(index) if data.is_null() => self.remove(index),
            Some(index) => self.assign(index, &data),
            None if data.is_null() => {}
            None => {
                let earlier = order.iter().take_while(|&&name| name != key).collect_vec();
                let before =
                    self.children().iter().rposition(|child| child.key().is_some_and(|key| earlier.contains(&&key)));
                self.insert_data(before.map_or(0, |index| index + 1), Some(key), &data);
            }
        }
    }

    /// The member `key`, which is first made with the value `empty` if need be.
    pub fn ensure(&mut self, key: &str, empty: Json, order: &[&str]) -> Option<&mut Node> {
        if self.get(key).is_none() {
            self.set(key, empty, order);
        }
        self.get_mut(key)
    }

    /// Changes as little of a child's text as it takes to mean `data`.
    fn assign(&mut self, index: usize, data: &Json) {
        let Some(brackets) = self.brackets_mut() else { return };
        let child = &mut brackets.children[index];
        match data {
            _ if child.data() == *data => {}
            Json::Array(items) if child.is_list() && child.children().len() == items.len() => {
                items.iter().enumerate().for_each(|(index, item)| child.assign(index, item));
            }
            Json::Object(members) if child.is_object() => {
                let order = members.keys().map(String::as_str).collect_vec();
                members.iter().for_each(|(key, value)| child.set(key, value.clone(), &order));
                child.retain(|member| member.key().is_some_and(|key| order.contains(&key)));
            }
            _ => {
                let new = brackets.style.node(child.key(), data, child.indent.clone(), true);
                let old = Node::bare(std::mem::replace(&mut child.value, new.value), child.indent.clone());
                brackets.keep_comments(index, &old);
            }
        }
    }

    /// Adds `data` to a list, or with a `key` to an object.
    pub fn insert_data(&mut self, index: usize, key: Option<&str>, data: &Json) -> Option<&mut Node> {
        let indent = self.make_room(key)?;
        let brackets = self.brackets()?;
        self.insert(index, brackets.style.node(key, data, indent, brackets.is_tall()))
    }

    /// Adds `data` to the end of a list.
    pub fn push_data(&mut self, data: &Json) -> Option<&mut Node> {
        self.insert_data(self.children().len(), None, data)
    }

    /// Adds a node from elsewhere, indented to suit.
    pub fn insert(&mut self, index: usize, mut child: Node) -> Option<&mut Node> {
        let inner = self.make_room(child.key())?;
        let outer = self.indent.clone();
        let brackets = self.brackets_mut()?;
        let has_stayed = child.indent == inner && !child.space.is_empty();
        child.reindent(&child.indent.clone(), &inner, &brackets.style);
        child.indent = inner;
        if !(has_stayed || (brackets.is_tall() && trivia::has_break(&child.space))) {
            child.space = brackets.separator(&outer);
        }
        Some(brackets.children.insert_mut(index, child))
    }

    pub fn push(&mut self, child: Node) -> Option<&mut Node> {
        self.insert(self.children().len(), child)
    }

    /// Takes a child out with its comments, to put it somewhere else.
    pub fn take(&mut self, index: usize) -> Option<Node> {
        self.brackets_mut().map(|brackets| brackets.children.remove(index))
    }

    pub fn take_all(&mut self) -> Vec<Node> {
        self.brackets_mut().map(|brackets| std::mem::take(&mut brackets.children)).unwrap_or_default()
    }

    /// Deletes a child. Its comments stay where it was: they may be a heading, or say more than the child did.
    pub fn remove(&mut self, index: usize) {
        if let Some(brackets) = self.brackets_mut() {
            let child = brackets.children.remove(index);
            brackets.keep_comments(index, &child);
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&Node) -> bool) {
        for index in (0..self.children().len()).rev() {
            if !keep(&self.children()[index]) {
                self.remove(index);
            }
        }
    }

    /// `order` has the old index of each child.
    pub fn reorder(&mut self, order: &[usize]) {
        let mut old = self.take_all().into_iter().map(Some).collect_vec();
        if let Some(brackets) = self.brackets_mut() {
            brackets.children = order.iter().filter_map(|&index| old[index].take()).collect();
        }
        assert!(old.iter().all(Option::is_none), "an order has every child");
    }

    /// A new node with the same value and layout, but no comments.
    pub fn copy(&self) -> Node {
        let mut copy = Node { space: String::new(), ..self.clone() };
        copy.clear_comments_and_id();
        copy
    }

    /// Takes the text of one of the places that [`Node::comments_by_gap`] lists from `other`.
    pub fn copy_gap(&mut self, place: usize, other: &Node, style: &Style) {
        let mut other = other.clone();
        // Folded brackets have no gaps of their own.
        let _ = (self.brackets_mut(), other.brackets_mut());
        let text = other.gaps()[place].map(|gap| trivia::reindented(gap, &other.indent, &self.indent, style.newline));
        if let (Some(gap), Some(text)) = (self.gaps_mut()[place].take(), text) {
            *gap = text;
        }
    }

    fn clear_comments_and_id(&mut self) {
        self.id = NodeId::new();
        let [above, colon, head, tail, pause, trail] = self.gaps_mut();
        [above, head, pause, trail].into_iter().flatten().for_each(String::clear);
        colon.into_iter().filter(|colon| colon.contains('/')).for_each(|colon| *colon = ": ".into());
        tail.into_iter().for_each(|tail| *tail = trivia::split_trailing_space(tail).1.into());
        self.children_mut().iter_mut().for_each(Node::clear_comments_and_id);
    }

    /// Gets ready for a child with this key, if it can have one, and gives that child's indentation.
    fn make_room(&mut self, key: Option<&str>) -> Option<Arc<str>> {
        let brackets = self.brackets().filter(|brackets| brackets.is_list == key.is_none())?;
        if brackets.opening.is_none() {
            brackets.style.clone().open(self, key, true);
        }
        let opening = self.brackets()?.opening.as_deref()?;
        Some(trivia::last_indent(opening).map_or_else(|| self.indent.clone(), Arc::from))
    }

    fn reindent(&mut self, old: &str, new: &str, style: &Arc<Style>) {
        if let Value::Folded(folded) = &mut self.value {
            let keeps_text =
                (old == new && folded.style.newline == style.newline) || !trivia::has_break(&folded.spelling);
            if keeps_text && folded.unfolded.get().is_none() {
                folded.style = style.clone();
            } else {
                self.brackets_mut();
            }
        }
        let shift = |gap: &mut String| *gap = trivia::reindented(gap, old, new, style.newline);
        self.gaps_mut().into_iter().flatten().for_each(shift);
        shift(&mut self.space);
        if let Some(deeper) = self.indent.strip_prefix(old) {
            self.indent = [new, deeper].concat().into();
        }
        if let Value::Brackets(brackets) = &mut self.value {
            brackets.style = style.clone();
            brackets.opening.iter_mut().for_each(shift);
            brackets.children.iter_mut().for_each(|child| child.reindent(old, new, style));
        }
    }
}

impl Brackets {
    /// The white space between two children, for brackets that open on a line with this `indent`.
    pub(super) fn separator(&self, indent: &str) -> String {
        match (self.opening.as_deref().and_then(trivia::last_indent), self.children.get(1)) {
            (Some(inner), _) => [self.style.newline, inner].concat(),
            (None, Some(second)) if trivia::has_break(&second.space) => {
                [self.style.newline, trivia::last_indent(&second.space).unwrap_or(indent)].concat()
            }
            (None, _) => if self.style.space_after_comma.or(true) { " " } else { "" }.into(),
        }
    }

    /// Puts the comments of a node that is gone before the child at `index`, or else at the end.
    fn keep_comments(&mut self, index: usize, gone: &Node) {
        let comments = gone.comments();
        if comments.is_empty() {
            return;
        }
        let (new_line, is_tall) = ([self.style.newline, &gone.indent].concat(), self.is_tall());
        let after = |comment: &str| if is_tall || comment.starts_with("//") { new_line.as_str() } else { " " };
        let text: String = comments.iter().flat_map(|comment| [*comment, after(comment)]).collect();
        match self.children.get_mut(index) {
            Some(next) => {
                next.above.insert_str(0, &text);
                if trivia::has_break(&gone.space) {
                    next.space.clone_from(&gone.space);
                }
            }
            None => {
                let last = comments[comments.len() - 1];
                let ends_line = trivia::split_line(&self.tail).is_some_and(|(line, _)| line.is_empty());
                let text = if ends_line { &text[..text.len() - after(last).len()] } else { &text };
                self.tail = [after(""), text, &self.tail].concat();
            }
        }
    }
}
