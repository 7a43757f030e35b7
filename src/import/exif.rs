//! The turn that a picture's Exif data asks for, which browsers apply.

use exif::{In, Reader, Tag};

use crate::pixels::{Point, Raster, Rect};

/// How to get from the stored pixels to the picture. The flips are along the stored axes.
#[derive(Clone, Copy)]
pub struct Orientation {
    transposed: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Orientation {
    /// Nothing if the picture is stored upright, or the data cannot be read.
    pub fn read(data: Vec<u8>) -> Option<Self> {
        let fields = Reader::new().read_raw(data).ok()?;
        let number = fields.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)?;
        (2..=8).contains(&number).then_some(Self {
            transposed: number >= 5,
            flip_x: matches!(number, 2 | 3 | 7 | 8),
            flip_y: matches!(number, 3 | 4 | 6 | 7),
        })
    }

    pub fn apply(self, art: &Raster) -> Raster {
        let (width, height) = (art.rect().width(), art.rect().height());
        let rect = if self.transposed { Rect::new(0, 0, height, width) } else { art.rect() };
        let color_at = |Point { x, y }| {
            let (x, y) = if self.transposed { (y, x) } else { (x, y) };
            let x = if self.flip_x { width - 1 - x } else { x };
            art.get(Point::new(x, if self.flip_y { height - 1 - y } else { y }))
        };
        Raster::from_fn(rect, color_at).indexed()
    }
}
