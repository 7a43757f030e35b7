use std::sync::Arc;

use crate::pixels::{Point, Raster};

/// Something to place. Its art has the anchor at (0, 0).
#[derive(Debug)]
pub struct Object {
    pub name: String,
    pub body: Body,
    pub look: Look,
}

impl Object {
    /// Its file's `kind`.
    pub fn kind(&self) -> &'static str {
        match (&self.look, self.body) {
            (Look::Rig(_), _) => "rig",
            (_, Body::Block { .. }) => "block",
            (_, Body::Sprite { .. }) => "sprite",
        }
    }

    /// The pixels in all its layers and frames. A rig's are in its parts.
    pub fn pixels(&self) -> usize {
        let Look::Layers(layers) = &self.look else { return 0 };
        layers.iter().flat_map(|layer| &layer.frames).map(|frame| frame.art.rect().area()).sum()
    }

    /// The facing that an item or a key has `told` it, or else its own.
    pub fn facing(&self, told: Option<Facing>) -> Facing {
        told.unwrap_or(match &self.look {
            Look::Rig(rig) => rig.facing,
            Look::Layers(_) => Facing::Auto,
        })
    }
}

/// The room that an object takes, for depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Stands on its level, on `[wide, deep]` tiles, and reaches `height` pixels above its anchor.
    Sprite { footprint: [i32; 2], height: i32 },
    /// Hangs from its level: `[wide, deep, high]` in tiles and levels.
    Block { size: [i32; 3] },
}

#[derive(Debug)]
pub enum Look {
    /// Painted in order.
    Layers(Vec<Layer>),
    Rig(Rig),
}

/// One picture, or a loop of them.
#[derive(Clone, Debug)]
pub struct Layer {
    /// At least one.
    pub frames: Vec<Frame>,
    /// Milliseconds for all the frames, above 0.
    pub cycle: u32,
    pub class: Option<String>,
    pub ambient: Option<Ambient>,
}

impl Layer {
    pub fn still(art: Raster) -> Self {
        Self { frames: vec![Frame { art: Arc::new(art), share: 1 }], cycle: 1, class: None, ambient: None }
    }
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub art: Arc<Raster>,
    /// Above 0. The frames divide the cycle in proportion to their shares, so three can fill a second exactly.
    pub share: u32,
}

/// A small loop of moves with a clock of its own.
#[derive(Clone, Debug)]
pub struct Ambient {
    pub duration: u32,
    /// How far into the loop it is at time 0; below `duration`.
    pub offset: u32,
    /// Times and moves. The times start at 0, rise, and stay below `duration`.
    pub keys: Vec<(u32, Point)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    Left,
    Right,
    Forward,
    /// The way that its track goes, and forward without one.
    Auto,
}

impl Facing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Forward => "forward",
            Self::Auto => "auto",
        }
    }
}

/// A figure, as its parts from back to front for each way that it can face.
#[derive(Debug)]
pub struct Rig {
    /// The facing of items that give none.
    pub facing: Facing,
    pub left: Vec<Part>,
    pub right: Vec<Part>,
    pub forward: Vec<Part>,
}

impl Rig {
    /// The parts of every facing.
    pub fn all_parts(&self) -> impl Iterator<Item = &Part> {
        self.left.iter().chain(&self.right).chain(&self.forward)
    }

    pub fn parts(&self, facing: Facing) -> &[Part] {
        match facing {
            Facing::Left => &self.left,
            Facing::Right => &self.right,
            Facing::Forward | Facing::Auto => &self.forward,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Part {
    /// Never a rig.
    pub object: Arc<Object>,
    pub at: Point,
    /// Mirrored about its anchor's pixel.
    pub flip: bool,
    pub ambient: Option<Ambient>,
}
