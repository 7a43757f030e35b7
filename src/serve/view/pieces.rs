//! The single tiles and props of a sheet, which the library offers one by one.

use crate::model::{Body, Frame, Look, Object};
use crate::source::Site;

/// The most cells of one sheet to offer. The others can still be named in a file.
const MOST_CELLS: usize = 1024;

/// The names of an object's states or else of its cells, as in `tiles#22`, if it is a sheet in which nothing is timed.
pub fn pieces(site: &Site, name: &str) -> Vec<String> {
    let Some(object) = site.object(name).value.filter(|object| is_set(site, name, object)) else { return Vec::new() };
    if !object.states.is_empty() {
        return object.states.iter().map(|state| format!("{name}#{}", state.name)).collect();
    }
    let cells = (0..MOST_CELLS).map(|cell| format!("{name}#{cell}"));
    let cells = cells.map_while(|name| Some((site.object(&name).value?, name)));
    cells.filter(|(cell, _)| frames(cell).any(|frame| !frame.art.bounds().is_empty())).map(|(_, name)| name).collect()
}

/// Only a block's states may be loops, as water is. A sprite with such states is one figure.
fn is_set(site: &Site, name: &str, object: &Object) -> bool {
    let is_figure = object.states.iter().any(|state| frames(&state.object).count() > 1);
    site.is_untimed_sheet(name) && (matches!(object.body, Body::Block { .. }) || !is_figure)
}

fn frames(object: &Object) -> impl Iterator<Item = &Frame> {
    let layers = if let Look::Layers(layers) = &object.look { layers.as_slice() } else { &[] };
    layers.iter().flat_map(|layer| &layer.frames)
}
