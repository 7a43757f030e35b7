//! Art as a stack of one-colour shapes.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::bitmap::{Bitmap, Span};
use super::overpaint::{self, with_border};
use crate::pixels::{Color, Point, Raster, Region};

pub struct Layer {
    pub color: Color,
    /// Under the even-odd rule, a shape is no more than the set of its corners.
    pub corners: Vec<Point>,
}

/// Layers, bottom first, that show `art` everywhere but in `hidden`.
pub fn layers(art: &Raster, hidden: &Region) -> Vec<Layer> {
    let rect = art.rect();
    let mut visible = art.clone();
    let mut free = Bitmap::new(with_border(rect));
    for point in hidden.points().filter(|&point| rect.contains(point)) {
        visible.set(point, Color::CLEAR);
        free.toggle(point, 1);
    }
    let mut colors = spans_by_color(&visible);
    colors.sort_by_key(|(color, spans)| (!color.is_opaque(), Reverse(spans.len())));
    let mut layers = Vec::new();
    for (color, mut spans) in colors.into_iter().rev() {
        layers.push(Layer { color, corners: overpaint::corners(&mut spans, &free) });
        if color.is_opaque() {
            spans.iter().for_each(|&span| free.toggle_span(span));
        }
    }
    layers.reverse();
    layers
}

/// In order of first appearance.
fn spans_by_color(art: &Raster) -> Vec<(Color, Vec<Span>)> {
    let mut places = FxHashMap::default();
    let mut colors: Vec<(Color, Vec<Span>)> = Vec::new();
    for (y, row) in art.rows() {
        let mut left = art.rect().left;
        for run in row.chunk_by(|a, b| a == b) {
            let right = left + run.len() as i32;
            if !run[0].is_clear() {
                let place = *places.entry(run[0]).or_insert_with(|| {
                    colors.push((run[0], Vec::new()));
                    colors.len() - 1
                });
                colors[place].1.push(Span { y, left, right });
            }
            left = right;
        }
    }
    colors
}
