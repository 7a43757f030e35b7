//! A scene as an image in any format: its loop as a moving picture, or one moment as a still.
//!
//! `timeline` chooses the frames' times. `survey` draws the frames once, to drop repeats and to count colours, and `gif`
//! or `apng` draws them again and writes what changes. `video` pipes every frame to ffmpeg. Only a few frames are ever in
//! memory.

mod apng;
mod gif;
mod survey;
mod timeline;
mod video;

use std::io::Write;

use rayon::prelude::*;

use super::canvas::Canvas;
use super::png;
use crate::limits;
use crate::model::{Format, Medium};
use crate::pixels::{Color, Raster, Rect};
use crate::problem::Problem;
use crate::source::Timing;
use crate::stage::Stage;

/// What was written.
pub struct Film {
    pub size: [u32; 2],
    pub frames: usize,
    pub ms: u32,
    /// Where the film differs from the scene.
    pub warnings: Vec<Problem>,
}

/// What an image is made from.
pub struct Camera<'a> {
    pub stage: &'a Stage,
    pub canvas: Canvas,
    /// The millisecond that a still shows.
    pub time: f64,
    pub timing: Timing,
    pub png: png::Encode,
    /// Called after each frame that is drawn, with how many there are to draw in all.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

impl Camera<'_> {
    /// Writes the image in any format but SVG.
    pub fn write(self, format: Format, out: &mut dyn Write) -> Result<Film, Problem> {
        let size @ [width, height] = self.canvas.size();
        if format.medium() != Medium::Still {
            limits::check_picture(width.into(), height.into())?;
        }
        match format {
            Format::Svg => unreachable!("`svg::write` makes those"),
            Format::Png => {
                out.write_all(&self.canvas.still(self.stage.picture(self.time), self.png)?).map_err(failure)?;
                Ok(Film { size, frames: 1, ms: 0, warnings: Vec::new() })
            }
            Format::Gif => gif::write(&self, out),
            Format::Apng => apng::write(&self, out),
            Format::Mp4 => video::write(self, &video::MP4, out),
            Format::Webm => video::write(self, &video::WEBM, out),
        }
    }

    /// The picture at `ms`, on the ground. It is one of `total` to draw.
    fn draw(&self, ms: f64, total: usize) -> Raster {
        (self.progress)(total);
        self.canvas.grounded(self.stage.picture(ms))
    }

    /// The part of the image that the frame at `position` covers, if `part` of the picture has changed.
    fn area(&self, position: usize, part: Rect) -> Rect {
        match position {
            0 => self.canvas.rect,
            _ if part.is_empty() => Rect::new(0, 0, 1, 1),
            _ => self.canvas.place(part),
        }
    }

    /// Maps `items` in order, a few at a time on all threads.
    fn in_parallel<T: Send, U: Send>(
        &self,
        mut items: impl Iterator<Item = T>,
        map: impl Fn(T) -> U + Sync,
    ) -> impl Iterator<Item = U> {
        const BATCH_PIXELS: usize = 1 << 22;
        let count = (BATCH_PIXELS / self.canvas.rect.area()).clamp(1, 2 * rayon::current_num_threads());
        let batch = move || {
            let batch: Vec<T> = items.by_ref().take(count).collect();
            (!batch.is_empty()).then(|| batch.into_par_iter().map(&map).collect::<Vec<U>>())
        };
        std::iter::from_fn(batch).flatten()
    }
}

/// The smallest rectangle round the pixels that differ between two pictures of one view, and of which `counts` holds.
fn changed(before: &Raster, after: &Raster, mut counts: impl FnMut(Color) -> bool) -> Rect {
    const CHUNK: usize = 16;
    let mut bounds = Rect::EMPTY;
    for ((y, old), (_, new)) in before.rows().zip(after.rows()) {
        let chunks = (after.rect().left..).step_by(CHUNK).zip(old.chunks(CHUNK).zip(new.chunks(CHUNK)));
        // Without an early exit the comparison of a chunk is vectorised.
        let differs = |old: &[Color], new: &[Color]| old.iter().zip(new).fold(false, |any, (a, b)| any | (a != b));
        for (left, (old, new)) in chunks.filter(|(_, (old, new))| differs(old, new)) {
            for (x, _) in (left..).zip(old.iter().zip(new)).filter(|&(_, (old, &new))| *old != new && counts(new)) {
                bounds = bounds.union(Rect::new(x, y, 1, 1));
            }
        }
    }
    bounds
}

fn failure(error: impl std::fmt::Display) -> Problem {
    Problem::error(format!("cannot write the image: {error}"))
}
