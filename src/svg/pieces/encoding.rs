//! The choices in how art is written. Every combination draws the same pixels; which is smallest depends on the art.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    pub reuse: Reuse,
    pub stacking: Stacking,
    pub tracing: Tracing,
}

impl Encoding {
    /// The best for most art, and the shortest before gzip.
    pub const USUAL: Self = Self { reuse: Reuse::Parts, stacking: Stacking::BusiestFirst, tracing: Tracing::Spliced };
}

/// What is written once and placed with `<use>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reuse {
    Nothing,
    WholePieces,
    /// Also the parts of pieces that save much. Gzip is left to find the smaller repeats.
    LargeParts,
    /// All parts but those that save little for how often they are drawn. That suits what a browser draws many times a second.
    LightParts,
    Parts,
}

/// The order in which colours are painted. Each may run on under those that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    BusiestFirst,
    WidestFirst,
    /// Like `BusiestFirst`, but colours with few pixels go last, in reading order, where they stay plain squares.
    RareLast,
    /// No colour runs under another, so equal art always gives equal text.
    SideBySide,
}

/// How the outlines of one colour become path data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracing {
    /// Neighbouring outlines are joined, which saves a move for each.
    Spliced,
    /// Spliced from the bottom up. That suits art whose anchor is at its foot.
    Upwards,
    /// Each outline alone, in reading order. That is longer, but repeated outlines read the same to gzip.
    ByRow,
    /// Each outline alone, from left to right in one band of rows after another.
    ByColumn,
    /// Spliced, and each path in the direction that gzip pays least for. It takes several times as long.
    Fitted(FillRule),
}

/// The rule that paths may rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillRule {
    EvenOdd,
    /// SVG's default. It takes a few more corners and saves an attribute, which pays in a tiny picture.
    Nonzero,
}
