//! Finds places that look alike, as they are or mirrored, within and between canvases. No grid is assumed.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::detail::{inner_corners, is_regular, mix};
use super::transform::Transform;
use crate::pixels::{Color, Point, Raster};

/// Each landmark is paired with this many earlier ones that look the same.
const PARTNERS: usize = 3;
/// Pairs are counted in squares of this side, so that one offset can be tried in several places.
const NEIGHBOURHOOD: i32 = 16;
const FEWEST_PAIRS: usize = 3;

/// A place and a facing on a canvas.
#[derive(Clone, Copy)]
pub struct Spot {
    pub canvas: usize,
    pub frame: Transform,
}

impl Spot {
    pub fn pixel(self) -> Point {
        self.frame.pixel(Point::ZERO)
    }

    /// What takes this spot's surroundings to the other's.
    pub fn onto(self, other: Self) -> Transform {
        self.frame.inverse().then(other.frame)
    }
}

/// Pairs of spots whose surroundings are alike, the likeliest first.
pub fn repeats(canvases: &[Canvas]) -> Vec<[Spot; 2]> {
    let mut landmarks: Vec<_> =
        canvases.iter().enumerate().flat_map(|(index, canvas)| landmarks(index, canvas)).collect();
    landmarks.sort_by_key(|&(look, _)| look);
    let mut places = FxHashMap::default();
    let mut repeats: Vec<(usize, [Spot; 2])> = Vec::new();
    for alike in landmarks.chunk_by(|a, b| a.0 == b.0) {
        for (count, &(_, to)) in alike.iter().enumerate() {
            for &(_, from) in alike[..count].iter().rev().take(PARTNERS) {
                let Point { x, y } = from.frame.offset - canvases[from.canvas].rect().corner();
                let key = (from.canvas, to.canvas, from.onto(to), x / NEIGHBOURHOOD, y / NEIGHBOURHOOD);
                let place = *places.entry(key).or_insert_with(|| {
                    repeats.push((0, [from, to]));
                    repeats.len() - 1
                });
                repeats[place].0 += 1;
            }
        }
    }
    repeats.retain(|&(pairs, _)| pairs >= FEWEST_PAIRS);
    repeats.sort_by_key(|&(pairs, _)| Reverse(pairs));
    repeats.into_iter().map(|(_, spots)| spots).collect()
}

/// Half of the corners, chosen by their look so that every copy has the same ones.
fn landmarks(index: usize, canvas: &Canvas) -> impl Iterator<Item = (u64, Spot)> {
    inner_corners(&canvas.art).filter(|&corner| canvas.need(corner).is_color()).filter_map(move |corner| {
        let (look, facing) = look(&canvas.art, corner);
        let is_chosen = look >> 32 & 1 == 0 && !is_regular(&canvas.art, corner);
        is_chosen.then(|| (look, Spot { canvas: index, frame: facing.moved(corner) }))
    })
}

/// A hash of the sixteen pixels round a corner that their mirror image shares, and which of the two they are.
fn look(art: &Raster, corner: Point) -> (u64, Transform) {
    let (mut plain, mut mirrored) = (0, 0);
    for y in -2..2 {
        let row: [Color; 4] = std::array::from_fn(|x| art.get(corner + Point::new(x as i32 - 2, y)));
        plain = row.into_iter().fold(plain, mix);
        mirrored = row.into_iter().rfold(mirrored, mix);
    }
    if plain <= mirrored { (plain, Transform::IDENTITY) } else { (mirrored, Transform::MIRROR) }
}
