//! Finds the grid of a picture that was laid from tiles, and the cells that are the same.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::estimate::mix;
use crate::pixels::{Color, Point, Raster, Rect};

const SIDES: RangeInclusive<i32> = 8..=64;
/// A picture with fewer repeats than this has no grid to speak of.
const FEWEST_REPEATS: usize = 32;
/// Of the repeats. Twice the true side divides only half of them.
const PERCENT_ON_GRID: usize = 55;
/// Lines, and cells along each, that are looked at to find where the grid starts.
const SAMPLE: usize = 64;

/// Each set of three or more equal cells. `offsets` lead from places in `art` to others that look the same.
pub fn equal_cells(art: &Raster, offsets: &[Point]) -> Vec<Vec<Rect>> {
    let sides = side(offsets.iter().map(|offset| offset.x)).zip(side(offsets.iter().map(|offset| offset.y)));
    let Some((width, height)) = sides else { return Vec::new() };
    let Rect { left, top, right, bottom } = art.rect();
    let columns = cuts(left..right, top..bottom, width, |x, y| art.get(Point::new(x, y)));
    let rows = cuts(top..bottom, left..right, height, |y, x| art.get(Point::new(x, y)));
    let cells = rows.into_iter().cartesian_product(columns).map(|(y, x)| Rect::new(x, y, width, height));
    let hashes = cells.map(|cell| (cell.points().map(|pixel| art.get(pixel)).fold(0, mix), cell));
    let hashes = hashes.sorted_by_key(|&(hash, _)| hash).collect_vec();
    let sets = hashes.chunk_by(|a, b| a.0 == b.0).filter(|set| set.len() > 2);
    sets.map(|set| set.iter().map(|&(_, cell)| cell).collect()).collect()
}

/// The largest side that divides most of the distances.
fn side(distances: impl Iterator<Item = i32>) -> Option<i32> {
    let distances = distances.filter(|&distance| distance != 0).collect_vec();
    let sample = distances.iter().step_by(distances.len() / 256 + 1);
    let on_grid = |side: i32| sample.clone().filter(|&distance| distance % side == 0).count();
    let is_enough = distances.len() >= FEWEST_REPEATS;
    SIDES.rev().find(|&side| is_enough && 100 * on_grid(side) > PERCENT_ON_GRID * sample.len())
}

/// Where cells start along one axis: cut in the right places, a sample of lines has the fewest different pieces.
fn cuts(along: Range<i32>, across: Range<i32>, side: i32, at: impl Fn(i32, i32) -> Color) -> Vec<i32> {
    let lines = across.clone().step_by(across.len() / SAMPLE + 1).collect_vec();
    let count = (along.len() as i32 / side - 1).min(SAMPLE as i32);
    let variety = |first: &i32| {
        let pieces = lines.iter().cartesian_product((0..count).map(|cell| first + cell * side));
        let hashes = pieces.map(|(&line, start)| (start..start + side).map(|place| at(place, line)).fold(0, mix));
        (hashes.sorted_unstable().dedup().count(), first.rem_euclid(side))
    };
    let first = (along.start..along.start + side).min_by_key(variety).unwrap_or(along.start);
    (first..=along.end - side).step_by(side as usize).collect()
}
