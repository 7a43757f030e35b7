//! Merging values key by key, and their comments.

use std::collections::HashMap;

use itertools::Itertools;

use super::order;
use crate::edit::text::{Node, Style};

/// Lists that merge element by element, and the key that tells their elements apart. `items` are empty by now.
const KEYED_LISTS: &[(&str, &str)] = &[("layers", "id"), ("tracks", "item"), ("keys", "t"), ("items", "id")];

pub struct Merger {
    /// Our file's.
    pub style: Style,
    pub favours_theirs: bool,
    pub clashed: bool,
}

impl Merger {
    /// Notes a clash, and gives the favoured side.
    pub fn clash<T>(&mut self, ours: T, theirs: T) -> T {
        self.clashed = true;
        if self.favours_theirs { theirs } else { ours }
    }

    /// Whether to take their version of something that cannot be divided.
    pub fn takes_theirs<T: PartialEq>(&mut self, base: Option<T>, ours: T, theirs: T) -> bool {
        if ours == theirs || base.as_ref() == Some(&theirs) {
            return false;
        }
        base == Some(ours) || self.clash(false, true)
    }

    /// A node that any of the versions may lack.
    pub fn optional(&mut self, [base, ours, theirs]: [Option<&Node>; 3]) -> Option<Node> {
        match (base, ours, theirs) {
            (_, Some(ours), Some(theirs)) => Some(self.node(base, ours, theirs)),
            (None, ..) => ours.or(theirs).cloned(),
            (Some(base), ..) if ours.or(theirs).is_none_or(|kept| is_same(base, kept)) => None,
            _ => self.clash(ours, theirs).cloned(),
        }
    }

    pub fn node(&mut self, base: Option<&Node>, ours: &Node, theirs: &Node) -> Node {
        // Most of a scene is untouched, and a copy is quicker and smaller than a node put together child by child.
        if base.is_some_and(|base| base.to_string() == theirs.to_string()) {
            return ours.clone();
        }
        let mut merged = self.by_children(base, ours, theirs).unwrap_or_else(|| {
            let inside = |node: &Node| {
                let [_, _, head, tail, ..] = node.remarks();
                (
                    node.data(),
                    head.into_iter().chain(node.children().iter().flat_map(Node::comments)).chain(tail).join("\n"),
                )
            };
            if self.takes_theirs(base.map(inside), inside(ours), inside(theirs)) { theirs } else { ours }.clone()
        });
        let (in_base, in_ours, in_theirs) = (base.map(Node::remarks), ours.remarks(), theirs.remarks());
        for (place, (our_own, their_own)) in in_ours.iter().zip(&in_theirs).enumerate().filter(|(_, (a, b))| a != b) {
            let original = in_base.as_ref().map_or(&[][..], |remarks| &remarks[place]);
            let side = if self.takes_theirs(Some(original), our_own, their_own) { theirs } else { ours };
            merged.copy_remark(place, side, &self.style);
        }
        merged
    }

    /// `None` unless the children of each version can be told apart.
    fn by_children(&mut self, base: Option<&Node>, ours: &Node, theirs: &Node) -> Option<Node> {
        // A tile and a pixel have nothing to share.
        let forms = [base.unwrap_or(ours), ours, theirs].map(|node| (node.is_list(), node.get("px").is_some()));
        if !forms.iter().all_equal() {
            return None;
        }
        let versions = [base.map_or(Some(Vec::new()), named_children)?, named_children(ours)?, named_children(theirs)?];
        let names = order::merge(&versions.each_ref().map(|children| children.iter().map(|(name, _)| name).collect()));
        let by_name = versions.each_ref().map(|children| children.iter().cloned().collect::<HashMap<_, _>>());
        let find = |name: &String| by_name.each_ref().map(|children| children.get(name).copied());
        let mut children = names.into_iter().filter_map(|name| self.optional(find(name))).collect_vec();
        children.sort_by_key(|child| child.get("t").filter(|_| ours.is_list()).and_then(|t| t.data().as_i64()));

        let mut merged = ours.clone();
        merged.take_all();
        children.into_iter().for_each(|child| _ = merged.push(child));
        Some(merged)
    }
}

fn named_children(node: &Node) -> Option<Vec<(String, &Node)>> {
    let naming_key =
        KEYED_LISTS.iter().find(|(list, _)| node.is_list() && node.key() == Some(list)).map(|(_, key)| key);
    let name = |child: &Node| match naming_key {
        Some(key) => Some(child.get(key)?.data().to_string()),
        None => child.key().map(String::from),
    };
    let children: Vec<_> = node.children().iter().map(|child| Some((name(child)?, child))).collect::<Option<_>>()?;
    let is_divisible = (node.is_object() || naming_key.is_some()) && children.iter().map(|(name, _)| name).all_unique();
    is_divisible.then_some(children)
}

pub fn is_same(a: &Node, b: &Node) -> bool {
    a.data() == b.data() && a.comments() == b.comments()
}
