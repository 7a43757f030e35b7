//! A scene as its file lists it, where a grid or an included scene is one entry.

use std::collections::BTreeMap;

use super::{List, Node};
use crate::model::{Expansion, ItemPath, Scene};

pub enum Written<'a> {
    /// An item or a group.
    Node(&'a Node<'a>),
    Expansion(&'a Expansion),
}

impl<'a> List<'a> {
    /// The entries that the file has in this list, that of `holder`, from back to front. An expansion comes where the
    /// first of its items does, and an empty one last.
    pub fn written(&'a self, scene: &'a Scene, holder: &ItemPath) -> Vec<Written<'a>> {
        let depth = holder.0.len();
        let own = scene.expansions_in(holder).filter(|expansion| expansion.path.0.len() == depth + 1);
        let mut waiting: BTreeMap<_, _> = own.map(|expansion| (expansion.path.0[depth], expansion)).collect();
        let entry = |node: &'a Node<'a>| match node.origin().is_written() {
            true => Some(Written::Node(node)),
            false => waiting.remove(&node.path.0[depth]).map(Written::Expansion),
        };
        let mut entries: Vec<_> = self.entries().filter_map(entry).collect();
        entries.extend(waiting.into_values().map(Written::Expansion));
        entries
    }
}
