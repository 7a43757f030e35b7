//! The pixels left to a canvas as a stack of one-colour shapes, each free to run on under those above it.

use rustc_hash::FxHashMap;

use super::bitmap::{Bitmap, Span};
use super::canvas::{Canvas, State};
use super::detail::log2_in_eighths;
use super::overpaint::{self, with_border};
use crate::pixels::{Color, Point, Rect};

/// Each colour with the corners of its shape, bottom first.
pub fn layers(canvas: &Canvas) -> Vec<(Color, Vec<Point>)> {
    let mut free = Bitmap::new(with_border(canvas.rect()));
    let mut inks: Vec<Ink> = Vec::new();
    let mut places = FxHashMap::default();
    canvas.each_span(|span, color, state| match state {
        State::Hidden => free.toggle_span(span),
        _ if color.is_clear() => {}
        _ => {
            let place = *places.entry(color).or_insert_with(|| {
                inks.push(Ink { color, wanted: Vec::new(), shown: Vec::new() });
                inks.len() - 1
            });
            if state == State::Shown { &mut inks[place].shown } else { &mut inks[place].wanted }.push(span);
        }
    });
    inks.retain(|ink| !ink.wanted.is_empty());
    inks.sort_by_cached_key(Ink::height);
    let mut layers: Vec<_> = inks.into_iter().rev().map(|ink| (ink.color, ink.paint(&mut free))).collect();
    layers.reverse();
    layers
}

struct Ink {
    color: Color,
    wanted: Vec<Span>,
    /// Where a part shows this colour already.
    shown: Vec<Span>,
}

impl Ink {
    /// Busy, compact and dark colours gain most from lying low. Translucent ones cover nothing, so they go on top, in
    /// an order that keeps like digits together.
    fn height(&self) -> (Option<Color>, i32) {
        if !self.color.is_opaque() {
            return (Some(self.color), 0);
        }
        let spread = Rect::around(self.wanted.iter().map(|span| span.rect())).area();
        let light: i32 = self.color.rgba().into_iter().map(i32::from).sum();
        (None, 4 * log2_in_eighths(spread) + light * 5 / 16 - 16 * log2_in_eighths(self.wanted.len()))
    }

    /// Gives the shape's corners, and frees its pixels for the layers below.
    fn paint(mut self, free: &mut Bitmap) -> Vec<Point> {
        self.shown.iter().for_each(|&span| free.toggle_span(span));
        let corners = overpaint::corners(&mut self.wanted, free);
        self.shown.iter().for_each(|&span| free.toggle_span(span));
        if self.color.is_opaque() {
            self.wanted.iter().for_each(|&span| free.toggle_span(span));
        }
        corners
    }
}
