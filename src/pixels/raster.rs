use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::indexed::Indexed;
use super::{Color, Point, Rect};

/// Indexing a smaller raster takes time and saves little.
const FEWEST_PIXELS_TO_INDEX: usize = 2048;

/// A rectangle of colours at a place in the plane. Everything outside it is clear.
#[derive(Clone, Debug)]
pub struct Raster {
    rect: Rect,
    storage: Storage,
}

#[derive(Clone, Debug)]
enum Storage {
    Direct(Vec<Color>),
    Indexed(Arc<Indexed>),
}

impl Default for Raster {
    fn default() -> Self {
        Self::blank(Rect::EMPTY)
    }
}

impl PartialEq for Raster {
    fn eq(&self, other: &Self) -> bool {
        self.rect == other.rect && self.rows().eq(other.rows())
    }
}

impl Eq for Raster {}

impl Hash for Raster {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rect, self.pixels()).hash(state);
    }
}

impl Raster {
    pub fn blank(rect: Rect) -> Self {
        Self::filled(rect, Color::CLEAR)
    }

    pub fn filled(rect: Rect, color: Color) -> Self {
        Self::new(rect, vec![color; rect.area()])
    }

    /// `pixels` fill `rect` in reading order.
    pub fn new(rect: Rect, pixels: Vec<Color>) -> Self {
        assert_eq!(pixels.len(), rect.area());
        Self { rect, storage: Storage::Direct(pixels) }
    }

    pub fn from_fn(rect: Rect, mut color_at: impl FnMut(Point) -> Color) -> Self {
        let mut pixels = Vec::with_capacity(rect.area());
        for y in rect.top..rect.bottom {
            pixels.extend((rect.left..rect.right).map(|x| color_at(Point::new(x, y))));
        }
        Self::new(rect, pixels)
    }

    /// The same picture in less memory, for art of which much is kept, such as the frames of a loop. Its clones share
    /// that memory, and its crops and mirror images are indexed too.
    pub fn indexed(self) -> Self {
        let indexed = match &self.storage {
            Storage::Direct(pixels) if pixels.len() >= FEWEST_PIXELS_TO_INDEX => Indexed::new(pixels),
            _ => None,
        };
        let storage = indexed.map_or(self.storage, |indexed| Storage::Indexed(Arc::new(indexed)));
        Self { rect: self.rect, storage }
    }

    /// The same picture with a colour for each pixel, which is faster to read.
    pub fn direct(mut self) -> Self {
        self.pixels_mut();
        self
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn pixels(&self) -> Cow<'_, [Color]> {
        self.colors(0..self.rect.area())
    }

    #[inline]
    pub fn get(&self, point: Point) -> Color {
        match &self.storage {
            _ if !self.rect.contains(point) => Color::CLEAR,
            Storage::Direct(pixels) => pixels[self.rect.index(point)],
            Storage::Indexed(indexed) => indexed.get(self.rect.index(point)),
        }
    }

    /// Replaces a pixel inside the rectangle.
    pub fn set(&mut self, point: Point, color: Color) {
        debug_assert!(self.rect.contains(point));
        let index = self.rect.index(point);
        self.pixels_mut()[index] = color;
    }

    /// Each row with its `y`.
    pub fn rows(&self) -> impl Iterator<Item = (i32, Cow<'_, [Color]>)> {
        let width = self.rect.width().max(1) as usize;
        (self.rect.top..).zip((0..self.rect.area()).step_by(width).map(move |start| self.colors(start..start + width)))
    }

    /// Paints `art`, moved by `at`, source-over. What falls outside is cut off.
    pub fn paint(&mut self, art: &Self, at: Point) {
        let shared = self.rect.intersection(art.rect.moved(at));
        let width = shared.width() as usize;
        for y in shared.top..shared.bottom {
            let start = Point::new(shared.left, y);
            let (to, from) = (self.rect.index(start), art.rect.index(start - at));
            paint_row(&mut self.pixels_mut()[to..][..width], &art.colors(from..from + width));
        }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { rect: self.rect.moved(by), ..self }
    }

