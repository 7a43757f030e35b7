//! Aseprite files, drawn as the editor shows them.
//!
//! The reader is our own because no crate draws them all: `asefile` and its fork ignore z-index and tile flips,
//! `aseprite-loader` fails on tilemaps, and `aseprite-io` draws nothing and unpacks without a limit.

mod blend;
mod bytes;
mod draw;
mod file;
#[cfg(test)]
pub mod tests;

use itertools::Itertools;

use super::{Animation, canvas};
use crate::pixels::{Point, Raster};
use crate::problem::Problem;
use file::{Sprite, Tag};

pub fn decode(bytes: &[u8], tag: Option<&str>) -> Result<Animation, Problem> {
    let sprite = Sprite::parse(bytes)?;
    let order = match tag {
        Some(name) => play(find_tag(&sprite, name)?, sprite.frames.len()),
        None => (0..sprite.frames.len()).collect(),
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
    })
}

fn find_tag<'a>(sprite: &'a Sprite, name: &str) -> Result<&'a Tag, Problem> {
    sprite.tags.iter().find(|tag| tag.name == name).ok_or_else(|| {
        let known = sprite.tags.iter().map(|tag| format!("`{}`", tag.name)).join(", ");
        let hint = if known.is_empty() { "the file has no tags".into() } else { format!("the file has {known}") };
        Problem::error(format!("there is no tag `{name}`")).hint(hint)
    })
}

/// The frames of one turn of a tag's loop. A ping-pong shows its two ends once.
fn play(tag: &Tag, frames: usize) -> Vec<usize> {
    let mut order = (tag.first.min(frames - 1)..=tag.last.min(frames - 1)).collect_vec();
    if tag.reversed {
        order.reverse();
    }
    if tag.ping_pong && order.len() > 2 {
        let back = order[1..order.len() - 1].iter().rev().copied().collect_vec();
        order.extend(back);
    }
    order
}
