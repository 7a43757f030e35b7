//! Finds places that look alike, as they are or mirrored, within and between canvases. No grid is assumed.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::estimate::{inner_corners, is_regular, mix};
use super::transform::Transform;
use crate::pixels::{Color, Point, Raster};

/// Each keypoint is paired with this many earlier ones that look the same.
const PARTNERS: usize = 3;
/// Pairs are counted in squares of this side, so that one offset can be tried in several places.
const NEIGHBOURHOOD: i32 = 16;
const FEWEST_PAIRS: usize = 3;

/// A corner of the art that is compared with others, as in image matching.
#[derive(Clone, Copy)]
pub struct Keypoint {
    pub canvas: usize,
    /// Moves zero to the corner, and mirrors too if the art round the corner matches as a mirror image.
    pub axes: Transform,
}

impl Keypoint {
    pub fn pixel(self) -> Point {
        self.axes.pixel(Point::ZERO)
    }

    /// The transform that takes this keypoint's surroundings to the other's.
    pub fn onto(self, other: Self) -> Transform {
        self.axes.inverse().then(other.axes)
    }
}

/// Pairs of keypoints whose surroundings are alike, the likeliest first.
pub fn repeats(canvases: &[Canvas]) -> Vec<[Keypoint; 2]> {
    let mut keypoints: Vec<_> =
        canvases.iter().enumerate().flat_map(|(index, canvas)| keypoints(index, canvas)).collect();
    keypoints.sort_by_key(|&(descriptor, _)| descriptor);
    let mut places = FxHashMap::default();
    let mut repeats: Vec<(usize, [Keypoint; 2])> = Vec::new();
    for alike in keypoints.chunk_by(|a, b| a.0 == b.0) {
        for (count, &(_, to)) in alike.iter().enumerate() {
            for &(_, from) in alike[..count].iter().rev().take(PARTNERS) {
                let Point { x, y } = from.axes.offset - canvases[from.canvas].rect().corner();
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
    repeats.into_iter().map(|(_, keypoints)| keypoints).collect()
}

/// Half of the corners, chosen by their descriptor so that every copy has the same ones.
fn keypoints(index: usize, canvas: &Canvas) -> impl Iterator<Item = (u64, Keypoint)> {
    inner_corners(&canvas.art).filter(|&corner| canvas.need(corner).is_color()).filter_map(move |corner| {
        let (descriptor, facing) = descriptor(&canvas.art, corner);
        let is_chosen = descriptor >> 32 & 1 == 0 && !is_regular(&canvas.art, corner);
        is_chosen.then(|| (descriptor, Keypoint { canvas: index, axes: facing.moved(corner) }))
    })
}

/// A hash of the sixteen pixels round a corner that their mirror image shares, and whether they are the mirrored one of the two.
fn descriptor(art: &Raster, corner: Point) -> (u64, Transform) {
    let (mut plain, mut mirrored) = (0, 0);
    for y in -2..2 {
        let row: [Color; 4] = std::array::from_fn(|x| art.get(corner + Point::new(x as i32 - 2, y)));
        plain = row.into_iter().fold(plain, mix);
        mirrored = row.into_iter().rfold(mirrored, mix);
    }
    if plain <= mirrored { (plain, Transform::IDENTITY) } else { (mirrored, Transform::MIRROR) }
}
