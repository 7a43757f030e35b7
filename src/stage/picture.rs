//! What a stage shows at a time.

use std::borrow::Cow;

use super::{Art, Stage, Tree};
use crate::model::ItemPath;
use crate::motion::{MILLISECOND, Time, Trajectory};
use crate::pixels::{Point, Raster, Rect};

/// A frame where it shows.
pub struct Paint<'a> {
    pub art: &'a Art,
    pub frame: Cow<'a, Raster>,
    pub at: Point,
}

impl Stage {
    /// The viewBox at `ms`, on a clear ground.
    pub fn picture(&self, ms: f64) -> Raster {
        self.picture_of(self.view, ms)
    }

    /// The same for a part of the viewBox.
    pub fn picture_of(&self, area: Rect, ms: f64) -> Raster {
        let mut picture = Raster::blank(area);
        self.paints(time(ms), area).iter().for_each(|paint| picture.paint(&paint.frame, paint.at));
        picture
    }

    /// For each pixel of `area`, how many half-clear coats lie on top.
    pub fn coats(&self, area: Rect, ms: f64) -> Vec<u8> {
        let mut coats = vec![0_u8; area.area()];
        for Paint { frame, at, .. } in self.paints(time(ms), area) {
            for point in frame.rect().moved(at).intersection(area).points() {
                let (color, count) = (frame.get(point - at), &mut coats[area.index(point)]);
                *count = if color.is_opaque() { 0 } else { count.saturating_add((!color.is_clear()).into()) };
            }
        }
        coats
    }

    /// The item that paints `point` last at `ms`.
    pub fn item_at(&self, point: Point, ms: f64) -> Option<ItemPath> {
        let paints = self.paints(time(ms), Rect::new(point.x, point.y, 1, 1));
        paints.iter().rfind(|paint| !paint.frame.get(point - paint.at).is_clear())?.art.item.clone()
    }

    /// All that shows in `area` at `time`, from back to front.
    pub(super) fn paints(&self, time: Time, area: Rect) -> Vec<Paint<'_>> {
        let mut paints = Vec::new();
        Tree::showing(&self.trees, time, Point::ZERO, Trajectory::offset_at, &mut |art, shift, time| {
            let (time, at) = (art.clock.own_time(time, art.period()), art.at + shift);
            let (frame, _) = art.frames().find(|(_, span)| span.contains(&time)).expect("frames fill their loop");
            if (if art.flip { frame.rect().mirrored() } else { frame.rect() }).moved(at).overlaps(area) {
                let frame = if art.flip { Cow::Owned(frame.mirrored()) } else { Cow::Borrowed(frame) };
                let frame = self.theme.iter().fold(frame, |frame, theme| Cow::Owned(theme.art(&frame)));
                paints.push(Paint { art, frame, at });
            }
        });
        paints
    }
}

fn time(ms: f64) -> Time {
    (ms * MILLISECOND as f64).round() as Time
}
