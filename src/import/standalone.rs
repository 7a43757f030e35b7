//! A picture or a map as a scene of its own.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{Atlas, Read, Selection, Sheet, animation, is_map, map};
use crate::limits;
use crate::model::{Body, Look, Object, Placed, Scene};
use crate::pixels::Point;
use crate::problem::Problem;

/// A scene that shows only the file at `path`, at its own size. `force` lifts the limit on what its art may cost.
pub fn scene(path: &Path, read: Read, selection: &Selection, sheet: Sheet, force: bool) -> Result<Scene, Vec<Problem>> {
    let bytes = read(path)?;
    let read: Read = &|wanted| if wanted == path { Ok(bytes.clone()) } else { read(wanted) };
    let atlas = Atlas::is(path, &bytes).then(|| Atlas::parse(path, &bytes)).transpose()?;
    let (view, backdrop) = if is_map(path) && atlas.is_none() {
        if sheet != Sheet::default() {
            let problem = Problem::error("a map cannot be cut into frames or timed").hint("that is for a sprite sheet");
            return Err(vec![problem.in_file(path)]);
        }
        if let Some(tag) = &selection.tag {
            return Err(vec![animation::untagged(tag).in_file(path)]);
        }
        let in_map = |problem: Problem| if problem.file.is_some() { problem } else { problem.in_file(path) };
        let map = map(path, read, &selection.layers, None).map_err(|all| all.into_iter().map(in_map).collect_vec())?;
        limits::check_picture(map.view.width().into(), map.view.height().into()).map_err(in_map)?;
        if !force {
            map.check_cost(path)?;
        }
        (map.view, map.backdrop)
    } else {
        let picture = |path: &Path, selection| animation(path, &read(path)?, selection);
        let whole = Selection::default();
        let art = match atlas {
            Some(atlas) => atlas.animation(&picture(&atlas.image(), &whole)?, selection)?,
            None => picture(path, selection)?,
        };
        let art = sheet.play(art).map_err(|problem| problem.in_file(path))?;
        if !force {
            art.check_cost(path)?;
        }
        let view = art.rect();
        let body = Body::Sprite { footprint: [1, 1], height: 0 };
        let object = Object::new("picture", body, Look::Layers(vec![art.into_layer()]));
        (view, vec![Placed { object: Arc::new(object), at: Point::ZERO }])
    };
    // The viewBox starts at zero, as the exported picture does.
    let backdrop = backdrop.into_iter().map(|placed| Placed { at: placed.at - view.corner(), ..placed }).collect();
    Ok(Scene { view_box: Some(view.moved(-view.corner())), backdrop, ..Scene::default() })
}
