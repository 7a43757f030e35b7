use std::sync::Arc;

use itertools::Itertools;

use crate::model::Layer;
use crate::pixels::{Point, Raster, Rect};

/// The same picture from fewer and smaller rasters: neighbouring plain layers are merged, and clear margins cut off.
pub fn compact(layers: Vec<Layer>) -> Vec<Layer> {
    layers.chunk_by(|below, above| is_plain(below) && is_plain(above)).map(|run| trimmed(merged(run))).collect()
}

fn is_plain(layer: &Layer) -> bool {
    layer.frames.len() == 1 && layer.class.is_none() && layer.ambient.is_none() && layer.actions.is_empty()
}

fn merged(run: &[Layer]) -> Layer {
    if let [layer] = run {
        return layer.clone();
    }
    let pictures = run.iter().map(|layer| &layer.frames[0].art).collect_vec();
    let mut art = Raster::blank(Rect::around(pictures.iter().map(|picture| picture.rect())));
    for picture in pictures {
        art.paint(picture, Point::ZERO);
    }
    Layer::still(art)
}

fn trimmed(mut layer: Layer) -> Layer {
    for frame in layer.frames.iter_mut().filter(|frame| frame.art.bounds() != frame.art.rect()) {
        frame.art = Arc::new(frame.art.trimmed());
    }
    layer
}
