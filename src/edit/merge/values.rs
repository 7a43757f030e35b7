//! Merging values key by key, and their comments.

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;

use super::keyframes::{self, KnownBy};
use super::{order, version};
use crate::edit::text::{Node, Style};

pub struct Merger {
    /// Our file's.
    pub style: Style,
    pub favours_theirs: bool,
    pub conflicts: Vec<Conflict>,
}

/// Where the sides disagree.
#[derive(Default)]
pub struct Conflict {
    /// The item, group, track or layer; none for the scene itself.
    owner: Option<String>,
    /// The owner's key, unless the conflict is about the whole of it.
    key: Option<String>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.key, &self.owner) {
            (Some(key), Some(owner)) => write!(out, "`{key}` of {owner}"),
            (Some(key), None) => write!(out, "`{key}`"),
            (None, owner) => out.write_str(owner.as_deref().unwrap_or("the file as a whole")),
        }
    }
}

impl Merger {
    /// Notes a conflict, and gives the favoured side.
    pub fn conflict<T>(&mut self, ours: T, theirs: T) -> T {
        self.conflicts.push(Conflict::default());
        self.favoured(ours, theirs)
    }

    pub fn favoured<T>(&self, ours: T, theirs: T) -> T {
        if self.favours_theirs { theirs } else { ours }
    }

    /// Runs `merge`, and puts the conflicts that it finds down to `owner`.
    pub fn about<T>(&mut self, owner: impl Fn() -> String, merge: impl FnOnce(&mut Self) -> T) -> T {
        self.labelling(|conflict| conflict.owner = Some(owner()), merge)
    }

    /// The same for a part of the owner.
    pub fn at_key<T>(&mut self, key: impl Fn() -> String, merge: impl FnOnce(&mut Self) -> T) -> T {
        self.labelling(|conflict| conflict.key = Some(key()), merge)
    }

    fn labelling<T>(&mut self, label: impl Fn(&mut Conflict), merge: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.conflicts.len();
        let merged = merge(self);
        self.conflicts[known..].iter_mut().filter(|conflict| conflict.owner.is_none()).for_each(label);
        merged
    }

    /// Whether to take their version of something that cannot be divided.
    pub fn takes_theirs<T: PartialEq>(&mut self, base: Option<T>, ours: T, theirs: T) -> bool {
        if ours == theirs || base.as_ref() == Some(&theirs) {
            return false;
        }
        base == Some(ours) || self.conflict(false, true)
    }

    /// A node that any of the versions may lack.
    fn optional(&mut self, [base, ours, theirs]: [Option<&Node>; 3]) -> Option<Node> {
        match (base, ours, theirs) {
            (_, Some(ours), Some(theirs)) => Some(self.node(base, ours, theirs)),
            (None, ..) => ours.or(theirs).cloned(),
            (Some(base), ..) if ours.or(theirs).is_none_or(|kept| is_same(base, kept)) => None,
            _ => self.conflict(ours, theirs).cloned(),
        }
    }

