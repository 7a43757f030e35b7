//! What art costs to write, estimated at each point between four pixels. One corner of one path is [`CORNER`].

use itertools::Itertools;

use crate::pixels::{Color, Point, Raster};

pub const CORNER: i32 = 4;

/// The four pixels round a pixel's top left corner, in reading order.
#[inline]
pub fn block<T>(corner: Point, at: impl Fn(Point) -> T) -> [T; 4] {
    let Point { x, y } = corner;
    [at(Point::new(x - 1, y - 1)), at(Point::new(x, y - 1)), at(Point::new(x - 1, y)), at(corner)]
}

/// The corners that paths make in a block, given that overpainting hides most of them.
#[inline]
pub fn corners<T: PartialEq>([a, b, c, d]: [T; 4]) -> i32 {
    let (across, down) = (usize::from(a != b) + usize::from(c != d), usize::from(a != c) + usize::from(b != d));
    if across == 0 || down == 0 { 0 } else { [CORNER, 6, 9][across + down - 2] }
}

/// Whether a corner is one step of an even slope. Gzip makes those nearly free.
pub fn is_regular(art: &Raster, corner: Point) -> bool {
    let colors = |corner| block(corner, |pixel| art.get(pixel));
    let here = colors(corner);
    let steps = [Point::new(2, 1), Point::new(-2, 1), Point::new(1, 1), Point::new(-1, 1)];
    let is_like = |other: Point| art.get(other) == here[3] && colors(other) == here;
    steps.into_iter().any(|step| is_like(corner - step) && is_like(corner + step))
}

/// The corners inside `art`, in reading order.
pub fn inner_corners(art: &Raster) -> impl Iterator<Item = Point> {
    art.rows().zip(art.rows().skip(1)).filter(|((_, above), (_, below))| above != below).flat_map(
        move |((_, above), (y, below))| {
            let blocks = above.array_windows().zip(below.array_windows()).zip(art.rect().left + 1..);
            let found = blocks.filter(|&((&[a, b], &[c, d]), _)| corners([a, b, c, d]) > 0);
            found.map(|(_, x)| Point::new(x, y)).collect_vec()
        },
    )
}

/// The colours that need a path, sorted.
pub fn palette(art: &Raster) -> Vec<Color> {
    art.pixels().iter().copied().dedup().filter(|color| !color.is_clear()).sorted_unstable().dedup().collect()
}

pub const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A step of a hash that is the same on every machine.
pub fn mix(hash: u64, color: Color) -> u64 {
    (hash.rotate_left(26) ^ u64::from(u32::from_be_bytes(color.rgba()))).wrapping_mul(MULTIPLIER)
}

pub fn log2_in_eighths(number: usize) -> i32 {
    let whole = number.ilog2();
    (whole as usize * 8 + (number << 3 >> whole & 7)) as i32
}
