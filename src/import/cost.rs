//! What a picture will cost as an SVG, known before it is written.

use crate::limits;
use crate::pixels::{Point, Raster};
use crate::problem::Problem;

/// Refuses pictures that together have too many [`specks`].
pub fn check<'a>(pictures: impl Iterator<Item = &'a Raster> + Clone) -> Result<(), Problem> {
    let pixels: usize = pictures.clone().map(|art| art.rect().area()).sum();
    if pixels <= limits::SPECKS || specks(pictures) <= limits::SPECKS {
        return Ok(());
    }
    let message = format!("the art is past the limit of {} pixels that differ from their neighbours", limits::SPECKS);
    let hint = "each is a shape in the SVG; use the unscaled art, show it as a bitmap, or run `convert --force`";
    Err(Problem::error(message).hint(hint))
}

/// Counts the pixels that differ from those to their left and above. Each costs a shape in the SVG, and art saved at a
/// whole multiple of its size has no more of them than the original. What a frame keeps from the one before is free.
pub fn specks<'a>(pictures: impl IntoIterator<Item = &'a Raster>) -> usize {
    let (mut count, mut previous) = (0, None);
    for picture in pictures {
        let previous: Option<&Raster> = previous.replace(picture);
        for ((_, above), (y, row)) in picture.rows().zip(picture.rows().skip(1)) {
            for ((x, &[left, color]), &up) in (picture.rect().left + 1..).zip(row.array_windows()).zip(&above[1..]) {
                let is_new = || previous.is_none_or(|art| art.get(Point::new(x, y)) != color);
                count += usize::from(color != left && color != up && is_new());
            }
        }
    }
    count
}
