//! Refuses a scene whose items have too many frames together. Its SVG holds every frame of every item, so a large grid of
//! an object with many states would exhaust the memory.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::{Look, Object, Scene};
use crate::problem::Place;
use crate::source::context::LoadContext;
use crate::{graph, limits};

/// `whole` is blamed for an item that has no place of its own.
pub fn check(scene: &Scene, whole: &Place, cx: &mut LoadContext) {
    let (mut known, mut total) = (FxHashMap::default(), 0);
    for item in scene.items() {
        let mut of = |object| *known.entry(Arc::as_ptr(object)).or_insert_with(|| frames(object));
        let own: usize = if item.track.is_empty() { of(&item.object) } else { item.objects().map(of).sum() };
        total += own * item.repeat.as_ref().map_or(1, |repeat| repeat.offsets.len());
        if total > limits::ITEM_FRAMES {
            let message = format!("`{}` brings the frames of the scene's items to {total}", item.name());
            let advice = "each item holds all its states, so place `NAME#STATE` where one will do";
            let hint = format!("the limit is {}; {advice}", limits::ITEM_FRAMES);
            return cx.error(item.origin.place().unwrap_or(whole).clone(), message, hint);
        }
    }
}

/// In all its layers, facings and states. A state holds its own copy of those that follow it.
fn frames(object: &Object) -> usize {
    let states = &object.states;
    let chains = (0..states.len()).flat_map(|first| graph::chain(first, |state| states[state].then));
    match &object.look {
        _ if !states.is_empty() => chains.map(|state| frames(&states[state].object)).sum(),
        Look::Layers(layers) => layers.iter().map(|layer| layer.frames.len()).sum(),
        Look::Rig(rig) => rig.all_parts().map(|part| frames(&part.object)).sum(),
    }
}