    pub fn cropped(&self, rect: Rect) -> Self {
        if rect == self.rect {
            return self.clone();
        }
        let mut part = Self::blank(rect);
        part.paint(self, Point::ZERO);
        part.stored_like(self)
    }

    /// The mirror image in which pixel column 0 stays where it is.
    pub fn mirrored(&self) -> Self {
        let mut pixels = self.pixels().into_owned();
        pixels.chunks_mut(self.rect.width().max(1) as usize).for_each(<[_]>::reverse);
        Self::new(self.rect.mirrored(), pixels).stored_like(self)
    }

    /// The same picture with each colour changed.
    pub fn recolored(&self, change: impl Fn(Color) -> Color) -> Self {
        Self::new(self.rect, self.pixels().iter().map(|&color| change(color)).collect()).stored_like(self)
    }

    /// The smallest rectangle round the pixels that are not clear.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.rows().filter_map(|(y, row)| {
            let first = row.iter().position(|color| !color.is_clear())? as i32;
            let last = row.iter().rposition(|color| !color.is_clear())? as i32;
            Some(Rect::new(self.rect.left + first, y, last + 1 - first, 1))
        }))
    }

    pub fn trimmed(&self) -> Self {
        self.cropped(self.bounds())
    }

    fn stored_like(self, other: &Self) -> Self {
        if matches!(other.storage, Storage::Indexed(_)) { self.indexed() } else { self }
    }

    #[inline]
    fn colors(&self, range: Range<usize>) -> Cow<'_, [Color]> {
        match &self.storage {
            Storage::Direct(pixels) => Cow::Borrowed(&pixels[range]),
            Storage::Indexed(indexed) => Cow::Owned(indexed.colors(range)),
        }
    }

    #[inline]
    fn pixels_mut(&mut self) -> &mut [Color] {
        if let Storage::Indexed(_) = self.storage {
            self.storage = Storage::Direct(self.pixels().into_owned());
        }
        let Storage::Direct(pixels) = &mut self.storage else { unreachable!("it has just been made direct") };
        pixels
    }
}

/// Most rows have no half-clear pixel. The test for one and the loop without them have no branch, and are vectorised.
fn paint_row(below: &mut [Color], above: &[Color]) {
    let pairs = below.iter_mut().zip(above);
    if above.iter().fold(false, |any, color| any | color.is_half_clear()) {
        pairs.for_each(|(below, above)| *below = above.over(*below));
    } else {
        pairs.for_each(|(below, &above)| *below = if above.is_clear() { *below } else { above });
    }
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use super::*;

    #[test]
    fn an_indexed_raster_is_the_same_picture() {
        let mut random = fastrand::Rng::with_seed(1);
        for (colors, is_indexed) in [(2, true), (256, true), (257, true), (2000, true), (u16::MAX, false)] {
            let direct = Raster::from_fn(Rect::new(-7, 3, 90, 70), |_| {
                let [red, green] = random.u16(..colors).to_le_bytes();
                Color::new(red, green, 0, 255)
            });
            let mut indexed = direct.clone().indexed();
            assert_eq!(matches!(indexed.storage, Storage::Indexed(_)), is_indexed);
            assert!(direct.rect.points().all(|point| indexed.get(point) == direct.get(point)));
            assert_eq!(rustc_hash::FxBuildHasher.hash_one(&indexed), rustc_hash::FxBuildHasher.hash_one(&direct));
            let part = Rect::new(0, 0, 99, 50);
            assert_eq!(indexed.cropped(part).mirrored(), direct.cropped(part).mirrored());
            let untouched = indexed.clone();
            indexed.set(Point::new(1, 4), Color::CLEAR);
            assert!(indexed != direct && untouched == direct);
        }
    }
}
