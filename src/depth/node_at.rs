use std::cmp::Ordering;

use super::{DepthBox, Node};
use crate::model::DepthOrder;
use crate::pixels::{Point, Rect};

/// A node as it is at some moment.
#[derive(Clone, Copy)]
pub struct NodeAt<'a> {
    pub node: &'a Node<'a>,
    /// From where it rests.
    pub shift: Point,
    /// The box of the pose that shows, before the shift.
    pub depth_box: Option<&'a DepthBox>,
}

impl<'a> NodeAt<'a> {
    pub fn rest(node: &'a Node<'a>) -> Self {
        Self { node, shift: Point::ZERO, depth_box: node.depth_box.as_ref() }
    }

    /// The rectangle round its reach.
    pub fn bounds(self) -> Rect {
        self.node.bounds().moved(self.shift)
    }

    /// Whether their reaches share a pixel.
    pub fn meets(self, other: Self) -> bool {
        self.node.reach.meets(&other.node.reach, other.node.at + other.shift - self.node.at - self.shift)
    }

    /// `Less` if this one is behind, `Greater` if the other is, and `Equal` if their boxes give no order.
    /// It means something only where the rectangles round their reaches overlap.
    pub fn depth_against(self, other: Self) -> Ordering {
        let (Some(a), Some(b)) = (self.depth_box, other.depth_box) else { return Ordering::Equal };
        let (a, b) = (a.moved(self.shift), b.moved(other.shift));
        match a.order() {
            DepthOrder::Boxes => self.box_depth_against(other, a, b),
            DepthOrder::Feet => a.top_down_rank().cmp(&b.top_down_rank()),
            DepthOrder::File => Ordering::Equal,
        }
    }

    fn box_depth_against(self, other: Self, a: DepthBox, b: DepthBox) -> Ordering {
        match (a.ends_before(b), b.ends_before(a)) {
            (true, false) => Ordering::Less,
            (false, true) => Ordering::Greater,
            (false, false) => a.key().cmp(&b.key()),
            // The boxes' outlines cannot meet, but art may overhang its box, and ground must not bite into a tree.
            (true, true) => match b.lies_below(a).cmp(&a.lies_below(b)) {
                order if order.is_ne() && self.meets(other) => order,
                _ => Ordering::Equal,
            },
        }
    }
}
