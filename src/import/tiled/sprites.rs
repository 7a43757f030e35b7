//! Makes the objects that a map places, one for all the tiles that look alike.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::tint::Tint;
use crate::limits;
use crate::model::{Body, Frame, Layer, Look, Object, Placed};
use crate::pixels::{Point, Raster, Rect};
use crate::problem::Problem;

/// Pictures with their milliseconds.
type Frames = Vec<(Arc<Raster>, u32)>;

#[derive(Default)]
pub struct Sprites {
    flat: FxHashMap<Frames, Arc<Object>>,
    unfaded: FxHashMap<*const Object, (Raster, u8)>,
    standing: FxHashMap<(*const Object, Point, i32), Arc<Object>>,
    /// Each distinct picture, in the order in which they were made.
    pub pictures: Vec<Arc<Raster>>,
    pixels: usize,
}

impl Sprites {
    /// Counts a picture that has been drawn against the limit.
    pub fn spend(&mut self, rect: Rect) -> Result<(), Problem> {
        self.pixels += rect.area();
        if self.pixels > limits::PIXELS {
            return Err(Problem::error(format!("the map's tiles are past the limit of {} pixels", limits::PIXELS)));
        }
        Ok(())
    }

    /// An object that shows `frames` where they are, when it is placed as the result says. Blank art needs none.
    pub fn flat(&mut self, name: &str, frames: &[(Raster, u32)], tint: Tint) -> Option<Placed> {
        let at = Rect::around(frames.iter().map(|(art, _)| art.rect())).corner();
        let tinted = frames.iter().map(|(art, ms)| (art.recolored(|color| tint.colorize(color)).moved(-at), *ms));
        let mut tinted = tinted.collect_vec();
        let faded = tinted.iter().map(|(art, ms)| (Arc::new(art.recolored(|color| tint.fade(color))), *ms));
        let faded = faded.collect_vec();
        if faded.iter().all(|(art, _)| art.bounds().is_empty()) {
            return None;
        }
        let object = self.flat.entry(faded).or_insert_with_key(|frames| {
            let object = sprite(name, frames, Body::Sprite { footprint: [1, 1], height: 0 });
            if frames[0].0.pixels().iter().any(|color| color.is_half_clear()) {
                self.unfaded.insert(Arc::as_ptr(&object), (tinted.swap_remove(0).0, tint.opacity));
            }
            self.pictures.extend(frames.iter().map(|(art, _)| art.clone()));
            object
        });
        Some(Placed { object: object.clone(), at })
    }

    /// If a [`Self::flat`] object has translucent pixels: its first frame before its layer faded it, and that opacity.
    pub fn unfaded(&self, flat: &Arc<Object>) -> Option<&(Raster, u8)> {
        self.unfaded.get(&Arc::as_ptr(flat))
    }

    /// A sprite with the art of a [`Self::flat`] object moved `by`, which reaches `height` above its anchor.
    pub fn standing(&mut self, flat: &Arc<Object>, by: Point, height: i32) -> Result<Arc<Object>, Problem> {
        let key = (Arc::as_ptr(flat), by, height);
        if let Some(known) = self.standing.get(&key) {
            return Ok(known.clone());
        }
        let frames = frames(flat).iter().map(|frame| {
            self.spend(frame.art.rect())?;
            Ok((Arc::new(Raster::clone(&frame.art).moved(by)), frame.share))
        });
        let body = Body::Sprite { footprint: [1, 1], height };
        let object = sprite(&flat.name, &frames.collect::<Result<_, Problem>>()?, body);
        self.standing.insert(key, object.clone());
        Ok(object)
    }
}

pub fn frames(sprite: &Object) -> &[Frame] {
    let Look::Layers(layers) = &sprite.look else { unreachable!("a map has no rigs") };
    &layers[0].frames
}

pub fn sprite(name: &str, frames: &Frames, body: Body) -> Arc<Object> {
    Arc::new(Object::new(name, body, Look::Layers(vec![Layer::timed(frames.iter().cloned())])))
}
