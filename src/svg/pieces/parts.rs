//! Lifts what repeats out of the canvases into parts, which are written once and placed under each copy.
//!
//! A part is a canvas too, so it can be placed again or lose parts of its own. This finds the tiles in a
//! screenshot, the two halves of a symmetrical sprite and what two frames of a walk have in common.

use itertools::Itertools;

use super::canvas::{Canvas, Instance, Paint};
use super::encoding::Reuse;
use super::estimate::{CORNER, palette};
use super::grid;
use super::repeats::{Keypoint, repeats};
use super::similarity::Similarity;
use super::transform::Transform;
use crate::pixels::{Color, Raster, Rect};

/// A part's markup, plus the saving that gzip would have made without the part.
const PART_COST: i32 = 60 * CORNER;
const COLOR_COST: i32 = 7 * CORNER;
const INSTANCE_COST: i32 = 8 * CORNER;
/// A part's colours are mostly its host's too, so each is one more path to draw wherever the host is.
const DRAWN_PATH_COST: i32 = CORNER / 2;
/// Browsers copy a part for every use, so they are nested no deeper than this.
const DEEPEST: usize = 4;
/// The search compares each pixel this many times at most, on average, which keeps its time linear.
const WORK_PER_PIXEL: usize = 24;

/// What a part must save to be worth having.
#[derive(Clone, Copy)]
struct PartCost {
    factor: i32,
    drawn_path: i32,
}

impl PartCost {
    fn defining(self, part: &Canvas) -> i32 {
        self.factor * (PART_COST + COLOR_COST * palette(&part.art).len() as i32)
    }

    fn drawing(self, part: &Canvas, uses: usize) -> i32 {
        self.drawn_path.saturating_mul((uses * palette(&part.art).len()).try_into().unwrap_or(i32::MAX))
    }
}

/// Appends the parts to `canvases`.
pub fn share(canvases: &mut Vec<Canvas>, reuse: Reuse) {
    let cost = match reuse {
        Reuse::Nothing | Reuse::WholePieces => return,
        Reuse::LargeParts => PartCost { factor: 2, drawn_path: 0 },
        Reuse::LightParts => PartCost { factor: 1, drawn_path: DRAWN_PATH_COST },
        Reuse::Parts => PartCost { factor: 1, drawn_path: 0 },
    };
    let mut work_left = WORK_PER_PIXEL * canvases.iter().map(|canvas| canvas.rect().area()).sum::<usize>();
    let repeats = repeats(canvases);
    lift_tiles(canvases, &repeats, cost);
    for keypoints in repeats {
        let Some(left) = work_left.checked_sub(try_sharing(canvases, keypoints, cost)) else { break };
        work_left = left;
    }
}

/// Makes parts of the repeated cells of a grid. This comes first, since matching keypoints would cut across the tiles.
fn lift_tiles(canvases: &mut Vec<Canvas>, repeats: &[[Keypoint; 2]], cost: PartCost) {
    let mut offsets = vec![Vec::new(); canvases.len()];
    for &[from, to] in repeats.iter().filter(|[from, to]| from.canvas == to.canvas && from.onto(*to).is_move()) {
        offsets[from.canvas].push(from.onto(to).offset);
    }
    for (host, offsets) in offsets.iter().enumerate() {
        grid::equal_cells(&canvases[host].art, offsets).iter().for_each(|cells| lift_tile(canvases, host, cells, cost));
    }
}

fn lift_tile(canvases: &mut Vec<Canvas>, host: usize, cells: &[Rect], cost: PartCost) {
    let (canvas, to) = (canvases.len(), &canvases[host]);
    let mut part = common_part(&Similarity { from: to, to, transform: Transform::IDENTITY, work: 0 }, cells[0]);
    let onto = |cell: &Rect| Transform::IDENTITY.moved(cell.corner() - cells[0].corner());
    let saving = |transform| Similarity { from: &part, to, transform, work: 0 }.whole().unwrap_or(0) - INSTANCE_COST;
    let each = saving(Transform::IDENTITY);
    if each.saturating_mul(cells.len() as i32 - 1) > cost.defining(&part) {
        for transform in cells.iter().map(onto).filter(|&transform| saving(transform) > 0).collect_vec() {
            canvases[host].place(&mut part, Instance { canvas, transform });
        }
        canvases.push(part);
    }
}

