//! From an object's numbered frames, and the states that choose among them, to the object.

use std::sync::Arc;

use itertools::{AllEqualValueError, Itertools};

use super::image::ImageFrames;
use super::recolor::Recolor;
use super::states::{Clip, FrameChoice, StateSettings};
use crate::art;
use crate::import::{DEFAULT_FRAME_MS, Tag};
use crate::model::{Body, Layer, Look, Object, State};
use crate::pixels::{Point, Rect};
use crate::problem::Problem;
use crate::source::context::LoadContext;

/// An object's art, as frames that are numbered from 0.
pub enum Frames {
    /// Frame k is frame k of every loop, with the still layers as they are.
    Layers(Vec<Layer>),
    Image(ImageFrames),
}

impl Frames {
    /// How many there are. Loops of different lengths give them no numbers.
    pub fn count(&self) -> Result<usize, Problem> {
        match self {
            Self::Image(image) => Ok(image.count()),
            Self::Layers(layers) => match loops(layers).map(|layer| layer.frames.len()).all_equal_value() {
                Ok(count) => Ok(count),
                Err(AllEqualValueError(None)) => Ok(1),
                Err(AllEqualValueError(Some([one, other]))) => {
                    let message = format!("the sprite has frame loops of {one} and of {other} frames");
                    Err(Problem::error(message).hint("a number picks a frame of every loop, so give them one length"))
                }
            },
        }
    }

    pub fn layer_count(&self) -> usize {
        if let Self::Layers(layers) = self { layers.len() } else { 1 }
    }

    /// How long a frame shows, unless a state says otherwise.
    pub fn ms(&self, frame: usize) -> u32 {
        match self {
            Self::Image(image) => image.ms(frame),
            Self::Layers(layers) => {
                loops(layers).next().map_or(DEFAULT_FRAME_MS, |layer| layer.cycle.div_ceil(layer.frames.len() as u32))
            }
        }
    }

    pub fn tags(&self) -> &[Tag] {
        if let Self::Image(image) = self { image.tags() } else { &[] }
    }

    /// The layers, with only the frames of these `numbers` in each loop.
    fn only(self, numbers: &[usize], cx: &mut LoadContext) -> Option<Vec<Layer>> {
        let pick = |layer: Layer| match layer.frames.len() {
            1 => layer,
            _ => Layer::new(numbers.iter().map(|&number| layer.frames[number].clone()).collect(), layer.cycle),
        };
        match self {
            Self::Image(image) => Some(vec![Layer::new(image.cut(numbers, cx)?, 1)]),
            Self::Layers(layers) => Some(layers.into_iter().map(pick).collect()),
        }
    }
}

fn loops(layers: &[Layer]) -> impl Iterator<Item = &Layer> {
    layers.iter().filter(|layer| layer.frames.len() > 1)
}

/// All the art that an object shows, before it is moved to its anchor.
pub struct Drawing {
    layers: Vec<Layer>,
    /// The numbers of the frames in each loop of `layers`, rising. Empty if the choice is everything.
    numbers: Vec<usize>,
    choice: FrameChoice,
}

impl Drawing {
    pub fn new(frames: Frames, settings: &StateSettings, recolor: &Recolor, cx: &mut LoadContext) -> Option<Self> {
        let choice = settings.select(&frames, cx)?;
        let shown = choice.clips().iter().flat_map(|clip| &clip.frames);
        let numbers = shown.map(|(number, _)| *number).sorted_unstable().dedup().collect_vec();
        let layers = match (&choice, frames) {
            (FrameChoice::Everything, Frames::Layers(layers)) => layers,
            (FrameChoice::Everything, Frames::Image(image)) => vec![image.whole_loop(cx)?],
            (_, frames) => frames.only(&numbers, cx)?,
        };
        Some(Self { layers: layers.into_iter().map(|layer| recolor.layer(layer)).collect(), numbers, choice })
    }

    /// The middle of the lowest row that any frame paints.
    pub fn feet(&self) -> Option<Point> {
        let art = || self.layers.iter().flat_map(|layer| &layer.frames).map(|frame| &frame.art);
        let all = Some(Rect::around(art().map(|art| art.bounds()))).filter(|all| !all.is_empty())?;
        let row = Rect { top: all.bottom - 1, ..all };
        let painted = Rect::around(art().map(|art| art.cropped(row).bounds()));
        Some(Point::new(painted.left + painted.width() / 2, row.top))
    }

    pub fn into_object(self, name: &str, body: Body, anchor: Point) -> Object {
        let canvas = Layer::rect_round(&self.layers).moved(-anchor);
        let layers =
            art::compact(self.layers.into_iter().map(|layer| layer.map_art(|art| art.moved(-anchor))).collect());
        let plain = |layers| Object { canvas, ..Object::new(name, body, Look::Layers(layers)) };
        let has_flips = self.choice.clips().iter().any(|clip| clip.flip);
        let flipped = if has_flips { layers.iter().cloned().map(Layer::mirrored).collect() } else { Vec::new() };
        let play = |clip: &Clip| played(clip, if clip.flip { &flipped } else { &layers }, &self.numbers);
        let state = |clip: &Clip| State {
            name: clip.name.clone(),
            object: Arc::new(plain(play(clip))),
            length: clip.frames.iter().map(|(_, ms)| ms).sum(),
            once: clip.once,
            then: clip.then,
            moves: clip.moves.clone(),
        };
        match &self.choice {
            FrameChoice::Everything => plain(layers),
            FrameChoice::Loop(clip) => plain(art::compact(play(clip))),
            &FrameChoice::States { ref clips, start } => {
                Object { states: clips.iter().map(state).collect(), start, ..plain(play(&clips[start])) }
            }
        }
    }
}

/// The layers as `clip` plays them. Their loops hold the frames of `numbers`.
fn played(clip: &Clip, layers: &[Layer], numbers: &[usize]) -> Vec<Layer> {
    let play = |layer: &Layer| {
        let art = |number| layer.frames[numbers.partition_point(|&other| other < number)].art.clone();
        match layer.frames.len() {
            1 => layer.clone(),
            _ => Layer::timed(clip.frames.iter().map(|&(number, ms)| (art(number), ms))),
        }
    };
    layers.iter().map(play).collect()
}
