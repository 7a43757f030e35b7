//! GIF and APNG store each frame as a patch on the one before. This makes whole frames of them, as browsers do.

use crate::pixels::{Color, Point, Raster, Rect};

/// Browsers take a frame this short, in microseconds, for a mistake…
const TOO_SHORT: u64 = 10_000;
/// …and show it this long.
const USUAL: u64 = 100_000;

pub struct Patch {
    pub art: Raster,
    /// Whether its clear pixels erase what is beneath them.
    pub replaces: bool,
    pub disposal: Disposal,
    pub microseconds: u64,
}

/// What becomes of a patch's rectangle once its frame has been shown.
pub enum Disposal {
    Keep,
    Clear,
    Restore,
}

pub struct Compositor {
    canvas: Raster,
    microseconds: u64,
    pub frames: Vec<(Raster, u32)>,
}

impl Compositor {
    pub fn new(rect: Rect) -> Self {
        Self { canvas: Raster::blank(rect), microseconds: 0, frames: Vec::new() }
    }

    pub fn add(&mut self, patch: &Patch) {
        let mut frame = self.canvas.clone();
        if patch.replaces {
            erase(&mut frame, patch.art.rect());
        }
        frame.paint(&patch.art, Point::ZERO);
        match patch.disposal {
            Disposal::Keep => self.canvas.clone_from(&frame),
            Disposal::Clear => erase(&mut self.canvas, patch.art.rect()),
            Disposal::Restore => {}
        }
        // Rounding the clock and not each delay keeps thirty frames of 1/30 s at one second.
        let start = whole_ms(self.microseconds);
        self.microseconds += if patch.microseconds <= TOO_SHORT { USUAL } else { patch.microseconds };
        self.frames.push((frame.indexed(), (whole_ms(self.microseconds) - start) as u32));
    }
}

fn whole_ms(microseconds: u64) -> u64 {
    (microseconds + 500) / 1000
}

fn erase(art: &mut Raster, rect: Rect) {
    rect.intersection(art.rect()).points().for_each(|point| art.set(point, Color::CLEAR));
}
