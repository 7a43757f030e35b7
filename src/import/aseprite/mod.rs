//! Aseprite files, drawn as the editor shows them.
//!
//! The reader is our own because no crate draws them all: `asefile` and its fork ignore z-index and tile flips,
//! `aseprite-loader` fails on tilemaps, and `aseprite-io` draws nothing and unpacks without a limit.

mod blend;
mod bytes;
mod draw;
mod file;
mod playback;
#[cfg(test)]
pub mod tests;

use super::{Animation, Selection, canvas};
use crate::pixels::{Point, Raster};
use crate::problem::Problem;
use file::Sprite;
pub use file::Tag;
pub use playback::{loops, order};

pub fn decode(bytes: &[u8], selection: &Selection) -> Result<Animation, Problem> {
    let sprite = Sprite::parse(bytes, &selection.layers)?;
    let (order, tags) = if selection.numbered {
        ((0..sprite.frames.len()).collect(), playback::loops(&sprite.tags, sprite.frames.len())?)
    } else {
        (playback::order(&sprite.tags, sprite.frames.len(), selection.tag.as_deref())?, Vec::new())
    };
    let pixel = sprite.pixel;
    let rect = canvas((sprite.rect.width() * pixel.x) as u32, (sprite.rect.height() * pixel.y) as u32, order.len())?;
    let widen = |art: Raster| {
        if art.rect() == rect {
            return art;
        }
        Raster::from_fn(rect, |at| art.get(Point::new(at.x / pixel.x, at.y / pixel.y))).indexed()
    };
    let times = order.iter().map(|&index| sprite.frames[index].ms);
    Ok(Animation {
        frames: draw::frames(&sprite, &order)?.into_iter().map(widen).zip(times).collect(),
        pivot: sprite.pivot.map(|pivot| Point::new(pivot.x * pixel.x, pivot.y * pixel.y)),
        tags,
    })
}
