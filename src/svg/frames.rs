//! A frame loop as still pieces with windows, so that it pays for what changes and not for whole frames.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::motion::{Span, Time, Windows};
use crate::pixels::{Color, Point, Raster, Rect};
use crate::stage::Art;

/// Trimmed pieces in paint order, with the times at which each shows.
type Split = Vec<(Raster, Windows)>;

pub fn split(art: &Art) -> Split {
    let (period, frames) = (art.period(), art.frames().collect_vec());
    let reel = Reel { rect: Rect::around(frames.iter().map(|(art, _)| art.rect())), frames, period };
    let whole = reel.whole();
    if whole.len() < 2 {
        return whole;
    }
    let others = [reel.over_common(), reel.over_first(), reel.piled_up()];
    [whole].into_iter().chain(others).min_by_key(weight).unwrap_or_default()
}

struct Reel<'a> {
    frames: Vec<(&'a Raster, Span)>,
    rect: Rect,
    period: Time,
}

impl Reel<'_> {
    fn whole(&self) -> Split {
        self.joined(self.frames.iter().map(|(art, span)| (art.trimmed(), span.clone())))
    }

    /// What all frames share, and over it the rest of each.
    fn over_common(&self) -> Split {
        self.over(|first, color| first == color)
    }

    /// The first frame wherever the others can cover it, and over it what differs in each.
    fn over_first(&self) -> Split {
        self.over(|first, color| first == color || color.is_opaque())
    }

    fn over(&self, may_stay: impl Fn(Color, Color) -> bool) -> Split {
        let base = Raster::from_fn(self.rect, |point| {
            let first = self.frames[0].0.get(point);
            only_if(self.frames.iter().all(|(art, _)| may_stay(first, art.get(point))), first)
        });
        let patch = |art: &Raster| filtered(art, |point, color| color != base.get(point));
        let patches = self.frames.iter().map(|(art, span)| (patch(art), span.clone()));
        self.joined([(base.trimmed(), 0..self.period)].into_iter().chain(patches))
    }

    /// Each frame's changes stay until the loop ends, wherever later frames can cover them.
    fn piled_up(&self) -> Split {
        let lasts_from = self.rect.points().map(|point| {
            let covered = self.frames.windows(2).rposition(|pair| {
                let (before, after) = (pair[0].0.get(point), pair[1].0.get(point));
                before != after && !after.is_opaque()
            });
            covered.map_or(0, |index| index + 1)
        });
        let lasts_from = lasts_from.collect_vec();
        let lasts_from = |point: Point| lasts_from[self.rect.index(point)];
        let parts = self.frames.iter().enumerate().flat_map(|(index, (art, span))| {
            let is_new = |point, color| index == lasts_from(point) || color != self.frames[index - 1].0.get(point);
            let lasting = filtered(art, |point, color| index >= lasts_from(point) && is_new(point, color));
            [(lasting, span.start..self.period), (filtered(art, |point, _| index < lasts_from(point)), span.clone())]
        });
        let drawn = parts.filter(|(art, span)| !art.rect().is_empty() && !span.is_empty());
        drawn.map(|(art, span)| (art, Windows::new(self.period, [span]))).collect()
    }

    /// Equal pieces become one with several windows. Their times must not overlap.
    fn joined(&self, parts: impl Iterator<Item = (Raster, Span)>) -> Split {
        let mut spans: FxHashMap<Raster, (usize, Vec<Span>)> = FxHashMap::default();
        for (index, (art, span)) in parts.filter(|(art, _)| !art.rect().is_empty()).enumerate() {
            spans.entry(art).or_insert((index, Vec::new())).1.push(span);
        }
        let in_order = spans.into_iter().sorted_by_key(|(_, (index, _))| *index);
        in_order.map(|(art, (_, spans))| (art, Windows::new(self.period, spans))).collect()
    }
}

fn only_if(wanted: bool, color: Color) -> Color {
    if wanted { color } else { Color::CLEAR }
}

fn filtered(art: &Raster, keep: impl Fn(Point, Color) -> bool) -> Raster {
    Raster::from_fn(art.rect(), |point| only_if(keep(point, art.get(point)), art.get(point))).trimmed().indexed()
}

/// A guess at the bytes, counted in vertical edges.
fn weight(split: &Split) -> usize {
    const PER_COLOR: usize = 3;
    const PER_PIECE: usize = 12;
    const PER_ANIMATION: usize = 50;
    let of_piece = |art: &Raster| {
        let colors = art.pixels().iter().dedup().unique().count();
        let boundary = |point: Point| (art.get(point - Point::new(1, 0)), art.get(point));
        let Rect { left, top, .. } = art.rect();
        let starts = Rect::new(left, top, art.rect().width() + 1, art.rect().height()).points().filter(|&point| {
            let here = boundary(point);
            here.0 != here.1 && here != boundary(point - Point::new(0, 1))
        });
        starts.count() + PER_COLOR * colors + PER_PIECE
    };
    // Pieces that show together need an animation each, which costs a visitor more than a few hundred bytes do.
    let piled = split.iter().tuple_windows().filter(|(a, b)| !a.1.is_always() && !a.1.intersection(&b.1).is_never());
    split.iter().map(|(art, _)| of_piece(art)).sum::<usize>() + PER_ANIMATION * piled.count()
}
