use super::{Color, Point, Rect};

/// A rectangle of colours at a place in the plane. Everything outside it is clear.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Raster {
    rect: Rect,
    pixels: Vec<Color>,
}

impl Raster {
    pub fn blank(rect: Rect) -> Self {
        Self::new(rect, vec![Color::CLEAR; rect.area()])
    }

    /// `pixels` fill `rect` in reading order.
    pub fn new(rect: Rect, pixels: Vec<Color>) -> Self {
        assert_eq!(pixels.len(), rect.area());
        Self { rect, pixels }
    }

    pub fn from_fn(rect: Rect, mut color_at: impl FnMut(Point) -> Color) -> Self {
        let mut pixels = Vec::with_capacity(rect.area());
        for y in rect.top..rect.bottom {
            pixels.extend((rect.left..rect.right).map(|x| color_at(Point::new(x, y))));
        }
        Self::new(rect, pixels)
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    pub fn get(&self, point: Point) -> Color {
        if self.rect.contains(point) { self.pixels[self.rect.index(point)] } else { Color::CLEAR }
    }

    /// Replaces a pixel inside the rectangle.
    pub fn set(&mut self, point: Point, color: Color) {
        debug_assert!(self.rect.contains(point));
        let index = self.rect.index(point);
        self.pixels[index] = color;
    }

    /// Each row with its `y`.
    pub fn rows(&self) -> impl Iterator<Item = (i32, &[Color])> {
        (self.rect.top..).zip(self.pixels.chunks(self.rect.width().max(1) as usize))
    }

    /// Paints `art`, moved by `at`, source-over. What falls outside is cut off.
    pub fn paint(&mut self, art: &Self, at: Point) {
        let shared = self.rect.intersection(art.rect.moved(at));
        let width = shared.width() as usize;
        for y in shared.top..shared.bottom {
            let start = Point::new(shared.left, y);
            let (to, from) = (self.rect.index(start), art.rect.index(start - at));
            for (below, above) in self.pixels[to..][..width].iter_mut().zip(&art.pixels[from..]) {
                *below = above.over(*below);
            }
        }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { rect: self.rect.moved(by), ..self }
    }

    pub fn cropped(&self, rect: Rect) -> Self {
        let mut part = Self::blank(rect);
        part.paint(self, Point::ZERO);
        part
    }

    /// The mirror image in which pixel column 0 stays where it is.
    pub fn mirrored(&self) -> Self {
        let pixels = self.rows().flat_map(|(_, row)| row.iter().rev().copied());
        Self::new(self.rect.mirrored(), pixels.collect())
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
}
