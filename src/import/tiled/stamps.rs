//! Makes the objects that a map places, so that all that look alike are one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::import::animation::layer;
use crate::limits;
use crate::model::{Body, Look, Object, Placed};
use crate::pixels::{Point, Raster, Rect};
use crate::problem::Problem;

/// Pictures with their milliseconds.
type Frames = Vec<(Arc<Raster>, u32)>;

#[derive(Default)]
pub struct Stamps {
    flat: FxHashMap<Frames, Arc<Object>>,
    stood: FxHashMap<(*const Object, Point, i32), Arc<Object>>,
    /// Each distinct picture, in the order in which they were made.
    pub pictures: Vec<Arc<Raster>>,
    pixels: usize,
}

impl Stamps {
    /// Counts a picture that has been drawn against the limit.
    pub fn spend(&mut self, rect: Rect) -> Result<(), Problem> {
        self.pixels += rect.area();
        if self.pixels > limits::PIXELS {
            return Err(Problem::error(format!("the map's tiles are past the limit of {} pixels", limits::PIXELS)));
        }
        Ok(())
    }

    /// An object that shows `frames` where they are, when it is placed as the result says. Blank art needs none.
    pub fn flat(&mut self, name: &str, frames: Vec<(Raster, u32)>) -> Option<Placed> {
        if frames.iter().all(|(art, _)| art.bounds().is_empty()) {
            return None;
        }
        let at = Rect::around(frames.iter().map(|(art, _)| art.rect())).corner();
        let frames = frames.into_iter().map(|(art, ms)| (Arc::new(art.moved(-at)), ms)).collect();
        let object = self.flat.entry(frames).or_insert_with_key(|frames| {
            self.pictures.extend(frames.iter().map(|(art, _)| art.clone()));
            sprite(name, frames, Body::Sprite { footprint: [1, 1], height: 0 })
        });
        Some(Placed { object: object.clone(), at })
    }

    /// A sprite with the art of a [`Self::flat`] object moved `by`, which reaches `height` above its anchor.
    pub fn standing(&mut self, flat: &Arc<Object>, by: Point, height: i32) -> Result<Arc<Object>, Problem> {
        let key = (Arc::as_ptr(flat), by, height);
        if let Some(known) = self.stood.get(&key) {
            return Ok(known.clone());
        }
        let Look::Layers(layers) = &flat.look else { unreachable!("a map has no rigs") };
        let frames = layers[0].frames.iter().map(|frame| {
            self.spend(frame.art.rect())?;
            Ok((Arc::new(Raster::clone(&frame.art).moved(by)), frame.share))
        });
        let body = Body::Sprite { footprint: [1, 1], height };
        let object = sprite(&flat.name, &frames.collect::<Result<_, Problem>>()?, body);
        self.stood.insert(key, object.clone());
        Ok(object)
    }
}

fn sprite(name: &str, frames: &Frames, body: Body) -> Arc<Object> {
    Arc::new(Object { name: name.into(), body, look: Look::Layers(vec![layer(frames.iter().cloned())]) })
}
