//! A picture or a map as a scene of its own.

use std::path::Path;
use std::sync::Arc;

use super::{Read, animation, is_map, map};
use crate::limits;
use crate::model::{Body, Look, Object, Placed, Scene};
use crate::pixels::Point;
use crate::problem::Problem;

/// A scene that shows only the file at `path`, at its own size, and the word that it is not pixel art, if so.
pub fn scene(path: &Path, read: Read, tag: Option<&str>) -> Result<(Scene, Option<Problem>), Vec<Problem>> {
    let (view, review, backdrop) = if is_map(path) {
        if let Some(tag) = tag {
            return Err(vec![animation::untagged(tag).in_file(path)]);
        }
        let map = map(path, read, None)?;
        limits::check_picture(map.view.width().into(), map.view.height().into()).map_err(|it| it.in_file(path))?;
        (map.view, map.review(path), map.backdrop)
    } else {
        let art = animation(path, &read(path)?, tag)?;
        let (view, review) = (art.rect(), art.review(path));
        let body = Body::Sprite { footprint: [1, 1], height: 0 };
        let object = Object { name: "picture".into(), body, look: Look::Layers(vec![art.into_layer()]) };
        (view, review, vec![Placed { object: Arc::new(object), at: Point::ZERO }])
    };
    // The viewBox starts at zero, as the exported picture does.
    let backdrop = backdrop.into_iter().map(|placed| Placed { at: placed.at - view.corner(), ..placed }).collect();
    Ok((Scene { view_box: Some(view.moved(-view.corner())), backdrop, ..Scene::default() }, review))
}
