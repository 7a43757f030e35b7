//! Where a picture lies in an image: how much it is enlarged, what margin it has, and on what ground.

use super::png;
use crate::limits;
use crate::pixels::{Color, Point, Raster, Rect};
use crate::problem::Problem;
use crate::source::Framing;

#[derive(Clone, Copy)]
pub struct Canvas {
    /// The whole image, in its own pixels.
    pub rect: Rect,
    pub ground: Color,
    /// The picture, in the scene's pixels.
    view: Rect,
    scale: i32,
    /// Where the picture's top left corner is in the image.
    corner: Point,
}

impl Canvas {
    /// Refuses a picture that does not fit its `size`, and an image that is too large.
    pub fn new(view: Rect, framing: Framing) -> Result<Self, Problem> {
        let fitting =
            framing.size.map(|[width, height]| (width / view.width() as u32).min(height / view.height() as u32));
        let scale = framing.scale.or(fitting).unwrap_or(1).max(1);
        let needed = png::size(view, scale)?;
        let [width, height] = framing.size.unwrap_or(needed);
        if fitting.is_some() {
            limits::check_picture(width.into(), height.into())?;
        }
        if needed[0] > width || needed[1] > height {
            let message = format!("a picture of {} × {} does not fit in {width} × {height}", needed[0], needed[1]);
            return Err(Problem::error(message).hint("give a larger size, or a smaller scale or viewBox"));
        }
        Ok(Self {
            rect: Rect::new(0, 0, width as i32, height as i32),
            ground: framing.background.unwrap_or(Color::CLEAR),
            view,
            scale: scale as i32,
            corner: Point::new((width - needed[0]) as i32 / 2, (height - needed[1]) as i32 / 2),
        })
    }

    /// The image's width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.rect.width() as u32, self.rect.height() as u32]
    }

    /// The part of the image that shows `part` of the picture.
    pub fn place(&self, part: Rect) -> Rect {
        let Point { x, y } = part.corner() - self.view.corner();
        Rect::new(x * self.scale, y * self.scale, part.width() * self.scale, part.height() * self.scale)
            .moved(self.corner)
    }

    pub fn has_margin(&self) -> bool {
        self.place(self.view) != self.rect
    }

    /// The picture on the ground, not yet enlarged.
    pub fn grounded(&self, picture: Raster) -> Raster {
        if self.ground.is_clear() {
            return picture;
        }
        let mut grounded = Raster::filled(picture.rect(), self.ground);
        grounded.paint(&picture, Point::ZERO);
        grounded
    }

    /// The pixels in `area` of the image, in reading order, given the [`grounded`](Self::grounded) picture.
    pub fn pixels(&self, picture: &Raster, area: Rect) -> Vec<Color> {
        let (colors, width) = (picture.pixels(), self.view.width() as usize);
        let source = |at: i32, corner: i32| usize::try_from((at - corner).div_euclid(self.scale)).ok();
        let columns: Vec<_> = (area.left..area.right).map(|x| source(x, self.corner.x).unwrap_or(width)).collect();
        let mut pixels = Vec::with_capacity(area.area());
        for y in area.top..area.bottom {
            let row = source(y, self.corner.y).and_then(|y| colors.chunks(width).nth(y)).unwrap_or_default();
            pixels.extend(columns.iter().map(|&x| row.get(x).copied().unwrap_or(self.ground)));
        }
        pixels
    }

    /// The image as a PNG file, made by one of the encoders in [`png`].
    pub fn still(&self, picture: Raster, encode: png::Encode) -> Result<Vec<u8>, Problem> {
        let picture = self.grounded(picture);
        if self.has_margin() {
            encode(&Raster::new(self.rect, self.pixels(&picture, self.rect)), 1)
        } else {
            encode(&picture, self.scale as u32)
        }
    }
}
