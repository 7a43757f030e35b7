//! Turns the pixels that no part paints into a stack of one-colour shapes. Each may run on under those above it.

use rustc_hash::FxHashMap;

use super::bitmap::{Bitmap, PixelRun};
use super::canvas::{Canvas, State};
use super::encoding::{Encoding, Stacking, Tracing};
use super::estimate::log2_in_eighths;
use super::overpaint;
use crate::pixels::{Color, Point, Rect};

/// Pixels this far apart are not worth joining: the long edges would cost more than the corners saved. Outlines that
/// are traced alone gain more from staying alike, so they are joined over less.
const SPLICED_GAP: i32 = 48;
const OUTLINE_GAP: i32 = 8;
/// A colour with no more runs than this is rare.
const RARE_RUNS: usize = 8;

/// Each colour with the corners of its shape, bottom first.
pub fn fills(canvas: &Canvas, Encoding { stacking, tracing, .. }: Encoding) -> Vec<(Color, Vec<Point>)> {
    let mut free = Bitmap::new(canvas.rect().grown(1));
    let mut fills: Vec<Fill> = Vec::new();
    let mut places = FxHashMap::default();
    canvas.each_run(|run, color, state| match state {
        State::Hidden => free.toggle_run(run),
        _ if color.is_clear() => {}
        _ => {
            let place = *places.entry(color).or_insert_with(|| {
                fills.push(Fill { color, wanted: Vec::new(), shown: Vec::new() });
                fills.len() - 1
            });
            if state == State::Shown { &mut fills[place].shown } else { &mut fills[place].wanted }.push(run);
        }
    });
    fills.retain(|fill| !fill.wanted.is_empty());
    fills.sort_by_cached_key(|fill| fill.height(stacking));
    let gap = if matches!(tracing, Tracing::ByRow | Tracing::ByColumn) { OUTLINE_GAP } else { SPLICED_GAP };
    let overpaints = stacking != Stacking::SideBySide;
    let mut shapes: Vec<_> =
        fills.into_iter().rev().map(|fill| (fill.color, fill.paint(&mut free, gap, overpaints))).collect();
    shapes.reverse();
    shapes
}

/// One colour, and the pixels that its path must paint.
struct Fill {
    color: Color,
    wanted: Vec<PixelRun>,
    /// Where a part shows this colour already.
    shown: Vec<PixelRun>,
}

impl Fill {
    /// Sorts the stack. Busy, compact and dark colours gain most from being painted first. Translucent ones hide nothing,
    /// so they are painted last, sorted by value so that gzip finds similar digits together.
    fn height(&self, stacking: Stacking) -> (Option<Color>, i32) {
        if !self.color.is_opaque() {
            return (Some(self.color), 0);
        }
        let spread = Rect::around(self.wanted.iter().map(|run| run.rect())).area();
        let light: i32 = self.color.rgba().into_iter().map(i32::from).sum();
        let height = match stacking {
            Stacking::SideBySide => 0,
            Stacking::WidestFirst => -(spread as i32),
            Stacking::RareLast if self.wanted.len() <= RARE_RUNS => i32::MAX,
            Stacking::BusiestFirst | Stacking::RareLast => {
                4 * log2_in_eighths(spread) + light * 5 / 16 - 16 * log2_in_eighths(self.wanted.len())
            }
        };
        (None, height)
    }

    /// Gives the shape's corners. If it `overpaints`, its pixels become free for the colours below.
    fn paint(mut self, free: &mut Bitmap, gap: i32, overpaints: bool) -> Vec<Point> {
        self.shown.iter().for_each(|&run| free.toggle_run(run));
        let corners = overpaint::corners(&mut self.wanted, free, gap);
        self.shown.iter().for_each(|&run| free.toggle_run(run));
        if overpaints && self.color.is_opaque() {
            self.wanted.iter().for_each(|&run| free.toggle_run(run));
        }
        corners
    }
}
