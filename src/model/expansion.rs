//! The entries of a scene's file that stand for many items. The picture needs only the items; editing needs the entry.

use super::{At, DepthBand, ItemPath, Scene};
use crate::problem::Place;

/// A grid or an included scene. The paths of its items start with its own.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub path: ItemPath,
    pub place: Place,
    pub kind: ExpansionKind,
    pub id: Option<String>,
    pub band: DepthBand,
    /// The place of a grid's first cell, or of a scene's tile `[0, 0, 0]`.
    pub at: At,
}

#[derive(Clone, Debug)]
pub enum ExpansionKind {
    /// With so many columns and rows.
    Grid {
        size: [usize; 2],
    },
    Scene {
        name: String,
    },
}

impl ExpansionKind {
    /// The key that makes an entry one of this kind.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Grid { .. } => "grid",
            Self::Scene { .. } => "scene",
        }
    }
}

impl Expansion {
    /// Its id, or else what it is.
    pub fn name(&self) -> String {
        self.id.clone().unwrap_or_else(|| match &self.kind {
            ExpansionKind::Grid { size: [cols, rows] } => format!("{cols} × {rows} grid"),
            ExpansionKind::Scene { name } => name.clone(),
        })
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
