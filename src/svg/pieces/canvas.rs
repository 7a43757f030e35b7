//! A picture being planned: the other canvases placed under it, and the pixels left for its own paths.

use super::bitmap::PixelRun;
use super::transform::Transform;
use crate::pixels::{Color, Point, Raster, Rect};

/// A canvas at a place.
#[derive(Clone, Copy)]
pub struct Instance {
    pub canvas: usize,
    pub transform: Transform,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// No part paints here.
    Open,
    /// Never seen, so anything may be painted.
    Hidden,
    /// A part shows the right colour.
    Shown,
    /// A part shows something else, which has to be painted over.
    Wrong,
}

/// The colour that a pixel needs from a part, or that a part offers it. Parts are opaque, so no part may paint under a
/// translucent pixel: it needs `NOTHING`, like a clear one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Paint(u32);

impl Paint {
    pub const NOTHING: Self = Self(0);
    pub const ANYTHING: Self = Self(1);

    pub fn of(color: Color) -> Self {
        if color.is_opaque() { Self(u32::from_be_bytes(color.rgba())) } else { Self::NOTHING }
    }

    pub fn is_color(self) -> bool {
        self != Self::NOTHING && self != Self::ANYTHING
    }
}

pub struct Canvas {
    pub art: Raster,
    /// Top first.
    pub parts: Vec<Instance>,
    /// How many canvases it lies inside, at most.
    pub depth: usize,
    /// About how many times it is drawn.
    pub uses: usize,
    states: Vec<State>,
    /// What each pixel needs. The search for parts reads little else.
    needs: Vec<Paint>,
    /// For each shown pixel, the place of its part in `parts`.
    shown_by: Vec<u32>,
}

impl Canvas {
    pub fn new(art: Raster, hidden: impl IntoIterator<Item = Point>, uses: usize) -> Self {
        let (states, shown_by) = (vec![State::Open; art.rect().area()], vec![0; art.rect().area()]);
        let needs = art.pixels().iter().copied().map(Paint::of).collect();
        let mut canvas = Self { art: art.direct(), parts: Vec::new(), depth: 0, uses, states, needs, shown_by };
        for pixel in hidden {
            if let Some(index) = canvas.index(pixel) {
                (canvas.states[index], canvas.needs[index]) = (State::Hidden, Paint::ANYTHING);
            }
        }
        canvas
    }

    pub fn rect(&self) -> Rect {
        self.art.rect()
    }

    #[inline]
    fn index(&self, pixel: Point) -> Option<usize> {
        let Point { x, y } = pixel - self.rect().corner();
        self.rect().contains(pixel).then(|| y as usize * self.rect().width() as usize + x as usize)
    }

    /// What the pixel needs from the next part, which goes under all the others.
    #[inline]
    pub fn need(&self, pixel: Point) -> Paint {
        self.index(pixel).map_or(Paint::NOTHING, |index| self.needs[index])
    }

    /// What this canvas paints on the pixel when it is placed as a part.
    #[inline]
    pub fn offer(&self, pixel: Point) -> Paint {
        self.index(pixel).map_or(Paint::NOTHING, |index| match self.states[index] {
            State::Open | State::Hidden => self.needs[index],
            State::Shown | State::Wrong => Paint::of(self.art.get(pixel)),
        })
    }

    pub fn part_showing(&self, pixel: Point) -> Option<Instance> {
        let index = self.index(pixel).filter(|&index| self.states[index] == State::Shown)?;
        Some(self.parts[self.shown_by[index] as usize])
    }

    /// Puts `part` under everything else. It must paint nothing where nothing is needed.
    pub fn place(&mut self, part: &mut Self, instance: Instance) {
        for pixel in part.rect().points() {
            let (offer, to) = (part.offer(pixel), instance.transform.pixel(pixel));
            if offer != Paint::NOTHING
                && let Some(index) = self.index(to).filter(|&index| self.states[index] == State::Open)
            {
                self.states[index] = if offer == self.need(to) { State::Shown } else { State::Wrong };
                (self.needs[index], self.shown_by[index]) = (Paint::ANYTHING, self.parts.len() as u32);
            }
        }
        self.parts.push(instance);
        part.uses += self.uses;
        part.depth = part.depth.max(self.depth + 1);
    }

    /// Visits the runs of one colour and state, in reading order.
    pub fn each_run(&self, mut visit: impl FnMut(PixelRun, Color, State)) {
        for ((y, row), states) in self.art.rows().zip(self.states.chunks(self.rect().width().max(1) as usize)) {
            let (mut row, mut left) = (&*row, self.rect().left);
            for alike in states.chunk_by(|a, b| a == b) {
                let (colors, rest) = row.split_at(alike.len());
                for run in colors.chunk_by(|a, b| a == b) {
                    visit(PixelRun { y, left, right: left + run.len() as i32 }, run[0], alike[0]);
                    left += run.len() as i32;
                }
                row = rest;
            }
        }
    }
}
