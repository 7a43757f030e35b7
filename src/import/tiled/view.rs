//! The rectangle of a map that Tiled exports.

use super::assets::Assets;
use super::element::Element;
use super::layers::Layer;
use super::layout::{Layout, PointF, add, pixel, point_f};
use crate::pixels::{Point, Rect};
use crate::problem::Problem;

/// The picture of `cells`, widened to hold the image layers, and then by the tile layers' offsets.
/// Hidden layers count too, and objects do not.
pub fn view(
    map: &Element,
    layout: &Layout,
    cells: Rect,
    layers: &[Layer],
    assets: &mut Assets,
) -> Result<Rect, Problem> {
    let (mut start, size) = layout.bounds(if cells.is_empty() { Rect::new(0, 0, 1, 1) } else { cells });
    let mut end = add(start, size);
    let (mut before, mut after) = ([0_f64; 2], [0_f64; 2]);
    for layer in layers {
        match &*layer.element.name {
            "layer" => {
                before = [0, 1].map(|axis| before[axis].min(layer.offset[axis].floor()));
                after = [0, 1].map(|axis| after[axis].max(layer.offset[axis].ceil()));
            }
            "imagelayer" => {
                let far_corner = add(layer.offset, image_size(layer, assets));
                for axis in (0..2).filter(|&axis| !layer.repeats()[axis]) {
                    start[axis] = start[axis].min(layer.offset[axis].floor());
                    end[axis] = end[axis].max(far_corner[axis].ceil());
                }
            }
            _ => {}
        }
    }
    let (start, end) = (pixel(add(start, before), map)?, pixel(add(end, after), map)?);
    Ok(Rect { left: start.x, top: start.y, right: end.x, bottom: end.y })
}

/// An image that cannot be read has the size that the map remembers. It is reported if its layer is painted.
fn image_size(layer: &Layer, assets: &mut Assets) -> PointF {
    let Some(image) = layer.image() else { return [0.; 2] };
    match assets.image(image) {
        Ok(art) => point_f(Point::new(art.rect().width(), art.rect().height())),
        Err(_) => ["width", "height"].map(|side| image.bounded(side).unwrap_or(0).max(0).into()),
    }
}
