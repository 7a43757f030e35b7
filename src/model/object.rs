use std::sync::Arc;

use itertools::Itertools;

use super::Action;
use crate::pixels::{Point, Raster, Rect};

/// Something to place. Its art has the anchor at (0, 0).
#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    pub body: Body,
    /// With states, that of the start state.
    pub look: Look,
    /// In the file's order. Most objects have none, and a rig never has any.
    pub states: Vec<State>,
    /// The index of the state that an item begins in; 0 without states.
    pub start: usize,
    /// The rectangle that it was drawn in, with its clear margins. A repeat lays these side by side.
    pub canvas: Rect,
    pub passability: Passability,
}

/// What an object or an entry says about routes. Where it says nothing, its kind decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passability {
    pub walkable: Option<bool>,
    pub solid: Option<bool>,
}

impl Passability {
    /// With the values of `other` where this has none.
    pub fn or(self, other: Self) -> Self {
        Self { walkable: self.walkable.or(other.walkable), solid: self.solid.or(other.solid) }
    }
}

impl Object {
    /// An object without states.
    pub fn new(name: impl Into<String>, body: Body, look: Look) -> Self {
        let canvas = match &look {
            Look::Layers(layers) => Layer::rect_round(layers),
            Look::Rig(rig) => Rect::around(rig.all_parts().map(|part| part.place(part.object.canvas))),
        };
        Self {
            name: name.into(),
            body,
            look,
            states: Vec::new(),
            start: 0,
            canvas,
            passability: Passability::default(),
        }
    }

    /// How high it is, if it is a block.
    pub fn levels(&self) -> Option<i32> {
        if let Body::Block { size: [.., high] } = self.body { Some(high) } else { None }
    }

    /// With all its states mirrored about its anchor's pixel. It must not be a rig.
    pub fn mirrored(&self) -> Self {
        let Look::Layers(layers) = &self.look else { unreachable!("a rig turns by its facings") };
        let state = |state: &State| State {
            object: Arc::new(state.object.mirrored()),
            moves: state.moves.iter().map(|&(t, by)| (t, Point::new(-by.x, by.y))).collect(),
            ..state.clone()
        };
        Self {
            name: self.name.clone(),
            look: Look::Layers(layers.iter().cloned().map(Layer::mirrored).collect()),
            states: self.states.iter().map(state).collect(),
            canvas: self.canvas.mirrored(),
            ..*self
        }
    }

    /// The index of the state with this name.
    pub fn state(&self, name: &str) -> Option<usize> {
        self.states.iter().position(|state| state.name == name)
    }

    /// The sprites of a rig.
    pub fn parts(&self) -> impl Iterator<Item = &Arc<Self>> {
        let rig = if let Look::Rig(rig) = &self.look { Some(rig) } else { None };
        rig.into_iter().flat_map(Rig::all_parts).map(|part| &part.object)
    }

    /// Its file's `kind`.
    pub fn kind(&self) -> &'static str {
        match (&self.look, self.body) {
            (Look::Rig(_), _) => "rig",
            (_, Body::Block { .. }) => "block",
            (_, Body::Sprite { .. }) => "sprite",
        }
    }

    /// The pixels in all its layers, frames and states. A rig's are in its parts.
    pub fn pixels(&self) -> usize {
        let looks = [&self.look].into_iter().chain(self.states.iter().map(|state| &state.object.look));
        let layers = looks.filter_map(|look| if let Look::Layers(layers) = look { Some(layers) } else { None });
        let art = layers.flatten().flat_map(|layer| &layer.frames).map(|frame| &frame.art);
        art.unique_by(|art| Arc::as_ptr(art)).map(|art| art.rect().area()).sum()
    }

    /// The facing that an item or a key has `given`, or else the rig's own.
    pub fn facing(&self, given: Option<Facing>) -> Facing {
        given.unwrap_or(match &self.look {
            Look::Rig(rig) => rig.facing,
            Look::Layers(_) => Facing::Auto,
        })
    }
}

/// One of the things that an object can show.
#[derive(Clone, Debug)]
pub struct State {
    /// Letters, digits, `-` and `_`.
    pub name: String,
    /// Its frames as layers without states, under the name and body of its owner. Each frame loop lasts `length`.
    /// States share their art where it is the same.
    pub object: Arc<Object>,
    /// Milliseconds, above 0.
    pub length: u32,
    /// Whether it plays once, and then holds its last frame and key or goes on to `then`.
    pub once: bool,
    /// The index of the next state. Only a state that plays once has one, and a chain may lead back to itself.
    pub then: Option<usize>,
    /// Empty, or times and moves. The times start at 0, rise, and stay below `length`.
    pub moves: Vec<(u32, Point)>,
}

/// The room that an object takes, for depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Stands on its level, on `[wide, deep]` tiles, and reaches `height` pixels above its anchor.
    Sprite { footprint: [i32; 2], height: i32 },
    /// Hangs from its level: `[wide, deep, high]` in tiles and levels.
    Block { size: [i32; 3] },
}

#[derive(Clone, Debug)]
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
    /// Only a still layer has any.
    pub actions: Vec<Action>,
}

impl Layer {
    pub fn still(art: Raster) -> Self {
        Self::new(vec![Frame { art: Arc::new(art), share: 1 }], 1)
    }

    pub fn new(frames: Vec<Frame>, cycle: u32) -> Self {
        Self { frames, cycle, class: None, ambient: None, actions: Vec::new() }
    }

    /// A loop of pictures with their milliseconds, in which equal neighbours are one longer frame.
    pub fn timed(pictures: impl IntoIterator<Item = (Arc<Raster>, u32)>) -> Self {
        let mut frames = pictures.into_iter().map(|(art, share)| Frame { art, share }).collect_vec();
        frames.dedup_by(|next, kept| {
            let same = next.art == kept.art;
            if same {
                kept.share += next.share;
            }
            same
        });
        let cycle = frames.iter().map(|frame| frame.share).sum();
        Self::new(frames, cycle)
    }

    /// The rectangle round all the frames of these layers.
    pub fn rect_round(layers: &[Self]) -> Rect {
        Rect::around(layers.iter().flat_map(|layer| &layer.frames).map(|frame| frame.art.rect()))
    }

    /// Its moves are mirrored with its art.
    pub fn mirrored(self) -> Self {
        let mut layer = self.map_art(|art| art.mirrored());
        let ambient = layer.ambient.iter_mut().flat_map(|ambient| &mut ambient.keys);
        ambient.chain(layer.actions.iter_mut().flat_map(|action| &mut action.keys)).for_each(|(_, by)| by.x = -by.x);
        layer
    }

    /// The same layer with each frame's art changed.
    pub fn map_art(self, change: impl Fn(Raster) -> Raster) -> Self {
        let changed = |frame: Frame| Frame { art: Arc::new(change(Arc::unwrap_or_clone(frame.art))), ..frame };
        Self { frames: self.frames.into_iter().map(changed).collect(), ..self }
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
    pub const NAMES: [&str; 4] = ["left", "right", "forward", "auto"];

    pub fn named(name: &str) -> Option<Self> {
        [Self::Left, Self::Right, Self::Forward, Self::Auto].into_iter().find(|facing| facing.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A figure, as its parts from back to front for each way that it can face.
#[derive(Clone, Debug)]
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

impl Part {
    /// Where a rectangle of its object lies in the rig.
    pub fn place(&self, rect: Rect) -> Rect {
        (if self.flip { rect.mirrored() } else { rect }).moved(self.at)
    }
}
