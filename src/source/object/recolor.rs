//! The `recolor` of an object, or of an included scene.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::assets::Assets;
use crate::model::{Layer, Look, Object, Part, Rig, State};
use crate::pixels::{Color, Raster};
use crate::source::context::LoadContext;
use crate::source::files::palette;
use crate::source::syntax::Field;

/// Colours, and what each becomes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Recolor(BTreeMap<Color, Color>);

impl Recolor {
    /// `roots` go from an object down to what it extends. Each swaps the colours that the next one shows.
    pub fn read(assets: &Assets, roots: &[Field], cx: &mut LoadContext) -> Self {
        let mut later = Self(BTreeMap::new());
        for field in roots.iter().filter_map(|root| root.get("recolor")) {
            let mut swaps = palette::swaps(&assets.palette, field, cx);
            swaps.values_mut().for_each(|to| *to = later.color(*to));
            later.0.append(&mut swaps);
        }
        later
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A finished object in these colours. The sprites of a rig's parts come from `part`.
    pub fn object(&self, object: &Object, mut part: impl FnMut(&Arc<Object>) -> Option<Arc<Object>>) -> Option<Object> {
        let Look::Rig(Rig { facing, left, right, forward }) = &object.look else {
            return Some(self.with_states(object, &mut HashMap::new()));
        };
        let [left, right, forward] = [left, right, forward].map(|parts| {
            parts.iter().map(|own| Some(Part { object: part(&own.object)?, ..own.clone() })).collect::<Option<_>>()
        });
        let rig = Rig { facing: *facing, left: left?, right: right?, forward: forward? };
        Some(Object { look: Look::Rig(rig), ..object.clone() })
    }

    /// `done` holds the art so far, so that states go on sharing it.
    fn with_states(&self, object: &Object, done: &mut HashMap<*const Raster, Arc<Raster>>) -> Object {
        let state = |state: &State| State { object: self.with_states(&state.object, done).into(), ..state.clone() };
        let mut object = Object { states: object.states.iter().map(state).collect(), ..object.clone() };
        if let Look::Layers(layers) = &mut object.look {
            for art in layers.iter_mut().flat_map(|layer| &mut layer.frames).map(|frame| &mut frame.art) {
                let recolored = || art.recolored(|color| self.color(color)).into();
                *art = done.entry(Arc::as_ptr(art)).or_insert_with(recolored).clone();
            }
        }
        object
    }

    pub fn layer(&self, layer: Layer) -> Layer {
        if self.0.is_empty() { layer } else { layer.map_art(|art| art.recolored(|color| self.color(color))) }
    }

    fn color(&self, color: Color) -> Color {
        self.0.get(&color).copied().unwrap_or(color)
    }
}
