//! The entries of a scene's file that stand for many items. The picture needs only the items; editing needs the entry.

use super::{At, DepthBand, ItemPath, Scene};
use crate::problem::Place;

/// A grid or an included scene. The paths of its items start with its own.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub path: ItemPath,
    pub place: Place,
    /// Such as `grid`.
    pub kind: &'static str,
    /// What to call it if it has no id.
    pub label: String,
    pub id: Option<String>,
    pub band: DepthBand,
    /// The place of a grid's first cell, or of a scene's tile `[0, 0, 0]`.
    pub at: At,
}

impl Expansion {
    pub fn name(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.label)
    }
}

impl Scene {
    /// The expansion that has this path, or whose item has.
    pub fn expansion_of(&self, path: &ItemPath) -> Option<&Expansion> {
        let before = &self.expansions[..self.expansions.partition_point(|expansion| expansion.path <= *path)];
        before.last().filter(|expansion| path.0.starts_with(&expansion.path.0))
    }

    /// Those in the group at `holder`, however deep.
    pub fn expansions_in(&self, holder: &ItemPath) -> impl Iterator<Item = &Expansion> {
        let after = &self.expansions[self.expansions.partition_point(|expansion| expansion.path <= *holder)..];
        after.iter().take_while(|expansion| expansion.path.0.starts_with(&holder.0))
    }
}
