//! An item that is tiled across the viewBox, or scrolls through it for ever.

use crate::pixels::Point;

#[derive(Clone, Debug)]
pub struct Repeat {
    /// From the item's place, each spot on which it is drawn. They cover the viewBox wherever the drifts have got to.
    pub offsets: Vec<Point>,
    /// At most one along each axis.
    pub drifts: Vec<Drift>,
}

/// A move at an even pace from one repetition to the next, which looks the same as not having moved.
#[derive(Clone, Copy, Debug)]
pub struct Drift {
    pub by: Point,
    /// Above 0.
    pub ms: u32,
}
