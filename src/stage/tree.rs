use std::sync::Arc;

use crate::model::{ItemPath, Layer, Look, Object, Variant};
use crate::motion::{Trajectory, Windows};
use crate::pixels::Point;

#[derive(Clone, Debug)]
pub enum Tree<Leaf> {
    Leaf(Leaf),
    Wrap(Wrapper, Vec<Self>),
}

#[derive(Clone, Debug)]
pub enum Wrapper {
    /// An element with the author's attributes, which a page may hide or move.
    Hook(Vec<(String, String)>),
    /// Round the hook of a group that a preview may leave out.
    Variant(Variant),
    Moved(Arc<Trajectory>),
    Shown(Windows),
    /// Shown too, but written only because an item changes place.
    Copy(Windows),
}

/// One layer of a placed object.
#[derive(Clone, Debug)]
pub struct Art {
    pub object: Arc<Object>,
    pub layer: usize,
    pub flip: bool,
    pub at: Point,
    /// The item that it belongs to. The backdrop has none.
    pub item: Option<ItemPath>,
}

impl<Leaf> Tree<Leaf> {
    pub fn leaf(&self) -> Option<&Leaf> {
        if let Self::Leaf(leaf) = self { Some(leaf) } else { None }
    }
}

impl Art {
    pub fn layer(&self) -> &Layer {
        match &self.object.look {
            Look::Layers(layers) => &layers[self.layer],
            Look::Rig(_) => unreachable!("a rig is staged as its parts"),
        }
    }
}

impl Wrapper {
    /// When its children show, unless that is always.
    pub fn windows(&self) -> Option<&Windows> {
        match self {
            Self::Shown(windows) | Self::Copy(windows) => Some(windows),
            _ => None,
        }
    }

    /// The children inside this wrapper, or bare if it would do nothing.
    pub fn round<Leaf>(self, children: Vec<Tree<Leaf>>) -> Vec<Tree<Leaf>> {
        let idle = match &self {
            Self::Hook(attributes) => attributes.is_empty(),
            Self::Shown(windows) | Self::Copy(windows) => windows.is_always() || children.is_empty(),
            Self::Moved(_) | Self::Variant(_) => children.is_empty(),
        };
        if idle { children } else { vec![Tree::Wrap(self, children)] }
    }
}

/// Leaves out the variants that do not show when `name` is chosen.
pub fn keep_variant<Leaf>(trees: &mut Vec<Tree<Leaf>>, name: Option<&str>) {
    trees.retain(|tree| !matches!(tree, Tree::Wrap(Wrapper::Variant(variant), _) if !variant.shows(name)));
    for tree in trees {
        if let Tree::Wrap(_, children) = tree {
            keep_variant(children, name);
        }
    }
}
