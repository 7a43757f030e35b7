//! Sprites, with all that they extend.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::assets::Assets;
use super::definition::{Definition, ObjectKind, footprint};
use super::frames::{Drawing, Frames};
use super::image::ImageFrames;
use super::pixel_map::Painter;
use super::recolor::Recolor;
use super::states::StateSettings;
use crate::limits;
use crate::model::{Body, Layer, Object};
use crate::pixels::{Point, Rect};
use crate::source::context::{LoadContext, all};
use crate::source::keys::StepCounter;
use crate::source::syntax::Field;

const SIZE_HINT: &str = "all the rows and maps of a sprite have the size of its first";

pub fn read(assets: &Assets, own: &Definition, cx: &mut LoadContext) -> Option<Object> {
    let ancestors = ancestors(assets, own, cx)?;
    let base = ancestors.last().unwrap_or(own);
    // From the sprite itself down to its base.
    let chain = [own].into_iter().chain(&ancestors).collect_vec();
    let roots = chain.iter().filter_map(|sprite| sprite.root()).collect_vec();
    let inherited = |key| roots.iter().find_map(|root| root.get(key));
    let (settings, recolor) = (StateSettings::new(&chain, cx), Recolor::read(assets, &roots, cx));

    let (frames, usual_anchor) = match base.root().filter(|root| root.get("image").is_none()) {
        Some(base) => (Frames::Layers(typed_layers(assets, base, &roots, cx)?), Point::ZERO),
        None => {
            for changes in roots.iter().flat_map(|root| ["keys", "rows"].map(|key| root.key(key))).flatten() {
                if changes.members().next().is_some() {
                    let message = format!("`{}` is an image, so it has no keys or rows to change", base.name);
                    cx.error(changes, message, "change its colours with `recolor`");
                }
            }
            let image = ImageFrames::read(assets, base, &settings, cx)?;
            let (width, height) = image.size();
            let anchor = image.pivot().unwrap_or(Point::new(width / 2, height - 1));
            (Frames::Image(image), anchor)
        }
    };
    let drawing = Drawing::new(frames, &settings, &recolor, cx)?;
    let anchor =
        inherited("anchor").and_then(|field| if field.text().is_some() { drawing.feet() } else { field.point() });
    let anchor = anchor.unwrap_or(usual_anchor);
    let body = Body::Sprite { footprint: footprint(inherited("footprint")), height: anchor.y };
    Some(Object { passability: settings.passability(&roots), ..drawing.into_object(&own.name, body, anchor) })
}

/// The sprite that `own` extends, then the one which that extends, and so on.
fn ancestors(assets: &Assets, own: &Definition, cx: &mut LoadContext) -> Option<Vec<Definition>> {
    let mut ancestors: Vec<Definition> = Vec::new();
    while let Some(field) = ancestors.last().unwrap_or(own).root().and_then(|root| root.get("extends")) {
        let parent = Definition::find(assets, &field.name()?, Some(&field.place()), cx)?;
        let chain = || [own].into_iter().chain(&ancestors);
        if parent.kind() != ObjectKind::Sprite {
            cx.error(field, format!("`{}` is not a sprite", parent.name), "only a sprite can be extended");
        } else if chain().any(|sprite| sprite.path == parent.path) {
            let circle = chain().chain([&parent]).map(|sprite| &sprite.name).join(" → ");
            cx.error(field, format!("`extends` goes in a circle: {circle}"), "one of them needs art of its own");
        } else if chain().count() == limits::EXTENDS {
            let message = format!("the chain of `extends` from `{}` is too long", own.name);
            cx.error(field, message, format!("the limit is {} sprites", limits::EXTENDS));
        } else {
            ancestors.push(parent);
            continue;
        }
        return None;
    }
    Some(ancestors)
}

/// The layers of `base`, with the keys and rows of `roots`, of which an earlier one overrides a later.
fn typed_layers(assets: &Assets, base: Field, roots: &[Field], cx: &mut LoadContext) -> Option<Vec<Layer>> {
    let layers = base.items_of("layers").collect_vec();
    let maps = || layers.iter().flat_map(|layer| layer.get("map").into_iter().chain(layer.items_of("frames")));
    let (first, row) = maps().find_map(|map| Some((map, map.items().find_map(Field::name)?)))?;
    let (width, height) = (row.chars().count(), first.items().len());
    cx.ok_at(first, limits::check_frames(width as i64, height as i64, maps().count()))?;

    let keys = roots.iter().rev().flat_map(|root| root.members_of("keys"));
    let rect = Rect::new(0, 0, width as i32, height as i32);
    let mut painter = Painter::new(assets, keys, rect, SIZE_HINT, cx);
    let replaced = replaced_rows(&layers, roots, cx);
    let mut steps = StepCounter::default();
    all(layers.iter().enumerate().map(|(index, &layer)| {
        let Some(map) = layer.get("map") else { return painter.frame_loop(layer, |art| art, cx) };
        let ambient = layer.get("ambient").and_then(|field| steps.ambient(field, cx));
        let actions = steps.actions(layer, cx);
        let rows = map.items().enumerate().map(|(y, row)| *replaced.get(&(index, y)).unwrap_or(&row));
        let art = painter.rows(map, rows, cx)?;
        Some(Layer { class: layer.get("class").and_then(Field::string), ambient, actions, ..Layer::still(art) })
    }))
}

/// By the numbers of their layer and row.
fn replaced_rows<'a>(
    layers: &[Field],
    roots: &[Field<'a>],
    cx: &mut LoadContext,
) -> BTreeMap<(usize, usize), Field<'a>> {
    let mut replaced = BTreeMap::new();
    for (name, key, rows) in roots.iter().rev().flat_map(|root| root.members_of("rows")) {
        let Some(layer) = number("layer", name, key, layers.len(), cx) else { continue };
        let Some(map) = layers[layer].get("map") else {
            cx.error(key, format!("layer {layer} is a frame loop"), "only the rows of a `map` can be replaced");
            continue;
        };
        for (name, key, row) in rows.members() {
            replaced.extend(number("row", name, key, map.items().len(), cx).map(|y| ((layer, y), row)));
        }
    }
    replaced
}

fn number(what: &str, name: &str, key: Field, count: usize, cx: &mut LoadContext) -> Option<usize> {
    let number = name.parse().ok().filter(|&number| number < count);
    if number.is_none() {
        let hint = format!("{what}s are numbered from 0, and there are {count}");
        cx.error(key, format!("the extended sprite has no {what} `{name}`"), hint);
    }
    number
}
