//! A first look at every frame, for what a file must say before its first: how many frames there are, and their colours.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::timeline::{Clock, Frame, Timeline};
use super::{Camera, Film, changed};
use crate::limits;
use crate::pixels::{Color, Raster};
use crate::problem::Problem;

/// APNG counts a frame's milliseconds in 16 bits.
const LONGEST_FRAME: u32 = 60_000;

pub struct Survey {
    /// Without those that repeat the one before.
    pub frames: Vec<Frame>,
    /// Each with how often a pixel changes to it, the most often first.
    pub colors: Vec<(Color, u64)>,
    pub film: Film,
    /// How many pictures are drawn in this pass and the next.
    pub drawings: usize,
}

impl Survey {
    pub fn new(camera: &Camera, clock: &Clock) -> Result<Self, Problem> {
        let mut timeline = Timeline::new(camera.stage, camera.timing)?;
        let planned = timeline.frames(clock)?;
        limits::check_film(camera.canvas.size(), planned.len())?;
        let mut counts: FxHashMap<Color, u64> = FxHashMap::default();
        let mut count = |color| *counts.entry(color).or_default() += 1;
        let (mut frames, mut shown) = (Vec::<Frame>::new(), None::<Raster>);
        let pictures = camera.in_parallel(planned.iter(), |frame| camera.draw(frame.time, 2 * planned.len()));
        for (&frame, picture) in planned.iter().zip(pictures) {
            let is_repeat = match &shown {
                Some(shown) => changed(shown, &picture, |color| {
                    count(color);
                    true
                })
                .is_empty(),
                None => {
                    picture.pixels().iter().copied().dedup().for_each(&mut count);
                    false
                }
            };
            match frames.last_mut() {
                Some(last) if is_repeat => last.ms += frame.ms,
                _ => frames.push(frame),
            }
            shown = Some(picture);
        }
        if camera.canvas.has_margin() {
            count(camera.canvas.ground);
        }
        let frames = frames.into_iter().flat_map(split).collect_vec();
        let colors = counts.into_iter().sorted_by_key(|&(color, count)| (Reverse(count), color.rgba())).collect();
        let film =
            Film { size: camera.canvas.size(), frames: frames.len(), ms: timeline.length, warnings: timeline.warnings };
        Ok(Self { drawings: planned.len() + frames.len(), frames, colors, film })
    }
}

/// A frame as several, if it is too long for one.
fn split(frame: Frame) -> impl Iterator<Item = Frame> {
    let part = LONGEST_FRAME / 2;
    let more = (frame.ms / part).saturating_sub(1);
    std::iter::repeat_n(part, more as usize).chain([frame.ms - more * part]).map(move |ms| Frame { ms, ..frame })
}
