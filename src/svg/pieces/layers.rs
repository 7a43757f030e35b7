//! The pixels left to a canvas as a stack of one-colour shapes, each free to run on under those above it.

use rustc_hash::FxHashMap;

use super::bitmap::{Bitmap, Span};
use super::canvas::{Canvas, State};
use super::detail::log2_in_eighths;
use super::encoding::{Encoding, Stacking, Tracing};
use super::overpaint::{self, with_border};
use crate::pixels::{Color, Point, Rect};

/// Pixels this far apart are not worth joining: the long edges would cost more than the corners saved. Outlines that
/// are traced alone gain more from staying alike, so they are joined over less.
const SPLICED_GAP: i32 = 24;
const OUTLINE_GAP: i32 = 8;
/// A colour with no more spans than this is rare.
const RARE_SPANS: usize = 8;

/// Each colour with the corners of its shape, bottom first.
pub fn layers(canvas: &Canvas, Encoding { stacking, tracing, .. }: Encoding) -> Vec<(Color, Vec<Point>)> {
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
    inks.sort_by_cached_key(|ink| ink.height(stacking));
    let gap = if tracing == Tracing::Spliced { SPLICED_GAP } else { OUTLINE_GAP };
    let overpaints = stacking != Stacking::SideBySide;
    let mut layers: Vec<_> =
        inks.into_iter().rev().map(|ink| (ink.color, ink.paint(&mut free, gap, overpaints))).collect();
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
    fn height(&self, stacking: Stacking) -> (Option<Color>, i32) {
        if !self.color.is_opaque() {
            return (Some(self.color), 0);
        }
        let spread = Rect::around(self.wanted.iter().map(|span| span.rect())).area();
        let light: i32 = self.color.rgba().into_iter().map(i32::from).sum();
        let height = match stacking {
            Stacking::SideBySide => 0,
            Stacking::WidestFirst => -(spread as i32),
            Stacking::RareLast if self.wanted.len() <= RARE_SPANS => i32::MAX,
            Stacking::BusiestFirst | Stacking::RareLast => {
                4 * log2_in_eighths(spread) + light * 5 / 16 - 16 * log2_in_eighths(self.wanted.len())
            }
        };
        (None, height)
    }

    /// Gives the shape's corners. If it `overpaints`, its pixels become free for the colours below.
    fn paint(mut self, free: &mut Bitmap, gap: i32, overpaints: bool) -> Vec<Point> {
        self.shown.iter().for_each(|&span| free.toggle_span(span));
        let corners = overpaint::corners(&mut self.wanted, free, gap);
        self.shown.iter().for_each(|&span| free.toggle_span(span));
        if overpaints && self.color.is_opaque() {
            self.wanted.iter().for_each(|&span| free.toggle_span(span));
        }
        corners
    }
}
