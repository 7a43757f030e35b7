use std::sync::Arc;

use itertools::Either;

use crate::model::{ItemPath, Layer, Look, Object, Variant};
use crate::motion::{self, Span, Tick, Time, Trajectory, Windows};
use crate::pixels::{Point, Raster};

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
    pub tick: Tick,
    /// The item that it belongs to. The backdrop has none.
    pub item: Option<ItemPath>,
}

impl<Leaf> Tree<Leaf> {
    pub fn leaf(&self) -> Option<&Leaf> {
        if let Self::Leaf(leaf) = self { Some(leaf) } else { None }
    }

    pub fn children(&self) -> &[Self] {
        if let Self::Wrap(_, children) = self { children } else { &[] }
    }

    /// Visits, from back to front, the leaves that show at `time`, each with the sum of the moves round it.
    pub fn showing<'a>(
        trees: &'a [Self],
        time: Time,
        shift: Point,
        move_of: &impl Fn(&Trajectory) -> Point,
        visit: &mut impl FnMut(&'a Leaf, Point),
    ) {
        for tree in trees {
            match tree {
                Self::Leaf(leaf) => visit(leaf, shift),
                Self::Wrap(Wrapper::Moved(moved), children) => {
                    Self::showing(children, time, shift + move_of(moved), move_of, visit);
                }
                Self::Wrap(wrapper, _) if wrapper.windows().is_some_and(|windows| !windows.contains(time)) => {}
                Self::Wrap(_, children) => Self::showing(children, time, shift, move_of, visit),
            }
        }
    }
}

impl Art {
    /// The length of its loop of frames.
    pub fn period(&self) -> Time {
        self.tick.period(motion::from_ms(self.layer().cycle))
    }

    /// Before any flip, each with its time in the loop.
    pub fn frames(&self) -> impl Iterator<Item = (&Raster, Span)> {
        motion::frames(self.layer(), self.tick)
    }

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

    /// The length of its loop, if it is animated.
    pub fn period(&self) -> Option<Time> {
        if let Self::Moved(trajectory) = self { Some(trajectory.period) } else { self.windows().map(Windows::period) }
    }

    /// The times in its first period at which it moves, shows or hides its children.
    pub fn changes(&self) -> impl Iterator<Item = Time> {
        match self {
            Self::Moved(trajectory) => Either::Left(trajectory.changes()),
            _ => Either::Right(self.windows().into_iter().flat_map(Windows::changes)),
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
