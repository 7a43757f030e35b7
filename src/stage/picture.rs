//! What a stage shows at a time.

use std::borrow::Cow;

use super::{Art, Stage, Tree, Wrapper};
use crate::model::ItemPath;
use crate::motion::{self, MILLISECOND, Time};
use crate::pixels::{Point, Raster};

impl Stage {
    /// The viewBox at `ms`, on a clear ground.
    pub fn picture(&self, ms: f64) -> Raster {
        let mut picture = Raster::blank(self.view);
        showing(&self.trees, time(ms), Point::ZERO, &mut |_, frame, at| picture.paint(frame, at));
        picture
    }

    /// For each pixel of [`Self::picture`], how many half-clear coats lie on top.
    pub fn coats(&self, ms: f64) -> Vec<u8> {
        let mut coats = vec![0_u8; self.view.area()];
        showing(&self.trees, time(ms), Point::ZERO, &mut |_, frame, at| {
            for point in frame.rect().moved(at).intersection(self.view).points() {
                let (color, count) = (frame.get(point - at), &mut coats[self.view.index(point)]);
                *count = if color.is_opaque() { 0 } else { count.saturating_add((!color.is_clear()).into()) };
            }
        });
        coats
    }

    /// The item that paints `point` last at `ms`.
    pub fn item_at(&self, point: Point, ms: f64) -> Option<ItemPath> {
        let mut top = None;
        showing(&self.trees, time(ms), Point::ZERO, &mut |art, frame, at| {
            if !frame.get(point - at).is_clear() {
                top.clone_from(&art.item);
            }
        });
        top
    }
}

fn time(ms: f64) -> Time {
    (ms * MILLISECOND as f64).round() as Time
}

/// Calls `paint` from back to front with each layer that shows, its frame, and where that is.
fn showing(trees: &[Tree<Art>], time: Time, shift: Point, paint: &mut impl FnMut(&Art, &Raster, Point)) {
    for tree in trees {
        match tree {
            Tree::Leaf(art) => paint(art, &frame_at(art, time), art.at + shift),
            Tree::Wrap(Wrapper::Moved(trajectory), children) => {
                showing(children, time, shift + trajectory.offset_at(time), paint)
            }
            Tree::Wrap(wrapper, children) => {
                if wrapper.windows().is_none_or(|windows| windows.contains(time)) {
                    showing(children, time, shift, paint);
                }
            }
        }
    }
}

fn frame_at(art: &Art, time: Time) -> Cow<'_, Raster> {
    let layer = art.layer();
    let time = time.rem_euclid(motion::from_ms(layer.cycle));
    let frame = &layer.frames[motion::frame_spans(layer).take_while(|span| span.end <= time).count()].art;
    if art.flip { Cow::Owned(frame.mirrored()) } else { Cow::Borrowed(frame) }
}
