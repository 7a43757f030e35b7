//! Estimates what is saved by drawing a stretch of one canvas in another, and painting over the differences.

use super::canvas::{Canvas, Paint};
use super::estimate::{block, corners, is_regular};
use super::transform::Transform;
use crate::pixels::{Point, Rect};

/// A side stops growing after this many lines without a gain, or once it has lost this much.
const PATIENCE: usize = 24;
const SLACK: i32 = 100;

pub struct Similarity<'a> {
    pub from: &'a Canvas,
    pub to: &'a Canvas,
    pub transform: Transform,
    /// Pixels compared so far.
    pub work: usize,
}

impl Similarity<'_> {
    /// Grows the rectangle of `from` round `seed` that saves most, a side at a time and ever further.
    pub fn best_rect(&mut self, seed: Point) -> (i32, Rect) {
        let (mut rect, mut saving) = (Rect::new(seed.x, seed.y, 1, 1), 0);
        let (mut reach, mut idle_sides) = (2, 0);
        for side in (0..4).cycle() {
            let (gain, grown) = self.grow(rect, side, reach);
            (rect, saving) = (grown, saving + gain);
            idle_sides = if gain > 0 { 0 } else { idle_sides + 1 };
            if side == 3 {
                reach = reach.saturating_add(reach / 2 + 1);
            }
            if idle_sides >= 4 && reach > 8 {
                break;
            }
        }
        (saving, rect)
    }

    fn grow(&mut self, mut rect: Rect, side: usize, reach: usize) -> (i32, Rect) {
        let limit = self.from.rect().intersection(self.transform.inverse().rect(self.to.rect()));
        let (mut best, mut gain, mut idle_lines) = ((0, rect), 0, 0);
        for _ in 0..reach {
            let line = match side {
                0 => Rect { left: rect.right, right: rect.right + 1, ..rect },
                1 => Rect { top: rect.bottom, bottom: rect.bottom + 1, ..rect },
                2 => Rect { left: rect.left - 1, right: rect.left, ..rect },
                _ => Rect { top: rect.top - 1, bottom: rect.top, ..rect },
            };
            rect = rect.union(line);
            let meets_itself = std::ptr::eq(self.from, self.to) && rect.overlaps(self.transform.rect(rect));
            if !limit.overlaps(line) || meets_itself || idle_lines > PATIENCE || gain < best.0 - SLACK {
                break;
            }
            gain += self.saving(line, Canvas::need);
            idle_lines += 1;
            if gain > best.0 {
                (best, idle_lines) = ((gain, rect), 0);
            }
        }
        best
    }

    /// The saving from placing all of `from`, unless it would paint where nothing may be.
    pub fn whole(&mut self) -> Option<i32> {
        let fits = self.from.rect().points().inspect(|_| self.work += 1).all(|pixel| {
            self.from.offer(pixel) == Paint::NOTHING || self.to.need(self.transform.pixel(pixel)) != Paint::NOTHING
        });
        fits.then(|| self.saving(self.from.rect(), Canvas::offer))
    }

    fn saving(&mut self, rect: Rect, offer: impl Fn(&Canvas, Point) -> Paint) -> i32 {
        self.work += rect.area();
        let saving_at = |corner| {
            let needed = block(corner, |pixel| self.to.need(self.transform.pixel(pixel)));
            if needed == [Paint::NOTHING; 4] || needed.contains(&Paint::ANYTHING) {
                return 0;
            }
            let offered = block(corner, |pixel| offer(self.from, pixel));
            let is_met = |i: usize| needed[i].is_color() && needed[i] == offered[i];
            let before = corners(needed);
            if needed == offered {
                return if before > 0 && is_regular(&self.from.art, corner) { 0 } else { before };
            }
            if !(0..4).any(is_met) {
                return -before / 8;
            }
            // Pixels painted over a part cannot hide their corners under other colours, so they cost more.
            before - corners([0, 1, 2, 3].map(|i| if is_met(i) { Paint::NOTHING } else { needed[i] })) * 3 / 2
        };
        rect.points().map(saving_at).sum()
    }
}