/// Shares the art round two keypoints if that pays, and returns the number of pixels compared.
fn try_sharing(canvases: &mut Vec<Canvas>, keypoints: [Keypoint; 2], cost: PartCost) -> usize {
    let mut keypoints = keypoints.map(|keypoint| follow(canvases, keypoint));
    // The source is a part if there is one, and the smaller of two.
    let size = |canvas: &Canvas| if canvas.depth > 0 { canvas.rect().area() } else { usize::MAX };
    keypoints.sort_by_key(|keypoint| size(&canvases[keypoint.canvas]));
    let [source, target] = keypoints;
    if source.canvas == target.canvas && source.pixel() == target.pixel() {
        return 0;
    }
    let (from, to, transform) = (&canvases[source.canvas], &canvases[target.canvas], source.onto(target));
    let mut similarity = Similarity { from, to, transform, work: 0 };
    let may_lift = from.depth.max(to.depth) < DEEPEST;
    let (saving, rect) = if may_lift { similarity.best_rect(source.pixel()) } else { (0, Rect::EMPTY) };
    // Between two pieces a part is cheaper: it often takes whole paths out of both.
    let eighths = if source.canvas != target.canvas && from.depth + to.depth == 0 { 5 } else { 8 };
    let part = (saving > PART_COST * eighths / 8).then(|| common_part(&similarity, rect));
    let gain =
        |part| (saving - cost.defining(part) * eighths / 8).saturating_sub(cost.drawing(part, from.uses + to.uses));
    let lifted = part.as_ref().map_or(0, gain);

    // Placing only parts without parts inside other parts rules out cycles.
    let may_nest = to.depth == 0 || from.parts.is_empty() && to.depth < DEEPEST;
    let may_place = from.depth > 0 && source.canvas != target.canvas && may_nest;
    let whole = may_place.then(|| similarity.whole()).flatten().filter(|&saving| saving > INSTANCE_COST);
    let placed = whole.map_or(0, |saving| saving - INSTANCE_COST - cost.drawing(from, to.uses));
    let work = similarity.work;

    if placed > 0 && placed >= lifted {
        let [part, host] = canvases.get_disjoint_mut([source.canvas, target.canvas]).expect("they differ");
        host.place(part, Instance { canvas: source.canvas, transform });
    } else if let Some(mut part) = part.filter(|_| lifted > 0) {
        let canvas = canvases.len();
        canvases[source.canvas].place(&mut part, Instance { canvas, transform: Transform::IDENTITY });
        canvases[target.canvas].place(&mut part, Instance { canvas, transform });
        canvases.push(part);
    }
    work
}

/// The same keypoint in the part that now paints it.
fn follow(canvases: &[Canvas], mut keypoint: Keypoint) -> Keypoint {
    while let Some(Instance { canvas, transform }) = canvases[keypoint.canvas].part_showing(keypoint.pixel()) {
        keypoint = Keypoint { canvas, axes: keypoint.axes.then(transform.inverse()) };
    }
    keypoint
}

/// The source's pixels in `rect`, but for those where the target must stay bare.
fn common_part(&Similarity { from, to, transform, .. }: &Similarity, rect: Rect) -> Canvas {
    let needs = |pixel| (from.need(pixel), to.need(transform.pixel(pixel)));
    let art = Raster::from_fn(rect, |pixel| match needs(pixel) {
        (source, target) if source.is_color() && target != Paint::NOTHING => from.art.get(pixel),
        _ => Color::CLEAR,
    });
    Canvas::new(art, rect.points().filter(|&pixel| needs(pixel) == (Paint::ANYTHING, Paint::ANYTHING)), 0)
}