    pub fn node(&mut self, base: Option<&Node>, ours: &Node, theirs: &Node) -> Node {
        // Most of a scene is untouched, and a copy is quicker and smaller than a node put together child by child.
        let original = base.map(Node::to_string);
        for (unchanged, other) in [(theirs, ours), (ours, theirs)] {
            if original.as_ref().is_some_and(|original| *original == unchanged.to_string()) {
                return other.clone();
            }
        }
        let mut merged = self.by_children(base, ours, theirs).unwrap_or_else(|| {
            let inside = |node: &Node| {
                let [_, _, head, tail, ..] = node.comments_by_gap();
                (
                    node.data(),
                    head.into_iter().chain(node.children().iter().flat_map(Node::comments)).chain(tail).join("\n"),
                )
            };
            if self.takes_theirs(base.map(inside), inside(ours), inside(theirs)) { theirs } else { ours }.clone()
        });
        let (in_base, in_ours, in_theirs) =
            (base.map(Node::comments_by_gap), ours.comments_by_gap(), theirs.comments_by_gap());
        for (place, (our_own, their_own)) in in_ours.iter().zip(&in_theirs).enumerate().filter(|(_, (a, b))| a != b) {
            let original = in_base.as_ref().map_or(&[][..], |gaps| &gaps[place]);
            let side = if self.takes_theirs(Some(original), our_own, their_own) { theirs } else { ours };
            merged.copy_gap(place, side, &self.style);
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
        let naming = Naming::of(base, ours, theirs)?;
        let named = |node| naming.children(node);
        let versions = [base.map_or(Some(Vec::new()), named)?, named(ours)?, named(theirs)?];
        // Without a base, the children that both sides have still anchor the others.
        let orders =
            [usize::from(base.is_none()), 1, 2].map(|side| versions[side].iter().map(|(name, _)| name).collect());
        let names = order::merge(&orders);
        let by_name = versions.each_ref().map(|children| children.iter().cloned().collect::<HashMap<_, _>>());
        let child = |name: &String| {
            let merge = |merger: &mut Self| merger.optional(by_name.each_ref().map(|all| all.get(name).copied()));
            self.labelling(|conflict| naming.label(conflict, name), merge)
        };
        let mut children = names.into_iter().filter_map(child).collect_vec();
        if let Naming::Keyframes(KnownBy::Time) = naming {
            children.sort_by_key(|child| child.get("t").and_then(|t| t.data().as_i64()));
        }

        let mut merged = ours.clone();
        merged.take_all();
        children.into_iter().for_each(|child| _ = merged.push(child));
        Some(merged)
    }
}

/// What tells the children of a node apart.
#[derive(Clone, Copy)]
enum Naming {
    Members,
    /// The value at `key`. `noun` is what messages call such a child.
    Elements {
        key: &'static str,
        noun: &'static str,
    },
    Keyframes(KnownBy),
}

impl Naming {
    /// `None` for a value that is merged whole.
    fn of(base: Option<&Node>, ours: &Node, theirs: &Node) -> Option<Self> {
        if !ours.is_list() {
            return [base.unwrap_or(ours), ours, theirs].iter().all(|node| node.is_object()).then_some(Self::Members);
        }
        match ours.key()? {
            "layers" => Some(Self::Elements { key: "id", noun: "the layer" }),
            "tracks" => Some(Self::Elements { key: "item", noun: "the track of" }),
            // Entries are merged apart, and these lists are empty by now.
            "items" => Some(Self::Members),
            "keys" => {
                base.map_or(Some(KnownBy::Time), |base| keyframes::known_by(base, [ours, theirs])).map(Self::Keyframes)
            }
            _ => None,
        }
    }

    /// `None` unless each child has a name of its own.
    fn children(self, node: &Node) -> Option<Vec<(String, &Node)>> {
        let name = |index: usize, child: &Node| match self {
            Self::Members => child.key().map(String::from),
            Self::Elements { key, .. } => version::name(child, key),
            Self::Keyframes(KnownBy::Time) => Some(child.get("t")?.data().to_string()),
            Self::Keyframes(KnownBy::Position) => Some(index.to_string()),
        };
        let children = node.children().iter().enumerate().map(|(index, child)| Some((name(index, child)?, child)));
        children.collect::<Option<Vec<_>>>().filter(|children| children.iter().map(|(name, _)| name).all_unique())
    }

    fn label(self, conflict: &mut Conflict, name: &str) {
        match self {
            Self::Members => conflict.key = Some(name.into()),
            Self::Elements { noun, .. } => conflict.owner = Some(format!("{noun} `{name}`")),
            Self::Keyframes(_) => {}
        }
    }
}

pub fn is_same(a: &Node, b: &Node) -> bool {
    a.data() == b.data() && a.comments() == b.comments()
}
