//! What keeps an entry from being seen at one moment. The editor asks after each drop and drag.

use super::Stage;
use super::picture::Paint;
use crate::limits;
use crate::model::{Item, ItemPath, Scene};
use crate::motion;
use crate::pixels::{Bits, Color, Mask, Point, Rect};

/// Why no pixel of an entry shows.
pub enum Unseen<'a> {
    OutsideTheView,
    /// This item is one of those that cover it.
    Under(&'a ItemPath),
}

impl Stage {
    /// The block that an item stands on or above, if that is drawn over the item.
    pub fn ground_over<'a>(&self, scene: &'a Scene, item: &Item, ms: u32) -> Option<&'a Item> {
        let paints = self.paints(motion::from_ms(ms), self.view);
        let last = paints.iter().rposition(|paint| paint.is_of(&item.path))?;
        let foot = item.at.moved([0, 0, -item.object.levels().unwrap_or(0)], scene.projection);
        let spot = scene.projection.point(foot) + paints[last].at - paints[last].art.at;
        let own = || paints.iter().filter(|paint| paint.is_of(&item.path)).flat_map(Paint::points);
        paints[last + 1..].iter().rev().filter(|paint| paint.has(spot)).find_map(|paint| {
            let block = scene.item(paint.art.item.as_ref()?).filter(|other| other.object.levels().is_some())?;
            (block.at.level() <= foot.level() && own().any(|point| paint.has(point))).then_some(block)
        })
    }

    /// `None` if some of the entry shows, or if it has nothing to show at that time.
    pub fn unseen(&self, entry: &ItemPath, ms: u32) -> Option<Unseen<'_>> {
        let paints = self.paints(motion::from_ms(ms), Rect::EMPTY.grown(4 * limits::COORDINATE));
        let own = paints.iter().filter(|paint| paint.is_of(entry));
        let mut points = own.clone().flat_map(Paint::points).peekable();
        points.peek()?;
        let Some(sample) = points.find(|&point| self.view.contains(point)) else { return Some(Unseen::OutsideTheView) };
        let (area, mut cover) = (Rect::around(own.map(Paint::rect)), Mask::default());
        for paint in paints.iter().rev().filter(|paint| paint.rect().overlaps(area)) {
            if !paint.is_of(entry) {
                Bits::of(&paint.frame, Color::is_opaque).for_each(|word| cover.add(paint.at + word.at, word.bits));
            } else if paint.points().any(|point| self.view.contains(point) && cover.get(point) & 1 == 0) {
                return None;
            }
        }
        let top = paints.iter().rfind(|paint| paint.frame.get(sample - paint.at).is_opaque())?;
        top.art.item.as_ref().map(Unseen::Under)
    }
}

impl Paint<'_> {
    fn is_of(&self, entry: &ItemPath) -> bool {
        self.art.item.as_ref().is_some_and(|item| item.0.starts_with(&entry.0))
    }

    fn rect(&self) -> Rect {
        self.frame.rect().moved(self.at)
    }

    fn has(&self, point: Point) -> bool {
        !self.frame.get(point - self.at).is_clear()
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.rect().points().filter(|&point| self.has(point))
    }
}
