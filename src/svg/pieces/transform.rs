//! Moves, flips, quarter turns and whole scales: the transforms that keep pixels on the grid.

use std::fmt;

use crate::pixels::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Where a step to the right leads.
    right: Point,
    /// Where a step down leads.
    down: Point,
    pub offset: Point,
}

impl Transform {
    pub const IDENTITY: Self = Self::scale(1);

    pub const MIRROR: Self = Self::linear(-1, 0, 0, 1);

    /// Upside down.
    pub const FLIP: Self = Self::linear(1, 0, 0, -1);

    /// Swaps rows and columns.
    pub const TRANSPOSE: Self = Self::linear(0, 1, 1, 0);

    /// The eight ways to lay a square on itself, those that are commonest in art first.
    pub const SYMMETRIES: [Self; 8] = [
        Self::IDENTITY,
        Self::MIRROR,
        Self::FLIP,
        Self::linear(-1, 0, 0, -1),
        Self::TRANSPOSE,
        Self::linear(0, 1, -1, 0),
        Self::linear(0, -1, 1, 0),
        Self::linear(0, -1, -1, 0),
    ];

    const fn linear(a: i32, b: i32, c: i32, d: i32) -> Self {
        Self { right: Point::new(a, b), down: Point::new(c, d), offset: Point::ZERO }
    }

    pub const fn scale(factor: i32) -> Self {
        Self::linear(factor, 0, 0, factor)
    }

    pub fn moved(self, by: Point) -> Self {
        Self { offset: self.offset + by, ..self }
    }

    pub fn is_move(self) -> bool {
        self == Self::IDENTITY.moved(self.offset)
    }

    /// This transform followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self { right: next.step(self.right), down: next.step(self.down), offset: next.corner(self.offset) }
    }

    /// The inverse of a transform that does not scale.
    pub fn inverse(self) -> Self {
        let back = Self::linear(self.right.x, self.down.x, self.right.y, self.down.y);
        back.moved(-back.step(self.offset))
    }

    fn step(self, Point { x, y }: Point) -> Point {
        Point::new(self.right.x * x + self.down.x * y, self.right.y * x + self.down.y * y)
    }

    /// Where a point of the grid between the pixels goes.
    pub fn corner(self, corner: Point) -> Point {
        self.step(corner) + self.offset
    }

    /// Where a pixel goes under a transform that does not scale.
    pub fn pixel(self, pixel: Point) -> Point {
        let diagonal = self.right + self.down;
        self.corner(pixel) + Point::new(diagonal.x.min(0), diagonal.y.min(0))
    }

    pub fn rect(self, rect: Rect) -> Rect {
        let (a, b) = (self.corner(rect.corner()), self.corner(Point::new(rect.right, rect.bottom)));
        Rect { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::MIRROR {
            return f.write_str("scale(-1 1)");
        }
        let Self { right, down, offset } = self;
        write!(f, "matrix({} {} {} {} {} {})", right.x, right.y, down.x, down.y, offset.x, offset.y)
    }
}
