use std::sync::Arc;

use super::page::{Actions, Case, Phase, Target};
use crate::model::{ItemPath, Layer, Look, Object, Variant};
use crate::motion::{self, Clock, Span, Tick, Time, Trajectory, Windows};
use crate::pixels::{Point, Raster, Rect};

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
    Case(Case),
    Phase(Phase),
    Actions(Arc<Actions>),
    Target(Box<Target>),
}

/// One layer of a placed object.
#[derive(Clone, Debug)]
pub struct Art {
    pub object: Arc<Object>,
    pub layer: usize,
    pub flip: bool,
    pub at: Point,
    pub tick: Tick,
    pub clock: Clock,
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

    /// Every leaf, shown or not, from back to front.
    pub fn leaves(trees: &[Self]) -> impl Iterator<Item = &Leaf> {
        let mut waiting: Vec<_> = trees.iter().rev().collect();
        let all =
            std::iter::from_fn(move || waiting.pop().inspect(|tree| waiting.extend(tree.children().iter().rev())));
        all.filter_map(Self::leaf)
    }

    /// Visits, from back to front, the leaves that show at `time`. Each comes with the sum of the moves round it, and
    /// with the time since its phase began.
    pub fn showing<'a>(
        trees: &'a [Self],
        time: Time,
        shift: Point,
        move_of: fn(&Trajectory, Time) -> Point,
        visit: &mut impl FnMut(&'a Leaf, Point, Time),
    ) {
        for tree in trees {
            match tree {
                Self::Leaf(leaf) => visit(leaf, shift, time),
                Self::Wrap(Wrapper::Case(case), _) if !case.shows() => {}
                Self::Wrap(Wrapper::Phase(phase), _) if !phase.contains(time) => {}
                Self::Wrap(Wrapper::Phase(phase), children) => {
                    Self::showing(children, time - phase.start, shift, move_of, visit)
                }
                Self::Wrap(wrapper, _) if wrapper.windows().is_some_and(|windows| !windows.contains(time)) => {}
                Self::Wrap(wrapper, children) => {
                    let moved = wrapper.trajectory().map_or(Point::ZERO, |trajectory| move_of(trajectory, time));
                    Self::showing(children, time, shift + moved, move_of, visit);
                }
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

    /// How it moves its children while the page asks for nothing.
    pub fn trajectory(&self) -> Option<&Trajectory> {
        match self {
            Self::Moved(trajectory) => Some(trajectory),
            Self::Actions(actions) => actions.ambient.as_ref(),
            _ => None,
        }
    }

    /// The rectangle round all the places that the page's actions take `rect` to.
    pub fn action_span(&self, rect: Rect) -> Rect {
        let Self::Actions(actions) = self else { return Rect::EMPTY };
        Rect::around(actions.by_name.iter().map(|(_, action)| action.span_of(rect)))
    }

    /// The length of its loop, if it is animated.
    pub fn period(&self) -> Option<Time> {
        self.trajectory().map(|trajectory| trajectory.period).or(self.windows().map(Windows::period))
    }

    /// The times in its first period at which it moves, shows or hides its children.
    pub fn changes(&self) -> impl Iterator<Item = Time> {
        let steps = self.trajectory().into_iter().flat_map(Trajectory::changes);
        steps.chain(self.windows().into_iter().flat_map(Windows::changes))
    }

    /// For children that are moved by so much.
    pub fn moved(mut self, by: Point) -> Self {
        if let Self::Target(target) = &mut self {
            target.bounds = target.bounds.moved(by);
        }
        self
    }

    /// Whether it has a use even with nothing in it: the page may look for a hook, or wait for a phase to end.
    pub fn stands_alone(&self) -> bool {
        matches!(self, Self::Hook(_) | Self::Phase(Phase { ends: Some(_), .. }))
    }

    /// The children inside this wrapper, or bare if it would do nothing.
    pub fn round<Leaf>(self, mut children: Vec<Tree<Leaf>>) -> Vec<Tree<Leaf>> {
        let idle = match &self {
            Self::Hook(attributes) => attributes.is_empty(),
            Self::Shown(windows) | Self::Copy(windows) => windows.is_always() || children.is_empty(),
            Self::Phase(Phase { start: 0, ends: None }) => true,
            _ => children.is_empty() && !self.stands_alone(),
        };
        if idle {
            return children;
        }
        // Most wrappers have one child, and a list that has grown has room for four.
        children.shrink_to_fit();
        vec![Tree::Wrap(self, children)]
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

/// Leaves only the last phase of each state, standing at its start.
pub fn settle<Leaf>(trees: &mut Vec<Tree<Leaf>>) {
    trees.retain(|tree| !matches!(tree, Tree::Wrap(Wrapper::Phase(Phase { ends: Some(_), .. }), _)));
    for tree in trees {
        let Tree::Wrap(wrapper, children) = tree else { continue };
        if let Wrapper::Phase(phase) = wrapper {
            phase.start = 0;
        }
        settle(children);
    }
}
