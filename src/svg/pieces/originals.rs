//! Pieces as canvases: enlarged art at its true size, and one canvas for all that are it moved, flipped or turned.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Piece;
use super::canvas::Instance;
use super::estimate::{inner_corners, mix};
use super::transform::Transform;
use crate::pixels::{Point, Raster, Rect, Region, common_divisor};

/// Art with fewer corners is written as it is: the transform would cost more than the shorter numbers save.
const FEWEST_CORNERS_TO_SHRINK: usize = 24;
/// Different art can have one fingerprint, so the comparisons need a limit.
const MOST_COMPARED: usize = 64;

pub struct Original {
    pub art: Raster,
    pub hidden: Region,
    /// How many times its pieces are drawn.
    pub uses: usize,
}

/// The originals, and the instance that gives each piece.
pub fn originals(pieces: &[Piece], may_share: bool) -> (Vec<Original>, Vec<Instance>) {
    let mut originals: Vec<Original> = Vec::new();
    let mut by_fingerprint = FxHashMap::default();
    let mut instances = Vec::new();
    for piece in pieces {
        let (original, enlarge) = at_true_size(piece);
        let mut instance = Instance { canvas: originals.len(), transform: enlarge };
        let key = (may_share && pieces.len() > 1).then(|| fingerprint(&original.art));
        let alike: &mut Vec<usize> = by_fingerprint.entry(key).or_default();
        let mut latest = alike.iter().rev().take(if key.is_some() { MOST_COMPARED } else { 0 });
        if let Some((canvas, turn)) =
            latest.find_map(|&canvas| Some((canvas, congruence(&originals[canvas].art, &original.art)?)))
        {
            let hidden: FxHashSet<Point> = original.hidden.points().collect();
            let still_hidden = originals[canvas].hidden.points().filter(|&pixel| hidden.contains(&turn.pixel(pixel)));
            originals[canvas].hidden = still_hidden.collect();
            originals[canvas].uses += original.uses;
            instance = Instance { canvas, transform: turn.then(enlarge) };
        } else {
            alike.push(originals.len());
            originals.push(original);
        }
        instances.push(instance);
    }
    (originals, instances)
}

fn at_true_size(&Piece { ref art, ref hidden, uses, .. }: &Piece) -> (Original, Transform) {
    let (rect, factor) = (art.rect(), pixel_size(art));
    if factor < 2 || inner_corners(art).nth(FEWEST_CORNERS_TO_SHRINK).is_none() {
        return (Original { art: art.clone(), hidden: hidden.clone(), uses }, Transform::IDENTITY);
    }
    let enlarge = Transform::scale(factor).moved(rect.corner());
    let square = |pixel: Point| enlarge.rect(Rect::new(pixel.x, pixel.y, 1, 1));
    let small = Rect::new(0, 0, rect.width() / factor, rect.height() / factor);
    let hidden: FxHashSet<Point> = hidden.points().collect();
    let hidden = small.points().filter(|&pixel| square(pixel).points().all(|point| hidden.contains(&point))).collect();
    (Original { art: Raster::from_fn(small, |pixel| art.get(square(pixel).corner())), hidden, uses }, enlarge)
}

/// The side of the largest squares of one colour that tile the art.
fn pixel_size(art: &Raster) -> i32 {
    let rows: Vec<_> = art.rows().map(|(_, row)| row).collect();
    let lengths = rows
        .chunk_by(|a, b| a == b)
        .flat_map(|band| std::iter::once(band.len()).chain(band[0].chunk_by(|a, b| a == b).map(<[_]>::len)));
    let mut size = 0;
    for length in lengths {
        size = common_divisor(length as i32, size);
        if size == 1 {
            break;
        }
    }
    size
}

/// The same for art that is moved, flipped or turned.
fn fingerprint(art: &Raster) -> u64 {
    let rect = art.rect();
    let colors = art.pixels();
    let pixels = rect.points().zip(&*colors).map(|(Point { x, y }, &color)| {
        let (across, down) =
            ((2 * x + 1).abs_diff(rect.left + rect.right), (2 * y + 1).abs_diff(rect.top + rect.bottom));
        let place = u64::from(across.min(down)) << 20 | u64::from(across.max(down));
        mix(mix(mix(place, color), color), color)
    });
    pixels.fold(0, u64::wrapping_add)
}

/// What lays `art` exactly on `other`.
fn congruence(art: &Raster, other: &Raster) -> Option<Transform> {
    let aligned = |turn: Transform| turn.moved(other.rect().corner() - turn.rect(art.rect()).corner());
    Transform::SYMMETRIES.into_iter().map(aligned).find(|turn| {
        turn.rect(art.rect()) == other.rect()
            && art.rect().points().all(|pixel| art.get(pixel) == other.get(turn.pixel(pixel)))
    })
}
